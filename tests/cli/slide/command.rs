//! What the command prints, and how it ends.

use crate::run::{answer, command, finish, impasse, impasse_with};

const LECTURE: &str = "1 2 3 4/5 6 7 8/9 10 11 12/13 15 14";
const EASY: &str = "1 2 3/0 5 6/4 7 8";

#[test]
fn explanations() {
    let cases: [(&str, &[&str]); 6] = [
        ("parity_of_even_width", &[LECTURE]),
        ("parity_of_odd_width", &["1 2 3/0 8 4/7 6 5"]),
        ("order", &["2 3 1 0/"]),
        ("path", &[EASY, "--shortest"]),
        ("directions", &[EASY, "--notation", "blank-direction"]),
        ("hints", &[LECTURE, "--hint", "3"]),
    ];
    for (name, arguments) in cases {
        insta::assert_snapshot!(name, impasse(&[&["slide"], arguments].concat()).ok());
    }
}

#[test]
fn the_lectures_reversed_position_is_impossible() {
    let answer = answer(&["slide", "15 14 13 12/11 10 9 8/7 6 5 4/3 2 1"]);
    assert_eq!(answer["verdict"], "impossible");
    assert_eq!(answer["proof"]["start"]["inversions"], 105);
}

#[test]
fn a_right_solution_is_verified_in_any_notation() {
    for (moves, notation) in [("4, 7, 8", "tiles"), ("UL2", "tile-direction"), ("d r r", "blank-direction")] {
        let answer = answer(&["slide", EASY, "--verify", moves, "--notation", notation]);
        assert_eq!(answer["proof"]["moves"].to_string(), "[4,7,8]");
    }
    let compared = impasse(&["slide", EASY, "--verify", "5 5 4 7 8", "--shortest"]).ok();
    assert!(compared.contains("2 moves longer than the shortest"), "{compared}");
}

#[test]
fn a_wrong_solution_is_told_its_first_bad_move() {
    let errors = ["4 8 7", "4 99", "4 7", "UL3", "DR2", "L4000000000"].map(|moves| {
        let ran = impasse(&["slide", EASY, "--verify", moves]);
        assert_eq!((ran.status, ran.out.as_str()), (1, ""));
        ran.err
    });
    insta::assert_snapshot!(errors.concat());
}

#[test]
fn a_bad_line_of_a_batch_does_not_lose_the_rest() {
    let batch = format!("# three positions\n{EASY}\n1 2/2 0\n\n2 1/3 0\n");
    let ran = impasse_with(&["slide", "--batch", "-", "--shortest"], &batch);
    assert_eq!(ran.status, 2);
    insta::assert_snapshot!(format!("{}\n{}", ran.out, ran.err));
    assert_eq!(
        impasse_with(&["slide", "--batch", "-", "--quiet"], &batch).out,
        "possible\ninvalid\nimpossible\n"
    );
    let answers = impasse_with(&["slide", "--batch", "-", "--json"], &batch).out;
    let verdicts: Vec<String> =
        answers.lines().map(|line| impasse::check(line).unwrap().verdict().to_string()).collect();
    assert_eq!(verdicts, ["possible", "impossible"]);
}

#[test]
fn a_search_that_runs_out_of_time_gives_its_best_and_a_bound() {
    let ran =
        impasse(&["slide", "--shuffle", "6x6", "--seed", "1", "--shortest", "--time-limit", "0.3", "--json"]);
    let answer: serde_json::Value = serde_json::from_str(&ran.out).unwrap();
    assert_eq!((ran.status, answer["verdict"].as_str(), answer.get("shortest")), (3, Some("possible"), None));
    assert!(
        answer["lower_bound"].as_u64().unwrap() < answer["proof"]["moves"].as_array().unwrap().len() as u64
    );
    assert!(!impasse::check(&ran.out).unwrap().is_complete());
}

#[test]
fn a_shuffle_is_a_solvable_position_that_its_seed_repeats() {
    let shuffle = |seed| impasse(&["slide", "--shuffle", "3x5", "--seed", seed]).ok();
    assert_eq!(shuffle("7"), shuffle("7"));
    assert_ne!(shuffle("7"), shuffle("8"));
    assert_eq!(answer(&["slide", shuffle("7").trim()])["verdict"], "possible");
}

#[test]
fn damaged_tables_are_listed_passed_over_and_cleared() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &[&str]| {
        let mut command = command(arguments);
        command.env("IMPASSE_CACHE", folder.path());
        finish(command, b"")
    };
    assert!(run(&["tables", "list"]).ok().starts_with("There are no tables"));
    let [tables, other] = ["slide-4x4-v1.tables", "notes.txt"].map(|name| folder.path().join(name));
    for file in [&tables, &other] {
        std::fs::write(file, [7; 5000]).unwrap();
    }
    assert!(run(&["tables", "list"]).ok().contains("is damaged"));
    let hard = ["slide", "--shuffle", "4x4", "--seed", "1", "--shortest", "--json"];
    let ran = run(&hard);
    assert!(ran.err.contains("is damaged, and was not used"), "{ran:?}");
    assert!(ran.ok().contains(&format!("\"shortest\":{},", answer(&hard[..6])["shortest"])));
    assert!(run(&["tables", "clear"]).ok().starts_with("Removed"));
    assert!(!tables.exists() && other.exists());
}

#[test]
fn a_cache_that_cannot_be_written_is_refused_before_building() {
    let mut build = command(&["tables", "build"]);
    build.env("IMPASSE_CACHE", "Cargo.toml/cache");
    assert!(finish(build, b"").refused().contains("cannot write the tables in"));
}
