//! A game in the `.puzzle` language.

use impasse_puzzle::moves::{Player, State};
use impasse_puzzle::play::{Puzzle, is_misere, verdict};
use impasse_puzzle::{Certificate, Claim};
use impasse_read::{InputError, Source};
use impasse_show::play::{Move, Strategy, html_position, listed, read_move};

use super::{Match, View};
use crate::family::moves::play::solve;
use crate::{Options, Verdict};

/// The most moves that are offered.
const MOST_SHOWN: usize = 60;

pub(super) struct Typed<'a> {
    start: &'a Puzzle,
    strategy: Option<Strategy<'a>>,
    made: Vec<Move>,
}

impl<'a> Typed<'a> {
    pub fn new(claim: &'a Claim<Puzzle>) -> Self {
        let strategy = claim.finding().map(|finding| Strategy::new(&claim.puzzle, finding));
        Self { start: &claim.puzzle, strategy, made: Vec::new() }
    }

    fn state(&self) -> &State {
        self.made.last().map_or(self.start.position(), |last| &last.after)
    }

    fn player(&self) -> Player {
        if self.made.len().is_multiple_of(2) { self.start.mover() } else { self.start.mover().other() }
    }

    fn offered(&self) -> (Vec<Move>, bool) {
        listed(self.start.system(), self.state(), self.player(), MOST_SHOWN)
    }

    fn winning_move(&self, options: &Options) -> Option<Move> {
        let after =
            self.start.after().iter().chain(self.made.iter().map(|made| &made.played)).cloned().collect();
        let answer =
            solve(Puzzle::new(self.start.rules().clone(), after).ok()?, Default::default(), options).ok()?;
        let Certificate::Play(claim) = answer.certificate() else { return None };
        let finding = claim.finding().filter(|finding| finding.verdict == self.mover())?;
        Strategy::new(&claim.puzzle, finding).reply(self.state(), None)
    }
}

impl Match for Typed<'_> {
    fn mover(&self) -> Verdict {
        verdict(self.player())
    }

    fn make(&mut self, typed: &str) -> Result<String, InputError> {
        let (system, source) = (self.start.system(), Source::new("the move", typed));
        let made = match self.offered().0.into_iter().find(|offered| offered.name(system) == typed) {
            Some(offered) => offered,
            None => read_move(system, self.state(), self.player(), &source, source.text())?,
        };
        let name = made.name(system);
        self.made.push(made);
        Ok(name)
    }

    fn printed_reply(&self) -> Option<String> {
        Some(self.strategy.as_ref()?.reply(self.state(), self.made.last())?.name(self.start.system()))
    }

    fn own_reply(&self, options: &Options) -> Option<String> {
        let reply = self.winning_move(options).or_else(|| self.offered().0.into_iter().next())?;
        Some(reply.name(self.start.system()))
    }

    fn view(&self, _: &Options) -> View {
        let (system, (offered, is_whole)) = (self.start.system(), self.offered());
        let mut legal: Vec<String> = Vec::new();
        for name in offered.iter().map(|made| made.name(system)) {
            if !legal.contains(&name) {
                legal.push(name);
            }
        }
        View { legal, is_whole, position: Some(html_position(system, self.state())), ..View::default() }
    }

    fn stuck_player_wins(&self) -> bool {
        is_misere(self.start.system())
    }
}
