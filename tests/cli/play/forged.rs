//! Certificates of games with one defect each.

use serde_json::{Value, json};

use super::{TAKE, json, row};
use crate::run::rejection;

const SMALL: &str = "count x = 3, y = 5\nmove for k in 1..x: x -= k\nmove for k in 1..y: y -= k\nplay normal";

/// Sets a part of a true certificate to each of some values, and holds the reason for which it is then rejected.
fn forge(certificate: &Value, defects: &[(&str, Value, &str)]) {
    for (path, value, reason) in defects {
        let mut forged = certificate.clone();
        let (parent, key) = path.rsplit_once('/').unwrap();
        match (forged.pointer_mut(parent).unwrap(), key.parse::<usize>()) {
            (list, Ok(place)) => list[place] = value.clone(),
            (object, _) => object[key] = value.clone(),
        }
        let said = rejection(&forged);
        assert!(said.contains(reason), "{path} = {value}: {said}");
    }
}

/// The source of a certificate with one phrase changed.
fn reworded(certificate: &Value, from: &str, to: &str) -> Value {
    json!(certificate["puzzle"]["source"].as_str().unwrap().replacen(from, to, 1))
}

#[test]
fn a_forged_formula_is_rejected() {
    let take = json(TAKE, &["--openings"]);
    forge(
        &take,
        &[
            ("/verdict", json!("second"), "the other player wins"),
            ("/verdict", json!("possible"), "a game has a winner"),
            (
                "/proof/losing",
                json!({"remainder": {"of": [[0, 1]], "modulus": 2, "leaves": 0}}),
                "to another",
            ),
            ("/proof/losing", json!({"balanced": [[0, 1]]}), "may only compare"),
            ("/proof/replies", json!([]), "may have no reply"),
            ("/proof/replies/0", json!({"rule": 9}), "no rule 9"),
            ("/proof/replies/0", json!({"rule": 0, "choose": [[1]]}), "a value for each choice"),
            ("/proof/rank", json!([0, -1]), "may be negative"),
            ("/proof/rank", json!([5]), "may not lower the rank"),
            ("/proof/rank", json!([0, 1, 1]), "more terms"),
            ("/proof/invariant", json!({"not-negative": [-5, 1]}), "may break the invariant"),
            ("/proof/invariant", json!({"not-negative": [9, -1]}), "the start is not one"),
            ("/openings/0", json!({"move": 0, "with": [4]}), "no winning move"),
            ("/derivation/refutations", json!([]), "no refutation"),
            ("/puzzle/source", reworded(&take, "move", "move by first"), "the same moves for both"),
            ("/puzzle/source", reworded(&take, "move", "bag 1\nmove"), "just its cells"),
            ("/puzzle/source", reworded(&take, "normal", "misere"), "may have no move"),
        ],
    );
    // A reply whose guard is not linear must not be taken for allowed.
    let divisor = json(&row("subtract-a-divisor"), &["--set", "n=8", "--method", "formula"]);
    forge(&divisor, &[("/proof/replies/0/choose", json!([[-1, 1]]), "may have no reply")]);
}

#[test]
fn a_forged_length_is_rejected() {
    let chocolate = json("count big = 3, small = 0\nmove big -> 2 small\nmove small -= 1\nplay normal", &[]);
    forge(
        &chocolate,
        &[
            ("/proof/rank", json!([0, 4, 1]), "count as one move"),
            ("/proof/rank", json!([1, 3, 1]), "end too soon"),
            ("/proof/parity", json!([0, 0, 1]), "count as one move"),
            ("/proof/parity", json!([1, 1, 1]), "end too soon"),
        ],
    );
    let split = json(&row("split-three-heaps"), &["--set", "a=2,b=3,c=4"]);
    forge(
        &split,
        &[
            ("/proof/plus", json!(0), "count as one move"),
            ("/proof/least", json!(0), "less than 0"),
            ("/proof/left", json!(1), "each must count for 1"),
            ("/proof/moves", json!([]), "end too soon"),
            ("/proof/moves/0/rule", json!(99), "a listed move must take"),
            (
                "/puzzle/source",
                reworded(&split, "take h put k, h - k", "take h put k, h - k\nmove put 1"),
                "must take 1 or more",
            ),
        ],
    );
}

#[test]
fn a_forged_nim_or_sum_is_rejected() {
    forge(
        &json(&row("nim-five-heaps"), &[]),
        &[
            ("/proof/takes", json!([]), "its own list"),
            ("/proof/takes/0", json!([]), "may not be taken from heap 0"),
            ("/proof/heaps/0", json!([0, 1, 1]), "just one heap"),
            ("/proof/heaps/0", json!([-1, 1]), "heap 0 may be negative"),
        ],
    );
    let bag = json("bag 3 5 7\nmove for k in 1..h: take h put h - k\nplay normal", &[]);
    forge(
        &bag,
        &[
            ("/proof/moves/0/choose", json!([[1]]), "every smaller size"),
            ("/puzzle/source", reworded(&bag, "1..h", "0..h"), "may not leave a smaller heap"),
            ("/puzzle/source", reworded(&bag, "h - k", "h - k, 1"), "must replace one number"),
        ],
    );
    let sum = json(TAKE, &["--method", "grundy"]);
    forge(
        &sum,
        &[
            ("/proof/tables", json!([]), "a table for each"),
            ("/proof/tables/0/values/2", json!(2), "heap of 2 is not 2"),
            ("/proof/tables/0/values/3", json!(0), "heap of 3 is not 0"),
            ("/proof/tables/0/repeats", json!([0, 2]), "long enough"),
            ("/proof/tables/0/repeats", json!([0, 0]), "not known to repeat"),
            ("/proof/tables/0", json!({"values": [0, 1]}), "does not reach the start"),
            ("/puzzle/source", reworded(&sum, "normal", "misere"), "no sum of heaps"),
            ("/puzzle/source", reworded(&sum, "1, 3", "-1, 3"), "smaller heaps"),
        ],
    );
}

#[test]
fn a_forged_strategy_is_rejected() {
    let mirror = json(SMALL, &["--method", "symmetry"]);
    forge(
        &mirror,
        &[
            ("/verdict", json!("second"), "an opening just if"),
            ("/proof/opening/choose", json!([9]), "opening is not allowed"),
            ("/proof/opening/choose", json!([1]), "not symmetric"),
            ("/proof/image", json!([1]), "needs an image"),
            ("/proof/image", json!([1, 1]), "the image of its image"),
            ("/proof/answers/0", json!(0), "may not be allowed"),
            ("/proof/answers/0", json!(null), "may not be allowed"),
            ("/proof/answers/0", json!(7), "no rule of the winner's"),
            ("/proof/kept", json!([0]), "may not restore"),
            ("/proof/rank", json!([0]), "may not lower"),
            ("/puzzle/source", reworded(&mirror, "normal", "misere"), "for normal play"),
        ],
    );
    let walk = json(
        "board \"K../...\"\nmove \"K.\" -> \"xK\" in any direction\nplay normal",
        &["--method", "pairing"],
    );
    forge(
        &walk,
        &[
            ("/verdict", json!("second"), "an opening just if"),
            ("/proof/opening", json!(5), "opening is not allowed"),
            ("/proof/pairs", json!([[2, 5], [2, 4]]), "used twice"),
            ("/proof/pairs", json!([]), "the loser may enter"),
            ("/puzzle/source", reworded(&walk, "xK", ".K"), "no walk"),
        ],
    );
    let table = json(SMALL, &["--method", "table"]);
    forge(
        &table,
        &[
            ("/verdict", json!("second"), "does not settle the start"),
            ("/proof/losing", json!([[1, 1], [0, 0], [2, 2], [3, 3]]), "has no answer"),
            ("/proof/losing/0", json!([0]), "is no position"),
            ("/proof/packed", json!(true), "cannot be packed"),
            ("/proof/symmetries", json!([[1, 0]]), "only a packed table"),
            ("/puzzle/source", reworded(&table, "normal", "misere"), "and so is won"),
            (
                "/puzzle/source",
                reworded(&table, "play", "move for k in int if k*k = 2: x += k\nplay"),
                "cannot all be listed",
            ),
        ],
    );
    let transposed = Vec::from_iter((0..25).map(|cell| cell % 5 * 5 + cell / 5));
    forge(
        &json(&row("domineering-5x5"), &[]),
        &[("/proof/symmetries/0", json!(transposed), "not one of the rules")],
    );
}

#[test]
fn a_forged_theorem_is_rejected() {
    let strip = json(&row("dominoes-on-a-strip"), &[]);
    forge(
        &strip,
        &[
            ("/cases/0/verdict", json!("first"), "may not hold of all its values"),
            ("/cases/0/proof/strategy/tables/0/repeats", json!([53, 17]), "long enough"),
            ("/cases/0/proof/strategy/tables/0/repeats", json!(null), "of every length"),
            (
                "/puzzle/about/puzzle/source",
                reworded(&strip["puzzle"]["about"], "all S = 0", "all S = 0 and n < 99"),
                "does not fit",
            ),
        ],
    );
}
