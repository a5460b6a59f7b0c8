//! A scene laid out as plain shapes, which each page format then only has to spell.
//!
//! Lengths are in pixels, with `y` downwards.

use std::collections::{BTreeMap, BTreeSet};

use impasse_puzzle::Cell;
use impasse_puzzle::grid::Grid as Lattice;
use impasse_read::printable;
use unicode_width::UnicodeWidthStr;

use super::holes;
use super::lattice::{self, Sketch};
use super::palette::Colour;
pub(super) use super::shapes::{Anchor, Pen, Point, SQUARE, Shape};
use crate::scene::{Drawing, Grid, Key, Network, Panel, Scene, Square, Tone, Trail};

/// The size that a drawing is shrunk to stay within.
const PAGE: f32 = 960.0;
/// The size of a title, of the legend and of a caption.
pub(super) const TEXT: f32 = 15.0;
/// The width of a letter, at most, for each unit of its size.
pub(super) const LETTER: f32 = 0.6;
/// The space above a legend.
const LEGEND_GAP: f32 = 14.0;

/// Shapes in the order of drawing, within a rectangle whose top left is the origin.
#[derive(Debug, Clone, Default)]
pub(super) struct Figure {
    pub width: f32,
    pub height: f32,
    pub shapes: Vec<Shape>,
    /// The top left corner of the first grid, and the side of its squares.
    pub first_grid: Option<(Point, f32)>,
}

impl Figure {
    pub fn of(scene: &Scene) -> Self {
        const GUTTER: f32 = 32.0;
        let mut figure = Self::default();
        let [mut x, mut top] = [0.0; 2];
        for panel in &scene.panels {
            let title = text_width(&panel.title, TEXT);
            if x > 0.0 && x + title.max(width_of(&panel.drawing)) > PAGE {
                [x, top] = [0.0, figure.height + GUTTER];
            }
            let mut y = top;
            if !panel.title.is_empty() {
                figure.line_of_text([x, y], &panel.title, true);
                y += 1.8 * TEXT;
            }
            match &panel.drawing {
                Drawing::Grid(grid) => match sketch(grid, [x, y]) {
                    Some(sketch) => figure.sketch(sketch, [x, y]),
                    None => figure.grid(grid, [x, y]),
                },
                Drawing::Network(network) => figure.network(network, [x, y]),
            }
            x += title.max(width_of(&panel.drawing)) + GUTTER;
        }
        figure.legend(&scene.legend, &coloured_links(scene));
        figure
    }

    /// Each panel by itself, and then the legend, for a page that lays them out to suit its width.
    pub fn apart(scene: &Scene) -> Vec<Self> {
        let alone = |panel: &Panel| Self::of(&Scene { panels: vec![panel.clone()], legend: Vec::new() });
        let mut legend = Self { height: -LEGEND_GAP, ..Self::default() };
        legend.legend(&scene.legend, &coloured_links(scene));
        scene.panels.iter().map(alone).chain([legend]).filter(|figure| !figure.shapes.is_empty()).collect()
    }

    /// The size of the smallest text, if there is any.
    pub fn least_text(&self) -> Option<f32> {
        let size = |shape: &Shape| if let Shape::Text { size, .. } = shape { Some(*size) } else { None };
        self.shapes.iter().filter_map(size).reduce(f32::min)
    }

    fn reach(&mut self, [x, y]: Point) {
        self.width = self.width.max(x);
        self.height = self.height.max(y);
    }

    /// Adds a line of text whose top left is `corner`.
    pub fn line_of_text(&mut self, [x, y]: Point, text: &str, bold: bool) {
        let (at, text) = ([x, y + 0.7 * TEXT], printable(text));
        self.reach([x + text_width(&text, TEXT) * if bold { 1.08 } else { 0.95 }, y + 1.4 * TEXT]);
        self.shapes.push(Shape::Text {
            at,
            anchor: Anchor::Left,
            size: TEXT,
            colour: Colour::INK,
            bold,
            text,
        });
    }

    /// Adds a label, shrunk to fit `room`, unless it would be too small to read.
    fn label(&mut self, at: Point, text: &str, size: f32, room: f32, colour: Colour) {
        let size = size.min(room / text_width(text, 1.0));
        if !text.is_empty() && size >= 4.0 {
            let text = printable(text);
            self.shapes.push(Shape::Text { at, anchor: Anchor::Centre, size, colour, bold: false, text });
        }
    }

    fn segments(&mut self, pen: Pen, segments: Vec<[Point; 2]>) {
        if !segments.is_empty() {
            self.shapes.push(Shape::Segments { pen, segments });
        }
    }

    /// Adds the ring or the frame of a square, if it has one.
    fn ring(&mut self, square: &Square, centre @ [x, y]: Point, size: f32, width: f32) {
        let pen = Pen::solid(Colour::of(square.tone).writing(), width);
        if square.is_goal {
            let half = 0.46 * size;
            let [a, b, c, d] =
                [[x - half, y - half], [x + half, y - half], [x + half, y + half], [x - half, y + half]];
            self.segments(pen, vec![[a, b], [b, c], [c, d], [d, a]]);
        } else if square.ringed {
            self.shapes.push(Shape::Lozenge { centre, size: [size; 2], fill: None, pen });
        }
    }

    /// Adds lines of one tone. A white one lies on a wider dark one, so that it shows on the page.
    fn links(&mut self, tone: Tone, strong: bool, unit: f32, segments: Vec<[Point; 2]>) {
        if tone == Tone::Light {
            self.segments(Pen::solid(Colour::FAINT, 4.0 * unit / SQUARE), segments.clone());
            self.segments(Pen::solid(Colour::PAPER, 2.4 * unit / SQUARE), segments);
        } else {
            self.segments(Pen::of_link(tone, strong, unit), segments);
        }
    }

    fn sketch(&mut self, Sketch { size, shapes, labels, room }: Sketch<'_>, [left, top]: Point) {
        self.shapes.extend(shapes);
        for (centre, square) in labels {
            let colour = Colour::of(square.tone).writing();
            self.ring(square, centre, 0.8 * room, room / 16.0);
            self.label(centre, &square.label, 0.5 * room, 0.8 * room, colour);
        }
        self.reach([left + size[0], top + size[1]]);
    }

    fn grid(&mut self, grid: &Grid, [left, top]: Point) {
        let side = side_of(grid);
        let margin = margin_of(grid);
        let point = |row: f32, column: f32| [left + margin + column * side, top + row * side];
        let corner = |row: u32, column: u32| point(row as f32, column as f32);
        let centre = |cell: Cell| point(cell.row as f32 + 0.5, cell.column as f32 + 0.5);

        self.first_grid.get_or_insert((corner(0, 0), side));

        let mut fills: BTreeMap<Colour, Vec<[Point; 2]>> = BTreeMap::new();
        for (row, squares) in (0..).zip(grid.squares.chunks(grid.columns.max(1) as usize)) {
            let tone = |square: &Option<Square>| square.as_ref().map(|square| square.tone);
            let mut column = 0;
            for run in squares.chunk_by(|one, next| tone(one) == tone(next)) {
                let end = column + run.len() as u32;
                if let Some(tone) = tone(&run[0]) {
                    fills
                        .entry(Colour::of(tone))
                        .or_default()
                        .push([corner(row, column), corner(row + 1, end)]);
                }
                column = end;
            }
        }
        self.shapes.extend(fills.into_iter().map(|(fill, boxes)| Shape::Boxes { fill, boxes }));
        if grid.marks_holes {
            self.shapes.extend(holes::of_squares(grid, corner(0, 0), side));
        }

        let group = |square: Option<&Square>| square.map(|square| square.group);
        if side >= 6.0 {
            let loose =
                edges(grid, corner, |one, other| group(one) == Some(None) && group(other) == Some(None));
            self.segments(Pen::solid(Colour::RULE, side / 50.0), loose);
        }
        let outlines = edges(grid, corner, |one, other| group(one) != group(other));
        self.segments(Pen::solid(Colour::INK, side / 20.0), outlines);

        let squares = || {
            (0..grid.columns.max(1) * grid.rows)
                .map(|place| Cell::new(place / grid.columns, place % grid.columns))
        };
        let labelled = |cell: Cell| grid.get(cell).is_some_and(|square| !square.label.is_empty());
        grid.trails.iter().for_each(|trail| self.trail(trail, side, centre, labelled));
        for (cell, square) in squares().filter_map(|cell| Some((cell, grid.get(cell)?))) {
            let colour = Colour::of(square.tone).writing();
            self.ring(square, centre(cell), 0.78 * side, side / 18.0);
            self.label(
                centre(cell),
                &square.label,
                0.45 * side,
                if square.ringed { 0.64 } else { 0.86 } * side,
                colour,
            );
        }

        let size = (0.5 * side).min(13.0);
        for (row, label) in (0..).zip(&grid.row_labels) {
            let at = [left + margin / 2.0 - 2.0, centre(Cell::new(row, 0))[1]];
            self.label(at, label, size, margin, Colour::FAINT);
        }
        let [right, bottom] = corner(grid.rows, grid.columns);
        self.shapes.extend(lattice::joins(grid.lattice, corner(0, 0), [right, bottom]));
        for (column, label) in (0..).zip(&grid.column_labels) {
            self.label([centre(Cell::new(0, column))[0], bottom + 12.0], label, size, side, Colour::FAINT);
        }
        self.reach([right, bottom + if grid.column_labels.is_empty() { 0.0 } else { 20.0 }]);
    }

    /// Draws a trail, stopping short of each label so that it stays legible.
    fn trail(
        &mut self,
        trail: &Trail,
        side: f32,
        centre: impl Fn(Cell) -> Point,
        labelled: impl Fn(Cell) -> bool,
    ) {
        const COLOUR: Colour = Colour(0xc2, 0x3b, 0x12);
        let mut segments = Vec::new();
        let mut heads = Vec::new();
        for step in trail.cells.windows(2).filter(|step| step[0] != step[1]) {
            let ([x, y], [to_x, to_y]) = (centre(step[0]), centre(step[1]));
            let length = (to_x - x).hypot(to_y - y);
            let [along_x, along_y] = [(to_x - x) / length, (to_y - y) / length];
            let at = |along: f32, across: f32| {
                [x + along * along_x - across * along_y, y + along * along_y + across * along_x]
            };
            let clear = |cell: Cell| if labelled(cell) { 0.33 * side } else { 0.0 };
            let tip = length - clear(step[1]);
            let end = if trail.arrows { tip - 0.22 * side } else { tip };
            segments.push([at(clear(step[0]), 0.0), at(end, 0.0)]);
            if trail.arrows {
                let corners = [at(tip, 0.0), at(end, 0.12 * side), at(end, -0.12 * side)];
                heads.push(Shape::Polygon { fill: COLOUR, corners: corners.into() });
            }
        }
        self.segments(Pen::solid(COLOUR, side / 14.0), segments);
        self.shapes.extend(heads);
    }

    fn network(&mut self, network: &Network, [left, top]: Point) {
        let (unit, [least_x, least_y], [width, height]) = bounds(network);
        let point = |node: usize| {
            [left + (network.nodes[node].x - least_x) * unit, top + (network.nodes[node].y - least_y) * unit]
        };
        let mut lines: BTreeMap<(bool, Tone), Vec<[Point; 2]>> = BTreeMap::new();
        for link in &network.links {
            lines.entry((link.strong, link.tone)).or_default().push(link.ends.map(point));
        }
        for ((strong, tone), segments) in lines {
            self.links(tone, strong, unit, segments);
        }
        for (index, node) in network.nodes.iter().enumerate() {
            let (centre, fill) = (point(index), Colour::of(node.look.tone));
            let size = [node_width(&node.look) * unit, 0.75 * unit];
            if node.look.ringed {
                let pen = Pen::solid(Colour::INK, unit / 22.0);
                self.shapes.push(Shape::Lozenge {
                    centre,
                    size: size.map(|side| side + 0.22 * unit),
                    fill: None,
                    pen,
                });
            }
            self.shapes.push(Shape::Lozenge {
                centre,
                size,
                fill: Some(fill),
                pen: Pen::solid(Colour::INK, unit / 32.0),
            });
            self.label(centre, &node.look.label, 0.35 * unit, size[0], fill.writing());
        }
        self.reach([left + width * unit, top + height * unit]);
    }

    /// A key whose tone is among `links` also shows the dashes of such a line.
    fn legend(&mut self, legend: &[Key], links: &BTreeSet<Tone>) {
        const LINE: f32 = 58.0;
        const SAMPLE: f32 = 22.0;
        let wide = legend.iter().map(|key| text_width(&key.sample.label, 12.0) + 6.0).fold(SAMPLE, f32::max);
        let mut y = self.height + LEGEND_GAP;
        for key in legend {
            let fill = Colour::of(key.sample.tone);
            let [a, b, c, d] = [[0.0, y], [wide, y], [wide, y + SAMPLE], [0.0, y + SAMPLE]];
            self.shapes.push(Shape::Boxes { fill, boxes: vec![[a, c]] });
            self.segments(Pen::solid(Colour::INK, 1.0), vec![[a, b], [b, c], [c, d], [d, a]]);
            self.label([wide / 2.0, y + SAMPLE / 2.0], &key.sample.label, 12.0, wide, fill.writing());
            self.ring(&key.sample, [wide / 2.0, y + SAMPLE / 2.0], 0.7 * SAMPLE, 1.5);
            if links.contains(&key.sample.tone) {
                let ends = [wide + 8.0, wide + LINE].map(|x| [x, y + SAMPLE / 2.0]);
                self.links(key.sample.tone, false, SQUARE, vec![ends]);
            }
            self.line_of_text(
                [wide + 8.0 + if links.is_empty() { 0.0 } else { LINE }, y + 0.5],
                &key.meaning,
                false,
            );
            y += SAMPLE + 6.0;
        }
    }
}

/// The tones of a scene's links, if they are told apart by class.
fn coloured_links(scene: &Scene) -> BTreeSet<Tone> {
    let links = scene.panels.iter().flat_map(|panel| match &panel.drawing {
        Drawing::Network(network) => &network.links[..],
        Drawing::Grid(_) => &[],
    });
    let tones: BTreeSet<Tone> = links.map(|link| link.tone).collect();
    if tones.iter().any(|tone| matches!(tone, Tone::Class(_) | Tone::Light)) {
        tones
    } else {
        BTreeSet::new()
    }
}

pub(super) fn text_width(text: &str, size: f32) -> f32 {
    text.width() as f32 * size * LETTER
}

/// A grid that is not of squares, with its top left at `corner`.
fn sketch(grid: &Grid, corner: Point) -> Option<Sketch<'_>> {
    match grid.lattice {
        Lattice::Hex | Lattice::Triangle { .. } => Some(lattice::flat(grid, PAGE, corner)),
        Lattice::Cube { .. } => Some(lattice::solid(grid, corner)),
        Lattice::Square | Lattice::Cylinder | Lattice::Torus => None,
    }
}

fn side_of(grid: &Grid) -> f32 {
    (PAGE / grid.rows.max(grid.columns) as f32).floor().clamp(2.0, SQUARE)
}

fn margin_of(grid: &Grid) -> f32 {
    grid.row_labels.iter().map(|label| text_width(label, 13.0) + 12.0).fold(0.0, f32::max)
}

fn width_of(drawing: &Drawing) -> f32 {
    match drawing {
        Drawing::Grid(grid) => sketch(grid, [0.0; 2])
            .map_or_else(|| margin_of(grid) + grid.columns as f32 * side_of(grid), |sketch| sketch.size[0]),
        Drawing::Network(network) => {
            let (unit, _, [width, _]) = bounds(network);
            unit * width
        }
    }
}

fn node_width(look: &Square) -> f32 {
    (text_width(&look.label, 0.35) + 0.2).max(0.75)
}

/// The pixels to a unit, and the top left corner and the size in units of a box around the nodes.
fn bounds(network: &Network) -> (f32, Point, Point) {
    let ([mut left, mut top], [mut right, mut bottom]) = ([f32::MAX; 2], [f32::MIN; 2]);
    for node in &network.nodes {
        let reach = node_width(&node.look) / 2.0 + 0.15;
        [left, right] = [left.min(node.x - reach), right.max(node.x + reach)];
        [top, bottom] = [top.min(node.y - 0.55), bottom.max(node.y + 0.55)];
    }
    let size = [(right - left).max(0.0), (bottom - top).max(0.0)];
    ((PAGE / size[0].max(size[1])).min(SQUARE), [left, top], size)
}

/// The grid lines between the places that `wanted` accepts, joined into straight runs.
fn edges(
    grid: &Grid,
    corner: impl Fn(u32, u32) -> Point,
    wanted: impl Fn(Option<&Square>, Option<&Square>) -> bool,
) -> Vec<[Point; 2]> {
    let mut segments = Vec::new();
    for across in [true, false] {
        let turned = |line: u32, along: u32| if across { (line, along) } else { (along, line) };
        let at = |(row, column): (u32, u32)| grid.get(Cell::new(row, column));
        let point = |(row, column): (u32, u32)| corner(row, column);
        let (lines, length) = turned(grid.rows, grid.columns);
        for line in 0..=lines {
            let mut start = None;
            for along in 0..=length {
                let before = line.checked_sub(1).and_then(|line| at(turned(line, along)));
                if along < length && wanted(before, at(turned(line, along))) {
                    start.get_or_insert(along);
                } else if let Some(start) = start.take() {
                    segments.push([point(turned(line, start)), point(turned(line, along))]);
                }
            }
        }
    }
    segments
}
