//! The order of the techniques.
//!
//! Proofs and searches take turns, each turn measured in steps and longer than the last, so that
//! neither starves the other. A refutation by search is held back until the simpler kinds have failed.

use std::cell::OnceCell;

use impasse_algo::{Budget, Stopped};
use impasse_puzzle::tile::{Proof, Puzzle};

use super::blocks::Blocks;
use super::layout::Layout;
use super::race::Race;
use super::weighing::{self, Scales};
use super::{dominoes, pruning};

/// The techniques that were tried before the time ran out.
pub(super) struct Undecided(pub Vec<String>);

/// The steps of the first turn.
const FIRST_TURN: u64 = 200_000;
/// On a board up to this size, search comes before blocks.
const SMALL: usize = 150;

/// Decides puzzles that all have the same pieces and turns, and keeps the blocks that it solves.
pub(super) struct Decider<'a> {
    budget: &'a Budget,
    blocks: Option<Blocks>,
    tried: Vec<&'static str>,
    /// A refutation by search, in case no simpler one is found.
    in_reserve: Option<Proof>,
}

impl<'a> Decider<'a> {
    pub fn new(budget: &'a Budget) -> Self {
        Self { budget, blocks: None, tried: Vec::new(), in_reserve: None }
    }

    pub fn decide(&mut self, puzzle: &Puzzle) -> Result<Proof, Undecided> {
        self.tried.clear();
        let found = self.take_turns(puzzle);
        let end =
            if found.is_err() { "until the time ran out" } else { "and the board is too large for more" };
        let in_reserve = self.in_reserve.take();
        found.ok().flatten().or(in_reserve).ok_or_else(|| {
            let mut tried: Vec<String> = self.tried.iter().map(|&technique| technique.to_owned()).collect();
            tried.last_mut().into_iter().for_each(|last| *last += &format!(", {end}"));
            Undecided(tried)
        })
    }

    fn note(&mut self, technique: &'static str) {
        self.tried.retain(|&earlier| earlier != technique);
        self.tried.push(technique);
    }

    fn take_turns(&mut self, puzzle: &Puzzle) -> Result<Option<Proof>, Stopped> {
        let budget = self.budget;
        self.note("the area, and a cell that nothing covers");
        if let Some(weights) = weighing::at_a_glance(puzzle, budget)? {
            return Ok(Some(Proof::Weights(weights)));
        }
        if let Some(proof) = dominoes::decide(puzzle, budget)? {
            return Ok(Some(proof));
        }
        let scales = Scales::of(puzzle);
        let area = puzzle.board.area();
        let layout = OnceCell::new();
        let mut race = None;
        // The turn at which weights on the whole board are sought: later, the longer that takes.
        let whole_turn = 2 + (area / 400).max(1).ilog2();
        for turn in 0..40 {
            let effort = FIRST_TURN << (2 * turn).min(turn + 5);
            if let Some(proof) = self.weigh(&scales, turn, turn == whole_turn)? {
                return Ok(Some(proof));
            }
            if self.in_reserve.is_some() {
                if turn >= whole_turn {
                    break;
                }
                continue;
            }
            if area > SMALL {
                self.note("putting the board together from solved blocks");
                if let Some(tiling) =
                    self.blocks.get_or_insert_default().tile(puzzle, turn, effort, budget)?
                {
                    return Ok(Some(Proof::Tiling(tiling)));
                }
            }
            // Setting up a search costs as much as placing a piece on every cell.
            if effort < 100 * area as u64 {
                continue;
            }
            let Some(layout) = layout.get_or_init(|| Layout::of(puzzle)) else {
                if turn >= whole_turn {
                    break;
                }
                continue;
            };
            self.note("searching through the placements");
            match race.get_or_insert_with(|| Race::new(layout)).run(effort, budget)? {
                Some(Proof::Search(search)) => self.in_reserve = Some(Proof::Search(search)),
                Some(tiling) => return Ok(Some(tiling)),
                None => {}
            }
        }
        Ok(None)
    }

    /// The weightings that are due at this turn.
    fn weigh(&mut self, scales: &Scales<'_>, turn: u32, whole: bool) -> Result<Option<Proof>, Stopped> {
        let budget = self.budget;
        let mut found = None;
        if turn <= 1 {
            self.note("colourings in two colours that repeat");
            found = scales.two_colours(if turn == 0 { 2..=4 } else { 5..=12 }, budget)?;
        } else if whole {
            self.note("weights on every cell, modulo any number and as inequalities");
            found = scales.simplest(budget)?;
            if found.is_none() {
                self.note("the same weights, after dropping placements that strand a cell");
                return Ok(pruning::refute(scales, budget)?.map(Proof::PrunedWeights));
            }
        } else if turn == 2 {
            self.note("weights that repeat");
            found = scales.patterned(budget)?;
        }
        Ok(found.map(Proof::Weights))
    }
}
