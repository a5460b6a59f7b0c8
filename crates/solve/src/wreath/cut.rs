//! From the splits that a solver chose to the colour of every edge, in time linear in the edges.

use std::cmp::Reverse;

use impasse_puzzle::wreath::{Colour, Proof, Split};

/// A block of consecutive vertices, cut into consecutive parts.
pub(super) struct Cut {
    pub first: u32,
    pub parts: Vec<u32>,
    /// The colour between each two parts, in the order of [`pairs`].
    pub between: Vec<Colour>,
}

/// Each two of so many parts, in order.
pub(super) fn pairs(parts: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..parts).flat_map(move |one| (one + 1..parts).map(move |other| (one, other)))
}

/// The cuts that join each vertex but the last to all later ones in its own colour.
pub(super) fn stars(colours: Vec<Colour>) -> Vec<Cut> {
    let last = colours.len() as u32;
    let star = |(first, colour)| Cut { first, parts: vec![1, last - first], between: vec![colour] };
    (0..).zip(colours).map(star).collect()
}

/// The colouring that `cuts` make. They come in any order, and leave no block uncut.
pub(super) fn paint(n: u32, mut cuts: Vec<Cut>) -> Proof {
    cuts.sort_by_cached_key(|cut| (cut.first, Reverse(cut.parts.iter().sum::<u32>())));
    let mut rows: Vec<Vec<Colour>> = (1..n).map(|row| vec![0; (n - row) as usize]).collect();
    let mut splits = Vec::with_capacity(cuts.len());
    for Cut { first, parts, between: mut colours } in cuts {
        let mut bounds = vec![first as usize];
        for (place, &size) in parts.iter().enumerate() {
            bounds.push(bounds[place] + size as usize);
        }
        for ((one, other), &colour) in pairs(parts.len()).zip(&colours) {
            for vertex in bounds[one]..bounds[one + 1] {
                rows[vertex][bounds[other] - vertex - 1..bounds[other + 1] - vertex - 1].fill(colour);
            }
        }
        colours.sort_unstable();
        colours.dedup();
        splits.push(Split { first, parts, colours });
    }
    Proof::Colouring { rows, splits: Some(splits) }
}
