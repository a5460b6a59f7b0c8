//! The numbered facts of a bound, and their weighted sums.

use std::collections::BTreeMap;

use impasse_puzzle::best::{Combination, Model, Rule};
use impasse_puzzle::moves::{Span, TooLarge};

use crate::Rejection;

/// The rules of a model, then a claim about its value, then blocks.
#[derive(Clone)]
pub struct Facts<'a> {
    /// The model.
    pub model: &'a Model,
    /// The claim and the blocks.
    pub further: Vec<Rule>,
}

/// A constant plus multiples of variables.
#[derive(Debug, Clone, Default)]
pub struct Sum {
    /// Each variable with its coefficient, which is not 0.
    pub terms: BTreeMap<u32, i128>,
    /// The constant.
    pub constant: i128,
}

impl Sum {
    /// The most that it can be within some ranges, if there is a most.
    pub fn greatest(&self, span: impl Fn(u32) -> Span) -> Option<i128> {
        self.terms.iter().try_fold(self.constant, |sum, (&variable, &times)| {
            sum.checked_add(times.checked_mul(end(span(variable), times < 0)?.into())?)
        })
    }
}

fn end(span: Span, is_low: bool) -> Option<i64> {
    if is_low { span.low } else { span.high }
}

/// What is fixed where a sum that must be at least 0 can be no more.
pub struct Equality<'a> {
    model: &'a Model,
    weights: BTreeMap<u32, i64>,
    sum: Sum,
}

impl Equality<'_> {
    /// The one value that a fact's sum can have, if it has one.
    pub fn of_fact(&self, number: u32, fact: &Rule) -> Option<i64> {
        self.weights.get(&number).map_or(fact.span.fixed(), |&weight| end(fact.span, weight > 0))
    }

    /// The same for a variable.
    pub fn of_variable(&self, variable: u32) -> Option<i64> {
        let span = self.model.span(variable);
        self.sum.terms.get(&variable).map_or(span.fixed(), |&times| end(span, times < 0))
    }
}

impl<'a> Facts<'a> {
    /// The rules, and the claim that the value is within a span.
    pub fn new(model: &'a Model, claim: Span) -> Result<Self, TooLarge> {
        Ok(Self { model, further: vec![Rule::of(&model.value, claim)?] })
    }

    /// The number of the claim.
    pub fn claim(&self) -> u32 {
        self.model.rules.len() as u32
    }

    /// All of them, in order.
    pub fn all(&self) -> impl Iterator<Item = &Rule> + Clone {
        self.model.rules.iter().chain(&self.further)
    }

    /// One of them.
    pub fn get(&self, number: u32) -> Option<&Rule> {
        match number.checked_sub(self.claim()) {
            Some(further) => self.further.get(further as usize),
            None => self.model.rules.get(number as usize),
        }
    }

    /// How many terms are added up in a sum.
    pub fn size(&self, weights: &Combination) -> u64 {
        weights
            .iter()
            .filter_map(|&(number, _)| self.get(number))
            .map(|fact| 1 + fact.terms.len() as u64)
            .sum()
    }

    /// A sum that is at least 0 wherever the facts hold.
    pub fn sum(&self, weights: &Combination) -> Result<Sum, Rejection> {
        self.sum_with(weights, |_, fact, weight| end(fact.span, weight > 0))
    }

    /// The weighted sum of the facts' sums, each less the number that `origin` gives for it.
    pub fn sum_with(
        &self,
        weights: &Combination,
        origin: impl Fn(u32, &Rule, i64) -> Option<i64>,
    ) -> Result<Sum, Rejection> {
        require!(
            weights.is_sorted_by(|one, next| one.0 < next.0),
            "the facts of a sum are not in ascending order"
        );
        let (mut terms, mut constant) = (rustc_hash::FxHashMap::<u32, i128>::default(), 0_i128);
        for &(number, weight) in weights {
            let fact =
                self.get(number).ok_or_else(|| Rejection::new(format!("there is no fact {number}")))?;
            let origin = if weight == 0 { None } else { origin(number, fact, weight) };
            let origin = origin
                .ok_or_else(|| Rejection::new(format!("fact {number} cannot have the weight {weight}")))?;
            constant = constant.checked_sub(i128::from(weight) * i128::from(origin)).ok_or(TooLarge)?;
            for &(variable, times) in &fact.terms {
                let sum = terms.entry(variable).or_default();
                *sum = sum.checked_add(i128::from(weight) * i128::from(times)).ok_or(TooLarge)?;
            }
        }
        Ok(Sum { terms: terms.into_iter().filter(|&(_, times)| times != 0).collect(), constant })
    }

    /// What a sum fixes, if it can be at most 0.
    pub fn equality(&self, tight: &Combination) -> Result<Equality<'a>, Rejection> {
        let sum = self.sum(tight)?;
        require!(
            sum.greatest(|variable| self.model.span(variable)) == Some(0),
            "the tight facts leave some slack"
        );
        Ok(Equality { model: self.model, weights: tight.iter().copied().collect(), sum })
    }
}
