//! Counting by profiles.
//!
//! If the first bare item is always covered next, a position is that item, a window of bits after it,
//! and the copies used. Positions are merged as they are met, with the number of ways to each. The
//! cost is the items times the profiles at one item, which grows exponentially with the window.

use std::collections::VecDeque;
use std::collections::hash_map::Entry;

use num_bigint::BigUint;
use num_traits::{CheckedAdd, One, Zero};
use rustc_hash::FxHashMap;

use super::Cover;
use super::bits::{Bits, Track};
use crate::{Meter, Stopped};

/// About the most memory that the positions may take, in bytes.
const MEMORY: usize = 700 << 20;

/// The number of covers, or `None` if the window is too wide or the positions are too many.
pub fn count(cover: &Cover, meter: &mut Meter<'_>) -> Result<Option<BigUint>, Stopped> {
    match cover.span() {
        0..=64 => count_in::<1>(cover, meter),
        65..=128 => count_in::<2>(cover, meter),
        129..=512 => count_in::<8>(cover, meter),
        _ => Ok(None),
    }
}

fn count_in<const N: usize>(cover: &Cover, meter: &mut Meter<'_>) -> Result<Option<BigUint>, Stopped> {
    let total = match total::<N, u128>(cover, meter)? {
        Total::Is(total) => Total::Is(total.into()),
        Total::Overflow => total::<N, BigUint>(cover, meter)?,
        Total::TooMany => Total::TooMany,
    };
    Ok(if let Total::Is(total) = total { Some(total) } else { None })
}

enum Total<T> {
    Is(T),
    Overflow,
    TooMany,
}

/// Where the copies used of one kind stand in a word.
#[derive(Clone, Copy, Default)]
struct Field {
    shift: u32,
    mask: u64,
    least: u64,
    most: u64,
}

impl Field {
    fn of(self, word: u64) -> u64 {
        word >> self.shift & self.mask
    }
}

fn total<const N: usize, T: Clone + Zero + One + CheckedAdd>(
    cover: &Cover,
    meter: &mut Meter<'_>,
) -> Result<Total<T>, Stopped> {
    let mut fields = Vec::new();
    let mut shift = 0;
    for supply in &cover.supplies {
        let Some((least, most)) = supply.limits else {
            fields.push(None);
            continue;
        };
        let bits = u32::BITS - most.leading_zeros();
        if shift + bits >= u64::BITS {
            return Ok(Total::TooMany);
        }
        fields.push(Some(Field { shift, mask: (1 << bits) - 1, least: least.into(), most: most.into() }));
        shift += bits;
    }
    let is_enough = |used: u64| fields.iter().flatten().all(|field| field.of(used) >= field.least);
    let mut options = vec![Vec::new(); cover.present.len()];
    for option in cover.options() {
        let (items, field) = (cover.items(option), fields[cover.kind(option)]);
        let copies = field.map_or(0, |_| u64::from(cover.copies(option)));
        options[items[0] as usize].push((Bits::<N>::of_option(items), field.unwrap_or_default(), copies));
    }

    let track = Track::<N>::new(cover, &[]);
    let Some((first, window)) = track.start() else {
        return Ok(Total::Is(if is_enough(0) { T::one() } else { T::zero() }));
    };
    let mut ahead = VecDeque::from([FxHashMap::from_iter([((window, 0), T::one())])]);
    let (mut total, mut held) = (T::zero(), 1);
    for (item, options) in options.iter().enumerate().skip(first) {
        let Some(positions) = ahead.pop_front() else { break };
        let here = positions.len();
        for ((window, used), ways) in positions {
            meter.spend((8 * N + options.len()) as u64)?;
            for &(mask, field, copies) in options {
                if !(window & mask).is_empty() || field.of(used) + copies > field.most {
                    continue;
                }
                let used = used + (copies << field.shift);
                let sum = match track.advance(item, window | mask) {
                    Some((_, window)) if track.pockets.is_some_and(|pockets| window.has_pocket(pockets)) => {
                        continue;
                    }
                    Some((next, window)) => {
                        ahead.resize_with(ahead.len().max(next - item), FxHashMap::default);
                        match ahead[next - item - 1].entry((window, used)) {
                            Entry::Occupied(entry) => entry.into_mut(),
                            Entry::Vacant(entry) => {
                                held += 1;
                                entry.insert(T::zero())
                            }
                        }
                    }
                    None if is_enough(used) => &mut total,
                    None => continue,
                };
                let Some(more) = sum.checked_add(&ways) else { return Ok(Total::Overflow) };
                *sum = more;
            }
            if held * 2 * (8 * N + 32) > MEMORY {
                return Ok(Total::TooMany);
            }
        }
        held -= here;
    }
    Ok(Total::Is(total))
}
