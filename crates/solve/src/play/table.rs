//! The last resort: a table of losing positions.
//!
//! A small game is worked backwards whole. A larger one is searched depth first, where one winning move is enough
//! and positions are merged under the symmetries of the rules. If play comes round, it is worked backwards after all.

use impasse_algo::{Budget, Meter};
use impasse_puzzle::moves::{Player, System};
use impasse_puzzle::play::{Arena, Bits, Puzzle, States, Table, is_misere};
use rustc_hash::FxHashMap;

use super::Undecided;
use super::graph::Graph;
use super::symmetry::motions;

/// The most bytes that a table may take while it is made.
pub const MAX_MEMORY: usize = 256 << 20;
/// The bytes for a game that is worked backwards whole.
const SMALL: usize = 4 << 20;

pub(super) fn solve(puzzle: &Puzzle, steps: u64, budget: &Budget) -> Result<(Player, Table), Undecided> {
    let system = puzzle.system();
    let meter = || budget.meter("making a table").limited(steps);
    let backwards =
        |memory| Graph::of(system, vec![puzzle.position().clone()], puzzle.mover(), memory, &mut meter());
    let searched = match Bits::of(system) {
        Some(mut bits) => {
            let symmetries = motions(system).into_iter().filter(|image| bits.merge(image)).collect();
            // Leave the opponent few moves, and keep many.
            let promise = |&position: &u128, opponent: Player| {
                let theirs = bits.mobility(position, opponent) as i32;
                if system.is_impartial() {
                    theirs
                } else {
                    theirs - bits.mobility(position, opponent.other()) as i32
                }
            };
            let found = Search::new(&bits, system, promise, |_| 0).run(puzzle, &mut meter());
            found.map(|(winner, table)| (winner, Table { packed: true, symmetries, ..table }))
        }
        None => {
            let small = backwards(SMALL);
            if small.is_whole || small.has_endless_choice || small.is_losing[0].is_some() {
                return of_graph(puzzle, &small, budget);
            }
            Search::new(&States(system), system, |_, _| 0, |state| 16 + 8 * state.len())
                .run(puzzle, &mut meter())
        }
    };
    match searched {
        Ok(found) => Ok(found),
        Err(Failure::Open) if budget.check().is_ok() => of_graph(puzzle, &backwards(MAX_MEMORY), budget),
        Err(Failure::Full(_))
            if !system.cells.iter().all(|domain| domain.span.width().is_some()) || system.has_contents() =>
        {
            of_graph(puzzle, &backwards(MAX_MEMORY / 4), budget)
        }
        Err(Failure::Full(seen)) => Err(Undecided { tried: vec![full(seen)], endless: Vec::new() }),
        Err(_) => {
            Err(Undecided { tried: vec!["a table, until the time ran out".to_owned()], endless: Vec::new() })
        }
    }
}

fn full(seen: usize) -> String {
    format!("a table of {seen} positions, until it had used its {} MiB of memory", MAX_MEMORY >> 20)
}

/// The table of a graph whose first node is the start.
pub(super) fn of_graph(
    puzzle: &Puzzle,
    graph: &Graph,
    budget: &Budget,
) -> Result<(Player, Table), Undecided> {
    let Some(is_losing) = graph.is_losing[0] else {
        let seen = graph.nodes.len();
        let tried = match (graph.is_whole, graph.has_endless_choice) {
            (true, _) => format!("a table of all {seen} positions, in which neither player can force a win"),
            (_, true) => "a table, which could not list every move: some choice has no end or too many values, or numbers grew too large".to_owned(),
            _ if budget.check().is_err() => format!("a table of {seen} positions, until the time ran out"),
            _ => format!("a table, until it had used its {} MiB of memory", MAX_MEMORY >> 20),
        };
        return Err(Undecided { tried: vec![tried], endless: graph.endless() });
    };
    let winner = if is_losing { puzzle.mover().other() } else { puzzle.mover() };
    let is_listed = |&&node: &&usize| {
        graph.is_losing[node] == Some(true)
            && (puzzle.system().is_impartial() || graph.nodes[node].1 != winner)
    };
    let losing = graph.order.iter().filter(is_listed).map(|&node| graph.nodes[node].0.clone()).collect();
    Ok((winner, Table { packed: false, symmetries: Vec::new(), losing }))
}

/// What is known of a position, for the player to move.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Value {
    Winning,
    Losing,
    /// It is being searched, or it depends on one that was, or its moves cannot all be listed.
    Open,
}

enum Failure {
    Open,
    Full(usize),
    Stopped,
}

/// A position that is being searched.
struct Frame<P> {
    position: P,
    mover: Player,
    /// Where its untried moves begin among the pending ones.
    first: usize,
    /// Its value if none of those wins.
    otherwise: Value,
}

struct Search<'a, A: Arena, Promise, Size> {
    arena: &'a A,
    is_misere: bool,
    is_impartial: bool,
    /// The lower, the sooner a move to a position is tried, given who is to move there.
    promise: Promise,
    /// The bytes that a position has on the heap.
    size: Size,
    known: [FxHashMap<A::Position, Value>; 2],
    losing: [Vec<A::Position>; 2],
    frames: Vec<Frame<A::Position>>,
    pending: Vec<(i32, A::Position)>,
    /// The bytes of the positions in `known`, with room for its growth and for their place in the table.
    bytes: usize,
}

impl<'a, A: Arena, Promise: Fn(&A::Position, Player) -> i32, Size: Fn(&A::Position) -> usize>
    Search<'a, A, Promise, Size>
{
    fn new(arena: &'a A, system: &System, promise: Promise, size: Size) -> Self {
        let (known, losing, frames, pending) = Default::default();
        let (is_misere, is_impartial) = (is_misere(system), system.is_impartial());
        Self { arena, is_misere, is_impartial, promise, size, known, losing, frames, pending, bytes: 0 }
    }

    fn side(&self, player: Player) -> usize {
        usize::from(!self.is_impartial && player == Player::Second)
    }

    fn run(mut self, puzzle: &Puzzle, meter: &mut Meter<'_>) -> Result<(Player, Table), Failure> {
        let (start, work) =
            (self.arena.position(puzzle.position()), 1 + puzzle.system().rules.len() as u64 / 4);
        let each_pending = 2 * size_of::<(i32, A::Position)>() + (self.size)(&start);
        self.enter(start.clone(), puzzle.mover());
        while let Some(frame) = self.frames.last() {
            let (mover, has_move) = (frame.mover, self.pending.len() > frame.first);
            let Some((_, next)) = self.pending.pop_if(|_| has_move) else {
                self.leave();
                continue;
            };
            match self.known[self.side(mover.other())].get(&next) {
                Some(&value) => self.learn(value),
                None => {
                    let before = self.pending.len();
                    self.enter(next, mover.other());
                    meter
                        .spend(work + self.pending.len().saturating_sub(before) as u64)
                        .map_err(|_| Failure::Stopped)?;
                }
            }
            if self.bytes + self.pending.len() * each_pending + self.frames.len() * 2 * each_pending
                > MAX_MEMORY
            {
                return Err(Failure::Full(self.known.iter().map(FxHashMap::len).sum()));
            }
        }
        let winner = match self.known[self.side(puzzle.mover())][&start] {
            Value::Winning => puzzle.mover(),
            Value::Losing => puzzle.mover().other(),
            Value::Open => return Err(Failure::Open),
        };
        self.known = Default::default();
        let losing =
            self.losing[self.side(winner.other())].iter().map(|position| self.arena.written(position));
        Ok((winner, Table { packed: false, symmetries: Vec::new(), losing: losing.collect() }))
    }

    /// Lists the moves from a new position. One to a position that is known to be losing ends the list.
    fn enter(&mut self, position: A::Position, mover: Player) {
        self.bytes += 4 * size_of::<(A::Position, Value)>() + 2 * (self.size)(&position);
        self.known[self.side(mover)].insert(position.clone(), Value::Open);
        let (first, known) = (self.pending.len(), &self.known[self.side(mover.other())]);
        let (mut otherwise, mut has_move) = (Value::Losing, false);
        let most = (MAX_MEMORY / (1 + (self.size)(&position))).min(1 << 18);
        let is_whole = self.arena.moves(&position, mover, |next| {
            has_move = true;
            match known.get(next) {
                Some(Value::Losing) => otherwise = Value::Winning,
                Some(Value::Open) => otherwise = Value::Open,
                Some(Value::Winning) => {}
                None => self.pending.push((0, next.clone())),
            }
            otherwise != Value::Winning && self.pending.len() - first < most
        });
        if otherwise == Value::Winning || (self.is_misere && is_whole && !has_move) {
            otherwise = Value::Winning;
            self.pending.truncate(first);
        } else if !is_whole {
            otherwise = Value::Open;
        }
        for (promise, next) in &mut self.pending[first..] {
            *promise = (self.promise)(next, mover.other());
        }
        self.pending[first..].sort_by_key(|&(promise, _)| std::cmp::Reverse(promise));
        self.frames.push(Frame { position, mover, first, otherwise });
    }

    /// Takes in the value of the position after the move that was last tried.
    fn learn(&mut self, value: Value) {
        let Some(frame) = self.frames.last_mut() else { return };
        match value {
            Value::Losing => {
                frame.otherwise = Value::Winning;
                self.pending.truncate(frame.first);
            }
            Value::Open => frame.otherwise = Value::Open,
            Value::Winning => {}
        }
    }

    fn leave(&mut self) {
        let Some(Frame { position, mover, otherwise: value, .. }) = self.frames.pop() else { return };
        let side = self.side(mover);
        self.losing[side].extend((value == Value::Losing).then(|| position.clone()));
        self.known[side].insert(position, value);
        self.learn(value);
    }
}
