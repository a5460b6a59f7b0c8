//! `impasse sweep`.

use crate::run::{Ran, impasse};

fn sweep(line: &str) -> Ran {
    impasse(&Vec::from_iter(["sweep"].into_iter().chain(line.split(' '))))
}

#[test]
fn a_table_and_a_map_read_well() {
    let lines = [
        "n=2..13 -- tile {n}x{n} --piece T4",
        "m=1..7 n=1..7 -- tile {m}x{n} --piece L3",
        "m=2..4 n=2,4,6 -- tile {m}x{n} --count",
        "piece=bishop,knight,rook -- reach {piece} a1 a8",
    ];
    insta::assert_snapshot!(lines.map(|line| format!("$ {line}\n{}", sweep(line).ok())).join("\n"));
}

#[test]
fn a_pattern_is_called_evidence_and_only_when_it_has_no_exception() {
    let cases = [
        ("n=1..12 -- tile {n}x{n}", "when n is even."),
        ("m=1..9 n=1..9 -- tile {m}x{n} --piece I4", "when m or n is a multiple of 4."),
        ("m=1..9 n=1..9 -- tile {m}x{n} --piece O4", "when each of m and n is even."),
        (
            "n=2..20 -- wreath {n}",
            "with n at least 5, the verdict is `possible` exactly when n is 0 or 1 modulo 3.",
        ),
        ("n=2..9 -- tile {2n}x{2*n} --remove a1,b2", "always `impossible`."),
    ];
    for (line, rule) in cases {
        let out = sweep(line).ok().replace('\n', " ");
        assert!(out.contains("Evidence, not proof: ") && out.contains(rule), "{out}");
    }
    assert!(!sweep("n=2..14 -- game blackboard {n}").ok().contains("Evidence"));
}

#[test]
fn csv_has_a_line_for_each_question_and_a_bad_one_does_not_stop_the_rest() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("sweep.csv");
    let ran = impasse(&[
        "sweep",
        "n=1..5:2",
        "--csv",
        "--out",
        file.to_str().unwrap(),
        "--",
        "tile",
        "2x{n-1}",
        "--count",
    ]);
    let lines: Vec<&str> = ran.out.lines().collect();
    assert_eq!((ran.status, lines[0]), (2, "n,verdict,proof,count,reason"));
    assert!(lines[1].starts_with("1,error,,,a board needs"));
    assert_eq!(lines[2..], ["3,possible,tiling,2,", "5,possible,tiling,5,"]);
    assert_eq!(std::fs::read_to_string(file).unwrap(), ran.out);
}

#[test]
fn an_attempt_is_judged_for_each_value() {
    let ran = impasse(&[
        "sweep",
        "n=7,8",
        "--csv",
        "--",
        "moves",
        "examples/cups-7-4.puzzle",
        "--set",
        "n={n}",
        "--try",
        "sum(cup) mod 2",
    ]);
    assert_eq!(ran.status, 1, "{ran:?}");
    assert!(ran.out.contains("\n7,impossible,") && ran.out.contains("\n8,rejected,"), "{ran:?}");
}

#[test]
fn an_undecided_case_is_unknown() {
    let ran = sweep("n=300 --time-limit 0 --csv -- tile {n}x{n} --piece Y5");
    assert_eq!((ran.status, ran.out.as_str()), (3, "n,verdict,proof\n300,unknown,\n"));
}

#[test]
fn a_bad_sweep_is_refused_with_its_cause() {
    let cases = [
        ("n -- tile {n}x2", "no `=`"),
        ("n=5..2 -- tile {n}x2", "must rise"),
        ("n=1..5:0 -- tile {n}x2", "must rise"),
        ("n=1..x -- tile {n}x2", "column 6: this is not a whole number"),
        ("n=1..999999999999 -- tile {n}x2", "past the limit"),
        ("m=1..1000 n=1..1000 -- tile {n}x{m}", "past the limit"),
        ("a=1 b=1 c=1 -- tile {a}x{b+c}", "past the limit of 2"),
        ("n=1 n=2 -- tile {n}x2", "given twice"),
        ("n=1..3 -- tile 2x2", "does not use n"),
        ("n=1..3 -- tile {n}x{k}", "this has no value"),
        ("n=1..3 -- tile {n}x2 --peace T4", "--peace"),
        ("n=1..3 -- tile {n}x2 --out a.svg", "only verdicts"),
        ("n=1..3 -- tile - --gaps {n}", "standard input"),
        ("n=1..3 --out a.svg -- tile {n}x2", "only CSV"),
    ];
    for (line, cause) in cases {
        let error = sweep(line).refused();
        assert!(error.contains(cause), "{line}: {error}");
    }
}
