//! The recursion of Gallai's theorem.
//!
//! A block of m vertices with no triangle in three colours falls into two parts joined in one
//! colour, or into four or more parts joined in two colours that each get at least m - 1 edges. The
//! search splits the largest block in every such way, drops states that break the inequality, and
//! remembers those that lead nowhere. If it fails, they are the proof. It is exponential at worst.

use std::ops::ControlFlow::{self, Break, Continue};

use impasse_algo::{Budget, Meter};
use impasse_puzzle::wreath::{Colour, State};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::Failure;
use super::cut::{Cut, pairs};

/// The steps of a search that only looks for an easy colouring.
const GLANCE_STEPS: u64 = 2_000_000;
/// The most steps for the many-part splits of one state; the checker allows several times this.
const MAX_STATE_STEPS: u64 = 1 << 26;
/// The most memory for dead states.
const MAX_BYTES: usize = 400 << 20;
/// What a remembered state takes besides its numbers.
const STATE_BYTES: usize = 160;

/// Which splits a search uses.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Splits {
    /// One vertex from the rest.
    Stars,
    /// Any two parts.
    InTwo,
    All,
}

/// How the whole recursion ends.
pub(super) enum Ending {
    Coloured(Vec<Cut>),
    Dead(Vec<State>),
}

/// The state before any split.
pub(super) fn start(n: u32, counts: &[u32]) -> State {
    State::new(vec![n], counts.to_vec())
}

/// The least j for which the j largest counts add up to less than the j largest stars of the blocks.
pub(super) fn shortfall(State { blocks, counts }: &State) -> Option<usize> {
    let (mut star, mut block, mut have, mut need) = (blocks.first()? - 1, 0, 0, 0);
    for (place, count) in counts.iter().enumerate() {
        if blocks.get(block).is_none_or(|&size| size <= star) {
            (star, block) = (star.saturating_sub(1), 0);
        }
        (have, need, block) = (have + count, need + star, block + 1);
        if have < need {
            return Some(place + 1);
        }
    }
    None
}

/// A short search with some of the splits.
pub(super) fn glance(n: u32, counts: &[u32], splits: Splits, budget: &Budget) -> Result<Vec<Cut>, Failure> {
    let meter = budget.meter("splitting the vertices").limited(GLANCE_STEPS);
    match Search::new(splits, meter).visit(start(n, counts)) {
        Break(Ok(moves)) => Ok(replay(n, counts, moves)),
        _ => Err(budget
            .check()
            .map_or(Failure::Stopped, |()| Failure::Because("which found no easy colouring"))),
    }
}

/// The search with every split, for counts that add up to the edges and meet the inequality.
pub(super) fn decide(n: u32, counts: &[u32], budget: &Budget) -> Result<Ending, Failure> {
    search_all(n, counts, false, budget)
}

/// Whether such counts have no colouring, given that none has a vertex whose edges all agree.
pub(super) fn is_dead_past_stars(n: u32, counts: &[u32], budget: &Budget) -> Result<bool, Failure> {
    Ok(matches!(search_all(n, counts, true, budget)?, Ending::Dead(_)))
}

fn search_all(n: u32, counts: &[u32], stars_fail: bool, budget: &Budget) -> Result<Ending, Failure> {
    let meter = budget.meter("splitting the vertices in every way");
    let mut search = Search { stars_fail, ..Search::new(Splits::All, meter) };
    match search.visit(start(n, counts)) {
        Break(moves) => Ok(Ending::Coloured(replay(n, counts, moves?))),
        Continue(()) if search.skipped => Err(Failure::Because("but a block had too many splits to try")),
        Continue(()) => Ok(Ending::Dead(search.dead.into_iter().rev().collect())),
    }
}

/// A split of the largest block.
struct Move {
    parts: Vec<u32>,
    /// For each of its one or two colours: the count before, and the edges taken from it.
    taken: Vec<(u32, u32)>,
}

/// A search breaks off with its moves, last first, or with why it cannot go on.
type Flow = ControlFlow<Result<Vec<Move>, Failure>>;

struct Search<'a> {
    splits: Splits,
    meter: Meter<'a>,
    dead: IndexSet<State, FxBuildHasher>,
    bytes: usize,
    /// Whether some splits were passed over, so that failure proves nothing.
    skipped: bool,
    /// Whether the stars of the first state are known to lead nowhere.
    stars_fail: bool,
    /// Where each next state is made; most are dead at once, and are never allocated.
    scratch: State,
}

/// The splits of one state into many parts, under way.
struct Partitions<'a> {
    state: &'a State,
    /// How many counts are large enough to take part.
    colours: usize,
    most_parts: usize,
    parts: Vec<u32>,
    steps: u64,
}

impl<'a> Search<'a> {
    fn new(splits: Splits, meter: Meter<'a>) -> Self {
        Self {
            splits,
            meter,
            dead: IndexSet::default(),
            bytes: 0,
            skipped: false,
            stars_fail: false,
            scratch: State::default(),
        }
    }

    fn spend(&mut self, steps: u64) -> Flow {
        self.meter.spend(steps).map_or(Break(Err(Failure::Stopped)), Continue)
    }

    /// Tries every split of a state that is not yet known to be dead.
    fn visit(&mut self, state: State) -> Flow {
        let State { blocks, counts } = &state;
        let Some(&size) = blocks.first() else { return Break(Ok(Vec::new())) };
        let narrowest = if std::mem::take(&mut self.stars_fail) { 2 } else { 1 };
        let widest = if self.splits == Splits::Stars { 1 } else { size / 2 };
        for small in narrowest..=widest {
            let edges = small * (size - small);
            // The smallest count first: a colour that is finished early constrains nothing later.
            for place in (0..counts.partition_point(|&count| count >= edges)).rev() {
                if counts.get(place + 1) != Some(&counts[place]) {
                    self.make(&state, &[small, size - small], &[(place, edges)])?;
                }
            }
        }
        let colours = counts.partition_point(|&count| count >= size - 1);
        if self.splits == Splits::All && colours >= 2 {
            // A split into t parts costs t - 1 stars, and every colour that is left needs one.
            let stars: usize = blocks.iter().map(|&size| size as usize - 1).sum();
            let most_parts = stars + 3 - counts.len();
            self.extend(
                &mut Partitions { state: &state, colours, most_parts, parts: Vec::new(), steps: 0 },
                size,
                0,
            )?;
        }
        self.bytes += STATE_BYTES + 4 * (blocks.capacity() + counts.capacity());
        if self.bytes > MAX_BYTES {
            return Break(Err(Failure::Because("until the dead ends filled 400 MiB")));
        }
        self.dead.insert(state);
        Continue(())
    }

    /// Goes on from a split that takes so many edges from the count at each place.
    fn make(&mut self, state: &State, parts: &[u32], taken: &[(usize, u32)]) -> Flow {
        let next = &mut self.scratch;
        next.blocks.clear();
        next.blocks.extend(state.blocks[1..].iter().chain(parts));
        next.counts.clone_from(&state.counts);
        taken.iter().for_each(|&(place, edges)| next.counts[place] -= edges);
        next.tidy();
        let is_dead = shortfall(next).is_some() || self.dead.contains(next);
        self.spend((state.blocks.len() + state.counts.len()) as u64)?;
        if is_dead {
            return Continue(());
        }
        self.visit(self.scratch.clone()).map_break(|ended| {
            let mut moves = ended?;
            let taken = taken.iter().map(|&(place, edges)| (state.counts[place], edges)).collect();
            moves.push(Move { parts: parts.to_vec(), taken });
            Ok(moves)
        })
    }

    /// Shares `left` vertices among further parts, none larger than the last.
    fn extend(&mut self, at: &mut Partitions<'_>, left: u32, between: u32) -> Flow {
        if left == 0 {
            return if at.parts.len() >= 4 { self.join(at, between) } else { Continue(()) };
        }
        let largest = at.parts.last().map_or(left, |&last| last.min(left));
        let steps = u64::from(largest) * (at.parts.len() as u64 + 1);
        if !self.afford(at, steps) {
            return Continue(());
        }
        self.spend(steps)?;
        for part in (1..=largest).rev() {
            let rest = left - part;
            let (whole, odd) = (rest / part, rest % part);
            let between = between + part * rest;
            let fewest = between + (rest * rest - whole * part * part - odd * odd) / 2;
            if fewest <= at.state.counts[0] + at.state.counts[1]
                && at.parts.len() + 1 + rest.div_ceil(part) as usize <= at.most_parts
            {
                at.parts.push(part);
                self.extend(at, rest, between)?;
                at.parts.pop();
            }
        }
        Continue(())
    }

    /// Joins finished parts in two colours, in every way that gives each enough edges.
    fn join(&mut self, at: &mut Partitions<'_>, between: u32) -> Flow {
        let State { blocks, counts } = at.state;
        let least = blocks[0] - 1;
        let steps = (at.parts.len() as u64).pow(2) / 2 * u64::from(between) + (at.colours as u64).pow(2);
        if !self.afford(at, steps) {
            return Continue(());
        }
        self.spend(steps / 16)?;
        let shares = Shares::of(&at.parts, counts[1].min(between));
        for major in (0..at.colours).filter(|&place| place == 0 || counts[place - 1] != counts[place]) {
            let is_new = |&place: &usize| place == major + 1 || counts[place - 1] != counts[place];
            for minor in (major + 1..at.colours).filter(is_new) {
                let range =
                    least.max(between.saturating_sub(counts[major]))..=counts[minor].min(between - least);
                for share in range.filter(|&share| shares.has(share)) {
                    if !self.afford(at, (at.parts.len() + blocks.len() + counts.len()) as u64) {
                        return Continue(());
                    }
                    self.make(at.state, &at.parts, &[(major, between - share), (minor, share)])?;
                }
            }
        }
        Continue(())
    }

    fn afford(&mut self, at: &mut Partitions<'_>, steps: u64) -> bool {
        at.steps += steps;
        self.skipped |= at.steps > MAX_STATE_STEPS;
        at.steps <= MAX_STATE_STEPS
    }
}

/// The numbers of edges that some of the pairs of parts hold between them.
struct Shares {
    /// For each number that can be made, the first pair with which it can.
    last_pair: Vec<Option<u32>>,
    weights: Vec<usize>,
}

impl Shares {
    fn of(parts: &[u32], most: u32) -> Self {
        let weights: Vec<usize> =
            pairs(parts.len()).map(|(one, other)| (parts[one] * parts[other]) as usize).collect();
        let mut last_pair = vec![None; most as usize + 1];
        last_pair[0] = Some(0);
        for (pair, &weight) in (0..).zip(&weights) {
            for sum in (weight..last_pair.len()).rev() {
                if last_pair[sum].is_none() && last_pair[sum - weight].is_some() {
                    last_pair[sum] = Some(pair);
                }
            }
        }
        Self { last_pair, weights }
    }

    fn has(&self, share: u32) -> bool {
        self.last_pair[share as usize].is_some()
    }

    /// Gives `colour` to pairs that hold `share` edges.
    fn give(&self, share: u32, colour: Colour, between: &mut [Colour]) {
        let mut left = share as usize;
        while left > 0
            && let Some(pair) = self.last_pair[left]
        {
            between[pair as usize] = colour;
            left -= self.weights[pair as usize];
        }
    }
}

/// Makes the moves on real vertices and colours. Blocks of one size are alike, as are equal counts.
fn replay(n: u32, counts: &[u32], moves: Vec<Move>) -> Vec<Cut> {
    let (mut left, mut blocks) = (counts.to_vec(), std::collections::BinaryHeap::from([(n, 0)]));
    let make = |Move { parts, taken }| {
        let (_, first) = blocks.pop().expect("each move splits a block");
        let mut next = first;
        for &size in &parts {
            blocks.push((size, next));
            next += size;
        }
        let mut colours: Vec<Colour> = Vec::new();
        for &(count, edges) in &taken {
            let is_it = |&(colour, &has): &(Colour, &u32)| has == count && !colours.contains(&colour);
            let (colour, _) =
                (0..).zip(&left).find(is_it).expect("each move takes from a count that is left");
            left[usize::from(colour)] -= edges;
            colours.push(colour);
        }
        let mut between = vec![colours[0]; pairs(parts.len()).count()];
        if let [_, (_, share)] = taken[..] {
            Shares::of(&parts, share).give(share, colours[1], &mut between);
        }
        Cut { first, parts, between }
    };
    moves.into_iter().rev().map(make).collect()
}
