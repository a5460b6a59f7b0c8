//! Small games against a plain minimax over the reference interpreter, and each strategy against every opponent.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::time::Duration;

use fastrand::Rng;
use impasse::{Moves, Options, Theorem, Verdict};
use impasse_puzzle::Certificate;
use impasse_puzzle::moves::{Ending, Interpreter, Player, Position, Puzzle, State};
use impasse_puzzle::play::verdict;
use impasse_read::{Source, read_certificate};
use impasse_show::play::{Move, Strategy, listed, read_move};

struct Minimax<'a> {
    interpreter: Interpreter<'a>,
    is_misere: bool,
    /// Whether the player to move wins, or `None` while that is being worked out.
    known: HashMap<(Position, Player), Option<bool>>,
    most: usize,
}

impl Minimax<'_> {
    /// `None` if play may come round, or the game is too large.
    fn wins(&mut self, position: Position, player: Player) -> Option<bool> {
        if let Some(&known) = self.known.get(&(position.clone(), player)) {
            return known;
        }
        (self.known.len() < self.most).then_some(())?;
        self.known.insert((position.clone(), player), None);
        self.interpreter.go_to(position.clone());
        let mut moves = self.interpreter.moves(20_000, &mut |_| 0).ok().filter(|moves| moves.is_whole)?.found;
        moves.retain(|(played, _)| self.interpreter.is_open_to(played, player));
        let mut wins = self.is_misere && moves.is_empty();
        for (_, next) in moves {
            wins |= !self.wins(next, player.other())?;
        }
        self.known.insert((position, player), Some(wins));
        Some(wins)
    }
}

fn minimax(text: &str, set: BTreeMap<String, i64>, most: usize) -> Option<Verdict> {
    let puzzle = impasse_read::moves::read_puzzle(&Source::new("the puzzle", text), set).ok()?;
    winner(&puzzle, most)
}

/// Who wins a game of at most so many positions.
pub fn winner(puzzle: &Puzzle, most: usize) -> Option<Verdict> {
    let (interpreter, is_misere) = (puzzle.interpreter().ok()?, puzzle.system().play == Some(Ending::Misere));
    let start = interpreter.position().clone();
    let mut minimax = Minimax { interpreter, is_misere, known: HashMap::new(), most };
    Some(verdict(if minimax.wins(start, Player::First)? { Player::First } else { Player::Second }))
}

/// Plays a certificate's strategy against every opponent, and reads back the name of each reply.
fn play_out(json: &str, text: &str) {
    let Ok(Certificate::Play(claim)) = read_certificate(&Source::new("the certificate", json)) else {
        panic!("{text}")
    };
    let (system, strategy) = (claim.puzzle.system(), Strategy::new(&claim.puzzle, claim.finding().unwrap()));
    let (winner, is_misere) = (strategy.winner, text.contains("misere"));
    let answer = |state: &State, last: Option<&Move>| {
        let reply = strategy.reply(state, last);
        assert!(
            reply.is_some() || (is_misere && listed(system, state, winner, 1).0.is_empty()),
            "{text}\nat {state:?}"
        );
        reply
    };
    let opening = (winner == Player::First).then(|| answer(&system.start, None));
    if let Some(Some(made)) = &opening {
        let name = Source::new("the move", made.name(system));
        let read = read_move(system, &system.start, winner, &name, name.text());
        assert_eq!(read.ok().map(|read| read.after).as_ref(), Some(&made.after), "{text}\n{}", name.text());
    }
    let mut pending =
        Vec::from_iter(opening.map_or(Some(system.start.clone()), |made| made.map(|made| made.after)));
    let mut seen = HashSet::new();
    while let Some(state) = pending.pop() {
        let (moves, is_whole) = listed(system, &state, winner.other(), usize::MAX);
        assert!(is_whole && !(is_misere && moves.is_empty()), "{text}\nat {state:?}");
        let replies = moves.iter().filter_map(|made| answer(&made.after, Some(made)));
        pending.extend(replies.map(|reply| reply.after).filter(|next| seen.insert(next.clone())));
    }
}

/// Holds the answer to a game of at most so many positions, and returns its kind of proof.
pub fn compare(text: &str, most: usize) -> Option<String> {
    let meant = minimax(text, BTreeMap::new(), most)?;
    let options = Options::default().time_limit(Duration::from_secs(60));
    let answer = Moves::new(text).unwrap().solve(&options).unwrap_or_else(|error| panic!("{text}\n{error}"));
    // The compiled moves cannot be listed where a range has an end that is not linear.
    if answer.to_json().contains("could not list every move") {
        return None;
    }
    assert_eq!(answer.verdict(), meant, "{text}");
    assert!(answer.to_string().contains("player wins") && answer.to_svg().starts_with("<svg"));
    let json = answer.to_json();
    assert_eq!(impasse::check(&json).unwrap().verdict(), meant, "{text}");
    play_out(&json, text);
    Some(serde_json::from_str::<serde_json::Value>(&json).unwrap()["proof"]["kind"].as_str()?.to_owned())
}

pub fn random_game(rng: &mut Rng) -> String {
    let [a, b, c] = [(); 3].map(|()| rng.i64(1..6));
    let (rows, columns, ending) =
        (rng.usize(1..4), rng.usize(2..5), ["normal", "normal", "misere"][rng.usize(..3)]);
    let mut cell = || if rng.usize(..8) == 0 { '#' } else { '.' };
    let board = Vec::from_iter((0..rows).map(|_| String::from_iter((0..columns).map(|_| cell())))).join("/");
    let rules = match rng.usize(..14) {
        0 => format!("count s = {}\nmove for k in {a}, {b}, {}: s -= k", 5 * c + a, c + 3),
        1 => format!(
            "count s = {}\nmove by first for k in 1, {a}: s -= k\nmove by second for k in {b}, {c}: s -= k",
            9 + c
        ),
        2 => format!("row 3 of count h = {a} {b} {c}\nmove for i in h for k in 1..h[i]: h[i] -= k"),
        3 => format!("count x = {}, y = {c}\nmove x -= {a}\nmove y -= 1\nmove x -= 1, y -= {b}", a + b),
        4 => format!("board \"{board}\"\nmove \"..\" -> \"##\" in any direction"),
        5 => format!("board \"{board}\"\nmove by first \"..\" -> \"##\"\nmove by second \"./.\" -> \"#/#\""),
        6 => format!("board \"{}\"\nmove \"K.\" -> \"xK\" in any direction", board.replacen('.', "K", 1)),
        7 => format!("bag {a} {b} {c}\nmove for k in 1..h if {}*k < h: take h put k, h - k", 1 + a % 2),
        8 => format!(
            "{} {} of bit p = 1\nmove for S in runs(p, {a}), runs(p, 2) if all S = 1: S := 0",
            ["row", "ring"][rows % 2],
            b + 4
        ),
        9 => format!("count t = 0\nmove for k in 1..{} if t < {}: t += k", a + 1, 10 + b),
        10 => format!("count x = {a}, y = {}\nmove x -> y\nmove y -= 1\nmove x -= {c}", b + c),
        11 => format!(
            "row 4 of count a = 0 {} {} {}\nmove for i in 1..3 for k in 1..a[i]: a[i] -= k, a[i-1] += k",
            a / 2,
            b / 2,
            c / 2
        ),
        12 => format!("bag {a} {b} {c}\nmove for k in 0..h-1: take h put k"),
        _ => format!(
            "row 8 of bit seen = 0\nint at = {a}\nmove for i in seen if seen[i] = 0 and abs(i - at) in {b} {c}: seen[i] := 1, at := i"
        ),
    };
    format!("{rules}\nplay {ending}\n")
}

#[test]
fn small_games_agree_with_minimax_and_their_strategies_beat_every_opponent() {
    let mut rng = Rng::with_seed(1);
    let kinds: BTreeSet<String> = (0..200).filter_map(|_| compare(&random_game(&mut rng), 1_500)).collect();
    let all =
        ["grundy", "heap-length", "heap-nim", "length", "losing", "nim", "pairing", "symmetry", "table"];
    assert_eq!(Vec::from_iter(kinds), all);
}

#[test]
fn theorems_and_their_instances_agree_with_minimax() {
    for rules in [
        "count s = n\nmove for k in 1, 3, 4: s -= k\nplay normal",
        "count s = 2*n + 1\nmove for k in 2, 5: s -= k\nplay misere",
        "count t = 0\nmove for k in 1..3 if t + k <= n: t += k\nplay misere",
        "count x = n, y = 4\nmove for k in 1..x: x -= k\nmove for k in 1..y: y -= k\nplay normal",
        "row 3 of count h = n 2 3\nmove for i in h for k in 1..h[i]: h[i] -= k\nplay misere",
        "count x = n\nmove for k in 1, 3: x -= k\nplay normal",
        "bag n 3\nmove for k in 1..n+3 if k < h: take h put k, h - k\nplay normal",
        "bag n 2 3\nmove for k in 1..h: take h put h - k\nplay misere",
        "count t = 0\nmove for k in 1..10 if t < n: t += k\nplay normal",
        "count x = n, y = n + 1\nmove for k in 1..x: x -= k\nmove for k in 1..y: y -= k\nplay normal",
        "ring n of bit p = 1\nmove for S in runs(p, 2) if all S = 1: S := 0\nplay normal",
        "row n of bit p = 0\nmove for i in p if p[i] = 0 and p[i+1] = 0: p[i] := 1, p[i+1] := 1\nplay normal",
    ] {
        let text = format!("param n >= 1\n{rules}\n");
        let theorem =
            impasse::prove(impasse::question::MovesQuestion::new(text.as_str()), &Options::default())
                .unwrap();
        assert!(Theorem::check(&theorem.to_json()).unwrap().is_complete(), "{text}");
        for n in 1..10 {
            let meant = minimax(&text, [("n".to_owned(), n)].into(), 5_000).unwrap();
            assert_eq!(theorem.verdict_at(&[("n", n)]).unwrap(), meant, "{text}at {n}");
            assert_eq!(
                theorem.at(&[("n", n)]).unwrap_or_else(|error| panic!("{text}at {n}: {error}")).verdict(),
                meant
            );
        }
    }
}
