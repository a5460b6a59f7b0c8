//! Why each kind of move keeps a fact or lowers a rank: the line of arithmetic, from the checker's own algebra.

use impasse_check::process::{Polynomial, Symbolic, taken};
use impasse_puzzle::moves::parts::{call, summands, unbracketed};
use impasse_puzzle::moves::process::{Fact, Quantity, Relation};
use impasse_puzzle::moves::{Condition, Exact, FIRST_LOCAL, Form, Local, Operation, Rewrite, Rule, System};

use super::expression::Speller;
use super::spelling;
use crate::moves::names::{self, bracketed};
use crate::words::{list, some_of};

/// The most statements that get a line, and the most instances of one that are worked out.
pub(super) const MOST_STATEMENTS: usize = 6;
const MOST_INSTANCES: usize = 400;

/// The rules of each statement, after what it is called.
pub fn statements(system: &System) -> impl Iterator<Item = (String, &[Rule])> {
    let all = system.rules.chunk_by(|one, other| one.statement == other.statement).take(MOST_STATEMENTS);
    all.map(|rules| {
        (
            if system.statements.len() == 1 {
                "A move".to_owned()
            } else {
                format!("Move {}", rules[0].statement + 1)
            },
            rules,
        )
    })
}

/// What a rule adds to a quantity: the number if it is one, and its spelling if it has one.
fn change(system: &System, rule: &Rule, text: &str) -> Option<(Option<Exact>, Option<String>)> {
    let (quantity, mut symbolic) = (Quantity::read(system, text).ok()?, Symbolic::new(system));
    let before = symbolic.before(rule).ok()?;
    let after = symbolic.play(rule, &before, &[]).ok()?.after;
    let change: Polynomial =
        symbolic.quantity(&quantity, &after).ok()?.1.plus(-1, &symbolic.quantity(&quantity, &before).ok()?.1);
    Some((change.as_number(), Speller(system, &symbolic.algebra).polynomial(&change)))
}

/// What a rule takes from the bag, and what it puts in.
pub(super) fn exchange(system: &System, rule: &Rule) -> Option<[Vec<String>; 2]> {
    let Some(Rewrite::Bag { put, .. }) = &rule.rewrite else { return None };
    let speller = names::Speller::new(system, &rule.guard.locals);
    let handful = (FIRST_LOCAL..).take(taken(rule)).map(|local| speller.form(&Form::variable(local)));
    Some([handful.collect(), put.iter().map(|form| unbracketed(&speller.form(form)).to_owned()).collect()])
}

/// A term with something in place of its x.
fn at(term: &str, number: &str) -> String {
    let is_alone = term == "x"
        || term.starts_with("x +")
        || term.starts_with("x -")
        || term.starts_with("x >")
        || term.starts_with("x <");
    let number = if is_alone { number.to_owned() } else { bracketed(number) };
    let words = term.split_inclusive(|letter: char| !letter.is_alphanumeric());
    words
        .map(|word| {
            word.strip_prefix('x')
                .filter(|rest| !rest.starts_with(char::is_alphanumeric))
                .map_or(word.to_owned(), |rest| format!("{number}{rest}"))
        })
        .collect()
}

/// "(a + 1)*(b + 1) = a + b + a*b + 1", where a quantity is one function of the numbers of the bag.
fn identity(system: &System, rule: &Rule, text: &str) -> Option<String> {
    let (function, term, binder) =
        call(text).filter(|&(_, term, binder)| term == "bag" || binder == "x in bag")?;
    let term = if binder.is_empty() { "x" } else { term };
    let sides = exchange(system, rule)?.map(|numbers| {
        let terms = numbers.iter().map(|number| at(term, number));
        match (function, numbers.len()) {
            ("product", 0) => "1".to_owned(),
            ("sum", 0) => "0".to_owned(),
            ("product", 2..) => terms.map(|term| bracketed(&term)).collect::<Vec<_>>().join("*"),
            ("sum", 2..) => terms.map(|term| bracketed(&term)).collect::<Vec<_>>().join(" + "),
            ("sum" | "product", _) => terms.collect(),
            _ => format!("{function}({})", terms.collect::<Vec<_>>().join(", ")),
        }
    });
    (sides[0] != sides[1]).then(|| sides.join(" = "))
}

fn example(rule: &Rule, of: &[Rule]) -> String {
    match (of.len(), rule.binding.as_str()) {
        (1, _) => String::new(),
        (_, "") => ", for example,".to_owned(),
        (_, binding) => format!(", for example with {binding},"),
    }
}

/// What the moves of one statement do to a quantity. `None` if nothing short can be said.
fn effect(system: &System, rules: &[Rule], text: &str) -> Option<String> {
    let changes: Vec<_> =
        rules.iter().take(MOST_INSTANCES).map(|rule| change(system, rule, text)).collect::<Option<_>>()?;
    let numbers: Option<std::collections::BTreeSet<Exact>> =
        changes.iter().map(|(number, _)| number.clone()).collect();
    let numbers = numbers.filter(|numbers| numbers.len() <= 6 && rules.len() <= MOST_INSTANCES);
    let is_kept = numbers.as_ref().is_some_and(|numbers| numbers.iter().all(|number| *number == Exact::ZERO));
    if let (true, Some(identity)) = (is_kept, identity(system, &rules[0], text)) {
        return Some(format!("{} leaves it as it is, since {identity}", example(&rules[0], rules)));
    }
    let terms = summands(text);
    let parts = |rule: &Rule| {
        let changed = terms
            .iter()
            .filter_map(|term| Some((term, change(system, rule, term)?.1?)))
            .filter(|(_, by)| by != "0");
        Vec::from_iter(changed.map(|(term, by)| format!("{by} to {term}")))
    };
    let shown = (0..changes.len()).rev().max_by_key(|&place| changes[place].0 != Some(Exact::ZERO))?;
    let (rule, total) = (&rules[shown], changes[shown].1.as_ref());
    let parts = if (2..=8).contains(&terms.len()) { parts(rule) } else { Vec::new() };
    Some(match (numbers, parts.is_empty()) {
        (Some(_), true) if is_kept => " leaves it as it is".to_owned(),
        (Some(numbers), true) => format!(" adds {} to it", list(numbers, "or")),
        (Some(numbers), false) if numbers.len() > 1 => {
            format!(
                " adds {} to it; one, for example, adds {}, and so {} in all",
                list(numbers, "or"),
                some_of(parts, 4),
                total?
            )
        }
        (_, false) if parts.len() == 1 && parts[0].starts_with(&format!("{} to", total?)) => {
            format!("{} adds {}", example(rule, rules), parts[0])
        }
        (_, false) => {
            format!("{} adds {}, and so {} in all", example(rule, rules), some_of(parts, 4), total?)
        }
        (None, true) => format!("{} adds {} to it", example(rule, rules), total?),
    })
}

pub(super) fn guard(system: &System, rule: &Rule) -> Option<String> {
    // That a divisor is not 0 goes without saying.
    let divides_by = |form: &Form| {
        rule.guard.locals.iter().any(|local| matches!(local, Local::Result(Operation::Remainder | Operation::Quotient | Operation::Ratio, _, by) if by == form))
    };
    let mut parts = Vec::from_iter(
        rule.guard
            .condition
            .conjuncts()
            .iter()
            .filter(|part| !matches!(part, Condition::NotZero(form) if divides_by(form)))
            .cloned(),
    );
    parts.dedup();
    (!parts.is_empty())
        .then(|| names::Speller::new(system, &rule.guard.locals).condition(&Condition::all(parts)))
}

/// Sentences that show why the moves keep a fact.
pub fn keeps(system: &System, fact: &Fact) -> String {
    if let Some(tables) = super::parities::kept(system, fact) {
        return tables;
    }
    let of_numbers = call(&fact.quantity).filter(|&(function, term, binder)| {
        (function, binder) == ("all", "x in bag") || (matches!(function, "min" | "max") && term == "bag")
    });
    let lines = statements(system).filter_map(|(name, rules)| {
        if let (Some((function, ..)), Some([taken, put])) = (of_numbers, exchange(system, &rules[0])) {
            let given =
                guard(system, &rules[0]).map(|guard| format!(", given that {guard}")).unwrap_or_default();
            let (name, put, taken) =
                (format!("{name}{}", example(&rules[0], rules)), list(put, "and"), list(taken, "and"));
            return Some(match (put.is_empty(), function) {
                (true, _) => format!("{name} puts nothing in."),
                (_, "all") => format!(
                    "{name} puts in {put}, and what is true of {taken} is then true of that too{given}."
                ),
                _ => format!("{name} puts in {put} for {taken}, so the bag still has such a number."),
            });
        }
        if spelling::is_condition(fact) {
            return None;
        }
        let effect = effect(system, rules, &fact.quantity)?;
        let upsets = |rule: &Rule| match (
            change(system, rule, &fact.quantity).and_then(|(number, _)| number),
            fact.is,
        ) {
            (Some(by), Relation::Equal) => {
                by.over(&fact.modulus.into()).map_or(by != Exact::ZERO, |times| !times.is_whole())
            }
            _ => false,
        };
        if rules.iter().take(MOST_INSTANCES).any(upsets) {
            return Some(format!("{name} is not allowed here in any way that would change it."));
        }
        let is_plain = effect.contains("leaves it") || effect.ends_with(" 0 in all");
        Some(match (fact.is, fact.modulus) {
            (Relation::Equal, 2) if !is_plain => format!("{name}{effect}, which is even."),
            (Relation::Equal, modulus @ 1..) if !is_plain => {
                format!("{name}{effect}, a multiple of {modulus}.")
            }
            (Relation::Equal, _) if !is_plain => format!("{name}{effect}, which comes to 0."),
            _ => format!("{name}{effect}."),
        })
    });
    let lines = Vec::from_iter(lines);
    if lines.len() == statements(system).count() && system.statements.len() <= MOST_STATEMENTS {
        lines.join(" ")
    } else {
        let other = if lines.is_empty() { "" } else { "other " };
        [lines, vec![format!("No {other}move can make it false.")]].concat().join(" ")
    }
}

/// Sentences that show what the moves do to a rank, of those that may leave some earlier ranks as they are.
pub fn moves_rank(system: &System, rank: &Fact, earlier: &[Fact]) -> String {
    let always_changes = |rule: &Rule, rank: &Fact| matches!(change(system, rule, &rank.quantity), Some((Some(by), _)) if by != Exact::ZERO);
    let is_settled = |rules: &[Rule]| {
        rules.len() <= MOST_INSTANCES
            && rules.iter().all(|rule| earlier.iter().any(|rank| always_changes(rule, rank)))
    };
    let lines = statements(system).filter(|(_, rules)| !is_settled(rules)).filter_map(|(name, rules)| {
        let effect = effect(system, rules, &rank.quantity)?;
        let shown = rules.iter().take(MOST_INSTANCES).find(|rule| {
            change(system, rule, &rank.quantity).is_some_and(|(number, _)| number != Some(Exact::ZERO))
        });
        let varies = shown
            .filter(|rule| change(system, rule, &rank.quantity).is_some_and(|(number, _)| number.is_none()));
        let because = varies
            .and_then(|rule| guard(system, rule))
            .map(|guard| format!(", and is allowed only if {guard}"));
        Some(format!("{name}{effect}{}.", because.unwrap_or_default()))
    });
    lines.collect::<Vec<_>>().join(" ")
}
