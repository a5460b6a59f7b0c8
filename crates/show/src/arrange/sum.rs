//! A bound told as algebra: these conditions, added up, give this.

use std::collections::BTreeMap;

use impasse_check::best::{self, Sum};
use impasse_puzzle::best::{Aim, Combination, Reason as Why};
use impasse_puzzle::moves::Span;
use num_integer::Integer;

use super::reason::{Reason, Told};
use crate::moves::names::range;
use crate::words::{count, list, number, some_of};
use crate::{Block, Medium, Scene};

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
        groups
            .entry((is_definition, statement.is_none(), statement, weight.saturating_abs()))
            .or_default()
            .push(rule);
    }
    let each = groups.iter().map(|(&(is_definition, _, statement, weight), rules)| {
        let mut instances = rules.clone();
        instances.dedup_by_key(|&mut rule| names.translation.origins[rule as usize]);
        let all =
            names.system.required.iter().filter(|required| Some(required.statement) == statement).count();
        let cases = match instances.len() {
            _ if is_definition => {
                return format!("{}{} about what the terms mean", times(weight), count(rules.len(), "fact"));
            }
            _ if all <= 1 => String::new(),
            some if some == all => format!(" in all its {}", count(all, "case")),
            1..=MOST_NAMED => {
                format!(" for {}", list(instances.iter().map(|&rule| names.instance(rule)), "and"))
            }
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

/// The rules of a sum, in the parts that are added up one by one: each condition if a few are taken whole, and else each sign.
fn runs(told: &Told<'_>, weights: &Combination) -> Vec<Combination> {
    let names = told.names;
    let statement = |rule: u32| names.requirement(rule).map(|required| required.statement);
    let rules: Combination = weights.iter().copied().filter(|term| term.0 < told.facts.claim()).collect();
    let by_condition =
        Vec::from_iter(rules.chunk_by(|one, next| (statement(one.0), one.1) == (statement(next.0), next.1)));
    let is_whole = |run: &&[(u32, i64)]| {
        run.len()
            == names
                .system
                .required
                .iter()
                .filter(|required| Some(required.statement) == statement(run[0].0))
                .count()
    };
    if by_condition.len() <= 4 && by_condition.iter().all(is_whole) {
        return by_condition.into_iter().map(Vec::from).collect();
    }
    let (added, taken): (Combination, Combination) = rules.iter().partition(|term| term.1 > 0);
    [added, taken].into_iter().filter(|run| !run.is_empty()).collect()
}

/// A step for each run of rules, and one for each block. `relation` says what some facts add up to.
fn steps(
    told: &Told<'_>,
    weights: &Combination,
    relation: &dyn Fn(&Combination) -> Option<String>,
) -> Option<Vec<String>> {
    let (names, claim) = (told.names, told.facts.claim());
    let mut steps = Vec::new();
    for rules in runs(told, weights) {
        match rules[..] {
            [(_, 1 | -1)] => steps.push(format!("By {}, {}.", sources(told, &rules), relation(&rules)?)),
            _ => steps.push(format!("Add up {}. That gives {}.", sources(told, &rules), relation(&rules)?)),
        }
    }
    let blocks: Combination = weights.iter().copied().filter(|term| term.0 > claim).collect();
    for &(fact, weight) in blocks.iter().take(MOST_BLOCKS) {
        let (lemma, cells) = (told.lemma(fact)?, names.cells(&told.lemma(fact)?.cells));
        let range =
            lemma.cells.iter().map(|&cell| told.facts.model.span(cell)).reduce(|one, other| Span {
                low: one.low.min(other.low),
                high: one.high.zip(other.high).map(|(one, other)| one.max(other)),
            })?;
        let is_listed = cells.starts_with(&names.variable(lemma.cells[0]));
        let among = format!(
            "The numbers {}{}",
            if is_listed { "" } else { "in " },
            cells.trim_start_matches("the cells of ")
        );
        let why = match &lemma.reason {
            Why::Exclusive => format!("No two of {cells} can both be 1"),
            Why::Different if lemma.least == lemma.most => {
                format!("{among} are all different, so they are {} in some order", self::range(range))
            }
            Why::Different if lemma.cells.len() == 2 => {
                format!("{among} are different, and each is {}", self::range(range))
            }
            Why::Different => format!("{among} are all different, and each is {}", self::range(range)),
            Why::Cases(_) => format!("Try every way to fill just {cells}"),
            Why::Otherwise(_) => format!("A count rules out anything else for {cells}"),
        };
        let taken = if weight.unsigned_abs() == 1 {
            String::new()
        } else {
            format!(" Take this {}.", times(weight).trim_end())
        };
        steps.push(format!("{why}. So {}.{taken}", relation(&vec![(fact, weight.signum())])?));
    }
    steps.extend(
        blocks
            .len()
            .checked_sub(MOST_BLOCKS + 1)
            .map(|more| format!("Take {} in the same way.", count(more + 1, "more block"))),
    );
    Some(steps)
}

/// What a claim says of the value, as the user has it.
fn claimed(told: &Told<'_>) -> Span {
    let Span { low, high } = told.claim;
    let negated = |end: Option<i64>| end.map(i64::saturating_neg);
    if told.names.puzzle.aim() == Some(Aim::Least) {
        Span { low: negated(high), high: negated(low) }
    } else {
        told.claim
    }
}

/// The ends of the ranges that a sum relies on.
fn ends(told: &Told<'_>, sum: &Sum, is_exact: bool) -> Vec<String> {
    let mut groups: BTreeMap<(bool, Option<i64>), Vec<u32>> = BTreeMap::new();
    for (&variable, &times) in &sum.terms {
        let span = told.facts.model.span(variable);
        groups.entry((times > 0, if times > 0 { span.high } else { span.low })).or_default().push(variable);
    }
    let each = groups.into_iter().map(|((is_most, end), variables)| {
        let relation = if is_exact {
            ""
        } else if is_most {
            "at most "
        } else {
            "at least "
        };
        let cells = some_of(variables.iter().map(|&variable| told.names.variable(variable)), 4);
        format!(
            "{cells} {} {relation}{}",
            if variables.len() == 1 { "is" } else { "are each" },
            number(end.unwrap_or_default())
        )
    });
    each.take(6).collect()
}

/// The same weights in their lowest terms.
fn lowest(mut weights: Combination) -> Combination {
    let divisor = weights.iter().fold(0, |divisor, term| term.1.unsigned_abs().gcd(&divisor));
    weights.iter_mut().for_each(|term| term.1 /= i64::try_from(divisor).unwrap_or(1));
    weights
}

/// The steps of a few equations that give a sum one value, where blocks show that it cannot have that.
fn against_blocks(told: &Told<'_>, weights: &Combination) -> Option<Vec<String>> {
    let (facts, names) = (&told.facts, told.names);
    let (rules, blocks): (Combination, Combination) = weights.iter().partition(|term| term.0 < facts.claim());
    let rule = |term: &(u32, i64)| &facts.model.rules[term.0 as usize];
    let (given, joined): (Combination, Combination) =
        rules.iter().partition(|term| rule(term).terms.len() == 1);
    let is_stated =
        |term: &(u32, i64)| rule(term).span.fixed().is_some() && names.requirement(term.0).is_some();
    let has_both_signs = joined.iter().any(|term| term.1 > 0) && joined.iter().any(|term| term.1 < 0);
    let fits = has_both_signs && rules.len() <= MOST_NAMED && rules.iter().all(is_stated);
    if !fits || blocks.first()?.0 == facts.claim() || !facts.sum(weights).ok()?.terms.is_empty() {
        return None;
    }
    let relation = |part: &Combination| {
        let is_equation =
            part.iter().all(|term| facts.get(term.0).is_some_and(|fact| fact.span.fixed().is_some()));
        facts.sum(part).ok().map(|sum| names.relation(&sum.terms, sum.constant, is_equation))
    };
    let reduced = |part: &Combination, is_equation: bool| {
        let Sum { mut terms, constant } = facts.sum(part).ok()?;
        let divisor = terms.values().fold(constant, |divisor, times| times.gcd(&divisor)).max(1);
        terms.values_mut().for_each(|times| *times /= divisor);
        Some(names.relation(&terms, constant / divisor, is_equation))
    };
    let conditions = |part: &[(u32, i64)]| names.conditions(part.iter().map(|term| term.0));
    let each =
        lowest(joined.clone()).into_iter().map(|term| relation(&vec![term])).collect::<Option<Vec<_>>>()?;
    let mut told_steps = vec![
        format!("By {}: {}.", conditions(&joined), each.join("; ")),
        format!(
            "Add these up, and cancel what stands on both sides. That comes to {}.",
            reduced(&joined, true)?
        ),
    ];
    for &term in &given {
        told_steps.push(format!("By {}, {}.", conditions(&[term]), reduced(&vec![term], true)?));
    }
    told_steps.extend(steps(told, &lowest(blocks.clone()), &relation)?);
    let are_equations =
        blocks.iter().all(|term| facts.get(term.0).is_some_and(|fact| fact.span.fixed().is_some()));
    told_steps.push(format!(
        "So {}. But the conditions give {}, and both cannot hold.",
        reduced(&blocks, are_equations)?,
        reduced(&rules, true)?
    ));
    Some(told_steps)
}

/// The steps of a sum, down to what it says of the value or to its contradiction.
fn inequalities(told: &Told<'_>, weights: &Combination) -> Option<Vec<String>> {
    let (facts, names) = (&told.facts, told.names);
    let sum = |part: &Combination| {
        let is_equation =
            part.iter().all(|&(fact, _)| facts.get(fact).is_some_and(|fact| fact.span.fixed().is_some()));
        Some((facts.sum(part).ok()?, is_equation))
    };
    let relation = |part: &Combination| {
        sum(part).map(|(sum, is_equation)| names.relation(&sum.terms, sum.constant, is_equation))
    };
    let (mut steps, whole) = (steps(told, weights, &relation)?, facts.sum(weights).ok()?);
    let (claim, others): (Combination, Combination) =
        weights.iter().partition(|term| term.0 == facts.claim());
    let (given, is_equation) = sum(&others)?;
    if steps.len() > 1 && !whole.terms.is_empty() {
        steps.push(format!(
            "Together these give {}.",
            names.relation(&given.terms, given.constant, is_equation)
        ));
    }
    let ranges = list(ends(told, &whole, false), "and");
    let Some(&(_, weight)) = claim.first() else {
        steps.push(match (ranges.is_empty(), steps.len()) {
            (false, _) => format!("That cannot be, since {ranges}."),
            (true, 2) => "These cannot both hold.".to_owned(),
            (true, 3..) => {
                "These cannot all hold: together every cell cancels, and the numbers do not.".to_owned()
            }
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
    let opening = if ranges.is_empty() {
        if steps.len() > 1 { "Together these show that" } else { "So" }.to_owned()
    } else {
        format!("Since {ranges},")
    };
    let rounded = if is_most { most.div_euclid(weight.into()) } else { -most.div_euclid(weight.into()) };
    steps.push(match weight {
        1 => format!("{opening} {value} is {relation} {}.", number(total)),
        _ => format!(
            "{opening} {}{} is {relation} {}, and so {value} is {relation} {}.",
            times(weight as i64),
            crate::moves::names::bracketed(&value),
            number(total),
            number(rounded)
        ),
    });
    Some(steps)
}

fn reason(steps: Vec<String>, hint: &str, checked: &'static str) -> Reason {
    let third =
        steps.first().map_or("", |first| first.split(" That gives").next().unwrap_or(first)).to_owned();
    Reason {
        blocks: vec![Block::Steps(steps)],
        hints: [hint.to_owned(), third],
        checked,
        figure: Scene::default(),
    }
}

pub(super) fn inequality(told: &Told<'_>, weights: &Combination) -> Option<Reason> {
    let steps = against_blocks(told, weights).or_else(|| inequalities(told, weights))?;
    Some(reason(steps, "Count one thing in two ways.", "the sum of the conditions"))
}

pub(super) fn remainder(
    told: &Told<'_>,
    tight: &Combination,
    weights: &Combination,
    medium: Medium,
) -> Option<Reason> {
    let (facts, names) = (&told.facts, told.names);
    let (equality, (step, _)) = (facts.equality(tight).ok()?, best::remainder(facts, tight, weights).ok()?);
    let value = claimed(told).low.or(claimed(told).high).map(number).unwrap_or_default();
    let mut opening = Reason::default();
    if !tight.is_empty() {
        opening = super::count::reason(told, tight, medium).or_else(|| inequality(told, tight))?;
        let fixed = ends(told, &facts.sum(tight).ok()?, true).into_iter().map(|end| format!(", and {end}"));
        let text = format!(
            "Suppose that it is exactly {value}. Then each inequality in that count is an equation{}.",
            String::from_iter(fixed)
        );
        opening.blocks.push(Block::Paragraph(text));
    }
    // What is fixed joins the constant. A term that is no cell, such as a quotient, only gives a modulus where it can.
    let sum = |part: &Combination| {
        let (mut sum, mut modulus) =
            (facts.sum_with(part, |number, fact, _| equality.of_fact(number, fact)).ok()?, 0);
        for (variable, times) in std::mem::take(&mut sum.terms) {
            match equality.of_variable(variable) {
                Some(value) => sum.constant = sum.constant.checked_add(times.checked_mul(value.into())?)?,
                None if variable as usize >= names.system.cells.len() && step > 0 && times % step == 0 => {
                    modulus = step
                }
                None => drop(sum.terms.insert(variable, times)),
            }
        }
        Some((sum, if modulus == 0 { String::new() } else { format!(" modulo {modulus}") }))
    };
    let relation = |part: &Combination| {
        sum(part).map(|(sum, modulo)| names.relation(&sum.terms, sum.constant, true) + &modulo)
    };
    let mut own = steps(told, weights, &relation)?;
    if let Some(&(_, weight)) = weights.iter().find(|term| term.0 == facts.claim()) {
        own.push(format!("Take {}the equation {} = {value}.", times(weight), names.value()));
    }
    let (whole, modulo) = sum(weights)?;
    let sign = if whole.terms.values().next().is_some_and(|&times| times < 0) { -1 } else { 1 };
    let left = names.sum(whole.terms.iter().map(|(&at, times)| (at, times * sign)).collect(), 0);
    let equation = format!("{left} = {}{modulo}", -whole.constant * sign);
    let lead = match &own[..] {
        [only] if only.contains(&equation) => String::new(),
        [_] => format!("So {equation}. "),
        _ if weights.iter().all(|term| term.1 > 0) => format!("Together these give {equation}. "),
        _ => format!("Adding and subtracting these gives {equation}. "),
    };
    own.push(match step {
        _ if whole.terms.is_empty() && own.len() == 2 => "These cannot both hold.".to_owned(),
        _ if whole.terms.is_empty() => format!("{lead}That is false."),
        2 => format!("{lead}But the left side is even, and the right side is odd."),
        _ => format!("{lead}But the left side is a multiple of {}, and the right side is not.", number(step)),
    });
    let hint = if step == 0 {
        "Count one thing in two ways.".to_owned()
    } else {
        format!("Count one thing in two ways, and look at the remainders modulo {step}.")
    };
    let own = reason(own, &hint, "the remainders of the sum");
    Some(Reason { blocks: [opening.blocks, own.blocks].concat(), figure: opening.figure, ..own })
}
