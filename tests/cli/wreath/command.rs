//! What the command prints, and what it reads.

use insta::assert_snapshot;

use crate::run::{Ran, answer, impasse, impasse_with};

fn wreath(line: &str) -> Ran {
    impasse(&Vec::from_iter(["wreath"].into_iter().chain(line.split(' '))))
}

fn verify(counts: &str, colouring: &str) -> Ran {
    impasse_with(&["wreath", "4", "--counts", counts, "--verify", "-"], colouring)
}

#[test]
fn each_kind_of_explanation() {
    for (name, line) in [
        ("stars", "9"),
        ("splits", "9 --counts 17,10,3,2,2,2"),
        ("rows_alone", "6 --method climb"),
        ("large", "1000 --colours 14"),
        ("divisibility", "8"),
        ("sum", "5 --counts 4,4,4"),
        ("exhaustion", "4"),
        ("inequality", "6 --counts 6,2,2,2,2,1"),
        ("dead_state", "7 --counts 9,4,4,4"),
        ("dead_states", "8 --counts 11,9,4,2,2"),
        ("hints", "9 --hint 3"),
        ("survey", "6 --survey 4"),
    ] {
        assert_snapshot!(name, wreath(line).ok());
    }
}

#[test]
fn a_colouring_needs_no_splits() {
    let mut certificate = answer(&["wreath", "300", "--counts", "44847,1,1,1"]);
    certificate["proof"].as_object_mut().unwrap().remove("splits").unwrap();
    assert_eq!(impasse_with(&["check", "-", "--quiet"], certificate.to_string()).ok(), "possible\n");
}

#[test]
fn a_survey_prints_a_certificate_a_line() {
    let lines = wreath("6 --survey 4 --json").ok();
    let verdicts = lines.lines().map(|line| impasse::check(line).unwrap().verdict());
    assert_eq!(Vec::from_iter(verdicts), [impasse::Verdict::Impossible; 4]);
    assert_eq!(wreath("15 --survey 7 --time-limit 0").status, 3);
}

#[test]
fn a_colouring_is_read_however_it_is_written() {
    for colouring in [
        "RRR\nBB\nW",
        "Yes\r\nrRr\r\n\r\nbb \r\nw\r\n",
        "My wreath\nred,red,red\n,blue,blue\n,,white",
        "0 0 0\n1 1\n2",
        "111\n22\n3",
        "```\n１11\n2２\n3\n```",
        "x x x\ny y\nz",
        "-RRR\nR-BB\nRB-W\nRBW-",
        "0;1;1;1\n1;0;2;2\n1;2;0;3\n1;2;3;0",
    ] {
        assert!(verify("3,2,1", colouring).ok().contains("Your colouring is right."), "{colouring}");
    }
}

#[test]
fn a_wrong_colouring_is_shown_its_fault() {
    let ran = verify("3,2,1", "RRB\nRW\nB");
    assert_eq!(ran.status, 1);
    assert_snapshot!("triangle", ran.out + &ran.err);
    for (colouring, fault) in
        [("BBB\nRR\nW", "colour R is on 2 edges, not 3"), ("aaa\nbb\nc", "more than 2 colours")]
    {
        let ran = verify(if fault.contains("more") { "3,3" } else { "3,2,1" }, colouring);
        assert!(ran.status == 1 && ran.err.contains(fault), "{ran:?}");
    }
}

#[test]
fn bad_input_names_its_cause() {
    for (ran, cause) in [
        (wreath("0"), "the number of vertices is 0"),
        (wreath("-3"), "not a whole number"),
        (wreath("10001"), "past the limit of 10000"),
        (wreath("9 --colours 99999999999"), "past the limit of 10000"),
        (wreath("9 --survey 0"), "the number of colours is 0"),
        (wreath("9 --counts 12,x,12"), "column 4"),
        (wreath("9 --counts 12,,12"), "a count is missing"),
        (verify("3,2,1", "RRR\nBBB\nW"), "the length of row 2 is 3, not 2"),
        (verify("3,2,1", "RRR\nBB"), "the number of rows is 2, not 3"),
        (verify("3,2,1", "-RRR\nR-BB\nRW-W\nRBW-"), "must be symmetric"),
    ] {
        let message = ran.refused();
        assert!(message.contains(cause), "{message}");
    }
}
