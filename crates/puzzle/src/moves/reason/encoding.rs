//! Encodings: further cells that are worked out from a position, and what each move does to them.

use rustc_hash::FxHashMap;

use super::solutions::FIRST_PARAMETER;
use super::tokens::Tokens;
use super::{Effort, Model, Region, Transition, neighbours};
use crate::moves::{
    Condition, Domain, Encoding, FIRST_LOCAL, Form, Invariant, MAX_MOVES, Measure, Piece, Rewrite, Rule,
    Span, System, TooLarge, World,
};

/// The greatest modulus of [`Encoding::Residues`], and period of [`Encoding::Torus`].
const MAX_PERIOD: u32 = 64;
/// The most cells whose products are taken.
const MAX_FACTORS: usize = 16;

/// What a move adds to some cells.
pub(super) type Changes = Vec<(u32, Form)>;

impl Encoding {
    /// The cells that it adds to a system, or `None` if it does not apply.
    pub fn cells(self, system: &System) -> Option<Vec<Domain>> {
        let [count, any] = [Span::COUNT, Span::default()].map(Domain::within);
        let cells = system.cells.len();
        Some(match (self, system.world) {
            (Self::Letters, World::Word) => vec![count; system.symbols.len()],
            (Self::Totals, World::Bag) => vec![count, any, count],
            (Self::Residues { modulus: modulus @ 1..=MAX_PERIOD }, World::Bag) => {
                vec![count; modulus as usize]
            }
            (Self::Torus { period: period @ 1..=MAX_PERIOD }, World::Plane) => {
                vec![count; (system.symbols.len() - 1) * (period * period) as usize]
            }
            (Self::Products, _) if cells <= MAX_FACTORS => vec![any; cells * (cells + 1) / 2],
            (Self::Neighbours, _) => vec![count; neighbours::Layout::of(system)?.features()],
            (Self::Token { .. } | Self::Sign { .. }, _) => self.tokens(system)?.domains(),
            _ => return None,
        })
    }

    /// The values of those cells in a position.
    fn values(self, system: &System, cells: &[i64], contents: &[i64]) -> Option<Vec<i64>> {
        let tally = |classes: usize, class: &mut dyn Iterator<Item = Option<usize>>| {
            let mut counts = vec![0; classes];
            for class in class {
                *counts.get_mut(class?)? += 1;
            }
            Some(counts)
        };
        let mut items = contents.iter().copied();
        match self {
            Self::Letters => {
                tally(system.symbols.len(), &mut items.map(|letter| system.letter_number(letter)))
            }
            Self::Totals => Some(vec![
                contents.len() as i64,
                items.clone().try_fold(0, i64::checked_add)?,
                items.try_fold(0_i64, |sum, item| sum.checked_add(item.checked_mul(item)?))?,
            ]),
            Self::Residues { modulus } => tally(
                modulus as usize,
                &mut items.map(|item| Some(item.checked_rem_euclid(modulus.into())? as usize)),
            ),
            Self::Torus { period } => {
                let filled = contents.as_chunks().0.iter();
                let mut classes =
                    filled.map(|&[row, column, symbol]| torus_class(period, row, column, symbol));
                tally(self.cells(system)?.len(), &mut classes)
            }
            Self::Products => Self::factors(cells.len())
                .map(|(one, other)| cells.get(one as usize)?.checked_mul(*cells.get(other as usize)?))
                .collect(),
            Self::Neighbours => neighbours::Layout::of(system)?.counts(cells),
            Self::Token { .. } | Self::Sign { .. } => {
                self.tokens(system)?.known(|cell| cells.get(cell as usize).copied()).into_iter().collect()
            }
        }
    }

    fn tokens(self, system: &System) -> Option<Tokens> {
        match self {
            Self::Token { token } => Tokens::of(system, Some(token), false),
            Self::Sign { token } => Tokens::of(system, token, true),
            _ => None,
        }
    }

    /// The two cells of each product, in order.
    pub fn factors(cells: usize) -> impl Iterator<Item = (u32, u32)> {
        (0..cells as u32).flat_map(|other| (0..=other).map(move |one| (one, other)))
    }

    /// What is known of a measure, which `own` stands for.
    fn meaning(self, system: &System, measure: &Measure, own: &Form) -> Result<Condition, TooLarge> {
        let first = system.cells.len() as u32;
        let sum =
            |cells: &mut dyn Iterator<Item = u32>| Form::of(cells.map(|cell| (first + cell, 1)).collect(), 0);
        let is = |sum: Form| Ok(Condition::zero(own.plus(-1, &sum)?));
        let at_most = |sum: Form| Ok(Condition::not_negative(sum.plus(-1, own)?));
        match (self, measure) {
            (
                Self::Letters | Self::Totals | Self::Residues { .. } | Self::Torus { .. },
                Measure::Is(contents),
            ) => {
                let values = (first..).zip(self.values(system, &[], contents).ok_or(TooLarge)?);
                let same: Result<Vec<_>, _> =
                    values.map(|(cell, value)| Condition::is(cell, value)).collect();
                Ok(Condition::any([Condition::zero(own.clone()), Condition::all(same?)]))
            }
            (Self::Letters, Measure::Count(span)) => {
                let letters = (0..)
                    .zip(&system.symbols)
                    .filter(|&(_, &letter)| span.contains(u32::from(letter).into()));
                is(sum(&mut letters.map(|(cell, _)| cell))?)
            }
            (Self::Torus { period }, Measure::Count(span)) => {
                let cells = 0..(system.symbols.len() as u32 - 1) * period * period;
                is(sum(&mut cells.filter(|cell| span.contains((cell / (period * period) + 1).into())))?)
            }
            (Self::Torus { period }, &Measure::At(row, column)) => {
                let mut options = vec![Condition::zero(own.clone())];
                for symbol in 1..system.symbols.len() as i64 {
                    let class = torus_class(period, row, column, symbol).ok_or(TooLarge)? as u32;
                    let present = Condition::not_negative(Form::variable(first + class).less(1)?);
                    options.push(Condition::all([Condition::zero(own.less(symbol)?), present]));
                }
                Ok(Condition::any(options))
            }
            (Self::Totals, Measure::Sum) => is(Form::variable(first + 1)),
            (Self::Totals, Measure::Count(span)) if *span == Span::default() => is(Form::variable(first)),
            (Self::Totals, Measure::Count(span)) => {
                // Either some number is outside the span, or the sum is that of numbers within it.
                let (size, total) = (Form::variable(first), Form::variable(first + 1));
                let above = span.low.map(|low| total.plus(-1, &size.times(low)?)).transpose()?;
                let below = span.high.map(|high| size.times(high)?.plus(-1, &total)).transpose()?;
                let within = above.into_iter().chain(below).map(Condition::not_negative);
                Ok(Condition::any([at_most(size.less(1)?)?, Condition::all(within.chain([is(size)?]))]))
            }
            (Self::Residues { modulus }, Measure::Count(span)) => match span.fixed() {
                Some(value) => at_most(Form::variable(first + value.rem_euclid(modulus.into()) as u32)),
                None if *span == Span::default() => is(sum(&mut (0..modulus))?),
                None => at_most(sum(&mut (0..modulus))?),
            },
            (Self::Residues { modulus }, Measure::AllEqual) => {
                let only =
                    |class: u32| Ok(Condition::zero(sum(&mut (0..modulus).filter(|&other| other != class))?));
                let options: Result<Vec<_>, TooLarge> = (0..modulus).map(only).collect();
                Ok(Condition::any(options?.into_iter().chain([Condition::zero(own.clone())])))
            }
            _ => Ok(Condition::constant(true)),
        }
    }

    /// The cases of a transition, each with what it adds to the cells of the encoding.
    fn refine(
        self,
        system: &System,
        rule: &Rule,
        transition: &Transition,
        effort: &mut Effort,
    ) -> Result<Vec<(Region, Changes)>, TooLarge> {
        let first = system.cells.len() as u32;
        let mut region = transition.region.clone();
        let taken = |count: usize| (FIRST_LOCAL..).take(count).map(|local| (-1, Form::variable(local)));
        let (changes, needs): (Changes, Vec<Condition>) = match (self, &rule.rewrite) {
            (Self::Letters, Some(Rewrite::Word { names, from, to })) => {
                let (mut changes, mut needs) = (Vec::new(), Vec::new());
                for (cell, &letter) in (first..).zip(&system.symbols) {
                    let within: Vec<Form> = (0..*names).map(|_| region.fresh(Span::COUNT)).collect();
                    let one = Form::number(1);
                    let count = |pieces: &[Piece]| {
                        Form::sum(pieces.iter().filter_map(|piece| match *piece {
                            Piece::Letter(other) => {
                                (other == i64::from(u32::from(letter))).then_some((1, &one))
                            }
                            Piece::Name(name) => Some((1, within.get(name)?)),
                        }))
                    };
                    needs.push(Condition::zero(count(from)?.plus(-1, &Form::variable(cell))?));
                    changes.push((cell, count(to)?.plus(-1, &count(from)?)?));
                }
                (changes, needs)
            }
            (Self::Totals, Some(Rewrite::Bag { taken: count, put })) => {
                let entries: Vec<(i64, Form)> =
                    taken(*count).chain(put.iter().map(|form| (1, form.clone()))).collect();
                let mut products = Products::default();
                let mut squares = Form::default();
                for (sign, entry) in &entries {
                    let entry = transition.solutions.reduce(entry)?;
                    squares = squares.plus(*sign, &products.of(&entry, &entry, &mut region, effort)?)?;
                }
                let size = Form::number(put.len() as i64 - *count as i64);
                let sum = Form::sum(entries.iter().map(|(sign, entry)| (*sign, entry)))?;
                let enough = Condition::not_negative(Form::variable(first).less(*count as i64)?);
                ((first..).zip([size, sum, squares]).collect(), vec![enough])
            }
            (Self::Residues { modulus }, Some(Rewrite::Bag { taken: count, put })) => {
                let mut cases = vec![(region, Vec::new())];
                for (sign, entry) in taken(*count).chain(put.iter().map(|form| (1, form.clone()))) {
                    let mut finer = Vec::new();
                    for (mut region, classes) in cases {
                        let reduced = region.modulo(&entry, modulus.into())?;
                        for class in 0..modulus {
                            for case in region.cases(&Condition::zero(reduced.less(class.into())?), effort)? {
                                if case.solutions(effort)?.is_some() {
                                    finer.push((
                                        case,
                                        [classes.as_slice(), &[(first + class, sign)]].concat(),
                                    ));
                                }
                            }
                        }
                        if finer.len() > MAX_MOVES {
                            return Err(TooLarge);
                        }
                    }
                    cases = finer;
                }
                return counted(cases, effort);
            }
            (Self::Torus { period }, Some(Rewrite::Plane(pattern))) => {
                let corners =
                    (0..period.into()).flat_map(|top| (0..period.into()).map(move |left| (top, left)));
                let cases = corners.map(|(top, left): (i64, i64)| {
                    let both = pattern.iter().flat_map(|&[down, across, from, to]| {
                        [(from, -1), (to, 1)].map(|(symbol, sign)| {
                            Some((
                                first + torus_class(period, top + down, left + across, symbol)? as u32,
                                sign,
                            ))
                        })
                    });
                    (region.clone(), both.flatten().collect())
                });
                return counted(cases, effort);
            }
            (Self::Products, _) => {
                let mut products = Products::default();
                let after = |cell: u32| transition.solutions.reduce(&transition.after(cell)?);
                let needs = products.tie(first, &mut region, effort)?;
                let mut changes = Vec::new();
                for (cell, (one, other)) in (first..).zip(Self::factors(first as usize)) {
                    let product = products.of(&after(one)?, &after(other)?, &mut region, effort)?;
                    changes.push((cell, product.plus(-1, &Form::variable(cell))?));
                }
                (changes, needs)
            }
            (Self::Token { .. } | Self::Sign { .. }, _) => {
                let tokens = self.tokens(system).ok_or(TooLarge)?;
                effort.spend(system.cells.len())?;
                (tokens.changes(transition, &mut region)?, tokens.implied(&region)?)
            }
            (Self::Neighbours, _) => {
                let layout = neighbours::Layout::of(system).ok_or(TooLarge)?;
                return layout.refine(transition, effort);
            }
            _ => (Vec::new(), Vec::new()),
        };
        Ok(region
            .cases(&Condition::all(needs), effort)?
            .into_iter()
            .map(|case| (case, changes.clone()))
            .collect())
    }

    /// What a goal region says of cells that are worked out from other cells.
    fn implied(
        self,
        system: &System,
        goal: &mut Region,
        effort: &mut Effort,
    ) -> Result<Vec<Condition>, TooLarge> {
        let first = system.cells.len() as u32;
        match self {
            Self::Products => Products::default().tie(first, goal, effort),
            Self::Neighbours => {
                let counts = neighbours::Layout::of(system).and_then(|layout| layout.counts_in(goal));
                (first..)
                    .zip(counts.unwrap_or_default())
                    .map(|(cell, count)| Condition::is(cell, count))
                    .collect()
            }
            Self::Token { .. } | Self::Sign { .. } => self.tokens(system).ok_or(TooLarge)?.implied(goal),
            _ => Ok(Vec::new()),
        }
    }
}

/// The cell that counts a symbol at a place; the background has none.
fn torus_class(period: u32, row: i64, column: i64, symbol: i64) -> Option<usize> {
    let period = i64::from(period);
    let place = row.checked_rem_euclid(period)? * period + column.rem_euclid(period);
    usize::try_from(symbol.checked_sub(1)?.checked_mul(period * period)?.checked_add(place)?).ok()
}

/// Transitions that take one from, or add one to, each of some counts. What is taken must be there.
fn counted(
    cases: impl IntoIterator<Item = (Region, Vec<(u32, i64)>)>,
    effort: &mut Effort,
) -> Result<Vec<(Region, Changes)>, TooLarge> {
    let mut transitions = Vec::new();
    for (region, steps) in cases {
        let taken = Form::of(steps.iter().copied().filter(|&(_, sign)| sign < 0).collect(), 0)?;
        let needs = taken
            .terms
            .iter()
            .map(|&(cell, times)| Condition::NotNegative(Form { terms: vec![(cell, 1)], constant: times }));
        let changes: Changes =
            Form::of(steps, 0)?.terms.iter().map(|&(cell, by)| (cell, Form::number(by))).collect();
        transitions.extend(
            region.cases(&Condition::all(needs), effort)?.into_iter().map(|case| (case, changes.clone())),
        );
    }
    Ok(transitions)
}

/// A fresh variable for each product of two variables.
#[derive(Default)]
struct Products(FxHashMap<(Option<u32>, u32), Form>);

impl Products {
    /// A parameter of one solving means nothing to the next, so it gets a fresh variable even when alone.
    fn monomial(&mut self, one: Option<u32>, other: u32, region: &mut Region) -> &Form {
        let is_own = one.is_none() && other < FIRST_PARAMETER;
        let span = if one == Some(other) { Span::COUNT } else { Span::default() };
        self.0
            .entry((one, other))
            .or_insert_with(|| if is_own { Form::variable(other) } else { region.fresh(span) })
    }

    /// The product of two forms, multiplied out.
    fn of(
        &mut self,
        left: &Form,
        right: &Form,
        region: &mut Region,
        effort: &mut Effort,
    ) -> Result<Form, TooLarge> {
        let mut product = Form::number(left.constant.checked_mul(right.constant).ok_or(TooLarge)?);
        for (form, by) in [(left, right.constant), (right, left.constant)] {
            for &(variable, times) in &form.terms {
                let alone = self.monomial(None, variable, region);
                product = product.plus(times.checked_mul(by).ok_or(TooLarge)?, alone)?;
            }
        }
        for &(one, times) in &left.terms {
            for &(other, by) in &right.terms {
                effort.spend(8 + product.terms.len())?;
                let monomial = self.monomial(Some(one.min(other)), one.max(other), region);
                product = product.plus(times.checked_mul(by).ok_or(TooLarge)?, monomial)?;
            }
        }
        Ok(product)
    }

    /// That each cell of the encoding is the product of its two factors, as the region's equations give them.
    fn tie(
        &mut self,
        cells: u32,
        region: &mut Region,
        effort: &mut Effort,
    ) -> Result<Vec<Condition>, TooLarge> {
        let Some(solutions) = region.solutions(effort)? else { return Ok(vec![Condition::constant(false)]) };
        let mut ties = Vec::new();
        for cell in (0..cells).map(Form::variable) {
            let value = self.of(&solutions.reduce(&cell)?, &Form::number(1), region, effort)?;
            ties.push(Condition::zero(value.plus(-1, &cell)?));
        }
        for (cell, (one, other)) in (cells..).zip(Encoding::factors(cells as usize)) {
            let [one, other] = [one, other].map(|factor| solutions.reduce(&Form::variable(factor)));
            ties.push(Condition::zero(
                self.of(&one?, &other?, region, effort)?.plus(-1, &Form::variable(cell))?,
            ));
        }
        Ok(ties)
    }
}

impl Model {
    /// The model of a system under an encoding, or `None` if that does not apply.
    pub fn of(
        system: &System,
        encoding: Option<Encoding>,
        effort: &mut Effort,
    ) -> Result<Option<Self>, TooLarge> {
        let Some(added) = encoding.map_or(Some(Vec::new()), |encoding| encoding.cells(system)) else {
            return Ok(None);
        };
        let cells = system.cells.iter().copied().chain(added).collect();
        let mut model = Self { encoding, cells, transitions: Vec::new(), goals: Vec::new() };
        let mut meaning = |measure: &Measure, own: &Form| {
            let span = match measure {
                Measure::Sum => Span::default(),
                Measure::Is(_) | Measure::AllEqual => Span::between(0, 1),
                Measure::Count(_) | Measure::At(..) => Span::COUNT,
            };
            let known = encoding.map(|encoding| encoding.meaning(system, measure, own)).transpose()?;
            Ok(Condition::all(known.into_iter().chain([span.holds(own)?])))
        };
        for (number, rule) in system.rules.iter().enumerate() {
            for transition in
                model.cases_of(number, rule.guard.linear(&mut meaning)?, &rule.updates, effort)?
            {
                let Some(encoding) = encoding else {
                    model.transitions.push(transition);
                    continue;
                };
                for (region, added) in encoding.refine(system, rule, &transition, effort)? {
                    if let Some(solutions) = region.solutions(effort)? {
                        let changes = [transition.changes.clone(), added].concat();
                        model.transitions.push(Transition { rule: number, region, solutions, changes });
                    }
                }
            }
            if model.transitions.len() > 2 * MAX_MOVES {
                return Err(TooLarge);
            }
        }
        if let Some(goal) = &system.goal {
            for mut case in model.everywhere().cases(&goal.linear(&mut meaning)?, effort)? {
                let implied =
                    encoding.map(|encoding| encoding.implied(system, &mut case, effort)).transpose()?;
                model.goals.extend(case.cases(&Condition::all(implied.unwrap_or_default()), effort)?);
            }
        }
        Ok(Some(model))
    }
}

impl Invariant {
    /// Whether all the facts hold of a position.
    pub fn holds(&self, system: &System, state: &[i64]) -> Result<bool, TooLarge> {
        let cells = encode(system, self.encoding, state)?;
        self.facts.iter().try_fold(true, |all, fact| Ok(all && fact.holds(&cells)?))
    }
}

/// The cells of a position, and then those of an encoding that applies.
pub fn encode(system: &System, encoding: Option<Encoding>, state: &[i64]) -> Result<Vec<i64>, TooLarge> {
    let (cells, contents) = state.split_at_checked(system.cells.len()).ok_or(TooLarge)?;
    let added = encoding.map_or(Some(Vec::new()), |encoding| encoding.values(system, cells, contents));
    Ok([cells, &added.ok_or(TooLarge)?].concat())
}
