//! Moves as frames, each with the value of the invariant.

use impasse_puzzle::slide::{Direction, Position, Puzzle};

use super::{picture, prose};
use crate::scene::Tone;
use crate::words::{capital, number, some_of};
use crate::{Scene, Step};

/// The most cells of a board that is stepped through.
const MOST_CELLS: usize = 900;

/// The start, and then the position after each move or run of moves.
pub(super) fn of(puzzle: &Puzzle, moves: &[u32]) -> Vec<Step> {
    if puzzle.start.size().cells() > MOST_CELLS {
        return Vec::new();
    }
    let mut position = puzzle.start.clone();
    let mut steps = vec![step("The start.".to_owned(), &position, None)];
    let stride = moves.len().div_ceil(Step::MOST - 1).max(1);
    for (first, run) in (1..).step_by(stride).zip(moves.chunks(stride)) {
        let way = run.iter().fold(None, |_, &tile| position.slide(tile));
        let caption = match (run, way) {
            ([tile], Some(way)) => {
                format!("Move {}: {tile} slides {}.", number(first), impasse_read::slide::direction_name(way))
            }
            _ => format!("Moves {} to {}.", number(first), number(first + run.len() - 1)),
        };
        steps.push(step(caption, &position, run.last().copied()));
    }
    steps
}

/// A few moves of both kinds: the blank goes on or turns, and turns back only at a dead end.
pub(super) fn sample_moves(start: &Position) -> Vec<u32> {
    const SAMPLES: usize = 8;
    let sides = [Direction::Up, Direction::Left, Direction::Down, Direction::Right];
    let (mut position, mut moves) = (start.clone(), Vec::new());
    for turn in 0..SAMPLES {
        let tiles = sides
            .into_iter()
            .cycle()
            .skip(turn)
            .take(sides.len())
            .filter_map(|side| position.tile_beside_blank(side));
        let Some(tile) = tiles.min_by_key(|tile| moves.last() == Some(tile)) else { break };
        position.slide(tile);
        moves.push(tile);
    }
    moves
}

/// The value of the invariant at a position, as a sentence.
pub fn invariant(position: &Position) -> Option<String> {
    const NAMED_TILES: usize = 20;
    let value = if position.size().is_line() {
        position.order().next()?;
        format!("the order of the tiles is {}", some_of(position.order(), NAMED_TILES))
    } else {
        prose::value(position, position.parity())
    };
    Some(capital(&value) + ".")
}

fn step(caption: String, position: &Position, moved: Option<u32>) -> Step {
    let grid =
        picture::grid(position, |_, tile| if Some(tile) == moved { Tone::Accent } else { Tone::Light });
    Step { caption, invariant: invariant(position), scene: Scene::of(grid) }
}
