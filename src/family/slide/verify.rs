//! Judging a solution that a user wrote.

use impasse_puzzle::slide::{Direction, Notation, Proof, Puzzle};
use impasse_puzzle::{Claim, Finding, Outcome, Verdict};
use impasse_read::Source;
use impasse_read::slide::{Replay, WrongMove, direction_name, notation_name, replay};
use impasse_show::slide::goal_in_words;
use impasse_show::words::{self, count};

use super::{Slide, spell};
use crate::{Answer, Error, ErrorKind, Options, family};

impl Slide {
    /// Replays a solution: the numbers of the tiles moved, or their directions, such as `R2U2LD`.
    /// The answer holds those moves, or a shortest solution if that is asked for.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Rejected`], naming the first bad move, if they do not solve the puzzle, and
    /// [`ErrorKind::Input`] if the text is not moves.
    pub fn verify(&self, moves: &str, options: &Options) -> Result<Answer, Error> {
        self.verify_source(&Source::new("the moves", moves), options)
    }

    pub(crate) fn verify_source(&self, source: &Source, options: &Options) -> Result<Answer, Error> {
        let puzzle = self.puzzle();
        let played = replay(&puzzle.start, source, self.notation)?;
        if let Some(fault) = fault(&puzzle, &played) {
            let advice = advice(&puzzle, source, played.notation);
            return Err(Error::new(ErrorKind::Rejected, format!("this is not a solution: {fault}{advice}")));
        }
        let length = played.moves.len() as u64;
        let right = format!("Your solution of {} is right", count(length, "move"));
        if self.shortest {
            let answer = self.solve(options)?;
            let comparison = match answer.shortest() {
                Some(shortest) if shortest == length => ", and none is shorter".to_owned(),
                Some(shortest) => {
                    format!(", and {} longer than the shortest", count(length - shortest, "move"))
                }
                None => String::new(),
            };
            return Ok(answer.with_notes([format!("{right}{comparison}.")]));
        }
        let mut finding = Finding::new(Verdict::Possible, Proof::Path { moves: played.moves });
        spell(
            &mut finding,
            &puzzle.start,
            Some(played.notation).filter(|&notation| notation != Notation::Tiles),
        );
        let answer = family::checked(Claim { puzzle: puzzle.into(), outcome: Outcome::Found(finding) })?;
        Ok(answer.with_notes(self.notes().chain([format!("{right}.")])))
    }
}

/// What is wrong with the moves, if anything.
fn fault(puzzle: &Puzzle, Replay { notation, moves, end, wrong }: &Replay) -> Option<String> {
    let (number, columns) = (moves.len() + 1, end.size().columns());
    let blank = format!(
        "the blank, which is then in row {}, column {}",
        end.blank() / columns + 1,
        end.blank() % columns + 1
    );
    Some(match *wrong {
        Some(WrongMove::Tile(tile)) if tile == 0 || tile as usize >= end.size().cells() => {
            format!("move {number} slides {tile}, but there is no such tile")
        }
        Some(WrongMove::Tile(tile)) => {
            let movable = Direction::ALL.into_iter().filter_map(|side| end.tile_beside_blank(side));
            format!(
                "move {number} slides {tile}, but only {} can slide into {blank}",
                words::list(movable, "or")
            )
        }
        Some(WrongMove::Side(side)) if *notation == Notation::BlankDirection => {
            format!("move {number} goes {}, off the board, with {blank}", direction_name(side))
        }
        Some(WrongMove::Side(side)) => {
            format!(
                "move {number} goes {}, but no tile can slide that way into {blank}",
                direction_name(side.opposite())
            )
        }
        None if *end == puzzle.goal => return None,
        None => {
            let pairs = end.tiles().iter().zip(puzzle.goal.tiles());
            let misplaced =
                pairs.filter(|&(&tile, &wanted)| tile != 0 && tile != wanted).map(|(tile, _)| tile);
            format!(
                "every move is legal, but after {} the position is not {}; out of place: {}",
                count(moves.len(), "move"),
                goal_in_words(&puzzle.goal),
                words::some_of(misplaced, 8)
            )
        }
    })
}

/// A sentence to add, where the moves are right if read the other way or no moves could be.
fn advice(puzzle: &Puzzle, source: &Source, notation: Notation) -> String {
    if !puzzle.start.shares_invariant(&puzzle.goal) {
        return ". No moves can solve this puzzle; leave out --verify to see why".to_owned();
    }
    let other = match notation {
        Notation::Tiles => return String::new(),
        Notation::TileDirection => Notation::BlankDirection,
        Notation::BlankDirection => Notation::TileDirection,
    };
    match replay(&puzzle.start, source, Some(other)) {
        Ok(played) if fault(puzzle, &played).is_none() => {
            format!(". With --notation {} these moves are right", notation_name(other))
        }
        _ => String::new(),
    }
}
