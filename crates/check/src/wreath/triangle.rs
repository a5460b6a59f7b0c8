//! Looking at every triangle, 256 at a time.
//!
//! Each row is stored as one bit set for each binary digit of its colours. Two colours differ where
//! any digit does, so a few word operations compare a stretch of two rows with each other and with
//! the edge that joins them. The cost is about n^3 log(colours) / 1536 such steps.

use std::array::from_fn;

use impasse_puzzle::wreath::{Colour, colour_of};

const WORDS: usize = 4;
type Bits = [u64; WORDS];

/// Three vertices, in order, whose edges have three colours. Each row must be one shorter than the last.
pub fn three_coloured_triangle(rows: &[Vec<Colour>]) -> Option<[usize; 3]> {
    let greatest = rows.iter().flatten().max()?;
    let digits = Colour::BITS - greatest.leading_zeros();
    let sliced: Vec<Vec<Bits>> = rows.iter().map(|row| slice(row, digits)).collect();
    let stride = digits as usize + 1;
    for (a, (row, from_a)) in rows.iter().zip(&sliced).enumerate() {
        // Where all the edges onward from a vertex agree, it is the first corner of no such triangle.
        if row.iter().all(|colour| Some(colour) == row.first()) {
            continue;
        }
        for ((b, from_b), &ab) in sliced.iter().enumerate().skip(a + 1).zip(row) {
            let mut stretches = from_a.chunks_exact(stride).zip(from_b.chunks_exact(stride));
            if stretches.any(|(from_a, from_b)| all_three_differ(ab, from_a, from_b)) {
                let differ = |&c: &usize| {
                    let (ac, bc) = (colour_of(rows, a, c), colour_of(rows, b, c));
                    ac != bc && ac != Some(ab) && bc != Some(ab)
                };
                return Some([a, b, (b + 1..).find(differ)?]);
            }
        }
    }
    None
}

/// For each stretch of a row: which places it has, and then each digit. Stretches run back from the
/// last vertex, so that a vertex has the same place in every row.
fn slice(row: &[Colour], digits: u32) -> Vec<Bits> {
    let mut sliced = Vec::new();
    for stretch in row.rchunks(64 * WORDS) {
        let set = |holds: &dyn Fn(Colour) -> bool| -> Bits {
            let word =
                |edges: &[Colour]| edges.iter().fold(0, |bits, &edge| bits << 1 | u64::from(holds(edge)));
            from_fn(|index| stretch.rchunks(64).nth(index).map_or(0, word))
        };
        sliced.push(set(&|_| true));
        sliced.extend((0..digits).map(|digit| set(&|colour| colour >> digit & 1 == 1)));
    }
    sliced
}

fn all_three_differ(ab: Colour, from_a: &[Bits], from_b: &[Bits]) -> bool {
    let (Some((_, from_a)), Some((&present, from_b))) = (from_a.split_first(), from_b.split_first()) else {
        return false;
    };
    let [mut at_a, mut at_b, mut at_c] = [[0; WORDS]; 3];
    for (digit, (&ac, &bc)) in from_a.iter().zip(from_b).enumerate() {
        let ab = [if ab >> digit & 1 == 1 { u64::MAX } else { 0 }; WORDS];
        let differing = |so_far, one, other| each(so_far, each(one, other, |x, y| x ^ y), |x, y| x | y);
        (at_a, at_b, at_c) = (differing(at_a, ab, ac), differing(at_b, ab, bc), differing(at_c, ac, bc));
    }
    [at_a, at_b, at_c].into_iter().fold(present, |all, one| each(all, one, |x, y| x & y)) != [0; WORDS]
}

fn each([a, b, c, d]: Bits, [e, f, g, h]: Bits, combine: impl Fn(u64, u64) -> u64) -> Bits {
    [combine(a, e), combine(b, f), combine(c, g), combine(d, h)]
}
