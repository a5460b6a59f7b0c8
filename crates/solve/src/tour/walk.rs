//! Warnsdorff's rule, with Pósa's rotations where it gets stuck.
//!
//! Of squares with equally few onward moves it takes the furthest from where it must end. So the last squares
//! lie together near there, and the rotations that mend the end reverse only a short stretch.

use fastrand::Rng;
use impasse_algo::{Budget, Stopped};
use impasse_check::tour::Graph;
use impasse_puzzle::Cell;

const UNVISITED: u32 = u32::MAX;

fn distance(one: Cell, other: Cell) -> u64 {
    u64::from(one.row.abs_diff(other.row)).pow(2) + u64::from(one.column.abs_diff(other.column)).pow(2)
}

/// A tour, unless it takes more than so many rotations. A closed one may begin anywhere.
pub(super) fn tour(
    graph: &Graph<'_>,
    mut rotations: u64,
    random: &mut Rng,
    budget: &Budget,
) -> Result<Option<Vec<Cell>>, Stopped> {
    let Graph { puzzle, cells, around, .. } = graph;
    let centre = Cell::new(puzzle.board.rows() / 2, puzzle.board.columns() / 2);
    let ends = Vec::from_iter(puzzle.ends().filter_map(|end| graph.number(end)));
    let first = ends.first().copied().unwrap_or_else(|| free_start(graph, centre, random));
    // The square to which the end of the walk must have a move.
    let last = if puzzle.closed { Some(first) } else { ends.get(1).copied().filter(|&last| last != first) };
    let home = last.map_or(centre, |last| cells[last]);
    let held_back = if puzzle.closed { None } else { last };

    let mut onward = Vec::from_iter(around.iter().map(|next| next.len() as u32));
    let (mut place, mut path) = (vec![UNVISITED; cells.len()], Vec::with_capacity(cells.len()));
    let (mut next, mut missed, mut meter) = (Some(first), 0, budget.meter("walking"));
    let is_free = |place: &[u32], square: usize| place[square] == UNVISITED && Some(square) != held_back;
    loop {
        while let Some(square) = next {
            meter.tick()?;
            place[square] = path.len() as u32;
            path.push(square);
            around[square].iter().for_each(|&other| onward[other as usize] -= 1);
            let free =
                around[square].iter().map(|&other| other as usize).filter(|&other| is_free(&place, other));
            next = free.min_by_key(|&other| (onward[other], !distance(cells[other], home), random.u8(..)));
        }
        let end = path[path.len() - 1];
        while missed < cells.len() && !is_free(&place, missed) {
            missed += 1;
        }
        if missed == cells.len() && last.is_none_or(|last| around[end].contains(&(last as u32))) {
            let mut tour = Vec::from_iter(path.into_iter().chain(held_back).map(|square| cells[square]));
            if puzzle.from.is_none() && puzzle.to.is_some() {
                tour.reverse();
            }
            return Ok(Some(tour));
        }

        // A move from the end to an earlier square lets the stretch after that square be walked backwards.
        let aim = match cells.get(missed) {
            Some(&cell) if random.u8(..4) > 0 => cell,
            _ => home,
        };
        let is_wild = random.u8(..3) == 0;
        let starts =
            around[end].iter().map(|&pivot| place[pivot as usize] as usize).filter(|&at| at < path.len());
        let start = starts.map(|at| at + 1).filter(|&start| start + 1 < path.len()).min_by_key(|&start| {
            let is_dead = around[path[start]].iter().all(|&other| !is_free(&place, other as usize));
            (is_dead, if is_wild { random.u64(..) } else { distance(cells[path[start]], aim) })
        });
        let (Some(start), 1..) = (start, rotations) else { return Ok(None) };
        rotations -= 1;
        meter.spend(1 + (path.len() - start) as u64 / 64)?;
        path[start..].reverse();
        (start..path.len()).for_each(|at| place[path[at]] = at as u32);
        let free = around[path[path.len() - 1]]
            .iter()
            .map(|&other| other as usize)
            .filter(|&other| is_free(&place, other));
        next = free.min_by_key(|&other| onward[other]);
    }
}

/// A closed tour starts in the middle. An open one starts where there are the fewest moves, on the commoner colour.
fn free_start(graph: &Graph<'_>, centre: Cell, random: &mut Rng) -> usize {
    let (board, squares) = (&graph.puzzle.board, 0..graph.cells.len());
    if graph.puzzle.closed {
        return squares.min_by_key(|&square| distance(graph.cells[square], centre)).unwrap_or(0);
    }
    let is_dark = 2 * board.cells().filter(|&cell| board.is_dark(cell)).count() > graph.cells.len();
    let rank = |&square: &usize| {
        (graph.around[square].len(), board.is_dark(graph.cells[square]) != is_dark, random.u8(..))
    };
    squares.min_by_key(rank).unwrap_or(0)
}
