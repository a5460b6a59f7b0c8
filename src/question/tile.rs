//! The question of the `tile` family.

use impasse_puzzle::grid::Grid as Lattice;
use impasse_puzzle::tile::Count;
use impasse_read::burr::is_burr;
use impasse_read::grid::{CUBES, TRIANGLES, implies_cubes};
use impasse_read::{InputError, Source};
use serde::{Deserialize, Serialize};

use super::{Text, apart};
use crate::family::attempt;
use crate::{Answer, Error, Options, Tile, Turns};

/// Can a board be tiled?
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct TileQuestion {
    /// A size such as `8x8`, or a drawing in `#` and `.`.
    pub board: Text,
    /// Lists of cells to take off the board, such as `a1,h8`.
    #[serde(default)]
    pub remove: Vec<String>,
    /// The pieces. With none, they are dominoes.
    #[serde(default)]
    pub pieces: Vec<Piece>,
    /// How the pieces may be turned. By default they are free, but cubes and one-sided sets are only rotated.
    pub turns: Option<Turns>,
    /// What the cells are. By default they are squares, unless the board can only be of cubes.
    pub grid: Option<Grid>,
    /// Which edges of a board of squares are joined.
    pub wrap: Option<Wrap>,
    /// Which problem, by name or number, if the board is the text of a BurrTools file.
    pub problem: Option<String>,
    /// How many cells may stay bare. In JSON it may also be `"any"`.
    #[serde(default, deserialize_with = "read_gaps", serialize_with = "write_gaps")]
    pub gaps: Option<u32>,
    /// Whether to count the tilings.
    #[serde(default)]
    pub count: bool,
    /// Whether to ask instead which one cell can stay bare.
    #[serde(default)]
    pub leftover: bool,
    /// The user's own colouring, to be tested as a proof. In JSON it is `try`.
    #[serde(rename = "try")]
    pub attempt: Option<Text>,
}

fn write_gaps<S: serde::Serializer>(gaps: &Option<u32>, to: S) -> Result<S::Ok, S::Error> {
    if *gaps == Some(Count::MAX) { to.serialize_str("any") } else { gaps.serialize(to) }
}

fn read_gaps<'de, D: serde::Deserializer<'de>>(value: D) -> Result<Option<u32>, D::Error> {
    match Option::<serde_json::Value>::deserialize(value)? {
        Some(word) if word == "any" => Ok(Some(Count::MAX)),
        number => number.map(u32::deserialize).transpose().map_err(serde::de::Error::custom),
    }
}

/// What the cells of a board are.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Grid {
    /// Squares
    Square,
    /// Cubes
    Cube,
    /// Hexagons
    Hex,
    /// Triangles
    Triangle,
}

/// Which edges of a board are joined.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Wrap {
    /// The left and the right
    Cylinder,
    /// Those, and the top and the bottom
    Torus,
}

/// A piece or a set of pieces.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(untagged, deny_unknown_fields, expecting = "a piece is a string, or an object with `drawing`")]
#[non_exhaustive]
pub enum Piece {
    /// Named or drawn, with its count if it has one: `T4`, `##/#.:2..5`, `T4:most`, `pentominoes`.
    Typed(String),
    /// A drawing that is a text of its own, such as a file.
    Drawn {
        /// Its cells, drawn as a board is.
        drawing: Text,
        /// How many copies, such as `3` or `2..5`. With none, any number.
        count: Option<String>,
    },
}

impl From<&str> for Piece {
    fn from(typed: &str) -> Self {
        Self::Typed(typed.to_owned())
    }
}

impl TileQuestion {
    /// Can dominoes tile this board?
    pub fn new(board: impl Into<Text>) -> Self {
        Self {
            board: board.into(),
            remove: Vec::new(),
            pieces: Vec::new(),
            turns: None,
            grid: None,
            wrap: None,
            problem: None,
            gaps: None,
            count: false,
            leftover: false,
            attempt: None,
        }
    }

    fn lattice(&self, board: &Source) -> Result<Lattice, InputError> {
        let implied = if implies_cubes(board.text()) { Grid::Cube } else { Grid::Square };
        Ok(match (self.grid.unwrap_or(implied), self.wrap) {
            (Grid::Square, None) => Lattice::Square,
            (Grid::Square, Some(Wrap::Cylinder)) => Lattice::Cylinder,
            (Grid::Square, Some(Wrap::Torus)) => Lattice::Torus,
            (_, Some(_)) => {
                return Err(InputError::new("only a board of squares can have its edges joined")
                    .help("leave out --wrap"));
            }
            (Grid::Cube, None) => CUBES,
            (Grid::Hex, None) => Lattice::Hex,
            (Grid::Triangle, None) => TRIANGLES,
        })
    }

    pub(crate) fn read(&self) -> Result<Tile, Error> {
        let board = self.board.source("the board");
        let mut tile = if is_burr(board.text()) {
            apart(
                ("a BurrTools file", true),
                &[("grid", self.grid.is_some_and(|grid| grid != Grid::Cube)), ("wrap", self.wrap.is_some())],
            )?;
            Tile::read_burr(&board, self.problem.as_deref())?
        } else if self.problem.is_some() {
            return Err(InputError::new(
                "`problem` chooses among those of a BurrTools file, and the board is none",
            )
            .into());
        } else {
            Tile::read(&board, self.lattice(&board)?)?
        };
        if let Some(turns) = self.turns {
            tile = tile.turns(turns);
        }
        for cells in &self.remove {
            tile = tile.remove(cells)?;
        }
        for piece in &self.pieces {
            tile = match piece {
                Piece::Typed(typed) => tile.piece(typed)?,
                Piece::Drawn { drawing, count } => {
                    tile.drawn_piece(&drawing.source("the piece"), count.as_deref())?
                }
            };
        }
        if let Some(most) = self.gaps {
            tile = tile.gaps(most);
        }
        if self.count {
            tile = tile.count();
        }
        Ok(if self.leftover { tile.leftover() } else { tile })
    }

    pub(super) fn answer(self, options: &Options) -> Result<Answer, Error> {
        apart(("try", self.attempt.is_some()), &[("count", self.count), ("leftover", self.leftover)])?;
        let tile = self.read()?;
        let answer = match &self.attempt {
            Some(drawn) => attempt::tile(tile.puzzle()?, &drawn.source("the colouring"), options),
            None => tile.solve(options),
        };
        Ok(answer?.with_notes(tile.notes))
    }
}
