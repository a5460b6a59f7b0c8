//! Taking moves back, so that a search can also start from the goal.

use impasse_puzzle::moves::{Condition, Form, Rule, State, System};

/// For each rule, the old value of each cell that it sets in terms of the new position.
pub struct Undo(Vec<Vec<(u32, Form)>>);

impl Undo {
    /// `None` unless each rule leads to a position from at most one other.
    pub fn of(system: &System) -> Option<Self> {
        let is_plain =
            !system.has_contents() && system.clock.is_none_or(|clock| clock.allowed.high.is_some());
        is_plain.then(|| system.rules.iter().map(inverse).collect::<Option<_>>().map(Self))?
    }

    /// Shows `visit` each position from which one move leads to this one. Returns false if a number grew
    /// too large to tell.
    pub fn predecessors(&self, system: &System, state: &[i64], mut visit: impl FnMut(&State)) -> bool {
        let (mut before, mut after, mut whole) = (State::new(), State::new(), true);
        for (rule, inverse) in system.rules.iter().zip(&self.0) {
            // Most rules set some cell to a constant that it does not now hold.
            let held = |cell: u32, value: i64| system.cells[cell as usize].store(value);
            if rule.updates.iter().any(|(cell, new)| {
                new.as_number().is_some_and(|new| held(*cell, new) != Some(state[*cell as usize]))
            }) {
                continue;
            }
            before.clear();
            before.extend_from_slice(state);
            let restored = inverse.iter().all(|(cell, old)| {
                let old = old
                    .value(state, &[])
                    .inspect_err(|_| whole = false)
                    .ok()
                    .and_then(|old| held(*cell, old));
                old.map(|old| before[*cell as usize] = old).is_some()
            });
            if restored && system.apply(rule, &before, &[], &mut after) == Ok(true) && after == state {
                visit(&before);
            }
        }
        whole
    }
}

fn inverse(rule: &Rule) -> Option<Vec<(u32, Form)>> {
    let is_set = |variable: u32| rule.updates.binary_search_by_key(&variable, |&(cell, _)| cell).is_ok();
    let old = |cell: u32| {
        let required = rule.guard.condition.conjuncts().iter().find_map(|part| match part {
            Condition::Zero(form) if form.terms == [(cell, 1)] => Some(Form::number(-form.constant)),
            _ => None,
        });
        required.or_else(|| {
            let is_copy = |new: &Form| {
                new.coefficient(cell).abs() == 1
                    && new.terms.iter().all(|&(other, _)| other == cell || !is_set(other))
            };
            let (copy, new) = rule.updates.iter().find(|(_, new)| is_copy(new))?;
            let sign = new.coefficient(cell);
            Form::sum([(sign, &Form::variable(*copy)), (-sign, new), (1, &Form::variable(cell))]).ok()
        })
    };
    let is_small = rule.guard.locals.is_empty() && rule.updates.len() <= 256;
    is_small.then(|| rule.updates.iter().map(|&(cell, _)| Some((cell, old(cell)?))).collect())?
}
