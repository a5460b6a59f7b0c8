//! The parts of a proof about a puzzle of every size. `docs/certificates/sizes.md` says why they are sound.
//!
//! What is worked out here for one size serves the solver and the pictures. No check rests on it.

use serde::{Deserialize, Serialize};

use super::{Formula, Linear};
use crate::moves::{Additive, Cells, Change, Form, MAX_PATH, Size, TooLarge, combinations};

/// For each letter, its first value and its step. It is `first + step*q`, for a q >= 0 of its own.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Class(pub Vec<(i32, u16)>);

impl Class {
    /// The letters, as sums of the q.
    pub fn letters(&self) -> Vec<Form> {
        let letter = |(q, &(first, step)): (u32, &(i32, u16))| Form {
            terms: Vec::from_iter((step != 0).then_some((q, step.into()))),
            constant: first.into(),
        };
        (0..).zip(&self.0).map(letter).collect()
    }

    /// The size of a puzzle for some q.
    pub fn size<'a>(&self, puzzle: &'a Additive, q: &[i64]) -> Result<Size<'a>, TooLarge> {
        let letters: Vec<i64> =
            self.letters().iter().map(|letter| letter.value(q, &[])).collect::<Result<_, _>>()?;
        Size::of(puzzle, &letters)
    }

    /// That the letters are in it.
    pub fn formula(&self) -> Result<Formula, TooLarge> {
        let each = (0..).zip(&self.0).map(|(letter, &(first, step))| {
            match (Linear::letter(letter), i64::from(first)) {
                (letter, first) if step == 0 => letter.is(first),
                (letter, first) => {
                    Ok(Formula::all([letter.leaves(first, step.into())?, letter.at_least(first)?]))
                }
            }
        });
        Ok(Formula::all(each.collect::<Result<Vec<_>, _>>()?))
    }
}

/// A number for each cell. The weight of a cell is the product of some of these.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Factor {
    /// 1 on some lines, and 0 elsewhere.
    Lines {
        /// The axis that numbers them.
        axis: usize,
        /// Their indices. A negative one counts back from the side.
        lines: Vec<i8>,
    },
    /// Numbers that repeat.
    Repeating {
        /// The multiples of the indices whose sum says which of them a cell has.
        along: Vec<i8>,
        /// The numbers.
        numbers: Vec<i8>,
    },
    /// The index on an axis.
    Index(usize),
}

impl Factor {
    /// Its number for a cell of an array with these sides.
    pub fn at(&self, sides: &[i64], place: &[i64]) -> Option<i64> {
        match self {
            Self::Lines { axis, lines } => {
                let (&index, side) = place.get(*axis).zip(sides.get(*axis))?;
                Some(lines.iter().any(|&line| index == i64::from(line) + i64::from(line < 0) * side).into())
            }
            Self::Repeating { along, numbers } => {
                let sum: i64 = along.iter().zip(place).map(|(&times, index)| i64::from(times) * index).sum();
                Some((*numbers.get(sum.checked_rem_euclid(numbers.len() as i64)? as usize)?).into())
            }
            Self::Index(axis) => place.get(*axis).copied(),
        }
    }
}

/// A quantity whose remainder no move changes: the sum of the cells, each times its weight.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weighting {
    /// What the weights are the products of.
    pub factors: Vec<Factor>,
    /// A sum of the letters. If it is 0, the quantity itself never changes.
    pub modulus: Linear,
}

impl Weighting {
    /// The weight of a cell of an array with these sides.
    pub fn at(&self, sides: &[i64], place: &[i64]) -> Option<i64> {
        self.factors.iter().try_fold(1_i64, |weight, factor| weight.checked_mul(factor.at(sides, place)?))
    }
}

/// The moves that reach a goal, for all the values of a class. Its sums are of the q, and then of the t of a loop.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recipe {
    /// The values.
    pub class: Class,
    /// The loops, in order.
    pub loops: Vec<Loop>,
    /// What the goal leaves open: the value of cells that are all equal, or the indices of the one that is not 0.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub end: Vec<Linear>,
}

/// One kind of move, made for each value of a t for each axis.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Loop {
    /// Which kind, from 0.
    pub kind: usize,
    /// For each axis, how many values its t takes, from 0 up.
    pub counts: Vec<Linear>,
    /// The value of each binder.
    pub binders: Vec<Linear>,
    /// How often the move is made each time.
    pub times: Linear,
}

impl Loop {
    /// Each of its moves at the size for some q, with how often it is made; unless one is not allowed, or they are too many.
    pub fn played(&self, size: &Size<'_>, q: &[i64]) -> Option<Vec<(Vec<Change>, i64)>> {
        let value = |sum: &Linear, variables: &[i64]| {
            sum.0.value(variables, &[]).ok().filter(|value| value.abs() <= MAX_PATH as i64)
        };
        let counts = self
            .counts
            .iter()
            .map(|count| value(count, q).filter(|&count| count >= 0))
            .collect::<Option<Vec<_>>>()?;
        if counts.iter().try_fold(1_i64, |all, &count| all.checked_mul(count))? > MAX_PATH as i64 {
            return None;
        }
        let step = |t: Vec<i64>| {
            let variables = [q, &t].concat();
            let binders =
                self.binders.iter().map(|binder| value(binder, &variables)).collect::<Option<Vec<_>>>()?;
            let changes = size.changes(size.puzzle.moves.get(self.kind)?, &binders).ok()??;
            Some((changes, value(&self.times, &variables).filter(|&times| times >= 0)?))
        };
        combinations(counts.into_iter().map(|count| Vec::from_iter(0..count))).into_iter().map(step).collect()
    }

    /// The position after its moves at the size for some q, unless one is not allowed, or they are too many.
    pub fn after(&self, size: &Size<'_>, q: &[i64], mut cells: Cells) -> Option<Cells> {
        let steps = self.played(size, q)?;
        if steps.iter().map(|(_, times)| times).sum::<i64>() > MAX_PATH as i64 {
            return None;
        }
        let is_allowed =
            steps.iter().all(|(changes, times)| (0..*times).all(|_| size.make(&mut cells, changes)));
        is_allowed.then_some(cells)
    }
}
