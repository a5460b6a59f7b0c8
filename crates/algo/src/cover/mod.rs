//! Exact cover: choose options so that each item is in exactly one, and each kind of option is used
//! as often as its supply says.
//!
//! | technique | good for |
//! |---|---|
//! | [`Search`] | finding a cover or refuting all; any size |
//! | [`sweep`] | listing and counting where each kind is used once, so that positions seldom repeat |
//! | [`profile`] | counting where they do |
//! | [`dancing`] | counting where each kind is used once, in a solid or on any grid |
//!
//! The middle two take the items in order and need each option to span few of them, so number a grid
//! along its short side.

mod bits;
pub mod dancing;
pub mod profile;
mod search;
pub mod sweep;

pub use search::{Branch, Event, Rule, Search};

/// How often the options of one kind are used.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Supply {
    /// The least and the most, unless any number will do.
    pub limits: Option<(u32, u32)>,
    /// The items in one copy.
    pub size: u32,
}

impl Supply {
    fn least(self) -> u32 {
        self.limits.map_or(0, |(least, _)| least)
    }

    fn most(self) -> u32 {
        self.limits.map_or(u32::MAX, |(_, most)| most)
    }
}

/// The items are the cells of a grid in reading order, and no option fits in a pocket of one or two.
#[derive(Debug, Clone, Copy)]
pub struct Pockets {
    /// The items in a row, of which the last is never present.
    pub stride: usize,
    /// Whether two cells shut in together are lost too, as one alone is.
    pub pairs: bool,
}

/// An exact cover problem.
#[derive(Debug, Clone)]
pub struct Cover {
    present: Vec<bool>,
    supplies: Vec<Supply>,
    pockets: Option<Pockets>,
    /// For each option: its kind, the copies of that kind that it uses, and where its items end.
    options: Vec<[u32; 3]>,
    items: Vec<u32>,
}

impl Cover {
    /// A problem with no options yet, whose items are the indices at which `present` is true.
    pub fn new(present: Vec<bool>, supplies: Vec<Supply>, pockets: Option<Pockets>) -> Self {
        Self { present, supplies, pockets, options: Vec::new(), items: Vec::new() }
    }

    /// Adds an option of distinct present items. [`Search`] takes only options of one copy.
    pub fn add(&mut self, kind: usize, copies: u32, items: impl IntoIterator<Item = u32>) {
        let start = self.items.len();
        self.items.extend(items);
        self.items[start..].sort_unstable();
        self.options.push([kind as u32, copies, self.items.len() as u32]);
    }

    /// The numbers of the options, in the order that they were added.
    pub fn options(&self) -> std::ops::Range<u32> {
        0..self.options.len() as u32
    }

    /// The kind of an option.
    #[inline]
    pub fn kind(&self, option: u32) -> usize {
        self.options[option as usize][0] as usize
    }

    /// The items of an option, in order.
    #[inline]
    pub fn items(&self, option: u32) -> &[u32] {
        let start = option.checked_sub(1).map_or(0, |before| self.options[before as usize][2]);
        &self.items[start as usize..self.options[option as usize][2] as usize]
    }

    /// For each item, the options that have it, in order.
    pub fn covering(&self) -> Vec<Vec<u32>> {
        let mut covering = vec![Vec::new(); self.present.len()];
        for option in self.options() {
            self.items(option).iter().for_each(|&item| covering[item as usize].push(option));
        }
        covering
    }

    fn copies(&self, option: u32) -> u32 {
        self.options[option as usize][1]
    }

    /// The most items from the first to the last of one option.
    fn span(&self) -> usize {
        let span = |items: &[u32]| (items[items.len() - 1] - items[0]) as usize + 1;
        self.options().map(|option| span(self.items(option))).max().unwrap_or(1)
    }
}

#[cfg(test)]
mod tests;
