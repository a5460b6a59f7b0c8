//! Chess pieces, and how they move on a board with holes.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Board, Cell, Invalid};

/// The longest side of a leap.
pub const MAX_LEAP: u32 = 1_000_000;

/// A piece. In JSON it is its name, as it is typed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Piece {
    /// Slides along diagonals.
    Bishop,
    /// Slides along rows and columns.
    Rook,
    /// Slides as a bishop or a rook.
    Queen,
    /// Steps to any of the eight squares around it.
    King,
    /// The (1, 2) leaper.
    Knight,
    /// Jumps so many squares along one axis and so many along the other.
    Leaper(u32, u32),
}

impl Piece {
    /// Those that have a name of their own.
    pub const NAMED: [(&str, Self); 5] = [
        ("bishop", Self::Bishop),
        ("rook", Self::Rook),
        ("queen", Self::Queen),
        ("king", Self::King),
        ("knight", Self::Knight),
    ];

    /// Whether one move may repeat its step any number of times. A hole stops a slide, but not a leap.
    pub fn slides(self) -> bool {
        matches!(self, Self::Bishop | Self::Rook | Self::Queen)
    }

    /// The steps, down and to the right, that its moves are made of. With each comes its reverse.
    pub fn steps(self) -> Vec<(i32, i32)> {
        let leaps = match self {
            Self::Bishop => vec![(1, 1)],
            Self::Rook => vec![(0, 1)],
            Self::Queen | Self::King => vec![(0, 1), (1, 1)],
            Self::Knight => vec![(1, 2)],
            Self::Leaper(one, other) => vec![(one.min(MAX_LEAP) as i32, other.min(MAX_LEAP) as i32)],
        };
        let turned = leaps.into_iter().flat_map(|(a, b)| [(a, b), (b, a)]);
        let mut steps: Vec<_> = turned.flat_map(|(a, b)| [(a, b), (-a, b), (a, -b), (-a, -b)]).collect();
        steps.sort_unstable();
        steps.dedup();
        steps
    }

    /// The cells that it can move to from `cell`.
    pub fn moves(self, board: &Board, cell: Cell) -> impl Iterator<Item = Cell> + '_ {
        let range = if self.slides() { usize::MAX } else { 1 };
        self.steps().into_iter().flat_map(move |(down, right)| {
            let next = move |cell: &Cell| cell.shifted(down, right).filter(|&next| board.contains(next));
            std::iter::successors(next(&cell), next).take(range)
        })
    }

    /// Refuses a leaper that does not move, or whose leap is past the limit.
    pub fn validate(self) -> Result<(), Invalid> {
        match self {
            Self::Leaper(0, 0) => {
                Err(Invalid::new("this leaper does not move").help("make A or B more than 0"))
            }
            Self::Leaper(one, other) if one.max(other) > MAX_LEAP => {
                Err(Invalid::past_limit("the leap", one.max(other), MAX_LEAP))
            }
            _ => Ok(()),
        }
    }
}

impl TryFrom<String> for Piece {
    type Error = Invalid;

    fn try_from(word: String) -> Result<Self, Invalid> {
        let name = word.to_lowercase();
        if let Some(&(_, piece)) = Self::NAMED.iter().find(|(known, _)| *known == name) {
            return Ok(piece);
        }
        let Some(leap) = name.strip_prefix("leaper") else {
            let help = "the pieces are bishop, rook, queen, king, knight and leaper:A,B";
            return Err(Invalid::new(format!("there is no piece `{word}`")).help(help));
        };
        let sides = leap.strip_prefix(':').and_then(|sides| sides.split_once(','));
        let Some((one, other)) =
            sides.and_then(|(one, other)| one.trim().parse().ok().zip(other.trim().parse().ok()))
        else {
            return Err(Invalid::new(format!("a leaper needs two whole numbers from 0 to {MAX_LEAP}"))
                .help("write leaper:A,B; the knight is leaper:1,2"));
        };
        let piece = Self::Leaper(one, other);
        piece.validate().map(|()| piece)
    }
}

impl From<Piece> for String {
    fn from(piece: Piece) -> Self {
        piece.to_string()
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Leaper(one, other) => write!(f, "leaper:{one},{other}"),
            _ => {
                f.write_str(Self::NAMED.iter().find(|(_, piece)| piece == self).map_or("", |(name, _)| name))
            }
        }
    }
}
