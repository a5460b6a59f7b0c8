//! `impasse judge wreath`.

use std::fs;

use crate::run::{impasse, impasse_with};

const SIX: &str = "Yes\nRRRRR\nBBBB\nWWW\nWW\nB\n";

/// The statuses of both validators, and the Kattis one's reason.
fn validate(input: &str, output: &str, answer: &str) -> (i32, i32, String) {
    let folder = tempfile::tempdir().unwrap();
    let [input_file, output_file, answer_file] =
        [("in", input), ("out", output), ("ans", answer)].map(|(name, text)| {
            let path = folder.path().join(name);
            fs::write(&path, text).unwrap();
            path.display().to_string()
        });
    let feedback = folder.path().to_str().unwrap();
    let kattis = impasse_with(&["judge", "wreath", "--kattis", &input_file, &answer_file, feedback], output);
    let testlib = impasse(&["judge", "wreath", "--testlib", &input_file, &output_file, &answer_file]);
    (kattis.status, testlib.status, fs::read_to_string(folder.path().join("judgemessage.txt")).unwrap())
}

#[test]
fn our_output_is_in_the_contests_format() {
    for n in 3..=50 {
        let output = impasse_with(&["judge", "wreath"], format!("{n}\n")).ok();
        if n < 6 || n % 3 == 2 {
            assert_eq!(output, "No\n");
            continue;
        }
        let rows: Vec<&str> = output.strip_prefix("Yes\n").unwrap().lines().collect();
        assert!(rows.iter().map(|row| row.len()).eq((1..n).rev()));
        assert_eq!(['R', 'B', 'W'].map(|letter| output.matches(letter).count()), [n * (n - 1) / 6; 3]);
        assert!(rows.iter().all(|row| row.bytes().all(|letter| letter == row.as_bytes()[0])));
    }
}

#[test]
fn each_ruling() {
    for (input, output, answer, statuses, reason) in [
        ("6", SIX, "", (42, 0), "a right colouring"),
        ("6", "Yes RBBRW BBRW BRW RW W", SIX, (42, 0), "a right colouring"),
        ("4", "No", "No", (42, 0), "no colouring"),
        ("6", "No", SIX, (43, 1), "there is a colouring"),
        ("3", "Yes RB W", "No", (43, 1), "the triangle 1, 2, 3"),
        ("3", "Yes RR W", "No", (43, 1), "colour R is on 2 edges, not 1"),
        ("5", "Yes RRRR BBB WW W", "No", (43, 1), "cannot share 10 edges"),
        ("3", "", "No", (43, 2), "empty"),
        ("3", "Maybe", "No", (43, 2), "neither"),
        ("3", "Yes RB", "No", (43, 2), "row 2 is missing"),
        ("3", "Yes RG W", "No", (43, 2), "not R, B or W"),
        ("3", "Yes R BW", "No", (43, 2), "the length of row 1"),
        ("3", "No No", "No", (43, 2), "more after"),
        ("6", SIX, "No", (2, 3), "the jury's answer"),
        ("six", SIX, "", (2, 3), "not a whole number"),
    ] {
        let (kattis, testlib, message) = validate(input, output, answer);
        assert!(
            (kattis, testlib) == statuses && message.contains(reason),
            "{output}: {kattis} {testlib} {message}"
        );
    }
}

#[test]
fn bad_input_is_refused() {
    for (input, cause) in [("", "N is missing"), ("6 7", "more after N"), ("10001", "past the limit")] {
        assert!(impasse_with(&["judge", "wreath"], input).refused().contains(cause));
    }
}
