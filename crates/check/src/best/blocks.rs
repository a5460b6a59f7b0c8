//! The reasons of blocks.

use impasse_puzzle::best::{Block, Incidence, Model, Reason, Rule};
use impasse_puzzle::moves::{Condition, Span};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Facts, MAX_WORK, below_zero, cases};
use crate::Rejection;

/// Which pairs of variables a model keeps apart.
pub struct Apart<'a> {
    model: &'a Model,
    /// The rules of each variable.
    pub incidence: Incidence<'a>,
    rivals: FxHashMap<u32, Vec<u32>>,
    unequal: FxHashSet<(u32, u32)>,
}

impl<'a> Apart<'a> {
    /// Prepares to answer.
    pub fn of(model: &'a Model) -> Self {
        let pair = |condition: &Condition| match condition {
            Condition::NotZero(form) if form.constant == 0 => match form.terms[..] {
                [(one, 1), (other, -1)] | [(one, -1), (other, 1)] => Some((one, other)),
                _ => None,
            },
            _ => None,
        };
        let unequal = model.conditions.iter().filter_map(pair).collect();
        Self { model, incidence: Incidence::of(model), rivals: FxHashMap::default(), unequal }
    }

    /// Whether two variables are bits that cannot both be 1.
    pub fn exclude(&mut self, one: u32, other: u32) -> bool {
        self.rivals.entry(one).or_insert_with(|| self.incidence.rivals(one)).binary_search(&other).is_ok()
    }

    /// Whether two variables cannot be equal: that is a condition, or at each value their indicators exclude each other.
    pub fn differ(&mut self, one: u32, other: u32) -> bool {
        if self.unequal.contains(&(one.min(other), one.max(other))) {
            return true;
        }
        let Span { low: Some(low), high: Some(high) } = self.model.span(one) else { return false };
        (low..=high).all(|value| {
            match [one, other].map(|variable| self.model.indicators.get(&(variable, value))) {
                [Some(&first), Some(&second)] => self.exclude(first, second),
                _ => false,
            }
        })
    }

    /// The sums that different numbers can have, within the ranges of some variables.
    pub fn sums(&self, variables: &[u32]) -> Span {
        let spans = variables.iter().map(|&variable| self.model.span(variable));
        let count = variables.len() as i64;
        let steps = count * (count - 1) / 2;
        let low = spans.clone().map(|span| span.low).min().flatten();
        let high =
            spans.map(|span| span.high).collect::<Option<Vec<_>>>().and_then(|all| all.into_iter().max());
        Span {
            low: low.and_then(|low| low.checked_mul(count)?.checked_add(steps)),
            high: high.and_then(|high| high.checked_mul(count)?.checked_sub(steps)),
        }
    }
}

/// Adds each block to the facts, if its reason holds.
pub(super) fn admit(facts: &mut Facts<'_>, blocks: &[Block], work: &mut u64) -> Result<(), Rejection> {
    if blocks.is_empty() {
        return Ok(());
    }
    let mut apart = Apart::of(facts.model);
    for (number, block) in blocks.iter().enumerate() {
        holds(facts, &mut apart, block, work)
            .map_err(|flaw| flaw.so(format_args!("block {number} is not proved")))?;
        facts.further.push(block.rule());
    }
    Ok(())
}

fn holds(
    facts: &mut Facts<'_>,
    apart: &mut Apart<'_>,
    block: &Block,
    work: &mut u64,
) -> Result<(), Rejection> {
    let (model, cells) = (facts.model, &block.cells);
    let is_listed =
        cells.is_sorted_by(u32::lt) && cells.last().is_some_and(|&last| (last as usize) < model.spans.len());
    require!(is_listed, "its cells are not variables in ascending order");
    *work += (cells.len() as u64).pow(2);
    require!(*work <= MAX_WORK, "the work is past the limit");
    let mut pairs =
        (1..).zip(cells).flat_map(|(next, &one)| cells.iter().skip(next).map(move |&other| (one, other)));
    let denied = block.denied().ok_or_else(|| Rejection::new("it must have just one limit"));
    let sums = match &block.reason {
        Reason::Exclusive => {
            let are_bits = cells.iter().all(|&cell| model.is_bit(cell));
            require!(
                are_bits && pairs.all(|(one, other)| apart.exclude(one, other)),
                "two of its cells can both be 1"
            );
            Span::between(0, 1)
        }
        Reason::Different => {
            require!(pairs.all(|(one, other)| apart.differ(one, other)), "two of its cells can be equal");
            apart.sums(cells)
        }
        Reason::Cases(steps) => {
            return cases(&Facts::new(&apart.incidence.within(cells), denied?)?, steps, work);
        }
        Reason::Otherwise(weights) => {
            facts.further.push(Rule::on(cells.iter().copied(), denied?));
            *work += facts.size(weights);
            below_zero(facts, weights, |variable| model.span(variable))?;
            facts.further.pop();
            return Ok(());
        }
    };
    let keeps_most = block.most.is_none_or(|most| sums.high.is_some_and(|high| high <= most));
    require!(block.least <= sums.low && keeps_most, "its limits are narrower than its reason gives");
    Ok(())
}
