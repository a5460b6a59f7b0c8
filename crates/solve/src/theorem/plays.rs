//! A `.puzzle` game for all values of its letters: one proof divides all positions, and so the starts.

use impasse_algo::Budget;
use impasse_check::play::Division;
use impasse_puzzle::moves::{Form, Lettered, System, TooLarge};
use impasse_puzzle::play::{self, Heaps, Reply, Values};
use impasse_puzzle::theorem::{Case, Derivation, Formula, Linear, Proof, Question, Subject, Text, Theorem};
use impasse_puzzle::{Certificate, Claim, Invalid, Outcome, Verdict};

use super::cases::{Part, theorem};
use super::never;
use crate::describe::points;
use crate::play::{derive_for_text, finding, for_letters, tables};

pub(super) fn solve(question: &Question, text: &Text, budget: &Budget) -> Option<Theorem> {
    let strategy = match text.lettered() {
        Some(lettered) => for_letters(lettered.into(), budget)?,
        None => play::Proof::Grundy { tables: tables(&Heaps::of(text.long_row()?)?, &[None], true, budget)? },
    };
    of_strategy(question, strategy)
}

/// The theorem that follows from a proof about all positions, if the checker accepts that.
pub fn of_strategy(question: &Question, strategy: play::Proof) -> Option<Theorem> {
    let Subject::Puzzle(text) = &question.about else { return None };
    let mut derivation = Derivation::default();
    let Division { within, losing } = derive_for_text(text, &strategy, &mut derivation).ok()??;
    let within = simplified(question, &within);
    let lost = Formula::all([within.clone(), simplified(question, &losing)]);
    let least: Vec<i64> = text.letters().iter().map(|&(_, least)| least).collect();
    let points = points(&least, [1, 5_000, 80, 18, 9, 6, 4].get(least.len()).copied()?);
    let proof = Proof::Strategy { strategy: Box::new(strategy), derivation };
    let is_met = |formula: &Formula| points.iter().any(|point| formula.holds(point) == Ok(true));
    let won = Formula::all([within, lost.negated()]);
    let mut parts: Vec<Part> = [(lost.clone(), Verdict::Second), (won, Verdict::First)]
        .into_iter()
        .filter(|(when, _)| is_met(when))
        .map(|(when, verdict)| Part::new(when, verdict, proof.clone()))
        .collect();
    if !never(question, &[&Formula::any(parts.iter().map(|part| part.when.clone())).negated()]) {
        parts.push(Part::open());
    }
    let condition = if is_met(&lost) { lost.negated() } else { Formula::constant(true) };
    Some(theorem(question, condition, parts, &points))
}

/// A formula without the comparisons that the least values of the letters settle.
fn simplified(question: &Question, formula: &Formula) -> Formula {
    let each = |parts: &[Formula]| Vec::from_iter(parts.iter().map(|part| simplified(question, part)));
    match formula {
        Formula::Not(inner) => simplified(question, inner).negated(),
        Formula::All(parts) => Formula::all(each(parts)),
        Formula::Any(parts) => Formula::any(each(parts)),
        Formula::Zero(_) | Formula::NotNegative(_) if never(question, &[formula]) => Formula::constant(false),
        Formula::Zero(_) | Formula::NotNegative(_) if never(question, &[&formula.negated()]) => {
            Formula::constant(true)
        }
        atom => atom.clone(),
    }
}

/// The certificate for some values: the theorem's proof, with those in place of the letters.
pub(super) fn instance(text: &Text, case: &Case, values: &[i64]) -> Result<Certificate, Invalid> {
    let (rules, tried) = (text.at(values)?, vec!["the theorem, which leaves these values open".to_owned()]);
    let puzzle = play::Puzzle::new(rules, Vec::new())?;
    let proof = match (&case.proof, text.lettered()) {
        (Some(Proof::Strategy { strategy, .. }), Some(lettered)) => {
            Instance { lettered, system: puzzle.system(), sums: sums(lettered, values) }.proof(strategy).ok()
        }
        (Some(Proof::Strategy { strategy, .. }), None) => Some(of_row(strategy, puzzle.system())),
        _ => None,
    };
    let found = proof.and_then(|proof| finding(&puzzle, proof, &Budget::default()));
    let outcome = found.map_or(Outcome::Unknown { tried }, Outcome::Found);
    Ok(Claim { puzzle: puzzle.into(), outcome }.into())
}

/// A short row may have no room for the longer moves, so it needs only the values up to its own length.
fn of_row(strategy: &play::Proof, row: &System) -> play::Proof {
    let play::Proof::Grundy { tables } = strategy else { return strategy.clone() };
    let laws = Heaps::of(row).map_or(0, |heaps| heaps.laws.len());
    let shortened = |table: &Values| match table.values.get(..=row.cells.len()) {
        Some(values) => Values { values: values.to_vec(), repeats: None },
        None => table.clone(),
    };
    play::Proof::Grundy { tables: tables.iter().take(laws).map(shortened).collect() }
}

/// What each variable of a proof with letters is in an instance: the letters, the cells, and what follows those.
fn sums(lettered: &Lettered, values: &[i64]) -> Vec<Form> {
    let variables = lettered.system.cells.len() + impasse_puzzle::moves::MAX_NESTING;
    values.iter().copied().map(Form::number).chain((0..variables as u32).map(Form::variable)).collect()
}

struct Instance<'a> {
    lettered: &'a Lettered,
    system: &'a System,
    sums: Vec<Form>,
}

impl Instance<'_> {
    fn proof(&self, strategy: &play::Proof) -> Result<play::Proof, TooLarge> {
        let (mut proof, sums) = (strategy.clone(), &self.sums);
        match &mut proof {
            play::Proof::Length(own) => {
                (own.invariant, own.rank) = (own.invariant.of(sums)?, own.rank.of(sums)?);
                own.parity = own.parity.as_ref().map(|parity| parity.of(sums)).transpose()?;
                own.moves = self.replies(&own.moves)?;
            }
            play::Proof::HeapLength(own) => own.moves = self.replies(&own.moves)?,
            play::Proof::Losing(own) => {
                (own.invariant, own.rank) = (own.invariant.of(sums)?, own.rank.of(sums)?);
                (own.losing, own.replies) = (own.losing.of(sums)?, self.replies(&own.replies)?);
            }
            play::Proof::Nim(own) => {
                (own.invariant, own.rank) = (own.invariant.of(sums)?, own.rank.of(sums)?);
                own.heaps = own.heaps.iter().map(|heap| heap.of(sums)).collect::<Result<_, _>>()?;
                own.takes =
                    own.takes.iter().map(|replies| self.replies(replies)).collect::<Result<_, _>>()?;
            }
            play::Proof::HeapNim { moves } => *moves = self.replies(moves)?,
            _ => {}
        }
        Ok(proof)
    }

    /// A choice up to a letter is a list of rules in an instance, so one reply may become several.
    fn replies(&self, replies: &[Reply]) -> Result<Vec<Reply>, TooLarge> {
        let mut own = Vec::new();
        for reply in replies {
            let general = self.lettered.system.rules.get(reply.rule).ok_or(TooLarge)?;
            let choose: Vec<Linear> =
                reply.choose.iter().map(|choice| choice.of(&self.sums)).collect::<Result<_, _>>()?;
            let rules =
                self.system.rules.iter().enumerate().filter(|(_, rule)| rule.statement == general.statement);
            for (number, rule) in rules {
                let listed = general.chosen().count().saturating_sub(rule.chosen().count());
                let (fixed, free) = choose.split_at_checked(listed).ok_or(TooLarge)?;
                let fits = match listed {
                    0 => rule.with.len() != general.with.len() || rule.with == general.with,
                    _ => fixed
                        .iter()
                        .filter_map(|choice| choice.0.as_number())
                        .all(|value| rule.with.contains(&value)),
                };
                own.extend(fits.then(|| Reply { rule: number, choose: free.to_vec() }));
            }
        }
        Ok(own)
    }
}
