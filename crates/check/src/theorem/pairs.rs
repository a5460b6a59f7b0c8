//! Pieces that pair off.
//!
//! A piece's notch lies within the piece's rectangle, so on a whole rectangle some other piece covers it. If
//! that other's notch is always covered by the first, or else by nothing, every tiling is one by such pairs.

use std::collections::BTreeSet;

use impasse_puzzle::Cell;
use impasse_puzzle::moves::Effort;
use impasse_puzzle::theorem::Tilings;
use impasse_puzzle::tile::normalised;

use crate::Rejection;

/// Far enough from the corner that every neighbour of a piece has its cells at or past 0.
const MARGIN: u32 = 1_000;

/// Every way that a pair can lie, if the pieces pair off by these notches.
pub fn pairs(tilings: &Tilings, notches: &[Cell], effort: &mut Effort) -> Result<Vec<Vec<Cell>>, Rejection> {
    let shapes = tilings.shapes();
    require!(tilings.removed.is_empty(), "pieces need not pair off beside a removed cell");
    require!(notches.len() == shapes.len(), "there must be one notch for each way that a piece can lie");
    for (shape, notch) in shapes.iter().zip(notches) {
        let is_within = shape.iter().any(|cell| cell.row >= notch.row)
            && shape.iter().any(|cell| cell.column >= notch.column);
        require!(
            is_within && !shape.contains(notch),
            "a notch must be outside its piece, but within its rectangle"
        );
    }
    let moved = |cell: &Cell, corner: Cell| Cell::new(cell.row + corner.row, cell.column + corner.column);
    // Each placement that covers a cell and none of some others, with its notch.
    let mut fillers = |notch: Cell, taken: &[Cell]| {
        let mut all = Vec::new();
        for (shape, its_notch) in shapes.iter().zip(notches) {
            effort.spend(shape.len() * shape.len() * taken.len())?;
            for filler in shape {
                let corner = Cell::new(notch.row - filler.row, notch.column - filler.column);
                let cells = Vec::from_iter(shape.iter().map(|cell| moved(cell, corner)));
                if cells.iter().all(|cell| !taken.contains(cell)) {
                    all.push((cells, moved(its_notch, corner)));
                }
            }
        }
        Ok::<_, Rejection>(all)
    };
    let (mut pairs, middle) = (BTreeSet::new(), Cell::new(MARGIN, MARGIN));
    for (shape, notch) in shapes.iter().zip(notches) {
        let first = Vec::from_iter(shape.iter().map(|cell| moved(cell, middle)));
        for (second, its_notch) in fillers(moved(notch, middle), &first)? {
            let both = [first.as_slice(), &second].concat();
            if first.contains(&its_notch) {
                pairs.insert(normalised(both));
            } else {
                require!(
                    fillers(its_notch, &both)?.is_empty(),
                    "a piece can fill a notch and have its own filled by a third"
                );
            }
        }
    }
    Ok(Vec::from_iter(pairs))
}
