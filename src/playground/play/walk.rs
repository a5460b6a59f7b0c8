//! A game of moving to a neighbour that has not been visited.

use impasse_puzzle::game::{Arena, Name, Position, Proof, Puzzle};
use impasse_puzzle::{Certificate, Claim, Finding};
use impasse_read::game::read_moves;
use impasse_read::{InputError, Source};
use impasse_solve::game::{Request, solve};

use super::{Match, View};
use crate::{Options, Verdict, family};

/// The most vertices of a game whose legal moves are found by reading every edge.
const MOST_READ: u64 = 100_000;
/// The most vertices, or moves, that are shown.
const MOST_SHOWN: usize = 200;

pub(super) struct Walk<'a> {
    start: &'a Puzzle,
    proof: Option<&'a Proof>,
    position: Position<'a>,
}

impl<'a> Walk<'a> {
    pub fn new(claim: &'a Claim<Puzzle>) -> Option<Self> {
        let proof = claim.finding().map(|finding| &finding.proof);
        Some(Self { start: &claim.puzzle, proof, position: Position::of(&claim.puzzle).ok()? })
    }

    fn played(&self) -> Vec<Name> {
        self.position.played().iter().map(|&vertex| self.start.arena.name(vertex)).collect()
    }

    /// The checked answer for the present position.
    fn advice(&self, options: &Options) -> Option<Finding<Puzzle>> {
        let (now, request) = (
            Puzzle { after: self.played(), ..self.start.clone() },
            Request { advice: true, ..Request::default() },
        );
        let answer =
            family::answer(now, options, move |puzzle: &Puzzle, budget| solve(puzzle, request, budget))
                .ok()?;
        let Certificate::Game(claim) = answer.certificate() else { return None };
        claim.finding().cloned()
    }

    fn legal(&self, options: &Options) -> Option<Vec<Name>> {
        let arena = &self.start.arena;
        if arena.size() <= MOST_READ {
            Some(self.position.moves().into_iter().map(|vertex| arena.name(vertex)).collect())
        } else {
            self.advice(options)?.computed.legal_moves
        }
    }
}

impl Match for Walk<'_> {
    fn mover(&self) -> Verdict {
        if self.position.played().len().is_multiple_of(2) { Verdict::First } else { Verdict::Second }
    }

    fn make(&mut self, typed: &str) -> Result<String, InputError> {
        let arena = &self.start.arena;
        let vertices = match arena.find(&typed.into()) {
            Some(vertex) => vec![vertex],
            None => read_moves(&mut self.position.clone(), &Source::new("the move", typed))?,
        };
        let &[vertex] = vertices.as_slice() else { return Err(InputError::new("give one move at a time")) };
        self.position.play_all(&vertices).map_err(|(_, invalid)| invalid)?;
        Ok(arena.name(vertex).to_string())
    }

    fn printed_reply(&self) -> Option<String> {
        let (proof, played) = (self.proof?, self.played());
        let reply = match played[self.start.after.len()..].last() {
            None => proof.opening.as_ref()?,
            Some(last) => proof.pairs.iter().find_map(|pair| match pair {
                [end, partner] | [partner, end] if end == last => Some(partner),
                _ => None,
            })?,
        };
        self.position.is_legal(self.start.arena.find(reply)?).then(|| reply.to_string())
    }

    fn own_reply(&self, options: &Options) -> Option<String> {
        let winning = self.advice(options).and_then(|finding| finding.proof.opening);
        Some(winning.or_else(|| self.legal(options)?.into_iter().next())?.to_string())
    }

    fn view(&self, options: &Options) -> View {
        let (arena, legal) = (&self.start.arena, self.legal(options));
        let (places, columns) = match arena {
            Arena::Board(board, _) if board.places() <= MOST_SHOWN => {
                let cells = (0..board.places()).map(|place| board.cell_at(place));
                (
                    cells.map(|cell| board.contains(cell).then(|| board.name(cell))).collect(),
                    Some(board.columns()),
                )
            }
            _ if arena.size() <= MOST_SHOWN as u64 => {
                (arena.vertices().map(|vertex| Some(arena.name(vertex).to_string())).collect(), None)
            }
            _ => (Vec::new(), None),
        };
        View {
            is_whole: legal.as_ref().is_some_and(|legal| legal.len() <= MOST_SHOWN),
            legal: legal.iter().flatten().take(MOST_SHOWN).map(Name::to_string).collect(),
            places,
            columns,
            visited: self.played().iter().map(Name::to_string).collect(),
            position: None,
        }
    }

    fn stuck_player_wins(&self) -> bool {
        false
    }
}
