//! A window of bits that slides along the items.

use std::ops::{BitAnd, BitOr, Not};

use super::{Cover, Pockets};

/// `64 N` bits, the lowest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Bits<const N: usize>(pub [u64; N]);

impl<const N: usize> Bits<N> {
    pub const NONE: Self = Self([0; N]);
    pub const WIDTH: usize = 64 * N;

    pub fn of(bits: impl IntoIterator<Item = usize>) -> Self {
        let mut words = [0; N];
        bits.into_iter().for_each(|bit| words[bit / 64] |= 1 << (bit % 64));
        Self(words)
    }

    /// The items of an option, counted from its first.
    pub fn of_option(items: &[u32]) -> Self {
        Self::of(items.iter().map(|item| (item - items[0]) as usize))
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub fn byte(self, index: usize) -> u8 {
        (self.0[index / 8 % N] >> (index % 8 * 8)) as u8
    }

    #[inline(always)]
    fn trailing_ones(self) -> usize {
        let word = self.0.iter().position(|&word| word != u64::MAX);
        word.map_or(Self::WIDTH, |word| 64 * word + self.0[word].trailing_ones() as usize)
    }

    /// Shifted towards bit 0, by less than the width.
    #[inline(always)]
    fn down(self, by: usize) -> Self {
        if N == 1 {
            return Self([self.0[0] >> (by % 64); N]);
        }
        let word = |index: usize| u128::from(self.0.get(index + by / 64).copied().unwrap_or(0));
        Self(std::array::from_fn(|index| ((word(index + 1) << 64 | word(index)) >> (by % 64)) as u64))
    }

    /// Shifted away from bit 0, by less than the width.
    #[inline(always)]
    fn up(self, by: usize) -> Self {
        if N == 1 {
            return Self([self.0[0] << (by % 64); N]);
        }
        let word = |index: usize| u128::from(self.0.get(index.wrapping_sub(by / 64)).copied().unwrap_or(0));
        Self(std::array::from_fn(|index| {
            ((word(index) << 64 | word(index.wrapping_sub(1))) << (by % 64) >> 64) as u64
        }))
    }

    /// Whether this window of filled cells, with all before it filled too, shuts in a pocket.
    #[inline(always)]
    pub fn has_pocket(self, Pockets { stride, pairs }: Pockets) -> bool {
        let bare = !self;
        let [above, left, right, below] = [bare.up(stride), bare.up(1), !self.down(1), !self.down(stride)];
        let (upright, level) = (above | below, left | right);
        let alone = bare & !(upright | level);
        if !pairs {
            return !alone.is_empty();
        }
        let ends = bare & !((upright & level) | (above & below) | (left & right));
        !(alone | (ends & (ends.up(1) | ends.up(stride)))).is_empty()
    }
}

impl<const N: usize> BitAnd for Bits<N> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index] & other.0[index]))
    }
}

impl<const N: usize> BitOr for Bits<N> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index] | other.0[index]))
    }
}

impl<const N: usize> Not for Bits<N> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(self.0.map(|word| !word))
    }
}

/// For each item, the window from it of the items that need no covering.
pub(super) struct Track<const N: usize> {
    absent: Vec<Bits<N>>,
    pub pockets: Option<Pockets>,
}

impl<const N: usize> Track<N> {
    /// The track of a problem in which the items `taken`, in order, are covered already.
    pub fn new(cover: &Cover, taken: &[u32]) -> Self {
        let mut window = !Bits::NONE;
        let mut absent = vec![window; cover.present.len()];
        for (item, &present) in cover.present.iter().enumerate().rev() {
            let is_absent = !present || taken.binary_search(&(item as u32)).is_ok();
            window = window.up(1) | Bits::of(is_absent.then_some(0));
            absent[item] = window;
        }
        Self { absent, pockets: cover.pockets.filter(|pockets| pockets.stride < Bits::<N>::WIDTH) }
    }

    /// The first bare item with its window, or `None` if all are covered.
    pub fn start(&self) -> Option<(usize, Bits<N>)> {
        self.advance(0, *self.absent.first()?)
    }

    /// Slides the window at `item` on to the first bare item, or returns `None` if all are covered.
    #[inline(always)]
    pub fn advance(&self, mut item: usize, mut window: Bits<N>) -> Option<(usize, Bits<N>)> {
        loop {
            let filled = window.trailing_ones();
            item += filled;
            let absent = *self.absent.get(item)?;
            if filled < Bits::<N>::WIDTH {
                return Some((item, window.down(filled) | absent));
            }
            window = absent;
        }
    }
}
