//! The sentences that goals, processes and games share: of an invariant, a rank, a first move and an exhaustion.

use crate::words::{count, number};

/// How the moves treat a quantity, the most telling first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kept {
    AmongFew,
    Unchanged,
    OneWay,
}

/// The first hint at an invariant, from how each of its quantities is kept.
pub(crate) fn first_hint(quantities: impl Iterator<Item = Kept>) -> String {
    let sought = match quantities.min() {
        Some(Kept::AmongFew) => "a quantity that keeps to a few values",
        Some(Kept::Unchanged) => "a quantity that the moves do not change",
        Some(Kept::OneWay) => "a quantity that the moves push only one way",
        None => "something that is true at the start, and after every move",
    };
    format!("Look for {sought}.")
}

/// The first hint where an invariant holds only from the first move on.
pub(crate) const AFTER_A_MOVE: &str = "Make any first move, and only then look for an invariant.";

/// "each move lowers x, which is never negative": why something cannot go on for ever.
pub(crate) fn falls(step: &str, rank: &str) -> String {
    format!("each {step} lowers {rank}, which is never negative")
}

/// What an exhaustion opens with, since it explains nothing.
pub(crate) const BY_EXHAUSTION: &str = "This is by exhaustion, not by an invariant.";

/// "reach only 12 positions".
pub(crate) fn reach_only(positions: usize) -> String {
    format!("reach only {}", count(positions, "position"))
}

/// The hints at an exhaustion of so many positions.
pub(crate) fn exhaustion_hints(positions: usize) -> [String; 3] {
    [
        "No simple invariant was found: list the positions that can be reached.".to_owned(),
        format!("There are {} to list.", number(positions)),
        "Go on from each new position, the nearest first, until no move gives another.".to_owned(),
    ]
}
