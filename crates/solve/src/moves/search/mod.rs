//! Searching the positions: breadth first, from both ends where moves can be taken back, by turns with
//! ever wider beams. Positions past a point of no return are left out.

mod beam;
pub mod guide;
mod store;
mod undo;

use std::rc::Rc;

use impasse_algo::Budget;
use impasse_puzzle::moves::{Invariant, MAX_PATH, Proof, State, System, encode};

use super::Solution;
use crate::moves::model::Model;
use store::Store;
use undo::Undo;

/// The most bytes that a search holds.
pub const MAX_MEMORY: usize = 640 << 20;
/// The most numbers in a closed set that is written out as a proof.
const MAX_LISTED: usize = 20_000_000;

/// How a search ended.
pub enum Ended {
    Reached(Solution),
    /// It has seen every position that can be reached, and no goal.
    Closed,
    /// It has run out of positions, but could not try every move.
    Partial,
    /// It has used all its memory.
    Full,
}

/// Invariants that no goal satisfies, all under one encoding.
pub struct Traps(Vec<Invariant>);

impl Traps {
    /// The first that a position satisfies.
    fn catching(&self, system: &System, state: &[i64]) -> Option<usize> {
        let encoded = self
            .0
            .first()?
            .encoding
            .map(|encoding| encode(system, Some(encoding), state))
            .transpose()
            .ok()?;
        let cells = encoded.as_deref().unwrap_or(state);
        self.0.iter().position(|trap| trap.facts.iter().all(|fact| fact.holds(cells) == Ok(true)))
    }
}

/// A breadth-first search from one end.
struct Front {
    store: Store,
    /// The next position to be expanded, and the first of the layer after its own.
    next: usize,
    layer_end: usize,
    /// How many layers have been expanded whole.
    depth: usize,
}

impl Front {
    fn of(system: &System, roots: &[State]) -> Self {
        let mut store = Store::new(system);
        for root in roots {
            store.add(root, None);
        }
        Self { next: 0, layer_end: store.len(), depth: 0, store }
    }

    fn waiting(&self) -> usize {
        self.store.len() - self.next
    }

    /// Moves on to the next position, and says whether that ended a layer.
    fn advance(&mut self) -> bool {
        self.next += 1;
        let is_done = self.next == self.layer_end;
        if is_done {
            (self.layer_end, self.depth) = (self.store.len(), self.depth + 1);
        }
        is_done
    }
}

pub struct Search<'a> {
    system: &'a System,
    budget: &'a Budget,
    traps: Traps,
    sprung: Vec<bool>,
    forward: Front,
    backward: Option<(Undo, Front)>,
    is_backward_turn: bool,
    /// Whether every move has been tried from each position that was expanded.
    is_whole: bool,
    /// How many beams have been run.
    beams: u32,
}

impl<'a> Search<'a> {
    pub fn new(
        system: &'a System,
        model: Option<Rc<Model>>,
        traps: Vec<Invariant>,
        budget: &'a Budget,
    ) -> Self {
        let goals = model
            .and_then(|model| model.goals.iter().map(|goal| goal.point()).collect::<Option<Vec<State>>>());
        let backward = goals.and_then(|mut goals| {
            let undo = Undo::of(system)?;
            goals.retain(|goal| system.is_goal(goal) == Ok(true));
            Some((undo, Front::of(system, &goals)))
        });
        let forward = Front::of(system, std::slice::from_ref(&system.start));
        let sprung = vec![false; traps.len()];
        Self {
            system,
            budget,
            traps: Traps(traps),
            sprung,
            forward,
            backward,
            is_backward_turn: false,
            is_whole: true,
            beams: 0,
        }
    }

    /// How many positions the breadth-first search has reached from the start.
    pub fn seen(&self) -> usize {
        self.forward.store.len()
    }

    /// The points of no return that it keeps out of.
    pub fn traps(&self) -> &[Invariant] {
        &self.traps.0
    }

    /// Goes on for about so many more steps.
    pub fn run(&mut self, mut steps: u64) -> Option<Ended> {
        /// After this many beams, a wider one would not fit in memory.
        const MOST_BEAMS: u32 = 20;
        loop {
            let share = (super::GLANCE / 2) << self.beams;
            let ended = self.widen(share.min(steps), usize::MAX);
            if matches!(ended, Some(Ended::Reached(_) | Ended::Closed))
                || (self.beams >= MOST_BEAMS && ended.is_some())
            {
                return ended;
            }
            self.budget.check().ok()?;
            if self.beams < MOST_BEAMS {
                // Narrow beams go deep, and wide ones go around obstacles.
                for width in [1 << (self.beams / 2), 4 << self.beams] {
                    let meter = &mut self.budget.meter("searching towards the goal").limited(share);
                    let states = beam::run(self.system, &self.traps, width, self.beams, meter);
                    if let Some(solution) = states.and_then(|states| self.solution(&states, false)) {
                        return Some(Ended::Reached(solution));
                    }
                }
                self.beams += 1;
            }
            steps = steps.checked_sub(2 * share).filter(|&left| left > 0)?;
        }
    }

    /// The shortest solution, if a search of so many steps finds it or shows that this is one.
    pub fn shorten(&mut self, known: Solution, steps: u64) -> Solution {
        match self.widen(steps, known.moves.len()) {
            Some(Ended::Reached(found)) if found.moves.len() <= known.moves.len() => found,
            _ => {
                Solution { is_shortest: self.is_whole && self.ruled_out() + 1 >= known.moves.len(), ..known }
            }
        }
    }

    /// No solution has this many moves or fewer.
    fn ruled_out(&self) -> usize {
        self.forward.depth + self.backward.as_ref().map_or(0, |(_, front)| front.depth)
    }

    /// Goes on breadth first, until it is clear that no solution is shorter than `known`.
    fn widen(&mut self, steps: u64, known: usize) -> Option<Ended> {
        let meter = &mut self.budget.meter("searching the positions").limited(steps);
        while self.ruled_out() + 1 < known {
            if self.forward.waiting() == 0 {
                return Some(if self.is_whole { Ended::Closed } else { Ended::Partial });
            }
            if self.is_full() {
                return Some(Ended::Full);
            }
            let (cost, states) = if self.is_backward_turn { self.step_back() } else { self.step_forward() };
            if let Some(states) = states {
                return Some(self.solution(&states, self.is_whole).map_or(Ended::Partial, Ended::Reached));
            }
            meter.spend((self.system.rules.len() + cost) as u64).ok()?;
        }
        None
    }

    fn is_full(&self) -> bool {
        self.forward.store.memory() + self.backward.as_ref().map_or(0, |(_, front)| front.store.memory())
            > 3 * MAX_MEMORY / 4
    }

    /// Gives the next layer to the end that has fewer positions waiting.
    fn take_turns(&mut self) {
        let waiting = self.backward.as_ref().map_or(0, |(_, front)| front.waiting());
        self.is_backward_turn = (1..self.forward.waiting()).contains(&waiting);
    }

    /// Expands one position. Returns the work done, and the positions of a solution if it met one.
    fn step_forward(&mut self) -> (usize, Option<Vec<State>>) {
        let Self {
            system, traps, sprung, forward: Front { store, next: node, .. }, backward, budget, ..
        } = self;
        let (mut cost, mut onward, mut moves) = (0, None, 0_u32);
        let whole = system.successors(&store.state(*node), &mut |_, choose, next| {
            (cost, moves) = (cost + 4 + next.len() / 4 + 16 * choose.len(), moves + 1);
            // One position may have more moves than there is time or room for.
            if moves % 256 == 0 && (moves >= 1 << 18 || cost >= 1 << 24 || budget.check().is_err()) {
                return false;
            }
            if store.find(next).is_some() {
                return true;
            }
            if let Some(trap) = traps.catching(system, next) {
                sprung[trap] = true;
                return true;
            }
            store.add_sought(Some(*node));
            onward = match backward {
                Some((_, front)) => front.store.find(next).map(|met| front.store.trail(met).collect()),
                None => (system.is_goal(next) != Ok(false)).then(|| vec![next.clone()]),
            };
            onward.is_none()
        });
        if let Some(onward) = onward {
            let mut states: Vec<State> = store.trail(*node).collect();
            states.reverse();
            return (cost, Some([states, onward].concat()));
        }
        self.is_whole &= whole;
        if self.forward.advance() {
            self.take_turns();
        }
        (cost, None)
    }

    fn step_back(&mut self) -> (usize, Option<Vec<State>>) {
        let Some((undo, front)) = &mut self.backward else { return (0, None) };
        let (state, mut cost, mut met) = (front.store.state(front.next), 0, None);
        self.is_whole &= undo.predecessors(self.system, &state, |before| {
            cost += 8 + before.len() / 2;
            if front.store.add(before, Some(front.next)).is_some() {
                met = met.or_else(|| self.forward.store.find(before));
            }
        });
        if let Some(met) = met {
            let mut states: Vec<State> = self.forward.store.trail(met).collect();
            states.reverse();
            states.extend(front.store.trail(front.next));
            return (cost, Some(states));
        }
        if front.advance() {
            self.take_turns();
        }
        (cost, None)
    }

    /// The moves between positions that follow one another and end at a goal.
    fn solution(&self, states: &[State], is_shortest: bool) -> Option<Solution> {
        if states.len() > MAX_PATH || self.system.is_goal(states.last()?) != Ok(true) {
            return None;
        }
        let between = |pair: &[State]| {
            let mut played = None;
            self.system.successors(&pair[0], &mut |rule, choose, next| {
                played = (*next == pair[1]).then(|| self.system.rules[rule].played(choose));
                played.is_none()
            });
            played
        };
        Some(Solution { moves: states.windows(2).map(between).collect::<Option<_>>()?, is_shortest })
    }

    /// The proof, once the search is [`Ended::Closed`], unless it is too long to write out.
    pub fn closed_set(&self) -> Option<Proof> {
        let (mut states, mut numbers) = (Vec::new(), 0);
        for node in 0..self.seen() {
            states.push(self.forward.store.state(node));
            numbers += 4 + states[node].len();
            if numbers > MAX_LISTED {
                return None;
            }
        }
        let beyond = self.traps.0.iter().zip(&self.sprung).filter(|(_, sprung)| **sprung);
        Some(Proof::ClosedSet { states, beyond: beyond.map(|(trap, _)| trap.clone()).collect() })
    }
}
