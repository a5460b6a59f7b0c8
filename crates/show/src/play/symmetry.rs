//! Why copying the opponent wins, and what to call the copy.

use impasse_puzzle::moves::{Array, Shape};
use impasse_puzzle::play::Symmetry;

use crate::Block;
use crate::moves::names;
use crate::words::some_of;

use super::reasoning::Reasoning;

impl Reasoning<'_> {
    /// The name of a symmetry.
    pub(super) fn motion(&self, symmetry: &Symmetry) -> String {
        let system = self.system;
        let located = |cell: u32| names::locate(system, cell).expect("each cell is in an array");
        let pairs: Vec<_> =
            (0..).zip(&symmetry.image).map(|(cell, &image)| (located(cell), located(image))).collect();
        let is = |motion: fn(i64, i64, i64, i64) -> (i64, i64)| {
            pairs.iter().all(|&((array, row, column), (_, down, across))| {
                motion(row, column, array.rows() as i64 - 1, array.columns as i64 - 1) == (down, across)
            })
        };
        let is_line = system.arrays.iter().all(|array| array.rows() == 1 || array.columns == 1);
        let motion = if is(|row, column, _, _| (row, column)) {
            None
        } else if is(|row, column, bottom, right| (bottom - row, right - column)) {
            Some(if is_line { "the reflection in the middle" } else { "a half turn about the centre" })
        } else if is(|row, column, bottom, _| (bottom - row, column)) {
            Some("the reflection that exchanges top and bottom")
        } else if is(|row, column, _, right| (row, right - column)) {
            Some("the reflection that exchanges left and right")
        } else if is(|row, column, _, _| (column, row))
            || is(|row, column, bottom, right| (right - column, bottom - row))
        {
            Some("the reflection in a diagonal")
        } else if is(|row, column, _, right| (row, (column + (right + 1) / 2) % (right + 1))) {
            Some(if system.arrays.iter().any(|array| array.shape == Shape::Ring) {
                "a half turn of the ring"
            } else {
                "the exchange of the left and right halves"
            })
        } else if is(|row, column, bottom, _| ((row + (bottom + 1) / 2) % (bottom + 1), column)) {
            Some("the exchange of the top and bottom halves")
        } else {
            None
        };
        let quoted = |array: &Array| {
            if array.shape == Shape::Layer { format!("\"{}\"", array.name) } else { array.name.clone() }
        };
        let exchanged = pairs.iter().find(|((one, ..), (other, ..))| !std::ptr::eq(*one, *other));
        let exchange = exchanged
            .map(|((one, ..), (other, ..))| format!("the exchange of {} and {}", quoted(one), quoted(other)));
        let moved = (0..).zip(&symmetry.image).filter(|(cell, image)| cell < *image);
        let swaps = moved.map(|(cell, &image)| {
            format!("{} with {}", names::cell(system, cell), names::cell(system, image))
        });
        match (motion, exchange) {
            (Some(motion), Some(exchange)) => format!("{motion} with {exchange}"),
            (Some(motion), None) => motion.to_owned(),
            (None, Some(exchange)) if is(|row, column, _, _| (row, column)) => exchange,
            (None, _) => format!("the symmetry that exchanges {}", some_of(swaps, 3)),
        }
    }

    pub(super) fn symmetry(&self, symmetry: &Symmetry) -> Vec<Block> {
        let (since, centre) = match symmetry.opening {
            Some(_) => {
                ("After that first move the position is", " The first move has ruled out any that would.")
            }
            None => ("The position is", ""),
        };
        let steps = vec![
            format!(
                "The answer is allowed. The position was symmetric, so the image was as possible as the move itself, \
                 and no move gets in the way of its own image.{centre}"
            ),
            "The answer makes the position symmetric again, so the same is true of the next move.".to_owned(),
            self.play_ends(&symmetry.rank)
                + " The player who answers always has a move, so it is the other who runs out.",
        ];
        vec![Block::Paragraph(format!("{since} its own image.")), Block::Steps(steps)]
    }
}
