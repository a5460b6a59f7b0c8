//! What the fuzz targets share. Each fails on a panic, and on a fault that impasse reports in itself.

use std::time::Duration;

use impasse::playground::Playground;
use impasse::{Answer, Error, ErrorKind, Options, Reply, Theorem};
use serde_json::json;

/// How long a question is given.
pub const BRIEF: Duration = Duration::from_millis(20);

/// The input decoded as a file is, and split into so many texts at its first `|` signs.
pub fn texts<const N: usize>(bytes: &[u8]) -> Option<[String; N]> {
    let source = impasse_read::decode("input", bytes.to_vec()).ok()?;
    let mut parts = source.text().splitn(N, '|');
    Some(std::array::from_fn(|_| parts.next().unwrap_or_default().to_owned()))
}

/// A text, unless it is empty.
pub fn given<T: From<String>>(text: String) -> Option<T> {
    (!text.is_empty()).then(|| text.into())
}

/// Whether a text has no long number. Those are read, but their puzzles are too slow to solve here.
pub fn is_small(text: &str, digits: usize) -> bool {
    text.split(|letter: char| !letter.is_numeric()).all(|number| number.len() <= digits)
}

/// A short time on one thread.
pub fn briefly() -> Options {
    Options::default().time_limit(BRIEF).threads(1)
}

/// Shows an answer in words and as a picture, and checks that its certificate opens again.
pub fn show(outcome: Result<Answer, Error>) {
    show_reply(outcome.map(Reply::Answer));
}

/// The same for an answer or a theorem.
pub fn show_reply(outcome: Result<Reply, Error>) {
    await_solvers();
    match outcome {
        Ok(Reply::Answer(answer)) => {
            assert!(!answer.to_string().contains('\x1b') && answer.to_svg().ends_with("</svg>\n"));
            let json = answer.to_json();
            assert_eq!(impasse::check(&json).map(|again| again.verdict()).ok(), Some(answer.verdict()));
            hand_out(&json);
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
    let json = theorem.to_json();
    assert_eq!(Theorem::check(&json).map(|again| again.statement()).ok(), Some(theorem.statement()));
    hand_out(&json);
    let values = Vec::from_iter(theorem.letters().iter().map(String::as_str).zip([4, 3, 1, 0].repeat(8)));
    show(theorem.at(&values));
}

/// Writes a certificate as a handout. Its length picks the form and the hints, so that an input always does the same.
fn hand_out(certificate: &str) {
    let form = ["tex", "html"][certificate.len() % 2];
    let hints = [None, None, Some(0), Some(1), Some(2), Some(3)][certificate.len() / 2 % 6];
    let wanted = json!({"subject": {"certificate": certificate}, "hints": hints, "seconds": 1});
    Playground::new(BRIEF).respond(&json!({"file": [wanted, form]}).to_string()).unwrap();
}

/// A solver that overstays is left behind on its thread. Waiting for it charges its time and memory to its own input.
pub fn await_solvers() {
    let is_running = |task: &std::fs::DirEntry| {
        std::fs::read_to_string(task.path().join("stat")).is_ok_and(|stat| stat.contains(") R "))
    };
    while let Ok(tasks) = std::fs::read_dir("/proc/self/task")
        && tasks.flatten().filter(is_running).count() > 1
    {
        std::thread::sleep(Duration::from_micros(200));
    }
}
