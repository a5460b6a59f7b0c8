//! Small random processes, each question of which is held to a plain search over the interpreter.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::time::Duration;

use fastrand::Rng;
use impasse::{Moves, Options};
use impasse_puzzle::moves::{Exact, Interpreter, Position};
use serde_json::{Value, json};

fn one<'a>(rng: &mut Rng, options: &[&'a str]) -> &'a str {
    options[rng.usize(..options.len())]
}

/// What there is and its moves, then values to ask for, and conditions.
fn process(rng: &mut Rng) -> (String, &'static [&'static str], &'static [&'static str]) {
    if rng.bool() {
        let start =
            one(rng, &["bag 1..4", "bag 2 2 3 6", "bag -1 0 5", "bag of fractions 1/2 1/3 2", "bag 4 9"]);
        let put = [
            "a + b",
            "a - b",
            "a*b + a + b",
            "abs(a - b)",
            "(a + b)/2",
            "gcd(a, b), lcm(a, b)",
            "max(a, b)",
            "(a + b) mod 3",
            "a*b/(a + b)",
            "b, a mod b",
        ];
        let guard = one(rng, &["", "", "if a > b: ", "if a % b != 0: ", "if min(bag) < 3: "]);
        let second = one(rng, &["", "", "\nmove if a > 1: take a put 1, a - 1", "\nmove take a, a put a"]);
        let values =
            &["sum(bag)", "max(bag)", "min(bag)", "size", "product(bag)", "sum(x^2 for x in bag)", "moves"];
        (
            format!("{start}\nmove {guard}take a, b put {}{second}", one(rng, &put)),
            values,
            &["size = 1", "stuck", "size = 2", "all equal bag", "some bag = 0"],
        )
    } else {
        let start = one(
            rng,
            &[
                "count x = 3, y = 2",
                "int x in -3..5 = 1, y in 0..4 = 4",
                "int x in 0..4 = any, y in 0..3 = any\nrequire x != y",
                "mod 4 x = 1\ncount y = 5",
            ],
        );
        let effects = [
            "x -> y",
            "2 y -> x",
            "x += 1, y -= 2",
            "x /= 2",
            "x := gcd(x, y)",
            "swap x, y",
            "y := x mod 3",
            "x -= y",
            "y -= 1, x *= 2",
            "y := digitsum(7*y) div 2",
        ];
        let moves = (0..rng.usize(1..3)).map(|_| {
            format!("\nmove {}{}", one(rng, &["", "", "if x > y: ", "if x*y > 1: "]), one(rng, &effects))
        });
        (
            start.to_owned() + &moves.collect::<String>(),
            &["x", "x + 2*y", "x*y", "abs(x - y)", "x/2", "moves"],
            &["stuck", "y = 0", "x = y", "x > 2"],
        )
    }
}

/// A text, and the words that its question opens with.
pub fn random_question(rng: &mut Rng) -> (String, &'static str) {
    let (rules, values, conditions) = process(rng);
    let aim = one(rng, &["find", "find", "most", "least", "goal forever"]);
    let asked = if aim == "goal forever" {
        aim.to_owned()
    } else {
        format!("{aim} {} when {}", one(rng, values), one(rng, conditions))
    };
    (format!("{rules}\n{asked}"), aim)
}

/// The value of each goal and whether some play comes back, unless there are too many positions.
fn search(text: &str, is_forever: bool) -> Option<(BTreeSet<Exact>, bool)> {
    let mut interpreter = Interpreter::new(text, &BTreeMap::new()).unwrap();
    let pairs = (0..5).flat_map(|x| (0..4).map(move |y| vec![Exact::from(x), Exact::from(y)]));
    let starts = if text.contains("any") { pairs.collect() } else { vec![Vec::new()] };
    let allowed = starts.iter().filter_map(|start| {
        let broken = interpreter.start_with(start).ok()?;
        broken.map_or(Some(interpreter.position().clone()), |_| None)
    });
    let (mut pending, mut next, mut values) =
        (Vec::from_iter(allowed), HashMap::<Position, Vec<Position>>::new(), BTreeSet::new());
    while let Some(position) = pending.pop() {
        if next.contains_key(&position) {
            continue;
        }
        interpreter.go_to(position.clone());
        values.extend(if is_forever { None } else { interpreter.sought().ok()? });
        let moves =
            interpreter.moves(100_000, &mut |_| 0).ok().filter(|moves| moves.is_whole && next.len() < 150)?;
        let after = Vec::from_iter(moves.found.into_iter().map(|(_, after)| after));
        pending.extend(after.clone());
        next.insert(position, after);
    }
    while let Some(end) = next
        .iter()
        .find(|(_, after)| after.iter().all(|one| !next.contains_key(one)))
        .map(|(end, _)| end.clone())
    {
        next.remove(&end);
    }
    Some((values, !next.is_empty()))
}

#[test]
fn every_answer_agrees_with_a_search() {
    let wanted = std::env::var("IMPASSE_PUZZLES").map_or(150, |count| count.parse().unwrap());
    let (mut rng, mut kinds) = (Rng::with_seed(15), BTreeMap::<String, usize>::new());
    while kinds.values().sum::<usize>() < wanted {
        let (text, aim) = random_question(&mut rng);
        let Some((puzzle, (values, has_cycle))) =
            Moves::new(&text).ok().and_then(|puzzle| Some((puzzle, search(&text, aim == "goal forever")?)))
        else {
            continue;
        };
        let answer = puzzle
            .solve(&Options::default().time_limit(Duration::from_secs(60)))
            .unwrap_or_else(|error| panic!("{text}: {error}"));
        let found: Value = serde_json::from_str(&answer.to_json()).unwrap();
        let is_possible = if aim == "goal forever" { has_cycle } else { !values.is_empty() };
        assert_eq!(found["verdict"], if is_possible { "possible" } else { "impossible" }, "{text}");
        match aim {
            "find" => assert_eq!(found["values"], json!(values), "{text}"),
            "most" => assert_eq!(found["best"], json!(values.last()), "{text}"),
            "least" => assert_eq!(found["best"], json!(values.first()), "{text}"),
            _ => {}
        }
        *kinds.entry(found["proof"]["kind"].to_string()).or_default() += 1;
    }
    assert!(kinds.len() >= 4 && kinds.values().all(|&count| count < wanted * 9 / 10), "{kinds:?}");
}
