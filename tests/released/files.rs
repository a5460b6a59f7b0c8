//! The released `.puzzle` files and certificates. Beside each puzzle is what the release answered.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use impasse::{Moves, Options};
use serde_json::Value;

fn files(folder: &str, extension: &str) -> Vec<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released").join(folder);
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|end| end == extension)).collect()
}

fn json(path: &Path) -> Value {
    serde_json::from_str(&fs::read_to_string(path).unwrap()).unwrap()
}

/// Whether `now` has all that `saved` has. The format grows by addition.
fn keeps(now: &Value, saved: &Value) -> bool {
    match (now, saved) {
        (Value::Object(now), Value::Object(saved)) => {
            saved.iter().all(|(key, saved)| now.get(key).is_some_and(|now| keeps(now, saved)))
        }
        (Value::Array(now), Value::Array(saved)) => {
            now.len() == saved.len() && now.iter().zip(saved).all(|(now, saved)| keeps(now, saved))
        }
        _ => now == saved,
    }
}

#[test]
fn every_certificate_is_accepted_explained_and_written_back_whole() {
    let mut kinds = BTreeSet::new();
    for path in [files("certificates", "json"), files("puzzles", "json")].concat() {
        let (saved, name) = (json(&path), path.display());
        let answer = impasse::check(&fs::read_to_string(&path).unwrap());
        let answer = answer.unwrap_or_else(|error| panic!("{name}: {error}"));
        assert!(keeps(&serde_json::from_str(&answer.to_json()).unwrap(), &saved), "{name}");
        assert!(answer.to_string().lines().last().unwrap().starts_with("Checked: "), "{name}");
        kinds.insert(format!("{} {}", saved["puzzle"]["family"], saved["proof"]["kind"]));
    }
    // The thirty kinds of proof, and `unknown`.
    assert_eq!(kinds.len(), 31);
}

#[test]
fn every_puzzle_gets_the_verdict_that_it_got() {
    let puzzles = files("puzzles", "puzzle");
    assert_eq!(puzzles.len(), 46);
    for path in puzzles {
        let puzzle = Moves::new(&fs::read_to_string(&path).unwrap());
        let answer = puzzle.and_then(|puzzle| puzzle.solve(&Options::default()));
        let answer = answer.unwrap_or_else(|error| panic!("{}: {error}", path.display()));
        let released = json(&path.with_extension("json"));
        assert_eq!(answer.verdict().to_string(), released["verdict"], "{}", path.display());
    }
}
