//! The checker of tours, and of the proofs that there is none.

mod forced;
mod graph;

use impasse_puzzle::tour::{Choice, Proof, Puzzle};
use impasse_puzzle::{Cell, Finding, Verdict};

use crate::{Rejection, Verify, concludes};
pub use forced::{Fault, Forced};
pub use graph::{Cut, Graph, Links};

/// The limits on the choices times the board's moves: for all choices, and for those that are open at once.
pub const MAX_WORK: [usize; 2] = [500_000_000, 20_000_000];

impl Verify for Puzzle {
    fn verify(&self, finding: &Finding<Self>) -> Result<(), Rejection> {
        match &finding.proof {
            Proof::Path { cells } => {
                return path(self, cells).and(concludes(finding.verdict, Verdict::Possible));
            }
            Proof::Cut { marked } => {
                let cut = Graph::new(self).cut(marked)?;
                require!(cut.needed > cut.stretches, "a tour could join up the {} parts", cut.parts);
            }
            Proof::Alternation { marked } => {
                let graph = Graph::new(self);
                let cut = graph.cut(marked)?;
                require!(cut.needed >= cut.stretches, "a tour could go from one marked square to another");
                require!(
                    graph.alternating(&cut).iter().any(|&part| part > 0),
                    "the other moves join up the board"
                );
            }
            Proof::Cases { choices } => cases(&Graph::new(self), choices)?,
        }
        concludes(finding.verdict, Verdict::Impossible)
    }
}

fn path(puzzle: &Puzzle, cells: &[Cell]) -> Result<(), Rejection> {
    let board = &puzzle.board;
    let mut left = board.clone();
    for &cell in cells {
        require!(board.contains(cell), "the tour leaves the board");
        require!(left.contains(cell), "{} is visited twice", board.name(cell));
        left.remove(cell);
    }
    if let Some(cell) = left.cells().next() {
        return Err(Rejection::new(format!("{} is not visited", board.name(cell))));
    }
    require!(puzzle.from.is_none_or(|from| cells.first() == Some(&from)), "the tour begins elsewhere");
    require!(puzzle.to.is_none_or(|to| cells.last() == Some(&to)), "the tour ends elsewhere");
    let back = if puzzle.closed { cells.first() } else { None };
    for (&from, &to) in cells.iter().zip(cells.iter().skip(1).chain(back)) {
        let is_move = puzzle.piece.moves(board, from).any(|square| square == to);
        require!(is_move, "{} to {} is not a move", board.name(from), board.name(to));
    }
    Ok(())
}

/// A tour makes each chosen move or does not, and in every case that comes of it the forced moves fail.
fn cases(graph: &Graph<'_>, choices: &[Choice]) -> Result<(), Rejection> {
    let links = graph.links();
    let ([most, most_open], size) = (MAX_WORK, links.ends.len().max(1));
    require!(links.at.len() > 2, "the board is too small for forced moves");
    require!(choices.len() <= most / size, "the choices are past the limit");
    let (mut open, mut choices) = (Vec::from_iter(Forced::start(graph, &links).ok()), choices.iter());
    while let Some(case) = open.pop() {
        let choice = choices.next().ok_or_else(|| Rejection::new("a case is left open"))?;
        let link = graph.link(&links, *choice).filter(|&link| case.is_made(link).is_none());
        let link = link.ok_or_else(|| Rejection::new("a choice is not of a move that is still in doubt"))?;
        open.extend([false, true].into_iter().filter_map(|is_made| case.after(link, is_made)));
        require!(open.len() <= most_open / size + 1, "the open cases are past the limit");
    }
    require!(choices.next().is_none(), "there are choices after the last case");
    Ok(())
}
