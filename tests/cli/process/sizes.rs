//! Theorems whose letters are the sizes of rows, rings, grids and bags.

use std::collections::BTreeSet;

use fastrand::Rng;
use serde_json::{Value, json};

use super::{answer, moves};
use crate::run::{impasse_with, in_repository, rejection, setting};

const COINS: &str =
    "param n >= 2; row n of bit heads = 1; move for S in runs(heads, 2): flip S; goal all heads = 0";
const SWEETS: &str = "param n >= 2; row n of count sweets = 0; start sweets[0] = n; \
                      move for i in 0..n-2: sweets[i] -> sweets[i+1]; goal all sweets = 1";

fn problems() -> Vec<String> {
    let text = std::fs::read_to_string(in_repository("tests/cases/sizes.txt")).unwrap();
    text.split("\n\n").map(String::from).collect()
}

/// The verdict of a theorem for each n of a range.
fn table(theorem: &str, range: &str) -> Vec<String> {
    let table = impasse_with(&["check", "-", "--csv", &format!("--at=n={range}")], theorem).out;
    table.lines().skip(1).map(|line| line.rsplit_once(',').unwrap().1.to_owned()).collect()
}

/// The certificate of one size has no part of the theorem: its moves are replayed, or its invariant is found afresh.
#[test]
fn each_size_has_a_proof_of_its_own_that_agrees_with_the_theorem() {
    for text in problems() {
        let theorem = answer(&text).to_string();
        for n in 4..10 {
            let at = [format!("--at=n={n}"), format!("--at=m={}", 2 + n % 3)];
            let at = at.iter().map(String::as_str).take(1 + usize::from(text.contains("m >=")));
            let arguments = Vec::from_iter(["check", "-"].into_iter().chain(at));
            let stated = impasse_with(&[&arguments[..], &["--quiet"]].concat(), &theorem).ok();
            let instance = impasse_with(&[&arguments[..], &["--json"]].concat(), &theorem).ok();
            assert_eq!(impasse_with(&["check", "-", "--quiet"], instance).ok(), stated, "{text} at {n}");
        }
    }
}

#[test]
fn each_argument_reads_well() {
    insta::assert_snapshot!(
        Vec::from_iter(problems().iter().map(|text| moves(text, &[]).ok())).join("\n========\n\n")
    );
}

#[test]
fn sizes_with_neither_proof_are_left_open() {
    let ran = moves(
        "param n >= 2; row n of count a = 1..n; move for S in runs(a, 2): S += 1; goal all equal a",
        &["--json"],
    );
    assert_eq!(ran.status, 3, "{ran:?}");
    assert_eq!(table(&ran.out, "4..7"), ["impossible", "unknown", "impossible", "unknown"]);
}

/// Whether moves that add some numbers to neighbouring cells, modulo a number, can make them all 1.
fn can_be_done(start: Vec<usize>, adds: &[usize], modulus: usize, is_ring: bool) -> bool {
    let size = start.len();
    let (mut seen, mut pending) = (BTreeSet::from([start.clone()]), vec![start]);
    while let Some(cells) = pending.pop() {
        for first in 0..if is_ring { size } else { size + 1 - adds.len() } {
            let mut next = cells.clone();
            (first..)
                .zip(adds)
                .for_each(|(cell, add)| next[cell % size] = (next[cell % size] + add) % modulus);
            pending.extend(seen.insert(next.clone()).then_some(next));
        }
    }
    seen.contains(&vec![1; size])
}

#[test]
fn random_theorems_agree_with_a_search() {
    let (mut rng, mut seen) = (Rng::with_seed(15), BTreeSet::new());
    for _ in 0..setting("IMPASSE_PUZZLES", 24) {
        let (modulus, is_ring) = (rng.usize(2..4), rng.bool());
        let (first, rest) = (rng.usize(..modulus), rng.usize(..modulus));
        let adds =
            Vec::from_iter((0..rng.usize(2..5)).map(|place| rng.usize(usize::from(place < 1)..modulus)));
        let effects =
            Vec::from_iter(adds.iter().enumerate().map(|(place, add)| format!("a[i+{place}] += {add}")));
        let (shape, places) =
            if is_ring { ("ring", "a".to_owned()) } else { ("row", format!("0..n-{}", adds.len())) };
        let text = format!(
            "param n >= 4; {shape} n of mod {modulus} a = {rest}; start a[0] = {first}; move for i in {places}: {}; goal all a = 1",
            effects.join(", ")
        );
        let verdicts = table(&moves(&text, &["--json"]).out, if modulus == 2 { "4..13" } else { "4..8" });
        assert!(verdicts.len() >= 5, "{text}");
        for (size, verdict) in (4..).zip(verdicts).filter(|(_, verdict)| verdict != "unknown") {
            let start = [vec![first], vec![rest; size - 1]].concat();
            assert_eq!(
                verdict == "possible",
                can_be_done(start, &adds, modulus, is_ring),
                "{text} at {size}"
            );
            seen.insert((verdict, is_ring, modulus));
        }
    }
    assert!(seen.len() >= 7, "{seen:?}");
}

/// Changes one part of the first proof of a kind in a true theorem.
#[track_caller]
fn assert_rejected(theorem: &Value, kind: &str, part: &str, forged: Value, reason: &str) {
    let mut theorem = theorem.clone();
    let case = theorem["cases"].as_array_mut().unwrap().iter_mut().find(|case| case["proof"]["kind"] == kind);
    *case.unwrap()["proof"].pointer_mut(part).unwrap() = forged;
    let told = rejection(&theorem).replace('\n', " ");
    assert!(told.contains(reason), "{part}: {told}");
}

#[test]
fn a_false_weighting_is_rejected() {
    let (coins, index) = (answer(COINS), json!({"index": 0}));
    for (part, forged, reason) in [
        ("/classes", json!([[[2, 1]]]), "may have the same remainder"),
        ("/classes", json!([[[3, 4]]]), "may not hold of all its values"),
        ("/classes", json!([[]]), "values for each letter"),
        ("/classes", json!(vec![[[3, 2]]; 201]), "more than 200 classes"),
        ("/weighting/modulus", json!([4]), "must divide that of the cells"),
        (
            "/weighting/factors",
            json!([{"lines": {"axis": 0, "lines": [0]}}]),
            "a move may change the remainder",
        ),
        ("/weighting/factors", json!([index, index]), "two indices"),
        ("/weighting/factors", json!(vec![&index; 5]), "more than 4 factors"),
    ] {
        assert_rejected(&coins, "weighting", part, forged, reason);
    }
    let level = "param n >= 3; ring n of count a = 0; start a[0] = 1; move for S in runs(a, 2): S += 1; goal all equal a";
    assert_rejected(
        &answer(level),
        "weighting",
        "/classes",
        json!([[[3, 2]]]),
        "do not add up to a multiple",
    );
}

#[test]
fn a_false_recipe_is_rejected() {
    let sweets = answer(SWEETS);
    let own = sweets["cases"][0]["proof"]["recipes"][0]["loops"][0].clone();
    let backwards = json!({"kind": 0, "counts": [[1, 1]], "binders": [[0, 1, -1]], "times": [1, 0, 1]});
    for (part, forged, reason) in [
        ("/loops", json!([]), "may not end in a goal"),
        ("/loops", json!(vec![own; 65]), "more than 64 loops"),
        ("/loops", json!([backwards]), "may lack what it takes"),
        ("/loops/0/kind", json!(1), "names no kind of move"),
        ("/loops/0/binders", json!([]), "a value for each binder"),
        ("/loops/0/counts", json!([[-1, 1]]), "negative count"),
        ("/loops/0/counts", json!([[2, 1]]), "out of range"),
        ("/loops/0/times", json!([1, 0, -1]), "negative number of times"),
        ("/loops/0/binders", json!([[0]]), "met again and again"),
    ] {
        assert_rejected(&sweets, "recipes", &format!("/recipes/0{part}"), forged, reason);
    }
    let with_an_end = json!({"class": [[2, 1]], "loops": [], "end": [[1]]});
    assert_rejected(&sweets, "recipes", "/recipes/0", with_an_end, "does not fit the goal");
}

#[test]
fn a_true_proof_is_rejected_for_another_puzzle() {
    let birds = std::fs::read_to_string(in_repository("examples/birds-any.puzzle")).unwrap();
    for (text, old, new, reason) in [
        (SWEETS, "0..n-2:", "0..n-2 if sweets[i] > 5:", "a condition on cells"),
        (COINS, "flip S", "S := 0", "only add to one array"),
        (&birds, "some birds = n", "some birds = n - 2", "leaves other cells open"),
    ] {
        let forged = answer(text).to_string().replace(old, new);
        let told = rejection(&serde_json::from_str(&forged).unwrap()).replace('\n', " ");
        assert!(told.contains(reason), "{new}: {told}");
    }
}
