//! Rules that ask some bits to be 0 or 1, and then set or flip some bits.

use std::collections::BTreeMap;

use crate::moves::{Condition, Form, Rule, Span, System};

/// All that such a rule does.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Pattern {
    /// What each cell must hold.
    pub needs: BTreeMap<u32, bool>,
    /// What each cell that it changes then holds, or `None` if it is flipped.
    pub leaves: BTreeMap<u32, Option<bool>>,
}

impl Pattern {
    /// The pattern of each rule, if all cells are bits and all rules are such. A rule that is never allowed has none.
    pub fn of_all(system: &System) -> Option<Vec<Option<Self>>> {
        let are_bits = system.cells.iter().all(|domain| domain.span == Span::between(0, 1));
        if !are_bits || system.has_contents() {
            return None;
        }
        system.rules.iter().map(|rule| Self::of(system, rule)).collect()
    }

    fn of(system: &System, rule: &Rule) -> Option<Option<Self>> {
        if !rule.guard.locals.is_empty() {
            return None;
        }
        let mut needs = Vec::new();
        for condition in rule.guard.condition.flattened() {
            needs.extend(pinned(condition)?);
        }
        for (cell, form) in &rule.updates {
            if system.cells.get(*cell as usize)?.modulus.is_none() && form.terms == [(*cell, 1)] {
                // A cell that does not wrap can only be raised from 0, or lowered from 1.
                needs.extend((form.constant.abs() == 1).then_some((*cell, form.constant < 0)));
            }
        }
        let mut pattern = Self { needs: needs.iter().copied().collect(), ..Self::default() };
        if needs.iter().any(|(cell, bit)| pattern.needs.get(cell) != Some(bit)) {
            return Some(None);
        }
        for (cell, form) in &rule.updates {
            let new = match pattern.value(form) {
                Some(value) => match system.cells.get(*cell as usize)?.store(value) {
                    Some(stored) => Some(stored == 1),
                    None => return Some(None),
                },
                None if form.terms == [(*cell, -1)] && form.constant == 1 => None,
                None => return None,
            };
            if new.is_none() || pattern.needs.get(cell).copied() != new {
                pattern.leaves.insert(*cell, new);
            }
        }
        Some(Some(pattern))
    }

    /// The value of a form, if the pattern fixes all its cells.
    fn value(&self, form: &Form) -> Option<i64> {
        let add = |sum: i64, &(cell, times): &(u32, i64)| {
            sum.checked_add(times * i64::from(*self.needs.get(&cell)?))
        };
        form.terms.iter().try_fold(form.constant, add)
    }
}

/// The bits that a condition asks for, if it holds of just one value of each of its cells.
fn pinned(condition: &Condition) -> Option<Vec<(u32, bool)>> {
    let extreme = |form: &Form, sign: i64| {
        let bits = form.terms.iter().map(|&(cell, times)| (cell, times.signum() == sign));
        let counted = form.terms.iter().filter(|(_, times)| times.signum() == sign);
        let value = counted.map(|&(_, times)| i128::from(times)).sum::<i128>() + i128::from(form.constant);
        (value == 0).then(|| bits.collect::<Vec<_>>())
    };
    match condition {
        Condition::Zero(form) => extreme(form, 1).or_else(|| extreme(form, -1)),
        Condition::NotNegative(form) => extreme(form, 1),
        Condition::NotZero(form) if form.terms.len() == 1 => {
            let barred = extreme(form, 1).or_else(|| extreme(form, -1))?;
            Some(barred.into_iter().map(|(cell, bit)| (cell, !bit)).collect())
        }
        _ => None,
    }
}
