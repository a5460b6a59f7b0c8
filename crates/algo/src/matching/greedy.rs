//! Karp and Sipser's greedy matching, with a least-degree choice.
//!
//! A vertex with one free neighbour loses nothing by taking it. Where there is none, a vertex with
//! few free neighbours takes the one that has fewest, so that the matched region grows from its rim
//! however the vertices are numbered. It costs one pass over the edges, and claims only to be a
//! matching.

use std::collections::VecDeque;
use std::hint::black_box;

use super::{BATCH, Graph, NONE};
use crate::{Meter, Stopped};

/// A vertex waits its turn by degree once it has at most this many free neighbours.
const FEW: u8 = 4;
/// The degree of a hub, which is not counted down. A byte for each degree keeps them in the cache.
const MANY: u8 = u8::MAX;
/// Free choices that are made together may spoil each other, so a batch takes one in this many.
const CROWD: usize = 32;

struct Greedy<'a> {
    graph: &'a Graph,
    mates: Vec<u32>,
    /// The number of free neighbours of a free vertex, and 0 for a matched one.
    degrees: Vec<u8>,
    /// The vertices that have come down to each degree from 1 up.
    waiting: [VecDeque<u32>; FEW as usize],
}

/// The mate of each vertex in a large matching.
pub(super) fn matching(graph: &Graph, meter: &mut Meter<'_>) -> Result<Vec<u32>, Stopped> {
    let degree = |vertex| graph.neighbours(vertex).len().try_into().unwrap_or(MANY);
    let mut greedy = Greedy {
        graph,
        mates: vec![NONE; graph.vertices() as usize],
        degrees: (0..graph.vertices()).map(degree).collect(),
        waiting: Default::default(),
    };
    (0..graph.vertices()).rev().for_each(|vertex| greedy.enlist(vertex, greedy.degrees[vertex as usize]));
    let mut others = 0..graph.vertices();
    let mut batch = Vec::with_capacity(BATCH);
    loop {
        batch.clear();
        let is_free = |&vertex: &u32| greedy.degrees[vertex as usize] != 0;
        match (1..).zip(&mut greedy.waiting).find(|(_, queue)| !queue.is_empty()) {
            Some((degree, queue)) => {
                let size = if degree == 1 { BATCH } else { BATCH.min(1 + queue.len() / CROWD) };
                batch.extend(std::iter::from_fn(|| queue.pop_front()).filter(is_free).take(size));
            }
            None if others.is_empty() => return Ok(greedy.mates),
            None => batch.extend(others.find(is_free)),
        }
        if batch.len() > 2 {
            greedy.fetch(&batch);
        }
        batch.iter().try_for_each(|&vertex| meter.spend(greedy.pair_off(vertex)))?;
    }
}

impl Greedy<'_> {
    #[inline]
    fn enlist(&mut self, vertex: u32, degree: u8) {
        if let Some(queue) = self.waiting.get_mut(usize::from(degree.wrapping_sub(1))) {
            queue.push_back(vertex);
        }
    }

    /// The neighbour with the fewest free neighbours; a matched one only if none is free.
    #[inline]
    fn choice(&self, neighbours: &[u32]) -> u32 {
        let rank = |&at: &u32| u64::from(self.degrees[at as usize].wrapping_sub(1)) << 32 | u64::from(at);
        neighbours.iter().map(rank).min().map_or(NONE, |least| least as u32)
    }

    /// Brings into the cache what pairing off these vertices will read.
    fn fetch(&self, batch: &[u32]) {
        self.graph.fetch(batch.iter().copied(), |at| self.degrees[at].into());
        let mut mates = [0; BATCH];
        for (mate, &vertex) in mates.iter_mut().zip(batch) {
            *mate = self.choice(self.graph.neighbours(vertex));
        }
        let mates = mates[..batch.len()].iter().copied();
        self.graph.fetch(mates.clone(), |at| self.degrees[at].into());
        black_box(mates.chain(batch.iter().copied()).fold(0, |sum, at| sum ^ self.mates[at as usize]));
    }

    /// Matches a vertex if it and a neighbour are free, and returns the steps taken.
    #[inline]
    fn pair_off(&mut self, vertex: u32) -> u64 {
        if self.degrees[vertex as usize] == 0 {
            return 1;
        }
        let mate = self.choice(self.graph.neighbours(vertex));
        if self.degrees[mate as usize] == 0 {
            return 1;
        }
        (self.mates[vertex as usize], self.mates[mate as usize]) = (mate, vertex);
        let mut steps = 1;
        for (end, degree) in [vertex, mate].map(|end| (end, std::mem::take(&mut self.degrees[end as usize])))
        {
            if degree > 1 {
                steps += self.leave(self.graph.neighbours(end));
            }
        }
        steps
    }

    /// Counts down the neighbours of a vertex that has been matched. The first loop has no branch on
    /// what it reads, so that its reads overlap.
    #[inline]
    fn leave(&mut self, neighbours: &[u32]) -> u64 {
        for chunk in neighbours.chunks(u64::BITS as usize) {
            let mut low = 0_u64;
            for (place, &neighbour) in chunk.iter().enumerate() {
                let degree = &mut self.degrees[neighbour as usize];
                *degree -= u8::from(degree.wrapping_sub(1) < MANY - 1);
                low |= u64::from(degree.wrapping_sub(1) < FEW) << place;
            }
            while low != 0 {
                let neighbour = chunk[low.trailing_zeros() as usize];
                self.enlist(neighbour, self.degrees[neighbour as usize]);
                low &= low - 1;
            }
        }
        neighbours.len() as u64
    }
}
