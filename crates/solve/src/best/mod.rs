//! The best value of a model, or whether it has values at all: examples and bounds, sought in turns.
//!
//! Each turn is measured in steps and is four times as long as the last. The bounds come in the order that a book would
//! try them, and branching is last. Once an example meets a bound, the bound is put in its simplest form.

mod branching;
mod cliques;
mod different;
mod elimination;
mod examples;
mod layout;
mod lines;
mod partition;
mod patches;
mod relaxation;
mod remainders;
mod spans;
mod walk;
mod windows;

use impasse_algo::{Budget, Meter, Stopped};
use impasse_check::best::Facts;
use impasse_puzzle::best::{Aim, Block, Bound, Combination, Ending, Model, Reason};
use impasse_puzzle::moves::Span;

use branching::Guide;
pub(crate) use layout::{Layout, Place};
use relaxation::Relaxed;
use spans::{boxed, excess};
use walk::Walk;

/// The steps that each technique has in the first turn.
const FIRST_TURN: u64 = 150_000;
/// There is no turn after this.
pub(crate) const LAST_TURN: u32 = 14;

/// What is asked of a model.
#[derive(Clone, Copy)]
pub(crate) enum Wanted {
    /// Its greatest value. The aim is only for reports.
    Best(Aim),
    /// Any example whose value is within a span.
    Within(Span),
}

struct Technique {
    name: &'static str,
    is_due: fn(&Attempt<'_>) -> bool,
    run: fn(&mut Attempt<'_>) -> Result<(), Stopped>,
}

/// At each turn, those that are due run in this order.
const TECHNIQUES: [Technique; 12] = [
    Technique { name: "filling the cells in order", is_due: |at| at.turn == 0, run: examples::greedy },
    Technique {
        name: "blocks in which no two cells go together",
        is_due: |at| at.turn == 0 && at.layout.is_of_cells,
        run: |at| {
            let cliques = cliques::find(at.model, at.budget)?;
            at.admit(cliques.into_iter().chain(different::find(at.model)));
            Ok(())
        },
    },
    Technique {
        name: "a weighted count",
        is_due: |at| at.weighed != Some(at.blocks.len()),
        run: relaxation::weigh,
    },
    Technique { name: "remainders", is_due: |at| at.turn < 6, run: remainders::refute },
    Technique {
        name: "examples that repeat or are symmetric",
        is_due: |at| at.turn < 6 && at.model.is_linear(),
        run: examples::patterned,
    },
    Technique {
        name: "changing one cell at a time",
        is_due: |at| at.model.is_linear(),
        run: examples::further,
    },
    Technique {
        name: "redoing one patch at a time",
        is_due: |at| at.model.is_linear(),
        run: patches::improve,
    },
    Technique {
        name: "small blocks, settled by exhaustion",
        is_due: |at| at.layout.is_of_cells && at.example.is_some(),
        run: |at| windows::refute(at, at.turn),
    },
    Technique {
        name: "an empty line",
        is_due: |at| at.layout.is_of_cells && at.turn < 4 && at.example.is_some(),
        run: lines::refute,
    },
    Technique { name: "branching", is_due: |_| true, run: |at| branching::search(at, Guide::Clashes) },
    Technique {
        name: "branching, with a weighted count in each case",
        is_due: |_| true,
        run: |at| branching::search(at, Guide::Weights),
    },
    Technique {
        name: "eliminating variables",
        is_due: |at| !at.is_finite && at.turn < 5,
        run: elimination::refute,
    },
];

/// The work on one question so far.
pub(crate) struct Attempt<'a> {
    model: &'a Model,
    layout: &'a Layout,
    wanted: Wanted,
    budget: &'a Budget,
    turn: u32,
    task: String,
    blocks: Vec<Block>,
    /// How many blocks there were when the weights were last sought.
    weighed: Option<usize>,
    /// How many sizes of window have been settled.
    windows: usize,
    /// The claims that remainders and lines have been tried on.
    tried_on: [Option<Span>; 2],
    /// Whether branching can prove anything, since every variable has a range.
    is_finite: bool,
    walk: Option<Walk>,
    /// The best example, after its value.
    pub example: Option<(i64, Vec<i64>)>,
    /// A value that nothing passes, and why.
    pub ceiling: Option<(i64, Bound)>,
    /// Why there is no example.
    pub refutation: Option<Bound>,
    /// The techniques that have run.
    pub tried: Vec<&'static str>,
}

impl<'a> Attempt<'a> {
    pub fn new(model: &'a Model, layout: &'a Layout, wanted: Wanted, budget: &'a Budget) -> Self {
        let by_ranges = Bound { blocks: Vec::new(), by: Ending::Sum(vec![(model.rules.len() as u32, 1)]) };
        let highest = model.range(&model.value).high.filter(|&high| high < i64::MAX / 2);
        Self {
            model,
            layout,
            wanted,
            budget,
            turn: 0,
            task: "looking for an example".to_owned(),
            blocks: Vec::new(),
            weighed: None,
            windows: 0,
            tried_on: [None; 2],
            is_finite: true,
            walk: None,
            example: None,
            ceiling: if matches!(wanted, Wanted::Best(_)) {
                highest.map(|high| (high, by_ranges))
            } else {
                None
            },
            refutation: None,
            tried: Vec::new(),
        }
    }

    /// Whether the question is answered.
    pub fn is_settled(&self) -> bool {
        match (&self.example, self.wanted) {
            (None, _) => self.refutation.is_some(),
            (Some(_), Wanted::Within(_)) => true,
            (Some((value, _)), Wanted::Best(_)) => {
                self.ceiling.as_ref().is_some_and(|(high, _)| high <= value)
            }
        }
    }

    /// Runs each technique that is due, until the question is answered or the value `enough` is reached.
    pub fn take_turn(&mut self, turn: u32, enough: Option<i64>) -> Result<(), Stopped> {
        self.turn = turn;
        for Technique { name, is_due, run } in TECHNIQUES {
            let has_enough = enough.is_some() && self.example.as_ref().map(|example| example.0) >= enough;
            if self.is_settled() || has_enough {
                break;
            }
            if is_due(self) {
                self.tried.extend((!self.tried.contains(&name)).then_some(name));
                // A technique that has used up its own steps leaves room for the next.
                run(self).or_else(|Stopped| self.budget.check())?;
            }
        }
        Ok(())
    }

    /// Puts an example and the bound that it has met in their simplest forms, as far as the time allows.
    pub fn simplify(&mut self) {
        let branches = |at: &Self| matches!(at.ceiling, Some((_, Bound { by: Ending::Cases(_), .. })));
        if !self.is_settled() || self.example.is_none() {
            return;
        }
        if self.layout.is_of_cells {
            let _ = examples::prefer_pattern(self);
        }
        if branches(self) && self.layout.is_of_cells {
            let kept = self.ceiling.take();
            self.turn = self.turn.max(2);
            // Whatever stops these leaves the bound as it was.
            let _ = windows::refute(self, 2).and_then(|()| lines::refute(self));
            if !self.is_settled() {
                self.ceiling = kept;
            }
        }
        if matches!(self.ceiling, Some((_, Bound { by: Ending::Sum(_), .. }))) {
            let _ = partition::refute(self);
        }
    }

    /// Keeps an example, if it is what is wanted next.
    pub fn offer(&mut self, values: Vec<i64>) {
        let value = self.model.value.value(&values, &[]).ok();
        if let Some(value) = value.filter(|&value| self.claim().contains(value) && value < i64::MAX / 2) {
            self.example = Some((value, values));
            self.describe();
        }
    }

    fn describe(&mut self) {
        if let (Wanted::Best(aim), Some((low, _)), Some((high, _))) =
            (self.wanted, &self.example, &self.ceiling)
        {
            let [one, other] = [low, high].map(|value| value * aim.sign());
            self.task = format!("closing the gap from {} to {}", one.min(other), one.max(other));
        }
    }

    /// Where the value of the next example must be.
    fn claim(&self) -> Span {
        match self.wanted {
            Wanted::Within(span) => span,
            Wanted::Best(_) => Span { low: self.example.as_ref().map(|(value, _)| value + 1), high: None },
        }
    }

    fn effort(&self) -> u64 {
        FIRST_TURN << (2 * self.turn)
    }

    /// A meter for so many times the effort of this turn.
    fn meter(&self, times: u64) -> Meter<'_> {
        self.budget.meter(&self.task).limited(times * self.effort())
    }

    /// The rules, a claim, and every block so far.
    fn facts(&self, claim: Span) -> Result<Facts<'a>, Stopped> {
        let mut facts = Facts::new(self.model, claim).map_err(|_| Stopped)?;
        facts.further.extend(self.blocks.iter().map(Block::rule));
        Ok(facts)
    }

    fn admit(&mut self, blocks: impl IntoIterator<Item = Block>) {
        self.blocks.extend(blocks);
    }

    /// Records that the facts cannot hold with a claim.
    fn refuted(&mut self, claim: Span, by: Ending) {
        self.refuted_with(claim, self.blocks.clone(), by);
    }

    fn refuted_with(&mut self, claim: Span, blocks: Vec<Block>, by: Ending) {
        let bound = pruned(self.model, Bound { blocks, by });
        match (self.wanted, claim.low) {
            (Wanted::Best(_), Some(low))
                if self.ceiling.as_ref().is_some_and(|(high, _)| *high < low - 1) => {}
            (Wanted::Best(_), Some(low)) => self.ceiling = Some((low - 1, bound)),
            _ => self.refutation = Some(bound),
        }
        self.describe();
    }
}

/// The bound without the blocks that it does not use. Cases use them all.
fn pruned(model: &Model, Bound { mut blocks, mut by }: Bound) -> Bound {
    let first = model.rules.len() as u32 + 1;
    let mut sums: Vec<&mut Combination> = match &mut by {
        Ending::Sum(weights) => vec![weights],
        Ending::Remainder { tight, weights } => vec![tight, weights],
        Ending::Cases(_) | Ending::Arithmetic(_) => return Bound { blocks, by },
    };
    let mut used: Vec<u32> = sums.iter().flat_map(|sum| sum.iter().map(|term| term.0)).collect();
    for (number, block) in (first..first + blocks.len() as u32).zip(&mut blocks).rev() {
        if let Reason::Otherwise(weights) = &mut block.reason
            && used.contains(&number)
        {
            used.extend(weights.iter().map(|term| term.0));
            sums.push(weights);
        }
    }
    used.retain(|&number| number >= first);
    used.sort_unstable();
    used.dedup();
    for (number, _) in sums.into_iter().flatten() {
        *number = used.binary_search(number).map_or(*number, |place| first + place as u32);
    }
    let mut numbers = first..;
    blocks.retain(|_| numbers.next().is_some_and(|number| used.binary_search(&number).is_ok()));
    Bound { blocks, by }
}

/// Why an example and a bound have not met.
pub(crate) fn unfinished(is_stopped: bool) -> String {
    let cause = if is_stopped { "The time ran out" } else { "The searches ended" };
    format!("{cause} before an example and a bound met.")
}

/// The budget less a tenth of its time, which is left for checking what has been proved when it runs out.
pub(crate) fn with_reserve(budget: &Budget) -> Budget {
    budget.remaining().map_or_else(|| budget.clone(), |left| budget.clone().with_time_limit(left - left / 10))
}
