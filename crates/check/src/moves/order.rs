//! Pieces on a track.
//!
//! A piece that steps onto the next cell of a track, which is empty, passes no other. So the pieces, read
//! along the track, stay in their order; on a closed track, up to where the reading begins.

use std::collections::{BTreeMap, BTreeSet};

use impasse_puzzle::moves::{Condition, Form, System, TooLarge};

use super::case::Case;
use crate::{Kernel, Rejection};

/// Places in a line or a loop.
pub struct Track {
    /// The cells of each place: one of an array, or one for each layer of a drawn board.
    places: Vec<Vec<u32>>,
    closed: bool,
    /// What each cell of an empty place holds.
    empty: i64,
}

impl Track {
    /// The track of an `order` proof, if those are different places.
    pub fn new(system: &System, track: &[u32], closed: bool, empty: Option<i64>) -> Option<Self> {
        let layers: Vec<Vec<u32>> = match empty {
            Some(_) => vec![system.main_array()?.cells().collect()],
            None => system.layers().map(|layer| layer.cells().collect()).collect(),
        };
        let cells = |&place: &u32| layers.iter().map(|layer| layer.get(place as usize).copied()).collect();
        let places: Vec<Vec<u32>> = track.iter().map(cells).collect::<Option<_>>()?;
        let are_different = BTreeSet::from_iter(&places).len() == places.len();
        (are_different && !layers.is_empty()).then_some(Self { places, closed, empty: empty.unwrap_or(0) })
    }

    /// The values of the cells of each place that is not empty, along the track.
    pub fn pieces(&self, value: impl Fn(u32) -> Option<i64>) -> Option<Vec<Vec<i64>>> {
        let all = self.places.iter().map(|cells| cells.iter().map(|&cell| value(cell)).collect());
        let mut pieces: Vec<Vec<i64>> = all.collect::<Option<_>>()?;
        pieces.retain(|piece| piece.iter().any(|&value| value != self.empty));
        Some(pieces)
    }

    /// That a move leaves the `touched` places as they are, or exchanges two neighbours of which one is empty.
    fn is_stepped(&self, case: &Case, touched: &BTreeSet<usize>) -> Result<Condition, TooLarge> {
        let cells = |place: usize| self.places.get(place).ok_or(TooLarge);
        let exchanged = |one: usize, other: usize| {
            let mut equations = Vec::new();
            for &place in touched {
                let source = if place == one {
                    other
                } else if place == other {
                    one
                } else {
                    place
                };
                for (&cell, &from) in cells(place)?.iter().zip(cells(source)?) {
                    equations.push(Condition::zero(case.after(cell)?.plus(-1, &Form::variable(from))?));
                }
            }
            Ok(Condition::all(equations))
        };
        let is_empty = |place: usize| {
            let each = cells(place)?.iter().map(|&cell| Condition::is(cell, self.empty));
            Ok(Condition::all(each.collect::<Result<Vec<_>, _>>()?))
        };
        let mut options = vec![exchanged(0, 0)?];
        for &place in touched {
            let next = if self.closed { (place + 1) % self.places.len() } else { place + 1 };
            if touched.contains(&next) {
                options.push(Condition::all([
                    exchanged(place, next)?,
                    Condition::any([is_empty(place)?, is_empty(next)?]),
                ]));
            }
        }
        Ok(Condition::any(options))
    }
}

pub(super) fn verify(
    system: &System,
    track: Option<Track>,
    kernel: &mut Kernel<'_>,
) -> Result<(), Rejection> {
    let track = track.ok_or_else(|| {
        Rejection::new("the track must be different cells of a drawn board, or of the one array")
    })?;
    let places = track.places.iter().enumerate();
    let along: BTreeMap<u32, usize> =
        places.flat_map(|(place, cells)| cells.iter().map(move |&cell| (cell, place))).collect();
    for rule in &system.rules {
        let case = Case::rule(system, None, rule)?;
        let touched: BTreeSet<usize> =
            case.changes.iter().filter_map(|(cell, _)| along.get(cell).copied()).collect();
        if !touched.is_empty() {
            kernel.effort.spend(touched.len().saturating_pow(2).saturating_mul(64 * case.changes.len()))?;
            let strays = track.is_stepped(&case, &touched)?.negated()?;
            let stepped = kernel.refute(&system.cells, &case.and([&strays]));
            stepped.map_err(|flaw| flaw.so("a move is not a step along the track onto an empty cell"))?;
        }
    }
    let start = track.pieces(|cell| system.start.get(cell as usize).copied()).ok_or(TooLarge)?;
    let turns = if track.closed { start.len().max(1) } else { 1 };
    for goal in Case::goal(system, None)?.divided(&system.cells, &[], kernel)? {
        let fixed = goal.fixed();
        let end = track.pieces(|cell| fixed.get(cell));
        let end = end.ok_or_else(|| Rejection::new("the goal leaves open a cell that the proof needs"))?;
        let is_kept = (0..turns).any(|turn| start.iter().cycle().skip(turn).take(start.len()).eq(&end));
        require!(!is_kept, "a goal has the pieces in the order of the start");
    }
    Ok(())
}
