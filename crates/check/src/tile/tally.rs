//! A counting argument. No verdict rests on it, but it is what the reader is told, so each step is verified.
//!
//! Marks have 16 bits, so the sum under a piece or on the board fits 64, and the sum of a tiling 128.

use std::collections::BTreeSet;

use impasse_puzzle::Cell;
use impasse_puzzle::tile::{Group, Law, Puzzle, Tally, Weights};
use num_integer::Integer;

use crate::Rejection;

/// `weights` have the board's shape. `kept` is as for them, and any one cell of `bare` is to stay bare.
pub(super) fn check(
    puzzle: &Puzzle,
    weights: &Weights,
    kept: impl Fn(usize) -> bool,
    bare: &[Cell],
) -> Result<(), Rejection> {
    let Some(tally) = &weights.tally else { return Ok(()) };
    let marks = weights.marked(&tally.marks);
    let sum = |places: &[usize]| {
        places.iter().flat_map(|&place| marks.get(place)).map(|&mark| i64::from(mark)).sum()
    };
    let mut totals: Vec<BTreeSet<i64>> = vec![BTreeSet::new(); puzzle.pieces.len()];
    let mut numbers = 0..;
    puzzle.each_placement(|piece, places| {
        if numbers.next().is_some_and(&kept)
            && let Some(totals) = totals.get_mut(piece)
        {
            totals.insert(sum(places));
        }
        Ok::<(), Rejection>(())
    })?;
    let pieces = puzzle.pieces.iter().zip(&totals).enumerate();
    let usable = pieces.filter(|(_, (piece, totals))| piece.count.range().1 > 0 && !totals.is_empty());
    let mut grouped: Vec<usize> = tally.groups.iter().flat_map(|group| group.pieces.clone()).collect();
    grouped.sort_unstable();
    require!(usable.map(|(number, _)| number).eq(grouped), "the tally must group each usable piece once");
    let area = puzzle.board.area() as i64 - i64::from(!bare.is_empty());
    for group in &tally.groups {
        let covered: BTreeSet<i64> =
            group.pieces.iter().flat_map(|&piece| totals.get(piece)).flatten().copied().collect();
        require!(!covered.is_empty() && group.totals == covered, "the tally has wrong totals for a group");
        let copies =
            if group.by_area { by_area(puzzle, tally, group, area) } else { by_counts(puzzle, group) };
        require!(
            group.copies == copies && (copies.is_some() || !group.by_area),
            "the tally has wrong copies for a group"
        );
    }
    require!(follows(tally.law, &tally.groups), "the tally's law does not follow from its groups");
    let whole: i64 = marks.iter().map(|&mark| i64::from(mark)).sum();
    let mut rests = bare.iter().flat_map(|&cell| puzzle.board.index(cell)).map(|place| whole - sum(&[place]));
    let is_obeyed =
        if bare.is_empty() { tally.law.allows(whole) } else { rests.any(|rest| tally.law.allows(rest)) };
    require!(!is_obeyed, "the board obeys the tally's law");
    Ok(())
}

/// The copies that the pieces' own counts allow.
fn by_counts(puzzle: &Puzzle, group: &Group) -> Option<(i64, i64)> {
    group.pieces.iter().try_fold((0, 0), |(all_least, all_most), &piece| {
        let (least, most) = puzzle.pieces.get(piece)?.count.limits()?;
        Some((all_least + i64::from(least), all_most + i64::from(most)))
    })
}

/// The copies that fill what the other pieces leave, if those have exact counts and these have one size.
fn by_area(puzzle: &Puzzle, tally: &Tally, group: &Group, mut area: i64) -> Option<(i64, i64)> {
    let size = puzzle.pieces.get(*group.pieces.first()?)?.size();
    for number in tally.groups.iter().flat_map(|group| &group.pieces) {
        let piece = puzzle.pieces.get(*number)?;
        match (group.pieces.contains(number), piece.count.range()) {
            (true, _) if piece.size() == size => {}
            (false, (least, most)) if least == most => area -= i64::from(least) * piece.size() as i64,
            _ => return None,
        }
    }
    let (copies, over) = area.div_rem(&(size as i64));
    (area >= 0 && over == 0).then_some((copies, copies))
}

/// Whether a law is what the groups come to when they are added up.
fn follows(law: Law, groups: &[Group]) -> bool {
    // Every tiling covers `base` modulo `step`, and from `low` to `high` where those exist.
    let (mut base, mut step, mut low, mut high) = (0, 0, Some(0), Some(0));
    for Group { copies, totals, .. } in groups {
        let (Some(&first), Some(&last)) = (totals.first(), totals.last()) else { return false };
        let [least, most] = [first, last].map(i128::from);
        let copies = copies.map(|(fewest, greatest)| [fewest, greatest].map(i128::from));
        let is_exact = copies.is_some_and(|[fewest, greatest]| fewest == greatest);
        let origin = if is_exact { least } else { 0 };
        step = totals.iter().fold(step, |step: i128, &total| step.gcd(&(i128::from(total) - origin)));
        if let Some([fewest, greatest]) = copies {
            base += fewest * least;
            low = low.map(|low| low + (fewest * least).min(greatest * least));
            high = high.map(|high| high + (fewest * most).max(greatest * most));
        } else {
            if least < 0 {
                low = None;
            }
            if most > 0 {
                high = None;
            }
        }
    }
    match law {
        Law::Exactly(sum) => step == 0 && base == i128::from(sum),
        Law::Congruent { residue, modulus } => {
            let modulus = i128::from(modulus);
            modulus > 0 && step % modulus == 0 && base.rem_euclid(modulus) == i128::from(residue)
        }
        Law::AtLeast(sum) => low == Some(sum.into()),
        Law::AtMost(sum) => high == Some(sum.into()),
    }
}
