//! A user's own colouring of a board, and what is said of it.

use std::collections::BTreeMap;

use impasse_puzzle::{Board, Cell};

pub use crate::reach::attempt::{critique as reach_critique, praise as reach_praise};
use crate::scene::{Drawing, Square, Tone};
pub use crate::tile::attempt::{critique as tile_critique, praise as tile_praise};
use crate::words::some_of;
use crate::{Block, Medium, Scene};

/// The most colours that one sentence names.
pub(crate) const MOST_NAMED: usize = 8;

/// A pattern of colours that repeats from the top left of a board.
#[derive(Debug, Clone)]
pub struct Painting {
    /// The symbol of each colour.
    pub names: Vec<String>,
    /// The colours of the pattern: at least one row, all of one length.
    pub rows: Vec<Vec<u32>>,
}

impl Painting {
    /// The colour of a cell.
    pub fn colour(&self, cell: Cell) -> u32 {
        let row = &self.rows[cell.row as usize % self.rows.len()];
        row[cell.column as usize % row.len()]
    }

    /// A colour's symbol, as a sentence quotes it.
    pub(crate) fn name(&self, colour: u32) -> String {
        format!("\"{}\"", self.names[colour as usize])
    }

    pub(crate) fn square(&self, cell: Cell) -> Square {
        let colour = self.colour(cell);
        Square::new(Tone::Tint(colour as u8), &self.names[colour as usize])
    }

    /// What the colours became in a proof that has `role` for each cell: `"a" and "c" are dark; "b" is light`.
    /// `None` if it treats them all alike.
    pub(crate) fn roles(&self, board: &Board, role: impl Fn(Cell) -> String) -> Option<String> {
        let samples: BTreeMap<u32, Cell> = board.cells().fold(BTreeMap::new(), |mut samples, cell| {
            samples.entry(self.colour(cell)).or_insert(cell);
            samples
        });
        let mut roles: BTreeMap<String, Vec<String>> = BTreeMap::new();
        for (colour, cell) in samples {
            roles.entry(role(cell)).or_default().push(self.name(colour));
        }
        let clause = |(role, names): (&String, &Vec<String>)| {
            format!("{} {} {role}", some_of(names, MOST_NAMED), if names.len() == 1 { "is" } else { "are" })
        };
        let clauses: Vec<String> = roles.iter().take(MOST_NAMED).map(clause).collect();
        let more = if roles.len() > MOST_NAMED { "; and so on" } else { "" };
        (roles.len() > 1).then(|| clauses.join("; ") + more)
    }
}

/// Why a user's own invariant proves nothing.
#[derive(Debug, Clone)]
pub struct Critique {
    /// Which way it fails, as a sentence with no capital.
    pub headline: String,
    /// The details, with the real numbers.
    pub blocks: Vec<Block>,
    /// The place where it fails, if a page has room for that.
    pub scene: Option<Scene>,
}

impl Critique {
    /// The picture, if the medium has room for it.
    pub fn figure(&self, medium: Medium) -> Option<&Scene> {
        let fits = |drawing: &Drawing| match drawing {
            Drawing::Grid(grid) => medium.holds(grid.rows as usize, grid.columns as usize),
            Drawing::Network(_) => true,
        };
        self.scene.as_ref().filter(|scene| scene.panels.iter().all(|panel| fits(&panel.drawing)))
    }
}
