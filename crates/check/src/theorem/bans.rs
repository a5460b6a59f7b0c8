//! Places that no piece takes, by induction from a corner (Walkup's method).
//!
//! Copies of a tiled rectangle tile a quarter of the plane. Order its placements by the sum of the rows and
//! columns of their cells, and those of one shape and one sum along their diagonal. A first placement that
//! is banned would leave the cells around it to placements that are later or not banned. If those can never
//! cover them, there is no such placement. Far from the edges everything repeats, so few positions are tried.

use std::collections::BTreeSet;

use impasse_puzzle::Cell;
use impasse_puzzle::moves::{Effort, TooLarge};
use impasse_puzzle::theorem::{Bans, Tilings};

use crate::Rejection;

/// The most cells around a placement.
const MAX_AROUND: usize = 64;

/// A shape by its number, and the top left corner of its rectangle.
type Placed = (usize, Cell);

pub(super) fn verify(tilings: &Tilings, bans: &Bans, effort: &mut Effort) -> Result<(), Rejection> {
    let shapes = tilings.shapes();
    require!(tilings.removed.is_empty(), "copies of a board with a removed cell do not tile the plane");
    let is_a_class =
        |&(shape, top, left): &(usize, u8, u8)| shape < shapes.len() && top.max(left) < bans.period;
    require!(
        bans.period > 0
            && bans.downwards.len() == shapes.len()
            && bans.banned.iter().all(is_a_class)
            && bans.banned.is_sorted(),
        "the bans must be shapes at places within the period, in rising order, with a direction for each shape"
    );
    for &class in &bans.banned {
        require!(
            is_banned(&shapes, bans, class, effort)?,
            "the cells around a banned placement can be covered"
        );
    }
    Ok(())
}

/// Whether bans with a period above 0 leave a placement free.
pub(super) fn allows(bans: &Bans, (shape, corner): Placed) -> bool {
    let [top, left] = [corner.row, corner.column].map(|line| (line % u32::from(bans.period)) as u8);
    bans.banned.binary_search(&(shape, top, left)).is_err()
}

/// Whether the step of the induction holds for one class of placements, given all these bans.
pub fn is_banned(
    shapes: &[Vec<Cell>],
    bans: &Bans,
    (shape, top, left): (usize, u8, u8),
    effort: &mut Effort,
) -> Result<bool, TooLarge> {
    let reach = shapes.iter().flatten().map(|cell| cell.row.max(cell.column) + 1).max().ok_or(TooLarge)?;
    let lines = |first: u8| {
        (0..=reach.div_ceil(bans.period.into()))
            .rev()
            .map(move |turn| u32::from(first) + turn * u32::from(bans.period))
    };
    for corner in lines(top).flat_map(|top| lines(left).map(move |left| Cell::new(top, left))) {
        if is_surroundable(shapes, bans, (shape, corner), effort)? {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Whether the cells that touch a placement, at a side or a corner, can all be covered.
fn is_surroundable(
    shapes: &[Vec<Cell>],
    bans: &Bans,
    first: Placed,
    effort: &mut Effort,
) -> Result<bool, TooLarge> {
    let cells = |(shape, corner): Placed| -> Vec<Cell> {
        let cells = shapes.get(shape).into_iter().flatten();
        cells.map(|cell| Cell::new(cell.row + corner.row, cell.column + corner.column)).collect()
    };
    let rank = |placed: Placed| cells(placed).iter().map(|cell| cell.row + cell.column).sum::<u32>();
    let (own, own_rank, is_downwards) =
        (cells(first), rank(first), *bans.downwards.get(first.0).ok_or(TooLarge)?);
    let is_earlier = |other: Placed| {
        let is_before = if is_downwards { other.1.row < first.1.row } else { other.1.row > first.1.row };
        rank(other) < own_rank || (rank(other) == own_rank && other.0 == first.0 && is_before)
    };
    let touching =
        own.iter().flat_map(|cell| (0..9).filter_map(|way| cell.shifted(way / 3 - 1, way % 3 - 1)));
    let around: BTreeSet<Cell> = touching.filter(|cell| !own.contains(cell)).collect();
    if around.len() > MAX_AROUND {
        return Err(TooLarge);
    }
    let mut options: BTreeSet<Placed> = BTreeSet::new();
    for bare in &around {
        for (number, shape) in shapes.iter().enumerate() {
            effort.spend(8 * shape.len())?;
            let corners = shape.iter().filter_map(|cell| {
                Some(Cell::new(bare.row.checked_sub(cell.row)?, bare.column.checked_sub(cell.column)?))
            });
            options.extend(corners.map(|corner| (number, corner)));
        }
    }
    let options = options.into_iter().filter(|&other| allows(bans, other) || !is_earlier(other)).map(cells);
    let options: Vec<Vec<Cell>> =
        options.filter(|other| other.iter().all(|cell| !own.contains(cell))).collect();
    can_cover(&Vec::from_iter(around), &Vec::from_iter(&options), effort)
}

/// Whether some of the options, no two of which overlap, cover all the bare cells.
fn can_cover(bare: &[Cell], options: &[&Vec<Cell>], effort: &mut Effort) -> Result<bool, TooLarge> {
    effort.spend(8 + 2 * bare.len() * options.len())?;
    let covering = |cell: &Cell| Vec::from_iter(options.iter().filter(|option| option.contains(cell)));
    let Some(ways) = bare.iter().map(covering).min_by_key(Vec::len) else { return Ok(true) };
    for way in ways {
        let still_bare = Vec::from_iter(bare.iter().copied().filter(|cell| !way.contains(cell)));
        let still_open =
            options.iter().copied().filter(|option| option.iter().all(|cell| !way.contains(cell)));
        if can_cover(&still_bare, &Vec::from_iter(still_open), effort)? {
            return Ok(true);
        }
    }
    Ok(false)
}
