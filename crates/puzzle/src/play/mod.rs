//! Games of two players, written in the `.puzzle` language, and the proofs of who wins.

mod arena;
mod heaps;
mod pattern;
mod proof;
mod walk;

use serde::Serialize;

use crate::moves::{self, Ending, Form, Lettered, Played, Player, State, System};
use crate::{Family, Invalid, Verdict};
pub use arena::{Arena, Bits, States};
pub use heaps::{Heap, Heaps, Law};
pub use pattern::Pattern;
pub use proof::{Computed, HeapLength, Length, Losing, Nim, Pairing, Proof, Reply, Symmetry, Table, Values};
pub use walk::Walk;

/// The most values of the tables of heaps.
pub const MAX_VALUES: usize = 50_000_000;

/// Who wins a game, after some moves have been made?
#[derive(Debug, Clone, Serialize)]
pub struct Puzzle {
    #[serde(flatten)]
    rules: moves::Puzzle,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    after: Vec<Played>,
    #[serde(skip)]
    position: State,
}

impl Puzzle {
    /// The game after some moves, which the players make in turn.
    pub fn new(rules: moves::Puzzle, after: Vec<Played>) -> Result<Self, Invalid> {
        let system = rules.system();
        let (mut position, mut mover) = (system.start.clone(), Player::First);
        for (number, played) in (1..).zip(&after) {
            let next = made(system, &position, mover, played);
            position =
                next.ok_or_else(|| Invalid::new(format!("move {number} of `after` is not allowed")))?;
            mover = mover.other();
        }
        Ok(Self { rules, after, position })
    }

    /// The text, and what it means.
    pub fn rules(&self) -> &moves::Puzzle {
        &self.rules
    }

    /// The text compiled.
    pub fn system(&self) -> &System {
        self.rules.system()
    }

    /// The moves that have been made.
    pub fn after(&self) -> &[Played] {
        &self.after
    }

    /// Where they lead.
    pub fn position(&self) -> &State {
        &self.position
    }

    /// Whose turn it is.
    pub fn mover(&self) -> Player {
        if self.after.len().is_multiple_of(2) { Player::First } else { Player::Second }
    }

    /// The game from where it stands.
    pub fn game(&self) -> Game<'_> {
        let start = self.position.iter().copied().map(Form::number).collect();
        Game { system: self.system(), letters: 0, start }
    }
}

impl Family for Puzzle {
    const NAME: &'static str = "moves";
    type Proof = Proof;
    type Computed = Computed;

    fn validate(&self) -> Result<(), Invalid> {
        match self.system().play {
            Some(_) => Ok(()),
            None => Err(Invalid::new("the puzzle is no game").help("add `play normal` or `play misere`")),
        }
    }
}

/// A game whose start may depend on letters.
#[derive(Debug, Clone)]
pub struct Game<'a> {
    /// Its rules.
    pub system: &'a System,
    /// How many of the first cells are letters, which no move changes.
    pub letters: usize,
    /// Each cell, and then the contents, in terms of the letters.
    pub start: Vec<Form>,
}

impl<'a> From<&'a Lettered> for Game<'a> {
    fn from(lettered: &'a Lettered) -> Self {
        Self { system: &lettered.system, letters: lettered.letters, start: lettered.start.clone() }
    }
}

/// Whether a player who cannot move wins.
pub fn is_misere(system: &System) -> bool {
    system.play == Some(Ending::Misere)
}

/// The position after a player's move, if it is allowed.
pub fn made(system: &System, state: &[i64], player: Player, played: &Played) -> Option<State> {
    let (rule, next) = system.after(state, played)?;
    system.is_open_to(rule, player).then_some(next)
}

/// The verdict that a player wins.
pub fn verdict(winner: Player) -> Verdict {
    match winner {
        Player::First => Verdict::First,
        Player::Second => Verdict::Second,
    }
}

/// The player who wins, by a verdict.
pub fn winner(verdict: Verdict) -> Option<Player> {
    [Player::First, Player::Second].into_iter().find(|&player| self::verdict(player) == verdict)
}
