//! A weighted sum whose remainder no move changes, and that is one thing at the start and another in every goal.
//!
//! Away from the ends of an axis, the weights and the start repeat or grow evenly. So the cells fall into a fixed
//! number of runs, and each total is a polynomial.

use impasse_puzzle::moves::{
    Additive, Effort, Exact, Form, Layer, Predicate, Span, Target, TooLarge, combinations,
};
use impasse_puzzle::theorem::{Class, Factor, Linear, Weighting};
use num_integer::Integer;

use super::Generic;
use super::cone::{Decided, Halt, divided, for_all, holds, is_natural, is_same, need};
use crate::Rejection;
use crate::process::Polynomial;

/// The most lines at an end of an axis that are not like the rest, and the longest period.
const MAX_MARGIN: i64 = 12;
const MAX_PERIOD: i64 = 24;

/// What a move adds to a cell or a line, with the weight of that.
pub type Term = (i64, Polynomial);

/// The sums that a proof compares, as polynomials in the q of a class.
#[derive(Debug, Clone, PartialEq)]
pub struct Totals {
    /// The quantity at the start.
    pub start: Polynomial,
    /// The quantity in the goal, if it is one position; or the sum of the weights, if it is that all cells are equal.
    pub goal: Option<Polynomial>,
    /// The modulus.
    pub modulus: Form,
    /// What is left of each of the two when multiples of the modulus are taken away.
    pub remainders: [Polynomial; 2],
}

/// Indices that are evenly spaced: the first, the step and how many.
type Run = (Form, i64, Form);

/// A weighting, with how far from the ends it and the puzzle are irregular, and how they repeat beyond that.
struct Weights<'a> {
    factors: &'a [Factor],
    modulus: &'a Form,
    margin: i64,
    period: i64,
}

/// The same, on the puzzle for some sums.
struct Weighed<'a> {
    generic: Generic<'a>,
    weights: &'a Weights<'a>,
    modulus: Form,
}

fn polynomial(sum: &Form) -> Polynomial {
    let terms = sum.terms.iter();
    terms.fold(Polynomial::number(sum.constant), |all, &(variable, times)| {
        all.plus(times, &Polynomial::atom(variable))
    })
}

fn ratio(above: i64, below: i64) -> Result<Exact, TooLarge> {
    Exact::from(above).over(&below.into()).ok_or(TooLarge)
}

impl<'a> Weights<'a> {
    fn of(puzzle: &Additive, weighting: &'a Weighting, class: &Class) -> Result<Self, Rejection> {
        require!(weighting.factors.len() <= 4, "a weight has more than 4 factors");
        let (mut margins, mut periods) = (vec![0], vec![1]);
        for factor in &weighting.factors {
            match factor {
                Factor::Lines { lines, .. } => {
                    margins.extend(lines.iter().map(|&line| i64::from(line).max(-1 - i64::from(line)) + 1))
                }
                Factor::Repeating { numbers, .. } => periods.push(numbers.len() as i64),
                Factor::Index(_) => {}
            }
        }
        let goal = if let Target::Each(layer) = &puzzle.goal { Some(layer) } else { None };
        for layer in puzzle.start.iter().chain(goal) {
            periods.extend(layer.modulus);
            for atom in layer.covers.atoms() {
                match atom {
                    Predicate::Multiple(_, modulus) => periods.push(*modulus),
                    Predicate::NotNegative(sum) => {
                        margins.push(margin(sum, class.0.len() as u32, &puzzle.sides)?)
                    }
                    _ => {}
                }
            }
        }
        let margin = margins.into_iter().fold(0, i64::max);
        let period = periods
            .into_iter()
            .try_fold(1, |all, own| (1..=MAX_PERIOD).contains(&own).then(|| own.lcm(&all)));
        let period = period.filter(|&period| period <= MAX_PERIOD && margin <= MAX_MARGIN).ok_or(TooLarge)?;
        Ok(Self { factors: &weighting.factors, modulus: &weighting.modulus.0, margin, period })
    }

    /// The steps of a total over so many axes.
    fn cost(&self, axes: usize) -> usize {
        500 * (2 * (self.margin + self.period) as usize).pow(axes as u32)
    }

    fn on(&'a self, generic: Generic<'a>) -> Result<Weighed<'a>, TooLarge> {
        Ok(Weighed { modulus: self.modulus.at(&generic.letters)?, generic, weights: self })
    }
}

impl Weighed<'_> {
    /// The weight of a cell, and how it grows along each axis within a run.
    fn weight(&self, place: &[Form]) -> Decided<(Form, Vec<i64>)> {
        let (mut product, mut growing) = (1_i64, None);
        for factor in self.weights.factors {
            let number = match factor {
                Factor::Lines { axis, lines } => {
                    let (index, side) =
                        place.get(*axis).zip(self.generic.sides.get(*axis)).ok_or(TooLarge)?;
                    let is_on = |line: &i8| {
                        is_same(index, &Form::number((*line).into()).plus((*line < 0).into(), side)?)
                    };
                    lines.iter().try_fold(false, |any, line| Ok::<_, Halt>(any || is_on(line)?))?.into()
                }
                Factor::Repeating { along, numbers } => {
                    let sum = Form::sum(along.iter().map(|&times| i64::from(times)).zip(place))?;
                    *numbers.get(divided(&sum, numbers.len() as i64)?.1 as usize).ok_or(TooLarge)?
                }
                Factor::Index(axis) => {
                    need(growing.replace(*axis).is_none(), "a weight has two indices as factors")?;
                    1
                }
            };
            product = product.checked_mul(number.into()).ok_or(TooLarge)?;
        }
        let slopes = (0..place.len()).map(|axis| if growing == Some(axis) { product } else { 0 }).collect();
        match growing {
            Some(axis) => Ok((place.get(axis).ok_or(TooLarge)?.times(product)?, slopes)),
            None => Ok((Form::number(product), slopes)),
        }
    }

    /// The indices of an axis, as single ones near its ends and one run for each remainder between.
    fn runs(&self, side: &Form) -> Decided<Vec<Run>> {
        let &Weights { margin, period, .. } = self.weights;
        let (single, inner) = (|index: Form| (index, 1, Form::number(1)), side.less(2 * margin)?);
        if !is_natural(&inner)? {
            return Ok((0..side.as_number().ok_or(TooLarge)?).map(Form::number).map(single).collect());
        }
        let (count, rest) = divided(&inner, period)?;
        let head = margin + rest;
        let middle = (0..period).map(|offset| (Form::number(head + offset), period, count.clone()));
        let tail = (1..=margin).map(|back| side.less(back)).collect::<Result<Vec<_>, _>>()?;
        Ok((0..head).map(Form::number).chain(tail).map(single).chain(middle).collect())
    }

    /// The weighted sum over a cell, a line or the whole array: of some layers, or else of 1 in each cell.
    fn total(&self, place: &[Option<Form>], layers: Option<&[Layer]>) -> Decided<Polynomial> {
        let axes = place.iter().zip(&self.generic.sides).map(|(index, side)| match index {
            Some(index) => Ok(vec![(index.clone(), 1, Form::number(1))]),
            None => self.runs(side),
        });
        let mut total = Polynomial::default();
        for runs in combinations(axes.collect::<Decided<Vec<_>>>()?) {
            let first = Vec::from_iter(runs.iter().map(|(first, ..)| first.clone()));
            let (weight, slopes) = self.weight(&first)?;
            let (layer, value) =
                layers.map_or(Ok((None, Form::number(1))), |layers| self.generic.painted(layers, &first))?;
            let growing = layer.filter(|layer| layer.modulus.is_none());
            // The mean of a product is the product of the means, plus the covariance along each axis.
            let (mut weight, mut value) = (polynomial(&weight), polynomial(&value));
            let (mut cells, mut covariance) = (Polynomial::number(1), Polynomial::default());
            for ((index, (_, step, count)), slope) in
                (self.generic.letters.len() as u32..).zip(&runs).zip(slopes)
            {
                let (count, growth) =
                    (polynomial(count), growing.map_or(0, |layer| layer.value.coefficient(index)));
                let half = count.less(1).scaled(ratio(*step, 2)?);
                (weight, value) = (weight.plus(slope, &half), value.plus(growth, &half));
                let variance = count.times(&count).less(1).scaled(ratio(step * step, 12)?);
                covariance = covariance.plus(slope, &variance.scaled(growth));
                cells = cells.times(&count);
            }
            total = total.plus(1, &cells.times(&weight.times(&value).plus(1, &covariance)));
        }
        Ok(total)
    }

    fn totals(&self) -> Decided<Totals> {
        let (puzzle, whole) = (self.generic.puzzle, vec![None; self.generic.sides.len()]);
        let goal = match &puzzle.goal {
            Target::Each(layer) => Some(self.total(&whole, Some(std::slice::from_ref(layer)))?),
            Target::Equal => Some(self.total(&whole, None)?),
            Target::One { value, place: None, .. } if self.weights.factors.is_empty() => {
                Some(polynomial(&value.at(&self.generic.letters)?))
            }
            Target::One { place: None, .. } => None,
            Target::One { value, place: Some(place), .. } => {
                let place =
                    self.cell(&Vec::from_iter(place.iter().cloned().map(Some)), &self.generic.letters)?;
                let place = place
                    .ok_or_else(|| Halt::Rejected(Rejection::new("the cell of the goal is off the array")))?;
                Some(self.total(&place, None)?.times(&polynomial(&value.at(&self.generic.letters)?)))
            }
        };
        let start = self.total(&whole, Some(&puzzle.start))?;
        let remainders = [start.clone(), goal.clone().unwrap_or_default()].map(|sum| self.reduced(sum));
        Ok(Totals { start, goal, modulus: self.modulus.clone(), remainders })
    }

    /// A cell or a line for some values of its variables, unless it is off the array.
    fn cell(&self, place: &[Option<Form>], variables: &[Form]) -> Decided<Option<Vec<Option<Form>>>> {
        let each = place.iter().zip(&self.generic.sides).map(|(index, side)| match index {
            Some(index) => Ok(self.generic.located(&index.at(variables)?, side)?.map(Some)),
            None => Ok(Some(None)),
        });
        each.collect()
    }

    /// What is left of a polynomial when multiples of the modulus are taken from it.
    fn reduced(&self, mut sum: Polynomial) -> Polynomial {
        let modulus = polynomial(&self.modulus);
        let (leading, times) = self
            .modulus
            .terms
            .first()
            .map_or((None, self.modulus.constant), |&(own, times)| (Some(own), times));
        let degree = |monomial: &[u32]| monomial.iter().filter(|&&atom| Some(atom) == leading).count();
        let highest = sum.terms().map(|(monomial, _)| degree(monomial)).fold(0, usize::max);
        for wanted in (usize::from(leading.is_some())..=highest).rev() {
            for (monomial, coefficient) in
                sum.clone().terms().filter(|(monomial, _)| degree(monomial) == wanted)
            {
                let mut rest = monomial.clone();
                if let Some(place) = rest.iter().position(|&atom| Some(atom) == leading) {
                    rest.remove(place);
                }
                let quotient =
                    coefficient.over(&times.into()).map_or(Exact::ZERO, |quotient| quotient.floor());
                sum = sum.plus(-1, &Polynomial::term(rest, quotient).times(&modulus));
            }
        }
        sum
    }

    /// Whether a polynomial is plainly never a multiple of the modulus.
    fn is_no_multiple(&self, sum: Polynomial) -> bool {
        let rest = self.reduced(sum);
        let rest = rest.scaled(if rest.coefficient(&[]) < Exact::ZERO { -1 } else { 1 });
        let is_positive = |sum: &Polynomial| {
            sum.coefficient(&[]) > Exact::ZERO && sum.terms().all(|(_, times)| *times > Exact::ZERO)
        };
        let is_small =
            self.modulus == Form::default() || is_positive(&polynomial(&self.modulus).plus(-1, &rest));
        is_positive(&rest) && is_small
    }
}

/// How far from the ends of an axis a comparison with its index is settled.
fn margin(sum: &Form, letters: u32, sides: &[Form]) -> Result<i64, Rejection> {
    let flaw = || Rejection::new("the start or the goal is not regular away from the ends of the array");
    match *Vec::from_iter(sum.terms.iter().filter(|&&(variable, _)| variable >= letters)) {
        [] => Ok(0),
        [&(index, sign @ (1 | -1))] => {
            // The comparison is of the index with this, and changes between it and the one before.
            let threshold = Form::variable(index).plus(-sign, sum)?.less(if sign < 0 { -1 } else { 0 })?;
            let from_end = sides.get((index - letters) as usize).ok_or(TooLarge)?.plus(-1, &threshold)?;
            threshold.as_number().or(from_end.as_number()).ok_or_else(flaw)
        }
        _ => Err(flaw()),
    }
}

/// Calls `visit` with the kind and the terms of each case of a move, and accepts only if each changes the quantity by
/// a multiple of the modulus.
pub fn changes(
    puzzle: &Additive,
    weighting: &Weighting,
    class: &Class,
    effort: &mut Effort,
    visit: &mut dyn FnMut(usize, Vec<Term>),
) -> Result<(), Rejection> {
    let weights = Weights::of(puzzle, weighting, class)?;
    for (number, kind) in puzzle.moves.iter().enumerate() {
        let costs = kind
            .spots
            .iter()
            .map(|spot| weights.cost(spot.place.iter().filter(|index| index.is_none()).count()));
        for_all(
            (class.0.len(), kind.binders.len()),
            (500 + costs.sum::<usize>(), effort),
            &mut |unknowns| {
                let (generic, binders) = Generic::of(puzzle, class, unknowns)?;
                let variables = generic.with(binders);
                if !holds(&kind.allowed.at(&variables)?)? {
                    return Ok(());
                }
                let (weighed, mut terms) = (weights.on(generic)?, Vec::new());
                for spot in &kind.spots {
                    if let Some(place) = weighed.cell(&spot.place, &variables)? {
                        terms.push((spot.add, weighed.total(&place, None)?));
                    }
                }
                let change =
                    terms.iter().fold(Polynomial::default(), |sum, (add, weight)| sum.plus(*add, weight));
                need(
                    weighed.reduced(change).is_zero(),
                    "a move may change the remainder of the weighted sum",
                )?;
                visit(number, terms);
                Ok(())
            },
        )?;
    }
    Ok(())
}

/// The totals for a class, if they are the same polynomials for all of it.
pub fn totals(puzzle: &Additive, weighting: &Weighting, class: &Class) -> Option<Totals> {
    let (weights, mut cases) = (Weights::of(puzzle, weighting, class).ok()?, Vec::new());
    let cost = weights.cost(puzzle.sides.len());
    let mut note = |unknowns: &[Form]| {
        cases.push(weights.on(Generic::of(puzzle, class, unknowns)?.0)?.totals()?);
        Ok(())
    };
    for_all((class.0.len(), 0), (cost, &mut Effort::default()), &mut note).ok()?;
    // The variables of a case are not the q, so several cases are alike only if they have none.
    let last = cases.pop()?;
    let is_constant = [&last.start].into_iter().chain(&last.goal).all(|sum| sum.as_number().is_some());
    cases
        .iter()
        .all(|case| is_constant && last.modulus.as_number().is_some() && *case == last)
        .then_some(last)
}

/// Accepts only if a weighting shows that no goal can be reached, for all the values of a class.
pub fn rules_out(
    puzzle: &Additive,
    weighting: &Weighting,
    class: &Class,
    effort: &mut Effort,
) -> Result<(), Rejection> {
    if let Some(wraps) = puzzle.domain.modulus {
        let divides =
            weighting.modulus.0.as_number().is_some_and(|modulus| wraps.checked_rem(modulus) == Some(0));
        require!(divides, "the modulus must divide that of the cells");
    }
    let plain = Weighting { factors: Vec::new(), modulus: Linear::number(0) };
    let (weights, ones) = (Weights::of(puzzle, weighting, class)?, Weights::of(puzzle, &plain, class)?);
    let is_partial = matches!(puzzle.goal, Target::One { is_partial: true, .. });
    let is_anywhere = matches!(puzzle.goal, Target::One { place: None, .. });
    let unknowns = (class.0.len(), if is_anywhere { puzzle.sides.len() } else { 0 });
    for_all(unknowns, (3 * weights.cost(puzzle.sides.len()), effort), &mut |unknowns| {
        let (generic, place) = Generic::of(puzzle, class, unknowns)?;
        if !generic.has(place)? {
            return Ok(());
        }
        let weighed = weights.on(generic)?;
        let Totals { start, goal, .. } = weighed.totals()?;
        let goal = match (&puzzle.goal, goal) {
            (Target::Equal, Some(sum)) => {
                need(
                    weighed.reduced(sum).is_zero(),
                    "the weights do not add up to a multiple of the modulus",
                )?;
                Polynomial::default()
            }
            (Target::One { value, .. }, goal) => {
                let value = polynomial(&value.at(&weighed.generic.letters)?);
                if is_partial {
                    let total = ones.on(Generic::of(puzzle, class, unknowns)?.0)?.totals()?.start;
                    need(
                        total == value && puzzle.domain.span == Span::COUNT,
                        "the goal leaves other cells open",
                    )?;
                }
                goal.map_or_else(|| Ok::<_, Halt>(polynomial(&weighed.weight(place)?.0).times(&value)), Ok)?
            }
            (_, goal) => goal.ok_or(TooLarge)?,
        };
        need(
            weighed.is_no_multiple(start.plus(-1, &goal)),
            "the start and a goal may have the same remainder",
        )
    })?;
    if is_partial {
        changes(puzzle, &plain, class, effort, &mut |_, _| {})
            .map_err(|flaw| flaw.so("the total may change"))?;
    }
    changes(puzzle, weighting, class, effort, &mut |_, _| {})
}
