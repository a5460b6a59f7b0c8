//! A formula for the losing positions, in words.

use std::collections::BTreeSet;

use impasse_puzzle::moves::{FIRST_LOCAL, Form, Local, Operation, Rule};
use impasse_puzzle::play::{Losing, Reply, is_misere};
use impasse_puzzle::theorem::{Formula, Linear};

use super::moves::Phrases;
use super::reasoning::Reasoning;
use crate::Block;
use crate::moves::names;
use crate::words::{capital, list, number, parity, some_of};

/// A formula that is about one sum, and for large values only about its remainder.
struct Periodic<'a> {
    sum: &'a Linear,
    modulus: i64,
    /// The remainders of the losing values.
    remainders: BTreeSet<i64>,
    has_exceptions: bool,
}

/// The sums that a formula compares, without their constants.
fn sums(formula: &Formula) -> Vec<Linear> {
    let mut sums = Vec::new();
    for atom in formula.atoms() {
        let (Formula::Zero(sum) | Formula::NotNegative(sum)) = atom else {
            sums.extend(if let Formula::Remainder { of, .. } = atom { of.clone() } else { Vec::new() });
            continue;
        };
        sums.push(Linear(Form { constant: 0, ..sum.0.clone() }));
    }
    let mut seen = BTreeSet::new();
    sums.retain(|sum| seen.insert(sum.clone()));
    sums
}

impl<'a> Periodic<'a> {
    fn of(formula: &'a Formula) -> Option<Self> {
        let (sum, modulus) = formula.atoms().into_iter().find_map(|atom| match atom {
            Formula::Remainder { of, modulus, .. } => Some((of.first()?, *modulus)),
            _ => None,
        })?;
        // Its truth for a large value that leaves a remainder.
        fn holds(formula: &Formula, remainder: u32, own: u32) -> Option<bool> {
            let each = |parts: &[Formula]| {
                parts.iter().map(|part| holds(part, remainder, own)).collect::<Option<Vec<_>>>()
            };
            match formula {
                Formula::Remainder { modulus, leaves, .. } => {
                    (*modulus == own).then_some(*leaves == remainder)
                }
                Formula::Zero(_) | Formula::NotNegative(_) => Some(false),
                Formula::Not(inner) => holds(inner, remainder, own).map(|truth| !truth),
                Formula::All(parts) => each(parts).map(|truths| !truths.contains(&false)),
                Formula::Any(parts) => each(parts).map(|truths| truths.contains(&true)),
                _ => None,
            }
        }
        let truths: Vec<bool> = (0..modulus.min(1_001))
            .map(|remainder| holds(formula, remainder, modulus))
            .collect::<Option<_>>()?;
        let remainders =
            (0..).zip(truths).filter(|&(_, truth)| truth).map(|(remainder, _)| remainder).collect();
        let has_exceptions = formula.atoms().iter().any(|atom| !matches!(atom, Formula::Remainder { .. }));
        (sums(formula).len() == 1 && modulus <= 1_000).then_some(Self {
            sum,
            modulus: modulus.into(),
            remainders,
            has_exceptions,
        })
    }
}

/// The new value of each cell under a rule with some choices, if those are all its locals that the values need.
fn updates(rule: &Rule, choose: &[Linear]) -> Option<Vec<(u32, Form)>> {
    let chosen: Vec<u32> = rule.chosen().collect();
    let value = |variable: u32| match variable {
        ..FIRST_LOCAL => Some(Form::variable(variable)),
        _ => Some(choose.get(chosen.iter().position(|&own| own == variable)?)?.0.clone()),
    };
    rule.updates.iter().map(|(cell, new)| Some((*cell, new.substituted(value).ok()?))).collect()
}

impl Reasoning<'_> {
    /// What a rule adds to a sum, if that is always the same.
    fn change(&self, sum: &Linear, rule: &Rule, choose: &[Linear]) -> Option<i64> {
        let mut change = Form::default();
        for (cell, new) in updates(rule, choose)? {
            if self.system.cells[cell as usize].modulus.is_some() {
                return None;
            }
            change = change.plus(sum.0.coefficient(cell), &new.plus(-1, &Form::variable(cell)).ok()?).ok()?;
        }
        change.as_number()
    }

    /// A reply, as an order.
    fn order(&self, reply: &Reply) -> String {
        let (system, rule) = (self.system, &self.system.rules[reply.rule]);
        let Some(updates) = updates(rule, &reply.choose) else {
            let speller = names::Speller::new(system, &rule.guard.locals);
            let chosen = rule.chosen().zip(&reply.choose).map(|(name, value)| {
                format!("{} = {}", speller.form(&Form::variable(name)), self.sum(value))
            });
            let values = list(
                [rule.binding.clone()].into_iter().filter(|binding| !binding.is_empty()).chain(chosen),
                "and",
            );
            return format!(
                "make move {}{}{values}",
                rule.statement + 1,
                if values.is_empty() { "" } else { " with " }
            );
        };
        let mut phrases = Phrases::default();
        // Effects are simultaneous.
        let is_stale =
            |new: &Form| updates.len() > 1 && updates.iter().any(|(cell, _)| new.coefficient(*cell) != 0);
        for (cell, new) in updates.clone() {
            let (name, spelt) = (names::cell(system, cell), |form: &Form| self.sum(&Linear(form.clone())));
            match new.plus(-1, &Form::variable(cell)).ok().and_then(|change| change.as_number()) {
                Some(by @ ..0) => phrases.add(format!("take {} from", number(-by)), name, String::new()),
                Some(by) => phrases.add(format!("add {} to", number(by)), name, String::new()),
                None if is_stale(&new) => {
                    phrases.add("bring".to_owned(), name, format!(" to what {} was", spelt(&new)))
                }
                None => phrases.add("bring".to_owned(), name, format!(" to {}", spelt(&new))),
            }
        }
        list(phrases.each(), "and")
    }

    /// Why no move leads from one losing position to another.
    fn cause(&self, proof: &Losing) -> String {
        let rules = &self.system.rules;
        let changes = |sum: &Linear| {
            rules
                .iter()
                .map(|rule| self.change(sum, rule, &[]).map(i64::abs))
                .collect::<Option<BTreeSet<_>>>()
        };
        let is_divisor = |rule: &Rule| {
            rule.guard.locals.iter().any(|local| matches!(local, Local::Result(Operation::Remainder, _, by) if by.as_number().is_none()))
        };
        let Some(periodic) = Periodic::of(&proof.losing) else {
            return match (&proof.losing, proof.losing.conjuncts()) {
                (Formula::Zero(_), _) => format!(", since it changes {}", self.sum(&sums(&proof.losing)[0])),
                (_, parts)
                    if parts
                        .iter()
                        .all(|part| matches!(part, Formula::Zero(_) | Formula::Remainder { .. })) =>
                {
                    ", since it spoils one of those conditions".to_owned()
                }
                _ => ", as trying each kind of move on each kind of losing position shows".to_owned(),
            };
        };
        let (sum, modulus) = (self.sum(periodic.sum), periodic.modulus);
        let small = if periodic.has_exceptions { "; the exceptions can be tried one by one" } else { "" };
        match changes(periodic.sum).map(|changes| or_so_on(&changes)) {
            Some(by)
                if periodic.remainders.len() == 1
                    && !periodic.has_exceptions
                    && rules.iter().all(|rule| {
                        self.change(periodic.sum, rule, &[]).is_some_and(|by| by % modulus != 0)
                    }) =>
            {
                format!(": it changes {sum} by {by}, and so never by a multiple of {modulus}")
            }
            Some(by) => format!(
                ": it changes {sum} by {by}, which does not lead from a losing remainder to a losing one{small}"
            ),
            None if modulus == 2 && periodic.remainders.contains(&1) && rules.iter().all(is_divisor) => {
                format!(": a divisor of an odd number is odd, so the move makes {sum} even")
            }
            None => format!(
                ": no change that it can make to {sum} leads from a losing remainder to a losing one{small}"
            ),
        }
    }

    /// The replies, each with the remainders that it serves where that can be said.
    fn replies(&self, proof: &Losing) -> Vec<String> {
        let plain = || proof.replies.iter().map(|reply| capital(&self.order(reply)) + ".").collect();
        let Some(Periodic { sum, modulus, remainders, has_exceptions }) = Periodic::of(&proof.losing) else {
            return plain();
        };
        let changes =
            proof.replies.iter().map(|reply| self.change(sum, &self.system.rules[reply.rule], &reply.choose));
        let Some(changes) = changes.collect::<Option<Vec<i64>>>() else { return plain() };
        let (mut lines, mut left) = (Vec::new(), Vec::from_iter(0..modulus));
        for (reply, change) in proof.replies.iter().zip(changes) {
            let serves = |own: &i64| {
                !remainders.contains(own)
                    && remainders.contains(&(own + change % modulus).rem_euclid(modulus))
            };
            let served: Vec<i64>;
            (served, left) = left.into_iter().partition(serves);
            lines.push(match served[..] {
                [] if has_exceptions => {
                    format!("Where those meet an exception, {} instead.", self.order(reply))
                }
                [] => continue,
                [only] if modulus == 2 => {
                    format!("If {} is {}, {}.", self.sum(sum), parity(only == 1), self.order(reply))
                }
                _ => format!(
                    "If {} leaves the remainder {}, {}.",
                    self.sum(sum),
                    list(served, "or"),
                    self.order(reply)
                ),
            });
        }
        lines.sort_by_key(|line| line.starts_with("Where"));
        lines
    }

    pub(super) fn losing(&self, proof: &Losing) -> Vec<Block> {
        const MOST_LINES: usize = 12;
        let opening = format!(
            "Call a position losing when {}.{}",
            self.speller.condition(&proof.losing),
            self.throughout(&proof.invariant)
        );
        let (other, end) = match is_misere(self.system) {
            true => (
                "any other position that has a move",
                "A losing position always has a move, so whoever is left with none is in another, and wins.",
            ),
            false => (
                "any other position",
                "Only a losing position can have no move, so whoever is always given one runs out.",
            ),
        };
        let steps = vec![
            format!("Every move from a losing position leaves one that is not losing{}.", self.cause(proof)),
            format!("From {other}, one of the replies below is allowed and leaves a losing one."),
            format!("{} {end}", self.play_ends(&proof.rank)),
        ];
        let mut replies = self.replies(proof);
        if replies.len() > MOST_LINES {
            replies.splice(3..replies.len() - 1, ["And so on.".to_owned()]);
        }
        [Block::Paragraph(opening), Block::Steps(steps)]
            .into_iter()
            .chain((!replies.is_empty()).then_some(Block::List(replies)))
            .collect()
    }

    pub(super) fn losing_reading(&self, proof: &Losing, state: &[i64]) -> Option<String> {
        let said = |sum: Linear| {
            let value = sum.0.value(state, &[]).ok()?;
            let left = Periodic::of(&proof.losing)
                .map(|periodic| format!(", with the remainder {}", value.rem_euclid(periodic.modulus)));
            Some(format!("{} is {}{}", self.sum(&sum), number(value), left.unwrap_or_default()))
        };
        let each: Vec<String> = sums(&proof.losing).into_iter().take(3).filter_map(said).collect();
        (!each.is_empty()).then(|| list(each, "and"))
    }

    pub(super) fn losing_hints(&self, proof: &Losing) -> [String; 2] {
        let sums = some_of(sums(&proof.losing).iter().map(|sum| self.sum(sum)), 4);
        let second = match Periodic::of(&proof.losing) {
            Some(periodic) => format!("Look at the remainder of {sums} on division by {}.", periodic.modulus),
            None if sums.is_empty() => "See whether any position is losing.".to_owned(),
            None => format!("Look at {sums}."),
        };
        [second, format!("Try to leave a position where {}.", self.speller.condition(&proof.losing))]
    }
}

/// "1, 3 or 4"; "1 to 9"; "1, 2, 4, 8 and so on".
fn or_so_on(numbers: &BTreeSet<i64>) -> String {
    match (numbers.first(), numbers.last()) {
        (Some(first), Some(last)) if numbers.len() > 3 && last - first + 1 == numbers.len() as i64 => {
            format!("{first} to {last}")
        }
        (_, Some(last)) if numbers.len() > 8 => {
            format!(
                "{}, ... or {}",
                Vec::from_iter(numbers.iter().take(5).map(number)).join(", "),
                number(last)
            )
        }
        _ => list(numbers.iter().map(number), "or"),
    }
}
