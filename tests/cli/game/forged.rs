//! A forged certificate for each way that the checker rejects.

use serde_json::{Value, json};

use crate::run::{impasse_with, rejection};

/// On the path a-b-c-d-e, the first player wins from a, c or e.
fn path() -> Value {
    json!({
        "format": 1,
        "puzzle": {"family": "game", "game": "graph", "vertices": ["a", "b", "c", "d", "e"],
                   "edges": [["a", "b"], ["b", "c"], ["c", "d"], ["d", "e"]]},
        "verdict": "first",
        "proof": {"kind": "pairing", "opening": "a", "pairs": [["b", "c"], ["d", "e"]], "barrier": ["b", "d"]},
    })
}

/// The semiprime strategy from 53, 59 and 61.
fn trap() -> Value {
    json!({
        "format": 1,
        "puzzle": {"family": "game", "game": "blackboard", "n": "200"},
        "verdict": "first",
        "proof": {"kind": "pairing", "opening": "106",
                  "pairs": [["53", "159"], ["3", "177"], ["59", "118"], ["2", "122"], ["61", "183"]]},
    })
}

/// Overwrites the keys that `changes` has, at any depth.
fn changed(mut value: Value, changes: &Value) -> Value {
    let Some(keys) = changes.as_object() else { return changes.clone() };
    keys.iter().for_each(|(key, change)| value[key] = changed(value[key].take(), change));
    value
}

macro_rules! forgeries {
    ($($defect:ident: $original:ident, $changes:tt, $reason:literal;)*) => {$(
        #[test]
        fn $defect() {
            let reason = rejection(&changed($original(), &json!($changes)));
            assert!(reason.contains($reason), "{reason}");
        }
    )*};
}

#[test]
fn the_originals_are_accepted() {
    for original in [path(), trap()] {
        impasse_with(&["check", "-"], original.to_string()).ok();
    }
}

forgeries! {
    wrong_winner: path, {"verdict": "second"}, "can only show first";
    win_without_an_opening: path, {"proof": {"opening": null}}, "can only show second";
    unknown_vertex: path, {"proof": {"opening": "z"}}, "not a vertex";
    opening_not_allowed: path, {"puzzle": {"allowed": ["b"]}}, "not a legal move";
    opening_in_a_pair: path, {"proof": {"opening": "c"}}, "the opening c is in a pair";
    vertex_in_two_pairs: path, {"proof": {"pairs": [["b", "c"], ["c", "d"]]}}, "in the pairs twice";
    vertex_paired_with_itself: path, {"proof": {"pairs": [["b", "b"]]}}, "in the pairs twice";
    pair_that_is_no_edge: path, {"proof": {"pairs": [["b", "d"], ["c", "e"]]}}, "no move joins them";
    played_vertex_in_a_pair: path, {"puzzle": {"after": ["c", "b"]}, "proof": {"barrier": []}}, "in a pair, but has been played";
    barrier_with_a_repeat: path, {"proof": {"barrier": ["b", "b"]}}, "in the barrier twice";
    matching_not_maximum: path, {"proof": {"opening": "b", "pairs": [["c", "d"]]}}, "matching is maximum";
    second_with_an_opening_in_an_odd_component: path, {"verdict": "second", "proof": {"opening": null}}, "odd component";
    graph_without_a_barrier: path, {"proof": {"barrier": null}}, "needs a `barrier`";
    losing_opening_listed: path, {"openings": ["a", "b"]}, "shows to lose";
    winning_opening_left_out: path, {"openings": ["c"]}, "lacks a";
    opening_listed_twice: path, {"openings": ["a", "a"]}, "twice";
    winning_moves_left_out: path, {"winning_moves": []}, "lacks a";
    legal_moves_of_the_winner: path, {"legal_moves": ["a"]}, "the player to move wins";
    wrong_player_to_move: path, {"to_move": "second"}, "`to_move` is wrong";
    odd_opening_listed: trap, {"openings": ["106", "7"]}, "not a legal move";
    openings_in_mid_game: trap, {"puzzle": {"after": ["106"]}, "proof": {"opening": null}, "openings": []}, "opened already";
    legal_move_left_out: trap, {"puzzle": {"after": ["106"]}, "proof": {"opening": null}, "legal_moves": ["2"]}, "not the list";
    barrier_of_an_enormous_game: trap, {"puzzle": {"n": "1000000000000"}, "proof": {"barrier": []}}, "past the limit";
    trap_for_the_second_player: trap, {"verdict": "second", "proof": {"opening": null}}, "every opening loses";
    trap_with_room_to_double: trap, {"puzzle": {"n": "212"}}, "106, which may be doubled";
    trap_with_a_way_out: trap, {"proof": {"pairs": [["53", "159"]]}}, "3 may follow 159";
    trap_that_forgets_one: trap, {"puzzle": {"game": "juniper"}}, "1 may follow";
    trap_with_three_factors: trap, {"proof": {"pairs": [["53", "159"], ["3", "177"], ["59", "118"], ["2", "122"], ["61", "183"], ["4", "116"]]}}, "product of two primes";
    trap_pair_that_is_no_move: trap, {"proof": {"pairs": [["53", "177"]]}}, "no move joins them";
    trap_that_reuses_the_opening: trap, {"proof": {"pairs": [["53", "106"]]}}, "used twice";
    trap_with_a_played_number: trap, {"puzzle": {"after": ["122", "2"]}}, "has been played already";
}

#[test]
fn a_malformed_puzzle_is_bad_input() {
    for (original, puzzle) in [
        (path(), json!({"directed": true})),
        (path(), json!({"n": "5"})),
        (path(), json!({"vertices": ["a", "a"]})),
        (path(), json!({"vertices": ["a"]})),
        (path(), json!({"after": ["a", "c"]})),
        (trap(), json!({"n": "1000000000000000001"})),
    ] {
        impasse_with(&["check", "-"], changed(original, &json!({"puzzle": puzzle})).to_string()).refused();
    }
}
