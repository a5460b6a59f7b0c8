//! Games that are a walk on a graph: a counter goes along an edge to a place where it has not been.

use std::collections::{BTreeMap, BTreeSet};

use super::{Pattern, is_misere};
use crate::moves::{Array, Condition, Form, Local, Rule, Shape, State, System};

/// The most rules that are tried in all, to list the edges.
const MOST_WORK: usize = 20_000_000;

/// The graph of such a game. Its places are the cells of one array, counted from 0 in reading order.
#[derive(Debug, Clone)]
pub struct Walk<'a> {
    /// That array.
    pub array: &'a Array,
    /// The free places that the counter can go to now.
    pub first: BTreeSet<u32>,
    /// The same from each place that is free now, or from at least those that the counter can reach.
    pub edges: BTreeMap<u32, BTreeSet<u32>>,
    /// The cell that becomes 1 when the counter enters place 0. Those of the other places follow it.
    marks: u32,
}

impl<'a> Walk<'a> {
    /// The graph from a position, if an impartial game in normal play is such a walk.
    pub fn of(system: &'a System, state: &[i64]) -> Option<Self> {
        if !system.is_impartial() || is_misere(system) || system.has_contents() {
            return None;
        }
        Self::on_board(system, state).or_else(|| Self::by_counters(system, state))
    }

    /// The place that a move entered.
    pub fn entered(&self, before: &[i64], after: &[i64]) -> Option<u32> {
        (0..self.array.cells().count() as u32).find(|place| {
            let cell = (self.marks + place) as usize;
            (before.get(cell), after.get(cell)) == (Some(&0), Some(&1))
        })
    }

    /// A symbol that is drawn once steps onto a free symbol, and leaves a third behind.
    fn on_board(system: &'a System, state: &[i64]) -> Option<Self> {
        if system.layers().count() != system.arrays.len() {
            return None;
        }
        let array = system.layers().next()?;
        let (area, drawn) = (array.cells().count() as u32, system.drawn(state));
        // The symbol that some bits spell on each place, if they spell out all its layers.
        let symbols = |bits: &BTreeMap<u32, bool>| {
            let places: BTreeSet<u32> = bits.keys().map(|cell| cell % area).collect();
            let symbol = |place: u32| {
                let layers =
                    (0..system.symbols.len() as u32 - 1).map(|layer| bits.get(&(layer * area + place)));
                let layers: Vec<&bool> = layers.collect::<Option<_>>()?;
                let shown: Vec<usize> =
                    (1..).zip(layers).filter(|(_, bit)| **bit).map(|(symbol, _)| symbol).collect();
                (shown.len() <= 1).then(|| (place, shown.iter().sum::<usize>()))
            };
            places.into_iter().map(symbol).collect::<Option<Vec<_>>>()
        };
        let (mut roles, mut trails, mut steps) = (BTreeSet::new(), BTreeSet::new(), Vec::new());
        for Pattern { needs, leaves } in Pattern::of_all(system)?.into_iter().flatten() {
            let mut result = needs.clone();
            for (cell, bit) in leaves {
                result.insert(cell, bit?);
            }
            let (before, after) = (symbols(&needs)?, symbols(&result)?);
            let (&[one, other], &[new_one, new_other]) = (before.as_slice(), after.as_slice()) else {
                return None;
            };
            let (from, to, trail) = match (new_other.1 == one.1, new_one.1 == other.1) {
                (true, false) => (one, other, new_one.1),
                (false, true) => (other, one, new_other.1),
                _ => return None,
            };
            roles.insert((from.1, to.1));
            trails.insert(trail);
            steps.push((from.0, to.0));
        }
        let [(counter @ 1.., free)] = <[(usize, usize); 1]>::try_from(Vec::from_iter(roles)).ok()? else {
            return None;
        };
        let shows = |place: u32, symbol: usize| drawn.get(place as usize) == Some(&symbol);
        let [at] = Vec::from_iter((0..area).filter(|&place| shows(place, counter))).try_into().ok()?;
        if counter == free || trails.contains(&counter) || trails.contains(&free) {
            return None;
        }
        let mut edges: BTreeMap<u32, BTreeSet<u32>> = (0..area)
            .filter(|&place| place == at || shows(place, free))
            .map(|place| (place, BTreeSet::new()))
            .collect();
        for (from, to) in steps.into_iter().filter(|&(_, to)| shows(to, free)) {
            edges.entry(from).and_modify(|ends| ends.extend([to]));
        }
        Some(Self { array, first: edges.remove(&at)?, edges, marks: (counter as u32 - 1) * area })
    }

    /// Counters say where the counter is, and each move marks one cell of an array, which is all that it reads of it.
    fn by_counters(system: &'a System, state: &[i64]) -> Option<Self> {
        let array = system.only_array().filter(|array| array.shape != Shape::Layer)?;
        let cells = array.numbers();
        let marked: Vec<u32> = system.rules.iter().map(|rule| marked(rule, &cells)).collect::<Option<_>>()?;
        // The counters at each place, with the marks as they are now.
        let mut states: BTreeMap<u32, State> = BTreeMap::new();
        let (mut pending, mut edges, mut first) =
            (vec![(None, state.to_vec())], BTreeMap::new(), BTreeSet::new());
        while let Some((from, state)) = pending.pop() {
            if edges.len().checked_mul(system.rules.len())? > MOST_WORK {
                return None;
            }
            let mut ends = BTreeSet::new();
            let is_walk = system.successors(&state, &mut |rule, _, next| {
                let Some(&cell) = marked.get(rule) else { return false };
                let (place, mut next) = (cell - cells.start, next.clone());
                let is_marked = next.get_mut(cell as usize).is_some_and(|mark| std::mem::take(mark) == 1);
                ends.insert(place);
                let known = states.entry(place).or_insert_with(|| {
                    pending.push((Some(place), next.clone()));
                    next.clone()
                });
                is_marked && *known == next
            });
            if !is_walk {
                return None;
            }
            match from {
                Some(from) => {
                    drop(edges.insert(from, Iterator::collect(ends.into_iter().filter(|&end| end != from))))
                }
                None => first = ends,
            }
        }
        Some(Self { array, first, edges, marks: cells.start })
    }
}

/// The one cell of an array that a rule sets, if it asks that cell to be 0 and reads nothing else of the array.
fn marked(rule: &Rule, cells: &std::ops::Range<u32>) -> Option<u32> {
    let (own, others): (Vec<_>, Vec<_>) = rule.updates.iter().partition(|(cell, _)| cells.contains(cell));
    let [(cell, new)] = own.as_slice() else { return None };
    let is_free = Condition::Zero(Form::variable(*cell));
    let conditions = rule.guard.condition.flattened();
    let mut forms: Vec<&Form> =
        conditions.iter().filter(|&&part| *part != is_free).flat_map(|part| part.forms()).collect();
    forms.extend(others.iter().map(|(_, form)| form));
    forms.extend(rule.guard.locals.iter().flat_map(Local::forms));
    let is_blind = forms.iter().flat_map(|form| &form.terms).all(|(variable, _)| !cells.contains(variable));
    let is_own = new.terms.iter().all(|(variable, _)| variable == cell);
    (is_blind && is_own && conditions.contains(&&is_free)).then_some(*cell)
}
