//! Texts that are easy to give a wrong meaning. In them `;` ends a line.

use serde_json::json;

use super::moves;
use crate::run::{impasse_with, objects, rejection};

#[test]
fn every_case_has_its_verdict_or_its_refusal() {
    for case in objects("meanings.jsonl") {
        let ran = moves(case["puzzle"].as_str().unwrap(), &["--quiet"]);
        match case["or_refuse"][0].as_str() {
            Some(word) => assert!(ran.refused().contains(word), "{case}"),
            None => assert_eq!(ran.ok().trim(), case["verdict"], "{case}"),
        }
    }
}

fn all_are(verdict: &str, texts: &[&str]) {
    for text in texts {
        let ran = moves(&text.replace("; ", "\n"), &["--quiet", "--time-limit=20"]);
        assert_eq!(ran.out.trim(), verdict, "{text}: {ran:?}");
    }
}

#[test]
fn these_can_be_solved() {
    let texts = [
        "bag 1 3; move take a put a + 1; goal all bag = 0 (mod 2)",
        "bag 1 5; move take a put a - 1; goal all bag in 2..3 or all bag in 0 4",
        "bag 4 5; move take a put a; goal count(bag != 1 mod 3) = 1",
        "bag 1 2; move for a in 1, 2: take a put 7; goal bag 7 7",
        "bag nothing; move take nothing put 1; goal bag 1",
        "board \"o/../...\" triangular; move flip neighbours(board, 0, 0); goal count(\"o\") = 3",
        "count x = 5, y = 0; move x -= 1; goal x mod y = 0 or y = 0",
        "count x = 1, y = 0; move if y = 0 or x div y > 1: x += 1; goal x = 2",
        "count x = 0; move for k in 0..1 if x = 0 or 6 mod k = 1: x += 1 - k; goal x = 1",
        "row 2 of count a = 0 3; move a[0] += 0; goal sum(6/a[i] for i in a if a[i] > 0) = 2",
        "count x = 1; move for k in x/2, 2*x: x := k; goal x = 2",
        "count x = 1, y = 5; move for k in x + 1, y + 1: x := k; goal x = 6",
        "count x = 0, y = 5; move for v in 1, y: x := v; goal x = 5",
        "row 2 of count a = 0; move for v in a[-1], a[1]: v += 1; goal a = 0 1",
        "row 5 of bit a = 0; move for i in a if i = 1 mod 3: flip a[i]; goal a[4] = 1",
        "row 2 of int a = 2 4; move a += 2; goal a = 0 mod 2",
        "row 1 of bit a; move if no (1 > 3 and a in a[1]..1): flip a; goal a = 1",
        "count x = 2, y = 0; move for i in x + 1, 1 for j in x + 2, 1: y := 10*i + j; goal y = 14",
        "int x = -3; move x += 0; goal gcd(x) = 3",
        "mod 5 h = 4, g = 3; move h += 5; goal h = g*g",
        "row 2 of bit a = 1; bit b = 0; move b += 2; goal b != count(a = 1)",
        "count x = 1, y = 1; word \"A\"; move for v in x, y: v -> nothing; goal x + y = 0 and word \"A\"",
        "word \"AA\"; move w1 w1 -> w1; goal word \"A\"",
        "word “≤…”; move “≤” → “×” anywhere; goal length = 2 and count(“×”) = 1",
    ];
    all_are("possible", &texts);
}

#[test]
fn these_cannot_be_solved() {
    let texts = [
        "bag 1 3; move take a put a + 2; goal some bag = 0 mod 2",
        "bag 2 4; move take a put a + 20; goal some bag = 1 mod 20",
        "count a = 1, b = 0; move sum(2*a) -> b^1; goal b = 1",
        "grid 1 x 2 of count g; move for p in g: g[3, 0] <-> p; goal g = 1",
        "bit b = 1; move b += 2; goal (b = 1) = 3",
        "board \"x.\"; move \"x.\" -> \".x\"; goal count(\"×\") = 1",
        "row 2 of bit a = 0; move for i in a if a[i] = 0 or a[i+1] = 0: flip a[i]; goal a[1] = 1",
        "count x = 1, y = 0; move x += 0; goal x mod y = 0 or x div y != 0",
    ];
    all_are("impossible", &texts);
}

#[test]
fn what_cannot_be_held_is_refused() {
    for (text, told) in [
        ("bag 1/2 1; move put 1", "fraction"),
        ("bag 1, 1 / 2; move put 1", "fraction"),
        ("bag 1 ½; move put 1", "fraction"),
        ("bag 1; move put 1; goal bag 1 1/2", "fraction"),
        ("tokens 1 1/2 3; move cycles (0 1)", "fraction"),
        ("row 3 of int a = 1 1/2; move a += 1", "fraction"),
        ("grid 1 x 3 of int g = 1 1/2; move g += 1", "fraction"),
        ("int x = 0; move for k in 1, 1/2: x += k", "fraction"),
        ("int x = 0; move for k in 1 1/2: x += k", "fraction"),
        ("int x = 0; move x += 1; goal x in 1 3/2", "fraction"),
        ("count x, y; move for k in x + y: k -> x", "not a sum of cells"),
        ("grid 2 x 1 of int g = 4 / 2; move g += 1", "may divide, or end a row"),
        ("int x = 0, y = 0; move x += 1; goal x = y -1 mod 3", "where a number is needed"),
        ("row 3 of int a = 1; move a += 1; goal count(i for i in a if a[i] > 0) = 3", "needs a condition"),
        ("row 20 of int a = 0; move for S in subsets(a, 5) for v in S: v += 1", "too many subsets"),
        ("row 20 of int a = 0, c = 1; move for S in subsets(a, 5) if all S = c: S += 1", "too many subsets"),
    ] {
        let error = moves(&text.replace("; ", "\n"), &["--invariants"]).refused();
        assert!(error.contains(told), "{text}: {error}");
    }
}

#[test]
fn a_path_names_each_move_exactly() {
    let certificate = |played: serde_json::Value| {
        let source = "count x = 2\nmove for k in 1..x for d in 1, 3: x += k * d\ngoal x = 8";
        let mut certificate: serde_json::Value =
            serde_json::from_str(&moves(source, &["--json"]).ok()).unwrap();
        certificate["proof"]["moves"] = json!([played]);
        certificate
    };
    impasse_with(&["check", "-"], certificate(json!({"move": 0, "with": [3], "choose": [2]})).to_string())
        .ok();
    for forged in [
        json!({"move": 1, "with": [3], "choose": [2]}),
        json!({"move": 0, "with": [1], "choose": [6]}),
        json!({"move": 0, "with": [6], "choose": [1]}),
        json!({"move": 0, "with": [3, 0], "choose": [2]}),
        json!({"move": 0, "with": [3], "choose": [2, 0]}),
        json!({"move": 0, "with": [3]}),
    ] {
        assert!(rejection(&certificate(forged)).contains("is not allowed"));
    }
}
