//! Problems from circles and olympiads, and the words of each kind of argument.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::{answer, moves};
use crate::run::{impasse, impasse_with, objects};

pub fn rows() -> Vec<Value> {
    [objects("processes.jsonl"), objects("more-processes.jsonl")]
        .concat()
        .into_iter()
        .filter(|row| row["hard"] != true)
        .collect()
}

fn solved(row: &Value) -> (String, Value) {
    let json = impasse_with(&["moves", "-", "--json"], row["puzzle"].as_str().unwrap());
    assert_eq!(json.status, 0, "{}: {json:?}", row["id"]);
    impasse_with(&["check", "-"], &json.out).ok();
    (json.out.clone(), serde_json::from_str(&json.out).unwrap())
}

#[test]
fn each_problem_has_its_answer_and_no_rewording_needs_an_exhaustion() {
    for row in rows().iter().filter(|row| row["kind"] != "letters") {
        let (id, (_, found)) = (&row["id"], solved(row));
        assert_eq!((&found["verdict"], &found["values"]), (&row["verdict"], &row["values"]), "{id}");
        let is_exhaustion = ["closed-set", "exhaustion"].contains(&found["proof"]["kind"].as_str().unwrap());
        assert_eq!(is_exhaustion, id == "letters-sorted", "{id}");
    }
}

/// Whether a row says that it can be done for some values. Its condition is Python's, which the language reads
/// once the spelling is changed.
fn is_possible(row: &Value, values: BTreeMap<String, i64>) -> bool {
    let condition = row["possible"].as_str().unwrap();
    let condition = condition.replace("(1, 2, 4, 7)", "1 2 4 7");
    let declared: String = values.keys().map(|letter| format!("param {letter} = 0\n")).collect();
    let text = format!("{declared}int idle = 0\nmove idle += 0\ngoal {condition}");
    impasse_puzzle::moves::Interpreter::new(&text, &values).unwrap().is_goal().unwrap()
}

#[test]
fn each_theorem_agrees_with_the_known_condition_and_gives_its_instances() {
    for row in rows().iter().filter(|row| row["kind"] == "letters") {
        let (json, _) = solved(row);
        let letters = row["letters"].as_object().unwrap();
        let mut arguments = vec!["check".to_owned(), "-".to_owned(), "--csv".to_owned()];
        let most = if letters.len() == 1 { 40 } else { 12 };
        arguments.extend(letters.iter().map(|(letter, range)| format!("--at={letter}={}..{most}", range[0])));
        let table = impasse_with(&Vec::from_iter(arguments.iter().map(String::as_str)), &json).ok();
        let (header, lines) = table.split_once('\n').unwrap();
        let mut seen = BTreeMap::new();
        for line in lines.lines() {
            let (values, verdict) = line.rsplit_once(',').unwrap();
            let values = header
                .split(',')
                .map(String::from)
                .zip(values.split(',').map(|value| value.parse().unwrap()));
            let values: BTreeMap<String, i64> = values.collect();
            assert_eq!(verdict == "possible", is_possible(row, values.clone()), "{} at {line}", row["id"]);
            seen.insert(verdict, values);
        }
        assert_eq!(seen.len(), 2, "{}", row["id"]);
        for (verdict, values) in seen {
            let at = Vec::from_iter(values.iter().map(|(letter, value)| format!("--at={letter}={value}")));
            let arguments =
                Vec::from_iter(["check", "-", "--json"].into_iter().chain(at.iter().map(String::as_str)));
            let instance = impasse_with(&arguments, &json).ok();
            assert_eq!(
                serde_json::from_str::<Value>(&instance).unwrap()["verdict"],
                verdict,
                "{}",
                row["id"]
            );
            impasse_with(&["check", "-"], instance).ok();
        }
    }
}

#[test]
fn coins_pay_all_sums_but_a_list() {
    for coins in [&[4, 7][..], &[5, 7], &[6, 9, 20]] {
        let paying = String::from_iter(coins.iter().map(|coin| format!("move x -= {coin}; ")));
        let theorem = answer(&format!("param n >= 0; count x = n; {paying}goal x = 0")).to_string();
        let table = impasse_with(&["check", "-", "--csv", "--at=n=0..99"], theorem).ok();
        let mut is_paid = vec![true];
        for sum in 1..100 {
            is_paid.push(coins.iter().any(|&coin| coin <= sum && is_paid[sum - coin]));
        }
        assert_eq!(Vec::from_iter(table.lines().skip(1).map(|line| line.ends_with(",possible"))), is_paid);
    }
}

#[test]
fn a_walk_to_a_point_is_ranked_by_its_distance() {
    let steps = "move x += 2; move x -= 2; move y += 3; move y -= 3";
    let theorem = answer(&format!("param a >= 0, b >= 0; int x = 0, y = 0; {steps}; goal x = a and y = b"));
    let table =
        impasse_with(&["check", "-", "--csv", "--at=a=0..6", "--at=b=0..6"], theorem.to_string()).ok();
    let reached = Vec::from_iter(table.lines().filter_map(|line| line.strip_suffix(",possible")));
    let expected = (0..=6).step_by(2).flat_map(|a| [0, 3, 6].map(|b| format!("{a},{b}")));
    assert_eq!(reached, Vec::from_iter(expected));
}

#[test]
fn the_best_value_over_play_is_proved() {
    for (text, best, kind) in [
        ("count x = 0; move x *= 2; move x += 1; least moves when x = 1000", "15", "exhaustion"),
        (
            "bag of fractions 1..5; move take a, b put (a + b)/2; most sum(bag) when size = 1",
            "65/16",
            "exhaustion",
        ),
        ("count x = 0; move x += 3; move x += 7; least moves when x = 1000", "144", "facts"),
        ("count x = 0; move x += 3; move x += 7; most moves when x = 100", "32", "facts"),
    ] {
        let found = answer(text);
        assert_eq!((&found["best"], &found["proof"]["kind"]), (&json!(best), &json!(kind)), "{text}");
    }
    let unbounded = moves("count x = 0; move x += 1; most x", &["--json", "--time-limit", "20"]);
    let found: Value = serde_json::from_str(&unbounded.out).unwrap();
    assert!(unbounded.status == 3 && found["best"].is_null(), "{unbounded:?}");
}

#[test]
fn each_argument_reads_as_the_book_s_does() {
    let shown = "sum-less-one-40 unit-fractions-20 gcd-lcm-largest how-many-tears negative-lines-4x5 pentagon-positive-sum \
                 pentagon-zero-sum stones-on-a-strip breeding sum-and-difference pebbles-by-number-of-heaps \
                 take-both-or-treble cups-four";
    let rows = rows()
        .into_iter()
        .filter(|row| row["kind"] == "explain" || shown.split_whitespace().any(|id| row["id"] == id));
    let told: Vec<String> =
        rows.map(|row| impasse_with(&["moves", "-"], row["puzzle"].as_str().unwrap()).ok()).collect();
    insta::assert_snapshot!(told.join("\n========\n\n"));
}

#[test]
fn a_student_s_quantity_proves_it_or_is_told_why_not() {
    let tried =
        |name: &str, formula: &str| impasse(&["moves", &format!("examples/{name}.puzzle"), "--try", formula]);
    for (name, formula) in
        [("pentagon", "sum((x[i+1] - x[i-1])^2 for i in x)"), ("last-number", "product(1 + y for y in bag)")]
    {
        assert!(tried(name, formula).ok().contains("Your formula proves it."), "{name}");
    }
    for (name, formula, told) in [
        ("pentagon", "sum(x)", "does not move one way with every move"),
        ("pentagon", "sum(x[i]^2 for i in x)", "does not move one way with every move"),
        ("last-number", "sum(bag) mod 7", "is not invariant"),
        ("last-number", "size", "was not shown to be kept by every move, and to settle the question"),
        ("last-number", "1/(size - 3)", "has no value"),
    ] {
        let ran = tried(name, formula);
        assert!(ran.status == 1 && ran.out.replace('\n', " ").contains(told), "{ran:?}");
    }
    let hinted = impasse(&["moves", "examples/pentagon.puzzle", "--hint", "3"]).ok();
    assert!(hinted.contains("(x[i] - x[i+2])^2") && !hinted.contains("Impossible"), "{hinted}");
}
