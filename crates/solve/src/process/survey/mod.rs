//! A look at a process with the reference interpreter: a breadth-first search, and the goals that have been met.

mod plays;
mod sample;
mod starts;

use std::collections::BTreeMap;

use impasse_algo::Budget;
use impasse_check::process::{MAX_BYTES, asks_fewest_moves, every_start, goal_value};
use impasse_puzzle::moves::process::{MAX_POSITIONS, Play};
use impasse_puzzle::moves::{Aim, Exact, Interpreter, Played, Position, Puzzle, System};
use indexmap::IndexMap;

use plays::HABITS;
pub use sample::Sample;
use starts::some_starts;

/// The interpreter's steps for the first search, and for listing the moves from one position in it.
const GLANCE: usize = 150_000;
const LISTING: usize = 2_000_000;
/// The most numbers that the search holds.
const MOST_NUMBERS: usize = 6_000_000;
/// The most starts that are made up, and the most plays that are kept.
const STARTS: usize = 24;
pub type State = Vec<Exact>;

/// A position of the search.
pub struct Node {
    pub position: Position,
    /// The position before it and the move from there; or the number of its start.
    pub origin: Result<(usize, Played), usize>,
    /// Where its moves lead, once it has been gone on from.
    pub next: Vec<u32>,
}

pub struct Survey<'a> {
    pub system: &'a System,
    pub budget: &'a Budget,
    pub interpreter: Interpreter<'a>,
    /// Some starts, each after the values of its open cells, and whether those are all.
    starts: Vec<(State, Position)>,
    has_every_start: bool,
    /// The search, in the order that it met them; how many it has gone on from; and whether it saw every move.
    pub nodes: IndexMap<Position, Node>,
    expanded: usize,
    is_whole: bool,
    /// The memory that its positions take.
    bytes: usize,
    /// The shortest play that was met for each value of a goal.
    pub ends: BTreeMap<Exact, Play>,
    end_bytes: usize,
    /// Some whole plays, with their positions.
    pub plays: Vec<(Play, Vec<Position>)>,
    rng: fastrand::Rng,
    made: usize,
}

impl<'a> Survey<'a> {
    /// A first look at a puzzle.
    pub fn of(puzzle: &'a Puzzle, budget: &'a Budget) -> Option<Self> {
        let (system, mut interpreter) = (puzzle.system(), puzzle.interpreter().ok()?);
        let mut rng = fastrand::Rng::with_seed(budget.seed());
        let listed = every_start(&mut interpreter, system).ok();
        let has_every_start = listed.is_some();
        let starts = listed.unwrap_or_else(|| some_starts(&mut interpreter, system, &mut rng));
        let (nodes, ends, plays) = Default::default();
        let mut survey = Self {
            system,
            budget,
            interpreter,
            starts,
            has_every_start,
            nodes,
            expanded: 0,
            is_whole: true,
            bytes: 0,
            end_bytes: 0,
            ends,
            plays,
            rng,
            made: 0,
        };
        for number in 0..survey.starts.len() {
            survey.meet(survey.starts[number].1.clone(), Err(number));
        }
        survey.search(GLANCE, &|_| false);
        survey.play(if system.open.is_empty() { HABITS.len() } else { STARTS }, 2 * GLANCE);
        Some(survey)
    }

    /// Forgets the search, so that it meets the goals again.
    pub fn restart(&mut self) {
        self.expanded = 0;
    }

    /// The start, with any values in its open cells.
    pub fn start(&self) -> State {
        self.interpreter
            .exact_state(self.starts.first().map_or(self.interpreter.position(), |(_, start)| start))
    }

    pub fn first_start(&self) -> Option<State> {
        self.starts.first().map(|(values, _)| values.clone())
    }

    /// Whether the search has seen every position.
    pub fn is_complete(&self) -> bool {
        self.has_every_start && self.is_whole && self.expanded == self.nodes.len()
    }

    /// Whether it has seen every move from the positions that it went on from.
    pub fn has_missed_nothing(&self) -> bool {
        self.has_every_start && self.is_whole
    }

    fn meet(&mut self, position: Position, origin: Result<(usize, Played), usize>) -> u32 {
        let key = if asks_fewest_moves(self.system) { position.uncounted() } else { position.clone() };
        let entry = self.nodes.entry(key);
        let number = entry.index();
        entry.or_insert_with(|| {
            self.bytes += position.bytes();
            Node { position, origin, next: Vec::new() }
        });
        number as u32
    }

    /// The play that the search found to a position.
    pub fn play_to(&self, mut node: usize) -> Play {
        let mut moves = Vec::new();
        loop {
            match &self.nodes[node].origin {
                Ok((parent, played)) => {
                    moves.push(played.clone());
                    node = *parent;
                }
                Err(start) => {
                    moves.reverse();
                    return Play { value: None, start: self.starts[*start].0.clone(), moves };
                }
            }
        }
    }

    /// Notes the position of the interpreter if it is a goal. `play` is how it was reached.
    fn note(&mut self, length: usize, play: impl FnOnce(&Self) -> Play) -> bool {
        let Ok(value) = goal_value(&mut self.interpreter, self.system) else { return false };
        if let Some(value) =
            value.filter(|value| self.ends.get(value).is_none_or(|known| length < known.moves.len()))
        {
            let play = Play { value: self.system.sought.as_ref().map(|_| value.clone()), ..play(self) };
            self.keep(value, play);
        }
        true
    }

    /// Keeps a play to a goal while there is room. For a best value, only the two extremes are kept.
    fn keep(&mut self, value: Exact, play: Play) {
        let is_each_wanted = self.system.sought.as_ref().is_some_and(|sought| sought.aim == Aim::Every);
        if is_each_wanted {
            self.end_bytes += size_of_val(play.start.as_slice()) + size_of_val(play.moves.as_slice());
        }
        if self.end_bytes <= MAX_BYTES / 4 {
            self.ends.insert(value, play);
        }
        if !is_each_wanted && self.ends.len() > 2 {
            let middle = self.ends.keys().nth(1).cloned();
            self.ends.retain(|value, _| Some(value) != middle.as_ref());
        }
    }

    /// Goes on with the search for so many steps, or until it has enough.
    pub fn search(&mut self, steps: usize, has_enough: &dyn Fn(&Self) -> bool) {
        let enough = self.interpreter.work().saturating_add(steps);
        let most = MAX_POSITIONS.min(MOST_NUMBERS / (8 + self.start().len()));
        while self.expanded < self.nodes.len() && self.nodes.len() <= most && self.interpreter.work() < enough
        {
            if self.budget.check().is_err() || self.bytes > MAX_BYTES / 2 || has_enough(self) {
                return;
            }
            let node = self.expanded;
            self.interpreter.go_to(self.nodes[node].position.clone());
            let depth =
                std::iter::successors(Some(node), |&node| Some(self.nodes[node].origin.as_ref().ok()?.0));
            let is_known = self.system.is_forever
                || self.note(if self.ends.is_empty() { 0 } else { depth.take(64).count() - 1 }, |survey| {
                    survey.play_to(node)
                });
            let moves = self.interpreter.moves(LISTING.min(4 * steps), &mut |_| 0).unwrap_or_default();
            self.is_whole &= is_known && moves.is_whole;
            self.nodes[node].next =
                moves.found.into_iter().map(|(played, next)| self.meet(next, Ok((node, played)))).collect();
            self.expanded += 1;
        }
    }

    /// Notes a play that was found elsewhere, if it is allowed.
    pub fn add(&mut self, play: &Play) -> Option<()> {
        if self.interpreter.start_with(&play.start).ok()?.is_some() {
            return None;
        }
        for played in &play.moves {
            let next = self.interpreter.play(played).ok()??;
            self.interpreter.go_to(next);
        }
        self.note(play.moves.len(), |_| play.clone()).then_some(())
    }
}
