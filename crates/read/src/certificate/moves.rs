//! The `puzzle` of a move puzzle.

use std::collections::BTreeMap;

use impasse_puzzle::moves::Puzzle;
use serde::{Deserialize, Deserializer, de};

use crate::Source;
use crate::moves::read_puzzle;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Stated {
    source: String,
    #[serde(default)]
    set: BTreeMap<String, i64>,
}

pub(super) fn puzzle<'de, D: Deserializer<'de>>(keys: D) -> Result<Puzzle, D::Error> {
    let Stated { source, set } = Stated::deserialize(keys)?;
    read_puzzle(&Source::new("its source", source), set).map_err(|error| match error.position() {
        Some((line, ..)) => de::Error::custom(format!("on line {line} of its source, {}", error.message())),
        None => de::Error::custom(error.message()),
    })
}
