//! The contest's induction, for any number of nearly equal counts.
//!
//! The 2k largest stars pair off, largest with smallest, into k equal sums. That leaves the same
//! question with 2k fewer vertices, and it is repeated until fewer than 4k remain. It costs O(n).

use impasse_puzzle::wreath::Colour;

use super::cut::Cut;

/// The smaller question that is left, and the stars that were taken off.
pub(super) struct Folded {
    pub n: u32,
    pub counts: Vec<u32>,
    colours: Vec<Colour>,
}

/// Folds a question whose counts differ by at most 1, if it is large enough.
pub(super) fn fold(mut n: u32, counts: &[u32]) -> Option<Folded> {
    let k = counts.len() as u32;
    if counts.iter().max()? - counts.iter().min()? > 1 || n < 4 * k {
        return None;
    }
    let (mut colours, mut share) = (Vec::new(), 0);
    while n >= 4 * k {
        colours.extend((0..k as Colour).chain((0..k as Colour).rev()));
        share += (n - 1) + (n - 2 * k);
        n -= 2 * k;
    }
    Some(Folded { n, counts: counts.iter().map(|count| count - share).collect(), colours })
}

impl Folded {
    /// The cuts of the whole question, from those of the smaller one.
    pub fn around(&self, inner: Vec<Cut>) -> Vec<Cut> {
        let taken = self.colours.len() as u32;
        let star = |(first, &colour)| Cut {
            first,
            parts: vec![1, taken + self.n - 1 - first],
            between: vec![colour],
        };
        let inner = inner.into_iter().map(|cut| Cut { first: cut.first + taken, ..cut });
        (0..).zip(&self.colours).map(star).chain(inner).collect()
    }
}
