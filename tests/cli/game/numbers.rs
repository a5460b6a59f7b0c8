//! The blackboard game and Juniper Green.

use impasse::Game;
use impasse_puzzle::game::is_prime;
use serde_json::json;

use super::{names, solved};
use crate::run::{answer, impasse, rows};

type Maker = fn(u64) -> Result<Game, impasse::Error>;
const GAMES: [(&str, Maker); 2] = [("blackboard.tsv", Game::blackboard), ("juniper.tsv", Game::juniper)];

#[test]
fn every_case_has_its_winner_and_its_openings() {
    for (file, make) in GAMES {
        for row in rows(file) {
            let game = make(row[0].parse().unwrap()).unwrap();
            let listed = solved(game.clone().openings());
            assert_eq!(listed["verdict"], row[1], "{file} {}", row[0]);
            assert_eq!(names(&listed["openings"]).join(","), row[2], "{file} {}", row[0]);
            assert_eq!(solved(game)["verdict"], row[1], "{file} {}", row[0]);
        }
    }
}

#[test]
fn each_single_opening_is_judged_as_the_cases_say() {
    for (file, make) in GAMES {
        for row in rows(file).iter().step_by(13) {
            let n = row[0].parse().unwrap();
            for opening in (2..=n).step_by(2).map(|opening: u64| opening.to_string()) {
                let wins = row[2].split(',').any(|winning| winning == opening);
                let found = solved(make(n).unwrap().allow(&opening).unwrap());
                assert_eq!(found["verdict"] == "first", wins, "{file} {n} {opening}");
            }
        }
    }
}

#[test]
fn each_trap_applies_where_it_should() {
    let fails = |method: &str| -> Vec<u64> {
        let verdict = |n| solved(Game::blackboard(n).unwrap().method(method).unwrap())["verdict"].clone();
        (1..=400).filter(|&n| verdict(n) == "unknown").collect()
    };
    assert_eq!(fails("semiprime").last(), Some(&176));
    let prime_graph = fails("prime-graph");
    assert_eq!((1..).find(|n| !prime_graph.contains(n)), Some(39));
    assert_eq!(prime_graph.last(), Some(&118));
    assert_eq!(impasse(&["game", "blackboard", "12", "--method", "semiprime"]).status, 3);
}

#[test]
fn both_traps_reach_the_largest_n() {
    for game in ["blackboard", "juniper"] {
        for method in ["semiprime", "prime-graph"] {
            assert_eq!(answer(&["game", game, "10^18", "--method", method])["verdict"], "first");
        }
    }
}

#[test]
fn advice_carries_a_huge_game_to_its_end() {
    let mut random = fastrand::Rng::with_seed(1);
    for round in 0..24 {
        let game = GAMES[round % 2].1(random.u64(30_000_000..=10_u64.pow(8 + round as u32 % 11))).unwrap();
        let mut moves: Vec<String> = Vec::new();
        loop {
            let advice = solved(game.clone().after(&moves.join(",")).unwrap());
            assert_eq!(advice["verdict"], "first", "{advice}");
            let choices =
                names(&advice[if moves.len().is_multiple_of(2) { "winning_moves" } else { "legal_moves" }]);
            let Some(choice) = random.choice(choices) else { break };
            moves.push(choice.to_owned());
        }
        assert_eq!(moves.len() % 2, 1);
    }
}

#[test]
fn a_trap_in_mid_game_agrees_with_the_matching() {
    let mut random = fastrand::Rng::with_seed(2);
    let mut decided = 0;
    for round in 0..150 {
        let n = random.u64(40..400);
        let game = GAMES[round % 2].1(n).unwrap();
        let mut moves = vec![
            2 * random.choice((n / 4 + 1..=n / 2).filter(|&p| is_prime(p)).collect::<Vec<_>>()).unwrap(),
        ];
        for _ in 0..6 {
            let list: Vec<String> = moves.iter().map(u64::to_string).collect();
            let position = game.clone().after(&list.join(",")).unwrap();
            let trap = solved(position.clone().method("prime-graph").unwrap());
            if trap["verdict"] != "unknown" {
                let whole = solved(position);
                assert_eq!(
                    (&trap["verdict"], &trap["legal_moves"]),
                    (&whole["verdict"], &whole["legal_moves"])
                );
                decided += 1;
            }
            let last = moves[moves.len() - 1];
            let follows = |next: u64| {
                last.max(next).is_multiple_of(last.min(next)) && is_prime(last.max(next) / last.min(next))
            };
            let legal: Vec<u64> = (1..=n).filter(|next| follows(*next) && !moves.contains(next)).collect();
            let Some(next) = random.choice(legal) else { break };
            moves.push(next);
        }
    }
    assert!(decided > 200, "{decided}");
}

#[test]
fn a_huge_position_outside_the_strategy_is_unknown() {
    assert_eq!(impasse(&["game", "blackboard", "10^18", "--after", "8"]).status, 3);
}

#[test]
fn advice_gives_the_winning_moves_or_else_the_legal_ones() {
    let losing = answer(&["game", "blackboard", "12", "--after", "8,4,12"]);
    assert_eq!((&losing["verdict"], &losing["to_move"]), (&json!("first"), &json!("second")));
    assert_eq!((&losing["winning_moves"], &losing["legal_moves"]), (&json!([]), &json!(["6"])));
    assert_eq!(
        answer(&["game", "blackboard", "12", "--after", ""])["winning_moves"],
        json!(["2", "8", "12"])
    );
}

#[test]
fn the_large_matching_has_the_size_that_other_programs_find() {
    let found = solved(Game::blackboard(1_000_000).unwrap().method("matching").unwrap());
    assert_eq!(found["proof"]["pairs"].as_array().unwrap().len(), 432_455);
}

#[test]
fn both_primality_tests_agree_with_division_and_see_through_pseudoprimes() {
    for test in [is_prime, impasse_algo::primes::is_prime] {
        for number in 0..30_000_u64 {
            assert_eq!(test(number), number > 1 && (2..=number.isqrt()).all(|factor| number % factor != 0));
        }
        let composites = [3_215_031_751, 341_550_071_728_321, 3_825_123_056_546_413_051, u64::MAX];
        assert!(!composites.into_iter().any(test));
        assert!([407_521, 299_210_837, (1 << 61) - 1, u64::MAX - 58].into_iter().all(test));
    }
}

#[test]
fn bad_questions_are_refused_with_their_cause() {
    for (arguments, cause) in [
        (&["0"][..], "not a whole number from 1 up"),
        (&["-4"], "not a whole number from 1 up"),
        (&["1,5"], "not a whole number from 1 up"),
        (&["10^19"], "past the limit"),
        (&["10^9", "--openings"], "past the limit"),
        (&["10^9", "--method", "matching"], "past the limit"),
        (&["12", "--opening", "7"], "the opening is an even number"),
        (&["12", "--opening", "14"], "from 1 to 12"),
        (&["12", "--after", "8,3"], "column 3: 3 cannot follow 8"),
        (&["12", "--after", "8,4,8"], "column 5: 8 has been played already"),
        (&["12", "--allow", "2,4", "--after", "8"], "not among the allowed openings"),
        (&["12", "--play", "--json"], "--after with --json"),
    ] {
        let message = impasse(&[&["game", "blackboard"], arguments].concat()).refused();
        assert!(message.contains(cause), "{message}");
    }
}
