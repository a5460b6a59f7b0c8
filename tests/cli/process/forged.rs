//! A forgery for each way that a proof in the words of the language can be wrong.

use serde_json::{Value, json};

use super::{answer, moves};
use crate::run::rejection;

fn fact(quantity: &str, is: &str, value: &str) -> Value {
    json!({"quantity": quantity, "is": is, "value": value})
}

fn forged(text: &str, verdict: &str, proof: Value) -> Value {
    json!({"format": 1, "puzzle": {"family": "moves", "source": text.replace("; ", "\n")}, "verdict": verdict, "proof": proof})
}

#[track_caller]
fn assert_rejected(certificate: &Value, reason: &str) {
    let told = rejection(certificate).replace('\n', " ");
    assert!(told.contains(reason), "{certificate}: {told}");
}

#[test]
fn false_facts_are_rejected() {
    let facts = |facts: Value| json!({"kind": "facts", "cases": [facts]});
    let (less_one, open) = (
        "bag 1..4; move take a, b put a + b - 1; goal bag 7",
        "int x = any; require x > 0; move x += 2; goal x = 3",
    );
    for (text, facts, reason) in [
        (less_one, facts(json!([fact("sum(bag)", "equal", "10")])), "may break the facts"),
        (less_one, facts(json!([fact("sum(bag) - size", "equal", "6")])), "may leave another goal"),
        (less_one, facts(json!([fact("sum(bag) - size", "equal", "5")])), "from the first move on"),
        (less_one, facts(json!([fact("sum(bag", "equal", "5")])), "does not read"),
        (less_one, facts(json!([fact("all(x <= 4 for x in bag)", "at-least", "1")])), "may break the facts"),
        (less_one, facts(json!([fact("gcd(bag)", "equal", "1")])), "may break the facts"),
        (open, facts(json!([fact("x", "at-least", "4")])), "may not hold at the start"),
        (open, json!({"kind": "facts", "cases": []}), "just one list"),
        // What is true of whole numbers is not true of fractions.
        ("fraction x = 1; move x /= 2; goal 0 < x < 1", facts(json!([])), "may leave another goal"),
        (
            "fraction x = 1; move x /= 2; goal x = 1/2",
            facts(json!([fact("x", "at-least", "1")])),
            "may break the facts",
        ),
        // A move that is allowed for some choice is not thereby stuck, and a bag of two is not stuck for being small.
        ("bag 2 2; move take a, b put a + b; goal stuck", facts(json!([])), "may leave another goal"),
    ] {
        assert_rejected(&forged(text, "impossible", facts), reason);
    }
}

#[test]
fn a_wrong_list_of_values_is_rejected() {
    let true_one =
        answer("count pieces = 1; move pieces += 3; move pieces += 5; find moves when pieces = 31");
    let changed = |change: &dyn Fn(&mut Value)| {
        let mut certificate = true_one.clone();
        change(&mut certificate);
        certificate
    };
    let pop = |list: &mut Value| drop(list.as_array_mut().unwrap().pop());
    assert_rejected(&changed(&|all| pop(&mut all["values"])), "not those that the proof shows");
    assert_rejected(&changed(&|all| all["best"] = json!("6")), "not those that the proof shows");
    assert_rejected(&changed(&|all| all["verdict"] = json!("impossible")), "can only show possible");
    assert_rejected(&changed(&|all| pop(&mut all["proof"]["plays"][0]["moves"])), "does not end at a goal");
    assert_rejected(
        &changed(&|all| all["proof"]["plays"][0]["moves"][0]["move"] = json!(7)),
        "is not allowed",
    );
    assert_rejected(&changed(&|all| all["proof"]["plays"].as_array_mut().unwrap().reverse()), "");
    assert_rejected(
        &changed(&|all| [pop(&mut all["values"]), pop(&mut all["proof"]["plays"])][0]),
        "may leave another goal",
    );

    let (steps, play) = (
        "count x = 0; move x += 1; move x += 2; least moves when x = 2",
        json!({"value": "2", "moves": [{"move": 0}, {"move": 0}]}),
    );
    let mut longer =
        forged(steps, "possible", json!({"kind": "exhaustion", "positions": 3, "plays": [play]}));
    longer["best"] = json!("2");
    assert_rejected(&longer, "a goal that the answer leaves out");
    let wrong_value = json!({"kind": "plays", "plays": [{"value": "3", "moves": [{"move": 1}]}]});
    assert_rejected(&forged(steps, "possible", wrong_value), "does not end with its value");
    assert_rejected(&forged(steps, "possible", json!({"kind": "plays", "plays": []})), "there is no play");
    assert_rejected(
        &forged(steps, "possible", json!({"kind": "path", "moves": [{"move": 1}]})),
        "a plain goal",
    );
}

#[test]
fn a_start_must_be_one_of_the_question() {
    let (text, from) = (
        "count x = any; require x > 5; move x -= 1; goal x = 2",
        |start: Value| json!({"kind": "plays", "plays": [{"start": start, "moves": []}]}),
    );
    assert_rejected(&forged(text, "possible", from(json!(["2"]))), "breaks requirement 1");
    for start in [json!([]), json!(["-1"]), json!(["13/2"])] {
        assert_rejected(&forged(text, "possible", from(start)), "a value in range");
    }
    assert_rejected(
        &forged(text, "impossible", json!({"kind": "exhaustion", "positions": 1})),
        "too many starts",
    );
}

#[test]
fn a_false_claim_about_ending_is_rejected() {
    let ranks = |ranks: Value| json!({"kind": "monovariant", "ranks": ranks});
    let (round, down) = (
        "count x = 1, y = 0; move x -> y; move y -> x; goal forever",
        "count x = 3; move x -= 1; goal forever",
    );
    let once = json!({"moves": [{"move": 0}]});
    for (text, verdict, proof, reason) in [
        (round, "impossible", ranks(json!([fact("x", "at-least", "0")])), "may lower no rank"),
        (
            round,
            "impossible",
            ranks(json!([fact("x", "at-least", "0"), fact("y", "at-least", "0")])),
            "may lower no rank",
        ),
        (round, "impossible", ranks(json!([fact("x", "equal", "x")])), "at least or at most"),
        (
            "int x = 0; move x -= 1; goal forever",
            "impossible",
            ranks(json!([fact("x", "at-least", "0")])),
            "may pass its bound",
        ),
        (
            "int x = 0; move x -= 1; goal forever",
            "impossible",
            ranks(json!([fact("x", "at-least", "x")])),
            "may lower no rank",
        ),
        (
            "fraction x = 1; move x /= 2; goal forever",
            "impossible",
            ranks(json!([fact("abs(x)", "at-least", "0")])),
            "may lower no rank",
        ),
        (round, "impossible", json!({"kind": "exhaustion", "positions": 2}), "can come back"),
        (down, "impossible", json!({"kind": "exhaustion", "positions": 3}), "more positions"),
        (down, "impossible", json!({"kind": "exhaustion", "positions": 5}), "fewer positions"),
        (down, "possible", json!({"kind": "cycle", "play": once, "from": 0}), "does not come back"),
        (down, "possible", json!({"kind": "cycle", "play": once, "from": 1}), "does not come back"),
        (down, "possible", json!({"kind": "endless", "play": once, "facts": []}), "may leave no move"),
        (
            down,
            "possible",
            json!({"kind": "endless", "play": once, "facts": [], "repeat": [{"move": 0}]}),
            "may not be allowed",
        ),
        (
            down,
            "possible",
            json!({"kind": "endless", "play": once, "facts": [fact("x", "at-least", "1")], "repeat": [{"move": 0}]}),
            "may break the facts",
        ),
        (
            down,
            "possible",
            json!({"kind": "endless", "play": once, "facts": [fact("x", "at-most", "-1")]}),
            "where the play ends",
        ),
        (down, "possible", json!({"kind": "plays", "plays": [once]}), "another question"),
    ] {
        assert_rejected(&forged(text, verdict, proof), reason);
    }
}

#[test]
fn a_false_theorem_about_a_goal_is_rejected() {
    let theorem: Value =
        serde_json::from_str(&moves("param n >= 0; count x = n; move x -= 3; goal x = 0", &["--json"]).ok())
            .unwrap();
    for (case, key, value, reason) in [
        (0, "facts", json!([]), "may leave another goal"),
        (0, "when", json!({"all": []}), "may not hold at the start"),
        (1, "facts", json!([]), "no plan helps"),
        (1, "rank", json!("-x"), "may be negative"),
        (1, "rank", json!("n"), "no plan helps"),
        (1, "plans", json!([[]]), "has no move"),
        (1, "plans", json!([[{"move": 0}, {"move": 0}]]), "no plan helps"),
    ] {
        let mut forged = theorem.clone();
        forged["cases"][case]["proof"][key] = value;
        assert_rejected(&forged, reason);
    }
}
