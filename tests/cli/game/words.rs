//! Explanations, steps and the game in the terminal.

use impasse_read::{Source, read_certificate};
use insta::assert_snapshot;

use crate::run::{impasse, impasse_with};

fn game(arguments: &str) -> String {
    impasse(&Vec::from_iter(["game"].into_iter().chain(arguments.split(' ')))).ok()
}

#[test]
fn explanations() {
    assert_snapshot!("first_by_a_barrier", game("blackboard 12 --openings"));
    assert_snapshot!("second_by_a_barrier", game("blackboard 5"));
    assert_snapshot!("semiprime", game("blackboard 1000"));
    assert_snapshot!("prime_graph", game("juniper 100"));
    assert_snapshot!("perfect_matching", game("board 4x4"));
    assert_snapshot!("advice", game("graph examples/islands.csv --after Cava"));
    assert_snapshot!("finished_game", game("blackboard 12 --after 2,4,8"));
    assert_snapshot!("hints", game("blackboard 12 --hint 3"));
}

#[test]
fn a_large_game_fits_a_screen() {
    for arguments in ["blackboard 50000 --openings", "board 99x99"] {
        assert!(game(arguments).lines().count() <= 40, "{arguments}");
    }
}

#[test]
fn the_strategy_answers_until_the_user_is_stuck() {
    let ran = impasse_with(&["game", "blackboard", "1000", "--play"], "7\n\n251\n3\n257\n2\n263\n");
    assert!(ran.err.contains("7 cannot follow 502"), "{ran:?}");
    assert_snapshot!("play", ran.ok());
    assert!(impasse_with(&["game", "board", "4x4", "--play"], "A1\nquit\n").ok().ends_with("unfinished.\n"));
}

#[test]
fn the_steps_play_a_game_to_its_end() {
    let certificate = read_certificate(&Source::new("", game("blackboard 5 --json"))).unwrap();
    let steps = impasse_show::steps(&impasse_check::check(certificate).unwrap());
    assert_eq!(steps[1].caption, "The first player plays 4.");
    assert_eq!(steps[steps.len() - 1].invariant.as_deref(), Some("The first player has no move, and loses."));
}
