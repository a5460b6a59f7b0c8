//! The derivation beside a proof: forged, missing, or left over from another proof.

use serde_json::{Value, json};

use super::{example, moves};
use crate::run::{answer, impasse_with, rejection};

fn certificate(text: &str) -> Value {
    serde_json::from_str(&moves(&text.replace("; ", "\n"), &["--json"]).ok()).unwrap()
}

fn explained(certificate: &Value) -> String {
    impasse_with(&["check", "-", "--explain"], certificate.to_string()).ok()
}

#[test]
fn each_defect_of_a_derivation_is_rejected() {
    let steps = "int x = 0; move x += 3; move x -= 6; goal x = 1 or x = 4";
    let among =
        |sums: Value, values: Value| json!({"are": "among", "given": [], "sums": sums, "values": values});
    let defects = [
        ("no refutations", "/refutations", json!([]), "there is no refutation"),
        ("a false step", "/refutations/0", json!([{"clash": []}]), "no contradiction"),
        ("an amount left out", "/outline/adds/0", json!([3]), "move 2 may break"),
        ("a rule that is not there", "/outline/upsetting", json!([2]), "must name rules"),
        ("rules out of order", "/outline/upsetting", json!([1, 0]), "must name rules"),
        (
            "another value in the goal",
            "/outline/in_goals",
            among(json!([0]), json!([[2]])),
            "a goal may satisfy",
        ),
        (
            "the start's value in the goal",
            "/outline/in_goals",
            among(json!([0]), json!([[0], [1]])),
            "the facts allow",
        ),
        ("a sum that is not there", "/outline/in_goals", among(json!([1]), json!([[1]])), "not there"),
        (
            "a value too many",
            "/outline/in_goals",
            among(json!([0]), json!([[1, 1]])),
            "one value for each sum",
        ),
        (
            "a bound on a remainder",
            "/outline/in_goals",
            json!({"are": "at-least", "sum": 0, "least": 1}),
            "the facts allow",
        ),
    ];
    for (defect, place, value, told) in defects {
        let mut forged = certificate(steps);
        *forged["derivation"].pointer_mut(place).expect(defect) = value;
        let reason = rejection(&forged);
        assert!(reason.contains(told), "{defect}: {reason}");
    }
    let mut forged = certificate(steps);
    forged["derivation"]["refutations"].as_array_mut().unwrap().push(json!([]));
    assert!(rejection(&forged).contains("more refutations"));
    let mut forged = certificate(steps);
    forged["derivation"]["outline"]["upsetting"] = json!([0]);
    forged["derivation"]["outline"]["barred"] = json!(true);
    assert!(rejection(&forged).contains("move 1 may break"));
}

#[test]
fn a_missing_derivation_is_found_again() {
    for name in ["cups-7-4", "mu", "pair-gcd", "pebbles", "four-knights", "rubik-twist", "sectors", "dragon"]
    {
        let whole = answer(&["moves", &example(name)]);
        let mut bare = whole.clone();
        assert!(bare.as_object_mut().unwrap().remove("derivation").is_some(), "{name}");
        assert_eq!(explained(&bare), explained(&whole), "{name}");
    }
}

#[test]
fn the_derivation_of_another_proof_is_set_aside() {
    let mut doubled = certificate("int x = 0; move x += 3; goal x = 1");
    doubled["proof"]["facts"][0]["weights"] = json!([2]);
    assert!(explained(&doubled).contains("In every goal, it is 2."));
}

#[test]
fn an_order_is_kept_whatever_declares_the_cells() {
    let ring = "ring 12 of int a = 0 1 2 3 4 5 6 7 8 9 10 11; move for i in a for d in -1, 1 if a[i] = 0: swap a[i], a[i+d]; \
                goal a = 0 2 3 1 4 5 6 7 8 9 10 11";
    let found = certificate(ring);
    assert_eq!((&found["proof"]["kind"], &found["proof"]["empty"]), (&json!("order"), &json!(0)));
    insta::assert_snapshot!(explained(&found));

    let mut forged = found;
    forged["proof"]["empty"] = json!(1);
    assert!(rejection(&forged).contains("not a step along the track"));
}
