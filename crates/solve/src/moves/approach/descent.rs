//! Always the move that looks best, for as long as it looks better than standing still.
//!
//! No position can come twice, so none is stored.

use impasse_algo::Budget;
use impasse_puzzle::moves::{Local, MAX_PATH, Measure, Played, System, World};

use crate::moves::search::guide::{Guide, Scale, some_successors};

/// The most values that are looked at.
const EFFORT: u64 = 400_000_000;
/// How many choices of one rule are compared.
const MOST_CHOICES: usize = 16;

pub fn downhill(system: &System, scale: Scale, budget: &Budget) -> Vec<Played> {
    let (guide, mut meter) =
        (Guide::new(system, scale), budget.meter("heading for the goal").limited(EFFORT));
    let (mut moves, mut state, mut least) = (Vec::new(), system.start.clone(), guide.score(&system.start));
    while moves.len() < MAX_PATH && system.is_goal(&state) == Ok(false) {
        let (mut best, mut in_time) = (None, meter.spend(system.rules.len() as u64).is_ok());
        some_successors(system, &state, MOST_CHOICES, |rule, choose, next| {
            in_time = in_time && meter.spend(32 + next.len() as u64).is_ok();
            let score = if in_time { guide.score(next) } else { u64::MAX };
            if score < least {
                (least, best) = (score, Some((rule.played(choose), next.clone())));
            }
        });
        let Some((played, next)) = best else { break };
        moves.push(played);
        state = next;
    }
    moves
}

/// The system without the numbers that are both in the bag and in the goal's, if there are any.
pub fn set_aside(system: &System) -> Option<System> {
    let mut rest = (system.world == World::Bag).then(|| system.clone())?;
    let [Local::Measure(Measure::Is(wanted))] = &mut rest.goal.as_mut()?.locals[..] else { return None };
    let mut bag = rest.start.split_off(system.cells.len());
    wanted.retain(|number| bag.binary_search(number).map(|place| bag.remove(place)).is_err());
    rest.start.extend(bag);
    (rest.start.len() < system.start.len()).then_some(rest)
}
