//! What is left, whether play must end, the best value over play, and goals with letters.

mod cases;
mod fewest;
mod forged;
pub mod generated;
mod language;
mod reworded;
mod sizes;

use serde_json::Value;

use crate::run::{Ran, impasse_with};

/// Runs the command on a text in which `; ` ends a line.
fn moves(text: &str, flags: &[&str]) -> Ran {
    impasse_with(&[&["moves", "-"], flags].concat(), text.replace("; ", "\n"))
}

/// The JSON answer, which must also pass `impasse check`.
#[track_caller]
fn answer(text: &str) -> Value {
    let json = moves(text, &["--json"]).ok();
    impasse_with(&["check", "-"], &json).ok();
    serde_json::from_str(&json).unwrap()
}
