//! Answering each move with its image under a half turn, a mirror, or an exchange of two parts or two colours.

use std::collections::BTreeSet;

use impasse_puzzle::moves::{Array, FIRST_LOCAL, Form, Played, Player, Rule, Shape, State, System};
use impasse_puzzle::play::{Proof, Symmetry, is_misere};
use impasse_puzzle::theorem::Formula;
use rustc_hash::FxHashMap;

use super::{Solver, rank};

/// The most openings that are tried for one symmetry, and the most moves that are looked at for them.
const OPENINGS: usize = 6;
const LOOKED: usize = 50_000;

/// Where a row and column go, given the last row and the last column.
type Motion = Box<dyn Fn(i64, i64, i64, i64) -> (i64, i64)>;

/// Maps of the cells that move all arrays alike, the half turn first. They need not be symmetries of the rules.
pub(super) fn motions(system: &System) -> Vec<Vec<u32>> {
    let mut motions: Vec<Motion> = vec![
        Box::new(|row, column, bottom, right| (bottom - row, right - column)),
        Box::new(|row, column, bottom, _| (bottom - row, column)),
        Box::new(|row, column, _, right| (row, right - column)),
        Box::new(|row, column, _, _| (column, row)),
        Box::new(|row, column, bottom, right| (right - column, bottom - row)),
        Box::new(|row, column, _, right| (row, (column + (right + 1) / 2) % (right + 1))),
        Box::new(|row, column, bottom, _| ((row + (bottom + 1) / 2) % (bottom + 1), column)),
        Box::new(|row, column, bottom, _| (column, bottom - row)),
        Box::new(|row, column, _, right| (right - column, row)),
        // The mirrors of a triangle.
        Box::new(|row, column, _, _| (row, row - column)),
        Box::new(|row, column, bottom, _| (bottom - row + column, column)),
    ];
    let ring = system.arrays.iter().filter(|array| array.shape == Shape::Ring).map(|ring| ring.columns).max();
    for axis in 0..ring.unwrap_or(0).min(64) as i64 {
        motions.push(Box::new(move |row, column, _, _| (row, axis - column)));
    }
    let mut maps: Vec<Vec<u32>> = Vec::new();
    for motion in motions {
        let images = system.arrays.iter().flat_map(|array| {
            let (bottom, right, motion) = (array.rows() as i64 - 1, array.columns as i64 - 1, &motion);
            array.located().map(move |(row, column, _)| {
                let (row, column) = motion(row, column, bottom, right);
                array.at(row, column)
            })
        });
        let is_new = |map: &Vec<u32>| !maps.contains(map) && !map.iter().copied().eq(0..map.len() as u32);
        maps.extend(images.collect::<Option<Vec<u32>>>().filter(is_new));
    }
    maps
}

/// Those, and the exchanges of two arrays, and the two together, where each is its own inverse.
fn involutions(system: &System) -> Vec<Vec<u32>> {
    let identity = Vec::from_iter(0..system.cells.len() as u32);
    let mut exchanges = vec![identity.clone()];
    let arrays: Vec<&Array> = system.arrays.iter().take(8).collect();
    for (place, one) in arrays.iter().enumerate() {
        for other in arrays[..place].iter().filter(|other| other.numbers().len() == one.numbers().len()) {
            let mut exchange = identity.clone();
            one.cells().zip(other.cells()).for_each(|(own, its)| exchange.swap(own as usize, its as usize));
            exchanges.push(exchange);
        }
    }
    let motions = [motions(system), vec![identity.clone()]].concat();
    let both = exchanges.iter().flat_map(|exchange| {
        motions.iter().map(|motion| Vec::from_iter(motion.iter().map(|&cell| exchange[cell as usize])))
    });
    let is_involution = |map: &Vec<u32>| (0..).zip(map).all(|(cell, &image)| map[image as usize] == cell);
    both.filter(|map| *map != identity && is_involution(map)).collect()
}

/// What a rule sets, and the cells that it touches.
type Outline = (Vec<(u32, Form)>, BTreeSet<u32>);

/// The outline of a rule under a map of the cells.
fn outline(rule: &Rule, image: impl Fn(u32) -> u32) -> Option<Outline> {
    let variable = |variable: u32| if variable < FIRST_LOCAL { image(variable) } else { variable };
    let mut updates = Vec::new();
    for (cell, new) in &rule.updates {
        let terms = new.terms.iter().map(|&(own, times)| (variable(own), times));
        updates.push((image(*cell), Form::of(terms.collect(), new.constant).ok()?));
    }
    updates.sort();
    Some((updates, rule.cells().into_iter().map(&image).collect()))
}

/// For each of the loser's rules, the winner's that looks like its image, unless most have none.
fn answers(system: &System, image: &[u32], winner: Player) -> Option<Vec<Option<usize>>> {
    let own = system.rules.iter().enumerate().rev().filter(|(_, rule)| system.is_open_to(rule, winner));
    let mut by_outline: FxHashMap<_, Vec<usize>> = FxHashMap::default();
    for (number, rule) in own {
        by_outline.entry(outline(rule, |cell| cell)?).or_default().push(number);
    }
    let answer = |rule: &Rule| {
        let alike = by_outline.get(&outline(rule, |cell| image[cell as usize])?)?;
        let of_statement = alike.iter().find(|&&other| system.rules[other].statement == rule.statement);
        of_statement.or(alike.last()).copied()
    };
    let theirs = |rule: &Rule| system.is_open_to(rule, winner.other());
    let answers: Vec<Option<usize>> =
        system.rules.iter().map(|rule| theirs(rule).then(|| answer(rule))?).collect();
    (2 * answers.iter().flatten().count() >= system.rules.iter().filter(|rule| theirs(rule)).count())
        .then_some(answers)
}

/// The cells that no move can change from what they hold.
fn settled(system: &System, state: &[i64]) -> Vec<u32> {
    let mut is_settled = vec![true; state.len()];
    for rule in &system.rules {
        for (cell, new) in &rule.updates {
            let forbids = |part: &impasse_puzzle::moves::Condition| {
                let is_own = part.forms().iter().flat_map(|form| &form.terms).all(|term| term.0 == *cell);
                is_own && part.holds(state, &[]) == Ok(false)
            };
            let value = state[*cell as usize];
            let is_barred = new.terms == [(*cell, 1)]
                && new.value(state, &[]).is_ok_and(|new| system.cells[*cell as usize].store(new).is_none());
            is_settled[*cell as usize] &= new.as_number() == Some(value)
                || is_barred
                || rule.guard.condition.flattened().into_iter().any(forbids);
        }
    }
    (0..).zip(is_settled).filter(|&(_, is_settled)| is_settled).map(|(cell, _)| cell).collect()
}

pub(super) fn find(solver: &Solver<'_>) -> Option<Proof> {
    let (puzzle, system) = (solver.puzzle?, solver.system);
    if is_misere(system) || system.has_contents() {
        return None;
    }
    let (maps, mover) = (involutions(system), puzzle.mover());
    let rank = if maps.is_empty() { None } else { rank::find(solver, &Formula::constant(true)) }?;
    let is_symmetric = |image: &[u32], state: &[i64]| {
        image.iter().zip(state).all(|(&other, &value)| state[other as usize] == value)
    };
    let mut starts: Vec<Vec<(Option<Played>, State)>> = vec![Vec::new(); maps.len()];
    let mut looked = 0;
    system.successors(puzzle.position(), &mut |rule, choose, next| {
        let rule = &system.rules[rule];
        let is_open = system.is_open_to(rule, mover);
        for (image, starts) in maps.iter().zip(&mut starts) {
            if is_open && starts.len() < OPENINGS && is_symmetric(image, next) {
                starts.push((Some(rule.played(choose)), next.clone()));
            }
        }
        looked += 1;
        looked < LOOKED
    });
    let unopened = maps.iter().filter(|image| is_symmetric(image, puzzle.position()));
    let unopened = unopened.map(|image| (image, mover.other(), vec![(None, puzzle.position().clone())]));
    let opened = maps
        .iter()
        .zip(starts)
        .filter(|(_, starts)| !starts.is_empty())
        .map(|(image, starts)| (image, mover, starts));
    for (image, winner, starts) in unopened.chain(opened) {
        let Some(answers) = answers(system, image, winner) else { continue };
        for (opening, start) in starts {
            solver.budget.check().ok()?;
            // What the opening has filled may stay so for a reason that `settled` does not see.
            let settled = settled(system, &start);
            let opened = (0..start.len() as u32)
                .filter(|&cell| start[cell as usize] != puzzle.position()[cell as usize]);
            let both: BTreeSet<u32> = opened.chain(settled.iter().copied()).collect();
            let more = (both.len() > settled.len()).then(|| Vec::from_iter(both));
            let mut proofs = [settled].into_iter().chain(more).map(|kept| {
                let (opening, image, answers, rank) =
                    (opening.clone(), image.clone(), answers.clone(), rank.clone());
                Proof::Symmetry(Symmetry { opening, image, kept, answers, rank })
            });
            if let Some(proof) = proofs.find(|proof| solver.accepts(proof)) {
                return Some(proof);
            }
        }
    }
    None
}
