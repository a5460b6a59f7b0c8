//! Every impossible sequence of counts, without visiting the possible ones.
//!
//! If a count is at least n - 1, one vertex can be joined to the rest in that colour. So a sequence
//! is impossible only if all its counts are below n - 1, or if every such star leaves a sequence that
//! is impossible for n - 1. The survey climbs from one vertex to n and runs the recursion on those
//! candidates alone, so its cost follows the number of impossible sequences.

use impasse_algo::{Budget, Meter, Stopped};
use impasse_puzzle::wreath::{Proof, Puzzle, edges_among};
use impasse_puzzle::{Claim, Outcome};
use rustc_hash::FxHashSet;

use super::recursion::{self, Ending};
use super::{Failure, finding, inequality};

/// The most candidates for one number of vertices.
const MAX_SEQUENCES: usize = 2_000_000;
/// The most counts in all those candidates together.
const MAX_NUMBERS: usize = 50_000_000;
/// How many proofs are held at once.
const BATCH: usize = 512;

/// Why a survey did not reach its end.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Unfinished {
    /// The time ran out, or a sequence was too hard.
    Undecided,
    /// There are too many candidates to hold.
    TooMany,
}

impl From<Stopped> for Unfinished {
    fn from(_: Stopped) -> Self {
        Self::Undecided
    }
}

/// Positive counts, largest first.
type Sequence = Vec<u32>;

/// Gives `take` the claim of each impossible sequence of `colours` positive counts, greatest first.
/// It stops early if `take` fails.
pub fn survey<E: From<Unfinished> + Send>(
    n: u32,
    colours: usize,
    budget: &Budget,
    mut take: impl FnMut(Claim<Puzzle>) -> Result<(), E> + Send,
) -> Result<(), E> {
    budget.in_parallel(|| {
        let mut impossible = FxHashSet::default();
        for size in 2..=n {
            // Each star still to come adds at most one colour.
            let fewest = colours.saturating_sub((n - size) as usize);
            let candidates = candidates(size, [fewest, colours], &impossible, budget)?;
            impossible.clear();
            if size < n {
                let dead = decide_all(&candidates, budget, |counts| {
                    Ok(inequality(size, counts).is_some()
                        || recursion::is_dead_past_stars(size, counts, budget)?)
                })?;
                impossible.extend(
                    candidates.into_iter().zip(dead).filter_map(|(counts, dead)| dead.then_some(counts)),
                );
            } else {
                for batch in candidates.chunks(BATCH) {
                    let proofs = decide_all(batch, budget, |counts| refute(n, counts, budget))?;
                    let mut claims =
                        batch.iter().zip(proofs).filter_map(|(counts, proof)| Some(claim(n, counts, proof?)));
                    claims.try_for_each(&mut take)?;
                }
            }
            budget.report("surveying", size.into(), Some(n.into()));
        }
        Ok(())
    })
}

fn decide_all<T: Send>(
    sequences: &[Sequence],
    budget: &Budget,
    decide: impl Fn(&[u32]) -> Result<T, Failure> + Sync,
) -> Result<Vec<T>, Unfinished> {
    let in_time = |counts: &Sequence| {
        budget.check()?;
        decide(counts).map_err(|_| Unfinished::Undecided)
    };
    budget.try_map(sequences.iter().collect(), in_time)
}

fn claim(n: u32, counts: &[u32], proof: Proof) -> Claim<Puzzle> {
    let puzzle = Puzzle { n: n.into(), counts: Some(counts.iter().copied().map(u64::from).collect()) };
    Claim { puzzle: puzzle.into(), outcome: Outcome::Found(finding(proof)) }
}

fn refute(n: u32, counts: &[u32], budget: &Budget) -> Result<Option<Proof>, Failure> {
    if let Some(proof) = inequality(n, counts) {
        return Ok(Some(proof));
    }
    Ok(match recursion::decide(n, counts, budget)? {
        Ending::Coloured(_) => None,
        Ending::Dead(states) => Some(Proof::DeadStates { states }),
    })
}

/// The sequences for `n` vertices, of a length in this range, that no star shows to be possible.
fn candidates(
    n: u32,
    [fewest, most]: [usize; 2],
    smaller: &FxHashSet<Sequence>,
    budget: &Budget,
) -> Result<Vec<Sequence>, Unfinished> {
    let star = n - 1;
    let room = MAX_SEQUENCES.min(MAX_NUMBERS / most);
    let mut found = Found { sequences: Vec::new(), room, meter: budget.meter("listing sequences") };
    let edges = edges_among(n.into()) as u32;
    for length in fewest.max(1)..=most.min(edges as usize) {
        found.add_all(&mut Vec::new(), edges, length as u32, star - 1)?;
    }
    let changed = |counts: &[u32], place: usize, count: u32| {
        let mut counts = counts.to_vec();
        counts.resize(counts.len().max(place + 1), 0);
        counts[place] = count;
        recursion::start(n, &counts).counts
    };
    for before in smaller {
        // Each candidate is made once, by the star that gives it its largest count.
        let mut values: Vec<(usize, u32)> = before.iter().copied().chain([0]).enumerate().collect();
        values.dedup_by_key(|&mut (_, count)| count);
        for (place, count) in values.into_iter().filter(|&(_, count)| count + star >= before[0]) {
            found.meter.spend(before.len() as u64)?;
            let counts = changed(before, place, count + star);
            let mut large = counts.iter().enumerate().take_while(|&(_, &count)| count >= star);
            if (fewest..=most).contains(&counts.len())
                && large.all(|(place, count)| smaller.contains(&changed(&counts, place, count - star)))
            {
                found.add(counts)?;
            }
        }
    }
    found.sequences.sort_unstable_by(|a, b| b.cmp(a));
    Ok(found.sequences)
}

struct Found<'a> {
    sequences: Vec<Sequence>,
    room: usize,
    meter: Meter<'a>,
}

impl Found<'_> {
    fn add(&mut self, counts: Sequence) -> Result<(), Unfinished> {
        self.meter.spend(counts.len() as u64)?;
        self.sequences.push(counts);
        if self.sequences.len() > self.room { Err(Unfinished::TooMany) } else { Ok(()) }
    }

    /// Adds each way to follow `start` with `length` counts of at most `largest` that add up to `sum`.
    fn add_all(
        &mut self,
        start: &mut Sequence,
        sum: u32,
        length: u32,
        largest: u32,
    ) -> Result<(), Unfinished> {
        if length == 0 {
            return self.add(start.clone());
        }
        for count in sum.div_ceil(length)..=largest.min(sum + 1 - length) {
            start.push(count);
            self.add_all(start, sum - count, length - 1, count)?;
            start.pop();
        }
        Ok(())
    }
}
