//! Hexagons, triangles and solids on a page, and the marks on edges that are joined.

use std::collections::BTreeMap;

use impasse_puzzle::grid::{Grid as Lattice, Spot};

use super::holes;
use super::palette::Colour;
use super::shapes::{Pen, Point, Shape};
use crate::scene::{Grid, Square};

/// The height of a triangle whose side is 1.
const HEIGHT: f32 = 0.866_025_4;
/// The most cubes that are drawn in perspective.
const MOST_CUBES: usize = 4_100;

/// Shapes within a rectangle from the origin, and where each label goes.
#[derive(Default)]
pub(super) struct Sketch<'a> {
    pub size: Point,
    pub shapes: Vec<Shape>,
    pub labels: Vec<(Point, &'a Square)>,
    /// The room that a label has.
    pub room: f32,
}

/// A grid of hexagons or triangles, at most `page` wide and high.
pub(super) fn flat(grid: &Grid, page: f32, [left, top]: Point) -> Sketch<'_> {
    let corners = |row: f32, column: f32, is_up: bool| -> Vec<Point> {
        if grid.lattice == Lattice::Hex {
            let (x, y, third) = (column - row / 2.0, row * HEIGHT, HEIGHT / 3.0);
            let around = [[0.0, -2.0], [0.5, -1.0], [0.5, 1.0], [0.0, 2.0], [-0.5, 1.0], [-0.5, -1.0]];
            return around.map(|[across, down]| [x + across, y + down * third]).into();
        }
        let [tip, base] =
            if is_up { [row, row + 1.0] } else { [row + 1.0, row] }.map(|line| 1.4 * HEIGHT * line);
        vec![[0.7 * column, tip], [0.7 * (column + 1.0), base], [0.7 * (column - 1.0), base]]
    };
    let cells: Vec<(Vec<Point>, &Square)> = grid
        .filled()
        .map(|(cell, square)| (corners(cell.row as f32, cell.column as f32, grid.points_up(cell)), square))
        .collect();
    let end = |axis: usize, pick: fn(f32, f32) -> f32| {
        cells.iter().flat_map(|(corners, _)| corners).map(|corner| corner[axis]).reduce(pick).unwrap_or(0.0)
    };
    let (least, most) = ([0, 1].map(|axis| end(axis, f32::min)), [0, 1].map(|axis| end(axis, f32::max)));
    let unit = (page / (most[0] - least[0]).max(most[1] - least[1])).min(40.0);
    let placed = |[x, y]: Point| [left + (x - least[0]) * unit, top + (y - least[1]) * unit];
    let room = if grid.lattice == Lattice::Hex { 0.9 * unit } else { 0.7 * unit };
    let mut sketch =
        Sketch { size: [0, 1].map(|axis| (most[axis] - least[axis]) * unit), room, ..Sketch::default() };

    // Each side, by its middle, with the groups of the cells that have it.
    let mut sides = BTreeMap::new();
    for (corners, square) in &cells {
        for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            let key = [
                (20.0 * (from[0] + to[0])).round() as i64,
                (30.0 * (from[1] + to[1]) / HEIGHT).round() as i64,
            ];
            sides.entry(key).or_insert(([placed(from), placed(to)], Vec::new())).1.push(square.group);
        }
        let centre =
            [0, 1].map(|axis| corners.iter().map(|corner| corner[axis]).sum::<f32>() / corners.len() as f32);
        sketch.labels.push((placed(centre), square));
        sketch.shapes.push(Shape::Polygon {
            fill: Colour::of(square.tone),
            corners: corners.iter().copied().map(placed).collect(),
        });
    }
    for cell in holes::enclosed(grid) {
        let corners = corners(cell.row as f32, cell.column as f32, grid.points_up(cell));
        sketch.shapes.push(holes::of_polygon(&Vec::from_iter(corners.into_iter().map(placed)), room));
    }
    let (inner, outer): (Vec<_>, Vec<_>) =
        sides.into_values().partition(|(_, groups)| matches!(groups[..], [one, other] if one == other));
    for (sides, pen) in
        [(inner, Pen::solid(Colour::RULE, unit / 50.0)), (outer, Pen::solid(Colour::INK, unit / 20.0))]
    {
        sketch
            .shapes
            .push(Shape::Segments { pen, segments: sides.into_iter().map(|(ends, _)| ends).collect() });
    }
    sketch
}

/// The place so far along an axis. This must be no closure: when it optimises for size, rustc 1.96 lets two like
/// calls of a closure share an argument that the first has changed.
fn step(mut spot: Spot, axis: usize, by: i32) -> Spot {
    spot[axis] += by;
    spot
}

/// A solid seen from above one corner, with the first layer at the bottom. If it has pieces, only those show.
pub(super) fn solid(grid: &Grid, [left, top]: Point) -> Sketch<'_> {
    let Lattice::Cube { layers } = grid.lattice else { return Sketch::default() };
    let rows = grid.rows / layers;
    let has_pieces = grid.filled().any(|(_, square)| square.group.is_some());
    let shown = grid.filled().filter(|(_, square)| square.group.is_some() || !has_pieces);
    let cubes: BTreeMap<Spot, &Square> = shown
        .map(|(cell, square)| {
            ([cell.row / rows, cell.row % rows, cell.column].map(|place| place as i32), square)
        })
        .collect();
    if cubes.len() > MOST_CUBES {
        return Sketch::default();
    }
    let (wide, high) =
        ((rows + grid.columns) as f32 * HEIGHT, (rows + grid.columns) as f32 / 2.0 + layers as f32);
    let unit = (400.0 / wide.max(high)).min(34.0);
    let point = |[layer, row, column]: Spot| {
        [
            left + unit * HEIGHT * (rows as i32 + column - row) as f32,
            top + unit * ((row + column) as f32 / 2.0 + (layers as i32 - layer) as f32),
        ]
    };
    let mut sketch = Sketch { size: [wide * unit, high * unit], ..Sketch::default() };
    // Ascending order paints the farther cubes first.
    for (&spot, square) in &cubes {
        for (axis, light) in [(0, 100), (1, 84), (2, 70)]
            .into_iter()
            .filter(|&(axis, _)| !cubes.contains_key(&step(spot, axis, 1)))
        {
            let (one, other, corner) = ((axis + 1) % 3, (axis + 2) % 3, step(spot, axis, 1));
            let corners =
                [corner, step(corner, one, 1), step(step(corner, one, 1), other, 1), step(corner, other, 1)]
                    .map(point);
            let Colour(red, green, blue) = Colour::of(square.tone);
            let [red, green, blue] = [red, green, blue].map(|part| (u32::from(part) * light / 100) as u8);
            sketch.shapes.push(Shape::Polygon { fill: Colour(red, green, blue), corners: corners.into() });
            let beyond =
                [step(spot, other, -1), step(spot, one, 1), step(spot, other, 1), step(spot, one, -1)];
            let goes_on = |&side: &usize| {
                cubes.get(&beyond[side]).is_some_and(|next| next.group == square.group)
                    && !cubes.contains_key(&step(beyond[side], axis, 1))
            };
            let (inner, outer): (Vec<usize>, Vec<usize>) = (0..4).partition(goes_on);
            for (sides, pen) in [
                (inner, Pen::solid(Colour::RULE, unit / 50.0)),
                (outer, Pen::solid(Colour::INK, unit / 22.0)),
            ] {
                let segments =
                    Vec::from_iter(sides.into_iter().map(|side| [corners[side], corners[(side + 1) % 4]]));
                sketch.shapes.extend((!segments.is_empty()).then_some(Shape::Segments { pen, segments }));
            }
        }
    }
    sketch
}

/// Arrowheads on the edges of a rectangle that are joined: one on the left and the right, and two on the top and the bottom.
pub(super) fn joins(lattice: Lattice, [left, top]: Point, [right, bottom]: Point) -> Vec<Shape> {
    const COLOUR: Colour = Colour(0xc2, 0x3b, 0x12);
    let (x, y) = ((left + right) / 2.0, (top + bottom) / 2.0);
    let down = [left, right].map(|x| vec![[x - 7.0, y - 7.0], [x + 7.0, y - 7.0], [x, y + 8.0]]);
    let across = [top, bottom]
        .into_iter()
        .flat_map(|y| [x - 13.0, x].map(|x| vec![[x, y - 7.0], [x, y + 7.0], [x + 14.0, y]]));
    let mut heads = Vec::new();
    if lattice.wraps() {
        heads.extend(down);
    }
    if lattice == Lattice::Torus {
        heads.extend(across);
    }
    heads.into_iter().map(|corners| Shape::Polygon { fill: COLOUR, corners }).collect()
}
