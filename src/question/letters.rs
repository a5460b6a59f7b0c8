//! Questions with letters, which ask for a theorem.

use impasse_puzzle::theorem::{self, Boxes, Subject, Tilings};
use impasse_puzzle::tile::{Count, Puzzle, Turns};
use impasse_read::theorem::{Boards, has_letters, letter};
use impasse_read::{InputError, Source};

use super::{Arena, Grid, Question, Text, TileQuestion};
use crate::Error;

impl Question {
    /// Whether a size in it is a letter, so that it asks for a [`Theorem`](crate::Theorem).
    pub fn has_letters(&self) -> bool {
        match self {
            Self::Tile(tile) => has_letters(tile.board.source("").text(), &tile.remove),
            Self::Wreath(wreath) => letter_in(&wreath.n).is_some(),
            Self::Game(game) => matches!(&game.arena, Arena::Blackboard(n) if letter_in(n).is_some()),
            Self::Moves(moves) => moves.has_letters(),
            _ => false,
        }
    }

    pub(crate) fn with_letters(&self) -> Result<theorem::Question, Error> {
        let (n, about) = match self {
            Self::Tile(tile) if self.has_letters() => return tilings(tile),
            Self::Moves(moves) if self.has_letters() => {
                refuse(&moves.of_a_game())?;
                refuse(&[("shortest", moves.shortest), ("verify", moves.verify.is_some())])?;
                let text =
                    impasse_read::moves::read_text(&moves.puzzle.source("the puzzle"), moves.settings())?;
                if text.example().system().statements.is_empty() {
                    let error = InputError::new(
                        "an arrangement is answered for one size, so it cannot have a letter",
                    );
                    return Err(error.help("give each letter a value, as in --set n=8").into());
                }
                if text.example().system().sought.is_some() {
                    let error = InputError::new("`find`, `most` and `least` need a value for each letter");
                    return Err(error
                        .help("give them with --set, or make the value part of a `goal`")
                        .into());
                }
                if !text.is_game() {
                    impasse_puzzle::Family::validate(text.example())?;
                }
                let letters = text.letters().iter().map(|(name, _)| name.clone()).collect();
                return Ok(theorem::Question { letters, about: Subject::Puzzle(text) });
            }
            Self::Wreath(wreath) => {
                refuse(&[
                    ("counts", wreath.counts.is_some()),
                    ("colours", wreath.colours.is_some()),
                    ("method", wreath.method.is_some()),
                    ("verify", wreath.verify.is_some()),
                ])?;
                (letter_in(&wreath.n), Subject::Wreaths)
            }
            Self::Game(game @ super::GameQuestion { arena: Arena::Blackboard(n), .. }) => {
                refuse(&[
                    ("allow", game.allow.is_some()),
                    ("after", game.after.is_some()),
                    ("openings", game.openings),
                    ("method", game.method.is_some()),
                ])?;
                (letter_in(n), Subject::Blackboards)
            }
            _ => (None, Subject::Wreaths),
        };
        let n = n.ok_or_else(|| {
            InputError::new("the question has no letter, so it asks for no theorem")
                .help("give a size such as mxn, or ask for one answer")
        })?;
        Ok(theorem::Question { letters: vec![n], about })
    }
}

fn letter_in(number: &Text) -> Option<String> {
    letter(number.source("").text()).map(String::from)
}

/// Refuses the first field that is given, since it is about one instance.
fn refuse(fields: &[(&str, bool)]) -> Result<(), InputError> {
    match fields.iter().find(|(_, is_given)| *is_given) {
        Some((field, _)) => {
            Err(InputError::new(format!("`{field}` is about one size, so it cannot go with a letter"))
                .help("leave it out, or give numbers"))
        }
        None => Ok(()),
    }
}

fn tilings(tile: &TileQuestion) -> Result<theorem::Question, Error> {
    refuse(&[
        ("count", tile.count),
        ("leftover", tile.leftover),
        ("gaps", tile.gaps.is_some()),
        ("try", tile.attempt.is_some()),
    ])?;
    let lists: Vec<Source> =
        tile.remove.iter().map(|cells| Source::new("the cells to remove", cells)).collect();
    let Boards { letters, sides, layers, removed } = Boards::read(&tile.board.source("the board"), &lists)?;
    let own_grid = if layers.is_some() { Grid::Cube } else { Grid::Square };
    if tile.grid.is_some_and(|grid| grid != own_grid) || tile.wrap.is_some() {
        return Err(InputError::new("a theorem is about rectangles of squares, or boxes of cubes")
            .help("give numbers for the sides")
            .into());
    }
    let on_any_board = TileQuestion {
        pieces: tile.pieces.clone(),
        turns: tile.turns,
        grid: Some(own_grid),
        ..TileQuestion::new("1x1")
    };
    let Puzzle { pieces, turns, .. } = on_any_board.read()?.puzzle()?;
    let ([rows, columns], is_whole) = (sides, removed.is_empty() && turns != Turns::Fixed);
    let about = match (layers, pieces.as_slice()) {
        (None, _) => Subject::Tilings(Tilings { sides: [rows, columns], removed, pieces, turns }),
        (Some(layers), [brick])
            if is_whole && brick.count == Count::Any && brick.size() == brick.shape.places() =>
        {
            Subject::Boxes(Boxes { sides: [layers, rows, columns], brick: brick.shape.sides() })
        }
        _ => {
            let error = InputError::new(
                "a theorem about boxes is for a whole box, and any number of one brick that may be turned",
            );
            return Err(error.help("give a piece such as 1x2x4, or numbers for the sides").into());
        }
    };
    Ok(theorem::Question { letters, about })
}
