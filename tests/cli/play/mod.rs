//! Games in the `.puzzle` language, as a user runs them.

mod forged;
pub mod oracle;

use serde_json::Value;

use crate::run::{Ran, impasse, impasse_with, objects};

const TAKE: &str = "count stones = 10\nmove for k in 1, 3, 4: stones -= k\nplay normal\n";

fn moves(text: &str, flags: &[&str]) -> Ran {
    impasse_with(&[&["moves", "-"], flags].concat(), text)
}

fn json(text: &str, flags: &[&str]) -> Value {
    serde_json::from_str(&moves(text, &[flags, &["--json"]].concat()).out).unwrap()
}

/// The text of a row of the cases.
fn row(id: &str) -> String {
    objects("plays.jsonl").iter().find(|row| row["id"] == id).unwrap()["puzzle"].as_str().unwrap().to_owned()
}

#[test]
fn each_row_is_settled_by_an_argument_of_the_books_kind() {
    for (id, kind, statement) in [
        ("race-to-n", "losing", "n is a multiple of 10"),
        ("take-2-4-7", "losing", "n is at most 1, or n is a multiple of 3 and n is not 3"),
        ("subtract-a-divisor", "losing", "n is odd"),
        ("rook-race", "losing", "a equals b"),
        ("nim-three-heaps", "nim", "a xor b xor c is 0"),
        ("split-three-heaps", "heap-length", "a + b + c is odd"),
        ("dominoes-on-a-strip", "grundy", "n leaves 5, 9, 21, 25 or 29 on division by 34, or n is 15 or 35"),
    ] {
        let theorem = json(&row(id), &[]);
        assert_eq!(theorem["statement"], format!("The second player wins exactly when {statement}."), "{id}");
        assert_eq!(theorem["cases"][0]["proof"]["strategy"]["kind"], kind, "{id}");
    }
    let fixed = objects("plays.jsonl").into_iter().filter(|row| row.get("verdict").is_some());
    let kinds =
        ["length", "symmetry", "symmetry", "symmetry", "nim", "nim", "table", "losing", "length", "pairing"];
    for (row, kind) in fixed.zip(kinds) {
        let answer = json(row["puzzle"].as_str().unwrap(), &[]);
        assert_eq!(
            (&answer["verdict"], answer["proof"]["kind"].as_str()),
            (&row["verdict"], Some(kind)),
            "{}",
            row["id"]
        );
    }
}

#[test]
fn the_explanations_are_as_they_were_read() {
    for id in ["rook-race", "chocolate-6x8", "dominoes-10x10", "coins-on-a-strip", "counter-never-returns"] {
        insta::assert_snapshot!(id, moves(&row(id), &[]).ok());
    }
    insta::assert_snapshot!("take", moves(TAKE, &["--openings"]).ok());
}

#[test]
fn later_positions_and_openings_are_answered() {
    assert_eq!(json(TAKE, &["--openings"])["openings"].as_array().unwrap().len(), 2);
    for (after, winner) in
        [("4", "second"), ("take 3", "first"), ("k = 1; stones = 5", "first"), ("4,1", "first")]
    {
        assert_eq!(moves(TAKE, &["--after", after, "--quiet"]).ok().trim(), winner, "{after}");
    }
    let saved = json(TAKE, &["--after", "4"]).to_string();
    assert_eq!(impasse_with(&["check", "-", "--quiet"], saved).ok(), "second\n");
    assert!(moves(TAKE, &["--after", "4,4,3"]).refused().contains("stones would be -1"));
    assert!(moves(TAKE, &["--after", "2"]).refused().contains("there is no move `2`"));
    let down = moves(&row("domineering-5x5"), &["--after", "[0,0] [1,0]"]).refused();
    assert!(down.contains("for the second player only"), "{down}");
}

#[test]
fn the_strategy_plays_the_user() {
    let played =
        impasse_with(&["moves", "examples/take-away.puzzle", "--set", "n=7", "--play"], "2\n3\n").ok();
    assert!(
        played.contains("I take 4 from stones.") && played.ends_with("You cannot move, so I win.\n"),
        "{played}"
    );
}

#[test]
fn a_guess_is_proved_or_refuted() {
    assert!(
        moves(TAKE, &["--try", "stones mod 7 in 0 2"]).ok().contains("Your formula is right, and it proves")
    );
    let wrong = moves(TAKE, &["--try", "stones mod 2 = 0"]);
    assert!(wrong.status == 1 && wrong.out.contains("wrong at stones = 4"), "{}", wrong.out);
    assert!(
        moves(&row("nim-three-heaps"), &["--try", "x xor y xor z = 0"]).ok().contains("a xor b xor c is 0")
    );
    assert_eq!(moves(&row("nim-three-heaps"), &["--try", "x + y = z"]).status, 1);
}

#[test]
fn a_parameter_can_be_freed_and_a_letter_fixed() {
    let fixed = TAKE.replace("count stones = 10", "param n = 10\ncount stones = n");
    assert_eq!(moves(&fixed, &["--set", "n>=4", "--quiet"]).ok(), "depends\n");
    assert_eq!(
        impasse(&["moves", "examples/take-away.puzzle", "--set", "n=1000000000000", "--quiet"]).ok(),
        "first\n"
    );
    assert!(
        impasse(&["moves", "examples/take-away.puzzle", "--set", "n=-1"]).refused().contains("at least 0")
    );
}

#[test]
fn bad_games_are_refused_and_endless_ones_are_unknown() {
    for (text, cause) in [
        ("count x = 1\nmove by first x -= 1\ngoal x = 0", "the puzzle is no game"),
        ("count x = 1\nmove x -= 1\ngoal x = 0\nplay normal", "a second question"),
        ("count x = 1\nmove x -= 1\nplay normal\nplay misere", "a second question"),
        ("count x = 1\nmove by third x -= 1\nplay normal", "no player `third`"),
        ("count x = 1\nmove x -= 1\nplay", "expected `normal` or `misere`"),
    ] {
        assert!(moves(text, &[]).refused().contains(cause), "{text}");
    }
    let round = moves("mod 3 h = 0\nmove h += 1\nplay normal", &[]);
    assert!(round.status == 3 && round.out.contains("h = 0 -> h = 1 -> h = 2 -> h = 0"), "{}", round.out);
    let unbounded = moves("int x = 0\nmove for k in int: x += k\nplay normal", &[]);
    assert!(
        unbounded.status == 3 && unbounded.out.contains("could not list every move"),
        "{}",
        unbounded.out
    );
}

#[test]
fn the_new_words_are_still_names() {
    let text = "count by = 1, xor = 2, play = 0\nrow 3 of int a = by xor play\nmove by += xor\ngoal by = 5 and a = 1 2 0";
    assert_eq!(moves(text, &["--quiet"]).ok(), "possible\n");
}
