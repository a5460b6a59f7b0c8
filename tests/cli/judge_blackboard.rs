//! `impasse judge blackboard`.

use std::fs;

use crate::run::{impasse, impasse_with, rows};

/// The exit status of the testlib checker, which the Kattis validator must agree with.
fn ruling(input: &str, output: &str, answer: &str, flags: &[&str]) -> i32 {
    let folder = tempfile::tempdir().unwrap();
    let [input, file, answer] = [("in", input), ("out", output), ("ans", answer)].map(|(name, text)| {
        fs::write(folder.path().join(name), text).unwrap();
        folder.path().join(name).display().to_string()
    });
    let testlib =
        impasse(&[&["judge", "blackboard"], flags, &["--testlib", &input, &file, &answer]].concat());
    let kattis =
        [&["judge", "blackboard"], flags, &["--kattis", &input, &answer, folder.path().to_str().unwrap()]];
    assert_eq!(impasse_with(&kattis.concat(), output).status, [42, 43, 43, 2][testlib.status as usize]);
    assert!(!fs::read_to_string(folder.path().join("judgemessage.txt")).unwrap().trim().is_empty());
    testlib.status
}

#[test]
fn every_case_gets_a_right_line() {
    let cases = rows("blackboard.tsv");
    let input: String = cases.iter().map(|row| format!("{}\r\n", row[0])).collect();
    let output = impasse_with(&["judge", "blackboard"], format!("{}\r\n{input}", cases.len())).ok();
    assert_eq!(output.lines().count(), cases.len());
    for (row, line) in cases.iter().zip(output.lines()) {
        match line.strip_prefix("first ") {
            Some(opening) => assert!(row[2].split(',').any(|winning| winning == opening), "{row:?}"),
            None => assert_eq!((line, row[1].as_str()), ("second", "second")),
        }
    }
}

#[test]
fn the_validator_rules_on_each_kind_of_output() {
    for (output, status) in [
        ("second\nfirst 8\nfirst 6\n", 0),
        ("second first 12\r\nFirst 6", 0),
        ("second\nfirst 6\nfirst 6\n", 1),
        ("second\nsecond\nfirst 6\n", 1),
        ("first 2\nfirst 8\nfirst 6\n", 1),
        ("second\nfirst 9\nfirst 6\n", 1),
        ("second\nfirst -8\nfirst 6\n", 1),
        ("second\nfirst 14\nfirst 6\n", 1),
        ("second\nfirst 8,2\nfirst 6\n", 2),
        ("second\nfirst 8\n", 2),
        ("second\nfirst 8\nfirst 6\nsecond\n", 2),
    ] {
        assert_eq!(ruling("3\n5\n12\n17\n", output, "second\nfirst 8\nfirst 6\n", &[]), status, "{output}");
    }
}

#[test]
fn a_winning_opening_that_no_trap_finds_is_accepted() {
    let listed = crate::run::answer(&["game", "blackboard", "100000", "--openings"]);
    let wins = |opening: &u32| listed["openings"].as_array().unwrap().contains(&opening.to_string().into());
    for (winning, status) in [(true, 0), (false, 1)] {
        let opening = (4..100_000).step_by(4).find(|opening| wins(opening) == winning).unwrap();
        assert_eq!(ruling("1 100000", &format!("first {opening}"), "", &[]), status);
    }
}

#[test]
fn a_fault_that_is_not_the_contestants_is_never_a_wrong_answer() {
    assert_eq!(ruling("1 12", "first 8", "second", &[]), 3);
    assert_eq!(ruling("2 12", "first 8", "", &[]), 3);
    assert_eq!(ruling("1 10000000", "first 8", "", &["--time-limit", "0"]), 3);
}

#[test]
fn bad_input_is_refused() {
    for input in ["", "2 5", "1 5 6", "1 x", "1 0"] {
        assert!(impasse_with(&["judge", "blackboard"], input).refused().contains("number of cases"));
    }
}
