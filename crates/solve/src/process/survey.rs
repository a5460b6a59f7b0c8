//! Sample plays, made with the reference interpreter: a breadth-first search, and plays of several habits.

use std::collections::BTreeMap;

use impasse_algo::Budget;
use impasse_check::process::{MAX_BYTES, asks_fewest_moves, every_start, goal_value, taken};
use impasse_puzzle::moves::process::{MAX_POSITIONS, Play};
use impasse_puzzle::moves::{Aim, Exact, Interpreter, Played, Position, Puzzle, System};
use indexmap::IndexMap;

/// The interpreter's steps for the first search, and for listing the moves from one position in it.
const GLANCE: usize = 150_000;
const LISTING: usize = 2_000_000;
/// The most numbers that the search holds, and the most moves that are kept as a sample.
const MOST_NUMBERS: usize = 6_000_000;
const MOST_STEPS: usize = 300;
const STARTS: usize = 24;
/// The most memory for the positions that are kept of one play.
const PLAY_BYTES: usize = 8 << 20;
/// A position with a number of more bits is left out of a sample.
const LONGEST_NUMBER: u64 = 256;

pub type State = Vec<Exact>;

/// Some positions and some moves between them.
#[derive(Default)]
pub struct Sample {
    /// The first is a start.
    pub states: Vec<State>,
    pub steps: Vec<(usize, usize)>,
}

/// A position of the search.
pub struct Node {
    pub position: Position,
    /// The position before it and the move from there; or the number of its start.
    pub origin: Result<(usize, Played), usize>,
    /// Where its moves lead, once it has been gone on from.
    pub next: Vec<u32>,
}

/// How a play picks its moves.
#[derive(Clone, Copy)]
enum Habit {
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

const HABITS: [Habit; 8] = [
    Habit::Takes { largest: false, newest: true },
    Habit::Random,
    Habit::Takes { largest: true, newest: false },
    Habit::First,
    Habit::Takes { largest: false, newest: false },
    Habit::Last,
    Habit::Takes { largest: true, newest: true },
    Habit::Random,
];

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
            let spared =
                round.checked_sub(1).filter(|_| !bag.is_empty()).map(|round| bag[round % bag.len()].clone());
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
            let step = (play.moves.len() < longest)
                .then(|| self.step(habit, &before, spared, newest.take()))
                .flatten();
            let Some((played, next)) = step.filter(|_| self.budget.check().is_ok()) else { break };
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

    fn step(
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

    /// Notes a play that was found elsewhere, if it is allowed.
    pub fn add(&mut self, play: &Play) -> Option<()> {
        self.interpreter.start_with(&play.start).ok()?.is_none().then_some(())?;
        for played in &play.moves {
            let next = self.interpreter.play(played).ok()??;
            self.interpreter.go_to(next);
        }
        self.note(play.moves.len(), |_| play.clone()).then_some(())
    }

    /// Moves of the search and of the plays; or, from one position, of some random plays.
    pub fn sample(&mut self, from: Option<&Position>) -> Sample {
        let mut pairs: Vec<[Position; 2]> = Vec::new();
        if let Some(from) = from {
            for length in (0..MOST_STEPS / 2).map(|made| made % 30) {
                if length == 0 {
                    self.interpreter.go_to(from.clone());
                }
                let Some((_, next)) = self.step(Habit::Random, &[], None, None) else { continue };
                pairs.push([self.interpreter.position().clone(), next.clone()]);
                self.interpreter.go_to(next);
            }
        } else {
            let searched =
                self.nodes.values().flat_map(|node| node.next.iter().map(move |&next| (node, next as usize)));
            // The search for the fewest moves forgets how many were made.
            let searched = searched.filter(|_| !asks_fewest_moves(self.system));
            let searched = searched.map(|(node, next)| [&node.position, &self.nodes[next].position]);
            let played = self
                .plays
                .iter()
                .flat_map(|(_, positions)| positions.windows(2).map(|pair| [&pair[0], &pair[1]]));
            let cost = (1 + self.start().len()) * if self.system.has_fractions() { 30 } else { 3 };
            let most = MOST_STEPS.min(20_000 / cost).max(12) / 2;
            let is_short = |pair: &[&Position; 2]| {
                self.interpreter.exact_state(pair[1]).iter().all(|number| number.bits() <= LONGEST_NUMBER)
            };
            for mut all in [Vec::from_iter(searched), Vec::from_iter(played)] {
                self.rng.shuffle(&mut all);
                pairs.extend(
                    all.into_iter().filter(is_short).take(most).map(|pair| pair.map(Position::clone)),
                );
            }
        }
        let first = from.map_or_else(|| self.start(), |from| self.interpreter.exact_state(from));
        let mut states = indexmap::IndexSet::from([first]);
        let mut number = |position: &Position| states.insert_full(self.interpreter.exact_state(position)).0;
        let steps = pairs.iter().map(|[before, after]| (number(before), number(after))).collect();
        Sample { states: states.into_iter().collect(), steps }
    }
}

/// Starts that meet the requirements, of small numbers first. Each is random, and then mended a cell at a time.
fn some_starts(
    interpreter: &mut Interpreter<'_>,
    system: &System,
    rng: &mut fastrand::Rng,
) -> Vec<(State, Position)> {
    let mut starts: Vec<(State, Position)> = Vec::new();
    let broken = |state: &[i64]| {
        system.required.iter().filter(|one| system.holds(&one.test, state) == Ok(false)).count()
    };
    let tries = (400_000 / (1 + system.required.len() + system.open.len())).min(400);
    for size in (0..3 * STARTS as i64).map(|number| 1 + number * number / 30) {
        let value = |cell: u32, rng: &mut fastrand::Rng| {
            let (span, nearest) = (system.cells[cell as usize].span, system.start[cell as usize]);
            let size = span.width().filter(|&width| width <= 64).unwrap_or(size);
            rng.i64(
                span.low.unwrap_or(i64::MIN).max(nearest.saturating_sub(size))
                    ..=span.high.unwrap_or(i64::MAX).min(nearest.saturating_add(size)),
            )
        };
        let mut state = system.start.clone();
        system.open.iter().for_each(|&cell| state[cell as usize] = value(cell, rng));
        let mut faults = broken(&state);
        for _ in 0..tries {
            if faults == 0 {
                break;
            }
            let cell = system.open[rng.usize(..system.open.len())];
            let old = std::mem::replace(&mut state[cell as usize], value(cell, rng));
            match broken(&state) {
                now if now <= faults => faults = now,
                _ => state[cell as usize] = old,
            }
        }
        let values: State = system.open.iter().map(|&cell| state[cell as usize].into()).collect();
        if starts.len() < STARTS
            && interpreter.start_with(&values) == Ok(None)
            && starts.iter().all(|(known, _)| *known != values)
        {
            starts.push((values, interpreter.position().clone()));
        }
        if starts.len() == STARTS {
            break;
        }
    }
    starts
}
