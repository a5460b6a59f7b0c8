//! The plain shapes that every form for a page can draw. Lengths are in pixels, with `y` downwards.

use super::palette::Colour;
use crate::scene::Tone;

pub(super) type Point = [f32; 2];

/// The side of a square, where there is room.
pub(super) const SQUARE: f32 = 40.0;

/// The dashes of each class of line, which tell them apart without colour.
const DASHES: [&[f32]; Tone::CLASSES as usize] = [
    &[],
    &[5.0, 3.0],
    &[0.2, 2.2],
    &[2.0, 2.4],
    &[6.0, 2.4, 0.2, 2.4],
    &[12.0, 3.0],
    &[0.2, 2.0, 0.2, 5.0],
    &[5.0, 2.2, 0.2, 2.2, 0.2, 2.2],
];

/// How a line is drawn.
#[derive(Debug, Clone, Copy)]
pub(super) struct Pen {
    pub colour: Colour,
    pub width: f32,
    /// The lengths of dashes and gaps in turn, as multiples of the width; none for a solid line.
    pub dashes: &'static [f32],
}

impl Pen {
    pub fn solid(colour: Colour, width: f32) -> Self {
        Self { colour, width, dashes: &[] }
    }

    pub fn of_link(tone: Tone, strong: bool, unit: f32) -> Self {
        let (weight, dashes) = match tone {
            Tone::Class(class) => (2.0, DASHES[usize::from(class) % DASHES.len()]),
            _ => (1.2, &[][..]),
        };
        Self {
            colour: Colour::of_line(tone),
            width: if strong { 5.0 } else { weight } * unit / SQUARE,
            dashes,
        }
    }

    pub fn dash_lengths(&self) -> impl Iterator<Item = f32> {
        self.dashes.iter().map(|length| length * self.width)
    }
}

/// Which point of a text is given.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Anchor {
    Left,
    Centre,
}

#[derive(Debug, Clone)]
pub(super) enum Shape {
    /// Rectangles, each by its top left and bottom right corners.
    Boxes {
        fill: Colour,
        boxes: Vec<[Point; 2]>,
    },
    Segments {
        pen: Pen,
        segments: Vec<[Point; 2]>,
    },
    Polygon {
        fill: Colour,
        corners: Vec<Point>,
    },
    /// A rectangle with half-circles for ends; a disc if its sides are equal.
    Lozenge {
        centre: Point,
        size: Point,
        fill: Option<Colour>,
        pen: Pen,
    },
    /// One line of text; `at` is halfway up it.
    Text {
        at: Point,
        anchor: Anchor,
        size: f32,
        colour: Colour,
        bold: bool,
        text: String,
    },
}
