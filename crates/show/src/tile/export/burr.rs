//! A question on cubes, or on squares as one layer of cubes, as a BurrTools file in plain XML.

use std::io::{self, Write};

use impasse_puzzle::grid::Grid;
use impasse_puzzle::tile::{Piece, Puzzle, Turns};
use impasse_puzzle::{Board, Cell};

/// Writes the file. It fails for a question that BurrTools would read as another.
pub fn burr(puzzle: &Puzzle, to: &mut dyn Write) -> io::Result<()> {
    let board = &puzzle.board;
    let is_as_solids = match (board.grid(), puzzle.turns) {
        (Grid::Cube { .. }, Turns::Rotate) | (Grid::Square, Turns::Free) => true,
        (Grid::Cube { .. }, turns) => {
            puzzle.pieces.iter().all(|piece| piece.ways(turns) == piece.ways(Turns::Rotate))
        }
        (Grid::Square, turns) => {
            puzzle.pieces.iter().all(|piece| piece.ways(turns) == piece.ways(Turns::Free))
        }
        _ => {
            return Err(io::Error::other(
                "a BurrTools file holds only squares or cubes, with no joined edges",
            ));
        }
    };
    if !is_as_solids {
        return Err(io::Error::other(
            "BurrTools turns every piece as a solid, and this question turns them otherwise",
        ));
    }
    let (fillers, pieces): (Vec<&Piece>, Vec<&Piece>) =
        puzzle.pieces.iter().partition(|piece| piece.within.is_some());
    let holes = match fillers.as_slice() {
        [] => String::new(),
        [filler] if filler.size() == 1 && filler.count.range().0 == 0 => {
            filler.count.limits().map_or(String::new(), |(_, most)| format!(" maxHoles=\"{most}\""))
        }
        _ => return Err(io::Error::other("a BurrTools file cannot keep a piece to some cells")),
    };
    let optional: Vec<Cell> =
        fillers.iter().flat_map(|filler| filler.within.iter().flatten().copied()).collect();
    writeln!(
        to,
        "<?xml version=\"1.0\"?>\n<puzzle version=\"2\">\n <gridType type=\"0\"/>\n <colors/>\n <shapes>"
    )?;
    pieces.iter().try_for_each(|piece| voxels(&piece.shape, &[], to))?;
    voxels(board, &optional, to)?;
    writeln!(to, " </shapes>\n <problems>\n  <problem state=\"0\"{holes}>\n   <shapes>")?;
    for (id, piece) in pieces.iter().enumerate() {
        let (least, most) = piece.count.range();
        match most.min((board.area() / piece.size()) as u32).max(least) {
            most if most == least => writeln!(to, "    <shape id=\"{id}\" count=\"{least}\"/>")?,
            most => writeln!(to, "    <shape id=\"{id}\" min=\"{least}\" max=\"{most}\"/>")?,
        }
    }
    writeln!(
        to,
        "   </shapes>\n   <result id=\"{}\"/>\n   <bitmap/>\n  </problem>\n </problems>\n <comment/>\n</puzzle>",
        pieces.len()
    )
}

/// `optional` is in reading order.
fn voxels(shape: &Board, optional: &[Cell], to: &mut dyn Write) -> io::Result<()> {
    let [layers, rows, columns] = shape.sides();
    let mark = |place: usize| match shape.has_index(place) {
        true if optional.binary_search(&shape.cell_at(place)).is_ok() => '+',
        true => '#',
        false => '_',
    };
    let marks: String = (0..shape.places()).map(mark).collect();
    writeln!(to, "  <voxel x=\"{columns}\" y=\"{rows}\" z=\"{layers}\" type=\"0\">{marks}</voxel>")
}
