//! Formulas about letters, in words.

use std::collections::BTreeSet;

use impasse_puzzle::moves::{Form, written_sum};
use impasse_puzzle::theorem::{Formula, Linear, Question, Subject};

use crate::words::{list, parity};

pub(crate) struct Speller {
    letters: Vec<String>,
    /// The two letters that are the sides of a whole rectangle.
    sides: Option<[u32; 2]>,
    /// Formulas that have words of their own.
    phrases: Vec<(Formula, String)>,
}

/// A statement with a sign.
type Literal<'a> = (&'a Formula, bool);

/// Statements that are joined by "and", or by "or".
struct Joined<'a> {
    is_and: bool,
    parts: Vec<Literal<'a>>,
}

impl<'a> Joined<'a> {
    fn of((formula, truth): Literal<'a>) -> Option<Self> {
        let (is_and, inner) = match formula {
            Formula::Not(inner) => return Self::of((inner, !truth)),
            Formula::All(inner) => (truth, inner),
            Formula::Any(inner) => (!truth, inner),
            _ => return None,
        };
        let mut parts = Vec::new();
        for part in inner.iter().map(|part| bare((part, truth))) {
            match Self::of(part) {
                Some(junction) if junction.is_and == is_and || junction.parts.len() == 1 => {
                    parts.extend(junction.parts)
                }
                _ => parts.push(part),
            }
        }
        Some(Self { is_and, parts })
    }
}

fn bare((formula, truth): Literal<'_>) -> Literal<'_> {
    if let Formula::Not(inner) = formula { bare((inner, !truth)) } else { (formula, truth) }
}

/// A sum without its constant, with its first coefficient positive; what it is compared with; and whether it was negated.
fn compared(sum: &Linear) -> (Vec<(u32, i64)>, i128, bool) {
    let is_negated = sum.0.terms.first().is_some_and(|&(_, times)| times < 0);
    let sign = if is_negated { -1 } else { 1 };
    (
        sum.0.terms.iter().map(|&(letter, times)| (letter, sign * times)).collect(),
        i128::from(-sign * sum.0.constant),
        is_negated,
    )
}

impl Speller {
    pub fn of(question: &Question) -> Self {
        let sides = match &question.about {
            Subject::Tilings(tilings) if question.letters.len() == 2 => {
                let [rows, columns] = tilings.sides.each_ref().map(|side| side.0.as_variable());
                rows.zip(columns).filter(|(rows, columns)| rows != columns).map(<[u32; 2]>::from)
            }
            _ => None,
        };
        let phrases = if let Subject::Boxes(boxes) = &question.about {
            super::boxes::phrases(boxes)
        } else {
            Vec::new()
        };
        Self { letters: question.letters.clone(), sides, phrases }
    }

    pub fn plain(letters: &[String]) -> Self {
        Self { letters: letters.to_vec(), sides: None, phrases: Vec::new() }
    }

    /// "m = 2 and n = 6".
    pub fn values(&self, values: &[i64]) -> String {
        list(self.letters.iter().zip(values).map(|(letter, value)| format!("{letter} = {value}")), "and")
    }

    /// "2n - a + 1".
    pub fn sum(&self, Linear(Form { terms, constant }): &Linear) -> String {
        let (plus, minus): (Vec<_>, Vec<_>) = terms.iter().partition(|(_, times)| *times > 0);
        let named = plus
            .into_iter()
            .chain(minus)
            .map(|&(letter, times)| (times, self.letters[letter as usize].as_str()));
        let term = |(times, name): (i64, &str)| match (times.unsigned_abs(), name.chars().count()) {
            (1, 1..) => (times < 0, name.to_owned()),
            (size, 0 | 1) => (times < 0, format!("{size}{name}")),
            (size, _) => (times < 0, format!("{size}*{name}")),
        };
        written_sum(named.chain((*constant != 0).then_some((*constant, ""))).map(term))
    }

    /// A sum that may stand beside another.
    pub fn factor(&self, sum: &Linear) -> String {
        let text = self.sum(sum);
        if text.contains([' ', '-']) { format!("({text})") } else { text }
    }

    /// "mn", "n^2", "3n".
    pub fn product(&self, factors: &[Linear]) -> String {
        match factors {
            [only] => self.sum(only),
            [one, other] if one.0.as_number().is_some() && other.0.as_number().is_some() => {
                (i128::from(one.0.constant) * i128::from(other.0.constant)).to_string()
            }
            [one, other] if one == other && one.0.as_variable().is_some() => format!("{}^2", self.sum(one)),
            [one, other] if other.0.as_number().is_some() => self.product(&[other.clone(), one.clone()]),
            _ => {
                let names: Vec<String> = factors.iter().map(|factor| self.factor(factor)).collect();
                let run_together = self.letters.iter().all(|letter| letter.len() == 1)
                    && names.iter().skip(1).all(|name| !name.starts_with(char::is_numeric));
                names.join(if run_together { "" } else { " * " })
            }
        }
    }

    fn terms(&self, terms: Vec<(u32, i64)>) -> String {
        self.sum(&Linear(Form { terms, constant: 0 }))
    }

    /// A formula as a clause. Conjunctions that it denies are listed last, as exceptions.
    pub fn condition(&self, formula: &Formula) -> String {
        let phrase = |formula: &Formula| {
            self.phrases.iter().find(|(known, _)| known == formula).map(|(_, words)| words.clone())
        };
        let parts = match formula {
            Formula::All(parts) if !parts.is_empty() => parts.iter().map(phrase).collect::<Option<Vec<_>>>(),
            _ => None,
        };
        if let Some(words) = phrase(formula).or(parts.map(|parts| list(parts, "and"))) {
            return words;
        }
        let Some(Joined { is_and: true, parts }) = Joined::of((formula, true)) else {
            return self.literal((formula, true));
        };
        let is_exception = |&(part, truth): &Literal<'_>| !truth && matches!(part, Formula::All(_));
        let (exceptions, rules): (Vec<_>, Vec<_>) = parts.into_iter().partition(is_exception);
        let excepted =
            Joined { is_and: false, parts: exceptions.iter().map(|&(part, _)| (part, true)).collect() };
        let rule = Joined { is_and: true, parts: rules };
        match (rule.parts.is_empty(), exceptions.is_empty()) {
            (_, true) => self.junction(rule),
            (true, false) => format!("it is not true that {}", self.junction(excepted)),
            (false, false) => format!("{}, except when {}", self.junction(rule), self.junction(excepted)),
        }
    }

    fn literal(&self, literal: Literal<'_>) -> String {
        match Joined::of(literal) {
            Some(junction) => self.junction(junction),
            None => {
                let (subject, predicate) = self.atom(bare(literal));
                format!("{subject} {}", predicate.words(&[predicate.value]))
            }
        }
    }

    fn atom(&self, (formula, truth): Literal<'_>) -> (String, Predicate) {
        let predicate = |kind, value| Predicate { kind, value, truth };
        match formula {
            Formula::Remainder { of, modulus, leaves } => {
                (self.product(of), predicate(Kind::Leaves(*modulus), (*leaves).into()))
            }
            Formula::Balanced(sums) => {
                let each: Vec<String> = sums.iter().map(|sum| self.factor(sum)).collect();
                (each.join(" xor "), predicate(Kind::Is, 0))
            }
            Formula::Zero(Linear(Form { terms, constant: 0 }))
                if let [(one, 1), (other, -1)] | [(one, -1), (other, 1)] = terms[..] =>
            {
                let [one, other] = [one, other].map(|letter| self.letters[letter as usize].clone());
                (one, predicate(Kind::Equal(other), 0))
            }
            Formula::Zero(sum) => {
                let (terms, value, _) = compared(sum);
                (self.terms(terms), predicate(Kind::Is, value))
            }
            Formula::NotNegative(sum) => {
                let (terms, value, is_negated) = compared(sum);
                let (is_at_least, value) = match (is_negated, truth) {
                    (false, true) | (true, true) => (!is_negated, value),
                    (false, false) => (false, value - 1),
                    (true, false) => (true, value + 1),
                };
                match (terms.as_slice(), is_at_least, value) {
                    (&[(one, 1), (other, -1)], true, 1) | (&[(other, 1), (one, -1)], false, -1) => {
                        let [one, other] = [one, other].map(|letter| self.letters[letter as usize].clone());
                        (other, Predicate { kind: Kind::Below(one), value: 0, truth: true })
                    }
                    _ => (
                        self.terms(terms),
                        Predicate {
                            kind: if is_at_least { Kind::AtLeast } else { Kind::AtMost },
                            value,
                            truth: true,
                        },
                    ),
                }
            }
            _ => unreachable!("a junction is no atom"),
        }
    }

    fn junction(&self, Joined { is_and, parts }: Joined<'_>) -> String {
        // Each subject with what is said of it. "n is 1 or n is 2" becomes one, and so does its denial.
        let mut simple: Vec<(String, Predicate, Vec<i128>)> = Vec::new();
        let mut compound: Vec<Literal<'_>> = Vec::new();
        for part in parts {
            if Joined::of(part).is_some() {
                compound.push(part);
                continue;
            }
            let (subject, predicate) = self.atom(part);
            let can_merge = predicate.truth != is_and && matches!(predicate.kind, Kind::Is | Kind::Leaves(_));
            let is_like = |(other, said, _): &&mut (String, Predicate, Vec<i128>)| {
                *other == subject && (&said.kind, said.truth) == (&predicate.kind, predicate.truth)
            };
            match simple.iter_mut().find(|entry| can_merge && is_like(entry)) {
                Some((_, _, values)) => values.push(predicate.value),
                None => simple.push((subject, predicate.clone(), vec![predicate.value])),
            }
        }
        simple.iter_mut().for_each(|(_, _, values)| values.sort_unstable());
        let mut clauses = self.of_both_sides(simple, is_and);
        let compounds = self.compounds(compound, is_and);
        let has_compound = compounds.iter().any(|clause| clause.contains(" and "));
        clauses.extend(compounds);
        let last = if is_and { "and" } else { "or" };
        match clauses.as_slice() {
            [] => if is_and { "nothing is asked" } else { "nothing will do" }.to_owned(),
            [earlier @ .., end]
                if !earlier.is_empty()
                    && (has_compound
                        || earlier.iter().any(|clause| clause.contains(" or ") || clause.contains(','))) =>
            {
                format!("{}, {last} {end}", earlier.join(if is_and { ", " } else { ", or " }))
            }
            _ => list(clauses, last),
        }
    }

    /// Clauses, with those that say the same of the two sides made one.
    fn of_both_sides(&self, mut simple: Vec<(String, Predicate, Vec<i128>)>, is_and: bool) -> Vec<String> {
        let names = self.sides.map(|sides| sides.map(|side| self.letters[side as usize].as_str()));
        let mut clauses = Vec::new();
        while !simple.is_empty() {
            let (subject, predicate, values) = simple.remove(0);
            let other = names.and_then(|[one, other]| {
                [(one, other), (other, one)].into_iter().find(|(own, _)| *own == subject)
            });
            let is_twin = |(name, said, its): &(String, Predicate, Vec<i128>)| {
                other.is_some_and(|(_, other)| name == other)
                    && (&said.kind, said.truth, its) == (&predicate.kind, predicate.truth, &values)
            };
            let Some(twin) = simple.iter().position(is_twin) else {
                clauses.push(format!("{subject} {}", predicate.words(&values)));
                continue;
            };
            simple.remove(twin);
            clauses.push(match (is_and, predicate.truth) {
                (true, true) => format!("each side {}", predicate.words(&values)),
                (true, false) => {
                    format!("neither side {}", Predicate { truth: true, ..predicate }.words(&values))
                }
                (false, _) => format!("a side {}", predicate.words(&values)),
            });
        }
        clauses
    }

    /// Junctions within a junction. Boards that are listed both ways round are listed once.
    fn compounds(&self, mut parts: Vec<Literal<'_>>, is_and: bool) -> Vec<String> {
        let (mut clauses, mut boards) = (Vec::new(), BTreeSet::new());
        while !parts.is_empty() {
            let part = parts.remove(0);
            let text = self.literal(part);
            let sides = if is_and { None } else { self.sides };
            let mirror = sides.and_then(|[one, other]| {
                let mut swapped = Self { sides: self.sides, ..Self::plain(&self.letters) };
                swapped.letters.swap(one as usize, other as usize);
                let clauses = |text: String| BTreeSet::from_iter(text.split(" and ").map(String::from));
                let own = clauses(swapped.literal(part));
                parts.iter().position(|&other| clauses(self.literal(other)) == own)
            });
            let is_mirrored = mirror.map(|place| parts.remove(place)).is_some();
            match self.board(part) {
                Some([rows, columns]) if !is_and && (is_mirrored || rows == columns) => {
                    boards.extend([[rows.min(columns), rows.max(columns)]])
                }
                _ if is_mirrored => clauses.push(format!("{text} (or the other way round)")),
                _ if is_and
                    && Joined::of(part)
                        .is_some_and(|inner| inner.parts.iter().any(|&part| Joined::of(part).is_some())) =>
                {
                    clauses.push(format!("({text})"))
                }
                _ => clauses.push(text),
            }
        }
        if !boards.is_empty() {
            let turned =
                if boards.iter().all(|[rows, columns]| rows == columns) { "" } else { " (either way round)" };
            clauses.push(format!(
                "the board is {}{turned}",
                list(boards.iter().map(|[rows, columns]| format!("{rows}x{columns}")), "or")
            ));
        }
        clauses
    }

    /// The one board that a conjunction gives the sides of.
    fn board(&self, literal: Literal<'_>) -> Option<[i64; 2]> {
        let Joined { parts, .. } =
            Joined::of(literal).filter(|junction| junction.is_and && junction.parts.len() == 2)?;
        let value = |side: u32| {
            parts.iter().find_map(|part| match part {
                (Formula::Zero(sum), true) => {
                    sum.0.root().filter(|&(letter, _)| letter == side).map(|(_, value)| value)
                }
                _ => None,
            })
        };
        let [rows, columns] = self.sides?;
        Some([value(rows)?, value(columns)?])
    }
}

#[derive(Clone, PartialEq, Eq)]
enum Kind {
    Is,
    AtLeast,
    AtMost,
    Below(String),
    Equal(String),
    Leaves(u32),
}

#[derive(Clone)]
struct Predicate {
    kind: Kind,
    value: i128,
    truth: bool,
}

impl Predicate {
    /// That the subject has one of some values, or none of them. These words are in a theorem's `statement`, which a
    /// certificate fixes, so they do not follow those of the explanations.
    fn words(&self, values: &[i128]) -> String {
        let (not, values_or) = (if self.truth { "" } else { "not " }, list(values, "or"));
        match (&self.kind, values) {
            (Kind::Is, _) => format!("is {not}{values_or}"),
            (Kind::AtLeast, _) => format!("is at least {values_or}"),
            (Kind::AtMost, _) => format!("is at most {values_or}"),
            (Kind::Equal(other), _) => {
                format!("{} {other}", if self.truth { "equals" } else { "differs from" })
            }
            (Kind::Below(other), _) => format!("is less than {other}"),
            (Kind::Leaves(2), &[value]) => format!("is {}", parity((value == 1) == self.truth)),
            (Kind::Leaves(modulus), [0]) => format!("is {not}a multiple of {modulus}"),
            (Kind::Leaves(modulus), _) => format!(
                "{} {values_or} on division by {modulus}",
                if self.truth { "leaves" } else { "does not leave" }
            ),
        }
    }
}
