//! Which guesses can be proved, and how few of them are enough. The checker states each obligation.

use impasse_algo::Budget;
use impasse_check::process::{Allowed, at_every_start, kept, leave_only, read};
use impasse_check::{Kernel, Rejection};
use impasse_puzzle::moves::process::{Comparison, Fact};
use impasse_puzzle::moves::{Effort, Exact, System, parts};

use crate::arithmetic::refute;
use crate::induction::{self, thinned};

/// The prover's steps for one question, and for all of them.
const EFFORT: usize = 1_500_000;
const ALL_EFFORT: usize = 150_000_000;

/// A fact that may be kept by every move.
struct Guess {
    fact: Fact,
    read: Comparison,
    is_kept_alone: bool,
    /// Whether it is assumed in the proofs of the others.
    helps: bool,
}

pub struct Prover<'a> {
    system: &'a System,
    budget: &'a Budget,
    left: usize,
    /// The steps for one question.
    pub effort: usize,
}

impl<'a> Prover<'a> {
    pub fn new(system: &'a System, budget: &'a Budget) -> Self {
        Self { system, budget, left: ALL_EFFORT, effort: EFFORT }
    }

    /// Whether a check passes with the prover behind the kernel.
    pub fn shows(&mut self, check: impl FnOnce(&mut Kernel<'_>) -> Result<(), Rejection>) -> bool {
        if self.left == 0 || self.budget.check().is_err() {
            return false;
        }
        let mut effort = Effort::of(self.effort);
        let mut supply = |obligation: impasse_puzzle::refutation::Obligation<'_>| {
            self.budget.check().ok().and_then(|()| refute(obligation, &mut effort))
        };
        let mut kernel = Kernel::new(&mut supply);
        kernel.effort = Effort::of(16 * EFFORT);
        let is_shown = check(&mut kernel).is_ok();
        let spent = (16 * EFFORT - kernel.effort.left()) / 4;
        self.left = self.left.saturating_sub(spent + self.effort - effort.left());
        is_shown
    }

    /// The same, for a check of some facts.
    pub fn shows_of(
        &mut self,
        facts: &[Fact],
        check: impl FnOnce(&System, &[Comparison], &mut Kernel<'_>) -> Result<(), Rejection>,
    ) -> bool {
        let system = self.system;
        self.shows(|kernel| check(system, &read(system, facts)?, kernel))
    }

    pub fn holds_at_start(&mut self, start: &[Exact], fact: &Fact) -> bool {
        self.shows_of(std::slice::from_ref(fact), |system, facts, kernel| {
            at_every_start(system, start, facts, kernel)
        })
    }

    pub fn are_kept(&mut self, facts: &[Fact]) -> bool {
        self.shows_of(facts, |system, facts, kernel| kept(system, facts, facts, kernel))
    }

    pub fn leave_only(&mut self, facts: &[Fact], allowed: &Allowed) -> bool {
        self.shows_of(facts, |system, facts, kernel| leave_only(system, facts, allowed, kernel))
    }

    /// The most of some facts that keep one another true: those that may break are dropped until none does.
    pub fn inductive(&mut self, facts: Vec<Fact>) -> Vec<Fact> {
        let system = self.system;
        let mut guesses = Vec::new();
        for fact in facts {
            let Ok(read) = fact.read(system) else { continue };
            let own = std::slice::from_ref(&read);
            let is_kept_alone = self.shows(|kernel| kept(system, own, own, kernel));
            // Remainders and extremes seldom help another fact, and cost the prover most.
            let is_extreme = matches!(parts::call(&fact.quantity), Some(("min" | "max" | "gcd" | "lcm", ..)));
            guesses.push(Guess { helps: fact.modulus == 0 && !is_extreme, is_kept_alone, fact, read });
        }
        let left = induction::inductive(guesses, &mut |all, guess| {
            let helpers =
                all.iter().filter(|other| other.helps).chain([guess]).map(|other| other.read.clone());
            let own = std::slice::from_ref(&guess.read);
            guess.is_kept_alone || self.shows(|kernel| kept(system, &Vec::from_iter(helpers), own, kernel))
        });
        left.into_iter().map(|guess| guess.fact).collect()
    }

    /// Few of some facts that keep one another true, which are enough and still do; the plainest are kept.
    pub fn fewest(
        &mut self,
        facts: &[Fact],
        are_enough: &mut dyn FnMut(&mut Self, &[Fact]) -> bool,
    ) -> Option<Vec<Fact>> {
        // A short list is easier for the prover than the whole.
        let lengths = std::iter::successors(Some(0), |&length| {
            (length < facts.len()).then(|| facts.len().min(2 * length + 1))
        });
        let mut lists = Vec::from_iter(lengths.map(|length| facts[..length].to_vec()));
        lists.insert(lists.len().min(3), facts.iter().filter(|fact| fact.modulus == 0).cloned().collect());
        lists.dedup();
        let enough = lists.into_iter().find(|list| are_enough(self, list))?;
        let needed = thinned(enough, &mut |others, _| are_enough(self, others));
        if self.are_kept(&needed) {
            return Some(needed);
        }
        let mut helpers = facts
            .iter()
            .filter(|fact| !needed.contains(fact))
            .map(|helper| [needed.as_slice(), std::slice::from_ref(helper)].concat());
        if let Some(both) = helpers.find(|both| self.are_kept(both)) {
            return Some(both);
        }
        Some(thinned(facts.to_vec(), &mut |others, fact| !needed.contains(fact) && self.are_kept(others)))
    }
}
