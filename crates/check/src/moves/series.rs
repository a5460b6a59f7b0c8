//! A geometric series on an unbounded board.
//!
//! The cell in row r and column c weighs `ratio^-(r + c)`. If no move fills a cell above or left of all
//! the cells that it needs, everything stays where r and c are at least 0, and that quarter of the plane
//! weighs `(ratio / (ratio - 1))^2`. A position fills only finitely many cells, so it weighs less than
//! all the cells that it might fill.

use std::collections::BTreeSet;

use impasse_puzzle::moves::{Condition, FIRST_LOCAL, Local, Measure, Rewrite, System, TooLarge, World};

use crate::Rejection;

/// Three weights, in multiples of `1 / unit`.
#[derive(Debug, Clone)]
pub struct Balance {
    /// What stands for a weight of 1.
    pub unit: i64,
    /// The filled cells of the start.
    pub start: i64,
    /// The whole quarter of the plane.
    pub whole: i64,
    /// The cells that the goal wants empty.
    pub emptied: i64,
}

pub(super) fn verify(system: &System, ratio: u32) -> Result<(), Rejection> {
    require!(
        system.world == World::Plane && ratio >= 2,
        "a series needs an unbounded board, and a ratio of at least 2"
    );
    for rule in &system.rules {
        let Some(Rewrite::Plane(pattern)) = &rule.rewrite else { continue };
        let [before, after] = [false, true].map(|later| {
            let filled = pattern.iter().filter(|&&[_, _, from, to]| (if later { to } else { from }) != 0);
            filled.map(|&[row, column, ..]| (row, column)).collect::<Vec<_>>()
        });
        let number = rule.statement + 1;
        let is_onward = |&(row, column): &(i64, i64)| {
            before.iter().any(|old| old.0 <= row) && before.iter().any(|old| old.1 <= column)
        };
        require!(after.iter().all(is_onward), "move {number} may leave the quarter of the plane");
        let depth = depth(before.iter().chain(&after));
        require!(
            weight(&before, ratio, depth)? <= weight(&after, ratio, depth)?,
            "move {number} lowers the weight"
        );
    }
    let Balance { start, whole, emptied, .. } = balance(system, ratio)?;
    require!(whole - emptied <= start, "the cells that a goal may fill weigh more than the start");
    Ok(())
}

/// Weighs the start and the goal, with a ratio of at least 2.
pub fn balance(system: &System, ratio: u32) -> Result<Balance, TooLarge> {
    let start: Vec<(i64, i64)> =
        system.contents(&system.start).as_chunks().0.iter().map(|&[row, column, _]| (row, column)).collect();
    let emptied = system.goal.iter().flat_map(|goal| {
        goal.condition.conjuncts().iter().filter_map(|part| {
            let Condition::Zero(form) = part else { return None };
            match goal.locals.get(form.as_variable()?.checked_sub(FIRST_LOCAL)? as usize)? {
                &Local::Measure(Measure::At(row @ 0.., column @ 0..)) => Some((row, column)),
                _ => None,
            }
        })
    });
    let emptied = Vec::from_iter(emptied.collect::<BTreeSet<_>>());
    let depth = depth(start.iter().chain(&emptied));
    let times = |weight: i64, side: u32| {
        i64::from(side).checked_pow(2).and_then(|square| weight.checked_mul(square)).ok_or(TooLarge)
    };
    let corner = weight(&[(0, 0)], ratio, depth)?;
    Ok(Balance {
        unit: times(corner, ratio - 1)?,
        start: times(weight(&start, ratio, depth)?, ratio - 1)?,
        whole: times(corner, ratio)?,
        emptied: times(weight(&emptied, ratio, depth)?, ratio - 1)?,
    })
}

fn depth<'a>(cells: impl Iterator<Item = &'a (i64, i64)>) -> i64 {
    cells.map(|(row, column)| row.saturating_add(*column)).max().unwrap_or(0)
}

/// The weight of some cells, times `ratio^depth`.
fn weight(cells: &[(i64, i64)], ratio: u32, depth: i64) -> Result<i64, TooLarge> {
    let each =
        |(row, column): &(i64, i64)| i64::from(ratio).checked_pow((depth - row - column).try_into().ok()?);
    cells.iter().try_fold(0_i64, |sum, cell| sum.checked_add(each(cell)?)).ok_or(TooLarge)
}
