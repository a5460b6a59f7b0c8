//! The solvers of the `wreath` family.
//!
//! Three quick refutations come first. Then, unless a method is named, the ways to colour are tried
//! simplest first: one colour for each new vertex, splits in two, and last the whole recursion of
//! Gallai's theorem, which decides.

mod cut;
mod fold;
mod packing;
mod random;
mod recursion;
mod survey;
mod swaps;
mod table;

use impasse_algo::{Budget, Stopped};
use impasse_puzzle::wreath::{MAX_EXHAUSTED, Proof, Puzzle};
use impasse_puzzle::{Finding, Outcome, Verdict};

use cut::{Cut, paint, stars};
use recursion::{Ending, Splits};
pub use survey::{Unfinished, survey};

/// One of the contest's ways to colour.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Method {
    /// One colour for each new vertex, by pairing large stars with small ones.
    Construct,
    /// One colour for each new vertex, by a table of the sums that can be reached.
    Dp,
    /// One colour for each new vertex, drawn at random until the counts are right.
    Random,
    /// Swaps of two edges' colours that make no more bad triangles.
    Climb,
    /// The same, and now and then a swap that makes more.
    Anneal,
}

/// Why a technique found nothing.
#[derive(Debug, Clone, Copy)]
enum Failure {
    Stopped,
    /// It ended by itself; this follows its name.
    Because(&'static str),
}

impl From<Stopped> for Failure {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

struct Refutation {
    name: &'static str,
    run: fn(&Puzzle) -> Option<Proof>,
}

/// The quick proofs that there is no colouring, simplest first. Each may assume that those before it failed.
const REFUTATIONS: [Refutation; 3] = [
    Refutation {
        name: "divisibility",
        run: |puzzle| puzzle.wanted().is_none().then_some(Proof::Divisibility),
    },
    Refutation {
        name: "the sum of the counts",
        run: |puzzle| {
            puzzle.total().is_some_and(|total| total != puzzle.edges().into()).then_some(Proof::Sum)
        },
    },
    Refutation { name: "Gallai's inequality", run: by_inequality },
];

struct Technique {
    name: &'static str,
    /// The method that asks for it alone, if any.
    method: Option<Method>,
    /// Whether it is tried when no method is named.
    is_default: bool,
    run: fn(u32, &[u32], &Budget) -> Result<Proof, Failure>,
}

/// The ways to colour, simplest first. The last default one decides.
const TECHNIQUES: [Technique; 8] = [
    Technique {
        name: "the construction",
        method: Some(Method::Construct),
        is_default: true,
        run: |n, counts, budget| Ok(paint(n, construct(n, counts, budget)?)),
    },
    Technique {
        name: "splits in two",
        method: None,
        is_default: true,
        run: |n, counts, budget| Ok(paint(n, recursion::glance(n, counts, Splits::InTwo, budget)?)),
    },
    Technique {
        name: "stars with blocks beside them",
        method: None,
        is_default: true,
        run: |n, counts, budget| Ok(paint(n, packing::with_side_blocks(n, counts, budget)?)),
    },
    Technique { name: "every kind of split", method: None, is_default: true, run: by_recursion },
    Technique {
        name: "the table of sums",
        method: Some(Method::Dp),
        is_default: false,
        run: |n, counts, budget| Ok(paint(n, stars(table::share(n, counts, budget)?))),
    },
    Technique {
        name: "random draws",
        method: Some(Method::Random),
        is_default: false,
        run: |n, counts, budget| Ok(paint(n, stars(random::share(n, counts, budget)?))),
    },
    Technique {
        name: "hill climbing",
        method: Some(Method::Climb),
        is_default: false,
        run: |n, counts, budget| by_swaps(n, counts, swaps::Rule::Climb, budget),
    },
    Technique {
        name: "annealing",
        method: Some(Method::Anneal),
        is_default: false,
        run: |n, counts, budget| by_swaps(n, counts, swaps::Rule::Anneal, budget),
    },
];

/// Decides a valid puzzle, or with a `method` tries just that way to colour it.
pub fn solve(puzzle: &Puzzle, method: Option<Method>, budget: &Budget) -> Outcome<Puzzle> {
    if let Some(proof) = REFUTATIONS.iter().find_map(|refutation| (refutation.run)(puzzle)) {
        return found(proof);
    }
    let (name, failure) = match colour(puzzle.n as u32, &counts(puzzle), method, budget) {
        Ok(proof) => return found(proof),
        Err(last) => last,
    };
    let why = match failure {
        Failure::Stopped => "until the time ran out",
        Failure::Because(why) => why,
    };
    let advice = if method.is_some() { "; with no method named, every kind of split is tried" } else { "" };
    let refutations = REFUTATIONS.map(|refutation| refutation.name).join(", ");
    Outcome::Unknown { tried: vec![refutations, format!("{name}, {why}{advice}")] }
}

/// The first proof that a technique finds, or else the last technique that ran and why it ended.
fn colour(
    n: u32,
    counts: &[u32],
    method: Option<Method>,
    budget: &Budget,
) -> Result<Proof, (&'static str, Failure)> {
    let is_wanted = |technique: &&Technique| {
        if method.is_some() { technique.method == method } else { technique.is_default }
    };
    let mut last = None;
    for &Technique { name, run, .. } in TECHNIQUES.iter().filter(is_wanted) {
        match run(n, counts, budget) {
            Ok(proof) => return Ok(proof),
            Err(Failure::Stopped) => return Err((name, Failure::Stopped)),
            Err(failure) => last = Some((name, failure)),
        }
    }
    Err(last.expect("every method has a technique"))
}

/// The counts of a puzzle in which they add up to the edges.
fn counts(puzzle: &Puzzle) -> Vec<u32> {
    puzzle.wanted().into_iter().flatten().map(|count| count as u32).collect()
}

fn by_inequality(puzzle: &Puzzle) -> Option<Proof> {
    let proof = inequality(puzzle.n as u32, &counts(puzzle))?;
    // Where it is short, the contest's question gets the proof that needs no theorem.
    Some(if puzzle.is_contest() && puzzle.n <= MAX_EXHAUSTED { Proof::Exhaustion } else { proof })
}

fn by_recursion(n: u32, counts: &[u32], budget: &Budget) -> Result<Proof, Failure> {
    Ok(match recursion::decide(n, counts, budget)? {
        Ending::Coloured(cuts) => paint(n, cuts),
        Ending::Dead(states) => Proof::DeadStates { states },
    })
}

fn by_swaps(n: u32, counts: &[u32], rule: swaps::Rule, budget: &Budget) -> Result<Proof, Failure> {
    Ok(Proof::Colouring { rows: swaps::colour(n, counts, rule, budget)?, splits: None })
}

fn found(proof: Proof) -> Outcome<Puzzle> {
    Outcome::Found(finding(proof))
}

fn finding(proof: Proof) -> Finding<Puzzle> {
    let possible = matches!(proof, Proof::Colouring { .. });
    Finding::new(if possible { Verdict::Possible } else { Verdict::Impossible }, proof)
}

fn inequality(n: u32, counts: &[u32]) -> Option<Proof> {
    let largest = recursion::shortfall(&recursion::start(n, counts))?;
    Some(Proof::Inequality { largest: largest as u64 })
}

/// Runs `next` if an earlier technique ended by itself.
fn or_else<T>(earlier: Result<T, Failure>, next: impl FnOnce() -> Result<T, Failure>) -> Result<T, Failure> {
    if matches!(earlier, Err(Failure::Because(_))) { next() } else { earlier }
}

/// One colour for each new vertex.
fn construct(n: u32, counts: &[u32], budget: &Budget) -> Result<Vec<Cut>, Failure> {
    let direct = |n, counts: &[u32]| {
        or_else(packing::with_stars(n, counts, budget), || {
            recursion::glance(n, counts, Splits::Stars, budget)
        })
    };
    let result = match fold::fold(n, counts) {
        Some(folded) => {
            or_else(direct(folded.n, &folded.counts).map(|cuts| folded.around(cuts)), || direct(n, counts))
        }
        None => direct(n, counts),
    };
    or_else(result, || Err(Failure::Because("which found no way to give each new vertex one colour")))
}
