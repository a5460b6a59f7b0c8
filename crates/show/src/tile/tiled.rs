//! A tiling: its words, its picture, and its pieces one by one.

use impasse_puzzle::Cell;
use impasse_puzzle::grid::Grid as Lattice;
use impasse_puzzle::tile::{Placement, Puzzle, Tiling};

use super::names::{letter, noun};
use crate::scene::{Grid, Square, Tone};
use crate::view::View;
use crate::words::{count, list, some_of};
use crate::{Block, Medium, Scene, Step};

/// How many tints there are to tell neighbours apart.
const TINTS: u8 = 8;

pub(super) fn blocks(puzzle: &Puzzle, tiling: &Tiling) -> Vec<Block> {
    let board = &puzzle.board;
    let mut used = vec![0_usize; puzzle.pieces.len()];
    tiling.placements.iter().for_each(|placement| used[placement.piece] += 1);
    let kinds = used.iter().enumerate().filter(|&(_, &copies)| copies > 0);
    let pieces = match kinds.clone().count() {
        1..=4 => list(kinds.map(|(piece, &copies)| count(copies, &noun(puzzle, piece))), "and"),
        _ => count(tiling.placements.len(), "piece"),
    };
    if tiling.tour.is_none() {
        return vec![Block::Paragraph(format!(
            "Here is a tiling of its {} by {pieces}.",
            count(board.area(), "cell")
        ))];
    }
    let holes = board.holes().map(|hole| {
        format!("{} is {}", board.name(hole), if board.is_dark(hole) { "dark" } else { "light" })
    });
    let are_unlike = board.holes().filter(|&hole| board.is_dark(hole)).count() == 1;
    let tour = "Draw a closed tour through every cell of the full rectangle (Gomory's idea). On a chessboard its colours alternate.";
    let stretches = are_unlike.then(|| {
        format!(
            "Of the missing cells, {}. So each stretch of the tour between them has an even number of cells.",
            list(holes, "and")
        )
    });
    vec![Block::Steps(
        [Some(tour.to_owned()), stretches, Some(format!("Lay {pieces} end to end along the tour."))]
            .into_iter()
            .flatten()
            .collect(),
    )]
}

/// The first `laid` placements, each outlined and tinted unlike its neighbours.
pub(crate) fn grid(puzzle: &Puzzle, tiling: &Tiling, laid: usize) -> Grid {
    let board = &puzzle.board;
    let mut grid = Grid::of_board(board, |_| Square::default());
    let is_set = puzzle.pieces.len() > 4;
    let letters: Vec<&str> = puzzle
        .pieces
        .iter()
        .map(|piece| if is_set { letter(piece, puzzle.turns).unwrap_or("") } else { "" })
        .collect();
    for (group, Placement { piece, cells }) in (0..).zip(&tiling.placements[..laid]) {
        let around: Vec<Tone> = cells
            .iter()
            .flat_map(|&cell| board.neighbours(cell))
            .filter_map(|next| Some(grid.get(next)?.tone))
            .collect();
        let mut tints =
            (0..TINTS).map(|tint| Tone::Tint((tint + (piece % usize::from(TINTS)) as u8) % TINTS));
        let square = match cells[..] {
            [_] if puzzle.pieces.len() > 1 => Square::toned(Tone::Accent),
            _ => Square::new(
                tints.find(|tint| !around.contains(tint)).unwrap_or(Tone::Tint(0)),
                // Outlines cannot show a piece that goes on in another layer or round an edge, nor fit between hexagons.
                if board.grid() == Lattice::Square { letters[*piece].to_owned() } else { tag(group) },
            ),
        };
        for &cell in cells {
            grid.get_mut(cell).into_iter().for_each(|place| *place = square.clone().in_group(group));
        }
    }
    grid
}

/// A letter for each of the first pieces, and then the same again.
fn tag(group: u32) -> String {
    ('A'..='Z').chain('a'..='z').cycle().nth(group as usize % 52).into_iter().collect()
}

pub(crate) fn figure(puzzle: &Puzzle, tiling: &Tiling, medium: Medium) -> Option<Scene> {
    let view = View::whole(&puzzle.board, medium)?;
    let mut grid = grid(puzzle, tiling, tiling.placements.len());
    let has_singles = grid.squares.iter().flatten().any(|square| square.tone == Tone::Accent);
    let trail = tiling.tour.as_ref().map(|tour| view.trail(tour.iter().chain(tour.first()).copied(), false));
    let scene = match (trail, medium) {
        (Some(trail), Medium::Terminal) if grid.rows <= 12 && grid.columns <= 20 => {
            let chequered = Grid::of_board(&puzzle.board, |cell| {
                Square::toned(if puzzle.board.is_dark(cell) { Tone::Dark } else { Tone::Light })
            });
            Scene::default()
                .panel("The tour", Grid { trails: vec![trail], ..chequered })
                .panel("The tiling", grid)
        }
        (trail, _) => {
            if medium == Medium::Page {
                grid.trails.extend(trail);
            }
            Scene::of(grid)
        }
    };
    Some(if has_singles { scene.key(Tone::Accent, "", "a single cell") } else { scene })
}

pub(super) fn hints(puzzle: &Puzzle, tiling: &Tiling) -> [String; 3] {
    let place = |placement: &Placement| {
        let cells = some_of(placement.cells.iter().map(|&cell: &Cell| puzzle.board.name(cell)), 8);
        format!("Put a {} on {cells}.", noun(puzzle, placement.piece))
    };
    let second = match &tiling.tour {
        Some(_) => "Draw a closed tour through every cell of the full rectangle.".to_owned(),
        None => tiling.placements.first().map(place).unwrap_or_default(),
    };
    ["Look for a construction.".to_owned(), second, "Begin as in the picture.".to_owned()]
}

pub(super) fn steps(puzzle: &Puzzle, tiling: &Tiling) -> Vec<Step> {
    let all = tiling.placements.len();
    let step = |laid: usize| Step {
        caption: format!("{laid} of {} laid.", count(all, "piece")),
        invariant: None,
        scene: Scene::of(grid(puzzle, tiling, laid)),
    };
    (0..all).step_by(all.div_ceil(Step::MOST - 1).max(1)).chain([all]).map(step).collect()
}
