//! The positions that small values of the letters lead to, and which of them lead on to a goal.

use std::collections::BTreeSet;

use impasse_algo::Budget;
use impasse_puzzle::moves::{Lettered, Local, State, System};
use impasse_puzzle::theorem::Formula;
use indexmap::IndexSet;

use crate::describe::needs;
use crate::process::writing;

/// The most positions that are searched, and the most cells that a formula speaks of.
const MOST_POSITIONS: usize = 120_000;
pub const MOST_CELLS: usize = 5;

/// The positions that small values lead to.
pub struct Atlas<'a> {
    pub lettered: &'a Lettered,
    pub names: Vec<String>,
    /// The cells that a move or the goal reads or sets.
    pub live: Vec<u32>,
    pub states: IndexSet<State>,
    pub next: Vec<Vec<u32>>,
    pub can_reach: Vec<bool>,
    /// Positions up to this size have room enough around them to be believed.
    inner: i64,
    /// Values of the letters, each with the number of its start.
    pub starts: Vec<(Vec<i64>, usize)>,
}

pub fn start_of(lettered: &Lettered, values: &[i64]) -> Option<State> {
    let mut start: State =
        lettered.start.iter().map(|form| form.value(values, &[]).ok()).collect::<Option<_>>()?;
    start[lettered.system.cells.len()..].sort_unstable();
    lettered
        .system
        .cells
        .iter()
        .zip(&start)
        .all(|(domain, &value)| domain.span.contains(value))
        .then_some(start)
}

fn size(state: &[i64]) -> i64 {
    state.iter().map(|value| value.saturating_abs()).max().unwrap_or(0)
}

impl<'a> Atlas<'a> {
    pub fn of(lettered: &'a Lettered, points: &[Vec<i64>], budget: &Budget) -> Option<Self> {
        let (system, goal) = (&lettered.system, lettered.system.goal.as_ref()?);
        let read = goal
            .condition
            .forms()
            .into_iter()
            .chain(goal.locals.iter().flat_map(Local::forms))
            .flat_map(|form| &form.terms);
        let used: BTreeSet<u32> =
            system.rules.iter().flat_map(|rule| rule.cells()).chain(read.map(|&(cell, _)| cell)).collect();
        let live: Vec<u32> = (0..system.cells.len() as u32).filter(|cell| used.contains(cell)).collect();
        let (mut states, mut starts) = (IndexSet::new(), Vec::new());
        for values in points {
            let Some(mut start) = start_of(lettered, values) else { continue };
            (0..lettered.letters)
                .filter(|&letter| !used.contains(&(letter as u32)))
                .for_each(|letter| start[letter] = system.start[letter]);
            starts.push((values.clone(), states.insert_full(start).0));
        }
        let named = goal.condition.forms().into_iter().map(|form| form.constant.saturating_abs());
        let inner = states.iter().map(|start| size(start)).chain(named).max()?.saturating_add(2);
        // Small positions that no start leads to show where a rule has exceptions.
        let side = if system.has_contents() { None } else { [1, 12, 12, 8, 6].get(live.len()) };
        let lows =
            Vec::from_iter(live.iter().map(|&cell| system.cells[cell as usize].span.low.unwrap_or(-3)));
        for point in side.map(|&side| crate::describe::points(&lows, side)).unwrap_or_default() {
            let mut state = system.start.clone();
            live.iter().zip(point).for_each(|(&cell, value)| state[cell as usize] = value);
            states.extend(
                system
                    .cells
                    .iter()
                    .zip(&state)
                    .all(|(domain, &value)| domain.span.contains(value))
                    .then(|| state.clone()),
            );
        }
        let fits = |state: &State| {
            size(state) <= inner.saturating_mul(3)
                && system.clock.is_none_or(|clock| state[clock.cell as usize] <= inner)
                && state.len() <= 64
        };
        let mut next: Vec<Vec<u32>> = Vec::new();
        while states.len() < MOST_POSITIONS
            && let Some(state) = states.get_index(next.len()).cloned()
        {
            budget.check().ok()?;
            let mut own = Vec::new();
            system.successors(&state, &mut |_, _, after| {
                own.extend(fits(after).then(|| states.insert_full(after.clone()).0 as u32));
                own.len() < 1_000
            });
            next.push(own);
        }
        let mut before = vec![Vec::new(); states.len()];
        (0..).zip(&next).for_each(|(number, own): (usize, _)| {
            own.iter().for_each(|&after| before[after as usize].push(number))
        });
        let mut can_reach: Vec<bool> = states.iter().map(|state| system.is_goal(state) == Ok(true)).collect();
        let mut pending: Vec<usize> = (0..states.len()).filter(|&state| can_reach[state]).collect();
        while let Some(state) = pending.pop() {
            pending.extend(
                before[state].iter().filter(|&&earlier| !std::mem::replace(&mut can_reach[earlier], true)),
            );
        }
        let mut names = writing::cells(system);
        if lettered.is_counted
            && let (Some(name), Some(row)) = (names.last_mut(), system.arrays.last())
        {
            *name = format!("sum({})", row.name);
        }
        Some(Self { lettered, names, live, states, next, can_reach, inner, starts })
    }

    pub fn system(&self) -> &'a System {
        &self.lettered.system
    }

    /// The positions that are believed.
    pub fn believed(&self) -> impl Iterator<Item = usize> + Clone + '_ {
        (0..self.next.len()).filter(|&state| size(&self.states[state]) <= self.inner)
    }

    /// Lists of statements that are all true of just the positions that are not marked, of some.
    pub fn describe(&self, marked: &[(usize, bool)], cells: &[u32]) -> Vec<Vec<Formula>> {
        let stride = marked.len().div_ceil(6_000).max(1) | 1;
        let sample: Vec<(&State, bool)> = marked
            .iter()
            .enumerate()
            .filter(|(place, _)| *place < 2_000 || place % stride == 0)
            .map(|(_, &(state, mark))| (&self.states[state], mark))
            .collect();
        if cells.len() > MOST_CELLS { Vec::new() } else { needs(&sample, cells) }
    }
}
