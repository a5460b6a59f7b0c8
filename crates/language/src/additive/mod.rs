//! Puzzles whose letters are sizes, and whose moves only add to cells.
//!
//! There is one row, ring or grid; or one bag, which is taken as an endless row that counts each number. Places are
//! sums of letters and binders, so one [`Additive`] stands for every size. Its variables are the letters, followed by
//! the binders in a move, and by the indices in a layer.

mod moves;
mod positions;
mod reader;

use std::collections::BTreeMap;

use crate::{Domain, Form, TooLarge};
pub use reader::additive;

/// A puzzle of every size.
#[derive(Debug, Clone)]
pub struct Additive {
    /// The name of the array, or `bag`.
    pub name: String,
    /// How its cells lie.
    pub layout: Layout,
    /// Its length along each axis, which is at least 1. That of a bag is one more than the greatest number at the start.
    pub sides: Vec<Form>,
    /// What a cell may hold.
    pub domain: Domain,
    /// The start: a cell has the value of the last layer that covers it, or else 0.
    pub start: Vec<Layer>,
    /// The kinds of move.
    pub moves: Vec<Addition>,
    /// The goal.
    pub goal: Target,
}

/// What lies past the ends of an axis.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    /// Nothing: it is a row or a grid.
    Bounded,
    /// Its other end.
    Ring,
    /// All the other integers.
    Bag,
}

/// A statement about variables.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Predicate {
    /// The sum is at least 0.
    NotNegative(Form),
    /// The sum is a multiple of a positive number.
    Multiple(Form, i64),
    /// This is false.
    Not(Box<Predicate>),
    /// All of these hold.
    All(Vec<Predicate>),
}

/// Values for some of the cells.
#[derive(Debug, Clone)]
pub struct Layer {
    /// Which cells.
    pub covers: Predicate,
    /// What each holds.
    pub value: Form,
    /// If there is one, a cell holds the remainder of the value.
    pub modulus: Option<i64>,
}

/// A move statement, with all its binders that have only a few values expanded.
#[derive(Debug, Clone)]
pub struct Addition {
    /// Which statement, from 0.
    pub statement: usize,
    /// The binders that are left.
    pub binders: Vec<Binder>,
    /// That they are in range, and that every spot that is not optional is on the array.
    pub allowed: Predicate,
    /// Whether the move has a further condition, which is left out here.
    pub is_guarded: bool,
    /// What it does.
    pub spots: Vec<Spot>,
}

/// A number that the player chooses.
#[derive(Debug, Clone)]
pub struct Binder {
    /// What it is called.
    pub name: String,
    /// Its least value and its greatest, which may depend on earlier binders. A number of the bag has neither.
    pub ends: Option<[Form; 2]>,
}

/// What a move does to a cell, or to each cell of a line.
#[derive(Debug, Clone)]
pub struct Spot {
    /// The index on each axis, or `None` for all of them.
    pub place: Vec<Option<Form>>,
    /// What is added.
    pub add: i64,
    /// What it must hold beforehand. Several needs of one cell add up.
    pub need: i64,
    /// Whether it is just left out where it is off the array.
    pub is_optional: bool,
}

/// What a goal asks.
#[derive(Debug, Clone)]
pub enum Target {
    /// Each cell has the value of this layer.
    Each(Layer),
    /// All cells are equal.
    Equal,
    /// One cell has a value, and the others are 0.
    One {
        /// The value.
        value: Form,
        /// The cell, unless any will do.
        place: Option<Vec<Form>>,
        /// Whether the goal is silent about the others. They are then 0 only if the total is always that value.
        is_partial: bool,
    },
}

/// What each cell holds, by its indices. Those that hold 0 are left out.
pub type Cells = BTreeMap<Vec<i64>, i64>;

/// What a move does at some size: a cell, what is added to it, and what it must hold.
pub type Change = (Vec<i64>, i64, i64);

impl Predicate {
    /// That `low` is at most `high`.
    pub fn at_most(low: &Form, high: &Form) -> Result<Self, TooLarge> {
        Ok(Self::NotNegative(high.plus(-1, low)?))
    }

    /// That a sum lies between two others, or is one of them.
    pub fn between(low: &Form, sum: &Form, high: &Form) -> Result<Self, TooLarge> {
        Ok(Self::All(vec![Self::at_most(low, sum)?, Self::at_most(sum, high)?]))
    }

    fn negated(self) -> Self {
        Self::Not(Box::new(self))
    }

    /// The same statement of some sums, one in place of each variable.
    pub fn at(&self, sums: &[Form]) -> Result<Self, TooLarge> {
        Ok(match self {
            Self::NotNegative(sum) => Self::NotNegative(sum.at(sums)?),
            Self::Multiple(sum, modulus) => Self::Multiple(sum.at(sums)?, *modulus),
            Self::Not(inner) => inner.at(sums)?.negated(),
            Self::All(parts) => Self::All(parts.iter().map(|part| part.at(sums)).collect::<Result<_, _>>()?),
        })
    }

    /// The comparisons that it is made of.
    pub fn atoms(&self) -> Vec<&Self> {
        match self {
            Self::Not(inner) => inner.atoms(),
            Self::All(parts) => parts.iter().flat_map(Self::atoms).collect(),
            atom => vec![atom],
        }
    }

    /// Its truth.
    pub fn holds(&self, values: &[i64]) -> Result<bool, TooLarge> {
        Ok(match self {
            Self::NotNegative(sum) => sum.value(values, &[])? >= 0,
            Self::Multiple(sum, modulus) => sum.value(values, &[])?.checked_rem(*modulus) == Some(0),
            Self::Not(inner) => !inner.holds(values)?,
            Self::All(parts) => parts.iter().try_fold(true, |all, part| Ok(all && part.holds(values)?))?,
        })
    }
}

/// Every list that has one of the options for each of its places.
pub fn combinations<T: Clone>(options: impl IntoIterator<Item = Vec<T>>) -> Vec<Vec<T>> {
    options.into_iter().fold(vec![Vec::new()], |lists, own| {
        let longer = |list: &Vec<T>| {
            Vec::from_iter(own.iter().map(|last| [list, std::slice::from_ref(last)].concat()))
        };
        lists.iter().flat_map(longer).collect()
    })
}

/// One size, which must be small enough for its cells to be listed.
#[derive(Debug, Clone)]
pub struct Size<'a> {
    /// The puzzle.
    pub puzzle: &'a Additive,
    /// The value of each letter.
    pub letters: Vec<i64>,
    /// The length along each axis.
    pub sides: Vec<i64>,
}

impl<'a> Size<'a> {
    /// The size for some values of the letters.
    pub fn of(puzzle: &'a Additive, letters: &[i64]) -> Result<Self, TooLarge> {
        let sides: Vec<i64> =
            puzzle.sides.iter().map(|side| side.value(letters, &[])).collect::<Result<_, _>>()?;
        let cells = sides.iter().try_fold(1_i64, |cells, &side| cells.checked_mul(side));
        let is_small = cells.is_some_and(|cells| (1..=crate::MAX_CELLS as i64).contains(&cells));
        is_small.then(|| Self { puzzle, letters: letters.to_vec(), sides }).ok_or(TooLarge)
    }

    /// The indices of each cell, in reading order.
    pub fn places(&self) -> Vec<Vec<i64>> {
        combinations(self.sides.iter().map(|&side| Vec::from_iter(0..side)))
    }

    /// What some layers come to.
    pub fn painted(&self, layers: &[Layer]) -> Result<Cells, TooLarge> {
        let mut cells = Cells::new();
        for place in self.places() {
            let (variables, mut value) = ([self.letters.as_slice(), &place].concat(), 0);
            for layer in layers {
                if layer.covers.holds(&variables)? {
                    let own = layer.value.value(&variables, &[])?;
                    value = layer.modulus.map_or(own, |modulus| own.rem_euclid(modulus));
                }
            }
            let value = self.puzzle.domain.store(value).ok_or(TooLarge)?;
            cells.extend((value != 0).then_some((place, value)));
        }
        Ok(cells)
    }

    /// All values of the binders of a move, unless there are more than `most`. Those of a bag are within its side.
    pub fn choices(&self, addition: &Addition, most: usize) -> Result<Vec<Vec<i64>>, TooLarge> {
        let mut lists = vec![Vec::new()];
        for binder in &addition.binders {
            let mut longer = Vec::new();
            for list in &lists {
                let variables = [self.letters.as_slice(), list].concat();
                let range = match &binder.ends {
                    Some([low, high]) => low.value(&variables, &[])?..=high.value(&variables, &[])?,
                    None => 0..=self.sides.iter().sum::<i64>() - 1,
                };
                longer.extend(range.take(most + 1).map(|value| [list.as_slice(), &[value]].concat()));
                if longer.len() > most {
                    return Err(TooLarge);
                }
            }
            lists = longer;
        }
        Ok(lists)
    }

    /// What a move does for some values of its binders, unless they are not allowed.
    pub fn changes(&self, addition: &Addition, binders: &[i64]) -> Result<Option<Vec<Change>>, TooLarge> {
        let (variables, mut changes) = ([self.letters.as_slice(), binders].concat(), Vec::new());
        if !addition.allowed.holds(&variables)? {
            return Ok(None);
        }
        for spot in &addition.spots {
            let mut axes = Vec::new();
            for (index, &side) in spot.place.iter().zip(&self.sides) {
                let index = index.as_ref().map(|index| index.value(&variables, &[])).transpose()?;
                axes.push(match (index, self.puzzle.layout) {
                    (None, _) => Vec::from_iter(0..side),
                    (Some(index), Layout::Ring) => vec![index.rem_euclid(side)],
                    (Some(index), Layout::Bounded) if !(0..side).contains(&index) => Vec::new(),
                    (Some(index), _) => vec![index],
                });
            }
            changes.extend(combinations(axes).into_iter().map(|place| (place, spot.add, spot.need)));
        }
        Ok(Some(changes))
    }

    /// Makes a move, and says whether it was allowed. If it was not, the cells mean nothing afterwards.
    pub fn make(&self, cells: &mut Cells, changes: &[Change]) -> bool {
        let mut merged: BTreeMap<&Vec<i64>, (i64, i64)> = BTreeMap::new();
        for (place, add, need) in changes {
            let (adds, needs) = merged.entry(place).or_default();
            (*adds, *needs) = (adds.saturating_add(*add), needs.saturating_add(*need));
        }
        merged.into_iter().all(|(place, (add, need))| {
            let held = cells.remove(place).unwrap_or(0);
            let stored = held.checked_add(add).and_then(|sum| self.puzzle.domain.store(sum));
            cells.extend(stored.filter(|&value| value != 0).map(|value| (place.clone(), value)));
            stored.is_some() && (need == 0 || need <= held)
        })
    }

    /// A position as the compiled system of this size has it.
    pub fn state(&self, cells: &Cells) -> crate::State {
        if self.puzzle.layout == Layout::Bag {
            cells.iter().flat_map(|(number, &times)| (0..times).flat_map(|_| number.clone())).collect()
        } else {
            self.places().iter().map(|place| cells.get(place).copied().unwrap_or(0)).collect()
        }
    }
}
