//! Certificates with one defect each.

use serde_json::{Value, json};

use super::example;
use crate::run::{answer, rejection};

#[test]
fn each_defect_is_rejected() {
    let defects = [
        ("a wrong verdict", "cups-7-4", "/verdict", json!("possible"), "can only show impossible"),
        (
            "a move that is not allowed",
            "jugs-5-3",
            "/proof/moves/0/with",
            json!([4]),
            "move 1 of the solution",
        ),
        ("a path that stops short", "jugs-5-3", "/proof/moves", json!([]), "do not end at a goal"),
        ("a missing weight", "cups-7-4", "/proof/facts/0/weights", json!([1]), "needs 7 weights"),
        ("a negative modulus", "cups-7-4", "/proof/facts/0/modulus", json!(-2), "rising order"),
        ("a modulus that wrapping breaks", "cups-7-4", "/proof/facts/0/modulus", json!(4), "may break"),
        ("no facts", "cups-7-4", "/proof/facts", json!([]), "a goal may satisfy"),
        ("a residue that is left out", "mu", "/proof/facts/0/values", json!([1]), "move 2 may break"),
        ("a value that is not the start's", "sectors", "/proof/facts/0/values", json!([7]), "at the start"),
        ("an encoding of something else", "mu", "/proof/encoding", json!({"by": "totals"}), "does not apply"),
        ("a divisor that the goal lacks", "pair-gcd", "/proof/facts/0/modulus", json!(7), "may not satisfy"),
        (
            "a divisor of one cell alone",
            "pair-gcd",
            "/proof/facts/1/modulus",
            json!(1),
            "may make the facts true",
        ),
        ("nothing to follow back", "pair-gcd", "/proof/facts", json!([]), "all hold at the start"),
        ("a first move with no case", "pebbles", "/proof/cases", json!([]), "leaves the set"),
        ("a set without the start", "imo96-97", "/proof/states", json!([]), "start is not in the set"),
        ("a set that is not closed", "imo96-97", "/proof/states/5", json!([99, 99]), "leaves the set"),
        (
            "a piece in the wrong order",
            "rubik-twist",
            "/proof/pieces/0",
            json!([0, 8, 34]),
            "does not keep the pieces",
        ),
        ("a sticker twice", "rubik-twist", "/proof/pieces/0", json!([0, 0, 0]), "not all different"),
        ("pieces of two sizes", "rubik-twist", "/proof/pieces/0", json!([0]), "the same two or more"),
        ("a loop cut open", "four-knights", "/proof/closed", json!(false), "not a step along the track"),
        ("a track off the board", "four-knights", "/proof/track/0", json!(99), "different cells"),
        ("an empty track", "four-knights", "/proof/track", json!([]), "in the order of the start"),
        ("weights that fall", "clones", "/proof/ratio", json!(3), "lowers the weight"),
        ("a series that diverges", "clones", "/proof/ratio", json!(1), "at least 2"),
        ("the wrong factor", "sum-and-product", "/proof/plus", json!(2), "may change the product"),
        ("factors that are all 1", "sum-and-product", "/proof/times", json!(0), "product of the start"),
        ("a factor past 64 bits", "sum-and-product", "/proof/times", json!(i64::MAX), "64 bits"),
        (
            "a product of no bag",
            "triples",
            "/proof",
            json!({"kind": "product", "times": 1, "plus": 0}),
            "spells out a bag",
        ),
        (
            "an automaton for no word",
            "sum-and-product",
            "/proof",
            json!({"kind": "automaton", "next": [[]], "ends": [0]}),
            "spells out a word",
        ),
        ("a missing letter", "triples", "/proof/next/0", json!([0]), "for every letter"),
        ("a state that is not there", "triples", "/proof/next/3/1", json!(4), "for every letter"),
        ("no states", "triples", "/proof/next", json!([]), "1 to 64 states"),
        ("no ends", "triples", "/proof/ends", json!([]), "start is not accepted"),
        ("every end", "triples", "/proof/ends", json!([0, 1, 2, 3]), "a goal is accepted"),
        ("a step that neither word takes", "triples", "/proof/next/3/1", json!(0), "move 2 may lead"),
    ];
    for (defect, name, place, value, told) in defects {
        let mut certificate = answer(&["moves", &example(name)]);
        *certificate.pointer_mut(place).expect(defect) = value;
        let reason = rejection(&certificate);
        assert!(reason.contains(told), "{defect}: {reason}");
    }
}

#[test]
fn a_proof_does_not_carry_over_to_a_puzzle_that_can_be_solved() {
    for (proved, solvable) in [
        ("dragon", "dragon-near"),
        ("clones", "clones-near"),
        ("sectors", "sectors-near"),
        ("imo96-97", "imo96-73"),
    ] {
        let mut certificate = answer(&["moves", &example(proved)]);
        certificate["puzzle"] = answer(&["moves", &example(solvable)])["puzzle"].take();
        assert!(rejection(&certificate).contains("does not prove"), "{proved}");
    }
}

#[test]
fn shortest_must_agree_with_the_proof() {
    for name in ["jugs-5-3", "jugs-9-3"] {
        let mut certificate: Value = answer(&["moves", &example(name)]);
        certificate["shortest"] = json!(5);
        assert!(rejection(&certificate).contains("`shortest`"));
    }
}

#[test]
fn a_goal_with_another_way_in_is_not_ruled_out() {
    for (name, goal) in [("triples", " or length = 5"), ("sum-and-product", " or size = 19")] {
        let mut certificate = answer(&["moves", &example(name)]);
        let source = certificate["puzzle"]["source"].as_str().unwrap().trim_end().to_owned();
        certificate["puzzle"]["source"] = json!(source + goal);
        assert!(rejection(&certificate).contains("spells out"), "{name}");
    }
}
