//! The least lattice around the start that the moves never leave (Karr, Granger).
//!
//! It finds what no single unchanged sum does: facts that keep one another true, as when two jugs both
//! hold multiples of 3, and facts that hold because they rule a move out. The lattice grows by the image
//! of each move until nothing is added, which takes about as many rounds as there are cells.

use impasse_algo::separation::{Combination, Invariants, clutter, fold, value};
use impasse_puzzle::moves::{Fact, Keeps};
use num_integer::Integer;

use super::lattice::{self, Coset};
use super::{Attempt, GaveUp, Synthesis};

/// The most cells, and the most cells times transitions.
const MOST_CELLS: usize = 64;
const MOST_WORK: usize = 100_000;

/// Generators of the lattice, with the facts that describe it.
pub fn close(synthesis: &mut Synthesis<'_>) -> Attempt<(Vec<Combination>, Vec<Fact>)> {
    let (cells, start) = (synthesis.cells(), synthesis.starts[0].clone());
    if cells > MOST_CELLS || cells * synthesis.model.transitions.len() > MOST_WORK {
        return Ok(None);
    }
    let from_start = |other: &Vec<i64>| {
        fold((0..).zip(other.iter().zip(&start).map(|(end, start)| end.saturating_sub(*start))), |cell| cell)
    };
    let mut generators: Vec<Combination> = synthesis.starts.iter().map(from_start).collect();
    let meter = &mut synthesis.budget.meter("closing a lattice under the moves").limited(50_000_000);
    loop {
        let facts = lattice::basis(synthesis, &Invariants::of(cells, &generators, meter)?)?;
        let before = generators.len();
        for transition in &synthesis.model.transitions {
            if facts.iter().all(|fact| transition.respects(fact) == Ok(true)) {
                continue;
            }
            synthesis.budget.check()?;
            for case in transition.region.assuming(&facts, &mut synthesis.effort)? {
                let Some(solutions) = case.solutions(&mut synthesis.effort)? else { continue };
                let ways =
                    (0..).zip(&start).map(|(cell, &value)| Ok((cell, transition.after(cell)?.less(value)?)));
                let is_new = |vector: &Combination| {
                    facts
                        .iter()
                        .any(|fact| !value(vector, &fact.weights).is_multiple_of(&fact.modulus().into()))
                };
                generators.extend(Coset::of(&solutions, ways)?.vectors().filter(is_new));
            }
            if generators.len() > before + cells {
                break;
            }
        }
        if generators.len() == before {
            return Ok(Some((generators, facts)));
        }
    }
}

pub fn reachable(synthesis: &mut Synthesis<'_>) -> Attempt<Vec<Fact>> {
    let Some((generators, all)) = close(synthesis)? else { return Ok(None) };
    if !synthesis.proves(&all)? {
        return Ok(None);
    }
    for facts in tidier(synthesis, &all)? {
        if let Ok(Some(facts)) = synthesis.fewest(facts) {
            return Ok(Some(facts));
        }
    }
    match lattice::separate(synthesis, &generators, true) {
        Ok(Some(facts)) if facts.len() == 1 => Ok(Some(facts)),
        _ => synthesis.fewest(all),
    }
}

/// Weaker facts that may be enough: that some counts are all 0, or what is constant of each cell alone.
fn tidier(synthesis: &Synthesis<'_>, all: &[Fact]) -> Result<Vec<Vec<Fact>>, GaveUp> {
    let mut alone: Vec<Fact> = all
        .iter()
        .filter(|fact| fact.weights.iter().filter(|&&weight| weight != 0).count() == 1)
        .cloned()
        .collect();
    alone.sort_by_key(|fact| clutter(&fact.weights));
    let is_zero = |fact: &&Fact| fact.keeps == Keeps::Among { modulus: 0, values: vec![0] };
    let is_empty = |cell: usize| {
        synthesis.model.cells[cell].span.low == Some(0)
            && alone.iter().filter(is_zero).any(|fact| fact.weights[cell] != 0)
    };
    let empty = synthesis.constant((0..synthesis.cells()).map(|cell| is_empty(cell).into()).collect(), 0)?;
    Ok(vec![vec![empty], alone])
}
