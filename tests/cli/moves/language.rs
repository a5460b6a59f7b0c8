//! Each form of the language, its errors, and its limits. In these texts `;` ends a line.

use serde_json::Value;

use super::moves;

#[test]
fn each_form_means_what_the_manual_says() {
    // The shortest length, or none where the goal cannot be reached.
    let puzzles = [
        ("count x = 0; move for k in 6, 9, 20: x += k; goal x = 43", None),
        ("int x = 1, y = 1; move x := y, y := x + y; goal x = 100", None),
        (
            "int x = 0, y = 0; move for k in int: x += k, y += k; move for k in int: x += k, y -= k; goal x = 100 and y = 36",
            Some(2),
        ),
        ("count x = 96; move for k in int if x = 2*k: x := k; goal x = 3", Some(5)),
        ("count x = 96; move x /= 2; goal x = 1", None),
        ("row 100 of bit c = 0; move for S in subsets(c, 7): flip S; goal all c = 1", Some(16)),
        ("row 101 of bit c = 0; move for S in subsets(c, 8): flip S; goal all c = 1", None),
        (
            "grid 4x4 of int t = 1..13 15 14 0; move for (r,c) in t for (a,b) in (0,1),(1,0),(0,-1),(-1,0) if t[r,c] = 0: swap t[r,c], t[r+a,c+b]; goal t = 1..15 0",
            None,
        ),
        ("row 3 of int a = 1 -1 0; move for i in a: a[i] += 1, a[i+1] -= 1; goal a = 1 0 -1", Some(1)),
        ("row 3 of count a = 0; move for S in runs(a, 2): S += 1; goal a = 1 0 1", None),
        ("ring 3 of count a = 0; move for S in runs(a, 2): S += 1; goal a = 1 0 1", Some(1)),
        ("count a = 3; move for k in (1, 2): a -= k; goal a = 0", Some(2)),
        ("row 30 of count a = 1; move for S in subsets(a, 5): S += 1; goal all a = 2", Some(6)),
        ("mod 10 d = 3; move d += 4; goal d = 1", Some(2)),
        ("int x = 0; move x += 2; goal x = 1 mod 4", None),
        ("int x = 0; move for s in 1, -1: x += s; goal x = 0 after at least 1 move", Some(2)),
        ("int x = 0; move x += 1; goal x = 5 after at most 4 moves", None),
        ("count a = 1, b = 0; move 2 a -> a + b; goal b = 1", None),
        ("count a = 0, b = 2; move a <-> 2 b; goal a = 1", Some(1)),
        (
            "board \"rrr.lll\"; move \"r.\" -> \".r\"; move \".l\" -> \"l.\"; move \"rl.\" -> \".lr\" as drawn; move \".rl\" -> \"lr.\"; goal board \"lll.rrr\"",
            Some(15),
        ),
        ("board \"o./..\"; move \"o.\" -> \".o\"; goal board \"??/o?\"", None),
        ("board \"o./..\"; move \"o.\" -> \".o\" in any direction; goal board \"??/o?\"", Some(1)),
        ("word \"aab\"; move \"ab\" -> \"ba\" anywhere; goal word \"baa\"", Some(2)),
        ("word \"aab\"; move \"ab\" -> \"ba\"; goal word \"baa\"", None),
        ("bag 1..100; move take a, b put a + b; move take a, b put a - b; goal bag 0", Some(99)),
        ("bag 1..10; move take a, b put abs(a - b); goal bag 0", None),
        ("bag 7; move for k in int if 0 < k < a: take a put k, a - k; goal all bag = 1", Some(6)),
        ("tokens 3 2 1; move for i in 0..2: cycles (i i+1); goal tokens 1..3", Some(3)),
    ];
    for (text, shortest) in puzzles {
        let ran = moves(&text.replace("; ", "\n"), &["--json", "--shortest", "--time-limit=20"]);
        assert_eq!(ran.status, 0, "{text}: {ran:?}");
        let found: Value = serde_json::from_str(&ran.out).unwrap();
        assert_eq!(
            (found["shortest"].as_u64(), found["verdict"] == "possible"),
            (shortest, shortest.is_some()),
            "{text}"
        );
    }
}

#[test]
fn large_puzzles_of_each_tractable_kind_are_solved() {
    for text in [
        "tokens 2 1 3..20; move cycles (0..19); move cycles (0 3)(1 2); goal tokens 1..20",
        "grid 40 x 40 of bit lamp = 1; move for S in crosses(lamp): flip S; goal all lamp = 0",
    ] {
        assert_eq!(moves(&text.replace("; ", "\n"), &["--quiet"]).ok(), "possible\n", "{text}");
    }
}

#[test]
fn a_file_as_people_save_it_reads_like_a_clean_one() {
    let text = "\u{feff}# Cups\r\n\r\nGrid 2×2 of bit c = 0  \r\n\tmove c[0,0] → c[1,1] # one\r\nGoal c[1,1] ≥ 1\r\n";
    assert_eq!(moves(text, &["--quiet"]).ok(), "impossible\n");
}

#[test]
fn an_error_names_its_place_and_its_mend() {
    let deep = format!("int x = {}1{}", "(".repeat(500), ")".repeat(500));
    for (text, told) in [
        ("count red = 1; move rde += 1", "line 2, column 6: there is nothing named `rde`"),
        ("count x = 1; mvoe x += 1", "did you mean `move`?"),
        ("count x = 1; move x = 2", "a move sets a cell with `:=`"),
        ("count x = 1; move x := 2, x += 1", "another effect of the move changes"),
        ("count x = -1", "never below 0"),
        ("row 3 of bit a = 1 0", "2 values for 3 cells"),
        ("row 3 of bit a = 0; move flip a[3]", "no cell at [3]"),
        ("board \"oo.\"; move \"oo.\" -> \".o\"", "differ in shape"),
        ("word \"a\"; move x -> x y", "`y` stands for no text"),
        ("grid 100000 x 100000 of bit a = 0", "the number of cells is 10000000000, past the limit"),
        ("int x = 0; move for a in 1..9999 for b in 1..9999: x += a", "past the limit"),
        ("int x = 0; move for a in 1..1000 for b in 1..1000: x += a", "the number of moves is 1000000"),
        (&deep, "depth of nesting"),
    ] {
        let error = moves(&text.replace("; ", "\n"), &[]).refused();
        assert!(error.contains(told) && error.contains("column"), "{text}: {error}");
    }
}

#[test]
fn what_a_wrapping_cell_equals_wraps_too() {
    let verdict = |text: &str| moves(text, &["--quiet"]).ok();
    for goal in ["d = 9", "-1 = d", "d in -1 -2", "d = e - 1", "e + 4 = d", "not d != 14"] {
        assert_eq!(verdict(&format!("mod 5 d = 4, e = 0\nmove d += 5\ngoal {goal}")), "possible\n", "{goal}");
    }
    assert_eq!(verdict("ring 3 of mod 3 a = 1 2 3\nmove a += 3\ngoal a = 1 2 3"), "possible\n");
    for goal in ["sum(a) = 2", "(sum(a)) = 2", "a[0] > 1", "a[0] + 1 = 3"] {
        assert_eq!(
            verdict(&format!("row 1 of bit a = 0\nmove flip a\ngoal {goal}")),
            "impossible\n",
            "{goal}"
        );
    }
}

#[test]
fn a_goal_that_no_position_meets_is_called_that() {
    let text = "int x = 0\nmove x += 1\ngoal 2*x = 1";
    assert!(moves(text, &[]).ok().contains("No position at all satisfies the goal"));
    assert!(moves(text, &["--hint", "3"]).ok().contains("Hint 3: Try to write down"));
}

#[test]
fn a_common_divisor_that_no_move_creates_is_found() {
    let text = "int x = 1, y = 1\nmove x := x + y\nmove y := x + y\ngoal x = 14 and y = 21";
    assert!(moves(text, &[]).ok().contains("x mod 7 is 0 and y mod 7 is 0"));
}
