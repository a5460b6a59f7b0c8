//! `impasse examples`.

use std::collections::BTreeSet;

use crate::run::{command, finish, impasse, impasse_with, in_repository};

fn names() -> Vec<String> {
    let list = impasse(&["examples"]).ok();
    list.lines().map_while(|line| Some(line.split_once(' ')?.0.to_owned())).collect()
}

#[test]
fn every_classic_is_answered_with_no_file_at_hand_and_every_family_has_one() {
    let empty = tempfile::tempdir().unwrap();
    let mut families = BTreeSet::new();
    for name in names() {
        let mut example = command(&["examples", &name, "--json"]);
        example.current_dir(&empty);
        let json = finish(example, b"").ok();
        impasse_with(&["check", "-"], &json).ok();
        families.insert(
            serde_json::from_str::<serde_json::Value>(&json).unwrap()["puzzle"]["family"].to_string(),
        );
    }
    assert_eq!(families.len(), 7);
}

#[test]
fn print_gives_the_file_or_the_command() {
    assert_eq!(impasse(&["examples", "bishop", "--print"]).ok(), "impasse reach bishop a1 a8\n");
    let file = std::fs::read_to_string(in_repository("examples/islands.csv")).unwrap();
    assert_eq!(impasse(&["examples", "islands", "--print"]).ok(), file);
}

#[test]
fn a_classic_takes_the_flags_of_its_command() {
    assert_eq!(impasse(&["examples", "cups", "--set", "n=6", "--quiet"]).ok(), "possible\n");
    assert_eq!(impasse(&["examples", "blackboard", "--opening", "6", "--quiet"]).ok(), "second\n");
    assert!(impasse(&["examples", "leftover-square", "--try", "ab"]).refused().contains("cannot go with"));
}

#[test]
fn a_slip_in_a_name_or_a_flag_is_named() {
    assert!(impasse(&["examples", "bishup"]).refused().contains("did you mean bishop?"));
    assert!(impasse(&["examples", "bishop", "--shortest"]).refused().contains("--shortest"));
}
