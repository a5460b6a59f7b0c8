//! Games in which no choice matters, since the number of moves is fixed, or its parity is.
//!
//! The number of moves that are left is guessed by solving linear equations: each move lowers it by 1, and it is 0
//! at the end. That takes time cubic in the number of cells.

use std::collections::{BTreeMap, BTreeSet};

use impasse_puzzle::moves::{Form, Rewrite, World};
use impasse_puzzle::play::{HeapLength, Length, Proof, Reply};
use impasse_puzzle::theorem::Linear;

use super::Solver;

/// Equations are solved modulo this prime, and the solution is then read as small integers.
const PRIME: i64 = 2_147_483_647;
const MOST_CELLS: usize = 700;
/// The choices that are tried, to show that a move is left.
const SMALL: [i64; 3] = [1, 0, 2];

pub(super) fn find(solver: &Solver<'_>) -> Option<Proof> {
    if solver.system.world == World::Bag && solver.system.is_impartial() {
        return of_heaps(solver);
    }
    if !solver.is_plain() || solver.survey().ends.is_empty() {
        return None;
    }
    let moves = small_moves(solver, 0);
    let length = |rank: Linear, parity: Option<Linear>| {
        let moves = &moves;
        solver.proved(move |invariant| {
            Proof::Length(Length {
                invariant,
                rank: rank.clone(),
                parity: parity.clone(),
                moves: moves.clone(),
            })
        })
    };
    moves_left(solver, PRIME).and_then(|left| length(left, None)).or_else(|| {
        let parity = moves_left(solver, 2)?;
        length(solver.rank()?, Some(parity))
    })
}

/// Each rule that takes so many numbers from a bag, with small values for its other choices.
fn small_moves(solver: &Solver<'_>, taken: usize) -> Vec<Reply> {
    let mut moves = Vec::new();
    for (number, rule) in solver.system.rules.iter().enumerate() {
        if matches!(rule.rewrite, Some(Rewrite::Bag { taken: own, .. }) if own != taken) {
            continue;
        }
        let choices = rule.chosen().count().saturating_sub(taken);
        let values = SMALL.iter().take(if choices == 0 { 1 } else { SMALL.len() });
        moves.extend(
            values.map(|&value| Reply { rule: number, choose: vec![Linear::number(value); choices] }),
        );
    }
    moves
}

/// A sum that, modulo a prime, each surveyed move lowers by 1 and that is 0 at each end.
fn moves_left(solver: &Solver<'_>, prime: i64) -> Option<Linear> {
    let survey = solver.survey();
    let differs =
        |&cell: &u32| survey.ends.iter().any(|end| end[cell as usize] != survey.ends[0][cell as usize]);
    let cells: BTreeSet<u32> =
        (0..solver.system.cells.len() as u32).filter(differs).chain(survey.changed()).collect();
    // Late unknowns are left at 0 where they can be: those that the ends hold, and last the constant.
    let mut cells = Vec::from_iter(cells);
    cells.sort_by_key(|&cell| survey.ends.iter().any(|end| end[cell as usize] != 0));
    if cells.len() > MOST_CELLS {
        return None;
    }
    let places: BTreeMap<u32, usize> = cells.iter().copied().zip(0..).collect();
    let mut equations = Equations { prime, pivots: vec![None; cells.len() + 1] };
    for change in &survey.changes {
        let mut row = vec![0; cells.len()];
        change.iter().for_each(|(cell, by)| row[places[cell]] = *by);
        equations.add([row, vec![0, -1]].concat())?;
        solver.budget.check().ok()?;
    }
    for end in &survey.ends {
        equations.add(cells.iter().map(|&cell| end[cell as usize]).chain([1, 0]).collect())?;
    }
    let mut weights = equations.solution();
    if !weights.iter().all(|weight| weight.abs() < 1 << 24) {
        return None;
    }
    let constant = weights.pop()?;
    Form::of(cells.into_iter().zip(weights).collect(), constant).ok().map(Linear)
}

/// Linear equations modulo a prime, in echelon form. The last number of a row is its right side.
struct Equations {
    prime: i64,
    pivots: Vec<Option<Vec<i64>>>,
}

impl Equations {
    /// Adds an equation, unless it contradicts the others.
    fn add(&mut self, mut row: Vec<i64>) -> Option<()> {
        let prime = self.prime;
        row.iter_mut().for_each(|entry| *entry = entry.rem_euclid(prime));
        for (column, pivot) in self.pivots.iter_mut().enumerate() {
            match (row[column], &pivot) {
                (0, _) => {}
                (times, Some(known)) => {
                    for (entry, other) in row.iter_mut().zip(known).filter(|(_, other)| **other != 0) {
                        *entry = (*entry - times * other).rem_euclid(prime);
                    }
                }
                (lead, None) => {
                    let inverse = num_integer::Integer::extended_gcd(&lead, &prime).x;
                    *pivot = Some(row.iter().map(|entry| (entry * inverse).rem_euclid(prime)).collect());
                    return Some(());
                }
            }
        }
        (row.last() == Some(&0)).then_some(())
    }

    /// The solution whose free unknowns are 0, with each number as near 0 as it can be.
    fn solution(&self) -> Vec<i64> {
        let mut values = vec![0; self.pivots.len()];
        for (column, pivot) in self.pivots.iter().enumerate().rev() {
            let Some(row) = pivot else { continue };
            let value = row.iter().zip(&values).fold(row[values.len()], |rest, (entry, value)| {
                (rest - entry * value).rem_euclid(self.prime)
            });
            values[column] = if 2 * value > self.prime { value - self.prime } else { value };
        }
        values
    }
}

/// Each move splits a heap, takes one from it, removes it, or makes one number of two.
fn of_heaps(solver: &Solver<'_>) -> Option<Proof> {
    let splits = [(1, -1, Some(1)), (1, 0, Some(0)), (1, 1, Some(0)), (1, -2, Some(2)), (2, -1, Some(1))];
    let splits = splits.into_iter().map(|(times, plus, least)| (times, plus, least, 0));
    let merges = (0..4).flat_map(|left| [None, Some(0), Some(1)].map(|least| (0, 1, least, left)));
    let proofs = merges.chain(splits).map(|(times, plus, least, left)| {
        Proof::HeapLength(HeapLength {
            least,
            times,
            plus,
            left,
            moves: small_moves(solver, left as usize + 1),
        })
    });
    proofs.into_iter().find(|proof| solver.accepts(proof))
}
