//! Positions, packed into as few bytes as their cells need, each with the one that it was reached from.

use std::hash::BuildHasher;

use impasse_puzzle::moves::{State, System};
use rustc_hash::FxBuildHasher;

const VACANT: u32 = u32::MAX;

pub struct Store {
    /// For each cell, its least value and its bits, if it is bounded.
    widths: Vec<Option<(i64, u32)>>,
    /// The bytes that the bounded cells take, which come first.
    packed: usize,
    bytes: Vec<u8>,
    /// Where each position ends in `bytes`, and its parent; a root is its own.
    nodes: Vec<[u32; 2]>,
    table: Vec<u32>,
    key: Vec<u8>,
}

impl Store {
    pub fn new(system: &System) -> Self {
        let bounded = system
            .cells
            .iter()
            .map(|domain| Some((domain.span.low?, 64 - domain.span.width()?.leading_zeros())));
        let widths: Vec<_> = bounded.map(|width| width.filter(|&(_, bits)| bits <= 32)).collect();
        let packed = widths.iter().flatten().map(|&(_, bits)| bits as usize).sum::<usize>().div_ceil(8);
        Self {
            widths,
            packed,
            bytes: Vec::new(),
            nodes: Vec::new(),
            table: vec![VACANT; 64],
            key: Vec::new(),
        }
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    /// The bytes that it holds, with room for its table to double.
    pub fn memory(&self) -> usize {
        self.bytes.len() + 8 * self.nodes.len() + 8 * self.table.len()
    }

    fn key_of(&self, node: usize) -> &[u8] {
        let start = node.checked_sub(1).map_or(0, |before| self.nodes[before][0]);
        &self.bytes[start as usize..self.nodes[node][0] as usize]
    }

    fn pack(&mut self, state: &[i64]) {
        self.key.clear();
        let (mut held, mut count) = (0_u64, 0);
        for (&value, width) in state.iter().zip(&self.widths) {
            let Some((low, bits)) = *width else { continue };
            held |= ((value - low) as u64) << count;
            count += bits;
            if count >= 32 {
                self.key.extend((held as u32).to_le_bytes());
                (held, count) = (held >> 32, count - 32);
            }
        }
        self.key.extend(&held.to_le_bytes()[..count.div_ceil(8) as usize]);
        for (cell, &value) in state.iter().enumerate() {
            if self.widths.get(cell).is_none_or(Option::is_none) {
                let mut zigzag = ((value << 1) ^ (value >> 63)) as u64;
                while zigzag >= 128 {
                    self.key.push(zigzag as u8 | 128);
                    zigzag >>= 7;
                }
                self.key.push(zigzag as u8);
            }
        }
    }

    pub fn state(&self, node: usize) -> State {
        let (packed, loose) = self.key_of(node).split_at(self.packed);
        let mut loose = loose.split_inclusive(|byte| *byte < 128).map(|bytes| {
            let zigzag = bytes.iter().rev().fold(0, |high, &byte| (high << 7) | u64::from(byte & 127));
            (zigzag >> 1) as i64 ^ -((zigzag & 1) as i64)
        });
        let (mut packed, mut held, mut count) = (packed.iter(), 0_u64, 0);
        let mut state = Vec::with_capacity(self.widths.len());
        for width in &self.widths {
            let Some((low, bits)) = *width else {
                state.extend(loose.next());
                continue;
            };
            while count < bits {
                held |= u64::from(packed.next().copied().unwrap_or(0)) << count;
                count += 8;
            }
            state.push(low + (held & ((1 << bits) - 1)) as i64);
            (held, count) = (held >> bits, count - bits);
        }
        state.extend(loose);
        state
    }

    /// The slot that holds a key, or the vacant one where it belongs.
    fn slot(&self, key: &[u8]) -> usize {
        let mask = self.table.len() - 1;
        let mut slot = FxBuildHasher.hash_one(key) as usize & mask;
        while self.table[slot] != VACANT && self.key_of(self.table[slot] as usize) != key {
            slot = (slot + 1) & mask;
        }
        slot
    }

    pub fn find(&mut self, state: &[i64]) -> Option<usize> {
        self.pack(state);
        Some(self.table[self.slot(&self.key)]).filter(|&node| node != VACANT).map(|node| node as usize)
    }

    /// Adds the position that [`Self::find`] has just failed to find, and returns its number.
    pub fn add_sought(&mut self, parent: Option<usize>) -> usize {
        let (node, slot) = (self.len(), self.slot(&self.key));
        self.bytes.extend(&self.key);
        self.nodes.push([self.bytes.len() as u32, parent.unwrap_or(node) as u32]);
        self.table[slot] = node as u32;
        if 2 * self.len() > self.table.len() {
            self.table = vec![VACANT; 2 * self.table.len()];
            for node in 0..self.len() {
                let slot = self.slot(self.key_of(node));
                self.table[slot] = node as u32;
            }
        }
        node
    }

    /// Adds a position, unless it is there already.
    pub fn add(&mut self, state: &[i64], parent: Option<usize>) -> Option<usize> {
        self.find(state).is_none().then(|| self.add_sought(parent))
    }

    /// The positions from this one back to its root.
    pub fn trail(&self, node: usize) -> impl Iterator<Item = State> + '_ {
        let parent = |&node: &usize| Some(self.nodes[node][1] as usize).filter(|&parent| parent != node);
        std::iter::successors(Some(node), parent).map(|node| self.state(node))
    }
}
