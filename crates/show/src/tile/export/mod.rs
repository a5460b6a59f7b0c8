//! A tiling question in the formats of other programs, so that nobody has to trust this one.
//!
//! Each has a variable or an option for every placement, in the order of [`Puzzle::each_placement`].

mod burr;
mod cnf;
mod dlx;
mod opb;
mod veripb;

use std::io::{self, Write};

use impasse_puzzle::tile::{MAX_LISTED_CELLS, Puzzle};

pub use burr::burr;
pub use cnf::cnf;
pub use dlx::dlx;
pub use opb::opb;
pub use veripb::veripb;

/// Which placements, numbered from 1, cover each cell and belong to each piece.
struct Variables {
    count: u32,
    by_cell: Vec<Vec<u32>>,
    by_piece: Vec<Vec<u32>>,
}

impl Variables {
    fn of(puzzle: &Puzzle) -> io::Result<Self> {
        let board = &puzzle.board;
        let (mut by_place, mut by_piece) =
            (vec![Vec::new(); board.places()], vec![Vec::new(); puzzle.pieces.len()]);
        let (mut count, mut listed) = (0, 0);
        puzzle.each_placement(|piece, places| {
            (count, listed) = (count + 1, listed + places.len());
            by_piece[piece].push(count);
            places.iter().for_each(|&place| by_place[place].push(count));
            if listed <= MAX_LISTED_CELLS { Ok(()) } else { Err(too_large()) }
        })?;
        let by_cell = by_place.into_iter().enumerate().filter(|&(place, _)| board.has_index(place));
        Ok(Self { count, by_cell: by_cell.map(|(_, variables)| variables).collect(), by_piece })
    }
}

fn too_large() -> io::Error {
    io::Error::other("the question is past the limit for this format")
}

/// Comments, each starting with `mark`, that give the question and what each variable stands for.
fn legend(puzzle: &Puzzle, mark: &str, prefix: &str, to: &mut dyn Write) -> io::Result<()> {
    writeln!(to, "{mark} {}", crate::explanation::Explain::question(puzzle))?;
    let mut numbers = 1..;
    puzzle.each_placement(|piece, places| {
        let cells: Vec<String> =
            places.iter().map(|&place| puzzle.board.name(puzzle.board.cell_at(place))).collect();
        writeln!(to, "{mark} {prefix}{}: piece {piece} on {}", numbers.next().unwrap_or(0), cells.join(" "))
    })
}
