//! Families of boards with removed cells: a tiling is sought of the board with a band in each run.

use impasse_puzzle::theorem::{Construction, Linear, Pattern, Run, Tilings};
use impasse_puzzle::tile::Tiling;

use super::sample::Board;
use super::search::{Band, Found, GLANCE, Searcher};

/// The widest band.
const WIDEST: u16 = 12;

/// The widest family that is found around a tiled board.
pub(super) fn generalised(
    tilings: &Tilings,
    board: &Board,
    tiling: Tiling,
    searcher: &mut Searcher<'_>,
) -> Construction {
    let alone = board.pattern();
    let free = free_runs(tilings, board, &alone);
    let of_axis = |axis: usize| Vec::from_iter(free.iter().copied().filter(|run| run.0 == axis));
    let mut choices = vec![free.clone(), of_axis(1), of_axis(0)];
    choices.extend(free.iter().map(|&run| vec![run]));
    for (place, chosen) in choices.iter().enumerate() {
        if chosen.is_empty() || choices[..place].contains(chosen) {
            continue;
        }
        for step in 1..=WIDEST {
            let mut boards = alone.clone();
            chosen.iter().for_each(|&(axis, run)| boards.runs[axis][run].step = step);
            if let Some(found) =
                [false, true].into_iter().find_map(|inside| banded(tilings, &boards, inside, searcher))
            {
                return found;
            }
        }
    }
    let cuts = alone.runs.each_ref().map(|runs| vec![0; runs.len()]);
    Construction { boards: alone, cuts, tiling }
}

/// The runs, by axis and number, whose lengths depend on the letters.
fn free_runs(tilings: &Tilings, board: &Board, pattern: &Pattern) -> Vec<(usize, usize)> {
    let mut free = Vec::new();
    for (axis, runs) in pattern.runs.iter().enumerate() {
        let line = |run: usize| {
            let hole = (0..board.holes.len()).find(|&hole| pattern.removed[hole][axis] == run);
            hole.map_or(&tilings.sides[axis], |hole| &tilings.removed[hole][axis])
        };
        let edge = Linear::number(0);
        let varies = |&run: &usize| line(run).0.terms != run.checked_sub(1).map_or(&edge, line).0.terms;
        free.extend((0..runs.len()).filter(varies).map(|run| (axis, run)));
    }
    free
}

/// A construction for a pattern. The outer bands lie at the board's edges, or else `inside` their runs.
fn banded(
    tilings: &Tilings,
    boards: &Pattern,
    inside: bool,
    searcher: &mut Searcher<'_>,
) -> Option<Construction> {
    let length = |run: Run| u32::from(run.least + run.step);
    let cuts = boards.runs.each_ref().map(|runs| {
        let cut = |(number, run): (usize, &Run)| match number {
            0 if !inside => 0,
            _ if !inside && number + 1 == runs.len() => run.least,
            _ => run.least / 2,
        };
        Vec::from_iter(runs.iter().enumerate().map(cut))
    });
    let mut bands = Vec::new();
    for (axis, starts) in boards.starts(length).iter().enumerate() {
        for ((run, cut), start) in
            boards.runs[axis].iter().zip(&cuts[axis]).zip(starts).filter(|((run, _), _)| run.step > 0)
        {
            bands.push(Band { axis, first: start + u32::from(*cut), width: run.step.into() });
        }
    }
    // Each band must add a whole number of pieces, alone and where it meets another.
    let divisor =
        tilings.pieces.iter().fold(0, |divisor, piece| num_integer::gcd(divisor, piece.size() as u32));
    let (least, _) = boards.board(|run| run.least.into())?;
    let fits = |band: &Band| {
        let across = bands.iter().filter(|other| other.axis != band.axis).map(|other| other.width);
        across.chain([least[1 - band.axis]]).all(|length| (band.width * length).is_multiple_of(divisor))
    };
    if !bands.iter().all(fits) {
        return None;
    }
    let (size, holes) = boards.board(length)?;
    match searcher.tile(&tilings.puzzle(size, &holes).ok()?, &bands, 2 * GLANCE) {
        Found::Tiling(tiling) => Some(Construction { boards: boards.clone(), cuts, tiling }),
        Found::None | Found::Unknown => None,
    }
}
