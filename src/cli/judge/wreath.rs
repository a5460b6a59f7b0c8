//! Christmas Wreath, AtCoder ARC131 E.
//!
//! The input is N. The output is `No`, or `Yes` and N - 1 rows over `RBW`. A `Yes` is ruled on by
//! checking the contestant's own colouring, and a `No` by a checked answer of ours.

use impasse_puzzle::Certificate;
use impasse_puzzle::wreath::{Colour, Proof};
use impasse_read::Source;
use impasse_read::wreath::{Table, read_number};

use super::{Contest, Ruling};
use crate::{Error, Options, Verdict};

const LETTERS: [char; 3] = ['R', 'B', 'W'];

pub(super) struct Wreath;

impl Contest for Wreath {
    fn solve(&self, input: &Source, options: &Options) -> Result<Option<String>, Error> {
        let answer = question(input)?.1.solve(options)?;
        let Certificate::Wreath(claim) = answer.certificate() else { return Ok(None) };
        Ok(claim.finding().map(|finding| match &finding.proof {
            Proof::Colouring { rows, .. } => rows.iter().fold("Yes\n".to_owned(), |mut output, row| {
                output.extend(row.iter().map(|&colour| LETTERS[usize::from(colour)]).chain(['\n']));
                output
            }),
            _ => "No\n".to_owned(),
        }))
    }

    fn validate(&self, input: &Source, output: &Source, options: &Options) -> Result<Ruling, Error> {
        let (n, wreath) = question(input)?;
        Ok(match claimed(output, n as usize) {
            Err(reason) => Ruling::Malformed(reason),
            Ok(Some(rows)) => match wreath.test(Table { rows, words: Default::default(), title: None }) {
                Ok(_) => Ruling::Accepted(format!("a right colouring for N = {n}")),
                Err(flaw) => Ruling::Wrong(flaw.reason),
            },
            Ok(None) => match wreath.solve(options)?.verdict() {
                Verdict::Impossible => Ruling::Accepted(format!("there is no colouring for N = {n}")),
                Verdict::Possible => {
                    Ruling::Wrong(format!("the output is No, but there is a colouring for N = {n}"))
                }
                _ => Ruling::Failed("the validator ran out of time".into()),
            },
        })
    }
}

/// N, and its question.
fn question(input: &Source) -> Result<(u64, crate::Wreath), Error> {
    const FORMAT: &str = "give N alone, the number of vertices";
    let mut words = input.text().split_whitespace();
    let n = read_number(input, words.next().ok_or_else(|| input.error("N is missing").help(FORMAT))?, "N")?;
    match words.next() {
        Some(word) => Err(input.error_at(word, "there is more after N").help(FORMAT).into()),
        None => Ok((n, crate::Wreath::new(n)?)),
    }
}

/// The rows that an output gives, or `None` for `No`.
fn claimed(output: &Source, n: usize) -> Result<Option<Vec<Vec<Colour>>>, String> {
    let mut words = output.text().split_whitespace();
    let verdict = words.next().ok_or("the output is empty")?;
    let row = |number: usize| {
        let word = words.next().ok_or_else(|| format!("row {number} is missing"))?;
        let colour = |letter| match LETTERS.iter().position(|&known| known == letter) {
            Some(colour) => Ok(colour as Colour),
            None => Err(format!("row {number} has {letter:?}, not R, B or W")),
        };
        let row: Vec<Colour> = word.chars().map(colour).collect::<Result<_, _>>()?;
        if row.len() != n - number {
            return Err(format!("the length of row {number} is {}, not {}", row.len(), n - number));
        }
        Ok(row)
    };
    let rows = match verdict {
        _ if verdict.eq_ignore_ascii_case("no") => None,
        _ if verdict.eq_ignore_ascii_case("yes") => Some((1..n).map(row).collect::<Result<_, _>>()?),
        _ => return Err("the output starts with neither Yes nor No".into()),
    };
    words.next().map_or(Ok(rows), |_| Err("there is more after the answer".into()))
}
