//! The search for a refutation.
//!
//! In each case it narrows bounds, takes the one option that they leave of any choice, solves the equations
//! and eliminates variables. If that closes nothing, it divides the case by the latest choice, or else by
//! halving a range. A case that is closed without its own assumption closes the others of its fork too.
//! The work can be exponential, and with unbounded variables a true obligation may be missed.

mod bounds;
mod case;
mod log;

use std::borrow::Cow;

use impasse_puzzle::moves::{Condition, Effort, Form, TooLarge};
use impasse_puzzle::refutation::{Combination, Obligation, Refutation, Step};

use super::{MOST_CASES, Solutions};
use case::Case;
use log::{Branch, Id, Log, Tree};

/// The most forks within one another, not counting those with just one live case.
const DEEPEST: usize = 1000;
/// A case of this size has its variables merged before any range is halved.
const WORTH_MERGING: usize = 48;

/// What one case of a fork assumes.
type Assumptions<'a> = Vec<Cow<'a, Condition>>;

/// A refutation of an obligation, if one is found. Where cases may be left open, each fixes the variables
/// that are wanted, and states every other value that the bounds fix.
pub fn refute(obligation: Obligation<'_>, effort: &mut Effort) -> Option<Refutation> {
    let mut case = Case::new(obligation.cells);
    let mut next = 2 * obligation.cells.len() as Id;
    for premise in obligation.premises.iter().flat_map(|premise| premise.flattened()) {
        case.assume(next, Cow::Borrowed(premise));
        next += 1;
    }
    let mut prover = Prover { obligation, log: Log::new(next), effort, opened: 0, depth: 0, breadth: 1 };
    let root = prover.search(case).ok()?;
    Some(prover.log.refutation(root))
}

struct Prover<'a, 'e> {
    obligation: Obligation<'a>,
    log: Log,
    effort: &'e mut Effort,
    /// How many cases have been left open.
    opened: usize,
    /// The number of forks above the case at hand, and the product of their sizes.
    depth: usize,
    breadth: usize,
}

/// A choice of which the bounds left one option, which the search went on in.
struct Forced {
    fact: Id,
    branches: Vec<Branch>,
    live: usize,
}

impl<'a> Prover<'a, '_> {
    /// The tree that deals with a case.
    fn search(&mut self, mut case: Case<'a>) -> Result<usize, TooLarge> {
        let (mut forced, opened) = (Vec::new(), self.opened);
        let mut tree = loop {
            self.effort.spend(2 * case.size())?;
            if let Err(parts) = case.propagate(&mut self.log) {
                break self.clash(parts);
            }
            let before = forced.len();
            if let Some(closed) = self.take_forced(&mut case, &mut forced)? {
                break closed;
            }
            if forced.len() == before {
                break self.divide(case)?;
            }
        };
        for Forced { fact, mut branches, live } in forced.into_iter().rev() {
            if self.opened > opened || self.log.is_needed(&branches[live].assumed) {
                let dead = branches.iter().enumerate().filter(|&(place, _)| place != live);
                dead.for_each(|(_, branch)| self.log.keep_all(branch.tree));
                branches[live].tree = tree;
                tree = self.log.plant(Tree::Fork(Step::Cases(fact), branches));
                self.log.keep(tree);
            }
        }
        Ok(tree)
    }

    fn clash(&mut self, parts: Combination) -> usize {
        let tree = self.log.plant(Tree::Clash(parts));
        self.log.keep(tree);
        tree
    }

    /// Assumes the option of each choice that has just one left. A choice with none closes the case.
    fn take_forced(
        &mut self,
        case: &mut Case<'a>,
        forced: &mut Vec<Forced>,
    ) -> Result<Option<usize>, TooLarge> {
        for (fact, choice) in std::mem::take(&mut case.choices) {
            if case.bounds.entail(choice) {
                continue;
            }
            if !case.bounds.allow(choice) {
                let tree = self.exclude(case, fact, choice)?;
                self.log.keep_all(tree);
                return Ok(Some(tree));
            }
            let options = options(choice)?;
            self.effort.spend(4 * options.len())?;
            let mut allowed = (0..options.len()).filter(|&place| is_allowed(case, &options[place]));
            let (Some(live), None) = (allowed.next(), allowed.next()) else {
                case.choices.push((fact, choice));
                continue;
            };
            let mut branches = Vec::new();
            for (place, option) in options.iter().enumerate() {
                branches.push(if place == live {
                    Branch { assumed: self.log.assume(option.len()), tree: 0 }
                } else {
                    self.dead(case, option)?
                });
            }
            for (assumed, condition) in branches[live].assumed.clone().zip(&options[live]) {
                case.assume(assumed, condition.clone());
            }
            forced.push(Forced { fact, branches, live });
        }
        Ok(None)
    }

    /// The branch of an option that the bounds do not allow.
    fn dead(&mut self, case: &Case<'a>, option: &[Cow<'_, Condition>]) -> Result<Branch, TooLarge> {
        let assumed = self.log.assume(option.len());
        let (fact, part) =
            assumed.clone().zip(option).find(|(_, part)| !case.bounds.allow(part)).ok_or(TooLarge)?;
        Ok(Branch { assumed, tree: self.exclude(case, fact, part)? })
    }

    /// The tree that closes a case by a fact that its bounds do not allow.
    fn exclude(&mut self, case: &Case<'a>, fact: Id, condition: &Condition) -> Result<usize, TooLarge> {
        let tree = match condition {
            Condition::Zero(form) | Condition::NotNegative(form) => {
                let sign = if case.bounds.is_below(form, 1, 0) { 1 } else { -1 };
                Tree::Clash([(fact, sign)].into_iter().chain(case.bounds.cancelling(form, sign)).collect())
            }
            choice => {
                let branches = options(choice)?.into_iter().map(|option| self.dead(case, &option));
                Tree::Fork(Step::Cases(fact), branches.collect::<Result<_, _>>()?)
            }
        };
        Ok(self.log.plant(tree))
    }

    /// The tree of a case in which bounds alone decide nothing more.
    fn divide(&mut self, mut case: Case<'a>) -> Result<usize, TooLarge> {
        let solutions = match case.eliminate(&mut self.log, self.effort)? {
            Ok(solutions) => solutions,
            Err(parts) => return Ok(self.clash(parts)),
        };
        if let Some(place) =
            case.choices.iter().rposition(|(_, choice)| self.is_worth_dividing(choice, &solutions))
        {
            let (fact, choice) = case.choices.remove(place);
            return self.fork(&case, Step::Cases(fact), options(choice)?);
        }
        let variable = match self.obligation.open {
            Some(wanted) => {
                match wanted.iter().find(|&&variable| case.bounds.span(variable).fixed().is_none()) {
                    Some(&variable) => variable,
                    None => return self.open(case),
                }
            }
            None if case.merged.is_none() && case.size() >= WORTH_MERGING => {
                case.merge(&mut self.log);
                return self.search(case);
            }
            None => case.narrowest().ok_or(TooLarge)?,
        };
        let most = cut(&case, variable, &solutions).ok_or(TooLarge)?;
        let members = case.merged.as_ref().and_then(|merged| merged.get(&variable).cloned());
        let over = Form::variable(variable).less(most)?;
        let halves =
            [over.times(-1)?, over.less(1)?].map(|half| vec![Cow::Owned(Condition::NotNegative(half))]);
        self.fork(&case, Step::Split(members.unwrap_or_else(|| vec![variable]), most), halves.into())
    }

    fn is_worth_dividing(&self, choice: &Condition, solutions: &Solutions) -> bool {
        let ways = match choice {
            Condition::Any(options) => options.len(),
            Condition::NotZero(form) if solutions.reduce(form).is_ok_and(|form| !form.can_vanish()) => {
                return false;
            }
            _ => 2,
        };
        self.obligation.open.is_none() || self.breadth == 1 || self.breadth.saturating_mul(ways) <= MOST_CASES
    }

    fn fork(
        &mut self,
        case: &Case<'a>,
        step: Step,
        options: Vec<Assumptions<'a>>,
    ) -> Result<usize, TooLarge> {
        if self.depth == DEEPEST {
            return Err(TooLarge);
        }
        let above = (self.depth, self.breadth);
        let live = options.iter().filter(|option| is_allowed(case, option)).count();
        let mut branches = Vec::new();
        for option in options {
            if !is_allowed(case, &option) {
                let branch = self.dead(case, &option)?;
                self.log.keep_all(branch.tree);
                branches.push(branch);
                continue;
            }
            let (mut narrower, opened) = (case.clone(), self.opened);
            let assumed = self.log.assume(option.len());
            assumed.clone().zip(option).for_each(|(fact, condition)| narrower.assume(fact, condition));
            (self.depth, self.breadth) = (above.0 + 1, above.1.saturating_mul(live));
            let tree = self.search(narrower)?;
            (self.depth, self.breadth) = above;
            if self.opened == opened && !self.log.is_needed(&assumed) {
                return Ok(tree);
            }
            branches.push(Branch { assumed, tree });
        }
        let tree = self.log.plant(Tree::Fork(step, branches));
        self.log.keep(tree);
        Ok(tree)
    }

    fn open(&mut self, mut case: Case<'a>) -> Result<usize, TooLarge> {
        let cells = self.obligation.cells;
        self.effort.spend(64 + cells.len())?;
        let constant =
            (0..).zip(cells).filter(|(_, domain)| domain.span.fixed().is_some()).map(|(cell, _)| cell);
        let variables: Vec<u32> = case.bounds.narrowed().chain(constant).collect();
        let equations =
            variables.into_iter().filter_map(|variable| case.bounds.equation(variable, &mut self.log));
        let equations = equations.map(|end| end.fact).collect();
        self.opened += 1;
        let tree = self.log.plant(Tree::Open(equations));
        self.log.keep(tree);
        Ok(tree)
    }
}

/// What each case of a choice assumes, as the kernel has it.
fn options(choice: &Condition) -> Result<Vec<Assumptions<'_>>, TooLarge> {
    Ok(match choice {
        Condition::Any(options) => {
            options.iter().map(|option| option.flattened().into_iter().map(Cow::Borrowed).collect()).collect()
        }
        Condition::NotZero(form) => [form.less(1)?, form.times(-1)?.less(1)?]
            .map(|side| vec![Cow::Owned(Condition::NotNegative(side))])
            .into(),
        _ => return Err(TooLarge),
    })
}

fn is_allowed(case: &Case<'_>, option: &[Cow<'_, Condition>]) -> bool {
    option.iter().all(|part| case.bounds.allow(part))
}

/// The top of the lower half of a variable's range: beside the one value that the equations leave it, if
/// they leave just one, and else the middle.
fn cut(case: &Case<'_>, variable: u32, solutions: &Solutions) -> Option<i64> {
    let span = case.bounds.span(variable);
    let (low, width) = (span.low?, span.width()?);
    let rise = solutions.reduce(&Form::variable(variable)).and_then(|form| form.less(low)).ok()?;
    let step = rise.step(0);
    let least = rise.constant.checked_rem_euclid(step).unwrap_or(rise.constant);
    let is_settled = (step == 0 || step > width) && (0..=width).contains(&least);
    Some(low + if is_settled { (least - 1).max(0) } else { width / 2 })
}
