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
enum Miss {
    Stopped,
    /// It ended by itself; this follows its name.
    Because(&'static str),
}

impl From<Stopped> for Miss {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

/// Decides a valid puzzle, or with a `method` tries just that way to colour it.
pub fn solve(puzzle: &Puzzle, method: Option<Method>, budget: &Budget) -> Outcome<Puzzle> {
    let Some(counts) = puzzle.wanted() else { return found(Proof::Divisibility) };
    if puzzle.total().is_some_and(|total| total != puzzle.edges().into()) {
        return found(Proof::Sum);
    }
    let (n, counts) = (puzzle.n as u32, Vec::from_iter(counts.into_iter().map(|count| count as u32)));
    if let Some(proof) = inequality(n, &counts) {
        // Where it is short, the contest's question gets the proof that needs no theorem.
        return found(if puzzle.is_contest() && puzzle.n <= MAX_EXHAUSTED {
            Proof::Exhaustion
        } else {
            proof
        });
    }
    let painted = |cuts| paint(n, cuts);
    let swapped =
        |rule| swaps::colour(n, &counts, rule, budget).map(|rows| Proof::Colouring { rows, splits: None });
    let (name, result) = match method {
        None => ("every kind of split", decide(n, &counts, budget)),
        Some(Method::Construct) => ("the construction", construct(n, &counts, budget).map(painted)),
        Some(Method::Dp) => ("the table of sums", table::share(n, &counts, budget).map(stars).map(painted)),
        Some(Method::Random) => ("random draws", random::share(n, &counts, budget).map(stars).map(painted)),
        Some(Method::Climb) => ("hill climbing", swapped(swaps::Rule::Climb)),
        Some(Method::Anneal) => ("annealing", swapped(swaps::Rule::Anneal)),
    };
    result.map(found).unwrap_or_else(|miss| {
        let why = match miss {
            Miss::Stopped => "until the time ran out",
            Miss::Because(why) => why,
        };
        let advice =
            if method.is_some() { "; with no method named, every kind of split is tried" } else { "" };
        Outcome::Unknown { tried: vec![format!("{name}, {why}{advice}")] }
    })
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
fn or_else<T>(earlier: Result<T, Miss>, next: impl FnOnce() -> Result<T, Miss>) -> Result<T, Miss> {
    if matches!(earlier, Err(Miss::Because(_))) { next() } else { earlier }
}

/// One colour for each new vertex.
fn construct(n: u32, counts: &[u32], budget: &Budget) -> Result<Vec<Cut>, Miss> {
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
    or_else(result, || Err(Miss::Because("which found no way to give each new vertex one colour")))
}

fn decide(n: u32, counts: &[u32], budget: &Budget) -> Result<Proof, Miss> {
    let cuts = or_else(construct(n, counts, budget), || recursion::glance(n, counts, Splits::InTwo, budget));
    let cuts = or_else(cuts, || packing::with_side_blocks(n, counts, budget));
    or_else(cuts.map(|cuts| paint(n, cuts)), || {
        Ok(match recursion::decide(n, counts, budget)? {
            Ending::Coloured(cuts) => paint(n, cuts),
            Ending::Dead(states) => Proof::DeadStates { states },
        })
    })
}
