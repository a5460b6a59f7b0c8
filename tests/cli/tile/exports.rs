//! The files for other programs.

use std::path::Path;
use std::process::Command;

use fastrand::Rng;
use impasse_puzzle::tile::Puzzle;
use impasse_show::tile::export;

use super::brute_force::{count, random_puzzle};
use super::cases::{arguments, borrowed, rectangle_arguments};
use crate::run::{impasse, objects};

fn written(write: fn(&Puzzle, &mut dyn std::io::Write) -> std::io::Result<()>, puzzle: &Puzzle) -> String {
    let mut bytes = Vec::new();
    write(puzzle, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

/// The models of a formula over variables `1..=variables`, by splitting and unit propagation.
fn models(clauses: &[Vec<i32>], variables: usize) -> usize {
    let Some(shortest) = clauses.iter().min_by_key(|clause| clause.len()) else { return 1 << variables };
    let given = |literal: i32| {
        let open = clauses.iter().filter(|clause| !clause.contains(&literal));
        models(
            &Vec::from_iter(
                open.map(|clause| clause.iter().copied().filter(|&other| other != -literal).collect()),
            ),
            variables - 1,
        )
    };
    match shortest[..] {
        [] => 0,
        [unit] => given(unit),
        _ => clauses
            .iter()
            .flatten()
            .map(|literal| literal.abs())
            .min()
            .map_or(0, |first| given(first) + given(-first)),
    }
}

#[test]
fn a_formula_has_a_model_for_each_tiling() {
    let mut random = Rng::with_seed(3);
    let mut with_tilings = 0;
    for puzzle in std::iter::repeat_with(|| random_puzzle(&mut random))
        .filter(|puzzle| puzzle.board.area() <= 9)
        .take(80)
    {
        let text = written(export::cnf, &puzzle);
        let mut lines = text.lines().filter(|line| !line.starts_with('c'));
        let header: Vec<usize> =
            lines.next().unwrap().split(' ').skip(2).map(|number| number.parse().unwrap()).collect();
        let clause = |line: &str| {
            line.split(' ').map(|literal| literal.parse().unwrap()).filter(|&literal| literal != 0).collect()
        };
        let clauses: Vec<Vec<i32>> = lines.map(clause).collect();
        assert_eq!((clauses.len(), models(&clauses, header[0])), (header[1], count(&puzzle)), "{puzzle:?}");
        with_tilings += usize::from(count(&puzzle) > 0);
    }
    assert!(with_tilings > 10);
}

#[test]
fn a_small_question_in_each_form() {
    let folder = tempfile::tempdir().unwrap();
    let path = |extension: &str| folder.path().join("board").with_extension(extension).display().to_string();
    let question = ["tile", "1x5", "--piece", "domino:1..2", "--piece", "1x4:0..1"];
    impasse(&[&question[..], &["--out", &path("opb"), "--out", &path("dlx")]].concat()).ok();
    insta::assert_snapshot!(
        ["opb", "pbp", "dlx"].map(|extension| std::fs::read_to_string(path(extension)).unwrap()).join("\n")
    );
}

#[test]
fn only_a_tiling_has_these_forms() {
    assert!(
        impasse(&["reach", "king", "a1", "a2", "--out", "walk.cnf"])
            .refused()
            .contains("only a question of `impasse tile`")
    );
}

fn veripb_accepts(problem: &Path) -> bool {
    let output = Command::new("veripb")
        .arg(problem)
        .arg(problem.with_extension("pbp"))
        .output()
        .expect("veripb is on the PATH");
    output.status.success() && String::from_utf8_lossy(&output.stdout).contains("VERIFIED UNSATISFIABLE")
}

#[test]
#[ignore = "needs VeriPB, which .ci/run installs"]
fn veripb_accepts_every_weighting_and_rejects_a_damaged_one() {
    let folder = tempfile::tempdir().unwrap();
    let (problem, proof) = (folder.path().join("board.opb"), folder.path().join("board.pbp"));
    let (tilings, rectangles) = (objects("tilings.jsonl"), objects("rectangles.jsonl"));
    let tilings = tilings
        .iter()
        .filter(|case| case["weightings"].as_array().is_some_and(|kinds| !kinds.is_empty()))
        .map(arguments);
    let rectangles = rectangles.iter().filter(|case| case["weighting"] == true).map(rectangle_arguments);
    let others = [
        "tile 6x6 --piece L3 --piece O4:1..2",
        "tile 6x6 --piece I5 --piece L3:0..1 --piece O4:0..1",
        "tile 7x7 --piece domino:3.. --piece O4:0..9",
        "tile 8x8 --remove a1,h8 --gaps 1",
        "tile 3x4 --piece I5:1 --piece #",
        "tile ###/##./##./#.. --piece O4",
        "tile 10x10 --piece T4",
    ];
    for question in tilings
        .chain(rectangles)
        .chain(others.map(|question| question.split(' ').map(String::from).collect()))
    {
        std::fs::remove_file(&proof).ok();
        impasse(&[borrowed(&question), vec!["--out", problem.to_str().unwrap()]].concat()).ok();
        assert!(veripb_accepts(&problem), "{question:?}");
    }
    let honest = std::fs::read_to_string(&proof).unwrap();
    let damaged = honest.replace(" 8 d", " 4 d");
    assert_ne!(damaged, honest);
    std::fs::write(&proof, damaged).unwrap();
    assert!(!veripb_accepts(&problem));
}
