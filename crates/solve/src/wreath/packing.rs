//! Choosing the splits first, and then packing them into the counts.
//!
//! Splitting in two until single vertices remain makes n - 1 bundles of edges, and any colouring of
//! whole bundles has no triangle in three colours. The counts are filled smallest first, each with
//! the largest bundles that fit and a last pair that makes it exact. Stars alone give one bundle of
//! each size; small blocks split off to the side give more small ones. An attempt costs about
//! n log n, and a failure proves nothing.

use std::collections::BTreeSet;

use fastrand::Rng;
use impasse_algo::{Budget, Meter, Stopped};
use impasse_puzzle::wreath::Colour;

use super::Failure;
use super::cut::{Cut, stars};

/// The steps that the attempts of one kind may take, for each vertex.
const STEPS_PER_VERTEX: u64 = 2_000;

/// Tries one colour for each new vertex.
pub(super) fn with_stars(n: u32, counts: &[u32], budget: &Budget) -> Result<Vec<Cut>, Failure> {
    attempts(STEPS_PER_VERTEX / 10 * u64::from(n), counts, budget, |_| stars(vec![0; n as usize - 1]))
}

/// Tries chains that shed small blocks as well as single vertices.
pub(super) fn with_side_blocks(n: u32, counts: &[u32], budget: &Budget) -> Result<Vec<Cut>, Failure> {
    attempts(STEPS_PER_VERTEX * u64::from(n), counts, budget, |random| {
        let mut scale = |most: u32| 1 << random.u32(0..=most.ilog2());
        let (rarity, spread, least, late): (u32, u32, u32, u32) =
            (scale(n), scale(n), scale(n.isqrt()), scale(n));
        let from = if random.bool() { n } else { n / late };
        let (mut cuts, mut open) = (Vec::new(), vec![(0, n, true)]);
        while let Some((first, size, is_chain)) = open.pop() {
            if size > 1 {
                let sheds = is_chain && size <= from && random.u32(..rarity) == 0;
                let side = if sheds { (least + 1 + random.u32(..spread.isqrt())).min(size / 2) } else { 1 };
                cuts.push(Cut { first, parts: vec![side, size - side], between: vec![0] });
                open.extend([(first, side, false), (first + side, size - side, is_chain)]);
            }
        }
        cuts
    })
}

fn attempts(
    steps: u64,
    counts: &[u32],
    budget: &Budget,
    mut shape: impl FnMut(&mut Rng) -> Vec<Cut>,
) -> Result<Vec<Cut>, Failure> {
    let mut order: Vec<(u32, Colour)> = counts.iter().copied().zip(0..).collect();
    order.sort_unstable();
    let (mut random, mut meter) =
        (Rng::with_seed(budget.seed()), budget.meter("packing splits into the counts"));
    while meter.steps() < steps {
        let mut cuts = shape(&mut random);
        let varied = meter.steps() > 0;
        meter.spend((cuts.len() + counts.len()) as u64)?;
        if pack(&mut cuts, &order, varied.then_some(&mut random), &mut meter)? {
            return Ok(cuts);
        }
    }
    Err(Failure::Because("which found no packing"))
}

/// Colours each cut so that the counts are met, if this attempt can.
fn pack(
    cuts: &mut [Cut],
    order: &[(u32, Colour)],
    mut random: Option<&mut Rng>,
    meter: &mut Meter<'_>,
) -> Result<bool, Stopped> {
    let mut bundles: BTreeSet<(u32, usize)> =
        cuts.iter().map(|cut| cut.parts[0] * cut.parts[1]).zip(0..).collect();
    for &(mut left, colour) in order {
        while left > 0 {
            let up_to = |most: u32| bundles.range(..=(most, usize::MAX)).rev().copied();
            let Some(largest) = up_to(left).next() else { return Ok(false) };
            let mut taken = largest;
            if largest.0 < left && left <= 2 * largest.0 {
                let from =
                    random.as_mut().and_then(|random| random.bool().then(|| random.u32(left / 2..left)));
                let mut looks = 0;
                let has_partner = |&bundle: &(u32, usize)| {
                    looks += 1;
                    let rest = left - bundle.0;
                    bundles.range((rest, 0)..=(rest, usize::MAX)).any(|&other| other != bundle)
                };
                let halves =
                    up_to(from.unwrap_or(left)).take_while(|bundle| 2 * bundle.0 >= left).find(has_partner);
                taken = halves.unwrap_or(largest);
                meter.spend(looks)?;
            }
            bundles.remove(&taken);
            cuts[taken.1].between[0] = colour;
            left -= taken.0;
        }
    }
    Ok(true)
}
