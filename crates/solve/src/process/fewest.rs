//! Bounds on the number of moves: a quantity that one move can change only so much, and that has far to go.
//!
//! The quantities are totals, pairs out of order, places that differ from the goal, and the weighted sum that a linear
//! programme likes best. Their rates are read off a sample, so they are guesses until the prover has kept them.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use impasse_algo::Budget;
use impasse_algo::simplex::{Row, Simplex};
use impasse_check::Rejection;
use impasse_check::process::asks_fewest_moves;
use impasse_puzzle::Finding;
use impasse_puzzle::moves::process::{Fact, Fewest, Play, Proof, Relation};
use impasse_puzzle::moves::{self, Exact, Played, Position, Puzzle, Shape, System};

use super::quantities::{Feature, totals};
use super::survey::{Sample, Survey};
use super::{Solver, values, writing};

/// The most cells that a quantity names one by one, and the most rates that go to the prover.
const MOST_CELLS: usize = 100;
const MOST_RATES: usize = 4;
/// The steps of the greedy play.
const HURRY: usize = 5_000_000;
/// The greatest denominator of a weight.
const FINEST: i64 = 24;

/// A way to show that a play is the shortest.
#[derive(Clone, Copy)]
pub(crate) enum Bound {
    Facts,
    Layers,
}

/// A path or a shorter one, with the proof that it is a best play of `counted`, which asks for the fewest moves.
pub(crate) fn prove(
    counted: &Puzzle,
    moves: &[Played],
    by: Bound,
    budget: &Budget,
) -> Option<(Vec<Played>, Fewest)> {
    if !asks_fewest_moves(counted.system()) {
        return None;
    }
    // The path is an answer already, so time must be left to check whatever is found here.
    let share = budget.remaining().map_or(budget.clone(), |left| budget.clone().with_time_limit(left / 4));
    let mut solver = Solver::new(counted, &share)?;
    solver.survey.add(&Play { moves: moves.to_vec(), ..Play::default() })?;
    let proof = match by {
        Bound::Facts => {
            let known = solver.known();
            values::with_facts(&mut solver, &known)
        }
        Bound::Layers => values::exhaustion(&mut solver),
    };
    let proof = proof?;
    // The given path is kept unless it was beaten.
    let best = &proof.plays().first()?.moves;
    let moves = if best.len() < moves.len() { best } else { moves }.to_vec();
    let proof = match proof {
        Proof::Facts { cases, .. } => Proof::Facts { plays: Vec::new(), cases },
        Proof::Exhaustion { positions, .. } => Proof::Exhaustion { plays: Vec::new(), positions },
        _ => return None,
    };
    let mut fewest = Fewest { proof, derivation: None };
    fewest.derivation = super::finding(counted, fewest.with_path(&moves)?, &share)?.computed.derivation;
    Some((moves, fewest))
}

/// Finds the derivation of a saved proof of `shortest` afresh, unless it has its own.
pub(crate) fn rederive(puzzle: &Puzzle, finding: &mut Finding<Puzzle>) -> Result<(), Rejection> {
    if let (moves::Proof::Path { moves }, Some(fewest)) = (&finding.proof, &mut finding.computed.fewest)
        && let (Some(counted), Some(proof)) = (puzzle.asking_fewest_moves(), fewest.with_path(moves))
    {
        let saved = fewest.derivation.take();
        fewest.derivation = crate::moves::rederive(&counted, &moves::Proof::Process(proof), saved)?;
    }
    Ok(())
}

/// Facts such as `x <= 3*moves` that seem true, those that ask for the most moves first.
pub(super) fn rates(survey: &mut Survey<'_>) -> Vec<Fact> {
    let system = survey.system;
    let Some((sample, end)) = asks_fewest_moves(system).then(|| with_best_play(survey)).flatten() else {
        return Vec::new();
    };
    let mut texts = totals(system);
    let rows = system.arrays.iter().filter(|array| array.shape == Shape::Row && array.places.len() <= 32);
    texts.extend(rows.map(|array| format!("inversions({})", array.name)));
    texts.extend(misplaced(system, &sample.states[end]));
    texts.extend(weighted(system, &sample, end, survey.budget));
    let features = Feature::all(system, &sample, texts);
    let mut rates = Vec::from_iter(features.iter().filter_map(|feature| rate(feature, &sample, end)));
    rates.sort_by_key(|&(moves, _)| Reverse(moves));
    rates.truncate(MOST_RATES);
    if let Some((needed, fact)) = rates.first() {
        hurry(survey, fact, *needed);
    }
    rates.into_iter().map(|(_, fact)| fact).collect()
}

/// Tries the play that always takes the quantity of a rate furthest, unless one of so few moves is known.
fn hurry(survey: &mut Survey<'_>, rate: &Fact, needed: u64) -> Option<()> {
    let (system, best) = (survey.system, survey.ends.values().next()?);
    let (known, mut play) = (best.moves.len(), Play { start: best.start.clone(), ..Play::default() });
    if known as u64 <= needed {
        return None;
    }
    let quantity = rate.read(system).ok()?.quantity;
    let (interpreter, sign) =
        (&mut survey.interpreter, Exact::from(if rate.is == Relation::AtMost { 1 } else { -1 }));
    interpreter.start_with(&play.start).ok()?;
    let (enough, mut weighed) = (interpreter.work().saturating_add(HURRY), 0);
    while !interpreter.is_goal().ok()? {
        if play.moves.len() >= known || survey.budget.check().is_err() {
            return None;
        }
        let moves =
            interpreter.moves(enough.checked_sub(interpreter.work() + weighed)?, &mut |_| 0).ok()?.found;
        weighed += moves.len() * (system.cells.len() + quantity.test.locals.len());
        let progress =
            |next: &Position| Some(&quantity.at(system, &interpreter.exact_state(next)).ok()?? * &sign);
        let (played, next) = moves.into_iter().rev().max_by_key(|(_, next)| progress(next))?;
        play.moves.push(played);
        interpreter.go_to(next);
    }
    survey.add(&play)
}

/// A sample with some moves of the best play that is known, and the number of its last position.
fn with_best_play(survey: &mut Survey<'_>) -> Option<(Sample, usize)> {
    if survey.ends.is_empty() && !survey.is_complete() {
        values::aim_at(survey, None);
    }
    let (mut sample, play) = (survey.sample(None), survey.ends.values().next()?.clone());
    let interpreter = &mut survey.interpreter;
    interpreter.start_with(&play.start).ok()?;
    for (left, played) in (0..play.moves.len()).rev().zip(&play.moves) {
        let next = interpreter.play(played).ok()??;
        if left % play.moves.len().div_ceil(50) == 0 {
            sample.steps.push((sample.states.len(), sample.states.len() + 1));
            sample.states.extend([interpreter.position(), &next].map(|at| interpreter.exact_state(at)));
        }
        interpreter.go_to(next);
    }
    let end = sample.states.len() - 1;
    (!play.moves.is_empty()).then_some((sample, end))
}

/// That a feature goes towards its value at the end no faster than in the sample, with the moves that it then needs.
fn rate(feature: &Feature, sample: &Sample, end: usize) -> Option<(u64, Fact)> {
    let (first, last) = (feature.values[0].small()?, feature.values[end].small()?);
    let changes = feature.changes(sample).into_iter();
    let (is, step) =
        if last > first { (Relation::AtMost, changes.max()?) } else { (Relation::AtLeast, changes.min()?) };
    let step = step.small().filter(|&step| step != 0 && first != last)?;
    let bound = writing::sum([(step, "moves")], first);
    Some((last.abs_diff(first).div_ceil(step.unsigned_abs()), Fact::new(&feature.text, is, bound)))
}

/// How many cells of the arrays differ from those of a position.
fn misplaced(system: &System, end: &[Exact]) -> Option<String> {
    let names = (system.cells.len() <= MOST_CELLS).then(|| writing::cells(system))?;
    let arrays = system.arrays.iter().filter(|array| !matches!(array.shape, Shape::Counter | Shape::Layer));
    let cells = arrays.flat_map(|array| array.cells().map(|cell| cell as usize));
    let terms = Vec::from_iter(cells.map(|cell| format!("({} != {})", names[cell], end[cell])));
    (terms.len() > 1).then(|| terms.join(" + "))
}

/// The weighted sum of the cells that has the furthest to go, of those that no move of the sample raises by more than 1.
fn weighted(system: &System, sample: &Sample, end: usize, budget: &Budget) -> Option<String> {
    let names = (system.cells.len() <= MOST_CELLS).then(|| writing::cells(system))?;
    let cells = Vec::from_iter(
        (0..names.len()).filter(|&cell| system.clock.is_none_or(|clock| clock.cell as usize != cell)),
    );
    let change = |&(before, after): &(usize, usize)| -> Option<Vec<i64>> {
        cells
            .iter()
            .map(|&cell| (&sample.states[after][cell] - &sample.states[before][cell]).small())
            .collect()
    };
    // Each weight is the difference of two variables, which a small cost keeps at 0 where they gain nothing.
    let both = |changes: Vec<i64>| changes.into_iter().flat_map(|change| [change as f64, -(change as f64)]);
    let changes: BTreeSet<Vec<i64>> = sample.steps.iter().map(change).collect::<Option<_>>()?;
    let rows: Vec<Row> = changes
        .into_iter()
        .map(|changes| (both(changes).enumerate().collect(), [f64::NEG_INFINITY, 1.0]))
        .collect();
    let variables = Vec::from_iter(both(change(&(0, end))?).map(|gain| (gain - 1e-3, [0.0, 1e3])));
    let mut simplex = Simplex::new(&variables, &rows);
    simplex.solve(f64::NEG_INFINITY, &mut budget.meter("weighing the cells").limited(20_000_000)).ok()?;
    let weights = Vec::from_iter(simplex.point().chunks(2).map(|pair| pair[0] - pair[1]));
    let is_whole =
        |scale: &f64| weights.iter().all(|weight| (weight * scale - (weight * scale).round()).abs() < 1e-6);
    let scale = (1..=FINEST).map(|scale| scale as f64).find(is_whole)?;
    let terms = weights
        .iter()
        .zip(&cells)
        .map(|(weight, &cell)| ((weight * scale).round() as i64, names[cell].as_str()));
    Some(writing::sum(terms, 0))
}
