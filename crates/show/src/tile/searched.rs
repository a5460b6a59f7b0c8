//! A refutation by search.

use impasse_puzzle::tile::{Branch, Puzzle, Search};
use rustc_hash::FxHashSet;

use super::names::noun;
use crate::scene::{Square, Tone};
use crate::view::View;
use crate::words::count;
use crate::{Block, Medium, Scene};

/// What the search decides first.
fn opening(puzzle: &Puzzle, search: &Search) -> Option<String> {
    Some(match *search.steps.first()? {
        Branch::Cell(cell) => format!("every way to cover {}", puzzle.board.name(cell)),
        Branch::Piece(piece) => format!("every place for a {}", noun(puzzle, piece as usize)),
    })
}

pub(super) fn blocks(puzzle: &Puzzle, search: &Search) -> Vec<Block> {
    vec![Block::Paragraph(match opening(puzzle, search) {
        Some(opening) => format!(
            "No colouring was found that shows it, so this proof is by exhaustion. Try {opening}, then every way to \
             cover a cell that is still bare, and so on. That meets {} in all, and each leads only to dead ends.",
            count(search.steps.len(), "different position"),
        ),
        None => "The counts of the pieces do not allow the board's area.".to_owned(),
    })]
}

pub(super) fn hints(puzzle: &Puzzle, search: &Search) -> [String; 3] {
    [
        "No colouring was found for this one. Go through the cases.".to_owned(),
        format!("There are {} to look at.", count(search.steps.len(), "position")),
        format!("Begin with {}.", opening(puzzle, search).unwrap_or_else(|| "the area".to_owned())),
    ]
}

pub(super) fn figure(puzzle: &Puzzle, search: &Search, medium: Medium) -> Option<Scene> {
    let cells =
        search.steps.iter().filter_map(|step| if let Branch::Cell(cell) = step { Some(*cell) } else { None });
    let decided: FxHashSet<_> = cells.clone().collect();
    let view = View::whole(&puzzle.board, medium)
        .or_else(|| View::around(&puzzle.board, cells.clone(), 3, medium))?;
    let is_first = |cell| search.steps.first() == Some(&Branch::Cell(cell));
    let grid = view.grid(|cell| {
        Square::toned(if decided.contains(&cell) { Tone::Accent } else { Tone::Light }).ringed(is_first(cell))
    });
    Some(Scene::default().panel(view.title(), grid).key(
        Tone::Accent,
        "",
        "a cell that the search tries to cover at some point",
    ))
}
