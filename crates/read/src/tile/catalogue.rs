//! The pieces and sets that have names.

use std::collections::BTreeSet;

use impasse_puzzle::moves::SHAPES;
use impasse_puzzle::tile::{Count, Piece, Turns, normalised};
use impasse_puzzle::{Board, Cell};

use crate::nearest;

const SETS: [&str; 4] = ["trominoes", "tetrominoes", "pentominoes", "hexominoes"];

fn shape(drawing: &str) -> Option<Board> {
    Board::try_from(drawing.split('/').map(String::from).collect::<Vec<_>>()).ok()
}

/// The shapes that a name stands for, in any letter case.
pub fn named(word: &str) -> Option<Vec<Board>> {
    let members = |names: &str| names.split(' ').map(|name| named(name)?.pop()).collect();
    match word.to_lowercase().as_str() {
        "dominoes" => named("domino"),
        "trominoes" => members("I3 L3"),
        "tetrominoes" => members("I4 O4 T4 L4 S4"),
        "pentominoes" => members("F5 I5 L5 N5 P5 T5 U5 V5 W5 X5 Y5 Z5"),
        "hexominoes" => hexominoes(),
        _ => Some(vec![shape(SHAPES.iter().find(|(name, _)| name.eq_ignore_ascii_case(word))?.1)?]),
    }
}

/// Every way to add a cell to a pentomino. Each lies as flat as it can with its cells as early in
/// reading order as they can be, and they are sorted in the same way.
fn hexominoes() -> Option<Vec<Board>> {
    let mut found = BTreeSet::new();
    for pentomino in named("pentominoes")? {
        let cells: Vec<Cell> = pentomino.cells().filter_map(|cell| cell.shifted(1, 1)).collect();
        let around = cells.iter().flat_map(|cell| {
            [(-1, 0), (0, -1), (0, 1), (1, 0)].map(|(down, right)| cell.shifted(down, right))
        });
        for added in around.flatten().filter(|added| !cells.contains(added)) {
            let shape = crate::board::board_of(&normalised(cells.iter().copied().chain([added]))).ok()?;
            let ways = Piece::new(shape, Count::Any).orientations(Turns::Free);
            found.extend(ways.into_iter().map(|way| (way.last().map(|cell| cell.row), way)).min());
        }
    }
    found.iter().map(|(_, cells)| crate::board::board_of(cells).ok()).collect()
}

/// What to write instead of a name that is not known.
pub(super) fn advice(word: &str) -> String {
    let names = || SHAPES.iter().map(|(name, _)| *name);
    let with_letter: Vec<&str> = names()
        .filter(|name| {
            name.get(..1).is_some_and(|letter| name.len() == 2 && letter.eq_ignore_ascii_case(word))
        })
        .collect();
    match nearest(word, names().chain(SETS)) {
        _ if !with_letter.is_empty() => format!("add the number of its cells: {}", with_letter.join(" or ")),
        Some(name) if word.len() > 2 => format!("did you mean {name}?"),
        _ => format!(
            "draw it, as in '###/.#.', give a size, as in 1x6, or name one of {}",
            names().chain(SETS).collect::<Vec<_>>().join(", ")
        ),
    }
}

/// The name of a piece, if under these turns it is the same as a named one.
pub fn name_of(piece: &Piece, turns: Turns) -> Option<&'static str> {
    let orientations = piece.orientations(turns);
    let is_same =
        |drawing: &str| shape(drawing).is_some_and(|shape| orientations.contains(&shape.cells().collect()));
    SHAPES.iter().find(|(_, drawing)| is_same(drawing)).map(|(name, _)| *name)
}
