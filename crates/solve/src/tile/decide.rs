//! The techniques, and their turns.
//!
//! Proofs and searches take turns, each turn measured in steps and longer than the last, so that
//! neither starves the other. A refutation by search is held back until the simpler kinds have failed.

use std::cell::OnceCell;

use impasse_algo::{Budget, Stopped};
use impasse_puzzle::tile::{Proof, Puzzle};

use super::blocks::Blocks;
use super::layout::Layout;
use super::portfolio::Portfolio;
use super::weighing::{self, Constraints};
use super::{dominoes, pruning};

/// The techniques that were tried before the time ran out.
pub(super) struct Undecided(pub Vec<String>);

/// The steps of the first turn.
const FIRST_TURN: u64 = 200_000;
/// On a board up to this size, search comes before blocks.
const SMALL: usize = 150;

struct Technique {
    name: &'static str,
    is_due: fn(&Attempt<'_>) -> bool,
    run: fn(&mut Attempt<'_>) -> Result<Option<Proof>, Stopped>,
}

/// Simplest first. At each turn, those that are due run in this order.
const TECHNIQUES: [Technique; 8] = [
    Technique {
        name: "the area, and a cell that nothing covers",
        is_due: |at| at.turn == 0,
        run: |at| Ok(weighing::at_a_glance(at.puzzle, at.budget)?.map(Proof::Weights)),
    },
    Technique {
        name: "a matching between neighbouring cells",
        is_due: |at| at.turn == 0 && dominoes::roles(at.puzzle).is_some(),
        run: |at| dominoes::decide(at.puzzle, at.budget),
    },
    Technique {
        name: "colourings in two colours that repeat",
        is_due: |at| at.turn <= 1,
        run: |at| {
            let pattern_sizes = if at.turn == 0 { 2..=4 } else { 5..=12 };
            Ok(at.constraints().two_colours(pattern_sizes, at.budget)?.map(Proof::Weights))
        },
    },
    Technique {
        name: "weights that repeat",
        is_due: |at| at.turn == 2 && at.turn < at.whole_turn(),
        run: |at| Ok(at.constraints().patterned(at.budget)?.map(Proof::Weights)),
    },
    Technique {
        name: "weights on every cell, modulo any number and as inequalities",
        is_due: |at| at.turn == at.whole_turn(),
        run: |at| Ok(at.constraints().simplest(at.budget)?.map(Proof::Weights)),
    },
    Technique {
        name: "the same weights, after dropping placements that strand a cell",
        is_due: |at| at.turn == at.whole_turn(),
        run: |at| Ok(pruning::refute(at.constraints(), at.budget)?.map(Proof::PrunedWeights)),
    },
    Technique {
        name: "putting the board together from solved blocks",
        is_due: |at| {
            at.in_reserve.is_none()
                && at.area > SMALL
                && at.puzzle.pieces.iter().all(|piece| at.puzzle.is_plain(piece))
        },
        run: |at| {
            let effort = at.effort();
            Ok(at.blocks.tile(at.puzzle, at.turn, effort, at.budget)?.map(Proof::Tiling))
        },
    },
    Technique {
        name: "searching through the placements",
        // Setting up a search costs as much as placing a piece on every cell.
        is_due: |at| at.in_reserve.is_none() && at.effort() >= 100 * at.area as u64 && at.layout().is_some(),
        run: |at| at.search(),
    },
];

/// Decides puzzles that all have the same pieces and turns, and keeps the blocks that it solves.
pub(super) struct Decider<'a> {
    budget: &'a Budget,
    blocks: Blocks,
    /// There is no turn after this.
    pub last_turn: u32,
}

impl<'a> Decider<'a> {
    pub fn new(budget: &'a Budget) -> Self {
        Self { budget, blocks: Blocks::default(), last_turn: 39 }
    }

    pub fn decide(&mut self, puzzle: &Puzzle) -> Result<Proof, Undecided> {
        let layout = OnceCell::new();
        let mut attempt = Attempt {
            puzzle,
            area: puzzle.board.area(),
            budget: self.budget,
            blocks: &mut self.blocks,
            turn: 0,
            constraints: OnceCell::new(),
            layout: &layout,
            portfolio: None,
            tried: Vec::new(),
            in_reserve: None,
        };
        let end = match attempt.take_turns(self.last_turn) {
            Ok(Some(proof)) => return Ok(proof),
            Ok(None) => "and the board is too large for more",
            Err(Stopped) => "until the time ran out",
        };
        attempt.in_reserve.ok_or_else(|| {
            let mut tried: Vec<String> = attempt.tried.iter().map(|&name| name.to_owned()).collect();
            if let Some(last) = tried.last_mut() {
                *last += &format!(", {end}");
            }
            Undecided(tried)
        })
    }
}

/// The work on one puzzle so far.
struct Attempt<'a> {
    puzzle: &'a Puzzle,
    area: usize,
    budget: &'a Budget,
    blocks: &'a mut Blocks,
    turn: u32,
    constraints: OnceCell<Constraints<'a>>,
    layout: &'a OnceCell<Option<Layout<'a>>>,
    portfolio: Option<Portfolio<'a>>,
    tried: Vec<&'static str>,
    /// A refutation by search, in case no simpler one is found.
    in_reserve: Option<Proof>,
}

impl<'a> Attempt<'a> {
    fn take_turns(&mut self, last: u32) -> Result<Option<Proof>, Stopped> {
        for turn in 0..=last {
            self.turn = turn;
            for Technique { name, is_due, run } in TECHNIQUES {
                if !is_due(self) {
                    continue;
                }
                self.tried.retain(|&earlier| earlier != name);
                self.tried.push(name);
                if let Some(proof) = run(self)? {
                    return Ok(Some(proof));
                }
            }
            let cannot_search = matches!(self.layout.get(), Some(None));
            if turn >= self.whole_turn() && (self.in_reserve.is_some() || cannot_search) {
                break;
            }
        }
        Ok(None)
    }

    /// The steps that a search may take in this turn.
    fn effort(&self) -> u64 {
        FIRST_TURN << (2 * self.turn).min(self.turn + 5)
    }

    /// The turn at which weights on the whole board are sought: later, the longer that takes.
    fn whole_turn(&self) -> u32 {
        2 + (self.area / 400).max(1).ilog2()
    }

    fn constraints(&self) -> &Constraints<'a> {
        self.constraints.get_or_init(|| Constraints::of(self.puzzle))
    }

    fn layout(&self) -> Option<&'a Layout<'a>> {
        self.layout.get_or_init(|| Layout::of(self.puzzle)).as_ref()
    }

    /// A tiling, if this turn finds one. A refutation goes into reserve.
    fn search(&mut self) -> Result<Option<Proof>, Stopped> {
        let Some(layout) = self.layout() else { return Ok(None) };
        let effort = self.effort();
        let found = self.portfolio.get_or_insert_with(|| Portfolio::new(layout)).run(effort, self.budget)?;
        if matches!(found, Some(Proof::Search(_))) {
            self.in_reserve = found;
            return Ok(None);
        }
        Ok(found)
    }
}
