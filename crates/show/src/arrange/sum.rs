//! A bound told as algebra: these conditions, added up, give this.

use std::collections::BTreeMap;

use impasse_check::best::{self, Sum};
use impasse_puzzle::best::{Aim, Combination, Reason as Why};
use impasse_puzzle::moves::Span;

use super::reason::{Reason, Told};
use crate::moves::names::{clipped, range};
use crate::words::{count, list, number, some_of};
use crate::{Block, Scene};

/// The most instances of one condition, and the most blocks, that are named.
const MOST_NAMED: usize = 8;
const MOST_BLOCKS: usize = 16;

fn times(weight: i64) -> String {
    match weight.unsigned_abs() {
        1 => String::new(),
        2 => "twice ".to_owned(),
        weight => format!("{} times ", number(weight)),
    }
}

/// "condition 1 in all its 5 cases, and twice condition 2 for i = 0".
fn sources(told: &Told<'_>, rules: &[(u32, i64)]) -> String {
    let (names, mut groups) = (told.names, BTreeMap::<_, Vec<u32>>::new());
    for &(rule, weight) in rules {
        let is_definition = names.translation.origins[rule as usize].is_none();
        let statement = names.requirement(rule).map(|required| required.statement);
        groups.entry((is_definition, statement.is_none(), statement, weight.saturating_abs())).or_default().push(rule);
    }
    let each = groups.iter().map(|(&(is_definition, _, statement, weight), rules)| {
        let mut bindings: Vec<&str> = rules.iter().filter_map(|&rule| Some(names.requirement(rule)?.binding.as_str())).collect();
        bindings.dedup();
        let all = names.system.required.iter().filter(|required| Some(required.statement) == statement).count();
        let cases = match bindings.len() {
            _ if is_definition => return format!("{}{} about what the terms mean", times(weight), count(rules.len(), "fact")),
            _ if all <= 1 => String::new(),
            some if some == all => format!(" in all its {}", count(all, "case")),
            1..=MOST_NAMED => format!(" for {}", list(bindings.iter().map(|binding| clipped(binding, 60)), "and for")),
            some => format!(" in {some} of its cases"),
        };
        format!("{}{}{cases}", times(weight), names.conditions(rules.iter().copied()))
    });
    let mut each: Vec<String> = each.collect();
    if each.len() > MOST_NAMED {
        each.truncate(MOST_NAMED);
        each.push("more that the certificate lists".to_owned());
    }
    each.join("; and ")
}

/// A step for the rules of each sign, and one for each block. `sum` adds up some facts, and says if that is an equation.
fn steps(told: &Told<'_>, weights: &Combination, sum: &dyn Fn(&Combination) -> Option<(Sum, bool)>) -> Option<Vec<String>> {
    let (names, claim) = (told.names, told.facts.claim());
    let relation = |part: &Combination| sum(part).map(|(sum, is_equation)| names.relation(&sum.terms, sum.constant, is_equation));
    let mut steps = Vec::new();
    for sign in [1, -1] {
        let rules: Combination = weights.iter().copied().filter(|&(fact, weight)| fact < claim && weight.signum() == sign).collect();
        match rules[..] {
            [] => {}
            [(_, 1 | -1)] => steps.push(format!("By {}, {}.", sources(told, &rules), relation(&rules)?)),
            _ => steps.push(format!("Add up {}. That gives {}.", sources(told, &rules), relation(&rules)?)),
        }
    }
    let blocks: Combination = weights.iter().copied().filter(|term| term.0 > claim).collect();
    for &(fact, weight) in blocks.iter().take(MOST_BLOCKS) {
        let (lemma, cells) = (told.lemma(fact)?, names.cells(&told.lemma(fact)?.cells));
        let range = lemma.cells.iter().map(|&cell| told.facts.model.span(cell)).reduce(|one, other| Span {
            low: one.low.min(other.low),
            high: one.high.zip(other.high).map(|(one, other)| one.max(other)),
        })?;
        let why = match &lemma.reason {
            Why::Exclusive => format!("No two of {cells} can both be 1"),
            Why::Different if lemma.least == lemma.most => format!("The numbers in {cells} are all different, so they are {} in some order", self::range(range)),
            Why::Different => format!("The numbers in {cells} are all different, and each is {}", self::range(range)),
            Why::Cases(_) => format!("Try every way to fill just {cells}"),
            Why::Otherwise(_) => format!("A count rules out anything else for {cells}"),
        };
        let taken = if weight.unsigned_abs() == 1 { String::new() } else { format!(" Take this {}.", times(weight).trim_end()) };
        steps.push(format!("{}. So {}.{taken}", why.replace("in the cells of", "in"), relation(&vec![(fact, weight.signum())])?));
    }
    steps.extend(blocks.len().checked_sub(MOST_BLOCKS + 1).map(|more| format!("Take {} in the same way.", count(more + 1, "more block"))));
    Some(steps)
}

/// What a claim says of the value, as the user has it.
fn claimed(told: &Told<'_>) -> Span {
    let Span { low, high } = told.claim;
    let negated = |end: Option<i64>| end.map(i64::saturating_neg);
    if told.names.puzzle.aim() == Some(Aim::Least) { Span { low: negated(high), high: negated(low) } } else { told.claim }
}

/// The ends of the ranges that a sum relies on.
fn ends(told: &Told<'_>, sum: &Sum, is_exact: bool) -> Vec<String> {
    let mut groups: BTreeMap<(bool, Option<i64>), Vec<u32>> = BTreeMap::new();
    for (&variable, &times) in &sum.terms {
        let span = told.facts.model.span(variable);
        groups.entry((times > 0, if times > 0 { span.high } else { span.low })).or_default().push(variable);
    }
    let each = groups.into_iter().map(|((is_most, end), variables)| {
        let relation = if is_exact { "" } else if is_most { "at most " } else { "at least " };
        let cells = some_of(variables.iter().map(|&variable| told.names.variable(variable)), 4);
        format!("{cells} {} {relation}{}", if variables.len() == 1 { "is" } else { "are each" }, number(end.unwrap_or_default()))
    });
    each.take(6).collect()
}

/// The steps of a sum, down to what it says of the value or to its contradiction.
fn inequalities(told: &Told<'_>, weights: &Combination) -> Option<Vec<String>> {
    let (facts, names) = (&told.facts, told.names);
    let sum = |part: &Combination| {
        let is_equation = part.iter().all(|&(fact, _)| facts.get(fact).is_some_and(|fact| fact.span.fixed().is_some()));
        Some((facts.sum(part).ok()?, is_equation))
    };
    let (mut steps, whole) = (steps(told, weights, &sum)?, facts.sum(weights).ok()?);
    let (claim, others): (Combination, Combination) = weights.iter().partition(|term| term.0 == facts.claim());
    let (given, is_equation) = sum(&others)?;
    if steps.len() > 1 && !given.terms.is_empty() {
        steps.push(format!("Together these give {}.", names.relation(&given.terms, given.constant, is_equation)));
    }
    let ranges = list(ends(told, &whole, false), "and");
    let Some(&(_, weight)) = claim.first() else {
        steps.push(match (ranges.is_empty(), steps.len()) {
            (false, _) => format!("That cannot be, since {ranges}."),
            (true, 2) => "These cannot both hold.".to_owned(),
            (true, 3..) => "These cannot all hold: together every cell cancels, and the numbers do not.".to_owned(),
            (true, _) => "That cannot be.".to_owned(),
        });
        return Some(steps);
    };
    // The whole sum is the weight times the value less an end of the claim, plus the rest.
    let end = i128::from(if weight > 0 { told.claim.low } else { told.claim.high }?);
    let most = end * i128::from(weight) + whole.greatest(|variable| facts.model.span(variable))?;
    let is_most = (weight > 0) != (names.puzzle.aim() == Some(Aim::Least));
    let (total, weight) = (if is_most { most } else { -most }, weight.unsigned_abs());
    let (relation, value) = (if is_most { "at most" } else { "at least" }, names.value());
    let opening = if ranges.is_empty() { "So".to_owned() } else { format!("Since {ranges},") };
    let rounded = if is_most { most.div_euclid(weight.into()) } else { -most.div_euclid(weight.into()) };
    steps.push(match weight {
        1 => format!("{opening} {value} is {relation} {}.", number(total)),
        _ => format!("{opening} {}{} is {relation} {}, and so {value} is {relation} {}.", times(weight as i64), crate::moves::names::bracketed(&value), number(total), number(rounded)),
    });
    Some(steps)
}

fn reason(steps: Vec<String>, hint: &str, checked: &'static str) -> Reason {
    let third = steps.first().map_or("", |first| first.split(" That gives").next().unwrap_or(first)).to_owned();
    Reason { blocks: vec![Block::Steps(steps)], hints: [hint.to_owned(), third], checked, figure: Scene::default() }
}

pub(super) fn inequality(told: &Told<'_>, weights: &Combination) -> Option<Reason> {
    Some(reason(inequalities(told, weights)?, "Count one thing in two ways.", "the sum of the conditions"))
}

pub(super) fn remainder(told: &Told<'_>, tight: &Combination, weights: &Combination) -> Option<Reason> {
    let (facts, names) = (&told.facts, told.names);
    let (equality, (step, rest)) = (facts.equality(tight).ok()?, best::remainder(facts, tight, weights).ok()?);
    let mut all = Vec::new();
    if !tight.is_empty() {
        all = inequalities(told, tight)?;
        let fixed = ends(told, &facts.sum(tight).ok()?, true).into_iter().map(|end| format!(", and {end}"));
        let value = claimed(told).low.or(claimed(told).high).map(number).unwrap_or_default();
        all.push(format!("Suppose that it is exactly {value}. Then each inequality that was added up is an equation{}.", String::from_iter(fixed)));
    }
    let sum = |part: &Combination| {
        let mut sum = facts.sum_with(part, |number, fact, _| equality.of_fact(number, fact)).ok()?;
        for (variable, times) in std::mem::take(&mut sum.terms) {
            match equality.of_variable(variable) {
                Some(value) => sum.constant = sum.constant.checked_add(times.checked_mul(value.into())?)?,
                None => drop(sum.terms.insert(variable, times)),
            }
        }
        Some((sum, true))
    };
    let mut own = steps(told, weights, &sum)?;
    if let Some(&(_, weight)) = weights.iter().find(|term| term.0 == facts.claim()) {
        let value = claimed(told).low.or(claimed(told).high).map(number).unwrap_or_default();
        own.push(format!("Take {}the equation {} = {value}.", times(weight), names.value()));
    }
    let (whole, _) = sum(weights)?;
    let sign = if whole.terms.values().next().is_some_and(|&times| times < 0) { -1 } else { 1 };
    let equation = format!("{} = {}", names.sum(whole.terms.iter().map(|(&at, times)| (at, times * sign)).collect(), 0), rest * sign);
    let lead = if own.len() > 1 { format!("Adding and subtracting these gives {equation}.") } else { format!("So {equation}.") };
    own.push(match step {
        0 if own.len() == 2 => "These cannot both hold.".to_owned(),
        0 => format!("{lead} That is false."),
        2 => format!("{lead} But the left side is even, and the right side is odd."),
        _ => format!("{lead} But the left side is a multiple of {}, and the right side is not.", number(step)),
    });
    all.extend(own);
    let hint = if step == 0 { "Count one thing in two ways.".to_owned() } else { format!("Count one thing in two ways, and look at the remainders modulo {step}.") };
    Some(reason(all, &hint, "the sum of the conditions, and its remainders"))
}
