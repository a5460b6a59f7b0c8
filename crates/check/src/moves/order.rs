//! Pieces on a track.
//!
//! A piece that steps onto the next cell of a track, which is empty, passes no other. So the pieces, read
//! along the track, stay in their order; on a closed track, up to where the reading begins.

use impasse_puzzle::moves::{Region, System};
use rustc_hash::FxHashMap;

use super::{plain_model, wanted};
use crate::Rejection;

pub(super) fn verify(system: &System, track: &[u32], closed: bool) -> Result<(), Rejection> {
    let layers: Vec<Vec<u32>> = system.layers().map(|layer| layer.cells().collect()).collect();
    let stack = |place: u32| layers.iter().filter_map(move |layer| layer.get(place as usize).copied());
    let along: FxHashMap<u32, usize> = track.iter().copied().zip(0..).collect();
    require!(
        along.len() == track.len() && track.iter().all(|&place| stack(place).next().is_some()),
        "the track must be different cells of a drawn board"
    );
    let owners = layers
        .iter()
        .enumerate()
        .flat_map(|(symbol, layer)| (0..).zip(layer).map(move |(place, &cell)| (cell, (symbol, place))));
    let owners: FxHashMap<u32, (usize, u32)> = owners.collect();
    let model = plain_model(system)?;
    for transition in &model.transitions {
        let mut steps = Vec::new();
        for (cell, change) in &transition.changes {
            let by = transition.solutions.reduce(change)?.as_number();
            steps.extend(
                owners
                    .get(cell)
                    .filter(|(_, place)| by != Some(0) && along.contains_key(place))
                    .map(|&owner| (by, owner)),
            );
        }
        steps.sort_unstable();
        let is_step = match *steps.as_slice() {
            [] => true,
            [(Some(-1), (symbol, from)), (Some(1), (same, to))] => {
                let gap = along.get(&from).zip(along.get(&to)).map(|(from, to)| from.abs_diff(*to));
                let is_next = gap == Some(1) || (closed && gap == Some(track.len() - 1));
                symbol == same
                    && is_next
                    && stack(to).all(|cell| transition.region.span(cell).fixed() == Some(0))
            }
            _ => false,
        };
        require!(is_step, "a move is not a step along the track onto an empty cell");
    }
    let reading = |value: &dyn Fn(u32) -> Result<i64, Rejection>| {
        let mut symbols = Vec::new();
        for (symbol, cell) in track.iter().flat_map(|&place| stack(place).enumerate()) {
            symbols.extend((value(cell)? == 1).then_some(symbol));
        }
        Ok::<_, Rejection>(symbols)
    };
    let start = reading(&|cell| Ok(system.start.get(cell as usize).copied().unwrap_or(0)))?;
    let turns = if closed { start.len().max(1) } else { 1 };
    let is_kept = |goal: &Region| {
        let end = reading(&|cell| wanted(goal, cell))?;
        Ok::<_, Rejection>((0..turns).any(|turn| start.iter().cycle().skip(turn).take(start.len()).eq(&end)))
    };
    for goal in &model.goals {
        require!(!is_kept(goal)?, "a goal has the pieces in the order of the start");
    }
    Ok(())
}
