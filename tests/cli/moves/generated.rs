//! Small random puzzles against a plain breadth-first search, which shares no code with the compiler.

use std::collections::{BTreeMap, VecDeque};

use fastrand::Rng;
use impasse::{Moves, Options};
use impasse_puzzle::moves::{Encoding, Fact, Invariant, Keeps, Proof, Puzzle, encode};
use serde_json::Value;

use super::compiled::{passes, read, successors};

const NAMES: [&str; 3] = ["x", "y", "z"];
type State = [i64; 3];

/// A coefficient for each cell, and a constant.
struct Affine([i64; 4]);

impl Affine {
    fn random(random: &mut Rng, density: u32) -> Self {
        let mut numbers = [0; 4].map(|_| if random.u32(..10) < density { random.i64(-2..=2) } else { 0 });
        numbers[3] = random.i64(-3..=3);
        Self(numbers)
    }

    fn text(&self) -> String {
        let [x, y, z, constant] = self.0;
        format!("({x}*x + {y}*y + {z}*z + {constant})")
    }

    fn value(&self, state: State) -> i64 {
        (0..3).map(|cell| self.0[cell] * state[cell]).sum::<i64>() + self.0[3]
    }
}

/// A comparison of one of five kinds.
struct Test(Affine, usize);

impl Test {
    fn random(random: &mut Rng) -> Self {
        let mut form = Affine::random(random, 5);
        // A constant that does not divide exactly would be an error, and not just false.
        form.0[random.usize(..3)] = [-2, -1, 1, 2][random.usize(..4)];
        Self(form, random.usize(..5))
    }
    fn text(&self) -> String {
        self.0.text() + [" >= 0", " = 0", " != 0", " mod 3 = 1", " / 2 < 1"][self.1]
    }

    fn holds(&self, state: State) -> bool {
        let value = self.0.value(state);
        [value >= 0, value == 0, value != 0, value.rem_euclid(3) == 1, value % 2 == 0 && value / 2 < 1]
            [self.1]
    }
}

/// A cell, whether it is set and not added to, and by what.
type Effect = (usize, bool, Affine);

struct Case {
    /// The number of values of each cell, and whether it wraps.
    cells: [(i64, bool); 3],
    start: State,
    /// Each a guard and its effects.
    moves: Vec<(Option<Test>, Vec<Effect>)>,
    goal: (State, Option<Test>),
    after: Option<u64>,
}

impl Case {
    fn random(random: &mut Rng) -> Self {
        let cells = [0; 3].map(|_| (random.i64(2..=6), random.bool()));
        let test = |random: &mut Rng| (random.u32(..3) == 0).then(|| Test::random(random));
        let effect = |random: &mut Rng, cell: usize| {
            random.bool().then(|| (cell, random.u32(..5) == 0, Affine::random(random, 1)))
        };
        let moves = (0..random.usize(1..=4))
            .map(|_| (test(random), (0..3).filter_map(|cell| effect(random, cell)).collect()))
            .collect();
        let [start, goal] = [0; 2].map(|_| cells.map(|(size, _)| random.i64(0..size)));
        Self {
            cells,
            start,
            moves,
            goal: (goal, test(random)),
            after: (random.u32(..5) == 0).then(|| random.u64(0..6)),
        }
    }

    fn text(&self) -> String {
        let mut lines = Vec::new();
        for ((name, (size, wraps)), start) in NAMES.iter().zip(self.cells).zip(self.start) {
            lines.push(if wraps {
                format!("mod {size} {name} = {start}")
            } else {
                format!("int {name} in 0..{size} - 1 = {start}")
            });
        }
        for (guard, effects) in &self.moves {
            let effects = effects.iter().map(|(cell, sets, by)| {
                format!("{} {}= {}", NAMES[*cell], if *sets { ':' } else { '+' }, by.text())
            });
            let effects = Some(effects.collect::<Vec<_>>().join(", "))
                .filter(|text| !text.is_empty())
                .unwrap_or("x += 0".to_owned());
            lines.push(format!(
                "move {}{effects}",
                guard.as_ref().map_or(String::new(), |guard| format!("if {}: ", guard.text()))
            ));
        }
        let ([x, y, z], other) = &self.goal;
        let other = other.as_ref().map_or(String::new(), |test| format!(" or x = {y} and {}", test.text()));
        let after = self.after.map_or(String::new(), |moves| format!(" after {moves} moves"));
        lines.push(format!("goal x = {x} and y = {y} and z = {z}{other}{after}"));
        lines.join("\n")
    }

    fn shortest(&self) -> Option<u64> {
        let (mut seen, mut pending) = (BTreeMap::new(), VecDeque::from([(self.start, 0)]));
        while let Some((state, length)) = pending.pop_front() {
            if seen.insert((state, self.after.map(|_| length)), ()).is_some()
                || self.after.is_some_and(|most| length > most)
            {
                continue;
            }
            let (point, other) = &self.goal;
            let wanted = if self.cells[0].1 { point[1] % self.cells[0].0 } else { point[1] };
            let is_goal =
                state == *point || other.as_ref().is_some_and(|test| state[0] == wanted && test.holds(state));
            if is_goal && self.after.is_none_or(|moves| moves == length) {
                return Some(length);
            }
            for (_, effects) in
                self.moves.iter().filter(|(guard, _)| guard.as_ref().is_none_or(|guard| guard.holds(state)))
            {
                let mut next = state;
                for (cell, sets, by) in effects {
                    let (value, (size, wraps)) =
                        (by.value(state) + if *sets { 0 } else { state[*cell] }, self.cells[*cell]);
                    next[*cell] = if wraps { value.rem_euclid(size) } else { value };
                }
                pending.extend(
                    (0..3)
                        .all(|cell| (0..self.cells[cell].0).contains(&next[cell]))
                        .then_some((next, length + 1)),
                );
            }
        }
        None
    }
}

#[test]
fn the_solver_agrees_with_breadth_first_search() {
    let (mut random, mut solvable) = (Rng::with_seed(4), 0);
    for _ in 0..300 {
        let case = Case::random(&mut random);
        let answer = Moves::new(&case.text()).unwrap().shortest().solve(&Options::default());
        let answer = answer.unwrap_or_else(|error| panic!("{}\n{error}", case.text()));
        let found: Value = serde_json::from_str(&answer.to_json()).unwrap();
        assert_eq!(
            (answer.is_complete(), found["shortest"].as_u64()),
            (true, case.shortest()),
            "{}",
            case.text()
        );
        assert!(answer.to_string().contains("Checked: "));
        solvable += usize::from(case.shortest().is_some());
    }
    assert!((30..270).contains(&solvable), "{solvable}");
}

/// Facts that mostly hold at the start, or else are to be followed backwards, with now and then a wild number.
fn forge(random: &mut Rng, puzzle: &Puzzle, encodings: &[Option<Encoding>]) -> Option<Proof> {
    let encoding = *random.choice(encodings)?;
    let start = encode(puzzle.system(), encoding, &puzzle.system().start).ok()?;
    let number = |random: &mut Rng, small: i64| {
        if random.u32(..200) == 0 { [i64::MIN, i64::MAX, 1 << 61, -1][random.usize(..4)] } else { small }
    };
    let is_backward = random.u8(..3) == 0;
    let facts = (0..random.usize(1..=2)).map(|_| {
        let weights = start
            .iter()
            .map(|_| random.i64(-2..=2) * i64::from(random.usize(..start.len()) < 2))
            .collect::<Vec<_>>();
        let (weights, modulus) =
            (weights.into_iter().map(|weight| number(random, weight)).collect(), random.i64(0..=6));
        let mut fact = Fact { weights, keeps: Keeps::Among { modulus, values: Vec::new() } };
        let value = fact.value(&start).unwrap_or(0);
        let value = if is_backward { random.i64(0..modulus.max(3)) } else { value };
        let mut values =
            Vec::from_iter([value].into_iter().chain(random.bool().then(|| random.i64(0..=modulus))));
        values.sort_unstable();
        fact.keeps = if modulus == 0 && random.bool() {
            Keeps::AtMost { bound: number(random, value) }
        } else {
            Keeps::Among { modulus: number(random, modulus), values }
        };
        fact
    });
    let invariant = Invariant { encoding, facts: facts.collect() };
    Some(if is_backward { Proof::Backward(invariant) } else { Proof::Invariant(invariant) })
}

/// How many of some forged invariants the checker accepts.
fn accepted(random: &mut Rng, text: &str, encodings: &[Option<Encoding>]) -> usize {
    let puzzle = read(text);
    (0..90).filter_map(|_| forge(random, &puzzle, encodings)).filter(|proof| passes(&puzzle, proof)).count()
}

#[test]
fn no_forged_invariant_proves_a_solvable_puzzle_impossible() {
    let (mut random, mut honest) = (Rng::with_seed(5), 0);
    for _ in 0..600 {
        let case = Case::random(&mut random);
        let passed = accepted(&mut random, &case.text(), &[None, None, Some(Encoding::Products)]);
        assert!(passed == 0 || case.shortest().is_none(), "{}", case.text());
        honest += passed;
    }
    assert!(honest > 100, "{honest}");
}

/// Each position that play reaches is made the goal; no encoding may then rule it out.
#[test]
fn no_encoding_loses_a_move() {
    let residues = |modulus| Some(Encoding::Residues { modulus });
    let worlds = [
        (
            "word \"MI\"\nmove \"M\" x -> \"M\" x x\nmove x \"III\" y -> x \"U\" y",
            "word",
            vec![Some(Encoding::Letters)],
        ),
        (
            "bag 1 2 6 9\nmove take a, b put abs(a - b)\nmove take a put a/3, 2*a",
            "bag",
            vec![Some(Encoding::Totals), residues(2), residues(3)],
        ),
        (
            "tokens 1..4\nmove cycles (0 1 2)\nmove cycles (2 3)",
            "tokens",
            vec![Some(Encoding::Sign { token: Some(1) }), Some(Encoding::Token { token: 2 })],
        ),
        (
            "ring 4 of mod 3 c = 0 1 2 1\nmove for i in c if c[i] != c[i+1]: c[i] += c[i-1]",
            "c =",
            vec![Some(Encoding::Neighbours)],
        ),
    ];
    let mut random = Rng::with_seed(6);
    for (rules, keyword, encodings) in worlds {
        let puzzle = read(rules);
        let mut state = puzzle.system().start.clone();
        for _ in 0..6 {
            let options = [vec![state.clone()], successors(&puzzle, &state)].concat();
            state = random.choice(options).unwrap();
            let goal = match keyword {
                "word" => {
                    format!("\"{}\"", state.iter().map(|&letter| letter as u8 as char).collect::<String>())
                }
                _ => state.iter().map(|value| format!("{value} ")).collect(),
            };
            assert_eq!(
                accepted(&mut random, &format!("{rules}\ngoal {keyword} {goal}"), &encodings),
                0,
                "{rules}: {goal}"
            );
        }
    }
}
