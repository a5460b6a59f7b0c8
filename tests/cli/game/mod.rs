//! `impasse game`.

mod files;
mod forged;
mod numbers;
mod played_out;
mod words;

use serde_json::Value;

/// The answer of the library, as JSON, which must pass the checker once it is read back.
#[track_caller]
fn solved(game: impasse::Game) -> Value {
    let json = game.solve(&impasse::Options::default()).unwrap().to_json();
    impasse::check(&json).unwrap();
    serde_json::from_str(&json).unwrap()
}

/// The names in a list of JSON.
#[track_caller]
fn names(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|name| name.as_str().unwrap()).collect()
}
