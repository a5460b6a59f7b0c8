//! The `puzzle` of a move puzzle.

use std::collections::BTreeMap;

use impasse_puzzle::moves::{Played, Puzzle};
use impasse_puzzle::typography::plain_outside_quotes;
use impasse_puzzle::{arrange, play};
use serde::{Deserialize, Deserializer, de};

use crate::Source;
use crate::moves::read_puzzle;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Stated {
    source: String,
    #[serde(default)]
    set: BTreeMap<String, i64>,
    #[serde(default)]
    after: Vec<Played>,
}

/// Whether the JSON of a puzzle has a source that asks who wins.
pub(super) fn is_game(json: &str) -> bool {
    has_source(json, impasse_puzzle::moves::is_game)
}

/// Whether it has a source with no moves.
pub(super) fn is_arrangement(json: &str) -> bool {
    has_source(json, impasse_puzzle::moves::is_arrangement)
}

pub(super) fn arrangement<'de, D: Deserializer<'de>>(keys: D) -> Result<arrange::Puzzle, D::Error> {
    puzzle(keys).map(arrange::Puzzle::new)
}

fn has_source(json: &str, test: fn(&str) -> bool) -> bool {
    #[derive(Deserialize)]
    struct Opening {
        source: String,
    }
    serde_json::from_str(json).is_ok_and(|Opening { source }| test(&plain_outside_quotes(&source)))
}

pub(super) fn game<'de, D: Deserializer<'de>>(keys: D) -> Result<play::Puzzle, D::Error> {
    let Stated { source, set, after } = Stated::deserialize(keys)?;
    play::Puzzle::new(compiled(source, set)?, after).map_err(|invalid| de::Error::custom(invalid.message))
}

pub(super) fn puzzle<'de, D: Deserializer<'de>>(keys: D) -> Result<Puzzle, D::Error> {
    let Stated { source, set, after } = Stated::deserialize(keys)?;
    if !after.is_empty() {
        return Err(de::Error::custom("`after` is only for a game"));
    }
    compiled(source, set)
}

fn compiled<E: de::Error>(source: String, set: BTreeMap<String, i64>) -> Result<Puzzle, E> {
    read_puzzle(&Source::new("its source", source), set).map_err(|error| match error.position() {
        Some((line, ..)) => de::Error::custom(format!("on line {line} of its source, {}", error.message())),
        None => de::Error::custom(error.message()),
    })
}
