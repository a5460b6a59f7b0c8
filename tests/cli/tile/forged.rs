//! A forged certificate for each way that the checker rejects.

use serde_json::{Value, json};

use crate::run::{answer, impasse_with, rejection};

/// Each test takes the true answer to a question, changes it, and expects a reason.
macro_rules! forgeries {
    ($($name:ident: $question:expr, |$answer:ident| $change:expr, $reason:expr;)*) => {$(
        #[test]
        fn $name() {
            let mut $answer = answer(&Vec::from_iter(["tile"].into_iter().chain($question.split(' '))));
            $change;
            let reason = rejection(&$answer);
            assert!(reason.contains($reason), "{reason}");
        }
    )*};
}

fn list(value: &mut Value) -> &mut Vec<Value> {
    value.as_array_mut().unwrap()
}

const MUTILATED: &str = "4x4 --remove a1,d4";
const T: &str = "6x6 --piece T4";
const TOUR: &str = "4x4 --remove a1,a2";
const PRUNED: &str = "5x6 --piece U5";
const SEARCH: &str = "10x12 --piece T4";
const LEFTOVER: &str = "5x5 --piece I3 --leftover";

const TORUS: &str = "4x4 --piece I4 --wrap torus";

forgeries! {
    cubes_that_touch_only_in_the_drawing: "1x6x1 --piece 1x1x2", |it| it["puzzle"]["board"]["grid"]["cube"]["layers"] = json!(2), "not a way";
    a_mirrored_solid: "##/#.|.#/.. --piece ##/#.|.#/..", |it| it["puzzle"]["pieces"][0]["shape"]["rows"] = json!(["##", "#.", "..", "#."]), "not a way";
    a_triangle_upside_down: "AVA --grid triangle --piece AVA --turns fixed", |it| it["puzzle"]["board"]["grid"]["triangle"]["first_is_up"] = json!(false), "not a way";
    a_piece_across_edges_that_are_not_joined: "#.# --wrap cylinder", |it| it["puzzle"]["board"] = json!(["#.#"]), "not a way";
    weights_that_forget_the_joined_edges: "#.#", |it| it["puzzle"]["board"] = json!({"grid": "cylinder", "rows": ["#.#"]}), "on a1 c1 covers";
    a_piece_outside_its_cells: TORUS, |it| it["puzzle"]["pieces"][0]["within"] = json!([[0, 0]]), "not a way";
    a_tour_on_a_torus: TOUR, |it| it["puzzle"]["board"] = json!({"grid": "torus", "rows": it["puzzle"]["board"]}), "square";

    a_tiling_called_impossible: "2x2", |it| it["verdict"] = json!("impossible"), "can only show possible";
    weights_called_possible: MUTILATED, |it| it["verdict"] = json!("possible"), "can only show impossible";
    a_proof_of_unknown: MUTILATED, |it| it["verdict"] = json!("unknown"), "can only show impossible";
    a_count_of_none_beside_a_tiling: "2x2", |it| it["count"] = json!("0"), "contradicts";
    a_count_beside_a_refutation: MUTILATED, |it| it["count"] = json!("7"), "contradicts";
    a_leftover_that_is_not_proved: "2x2", |it| it["leftover"] = json!([[0, 0]]), "`leftover`";

    a_piece_that_does_not_exist: "2x2", |it| it["proof"]["placements"][0]["piece"] = json!(1), "no piece 1";
    a_cell_off_the_board: "2x2", |it| it["proof"]["placements"][0]["cells"][0] = json!([u32::MAX, 0]), "not on the board";
    an_overlap: "2x2", |it| it["proof"]["placements"][1] = it["proof"]["placements"][0].clone(), "covered twice";
    a_bare_cell: "2x2", |it| list(&mut it["proof"]["placements"]).pop(), "not covered";
    a_wrong_shape: "1x4", |it| it["proof"]["placements"] = json!([{"piece": 0, "cells": [[0, 0], [0, 2]]}]), "not a way";
    a_flip_that_is_not_allowed: ".##/##. --piece Z4", |it| it["puzzle"]["turns"] = json!("rotate"), "not a way";
    too_many_copies: "2x2", |it| it["puzzle"]["pieces"][0]["count"] = json!([0, 1]), "against its count";
    too_few_copies: "2x2", |it| it["puzzle"]["pieces"][0]["count"] = json!(3), "against its count";
    a_tour_that_jumps: TOUR, |it| list(&mut it["proof"]["tour"]).swap(0, 5), "not a closed tour";
    a_tour_of_a_whole_board: "2x2", |it| it["proof"]["tour"] = json!([[0, 0], [0, 1], [1, 1], [1, 0]]), "lost two cells";
    dominoes_across_the_tour: TOUR, |it| list(&mut it["proof"]["tour"]).iter_mut().for_each(|cell| list(cell).reverse()), "along the tour";

    weights_of_another_size: MUTILATED, |it| list(&mut it["proof"]["cells"]).pop(), "rows and columns";
    a_weight_on_a_hole: MUTILATED, |it| it["proof"]["cells"][0][3] = json!(-9), "null for each hole";
    a_period_of_zero: MUTILATED, |it| it["proof"]["period"] = json!([0, 2]), "cannot be 0";
    a_false_period: MUTILATED, |it| it["proof"]["period"] = json!([1, 2]), "breaks the period";
    a_missing_value: MUTILATED, |it| it["proof"]["pieces"] = json!([]), "one value for each piece";
    a_placement_below_its_value: MUTILATED, |it| it["puzzle"]["pieces"][0]["shape"] = json!(["#.#"]), "but its value is";
    a_placement_off_its_residue: "6x6 --piece T4", |it| it["proof"]["modulus"] = json!(16), "but its value is";
    a_value_for_an_unlimited_piece: MUTILATED, |it| it["proof"]["pieces"] = json!([-1]), "must be 0";
    a_total_that_is_not_below: "2x2 --piece domino:3", |it| it["puzzle"]["pieces"][0]["count"] = json!([2, 3]), "total";
    modulus_one: "6x6 --piece T4", |it| it["proof"]["modulus"] = json!(1), "modulo 1";
    a_total_that_a_range_reaches: "3x3 --gaps 0", |it| it["puzzle"]["pieces"][1]["count"] = json!([0, 1]), "can cover the board's total";
    weights_that_would_wrap: "1x2", |it| {
        it["verdict"] = json!("impossible");
        it["proof"] = json!({"kind": "weights", "modulus": 0, "cells": [[i64::MAX, i64::MAX]], "pieces": [0]});
    }, "is not below";

    a_tally_that_leaves_out_a_piece: T, |it| it["proof"]["tally"]["groups"] = json!([]), "each usable piece once";
    a_tally_with_an_empty_group: T, |it| {
        list(&mut it["proof"]["tally"]["groups"]).push(json!({"pieces": [], "copies": [0, 0], "by_area": false, "totals": []}))
    }, "wrong totals";
    a_tally_that_hides_a_total: T, |it| it["proof"]["tally"]["groups"][0]["totals"] = json!([1]), "wrong totals";
    a_tally_with_copies_that_the_area_does_not_give: T, |it| it["proof"]["tally"]["groups"][0]["copies"] = json!([7, 7]), "wrong copies";
    a_tally_with_copies_that_the_counts_do_not_give: T, |it| it["proof"]["tally"]["groups"][0]["by_area"] = json!(false), "wrong copies";
    a_tally_with_a_false_sum: T, |it| it["proof"]["tally"]["law"] = json!({"exactly": 9}), "does not follow";
    a_tally_with_a_false_bound: T, |it| it["proof"]["tally"]["law"] = json!({"at_least": 19}), "does not follow";
    a_tally_with_a_false_ceiling: T, |it| it["proof"]["tally"]["law"] = json!({"at_most": 17}), "does not follow";
    a_tally_with_a_false_modulus: T, |it| it["proof"]["tally"]["law"] = json!({"congruent": {"residue": 1, "modulus": 4}}), "does not follow";
    a_tally_modulo_zero: T, |it| it["proof"]["tally"]["law"] = json!({"congruent": {"residue": 1, "modulus": 0}}), "does not follow";
    a_tally_whose_law_the_board_obeys: T, |it| it["proof"]["tally"]["law"] = json!({"at_least": 9}), "obeys";
    a_false_tally_after_drops: PRUNED, |it| it["proof"]["tally"] = json!({"marks": [], "groups": [], "law": {"exactly": 1}}), "each usable piece once";
    a_false_tally_of_an_exclusion: LEFTOVER, |it| it["proof"]["exclusions"][0]["proof"]["tally"]["law"] = json!({"exactly": 99}), "does not follow";

    a_drop_that_is_no_placement: PRUNED, |it| it["proof"]["dropped"][0]["cells"] = json!([]), "not a placement";
    a_drop_that_strands_itself: PRUNED, |it| it["proof"]["dropped"][0]["strands"] = it["proof"]["dropped"][0]["cells"][0].clone(), "outside itself";
    a_drop_that_strands_nothing: PRUNED, |it| list(&mut it["puzzle"]["pieces"]).push(json!({"shape": ["#"], "count": null})), "does not strand";
    a_missing_drop: PRUNED, |it| it["proof"]["dropped"] = json!([]), "but its value is";

    a_search_cut_short: SEARCH, |it| list(&mut it["proof"]["steps"]).pop(), "end before";
    a_search_with_steps_to_spare: SEARCH, |it| list(&mut it["proof"]["steps"]).push(json!([0, 0])), "left over";
    a_step_on_a_covered_cell: SEARCH, |it| it["proof"]["steps"][1] = it["proof"]["steps"][0].clone(), "neither a bare cell";
    a_step_on_a_piece_that_is_not_owed: SEARCH, |it| it["proof"]["steps"][0] = json!(0), "neither a bare cell";
    a_search_of_a_board_that_has_a_tiling: "1x2", |it| {
        it["verdict"] = json!("impossible");
        it["proof"] = json!({"kind": "search", "steps": [[0, 0]]});
    }, "meets a tiling";

    a_map_without_a_bare_cell: LEFTOVER, |it| it["puzzle"]["pieces"][1]["count"] = json!([0, 1]), "not one cell used once";
    a_map_with_a_cell_left_out: LEFTOVER, |it| list(&mut it["proof"]["exclusions"][0]["bare"]).pop(), "nothing is proved about";
    a_map_with_a_cell_decided_twice: LEFTOVER, |it| list(&mut it["proof"]["exclusions"][0]["bare"]).push(json!([2, 2])), "decided twice";
    an_exclusion_of_no_cell: LEFTOVER, |it| it["proof"]["exclusions"][0]["bare"] = json!([]), "names no cell";
    an_exclusion_of_a_cell_that_works: LEFTOVER, |it| {
        it["proof"]["tilings"] = json!([]);
        list(&mut it["proof"]["exclusions"][0]["bare"]).push(json!([2, 2]));
    }, "with c3 bare";
    an_exclusion_by_a_tiling: LEFTOVER, |it| it["proof"]["exclusions"][0]["proof"] = json!({"kind": "tiling", "placements": []}), "rules nothing out";
}

/// A certificate for a square board of this side, with these pieces and this proof.
fn large(side: usize, pieces: Value, proof: Value) -> Value {
    let puzzle =
        json!({"family": "tile", "board": vec!["#".repeat(side); side], "pieces": pieces, "turns": "free"});
    json!({"format": 1, "puzzle": puzzle, "verdict": "impossible", "proof": proof})
}

#[test]
fn proofs_past_their_limits_are_rejected() {
    let (domino, bare) = (json!({"shape": ["##"], "count": null}), json!({"shape": ["#"], "count": 1}));
    let long_search = large(1000, json!([domino]), json!({"kind": "search", "steps": vec![[0, 0]; 5000]}));
    assert!(rejection(&long_search).contains("steps that are checked"));
    let many_placements = large(
        300,
        json!([{"shape": vec!["#".repeat(25); 25], "count": null}]),
        json!({"kind": "search", "steps": []}),
    );
    assert!(rejection(&many_placements).contains("too many placements"));
    let wide_map =
        large(65, json!([domino, bare]), json!({"kind": "leftover", "tilings": [], "exclusions": []}));
    assert!(rejection(&wide_map).contains("cells to try"));
    let ranges = vec![json!({"shape": ["##"], "count": [0, 16_000_000]}); 3];
    let weights = json!({"kind": "weights", "modulus": i64::MAX, "cells": [[1]], "pieces": [2, 1_u64 << 26, 1_u64 << 51]});
    assert!(rejection(&large(1, json!(ranges), weights)).contains("more totals than are checked"));
}

#[test]
fn an_enormous_puzzle_is_refused_before_its_proof_is_looked_at() {
    let pieces = vec![json!({"shape": vec!["#".repeat(100); 100], "count": null}); 2];
    let certificate = large(300, json!(pieces), json!({"kind": "search", "steps": []}));
    assert!(impasse_with(&["check", "-"], certificate.to_string()).refused().contains("past the limit"));
}

#[test]
fn free_text_is_only_quoted() {
    let lie = "x\" In fact a tiling exists.\nChecked: \u{201d}all";
    let quoted = "  - \"x' In fact a tiling exists.\u{fffd}Checked: 'all\"\n";
    let mut refuted = answer(&["tile", "3x3"]);
    refuted["unfinished"] = json!(lie);
    let unknown = json!({"format": 1, "puzzle": refuted["puzzle"], "verdict": "unknown", "tried": [lie]});
    for certificate in [refuted, unknown].map(|certificate| certificate.to_string()) {
        let printed = impasse_with(&["check", "-", "--explain"], &certificate).out;
        for text in [printed, impasse::check(&certificate).unwrap().to_string()] {
            assert!(text.contains(quoted) && text.matches("In fact").count() == 1, "{text}");
        }
    }
}

#[test]
fn weights_that_come_without_a_tally_are_told_the_same() {
    let mut certificate = answer(&["tile", "6x6", "--piece", "T4"]);
    let told = impasse::check(&certificate.to_string()).unwrap().to_string();
    assert!(certificate["proof"].as_object_mut().unwrap().remove("tally").is_some());
    assert_eq!(impasse::check(&certificate.to_string()).unwrap().to_string(), told);
}

#[test]
fn a_period_far_beyond_the_board_is_explained() {
    let mut certificate = answer(&["tile", "6x6", "--piece", "T4"]);
    certificate["proof"]["period"] = json!([u32::MAX, u32::MAX]);
    let told = impasse::check(&certificate.to_string()).unwrap().to_string();
    assert!(told.contains("as in the picture"), "{told}");
}
