//! Dominoes, perhaps with single cells, as a matching between neighbouring cells.
//!
//! The proof is the chessboard count where that suffices. Else it is a Hall violator: cells of one
//! colour with fewer neighbours than themselves. Both are weights of 1 and -1 under which no domino
//! covers less than 0. The cost is one maximum matching.

use std::collections::BTreeSet;

use impasse_algo::matching::{Class, Graph, Matching};
use impasse_algo::{Budget, Stopped};
use impasse_puzzle::grid::Grid;
use impasse_puzzle::tile::{Piece, Placement, Proof, Puzzle, Tiling, Weights};
use impasse_puzzle::{Board, Cell};

use super::gomory;
use super::weighing::on_board;

/// The numbers of the domino and of the single cell, if those are all the pieces.
pub(super) fn roles(puzzle: &Puzzle) -> Option<(usize, Option<usize>)> {
    let grid = puzzle.board.grid();
    // The proofs need a chessboard's colours, which hexagons and joined edges do not have.
    if grid == Grid::Hex || grid.wraps() || puzzle.pieces.iter().any(|piece| piece.within.is_some()) {
        return None;
    }
    let every_way: BTreeSet<_> =
        grid.neighbours([0; 3]).map(|next| grid.normalised([[0; 3], next])).collect();
    let domino = puzzle
        .pieces
        .iter()
        .position(|piece| piece.size() == 2 && piece.ways(puzzle.turns).iter().eq(&every_way))?;
    let single = puzzle.pieces.iter().position(Piece::is_bare);
    (puzzle.pieces.len() == 1 + usize::from(single.is_some())).then_some((domino, single))
}

/// Decides the puzzle if its pieces are of that kind, and one of these proofs applies.
pub(super) fn decide(puzzle: &Puzzle, budget: &Budget) -> Result<Option<Proof>, Stopped> {
    let Some((domino, single)) = roles(puzzle) else { return Ok(None) };
    let board = &puzzle.board;
    let area = board.area() as i64;
    let range = |piece: usize| puzzle.pieces[piece].count.range();
    let (fewest_singles, most_singles) = single.map_or((0, 0), range);
    let most_singles = i64::from(most_singles);
    // Each domino covers at least 0 and each single cell at least -1, which is too much for the board.
    let refutation = |weight: &dyn Fn(Cell) -> i64, period| {
        let mut pieces = vec![0; puzzle.pieces.len()];
        single.into_iter().for_each(|single| pieces[single] = -1);
        Ok(Some(Proof::Weights(Weights {
            modulus: 0,
            cells: on_board(board, weight),
            pieces,
            period,
            tally: None,
        })))
    };

    let colour = |cell: Cell| if board.spot(cell).iter().sum::<i32>() % 2 == 0 { 1 } else { -1 };
    let excess: i64 = board.cells().map(colour).sum();
    if excess.abs() > most_singles {
        return refutation(
            &|cell| -excess.signum() * colour(cell),
            (board.sides()[0] == 1).then_some([2, 2]),
        );
    }
    if let Some(tiling) =
        (single.is_none() && board.grid() == Grid::Square).then(|| gomory::tiling(board, domino)).flatten()
    {
        return Ok(Some(Proof::Tiling(tiling)));
    }

    let graph = neighbours(board);
    let matching = maximum_matching(board, &graph, budget)?;
    let pairs = matching.size() as i64;
    if area - 2 * pairs > most_singles {
        let weights = if most_singles == 0 {
            small_violator(board, &graph, &matching)
        } else {
            whole_violator(board, &matching)
        };
        return refutation(&|cell| board.index(cell).map_or(0, |place| weights[place].into()), None);
    }
    drop(graph);
    let laid = pairs.min(range(domino).1.into()).min((area - i64::from(fewest_singles)).div_euclid(2));
    if laid < range(domino).0.into() || area - 2 * laid > most_singles {
        return Ok(None);
    }
    let mut placements = Vec::with_capacity((area - laid) as usize);
    let (mut taken, mut left) = (vec![false; board.places()], laid);
    for (place, cell) in board.cells().filter_map(|cell| Some((board.index(cell)?, cell))) {
        match matching.mate(place as u32).map(|mate| mate as usize) {
            _ if taken[place] => {}
            Some(mate) if mate > place && left > 0 => {
                (taken[mate], left) = (true, left - 1);
                placements.push(Placement { piece: domino, cells: vec![cell, board.cell_at(mate)] });
            }
            _ => placements.extend(single.map(|piece| Placement { piece, cells: vec![cell] })),
        }
    }
    Ok(Some(Proof::Tiling(Tiling { placements, tour: None })))
}

/// On a large board with few holes, the dominoes of the whole rectangle need only be mended near each hole.
fn maximum_matching(board: &Board, graph: &Graph, budget: &Budget) -> Result<Matching, Stopped> {
    const LARGE: usize = 10_000;
    let (rows, columns) = (board.rows(), board.columns());
    let across = (0..rows).flat_map(|row| (0..columns / 2).map(move |pair| row * columns + 2 * pair));
    // A last column that is left over is filled downwards.
    let down = (0..rows / 2 * (columns % 2)).map(|pair| (2 * pair + 1) * columns - 1);
    let whole = across.map(|place| [place, place + 1]).chain(down.map(|place| [place, place + columns]));
    let kept = whole.filter(|pair| pair.iter().all(|&place| board.has_index(place as usize)));
    let area = board.area();
    if area >= LARGE && area - 2 * kept.clone().count() <= area / 32 {
        graph.maximum_matching_from(kept, budget)
    } else {
        graph.maximum_matching(budget)
    }
}

/// The graph on the places of the rectangle that joins neighbouring cells.
fn neighbours(board: &Board) -> Graph {
    let columns = board.columns();
    Graph::from_listing(board.places() as u32, |edges| {
        for cell in board.cells() {
            let place = cell.row * columns + cell.column;
            if board.grid() != Grid::Square {
                board
                    .neighbours(cell)
                    .filter(|&next| next > cell)
                    .for_each(|next| edges.add(place, next.row * columns + next.column));
                continue;
            }
            if cell.column + 1 < columns && board.has_index(place as usize + 1) {
                edges.add(place, place + 1);
            }
            if board.has_index((place + columns) as usize) {
                edges.add(place, place + columns);
            }
        }
    })
}

/// -1 on all cells that some maximum matching misses and 1 on their neighbours, which are fewer by
/// just the number that it misses.
fn whole_violator(board: &Board, matching: &Matching) -> Vec<i8> {
    let weight = |place: u32| match matching.class(place) {
        Class::Missable => -1,
        Class::Barrier => 1,
        Class::Covered => 0,
    };
    (0..board.places() as u32).map(weight).collect()
}

/// -1 on the cells that alternating paths reach from one unmatched cell and 1 on their neighbours,
/// which are one fewer. The smallest such set is found by trying all with a bound that doubles.
fn small_violator(board: &Board, graph: &Graph, matching: &Matching) -> Vec<i8> {
    let unmatched: Vec<u32> = (0..graph.vertices())
        .filter(|&place| board.has_index(place as usize) && matching.mate(place).is_none())
        .collect();
    let mut weights = vec![0; board.places()];
    let mut reach = |start: u32, bound: usize| {
        let mut cells = vec![start];
        let mut done = 0;
        while done < cells.len() && cells.len() <= bound {
            let fresh = graph.neighbours(cells[done]).iter().filter_map(|&next| matching.mate(next));
            cells.extend(fresh.filter(|&mate| std::mem::replace(&mut weights[mate as usize], -1) == 0));
            done += 1;
        }
        cells.iter().for_each(|&place| weights[place as usize] = 0);
        (cells.len() <= bound).then_some(cells)
    };
    let smallest = (0..usize::BITS).find_map(|doublings| {
        // Fewer cells are tried as the bound grows, so that the whole takes a few passes over the board.
        let starts = unmatched.iter().take(((8 * board.places()) >> doublings).max(8));
        starts.filter_map(|&start| reach(start, 1 << doublings)).min_by_key(Vec::len)
    });
    for place in smallest.into_iter().flatten() {
        weights[place as usize] = -1;
        matching.mate(place).into_iter().for_each(|mate| weights[mate as usize] = 1);
    }
    weights
}
