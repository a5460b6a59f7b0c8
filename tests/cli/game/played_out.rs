//! The solver and the checker against playing every game out.

use std::collections::HashMap;

use impasse::Game;
use serde_json::{Value, json};

use super::{names, solved};

/// A small game as the set of neighbours of each vertex.
struct Small {
    names: Vec<String>,
    neighbours: Vec<u32>,
    known: HashMap<(usize, u32), bool>,
}

impl Small {
    fn new(names: Vec<String>, joins: impl Fn(usize, usize) -> bool) -> Self {
        let all = 0..names.len();
        let of = |one| {
            all.clone().filter(|&other| joins(one, other) || joins(other, one)).map(|other| 1 << other).sum()
        };
        Self { neighbours: all.clone().map(of).collect(), names, known: HashMap::new() }
    }

    /// The game of a certificate that the checker has accepted.
    fn of(puzzle: &Value) -> Self {
        let Some(n) = puzzle["n"].as_str() else {
            let (vertices, edges) = (names(&puzzle["vertices"]), puzzle["edges"].as_array().unwrap());
            let joins = |one: usize, other: usize| edges.contains(&json!([vertices[one], vertices[other]]));
            return Self::new(vertices.iter().map(|&name| name.into()).collect(), joins);
        };
        let is_step =
            |by: usize| puzzle["game"] == "juniper" || (2..by).all(|factor| !by.is_multiple_of(factor));
        let joins = |one: usize, other: usize| {
            (other + 1).is_multiple_of(one + 1) && is_step((other + 1) / (one + 1))
        };
        Self::new((1..=n.parse().unwrap()).map(|number: u32| number.to_string()).collect(), joins)
    }

    /// Whether the player who moves to `vertex` wins.
    fn wins(&mut self, vertex: usize, visited: u32) -> bool {
        if let Some(&wins) = self.known.get(&(vertex, visited)) {
            return wins;
        }
        let (then, neighbours) = (visited | 1 << vertex, self.neighbours[vertex]);
        let wins =
            !(0..self.names.len()).any(|next| (neighbours & !then) >> next & 1 == 1 && self.wins(next, then));
        self.known.insert((vertex, visited), wins);
        wins
    }

    /// The winner and the winning moves.
    fn solve(&mut self, puzzle: &Value) -> (&'static str, Vec<String>) {
        let list = |key: &str| puzzle.get(key).map(names);
        let index = |name: &&str| self.names.iter().position(|known| known == name).unwrap();
        let played: Vec<usize> = list("after").unwrap_or_default().iter().map(index).collect();
        let visited: u32 = played.iter().map(|vertex| 1 << vertex).sum();
        let mut winning = Vec::new();
        for (vertex, name) in self.names.clone().into_iter().enumerate() {
            let is_legal = match played.last() {
                Some(&last) => (self.neighbours[last] & !visited) >> vertex & 1 == 1,
                None => {
                    (puzzle["n"].is_null() || vertex % 2 == 1)
                        && list("allowed").is_none_or(|allowed| allowed.contains(&name.as_str()))
                }
            };
            if is_legal && self.wins(vertex, visited) {
                winning.push(name);
            }
        }
        (if winning.is_empty() == (played.len() % 2 == 1) { "first" } else { "second" }, winning)
    }
}

/// A graph of triangles, pentagons and single edges, or a game on numbers, part-way through.
fn random_game(random: &mut fastrand::Rng) -> Game {
    let size = random.usize(2..=12);
    let mut text: String = (1..=size).map(|vertex| format!("{vertex}\n")).collect();
    for _ in 0..random.usize(..=size / 2 + 1) {
        let cycle: Vec<usize> =
            (0..[2, 3, 3, 5][random.usize(..4)]).map(|_| random.usize(1..=size)).collect();
        text.extend((0..cycle.len()).map(|at| format!("{} {}\n", cycle[at], cycle[(at + 1) % cycle.len()])));
    }
    let mut game = match random.u8(..5) {
        0 => Game::blackboard(size as u64 + 8).unwrap(),
        1 => Game::juniper(size as u64 + 4).unwrap(),
        _ => Game::graph(&text).unwrap(),
    };
    if random.u8(..4) == 0 {
        game = game.allow(&format!("2,{}", 2 * random.usize(1..=size / 2))).unwrap();
    }
    for _ in 0..random.usize(..10) {
        game = game.clone().after(&random.usize(1..=size).to_string()).unwrap_or(game);
    }
    game.after("").unwrap()
}

#[test]
fn winners_and_winning_moves_agree_with_playing_the_game_out() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..1500 {
        let found = solved(random_game(&mut random));
        let (winner, moves) = Small::of(&found["puzzle"]).solve(&found["puzzle"]);
        assert_eq!((&found["verdict"], &found["winning_moves"]), (&json!(winner), &json!(moves)), "{found}");
    }
}

#[test]
fn boards_agree_with_playing_the_game_out() {
    type Leaps = fn(usize, usize) -> bool;
    let pieces: [(&str, Leaps); 3] = [
        ("knight", |down, right| down * right == 2),
        ("king", |down, right| down.max(right) == 1),
        ("bishop", |down, right| down == right),
    ];
    for ((piece, leaps), (rows, columns)) in
        pieces.into_iter().flat_map(|piece| [(2, 5), (3, 3), (3, 4), (3, 5)].map(|size| (piece, size)))
    {
        let name = |at: usize| format!("{}{}", char::from(b'a' + (at % columns) as u8), rows - at / columns);
        let joins = |one: usize, other: usize| {
            leaps((one / columns).abs_diff(other / columns), (one % columns).abs_diff(other % columns))
        };
        let (_, openings) = Small::new((0..rows * columns).map(name).collect(), joins).solve(&json!({}));
        let found = solved(Game::board(&format!("{rows}x{columns}"), piece).unwrap().openings());
        assert_eq!(found["openings"], json!(openings), "{piece} {rows}x{columns}");
    }
}

/// Changes one thing somewhere inside a value.
fn mutate(value: &mut Value, random: &mut fastrand::Rng) {
    match value {
        Value::Object(keys) => {
            let key = random.choice(keys.keys().cloned().collect::<Vec<_>>()).unwrap();
            if random.u8(..6) == 0 && keys.len() > 1 {
                drop(keys.remove(&key))
            } else {
                mutate(&mut keys[&key], random)
            }
        }
        Value::Array(items) if !items.is_empty() => match (random.u8(..5), random.usize(..items.len())) {
            (0, at) => drop(items.remove(at)),
            (1, at) => items.push(items[at].clone()),
            (_, at) => mutate(&mut items[at], random),
        },
        Value::Array(items) => items.push(json!(random.u8(..14).to_string())),
        _ if random.u8(..5) > 0 => *value = json!(random.u8(..22).to_string()),
        _ => *value = json!(["-1", "4294967298", "18446744073709551615", "", "juniper"][random.usize(..5)]),
    }
}

#[test]
fn no_mutated_certificate_proves_a_falsehood() {
    let mut random = fastrand::Rng::with_seed(2);
    let mut accepted = 0;
    for _ in 0..crate::mutation::rounds(500) {
        let game = random_game(&mut random);
        let trap = solved(game.clone().method("prime-graph").unwrap());
        let found = if trap["verdict"] == "unknown" { solved(game) } else { trap };
        for _ in 0..100 {
            let mut forged = json!({"format": 1, "puzzle": found["puzzle"], "proof": found["proof"]});
            for _ in 0..random.u8(1..=3) {
                mutate(&mut forged[if random.bool() { "puzzle" } else { "proof" }], &mut random);
            }
            forged["verdict"] = json!(if random.bool() { "first" } else { "second" });
            let is_small = forged["puzzle"]["n"].as_str().is_none_or(|n| n.len() <= 2);
            if impasse::check(&forged.to_string()).is_ok() && is_small {
                let (winner, moves) = Small::of(&forged["puzzle"]).solve(&forged["puzzle"]);
                assert_eq!(forged["verdict"], winner, "{forged}");
                assert!(
                    forged["proof"]["opening"].as_str().is_none_or(|name| moves.contains(&name.into())),
                    "{forged}"
                );
                accepted += 1;
            }
        }
    }
    assert!(accepted > 500, "{accepted}");
}

/// Traps need games too large to play out, so here the judge is the matching, which was tested above.
#[test]
fn no_mutated_trap_proves_a_falsehood() {
    let mut random = fastrand::Rng::with_seed(3);
    let mut accepted = 0;
    for n in 119..200 {
        let trap = solved(Game::blackboard(n).unwrap());
        let opening = trap["proof"]["opening"].as_str().unwrap();
        for _ in 0..100 {
            let (mut forged, n) = (trap.clone(), random.u64(n - 60..n + 60));
            forged["puzzle"]["n"] = json!(n.to_string());
            forged["puzzle"]["game"] = json!(if random.u8(..4) == 0 { "juniper" } else { "blackboard" });
            (0..random.u8(..3)).for_each(|_| mutate(&mut forged["proof"]["pairs"], &mut random));
            if impasse::check(&forged.to_string()).is_ok() {
                let game = if forged["puzzle"]["game"] == "juniper" {
                    Game::juniper(n)
                } else {
                    Game::blackboard(n)
                };
                let truth = solved(game.unwrap().allow(opening).unwrap().method("matching").unwrap());
                assert_eq!(truth["verdict"], "first", "{forged}");
                accepted += 1;
            }
        }
    }
    assert!(accepted > 100, "{accepted}");
}
