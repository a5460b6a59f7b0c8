//! The textbook cases, and the words of each kind of argument.

use serde_json::Value;

use super::{example, moves};
use crate::run::{answer, impasse, objects};

#[test]
fn every_case_has_its_verdict_and_its_shortest_length() {
    for case in objects("moves.jsonl") {
        let id = case["id"].as_str().unwrap();
        let found = answer(&["moves", &example(id), "--shortest"]);
        assert_eq!((&found["verdict"], &found["shortest"]), (&case["answer"], &case["shortest"]), "{id}");
        let needs_exhaustion = ["imo96-97", "peg-tri"].contains(&id);
        assert_eq!(found["proof"]["kind"] == "closed-set", needs_exhaustion, "{id}");
    }
}

#[test]
fn each_kind_of_argument_reads_well() {
    let kinds = "chameleons dragon peg-french mu pebbles stones-4 topspin-19 rubik-twist four-knights clones pair-gcd imo96-97 jugs-5-3 sum-and-product triples";
    let told: Vec<String> = kinds.split(' ').map(|name| impasse(&["moves", &example(name)]).ok()).collect();
    insta::assert_snapshot!(told.join("\n========\n\n"));
}

#[test]
fn a_formula_proves_it_or_is_told_why_not() {
    let tried = |name: &str, formula: &str| impasse(&["moves", &example(name), "--try", formula]);
    for (name, formula) in [
        ("chameleons", "(red - green) mod 3"),
        ("sectors", "a[0] - a[1] + a[2] - a[3] + a[4] - a[5]"),
        ("cups-7-4", "sum(cup) mod 2"),
        ("mu", "count(\"I\") mod 3"),
        ("birds-44", "sum(i*b[i] for i in b) mod 44"),
    ] {
        assert!(tried(name, formula).ok().contains("Your formula proves it."), "{name}");
    }
    for (formula, told) in
        [("red + green + blue", "does not separate"), ("red mod 2", "is not invariant: move 1")]
    {
        let ran = tried("chameleons", formula);
        assert!(ran.status == 1 && ran.out.replace('\n', " ").contains(told), "{ran:?}");
    }
    assert!(tried("chameleons", "rde").refused().contains("did you mean `red`?"));
}

#[test]
fn invariants_are_listed_without_a_goal() {
    let lights = "grid 5 x 5 of bit lamp = 0\nmove for S in crosses(lamp): flip S";
    assert!(moves(lights, &[]).refused().contains("no goal"));
    assert!(moves(lights, &["--invariants"]).ok().contains("into 4 classes"));
    let listed: Value = serde_json::from_str(&moves(lights, &["--invariants", "--json"]).ok()).unwrap();
    assert_eq!(listed["invariants"].as_array().unwrap().len(), 2);
}

#[test]
fn a_parameter_is_set_and_travels_in_the_certificate() {
    let found = answer(&["moves", &example("cups-7-4"), "--set", "n=6"]);
    assert!(found["verdict"] == "possible" && found["puzzle"]["set"]["n"] == 6);
    assert!(
        impasse(&["moves", &example("cups-7-4"), "--set", "size=6"])
            .refused()
            .contains("no parameter `size`")
    );
}

#[test]
fn a_large_grid_is_read_back_by_its_usual_value_only_if_it_has_one() {
    let told = |values: &str| {
        moves(&format!("grid 10 x 10 of int g = {values}\nmove g[0,0] += 1\ngoal g[0,0] = 2"), &[]).ok()
    };
    assert!(told("0\nstart g[9,9] = 7").contains("0 but for g[9,9] = 7"));
    assert!(told("1..100").contains("g = 1..10 / 11..20 / "));
}
