//! Sharing the stars 1, ..., n - 1 among the colours by dynamic programming.
//!
//! Layer s holds one bit for each list of sums that the stars up to s can give to all colours but
//! the largest, which takes the rest. One sum runs along a row of bits, and the others pick the row.
//! It costs n times the product of those counts, over 64. A failure shows only that stars do not suffice.

use impasse_algo::Budget;
use impasse_puzzle::wreath::Colour;

use super::Failure;

/// The most 64-bit words in the table: 512 MiB.
const MAX_WORDS: usize = 1 << 26;

/// A colour whose sum picks the row.
struct Axis {
    colour: Colour,
    sums: usize,
    /// How many rows on the next sum is.
    stride: usize,
}

impl Axis {
    /// The row from which giving this colour a star leads to `row`.
    fn before(&self, row: usize, star: usize) -> Option<usize> {
        (row / self.stride % self.sums >= star).then(|| row - star * self.stride)
    }
}

/// The colour of each vertex's edges to later vertices.
pub(super) fn share(n: u32, counts: &[u32], budget: &Budget) -> Result<Vec<Colour>, Failure> {
    const TOO_LARGE: Failure = Failure::Because("which would take more than 512 MiB");
    let mut order: Vec<(usize, Colour)> = counts.iter().map(|&count| count as usize).zip(0..).collect();
    order.sort_unstable();
    let (_, rest) = order.pop().unwrap_or_default();
    let (mut bit, along) = order.pop().unwrap_or_default();
    let (mut axes, mut rows) = (Vec::new(), 1usize);
    for (count, colour) in order.into_iter().filter(|&(count, _)| count > 0) {
        axes.push(Axis { colour, sums: count + 1, stride: rows });
        rows = rows.checked_mul(count + 1).ok_or(TOO_LARGE)?;
    }
    let (n, width) = (n as usize, bit / 64 + 1);
    if rows.saturating_mul(width * n) > MAX_WORDS {
        return Err(TOO_LARGE);
    }

    let mut meter = budget.meter("filling the table of sums");
    let mut layers = vec![vec![0u64; rows * width]];
    layers[0][0] = 1;
    for star in 1..n {
        let last = &layers[star - 1];
        let mut next = last.clone();
        for (row, bits) in next.chunks_exact_mut(width).enumerate() {
            meter.spend(width as u64)?;
            add_shifted(bits, &last[row * width..], star);
            for from in axes.iter().filter_map(|axis| axis.before(row, star)) {
                add_shifted(bits, &last[from * width..], 0);
            }
        }
        layers.push(next);
    }

    let holds =
        |layer: usize, row: usize, bit: usize| layers[layer][row * width + bit / 64] >> (bit % 64) & 1 == 1;
    let mut row = rows - 1;
    if !holds(n - 1, row, bit) {
        return Err(Failure::Because("which shows that one colour for each new vertex is not enough"));
    }
    let trace = |star: usize| {
        let by_row = |axis: &Axis| Some((axis.colour, axis.before(row, star)?, bit));
        let mut ways =
            axes.iter().filter_map(by_row).chain(bit.checked_sub(star).map(|bit| (along, row, bit)));
        let colour;
        (colour, row, bit) =
            ways.find(|&(_, row, bit)| holds(star - 1, row, bit)).unwrap_or((rest, row, bit));
        colour
    };
    Ok((1..n).rev().map(trace).collect())
}

/// Sets in `bits` each bit of `from`, `shift` places higher.
fn add_shifted(bits: &mut [u64], from: &[u64], shift: usize) {
    let mut carry = 0;
    for (word, &source) in bits.iter_mut().skip(shift / 64).zip(from) {
        let wide = u128::from(source) << (shift % 64);
        *word |= wide as u64 | carry;
        carry = (wide >> 64) as u64;
    }
}
