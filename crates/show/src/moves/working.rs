//! Why each kind of move keeps a weighted sum: the line of arithmetic, read off the rules that the checker followed.

use std::collections::BTreeSet;

use impasse_puzzle::moves::{
    Condition, Encoding, FIRST_LOCAL, Fact, Form, Keeps, Local, Operation, Rule, Shape, System,
};

use super::names::{self, Speller};
use crate::process::working::statements;
use crate::words::{list, some_of};

/// The most different amounts that are listed, and the most terms of a line.
const MOST_AMOUNTS: usize = 6;
const MOST_TERMS: usize = 8;

/// One weighted sum, with what it is called and its weights as they are told.
pub struct Sum<'a> {
    pub system: &'a System,
    pub fact: &'a Fact,
    pub name: &'a str,
    pub weights: &'a [i64],
    /// Whether its weights are in a picture, and not in its name.
    pub is_pictured: bool,
}

impl Sum<'_> {
    fn weight(&self, cell: u32) -> i64 {
        self.weights[cell as usize]
    }

    /// The cells of a rule that have a weight, each with what the rule adds to it.
    fn changes(&self, rule: &Rule) -> Option<Vec<(u32, Form)>> {
        let weighed = rule.updates.iter().filter(|(cell, _)| self.weight(*cell) != 0);
        weighed
            .map(|(cell, new)| Some((*cell, settled(rule, &new.plus(-1, &Form::variable(*cell)).ok()?)?)))
            .collect()
    }

    fn total(&self, rule: &Rule) -> Option<Form> {
        Form::sum(self.changes(rule)?.iter().map(|(cell, change)| (self.weight(*cell), change))).ok()
    }

    /// "flips 0 or 2 of those cells", where it is the parity of some bits.
    fn flips(&self, rules: &[Rule]) -> Option<String> {
        let is_flip = |(cell, change): &(u32, Form)| {
            self.system.cells[*cell as usize].modulus == Some(2)
                && *change == Form { terms: vec![(*cell, -2)], constant: 1 }
        };
        let flipped = |rule: &Rule| {
            self.changes(rule).filter(|changes| changes.iter().all(is_flip)).map(|changes| changes.len())
        };
        let counts: BTreeSet<usize> = rules.iter().map(flipped).collect::<Option<_>>()?;
        let fits = self.fact.modulus() == 2
            && counts.len() <= MOST_AMOUNTS
            && counts.last() > Some(&0)
            && counts.iter().all(|count| count % 2 == 0);
        fits.then(|| format!("flips {} of the cells that it counts, an even number", list(counts, "or")))
    }

    /// "only exchanges cells of one weight".
    fn exchanges(&self, rules: &[Rule]) -> Option<String> {
        let is_level = |rule: &Rule| {
            let sources = self.system.permutation(rule);
            sources.is_some_and(|sources| {
                (0..).zip(sources).all(|(cell, source)| self.weight(cell) == self.weight(source))
            })
        };
        let is_small = rules.len().saturating_mul(self.system.cells.len()) <= 1_000_000;
        (is_small && rules.iter().all(is_level)).then(|| "only exchanges cells that count alike".to_owned())
    }

    /// "divides it by 2", where every cell of the sum is divided, or multiplied, by one number.
    fn scales(&self, rule: &Rule) -> Option<String> {
        let scale = |(cell, new): &(u32, Form)| match (new.terms.as_slice(), new.constant) {
            (&[(own, times)], 0) if own == *cell => Some(("multiplies", times)),
            (&[(local, 1)], 0) => match rule.guard.locals.get(local.checked_sub(FIRST_LOCAL)? as usize)? {
                Local::Result(Operation::Quotient, whole, by) if whole.as_variable() == Some(*cell) => {
                    let is_exact =
                        rule.guard.condition.forms().contains(&&whole.plus(-by.as_number()?, new).ok()?);
                    is_exact.then_some(("divides", by.as_number()?))
                }
                _ => None,
            },
            _ => None,
        };
        let weighed = (0..self.system.cells.len() as u32).filter(|&cell| self.weight(cell) != 0);
        let scales = weighed
            .map(|cell| scale(rule.updates.iter().find(|(set, _)| *set == cell)?))
            .collect::<Option<BTreeSet<_>>>()?;
        let (&(verb, by), 1) = (scales.first()?, scales.len()) else { return None };
        let is_coprime = num_integer::gcd(by, self.fact.modulus()) == 1;
        let reason = if verb == "divides" && is_coprime {
            format!(", which has no factor in common with {}", self.fact.modulus())
        } else {
            String::new()
        };
        Some(format!("{verb} {} by {by}{reason}", self.name))
    }

    /// "adds -3 or 0 to it", with the arithmetic of one instance.
    fn adds(&self, rules: &[Rule]) -> Option<String> {
        let wraps = |rule: &Rule| {
            rule.updates.iter().any(|(cell, _)| {
                self.weight(*cell) != 0
                    && self.system.cells[*cell as usize].modulus.is_some_and(|own| own != self.fact.modulus())
            })
        };
        if rules.iter().any(wraps) {
            return None;
        }
        let totals: Vec<Form> = rules.iter().map(|rule| self.total(rule)).collect::<Option<_>>()?;
        let size = |rule: &Rule| self.changes(rule).map_or(0, |changes| changes.len());
        let (rule, total) = rules
            .iter()
            .zip(&totals)
            .rev()
            .max_by_key(|(rule, total)| (**total != Form::default(), size(rule)))?;
        let (speller, changes) = (Speller::new(self.system, &rule.guard.locals), self.changes(rule)?);
        if changes.is_empty() {
            return Some("changes nothing that it counts".to_owned());
        }
        let each = changes.iter().map(|(cell, change)| {
            let weight = if self.is_pictured && changes.iter().any(|(other, _)| self.weight(*other) != 1) {
                format!(" (of weight {})", self.weight(*cell))
            } else {
                String::new()
            };
            format!("{} to {}{weight}", speller.form(change), names::cell(self.system, *cell))
        });
        // The cells of a board have long names, and a sum of one cell needs no working.
        let is_drawn = self.system.arrays.iter().any(|array| array.shape == Shape::Layer);
        let is_itself = matches!(*changes, [(cell, _)] if names::cell(self.system, cell) == self.name);
        let worked = (changes.len() <= MOST_TERMS && !is_drawn && !is_itself).then(|| {
            format!("adds {}, and so {} to {}", some_of(each, MOST_TERMS), speller.form(total), self.name)
        });
        let amounts = totals
            .iter()
            .map(Form::as_number)
            .collect::<Option<BTreeSet<i64>>>()
            .filter(|amounts| amounts.len() <= MOST_AMOUNTS);
        match (amounts, worked) {
            (_, Some(worked)) if rules.len() == 1 => Some(worked),
            (Some(amounts), Some(worked)) => {
                Some(format!("adds {} to {}; one, for example, {worked}", list(amounts, "or"), self.name))
            }
            (Some(amounts), None) => Some(format!("adds {} to {}", list(amounts, "or"), self.name)),
            (None, worked) => worked.map(|worked| format!("of this kind, for example, {worked}")),
        }
    }

    /// A sentence for each kind of move of which something short can be said.
    pub fn lines(&self, encoding: Option<Encoding>) -> Vec<String> {
        let is_own = self.fact.weights[self.system.cells.len()..].iter().all(|&weight| weight == 0);
        match encoding {
            _ if is_own => self.lines_of_cells(),
            Some(Encoding::Sign { token: None }) => self.lines_of_swaps(),
            _ => Vec::new(),
        }
    }

    fn lines_of_cells(&self) -> Vec<String> {
        let lines = statements(self.system).filter_map(|(name, rules)| {
            let scaled = if let [only] = rules { self.scales(only) } else { None };
            let is_single = matches!(&self.fact.keeps, Keeps::Among { values, .. } if values.len() == 1);
            let told = scaled
                .or_else(|| self.flips(rules))
                .or_else(|| if is_single { self.exchanges(rules) } else { None });
            Some(format!("{name} {}.", told.or_else(|| self.adds(rules))?))
        });
        lines.collect()
    }

    fn lines_of_swaps(&self) -> Vec<String> {
        let swaps = statements(self.system).filter_map(|(name, rules)| {
            let swaps = rules.iter().take(400).map(|rule| Some(swaps(&self.system.permutation(rule)?)));
            let swaps = swaps
                .collect::<Option<BTreeSet<usize>>>()
                .filter(|swaps| swaps.len() <= MOST_AMOUNTS && rules.len() <= 400)?;
            Some(format!("{name} comes to {} swaps.", list(swaps, "or")))
        });
        let swaps = Vec::from_iter(swaps);
        let reason = (!swaps.is_empty()).then(|| "Each swap changes the parity of inversions.".to_owned());
        reason.into_iter().chain(swaps).collect()
    }
}

/// A form with the values that a rule's own condition gives its cells.
fn settled(rule: &Rule, form: &Form) -> Option<Form> {
    let roots = rule
        .guard
        .condition
        .conjuncts()
        .iter()
        .filter_map(|part| if let Condition::Zero(equation) = part { equation.root() } else { None });
    roots.into_iter().try_fold(form.clone(), |form, (cell, value)| {
        form.plus(-form.coefficient(cell), &Form::variable(cell).less(value).ok()?).ok()
    })
}

/// The fewest swaps that make a permutation.
fn swaps(sources: &[u32]) -> usize {
    let (mut order, mut swaps) = (sources.to_vec(), 0);
    for place in 0..order.len() {
        while order[place] as usize != place {
            let other = order[place] as usize;
            order.swap(place, other);
            swaps += 1;
        }
    }
    swaps
}
