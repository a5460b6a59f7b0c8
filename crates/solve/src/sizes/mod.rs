//! A goal for every size of a row, a ring, a grid or a bag, where the moves only add.
//!
//! Small sizes show which weights rule the goal out, and with what period. The values are cut into classes of that
//! period, and each class gets a weighting or a recipe. One that gets neither gives up its first value, which may be
//! an exception, and is tried again.

mod loops;
mod recipes;
mod weights;
mod whole;

use std::cmp::Reverse;
use std::collections::BTreeMap;

use impasse_algo::{Budget, Meter};
use impasse_puzzle::moves::{Additive, Cells, Form, Size, Target, combinations};
use impasse_puzzle::theorem::{Class, Recipe, Weighting};

/// The steps that may go into recipes.
const EFFORT: u64 = 1_500_000_000;

/// What is proved, and the values that were looked at.
#[derive(Default)]
pub(crate) struct Settled {
    pub points: Vec<Vec<i64>>,
    pub obstacles: Vec<(Weighting, Vec<Class>)>,
    pub recipes: Vec<Recipe>,
}

struct Solver<'a> {
    puzzle: &'a Additive,
    weightings: Vec<Weighting>,
    /// For each of some small values, the weightings that rule it out.
    ruled_out: BTreeMap<Vec<i64>, Vec<usize>>,
    /// For each letter, the value from which no exception is looked for.
    regular: Vec<i64>,
    meter: Meter<'a>,
    settled: Settled,
}

pub(crate) fn solve(puzzle: &Additive, least: &[i64], budget: &Budget) -> Option<Settled> {
    let &(side, exceptions, periods) = [(30, 6, 12), (12, 4, 4)].get(least.len().checked_sub(1)?)?;
    let (weightings, points) = (weights::candidates(puzzle), crate::describe::points(least, side));
    let mut ruled_out = BTreeMap::new();
    for point in &points {
        budget.check().ok()?;
        let size = Size::of(puzzle, point).ok().filter(|size| size.sides.iter().product::<i64>() <= 1_000);
        ruled_out.extend(
            size.and_then(|size| weights::ruling_out(&size, &weightings)).map(|own| (point.clone(), own)),
        );
    }
    let regular = Vec::from_iter(least.iter().map(|least| least.saturating_add(exceptions)));
    let repeats = |period: &u16| {
        let beyond = ruled_out
            .iter()
            .filter(|(point, _)| point.iter().zip(&regular).all(|(value, from)| value >= from));
        beyond.flat_map(|own| (0..least.len()).map(move |letter| (own, letter))).all(
            |((point, own), letter)| {
                let mut next = point.clone();
                next[letter] += i64::from(*period);
                ruled_out.get(&next).is_none_or(|other| other.is_empty() == own.is_empty())
            },
        )
    };
    let period = (1..=periods).find(repeats)?;
    let all = least.iter().map(|&least| Some((i32::from(i16::try_from(least).ok()?), 1)));
    let all = Class(all.collect::<Option<_>>()?);
    let (meter, settled) = (
        budget.meter("looking for moves at every size").limited(EFFORT),
        Settled { points, ..Settled::default() },
    );
    let mut solver = Solver { puzzle, weightings, ruled_out, regular, meter, settled };
    refined(&all, period).into_iter().for_each(|class| solver.settle(class));
    Some(solver.settled)
}

/// The classes whose steps are so many times as long.
fn refined(class: &Class, by: u16) -> Vec<Class> {
    let options = class.0.iter().map(|&(first, step)| {
        Vec::from_iter(
            (0..if step == 0 { 1 } else { by }).map(|offset| (first + i32::from(offset * step), step * by)),
        )
    });
    combinations(options).into_iter().map(Class).collect()
}

impl Solver<'_> {
    fn settle(&mut self, class: Class) {
        let Ok(formula) = class.formula() else { return };
        let members = self.ruled_out.iter().filter(|(point, _)| formula.holds(point) == Ok(true));
        let ruled = members.clone().filter(|(_, own)| !own.is_empty()).count();
        let members = members.count();
        if (ruled == 0 && self.construct(&class)) || (ruled == members && self.rule_out(&class)) {
            return;
        }
        let is_early =
            |&letter: &usize| class.0[letter].1 > 0 && i64::from(class.0[letter].0) < self.regular[letter];
        if let Some(letter) = (0..class.0.len()).filter(is_early).min_by_key(|&letter| class.0[letter].0) {
            let (mut first, mut rest) = (class.clone(), class);
            (first.0[letter].1, rest.0[letter].0) = (0, rest.0[letter].0 + i32::from(rest.0[letter].1));
            self.settle(first);
            self.settle(rest);
        }
    }

    /// What is found for every part of a class, under the coarsest cut that serves.
    fn in_parts<T>(&mut self, class: &Class, find: fn(&mut Self, Class) -> Option<T>) -> Option<Vec<T>> {
        let finest = match class.0.iter().filter(|&&(_, step)| step > 0).count() {
            0 => 1,
            1 => 4,
            _ => 2,
        };
        (1..=finest).find_map(|by| refined(class, by).into_iter().map(|part| find(self, part)).collect())
    }

    fn construct(&mut self, class: &Class) -> bool {
        let found = self.in_parts(class, |this, part| recipes::find(this.puzzle, &part, &mut this.meter));
        found.map(|recipes| self.settled.recipes.extend(recipes)).is_some()
    }

    fn rule_out(&mut self, class: &Class) -> bool {
        let Some(found) = self.in_parts(class, |this, part| Some((this.weighting(&part)?, part))) else {
            return false;
        };
        for (weighting, class) in found {
            match self.settled.obstacles.iter_mut().find(|(known, _)| *known == weighting) {
                Some((_, classes)) => classes.push(class),
                None => self.settled.obstacles.push((weighting, vec![class])),
            }
        }
        true
    }

    /// Of the weightings that rule out a class, the simplest of those that rule out the most values in all.
    fn weighting(&mut self, class: &Class) -> Option<Weighting> {
        self.meter.spend(1_000_000).ok()?;
        let formula = class.formula().ok()?;
        let mut members =
            self.ruled_out.iter().filter(|(point, _)| formula.holds(point) == Ok(true)).map(|(_, own)| own);
        let common = members.next()?.iter().filter(|number| members.clone().all(|own| own.contains(number)));
        let mut common = Vec::from_iter(common.copied());
        common.sort_by_cached_key(|number| {
            Reverse(self.ruled_out.values().filter(|own| own.contains(number)).count())
        });
        let mut widest = common.into_iter().take(4).map(|number| &self.weightings[number]);
        widest.find(|weighting| weights::proves(self.puzzle, weighting, class)).cloned()
    }
}

/// The goal of one size. `end` is what the goal leaves open: the level of all cells, or the place of the one.
fn goal(size: &Size<'_>, end: &[i64]) -> Option<Cells> {
    let value = |sum: &Form| sum.value(&size.letters, &[]).ok();
    Some(match &size.puzzle.goal {
        Target::Each(layer) => size.painted(std::slice::from_ref(layer)).ok()?,
        Target::Equal => size.places().into_iter().map(|place| (place, end[0])).collect(),
        Target::One { value: held, place: None, .. } => Cells::from([(end.to_vec(), value(held)?)]),
        Target::One { value: held, place: Some(place), .. } => {
            Cells::from([(place.iter().map(value).collect::<Option<_>>()?, value(held)?)])
        }
    })
}
