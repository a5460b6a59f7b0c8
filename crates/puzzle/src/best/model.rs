//! A question as integer variables, with linear rules wherever it can have them.

use std::collections::BTreeMap;

use crate::moves::{Condition, Form, Operation, Span, TooLarge};

/// That a sum of multiples of variables lies within a span.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Rule {
    /// Each variable with its coefficient: sorted, and none 0.
    pub terms: Vec<(u32, i64)>,
    /// Where the sum lies.
    pub span: Span,
}

impl Rule {
    /// The rule on the plain sum of some variables, which are in ascending order.
    pub fn on(variables: impl IntoIterator<Item = u32>, span: Span) -> Self {
        Self { terms: variables.into_iter().map(|variable| (variable, 1)).collect(), span }
    }

    /// That a form lies within a span.
    pub fn of(form: &Form, span: Span) -> Result<Self, TooLarge> {
        let moved =
            |end: Option<i64>| end.map(|end| end.checked_sub(form.constant).ok_or(TooLarge)).transpose();
        Ok(Self { terms: form.terms.clone(), span: Span { low: moved(span.low)?, high: moved(span.high)? } })
    }

    /// The sum that it is about.
    pub fn form(&self) -> Form {
        Form { terms: self.terms.clone(), constant: 0 }
    }
}

/// That a variable is the result of an operation on two forms.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Outcome {
    /// The variable.
    pub variable: u32,
    /// The operation.
    pub operation: Operation,
    /// What it is done to.
    pub operands: [Form; 2],
}

/// Every solution of the question gives values to the variables that obey all of this.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Model {
    /// The range of each variable.
    pub spans: Vec<Span>,
    /// What is linear.
    pub rules: Vec<Rule>,
    /// What is a choice between linear statements.
    pub conditions: Vec<Condition>,
    /// What is neither.
    pub outcomes: Vec<Outcome>,
    /// The variable that is 1 where another has a certain value, and else 0.
    pub indicators: BTreeMap<(u32, i64), u32>,
    /// What a claim is about. Where the least is sought it is negated, so that more is always better.
    pub value: Form,
}

impl Model {
    /// The range of a variable. One that the model does not have can be anything.
    pub fn span(&self, variable: u32) -> Span {
        self.spans.get(variable as usize).copied().unwrap_or_default()
    }

    /// Whether a variable ranges over just 0 and 1.
    pub fn is_bit(&self, variable: u32) -> bool {
        self.span(variable) == Span::between(0, 1)
    }

    /// The values that a form can have, by the ranges of its variables.
    pub fn range(&self, form: &Form) -> Span {
        let end = |sign: i64| {
            form.terms.iter().try_fold(form.constant, |sum, &(variable, times)| {
                let Span { low, high } = self.span(variable);
                sum.checked_add(times.checked_mul(if times.signum() == sign { high? } else { low? })?)
            })
        };
        Span { low: end(-1), high: end(1) }
    }

    /// Whether its rules say everything.
    pub fn is_linear(&self) -> bool {
        self.conditions.is_empty() && self.outcomes.is_empty()
    }
}

/// A span that holds the result of an operation on any members of two others.
pub fn range_of(operation: Operation, left: Span, right: Span) -> Span {
    if let (Some(left), Some(right)) = (left.fixed(), right.fixed()) {
        let result = operation.apply(left, right).ok();
        return Span { low: result, high: result };
    }
    let both = |one: Option<i64>, other: Option<i64>, pick: fn(i64, i64) -> i64| Some(pick(one?, other?));
    let size = |span: Span| Some(span.low?.checked_abs()?.max(span.high?.checked_abs()?));
    let corners = || {
        let ends = |span: Span| Some([span.low?, span.high?]);
        let ([a, b], [c, d]) = (ends(left)?, ends(right)?);
        let [e, f, g, h] = [(a, c), (a, d), (b, c), (b, d)].map(|(x, y)| operation.apply(x, y).ok());
        Some(Span::between(e?.min(f?).min(g?).min(h?), e?.max(f?).max(g?).max(h?)))
    };
    let around_zero = |size: Option<i64>| Span { low: size.map(|size| -size), high: size };
    match operation {
        Operation::Times => corners().unwrap_or_default(),
        Operation::Quotient if right.low > Some(0) => corners().unwrap_or_default(),
        Operation::Quotient => around_zero(size(left)),
        Operation::Remainder if right.low > Some(0) => {
            Span { low: Some(0), high: right.high.map(|high| high - 1) }
        }
        Operation::Remainder => around_zero(size(right)),
        Operation::Min => Span {
            low: both(left.low, right.low, i64::min),
            high: left.high.into_iter().chain(right.high).min(),
        },
        Operation::Max => Span { low: left.low.max(right.low), high: both(left.high, right.high, i64::max) },
        Operation::Gcd => Span { low: Some(0), high: both(size(left), size(right), i64::max) },
        Operation::Lcm => {
            Span { low: Some(0), high: size(left).zip(size(right)).and_then(|(a, b)| a.checked_mul(b)) }
        }
        Operation::DigitSum | Operation::Multiplicity => {
            Span { low: Some(0), high: size(left).map(|size| 9 * i64::from(size.max(1).ilog10() + 1)) }
        }
        Operation::Compare => Span::between(-1, 1),
        Operation::Ratio => Span::default(),
        // Both operands, and so the result, fit in the bits of a power of two that is at most twice the larger.
        Operation::Xor => around_zero(
            both(size(left), size(right), i64::max).and_then(|size| size.checked_add(1)?.checked_mul(2)),
        ),
    }
}

/// The rules of a model, by the variables that they have.
pub struct Incidence<'a> {
    model: &'a Model,
    rules: Vec<Vec<&'a Rule>>,
}

impl<'a> Incidence<'a> {
    /// Lists them.
    pub fn of(model: &'a Model) -> Self {
        let mut rules = vec![Vec::new(); model.spans.len()];
        for rule in &model.rules {
            for &(variable, _) in &rule.terms {
                rules.get_mut(variable as usize).into_iter().for_each(|list| list.push(rule));
            }
        }
        Self { model, rules }
    }

    /// The rules that have a variable.
    pub fn rules(&self, variable: u32) -> &[&'a Rule] {
        self.rules.get(variable as usize).map_or(&[], Vec::as_slice)
    }

    /// The bits that one rule forbids to be 1 while this bit is, in ascending order.
    pub fn rivals(&self, bit: u32) -> Vec<u32> {
        let mut rivals = Vec::new();
        if !self.model.is_bit(bit) {
            return rivals;
        }
        for rule in self.rules(bit).iter() {
            let range = self.model.range(&rule.form());
            for (sign, end, furthest) in [(1, rule.span.high, range.low), (-1, rule.span.low, range.high)] {
                let (Some(end), Some(furthest)) = (end, furthest) else { continue };
                let room = (i128::from(end) - i128::from(furthest)) * sign;
                let takers = rule.terms.iter().map(|&(variable, times)| (variable, i128::from(times) * sign));
                let takers = takers.filter(|&(variable, taken)| taken > 0 && self.model.is_bit(variable));
                let Some((_, own)) = takers.clone().find(|&(variable, _)| variable == bit) else { continue };
                rivals.extend(
                    takers
                        .filter(|&(other, taken)| other != bit && own + taken > room)
                        .map(|(other, _)| other),
                );
            }
        }
        rivals.sort_unstable();
        rivals.dedup();
        rivals
    }

    /// The model of the rules that lie within some variables, which are in ascending order. They are numbered
    /// from 0 there, and its value is their sum.
    pub fn within(&self, variables: &[u32]) -> Model {
        let renumbered = |rule: &Rule| {
            let term = |(variable, times): &(u32, i64)| {
                Some((variables.binary_search(variable).ok()? as u32, *times))
            };
            Some(Rule { terms: rule.terms.iter().map(term).collect::<Option<_>>()?, span: rule.span })
        };
        let begun_by = |&first: &u32| {
            self.rules(first)
                .iter()
                .filter(move |rule| rule.terms.first().is_some_and(|term| term.0 == first))
        };
        Model {
            spans: variables.iter().map(|&variable| self.model.span(variable)).collect(),
            rules: variables.iter().flat_map(begun_by).filter_map(|rule| renumbered(rule)).collect(),
            value: Form::weighted(&vec![1; variables.len()]),
            ..Model::default()
        }
    }
}
