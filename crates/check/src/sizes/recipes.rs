//! Loops of moves that reach a goal at every size of a class.
//!
//! Moves only add, so a cell holds its start plus what each loop has given it so far. A loop meets a cell for at most
//! one value of each t that moves it, which is found by a division.

use impasse_puzzle::moves::{Addition, Additive, Effort, Form, Layout, Span, Spot, Target, TooLarge};
use impasse_puzzle::theorem::{Loop, Recipe};

use super::cone::{Decided, Halt, divided, for_all, holds, is_below, is_natural, is_same, need};
use super::{Generic, each_at};
use crate::Rejection;

const MAX_LOOPS: usize = 64;

/// A loop in terms of the q, and then of its t.
struct Unrolled<'a> {
    kind: &'a Addition,
    /// The letters, and then the binders.
    variables: Vec<Form>,
    counts: Vec<Form>,
    times: &'a Form,
}

impl<'a> Unrolled<'a> {
    fn of(puzzle: &'a Additive, recipe: &Recipe, own: &'a Loop) -> Result<Self, Rejection> {
        let kind = puzzle.moves.get(own.kind).filter(|kind| !kind.is_guarded);
        let kind = kind.ok_or_else(|| {
            Rejection::new("a loop names no kind of move, or one that has a condition on cells")
        })?;
        let fits = own.binders.len() == kind.binders.len() && own.counts.len() == puzzle.sides.len();
        require!(fits, "a loop needs a value for each binder, and a count for each axis");
        let mut variables = recipe.class.letters();
        variables.extend(own.binders.iter().map(|binder| binder.0.clone()));
        Ok(Self {
            kind,
            variables,
            counts: own.counts.iter().map(|count| count.0.clone()).collect(),
            times: &own.times.0,
        })
    }

    /// What the loop adds to a cell, while each t is below its limit.
    fn added(&self, generic: &Generic<'_>, q: &[Form], cell: &[Form], limits: &[Form]) -> Decided<Form> {
        let mut sum = Form::default();
        for spot in &self.kind.spots {
            for turns in generic.turns().iter().take(if spot.place.contains(&None) { 1 } else { 3 }) {
                let turned = cell.iter().zip(&generic.sides).map(|(index, side)| index.plus(*turns, side));
                let turned = turned.collect::<Result<Vec<_>, _>>()?;
                sum = sum.plus(spot.add, &self.visits(spot, q, &turned, limits)?)?;
            }
        }
        Ok(sum)
    }

    /// How often a spot falls on a cell.
    fn visits(&self, spot: &Spot, q: &[Form], cell: &[Form], limits: &[Form]) -> Decided<Form> {
        let (mut known, mut repeats) = (q.to_vec(), Vec::new());
        for (t, ((index, wanted), limit)) in (q.len() as u32..).zip(spot.place.iter().zip(cell).zip(limits)) {
            let index = index.as_ref().map(|index| index.at(&self.variables)).transpose()?;
            let stride = index.as_ref().map_or(0, |index| index.coefficient(t));
            // An index that has the t of another axis has no value here, and is refused.
            let first = index.map(|index| index.plus(-stride, &Form::variable(t))?.at(q)).transpose()?;
            let distance = first.map_or(Ok(Form::default()), |first| wanted.plus(-1, &first))?;
            if stride == 0 {
                if !is_same(&distance, &Form::default())? {
                    return Ok(Form::default());
                }
                need(
                    self.times.coefficient(t) == 0,
                    "a cell is met again and again by a loop whose moves vary in number",
                )?;
                repeats.push(limit);
                known.push(Form::default());
            } else {
                let (steps, rest) = divided(&distance.times(stride.signum())?, stride.abs())?;
                if rest != 0 || !is_below(&steps, limit)? {
                    return Ok(Form::default());
                }
                known.push(steps);
            }
        }
        Ok(repeats
            .into_iter()
            .try_fold(self.times.at(&known)?, |all, repeat| all.product(repeat))
            .ok_or(TooLarge)?)
    }
}

fn is_within(span: Span, value: &Form) -> Decided<bool> {
    let is_above = span.low.map_or(Ok(true), |low| is_natural(&value.less(low)?))?;
    Ok(is_above && span.high.map_or(Ok(true), |high| is_natural(&Form::number(high).plus(-1, value)?))?)
}

/// What a cell holds after some loops.
fn held(generic: &Generic<'_>, loops: &[Unrolled<'_>], q: &[Form], cell: &[Form]) -> Decided<Form> {
    let start = generic.painted(&generic.puzzle.start, cell)?.1;
    loops.iter().try_fold(start, |sum, own| {
        Ok(sum.plus(1, &own.added(generic, q, cell, &each_at(&own.counts, q)?)?)?)
    })
}

/// Whether all the moves are allowed in any order, if the cells begin and end within their range.
fn is_order_free(puzzle: &Additive, loops: &[Unrolled<'_>]) -> bool {
    let spots = || loops.iter().flat_map(|own| &own.kind.spots);
    let (rises, falls) = (spots().all(|spot| spot.add >= 0), spots().all(|spot| spot.add <= 0));
    if spots().any(|spot| spot.need > 0) {
        falls && puzzle.domain.span.low >= Some(0)
    } else {
        rises || falls || puzzle.domain.modulus.is_some() || puzzle.domain.span == Span::default()
    }
}

/// Accepts only if the moves of a loop are allowed at one value of its t, after the loops before it.
fn playable(
    generic: &Generic<'_>,
    (earlier, own): (&[Unrolled<'_>], &Unrolled<'_>),
    unknowns: &[Form],
    is_free: bool,
) -> Decided<()> {
    let (q, t) = unknowns.split_at_checked(generic.letters.len()).ok_or(TooLarge)?;
    let counts = each_at(&own.counts, q)?;
    counts.iter().try_for_each(|count| need(is_natural(count)?, "a loop may have a negative count"))?;
    if !t.iter().zip(&counts).try_fold(true, |all, (t, count)| Ok::<_, Halt>(all && is_below(t, count)?))? {
        return Ok(());
    }
    let (variables, times) = (each_at(&own.variables, unknowns)?, own.times.at(unknowns)?);
    need(is_natural(&times)?, "a move may be made a negative number of times")?;
    need(holds(&own.kind.allowed.at(&variables)?)?, "a move of a loop may be out of range")?;
    let mut touched = Vec::new();
    let spots =
        if !is_free || generic.puzzle.layout == Layout::Ring { own.kind.spots.as_slice() } else { &[] };
    for spot in spots {
        match (spot.place.as_slice(), generic.sides.as_slice()) {
            ([Some(index)], [side]) => {
                touched.extend(generic.located(&index.at(&variables)?, side)?.map(|cell| (cell, spot)))
            }
            _ => need(
                is_free,
                "moves that both raise and lower are followed only on single cells of a row, a ring or a bag",
            )?,
        }
    }
    if is_free || !is_natural(&times.less(1)?)? {
        return Ok(());
    }
    for (cell, _) in &touched {
        let (mut add, mut needed) = (0, 0);
        for (other, spot) in &touched {
            if is_same(cell, other)? {
                (add, needed) = (add + spot.add, needed + spot.need);
            }
        }
        let cell = std::slice::from_ref(cell);
        let first = held(generic, earlier, q, cell)?.plus(1, &own.added(generic, q, cell, t)?)?;
        // The cell changes evenly while the move is repeated, so the first time and the last are enough.
        for before in [first.plus(add, &times.less(1)?)?, first] {
            let has_enough = needed == 0 || is_natural(&before.less(needed)?)?;
            need(
                has_enough && is_within(generic.puzzle.domain.span, &before.less(-add)?)?,
                "a move of a loop may lack what it takes",
            )?;
        }
    }
    Ok(())
}

/// What a cell holds in the goal that a recipe names.
fn wanted(generic: &Generic<'_>, end: &[Form], cell: &[Form]) -> Decided<Form> {
    match (&generic.puzzle.goal, end) {
        (Target::Each(layer), []) => Ok(generic.painted(std::slice::from_ref(layer), cell)?.1),
        (Target::Equal, [level]) => Ok(level.clone()),
        (Target::One { value, place, .. }, _)
            if end.len() == if place.is_some() { 0 } else { cell.len() } =>
        {
            let place = place.as_ref().map_or(Ok(end.to_vec()), |place| each_at(place, &generic.letters))?;
            need(generic.has(&place)?, "the cell of the goal may be off the array")?;
            let is_there = place
                .iter()
                .zip(cell)
                .try_fold(true, |all, (one, other)| Ok::<_, Halt>(all && is_same(one, other)?))?;
            Ok(if is_there { value.at(&generic.letters)? } else { Form::default() })
        }
        _ => Err(Halt::Rejected(Rejection::new("the end of a recipe does not fit the goal"))),
    }
}

/// Accepts only if the loops of a recipe can be played, and end in a goal, for all the values of its class.
pub fn reaches(puzzle: &Additive, recipe: &Recipe, effort: &mut Effort) -> Result<(), Rejection> {
    require!(recipe.loops.len() <= MAX_LOOPS, "there are more than {MAX_LOOPS} loops");
    let loops =
        recipe.loops.iter().map(|own| Unrolled::of(puzzle, recipe, own)).collect::<Result<Vec<_>, _>>()?;
    let (letters, axes, is_free) = (recipe.class.0.len(), puzzle.sides.len(), is_order_free(puzzle, &loops));
    let cost = 100 * loops.iter().fold(5, |spots, own| spots + own.kind.spots.len());
    for (number, own) in loops.iter().enumerate() {
        let earlier = loops.get(..number).ok_or(TooLarge)?;
        for_all(
            (letters + axes, 0),
            (if is_free { 500 } else { cost * own.kind.spots.len() }, effort),
            &mut |unknowns| {
                playable(&Generic::of(puzzle, &recipe.class, unknowns)?.0, (earlier, own), unknowns, is_free)
            },
        )?;
    }
    for_all((letters, axes), (cost, effort), &mut |unknowns| {
        let (generic, cell) = Generic::of(puzzle, &recipe.class, unknowns)?;
        if !generic.has(cell)? {
            return Ok(());
        }
        let q = unknowns.get(..letters).ok_or(TooLarge)?;
        let end = wanted(&generic, &each_at(recipe.end.iter().map(|sum| &sum.0), q)?, cell)?;
        let gap = held(&generic, &loops, q, cell)?.plus(-1, &end)?;
        let is_reached = match puzzle.domain.modulus {
            Some(modulus) => gap.vanishes(modulus),
            None => {
                let start = generic.painted(&puzzle.start, cell)?.1;
                gap.vanishes(0)
                    && is_within(puzzle.domain.span, &start)?
                    && is_within(puzzle.domain.span, &end)?
            }
        };
        need(is_reached, "the loops may not end in a goal")
    })
}
