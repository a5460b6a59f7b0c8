//! Why a user's own quantity is no proof.

use impasse_puzzle::moves::{Exact, System};

use super::spelling;
use crate::Block;
use crate::attempt::Critique;
use crate::moves::names::clipped;
use crate::words::capital;

/// Why a user's quantity is no proof: the moves that it fails on, each as the positions with their values.
/// With none, it has no value somewhere, or else it seems right and is not enough.
pub fn critique(
    system: &System,
    formula: &str,
    moves: &[[(Vec<Exact>, Exact); 2]],
    is_defined: bool,
) -> Critique {
    let formula = format!("the quantity {}", clipped(formula.trim(), 100));
    let wanted = if system.is_forever { "does not move one way with every move" } else { "is not invariant" };
    let told = moves.iter().map(|[(before, old), (after, new)]| {
        let (from, to) = (spelling::position(system, before), spelling::position(system, after));
        let change = if old == new {
            format!("leaves it at {old}")
        } else {
            format!("changes it from {old} to {new}")
        };
        format!("the move from {from} to {to} {change}")
    });
    let (headline, details) = match (moves.is_empty(), is_defined) {
        (false, _) => {
            (format!("{formula} {wanted}."), capital(&told.collect::<Vec<_>>().join("; and ")) + ".")
        }
        (_, false) => (
            format!("{formula} has no value in some position that the moves reach."),
            "It divides by 0 there, or leaves a remainder.".to_owned(),
        ),
        _ => {
            let lacking = if system.is_forever {
                "to move one way always, and to have a bound"
            } else {
                "to be kept by every move, and to settle the question"
            };
            (
                format!("{formula} was not shown {lacking}."),
                "It behaved well in every play that was tried.".to_owned(),
            )
        }
    };
    Critique { headline, blocks: vec![Block::Paragraph(details)], scene: None }
}
