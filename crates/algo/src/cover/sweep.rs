//! Depth-first search on bitboards.
//!
//! The first bare item is always covered next. Options that differ only by where they start are one
//! shape, and a table for each byte of the window gives the shapes that it leaves room for, so that all
//! the options that fit are found at once. A position that shuts in a pocket is left. Nothing is
//! remembered, so the cost is the whole tree, at a few nanoseconds a node.

use std::ops::ControlFlow;

use rustc_hash::FxHashMap;

use super::Cover;
use super::bits::{Bits, Track};
use crate::{Budget, Meter, Stopped};

/// Bounds the depth of the recursion.
const MAX_ITEMS: usize = 20_000;

/// Why a walk ends early.
enum Halt {
    Stopped,
    Enough,
}

/// Calls a generic function with the narrowest bitboards that hold the problem, if any do.
macro_rules! narrowest {
    ($cover:expr, $function:ident($($argument:expr),*)) => {
        match $cover.present.len() {
            0..=MAX_ITEMS => match $cover.span() {
                0..=64 => $function::<1, 1>($($argument),*).or_else(|| $function::<1, 4>($($argument),*)),
                65..=128 => $function::<2, 1>($($argument),*).or_else(|| $function::<2, 4>($($argument),*)),
                _ => None,
            },
            _ => None,
        }
    };
}

/// Calls `visit` with the options of each cover until it breaks. Shapes are tried in the order that
/// they first appear. Returns `None` if the problem is too wide for this technique.
pub fn each(
    cover: &Cover,
    meter: &mut Meter<'_>,
    visit: &mut dyn FnMut(Vec<u32>) -> ControlFlow<()>,
) -> Option<Result<(), Stopped>> {
    narrowest!(cover, each_in(cover, meter, visit))
}

/// For each of `pinned`, the number of covers that have that option, found on all threads. Returns
/// `None` if the problem is too wide for this technique.
pub fn count(cover: &Cover, pinned: &[u32], budget: &Budget) -> Option<Result<Vec<u64>, Stopped>> {
    narrowest!(cover, count_in(cover, pinned, budget))
}

fn each_in<const N: usize, const K: usize>(
    cover: &Cover,
    meter: &mut Meter<'_>,
    visit: &mut dyn FnMut(Vec<u32>) -> ControlFlow<()>,
) -> Option<Result<(), Stopped>> {
    let tables = Tables::<N, K>::new(cover)?;
    let walked = Walk::new(&tables, None, meter, Some(visit)).start(!Bits::NONE);
    Some(if let Err(Halt::Stopped) = walked { Err(Stopped) } else { Ok(()) })
}

fn count_in<const N: usize, const K: usize>(
    cover: &Cover,
    pinned: &[u32],
    budget: &Budget,
) -> Option<Result<Vec<u64>, Stopped>> {
    /// The shapes at the first item are dealt into this many tasks.
    const SHARES: usize = 8;
    let tables = Tables::<N, K>::new(cover)?;
    let share = |option: u32, share: usize| {
        let mut meter = budget.meter("counting");
        let mut walk = Walk::new(&tables, Some(option), &mut meter, None);
        let mine = Bits::of((share..Bits::<K>::WIDTH).step_by(SHARES));
        walk.start(mine).map(|()| walk.covers).map_err(|_| Stopped)
    };
    let tasks = pinned.iter().flat_map(|&option| (0..SHARES).map(move |number| (option, number)));
    let counts = budget.try_map(tasks.collect(), |(option, number)| share(option, number));
    Some(counts.map(|counts| counts.chunks(SHARES).map(|shares| shares.iter().sum()).collect()))
}

#[derive(Clone, Copy)]
struct Shape<const N: usize, const K: usize> {
    mask: Bits<N>,
    /// The shapes that stay usable after it, unless its kind has several copies to count.
    leaves: Bits<K>,
    kind: u32,
    copies: u32,
    is_counted: bool,
}

struct Tables<'a, const N: usize, const K: usize> {
    cover: &'a Cover,
    shapes: Vec<Shape<N, K>>,
    /// For each item, the shapes that start there.
    starting: Vec<Bits<K>>,
    options: FxHashMap<(usize, usize), u32>,
    /// For each byte of the window that matters and each value of it, the shapes that fit.
    room: Vec<(usize, [Bits<K>; 256])>,
    of_kind: Vec<Bits<K>>,
}

impl<'a, const N: usize, const K: usize> Tables<'a, N, K> {
    fn new(cover: &'a Cover) -> Option<Self> {
        let mut numbers = FxHashMap::default();
        let mut shapes = Vec::new();
        let mut starting = vec![Bits::NONE; cover.present.len()];
        let mut options = FxHashMap::default();
        let mut of_kind = vec![Bits::NONE; cover.supplies.len()];
        for option in cover
            .options()
            .filter(|&option| cover.copies(option) <= cover.supplies[cover.kind(option)].most())
        {
            let (items, kind, copies) = (cover.items(option), cover.kind(option), cover.copies(option));
            let mask = Bits::of_option(items);
            let number = *numbers.entry((mask, kind, copies)).or_insert(shapes.len());
            if number == Bits::<K>::WIDTH {
                return None;
            } else if number == shapes.len() {
                let is_counted = cover.supplies[kind].limits.is_some_and(|(_, most)| most > 1);
                shapes.push(Shape { mask, leaves: !Bits::NONE, kind: kind as u32, copies, is_counted });
            }
            let first = items[0] as usize;
            starting[first] = starting[first] | Bits::of([number]);
            of_kind[kind] = of_kind[kind] | Bits::of([number]);
            options.insert((first, number), option);
        }
        for shape in shapes.iter_mut().filter(|shape| cover.supplies[shape.kind as usize].most() == 1) {
            shape.leaves = !of_kind[shape.kind as usize];
        }
        let fitting = |byte: usize, value: usize| {
            Bits::of((0..shapes.len()).filter(|&number| shapes[number].mask.byte(byte) & value as u8 == 0))
        };
        let bytes = (0..8 * N).filter(|&byte| shapes.iter().any(|shape| shape.mask.byte(byte) != 0));
        let room = bytes.map(|byte| (byte, std::array::from_fn(|value| fitting(byte, value)))).collect();
        Some(Self { cover, shapes, starting, options, room, of_kind })
    }

    #[inline(always)]
    fn fitting(&self, item: usize, window: Bits<N>, usable: Bits<K>) -> Bits<K> {
        let room = self.room.iter().map(|(byte, table)| table[usize::from(window.byte(*byte))]);
        room.fold(self.starting[item] & usable, |fitting, room| fitting & room)
    }
}

type Visit<'a> = &'a mut dyn FnMut(Vec<u32>) -> ControlFlow<()>;

struct Walk<'a, 'm, 'v, const N: usize, const K: usize> {
    tables: &'a Tables<'a, N, K>,
    track: Track<N>,
    pinned: Option<u32>,
    /// The copies left of each counted kind.
    left: Vec<u32>,
    /// The first item and the shape of each option chosen, by depth.
    path: Vec<[u32; 2]>,
    covers: u64,
    meter: &'a mut Meter<'m>,
    visit: Option<Visit<'v>>,
}

impl<'a, 'm, 'v, const N: usize, const K: usize> Walk<'a, 'm, 'v, N, K> {
    fn new(
        tables: &'a Tables<'a, N, K>,
        pinned: Option<u32>,
        meter: &'a mut Meter<'m>,
        visit: Option<Visit<'v>>,
    ) -> Self {
        let cover = tables.cover;
        let track = Track::new(cover, pinned.map_or(&[], |option| cover.items(option)));
        let left = cover.supplies.iter().map(|supply| supply.most()).collect();
        Self { tables, track, pinned, left, path: vec![[0; 2]; cover.present.len()], covers: 0, meter, visit }
    }

    /// Walks the covers whose first shape is one of `firsts`.
    fn start(&mut self, firsts: Bits<K>) -> Result<(), Halt> {
        let mut usable = !Bits::NONE;
        if let Some(option) = self.pinned {
            let kind = self.tables.cover.kind(option);
            let Some(left) = self.left[kind].checked_sub(self.tables.cover.copies(option)) else {
                return Ok(());
            };
            self.left[kind] = left;
            if left == 0 {
                usable = !self.tables.of_kind[kind];
            }
        }
        match self.track.start() {
            Some((item, window)) => {
                self.descend(0, item, window, usable, self.tables.fitting(item, window, usable) & firsts)
            }
            None if firsts.byte(0) & 1 == 1 => self.finish(0),
            None => Ok(()),
        }
    }

    fn descend(
        &mut self,
        depth: usize,
        item: usize,
        window: Bits<N>,
        usable: Bits<K>,
        fitting: Bits<K>,
    ) -> Result<(), Halt> {
        self.meter.tick().map_err(|Stopped| Halt::Stopped)?;
        let tables = self.tables;
        for (word, mut numbers) in fitting.0.into_iter().enumerate() {
            while numbers != 0 {
                let number = 64 * word + numbers.trailing_zeros() as usize;
                numbers &= numbers - 1;
                let shape = &tables.shapes[number];
                if shape.is_counted && self.left[shape.kind as usize] < shape.copies {
                    continue;
                }
                self.path[depth] = [item as u32, number as u32];
                let Some((item, window)) = self.track.advance(item, window | shape.mask) else {
                    self.finish(depth + 1)?;
                    continue;
                };
                let usable = usable & shape.leaves;
                let fitting = tables.fitting(item, window, usable);
                if fitting.is_empty() | self.track.pockets.is_some_and(|pockets| window.has_pocket(pockets)) {
                    continue;
                }
                if shape.is_counted {
                    self.left[shape.kind as usize] -= shape.copies;
                    self.descend(depth + 1, item, window, usable, fitting)?;
                    self.left[shape.kind as usize] += shape.copies;
                } else {
                    self.descend(depth + 1, item, window, usable, fitting)?;
                }
            }
        }
        Ok(())
    }

    #[cold]
    fn finish(&mut self, depth: usize) -> Result<(), Halt> {
        let cover = self.tables.cover;
        let chosen = self.path[..depth]
            .iter()
            .map(|&[item, number]| self.tables.options[&(item as usize, number as usize)]);
        let options: Vec<u32> = chosen.chain(self.pinned).collect();
        let mut used = vec![0; cover.supplies.len()];
        options.iter().for_each(|&option| used[cover.kind(option)] += cover.copies(option));
        if used.iter().zip(&cover.supplies).any(|(&used, supply)| used < supply.least()) {
            return Ok(());
        }
        self.covers += 1;
        match self.visit.as_mut().map(|visit| visit(options)) {
            Some(ControlFlow::Break(())) => Err(Halt::Enough),
            _ => Ok(()),
        }
    }
}
