//! A drawing as lines of text.
//!
//! A grid is drawn in one of three ways: ruled, where pieces are outlined; spaced, where a trail
//! runs between the squares; or packed, with one line for each row.

use impasse_puzzle::Cell;
use impasse_puzzle::grid::Grid as Lattice;
use impasse_read::printable;
use rustc_hash::FxHashSet;
use unicode_width::UnicodeWidthStr;

use super::palette::Colour;
use crate::scene::{Drawing, Grid, Network, Square, Tone};

/// The most rows that are drawn with a line of outline between each two.
const MAX_RULED_ROWS: u32 = 16;
/// The width that a drawing tries to keep within.
pub(super) const SCREEN: usize = 100;

/// The width that prose is wrapped to.
pub(super) const PROSE: usize = 80;

/// Whether text may hold colour codes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ink {
    /// Characters alone.
    Plain,
    /// With the codes of a 256-colour terminal.
    Colour,
}

/// A line of text that may hold colour codes, with the width that it takes.
#[derive(Debug, Clone, Default)]
pub(super) struct Strip {
    pub text: String,
    pub width: usize,
}

impl Strip {
    pub fn of(text: &str) -> Self {
        let mut strip = Self::default();
        strip.push(text);
        strip
    }

    pub fn push(&mut self, text: &str) {
        let text = printable(text);
        self.width += text.width();
        self.text.push_str(&text);
    }

    pub fn append(&mut self, other: &Self) {
        self.width += other.width;
        self.text.push_str(&other.text);
    }

    pub fn pad(&mut self, width: usize) {
        self.push(&" ".repeat(width.saturating_sub(self.width)));
    }

    fn paint(&mut self, text: &str, tone: Tone, ink: Ink) {
        if ink == Ink::Plain {
            return self.push(text);
        }
        let fill = Colour::of(tone);
        let writing = if fill.writing() == Colour::PAPER { 231 } else { 16 };
        self.text.push_str(&format!("\x1b[48;5;{};38;5;{writing}m", fill.terminal_code()));
        self.push(text);
        self.text.push_str("\x1b[0m");
    }

    /// Draws a square `width` wide. Without colour, its tone shows as a mark if it has no label.
    pub fn square(&mut self, square: &Square, width: usize, ink: Ink) {
        let mark = match square.tone {
            _ if ink == Ink::Colour => ' ',
            Tone::Light | Tone::Tint(_) if square.group.is_some() => ' ',
            Tone::Light | Tone::Tint(_) => '□',
            Tone::Muted => '·',
            Tone::Dark => '■',
            Tone::Accent => '*',
            Tone::Class(class) => char::from(b'A' + class % 26),
        };
        let label = if square.label.is_empty() { mark.to_string() } else { printable(&square.label) };
        let [open, close] = if square.is_goal { ['[', ']'] } else { ['(', ')'] };
        let label =
            if square.ringed && label.width() + 2 <= width { format!("{open}{label}{close}") } else { label };
        let spare = width.saturating_sub(label.width());
        let fill = |count: usize| " ".repeat(count);
        self.paint(&format!("{}{label}{}", fill(spare.div_ceil(2)), fill(spare / 2)), square.tone, ink);
    }
}

pub(super) fn draw(drawing: &Drawing, ink: Ink) -> Vec<Strip> {
    match drawing {
        Drawing::Grid(grid) => match grid.lattice {
            Lattice::Square => draw_grid(grid, ink),
            Lattice::Cylinder | Lattice::Torus => draw_joined(grid, ink),
            Lattice::Hex | Lattice::Triangle { .. } => draw_staggered(grid, ink),
            // Its layers follow as panels of their own.
            Lattice::Cube { .. } => Vec::new(),
        },
        Drawing::Network(network) => draw_network(network, ink),
    }
}

fn draw_joined(grid: &Grid, ink: Ink) -> Vec<Strip> {
    let edges = if grid.lattice == Lattice::Torus {
        "Opposite edges are joined."
    } else {
        "The left and right edges are joined."
    };
    draw_grid(grid, ink).into_iter().chain([Strip::of(edges)]).collect()
}

/// Hexagons, each row half a cell left of the one above; or triangles, each after a mark of its direction.
fn draw_staggered(grid: &Grid, ink: Ink) -> Vec<Strip> {
    let (is_hex, label) = (
        grid.lattice == Lattice::Hex,
        grid.filled().map(|(_, square)| square.label.width()).max().unwrap_or(0),
    );
    let width = if is_hex { (label.max(1) + 2) / 2 * 2 } else { label + 1 + usize::from(label > 0) };
    let indent = |cell: Cell| {
        cell.column as usize * width + if is_hex { (grid.rows - cell.row) as usize * width / 2 } else { 0 }
    };
    let margin = grid.filled().map(|(cell, _)| indent(cell)).min().unwrap_or(0);
    let mut lines = vec![Strip::default(); grid.rows as usize];
    for (cell, square) in grid.filled() {
        let line = &mut lines[cell.row as usize];
        line.pad(indent(cell) - margin);
        if is_hex {
            line.square(square, width, ink);
        } else {
            let is_solid = !matches!(square.tone, Tone::Light | Tone::Tint(_));
            let mark = [['▽', '△'], ['▼', '▲']][usize::from(is_solid)][usize::from(grid.points_up(cell))];
            line.paint(&format!("{:width$}", format!("{mark}{}", square.label)), square.tone, ink);
        }
    }
    lines
}

fn draw_grid(grid: &Grid, ink: Ink) -> Vec<Strip> {
    let squares = || grid.squares.iter().flatten();
    let needed = squares().map(|square| square.label.width().max(1) + usize::from(square.ringed));
    let needed = needed.chain(grid.column_labels.iter().map(|label| label.width())).max().unwrap_or(1);
    let ringed = squares().filter(|square| square.ringed).map(|square| square.label.width().max(1) + 2);
    let fits = |width: usize| grid.columns as usize * width + 4 <= SCREEN;
    let grouped = squares().any(|square| square.group.is_some());
    let roomy = (needed + 1).max(3).max(ringed.max().unwrap_or(0));
    let labels = squares().map(|square| square.label.width()).max().unwrap_or(0);
    let mut sheet = Sheet { grid, ink, labels, width: roomy, gap: 0, steps: steps(grid) };
    if (grouped && grid.rows <= MAX_RULED_ROWS && fits(roomy + 1)) || !sheet.steps.is_empty() {
        sheet.gap = 1;
        if grouped && labels + 2 > roomy && fits(labels + 3) {
            sheet.width = labels + 2;
        }
    } else if !fits(roomy) {
        sheet.width = needed + 1;
    }
    sheet.lines(grouped)
}

/// The steps of the trails that join side neighbours, each with its ends in reading order.
fn steps(grid: &Grid) -> FxHashSet<(Cell, Cell)> {
    let all = grid.trails.iter().flat_map(|trail| trail.cells.windows(2));
    all.map(|step| (step[0].min(step[1]), step[0].max(step[1])))
        .filter(|(from, to)| from.row.abs_diff(to.row) + from.column.abs_diff(to.column) == 1)
        .collect()
}

struct Sheet<'a> {
    grid: &'a Grid,
    ink: Ink,
    /// The width of a square.
    width: usize,
    /// The width of the widest label.
    labels: usize,
    /// 1 where there is room between squares for outlines and trails, else 0.
    gap: usize,
    steps: FxHashSet<(Cell, Cell)>,
}

impl Sheet<'_> {
    fn at(&self, row: i64, column: i64) -> Option<&Square> {
        self.grid.get(Cell::new(row.try_into().ok()?, column.try_into().ok()?))
    }

    /// Whether an outline runs between this place and the one a step down or right of it.
    fn parted(&self, (row, column): (i64, i64), (down, right): (i64, i64)) -> bool {
        let identity = |square: Option<&Square>| square.map(|square| square.group);
        identity(self.at(row, column)) != identity(self.at(row + down, column + right))
    }

    fn joined(&self, (row, column): (i64, i64), (down, right): (i64, i64)) -> bool {
        let cell = |row: i64, column: i64| Cell::new(row as u32, column as u32);
        self.steps.contains(&(cell(row, column), cell(row + down, column + right)))
    }

    /// Fills the room beside a square, in its tone if `next` is of the same piece.
    fn between(&self, line: &mut Strip, text: &str, place: (i64, i64), next: (i64, i64)) {
        match (self.at(place.0, place.1), self.at(next.0, next.1)) {
            (Some(square), Some(other)) if square.group.is_some() && square.group == other.group => {
                line.paint(text, square.tone, self.ink);
            }
            _ => line.push(text),
        }
    }

    fn lines(&self, grouped: bool) -> Vec<Strip> {
        let margin = self.grid.row_labels.iter().map(|label| label.width() + 1).max().unwrap_or(0);
        let ruled = grouped && self.gap == 1;
        let rows = i64::from(self.grid.rows);
        let mut lines = Vec::new();
        for row in 0..=rows {
            if ruled || (self.gap == 1 && row > 0 && row < rows) {
                lines.push(self.rule_above(row, margin, ruled));
            }
            if row < rows {
                lines.push(self.squares_of(row, margin, grouped));
            }
        }
        if !self.grid.column_labels.is_empty() {
            let mut line = Strip::default();
            for (column, label) in self.grid.column_labels.iter().enumerate() {
                let indent = self.width.saturating_sub(label.width()).div_ceil(2);
                line.pad(margin + self.gap + column * (self.width + self.gap) + indent);
                line.push(label);
            }
            lines.push(line);
        }
        lines
    }

    fn squares_of(&self, row: i64, margin: usize, grouped: bool) -> Strip {
        let mut line = Strip::default();
        if let Some(label) = self.grid.row_labels.get(row as usize) {
            line.pad(margin - 1 - label.width());
            line.push(label);
        }
        line.pad(margin);
        for column in 0..=i64::from(self.grid.columns) {
            let left = (row, column - 1);
            if self.gap == 1 {
                let text = match (self.joined(left, (0, 1)), grouped && self.parted(left, (0, 1))) {
                    (true, _) => "=",
                    (false, true) => "│",
                    (false, false) => " ",
                };
                self.between(&mut line, text, left, (row, column));
            }
            match self.at(row, column) {
                // With no room for outlines and no colour, a letter tells a piece from its neighbours.
                Some(&Square { tone: Tone::Tint(tint), group: Some(_), ref label, .. })
                    if self.gap == 0 && self.ink == Ink::Plain && label.is_empty() =>
                {
                    line.square(
                        &Square::new(Tone::Light, char::from(b'a' + tint % 26)),
                        self.width,
                        self.ink,
                    );
                }
                Some(square) => line.square(&self.aligned(square), self.width, self.ink),
                None => line.pad(line.width + self.width),
            }
        }
        line
    }

    /// Among labelled squares, labels end in one column, an empty square is a mere dot, and an accented piece has a star.
    fn aligned(&self, square: &Square) -> Square {
        let is_empty = square.label.is_empty();
        let is_dot =
            is_empty && square.tone == Tone::Light && square.group.is_none() && self.ink == Ink::Plain;
        if self.labels == 0 || square.ringed || (is_empty && !is_dot) {
            return square.clone();
        }
        let is_starred = square.tone == Tone::Accent && square.group.is_some() && self.ink == Ink::Plain;
        if is_starred && self.labels + 2 <= self.width {
            return Square {
                label: format!(" {:>width$}*", square.label, width = self.labels).into(),
                ..square.clone()
            };
        }
        let label = if is_dot { "·" } else { &square.label };
        Square {
            label: format!("{}{label}", " ".repeat(self.labels.saturating_sub(label.width()))).into(),
            ..square.clone()
        }
    }

    fn rule_above(&self, row: i64, margin: usize, ruled: bool) -> Strip {
        const CORNERS: [&str; 16] =
            [" ", "╵", "╷", "│", "╴", "┘", "┐", "┤", "╶", "└", "┌", "├", "─", "┴", "┬", "┼"];
        let mut line = Strip::default();
        line.pad(margin);
        for column in 0..=i64::from(self.grid.columns) {
            let (corner, above) = ((row - 1, column - 1), (row - 1, column));
            let arms = [(corner, (0, 1)), ((row, column - 1), (0, 1)), (corner, (1, 0)), (above, (1, 0))];
            let arms = arms.map(|(place, step)| usize::from(ruled && self.parted(place, step)));
            match arms[0] + 2 * arms[1] + 4 * arms[2] + 8 * arms[3] {
                0 => self.between(&mut line, " ", corner, (row, column)),
                shape => line.push(CORNERS[shape]),
            }
            let stroke = if arms[3] == 1 { "─" } else { " " };
            let middle = if self.joined(above, (1, 0)) { "‖" } else { stroke };
            let text =
                format!("{}{middle}{}", stroke.repeat(self.width / 2), stroke.repeat((self.width - 1) / 2));
            self.between(&mut line, &text, above, (row, column));
        }
        line
    }
}

/// The strong links as pairs in brackets, then the nodes that have none, wrapped to the screen.
fn draw_network(network: &Network, ink: Ink) -> Vec<Strip> {
    let node = |strip: &mut Strip, index: usize| {
        let look = &network.nodes[index].look;
        strip.square(look, look.label.width().max(1) + 2, ink);
    };
    let mut paired = vec![false; network.nodes.len()];
    let mut items = Vec::new();
    for link in network.links.iter().filter(|link| link.strong) {
        let mut item = Strip::of("[");
        node(&mut item, link.ends[0]);
        item.push("=");
        node(&mut item, link.ends[1]);
        item.push("]");
        items.push(item);
        link.ends.iter().for_each(|&end| paired[end] = true);
    }
    for index in (0..paired.len()).filter(|&index| !paired[index]) {
        let mut item = Strip::default();
        node(&mut item, index);
        items.push(item);
    }
    let mut lines = vec![Strip::default()];
    for item in items {
        match lines.last_mut() {
            Some(line) if line.width == 0 => line.append(&item),
            Some(line) if line.width + item.width + 2 <= PROSE => {
                line.push("  ");
                line.append(&item);
            }
            _ => lines.push(item),
        }
    }
    lines
}
