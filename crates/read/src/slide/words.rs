//! The words that a user writes for a direction or a notation.

use impasse_puzzle::slide::{Direction, Notation};

/// "up", "down", "left" or "right".
pub fn direction_name(direction: Direction) -> &'static str {
    match direction {
        Direction::Up => "up",
        Direction::Down => "down",
        Direction::Left => "left",
        Direction::Right => "right",
    }
}

/// The name that `--notation` takes.
pub fn notation_name(notation: Notation) -> &'static str {
    match notation {
        Notation::Tiles => "tiles",
        Notation::TileDirection => "tile-direction",
        Notation::BlankDirection => "blank-direction",
    }
}
