//! A checked strategy, played move by move.

use impasse_puzzle::game::{Name, Position, Proof, Puzzle, Vertex};
use impasse_read::game::read_moves;
use impasse_read::{InputError, Source};

use super::MOST_PLAYED_OUT;

/// A game in which the winner keeps to the pairs of a checked proof.
pub struct Playout<'a> {
    puzzle: &'a Puzzle,
    proof: &'a Proof,
    position: Position<'a>,
}

impl<'a> Playout<'a> {
    /// The game with the loser to move: the winner has played the proof's opening, if it has one.
    pub fn new(puzzle: &'a Puzzle, proof: &'a Proof) -> Option<Self> {
        let mut position = Position::of(puzzle).ok()?;
        if let Some(opening) = &proof.opening {
            position.play(puzzle.arena.find(opening)?);
        }
        Some(Self { puzzle, proof, position })
    }

    /// The loser's legal moves. In a trap each of them begins a pair.
    pub fn moves(&self) -> Vec<Name> {
        self.vertices().into_iter().map(|vertex| self.puzzle.arena.name(vertex)).collect()
    }

    fn vertices(&self) -> Vec<Vertex> {
        if self.proof.barrier.is_some() {
            return self.position.moves();
        }
        let answered = self.proof.pairs.iter().filter_map(|[theirs, _]| self.puzzle.arena.find(theirs));
        answered.filter(|&vertex| self.position.is_legal(vertex)).collect()
    }

    /// Plays the loser's move as it was typed, and then the winner's answer, which it returns.
    pub fn answer(&mut self, typed: &Source) -> Result<Name, InputError> {
        match read_moves(&mut self.position.clone(), typed)?.as_slice() {
            &[vertex] => {
                self.exchange(vertex).ok_or_else(|| typed.error("the strategy has no answer to this"))
            }
            _ => Err(typed.error("give one move at a time")),
        }
    }

    fn exchange(&mut self, vertex: Vertex) -> Option<Name> {
        let name = self.puzzle.arena.name(vertex);
        let partner = self.proof.pairs.iter().find_map(|pair| match pair {
            [end, partner] | [partner, end] if *end == name => Some(partner),
            _ => None,
        })?;
        self.position.play(vertex);
        self.position.play(self.puzzle.arena.find(partner)?);
        Some(partner.clone())
    }
}

/// A whole game from its opening on, in which the loser always plays the last legal move.
pub(super) fn example(puzzle: &Puzzle, proof: &Proof) -> Option<Vec<Name>> {
    /// The most edges that are read to find the moves.
    const EFFORT: u64 = 20_000_000;
    if proof.barrier.is_some() {
        let mut edges = 0;
        (puzzle.arena.size() <= MOST_PLAYED_OUT).then(|| puzzle.arena.for_each_edge(|_, _| edges += 1))?;
        if edges * proof.pairs.len() as u64 > EFFORT {
            return None;
        }
    } else if proof.pairs.len() as u64 > MOST_PLAYED_OUT {
        return None;
    }
    let mut playout = Playout::new(puzzle, proof)?;
    while let Some(vertex) = playout.vertices().pop() {
        playout.exchange(vertex)?;
    }
    Some(playout.position.played().iter().map(|&vertex| puzzle.arena.name(vertex)).collect())
}
