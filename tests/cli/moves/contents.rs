//! Products over a bag and automata on a word, against play.

use fastrand::Rng;
use impasse_puzzle::moves::{Automaton, Proof, State};
use serde_json::Value;

use super::compiled::{passes, read, successors};
use super::{example, moves};
use crate::run::impasse;

/// Where a few random moves lead.
fn wander(random: &mut Rng, rules: &str) -> State {
    let puzzle = read(rules);
    (0..4).fold(puzzle.system().start.clone(), |state, _| {
        random.choice(successors(&puzzle, &state)).unwrap_or(state)
    })
}

#[test]
fn no_automaton_rules_out_a_word_that_is_reached() {
    let (mut random, mut honest) = (Rng::with_seed(7), 0);
    let text = |random: &mut Rng, most: usize| {
        (0..random.usize(..=most)).map(|_| random.char('a'..='b')).collect::<String>()
    };
    for _ in 0..300 {
        let [start, from, to, other] = [5, 2, 3, 5].map(|most| text(&mut random, most));
        let shapes = ["F -> T anywhere", "x F -> x T", "F x -> T x x", "x F y -> y T x", "x x F -> T x"];
        let rule = random
            .choice(shapes)
            .unwrap()
            .replace('F', &format!("{from:?}"))
            .replace('T', &format!("{to:?}"));
        let rules = format!("word \"ab{start}\"\nmove {rule}");
        let reached: String =
            wander(&mut random, &rules).iter().map(|&letter| letter as u8 as char).collect();
        let [solvable, other] = [reached, other].map(|goal| read(&format!("{rules}\ngoal word {goal:?}")));
        for _ in 0..60 {
            let states = random.u32(2..=3);
            let proof = Proof::Automaton(Automaton {
                next: (0..states).map(|_| vec![random.u32(..states), random.u32(..states)]).collect(),
                ends: (0..states).filter(|_| random.bool()).collect(),
            });
            assert!(!passes(&solvable, &proof), "{rules}: {proof:?}");
            honest += usize::from(passes(&other, &proof));
        }
    }
    assert!(honest > 100, "{honest}");
}

#[test]
fn no_product_rules_out_a_bag_that_is_reached() {
    let (mut random, mut honest) = (Rng::with_seed(8), 0);
    let puts = [
        "a*b",
        "a + b + a*b",
        "a + b - 2*a*b",
        "a*b - a - b + 2",
        "a*b, 1, -1",
        "a*a, b",
        "a*max(a, b)",
        "-a, -b",
    ];
    for put in puts.iter().cycle().take(80) {
        let start: String = (0..6).map(|_| format!("{} ", random.i64(-4..=4))).collect();
        let rules = format!("bag {start}\nmove take a, b put {put}");
        let reached: String = wander(&mut random, &rules).iter().map(|number| format!("{number} ")).collect();
        let [solvable, other] = [&reached, "99"].map(|goal| read(&format!("{rules}\ngoal bag {goal}")));
        for proof in (-2..=2).flat_map(|times| (-2..=2).map(move |plus| Proof::Product { times, plus })) {
            assert!(!passes(&solvable, &proof), "{rules}: {proof:?}");
            honest += usize::from(passes(&other, &proof));
        }
    }
    assert!(honest >= 50, "{honest}");
}

#[test]
fn the_textbook_argument_is_found() {
    let puzzles = [
        ("bag 1 1 1 -1 -1 -1 -1 -1\nmove take a, b put a*b\ngoal bag 1", "product"),
        ("bag 1..30\nmove take a, b put a + b - 2*a*b\ngoal bag 7 or bag 9", "product"),
        ("bag 1 2 3 4\nmove take a, b put a + b, a - b\ngoal bag 2 2 2 2", "invariant"),
        (
            "word \"ab\"\nmove \"\" -> \"aa\" anywhere\nmove \"aba\" -> \"bab\" anywhere\nmove \"bb\" -> \"\" anywhere\ngoal word \"baaa\"",
            "automaton",
        ),
    ];
    for (text, kind) in puzzles {
        let found: Value = serde_json::from_str(&moves(text, &["--json"]).ok()).unwrap();
        assert_eq!(found["proof"]["kind"], kind, "{text}");
    }
}

#[test]
fn the_page_shows_the_value_at_each_step() {
    let folder = tempfile::tempdir().unwrap();
    let page = folder.path().join("steps.html");
    for (name, told) in
        [("triples", "ends on spot 1"), ("sum-and-product", "product is 51,090,942,171,709,440,000")]
    {
        impasse(&["moves", &example(name), "--out", page.to_str().unwrap()]).ok();
        assert!(std::fs::read_to_string(&page).unwrap().matches(told).count() > 1, "{name}");
    }
}
