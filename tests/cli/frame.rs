//! What all families share: exit statuses, `check`, colour, files and pipes.

use std::io::Read;
use std::process::Stdio;

use serde_json::{Value, json};

use crate::run::{answer, command, finish, impasse, impasse_with, in_repository};

const MUTILATED: [&str; 4] = ["tile", "8x8", "--remove", "a1,h8"];

/// Removes a derivation, which a later release may find afresh, and a tally that the saved certificate lacks.
fn drop_what_is_found(certificate: &mut Value, saved: &Value) {
    match certificate {
        Value::Object(keys) => {
            keys.retain(|key, _| key != "derivation" && (key != "tally" || saved.get(key).is_some()));
            keys.iter_mut().for_each(|(key, value)| drop_what_is_found(value, &saved[key]));
        }
        Value::Array(items) => {
            (0..).zip(items).for_each(|(index, item)| drop_what_is_found(item, &saved[index]))
        }
        _ => {}
    }
}

#[test]
fn every_released_certificate_is_accepted_and_opens_whole() {
    let mut families = std::collections::BTreeSet::new();
    for entry in std::fs::read_dir(in_repository("tests/certificates")).unwrap() {
        let path = entry.unwrap().path();
        let text = std::fs::read_to_string(&path).unwrap();
        let checked =
            impasse::Reply::check(&text).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
        let saved: Value = serde_json::from_str(&text).unwrap();
        let mut opened: Value = serde_json::from_str(&checked.to_json()).unwrap();
        let mut wanted = saved.clone();
        drop_what_is_found(&mut opened, &saved);
        drop_what_is_found(&mut wanted, &saved);
        assert_eq!(opened, wanted, "{}", path.display());
        families.insert(saved["puzzle"]["family"].to_string());
    }
    assert_eq!(families.len(), 7);
}

#[test]
fn check_restates_the_question() {
    let receipt =
        impasse_with(&["check", "-"], answer(&["tile", "4x4", "--remove", "a1,d4"]).to_string()).ok();
    insta::assert_snapshot!(receipt);
}

#[test]
fn a_certificate_reads_the_same_as_powershell_saves_it() {
    let pretty = format!("\u{feff}{:#}", answer(&MUTILATED)).replace('\n', "\r\n");
    let utf16: Vec<u8> = pretty.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(impasse_with(&["check", "-", "--quiet"], utf16).ok(), "impossible\n");
}

#[test]
fn a_certificate_that_does_not_parse_exits_2() {
    let honest = answer(&MUTILATED);
    let with = |place: &str, value: Value| {
        let mut changed = honest.clone();
        *changed.pointer_mut(place).unwrap() = value;
        changed.to_string()
    };
    for (text, cause) in [
        (String::new(), "does not parse"),
        (honest.to_string()[..90].to_owned(), "line 1, column"),
        ("[".repeat(100_000), "does not parse"),
        (with("/format", json!(2)), "has format 2"),
        (with("/puzzle/family", json!("sudoku")), "no family `sudoku`"),
        (with("/puzzle/board/0", json!("#")), "rows of one length"),
        (with("/verdict", json!("maybe")), "`maybe`"),
        (with("/proof", json!(null)), "no `proof`"),
        (with("/proof/kind", json!("trust-me")), "`trust-me`"),
        (honest.to_string().replace("\"turns\"", "\"gaps\":2,\"turns\""), "unknown field `gaps`"),
    ] {
        let error = impasse_with(&["check", "-"], text).refused();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn running_out_of_time_is_unknown_with_what_was_tried() {
    let ran = impasse(&["tile", "102x104", "--piece", "T4", "--time-limit", "0.2", "--json"]);
    let found: Value = serde_json::from_str(&ran.out).unwrap();
    assert_eq!((ran.status, &found["verdict"]), (3, &json!("unknown")));
    assert!(!found["tried"].as_array().unwrap().is_empty());
    assert_eq!(impasse_with(&["check", "-"], ran.out).status, 3);
}

#[test]
fn the_same_question_gives_the_same_bytes_on_any_number_of_threads() {
    let on = |threads| impasse(&["tile", "10x15", "--piece", "Y5", "--json", "--threads", threads]).ok();
    assert_eq!(on("1"), on("3"));
}

#[test]
fn colour_comes_only_when_wanted() {
    let has_colour = |variables: &[(&str, &str)]| {
        let mut command = command(&MUTILATED);
        command.envs(variables.iter().copied());
        finish(command, b"").ok().contains('\x1b')
    };
    assert!(!has_colour(&[]));
    assert!(has_colour(&[("CLICOLOR_FORCE", "1")]));
    assert!(!has_colour(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]));
}

#[test]
fn an_error_does_not_pass_on_control_codes() {
    assert!(!impasse(&["tile", "8x8", "--remove", "\x1b[2J"]).refused().contains('\x1b'));
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    let mut child =
        command(&["tile", "8x8", "--all"]).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let ended = child.wait_with_output().unwrap();
    assert_eq!((ended.status.code(), ended.stderr), (Some(0), Vec::new()));
}

#[test]
fn a_failed_write_leaves_the_old_file_whole_and_still_prints_the_answer() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("board.cnf");
    std::fs::write(&file, "the old file").unwrap();
    let ran = impasse(&["tile", "301x301", "--piece", "30x30", "--quiet", "--out", file.to_str().unwrap()]);
    assert_eq!((ran.status, ran.out.as_str()), (2, "impossible\n"));
    assert_eq!(std::fs::read_to_string(&file).unwrap(), "the old file");
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn ctrl_c_stops_a_search_with_unknown() {
    let child =
        command(&["tile", "102x104", "--piece", "T4", "--quiet"]).stdout(Stdio::piped()).spawn().unwrap();
    std::thread::sleep(std::time::Duration::from_secs(1));
    assert!(
        std::process::Command::new("sh")
            .args(["-c", &format!("kill -INT {}", child.id())])
            .status()
            .unwrap()
            .success()
    );
    let ended = child.wait_with_output().unwrap();
    assert_eq!((ended.status.code(), ended.stdout), (Some(3), b"unknown\n".to_vec()));
}

#[test]
fn completions_and_the_man_page_know_the_commands() {
    assert!(impasse(&["completions", "bash"]).ok().contains("--leftover"));
    assert!(impasse(&["man"]).ok().contains("impasse\\-wreath"));
}
