//! Theorems, as a user asks for them.

mod forged;
mod oracle;

use std::collections::HashMap;

use serde_json::Value;

use crate::run::{answer, impasse, impasse_with, objects, rows};

fn words(command: &str) -> Vec<&str> {
    command.split(' ').collect()
}

fn certificate(command: &str) -> String {
    impasse(&words(&format!("{command} --json"))).ok()
}

/// Runs `impasse check` on a certificate, with more flags.
fn read(certificate: &str, flags: &str) -> crate::run::Ran {
    impasse_with(&words(&format!("check - {flags}")), certificate)
}

#[test]
fn the_classical_statements_are_proved() {
    let mut statements = String::new();
    for case in objects("theorems.jsonl") {
        let (id, arguments) = (&case["id"], case["args"].as_array().unwrap());
        let arguments: Vec<&str> = arguments.iter().map(|word| word.as_str().unwrap()).collect();
        let json = certificate(&arguments.join(" "));
        statements +=
            &format!("{}\n", serde_json::from_str::<Value>(&json).unwrap()["statement"].as_str().unwrap());

        // The table has the known statement's truth for each choice of values, in order.
        let letters: Vec<(String, usize, usize)> = serde_json::from_value(case["letters"].clone()).unwrap();
        let ranges: Vec<String> =
            letters.iter().map(|(letter, low, high)| format!("--at {letter}={low}..{high}")).collect();
        let table = read(&json, &format!("--csv {}", ranges.join(" "))).ok();
        assert!(table.lines().count() > 20, "{id}");
        for row in table.lines().skip(1) {
            let (values, verdict) = row.rsplit_once(',').unwrap();
            let values = values.split(',').map(|value| value.parse::<usize>().unwrap());
            let place = values
                .zip(&letters)
                .fold(0, |place, (value, (_, low, high))| place * (high - low + 1) + value - low);
            let known = if case["table"].as_str().unwrap().as_bytes()[place] == b'1' {
                "possible"
            } else {
                "impossible"
            };
            assert_eq!(verdict, known, "{id} at {row}");
        }
    }
    insta::assert_snapshot!(statements);
}

#[test]
fn the_proofs_read_as_a_textbook_has_them() {
    let questions = [
        ("l_tetromino", "tile mxn --piece L4"),
        ("gomory", "tile mxn --remove [a,b],[c,d]"),
        ("hook", "tile mxn --piece ###/#.#/#.."),
        ("walkup", "tile mxn --piece T4"),
        ("wreath", "wreath n"),
        ("blackboard", "game blackboard n"),
        ("hints", "tile mxn --piece L4 --hint 3"),
        ("question", "tile nxn --remove [0,0] --piece L3 --question-only"),
    ];
    for (name, question) in questions {
        insta::assert_snapshot!(name, impasse(&words(question)).ok());
    }
}

#[test]
fn the_theorems_in_one_number_agree_with_each_instance() {
    let (wreaths, games) = (certificate("wreath n"), certificate("game blackboard n"));
    for n in (1..=16).chain([97, 300]) {
        let built: Value = serde_json::from_str(&read(&wreaths, &format!("--at n={n} --json")).ok()).unwrap();
        assert_eq!(built["verdict"], answer(&["wreath", &n.to_string()])["verdict"], "{n}");
    }
    let table = read(&games, "--at n=1..300").ok();
    let winners: HashMap<&str, &str> = table.lines().filter_map(|row| row.split_once(',')).collect();
    for row in rows("blackboard.tsv") {
        assert_eq!(winners[row[0].as_str()], row[1], "{row:?}");
    }
    let far = read(&games, "--at n=1000000000000000000 --json").ok();
    assert_eq!(impasse_with(&["check", "-", "--quiet"], far).ok(), "first\n");
}

#[test]
fn a_theorem_is_read_at_any_size() {
    let theorem = certificate("tile mxn --piece L4");
    assert_eq!(read(&theorem, "--quiet").ok(), "depends\n");
    assert_eq!(read(&theorem, "--at m=6 --at n=1000000000004 --quiet").ok(), "possible\n");
    assert_eq!(read(&theorem, "--at m=6 --at n=1000000000002 --quiet").ok(), "impossible\n");
    assert_eq!(
        read(&theorem, "--at n=3..4 --at m=0..2 --csv").ok(),
        "m,n,verdict\n1,3,impossible\n1,4,impossible\n2,3,impossible\n2,4,possible\n"
    );
    let refusals = [
        ("--at m=0 --at n=4", "outside the question"),
        ("--at m=2", "`n` has no value"),
        ("--at m=2 --at n=4 --at k=1", "no letter `k`"),
        ("--at m=2 --at m=3 --at n=4", "given twice"),
        ("--at m=2 --at n=four", "not a whole number"),
        ("--at m=2 --at n=9000000000000000000", "past the limit"),
        ("--at m=1..10000 --at n=1..10000", "number of rows"),
        ("--at m=1..3 --at n=4 --json", "gives a table"),
        ("--at m=6 --at n=1000000000004 --json", "limit"),
    ];
    for (flags, told) in refusals {
        let reason = read(&theorem, flags).refused();
        assert!(reason.contains(told), "{flags}: {reason}");
    }
    assert!(read(&certificate("tile 2x2"), "--at n=1").refused().contains("no letters"));
}

#[test]
fn an_instance_of_a_lemma_has_a_certificate_of_its_own() {
    for (piece, at) in [
        ("T4", "--at m=40 --at n=50"),
        ("###/#.#/#..", "--at m=18 --at n=30"),
        ("L3", "--at m=3 --at n=1001"),
    ] {
        let instance = read(&certificate(&format!("tile mxn --piece {piece}")), &format!("{at} --json")).ok();
        assert!(read(&instance, "--explain").ok().contains("Impossible"), "{piece}");
        let mut forged: Value = serde_json::from_str(&instance).unwrap();
        forged["puzzle"]["board"] = serde_json::json!(vec!["#".repeat(12); 12]);
        crate::run::rejection(&forged);
    }
}

#[test]
fn a_bad_letter_is_refused_at_its_place() {
    let refusals = [
        ("tile mxn --remove [a+b,0]", "`a` means nothing"),
        ("tile mxn --remove [a,b],[c,d],[e,0]", "one letter too many"),
        ("tile mxn --remove a1", "not a cell in brackets"),
        ("tile mxn --remove [0,0],[0,0]", "removed twice"),
        ("tile mxn --remove [0,n^2]", "not a sum"),
        ("tile ##/## --remove [a,b]", "only from a rectangle"),
        ("tile 5-nxn", "grow with its letters"),
        ("tile 1000xn", "at most 200"),
        ("tile mxn --piece L4:3", "any number of each piece"),
        ("tile mxn --count", "about one size"),
        ("tile 3x3 --remove [3,0]", "from 0 to 2"),
        ("wreath n --counts 1,2", "about one size"),
        ("game blackboard n --openings", "about one size"),
        ("game juniper n", "`n`"),
    ];
    for (question, told) in refusals {
        let reason = impasse(&words(question)).refused();
        assert!(reason.contains(told), "{question}: {reason}");
    }
}

#[test]
fn what_is_not_settled_is_an_open_case() {
    let ran = impasse(&words("tile mxn --piece Y5 --json --time-limit 0"));
    let theorem: Value = serde_json::from_str(&ran.out).unwrap();
    assert_eq!((ran.status, &theorem["cases"][0]["verdict"]), (3, &Value::from("unknown")));
    assert_eq!(read(&ran.out, "--at m=5 --at n=10 --quiet").status, 3);
}

#[test]
fn a_sweep_points_to_its_theorem() {
    assert!(
        impasse(&words("sweep n=2..5 -- tile {n}x{n} --piece T4"))
            .ok()
            .contains("impasse tile nxn --piece T4")
    );
    assert!(!impasse(&words("sweep n=2..5 -- tile {n}x{n} --count")).ok().contains("every value"));
}
