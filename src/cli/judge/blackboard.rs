//! Blackboard Game, ICPC World Finals 2025, problem B.
//!
//! The input is t and then t values of n. The output for each is `second`, or `first` and a winning
//! opening. Every ruling rests on a checked strategy for the very opening that the contestant named.

use impasse_algo::Budget;
use impasse_puzzle::Certificate;
use impasse_puzzle::game::{MAX_NUMBER, Name};
use impasse_read::InputError;
use impasse_read::Source;

use super::{Contest, Ruling};
use crate::{Answer, Error, Game, Options, Verdict};

/// The most cases in one input; the contest has at most 40.
const MAX_CASES: u64 = 100_000;

pub(super) struct Blackboard;

impl Contest for Blackboard {
    fn solve(&self, input: &Source, options: &Options) -> Result<Option<String>, Error> {
        let (mut output, whole) = (String::new(), options.budget());
        for n in cases(input)? {
            let Some(answer) = decide(&Game::blackboard(n)?, options, &whole)? else { return Ok(None) };
            output += &opening(&answer).map_or("second\n".to_owned(), |opening| format!("first {opening}\n"));
        }
        Ok(Some(output))
    }

    fn validate(&self, input: &Source, output: &Source, options: &Options) -> Result<Ruling, Error> {
        let (cases, whole) = (cases(input)?, options.budget());
        let claims = match claims(output, cases.len()) {
            Ok(claims) => claims,
            Err(reason) => return Ok(Ruling::Malformed(reason)),
        };
        for ((case, &n), claim) in (1..).zip(&cases).zip(claims) {
            let about = |reason: String| format!("case {case} (n = {n}): {reason}");
            let game = match claim {
                None => Game::blackboard(n)?,
                Some(claimed) => match Game::blackboard(n)?.allow(claimed) {
                    Ok(game) => game,
                    Err(_) => {
                        return Ok(Ruling::Wrong(about(format!(
                            "{claimed} is not an even number from 2 to {n}"
                        ))));
                    }
                },
            };
            let Some(answer) = decide(&game, options, &whole)? else {
                return Ok(Ruling::Failed(about(
                    "the validator ran out of time, or n is too large for it".into(),
                )));
            };
            match (claim, opening(&answer)) {
                (Some(claimed), None) => {
                    return Ok(Ruling::Wrong(about(format!("the opening {claimed} loses"))));
                }
                (None, Some(opening)) => {
                    return Ok(Ruling::Wrong(about(format!(
                        "the first player wins, by opening with {opening}"
                    ))));
                }
                _ => {}
            }
        }
        Ok(Ruling::Accepted(format!("{} right", impasse_show::words::count(cases.len(), "case"))))
    }
}

/// The answer, if there is one in the time that is left of the `whole`.
fn decide(game: &Game, options: &Options, whole: &Budget) -> Result<Option<Answer>, Error> {
    if whole.check().is_err() {
        return Ok(None);
    }
    let answer =
        game.solve(&options.clone().time_limit(whole.remaining().unwrap_or(std::time::Duration::MAX)))?;
    Ok((answer.verdict() != Verdict::Unknown).then_some(answer))
}

fn opening(answer: &Answer) -> Option<&Name> {
    let Certificate::Game(claim) = answer.certificate() else { return None };
    claim.finding()?.proof.opening.as_ref()
}

/// The value of n in each case.
fn cases(input: &Source) -> Result<Vec<u64>, InputError> {
    const FORMAT: &str = "give the number of cases, and then n for each";
    let mut words = input.text().split_whitespace();
    let mut next = |what: &str, most: u64| {
        let word = words.next().ok_or_else(|| input.error(format!("{what} is missing")).help(FORMAT))?;
        word.parse().ok().filter(|value| (1..=most).contains(value)).ok_or_else(|| {
            input
                .error_at(word, format!("{what} is `{word}`, not a whole number from 1 to {most}"))
                .help(FORMAT)
        })
    };
    let count = next("the number of cases", MAX_CASES)?;
    let cases =
        (1..=count).map(|case| next(&format!("n of case {case}"), MAX_NUMBER)).collect::<Result<_, _>>()?;
    match words.next() {
        Some(word) => {
            Err(input.error_at(word, format!("there is more after case {count}, the last")).help(FORMAT))
        }
        None => Ok(cases),
    }
}

/// For each case, the opening that an output names, or `None` for `second`.
fn claims(output: &Source, cases: usize) -> Result<Vec<Option<&str>>, String> {
    const LONGEST_QUOTED: usize = 30;
    let quote = |word: &str| word.chars().take(LONGEST_QUOTED).collect::<String>();
    let is_integer = |word: &str| word.parse::<i64>().is_ok_and(|value| value.to_string() == word);
    let mut words = output.text().split_whitespace();
    let claim = |case: usize| match words.next() {
        Some(word) if word.eq_ignore_ascii_case("second") => Ok(None),
        Some(word) if word.eq_ignore_ascii_case("first") => match words.next() {
            Some(opening) if is_integer(opening) => Ok(Some(opening)),
            Some(word) => Err(format!("case {case}: the opening is `{}`, not an integer", quote(word))),
            None => Err(format!("case {case}: the opening is missing")),
        },
        Some(word) => Err(format!("case {case}: `{}` is neither `first` nor `second`", quote(word))),
        None => Err(format!("case {case}: the output has ended")),
    };
    let claims = (1..=cases).map(claim).collect::<Result<_, _>>()?;
    match words.next() {
        Some(word) => Err(format!("`{}` follows the last case", quote(word))),
        None => Ok(claims),
    }
}
