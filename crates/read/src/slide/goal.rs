//! The goals that have names.

use impasse_puzzle::slide::{BLANK, Direction, Position, Size};

/// A goal that has a name.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum UsualGoal {
    /// The tiles in reading order, and then the blank.
    BlankLast,
    /// The blank, and then the tiles in reading order.
    BlankFirst,
    /// The tiles in a clockwise spiral from the top left, with the blank at its end.
    Snail,
}

impl UsualGoal {
    /// All of them, the default first.
    pub const ALL: [Self; 3] = [Self::BlankLast, Self::BlankFirst, Self::Snail];

    /// The name that `--goal` takes.
    pub fn name(self) -> &'static str {
        match self {
            Self::BlankLast => "blank-last",
            Self::BlankFirst => "blank-first",
            Self::Snail => "snail",
        }
    }

    /// The usual goal that a position is, if any.
    pub fn of(position: &Position) -> Option<Self> {
        Self::ALL.into_iter().find(|goal| goal.position(position.size()) == *position)
    }

    /// This goal on a board of one size.
    pub fn position(self, size: Size) -> Position {
        let numbers = (1..).take(size.cells() - 1);
        let tiles = match self {
            Self::BlankLast => numbers.chain([BLANK]).collect(),
            Self::BlankFirst => [BLANK].into_iter().chain(numbers).collect(),
            Self::Snail => spiral(size),
        };
        Position::new(size, tiles).expect("each tile is placed once")
    }
}

/// The tiles of the snail.
fn spiral(size: Size) -> Vec<u32> {
    let mut tiles = vec![BLANK; size.cells()];
    let (mut cell, mut numbers) = (0, 1..);
    let turns = [Direction::Right, Direction::Down, Direction::Left, Direction::Up];
    for direction in turns.into_iter().cycle().take(4 * size.rows().min(size.columns())) {
        while let Some(next) = size.beside(cell, direction).filter(|&next| tiles.get(next) == Some(&BLANK)) {
            if let Some((place, number)) = tiles.get_mut(cell).zip(numbers.next()) {
                *place = number;
            }
            cell = next;
        }
    }
    tiles
}
