//! Sliding puzzles. An invariant decides every one, and the rest of the work is finding moves.
//!
//! | module | what it finds |
//! |---|---|
//! | `peel` | a good solution at any size, an outer row or column at a time |
//! | `beam` | a good solution on a small board, and the end of a large one |
//! | `conflict` | a lower bound, and by it a shortest solution of an easy position |
//! | `shortest` | a shortest solution of a hard position, on pattern databases |

mod beam;
mod conflict;
mod peel;
mod scramble;
mod shortest;

use impasse_algo::Budget;
use impasse_puzzle::slide::{BLANK, Computed, MAX_MOVES, Position, Proof, Puzzle, Size};
use impasse_puzzle::{Finding, Invalid, Outcome, Verdict};

use conflict::Probe;
use peel::GaveUp;
use scramble::{Route, Scramble};
pub use shortest::{Bytes, LARGE_TABLES_VERSION, Tables, Unbuilt, build_large_tables};

/// The greatest sum of the tiles' distances from home for which a solution is sought.
pub const MAX_DISTANCE: u64 = 20_000_000;

/// The steps spent on looking for a shortest solution where any would do.
const GLANCE: u64 = 30_000;

/// Refuses a puzzle that has a solution, but one too long to write down.
pub fn require_within_reach(puzzle: &Puzzle) -> Result<(), Invalid> {
    let distance = Scramble::of(puzzle).distance();
    if distance > MAX_DISTANCE && puzzle.start.shares_invariant(&puzzle.goal) {
        let what = "the sum of the tiles' distances from the goal";
        return Err(Invalid::past_limit(what, distance, MAX_DISTANCE)
            .help("the parities agree, but a solution is too long to write; a shuffled 300x300 board is within the limit"));
    }
    Ok(())
}

struct Invariant {
    name: &'static str,
    /// Whether it is the invariant of a board of this size. One is, and it decides the puzzle.
    applies: fn(Size) -> bool,
    refute: fn(&Puzzle) -> Option<Proof>,
}

const INVARIANTS: [Invariant; 2] = [
    Invariant { name: "the order of the tiles", applies: Size::is_line, refute: by_order },
    Invariant { name: "the parity", applies: |size| !size.is_line(), refute: by_parity },
];

struct Technique {
    name: &'static str,
    /// It takes the width of any beam search.
    run: fn(&Scramble, usize, &Budget) -> Result<Option<Route>, GaveUp>,
}

/// The ways to a good solution, simplest first. The last solves every board that is left.
const TECHNIQUES: [Technique; 3] = [
    Technique { name: "sliding along the line", run: |scramble, _, _| Ok(along_line(scramble)) },
    Technique {
        name: "a short search for the fewest moves",
        run: |scramble, _, budget| match conflict::search(scramble, usize::MAX, GLANCE, budget).0 {
            Probe::Solved(route) => Ok(Some(route)),
            Probe::AtLeast(_) => Ok(None),
        },
    },
    Technique {
        name: "placing the tiles a row or column at a time",
        run: |scramble, width, budget| peel::solve(scramble, width, budget).map(Some),
    },
];

/// The technique that gave up, and why.
type Failure = (&'static str, GaveUp);

/// The invariant that rules the goal out, or else a good solution.
pub fn solve(puzzle: &Puzzle, budget: &Budget) -> Outcome<Puzzle> {
    if let Some(proof) = (invariant(puzzle).refute)(puzzle) {
        return Outcome::Found(Finding::new(Verdict::Impossible, proof));
    }
    match good_route(&Scramble::of(puzzle), beam::NARROW, budget) {
        Ok(route) => Outcome::Found(path(puzzle, route)),
        Err(reason) => unknown(puzzle, reason),
    }
}

/// As [`solve`], but the solution is a shortest one, or else is marked as unfinished.
pub fn solve_shortest(puzzle: &Puzzle, tables: &Tables, budget: &Budget) -> Outcome<Puzzle> {
    /// Up to here the search usually ends, and a good solution is quick to find if it does not.
    const SMALL: usize = 16;
    if let Some(proof) = (invariant(puzzle).refute)(puzzle) {
        return Outcome::Found(Finding::new(Verdict::Impossible, proof));
    }
    let scramble = Scramble::of(puzzle);
    let needs_reserve = scramble.size.cells() > SMALL || scramble.size.is_line();
    let reserve = match needs_reserve.then(|| reserve_route(&scramble, budget)).transpose() {
        Ok(reserve) => reserve,
        Err(reason) => return unknown(puzzle, reason),
    };
    let (route, bound) = match shortest::search(&scramble, reserve.as_ref().map(Vec::len), tables, budget) {
        Probe::Solved(route) => (Ok(route), usize::MAX),
        Probe::AtLeast(bound) => (reserve.map_or_else(|| reserve_route(&scramble, budget), Ok), bound),
    };
    let route = match route {
        Ok(route) => route,
        Err(reason) => return unknown(puzzle, reason),
    };
    let length = route.len();
    let mut finding = path(puzzle, route);
    if bound >= length {
        finding.computed.shortest = Some(length as u64);
    } else {
        finding.computed = Computed { lower_bound: Some(bound as u64), ..Computed::default() };
        finding.unfinished =
            Some("The search stopped early, so this solution is not known to be shortest.".to_owned());
    }
    Outcome::Found(finding)
}

/// A position drawn uniformly from those that can reach `goal`.
pub fn shuffle(goal: &Position, seed: u64) -> Position {
    let (mut random, size) = (fastrand::Rng::with_seed(seed), goal.size());
    let mut tiles: Vec<u32> = goal.order().collect();
    loop {
        if !size.is_line() {
            random.shuffle(&mut tiles);
        }
        let mut cells = tiles.clone();
        cells.insert(random.usize(..size.cells()), BLANK);
        let position = Position::new(size, cells).expect("these are the tiles of the goal");
        if position.shares_invariant(goal) {
            return position;
        }
    }
}

fn invariant(puzzle: &Puzzle) -> Invariant {
    let size = puzzle.start.size();
    INVARIANTS.into_iter().find(|invariant| (invariant.applies)(size)).expect("a board is a line or is not")
}

fn by_order(Puzzle { start, goal }: &Puzzle) -> Option<Proof> {
    // Where the orders first differ, each has a tile that the other has yet to reach.
    let differing = start.order().zip(goal.order()).find(|(first, second)| first != second);
    differing.map(|tiles| Proof::Order { tiles: tiles.into() })
}

fn by_parity(Puzzle { start, goal }: &Puzzle) -> Option<Proof> {
    let size = start.size();
    let (start, goal) = (start.parity(), goal.parity());
    (start.is_odd(size) != goal.is_odd(size)).then_some(Proof::Parity { start, goal })
}

fn along_line(scramble: &Scramble) -> Option<Route> {
    let (from, to) = (scramble.blank as u32, scramble.goal_blank as u32);
    let route = || if from < to { (from + 1..=to).collect() } else { (to..from).rev().collect() };
    scramble.size.is_line().then(route)
}

fn good_route(scramble: &Scramble, width: usize, budget: &Budget) -> Result<Route, Failure> {
    for Technique { name, run } in TECHNIQUES {
        if let Some(route) = run(scramble, width, budget).map_err(|why| (name, why))? {
            return Ok(route);
        }
    }
    unreachable!("the last technique gives a route or gives up")
}

/// The solution to fall back on. On a small board there is one even when the time has run out.
fn reserve_route(scramble: &Scramble, budget: &Budget) -> Result<Route, Failure> {
    /// Up to here a good solution takes milliseconds.
    const QUICK: usize = 100;
    if scramble.size.cells() > QUICK {
        return good_route(scramble, beam::NARROW, budget);
    }
    let quick = good_route(scramble, beam::NARROW, &Budget::default().with_seed(budget.seed()))?;
    Ok(good_route(scramble, beam::WIDE, budget).ok().filter(|wide| wide.len() < quick.len()).unwrap_or(quick))
}

/// Turns the cells that the blank visits into the tiles that it meets there.
fn path(puzzle: &Puzzle, mut moves: Route) -> Finding<Puzzle> {
    let (mut tiles, mut blank) = (puzzle.start.tiles().to_vec(), puzzle.start.blank());
    for step in &mut moves {
        let cell = *step as usize;
        *step = tiles[cell];
        tiles.swap(blank, cell);
        blank = cell;
    }
    Finding::new(Verdict::Possible, Proof::Path { moves })
}

fn unknown(puzzle: &Puzzle, (technique, reason): Failure) -> Outcome<Puzzle> {
    let end = match reason {
        GaveUp::Stopped => "the time ran out".to_owned(),
        GaveUp::TooLong => format!("there were more than {MAX_MOVES} moves"),
    };
    let tried = vec![
        format!("{}, which is the same at the start and at the goal", invariant(puzzle).name),
        format!("{technique}, until {end}"),
    ];
    Outcome::Unknown { tried }
}
