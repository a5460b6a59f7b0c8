//! The values of tests and forms in a position whose numbers are exact, and of any size.

use crate::{
    Condition, Exact, FIRST_LOCAL, Fold, Form, Local, Measure, Operation, Span, System, Test, TooLarge, World,
};

impl Form {
    /// Its exact value, given those of the cells and of the locals.
    pub fn exactly(&self, cells: &[Exact], locals: &[Exact]) -> Result<Exact, TooLarge> {
        let mut sum = Exact::from(self.constant);
        for &(variable, times) in &self.terms {
            let value = match variable.checked_sub(FIRST_LOCAL) {
                Some(local) => locals.get(local as usize),
                None => cells.get(variable as usize),
            };
            sum = &sum + &(value.ok_or(TooLarge)? * &times.into());
        }
        sum.limited()
    }
}

impl Condition {
    fn holds_exactly(&self, cells: &[Exact], locals: &[Exact]) -> Result<bool, TooLarge> {
        let (parts, every) = match self {
            Self::Zero(form) => return Ok(form.exactly(cells, locals)? == Exact::ZERO),
            Self::NotZero(form) => return Ok(form.exactly(cells, locals)? != Exact::ZERO),
            Self::NotNegative(form) => return Ok(form.exactly(cells, locals)? >= Exact::ZERO),
            Self::All(parts) => (parts, true),
            Self::Any(parts) => (parts, false),
        };
        for part in parts {
            if part.holds_exactly(cells, locals)? != every {
                return Ok(!every);
            }
        }
        Ok(every)
    }
}

impl System {
    /// The value of a form in the locals of a test, if the test holds. It may have no choice, and no `stuck`.
    pub fn exact_value(&self, test: &Test, form: &Form, state: &[Exact]) -> Result<Option<Exact>, TooLarge> {
        let locals = self.exact_locals(&test.locals, state, None)?;
        test.condition.holds_exactly(state, &locals)?.then(|| form.exactly(state, &locals)).transpose()
    }

    fn exact_locals(
        &self,
        wanted: &[Local],
        state: &[Exact],
        chosen: Option<&Exact>,
    ) -> Result<Vec<Exact>, TooLarge> {
        let contents = state.get(self.cells.len()..).unwrap_or_default();
        let mut locals = Vec::with_capacity(wanted.len());
        for local in wanted {
            let value = match local {
                Local::Chosen(_) => chosen.ok_or(TooLarge)?.clone(),
                Local::Result(operation, left, right) => left
                    .exactly(state, &locals)?
                    .apply_or_zero(*operation, &right.exactly(state, &locals)?)?,
                Local::Truth(condition) => condition.holds_exactly(state, &locals)?.into(),
                Local::Occurrences(number) => {
                    let number = number.exactly(state, &locals)?;
                    (contents.iter().filter(|&other| *other == number).count() as i64).into()
                }
                Local::Measure(measure) if self.world == World::Bag => {
                    self.of_exact_bag(measure, contents)?
                }
                Local::Measure(measure) => {
                    let small: Option<Vec<i64>> = state.iter().map(Exact::small).collect();
                    self.measure(measure, &small.ok_or(TooLarge)?)?.into()
                }
            };
            locals.push(value);
        }
        Ok(locals)
    }

    fn of_exact_bag(&self, measure: &Measure, bag: &[Exact]) -> Result<Exact, TooLarge> {
        let count = |is_counted: &dyn Fn(&Exact) -> bool| {
            Exact::from(bag.iter().filter(|&x| is_counted(x)).count() as i64)
        };
        Ok(match measure {
            &Measure::Count(Span { low, high }) => count(&|x| {
                low.is_none_or(|low| *x >= low.into()) && high.is_none_or(|high| *x <= high.into())
            }),
            &Measure::Congruent(residue, modulus) => {
                count(&|x| x.apply(Operation::Remainder, &modulus.into()) == Some(residue.into()))
            }
            Measure::Sum => bag.iter().try_fold(Exact::ZERO, |sum, x| (&sum + x).limited())?,
            Measure::AllEqual => (bag.first() == bag.last()).into(),
            Measure::AllDifferent => bag.is_sorted_by(Exact::lt).into(),
            Measure::Is(wanted) => bag.iter().map(Exact::small).eq(wanted.iter().copied().map(Some)).into(),
            Measure::Fold(fold) => self.exact_fold(fold, bag)?,
            Measure::At(..) | Measure::Stuck => return Err(TooLarge),
        })
    }

    fn exact_fold(&self, fold: &Fold, bag: &[Exact]) -> Result<Exact, TooLarge> {
        let is_extreme = matches!(fold.operation, Some(Operation::Min | Operation::Max));
        let mut result: Option<Exact> = (!is_extreme).then(|| fold.of_none().into());
        for number in bag {
            let term = fold.term.exactly(&[], &self.exact_locals(&fold.locals, &[], Some(number))?)?;
            result = Some(match (result, fold.operation) {
                (None, _) => term,
                (Some(result), None) => (&result + &term).limited()?,
                (Some(result), Some(operation)) => result.apply_or_zero(operation, &term)?,
            });
        }
        Ok(result.unwrap_or(fold.of_none().into()))
    }
}
