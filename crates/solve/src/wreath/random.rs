//! Giving each star a random colour, again and again, until the counts come out right.
//!
//! A colour is drawn in proportion to its count. For three equal counts about one draw in n^3 / 2.5
//! succeeds. Giving up proves nothing.

use fastrand::Rng;
use impasse_algo::Budget;
use impasse_puzzle::wreath::Colour;

use super::Failure;

/// The draws before it gives up: some 400 times what 49 vertices need on average.
const MAX_DRAWS: u32 = 20_000_000;

/// The colour of each vertex's edges to later vertices.
pub(super) fn share(n: u32, counts: &[u32], budget: &Budget) -> Result<Vec<Colour>, Failure> {
    let mut edges = 0;
    let mut add = |count| {
        edges += count;
        edges
    };
    let ends: Vec<u32> = counts.iter().map(&mut add).collect();
    let (mut random, mut meter) = (Rng::with_seed(budget.seed()), budget.meter("drawing colours at random"));
    let (mut colours, mut left) = (Vec::new(), counts.to_vec());
    'draws: for _ in 0..MAX_DRAWS {
        meter.spend((colours.len() + counts.len()) as u64)?;
        colours.clear();
        left.copy_from_slice(counts);
        for star in (1..n).rev() {
            let ticket = random.u32(..edges);
            let colour = ends.partition_point(|&end| end <= ticket);
            let Some(rest) = left[colour].checked_sub(star) else { continue 'draws };
            left[colour] = rest;
            colours.push(colour as Colour);
        }
        return Ok(colours);
    }
    Err(Failure::Because("none of which met the counts"))
}
