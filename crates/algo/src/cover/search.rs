//! A search that keeps, for each item, the number of options left to it, and remembers dead positions.
//!
//! It can be paused and resumed. While it has taken the options in their own order, its choices are a
//! refutation that another program can replay. Positions are remembered by a 128-bit hash, so a replay
//! must keep its own. A node costs about the options that overlap the one chosen.

use rustc_hash::FxHashSet;

use super::Cover;
use crate::{Meter, Stopped};

/// Added to the count of an item that needs no covering.
const COVERED: u32 = 1 << 30;

/// How the next decision is chosen. An item with one option or none always comes first.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Rule<'a> {
    /// The first bare item, which makes positions repeat.
    InOrder,
    /// The first bare item of this list, which has every item once.
    Along(&'a [u32]),
    /// The item or owed kind with the fewest options, favouring items that have been dead ends.
    Fewest,
}

/// What is decided in one position.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Branch {
    /// Which option covers this item.
    Item(u32),
    /// Where a copy of this kind goes.
    Kind(u32),
}

/// Why the search has paused.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Event {
    /// These options are a cover.
    Cover(Vec<u32>),
    /// There are no more.
    Exhausted,
}

struct Frame {
    /// Where its options start in `Search::untried`.
    start: usize,
    /// The option that is placed, with the length that `Search::removed` had before.
    placed: Option<(u32, usize)>,
    /// No item before this one is bare.
    first_bare: usize,
    is_dead: bool,
}

/// A search in progress.
pub struct Search<'a> {
    cover: &'a Cover,
    covering: &'a [Vec<u32>],
    of_kind: Vec<Vec<u32>>,
    rule: Rule<'a>,
    reach: usize,
    random: Option<fastrand::Rng>,

    is_live: Vec<bool>,
    removed: Vec<u32>,
    live_by_item: Vec<u32>,
    live_by_kind: Vec<u32>,
    /// Falls each time that the item is a dead end.
    ease: Vec<f32>,
    used: Vec<u32>,
    /// The bare items, the items in copies that must still be used, and in those that still may be.
    areas: [i64; 3],

    keys: Vec<u128>,
    hash: u128,
    dead: FxHashSet<u128>,
    memory: usize,
    steps: Option<Vec<Branch>>,
    frames: Vec<Frame>,
    untried: Vec<u32>,
    has_begun: bool,
}

impl<'a> Search<'a> {
    /// A search that remembers at most `memory` positions. `covering` is [`Cover::covering`].
    pub fn new(cover: &'a Cover, covering: &'a [Vec<u32>], rule: Rule<'a>, memory: usize) -> Self {
        let mut of_kind = vec![Vec::new(); cover.supplies.len()];
        cover.options().for_each(|option| of_kind[cover.kind(option)].push(option));
        let live =
            |(options, &present): (&Vec<u32>, &bool)| if present { options.len() as u32 } else { COVERED };
        let area = |copies: fn(super::Supply) -> u32| {
            cover.supplies.iter().map(|&supply| i64::from(supply.size) * i64::from(copies(supply))).sum()
        };
        let bare = cover.present.iter().filter(|&&present| present).count() as i64;
        let mut random = fastrand::Rng::with_seed(0);
        let mut search = Self {
            cover,
            covering,
            rule,
            reach: if rule == Rule::InOrder { (2 * cover.span()).max(1024) } else { covering.len() },
            random: None,
            is_live: vec![true; cover.options.len()],
            removed: Vec::new(),
            live_by_item: covering.iter().zip(&cover.present).map(live).collect(),
            live_by_kind: of_kind.iter().map(|options| options.len() as u32).collect(),
            of_kind,
            ease: vec![1.0; covering.len()],
            used: vec![0; cover.supplies.len()],
            areas: [bare, area(super::Supply::least), area(super::Supply::most)],
            keys: (0..covering.len() + cover.supplies.len()).map(|_| random.u128(..)).collect(),
            hash: 0,
            dead: FxHashSet::default(),
            memory,
            steps: Some(Vec::new()),
            frames: Vec::new(),
            untried: Vec::new(),
            has_begun: false,
        };
        (0..cover.supplies.len()).for_each(|kind| search.remove_if_spent(kind));
        search
    }

    /// Starts again, taking options in an order shuffled by `seed`. What was learnt is kept.
    pub fn restart(&mut self, seed: u64) {
        while let Some(frame) = self.frames.pop() {
            frame.placed.into_iter().for_each(|placed| self.lift(placed));
        }
        self.untried.clear();
        (self.random, self.steps, self.has_begun) = (Some(fastrand::Rng::with_seed(seed)), None, false);
    }

    /// The decision in each position, in the order that they were first met, unless the search was
    /// restarted or outgrew its memory.
    pub fn steps(&self) -> Option<&[Branch]> {
        self.steps.as_deref()
    }

    /// Goes on to the next cover. After the meter stops it, it can go on with another.
    pub fn next(&mut self, meter: &mut Meter<'_>) -> Result<Event, Stopped> {
        if !std::mem::replace(&mut self.has_begun, true) && self.enter(0) {
            return Ok(Event::Cover(Vec::new()));
        }
        let mut work = 0;
        while let Some(frame) = self.frames.last_mut() {
            meter.spend(std::mem::take(&mut work))?;
            let (start, first_bare, is_dead) = (frame.start, frame.first_bare, frame.is_dead);
            frame.placed.take().into_iter().for_each(|placed| self.lift(placed));
            let Some(option) = (self.untried.len() > start).then(|| self.untried.pop()).flatten() else {
                self.frames.pop();
                if is_dead && self.dead.len() < self.memory {
                    self.dead.insert(self.hash);
                }
                continue;
            };
            work = 8;
            if self.dead.contains(&self.hash.wrapping_add(self.key(option))) {
                continue;
            }
            let (depth, before) = (self.frames.len() - 1, self.removed.len());
            self.frames[depth].placed = Some((option, before));
            self.place(option);
            work += (4 * (self.removed.len() - before) + self.reach.min(self.covering.len()) / 8) as u64;
            if self.enter(first_bare) {
                self.frames.iter_mut().for_each(|frame| frame.is_dead = false);
                return Ok(Event::Cover(
                    self.frames.iter().filter_map(|frame| Some(frame.placed?.0)).collect(),
                ));
            }
        }
        Ok(Event::Exhausted)
    }

    /// Opens the present position, unless the areas rule it out. Returns whether it is a cover.
    fn enter(&mut self, from: usize) -> bool {
        let [bare, owed, stock] = self.areas;
        if owed > bare || stock < bare || bare == 0 {
            return owed == 0 && bare == 0;
        }
        let first_bare = from + self.live_by_item[from..].iter().take_while(|&&live| live >= COVERED).count();
        let branch = self.choose(first_bare);
        self.steps.take_if(|steps| steps.len() == self.memory);
        self.steps.iter_mut().for_each(|steps| steps.push(branch));
        let options = match branch {
            Branch::Item(item) => &self.covering[item as usize],
            Branch::Kind(kind) => &self.of_kind[kind as usize],
        };
        let start = self.untried.len();
        self.untried.extend(options.iter().rev().filter(|&&option| self.is_live[option as usize]));
        self.random.iter_mut().for_each(|random| random.shuffle(&mut self.untried[start..]));
        self.frames.push(Frame { start, placed: None, first_bare, is_dead: true });
        false
    }

    fn choose(&mut self, first_bare: usize) -> Branch {
        let near = first_bare..self.covering.len().min(first_bare + self.reach);
        let lives = &self.live_by_item[near.clone()];
        let fewest = lives.iter().copied().fold(COVERED, u32::min);
        let mut item = first_bare;
        if fewest <= 1 {
            item += lives.iter().take_while(|&&live| live != fewest).count();
        } else if let Rule::Along(order) = self.rule {
            item = order
                .iter()
                .map(|&item| item as usize)
                .find(|&item| self.live_by_item[item] < COVERED)
                .unwrap_or(item);
        } else if self.rule == Rule::Fewest {
            // Positive floats order as their bits do, and the least of integers is found far faster.
            let score = |(&live, ease): (&u32, &f32)| {
                if live >= COVERED { u32::MAX } else { (live as i32 as f32 * ease).to_bits() }
            };
            let scores = lives.iter().zip(&self.ease[near]).map(score);
            let least = scores.clone().fold(u32::MAX, u32::min);
            item += scores.take_while(|&score| score != least).count();
        }
        if fewest == 0 {
            self.ease[item] /= 1.0 + 0.1 * self.ease[item];
        }
        let live = self.live_by_item[item];
        let owed = (0..self.used.len()).filter(|&kind| self.used[kind] < self.cover.supplies[kind].least());
        let rival = if self.rule == Rule::Fewest { live } else { live.min(2) };
        let is_last = |kind: usize| {
            self.live_by_kind[kind] == 0 || self.used[kind] + 1 == self.cover.supplies[kind].least()
        };
        match owed.filter(|&kind| is_last(kind)).min_by_key(|&kind| self.live_by_kind[kind]) {
            Some(kind) if self.live_by_kind[kind] < rival => Branch::Kind(kind as u32),
            _ => Branch::Item(item as u32),
        }
    }

    /// What an option adds to the hash of a position.
    fn key(&self, option: u32) -> u128 {
        let kind = self.cover.kind(option);
        let counted = self.cover.supplies[kind].limits.map_or(0, |_| self.keys[self.covering.len() + kind]);
        self.cover.items(option).iter().fold(counted, |key, &item| key.wrapping_add(self.keys[item as usize]))
    }

    fn place(&mut self, option: u32) {
        let (cover, covering) = (self.cover, self.covering);
        for &item in cover.items(option) {
            covering[item as usize].iter().for_each(|&other| self.remove(other));
            self.live_by_item[item as usize] += COVERED;
        }
        let kind = cover.kind(option);
        self.account(kind, -1);
        self.used[kind] += 1;
        self.remove_if_spent(kind);
        self.hash = self.hash.wrapping_add(self.key(option));
    }

    fn lift(&mut self, (option, before): (u32, usize)) {
        self.hash = self.hash.wrapping_sub(self.key(option));
        let kind = self.cover.kind(option);
        self.used[kind] -= 1;
        self.account(kind, 1);
        self.cover.items(option).iter().for_each(|&item| self.live_by_item[item as usize] -= COVERED);
        for other in self.removed.drain(before..) {
            self.is_live[other as usize] = true;
            self.live_by_kind[self.cover.kind(other)] += 1;
            self.cover.items(other).iter().for_each(|&item| self.live_by_item[item as usize] += 1);
        }
    }

    /// Changes the areas by the next copy of a kind.
    fn account(&mut self, kind: usize, sign: i64) {
        let supply = self.cover.supplies[kind];
        let area = sign * i64::from(supply.size);
        let owed = if self.used[kind] < supply.least() { area } else { 0 };
        self.areas = [self.areas[0] + area, self.areas[1] + owed, self.areas[2] + area];
    }

    fn remove_if_spent(&mut self, kind: usize) {
        if self.used[kind] == self.cover.supplies[kind].most() {
            (0..self.of_kind[kind].len()).for_each(|index| self.remove(self.of_kind[kind][index]));
        }
    }

    #[inline]
    fn remove(&mut self, option: u32) {
        if std::mem::take(&mut self.is_live[option as usize]) {
            self.removed.push(option);
            self.live_by_kind[self.cover.kind(option)] -= 1;
            self.cover.items(option).iter().for_each(|&item| self.live_by_item[item as usize] -= 1);
        }
    }
}
