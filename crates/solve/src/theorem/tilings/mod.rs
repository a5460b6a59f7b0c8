//! Which boards of a family can be tiled.
//!
//! The boards of a sample are taken from the smallest up. One that no reason covers yet is decided, and its
//! proof is made as general as it will go. The sample only guides the search: a theorem is complete once the
//! kernel shows that the reasons leave out no board at all.

mod colourings;
mod lemmas;
mod rectangles;
mod sample;
mod search;
mod statement;
mod stretch;
mod strips;

use impasse_algo::Budget;
use impasse_check::theorem::{resembles, scope};
use impasse_puzzle::Verdict;
use impasse_puzzle::moves::Effort;
use impasse_puzzle::theorem::{
    Colouring, Construction, Formula, Lemma, Pattern, Proof, Question, Strip, Theorem, Tilings,
};
use impasse_puzzle::tile::Symmetry;

use colourings::Colourings;
use rectangles::Rectangles;
use sample::Board;
use search::{Found, Searcher};
use strips::Strips;

/// The most reasons that are collected.
const MOST_REASONS: usize = 240;

/// Why some boards can or cannot be tiled.
#[derive(Clone)]
enum Reason {
    Weights(Colouring),
    Strip(Option<Lemma>, Strip),
    Tour,
    /// Rectangles that are cut into smaller ones.
    Glued(Pattern),
    Stretched(Construction),
}

impl Reason {
    fn verdict(&self) -> Verdict {
        match self {
            Self::Weights(_) | Self::Strip(..) => Verdict::Impossible,
            Self::Tour | Self::Glued(_) | Self::Stretched(_) => Verdict::Possible,
        }
    }
}

/// A reason, with the values that it holds of, and which boards of the sample those are.
#[derive(Clone)]
struct Scoped {
    reason: Reason,
    scope: Formula,
    covers: Vec<bool>,
}

type Technique = fn(&mut Survey<'_>, &Board) -> Option<(Reason, Formula)>;

/// Simplest first. Those after the first search are for a board that it did not tile.
const TECHNIQUES: [Technique; 12] = [
    |survey, board| survey.colourings.area(board),
    |survey, board| survey.tour(board),
    |survey, board| survey.construction(board, search::GLANCE),
    |survey, board| if board.holes.is_empty() { survey.strips.edge(board) } else { None },
    |survey, board| survey.colourings.simple(board, &survey.uncovered()),
    |survey, board| if board.holes.is_empty() { None } else { survey.strips.edge(board) },
    |survey, board| survey.colourings.of_pairs(board, &survey.uncovered()),
    |survey, board| survey.strips.edge_with_bans(board),
    |survey, board| survey.colourings.on_a_torus(board),
    |survey, board| survey.construction(board, 8 * search::GLANCE),
    |survey, board| survey.strips.narrow(board),
    |survey, board| survey.construction(board, 64 * search::GLANCE),
];

struct Survey<'a> {
    question: &'a Question,
    tilings: &'a Tilings,
    boards: &'a [Board],
    covered: Vec<bool>,
    searcher: Searcher<'a>,
    rectangles: Rectangles<'a>,
    colourings: Colourings<'a>,
    strips: Strips<'a>,
}

pub(super) fn solve(question: &Question, tilings: &Tilings, budget: &Budget) -> Option<Theorem> {
    let boards = sample::boards(question, tilings)?;
    let mut survey = Survey {
        question,
        tilings,
        boards: &boards,
        covered: vec![false; boards.len()],
        searcher: Searcher::new(budget),
        rectangles: Rectangles::new(tilings),
        colourings: Colourings::new(question, tilings, budget),
        strips: Strips::new(question, tilings),
    };
    let mut reasons: Vec<Scoped> = Vec::new();
    for (place, board) in boards.iter().enumerate() {
        if survey.covered[place] {
            continue;
        }
        if budget.check().is_err() || reasons.len() == MOST_REASONS {
            break;
        }
        budget.report("deciding the small boards", place as u64, Some(boards.len() as u64));
        if let Some((reason, scope)) = TECHNIQUES.iter().find_map(|technique| technique(&mut survey, board)) {
            reasons.push(survey.record(reason, scope));
        }
    }
    let points: Vec<Vec<i64>> = boards.iter().map(|board| board.values.clone()).collect();
    statement::theorem(question, tilings, &points, reasons, &survey.rectangles)
}

impl<'a> Survey<'a> {
    fn record(&mut self, reason: Reason, scope: Formula) -> Scoped {
        let covers: Vec<bool> =
            self.boards.iter().map(|board| scope.holds(&board.values) == Ok(true)).collect();
        for ((board, covered), _) in
            self.boards.iter().zip(&mut self.covered).zip(&covers).filter(|(_, covers)| **covers)
        {
            *covered = true;
            if board.holes.is_empty() && reason.verdict() == Verdict::Impossible {
                self.rectangles.rule_out(board.size);
            }
        }
        Scoped { reason, scope, covers }
    }

    /// The smallest boards that no reason covers yet.
    fn uncovered(&self) -> Vec<&'a Board> {
        self.boards
            .iter()
            .zip(&self.covered)
            .filter(|(_, covered)| !**covered)
            .map(|(board, _)| board)
            .take(300)
            .collect()
    }

    fn tour(&self, board: &Board) -> Option<(Reason, Formula)> {
        let scope = scope(self.question, &Proof::Tour, Verdict::Possible, &mut Effort::default()).ok()?;
        scope.holds(&board.values).ok()?.then_some((Reason::Tour, scope))
    }

    /// A family of tilings that has one of this board, if a search of so many steps finds it.
    fn construction(&mut self, board: &Board, steps: u64) -> Option<(Reason, Formula)> {
        let (reason, pattern) = if board.holes.is_empty() {
            let pattern = self.rectangles.family(board.size, steps, &mut self.searcher)?;
            (Reason::Glued(pattern.clone()), pattern)
        } else {
            let Found::Tiling(tiling) =
                self.searcher.tile(&self.tilings.puzzle(board.size, &board.holes).ok()?, &[], steps)
            else {
                return None;
            };
            let construction = stretch::generalised(self.tilings, board, tiling, &mut self.searcher);
            (Reason::Stretched(construction.clone()), construction.boards)
        };
        let symmetries = self.tilings.symmetries_like(Symmetry::IDENTITY);
        Some((reason, resembles(self.tilings, &pattern, &symmetries, None, &mut Effort::default()).ok()?))
    }
}
