//! A piece with its count, and reading one from `SHAPE[:COUNT]`.

use serde::{Deserialize, Serialize};

use super::{MAX_PIECE_CELLS, Symmetry, Turns, catalogue, normalised};
use crate::{Board, Cell, InputError, MAX_CELLS, Source};

/// A shape, and how many copies of it are to be used.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Piece {
    /// Its cells, which need not touch.
    pub shape: Board,
    /// How many copies a tiling has.
    pub count: Count,
}

/// How many copies a tiling has. In JSON it is `null`, a number, or `[least, most]`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged, expecting = "a count is null, a number, or [least, most]")]
pub enum Count {
    /// Any number.
    Any,
    /// This number.
    Exactly(u32),
    /// From the first number to the second, both included.
    Between(u32, u32),
}

impl Count {
    /// The largest count. No board has room for more, so `:2..` is read as from 2 to this.
    pub const MAX: u32 = MAX_CELLS as u32;

    /// From `least` to `most`, in its simplest form.
    pub fn between(least: u32, most: u32) -> Self {
        match (least, most) {
            (0, Self::MAX) => Self::Any,
            _ if least == most => Self::Exactly(least),
            _ => Self::Between(least, most),
        }
    }

    /// The least and the most, unless any number will do.
    pub fn limits(self) -> Option<(u32, u32)> {
        match self {
            Self::Any => None,
            Self::Exactly(copies) => Some((copies, copies)),
            Self::Between(least, most) => Some((least, most)),
        }
    }

    /// The least and the most, which for any number is [`Self::MAX`].
    pub fn range(self) -> (u32, u32) {
        self.limits().unwrap_or((0, Self::MAX))
    }

    /// The bits that hold the number of copies used so far, where that number matters.
    pub fn bits(self) -> usize {
        self.limits().map_or(0, |(_, most)| (u32::BITS - most.leading_zeros()) as usize)
    }

    fn read(source: &Source, text: &str) -> Result<Self, InputError> {
        let number = |digits: &str, missing: Option<u32>| match digits.trim() {
            "" => missing,
            digits => digits.parse().ok().filter(|&number| number <= Self::MAX),
        };
        let range = match text.split_once("..") {
            Some((least, most)) => number(least, Some(0)).zip(number(most, Some(Self::MAX))),
            None if text.trim().eq_ignore_ascii_case("any") => Some((0, Self::MAX)),
            None => number(text, None).map(|copies| (copies, copies)),
        };
        match range {
            Some((least, most)) if least <= most => Ok(Self::between(least, most)),
            Some((least, most)) => Err(source.error_at(text, "this range is empty").help(format!("write {most}..{least}"))),
            None => Err(source
                .error_at(text, format!("`{text}` is not a count from 0 to the limit of {}", Self::MAX))
                .help("write SHAPE:3 for exactly three copies, SHAPE:2..5 for a range, or SHAPE alone for any number")),
        }
    }
}

impl Piece {
    /// A single cell, which stands for a cell that is left bare.
    pub fn bare(count: Count) -> Self {
        Self { shape: Board::single_cell(), count }
    }

    /// The shape and the count, if any, of `SHAPE[:COUNT]`. The shape may be a path with a drive.
    pub fn split(text: &str) -> (&str, Option<&str>) {
        match text.rsplit_once(':') {
            Some((shape, count)) if !count.starts_with(['\\', '/']) => (shape.trim(), Some(count)),
            _ => (text.trim(), None),
        }
    }

    /// Whether this is the name of a piece or of a set.
    pub fn is_name(shape: &str) -> bool {
        catalogue::named(shape).is_some()
    }

    /// Reads `SHAPE[:COUNT]`, which gives several pieces if it names a set. Where the shape is the name
    /// of a file, `file` is what that holds.
    pub fn read(argument: &Source, file: Option<&Source>) -> Result<Vec<Self>, InputError> {
        let argument = argument.plain();
        let (shape, count) = Self::split(argument.text());
        let count = count.map(|count| Count::read(&argument, count)).transpose()?;
        let shapes = match (file, catalogue::named(shape)) {
            (Some(file), _) => vec![Board::read(file)?],
            (None, Some(shapes)) => shapes,
            (None, None) if shape.starts_with(char::is_alphabetic) && !shape.contains(['\n', ',', '/']) => {
                return Err(argument
                    .error_at(shape, format!("there is no piece `{shape}`"))
                    .help(catalogue::advice(shape)));
            }
            (None, None) => vec![Board::read_part(&argument, shape)?],
        };
        let count = count.unwrap_or(if shapes.len() > 1 { Count::Exactly(1) } else { Count::Any });
        let pieces = shapes.into_iter().map(|shape| {
            let piece = Self { shape: Board::of_cells(&normalised(shape.cells()))?, count };
            piece.validate().map(|()| piece)
        });
        pieces.collect::<Result<_, _>>().map_err(|error| argument.place(shape, error))
    }

    pub(super) fn validate(&self) -> Result<(), InputError> {
        if self.shape.places() > MAX_PIECE_CELLS {
            return Err(InputError::past_limit("the size of a piece", self.shape.places(), MAX_PIECE_CELLS));
        }
        let (least, most) = self.count.range();
        if self.size() == 0 || least > most || most > Count::MAX {
            return Err(InputError::new(format!(
                "a piece needs a cell, and a count from 0 to {}",
                Count::MAX
            )));
        }
        Ok(())
    }

    /// The number of its cells.
    pub fn size(&self) -> usize {
        self.shape.area()
    }

    /// The different ways that it can lie, each [`normalised`], in ascending order.
    pub fn orientations(&self, turns: Turns) -> Vec<Vec<Cell>> {
        let cells: Vec<Cell> = self.shape.cells().collect();
        let allowed = Symmetry::all().filter(|symmetry| symmetry.is_allowed(turns));
        let mut orientations: Vec<Vec<Cell>> = allowed.map(|symmetry| symmetry.turned(&cells)).collect();
        orientations.sort_unstable();
        orientations.dedup();
        orientations
    }
}
