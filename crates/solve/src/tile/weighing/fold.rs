//! Ways to sort cells into classes that share a weight.

use std::rc::Rc;

use impasse_puzzle::tile::{Puzzle, Symmetry};
use impasse_puzzle::{Board, Cell};
use num_integer::Integer;

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fold {
    /// A block of so many rows and columns repeats, each band of blocks shifted against the one above.
    Repeating { rows: u32, columns: u32, shift: u32 },
    /// A class for each place of a board so wide.
    Listed { columns: u32, classes: Rc<[u32]> },
}

impl Fold {
    pub const UNIFORM: Self = Self::Repeating { rows: 1, columns: 1, shift: 0 };

    /// The patterns of a board's grid that have `size` classes, or for cubes repeat after so many steps.
    pub fn small(board: &Board, size: u32) -> Vec<Self> {
        if board.sides()[0] == 1 {
            return Self::repeating(size);
        }
        let of = |class: &dyn Fn([u32; 3]) -> u32| {
            Self::listed(board, |cell| class(board.spot(cell).map(|place| place as u32)))
        };
        let mut folds = vec![of(&|spot| spot.iter().sum::<u32>() % size)];
        if size.is_multiple_of(2) {
            folds.push(of(&|spot| spot.iter().map(|place| 2 * place / size).sum::<u32>() % 2));
        }
        folds.extend([0, 1, 2].map(|axis| of(&|spot| spot[axis] % size)));
        folds.push(of(&|spot| {
            spot.iter().fold(0, |class, place| 2 * class + u32::from(place % size == size - 1))
        }));
        folds
    }

    /// The patterns with `size` classes: diagonals, then straight blocks, then bricks and other slants.
    fn repeating(size: u32) -> Vec<Self> {
        let blocks = (1..=size).filter(|rows| size.is_multiple_of(*rows)).map(|rows| (rows, size / rows));
        let mut all: Vec<_> = blocks
            .flat_map(|(rows, columns)| (0..columns).map(move |shift| (rows, columns, shift)))
            .collect();
        let is_diagonal =
            |&(rows, columns, shift): &(u32, u32, u32)| rows == 1 && (shift == 1 || shift + 1 == columns);
        all.retain(|&(rows, columns, shift)| {
            shift == 0
                || 2 * shift == columns
                || (rows == 1 && (size <= 8 || is_diagonal(&(rows, columns, shift))))
        });
        all.sort_by_key(|fold| (!is_diagonal(fold), fold.2 != 0));
        all.into_iter().map(|(rows, columns, shift)| Self::Repeating { rows, columns, shift }).collect()
    }

    /// All small patterns, and then larger ones as long as the pieces suggest.
    pub fn for_pieces(puzzle: &Puzzle) -> Vec<Self> {
        const LONGEST: u32 = 200;
        const LARGEST: u32 = 150;
        let board = &puzzle.board;
        if board.sides()[0] > 1 {
            let torus = |side: u32| {
                Self::listed(board, |cell| {
                    board.spot(cell).iter().fold(0, |class, &place| side * class + place as u32 % side)
                })
            };
            return (2..=8).flat_map(|size| Self::small(board, size)).chain((2..=6).map(torus)).collect();
        }
        let mut lengths: Vec<u32> = (3..=8).collect();
        for piece in &puzzle.pieces {
            let sides = [piece.shape.rows(), piece.shape.columns(), piece.size() as u32];
            lengths.extend(
                sides.into_iter().flat_map(|side| [side, 2 * side]).filter(|&length| length <= LONGEST),
            );
        }
        lengths.sort_unstable();
        lengths.dedup();
        let mut large = Vec::new();
        for &columns in &lengths {
            large.extend([(1, columns, 1), (1, columns, columns - 1)]);
            let heights = lengths.iter().copied().filter(|&rows| rows == columns || rows.max(columns) <= 8);
            large.extend(heights.chain([1, 2]).flat_map(|rows| [(rows, columns, 0), (columns, rows, 0)]));
        }
        large.retain(|&(rows, columns, _)| {
            rows * columns > 8 && (rows == 1 || columns == 1 || rows * columns <= LARGEST)
        });
        large.sort_unstable_by_key(|&(rows, columns, shift)| (rows * columns, shift == 0, rows, shift));
        large.dedup();
        let large = large.into_iter().map(|(rows, columns, shift)| Self::Repeating { rows, columns, shift });
        let fits = |fold: &Self| fold.classes() as usize * 3 <= puzzle.board.area();
        (2..=8).flat_map(Self::repeating).chain(large).filter(fits).collect()
    }

    /// Patterns that repeat along each line near the edge by itself, and in the middle.
    pub fn bordered(board: &Board) -> impl Iterator<Item = Self> + '_ {
        let fits = |&(depth, period): &(u32, u32)| 2 * depth + period < board.rows().max(board.columns());
        [(1, 1), (2, 1), (1, 2), (2, 2), (3, 2), (2, 3), (2, 4), (4, 4)].into_iter().filter(fits).map(
            |(depth, period)| {
                let line = move |at: u32, length: u32| match at {
                    _ if at < depth => at,
                    _ if length - at <= depth => depth + (length - at - 1),
                    _ => 2 * depth + at % period,
                };
                Self::listed(board, |cell| {
                    line(cell.row, board.rows()) * (2 * depth + period) + line(cell.column, board.columns())
                })
            },
        )
    }

    /// The orbits of the puzzle's symmetries.
    pub fn symmetric(puzzle: &Puzzle) -> Self {
        Self::orbits(&puzzle.board, &puzzle.symmetries())
    }

    /// The orbits of each smaller group of the puzzle's symmetries, but the identity alone.
    pub fn partly_symmetric(puzzle: &Puzzle) -> Vec<Self> {
        let all = puzzle.symmetries();
        // The symmetries of a box make too many pairs.
        let paired = if all.len() > 16 { 0 } else { all.len() };
        let pairs = (1..paired).flat_map(|one| (one..paired).map(move |other| [one, other]));
        let mut folds: Vec<Self> =
            pairs.map(|pair| Self::orbits(&puzzle.board, &pair.map(|index| all[index]))).collect();
        folds.sort_by_cached_key(|fold| (fold.classes(), fold.clone()));
        folds.dedup();
        let whole_group = Self::orbits(&puzzle.board, &all);
        folds.retain(|fold| *fold != whole_group);
        folds
    }

    /// A class for each cell.
    pub fn each_cell(puzzle: &Puzzle) -> Self {
        Self::orbits(&puzzle.board, &[])
    }

    /// The orbits of the group that these generate. They are numbered along the short side, which keeps elimination narrow.
    fn orbits(board: &Board, symmetries: &[Symmetry]) -> Self {
        let maps: Vec<_> = symmetries.iter().map(|symmetry| symmetry.on(board)).collect();
        let number = |Cell { row, column }| {
            if board.rows() < board.columns() {
                column * board.rows() + row
            } else {
                row * board.columns() + column
            }
        };
        Self::listed(board, |cell| {
            let mut orbit = vec![cell];
            for known in 0..48 {
                let Some(&from) = orbit.get(known) else { break };
                for image in maps.iter().filter_map(|image| image(from)) {
                    if !orbit.contains(&image) {
                        orbit.push(image);
                    }
                }
            }
            orbit.into_iter().map(number).fold(u32::MAX, u32::min)
        })
    }

    /// A class for each key, in their order.
    pub fn listed(board: &Board, key: impl Fn(Cell) -> u32) -> Self {
        let mut keys: Vec<u32> = board.cells().map(&key).collect();
        keys.sort_unstable();
        keys.dedup();
        let class = |place: usize| {
            if board.has_index(place) {
                keys.binary_search(&key(board.cell_at(place))).unwrap_or(0)
            } else {
                0
            }
        };
        Self::Listed {
            columns: board.columns(),
            classes: (0..board.places()).map(|place| class(place) as u32).collect(),
        }
    }

    pub fn classes(&self) -> u32 {
        match self {
            Self::Repeating { rows, columns, .. } => rows * columns,
            Self::Listed { classes, .. } => classes.iter().max().map_or(0, |last| last + 1),
        }
    }

    #[inline]
    pub fn class(&self, Cell { row, column }: Cell) -> u32 {
        match self {
            Self::Repeating { rows, columns, shift } => {
                row % rows * columns + (column + row / rows % columns * shift) % columns
            }
            Self::Listed { columns, classes } => classes[(row * columns + column) as usize],
        }
    }

    /// After how many rows and columns the classes repeat with no shift.
    pub fn period(&self) -> Option<[u32; 2]> {
        match self {
            Self::Repeating { rows, columns, shift } => Some([rows * columns / shift.gcd(columns), *columns]),
            Self::Listed { .. } => None,
        }
    }

    /// The number of cells of the board in each class.
    pub fn sizes(&self, board: &Board) -> Vec<i64> {
        let mut sizes = vec![0; self.classes() as usize];
        let is_mostly_full = board.area() * 2 > board.places();
        let (Some([rows, columns]), true) = (self.period(), is_mostly_full) else {
            board.cells().for_each(|cell| sizes[self.class(cell) as usize] += 1);
            return sizes;
        };
        for row in 0..rows.min(board.rows()) {
            for column in 0..columns.min(board.columns()) {
                let copies =
                    (board.rows() - row).div_ceil(rows) * (board.columns() - column).div_ceil(columns);
                sizes[self.class(Cell::new(row, column)) as usize] += i64::from(copies);
            }
        }
        board.holes().for_each(|hole| sizes[self.class(hole) as usize] -= 1);
        sizes
    }
}
