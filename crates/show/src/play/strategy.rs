//! The winner's moves, read off a checked proof.

use impasse_puzzle::Finding;
use impasse_puzzle::moves::{Form, Player, State, System};
use impasse_puzzle::play::{Arena, Bits, Heaps, Proof, Puzzle, Walk, is_misere, winner};
use rustc_hash::FxHashMap;

use super::moves::{Move, listed};

/// About how many numbers are looked at for one reply.
const WORK: usize = 200_000_000;

/// How the winner plays.
pub struct Strategy<'a> {
    puzzle: &'a Puzzle,
    system: &'a System,
    pub(super) proof: &'a Proof,
    /// Who wins.
    pub winner: Player,
    heaps: Option<Heaps<'a>>,
    pub(super) walk: Option<Walk<'a>>,
    bits: Option<Bits>,
    /// The first place of each position of a table.
    entries: FxHashMap<&'a [i64], usize>,
}

impl<'a> Strategy<'a> {
    /// The strategy of a finding that the checker has accepted.
    pub fn new(puzzle: &'a Puzzle, finding: &'a Finding<Puzzle>) -> Self {
        let (system, proof) = (puzzle.system(), &finding.proof);
        let winner = winner(finding.verdict).expect("a checked game has a winner");
        let mut strategy = Self {
            puzzle,
            system,
            proof,
            winner,
            heaps: None,
            walk: None,
            bits: None,
            entries: FxHashMap::default(),
        };
        match proof {
            Proof::Grundy { .. } => strategy.heaps = Heaps::of(system),
            Proof::Pairing(_) => strategy.walk = Walk::of(system, puzzle.position()),
            Proof::Table(table) => {
                strategy.bits = table.packed.then(|| Bits::of(system)).flatten().map(|mut bits| {
                    table.symmetries.iter().all(|image| bits.merge(image));
                    bits
                });
                strategy.entries =
                    table.losing.iter().enumerate().rev().map(|(place, entry)| (&entry[..], place)).collect();
            }
            _ => {}
        }
        strategy
    }

    /// The place of a position in the table.
    fn entry(&self, state: &[i64]) -> Option<usize> {
        match &self.bits {
            Some(bits) => self.entries.get(&bits.written(&bits.position(state))[..]).copied(),
            None => self.entries.get(state).copied(),
        }
    }

    /// Whether a position is losing, where the proof says.
    pub(super) fn is_losing(&self, state: &[i64]) -> Option<bool> {
        match (self.proof, &self.heaps) {
            (Proof::Grundy { tables }, Some(heaps)) => heaps
                .losing(tables, &Vec::from_iter(state.iter().copied().map(Form::number)))?
                .holds(&[])
                .ok(),
            (Proof::Table(_), _) if self.entry(state).is_some() => Some(true),
            (Proof::Table(_), _) => {
                let is_over =
                    is_misere(self.system) && listed(self.system, state, self.winner, 1).0.is_empty();
                (is_over || self.reply(state, None).is_some()).then_some(false)
            }
            _ => self.proof.is_losing(self.system, state),
        }
    }

    /// The winner's move that ranks lowest, among those that have a rank. One of rank 0 ends the search.
    fn best(&self, state: &[i64], rank: impl Fn(&[i64]) -> Option<usize>) -> Option<Move> {
        let (mut best, mut work) = (None, 0);
        self.system.successors(state, &mut |rule, choose, next| {
            if self.system.is_open_to(&self.system.rules[rule], self.winner)
                && let Some(rank) = rank(next)
                && best.as_ref().is_none_or(|(least, _, _)| rank < *least)
            {
                best = Some((rank, rule, choose.to_vec()));
            }
            work += 16 + next.len();
            !matches!(best, Some((0, ..))) && work < WORK
        });
        best.and_then(|(_, rule, choose)| Move::by(self.system, state, rule, &choose))
    }

    /// The winner's move in a position, after the loser's last move unless play has just begun. There is none if
    /// the game is over, or the moves are too many to look through.
    pub fn reply(&self, state: &[i64], last: Option<&Move>) -> Option<Move> {
        let system = self.system;
        match (self.proof, last) {
            (Proof::Symmetry(symmetry), None) => Move::of(system, state, symmetry.opening.as_ref()?),
            (Proof::Symmetry(symmetry), Some(last)) => {
                Move::by(system, state, symmetry.answers[last.rule]?, &last.played.choose)
            }
            (Proof::Pairing(pairing), _) => {
                let walk = self.walk.as_ref()?;
                let partner = |place: u32| {
                    pairing
                        .pairs
                        .iter()
                        .find(|pair| pair.contains(&place))
                        .map(|[one, other]| one + other - place)
                };
                let wanted =
                    last.map_or(pairing.opening, |last| partner(walk.entered(&last.before, &last.after)?))?;
                self.best(state, |next| (walk.entered(state, next) == Some(wanted)).then_some(0))
            }
            (Proof::Table(_), _) => self.best(state, |next| self.entry(next)),
            (proof, _) => {
                let wins = |next: &[i64]| self.is_losing(next) == Some(true);
                let mut named = proof
                    .replies(system, state)
                    .into_iter()
                    .filter_map(|played| Move::of(system, state, &played));
                named
                    .find(|made| wins(&made.after))
                    .or_else(|| self.best(state, |next| wins(next).then_some(0)))
            }
        }
    }

    /// The first moves of a game against an opponent who plays at random.
    pub(super) fn sample(&self, length: usize) -> Vec<(Player, Move)> {
        let (mut state, mut mover): (State, _) = (self.puzzle.position().clone(), self.puzzle.mover());
        let mut play: Vec<(Player, Move)> = Vec::new();
        while play.len() < length {
            let made = if mover == self.winner {
                self.reply(&state, play.last().map(|(_, last)| last))
            } else {
                let (mut moves, _) = listed(self.system, &state, mover, 64);
                (!moves.is_empty()).then(|| moves.swap_remove((13 + 29 * play.len()) % moves.len()))
            };
            let Some(made) = made else { break };
            state.clone_from(&made.after);
            play.push((mover, made));
            mover = mover.other();
        }
        play
    }
}
