//! Several searches of one board, run side by side for the same number of steps.
//!
//! Taking cells by lines or by diagonals makes the most of repeated positions; taking the most constrained first finds
//! local obstacles; shuffled restarts escape a bad start. Of those that end within a turn the first in
//! this order wins, so the result does not depend on the threads.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use impasse_algo::cover::{self, Event, Rule, sweep};
use impasse_algo::{Budget, Meter, Stopped};
use impasse_puzzle::tile::{Branch, MAX_STATE_WORDS, MAX_STEPS, Proof, Search};

use super::layout::Layout;

/// A shorter turn is not worth starting threads for.
const PARALLEL: u64 = 2_000_000;

enum Strategy<'a> {
    /// Keeps its steps as a proof.
    Steady(cover::Search<'a>),
    Restarting {
        search: cover::Search<'a>,
        restarts: u64,
    },
    Sweep,
}

pub(super) struct Portfolio<'a> {
    layout: &'a Layout<'a>,
    strategies: Vec<Strategy<'a>>,
}

impl<'a> Portfolio<'a> {
    pub fn new(layout: &'a Layout<'a>) -> Self {
        let memory = MAX_STEPS.min(MAX_STATE_WORDS / layout.puzzle.state_words());
        let search = |rule, memory| cover::Search::new(&layout.cover, layout.covering(), rule, memory);
        let mut strategies = vec![
            Strategy::Steady(search(Rule::InOrder, memory)),
            Strategy::Steady(search(Rule::Fewest, memory)),
            Strategy::Restarting { search: search(Rule::Fewest, memory / 4), restarts: 0 },
        ];
        strategies.push(if layout.has_many_counts() {
            Strategy::Sweep
        } else {
            Strategy::Steady(search(Rule::Along(layout.diagonals()), memory))
        });
        Self { layout, strategies }
    }

    /// Gives each search `effort` more steps. Returns a tiling, or the steps of a refutation.
    pub fn run(&mut self, effort: u64, budget: &Budget) -> Result<Option<Proof>, Stopped> {
        let layout = self.layout;
        let beaten: Vec<Arc<AtomicBool>> = self.strategies.iter().map(|_| Arc::default()).collect();
        let run = |(number, strategy): (usize, &mut Strategy<'_>)| {
            let budget = budget.clone().with_cancellation(Arc::clone(&beaten[number]));
            let mut meter = budget.meter("searching").limited(effort);
            let proof = strategy.run(layout, &budget, &mut meter).ok().flatten()?;
            beaten[number..].iter().for_each(|flag| flag.store(true, Ordering::Relaxed));
            Some(proof)
        };
        let strategies = &mut self.strategies;
        let proof = if effort < PARALLEL || budget.threads() == 1 {
            strategies.iter_mut().enumerate().find_map(run)
        } else {
            let ends =
                budget.try_map(strategies.iter_mut().enumerate().collect(), |strategy| Ok(run(strategy)))?;
            ends.into_iter().flatten().next()
        };
        proof.map_or_else(|| budget.check().map(|()| None), |proof| Ok(Some(proof)))
    }
}

impl Strategy<'_> {
    fn run(
        &mut self,
        layout: &Layout<'_>,
        budget: &Budget,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Proof>, Stopped> {
        let tiling = |options: Vec<u32>| Some(Proof::Tiling(layout.tiling(&options)));
        match self {
            Self::Steady(search) => Ok(match search.next(meter)? {
                Event::Cover(options) => tiling(options),
                Event::Exhausted => search.steps().map(|steps| refutation(layout, steps)),
            }),
            Self::Restarting { search, restarts } => loop {
                *restarts += 1;
                search.restart(budget.seed().wrapping_add(*restarts << 32));
                let steps = (40 * layout.cover.options().len() as u64) << (restarts.trailing_zeros() / 2 * 2);
                meter.spend(steps)?;
                match search.next(&mut budget.meter("searching").limited(steps)) {
                    Ok(Event::Cover(options)) => return Ok(tiling(options)),
                    Ok(Event::Exhausted) => return Ok(None),
                    Err(Stopped) => budget.check()?,
                }
            },
            Self::Sweep => {
                let mut found = None;
                let mut keep = |options| {
                    found = tiling(options);
                    ControlFlow::Break(())
                };
                sweep::each(&layout.cover, meter, &mut keep).transpose()?;
                Ok(found)
            }
        }
    }
}

fn refutation(layout: &Layout<'_>, steps: &[cover::Branch]) -> Proof {
    let step = |&branch: &cover::Branch| match branch {
        cover::Branch::Item(item) => Branch::Cell(layout.cell(item)),
        cover::Branch::Kind(piece) => Branch::Piece(piece),
    };
    Proof::Search(Search { steps: steps.iter().map(step).collect() })
}
