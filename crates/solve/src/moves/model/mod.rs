//! A puzzle as regions of integer vectors, and affine changes to them.
//!
//! It errs on one side only: it may allow moves that the puzzle does not, but never the other way round.
//! The techniques search in it. The checker states its obligations afresh, and uses none of this.

mod encoded;
mod facts;
mod products;

use std::sync::Arc;

use impasse_puzzle::moves::{
    Condition, Domain, Effort, Encoding, Form, MAX_MOVES, Span, System, TooLarge, linear,
};

use crate::arithmetic::{Region, Solutions};

/// What can be said of a puzzle in affine terms. Every move of the puzzle is an instance of some
/// transition, and every goal lies in one of the goal regions.
#[derive(Debug, Clone)]
pub struct Model {
    /// What follows the puzzle's own cells.
    pub encoding: Option<Encoding>,
    /// The puzzle's cells, and then those of the encoding.
    pub cells: Arc<[Domain]>,
    /// The moves.
    pub transitions: Vec<Transition>,
    /// The goal.
    pub goals: Vec<Region>,
}

/// One case of a rule.
#[derive(Debug, Clone)]
pub struct Transition {
    /// The number of the rule.
    pub rule: usize,
    /// Where it applies.
    pub region: Region,
    /// The solutions of the region's equations.
    pub solutions: Solutions,
    /// What it adds to each cell that it may change.
    pub changes: Vec<(u32, Form)>,
}

impl Transition {
    /// The new value of a cell.
    pub fn after(&self, cell: u32) -> Result<Form, TooLarge> {
        let change = self.changes.iter().filter(|(other, _)| *other == cell).map(|(_, change)| (1, change));
        Form::sum(change)?.plus(1, &Form::variable(cell))
    }

    /// What it adds to a weighted sum.
    pub fn change(&self, weights: &[i64]) -> Result<Form, TooLarge> {
        Form::sum(
            self.changes
                .iter()
                .map(|(cell, change)| (weights.get(*cell as usize).copied().unwrap_or(0), change)),
        )
    }
}

impl Model {
    /// The model of a system under an encoding, or `None` if that does not apply.
    pub fn of(
        system: &System,
        encoding: Option<Encoding>,
        effort: &mut Effort,
    ) -> Result<Option<Self>, TooLarge> {
        let Some(added) = encoding.map_or(Some(Vec::new()), |encoding| encoding.cells(system)) else {
            return Ok(None);
        };
        let cells = system.cells.iter().copied().chain(added).collect();
        let mut model = Self { encoding, cells, transitions: Vec::new(), goals: Vec::new() };
        for (number, rule) in system.rules.iter().enumerate() {
            for transition in
                model.cases_of(number, linear(system, encoding, &rule.guard)?, &rule.updates, effort)?
            {
                let Some(encoding) = encoding else {
                    model.transitions.push(transition);
                    continue;
                };
                for (region, added) in encoded::refine(encoding, system, rule, &transition, effort)? {
                    if let Some(solutions) = region.solutions(effort)? {
                        let changes = [transition.changes.clone(), added].concat();
                        model.transitions.push(Transition { rule: number, region, solutions, changes });
                    }
                }
            }
            if model.transitions.len() > 2 * MAX_MOVES {
                return Err(TooLarge);
            }
        }
        if let Some(goal) = &system.goal {
            for mut case in model.everywhere().cases(&linear(system, encoding, goal)?, effort)? {
                let implied = encoding
                    .map(|encoding| encoded::implied(encoding, system, &mut case, effort))
                    .transpose()?;
                model.goals.extend(case.cases(&Condition::all(implied.unwrap_or_default()), effort)?);
            }
        }
        Ok(Some(model))
    }

    /// All positions.
    pub fn everywhere(&self) -> Region {
        Region::new(Arc::clone(&self.cells))
    }

    /// The cases in which a rule is allowed, each with what it adds to the puzzle's cells.
    fn cases_of(
        &self,
        rule: usize,
        guard: Condition,
        updates: &[(u32, Form)],
        effort: &mut Effort,
    ) -> Result<Vec<Transition>, TooLarge> {
        let domain = |cell: u32| self.cells.get(cell as usize).copied().ok_or(TooLarge);
        let mut parts = vec![guard];
        for (cell, new) in updates {
            if let Domain { span, modulus: None } = domain(*cell)? {
                parts.push(span.holds(new)?);
            }
        }
        let mut transitions = Vec::new();
        for mut region in self.everywhere().cases(&Condition::all(parts), effort)? {
            let mut changes = Vec::new();
            for (cell, new) in updates {
                let mut change = new.plus(-1, &Form::variable(*cell))?;
                if let Some(modulus) = domain(*cell)?.modulus {
                    let range = region.range(new);
                    let [low, high] = [range.low, range.high].map(|end| end?.checked_div_euclid(modulus));
                    let wraps = Span { low, high };
                    change = change
                        .plus(-modulus, &wraps.fixed().map_or_else(|| region.fresh(wraps), Form::number))?;
                }
                changes.push((*cell, change));
            }
            if let Some(solutions) = region.solutions(effort)? {
                transitions.push(Transition { rule, region, solutions, changes });
            }
        }
        Ok(transitions)
    }
}
