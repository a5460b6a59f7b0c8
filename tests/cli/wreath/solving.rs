//! The solvers, against enumeration and known answers.

use std::collections::BTreeSet;

use impasse::{Options, Verdict, Wreath};
use impasse_check::wreath::three_coloured_triangle;
use impasse_puzzle::wreath::colour_of;

use super::{enumerated, partitions, solve};
use crate::run::{impasse, objects};

fn by_method(wreath: Wreath, method: &str, seed: u64) -> Verdict {
    wreath.method(method).unwrap().solve(&Options::default().seed(seed)).unwrap().verdict()
}

fn survey(n: u64, colours: usize) -> Vec<Vec<u64>> {
    let lines = impasse(&["wreath", &n.to_string(), "--survey", &colours.to_string(), "--quiet"]).ok();
    lines.lines().map(|line| line.split(',').map(|count| count.parse().unwrap()).collect()).collect()
}

#[test]
fn every_case() {
    for case in objects("wreaths.jsonl") {
        let (n, counts) = (case["n"].as_u64().unwrap(), case["counts"].as_array().unwrap());
        let counts: Vec<u64> = counts.iter().map(|count| count.as_u64().unwrap()).collect();
        assert_eq!(solve(n, &counts).verdict().to_string(), case["answer"], "{case}");
        for method in ["construct", "dp"] {
            let verdict = by_method(Wreath::new(n).unwrap().counts(counts.clone()).unwrap(), method, 0);
            assert_eq!(verdict == Verdict::Possible, case["stars_suffice"], "{method}: {case}");
            assert!(verdict != Verdict::Impossible || case["answer"] == "impossible", "{method}: {case}");
        }
    }
}

#[test]
fn verdicts_and_surveys_agree_with_enumeration() {
    let mut random = fastrand::Rng::with_seed(1);
    for n in 2..=6 {
        let (possible, edges) = (enumerated(n as usize), n * (n - 1) / 2);
        let mut impossible = BTreeSet::new();
        for sequence in partitions(edges, edges) {
            let mut counts = [sequence.as_slice(), &[0]].concat();
            random.shuffle(&mut counts);
            let verdict = if possible.contains(&sequence) { Verdict::Possible } else { Verdict::Impossible };
            assert_eq!(solve(n, &counts).verdict(), verdict, "{counts:?}");
            impossible.extend((verdict == Verdict::Impossible).then_some(sequence));
        }
        assert_eq!(BTreeSet::from_iter((1..=16).flat_map(|colours| survey(n, colours))), impossible);
    }
}

#[test]
fn the_published_thresholds() {
    let known: [(usize, u64, &[usize]); 5] = [
        (3, 3, &[1, 1, 0]),
        (4, 4, &[2, 6, 4, 1, 0]),
        (5, 4, &[1, 7, 24, 49, 42, 11, 0]),
        (6, 4, &[1, 5, 26, 99, 252, 428, 319, 101, 11, 0]),
        (7, 15, &[5, 0]),
    ];
    for (colours, first, sizes) in known {
        assert_eq!(Vec::from_iter((first..).take(sizes.len()).map(|n| survey(n, colours).len())), sizes);
    }
}

#[test]
fn each_method_answers_the_contest() {
    for method in ["construct", "dp", "random", "climb", "anneal"] {
        for n in 2..=50 {
            let verdict = if n >= 6 && n % 3 != 2 { Verdict::Possible } else { Verdict::Impossible };
            assert_eq!(by_method(Wreath::new(n).unwrap(), method, n), verdict, "{method}, {n}");
        }
    }
}

#[test]
fn a_method_that_fails_says_unknown() {
    for method in ["construct", "dp", "random", "climb", "anneal"] {
        let wreath = Wreath::new(6).unwrap().counts([7, 4, 2, 2]).unwrap();
        assert_eq!(by_method(wreath, method, 0), Verdict::Unknown, "{method}");
    }
}

#[test]
fn large_wreaths_with_even_and_lopsided_counts() {
    assert_eq!(Wreath::new(4999).unwrap().solve(&Options::default()).unwrap().verdict(), Verdict::Possible);
    let mut random = fastrand::Rng::with_seed(2);
    for most in [1, 4, 100, 5_000, 100_000] {
        let mut counts: Vec<u64> = (0..19).map(|_| random.u64(1..=most)).collect();
        counts.push(1_999_000 - counts.iter().sum::<u64>());
        assert_eq!(solve(2000, &counts).verdict(), Verdict::Possible, "{counts:?}");
    }
}

#[test]
fn the_search_for_a_triangle_agrees_with_three_loops() {
    let mut random = fastrand::Rng::with_seed(3);
    for n in [3, 4, 5, 9, 64, 65, 66, 257, 258, 300].repeat(4) {
        let palette = [(); 3].map(|()| random.u16(..600));
        let mut rows: Vec<Vec<u16>> =
            (1..n).map(|row| (row..n).map(|_| palette[usize::from(row % 5 == 0)]).collect()).collect();
        let row = random.usize(..n - 1);
        rows[row][random.usize(..n - 1 - row)] = palette[2];
        let edge = |one, other| colour_of(&rows, one, other);
        let mut all = (0..n).flat_map(|a| (a + 1..n).flat_map(move |b| (b + 1..n).map(move |c| [a, b, c])));
        let bad = |&[a, b, c]: &[usize; 3]| {
            edge(a, b) != edge(a, c) && ![edge(a, b), edge(a, c)].contains(&edge(b, c))
        };
        assert_eq!(three_coloured_triangle(&rows), all.find(bad));
    }
}
