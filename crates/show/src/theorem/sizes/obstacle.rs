//! A weighted sum that tells the start from every goal, with what each move does to it.

use std::collections::{BTreeMap, BTreeSet};

use impasse_check::process::Polynomial;
use impasse_check::sizes::{Term, Totals, changes, totals};
use impasse_puzzle::moves::{Addition, Effort, Exact, Form, Layout, Target, written_sum};
use impasse_puzzle::theorem::{Class, Factor, Linear, Weighting};

use super::{AnySize, MOST_CLASSES, Speller, is_mark, left_out};
use crate::Block;
use crate::moves::names;
use crate::words::{leaving, list, parity, some_of};

impl AnySize<'_> {
    fn polynomial(&self, polynomial: &Polynomial) -> String {
        let mut terms = Vec::from_iter(polynomial.terms());
        terms.sort_by_key(|(monomial, _)| std::cmp::Reverse(monomial.len()));
        written_sum(terms.into_iter().map(|(monomial, times)| {
            let mut text = match times.abs() {
                size if monomial.is_empty() || (size.is_whole() && size != Exact::ONE) => size.to_string(),
                size if size.is_whole() => String::new(),
                size => format!("({size})"),
            };
            for power in monomial.chunk_by(u32::eq) {
                text += &self.spare[power[0] as usize];
                text += &if power.len() > 1 { format!("^{}", power.len()) } else { String::new() };
            }
            (*times < Exact::ZERO, text)
        }))
    }

    /// What a factor says of a cell: a condition if it is 0 or 1, and else a number.
    fn factor(&self, factor: &Factor) -> String {
        let is_bag = self.puzzle.layout == Layout::Bag;
        let indices = if is_bag { &["x"] } else { self.indices() };
        match factor {
            Factor::Index(axis) => indices.get(*axis).copied().unwrap_or_default().to_owned(),
            Factor::Lines { axis, lines } => {
                let side = self.puzzle.sides.get(*axis).cloned().unwrap_or_default();
                let index = |&line: &i8| {
                    self.of_letters(
                        &Form::number(line.into()).plus((line < 0).into(), &side).unwrap_or_default(),
                    )
                };
                format!(
                    "{} is {}",
                    indices.get(*axis).copied().unwrap_or_default(),
                    list(lines.iter().map(index), "or")
                )
            }
            Factor::Repeating { along, numbers } => {
                let sum = names::sum(
                    along
                        .iter()
                        .zip(indices)
                        .map(|(&times, index)| (times.into(), (*index).to_owned()))
                        .filter(|term| term.0 != 0),
                    0,
                );
                let leaves = |wanted: i8| {
                    let own = Vec::from_iter((0..numbers.len()).filter(|&place| numbers[place] == wanted));
                    format!("{sum} {}", leaving(&own, numbers.len()))
                };
                if is_mark(factor) {
                    return leaves(1);
                }
                let each = BTreeSet::from_iter(numbers.iter().filter(|&&number| number != 0));
                let each = each.into_iter().rev().map(|&number| format!("{number} where {}", leaves(number)));
                list(each.chain(numbers.contains(&0).then(|| "0 elsewhere".to_owned())), "and")
            }
        }
    }

    /// The quantity, as what follows "Let S be".
    pub(super) fn quantity(&self, factors: &[Factor]) -> (String, String) {
        let (noun, cell, name) = (self.noun(), self.cell(), &self.puzzle.name);
        let (marks, numbers): (Vec<&Factor>, Vec<&Factor>) =
            factors.iter().partition(|factor| is_mark(factor));
        let marks = list(marks.into_iter().map(|factor| self.factor(factor)), "and");
        let weight = Vec::from_iter(numbers.iter().map(|factor| self.factor(factor))).join(", times ");
        let only = if marks.is_empty() { String::new() } else { format!(" where {marks}") };
        match (self.puzzle.layout, factors) {
            (Layout::Bag, []) => (String::new(), "the size of the bag".to_owned()),
            (Layout::Bag, [Factor::Index(_)]) => {
                (String::new(), "the sum of the numbers in the bag".to_owned())
            }
            (Layout::Bag, _) if weight.is_empty() => {
                (String::new(), format!("how many numbers x the bag has{only}"))
            }
            (Layout::Bag, _) => (
                format!("Give each number x{only} the weight {weight}. "),
                "the total weight of the bag".to_owned(),
            ),
            (_, []) if self.is_bit() => (String::new(), format!("the number of {noun}s where {name} is 1")),
            (_, []) => (String::new(), format!("the sum of all the {cell}")),
            _ if weight.is_empty() && self.is_bit() => {
                (format!("Mark each {cell}{only}. "), format!("the number of marked {noun}s that are 1"))
            }
            _ if weight.is_empty() => {
                (format!("Mark each {cell}{only}. "), format!("the sum over the marked {noun}s"))
            }
            _ => (
                format!(
                    "Give each {cell}{only} the weight {weight}{}. ",
                    if only.is_empty() { "" } else { "; the others weigh 0" }
                ),
                format!("the sum of the {cell}, each times its weight"),
            ),
        }
    }

    pub(super) fn obstacle(&self, weighting: &Weighting, classes: &[Class]) -> Vec<Block> {
        let (total, modulus) = (&self.spare[self.spare.len() - 1], &weighting.modulus.0);
        let (marking, quantity) = self.quantity(&weighting.factors);
        let mut seen: BTreeMap<usize, BTreeSet<(usize, Vec<Term>)>> = BTreeMap::new();
        for class in classes {
            let mut note = |kind: usize, terms| {
                seen.entry(self.puzzle.moves[kind].statement).or_default().insert((kind, terms));
            };
            changes(self.puzzle, weighting, class, &mut Effort::default(), &mut note)
                .expect("the proof was checked");
        }
        let mut steps =
            Vec::from_iter(seen.iter().map(|(statement, cases)| {
                format!("Move {} {}.", statement + 1, self.change(weighting, cases))
            }));
        let kept = match modulus.as_number() {
            Some(0) => format!("{total} never changes"),
            Some(2) => format!("{total} keeps its parity"),
            _ => format!("{total} keeps its remainder on division by {}", self.of_letters(modulus)),
        };
        steps.push(if seen.is_empty() {
            format!("No move is allowed at all, so {total} never changes.")
        } else {
            format!("So {kept}.")
        });
        if let Target::One { value, is_partial: true, .. } = &self.puzzle.goal {
            steps.push(format!(
                "No move changes the sum of all the {}, which is {value}, and none is negative. So in a goal one {} holds {value} and the others 0.",
                self.cell(), self.noun(), value = self.of_letters(value)
            ));
        }
        let compared =
            classes.iter().take(MOST_CLASSES).map(|class| match totals(self.puzzle, weighting, class) {
                Some(totals) => {
                    format!(
                        "For {}, {total} starts as {}.",
                        self.class(class),
                        self.compared(weighting, &totals)
                    )
                }
                None => format!("For {}, that sets the start apart from every goal.", self.class(class)),
            });
        steps.extend(compared.chain(left_out(classes.len())));
        vec![
            Block::Paragraph(format!("It cannot be done. {marking}Let {total} be {quantity}.")),
            Block::Steps(steps),
        ]
    }

    /// What the cases of one move statement do to the quantity.
    fn change(&self, weighting: &Weighting, cases: &BTreeSet<(usize, Vec<Term>)>) -> String {
        let total = &self.spare[self.spare.len() - 1];
        let numbers = |(_, terms): &(usize, Vec<Term>)| {
            let each = terms.iter().map(|(add, weight)| weight.as_number()?.small()?.checked_mul(*add));
            each.collect::<Option<Vec<i64>>>()
        };
        let numbers = cases.iter().map(numbers).collect::<Option<Vec<_>>>();
        let is_index = matches!(weighting.factors[..], [Factor::Index(_)]);
        let (Some(numbers), false) = (numbers, is_index) else {
            let kinds = BTreeSet::from_iter(cases.iter().map(|(kind, _)| *kind));
            let lines = kinds
                .into_iter()
                .map(|kind| self.by_indices(weighting, &self.puzzle.moves[kind]))
                .collect::<Option<Vec<_>>>();
            let modulus = self.of_letters(&weighting.modulus.0);
            return match lines {
                Some(lines) if self.puzzle.layout == Layout::Ring => format!(
                    "changes {total} by {}, and by {} more or less for a step past the end of the ring",
                    options(lines),
                    self.of_letters(&self.puzzle.sides[0])
                ),
                Some(lines) => format!("changes {total} by {}", options(lines)),
                None if self.is_bit() && weighting.factors.iter().all(is_mark) => {
                    format!(
                        "flips an even number of {}{}s",
                        if weighting.factors.is_empty() { "" } else { "marked " },
                        self.noun()
                    )
                }
                None if modulus == "0" => "changes cells whose weights add up to 0".to_owned(),
                None => format!("changes cells whose weights add up to a multiple of {modulus}"),
            };
        };
        if self.is_bit() && weighting.factors.iter().all(is_mark) {
            let flipped = BTreeSet::from_iter(
                numbers.iter().map(|terms| terms.iter().map(|term| term.abs()).sum::<i64>()),
            );
            let marked = if weighting.factors.is_empty() { "" } else { "marked " };
            return format!("flips {} {marked}{}s, an even number", list(flipped, "or"), self.noun());
        }
        let line = |mut terms: Vec<i64>| {
            terms.retain(|&term| term != 0);
            terms.sort_by_key(|&term| -term);
            let result: i128 = terms.iter().map(|&term| i128::from(term)).sum();
            let written = written_sum(terms.iter().map(|term| (*term < 0, term.unsigned_abs().to_string())));
            (result, if terms.len() > 1 { format!("{written} = {result}") } else { result.to_string() })
        };
        let lines = BTreeSet::from_iter(numbers.into_iter().map(line));
        format!("changes {total} by {}", options(lines.into_iter().map(|(_, line)| line).collect()))
    }

    /// What a move does to a sum whose weights are the indices, in the names of its binders.
    fn by_indices(&self, weighting: &Weighting, kind: &Addition) -> Option<String> {
        let [Factor::Index(axis)] = weighting.factors[..] else { return None };
        let names = Vec::from_iter(
            self.letters.iter().cloned().chain(kind.binders.iter().map(|binder| binder.name.clone())),
        );
        let terms = kind.spots.iter().map(|spot| {
            if spot.is_optional || spot.place.contains(&None) {
                return None;
            }
            Some((spot.add, spot.place.get(axis)?.as_ref()?))
        });
        let (mut terms, speller) = (terms.collect::<Option<Vec<_>>>()?, Speller::plain(&names));
        terms.sort_by_key(|&(add, _)| add < 0);
        let written = names::sum(
            terms.iter().map(|&(add, index)| (add, names::bracketed(&speller.sum(&Linear(index.clone()))))),
            0,
        );
        Some(format!("{written} = {}", speller.sum(&Linear(Form::sum(terms).ok()?))))
    }

    /// The quantity at the start, and why a goal has another.
    fn compared(
        &self,
        weighting: &Weighting,
        Totals { start, goal, modulus, remainders }: &Totals,
    ) -> String {
        let total = &self.spare[self.spare.len() - 1];
        let leaves = |remainder: &Polynomial| match (modulus.as_number(), remainder.as_number()) {
            (Some(0), _) => String::new(),
            (Some(2), Some(number)) => format!(", which is {}", parity(number != Exact::ZERO)),
            _ if remainder.is_zero() => format!(", a multiple of {}", self.sum(modulus)),
            _ => {
                format!(", which leaves {} on division by {}", self.polynomial(remainder), self.sum(modulus))
            }
        };
        let at_start = format!("{}{}", self.polynomial(start), leaves(&remainders[0]));
        match (&self.puzzle.goal, goal) {
            (Target::Equal, Some(weights)) if weights.is_zero() => {
                format!(
                    "{at_start}. The weights add up to 0, so with all {}s equal {total} would be 0",
                    self.noun()
                )
            }
            (Target::Equal, Some(weights)) if self.polynomial(weights) == self.sum(modulus) => {
                format!(
                    "{at_start}. With all {}s equal it would be a multiple of {}",
                    self.noun(),
                    self.sum(modulus)
                )
            }
            (Target::Equal, Some(weights)) => format!(
                "{at_start}. With all {}s equal it would be a multiple of {}{}",
                self.noun(),
                self.polynomial(weights),
                leaves(&remainders[1])
            ),
            (_, Some(goal)) => format!(
                "{at_start}. In the goal it would be {}{}",
                self.polynomial(goal),
                leaves(&remainders[1])
            ),
            (Target::One { value, .. }, None) if weighting.factors.iter().all(is_mark) => format!(
                "{at_start}. In a goal it would be 0 or {}, and neither has that remainder",
                self.of_letters(value)
            ),
            (Target::One { value, .. }, None) => format!(
                "{at_start}. In a goal it would be {} times the weight of one {}, which never has that remainder",
                names::bracketed(&self.of_letters(value)),
                self.noun()
            ),
            (_, None) => at_start,
        }
    }
}

/// Lines of arithmetic, one of which applies.
fn options(lines: Vec<String>) -> String {
    if lines.len() > 8 { some_of(lines, 8) } else { list(lines, "or") }
}
