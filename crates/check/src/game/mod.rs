//! The checker of the `game` family.
//!
//! A proof is a pairing, with which the winner answers each vertex by its partner. What shows that
//! the loser can never reach a vertex without a partner is a barrier or a trap.

mod barrier;
mod trap;

use impasse_puzzle::game::{Arena, Computed, Name, Position, Puzzle, Vertex};
use impasse_puzzle::{Finding, Verdict};

use crate::{Rejection, Verify};

/// What a verified pairing shows of the moves of the player to move.
#[derive(Default)]
struct Shown {
    /// Moves that win, in order.
    winning: Vec<Vertex>,
    /// Moves that lose, in order. If none wins, these are all the legal moves.
    losing: Vec<Vertex>,
    /// The legal moves in order, where they were listed.
    legal: Option<Vec<Vertex>>,
}

impl Verify for Puzzle {
    fn verify(&self, finding: &Finding<Self>) -> Result<(), Rejection> {
        let position = Position::of(self).map_err(|error| Rejection::new(error.message))?;
        let (proof, [mover, waiter]) = (&finding.proof, self.players());
        let opening = proof.opening.as_ref().map(|name| find(&self.arena, name)).transpose()?;
        let (winner, having) = if opening.is_some() { (mover, "with") } else { (waiter, "without") };
        require!(
            finding.verdict == winner,
            "the verdict is {}, but a pairing {having} an opening can only show {winner} here",
            finding.verdict
        );
        if let Some(opening) = opening {
            require!(
                position.is_legal(opening),
                "the opening {} is not a legal move",
                self.arena.name(opening)
            );
        }
        let shown = match &proof.barrier {
            Some(barrier) => barrier::verify(&self.arena, &position, opening, &proof.pairs, barrier)?,
            None => trap::verify(&self.arena, &position, opening, &proof.pairs)?,
        };
        verify_computed(&self.arena, &position, mover, &finding.computed, &shown)
    }
}

#[inline]
fn find(arena: &Arena, name: &Name) -> Result<Vertex, Rejection> {
    arena.find(name).ok_or_else(|| Rejection::new(format!("`{name}` is not a vertex of the game")))
}

/// Rejects computed keys that contradict what the proof shows.
fn verify_computed(
    arena: &Arena,
    position: &Position<'_>,
    mover: Verdict,
    computed: &Computed,
    shown: &Shown,
) -> Result<(), Rejection> {
    let sorted = |key: &str, names: &[Name]| {
        let mut vertices = names.iter().map(|name| find(arena, name)).collect::<Result<Vec<_>, _>>()?;
        vertices.sort_unstable();
        require!(vertices.is_sorted_by(|one, next| one < next), "`{key}` names a vertex twice");
        Ok(vertices)
    };
    let wins = |key: &str, names: &[Name], complete: bool| {
        let listed = sorted(key, names)?;
        for vertex in &listed {
            let is_legal = match &shown.legal {
                Some(legal) => legal.binary_search(vertex).is_ok(),
                None => position.is_legal(*vertex),
            };
            require!(is_legal, "`{key}` has {}, which is not a legal move", arena.name(*vertex));
            let loses = shown.losing.binary_search(vertex).is_ok();
            require!(!loses, "`{key}` has {}, which the proof shows to lose", arena.name(*vertex));
        }
        if complete {
            for vertex in &shown.winning {
                let is_listed = listed.binary_search(vertex).is_ok();
                require!(is_listed, "`{key}` lacks {}, which the proof shows to win", arena.name(*vertex));
            }
        }
        Ok(())
    };
    if let Some(openings) = &computed.openings {
        require!(position.played().is_empty(), "`openings` is given, but the game has been opened already");
        wins("openings", openings, true)?;
    }
    if let Some(moves) = &computed.winning_moves {
        wins("winning_moves", moves, computed.winning_moves_complete != Some(false))?;
    }
    if let Some(moves) = &computed.legal_moves {
        require!(shown.winning.is_empty(), "`legal_moves` is given, but the player to move wins");
        require!(
            sorted("legal_moves", moves)? == shown.losing,
            "`legal_moves` is not the list of legal moves"
        );
    }
    require!(computed.to_move.is_none_or(|player| player == mover), "`to_move` is wrong: it is {mover}");
    Ok(())
}
