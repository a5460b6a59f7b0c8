//! A common divisor that every goal has, that no move creates, and that the start lacks.
//!
//! "The cells are not all multiples of p" is no fact about one sum, but its opposite is a set of such
//! facts, and the checker can follow those backwards. The candidates are the small primes, and those
//! that divide the cells of the first goal. Each costs a pass over the moves.

use std::collections::BTreeSet;

use impasse_puzzle::moves::{Fact, Keeps, Rule};
use num_integer::Integer;

use super::{Attempt, Synthesis};

/// The most cells, and the greatest prime that is found by trial.
const MOST_CELLS: usize = 16;
const GREATEST_FACTOR: i64 = 100_000;

pub fn uncreated(synthesis: &mut Synthesis<'_>) -> Attempt<Vec<Fact>> {
    let (model, cells) = (synthesis.model, synthesis.cells());
    // The count of moves is no part of the position, and nor is a cell that no move touches.
    let clock = synthesis.system.clock.map(|clock| clock.cell);
    let touched = synthesis.system.rules.iter().flat_map(Rule::cells);
    let own = BTreeSet::from_iter(touched.filter(|&cell| Some(cell) != clock));
    if own.len() > MOST_CELLS {
        return Ok(None);
    }
    let Some(goal) = model.goals.first() else { return Ok(None) };
    let fixed = own.iter().filter_map(|&cell| goal.span(cell).fixed()?.checked_abs());
    let divisor = fixed.fold(0, |divisor: i64, value| divisor.gcd(&value));
    let factors = (2..=if divisor == 0 { 13 } else { divisor.min(GREATEST_FACTOR) })
        .filter(|factor| divisor % factor == 0);
    for modulus in factors.chain((divisor > GREATEST_FACTOR).then_some(divisor)) {
        synthesis.budget.check()?;
        let multiple = |&cell: &u32| Fact {
            weights: (0..cells).map(|other| i64::from(other == cell as usize)).collect(),
            keeps: Keeps::Among { modulus, values: vec![0] },
        };
        let facts: Vec<Fact> = own.iter().map(multiple).collect();
        if facts.iter().all(|fact| fact.is_well_formed(cells))
            && facts.iter().any(|fact| fact.holds(&synthesis.starts[0]) == Ok(false))
            && model.goals_satisfy(&facts, &mut synthesis.effort)?
            && model.entry(&facts, &mut synthesis.effort)?.is_none()
        {
            return Ok(Some(facts));
        }
    }
    Ok(None)
}
