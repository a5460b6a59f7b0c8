//! Holds the compiled system to the reference interpreter, which defines what a text means.
//!
//! A path is replayed by both. Any other proof is about the compiled system, so the two are compared on a
//! short seeded walk, on which the proof must hold too. That is a test of the compiler, not a proof of it.
//! A disagreement is a fault in impasse, and says nothing of the certificate.

use impasse_puzzle::moves::{
    Interpreter, MAX_PATH, Played, Position, Proof, Puzzle, Rule, State, Stop, System, TooLarge,
};
use rustc_hash::FxHashMap;

use crate::Rejection;

/// The interpreter's steps after which the walk ends, and those for listing the moves from one position.
const WALK_STEPS: usize = 8_000;
const LISTING_STEPS: usize = 1_200;
/// The most positions of the walk.
const POSITIONS: usize = 24;
/// How many compiled rules are tried in each position, and how many choices for each.
const SAMPLES: usize = 4;
/// Listing compiled moves takes a search, so it is done only with so many choices, and so much in a word or bag.
const MOST_CHOICES: usize = 3;
const MOST_CONTENTS: usize = 64;

impl From<Stop> for Rejection {
    fn from(stop: Stop) -> Self {
        if stop == Stop::TooLarge { TooLarge.into() } else { disagreement("whether the text has a meaning") }
    }
}

fn disagreement(about: &str) -> Rejection {
    Rejection::fault(format!("the compiler and the reference interpreter disagree about {about}"))
}

fn agree(agreed: bool, about: &str) -> Result<(), Rejection> {
    if agreed { Ok(()) } else { Err(disagreement(about)) }
}

/// One position, as the interpreter and the compiled system each have it.
struct Both<'a> {
    interpreter: Interpreter<'a>,
    system: &'a System,
    rules: FxHashMap<(usize, &'a [i64]), Vec<&'a Rule>>,
    state: State,
}

impl<'a> Both<'a> {
    fn start(puzzle: &'a Puzzle) -> Result<Self, Rejection> {
        let (interpreter, system) = (puzzle.interpreter()?, puzzle.system());
        agree(interpreter.state(interpreter.position())? == system.start, "the start")?;
        let mut rules: FxHashMap<_, Vec<&Rule>> = FxHashMap::default();
        for rule in &system.rules {
            rules.entry((rule.statement, rule.with.as_slice())).or_default().push(rule);
        }
        Ok(Self { interpreter, system, rules, state: system.start.clone() })
    }

    /// The position after a move, if it is allowed. The outer `None` is for a number past 64 bits.
    fn after(&mut self, played: &Played) -> Result<Option<Option<(Position, State)>>, Rejection> {
        if !played.take.is_empty() {
            return Ok(None);
        }
        let (mut next, mut is_allowed) = (State::new(), false);
        for rule in self.rules.get(&(played.statement, played.with.as_slice())).into_iter().flatten() {
            let Ok(applies) = self.system.apply(rule, &self.state, &played.choose, &mut next) else {
                return Ok(None);
            };
            is_allowed = applies;
            if is_allowed {
                break;
            }
        }
        let position = match self.interpreter.play(played) {
            Err(Stop::TooLarge) => return Ok(None),
            position => position?,
        };
        let meant = position.as_ref().map(|position| self.interpreter.state(position)).transpose()?;
        agree(meant.as_ref() == is_allowed.then_some(&next), "a move")?;
        Ok(Some(position.zip(meant)))
    }

    fn go_to(&mut self, (position, state): (Position, State)) {
        self.interpreter.go_to(position);
        self.state = state;
    }

    /// Whether the position is a goal, unless a number passes 64 bits.
    fn is_goal(&mut self) -> Result<Option<bool>, Rejection> {
        match (self.interpreter.is_goal(), self.system.is_goal(&self.state)) {
            (Err(Stop::TooLarge), _) | (_, Err(TooLarge)) => Ok(None),
            (meant, Ok(compiled)) => agree(meant? == compiled, "the goal").map(|()| Some(compiled)),
        }
    }

    /// Some of the interpreter's moves, and some of the compiled system's.
    fn sample(&mut self, below: &mut dyn FnMut(usize) -> usize) -> Result<Vec<Played>, Rejection> {
        let found = self.interpreter.moves(LISTING_STEPS, below)?.found;
        let mut moves: Vec<Played> = found.into_iter().map(|(played, _)| played).collect();
        let rules = self.system.rules.iter().cycle().skip(below(self.system.rules.len().max(1)));
        let is_small = self.system.contents(&self.state).len() <= MOST_CONTENTS;
        let is_quick = |rule: &&Rule| is_small && rule.chosen().count() <= MOST_CHOICES;
        for rule in rules.take(SAMPLES.min(self.system.rules.len())).filter(is_quick) {
            let enough = moves.len() + SAMPLES;
            self.system.choices(rule, &self.state, &mut |choose| {
                moves.push(rule.played(choose));
                moves.len() < enough
            });
        }
        Ok(moves)
    }
}

/// Accepts moves only if they are all allowed, and end at a goal.
pub(super) fn path(puzzle: &Puzzle, moves: &[Played]) -> Result<(), Rejection> {
    require!(moves.len() <= MAX_PATH, "there are more than {MAX_PATH} moves");
    let mut both = Both::start(puzzle)?;
    for (number, played) in (1..).zip(moves) {
        let next = both.after(played)?.ok_or(TooLarge)?;
        both.go_to(
            next.ok_or_else(|| Rejection::new(format!("move {number} of the solution is not allowed")))?,
        );
    }
    require!(both.is_goal()?.ok_or(TooLarge)?, "the moves do not end at a goal");
    Ok(())
}

/// The same stream of choices each time: for each bound, a number below it.
pub(crate) fn chance() -> impl FnMut(usize) -> usize {
    let mut seed: u64 = 1;
    move |bound| {
        seed = seed * 48_271 % 0x7fff_ffff;
        seed as usize % bound
    }
}

/// Walks from the start, with no proof to hold to.
pub(crate) fn compare(puzzle: &Puzzle) -> Result<(), Rejection> {
    walk(puzzle, &Proof::Path { moves: Vec::new() })
}

/// Walks from the start, beside a proof of impossibility that has been accepted.
pub(super) fn walk(puzzle: &Puzzle, proof: &Proof) -> Result<(), Rejection> {
    let (mut both, system) = (Both::start(puzzle)?, puzzle.system());
    let mut below = chance();
    let (listed, beyond) = match proof {
        Proof::ClosedSet { states, beyond } => (states.as_slice(), beyond.as_slice()),
        Proof::FirstMove { cases } => (std::slice::from_ref(&system.start), cases.as_slice()),
        Proof::Invariant(invariant) => (&[][..], std::slice::from_ref(invariant)),
        _ => (&[][..], &[][..]),
    };
    // Play stops counting moves once there are enough, and an invariant does not.
    let (clock, mut uncounted) = (system.clock.map(|clock| clock.cell as usize), 0);
    let (enough, mut is_listed) = (both.interpreter.work() + WALK_STEPS, true);
    for _ in 0..POSITIONS {
        is_listed = is_listed && listed.contains(&both.state);
        let mut counted = both.state.clone();
        if let Some(count) = clock.and_then(|clock| counted.get_mut(clock)) {
            *count += uncounted;
        }
        let is_covered = match proof {
            Proof::Backward(invariant) => invariant.holds(system, &counted) != Ok(true),
            _ if listed.is_empty() && beyond.is_empty() => true,
            _ => is_listed || beyond.iter().any(|invariant| invariant.holds(system, &counted) != Ok(false)),
        };
        if (both.is_goal()? == Some(true) && !matches!(proof, Proof::Path { .. })) || !is_covered {
            return Err(Rejection::fault(
                "the proof was accepted, and fails in a position that play reaches",
            ));
        }
        let mut options = Vec::new();
        for played in both.sample(&mut below)? {
            options.extend(both.after(&played)?.flatten());
        }
        if options.is_empty() || both.interpreter.work() > enough {
            break;
        }
        let next = options.swap_remove(below(options.len()));
        uncounted +=
            i64::from(!is_listed && clock.is_some_and(|clock| next.1.get(clock) == both.state.get(clock)));
        both.go_to(next);
    }
    Ok(())
}
