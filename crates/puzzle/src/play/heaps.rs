//! Games that are sums of heaps: each move is made in one heap, and pays no heed to the others.

use std::collections::{BTreeMap, BTreeSet};

use super::{Pattern, Values, is_misere};
use crate::moves::{Condition, Effort, FIRST_LOCAL, Form, Local, Rewrite, Rule, Shape, State, System, World};
use crate::theorem::{Formula, Linear};

/// The most combinations of values that one formula lists.
const MOST_COMBINATIONS: usize = 4096;

/// What a move may do to a heap.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Law {
    /// Takes the first number of one of these pairs, from a heap of at least the second.
    Subtract(Vec<(i64, i64)>),
    /// Takes one of these numbers of neighbouring cells out of a strip, which may leave two strips.
    Split(BTreeSet<i64>),
    /// Whatever these rules do: to this cell, or to a number of the bag.
    Rules(Vec<usize>, Option<u32>),
}

/// One part of a position.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Heap {
    /// Its law, by number.
    pub law: usize,
    /// Its size.
    pub size: Linear,
    /// Its cell, or the first of its cells; in a bag, none.
    pub cell: Option<u32>,
    /// Whether it is a strip whose ends are joined.
    pub is_ring: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
enum Parts {
    /// Each cell with its least value, which is a heap of 0, and its law.
    Counters(Vec<(u32, i64, usize)>),
    Bag,
    /// The cells are a row or a ring, and those that hold this are free.
    Strip {
        free: i64,
        is_ring: bool,
    },
}

/// How the positions of a game fall into heaps.
#[derive(Debug, Clone)]
pub struct Heaps<'a> {
    system: &'a System,
    parts: Parts,
    /// The different laws.
    pub laws: Vec<Law>,
}

/// What a rule takes from a heap and the least size that it asks for, if it does no more. The heap is what
/// `variable` has above `floor`, and the rule turns `variable` into `new`.
fn subtraction(rule: &Rule, variable: u32, floor: i64, new: &Form) -> Option<(i64, i64)> {
    let taken = (new.terms == [(variable, 1)] && new.constant < 0).then_some(-new.constant)?;
    let mut least = 0;
    for condition in rule.guard.condition.flattened() {
        match condition {
            Condition::NotNegative(form) if form.terms == [(variable, 1)] => {
                least = least.max((-form.constant).checked_sub(floor)?);
            }
            _ => return None,
        }
    }
    Some((taken, least))
}

impl<'a> Heaps<'a> {
    /// The heaps of an impartial game in normal play, if it is of a kind that has them.
    pub fn of(system: &'a System) -> Option<Self> {
        if !system.is_impartial() || is_misere(system) {
            return None;
        }
        match system.world {
            World::Bag => Self::of_bag(system),
            World::Word | World::Plane => None,
            _ => Self::of_strip(system).or_else(|| Self::of_counters(system)),
        }
    }

    fn of_counters(system: &'a System) -> Option<Self> {
        let mut rules_of: BTreeMap<u32, Vec<(usize, &Rule)>> = BTreeMap::new();
        for (number, rule) in system.rules.iter().enumerate() {
            let [cell] = Vec::from_iter(rule.cells()).try_into().ok()?;
            rules_of.entry(cell).or_default().push((number, rule));
        }
        let (mut laws, mut counters) = (Vec::new(), Vec::new());
        for (cell, rules) in rules_of {
            let domain = system.cells.get(cell as usize)?;
            let floor = domain.span.low?;
            let takes = rules.iter().map(|(_, rule)| match rule.updates.as_slice() {
                [(_, new)] if rule.guard.locals.is_empty() && domain.modulus.is_none() => {
                    subtraction(rule, cell, floor, new).map(|(taken, least)| (taken, least.max(taken)))
                }
                _ => None,
            });
            let law = match takes.collect() {
                Some(takes) => Law::Subtract(takes),
                None => Law::Rules(rules.iter().map(|&(number, _)| number).collect(), Some(cell)),
            };
            let known = laws.iter().position(|known| *known == law);
            counters.push((cell, floor, known.unwrap_or(laws.len())));
            laws.extend(known.is_none().then_some(law));
        }
        Some(Self { system, parts: Parts::Counters(counters), laws })
    }

    fn of_bag(system: &'a System) -> Option<Self> {
        let mut takes = Vec::new();
        for rule in &system.rules {
            let Some(Rewrite::Bag { taken: 1, put }) = &rule.rewrite else { return None };
            if !rule.cells().is_empty() || rule.guard.locals.iter().any(Local::reads_contents) {
                return None;
            }
            takes.push(match (put.as_slice(), rule.guard.locals.len()) {
                ([new], 1) => subtraction(rule, FIRST_LOCAL, 0, new).filter(|(taken, least)| taken <= least),
                _ => None,
            });
        }
        let law = match takes.into_iter().collect() {
            Some(takes) => Law::Subtract(takes),
            None => Law::Rules((0..system.rules.len()).collect(), None),
        };
        Some(Self { system, parts: Parts::Bag, laws: vec![law] })
    }

    fn of_strip(system: &'a System) -> Option<Self> {
        let [line] = system.arrays.as_slice() else { return None };
        let (cells, is_ring) = (system.cells.len() as u32, line.shape == Shape::Ring);
        let patterns: Vec<Pattern> = Pattern::of_all(system)?.into_iter().flatten().collect();
        let free = *patterns.first()?.needs.values().next()?;
        let mut covered: BTreeSet<Vec<u32>> = BTreeSet::new();
        for Pattern { needs, leaves } in &patterns {
            let is_filled =
                needs.values().all(|&bit| bit == free) && leaves.values().all(|&bit| bit == Some(!free));
            if !is_filled || needs.is_empty() || !needs.keys().eq(leaves.keys()) {
                return None;
            }
            covered.insert(needs.keys().copied().collect());
        }
        let lengths: BTreeSet<u32> = covered.iter().map(|run| run.len() as u32).collect();
        let mut runs: BTreeSet<Vec<u32>> = BTreeSet::new();
        for &length in &lengths {
            for first in 0..if is_ring { cells } else { cells + 1 - length } {
                let run =
                    Vec::from_iter((first..first + length).map(|cell| cell % cells).collect::<BTreeSet<_>>());
                if !covered.contains(&run) {
                    return None;
                }
                runs.insert(run);
            }
        }
        let laws = vec![Law::Split(lengths.into_iter().map(i64::from).collect())];
        (runs == covered).then_some(Self { system, parts: Parts::Strip { free: free.into(), is_ring }, laws })
    }

    /// The heaps of a position, whose numbers may depend on letters unless it is a strip.
    pub fn heaps(&self, state: &[Form]) -> Option<Vec<Heap>> {
        let heap = |law, size, cell| Heap { law, size: Linear(size), cell, is_ring: false };
        match &self.parts {
            Parts::Counters(counters) => {
                let sized = |&(cell, floor, law): &(u32, i64, usize)| {
                    Some(heap(law, state.get(cell as usize)?.less(floor).ok()?, Some(cell)))
                };
                counters.iter().map(sized).collect()
            }
            Parts::Bag => Some(
                state
                    .get(self.system.cells.len()..)?
                    .iter()
                    .map(|number| heap(0, number.clone(), None))
                    .collect(),
            ),
            &Parts::Strip { free, is_ring } => {
                let is_free = state.iter().map(|cell| Some(cell.as_number()? == free));
                let mut cells: Vec<(u32, bool)> = (0..).zip(is_free.collect::<Option<Vec<_>>>()?).collect();
                let filled = cells.iter().position(|(_, is_free)| !is_free);
                cells.rotate_left(if let (Some(filled), true) = (filled, is_ring) { filled } else { 0 });
                let strips = cells.split(|(_, is_free)| !is_free).filter_map(|run| {
                    let strip = heap(0, Form::number(run.len() as i64), Some(run.first()?.0));
                    Some(Heap { is_ring: is_ring && filled.is_none(), ..strip })
                });
                Some(strips.collect())
            }
        }
    }

    /// Shows `visit` the heaps that each move leaves of one heap. It fails unless all the moves were listed, and
    /// all leave only smaller heaps.
    #[inline]
    pub fn options(
        &self,
        law: &Law,
        size: i64,
        effort: &mut Effort,
        mut visit: impl FnMut(&[i64]),
    ) -> Option<()> {
        match law {
            Law::Subtract(takes) => {
                effort.spend(1 + takes.len() / 8).ok()?;
                takes
                    .iter()
                    .filter(|(_, least)| *least <= size)
                    .for_each(|(taken, _)| visit(&[size - taken]));
            }
            Law::Split(lengths) => {
                for left in lengths.iter().map(|length| size - length).filter(|&left| left >= 0) {
                    effort.spend(1 + left as usize / 8).ok()?;
                    (0..=left / 2).for_each(|part| visit(&[part, left - part]));
                }
            }
            Law::Rules(rules, cell) => self.by_rules(rules, *cell, size, effort, &mut visit)?,
        }
        Some(())
    }

    fn by_rules(
        &self,
        rules: &[usize],
        cell: Option<u32>,
        size: i64,
        effort: &mut Effort,
        visit: &mut dyn FnMut(&[i64]),
    ) -> Option<()> {
        let (system, mut next) = (self.system, State::new());
        let mut state = system.start.get(..system.cells.len())?.to_vec();
        let floor = cell.map_or(Some(0), |cell| system.cells.get(cell as usize)?.span.low)?;
        match cell {
            Some(cell) => *state.get_mut(cell as usize)? = floor.checked_add(size)?,
            None => state.push(size),
        }
        for rule in rules.iter().filter_map(|&rule| system.rules.get(rule)) {
            let mut play = |choose: &[i64]| {
                effort.spend(8 + state.len()).ok()?;
                if system.apply(rule, &state, choose, &mut next).ok()? {
                    let left = match cell {
                        Some(cell) => &[next.get(cell as usize)?.checked_sub(floor)?],
                        None => system.contents(&next),
                    };
                    left.iter().all(|part| (0..size).contains(part)).then(|| visit(left))?;
                }
                Some(())
            };
            if !system.choices(rule, &state, &mut |choose| play(choose).is_some()) {
                return None;
            }
        }
        Some(())
    }

    /// The Grundy value of a heap of a known size.
    pub fn value(&self, tables: &[Values], heap: &Heap) -> Option<u32> {
        let (table, size) = (tables.get(heap.law)?, heap.size.0.as_number()?);
        let (true, Law::Split(lengths)) = (heap.is_ring, self.laws.get(heap.law)?) else {
            return table.of(size);
        };
        // A move in a ring leaves one strip.
        let options = lengths.iter().filter(|&&length| length <= size).map(|length| table.of(size - length));
        let options: BTreeSet<u32> = options.collect::<Option<_>>()?;
        (0..).find(|value| !options.contains(value))
    }

    /// That the xor of the values of a position's heaps is 0, where no size is negative.
    pub fn losing(&self, tables: &[Values], state: &[Form]) -> Option<Formula> {
        // Each xor of the heaps so far, with what must hold for it.
        let mut ways: Vec<(u32, Vec<Formula>)> = vec![(0, Vec::new())];
        for heap in self.heaps(state)? {
            if heap.size.0.as_number().is_some() {
                let value = self.value(tables, &heap)?;
                ways.iter_mut().for_each(|(xor, _)| *xor ^= value);
                continue;
            }
            let table = tables.get(heap.law)?;
            let values = table.distinct().filter(|values| values.len() * ways.len() <= MOST_COMBINATIONS)?;
            let mut longer = Vec::new();
            for value in values {
                let has = [table.has(&heap.size, value).ok()?];
                longer
                    .extend(ways.iter().map(|(xor, needs)| (xor ^ value, [needs.as_slice(), &has].concat())));
            }
            ways = longer;
        }
        Some(Formula::any(
            ways.into_iter().filter(|(xor, _)| *xor == 0).map(|(_, needs)| Formula::all(needs)),
        ))
    }

    /// Whether a shorter strip has just those of this strip's moves that fit in it.
    pub fn has_moves_of(&self, shorter: &System) -> bool {
        let [Law::Split(lengths)] = self.laws.as_slice() else { return false };
        let fitting: BTreeSet<i64> = lengths.range(..=shorter.cells.len() as i64).copied().collect();
        if fitting.is_empty() {
            return shorter.successors(&shorter.start, &mut |_, _, _| false);
        }
        Heaps::of(shorter)
            .is_some_and(|other| other.parts == self.parts && other.laws == [Law::Split(fitting)])
    }

    /// That the one strip is losing when a letter is its length. It must start with every cell free.
    pub fn losing_length(&self, table: &Values) -> Option<Formula> {
        let start: Vec<Form> = self.system.start.iter().copied().map(Form::number).collect();
        let ([whole], [Law::Split(lengths)]) =
            (<[Heap; 1]>::try_from(self.heaps(&start)?).ok()?, self.laws.as_slice())
        else {
            return None;
        };
        if whole.size != Linear::number(start.len() as i64) {
            return None;
        }
        let [from, period] = table.repeats?;
        // A ring is as a strip that is shorter by one move.
        let from =
            from.checked_add(if whole.is_ring { u32::try_from(*lengths.last()?).ok()? } else { 0 })?;
        let value = |size: u32| {
            self.value(
                std::slice::from_ref(table),
                &Heap { size: Linear::number(size.into()), ..whole.clone() },
            )
        };
        let values = (0..from.checked_add(period)?).map(value).collect::<Option<_>>()?;
        Values { values, repeats: Some([from, period]) }.has(&Linear::letter(0), 0).ok()
    }
}
