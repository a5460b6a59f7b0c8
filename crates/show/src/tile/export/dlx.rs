//! An exact cover problem, as Knuth's DLX programs read it.

use std::io::{self, Write};

use impasse_puzzle::Cell;
use impasse_puzzle::tile::Puzzle;

use crate::explanation::Explain;

/// The most characters in the name of an item.
const MAX_NAME: usize = 8;

/// Writes an item for each cell and each piece that has a count, and an option for each placement.
///
/// A count other than 1 or "at most 1" is written `least:most|name`, which needs one of the programs
/// that take multiplicities. Where `rROWcCOLUMN` would be too long, a cell is its number in reading order.
pub fn dlx(puzzle: &Puzzle, to: &mut dyn Write) -> io::Result<()> {
    let board = &puzzle.board;
    let by_place = |cell: Cell| format!("r{}c{}", cell.row + 1, cell.column + 1);
    let fits = by_place(Cell::new(board.rows() - 1, board.columns() - 1)).len() <= MAX_NAME;
    let name = |cell: Cell| {
        if fits { by_place(cell) } else { (cell.row * board.columns() + cell.column + 1).to_string() }
    };
    let (mut primary, mut secondary) = (Vec::from_iter(puzzle.board.cells().map(name)), Vec::new());
    for (number, piece) in puzzle.pieces.iter().enumerate() {
        match piece.count.limits() {
            None | Some((_, 0)) => {}
            Some((0, 1)) => secondary.push(format!("p{number}")),
            Some((1, 1)) => primary.push(format!("p{number}")),
            Some((least, most)) => primary.push(format!("{least}:{most}|p{number}")),
        }
    }
    primary.extend((!secondary.is_empty()).then(|| format!("| {}", secondary.join(" "))));
    writeln!(to, "| {}\n{}", puzzle.question(), primary.join(" "))?;
    puzzle.each_placement(|piece, places| {
        let cells = places.iter().map(|&place| name(puzzle.board.cell_at(place)));
        match puzzle.pieces[piece].count.limits() {
            Some((_, 0)) => Ok(()),
            limits => writeln!(
                to,
                "{}",
                Vec::from_iter(limits.map(|_| format!("p{piece}")).into_iter().chain(cells)).join(" ")
            ),
        }
    })
}
