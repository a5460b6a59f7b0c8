//! Answering each move with its image.

use std::collections::BTreeSet;

use impasse_puzzle::moves::{Condition, Form, Player};
use impasse_puzzle::play::{Puzzle, Symmetry, is_misere, made};
use impasse_puzzle::theorem::Formula;

use super::losing::play_ends;
use super::obligation::{Obligation, Position, equal};
use crate::{Kernel, Rejection};

pub(super) fn verify(
    puzzle: &Puzzle,
    winner: Player,
    proof: &Symmetry,
    kernel: &mut Kernel<'_>,
) -> Result<(), Rejection> {
    let (system, Symmetry { opening, image, kept, answers, rank }) = (puzzle.system(), proof);
    require!(!is_misere(system) && !system.has_contents(), "a symmetry is for normal play on cells");
    require!(
        opening.is_some() == (winner == puzzle.mover()),
        "there must be an opening just if the winner is to move"
    );
    let start = match opening {
        Some(opening) => made(system, puzzle.position(), winner, opening),
        None => Some(puzzle.position().clone()),
    };
    let start = start.ok_or_else(|| Rejection::new("the opening is not allowed"))?;
    require!(
        image.len() == start.len() && answers.len() == system.rules.len(),
        "each cell needs an image, and each rule an answer"
    );
    // Any position in which each cell is as its image is, and the kept cells are as at the start.
    let (kept, mut symmetric): (BTreeSet<u32>, _) = (kept.iter().copied().collect(), Vec::new());
    for (cell, (&other, &value)) in (0..).zip(image.iter().zip(&start)) {
        require!(image.get(other as usize) == Some(&cell), "cell {cell} is not the image of its image");
        require!(start.get(other as usize) == Some(&value), "the position is not symmetric at cell {cell}");
        let is_kept = kept.contains(&cell) || kept.contains(&other);
        symmetric.push(if is_kept { Form::number(value) } else { Form::variable(cell.min(other)) });
    }
    let before = Position { base: &symmetric, ..Position::default() };
    for (number, (rule, answer)) in system.rules.iter().zip(answers).enumerate() {
        if !system.is_open_to(rule, winner.other()) {
            continue;
        }
        let mut obligation = Obligation::new(system);
        let step = obligation.step(rule, &before, &[])?;
        obligation.assume(step.allowed);
        let mut claims = vec![Condition::constant(answer.is_some())];
        if let Some(answer) = answer {
            let answer = system.rules.get(*answer).filter(|answer| system.is_open_to(answer, winner));
            let answer = answer.ok_or_else(|| {
                Rejection::new(format!("the answer to rule {number} is no rule of the winner's"))
            })?;
            let reply = obligation.step(answer, &step.after, &step.chosen)?;
            claims.push(reply.allowed);
            for (&cell, new) in &reply.after.changed {
                claims.extend(
                    image
                        .get(cell as usize)
                        .map(|&other| equal(new, &reply.after.cell(other)))
                        .transpose()?,
                );
                let old = before.cell(cell);
                claims.extend(old.as_number().map(|_| equal(new, &old)).transpose()?);
            }
        }
        obligation.prove(&Condition::all(claims), kernel, || {
            format!("the answer to rule {number} may not be allowed, or may not restore the symmetry")
        })?;
    }
    play_ends(system, &Formula::constant(true), rank, kernel)
}
