//! Fractions, open starts and the words of the new questions: what they mean, and what is refused.

use serde_json::json;

use super::{answer, moves};

#[test]
fn each_function_has_its_value() {
    let world = "row 4 of int a = 3 1 4 1; bag 4 6 6 10; move if size > 9: a[0] += 1";
    for (expression, value) in [
        ("lcm(a)", "12"),
        ("product(a)", "12"),
        ("inversions(a)", "3"),
        ("digitsum(-9876)", "30"),
        ("multiplicity(48, 2)", "4"),
        ("(all different a) + 2*(all different a[0..2])", "2"),
        ("min(bag) + max(bag)", "14"),
        ("gcd(bag) + lcm(bag)", "62"),
        ("count(a < gcd(bag) + lcm(bag) - 58) + 10*(all a != lcm(bag))", "13"),
        ("product(bag)", "1440"),
        ("count(a[0] + 3)", "2"),
        ("sum(x^2 for x in bag if x > 4)", "172"),
        ("product(x^20 for x in bag) div 1440^3", "492223524295202670403711324312200806400000000000000000"),
        ("count(x = 0 mod 3 for x in bag)", "2"),
        ("stuck + moves", "1"),
    ] {
        assert_eq!(answer(&format!("{world}; find {expression}"))["values"], json!([value]), "{expression}");
    }
}

#[test]
fn fractions_are_exact_and_whole_cells_stay_whole() {
    for (text, values) in [
        ("fraction x = 1/2; move if x > 1/5: x /= 2; find x", json!(["1/8", "1/4", "1/2"])),
        (
            "row 3 of fraction a = 1 1/2 -1/3; move if a[0] = 1: a[0] := sum(a); find a[0]",
            json!(["1", "7/6"]),
        ),
        (
            "fraction x = 3; int n = 0; move if n = 0: n := x/2; move if x = 3: x += 1; find n",
            json!(["0", "2"]),
        ),
        ("bag of fractions 1/2 1/3; move take a, b put a*b; find size when bag 1/6", json!(["1"])),
    ] {
        assert_eq!(answer(text)["values"], values, "{text}");
    }
}

#[test]
fn a_name_keeps_its_meaning_where_it_is_also_a_word_of_the_language() {
    let text =
        "param any = 2; count moves = any, stuck = 1; move moves -> stuck; goal stuck = 3 and moves = 0";
    assert_eq!(answer(text)["proof"]["kind"], "path");
}

#[test]
fn some_start_is_found_or_every_start_is_ruled_out() {
    let text = |sum: u8| {
        format!(
            "row 4 of count a = any; require sum(a) = {sum}; move for i in 0..2: a[i] + a[i+1] -> nothing; goal all a = 0"
        )
    };
    assert_eq!(answer(&text(6))["verdict"], "possible");
    assert_eq!(answer(&text(7))["verdict"], "impossible");
}

#[test]
fn a_start_that_takes_none_of_a_cell_leaves_it_open() {
    for none in ["(0) x", "x - x"] {
        let text = format!("int x in 0..3 = any; start {none} -> nothing; move x -= 2; find x when stuck");
        assert_eq!(answer(&text)["values"], json!(["0", "1"]), "{none}");
    }
}

#[test]
fn bad_input_is_refused_with_what_to_write() {
    for (text, told) in [
        ("count x = 1; move x += 1; goal x = 2; find x", "a second question"),
        ("count x = 1; move x += 1; most x; goal forever", "a second question"),
        ("int x in 0..3 = any; start x += 0; move x += 1; goal x = 2", "a cell that is `any`"),
        ("count x = any, y; start x -> x + y; move x += 1; goal x = 2", "a cell that is `any`"),
        ("param n; count x = n; move x += 1; goal x = 2", "param n >= 0"),
        ("bag any; move take a put a + 1; goal forever", "`any` has no type"),
        ("bag 1 1/2; move take a put a + 1; goal forever", "bag of fractions"),
        ("int x = 1/2; move x += 1; goal forever", "fraction x"),
        ("fraction y = 1; int x = 1/2; move x += 1; goal forever", "declare it with `fraction`"),
        ("fraction x = 1/0; move x += 1; goal forever", "divides by 0"),
        (
            "int y = 0; fraction x = (1/3)^30000; move x += 1; goal x = 1",
            "line 2, column 10: this start is too large",
        ),
        (
            "bag of fractions (1/3)^k for k in 19990..19999; move take a put a; find size",
            "start is too large",
        ),
        ("fraction x in 0..1 = 0; move x += 1; goal forever", "takes no range"),
        ("count x = 1; require x > 0; move x += 1; goal forever", "given in full"),
        ("count x = any, y = x; move x += 1; goal forever", "tie them with `require`"),
        ("count x = 1; move if moves < 3: x += 1; goal forever", "only in `goal`"),
        ("count x = any; move x -= 1; play normal", "one position of whole numbers"),
        ("bag 1 2; count y = 0; move take a put a; find sum(x + y for x in bag)", "only `x` and constants"),
        ("param n >= 1; count x = n; move x -= 1; find x when stuck", "need a value for each letter"),
    ] {
        let refusal = moves(text, &[]).refused();
        assert!(refusal.replace('\n', " ").contains(told), "{text}: {refusal}");
    }
}

#[test]
fn a_game_with_a_heap_that_no_move_touches_is_settled() {
    let text = "count x = 2; bit b = 1; row 1 of int a; bag 0 2; move b + b -> a[0] + x; play normal";
    assert_eq!(answer(text)["verdict"], "second");
}

#[test]
fn a_question_with_no_start_that_meets_its_requirements_has_no_value() {
    let found = answer(
        "fraction x = any; bag 0 1; require x < x; move take a put a + x; find sum(bag) when sum(bag) = 1",
    );
    assert_eq!(found["verdict"], "impossible");
}
