//! Squares to mark, so that the rest fall into too many parts.

use impasse_algo::{Budget, Stopped};
use impasse_check::tour::Graph;
use impasse_puzzle::Cell;
use impasse_puzzle::tour::Proof;

/// The most squares for which every single square, and every pair, is tried.
const SMALL: [usize; 2] = [2_500, 120];

fn proof(graph: &Graph<'_>, is_marked: impl Fn(usize, Cell) -> bool) -> Option<Proof> {
    let squares = graph.cells.iter().copied().enumerate();
    let marked =
        Vec::from_iter(squares.filter(|&(square, cell)| is_marked(square, cell)).map(|(_, cell)| cell));
    let cut = graph.cut(&marked).ok()?;
    if cut.needed > cut.stretches {
        return Some(Proof::Cut { marked });
    }
    let is_alternation = cut.needed == cut.stretches && graph.alternating(&cut).iter().any(|&part| part > 0);
    is_alternation.then_some(Proof::Alternation { marked })
}

/// A board in several parts, the chessboard's colours, or Pósa's middle rows of a narrow board.
pub(super) fn by_colours(graph: &Graph<'_>) -> Option<Proof> {
    let board = &graph.puzzle.board;
    let middle = |side: u32, place: fn(Cell) -> u32| {
        let edges = (1..side.div_ceil(2)).filter(move |_| side <= 16);
        edges.filter_map(move |edge| proof(graph, |_, cell| (edge..side - edge).contains(&place(cell))))
    };
    proof(graph, |_, _| false)
        .or_else(|| {
            [true, false].into_iter().find_map(|dark| proof(graph, |_, cell| board.is_dark(cell) == dark))
        })
        .or_else(|| {
            middle(board.rows(), |cell| cell.row).chain(middle(board.columns(), |cell| cell.column)).next()
        })
}

/// One square, two, every other row, or all that the squares with the fewest moves lead to.
pub(super) fn by_marking(graph: &Graph<'_>, budget: &Budget) -> Result<Option<Proof>, Stopped> {
    let squares = graph.cells.len();
    let [alone, paired] = SMALL.map(|most| if squares <= most { squares } else { 0 });
    let singles = (0..alone).map(|one| [one, one]);
    let pairs = (0..paired).flat_map(|one| (0..one).map(move |other| [one, other]));
    for few in singles.chain(pairs) {
        budget.check()?;
        if let Some(proof) = proof(graph, |square, _| few.contains(&square)) {
            return Ok(Some(proof));
        }
    }
    let has_few = |square: &u32, most: usize| graph.around[*square as usize].len() <= most;
    let beside = |most| proof(graph, |square, _| graph.around[square].iter().any(|next| has_few(next, most)));
    Ok((0..2)
        .find_map(|odd| proof(graph, |_, cell| cell.row % 2 == odd))
        .or_else(|| (1..=4).find_map(beside)))
}
