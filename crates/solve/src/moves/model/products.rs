//! Products of forms, multiplied out into a variable for each monomial.

use impasse_puzzle::moves::{Condition, Effort, Encoding, Form, Span, TooLarge};
use rustc_hash::FxHashMap;

use crate::arithmetic::{FIRST_PARAMETER, Region};

/// A fresh variable for each product of two variables.
#[derive(Default)]
pub struct Products(FxHashMap<(Option<u32>, u32), Form>);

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
    pub fn of(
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
    pub fn tie(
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
