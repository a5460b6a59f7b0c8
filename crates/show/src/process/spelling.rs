//! Polynomials, positions and the quantities of a proof, in the user's names and in plain words.

use impasse_check::process::{Algebra, Atom, Polynomial, Premise, Sign, is_opposites};
use impasse_puzzle::moves::process::{Fact, Relation};
use impasse_puzzle::moves::{Exact, Operation, State, System, World, written_sum};

use crate::moves::names::{self, bracketed, clipped};
use crate::words::number;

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

/// Writes what an algebra holds.
pub struct Speller<'a>(pub &'a System, pub &'a Algebra<'a>);

impl Speller<'_> {
    /// `None` where it is long, or speaks of something that has no name.
    pub fn polynomial(&self, polynomial: &Polynomial) -> Option<String> {
        const MOST_TERMS: usize = 8;
        if let Some((factor, rest)) = factored(polynomial) {
            return Some(format!("{}*({})", self.polynomial(&factor)?, self.polynomial(&rest)?));
        }
        let mut terms: Vec<_> = polynomial.terms().collect();
        terms.sort_by_key(|(monomial, times)| (**times < Exact::ZERO, monomial.is_empty(), monomial.len()));
        let mut written = Vec::new();
        for (monomial, times) in (terms.len() <= MOST_TERMS).then_some(terms)? {
            let powers = monomial.chunk_by(u32::eq).map(|same| match same.len() {
                1 => self.atom(same[0]),
                power => Some(format!("{}^{power}", self.atom(same[0])?)),
            });
            let mut factors = powers.collect::<Option<Vec<_>>>()?;
            if times.abs() != Exact::ONE || factors.is_empty() {
                factors.insert(0, times.abs().to_string());
            }
            written.push((*times < Exact::ZERO, factors.join("*")));
        }
        Some(written_sum(written)).filter(|text| text.len() <= 100)
    }

    fn atom(&self, atom: u32) -> Option<String> {
        let function = |operation: Operation| format!("{operation:?}").to_lowercase();
        Some(match self.1.atom(atom)? {
            Atom::Cell(cell) => names::cell(self.0, *cell),
            Atom::Unknown(name, _) if !name.is_empty() => name.clone(),
            Atom::Result(operation, left, right) => {
                let (left, right) = (self.polynomial(left)?, self.polynomial(right)?);
                match operation {
                    Operation::Quotient => format!("({} div {})", bracketed(&left), bracketed(&right)),
                    Operation::Remainder => format!("({} mod {})", bracketed(&left), bracketed(&right)),
                    Operation::Ratio => format!("{}/{}", bracketed(&left), bracketed(&right)),
                    Operation::DigitSum => format!("digitsum({left})"),
                    _ => format!("{}({left}, {right})", function(*operation)),
                }
            }
            Atom::Combined(Operation::Max, both) if is_opposites(both) => {
                format!(
                    "|{}|",
                    both.iter()
                        .filter_map(|one| self.polynomial(one))
                        .min_by_key(|text| (text.len(), text.clone()))?
                )
            }
            Atom::Combined(operation, members) => {
                let members =
                    members.iter().map(|member| self.polynomial(member)).collect::<Option<Vec<_>>>()?;
                format!("{}({})", function(*operation), members.join(", "))
            }
            Atom::Truth(Premise::Is(sign, polynomial)) => {
                let signs = [
                    (Sign::Zero, "="),
                    (Sign::NotZero, "!="),
                    (Sign::NotNegative, ">="),
                    (Sign::Positive, ">"),
                ];
                format!(
                    "(1 if {} {} 0)",
                    self.polynomial(polynomial)?,
                    signs.iter().find(|(own, _)| own == sign)?.1
                )
            }
            _ => return None,
        })
    }
}

/// A factor that three or more terms share, with their one coefficient, and what is left of them.
fn factored(polynomial: &Polynomial) -> Option<(Polynomial, Polynomial)> {
    let (first, times) = polynomial.terms().next().filter(|_| polynomial.terms().len() > 2)?;
    polynomial.terms().all(|(_, own)| own == times).then_some(())?;
    let shared =
        first.iter().copied().find(|atom| polynomial.terms().all(|(monomial, _)| monomial.contains(atom)));
    (shared.is_some() || *times != Exact::ONE).then_some(())?;
    let mut rest = Polynomial::default();
    for (monomial, _) in polynomial.terms() {
        let mut others = monomial.clone();
        if let Some(place) = others.iter().position(|&atom| Some(atom) == shared) {
            others.remove(place);
        }
        rest.add(&Exact::ONE, &Polynomial::term(others, Exact::ONE));
    }
    Some((Polynomial::term(Vec::from_iter(shared), times.clone()), rest))
}

/// The terms of a sum as it is written, each without its sign or its coefficient.
pub fn summands(text: &str) -> Vec<&str> {
    let (mut depth, mut start, mut parts) = (0, 0, Vec::new());
    for (place, letter) in text.char_indices() {
        depth += i32::from(matches!(letter, '(' | '[')) - i32::from(matches!(letter, ')' | ']'));
        if depth == 0 && [" + ", " - "].iter().any(|sign| text[place..].starts_with(sign)) {
            parts.push(&text[start..place]);
            start = place + 3;
        }
    }
    parts.push(&text[start.min(text.len())..]);
    let bare = parts.into_iter().map(|part| match part.trim_start_matches('-').split_once('*') {
        Some((times, rest)) if times.parse::<u64>().is_ok() => rest,
        _ => part.trim_start_matches('-'),
    });
    bare.collect()
}

/// The function, the term and the binder of a text that is one call such as `sum(x^2 for x in bag)`, or `gcd(bag)`.
pub fn call(text: &str) -> Option<(&str, &str, &str)> {
    let (function, inside) = text.strip_suffix(')')?.split_once('(')?;
    let mut depth = 0;
    let is_one = inside.chars().all(|letter| {
        depth += i32::from(letter == '(') - i32::from(letter == ')');
        depth >= 0
    });
    (is_one && !function.is_empty() && function.chars().all(char::is_alphabetic)).then_some(())?;
    let (term, binder) = inside.split_once(" for ").unwrap_or((inside, ""));
    Some((function, term, binder))
}

/// The a and b of `(a mod 2) + (b mod 2)`.
pub fn parities(text: &str) -> Option<Vec<&str>> {
    text.split(" + ")
        .map(|term| term.strip_prefix('(')?.strip_suffix(" mod 2)").filter(|name| !name.contains(' ')))
        .collect()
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
    let is_test = ["=", "<", ">", " in "].iter().any(|sign| fact.quantity.contains(sign));
    let is_total = summands(&fact.quantity)
        .iter()
        .all(|term| call(term).is_some_and(|(function, ..)| !matches!(function, "all" | "some")));
    *fact == Fact::holds(&fact.quantity) && is_test && !is_total
}

/// What a fact says of its quantity: "is 190", "is odd", "leaves 1 on division by 7".
pub fn predicate(system: &System, fact: &Fact) -> String {
    let value = fact.value.parse().map_or_else(|_| quantity(system, &fact.value), |value| exact(&value));
    match (fact.is, fact.modulus, value.as_str()) {
        (Relation::AtLeast, ..) => format!("is at least {value}"),
        (Relation::AtMost, ..) => format!("is at most {value}"),
        (_, 0, _) => format!("is {value}"),
        (_, 2, "0") => "is even".to_owned(),
        (_, 2, "1") => "is odd".to_owned(),
        (_, modulus, "0") => format!("is a multiple of {modulus}"),
        (_, modulus, _) if fact.value.parse::<i64>().is_ok() => {
            format!("leaves {value} on division by {modulus}")
        }
        (_, 2, _) => format!("has the parity of {value}"),
        (_, modulus, _) => format!("leaves the same remainder as {value} on division by {modulus}"),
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
