//! Whole plays of several habits, which reach goals that lie too deep for the search.

use impasse_check::process::taken;
use impasse_puzzle::moves::process::Play;
use impasse_puzzle::moves::{Exact, Played, Position};

use super::{LISTING, MOST_NUMBERS, STARTS, State, Survey};

/// The most memory for the positions that are kept of one play.
const PLAY_BYTES: usize = 8 << 20;

/// How a play picks its moves.
#[derive(Clone, Copy)]
pub(super) enum Habit {
    Random,
    /// The first that is allowed, or the last.
    First,
    Last,
    /// From a bag: the largest numbers or the least, or what was just put in with the least or the largest.
    Takes {
        largest: bool,
        newest: bool,
    },
}

pub(super) const HABITS: [Habit; 8] = [
    Habit::Takes { largest: false, newest: true },
    Habit::Random,
    Habit::Takes { largest: true, newest: false },
    Habit::First,
    Habit::Takes { largest: false, newest: false },
    Habit::Last,
    Habit::Takes { largest: true, newest: true },
    Habit::Random,
];

impl Survey<'_> {
    /// Makes so many more plays, or as many as these steps allow, but at least two.
    pub fn play(&mut self, plays: usize, steps: usize) {
        let enough = self.interpreter.work().saturating_add(steps);
        for done in 0..plays {
            if self.budget.check().is_err() || (done >= 2 && self.interpreter.work() > enough) {
                return;
            }
            let (round, habit) = (self.made / HABITS.len(), HABITS[self.made % HABITS.len()]);
            // Later plays leave one number of the bag alone for as long as they can: each in turn.
            let start = self.start();
            let bag = &start[self.system.cells.len()..];
            let spared = (round > 0 && !bag.is_empty()).then(|| bag[(round - 1) % bag.len()].clone());
            self.made += 1;
            self.one_play(habit, spared.as_ref(), 3 * start.len() + 100);
        }
    }

    /// Makes a play of each habit that leaves a number of the bag alone.
    pub fn play_sparing(&mut self, number: &Exact) {
        HABITS.iter().for_each(|&habit| self.one_play(habit, Some(number), 3 * self.start().len() + 100));
    }

    fn one_play(&mut self, habit: Habit, spared: Option<&Exact>, longest: usize) {
        let Some((start, position)) = self.rng.choice(&self.starts).cloned() else { return };
        let (mut play, mut positions) =
            (Play { value: None, start, moves: Vec::new() }, vec![position.clone()]);
        let (mut newest, mut kept, is_kept) = (None, 0, self.plays.len() < STARTS);
        self.interpreter.go_to(position);
        loop {
            if !self.system.is_forever {
                self.note(play.moves.len(), |_| play.clone());
            }
            let before = self.bag();
            if play.moves.len() >= longest || self.budget.check().is_err() {
                break;
            }
            let Some((played, next)) = self.step(habit, &before, spared, newest.take()) else { break };
            play.moves.push(played);
            kept += next.bytes();
            let has_room = positions.len() * (1 + before.len()) < MOST_NUMBERS / 100 && kept < PLAY_BYTES;
            positions.extend((is_kept && has_room).then(|| next.clone()));
            self.interpreter.go_to(next);
            newest = self.bag().into_iter().find(|number| before.binary_search(number).is_err());
        }
        self.plays.extend(is_kept.then_some((play, positions)));
    }

    fn bag(&self) -> State {
        let has_bag = self.system.world == impasse_puzzle::moves::World::Bag;
        if has_bag {
            self.interpreter.exact_state(self.interpreter.position()).split_off(self.system.cells.len())
        } else {
            Vec::new()
        }
    }

    pub(super) fn step(
        &mut self,
        habit: Habit,
        bag: &[Exact],
        spared: Option<&Exact>,
        newest: Option<Exact>,
    ) -> Option<(Played, Position)> {
        let mut options = bag.to_vec();
        if let Some(place) = spared.and_then(|spared| options.binary_search(spared).ok()) {
            options.remove(place);
        }
        match habit {
            Habit::Takes { largest, newest: goes_on } => {
                if largest {
                    options.reverse();
                }
                if let Some(place) =
                    options.iter().position(|number| goes_on && Some(number) == newest.as_ref())
                {
                    options[..=place].rotate_right(1);
                }
            }
            _ if spared.is_some() => self.rng.shuffle(&mut options),
            _ => options.clear(),
        }
        let rule = &self.system.rules.get(self.rng.usize(..self.system.rules.len().max(1)))?;
        if (1..=options.len()).contains(&taken(rule)) && rule.chosen().count() == taken(rule) {
            let mut played = rule.played(&[]);
            played.set_taken(options[..taken(rule)].to_vec());
            if let Ok(Some(next)) = self.interpreter.play(&played) {
                return Some((played, next));
            }
        }
        let rng = &mut self.rng;
        let mut first = |options: usize| match habit {
            Habit::First => 0,
            Habit::Last => options - 1,
            _ => rng.usize(..options),
        };
        self.interpreter.some_moves(LISTING, 1, &mut first).ok()?.found.pop()
    }
}
