//! The best values of tilings and arrangements.

mod forged;
pub mod oracle;

use serde_json::Value;

use crate::run::{answer, impasse, objects};

/// The words of the command for a case.
fn command(case: &Value) -> Vec<&str> {
    match case["args"].as_array() {
        Some(words) => words.iter().map(|word| word.as_str().unwrap()).collect(),
        None => vec!["moves", case["puzzle"].as_str().unwrap()],
    }
}

/// The cases that have no moves.
fn cases() -> Vec<Value> {
    let all = objects("best.jsonl").into_iter().chain(objects("best-more.jsonl"));
    all.filter(|case| !case["puzzle"].as_str().is_some_and(|text| text.contains("\nmove "))).collect()
}

fn case(id: &str) -> Value {
    cases().into_iter().find(|case| case["id"] == id).unwrap()
}

#[test]
fn the_known_values_are_proved_and_a_books_argument_needs_no_branching() {
    for case in cases() {
        let found = answer(&command(&case));
        let key = ["best", "values", "verdict"].into_iter().find(|key| case.get(key).is_some()).unwrap();
        assert_eq!(found[key], case[key], "{}", case["id"]);
        let branches = found["proof"].to_string().contains(r#""by":{"cases""#);
        assert!(case.get("argument").is_none() || !branches, "{}", case["id"]);
    }
}

#[test]
fn each_bound_reads_as_a_book_has_it() {
    let ids = "kings-9x9 marked-neighbour-8x8 rooks-cover-8x8 corner-in-8x8 table-row-and-column-sums \
               cube-edges-equal-sums odd-rows-even-columns magic-triangle fewest-coins largest-product \
               t-shapes-in-10x10 bars-in-10x10 crosses-in-8x8";
    let answers = ids.split(' ').map(|id| format!("# {id}\n{}", impasse(&command(&case(id))).ok()));
    insta::assert_snapshot!(Vec::from_iter(answers).join("\n"));
}

#[test]
fn hints_do_not_give_the_value_away() {
    for (id, value) in [("kings-9x9", "25"), ("marked-neighbour-8x8", "20"), ("squares-in-13x13", "36")] {
        let hints = impasse(&[&command(&case(id))[..], &["--hint", "3"]].concat()).ok();
        assert!(hints.contains("two halves") && !hints.contains(value), "{hints}");
    }
}

#[test]
fn a_value_with_no_end_gets_a_step_or_only_what_was_reached() {
    let growing = answer(&["moves", "int x = any, y = any\nrequire x - y <= 3\nmost x"]);
    assert_eq!((&growing["proof"]["kind"], growing.get("best")), (&"unlimited".into(), None));
    let ran = impasse(&["moves", "int x = any\nmost x*x", "--json", "--time-limit", "1"]);
    let found: Value = serde_json::from_str(&ran.out).unwrap();
    assert!(ran.status == 3 && found["at_least"].is_string() && found.get("at_most").is_none(), "{ran:?}");
}

#[test]
fn an_open_gap_has_both_ends_proved() {
    let text = "grid 14 x 14 of bit q = any\n\
                require for (r, c) in q: q[r,c] + sum(attacks(q, \"queen\", r, c)) >= 1\nleast sum(q)";
    let ran = impasse(&["moves", text, "--json", "--time-limit", "1"]);
    let found = impasse::check(&ran.out).unwrap();
    let [least, most] = [found.at_least(), found.at_most()].map(|end| end.unwrap().parse::<u32>().unwrap());
    // The true value is 8.
    assert!(ran.status == 3 && found.best().is_none() && least < 8 && most >= 8, "{ran:?}");
}

#[test]
fn a_sweep_lists_the_best_values() {
    let table = impasse(&["sweep", "n=4..5", "--", "moves", "examples/kings.puzzle", "--set", "n={n}"]).ok();
    let last = Vec::from_iter(table.lines().take(3).filter_map(|line| line.split(' ').next_back()));
    assert_eq!(last, ["best", "4", "9"], "{table}");
}

#[test]
fn an_arrangement_of_ones_own_is_compared_or_shown_its_first_fault() {
    for (own, status, told) in [
        ("K.K/.../K.K", 0, "= 4, and none does better"),
        ("1 0 1 0 0 0 0 1 0", 0, "= 3, but 4 is possible"),
        ("K../.K./...", 1, "where king[0,0] = 1 and king[1,1] = 1"),
        ("2 0 0 0 0 0 0 0 0", 1, "king[0,0] is 2"),
        ("K.K", 2, "has 9 open cells"),
    ] {
        let ran = impasse(&["moves", "examples/kings.puzzle", "--set", "n=3", "--verify", own]);
        assert!(
            ran.status == status && (ran.out.replace('\n', " ") + &ran.err).contains(told),
            "{own}: {ran:?}"
        );
    }
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    for (question, cause) in [
        ("tile 8x8 --piece I4:most --piece T4:least", "only one piece"),
        ("tile 8x8 --piece pentominoes:most", "only one piece"),
        ("tile 8x8 --piece I4:most --count", "cannot go with"),
        ("tile 8x8 --piece I4:most --all", "cannot go with"),
        ("tile mxn --piece I4:most", "cannot go with"),
        ("tile 8x8 --gaps many", "or `any`"),
        ("tile 600x600 --piece I4:most --gaps any", "limit"),
        ("moves examples/kings.puzzle --shortest", "no moves"),
        ("moves examples/kings.puzzle --try sum(king)", "use --verify"),
        ("moves examples/kings.puzzle --set n>=1", "letter"),
        ("moves examples/dragon.puzzle --verify 1", "has moves"),
    ] {
        let message = impasse(&Vec::from_iter(question.split(' '))).refused();
        assert!(message.contains(cause), "{question}: {message}");
    }
    assert!(impasse(&["tile", "2x3", "--piece", "I4:most"]).ok().contains("--gaps any"));
}
