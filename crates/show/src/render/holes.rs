//! The marks on the holes of a board, which must outlast a photocopier.

use impasse_puzzle::Cell;
use impasse_puzzle::grid::Spot;
use rustc_hash::FxHashSet;

use super::palette::Colour;
use super::shapes::{Pen, Point, Shape};
use crate::scene::Grid;

/// The least side of a square that is hatched. A smaller hole is filled.
const LEAST_HATCHED: f32 = 12.0;

/// Hatching on each empty place of a grid of squares.
pub(super) fn of_squares(grid: &Grid, [left, top]: Point, side: f32) -> Option<Shape> {
    let (mut boxes, mut segments) = (Vec::new(), Vec::new());
    for (row, squares) in (0..).zip(grid.squares.chunks(grid.columns.max(1) as usize)) {
        let (mut x, y) = (left, top + row as f32 * side);
        for run in squares.chunk_by(|one, next| one.is_some() == next.is_some()) {
            let end = x + run.len() as f32 * side;
            if run[0].is_none() && side < LEAST_HATCHED {
                boxes.push([[x, y], [end, y + side]]);
            } else if run[0].is_none() {
                // Each stroke falls to the left from a point of the top edge, and is cut off at the ends of the run.
                let starts = (1..4 * (run.len() + 1)).map(|stroke| x + stroke as f32 * side / 4.0);
                segments.extend(starts.map(|start| {
                    [start.min(end), x.max(start - side)].map(|across| [across, y + start - across])
                }));
            }
            x = end;
        }
    }
    if boxes.is_empty() {
        (!segments.is_empty())
            .then_some(Shape::Segments { pen: Pen::solid(Colour::FAINT, side / 32.0), segments })
    } else {
        Some(Shape::Boxes { fill: Colour::FAINT, boxes })
    }
}

/// The empty places of a grid of hexagons or triangles that are not outside its outline.
pub(super) fn enclosed(grid: &Grid) -> Vec<Cell> {
    if !grid.marks_holes {
        return Vec::new();
    }
    // A triangle's neighbours go by a count of columns in which the first points up.
    let shift = i32::from(!grid.points_up(Cell::new(0, 0)));
    let spot = |cell: Cell| [0, cell.row as i32, cell.column as i32 + shift];
    let is_within = |[_, row, column]: Spot| {
        (0..grid.rows as i32).contains(&row) && (0..grid.columns as i32).contains(&(column - shift))
    };
    let places = (0..grid.rows).flat_map(|row| (0..grid.columns).map(move |column| Cell::new(row, column)));
    let mut holes: FxHashSet<Spot> =
        places.clone().filter(|&cell| grid.get(cell).is_none()).map(spot).collect();
    let mut outside =
        Vec::from_iter(holes.iter().copied().filter(|&hole| !grid.lattice.neighbours(hole).all(is_within)));
    while let Some(place) = outside.pop() {
        if holes.remove(&place) {
            outside.extend(grid.lattice.neighbours(place));
        }
    }
    places.filter(|&cell| holes.contains(&spot(cell))).collect()
}

/// A cross in the middle of a hexagon or a triangle.
pub(super) fn of_polygon(corners: &[Point], room: f32) -> Shape {
    let [x, y] =
        [0, 1].map(|axis| corners.iter().map(|corner| corner[axis]).sum::<f32>() / corners.len() as f32);
    let arm = 0.25 * room;
    let segments = vec![[[x - arm, y - arm], [x + arm, y + arm]], [[x - arm, y + arm], [x + arm, y - arm]]];
    Shape::Segments { pen: Pen::solid(Colour::FAINT, room / 14.0), segments }
}
