//! The same puzzle in other words has the same answer, and needs no exhaustion that it did not need before.

use serde_json::Value;

use super::cases::rows;
use crate::run::{impasse_with, in_repository};

type Rewording = fn(&[&str]) -> Vec<String>;

/// Each array and counter gets a longer name.
fn renamed(lines: &[&str]) -> Vec<String> {
    let declarations = lines.iter().filter(|line| {
        ["count ", "int ", "row ", "ring ", "grid "].iter().any(|kind| line.starts_with(kind))
    });
    let names = declarations
        .flat_map(|line| line.split(", "))
        .filter_map(|part| part.split_once(" = ")?.0.rsplit(' ').next());
    let names = Vec::from_iter(names);
    let is_own = |word: &str| names.contains(&word);
    let line = |line: &&str| {
        let letters = Vec::from_iter(line.chars());
        let words = letters.chunk_by(|one, other| one.is_alphabetic() == other.is_alphabetic());
        words.map(String::from_iter).map(|word| if is_own(&word) { word + "_too" } else { word }).collect()
    };
    lines.iter().map(line).collect()
}

fn reordered(lines: &[&str]) -> Vec<String> {
    let mut moves = lines.iter().rev().filter(|line| line.starts_with("move"));
    lines
        .iter()
        .map(|line| if line.starts_with("move") { moves.next().unwrap() } else { line }.to_string())
        .collect()
}

/// Each picture and word is read from the right.
fn mirrored(lines: &[&str]) -> Vec<String> {
    let is_drawn = lines.iter().any(|line| line.starts_with("board") || line.starts_with("word"));
    let part = |(place, text): (usize, &str)| {
        let rows = text.split('/').map(|row| String::from_iter(row.chars().rev()));
        if is_drawn && place % 2 == 1 { Vec::from_iter(rows).join("/") } else { text.to_owned() }
    };
    lines.iter().map(|line| Vec::from_iter(line.split('"').enumerate().map(part)).join("\"")).collect()
}

fn with_an_idle_counter(lines: &[&str]) -> Vec<String> {
    ["count idle = 3"].iter().chain(lines).map(ToString::to_string).collect()
}

fn with_an_idle_row(lines: &[&str]) -> Vec<String> {
    ["row 4 of bit idle = 0"].iter().chain(lines).map(ToString::to_string).collect()
}

fn with_the_goal_denied_twice(lines: &[&str]) -> Vec<String> {
    let line = |line: &&str| {
        let (asked, after) = line.split_at(line.find(" after ").unwrap_or(line.len()));
        match asked
            .split_once(" when ")
            .map(|(value, _)| value.len() + 6)
            .or(asked.starts_with("goal ").then_some(5))
        {
            Some(start) if asked != "goal forever" => {
                format!("{}not (not ({})){after}", &asked[..start], &asked[start..])
            }
            _ => line.to_string(),
        }
    };
    lines.iter().map(line).collect()
}

/// The verdict, the values, and whether the proof is an exhaustion.
fn answered(text: &str) -> (Value, Value, bool) {
    let ran = impasse_with(&["moves", "-", "--json"], text);
    assert_eq!(ran.status, 0, "{text}\n{ran:?}");
    let found: Value = serde_json::from_str(&ran.out).unwrap();
    let is_exhaustion = ["closed-set", "exhaustion"].contains(&found["proof"]["kind"].as_str().unwrap());
    (found["verdict"].clone(), found["values"].clone(), is_exhaustion)
}

#[test]
fn a_rewording_keeps_its_argument() {
    let rewordings: [Rewording; 6] =
        [renamed, reordered, mirrored, with_an_idle_counter, with_an_idle_row, with_the_goal_denied_twice];
    let rows =
        rows().into_iter().filter(|row| ["wording", "explain"].contains(&row["kind"].as_str().unwrap()));
    let examples =
        "chameleons clones last-number mu pair-gcd pentagon ring-colouring signs4 topspin-19".split(' ');
    let examples = examples
        .map(|name| std::fs::read_to_string(in_repository(&format!("examples/{name}.puzzle"))).unwrap());
    for text in rows.map(|row| row["puzzle"].as_str().unwrap().to_owned()).chain(examples) {
        let lines = Vec::from_iter(text.lines().filter(|line| !line.starts_with('#')));
        let first = answered(&text);
        for other in rewordings.map(|reworded| reworded(&lines)).iter().filter(|other| **other != lines) {
            assert_eq!(answered(&other.join("\n")), first, "{other:#?}");
        }
    }
}
