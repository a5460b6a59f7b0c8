//! A set of dead states, closed under every split of the largest block.
//!
//! By Gallai's theorem, a block of m vertices with no triangle in three colours falls either into
//! two parts joined in one colour, or into four or more parts joined in two colours, each on at
//! least m - 1 edges. So a state that can be finished has a split to a smaller state that can. If
//! every split of a listed state is listed too or breaks the inequality, none can be finished.

use impasse_puzzle::wreath::{State, edges_among};
use rustc_hash::FxHashSet;

use crate::Rejection;

/// The most steps that the splits of one state into many parts may take.
const MAX_STEPS: usize = 1 << 29;

pub(super) fn verify(n: u64, counts: &[u64], states: &[State]) -> Result<(), Rejection> {
    let sum = |numbers: &[u32]| numbers.iter().copied().map(u128::from).sum::<u128>();
    for (number, state @ State { blocks, counts }) in states.iter().enumerate() {
        require!(*state == State::new(blocks.clone(), counts.clone()), "state {number} is not in order");
        require!(!blocks.is_empty(), "state {number} has no block, so it is finished and not dead");
        require!(sum(blocks) <= n.into(), "state {number} has more than {n} vertices");
        let edges: u64 = blocks.iter().map(|&size| edges_among(size.into())).sum();
        require!(sum(counts) == edges.into(), "the counts of state {number} do not add up to its edges");
    }
    let dead: FxHashSet<&State> = states.iter().collect();
    let counts: Option<Vec<u32>> = counts.iter().map(|&count| count.try_into().ok()).collect();
    let start = counts.map(|counts| State::new(vec![n as u32], counts));
    require!(start.is_some_and(|start| dead.contains(&start)), "the puzzle itself is not among the states");

    // The cheap splits of all states come first, so that most false proofs are refused at once.
    let closure = |state| Closure::of(state, &dead);
    states.iter().filter_map(closure).try_for_each(|mut closure| closure.in_two())?;
    states.iter().filter_map(closure).try_for_each(|mut closure| closure.in_many())
}

/// Whether, for some j, the j largest counts add up to less than the j largest of the numbers
/// 1, ..., m - 1 of all the blocks.
fn breaks_inequality(State { blocks, counts }: &State) -> bool {
    let largest = blocks.first().copied().unwrap_or(0);
    let stars = (1..largest)
        .rev()
        .flat_map(|star| blocks.iter().take_while(move |&&size| size > star).map(move |_| star));
    let mut lead = 0;
    counts.iter().zip(stars).any(|(&count, star)| {
        lead += i64::from(count) - i64::from(star);
        lead < 0
    })
}

/// The check of one state, whose numbers are all at most the edges of the puzzle.
struct Closure<'a> {
    dead: &'a FxHashSet<&'a State>,
    /// The size of the block that is split.
    size: u32,
    others: &'a [u32],
    counts: &'a [u32],
    steps: usize,
}

impl<'a> Closure<'a> {
    fn of(state: &'a State, dead: &'a FxHashSet<&'a State>) -> Option<Self> {
        let (&size, others) = state.blocks.split_first()?;
        Some(Self { dead, size, others, counts: &state.counts, steps: 0 })
    }

    /// The place and value of each count of at least `least`, less those after the first `repeats`
    /// of one value: equal counts lead to equal states.
    fn colours(&self, least: u32, repeats: usize) -> Vec<(usize, u32)> {
        let is_new = |&(place, count): &(usize, u32)| {
            place.checked_sub(repeats).and_then(|earlier| self.counts.get(earlier)) != Some(&count)
        };
        self.counts.iter().copied().take_while(|&count| count >= least).enumerate().filter(is_new).collect()
    }

    fn in_two(&mut self) -> Result<(), Rejection> {
        for small in 1..=self.size / 2 {
            let large = self.size - small;
            for (place, _) in self.colours(small * large, 1) {
                self.leads_nowhere(&[large, small], &[(place, small * large)])?;
            }
        }
        Ok(())
    }

    fn in_many(&mut self) -> Result<(), Rejection> {
        let colours = self.colours(self.size - 1, 2);
        let [(_, first), (_, second), ..] = colours[..] else { return Ok(()) };
        // The inequality allows a block of m at most m - 1 colours, and a split finishes at most two.
        let room: u32 = self.size + self.others.iter().map(|size| size - 1).sum::<u32>();
        let most_parts = (room as usize + 2).saturating_sub(self.counts.len());
        // Each entry: the parts so far, largest first; the vertices left; the edges that leave those parts.
        let mut open = vec![(Vec::new(), self.size, 0)];
        while let Some((parts, left, between)) = open.pop() {
            if left == 0 && parts.len() >= 4 {
                self.in_parts(&parts, between, &colours)?;
            }
            for part in 1..=parts.last().map_or(left, |&last| left.min(last)) {
                self.spend(parts.len() + 1)?;
                let rest = left - part;
                let between = between + part * rest;
                // The fewest parts, and the fewest further edges, come of parts as large as allowed.
                let further = edges_among(rest.into())
                    - u64::from(rest / part) * edges_among(part.into())
                    - edges_among((rest % part).into());
                if u64::from(between) + further <= u64::from(first + second)
                    && parts.len() + 1 + rest.div_ceil(part) as usize <= most_parts
                {
                    open.push(([parts.as_slice(), &[part]].concat(), rest, between));
                }
            }
        }
        Ok(())
    }

    /// Every way to share the `between` edges between these parts among two of `colours`.
    fn in_parts(&mut self, parts: &[u32], between: u32, colours: &[(usize, u32)]) -> Result<(), Rejection> {
        self.spend((edges_among(parts.len() as u64) as usize).saturating_mul(between as usize))?;
        let mut is_share = vec![true];
        for (place, one) in parts.iter().enumerate() {
            for other in parts.iter().take(place) {
                let mut with = vec![false; (one * other) as usize];
                with.extend(&is_share);
                with.iter_mut().zip(&is_share).for_each(|(with, without)| *with |= without);
                is_share = with;
            }
        }
        for (index, &(one, one_has)) in colours.iter().enumerate() {
            for &(other, other_has) in colours.iter().take(index) {
                self.spend(1)?;
                let least = between.saturating_sub(other_has).max(self.size - 1);
                let most = between.saturating_sub(self.size - 1).min(one_has);
                for share in (least..=most).filter(|&share| is_share.get(share as usize) == Some(&true)) {
                    self.spend(parts.len() + self.others.len() + self.counts.len())?;
                    self.leads_nowhere(parts, &[(one, share), (other, between - share)])?;
                }
            }
        }
        Ok(())
    }

    /// The state after a split, which takes so many edges from the count at each place, must be dead.
    fn leads_nowhere(&self, parts: &[u32], taken: &[(usize, u32)]) -> Result<(), Rejection> {
        let taken_at = |place| taken.iter().find(|&&(at, _)| at == place).map_or(0, |&(_, edges)| edges);
        let counts = self.counts.iter().enumerate().map(|(place, count)| count - taken_at(place));
        let next = State::new([self.others, parts].concat(), counts.collect());
        require!(
            breaks_inequality(&next) || self.dead.contains(&next),
            "a split into {parts:?} leads to blocks {:?} with counts {:?}, which is not among the states",
            next.blocks,
            next.counts
        );
        Ok(())
    }

    fn spend(&mut self, steps: usize) -> Result<(), Rejection> {
        self.steps = self.steps.saturating_add(steps);
        require!(self.steps <= MAX_STEPS, "a block of {} vertices has too many splits to check", self.size);
        Ok(())
    }
}
