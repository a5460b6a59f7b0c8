//! `impasse moves`, as a user runs it.

mod cases;
mod compiled;
mod contents;
mod derivation;
mod far;
mod forged;
mod generated;
mod grammar;
mod language;
mod meanings;

use crate::run::{Ran, impasse_with};

/// Runs the command on a text.
fn moves(text: &str, flags: &[&str]) -> Ran {
    impasse_with(&[&["moves", "-"], flags].concat(), text)
}

fn example(name: &str) -> String {
    format!("examples/{name}.puzzle")
}
