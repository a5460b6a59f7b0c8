//! The parts of a split.

use std::ops::Range;

use impasse_puzzle::wreath::Split;

/// The vertices of each part, from 0.
pub(super) fn parts(split: &Split) -> Vec<Range<usize>> {
    let mut end = split.first as usize;
    let next = |&size: &u32| {
        end += size as usize;
        end - size as usize..end
    };
    split.parts.iter().map(next).collect()
}
