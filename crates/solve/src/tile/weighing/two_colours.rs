//! Every colouring of a few classes in dark and light.
//!
//! A colouring gives each piece the numbers of dark cells that it can cover: their least, their most,
//! and the step between them. From those alone come a bound and a congruence for the dark cells of the
//! board. Each is tried with the light cells weighted so that one piece or another comes out at 0.
//! The cost is 2^classes times the different placements.

use impasse_puzzle::tile::Count;
use num_integer::Integer;

use super::system::{Folded, Weighting};

const MAX_CLASSES: usize = 16;
const MAX_WORK: usize = 40_000_000;

/// The dark cells that one piece can cover.
#[derive(Clone, Copy)]
struct Covers {
    size: i64,
    count: Count,
    least: i64,
    most: i64,
    step: i64,
}

pub(super) fn simplest(folded: &Folded<'_>) -> Option<Weighting> {
    let mut best: Option<Weighting> = None;
    each(folded, |found| best = best.take().into_iter().chain([found]).min_by_key(Weighting::difficulty));
    best
}

/// Calls `visit` with each proof by two colours, unless the classes are too many to try.
pub(super) fn each(folded: &Folded<'_>, mut visit: impl FnMut(Weighting)) {
    let classes = folded.classes();
    if !(2..=MAX_CLASSES).contains(&classes) || folded.rows.len() << classes > MAX_WORK {
        return;
    }
    let mut columns = vec![vec![0_i32; folded.rows.len()]; classes];
    for (index, (_, row)) in folded.rows.iter().enumerate() {
        row.iter().for_each(|&(class, cells)| columns[class as usize][index] = cells as i32);
    }
    let mut pieces: Vec<Covers> = folded
        .puzzle
        .pieces
        .iter()
        .map(|piece| Covers { size: piece.size() as i64, count: piece.count, least: 0, most: 0, step: 0 })
        .collect();
    let spans: Vec<(usize, usize)> =
        folded.rows.chunk_by(|one, next| one.0 == next.0).map(|rows| (rows[0].0, rows.len())).collect();
    let area: i64 = folded.sizes.iter().sum();
    let (mut colouring, mut dark, mut totals) = (0_u32, 0, vec![0; folded.rows.len()]);
    // A Gray code changes one class at a time. The last stays light, as swapping colours changes nothing.
    for number in 1_u32..1 << (classes - 1) {
        let class = number.trailing_zeros() as usize;
        colouring ^= 1 << class;
        let sign = if colouring >> class & 1 == 1 { 1 } else { -1 };
        dark += i64::from(sign) * folded.sizes[class];
        totals.iter_mut().zip(&columns[class]).for_each(|(total, cells)| *total += sign * cells);
        let mut rest = totals.as_slice();
        for &(piece, rows) in &spans {
            let (own, later) = rest.split_at(rows);
            let (least, most) =
                own.iter().fold((i32::MAX, 0), |(least, most), &total| (least.min(total), most.max(total)));
            let step = if own.contains(&(least + 1)) {
                1
            } else {
                own.iter().fold(0, |step: i32, total| step.gcd(&(total - least)))
            };
            (pieces[piece].least, pieces[piece].most, pieces[piece].step, rest) =
                (least.into(), most.into(), step.into(), later);
        }
        let unfixed = pieces.iter().filter(|piece| !matches!(piece.count, Count::Exactly(_)));
        let tilts = unfixed.flat_map(|piece| [[piece.size, -piece.least], [-piece.size, piece.most]]).take(8);
        for [on_dark, on_all] in tilts.chain([[1, 0], [-1, 0]]) {
            for (modulus, values) in proofs(&pieces, [on_dark, on_all], on_dark * dark + on_all * area) {
                let weights =
                    (0..classes).map(|class| on_dark * i64::from(colouring >> class & 1) + on_all).collect();
                visit(folded.weighting(modulus, weights, values));
            }
        }
    }
}

/// The modulus and the pieces' values of each proof with weight `on_all` on every cell and `on_dark`
/// more on the dark ones, under which the board has this total.
fn proofs(
    pieces: &[Covers],
    [on_dark, on_all]: [i64; 2],
    total: i64,
) -> impl Iterator<Item = (i64, Vec<i64>)> + '_ {
    let lowest =
        move |piece: &Covers| (on_dark * piece.least).min(on_dark * piece.most) + on_all * piece.size;
    let copies = |piece: &Covers| <[u32; 2]>::from(piece.count.range()).map(i128::from);
    let floor = |piece: &Covers| {
        (copies(piece)[0] * i128::from(lowest(piece))).min(copies(piece)[1] * i128::from(lowest(piece)))
    };
    let is_bounded = pieces.iter().all(|piece| piece.count != Count::Any || lowest(piece) >= 0)
        && i128::from(total) < pieces.iter().map(floor).sum();

    let divisor = pieces.iter().fold(0, |divisor: i64, piece| {
        let varies = if matches!(piece.count, Count::Exactly(_)) { 0 } else { lowest(piece) };
        divisor.gcd(&(on_dark * piece.step)).gcd(&varies)
    });
    let gap = i128::from(total)
        - pieces.iter().map(|piece| copies(piece)[0] * i128::from(lowest(piece))).sum::<i128>();
    let breaks = |modulus: &i64| divisor % modulus == 0 && gap % i128::from(*modulus) != 0;
    let modulus = (divisor > 1 && breaks(&divisor)).then(|| (2..divisor).find(breaks).unwrap_or(divisor));

    let values = move || {
        pieces.iter().map(|piece| if piece.count == Count::Any { 0 } else { lowest(piece) }).collect()
    };
    is_bounded.then_some(0).into_iter().chain(modulus).map(move |modulus| (modulus, values()))
}
