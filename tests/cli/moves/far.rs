//! Puzzles whose solutions are too long to be searched for. In these texts `;` ends a line.

use serde_json::Value;

use super::moves;

fn solved(text: &str, flags: &[&str]) -> Value {
    let found: Value =
        serde_json::from_str(&moves(&text.replace("; ", "\n"), &[&["--json"], flags].concat()).ok()).unwrap();
    assert_eq!(found["verdict"], "possible", "{text}");
    found
}

#[test]
fn a_far_goal_is_reached() {
    // No solution has fewer moves than the number beside it, and ours may have at most twice as many.
    let puzzles = [
        ("count x = 0; move for k in 1009, 1013, 2003: x += k; goal x = 50000001", 24_963),
        ("grid 12 x 12 of count g = 0; move for S in blocks(g, 2, 2): S += 1; goal all g = 7", 252),
        ("ring 41 of count a = 1..41; move for i in a: a[i] += 1, a[i+1] += 1; goal all equal a", 410),
        ("grid 6 x 6 of count g = 1..36; move for S in runs(g, 2) for k in int: S += k; goal all g = 0", 18),
        (
            "ring 25 of count b = 1; move for i in b for j in b: b[i] + b[j] -> b[i+1] + b[j-1]; goal some b = 25",
            78,
        ),
        ("tokens 1..21; move for i in 0..18: swap tokens[i], tokens[i+2]; goal tokens 21..1", 100),
        ("bag 1..602; move take a, b put abs(a - b); goal bag 277", 601),
    ];
    for (text, least) in puzzles {
        let length = solved(text, &[])["proof"]["moves"].as_array().unwrap().len();
        assert!(length <= 2 * least, "{length} moves for {text}");
    }
}

#[test]
fn a_goal_of_remainders_has_its_shortest_solution() {
    let text = "grid 10 x 10 of int t = 3; move for S in blocks(t, 2, 2): S -= 1; goal all t mod 5 = 0";
    assert_eq!(solved(text, &["--shortest"])["shortest"], 75);
    // Going down would be quicker, were it allowed.
    let bounded = "count x = 0; move x -= 1; move x += 1; goal x mod 10 = 9";
    assert_eq!(solved(bounded, &["--shortest"])["shortest"], 9);
}
