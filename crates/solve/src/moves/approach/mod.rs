//! Solutions that are too long for any search: get near the goal by some rule of thumb, and search from there.
//!
//! A failure proves nothing. The last moves of an approach may have spoilt the ending, so the search is
//! also tried from a few moves before.

mod counts;
mod descent;

use impasse_algo::Budget;
use impasse_puzzle::moves::{Invariant, MAX_PATH, Played, System};

use super::search::guide::Scale;
use super::search::{Ended, Search};
use super::{Attempt, GLANCE, Solution, after};
use crate::moves::model::Model;

/// How many moves are taken back before each search.
const RETREATS: [usize; 4] = [0, 4, 16, 128];
/// The most cases of the goal that are aimed at.
const MOST_GOALS: usize = 4;

pub fn solve(
    system: &System,
    model: Option<&Model>,
    traps: &[Invariant],
    budget: &Budget,
) -> Attempt<Solution> {
    for goal in model.into_iter().flat_map(|model| &model.goals).take(MOST_GOALS) {
        if let Some(solution) = finish(system, &counts::towards(system, goal, budget), traps, budget)? {
            return Ok(Some(solution));
        }
    }
    let aside = descent::set_aside(system);
    let descents = aside.iter().map(|rest| (rest, Scale::Plain));
    for (part, scale) in descents.chain([(system, Scale::Squared), (system, Scale::Plain)]) {
        if let Some(solution) = finish(system, &descent::downhill(part, scale, budget), traps, budget)? {
            return Ok(Some(solution));
        }
    }
    Ok(None)
}

fn finish(system: &System, approach: &[Played], traps: &[Invariant], budget: &Budget) -> Attempt<Solution> {
    for kept in RETREATS.iter().filter_map(|&retreat| approach.len().checked_sub(retreat)) {
        budget.check()?;
        if kept == 0 {
            break;
        }
        let Some(start) = after(system, &approach[..kept]) else { break };
        let rest = System { start, ..system.clone() };
        let ending = if rest.is_goal(&rest.start) == Ok(true) {
            Vec::new()
        } else if let Some(Ended::Reached(ending)) =
            Search::new(&rest, None, traps.to_vec(), budget).run(GLANCE)
        {
            ending.moves
        } else {
            continue;
        };
        let moves = [&approach[..kept], &ending].concat();
        return Ok((moves.len() <= MAX_PATH).then_some(Solution { moves, is_shortest: false }));
    }
    Ok(None)
}
