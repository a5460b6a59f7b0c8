//! A forgery for each way that a best value, an arrangement or a bound is rejected.

use serde_json::{Value, json};

use crate::run::answer;

const KINGS: &str =
    "grid 4 x 4 of bit k = any\nrequire for S in attacks(k, \"king\"): sum(S) <= 1\nmost sum(k)";
const EVEN: &str = "row 3 of int a in 0..3 = any\nrequire 2*sum(a) = 7";
const GROWING: &str = "count x = any, y = any\nrequire x <= y\nmost x";
const SQUARES: &str = "int x in 0..2 = any\nfind x*x";
const THREE: &str = "row 3 of int a in 1..5 = any\nrequire all different a\nleast sum(a)";

/// Each forgery is a question, the values to put at some places of its answer, and a part of the reason.
fn rejected(question: &[&str], forgeries: &[(Value, &str)]) {
    let honest = answer(question);
    for (changes, told) in forgeries {
        let mut forged = honest.clone();
        for (place, value) in changes.as_object().unwrap() {
            let (parent, key) = place.rsplit_once('/').unwrap();
            match forged.pointer_mut(place) {
                Some(old) => *old = value.clone(),
                None => forged.pointer_mut(parent).unwrap()[key] = value.clone(),
            }
        }
        let error = impasse::check(&forged.to_string()).expect_err(told);
        assert!(
            error.kind() == impasse::ErrorKind::Rejected && error.to_string().contains(told),
            "{changes}: {error}"
        );
    }
}

#[test]
fn a_forged_example_or_value_is_rejected() {
    let one_short = json!([1, 0, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0]);
    rejected(
        &["moves", KINGS],
        &[
            (json!({"/proof/example": one_short}), "not what the example and the bound give"),
            (
                json!({"/proof/example": one_short, "/best": null, "/at_least": "3", "/at_most": "4"}),
                "is `unfinished`",
            ),
            (json!({"/best": "5"}), "not what the example and the bound give"),
            (json!({"/proof/example/1": 1}), "breaks condition 1"),
            (json!({"/proof/example/0": 2}), "one of its values"),
            (json!({"/proof/example": [1]}), "one of its values"),
            (json!({"/puzzle/source": format!("{KINGS} when sum(k) < 4")}), "does not meet the goal"),
            (json!({"/proof/kind": "arrangement"}), "does not answer"),
            (json!({"/verdict": "impossible"}), "can only show possible"),
            (json!({"/values": ["4"]}), "`values` is not"),
            (json!({"/puzzle/source": "fraction x = any\nmost x"}), "has fractions"),
        ],
    );
    rejected(
        &["moves", SQUARES],
        &[
            (json!({"/proof/examples": []}), "from 1 to"),
            (json!({"/proof/examples": [[1], [0], [2]]}), "do not ascend"),
            (json!({"/proof/gaps": []}), "each needs a bound"),
            (json!({"/proof/examples": [[0], [2]], "/values": ["0", "4"]}), "case"),
        ],
    );
    rejected(
        &["moves", GROWING],
        &[
            (json!({"/proof/step": [1, 0]}), "breaking a condition"),
            (json!({"/proof/step": [-1, 0]}), "out of its range"),
            (json!({"/proof/step": [0, 1]}), "does not better"),
            (json!({"/proof/step": [1]}), "each open cell"),
            (json!({"/puzzle/source": GROWING.replace("x <= y", "x*x <= y")}), "all is linear"),
        ],
    );
}

#[test]
fn forged_blocks_and_sums_are_rejected() {
    let (block, by) = ("/proof/limit/bound/blocks/0", "/proof/limit/bound/by");
    let with = |key: &str, value: Value| json!({format!("{block}/{key}"): value});
    rejected(
        &["moves", KINGS],
        &[
            // The blocks miss a cell.
            (with("cells", json!([0, 1, 4])), "no contradiction"),
            (with("cells", json!([0, 1, 2, 4, 5])), "can both be 1"),
            (with("cells", json!([1, 0])), "ascending"),
            (with("cells", json!([99])), "ascending"),
            (with("most", json!(0)), "narrower"),
            (with("least", json!(1)), "narrower"),
            (with("reason", json!("different")), "can be equal"),
            (with("reason", json!({"cases": []})), "left open"),
            (with("reason", json!({"otherwise": []})), "no contradiction"),
            (
                json!({format!("{block}/reason"): {"cases": []}, format!("{block}/least"): 0}),
                "just one limit",
            ),
            (json!({"/proof/limit/value": 3}), "no contradiction"),
            (json!({by: {"sum": [[999, 1]]}}), "no fact 999"),
            (json!({by: {"sum": [[0, -1]]}}), "cannot have the weight"),
            (json!({by: {"sum": [[1, 1], [0, 1]]}}), "ascending order"),
            (json!({by: {"cases": []}}), "left open"),
            (json!({by: {"cases": [{"at-most": [0, 0]}]}}), "left open"),
            (json!({by: {"cases": [{"sum": []}]}}), "no contradiction"),
            (json!({by: {"arithmetic": []}}), "ends before"),
        ],
    );
    rejected(
        &["moves", THREE],
        &[
            (with("least", json!(7)), "narrower"),
            (
                json!({"/puzzle/source": THREE.replace("all different a", "a[0] != a[1] and sum(a) > 0")}),
                "can be equal",
            ),
        ],
    );
    rejected(
        &["moves", EVEN],
        &[
            (json!({"/puzzle/source": EVEN.replace('7', "8")}), "same remainder"),
            (json!({"/puzzle/source": EVEN.replace("= 7", ">= 7")}), "cannot have the weight"),
            (json!({"/proof/bound/by/remainder/tight": [[0, 1]]}), "some slack"),
            (
                json!({"/puzzle/source": EVEN.replace('7', "99"), "/proof/bound/by": {"cases": [{"sum": []}]}}),
                "after the last case",
            ),
            (
                json!({"/puzzle/source": EVEN.replace(" in 0..3", ""), "/proof/bound/by": {"cases": []}}),
                "modest range",
            ),
        ],
    );
}

#[test]
fn a_forged_packing_is_rejected() {
    rejected(
        &["tile", "5x5", "--piece", "2x2:most", "--gaps", "any"],
        &[
            (json!({"/proof/limit": 3}), "no contradiction"),
            (json!({"/proof/limit": 99}), "more than the board has"),
            (json!({"/proof/limit": 5}), "not what the example and the bound give"),
            (json!({"/proof/bound": "plain"}), "the plain limit is 6"),
            (json!({"/proof/example/placements": []}), "is not covered"),
            (json!({"/puzzle/seek/aim": "least"}), "no contradiction"),
        ],
    );
    rejected(
        &["tile", "6x6", "--piece", "T4:most", "--gaps", "any"],
        &[(json!({"/proof/limit": 7}), "is not proved"), (json!({"/proof/limit": 9}), "must be `plain`")],
    );
    rejected(
        &["tile", "3x3", "--piece", "domino:most"],
        &[(json!({"/verdict": "possible"}), "can only show impossible")],
    );
}
