//! The pictures of the pieces. On a page, a piece with no name gets a number and its picture in place of its spelling.

use impasse_puzzle::tile::{Piece, Turns};

use super::names::{spelling, supplies};
use crate::scene::{Grid, Square, Tone};
use crate::view::View;
use crate::{Explanation, Medium, Scene};

/// The most pieces that are drawn.
const MOST_DRAWN: usize = 12;

fn picture(piece: &Piece) -> Grid {
    let grid = Grid::of_board(&piece.shape, |_| Square::toned(Tone::Tint(0)));
    Grid { row_labels: Vec::new(), column_labels: Vec::new(), marks_holes: false, ..grid }
}

/// Adds a panel for each piece, unless they are many.
pub(super) fn with_pieces(scene: Scene, pieces: &[Piece], medium: Medium) -> Scene {
    let drawn = pieces
        .iter()
        .filter(|piece| pieces.len() <= MOST_DRAWN && View::whole(&piece.shape, medium).is_some());
    drawn.fold(scene, |scene, piece| scene.panel("", picture(piece)))
}

/// The pieces that a sentence calls by a drawing. They are numbered, since a tiling's picture has letters.
pub(crate) struct Numbered<'a>(Vec<&'a Piece>);

impl<'a> Numbered<'a> {
    pub fn of(pieces: &'a [Piece], turns: Turns) -> Self {
        let supplies = supplies(pieces, turns);
        let is_spelt = |piece: &&Piece| {
            let spelt = spelling(piece);
            spelt.contains(['/', '#', '|'])
                && supplies.iter().any(|supply| supply.ends_with(&format!(" of {spelt}")))
        };
        Self(if pieces.len() <= MOST_DRAWN { pieces.iter().filter(is_spelt).collect() } else { Vec::new() })
    }

    /// A sentence with a number for each spelling.
    pub fn reworded(&self, sentence: &str) -> String {
        let mut longest_first = Vec::from_iter((1..).zip(self.0.iter().map(|piece| spelling(piece))));
        longest_first.sort_by_key(|(_, spelt)| std::cmp::Reverse(spelt.len()));
        longest_first.iter().fold(sentence.to_owned(), |text, (number, spelt)| {
            text.replace(&format!("{spelt} piece"), &format!("shape-{number} piece"))
                .replace(&format!("copy of {spelt}"), &format!("copy of shape {number}"))
                .replace(&format!("copies of {spelt}"), &format!("copies of shape {number}"))
        })
    }

    /// Uses the numbers throughout, if there is a figure to show what they stand for.
    pub fn apply(&self, explanation: &mut Explanation) {
        let Some(mut scene) = explanation.figure.take() else { return };
        for (number, piece) in (1..).zip(&self.0) {
            let (title, picture) = (format!("Shape {number}"), picture(piece));
            let drawing = picture.clone().into();
            match scene.panels.iter_mut().find(|panel| panel.title.is_empty() && panel.drawing == drawing) {
                Some(panel) => panel.title = title,
                None => scene = scene.panel(title, picture),
            }
        }
        explanation.figure = Some(scene);
        explanation.question = self.reworded(&explanation.question);
        explanation.reword_answer(|sentence| self.reworded(sentence));
    }
}
