//! Theorems with one defect each.

use serde_json::{Value, json};

use super::certificate;
use crate::run::rejection;

/// Changes a true theorem at each of some places in turn, and expects each reason.
fn forge(question: &str, defects: Vec<(&str, Value, &str)>) {
    let theorem: Value = serde_json::from_str(&certificate(question)).unwrap();
    for (place, value, told) in defects {
        let mut forged = theorem.clone();
        let (parent, key) = place.rsplit_once('/').unwrap();
        match forged.pointer_mut(parent).expect(place) {
            Value::Array(items) if value.is_null() => drop(items.remove(key.parse().unwrap())),
            Value::Array(items) => items[key.parse::<usize>().unwrap()] = value,
            object => object[key] = value,
        }
        let reason = rejection(&forged);
        assert!(reason.contains(told), "{question}, {place}: {reason}");
    }
}

fn remainder(of: Value, modulus: u64, leaves: u64) -> Value {
    json!({"remainder": {"of": of, "modulus": modulus, "leaves": leaves}})
}

#[test]
fn the_cases_must_divide_the_values_and_prove_the_statement() {
    let vast = remainder(json!([[0, 1], [0, 0, 1], [1, 1]]), 4_000_000_000, 1);
    forge(
        "tile mxn --piece L4",
        vec![
            ("/cases/3", Value::Null, "leave out some values"),
            ("/cases/2", Value::Null, "may not hold of all its values"),
            ("/cases/1/otherwise", json!(false), "may overlap"),
            ("/condition", remainder(json!([[0, 1], [0, 0, 1]]), 8, 0), "the statement may not say"),
            ("/statement", json!("L-tetrominoes tile every board."), "what it proves is this"),
            ("/verdict", json!("possible"), "the cases come to depends"),
            ("/cases/0/verdict", json!("possible"), "cannot show the verdict"),
            ("/cases/0/proof", Value::Null, "has no proof"),
            ("/cases/0/proof", json!({"kind": "divisibility"}), "another family"),
            ("/cases/1/example", json!([1, 1]), "its own values"),
            ("/cases/1/when", json!({"zero": [0, 0, 0, 1]}), "a letter that the question does not"),
            ("/cases/1/when", remainder(json!([[0, 1]]), 0, 0), "below its modulus"),
            ("/cases/1/when", vast, "more work than the limit"),
            ("/derivation/refutations/0", json!([{"clash": []}]), "no contradiction"),
            (
                "/cases",
                json!(vec![json!({"when": {"any": []}, "verdict": "unknown"}); 201]),
                "more than 200 cases",
            ),
        ],
    );
}

#[test]
fn each_defect_of_a_tiling_proof_is_rejected() {
    let strip = |runs: Value| json!({"boards": {"runs": runs}});
    forge(
        "tile mxn --piece L4",
        vec![
            ("/cases/1/proof/cells", json!([[0], [1, 1]]), "must be a rectangle"),
            ("/cases/1/proof/each", json!(0), "covers another sum"),
            ("/cases/1/proof/period", json!(2), "may change the board's total"),
            ("/cases/1/proof/period", json!(800_000), "more work than the limit"),
            ("/cases/1/proof/rules_out", json!({"zero": [0, 1]}), "only on remainders"),
            ("/cases/1/proof/rules_out", json!({"all": []}), "the total fits"),
            ("/cases/1/proof/notches", json!([]), "one notch for each"),
            ("/cases/1/proof/notches", json!(vec![[9, 9]; 8]), "within its rectangle"),
            ("/cases/2/proof/strips/0", strip(json!([[[2, 0]], [[1, 1]]])), "can be covered"),
            ("/cases/2/proof/strips/0", strip(json!([[[1, 1]], [[1, 1]]])), "can be covered"),
            ("/cases/2/proof/strips/0", strip(json!([[[1, 2]], [[1, 1]]])), "rows of a strip must be fixed"),
            ("/cases/2/proof/strips/0", strip(json!([[[1, 0], [1, 0]], [[1, 1]]])), "between each two runs"),
            ("/cases/2/proof/strips/0", strip(json!([[[900, 0]], [[1, 1]]])), "more work than the limit"),
            ("/cases/3/proof/blocks/0/tiling/placements/0", Value::Null, "is not covered"),
            ("/cases/3/proof/constructions/1", Value::Null, "may not hold of all its values"),
            ("/cases/3/proof/constructions/0/cuts/0", json!([]), "a cut for each run"),
            ("/cases/3/proof/constructions/0/cuts/0", json!([3]), "within its run"),
            ("/cases/3/proof/constructions/1/cuts/0", json!([1]), "in different ways"),
            ("/cases/3/proof/constructions/0/boards/runs/0", json!([]), "between each two runs"),
            ("/cases/3/proof", json!({"kind": "tour"}), "lost two cells"),
        ],
    );
    forge(
        "tile mxn --piece 2x2 --piece 3x3",
        vec![(
            "/cases/0/proof",
            json!({"kind": "weights", "cells": [[1]], "each": 4, "modulus": 5, "period": 5, "rules_out": {"any": []}}),
            "different sizes",
        )],
    );
    forge(
        "tile mxn --piece L3",
        vec![("/cases/0/proof/notches", json!([[1, 1], [1, 0], [0, 1], [0, 0]]), "filled by a third")],
    );
    forge(
        "tile mxn --piece T4",
        vec![
            ("/cases/1/proof/lemma/bans/period", json!(0), "within the period"),
            ("/cases/1/proof/lemma/bans/banned/0", Value::Null, "can be covered"),
            ("/cases/1/proof/strips/0/transposed", json!(true), "cannot be transposed"),
            ("/cases/1/proof/strips/0/boards/runs/1/0", json!([1, 2]), "multiple of the period"),
        ],
    );
    let bans = json!({"bans": {"period": 1, "banned": [], "downwards": [true, true]}});
    forge(
        "tile 2xn --remove [0,0],[1,n-1] --piece 1x2 --turns fixed",
        vec![
            ("/cases/0/proof/notches", json!([[0, 0]]), "beside a removed cell"),
            (
                "/cases/0/proof",
                json!({"kind": "strips", "lemma": bans, "strips": []}),
                "do not tile the plane",
            ),
            (
                "/cases/0/proof",
                json!({"kind": "strips", "strips": [strip(json!([[[1, 0]], [[1, 2]]]))]}),
                "number of removed cells",
            ),
            ("/cases/1/proof", json!({"kind": "tour"}), "lie both ways"),
        ],
    );
}

#[test]
fn each_defect_of_a_theorem_in_one_number_is_rejected() {
    forge(
        "wreath n",
        vec![
            ("/cases/1/proof/instances/0/n", json!(6), "exhaustion"),
            ("/cases/1/proof/instances/0/n", json!(5000), "from 1 to 100 vertices"),
            ("/cases/2/proof/colours", json!([0, 1, 2, 0, 1, 2]), "as many edges"),
            ("/cases/2/proof/bases/3", Value::Null, "may not hold of all its values"),
        ],
    );
    forge(
        "game blackboard n",
        vec![
            ("/cases/0/proof/from", json!(150), "no three primes for 150"),
            ("/cases/0/proof/primes/0", json!(49), "must be primes"),
            ("/cases/0/proof/primes/100", Value::Null, "no three primes"),
            ("/cases/1/proof/instances/1/n", json!(3), "at 3"),
            ("/cases/1/proof/instances/1/n", json!(0), "an n from 1"),
        ],
    );
}

#[test]
fn a_box_is_refuted_or_stacked_only_by_its_own_brick() {
    forge(
        "tile nxnxn --piece 1x2x4",
        vec![
            ("/puzzle/about/boxes/brick", json!([1, 2, 2]), "may not hold of all its values"),
            ("/puzzle/about/boxes/brick", json!([1, 2, 8]), "may not hold of all its values"),
        ],
    );
}
