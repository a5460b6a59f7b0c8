//! `impasse check --at`: a theorem read at some values of its letters.

use std::ops::RangeInclusive;

use impasse_read::{InputError, Source};

use super::Status;
use super::session::print_with;
use crate::{Error, Theorem, Verdict};

/// The most rows of a table.
const MAX_ROWS: u128 = 10_000_000;

/// A letter with its values.
pub(super) struct Given {
    letter: String,
    values: RangeInclusive<i64>,
    is_range: bool,
}

impl Given {
    /// Reads `n=6` or `n=1..30`.
    pub fn read(argument: &str) -> Result<Self, InputError> {
        const HOW: &str = "give a letter and a value or a range, such as n=6 or n=1..30";
        let source = Source::new("--at", argument);
        let source = source.plain();
        let (letter, values) = source
            .text()
            .split_once('=')
            .ok_or_else(|| source.error_at(source.text(), "there is no `=`").help(HOW))?;
        let number = |text: &str| {
            text.trim().parse().map_err(|_| {
                source
                    .error_at(text, format!("`{}` is not a whole number up to 10^18", text.trim()))
                    .help(HOW)
            })
        };
        let (first, last) = values.split_once("..").unwrap_or((values, values));
        let range = number(first)?..=number(last)?;
        if range.is_empty() {
            return Err(source.error_at(values, "this range is empty").help(format!(
                "write {}..{}",
                range.end(),
                range.start()
            )));
        }
        Ok(Self { letter: letter.trim().to_owned(), values: range, is_range: values.contains("..") })
    }
}

/// The one value of each letter, unless one has a range.
pub(super) fn single(given: &[Given]) -> Option<Vec<(&str, i64)>> {
    given
        .iter()
        .map(|given| (!given.is_range).then_some((given.letter.as_str(), *given.values.start())))
        .collect()
}

/// Prints the verdict for each choice of values that is within the question, as CSV.
pub(super) fn table(theorem: &Theorem, given: &[Given]) -> Result<Status, Error> {
    let ranges = theorem
        .in_order(&Vec::from_iter(given.iter().map(|given| (given.letter.as_str(), &given.values))))?;
    let rows = ranges.iter().fold(1, |rows: u128, range| {
        rows.saturating_mul(u128::from(range.end().abs_diff(*range.start())) + 1)
    });
    if rows > MAX_ROWS {
        return Err(InputError::past_limit("the number of rows", rows, MAX_ROWS).into());
    }
    for end in [RangeInclusive::start, RangeInclusive::end] {
        theorem.case_at(&Vec::from_iter(ranges.iter().map(|range| *end(range))))?;
    }
    let mut status = Status::ANSWERED;
    print_with(|out| {
        writeln!(out, "{},verdict", theorem.letters().join(","))?;
        let mut values: Vec<i64> = ranges.iter().map(|range| *range.start()).collect();
        loop {
            if let Some(case) = theorem.case_at(&values).map_err(std::io::Error::other)? {
                values.iter().try_for_each(|value| write!(out, "{value},"))?;
                writeln!(out, "{}", case.verdict)?;
                if case.verdict == Verdict::Unknown {
                    status = Status::UNKNOWN;
                }
            }
            let Some(place) = (0..values.len()).rfind(|&place| values[place] < *ranges[place].end()) else {
                return Ok(());
            };
            values[place] += 1;
            (place + 1..values.len()).for_each(|later| values[later] = *ranges[later].start());
        }
    })?;
    Ok(status)
}
