//! The start beside the goal, marked for each argument.

use impasse_puzzle::Cell;
use impasse_puzzle::slide::{BLANK, Parity, Position, Puzzle, Size};

use super::prose;
use crate::scene::{Drawing, Grid, Square, Tone, Trail};
use crate::{Medium, Scene};

/// The most cells on which numbers can be read in a figure.
const LABELLED_CELLS: usize = 2500;

fn fits(size: Size, medium: Medium) -> bool {
    match medium {
        Medium::Terminal => size.rows() <= 12 && size.columns() <= 16 && size.cells() <= 100,
        Medium::Page => size.rows().max(size.columns()) <= 480,
    }
}

/// A position with each tile in the tone that `tone` gives for its cell and number.
pub(super) fn grid(position: &Position, tone: impl Fn(usize, u32) -> Tone) -> Grid {
    let size = position.size();
    let labelled = size.cells() <= LABELLED_CELLS;
    Grid::from_fn(size.rows() as u32, size.columns() as u32, |Cell { row, column }| {
        let cell = row as usize * size.columns() + column as usize;
        Some(match position.tiles()[cell] {
            BLANK => Square::toned(Tone::Muted),
            tile if labelled => Square::new(tone(cell, tile), tile).in_group(tile),
            tile => Square::toned(tone(cell, tile)),
        })
    })
}

/// The start and the goal, with the tiles that are `marked` picked out in both.
fn both(puzzle: &Puzzle, marked: impl Fn(usize, u32) -> bool) -> [Grid; 2] {
    [&puzzle.start, &puzzle.goal].map(|position| {
        grid(position, |cell, tile| if marked(cell, tile) { Tone::Accent } else { Tone::Light })
    })
}

fn side_by_side([start, goal]: [Grid; 2]) -> Scene {
    Scene::default().panel("start", start).panel("goal", goal)
}

/// Both positions with the misplaced tiles picked out, where that says something.
fn differences(puzzle: &Puzzle) -> Scene {
    let differs = |cell: usize| puzzle.start.tiles()[cell] != puzzle.goal.tiles()[cell];
    let cells = puzzle.start.size().cells();
    let misplaced = (0..cells).filter(|&cell| differs(cell)).count();
    if misplaced == 0 || (2 * misplaced > cells && cells <= LABELLED_CELLS) {
        return side_by_side(both(puzzle, |_, _| false));
    }
    side_by_side(both(puzzle, |cell, _| differs(cell))).key(
        Tone::Accent,
        "",
        "where the start and the goal differ",
    )
}

pub(super) fn plain(puzzle: &Puzzle, medium: Medium) -> Option<Scene> {
    fits(puzzle.start.size(), medium).then(|| side_by_side(both(puzzle, |_, _| false)))
}

pub(super) fn path(puzzle: &Puzzle, moves: &[u32], medium: Medium) -> Option<Scene> {
    let size = puzzle.start.size();
    if !fits(size, medium) {
        return None;
    }
    let trail = if medium == Medium::Page { way_of_blank(&puzzle.start, moves) } else { None };
    match trail {
        Some(trail) => {
            let [mut start, goal] = both(puzzle, |_, _| false);
            start.trails.push(trail);
            Some(Scene::default().panel("the blank's way", start).panel("goal", goal))
        }
        None => Some(differences(puzzle)),
    }
}

/// The blank's way, unless it stands still or crosses itself.
fn way_of_blank(start: &Position, moves: &[u32]) -> Option<Trail> {
    const LONGEST: usize = 100;
    let columns = start.size().columns();
    let place = |position: &Position| {
        Cell::new((position.blank() / columns) as u32, (position.blank() % columns) as u32)
    };
    let (mut position, mut cells) = (start.clone(), vec![place(start)]);
    for &tile in moves {
        position.slide(tile)?;
        if cells.len() > LONGEST || cells.contains(&place(&position)) {
            return None;
        }
        cells.push(place(&position));
    }
    (!moves.is_empty()).then_some(Trail { cells, arrows: true })
}

/// Both positions with their rows numbered, and under their values if those are to be given away.
pub(super) fn parity(puzzle: &Puzzle, values: Option<[Parity; 2]>, medium: Medium) -> Option<Scene> {
    const NUMBERED_ROWS: usize = 50;
    let size = puzzle.start.size();
    let mut scene = fits(size, medium).then(|| differences(puzzle))?;
    for (index, panel) in scene.panels.iter_mut().enumerate() {
        if let Some(values) = values {
            panel.title += &format!(": {}", prose::short_value(size, values[index]));
        }
        if let Drawing::Grid(grid) = &mut panel.drawing
            && size.columns().is_multiple_of(2)
            && size.rows() <= NUMBERED_ROWS
        {
            grid.row_labels = (1..=size.rows()).map(|row| format!("row {row}")).collect();
        }
    }
    Some(scene)
}

pub(super) fn order(puzzle: &Puzzle, tiles: [u32; 2], medium: Medium) -> Option<Scene> {
    let meaning = format!("tiles {} and {}", tiles[0], tiles[1]);
    fits(puzzle.start.size(), medium)
        .then(|| side_by_side(both(puzzle, |_, tile| tiles.contains(&tile))).key(Tone::Accent, "", meaning))
}
