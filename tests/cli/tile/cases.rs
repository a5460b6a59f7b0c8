//! The questions in `tests/cases`, and large boards.

use serde_json::{Value, json};

use crate::run::{answer, impasse, objects};

fn drawing(rows: &Value) -> String {
    Vec::from_iter(rows.as_array().unwrap().iter().map(|row| row.as_str().unwrap())).join("/")
}

/// The command line of a case in `tilings.jsonl`.
pub fn arguments(case: &Value) -> Vec<String> {
    let mut arguments = vec![
        "tile".into(),
        drawing(&case["board"]),
        "--turns".into(),
        case["turns"].as_str().unwrap().into(),
    ];
    let mut pieces = case["pieces"].as_array().unwrap().as_slice();
    if case.get("leftover_cells").is_some() {
        pieces = &pieces[..pieces.len() - 1];
        arguments.push("--leftover".into());
    }
    for piece in pieces {
        let count = piece["count"].as_u64().map(|count| format!(":{count}")).unwrap_or_default();
        arguments.extend(["--piece".into(), drawing(&piece["shape"]) + &count]);
    }
    arguments
}

/// The command line of a case in `rectangles.jsonl`.
pub fn rectangle_arguments(case: &Value) -> Vec<String> {
    vec![
        "tile".into(),
        format!("{}x{}", case["rows"], case["columns"]),
        "--piece".into(),
        case["piece"].as_str().unwrap().into(),
    ]
}

pub fn borrowed(arguments: &[String]) -> Vec<&str> {
    arguments.iter().map(String::as_str).collect()
}

#[test]
fn every_tiling_case_gets_its_verdict_count_leftover_and_kind_of_proof() {
    for case in objects("tilings.jsonl") {
        let mut arguments = arguments(&case);
        arguments.extend(case.get("tilings").map(|_| "--count".into()));
        let (found, id) = (answer(&borrowed(&arguments)), &case["id"]);
        assert_eq!(found["verdict"], case["answer"], "{id}");
        assert_eq!(found.get("count"), case.get("tilings"), "{id}");
        assert_eq!(found.get("leftover"), case.get("leftover_cells"), "{id}");
        if case["weightings"].as_array().is_some_and(|kinds| !kinds.is_empty()) {
            assert_eq!(found["proof"]["kind"], "weights", "{id}");
        }
    }
}

#[test]
fn every_rectangle_gets_its_verdict_and_a_weighting_where_one_exists() {
    for case in objects("rectangles.jsonl") {
        let found = answer(&borrowed(&rectangle_arguments(&case)));
        assert_eq!(found["verdict"], case["answer"], "{case}");
        assert!(case["weighting"] == false || found["proof"]["kind"] == "weights", "{case}");
    }
}

#[test]
fn large_boards_are_decided() {
    for (question, verdict) in [
        ("1002x1002 --piece I4", "impossible"),
        ("1002x1002 --piece T4", "impossible"),
        ("100x101 --piece 1x20 --piece O4:1", "impossible"),
        ("100x100 --piece T4", "possible"),
        ("64x64 --piece L3 --remove r1c2", "possible"),
        ("64x64 --piece L3 --remove r17c40", "possible"),
        ("63x63 --piece L3 --remove r3c4,r50c2,r30c30,r7c55,r58c58,r22c9", "possible"),
        ("30x30 --piece Y5", "possible"),
        ("40x40 --piece L4 --piece O4:2", "possible"),
        ("18x20 --piece T4", "impossible"),
    ] {
        let arguments: Vec<&str> = ["tile", "--quiet"].into_iter().chain(question.split(' ')).collect();
        assert_eq!(impasse(&arguments).ok().trim(), verdict, "{question}");
    }
}

#[test]
fn the_dominoes_of_32x32_are_counted() {
    // Kasteleyn's product formula, worked to 200 digits.
    let expected = "364982661733625107998314878133750234067320091670089660297647663460799361991486518266376931355483757336443179285926592651526144";
    assert_eq!(answer(&["tile", "32x32", "--count"])["count"], expected);
}

#[test]
fn a_count_too_large_for_a_machine_word_is_exact() {
    // The tilings of 2 x n by dominoes and squares follow Jacobsthal's numbers, (2^(n+1) + 1) / 3 for even n.
    let found = answer(&["tile", "2x130", "--piece", "domino", "--piece", "O4", "--count"]);
    assert_eq!(found["count"], "907419645122502569235665619818048563883");
}

#[test]
fn pentominoes_are_counted_up_to_symmetry() {
    let found = answer(&["tile", "6x10", "--piece", "pentominoes", "--count"]);
    assert_eq!((&found["count"], &found["count_up_to_symmetry"]), (&json!("9356"), &json!("2339")));
}

#[test]
fn the_sets_have_their_members_once_each() {
    for (set, members) in [("trominoes", 2), ("tetrominoes", 5), ("pentominoes", 12), ("hexominoes", 35)] {
        let found = answer(&["tile", "1x1", "--piece", set]);
        let pieces = found["puzzle"]["pieces"].as_array().unwrap();
        assert_eq!(pieces.len(), members);
        assert!(pieces.iter().all(|piece| piece["count"] == 1));
    }
}

#[test]
fn two_cells_of_unlike_colour_leave_a_tiling_along_a_tour() {
    for (board, removed) in [("8x8", "c3,f7"), ("5x4", "a1,b5"), ("3x6", "a1,b1"), ("2x2", "a1,a2")] {
        assert!(answer(&["tile", board, "--remove", removed])["proof"]["tour"].is_array(), "{board}");
    }
}

#[test]
fn all_tilings_are_listed_each_as_a_certificate() {
    let lines = impasse(&["tile", "3x4", "--all", "--json"]).ok();
    let different: std::collections::BTreeSet<&str> = lines.lines().collect();
    assert_eq!((lines.lines().count(), different.len()), (11, 11));
    assert!(different.iter().all(|line| impasse::check(line).is_ok()));
}

#[test]
fn a_count_that_runs_out_of_time_keeps_the_verdict_and_exits_3() {
    let ran = impasse(&["tile", "24x24", "--piece", "L3", "--count", "--json", "--time-limit", "1"]);
    let found: Value = serde_json::from_str(&ran.out).unwrap();
    assert_eq!((ran.status, &found["verdict"], found.get("count")), (3, &json!("possible"), None));
}
