//! What brute force finds for the puzzle of a certificate, and whether the certificate says anything against it.
//!
//! A `.puzzle` is played by the reference interpreter. A search that is cut short still refutes whatever it has found a
//! counterexample to.

use std::collections::{BTreeMap, BTreeSet, HashMap, VecDeque};

use fastrand::Rng;
use impasse::Verdict;
use impasse_puzzle::best::Aim;
use impasse_puzzle::moves::{self, Exact, Position};
use impasse_puzzle::{Certificate, tile};
use impasse_read::{Source, read_certificate};
use serde_json::{Value, json};

/// The most starts, positions and steps of the interpreter for one puzzle; and the most part-filled boards.
const STARTS: usize = 4_000;
const POSITIONS: usize = 400;
const STEPS: usize = 400_000;
const BOARDS: usize = 20_000;

#[derive(Debug, Default, Clone)]
pub struct Truth {
    /// The value of each solution that was found, which is 0 where none is sought.
    values: BTreeSet<Exact>,
    /// Whether there is no other.
    pub is_whole: bool,
    is_least: bool,
    fewest_moves: Option<usize>,
    winner: Option<Verdict>,
}

impl Truth {
    /// That of the puzzle that a certificate states. Nothing is known of a family that has a test of its own.
    pub fn of(puzzle: &Value) -> Self {
        let bare = json!({"format": 1, "puzzle": puzzle, "verdict": "unknown", "proof": null});
        let Ok(certificate) = read_certificate(&Source::new("", bare.to_string())) else {
            return Self::default();
        };
        let truth = match certificate {
            Certificate::Moves(claim) => Self::of_text(&claim.puzzle),
            Certificate::Arrange(claim) => Self::of_text(claim.puzzle.rules()),
            Certificate::Play(claim) if claim.puzzle.after().is_empty() => {
                let winner = crate::play::oracle::winner(claim.puzzle.rules(), POSITIONS);
                Some(Self { winner, is_whole: winner.is_some(), ..Self::default() })
            }
            Certificate::Tile(claim) => Self::of_tilings(&claim.puzzle, None),
            Certificate::Pack(claim) => {
                Self::of_tilings(&claim.puzzle.tilings, Some(claim.puzzle.seek.piece))
                    .map(|truth| Self { is_least: claim.puzzle.seek.aim == Aim::Least, ..truth })
            }
            Certificate::Tour(claim) if claim.puzzle.board.area() <= 14 => {
                let values = BTreeSet::from_iter(crate::tour::has_tour(puzzle).then_some(Exact::ZERO));
                Some(Self { values, is_whole: true, ..Self::default() })
            }
            _ => None,
        };
        truth.unwrap_or_default()
    }

    fn of_text(puzzle: &moves::Puzzle) -> Option<Self> {
        let (system, mut interpreter) = (puzzle.system(), puzzle.interpreter().ok()?);
        let (starts, is_whole) = starts(system, STARTS);
        let is_least = system.sought.as_ref().is_some_and(|sought| sought.aim == moves::Aim::Least);
        let mut truth = Self { is_whole, is_least, ..Self::default() };
        let mut pending = VecDeque::new();
        for start in starts {
            match interpreter.start_with(&start) {
                Ok(None) => pending.push_back((interpreter.position().clone(), 0)),
                Ok(Some(_)) => {}
                Err(_) => truth.is_whole = false,
            }
        }
        let (most, enough) = (pending.len() + POSITIONS, interpreter.work() + STEPS);
        let mut next = HashMap::<Position, Vec<Position>>::new();
        while let Some((position, made)) =
            pending.pop_front_if(|_| next.len() < most && interpreter.work() < enough)
        {
            if next.contains_key(&position) {
                continue;
            }
            interpreter.go_to(position.clone());
            match impasse_check::process::goal_value(&mut interpreter, system) {
                Ok(Some(value)) if !system.is_forever => {
                    truth.values.insert(value);
                    truth.fewest_moves.get_or_insert(made);
                }
                Ok(_) => {}
                Err(_) => truth.is_whole = false,
            }
            let mut after = Vec::new();
            if !system.statements.is_empty() {
                let moves = interpreter.moves(STEPS / 10, &mut |_| 0).unwrap_or_default();
                truth.is_whole &= moves.is_whole;
                after.extend(moves.found.into_iter().map(|(_, after)| after));
            }
            pending.extend(after.iter().map(|after| (after.clone(), made + 1)));
            next.insert(position, after);
        }
        truth.is_whole &= pending.is_empty();
        truth.values.extend((system.is_forever && has_cycle(next)).then_some(Exact::ZERO));
        Some(truth)
    }

    fn of_tilings(puzzle: &tile::Puzzle, counted: Option<usize>) -> Option<Self> {
        (puzzle.board.places() <= 128).then_some(())?;
        let mut placements = Vec::new();
        let listed = puzzle.each_placement(|piece, places| {
            placements.push((piece, places.iter().fold(0_u128, |cells, place| cells | 1 << place)));
            Ok::<(), ()>(())
        });
        let board = listed.ok().map(|()| {
            (0..128).filter(|&place| place < puzzle.board.places() && puzzle.board.has_index(place))
        })?;
        let start = (board.fold(0_u128, |cells, place| cells | 1 << place), vec![0; puzzle.pieces.len()]);
        let (mut seen, mut pending, mut values) = (BTreeSet::new(), vec![start], BTreeSet::new());
        while let Some((bare, used)) = pending.pop_if(|_| seen.len() < BOARDS) {
            let limits = |piece: usize| puzzle.pieces[piece].count.limits();
            if bare == 0
                && (0..used.len()).all(|piece| limits(piece).is_none_or(|(least, _)| used[piece] >= least))
            {
                values.insert(Exact::from(counted.map_or(0, |piece| i64::from(used[piece]))));
            }
            for &(piece, cells) in &placements {
                let has_copy = limits(piece).is_none_or(|(_, most)| used[piece] < most);
                if has_copy && cells & !bare == 0 && cells.trailing_zeros() == bare.trailing_zeros() {
                    let mut next = (bare ^ cells, used.clone());
                    next.1[piece] += u32::from(limits(piece).is_some() || counted == Some(piece));
                    pending.extend(seen.insert(next.clone()).then_some(next));
                }
            }
        }
        Some(Self { values, is_whole: pending.is_empty(), ..Self::default() })
    }

    /// The verdict, if enough was found to give one.
    pub fn verdict(&self) -> Option<Verdict> {
        let is_found = !self.values.is_empty();
        let verdict = if is_found { Verdict::Possible } else { Verdict::Impossible };
        self.winner.or((is_found || self.is_whole).then_some(verdict))
    }

    /// The key of a certificate that says something false, if one does.
    pub fn against(&self, claims: &Value) -> Option<&'static str> {
        let number = |text: &Value| text.as_str().and_then(|text| text.parse::<Exact>().ok());
        let best = if self.is_least { self.values.first() } else { self.values.last() };
        let is_better = |one: &Exact, other: &Exact| if self.is_least { one < other } else { one > other };
        let [reached, limit] = if self.is_least { ["at_most", "at_least"] } else { ["at_least", "at_most"] };
        let is_passed =
            |key: &str| number(&claims[key]).zip(best).is_some_and(|(limit, best)| is_better(best, &limit));
        let is_missed = |key: &str| {
            number(&claims[key])
                .is_some_and(|reached| self.is_whole && best.is_none_or(|best| is_better(&reached, best)))
        };
        let listed =
            claims["values"].as_array().map(|values| BTreeSet::from_iter(values.iter().filter_map(number)));
        let shortest = claims["shortest"].as_u64().filter(|_| claims["fewest"].is_object());
        let flaws = [
            (
                "verdict",
                claims["verdict"] != "unknown"
                    && self.verdict().is_some_and(|true_one| claims["verdict"] != true_one.to_string()),
            ),
            ("best", is_passed("best") || is_missed("best")),
            (limit, is_passed(limit)),
            (reached, is_missed(reached)),
            (
                "values",
                listed.is_some_and(|listed| {
                    !self.values.is_subset(&listed) || (self.is_whole && listed != self.values)
                }),
            ),
            (
                "shortest",
                shortest.zip(self.fewest_moves).is_some_and(|(claimed, found)| (found as u64) < claimed),
            ),
            ("proof", claims["proof"]["kind"] == "unlimited" && self.is_whole),
        ];
        flaws.into_iter().find(|&(_, is_false)| is_false).map(|(key, _)| key)
    }
}

/// Values for the open cells, and whether those are all. A long range is cut short, and many starts are sampled.
pub fn starts(system: &moves::System, most: usize) -> (Vec<Vec<Exact>>, bool) {
    let mut is_whole = true;
    let options = system.open.iter().map(|cell| {
        let (span, is_fraction) = (system.cells[*cell as usize].span, system.fractions.contains(cell));
        let is_short = span.width().is_some_and(|width| width <= 12) && !is_fraction;
        is_whole &= is_short;
        let low = span.low.unwrap_or(span.high.map_or(-3, |high| high.saturating_sub(12)));
        let whole = (low..=low.saturating_add(12)).filter(|&value| span.contains(value)).map(Exact::from);
        Vec::from_iter(whole.map(|value| if is_fraction { value.over(&2.into()).unwrap() } else { value }))
    });
    let options = Vec::from_iter(options);
    let all = options.iter().fold(1_usize, |all, values| all.saturating_mul(values.len()));
    let mut random = Rng::with_seed(0);
    let start = |mut code: usize| {
        let each = options.iter().map(|values| {
            let choice = if all > most { random.usize(..values.len()) } else { code % values.len() };
            code /= values.len();
            values[choice].clone()
        });
        each.collect()
    };
    let tried = if all > most { most / options.len() } else { all };
    ((0..tried).map(start).collect(), is_whole && all <= most)
}

fn has_cycle(mut next: HashMap<Position, Vec<Position>>) -> bool {
    loop {
        let ends = next.iter().filter(|(_, after)| after.iter().all(|one| !next.contains_key(one)));
        let ends = Vec::from_iter(ends.map(|(end, _)| end.clone()));
        if ends.is_empty() {
            return !next.is_empty();
        }
        ends.iter().for_each(|end| drop(next.remove(end)));
    }
}

/// The truths that have been worked out, by the JSON of their puzzles.
#[derive(Default)]
pub struct Truths(BTreeMap<String, Truth>);

impl Truths {
    pub fn of(&mut self, puzzle: &Value) -> &Truth {
        self.0.entry(puzzle.to_string()).or_insert_with(|| Truth::of(puzzle))
    }
}
