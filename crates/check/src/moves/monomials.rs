//! Products of forms, made linear by a variable for each product of two variables.

use std::collections::{BTreeMap, BTreeSet};

use impasse_puzzle::moves::{Condition, Effort, Form, TooLarge};

use super::case::Case;

/// The variable that stands for the product of two, the lesser first.
#[derive(Default)]
pub(super) struct Monomials(pub BTreeMap<(u32, u32), u32>);

impl Monomials {
    /// The product of two forms, multiplied out.
    pub fn product(
        &mut self,
        left: &Form,
        right: &Form,
        case: &mut Case,
        effort: &mut Effort,
    ) -> Result<Form, TooLarge> {
        effort.spend(16 * (1 + left.terms.len()) * (1 + right.terms.len()))?;
        let mut terms = Vec::new();
        for &(one, times) in &left.terms {
            for &(other, by) in &right.terms {
                let monomial =
                    self.0.entry((one.min(other), one.max(other))).or_insert_with(|| case.unknown());
                terms.push((*monomial, times.checked_mul(by).ok_or(TooLarge)?));
            }
        }
        Form::of(terms, 0)?.plus(right.constant, left)?.plus(left.constant, &right.less(right.constant)?)
    }

    /// Tells a case that its equations may be multiplied by any variable, and that no square is negative.
    pub fn tie(mut self, case: &mut Case, effort: &mut Effort) -> Result<(), TooLarge> {
        let equations: BTreeSet<Form> = case.equations().cloned().collect();
        let mentioned = equations.iter().flat_map(|form| &form.terms).map(|&(variable, _)| variable);
        let variables: BTreeSet<u32> =
            self.0.keys().flat_map(|&(one, other)| [one, other]).chain(mentioned).collect();
        for equation in &equations {
            for &variable in &variables {
                let product = self.product(equation, &Form::variable(variable), case, effort)?;
                case.premises.push(Condition::zero(product));
            }
        }
        let squares = self.0.iter().filter(|((one, other), _)| one == other);
        case.premises.extend(squares.map(|(_, &square)| Condition::NotNegative(Form::variable(square))));
        Ok(())
    }
}
