//! Grids: their cells, the neighbours of a cell, and their symmetries.
//!
//! Every grid is stored as rows and columns. The layers of a solid follow one another down the rows, and a
//! hexagon or a triangle has the row and the column of its mark in a drawing.

use serde::{Deserialize, Serialize};

use crate::Cell;

/// A place of an endless grid: its layer, row and column. A triangle points up if the last two have an even sum.
pub type Spot = [i32; 3];

/// How the places of a board lie.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
pub enum Grid {
    /// Squares.
    #[default]
    Square,
    /// Squares, with the left and right edges joined.
    Cylinder,
    /// Squares, with the top and bottom edges joined too.
    Torus,
    /// Cubes.
    Cube {
        /// How many layers share the rows.
        layers: u32,
    },
    /// Hexagons. A cell touches those beside it, the one below, and the one right of that.
    Hex,
    /// Triangles. One that points up touches those beside it, and the one below.
    Triangle {
        /// Whether the top left place points up.
        first_is_up: bool,
    },
}

impl Grid {
    /// Whether edges are joined.
    pub fn wraps(self) -> bool {
        matches!(self, Self::Cylinder | Self::Torus)
    }

    /// Whether a piece of one grid has the cells of the other.
    pub fn is_like(self, other: Self) -> bool {
        let kind = |grid: Self| std::mem::discriminant(&if grid.wraps() { Self::Square } else { grid });
        kind(self) == kind(other)
    }

    /// The places that share a side or a face with one.
    pub fn neighbours(self, [layer, row, column]: Spot) -> impl Iterator<Item = Spot> {
        let steps: &[Spot] = match self {
            Self::Square | Self::Cylinder | Self::Torus => &[[0, -1, 0], [0, 0, -1], [0, 0, 1], [0, 1, 0]],
            Self::Cube { .. } => &[[-1, 0, 0], [0, -1, 0], [0, 0, -1], [0, 0, 1], [0, 1, 0], [1, 0, 0]],
            Self::Hex => &[[0, -1, -1], [0, -1, 0], [0, 0, -1], [0, 0, 1], [0, 1, 0], [0, 1, 1]],
            Self::Triangle { .. } if (row + column) % 2 == 0 => &[[0, 0, -1], [0, 0, 1], [0, 1, 0]],
            Self::Triangle { .. } => &[[0, -1, 0], [0, 0, -1], [0, 0, 1]],
        };
        steps.iter().map(move |[up, down, right]| [layer + up, row + down, column + right])
    }

    /// Whether moving every place by this much keeps the grid.
    pub fn allows(self, [_, down, right]: Spot) -> bool {
        !matches!(self, Self::Triangle { .. }) || (down + right) % 2 == 0
    }

    /// The move that takes some places as near to the origin as the grid allows, with no coordinate below 0.
    pub fn homewards(self, spots: &[Spot]) -> Spot {
        let least = |[a, b, c]: Spot, &[x, y, z]: &Spot| [a.min(x), b.min(y), c.min(z)];
        let [up, down, right] =
            spots.iter().fold(spots.first().copied().unwrap_or_default(), least).map(|least| -least);
        [up, down, right + i32::from(!self.allows([up, down, right]))]
    }

    /// The places moved [homewards](Self::homewards), in ascending order.
    pub fn normalised(self, spots: impl IntoIterator<Item = Spot>) -> Vec<Spot> {
        let mut spots = Vec::from_iter(spots);
        let by = self.homewards(&spots);
        spots.iter_mut().for_each(|spot| *spot = moved(*spot, by));
        spots.sort_unstable();
        spots
    }

    /// Its turns and reflections about a point, the identity first.
    pub fn symmetries(self) -> Vec<Symmetry> {
        const ORDERS: [[u8; 3]; 6] = [[0, 1, 2], [0, 2, 1], [1, 2, 0], [1, 0, 2], [2, 0, 1], [2, 1, 0]];
        let mut all = Vec::new();
        for (axes, is_odd) in ORDERS.into_iter().zip([false, true].into_iter().cycle()) {
            for bits in 0..8_u8 {
                let reversed = [4, 2, 1].map(|bit| bits & bit != 0);
                let flips = is_odd ^ (bits.count_ones() % 2 == 1);
                let reflects = match self {
                    Self::Cube { .. } => Some(flips),
                    // The three coordinates add up to a constant, and reversing them all is a half turn.
                    Self::Hex | Self::Triangle { .. } => matches!(bits, 0 | 7).then_some(is_odd),
                    _ => (matches!(axes, [0, ..]) && bits < 4).then_some(flips),
                };
                all.extend(reflects.map(|reflects| Symmetry { axes, reversed, reflects }));
            }
        }
        all
    }

    /// The image of a place under one of its symmetries.
    pub fn turned(self, symmetry: Symmetry, spot @ [_, row, column]: Spot) -> Spot {
        match self {
            Self::Hex => {
                let [down, left, _] = symmetry.apply([row, -column, column - row]);
                [0, down, -left]
            }
            // A triangle lies in one strip of each direction. Their numbers add up to 0 if it points up, and else to -1.
            Self::Triangle { .. } => {
                let [up, rising, falling] =
                    symmetry.apply([-row, (row + column).div_euclid(2), (row - column).div_euclid(2)]);
                let up = up - i32::from(symmetry.reversed == [true; 3]);
                [0, -up, rising - falling]
            }
            _ => symmetry.apply(spot),
        }
    }
}

/// A place moved by so much.
pub fn moved([layer, row, column]: Spot, [up, down, right]: Spot) -> Spot {
    [layer + up, row + down, column + right]
}

/// A turn or a reflection: the coordinates change places, and then some are reversed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Symmetry {
    axes: [u8; 3],
    reversed: [bool; 3],
    reflects: bool,
}

impl Symmetry {
    /// What leaves every cell where it is.
    pub const IDENTITY: Self = Self { axes: [0, 1, 2], reversed: [false; 3], reflects: false };
    /// The swap of rows with columns.
    pub const TRANSPOSITION: Self = Self { axes: [0, 2, 1], reversed: [false; 3], reflects: true };

    /// Whether it changes handedness.
    pub fn is_reflection(self) -> bool {
        self.reflects
    }

    fn apply(self, [first, second, third]: Spot) -> Spot {
        let coordinate = |axis: u8| match axis {
            0 => first,
            1 => second,
            _ => third,
        };
        let ([x, y, z], [a, b, c]) =
            (self.axes.map(coordinate), self.reversed.map(|reversed| if reversed { -1 } else { 1 }));
        [a * x, b * y, c * z]
    }
}

/// The symmetries of the square, as they act on rectangles.
impl Symmetry {
    /// All eight, the identity first.
    pub fn all() -> impl Iterator<Item = Self> {
        Grid::Square.symmetries().into_iter()
    }

    /// What undoes it.
    pub fn inverse(self) -> Self {
        let [rows, columns] = self.swapped(self.reverses());
        Self { reversed: [false, rows, columns], ..self }
    }

    /// A pair for rows and for columns, after the swap.
    pub fn swapped<T>(self, [rows, columns]: [T; 2]) -> [T; 2] {
        if self.axes == Self::TRANSPOSITION.axes { [columns, rows] } else { [rows, columns] }
    }

    /// Whether the rows, and whether the columns, are then reversed.
    pub fn reverses(self) -> [bool; 2] {
        let [_, rows, columns] = self.reversed;
        [rows, columns]
    }

    /// Where a cell within a rectangle of this size goes, when the turned rectangle is put at the top left.
    pub fn on_rectangle(self, size: [u32; 2], cell: Cell) -> Cell {
        let ([rows, columns], [row, column]) = (self.swapped(size), self.swapped(cell.into()));
        let [reverses_rows, reverses_columns] = self.reverses();
        let along = |reversed: bool, side: u32, place: u32| if reversed { side - 1 - place } else { place };
        Cell::new(along(reverses_rows, rows, row), along(reverses_columns, columns, column))
    }
}
