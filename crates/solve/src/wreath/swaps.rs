//! Hill climbing and simulated annealing on whole colourings.
//!
//! A random colouring with the right counts is changed by swapping the colours of two edges, which
//! keeps the counts. Its score is the number of triangles in three colours, and only those on the
//! two edges are counted again, so a swap costs O(n). A run that is stuck starts afresh. Giving up
//! proves nothing.

use std::iter::repeat_n;

use fastrand::Rng;
use impasse_algo::{Budget, Meter, Stopped};
use impasse_puzzle::wreath::Colour;

use super::Failure;

/// The fresh starts before it gives up.
const MAX_RUNS: u32 = 2_000;
/// A climb is stuck after this many swaps for each edge with no gain.
const PATIENCE: u64 = 100;
/// How many temperatures an annealing run passes through before it climbs.
const STAGES: u32 = 50;
/// The swaps for each edge at one temperature.
const STAGE_LENGTH: u64 = 10;
/// Rows are padded to a multiple of this, so that they are compared in whole vectors.
const LANES: usize = 8;

/// Which swaps are kept.
#[derive(Clone, Copy)]
pub(super) enum Rule {
    /// Those that do not raise the score.
    Climb,
    /// Also those that raise it by d, with probability exp(-d / T), as T falls to 0.
    Anneal,
}

/// The rows of a colouring with no triangle in three colours.
pub(super) fn colour(
    n: u32,
    counts: &[u32],
    rule: Rule,
    budget: &Budget,
) -> Result<Vec<Vec<Colour>>, Failure> {
    let mut walk = Walk::new(n as usize, budget);
    let edges = walk.edges.len() as u64;
    for _ in 0..MAX_RUNS {
        walk.scatter(counts)?;
        if let Rule::Anneal = rule {
            let hottest = f64::from(n) / 12.0;
            for stage in (1..=STAGES).rev() {
                let temperature = hottest * f64::from(stage) / f64::from(STAGES);
                for _ in 0..STAGE_LENGTH * edges {
                    let allowed = -temperature * (1.0 - walk.random.f64()).ln();
                    walk.try_swap(allowed as i64)?;
                }
            }
        }
        let mut idle = 0;
        while walk.score > 0 && idle < PATIENCE * edges {
            let before = walk.score;
            walk.try_swap(0)?;
            idle = if walk.score < before { 0 } else { idle + 1 };
        }
        if walk.score == 0 {
            return Ok((1..walk.n).map(|next| walk.row(next - 1)[next..walk.n].to_vec()).collect());
        }
    }
    Err(Failure::Because("which was stuck after every fresh start"))
}

type Edge = [u16; 2];

struct Walk<'a> {
    n: usize,
    width: usize,
    edges: Vec<Edge>,
    /// The symmetric table of colours; the diagonal and the padding hold one that no edge has.
    table: Vec<Colour>,
    score: i64,
    random: Rng,
    meter: Meter<'a>,
}

impl<'a> Walk<'a> {
    fn new(n: usize, budget: &'a Budget) -> Self {
        let width = n.next_multiple_of(LANES);
        Self {
            n,
            width,
            edges: super::cut::pairs(n).map(|(one, other)| [one as u16, other as u16]).collect(),
            table: vec![Colour::MAX; n * width],
            score: 0,
            random: Rng::with_seed(budget.seed()),
            meter: budget.meter("swapping colours"),
        }
    }

    fn row(&self, vertex: usize) -> &[Colour] {
        &self.table[vertex * self.width..][..self.width]
    }

    fn get(&self, [one, other]: Edge) -> Colour {
        self.row(one.into())[usize::from(other)]
    }

    fn set(&mut self, edge: Edge, colour: Colour) {
        let [one, other] = edge.map(usize::from);
        self.table[one * self.width + other] = colour;
        self.table[other * self.width + one] = colour;
    }

    /// For each third vertex, the colours of its edges to the two ends.
    fn corners(&self, [one, other]: Edge) -> impl Iterator<Item = (&Colour, &Colour)> {
        self.row(one.into()).iter().zip(self.row(other.into()))
    }

    /// Starts afresh from a random colouring.
    fn scatter(&mut self, counts: &[u32]) -> Result<(), Stopped> {
        self.random.shuffle(&mut self.edges);
        let colours = (0..).zip(counts).flat_map(|(colour, &count)| repeat_n(colour, count as usize));
        for (place, colour) in colours.enumerate() {
            self.meter.tick()?;
            self.set(self.edges[place], colour);
        }
        let mut sides = 0;
        for &edge in &self.edges {
            self.meter.tick()?;
            let own = self.get(edge);
            sides += self.corners(edge).filter(|&(&a, &b)| (a != b) & (a != own) & (b != own)).count();
        }
        self.score = sides as i64 / 3;
        Ok(())
    }

    /// How the score changes if an edge goes from `old` to `new`.
    fn change(&self, edge: Edge, old: Colour, new: Colour) -> i64 {
        let at_corner = |(&a, &b): (&Colour, &Colour)| {
            i16::from(a != b) * (i16::from((a == old) | (b == old)) - i16::from((a == new) | (b == new)))
        };
        // The edge's own two ends each pass for a corner that gets worse.
        i64::from(self.corners(edge).map(at_corner).fold(0, i16::wrapping_add)) - 2
    }

    /// Swaps two random edges, unless that raises the score by more than `allowed` or it is 0 already.
    fn try_swap(&mut self, allowed: i64) -> Result<(), Stopped> {
        let [one, other] = [(); 2].map(|()| self.edges[self.random.u32(..self.edges.len() as u32) as usize]);
        let (old, new) = (self.get(one), self.get(other));
        if old != new && self.score > 0 {
            let first = self.change(one, old, new);
            self.set(one, new);
            let change = first + self.change(other, new, old);
            if change <= allowed {
                self.set(other, old);
                self.score += change;
            } else {
                self.set(one, old);
            }
        }
        self.meter.tick()
    }
}
