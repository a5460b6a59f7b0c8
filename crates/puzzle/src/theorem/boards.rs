//! Rectangles with a few cells removed, whose sizes are given by letters or by a pattern.

use serde::{Deserialize, Serialize};

use super::{Formula, Linear, MAX_REMOVED};
use crate::moves::TooLarge;
use crate::tile::{Count, Piece, Puzzle, Symmetry, Turns};
use crate::{Board, Cell, Invalid};

/// The most pieces, and the most cells that the rectangle around one may have.
const MAX_PIECES: usize = 40;
const MAX_PIECE_PLACES: usize = 100;

/// Which of these boards can be tiled, by any number of each piece?
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tilings {
    /// The numbers of rows and of columns.
    pub sides: [Linear; 2],
    /// The row and the column of each removed cell, from 0 at the top left.
    pub removed: Vec<[Linear; 2]>,
    /// The pieces, which a proof numbers from 0.
    pub pieces: Vec<Piece>,
    /// How a piece may be turned.
    pub turns: Turns,
}

impl Tilings {
    pub(super) fn validate(&self, letters: usize) -> Result<(), Invalid> {
        let limits = [
            ("the number of removed cells in a theorem", self.removed.len(), MAX_REMOVED),
            ("the number of pieces in a theorem", self.pieces.len(), MAX_PIECES),
        ];
        let sizes = self
            .pieces
            .iter()
            .map(|piece| ("the size of a piece in a theorem", piece.shape.places(), MAX_PIECE_PLACES));
        if let Some((what, given, limit)) =
            limits.into_iter().chain(sizes).find(|(_, given, limit)| given > limit)
        {
            return Err(Invalid::past_limit(what, given, limit));
        }
        self.pieces.iter().try_for_each(Piece::validate)?;
        self.pieces.iter().try_for_each(|piece| piece.shape.require_squares())?;
        if self.pieces.is_empty()
            || self.pieces.iter().any(|piece| piece.count != Count::Any || piece.within.is_some())
        {
            return Err(Invalid::new("a theorem is about any number of each piece")
                .help("leave out the count, or for a set write :any, as in pentominoes:any"));
        }
        if !self.sides.iter().chain(self.removed.iter().flatten()).all(|sum| sum.is_within(letters)) {
            return Err(Invalid::new("the board has a letter that the question does not"));
        }
        Ok(())
    }

    /// The question of one board, if that is a rectangle less a few cells.
    pub fn of(puzzle: &Puzzle) -> Result<Self, Invalid> {
        puzzle.board.require_squares()?;
        let pair = |cell: Cell| [cell.row, cell.column].map(|number| Linear::number(number.into()));
        let sides = pair(Cell::new(puzzle.board.rows(), puzzle.board.columns()));
        let removed = puzzle.board.holes().take(MAX_REMOVED + 1).map(pair).collect();
        let tilings = Self { sides, removed, pieces: puzzle.pieces.clone(), turns: puzzle.turns };
        tilings.validate(0).map(|()| tilings)
    }

    /// That the board has a cell or a hole, and that the removed cells are different cells of it.
    pub fn domain(&self) -> Result<Formula, TooLarge> {
        let mut parts = self.sides.iter().map(|side| side.at_least(1)).collect::<Result<Vec<_>, _>>()?;
        for (number, cell) in self.removed.iter().enumerate() {
            for (place, side) in cell.iter().zip(&self.sides) {
                parts.extend([place.at_least(0)?, side.minus(place, 0)?.at_least(1)?]);
            }
            for other in self.removed.iter().take(number) {
                let same = cell.iter().zip(other).map(|(one, other)| one.minus(other, 0)?.is(0));
                parts.push(Formula::all(same.collect::<Result<Vec<_>, _>>()?).negated());
            }
        }
        Ok(Formula::all(parts))
    }

    /// Every way that a piece can lie, piece by piece.
    pub fn shapes(&self) -> Vec<Vec<Cell>> {
        self.pieces.iter().flat_map(|piece| piece.orientations(self.turns)).collect()
    }

    /// The symmetries that do to the set of shapes just what `like` does.
    pub fn symmetries_like(&self, like: Symmetry) -> Vec<Symmetry> {
        let shapes = self.shapes();
        let image = |symmetry: Symmetry| {
            std::collections::BTreeSet::from_iter(shapes.iter().map(|shape| symmetry.turned(shape)))
        };
        let wanted = image(like);
        Symmetry::all().filter(|&symmetry| image(symmetry) == wanted).collect()
    }

    /// The sides and the removed cells of the board, once it is turned.
    pub fn turned(&self, symmetry: Symmetry) -> Result<([Linear; 2], Vec<[Linear; 2]>), TooLarge> {
        let sides = symmetry.swapped(self.sides.clone());
        let mut removed = Vec::new();
        for cell in &self.removed {
            let mut cell = symmetry.swapped(cell.clone());
            for ((place, side), is_reversed) in cell.iter_mut().zip(&sides).zip(symmetry.reverses()) {
                if is_reversed {
                    *place = side.minus(place, 1)?;
                }
            }
            removed.push(cell);
        }
        Ok((sides, removed))
    }

    /// The puzzle of a rectangle less some cells, with these pieces.
    pub fn puzzle(&self, [rows, columns]: [u32; 2], holes: &[Cell]) -> Result<Puzzle, Invalid> {
        let board = Board::from_fn(rows, columns, |cell| !holes.contains(&cell))?;
        Ok(Puzzle { board, pieces: self.pieces.clone(), turns: self.turns })
    }
}

/// So many lines, or that plus any multiple of a step. In JSON it is `[least, step]`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "[u16; 2]", into = "[u16; 2]")]
pub struct Run {
    /// The fewest lines.
    pub least: u16,
    /// The step, which is 0 if there are always just so many.
    pub step: u16,
}

impl From<[u16; 2]> for Run {
    fn from([least, step]: [u16; 2]) -> Self {
        Self { least, step }
    }
}

impl From<Run> for [u16; 2] {
    fn from(run: Run) -> Self {
        [run.least, run.step]
    }
}

impl Run {
    /// That a sum is one of its lengths.
    pub fn holds(self, length: &Linear) -> Result<Formula, TooLarge> {
        let least = self.least.into();
        if self.step == 0 {
            return length.is(least);
        }
        Ok(Formula::all([length.at_least(least)?, length.leaves(least, self.step.into())?]))
    }
}

/// A set of boards. Down the rows, and along the columns, runs of whole lines take turns with single
/// lines that hold removed cells.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pattern {
    /// The runs of rows, and then those of columns.
    pub runs: [Vec<Run>; 2],
    /// For each removed cell, the number of the run of rows, and of the run of columns, that it follows.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub removed: Vec<[usize; 2]>,
}

impl Pattern {
    /// Whether its removed cells are different, and each run but the last is followed by one.
    pub fn is_well_formed(&self) -> bool {
        let is_followed = |(axis, runs): (usize, &Vec<Run>)| {
            let lines = std::collections::BTreeSet::from_iter(
                self.removed.iter().filter_map(|cell| cell.get(axis).copied()),
            );
            !runs.is_empty() && lines.into_iter().eq(0..runs.len() - 1)
        };
        let different = std::collections::BTreeSet::from_iter(&self.removed).len();
        different == self.removed.len()
            && different <= MAX_REMOVED
            && self.runs.iter().enumerate().all(is_followed)
    }

    /// For each axis, the line at which each run begins when runs have these lengths, and then one past the side.
    pub fn starts(&self, length: impl Fn(Run) -> u32) -> [Vec<u32>; 2] {
        self.runs.each_ref().map(|runs| {
            let ends = runs.iter().scan(0, |line, &run| {
                *line += length(run) + 1;
                Some(*line)
            });
            [0].into_iter().chain(ends).collect()
        })
    }

    /// The sides and the removed cells of its board whose runs have these lengths. It must be well formed.
    pub fn board(&self, length: impl Fn(Run) -> u32) -> Option<([u32; 2], Vec<Cell>)> {
        let [rows, columns] = self.starts(length);
        let cell = |&[row, column]: &[usize; 2]| {
            Some(Cell::new(rows.get(row + 1)? - 1, columns.get(column + 1)? - 1))
        };
        let sides = [rows.last()?.checked_sub(1)?, columns.last()?.checked_sub(1)?];
        Some((sides, self.removed.iter().map(cell).collect::<Option<_>>()?))
    }

    /// That a board is one of its own, when the first of that board's removed cells are taken in order as its.
    pub fn matches(&self, sides: &[Linear; 2], removed: &[[Linear; 2]]) -> Result<Formula, TooLarge> {
        let mut parts = Vec::new();
        for (axis, (runs, side)) in self.runs.iter().zip(sides).enumerate() {
            let mut previous = Linear::number(-1);
            for (number, run) in runs.iter().enumerate() {
                let on_line =
                    self.removed.iter().zip(removed).filter(|(own, _)| own.get(axis) == Some(&number));
                let mut places = on_line.filter_map(|(_, cell)| cell.get(axis));
                let line = places.next().unwrap_or(side);
                parts.push(run.holds(&line.minus(&previous, 1)?)?);
                for other in places {
                    parts.push(other.minus(line, 0)?.is(0)?);
                }
                previous = line.clone();
            }
        }
        Ok(Formula::all(parts))
    }
}
