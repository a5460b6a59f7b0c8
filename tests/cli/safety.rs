//! No file is lost, and no question takes more memory than the limits allow.

#![cfg(target_os = "linux")]

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};

use crate::run::{Ran, answer, command, finish, impasse};
use crate::saved_files::run_in;

#[test]
fn an_output_never_replaces_an_input_or_a_read_only_file() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name| folder.path().join(name);
    for name in ["p.txt", "kept.txt", "board.csv"] {
        fs::write(at(name), "1,1\n0,1\n").unwrap();
    }
    fs::write(at("proof.json"), impasse(&["tile", "2x2", "--json"]).ok()).unwrap();
    symlink(at("p.txt"), at("soft.txt")).unwrap();
    fs::hard_link(at("p.txt"), at("hard.txt")).unwrap();
    fs::set_permissions(at("kept.txt"), fs::Permissions::from_mode(0o444)).unwrap();
    for (line, cause) in [
        ("tile p.txt --out ./p.txt", "is an input"),
        ("tile p.txt --out soft.txt", "is an input"),
        ("tile 2x2 --piece soft.txt --out hard.txt", "is an input"),
        ("check proof.json --out proof.json", "is an input"),
        ("sweep n=1..2 --out board.csv -- tile board.csv --gaps {n}", "is an input"),
        ("tile 2x2 --out kept.txt", "is read-only"),
    ] {
        let message = run_in(folder.path(), &Vec::from_iter(line.split(' '))).refused();
        assert!(message.contains(cause), "{line}: {message}");
    }
    let mut redirected = command(&["tile", "-", "--out", at("p.txt").to_str().unwrap()]);
    let ended = redirected.stdin(fs::File::open(at("p.txt")).unwrap()).output().unwrap();
    assert_eq!(ended.status.code(), Some(2));
    for name in ["p.txt", "kept.txt", "board.csv"] {
        assert_eq!(fs::read_to_string(at(name)).unwrap(), "1,1\n0,1\n");
    }
}

#[test]
fn a_write_that_is_terminated_leaves_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let files = || fs::read_dir(folder.path()).unwrap().count();
    let mut writing = command(&["tile", "1000x1001", "--remove", "a1", "--out", "large.cnf"]);
    let mut child = writing.current_dir(folder.path()).stdout(Stdio::null()).spawn().unwrap();
    while files() == 0 && child.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(2));
    }
    Command::new("sh").args(["-c", &format!("kill -TERM {}", child.id())]).status().unwrap();
    assert_eq!((child.wait().unwrap().signal(), files()), (Some(15), 0));
}

/// Runs the command with 2 GB of address space.
fn capped(line: &str, input: &str) -> Ran {
    let mut shell = Command::new("sh");
    shell.args(["-c", r#"ulimit -v 2000000 && exec "$0" "$@""#, env!("CARGO_BIN_EXE_impasse")]);
    shell.args(line.split(' ')).args(["--threads", "2", "--time-limit", "3"]);
    finish(shell, input.as_bytes())
}

#[test]
fn large_move_puzzles_end_within_the_memory() {
    let rows = "grid 100 x 100 of mod 3 g = 0\nmove for S in rows(g): S += 1\n";
    let listed = capped("moves - --invariants", rows);
    assert!(listed.status == 3 && listed.err.contains("within the limits"), "{listed:?}");
    let halves = "row 50000 of bit a = 0\nmove for S in subsets(a, 25000): flip S\ngoal all a = 1\n";
    let flipped = capped("moves - --quiet", halves);
    assert!(["possible\n", "unknown\n"].contains(&&*flipped.out), "{flipped:?}");
}

#[test]
fn many_moves_from_a_wide_position_end_within_the_memory() {
    for wide in [
        "row 100000 of bit a = any\nmove for i in a if a[i] = 1: flip a[i]\nmost moves\n",
        "row 100000 of bit a = any\nmove for i in a if a[i] = 1: flip a[i]\nfind moves\n",
        "row 16 of bit a = any\nrow 9000 of int z = 0\nmove if a[0] = 1: flip a[0]\ngoal forever\n",
        "param n >= 480\ngrid n x n of bit g\nstart g[0,0] = 1\nmove for S in rows(g), columns(g): flip S\ngoal all g = 0\n",
        "row 5000 of count h = 1..5000\nmove for i in h for k in 1..h[i]: h[i] -= k\nplay normal\n",
    ] {
        let ran = capped("moves - --quiet", wide);
        assert!([0, 3].contains(&ran.status), "{wide}: {ran:?}");
    }
}

#[test]
fn an_exhaustion_of_wide_positions_is_rejected_within_the_memory() {
    let source = "row 50000 of int z = 0\nmove z[0] += 1\ngoal forever\n";
    let forged = serde_json::json!({"format": 1, "puzzle": {"family": "moves", "source": source},
        "verdict": "impossible", "proof": {"kind": "exhaustion", "positions": 200_000}});
    let mut shell = Command::new("sh");
    shell.args(["-c", r#"ulimit -v 2000000 && exec "$0" check -"#, env!("CARGO_BIN_EXE_impasse")]);
    let ran = finish(shell, forged.to_string().as_bytes());
    assert!(ran.status == 1 && ran.err.contains("more memory than the limit"), "{ran:?}");
}

#[test]
fn attacks_on_a_large_board_are_checked_by_the_interpreter() {
    for (side, required) in [
        (170, "for S in attacks(k, \"king\"): sum(S) <= 1"),
        (110, "for (r, c) in k: k[r, c] + sum(attacks(k, \"leaper:0,1\", r, c)) <= 5"),
    ] {
        let source = format!("grid {side} x {side} of bit k = any\nrequire {required}\n");
        let empty = serde_json::json!({"format": 1, "puzzle": {"family": "moves", "source": source},
            "verdict": "possible", "proof": {"kind": "arrangement", "example": vec![0; side * side]}});
        impasse::check(&empty.to_string()).unwrap();
    }
}

#[test]
fn misere_nim_with_many_heaps_is_explained() {
    let game = "bag 1..20000\nmove for k in 1..h: take h put h - k\nplay misere\n";
    let told = crate::run::impasse_with(&["moves", "-"], game).ok();
    assert!(told.contains("Replace 16,384 by 3616."), "{told}");
}

#[test]
fn a_formula_that_is_not_tested_in_time_is_unknown() {
    let words = ["moves", "-", "--try", "sum(i*b[i] for i in b) mod 95", "--time-limit", "0"];
    let birds = "ring 44 of count b = 1\nmove for i in b for j in b: b[i] + b[j] -> b[i+1] + b[j-1]\ngoal some b = 44";
    let ran = crate::run::impasse_with(&words, birds);
    assert!(ran.status == 3 && ran.out.contains("your formula, until the time ran out"), "{ran:?}");
}

#[test]
fn long_files_are_refused_within_the_memory() {
    let lines = "a\n".repeat(50_000_000);
    assert!(capped("reach knight a1 h8 --try -", &lines).refused().contains("more than 8 rows"));
    let line = "a".repeat(1_000_000);
    assert!(capped("reach knight a1 h8 --try -", &line).refused().contains("more than 8 columns"));
}

#[test]
fn forced_dominoes_and_long_slides_cost_no_more_than_the_board() {
    assert_eq!(answer(&["tile", "1x200000", "--count"])["count"], "1");
    let ran = impasse(&["reach", "rook", "r1c1", "r1c2", "--board", "2x100000", "--try", "ab/ba", "--quiet"]);
    assert_eq!(ran.status, 1, "{ran:?}");
}

#[test]
fn a_large_board_with_few_holes_is_tiled_or_refuted() {
    let verdict = |removed| answer(&["tile", "120x121", "--remove", removed])["verdict"].clone();
    assert_eq!(verdict("r5c6,r6c6,r50c8,r90c9"), "possible");
    // The corner is cut off, and the colours still balance.
    assert_eq!(verdict("r1c2,r2c1,r50c8,r90c10"), "impossible");
}

#[test]
fn the_items_of_an_exact_cover_have_short_and_distinct_names() {
    let folder = tempfile::tempdir().unwrap();
    run_in(folder.path(), &["tile", "1x100000", "--quiet", "--out", "long.dlx"]).ok();
    let text = fs::read_to_string(folder.path().join("long.dlx")).unwrap();
    let items: std::collections::BTreeSet<&str> = text.lines().nth(1).unwrap().split(' ').collect();
    assert!(items.len() == 100_000 && items.iter().all(|item| item.len() <= 8));
    assert!(text.lines().skip(2).flat_map(str::split_whitespace).all(|item| items.contains(item)));
}
