//! Certificates that must not pass.

use impasse::Verdict;
use serde_json::{Value, json};

use super::{enumerated, partitions, sequence, solve};
use crate::mutation::change;
use crate::run::rejection;

/// One test for each defect: n, the counts, the verdict, the proof, and the reason expected.
macro_rules! forgeries {
    ($($defect:ident: $n:tt, $counts:tt, $verdict:tt, $proof:tt, $reason:expr;)*) => {$(
        #[test]
        fn $defect() {
            let puzzle = json!({"family": "wreath", "n": $n, "counts": $counts});
            let reason = rejection(&json!({"format": 1, "puzzle": puzzle, "verdict": $verdict, "proof": $proof}));
            assert!(reason.contains($reason), "{reason}");
        }
    )*};
}

fn rows(rows: Value) -> Value {
    json!({"kind": "colouring", "rows": rows})
}

/// The colouring of three vertices in which edge 0-1 differs from the others, with these splits.
fn split(splits: &[(u32, &[u32], &[u16])]) -> Value {
    let split = |(first, parts, colours): &_| json!({"first": first, "parts": parts, "colours": colours});
    json!({"kind": "colouring", "rows": [[1, 0], [0]], "splits": Vec::from_iter(splits.iter().map(split))})
}

fn dead(states: &[(&[u32], &[u32])]) -> Value {
    let state = |(blocks, counts): &_| json!({"blocks": blocks, "counts": counts});
    json!({"kind": "dead-states", "states": Vec::from_iter(states.iter().map(state))})
}

forgeries! {
    a_colouring_for_impossible: 2, [1], "impossible", (rows(json!([[0]]))), "can only show possible";
    a_sum_for_possible: 2, [2], "possible", {"kind": "sum"}, "can only show impossible";
    a_colouring_in_thirds_of_one_edge: 2, null, "possible", (rows(json!([[0]]))), "3 does not divide 1";
    a_missing_row: 10000, [49995000], "possible", (rows(json!([]))), "the number of rows is 0";
    a_short_row: 3, [3], "possible", (rows(json!([[0], [0, 0]]))), "the length of row 0";
    a_colour_with_no_count: 3, [3], "possible", (rows(json!([[0, 1], [0]]))), "which has no count";
    counts_in_another_order: 3, [1, 2], "possible", (rows(json!([[0, 1], [0]]))), "is 2, not 1";
    a_triangle_in_three_colours: 3, [1, 1, 1], "possible", (rows(json!([[0, 1], [2]]))), "has three colours";
    a_split_of_another_block: 3, [2, 1], "possible", (split(&[(1, &[2, 1], &[0])])), "must cover";
    a_split_into_one_part: 3, [2, 1], "possible", (split(&[(0, &[3], &[0])])), "two or more parts";
    a_split_in_three_colours: 3, [2, 1], "possible", (split(&[(0, &[1, 1, 1], &[0, 1, 2])])), "more than two";
    parts_joined_in_two_colours: 3, [2, 1], "possible", (split(&[(0, &[1, 2], &[0, 1])])), "are not joined";
    a_colour_that_the_split_lacks: 3, [2, 1], "possible", (split(&[(0, &[1, 1, 1], &[0])])), "are not joined";
    a_block_left_whole: 3, [2, 1], "possible", (split(&[(0, &[2, 1], &[0])])), "never split";
    a_split_too_many: 3, [2, 1], "possible", (split(&[(0, &[1, 1, 1], &[0, 1]), (0, &[], &[])])), "no block left";
    divisibility_for_given_counts: 5, [10], "impossible", {"kind": "divisibility"}, "its own counts";
    divisibility_that_holds: 6, null, "impossible", {"kind": "divisibility"}, "3 divides 15";
    a_sum_that_is_right: 3, [2, 1], "impossible", {"kind": "sum"}, "do add up";
    exhaustion_that_misses_a_solution: 4, [0, 4, 1, 1], "impossible", {"kind": "exhaustion"}, "are a solution";
    exhaustion_of_a_large_wreath: 9999, null, "impossible", {"kind": "exhaustion"}, "at most 4";
    an_inequality_that_holds: 4, [1, 2, 3], "impossible", {"kind": "inequality", "largest": 2}, "not below 5";
    an_inequality_past_the_vertices: 4, [6], "impossible", {"kind": "inequality", "largest": 4}, "not from 1";
    a_state_out_of_order: 3, [1, 2], "impossible", (dead(&[(&[3], &[1, 2])])), "not in order";
    a_finished_state: 2, [1], "impossible", (dead(&[(&[2], &[1]), (&[], &[])])), "finished and not dead";
    a_state_larger_than_the_puzzle: 2, [1], "impossible", (dead(&[(&[3], &[3])])), "more than 2 vertices";
    a_state_with_too_few_edges: 3, [2], "impossible", (dead(&[(&[3], &[2])])), "do not add up";
    states_without_the_start: 4, [6], "impossible", (dead(&[(&[3], &[1, 1, 1])])), "the puzzle itself";
    a_star_that_escapes: 10000, [49995000], "impossible", (dead(&[(&[10000], &[49995000])])), "into [9999, 1]";
}

#[test]
fn states_closed_only_under_splits_in_two() {
    // Every state that splits in two can reach from here is dead, but four parts get out.
    let mut states = vec![(vec![9], vec![17, 10, 3, 2, 2, 2])];
    let mut next = 0;
    while let Some((blocks, counts)) = states.get(next).cloned() {
        let size: u64 = blocks[0];
        for (small, place) in
            (1..=size / 2).flat_map(|small| (0..counts.len()).map(move |place| (small, place)))
        {
            let mut left: Vec<u64> = counts.clone();
            let Some(rest) = left[place].checked_sub(small * (size - small)) else { continue };
            left[place] = rest;
            let mut blocks = sequence(&[&blocks[1..], &[small, size - small]].concat());
            blocks.retain(|&size| size > 1);
            states.push((blocks, sequence(&left)));
        }
        next += 1;
    }
    let mut forged: Value = serde_json::from_str(&solve(9, &states[0].1).to_json()).unwrap();
    let states =
        Vec::from_iter(states.iter().map(|(blocks, counts)| json!({"blocks": blocks, "counts": counts})));
    (forged["verdict"], forged["proof"]) =
        (json!("impossible"), json!({"kind": "dead-states", "states": states}));
    assert!(rejection(&forged).contains("a split into [4, 3, 1, 1]"));
}

#[test]
fn a_state_with_too_many_splits_to_check() {
    let counts = [vec![5_050; 2], vec![139; 250]].concat();
    let puzzle = json!({"family": "wreath", "n": 300, "counts": counts});
    let forged =
        json!({"format": 1, "puzzle": puzzle, "verdict": "impossible", "proof": dead(&[(&[300], &counts)])});
    assert!(rejection(&forged).contains("too many splits"));
}

#[test]
fn no_mutant_proves_a_falsehood() {
    let possible = Vec::from_iter((0..=6).map(enumerated));
    let questions =
        (3..=6).flat_map(|n| partitions(n * (n - 1) / 2, 15).into_iter().map(move |counts| (n, counts)));
    let answers: Vec<Value> =
        questions.map(|(n, counts)| serde_json::from_str(&solve(n, &counts).to_json()).unwrap()).collect();
    let (mut random, mut accepted) = (fastrand::Rng::with_seed(4), 0);
    for _ in 0..crate::mutation::rounds(30_000) {
        let mut forged = random.choice(&answers).unwrap().clone();
        match random.u8(..3) {
            0 => forged["puzzle"] = random.choice(&answers).unwrap()["puzzle"].clone(),
            1 => change(&mut forged["puzzle"], &mut random),
            _ => change(&mut forged["proof"], &mut random),
        }
        let Ok(answer) = impasse::check(&forged.to_string()) else { continue };
        let n = forged["puzzle"]["n"].as_u64().unwrap();
        let counts: Vec<u64> = serde_json::from_value(forged["puzzle"]["counts"].clone()).unwrap();
        // The counts add up to the edges of at most six vertices, so on more there is no colouring.
        let truth = possible.get(n as usize).is_some_and(|possible| possible.contains(&sequence(&counts)));
        assert_eq!(answer.verdict() == Verdict::Possible, truth, "{forged}");
        assert!(answer.to_string().contains("Checked: "));
        accepted += 1;
    }
    assert!(accepted > 1000);
}
