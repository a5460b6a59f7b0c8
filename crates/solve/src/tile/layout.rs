//! A tiling question as an exact cover problem.
//!
//! Cells are numbered along the board's short side, with a gap after each line, which keeps the window
//! of a bitboard narrow. Off the square grid they are numbered across the longest side, with no gaps.
//! Options are numbered as [`Puzzle::each_placement`] meets them.

use std::sync::OnceLock;

use impasse_algo::cover::{Cover, Pockets, Supply};
use impasse_puzzle::grid::Grid;
use impasse_puzzle::tile::{Count, MAX_LISTED_CELLS, Piece, Placement, Puzzle, Tiling};
use impasse_puzzle::{Board, Cell};

pub(super) struct Layout<'a> {
    pub puzzle: &'a Puzzle,
    pub cover: Cover,
    covering: OnceLock<Vec<Vec<u32>>>,
    diagonals: OnceLock<Vec<u32>>,
    by_columns: bool,
    stride: u32,
    /// Off the square grid: the cell of each item, and the item of each place.
    listed: Option<(Vec<Cell>, Vec<u32>)>,
}

impl<'a> Layout<'a> {
    /// The layout of a puzzle, unless it has too many placements to list.
    pub fn of(puzzle: &'a Puzzle) -> Option<Self> {
        let board = &puzzle.board;
        let by_columns = board.columns() > board.rows();
        let (lines, stride) = (board.rows().max(board.columns()), board.rows().min(board.columns()) + 1);
        let cover = Cover::new(Vec::new(), Vec::new(), None);
        let listed = (board.grid() != Grid::Square).then(|| numbered(board));
        let mut layout = Self {
            puzzle,
            cover,
            covering: OnceLock::new(),
            diagonals: OnceLock::new(),
            by_columns,
            stride,
            listed,
        };
        let items = if layout.listed.is_some() { board.area() as u32 } else { lines * stride };
        let present = (0..items).map(|item| board.contains(layout.cell(item))).collect();
        let smallest = if layout.listed.is_some() {
            0
        } else {
            puzzle.pieces.iter().map(smallest_part).min().unwrap_or(0)
        };
        let pockets = (smallest > 1).then_some(Pockets { stride: stride as usize, pairs: smallest > 2 });
        let mut cover = Cover::new(present, supplies(puzzle), pockets);
        let mut listed = 0;
        let add = |piece: usize, places: &[usize]| {
            listed += places.len();
            cover.add(piece, 1, places.iter().map(|&place| layout.item(board.cell_at(place))));
            if listed <= MAX_LISTED_CELLS { Ok(()) } else { Err(()) }
        };
        puzzle.each_placement(add).ok()?;
        layout.cover = cover;
        Some(layout)
    }

    pub fn covering(&self) -> &[Vec<u32>] {
        self.covering.get_or_init(|| self.cover.covering())
    }

    /// The items by their distance from the first corner.
    pub fn diagonals(&self) -> &[u32] {
        self.diagonals.get_or_init(|| {
            let mut items: Vec<u32> = self.puzzle.board.cells().map(|cell| self.item(cell)).collect();
            items.sort_by_cached_key(|&item| {
                (self.puzzle.board.spot(self.cell(item)).iter().sum::<i32>(), item)
            });
            items
        })
    }

    pub fn item(&self, cell: Cell) -> u32 {
        if let Some((_, items)) = &self.listed {
            items[(cell.row * self.puzzle.board.columns() + cell.column) as usize]
        } else if self.by_columns {
            cell.column * self.stride + cell.row
        } else {
            cell.row * self.stride + cell.column
        }
    }

    pub fn cell(&self, item: u32) -> Cell {
        if let Some((cells, _)) = &self.listed {
            return cells[item as usize];
        }
        let (line, along) = (item / self.stride, item % self.stride);
        if self.by_columns { Cell::new(along, line) } else { Cell::new(line, along) }
    }

    pub fn placement(&self, option: u32) -> Placement {
        let mut cells: Vec<Cell> = self.cover.items(option).iter().map(|&item| self.cell(item)).collect();
        cells.sort_unstable();
        Placement { piece: self.cover.kind(option), cells }
    }

    pub fn tiling(&self, options: &[u32]) -> Tiling {
        in_order(options.iter().map(|&option| self.placement(option)).collect())
    }

    /// Whether the copies used can stand in so many ways that positions seldom repeat.
    pub fn has_many_counts(&self) -> bool {
        let limits = self.puzzle.pieces.iter().filter_map(|piece| piece.count.limits());
        limits.filter(|&(_, most)| most > 0).count() >= 9
    }
}

/// The cells in an order that keeps the border between covered and bare short, and the number of each place.
fn numbered(board: &Board) -> (Vec<Cell>, Vec<u32>) {
    let [layers, rows, columns] = board.sides();
    let mut axes = [(layers, 0), (rows, 1), (columns, 2)];
    axes.sort_by_key(|&(side, _)| std::cmp::Reverse(side));
    let mut cells: Vec<Cell> = board.cells().collect();
    // Reading order already goes round a cylinder, and along each row of triangles.
    if !matches!(board.grid(), Grid::Cylinder | Grid::Triangle { .. }) || 3 * rows < columns {
        cells.sort_by_cached_key(|&cell| axes.map(|(_, axis)| board.spot(cell)[axis]));
    }
    let mut items = vec![0; board.places()];
    (0..).zip(&cells).for_each(|(item, cell)| items[(cell.row * columns + cell.column) as usize] = item);
    (cells, items)
}

pub(super) fn supplies(puzzle: &Puzzle) -> Vec<Supply> {
    puzzle
        .pieces
        .iter()
        .map(|piece| Supply { limits: piece.count.limits(), size: piece.size() as u32 })
        .collect()
}

/// A tiling with its placements, whose cells are sorted, in reading order.
pub(super) fn in_order(mut placements: Vec<Placement>) -> Tiling {
    placements.sort_unstable_by_key(|placement| placement.cells[0]);
    Tiling { placements, tour: None }
}

/// The same question with fewer counts to keep: a count that the area forces, or that cannot be
/// reached, is dropped.
pub(super) fn loosened(puzzle: &Puzzle) -> Puzzle {
    let mut loose = puzzle.clone();
    let area = puzzle.board.area();
    let owed = |piece: &Piece| piece.count.range().0 as usize * piece.size();
    let all_exact = puzzle.pieces.iter().all(|piece| matches!(piece.count, Count::Exactly(_)));
    if all_exact && puzzle.pieces.iter().map(owed).sum::<usize>() == area {
        let most = loose
            .pieces
            .iter_mut()
            .filter(|piece| piece.count.range().0 > 1)
            .max_by_key(|piece| piece.count.range());
        most.into_iter().for_each(|piece| piece.count = Count::Any);
    }
    for piece in &mut loose.pieces {
        if owed(piece) == 0 && piece.count.range().1 as usize >= area / piece.size() {
            piece.count = Count::Any;
        }
    }
    loose
}

/// The size of the smallest connected part of a piece, or 3 if that is more.
fn smallest_part(piece: &Piece) -> usize {
    let shape = &piece.shape;
    let part = |cell: Cell| match shape.neighbours(cell).collect::<Vec<_>>()[..] {
        [] => 1,
        [other] if shape.neighbours(other).count() == 1 => 2,
        _ => 3,
    };
    shape.cells().map(part).min().unwrap_or(0)
}
