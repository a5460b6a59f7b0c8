//! Sums, products and the like over the numbers of the bag.

use super::scope::{Compiler, Reads, Traced, Value};
use crate::syntax::{Binders, Expression, Read};
use crate::{Condition, FIRST_LOCAL, Fault, Fold, Form, Local, Measure, Operation, TooLarge};

impl<'a> Compiler<'a> {
    /// `min(bag)`, `product(bag)` and the like. The least and the greatest of no numbers have no value.
    pub fn fold_of_bag(&mut self, operation: Operation) -> Read<'a, Form> {
        require!(
            !self.system.bag_has_fractions || !matches!(operation, Operation::Gcd | Operation::Lcm),
            None,
            "this is for whole numbers, and the bag holds fractions"
        );
        if matches!(operation, Operation::Min | Operation::Max) {
            let size = self.size();
            self.need(Condition::not_negative(size.less(1)?));
        }
        self.fold("x", Some(operation), |_, number| Ok(number))
    }

    /// The name of a binder that runs over the bag, if these are just one such.
    pub fn over_bag(&self, binders: &Binders<'a>) -> Option<&'a str> {
        let [(names, over)] = binders.each.as_slice() else { return None };
        let (&[name], [whole]) = (names.as_slice(), over.as_slice()) else { return None };
        self.is_whole("bag", whole).then_some(name)
    }

    /// The sum or the product of a term over the numbers that pass a filter.
    pub fn terms_over_bag(
        &mut self,
        name: &'a str,
        is_product: bool,
        body: &Expression<'a>,
        filter: Option<&Expression<'a>>,
    ) -> Read<'a, Form> {
        let term = |compiler: &mut Self| {
            let filter = filter.map_or(Ok(Condition::constant(true)), |filter| compiler.condition(filter))?;
            compiler.trace(|compiler| compiler.filtered_term(is_product, body, filter))
        };
        let mut is_partial = false;
        let total = self.fold(name, is_product.then_some(Operation::Times), |compiler, _| {
            let Traced { result, needs, .. } = term(compiler)?;
            is_partial = !needs.is_empty();
            Ok(result)
        })?;
        if is_partial {
            let lacking = self.fold(name, None, |compiler, _| {
                let needs = Condition::all(term(compiler)?.needs);
                Ok(compiler.truth(needs.negated()?))
            })?;
            self.need(Condition::zero(lacking));
        }
        Ok(total)
    }

    /// That every number that passes a filter satisfies a condition, or that some does.
    pub fn quantified_over_bag(
        &mut self,
        name: &'a str,
        every: bool,
        body: &Expression<'a>,
        filter: Option<&Expression<'a>>,
    ) -> Read<'a, Condition> {
        let witnesses = self.fold(name, None, |compiler, _| {
            let filter = filter.map(|filter| compiler.condition(filter)).transpose()?;
            let holds = compiler.condition(body)?;
            let decides = if every { holds.negated()? } else { holds };
            Ok(compiler.truth(Condition::all(filter.into_iter().chain([decides]))))
        })?;
        let none = Condition::zero(witnesses);
        Ok(if every { none } else { none.negated()? })
    }

    /// That the bag is these k numbers, which may be fractions: the sums of their first k powers settle them.
    pub fn is_bag_of(&mut self, numbers: &[Form]) -> Read<'a, Condition> {
        let mut parts = vec![Condition::zero(self.size().less(numbers.len() as i64)?)];
        for power in (1..=numbers.len() as i64).map(Form::number) {
            let mut excess = self.fold("x", None, |compiler, x| compiler.binary("^", x, power.clone()))?;
            for number in numbers {
                excess = excess.plus(-1, &self.binary("^", number.clone(), power.clone())?)?;
            }
            parts.push(Condition::zero(excess));
        }
        Ok(Condition::all(parts))
    }

    fn fold(
        &mut self,
        name: &'a str,
        operation: Option<Operation>,
        body: impl FnOnce(&mut Self, Form) -> Read<'a, Form>,
    ) -> Read<'a, Form> {
        let (first, member) = (self.locals.len(), self.member.take());
        let number = self.local(Local::Chosen(name.to_owned()));
        self.bound.push((name, Value::varying(number.clone())));
        let term = body(self, number);
        self.bound.pop();
        self.member = member;
        let term = term.map_err(|fault| Fault { voids_move: false, ..fault })?;
        let locals = self.locals.split_off(first);

        let own = FIRST_LOCAL + first as u32;
        let mut forms = locals.iter().flat_map(Local::forms).chain([&term]);
        let is_closed = forms.all(|form| form.terms.iter().all(|&(variable, _)| variable >= own))
            && !locals.iter().any(Local::reads_contents);
        require!(is_closed, None, "what runs over the bag may use only `{name}` and constants";
            "compare with `min(bag)` or `max(bag)`, or count as in `count(bag > 1)`");
        let renumbered = |form: &Form| -> Result<Form, TooLarge> {
            Form::of(
                form.terms.iter().map(|&(variable, times)| (variable - first as u32, times)).collect(),
                form.constant,
            )
        };
        let locals = locals.iter().map(|local| local.mapped(&renumbered)).collect::<Result<_, _>>()?;
        self.note(Reads::Other);
        Ok(self.measure(Measure::Fold(Box::new(Fold { operation, locals, term: renumbered(&term)? }))))
    }
}
