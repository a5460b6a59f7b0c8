//! What each placement covers in a proof by weights, for a reader who moves a piece over the picture.

use impasse_puzzle::tile::{Proof, Puzzle, normalised};
use impasse_puzzle::{Cell, Finding};
use serde::Serialize;

use super::drawn::Numbered;
use super::names::noun;
use super::{MAX_STEPPED, ProofView, view_of};

/// The most placements that are listed.
const MAX_PROBES: usize = 8_000;

/// One placement, and what it covers.
#[derive(Debug, Clone, Serialize)]
pub struct Probe {
    /// The same for placements of one piece that is turned in one way, counting from 0.
    pub pose: usize,
    /// The cells, in reading order.
    pub cells: Vec<Cell>,
    /// A sentence.
    pub covers: String,
}

/// Every placement; none unless the proof is by weights and the board is small.
pub fn probes(puzzle: &Puzzle, finding: &Finding<Puzzle>) -> Vec<Probe> {
    if puzzle.board.places() > MAX_STEPPED || !matches!(finding.proof, Proof::Weights(_)) {
        return Vec::new();
    }
    let ProofView::Weighting(weighting) = view_of(puzzle, &finding.proof) else { return Vec::new() };
    let (mut probes, mut poses, shapes) =
        (Vec::new(), Vec::new(), Numbered::of(&puzzle.pieces, puzzle.turns));
    let listed = puzzle.each_placement(|piece, places| {
        let cells: Vec<Cell> = places.iter().map(|&place| puzzle.board.cell_at(place)).collect();
        let pose = (piece, normalised(cells.iter().copied()));
        if poses.last() != Some(&pose) {
            poses.push(pose);
        }
        let covers = shapes.reworded(&format!(
            "Here the {} covers {}.",
            noun(puzzle, piece),
            weighting.tallied(&cells)
        ));
        probes.push(Probe { pose: poses.len() - 1, cells, covers });
        if probes.len() <= MAX_PROBES { Ok(()) } else { Err(()) }
    });
    listed.map_or_else(|()| Vec::new(), |()| probes)
}
