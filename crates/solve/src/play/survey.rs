//! Some seeded plays of a game, from which the techniques make their guesses.

use std::collections::BTreeSet;

use fastrand::Rng;
use impasse_puzzle::moves::{Form, State, System};
use impasse_puzzle::play::Game;

use crate::describe::points;

/// The most plays, the most moves of one, and about how many numbers may be looked at in all.
const PLAYS: usize = 60;
const LONGEST: usize = 3_000;
const WORK: usize = 3_000_000;
/// The most positions that are kept.
const KEPT: usize = 2_000;

/// What was seen. Turns are not heeded.
pub(super) struct Survey {
    pub positions: Vec<State>,
    /// Those with no move.
    pub ends: Vec<State>,
    /// What a move added to the cells, or would add wherever it was made.
    pub changes: BTreeSet<Vec<(u32, i64)>>,
}

/// The side of a box of a few hundred points.
pub(super) fn side(dimensions: usize) -> i64 {
    [1, 160, 26, 10, 6, 4, 3].get(dimensions).copied().unwrap_or(2)
}

/// The start, for some small values of the letters.
pub(super) fn starts(game: &Game<'_>) -> Vec<State> {
    let at = |values: &Vec<i64>| {
        let mut state: State =
            game.start.iter().map(|form| form.value(values, &[]).ok()).collect::<Option<_>>()?;
        if game.letters > 0 {
            state[game.system.cells.len()..].sort_unstable();
        }
        game.system
            .cells
            .iter()
            .zip(&state)
            .all(|(domain, &value)| domain.span.contains(value))
            .then_some(state)
    };
    points(&game.system.start[..game.letters], side(game.letters)).iter().filter_map(at).collect()
}

/// What a rule adds to the cells, if that is always the same and no cell wraps.
pub(super) fn shift(system: &System, updates: &[(u32, Form)]) -> Option<Vec<(u32, i64)>> {
    let added = |(cell, new): &(u32, Form)| {
        (new.terms == [(*cell, 1)] && system.cells[*cell as usize].modulus.is_none())
            .then_some((*cell, new.constant))
    };
    updates.iter().map(added).collect()
}

impl Survey {
    pub fn of(game: &Game<'_>) -> Self {
        let (system, starts, mut rng) = (game.system, starts(game), Rng::with_seed(1));
        let mut survey = Self { positions: Vec::new(), ends: Vec::new(), changes: BTreeSet::new() };
        let (mut order, mut work) = (Vec::from_iter(0..system.rules.len()), 0);
        for _ in 0..PLAYS {
            if work >= WORK {
                break;
            }
            let Some(mut state) = rng.choice(&starts).cloned() else { break };
            for length in 0..LONGEST {
                if survey.positions.len() < KEPT && length < KEPT / 20 {
                    survey.positions.push(state.clone());
                }
                let Some(next) = some_move(system, &state, &mut order, &mut rng, &mut work) else {
                    survey.ends.push(state);
                    break;
                };
                let cells = (0..).zip(state.iter().zip(&next)).take(system.cells.len());
                let changed = cells.filter(|(_, (old, new))| old != new);
                survey
                    .changes
                    .insert(changed.map(|(cell, (old, new))| (cell, new.saturating_sub(*old))).collect());
                state = next;
                if work > 8 * WORK {
                    break;
                }
            }
        }
        let simple = system.rules.iter().filter(|rule| rule.guard.locals.is_empty());
        survey.changes.extend(simple.filter_map(|rule| shift(system, &rule.updates)));
        survey
    }

    /// The cells that some move changed.
    pub fn changed(&self) -> BTreeSet<u32> {
        self.changes.iter().flatten().map(|&(cell, _)| cell).collect()
    }
}

/// The position after a random move, if one is found.
fn some_move(
    system: &System,
    state: &[i64],
    order: &mut [usize],
    rng: &mut Rng,
    work: &mut usize,
) -> Option<State> {
    /// The most choices for one rule that are looked at.
    const LOOKED: usize = 2_000;
    let mut next = State::new();
    *work += 16 + state.len();
    for tried in 0..order.len() {
        order.swap(tried, rng.usize(tried..order.len()));
        let rule = &system.rules[order[tried]];
        let (mut found, mut allowed, mut looked) = (None, 0, 0);
        system.choices(rule, state, &mut |choose| {
            looked += 1;
            if system.apply(rule, state, choose, &mut next) == Ok(true) {
                allowed += 1;
                if rng.usize(..allowed) == 0 {
                    found = Some(next.clone());
                }
            }
            allowed < 32 && looked < LOOKED
        });
        *work += 1 + looked * (1 + 8 * rule.guard.locals.len());
        if found.is_some() {
            return found;
        }
    }
    None
}
