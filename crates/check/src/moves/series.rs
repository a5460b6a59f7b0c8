//! A geometric series on an unbounded board.
//!
//! Rows and columns are counted from a corner of the start, in the directions that the moves spread. The cell in row r
//! and column c weighs `ratio^-(r + c)`. If no move fills a cell in an earlier row, or column, than all the cells that it
//! needs, everything stays where r and c are at least 0, and that quarter of the plane weighs
//! `(ratio / (ratio - 1))^2`. A position fills only finitely many cells, so it weighs less than all that it might fill.

use std::collections::BTreeSet;

use impasse_puzzle::moves::{Condition, FIRST_LOCAL, Local, Measure, Rewrite, System, TooLarge, World};

use crate::Rejection;

/// Three weights, in multiples of `1 / unit`.
#[derive(Debug, Clone)]
pub struct Balance {
    /// 1 where rows are counted downwards and -1 where upwards; and so too for columns, to the right or to the left.
    pub directions: (i64, i64),
    /// What stands for a weight of 1.
    pub unit: i64,
    /// The filled cells of the start.
    pub start: i64,
    /// The whole quarter of the plane.
    pub whole: i64,
    /// The cells that the goal wants empty.
    pub emptied: i64,
}

type Cells = Vec<(i64, i64)>;

/// For each move, its number and the cells that are filled before it and after it, counted in some directions.
fn patterns(system: &System, (down, right): (i64, i64)) -> impl Iterator<Item = (usize, [Cells; 2])> {
    system.rules.iter().filter_map(move |rule| {
        let Some(Rewrite::Plane(pattern)) = &rule.rewrite else { return None };
        let sides = [false, true].map(|later| {
            let filled = pattern.iter().filter(|&&[_, _, from, to]| (if later { to } else { from }) != 0);
            filled.map(|&[row, column, ..]| (down * row, right * column)).collect()
        });
        Some((rule.statement + 1, sides))
    })
}

fn is_onward([before, after]: &[Cells; 2]) -> bool {
    after.iter().all(|&(row, column)| {
        before.iter().any(|old| old.0 <= row) && before.iter().any(|old| old.1 <= column)
    })
}

/// The first directions in which every move goes onward; or else down and right.
fn directions(system: &System) -> (i64, i64) {
    let mut all = [(1, 1), (1, -1), (-1, 1), (-1, -1)].into_iter();
    all.find(|&own| patterns(system, own).all(|(_, sides)| is_onward(&sides))).unwrap_or((1, 1))
}

pub(super) fn verify(system: &System, ratio: u32) -> Result<(), Rejection> {
    require!(
        system.world == World::Plane && ratio >= 2,
        "a series needs an unbounded board, and a ratio of at least 2"
    );
    for (number, sides) in patterns(system, directions(system)) {
        require!(is_onward(&sides), "move {number} may leave the quarter of the plane");
        let [before, after] = sides;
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
    let directions @ (down, right) = directions(system);
    let filled = system.contents(&system.start).as_chunks().0;
    let top = filled.iter().map(|&[row, _, _]| down * row).min().ok_or(TooLarge)?;
    let left = filled.iter().map(|&[_, column, _]| right * column).min().ok_or(TooLarge)?;
    let counted = |row: i64, column: i64| {
        let cell = (row.checked_mul(down)?.checked_sub(top)?, column.checked_mul(right)?.checked_sub(left)?);
        (cell.0 >= 0 && cell.1 >= 0).then_some(cell)
    };
    let start = Vec::from_iter(filled.iter().filter_map(|&[row, column, _]| counted(row, column)));
    let emptied = system.goal.iter().flat_map(|goal| {
        goal.condition.conjuncts().iter().filter_map(|part| {
            let Condition::Zero(form) = part else { return None };
            match goal.locals.get(form.as_variable()?.checked_sub(FIRST_LOCAL)? as usize)? {
                &Local::Measure(Measure::At(row, column)) => counted(row, column),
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
        directions,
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
