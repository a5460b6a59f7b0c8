//! The checker of the `moves` family.
//!
//! The puzzle has been compiled afresh from its source. A path is replayed. An invariant is checked on
//! all positions at once, case by case of each move and of the goal. A closed set is walked from the
//! start, so only positions that can be reached are ever played from.

mod automaton;
mod order;
mod product;
mod series;
mod twist;

use impasse_puzzle::moves::{
    Effort, Encoding, Fact, Invariant, MAX_PATH, Model, Played, Proof, Puzzle, Region, State, System,
    TooLarge,
};
use impasse_puzzle::{Finding, Verdict};
use rustc_hash::FxHashMap;

use crate::{Rejection, Verify, concludes};

pub use automaton::reading;
pub use product::product;
pub use series::{Balance, balance};
pub use twist::twist;

impl From<TooLarge> for Rejection {
    fn from(_: TooLarge) -> Self {
        Self::new("checking it needs a number past 64 bits, or more work than the limit allows")
    }
}

impl Verify for Puzzle {
    fn verify(&self, finding: &Finding<Self>) -> Result<(), Rejection> {
        let (system, shortest) = (self.system(), finding.computed.shortest);
        match &finding.proof {
            Proof::Path { moves } => {
                concludes(finding.verdict, Verdict::Possible)?;
                let length = moves.len() as u64;
                require!(
                    shortest.is_none_or(|shortest| shortest == length),
                    "`shortest` is not the length of the solution, {length}"
                );
                return path(system, moves);
            }
            Proof::Invariant(invariant) => {
                invariants(system, std::slice::from_ref(invariant))?;
                require!(invariant.holds(system, &system.start)?, "the facts do not all hold at the start");
            }
            Proof::Backward(invariant) => backward(system, invariant)?,
            Proof::FirstMove { cases } => closed(system, std::slice::from_ref(&system.start), cases)?,
            Proof::ClosedSet { states, beyond } => closed(system, states, beyond)?,
            Proof::Twist { pieces } => twist::verify(system, pieces)?,
            Proof::Order { track, closed } => order::verify(system, track, *closed)?,
            Proof::Series { ratio } => series::verify(system, *ratio)?,
            Proof::Product { times, plus } => product::verify(system, *times, *plus)?,
            Proof::Automaton(automaton) => automaton::verify(system, automaton)?,
        }
        require!(shortest.is_none(), "`shortest` stands beside a proof that there is no solution");
        concludes(finding.verdict, Verdict::Impossible)
    }
}

fn path(system: &System, moves: &[Played]) -> Result<(), Rejection> {
    require!(moves.len() <= MAX_PATH, "there are more than {MAX_PATH} moves");
    let (made, end) =
        system.replay(moves).fold((0, system.start.clone()), |(made, _), (_, state)| (made + 1, state));
    require!(made == moves.len(), "move {} of the solution is not allowed", made + 1);
    require!(system.is_goal(&end)?, "the moves do not end at a goal");
    Ok(())
}

/// Accepts invariants only if no move breaks one and no goal satisfies one.
fn invariants(system: &System, invariants: &[Invariant]) -> Result<(), Rejection> {
    let effort = &mut Effort::default();
    for alike in invariants.chunk_by(|one, other| one.encoding == other.encoding) {
        let model = encoded_model(system, alike.first().and_then(|first| first.encoding), effort)?;
        for Invariant { facts, .. } in alike {
            well_formed(&model, facts)?;
            if let Some(rule) = model.breach(facts, effort)? {
                let statement = system.rules.get(rule).map_or(0, |rule| rule.statement);
                return Err(Rejection::new(format!("move {} may break the facts", statement + 1)));
            }
            require!(model.excludes_goal(facts, effort)?, "a goal may satisfy the facts");
        }
    }
    Ok(())
}

/// Followed back from a goal, the facts would have to hold at the start.
fn backward(system: &System, invariant: &Invariant) -> Result<(), Rejection> {
    let (effort, facts) = (&mut Effort::default(), &invariant.facts);
    let model = encoded_model(system, invariant.encoding, effort)?;
    well_formed(&model, facts)?;
    require!(model.goals_satisfy(facts, effort)?, "a goal may not satisfy the facts");
    if let Some(rule) = model.entry(facts, effort)? {
        let statement = system.rules.get(rule).map_or(0, |rule| rule.statement);
        return Err(Rejection::new(format!("move {} may make the facts true", statement + 1)));
    }
    require!(!invariant.holds(system, &system.start)?, "the facts all hold at the start");
    Ok(())
}

fn encoded_model(
    system: &System,
    encoding: Option<Encoding>,
    effort: &mut Effort,
) -> Result<Model, Rejection> {
    Model::of(system, encoding, effort)?
        .ok_or_else(|| Rejection::new("the encoding does not apply to this puzzle"))
}

fn well_formed(model: &Model, facts: &[Fact]) -> Result<(), Rejection> {
    let cells = model.cells.len();
    require!(
        facts.iter().all(|fact| fact.is_well_formed(cells)),
        "a fact needs {cells} weights, and values in rising order below its modulus"
    );
    Ok(())
}

fn closed(system: &System, states: &[State], beyond: &[Invariant]) -> Result<(), Rejection> {
    invariants(system, beyond)?;
    let mut reached: FxHashMap<&[i64], bool> = states.iter().map(|state| (state.as_slice(), false)).collect();
    require!(reached.insert(&system.start, true).is_some(), "the start is not in the set");
    let (mut pending, mut walked) = (vec![system.start.clone()], 0);
    while let Some(state) = pending.pop() {
        walked += 1;
        require!(!system.is_goal(&state)?, "a goal is in the set");
        let mut leaves = false;
        let whole = system.successors(&state, &mut |_, _, next| {
            match reached.get_mut(next.as_slice()) {
                Some(known) => pending.extend((!std::mem::replace(known, true)).then(|| next.clone())),
                None => leaves = !beyond.iter().any(|invariant| invariant.holds(system, next) == Ok(true)),
            }
            !leaves
        });
        require!(!leaves, "a move leaves the set");
        require!(whole, "the moves from a position of the set cannot all be listed");
    }
    require!(walked == states.len(), "the set repeats a position, or holds one that cannot be reached");
    Ok(())
}

/// The model of a system's own cells.
fn plain_model(system: &System) -> Result<Model, Rejection> {
    Ok(Model::of(system, None, &mut Effort::default())?.ok_or(TooLarge)?)
}

/// The value that a case of the goal gives a cell.
fn wanted(goal: &Region, cell: u32) -> Result<i64, Rejection> {
    goal.span(cell).fixed().ok_or_else(|| Rejection::new("the goal leaves open a cell that the proof needs"))
}
