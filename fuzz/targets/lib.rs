//! What the fuzz targets share. Each fails on a panic, and on a fault that impasse reports in itself.

use std::time::Duration;

use impasse::{Answer, Error, ErrorKind, Options, Reply, Theorem};

/// The input decoded as a file is, and split into so many texts at its first `|` signs.
pub fn texts<const N: usize>(bytes: &[u8]) -> Option<[String; N]> {
    let source = impasse_read::decode("input", bytes.to_vec()).ok()?;
    let mut parts = source.text().splitn(N, '|');
    Some(std::array::from_fn(|_| parts.next().unwrap_or_default().to_owned()))
}

/// Whether a text has no long number. Those are read, but their puzzles are too slow to solve here.
pub fn is_small(text: &str, digits: usize) -> bool {
    text.split(|letter: char| !letter.is_numeric()).all(|number| number.len() <= digits)
}

/// A short time on one thread.
pub fn briefly() -> Options {
    Options::default().time_limit(Duration::from_millis(20)).threads(1)
}

/// Shows an answer in words and as a picture, and checks that its certificate opens again.
pub fn show(outcome: Result<Answer, Error>) {
    show_reply(outcome.map(Reply::Answer));
}

/// The same for an answer or a theorem.
pub fn show_reply(outcome: Result<Reply, Error>) {
    match outcome {
        Ok(Reply::Answer(answer)) => {
            assert!(!answer.to_string().contains('\x1b') && answer.to_svg().ends_with("</svg>\n"));
            assert_eq!(
                impasse::check(&answer.to_json()).map(|again| again.verdict()).ok(),
                Some(answer.verdict())
            );
        }
        Ok(Reply::Theorem(theorem)) => show_theorem(&theorem),
        Ok(_) => {}
        Err(error) => {
            assert!(error.kind() != ErrorKind::Internal && !error.to_string().contains('\x1b'), "{error}")
        }
    }
}

fn show_theorem(theorem: &Theorem) {
    assert!(!theorem.to_string().contains('\x1b') && theorem.to_svg().ends_with("</svg>\n"));
    let again = Theorem::check(&theorem.to_json());
    assert_eq!(again.map(|again| again.statement()).ok(), Some(theorem.statement()));
    let values = Vec::from_iter(theorem.letters().iter().map(String::as_str).zip([4, 3, 1, 0].repeat(8)));
    show(theorem.at(&values));
}
