//! Positions and the quantities of a proof, in the user's names and in plain words.

use impasse_puzzle::moves::parts::{self, call, summands};
use impasse_puzzle::moves::process::{Fact, Relation};
use impasse_puzzle::moves::{Exact, State, System, World};

use crate::moves::names::{self, clipped};
use crate::words::{leaving, number};

/// A number, with commas if it is large and whole, and cut short if it is very long.
pub fn exact(value: &Exact) -> String {
    clipped(&if value.is_whole() { number(value) } else { value.to_string() }, 80)
}

/// The same position, if its numbers are integers of 64 bits.
pub fn small(state: &[Exact]) -> Option<State> {
    state.iter().map(Exact::small).collect()
}

pub fn side_by_side(numbers: &[Exact]) -> String {
    match small(numbers) {
        Some(numbers) => names::numbers(&numbers),
        None => clipped(&numbers.iter().take(40).map(Exact::to_string).collect::<Vec<_>>().join(" "), 70),
    }
}

/// A whole position.
pub fn position(system: &System, state: &[Exact]) -> String {
    if let Some(state) = small(state) {
        return names::position(system, &state);
    }
    let arrays = names::declared(system).take(12).map(|array| {
        format!(
            "{} = {}",
            array.name,
            side_by_side(&Vec::from_iter(array.cells().map(|cell| state[cell as usize].clone())))
        )
    });
    let bag = (system.world == World::Bag).then(|| side_by_side(&state[system.cells.len()..]));
    clipped(&bag.into_iter().chain(arrays).collect::<Vec<_>>().join(", "), 120)
}

/// The a and b of `(a mod 2) + (b mod 2)`.
pub fn parities(text: &str) -> Option<Vec<&str>> {
    let is_plain_sum = !text.contains(['-', '*']);
    let number = |term| parts::unbracketed(term).strip_suffix(" mod 2").filter(|name| !name.contains(' '));
    if is_plain_sum && text.starts_with('(') {
        summands(text).into_iter().map(number).collect()
    } else {
        None
    }
}

/// A quantity as a noun, if it is a plain one.
fn noun(system: &System, text: &str) -> Option<String> {
    match text {
        "size" if system.world == World::Bag => return Some("the number of numbers".to_owned()),
        "moves" if system.clock.is_some() => return Some("the number of moves made".to_owned()),
        _ => {}
    }
    if let Some(numbers) = parities(text) {
        return Some(format!("the number of odd numbers among {}", crate::words::list(numbers, "and")));
    }
    let (function, term, binder) = call(text)?;
    let what = match function {
        "sum" | "product" => function,
        "gcd" => "greatest common divisor",
        "lcm" => "least common multiple",
        "min" => "least",
        "max" => "greatest",
        "inversions" => {
            return Some(format!("the number of pairs in {term} that have the greater number first"));
        }
        "multiplicity" => {
            return term
                .rsplit_once(", ")
                .map(|(number, base)| format!("the number of times that {base} divides {number}"));
        }
        "count" if binder.is_empty() && term.starts_with('"') => {
            return Some(format!("the number of {term}"));
        }
        "count" if !binder.is_empty() => return Some(format!("the number of places where {term}")),
        _ => return None,
    };
    let is_array = system.arrays.iter().any(|array| array.name == term && array.places.len() > 1);
    let whole = binder
        .split_once(" in ")
        .map(|(_, whole)| whole)
        .filter(|whole| *whole == "bag" || !whole.contains([' ', '.']));
    let numbers = whole.map(|whole| {
        if whole == "bag" {
            ("x".to_owned(), "the numbers".to_owned())
        } else {
            (format!("{whole}[i]"), format!("the numbers of {whole}"))
        }
    });
    Some(match (numbers, binder) {
        (Some((one, all)), _) if term == format!("{one}^2") => format!("the {what} of the squares of {all}"),
        (Some((one, all)), _) if term == format!("abs({one})") => {
            format!("the {what} of the sizes of {all}, without their signs")
        }
        (Some((one, all)), _) if term == format!("({one} mod 2)") => {
            format!("the number of odd ones among {all}")
        }
        (Some((one, all)), _) if term == format!("1/{one}") => {
            format!("the {what} of the reciprocals of {all}")
        }
        (_, "x in bag") => format!("the {what} of {term} over all the numbers x"),
        (_, "") if term == "bag" => format!("the {what} of the numbers"),
        (_, "") if is_array => format!("the {what} of the numbers of {term}"),
        (_, "") => format!("the {what} of {}", crate::words::list(term.split(", "), "and")),
        _ if whole.is_some() => format!("the {what} of {term} over all the places"),
        _ => format!("the {what} of {term} for {binder}"),
    })
}

/// A quantity in words where it is plain, and else as it is written.
pub fn quantity(system: &System, text: &str) -> String {
    noun(system, text).unwrap_or_else(|| clipped(text, 160))
}

/// Sentences that say what the terms of some quantities stand for.
pub fn definitions<'a>(system: &System, quantities: impl Iterator<Item = &'a str>) -> Option<String> {
    let mut meanings = Vec::new();
    for term in quantities.filter(|text| noun(system, text).is_none()).flat_map(summands) {
        let meaning = noun(system, term).map(|noun| format!("{term} for {noun}"));
        meanings.extend(meaning.filter(|meaning| !meanings.contains(meaning)));
    }
    (!meanings.is_empty()).then(|| format!("Write {}.", crate::words::some_of(meanings, 6)))
}

/// Whether a fact is a condition, which counts as 1.
pub fn is_condition(fact: &Fact) -> bool {
    *fact == Fact::holds(&fact.quantity) && parts::is_condition(&fact.quantity)
}

/// What a fact says of its quantity: "is 190", "is odd", "leaves 1 on division by 7".
pub fn predicate(system: &System, fact: &Fact) -> String {
    let value = fact.value.parse().map_or_else(|_| quantity(system, &fact.value), |value| exact(&value));
    match (fact.is, fact.modulus) {
        (Relation::AtLeast, ..) => format!("is at least {value}"),
        (Relation::AtMost, ..) => format!("is at most {value}"),
        (_, 0) => format!("is {value}"),
        (_, modulus) if fact.value.parse::<i64>().is_ok() => leaving(&[value], modulus),
        (_, 2) => format!("has the parity of {value}"),
        (_, modulus) => format!("leaves the same remainder as {value} on division by {modulus}"),
    }
}

/// A fact as a clause.
pub fn clause(system: &System, fact: &Fact) -> String {
    if !is_condition(fact) {
        return format!("{} {}", quantity(system, &fact.quantity), predicate(system, fact));
    }
    let Some(("all", test, "x in bag")) = call(&fact.quantity) else {
        return clipped(
            &if fact.quantity.contains(" or ") {
                format!("either {}", fact.quantity)
            } else {
                fact.quantity.clone()
            },
            240,
        );
    };
    let words = match *test.split(' ').collect::<Vec<_>>() {
        ["x", ">", "0"] => "is positive".to_owned(),
        ["x", ">=", least] => format!("is at least {least}"),
        ["x", "<=", most] => format!("is at most {most}"),
        ["x", "mod", modulus, "=", rest] if let Ok(modulus) = modulus.parse() => {
            predicate(system, &Fact { modulus, ..Fact::new("", Relation::Equal, rest) })
        }
        _ => format!("x has {test}"),
    };
    format!("every number {words}")
}
