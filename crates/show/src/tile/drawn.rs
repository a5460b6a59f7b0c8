//! The pictures of the pieces. On a page, a piece with no name gets a letter and its picture in place of its spelling.

use impasse_puzzle::tile::{Piece, Turns};

use super::names::{shape_noun, spelling};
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

/// The pieces that are called by a drawing, each with a letter.
pub(crate) struct Lettered<'a>(Vec<(char, &'a Piece)>);

impl<'a> Lettered<'a> {
    pub fn of(pieces: &'a [Piece], turns: Turns) -> Self {
        let is_drawn =
            |piece: &&Piece| shape_noun(piece, turns).is_none() && spelling(piece).contains(['/', '#', '|']);
        let drawn = pieces.iter().filter(|_| pieces.len() <= MOST_DRAWN).filter(is_drawn);
        Self(('A'..).zip(drawn).collect())
    }

    /// A sentence with a letter for each spelling.
    pub fn reworded(&self, sentence: &str) -> String {
        let mut longest_first =
            Vec::from_iter(self.0.iter().map(|(letter, piece)| (letter, spelling(piece))));
        longest_first.sort_by_key(|(_, spelt)| std::cmp::Reverse(spelt.len()));
        longest_first.iter().fold(sentence.to_owned(), |text, (letter, spelt)| {
            text.replace(&format!("{spelt} piece"), &format!("type-{letter} piece"))
                .replace(&format!("copy of {spelt}"), &format!("copy of piece {letter}"))
                .replace(&format!("copies of {spelt}"), &format!("copies of piece {letter}"))
        })
    }

    /// Uses the letters throughout, if there is a figure to show what they stand for.
    pub fn apply(&self, explanation: &mut Explanation) {
        let Some(mut scene) = explanation.figure.take() else { return };
        for (letter, piece) in &self.0 {
            let (title, picture) = (format!("Piece {letter}"), picture(piece));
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
