//! Encodings: further cells that are worked out from a position.

use super::{
    Condition, Domain, Encoding, Form, Invariant, Measure, Neighbourhood, Span, System, Test, Tokens,
    TooLarge, World,
};

/// The greatest modulus of [`Encoding::Residues`], and period of [`Encoding::Torus`].
const MAX_PERIOD: u32 = 64;
/// The most cells whose products are taken.
const MAX_FACTORS: usize = 16;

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
            (Self::Neighbours, _) => vec![count; Neighbourhood::of(system)?.features()],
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
            Self::Neighbours => Neighbourhood::of(system)?.counts(cells),
            Self::Token { .. } | Self::Sign { .. } => {
                self.tokens(system)?.known(|cell| cells.get(cell as usize).copied()).into_iter().collect()
            }
        }
    }

    /// The array that [`Self::Token`] or [`Self::Sign`] speaks of.
    pub fn tokens(self, system: &System) -> Option<Tokens> {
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
            (Self::Residues { modulus }, &Measure::Congruent(residue, divisor))
                if i64::from(modulus) % divisor == 0 =>
            {
                is(sum(&mut (residue as u32..modulus).step_by(divisor as usize))?)
            }
            (Self::Residues { modulus }, Measure::AllEqual) => {
                let only =
                    |class: u32| Ok(Condition::zero(sum(&mut (0..modulus).filter(|&other| other != class))?));
                let options: Result<Vec<_>, TooLarge> = (0..modulus).map(only).collect();
                Ok(Condition::any(options?.into_iter().chain([Condition::zero(own.clone())])))
            }
            _ => Ok(Condition::constant(true)),
        }
    }
}

/// The cell that counts a symbol at a place; the background has none.
pub fn torus_class(period: u32, row: i64, column: i64, symbol: i64) -> Option<usize> {
    let period = i64::from(period);
    let place = row.checked_rem_euclid(period)? * period + column.rem_euclid(period);
    usize::try_from(symbol.checked_sub(1)?.checked_mul(period * period)?.checked_add(place)?).ok()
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

/// What is linear in a test, with what an encoding knows of each measure in it.
pub fn linear(system: &System, encoding: Option<Encoding>, test: &Test) -> Result<Condition, TooLarge> {
    test.linear(&mut |measure, own| {
        let span = match measure {
            Measure::Sum | Measure::Fold(_) => Span::default(),
            Measure::Is(_) | Measure::AllEqual | Measure::AllDifferent | Measure::Stuck => {
                Span::between(0, 1)
            }
            Measure::Count(_) | Measure::Congruent(..) | Measure::At(..) => Span::COUNT,
        };
        let known = encoding.map(|encoding| encoding.meaning(system, measure, own)).transpose()?;
        Ok(Condition::all(known.into_iter().chain([span.holds(own)?])))
    })
}
