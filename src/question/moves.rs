//! The question of the `moves` family.

use std::collections::BTreeMap;

use impasse_puzzle::moves::{Settings, letters};
use impasse_read::{InputError, Source};
use impasse_solve::play::Request;
use serde::{Deserialize, Serialize};

use super::{Text, apart};
use crate::family::moves::play;
use crate::{Answer, Error, Moves, Options};

/// Can the moves of a puzzle lead from its start to its goal? Or, of a game, who wins?
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct MovesQuestion {
    /// The puzzle, in the `.puzzle` language.
    pub puzzle: Text,
    /// Other values for some of its parameters.
    #[serde(default)]
    pub set: BTreeMap<String, i64>,
    /// Parameters that become letters, each with its least value.
    #[serde(default)]
    pub free: BTreeMap<String, i64>,
    /// Whether a solution must have the fewest moves.
    #[serde(default)]
    pub shortest: bool,
    /// The user's own formula, to be tested as an invariant, or as the losing positions of a game. In JSON it is `try`.
    #[serde(rename = "try")]
    pub attempt: Option<String>,
    /// The moves of a game that have been made, with `;` between them.
    pub after: Option<Text>,
    /// Whether to list the winning moves of a game.
    #[serde(default)]
    pub openings: bool,
    /// The one kind of argument to use for a game.
    pub method: Option<String>,
    /// The user's own arrangement, to be verified: a number for each open cell.
    pub verify: Option<Text>,
}

impl MovesQuestion {
    /// The question that this text asks.
    pub fn new(puzzle: impl Into<Text>) -> Self {
        let (set, free) = Default::default();
        Self {
            puzzle: puzzle.into(),
            set,
            free,
            shortest: false,
            attempt: None,
            after: None,
            openings: false,
            method: None,
            verify: None,
        }
    }

    pub(super) fn settings(&self) -> Settings {
        Settings { set: self.set.clone(), free: self.free.clone() }
    }

    /// Whether it leaves some parameter without a value. A text that does not parse has no letters.
    pub(super) fn has_letters(&self) -> bool {
        let plain = impasse_read::moves::plain(&self.puzzle.source("the puzzle"));
        !self.free.is_empty()
            || letters(plain.text(), &self.settings()).is_ok_and(|letters| !letters.is_empty())
    }

    /// The fields that are only for one game, each with whether it is given.
    pub(super) fn of_a_game(&self) -> [(&'static str, bool); 3] {
        [("after", self.after.is_some()), ("openings", self.openings), ("method", self.method.is_some())]
    }

    pub(crate) fn read(&self) -> Result<Moves, Error> {
        let moves = Moves::read(&self.puzzle.source("the puzzle"), self.set.clone())?;
        Ok(if self.shortest { moves.shortest() } else { moves })
    }

    pub(super) fn answer(self, options: &Options) -> Result<Answer, Error> {
        apart(("try", self.attempt.is_some()), &[("shortest", self.shortest)])?;
        let moves = self.read()?;
        let formula = self.attempt.as_ref().map(|formula| Source::new("the formula", formula));
        if let Some(filling) = &self.verify {
            apart(("verify", true), &[&self.of_a_game()[..], &[("try", formula.is_some())]].concat())?;
            return moves.verify(&filling.source("the arrangement"), options);
        }
        if moves.is_arrangement() && formula.is_some() {
            let error = InputError::new("`try` tests an invariant of the moves, and an arrangement has none");
            return Err(error.help("to test an arrangement of your own, use --verify").into());
        }
        if moves.is_game() {
            apart(
                ("try", formula.is_some()),
                &[("openings", self.openings), ("method", self.method.is_some())],
            )?;
            let game = moves.game(self.after.as_ref().map(|after| after.source("the moves")).as_deref())?;
            return match formula {
                Some(formula) => play::attempt(game, &formula, options),
                None => play::solve(game, Request { openings: self.openings, method: self.method }, options),
            };
        }
        if let Some((field, _)) = self.of_a_game().iter().find(|(_, is_given)| *is_given) {
            let error = InputError::new(format!("`{field}` is for a game, and this puzzle is none"));
            return Err(error.help("a game has the line `play normal` or `play misere`").into());
        }
        match formula {
            Some(formula) => moves.attempt(&formula, options),
            None => moves.solve(options),
        }
    }
}
