//! Certificates that must not pass.

use impasse_puzzle::slide::Position;
use serde_json::{Value, json};

use super::{distances, random_position, size};
use crate::mutation::change;
use crate::run::{impasse_with, rejection};

fn certificate(start: &str, goal: &str) -> Value {
    let question = impasse::Slide::new(start).unwrap().goal(goal).unwrap().shortest();
    serde_json::from_str(&question.solve(&impasse::Options::default()).unwrap().to_json()).unwrap()
}

/// One test for each defect: a true certificate, the key that is changed, and the reason expected.
macro_rules! forgeries {
    ($($defect:ident: $start:expr, [$($key:expr),+] = $value:tt, $reason:expr;)*) => {$(
        #[test]
        fn $defect() {
            let mut forged = certificate($start, "blank-last");
            forged$([$key])+ = json!($value);
            let reason = rejection(&forged);
            assert!(reason.contains($reason), "{reason}");
        }
    )*};
}

const PATH: &str = "1 2 3/4 5 6/0 7 8";
const PARITY: &str = "2 1/3 0";
const ORDER: &str = "2 3 1 0/";

forgeries! {
    a_tile_that_is_not_beside_the_blank: PATH, ["proof", "moves"] = [8, 7], "move 1 slides 8";
    a_move_round_the_edge: PATH, ["proof", "moves"] = [6], "move 1 slides 6";
    a_move_of_the_blank_itself: PATH, ["proof", "moves"] = [7, 0, 8], "move 2 slides 0";
    a_path_that_stops_short: PATH, ["proof", "moves"] = [7], "do not end at the goal";
    a_path_for_impossible: PATH, ["verdict"] = "impossible", "can only show possible";
    a_shortest_length_that_is_not_the_paths: PATH, ["shortest"] = 4, "`shortest` is 4";
    a_lower_bound_above_the_path: PATH, ["lower_bound"] = 4, "`lower_bound` is 4";
    letters_for_other_moves: PATH, ["written"] = {"notation": "tile-direction", "moves": "R2"}, "does not spell";
    a_miscounted_start: PARITY, ["proof", "start", "inversions"] = 3, "the start has";
    a_misplaced_blank_in_the_goal: PARITY, ["proof", "goal", "blank_row"] = 0, "the goal has";
    a_parity_for_possible: PARITY, ["verdict"] = "possible", "can only show impossible";
    a_length_beside_a_parity: PARITY, ["shortest"] = 3, "a proof that there is none";
    parities_that_agree: "1 0/3 2", ["proof"] =
        {"kind": "parity", "start": {"inversions": 1, "blank_row": 0}, "goal": {"inversions": 0, "blank_row": 1}},
        "the same parity";
    an_order_on_two_rows: "1 0/3 2", ["proof"] = {"kind": "order", "tiles": [3, 2]}, "can pass each other";
    an_order_that_the_start_lacks: ORDER, ["proof", "tiles"] = [1, 2], "at the start";
    an_order_that_the_goal_keeps: ORDER, ["proof", "tiles"] = [2, 3], "in the goal";
    an_order_of_one_tile: ORDER, ["proof", "tiles"] = [2, 2], "at the start";
    an_order_with_the_blank: "0 1 2/", ["proof"] = {"kind": "order", "tiles": [0, 1]}, "at the start";
}

#[test]
fn a_malformed_puzzle_does_not_parse() {
    for start in
        [json!([[1, 1], [2, 0]]), json!([[1, 2, 3], [0]]), json!([[1, 2, 3, 0]]), json!([[]]), json!([])]
    {
        let mut forged = certificate(PARITY, "blank-last");
        forged["puzzle"]["start"] = start;
        impasse_with(&["check", "-"], forged.to_string()).refused();
    }
}

#[test]
fn no_mutation_makes_a_false_verdict_pass() {
    let mut random = fastrand::Rng::with_seed(5);
    let mut accepted = [0; 2];
    for _ in 0..crate::mutation::rounds(200) {
        let size = random.choice([size(1, 3), size(4, 1), size(2, 2), size(2, 3), size(3, 2)]).unwrap();
        let [start, goal] = [(); 2].map(|()| random_position(size, &mut random).to_string());
        let honest = certificate(&start, &goal);
        for _ in 0..40 {
            let mut forged = honest.clone();
            (0..random.u8(1..4)).for_each(|_| change(&mut forged, &mut random));
            let verdict = impasse::check(&forged.to_string()).map(|answer| answer.verdict());
            accepted[usize::from(verdict.is_ok())] += 1;
            if let Ok(verdict) = verdict {
                let read =
                    |key: &str| serde_json::from_value::<Position>(forged["puzzle"][key].clone()).unwrap();
                let possible = distances(&read("goal")).contains_key(read("start").tiles());
                assert_eq!(verdict == impasse::Verdict::Possible, possible, "{forged}");
            }
        }
    }
    assert!(accepted.iter().all(|&times| times > 500), "{accepted:?}");
}
