//! Replaying a solution that a user wrote.

use impasse_puzzle::slide::{Direction, MAX_MOVES, Notation, Position};

use crate::{InputError, Source};

/// What came of playing a user's moves.
#[derive(Debug, Clone)]
pub struct Replay {
    /// How they were read.
    pub notation: Notation,
    /// The tiles that were moved, up to the first wrong move.
    pub moves: Vec<u32>,
    /// The position after those.
    pub end: Position,
    /// The first move that cannot be made.
    pub wrong: Option<WrongMove>,
}

/// A move that cannot be made.
#[derive(Debug, Clone, Copy)]
pub enum WrongMove {
    /// This tile is not beside the blank.
    Tile(u32),
    /// There is no tile on this side of the blank.
    Side(Direction),
}

/// Plays the moves written in `source`. With no notation, numbers are tiles and letters are the
/// tiles' directions. Text that is not moves is an error, even after a wrong move.
pub fn replay(start: &Position, source: &Source, notation: Option<Notation>) -> Result<Replay, InputError> {
    let source = source.plain();
    let lines = source.text().lines().filter_map(|line| line.split('#').next());
    let is_gap = |letter: char| letter.is_whitespace() || ",;[]\"'".contains(letter);
    let mut words = lines.flat_map(|line| line.split(is_gap)).filter(|word| !word.is_empty()).peekable();
    let lettered = words.peek().is_some_and(|word| word.starts_with(char::is_alphabetic));
    let notation = notation.unwrap_or(if lettered { Notation::TileDirection } else { Notation::Tiles });
    let mut replay = Replay { notation, moves: Vec::new(), end: start.clone(), wrong: None };
    for word in words {
        if notation == Notation::Tiles {
            let tile = word.parse().map_err(|_| {
                source
                    .error_at(word, "this is not the number of a tile")
                    .help("write tiles, as in `12 11 15`, or directions, as in `R2U2LD`, but not both")
            })?;
            replay.play(tile)?;
            continue;
        }
        let mut rest = word;
        while !rest.is_empty() {
            let (way, times, after) = run(rest).ok_or_else(|| {
                source
                    .error_at(rest, "this is not a direction")
                    .help("write U, D, L and R, each with a count from 1 if it repeats, as in `R2U2LD`")
            })?;
            replay.push(if notation == Notation::BlankDirection { way } else { way.opposite() }, times)?;
            rest = after;
        }
    }
    Ok(replay)
}

/// The direction and the count that `text` starts with, and the text after them.
fn run(text: &str) -> Option<(Direction, u32, &str)> {
    if let Some(way) =
        Direction::ALL.into_iter().find(|way| text.eq_ignore_ascii_case(super::direction_name(*way)))
    {
        return Some((way, 1, ""));
    }
    let first = text.chars().next()?.to_ascii_uppercase();
    let way = Direction::ALL.into_iter().find(|&way| way.letter() == first)?;
    let rest = text.get(1..)?;
    let (count, after) =
        rest.split_at(rest.find(|digit: char| !digit.is_ascii_digit()).unwrap_or(rest.len()));
    let times = if count.is_empty() { 1 } else { count.parse().ok().filter(|&times| times > 0)? };
    Some((way, times, after))
}

impl Replay {
    fn play(&mut self, tile: u32) -> Result<(), InputError> {
        if self.moves.len() == MAX_MOVES {
            return Err(InputError::new(format!("the number of moves is past the limit of {MAX_MOVES}")));
        }
        if self.wrong.is_none() {
            match self.end.slide(tile) {
                Some(_) => self.moves.push(tile),
                None => self.wrong = Some(WrongMove::Tile(tile)),
            }
        }
        Ok(())
    }

    /// Slides `times` tiles in from one side of the blank.
    fn push(&mut self, side: Direction, times: u32) -> Result<(), InputError> {
        for _ in 0..times {
            match self.end.tile_beside_blank(side) {
                Some(tile) if self.wrong.is_none() => self.play(tile)?,
                _ => {
                    self.wrong.get_or_insert(WrongMove::Side(side));
                    break;
                }
            }
        }
        Ok(())
    }
}
