//! The fewest moves, asked with `least moves` or with `--shortest`.

use serde_json::{Value, json};

use super::{answer, moves};
use crate::run::{impasse_with, rejection};

const SORTING: &str = "row 6 of int a = 6..1; move for i in 0..4: swap a[i], a[i+1]; goal a = 1..6";
const DOUBLING: &str = "count x = 0; move x *= 2; move x += 1; goal x = 100";
const CUPS: &str = "row 8 of bit cup = 0; move for S in subsets(cup, 3): flip S; goal all cup = 1";

fn shortest(text: &str) -> Value {
    let json = moves(text, &["--shortest", "--json"]).ok();
    impasse_with(&["check", "-"], &json).ok();
    serde_json::from_str(&json).unwrap()
}

#[test]
fn a_quantity_that_one_move_changes_only_so_much_comes_before_the_layers() {
    for (text, fewest, kind) in [
        (SORTING, 15, "facts"),
        (CUPS, 4, "facts"),
        ("bag 12; move for k in 1..11 if k < a: take a put k, a - k; goal all bag = 1", 11, "facts"),
        ("row 6 of int a = 6..1; move for i, j in a if i < j: swap a[i], a[j]; goal a = 1..6", 3, "facts"),
        (
            "int x, y; move x += 1, y += 2; move x += 2, y += 1; move x -= 1, y += 2; goal x = 30 and y = 30",
            20,
            "facts",
        ),
        (DOUBLING, 9, "exhaustion"),
    ] {
        let (path, least) = (shortest(text), answer(&text.replace("goal", "least moves when")));
        assert_eq!(
            (&path["shortest"], &path["fewest"]["proof"]["kind"]),
            (&json!(fewest), &json!(kind)),
            "{text}"
        );
        assert_eq!(
            (&least["best"], &least["proof"]["kind"]),
            (&json!(fewest.to_string()), &json!(kind)),
            "{text}"
        );
    }
}

#[test]
fn the_quantity_leads_to_a_solution_that_no_search_could_reach() {
    let found = shortest("row 12 of int a = 12..1; move for i in 0..10: swap a[i], a[i+1]; goal a = 1..12");
    assert_eq!((&found["shortest"], &found["fewest"]["proof"]["kind"]), (&json!(66), &json!("facts")));
}

#[test]
fn the_answer_says_whether_the_length_is_proved() {
    let unproved = "count x = 0; move x *= 2; move x += 1; goal x = 0 after at least 1 move";
    let row = r#"board "oo....."; move "o." -> ".o" in any direction; goal board ".....oo""#;
    let told = [SORTING, CUPS, row, DOUBLING, unproved].map(|text| moves(text, &["--shortest"]).ok());
    insta::assert_snapshot!(told.join("\n"));
}

#[test]
fn a_longer_path_is_not_passed_off_as_the_shortest() {
    for (text, flaw) in [(SORTING, "may leave another goal"), (DOUBLING, "may be a shorter solution")] {
        let honest = shortest(text);
        let forged = |change: &dyn Fn(&mut Value)| {
            let mut forged = honest.clone();
            change(&mut forged);
            rejection(&forged).replace('\n', " ")
        };
        let longer = forged(&|forged| {
            let path = forged["proof"]["moves"].as_array_mut().unwrap();
            // A swap made twice does nothing, and nor does doubling 0.
            let idle = if text == SORTING { path[0].clone() } else { json!({"move": 0}) };
            path.splice(0..0, [idle.clone(), idle]);
            forged["shortest"] = path.len().into();
        });
        assert!(longer.contains(flaw), "{longer}");
        assert!(forged(&|forged| forged["shortest"] = Value::Null).contains("only beside `shortest`"));
        assert!(
            forged(&|forged| forged["fewest"]["proof"] = json!({"kind": "plays", "plays": []}))
                .contains("must be a bound")
        );
    }
    let mut own_moves = shortest(DOUBLING);
    own_moves["puzzle"]["source"] = format!("count moves = 0; {DOUBLING}").replace("; ", "\n").into();
    assert!(rejection(&own_moves).contains("cannot be asked"));
}
