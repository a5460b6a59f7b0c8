//! A figure as PNG, lettered in a font that is built in, so that it looks the same everywhere.

use tiny_skia::{
    Color, FillRule, LineCap, Paint, Path, PathBuilder, Pixmap, Rect, Stroke, StrokeDash, Transform,
};
use ttf_parser::{Face, OutlineBuilder};

use super::figure::{Anchor, Pen, Point, Shape, text_width};
use super::page::{self, MARGIN};
use super::palette::Colour;
use crate::Explanation;

/// Pixels to one of the figure's, which is enough for print.
const SHARPNESS: f32 = 3.0;
const MAX_PIXELS: f32 = 24e6;
const MAX_SIDE: f32 = 16_000.0;

/// The picture of an explanation above a caption, as the bytes of a file.
pub fn png(explanation: &Explanation) -> Result<Vec<u8>, String> {
    let figure = page::captioned(explanation);
    let [width, height] = [figure.width, figure.height].map(|length| (length + 2.0 * MARGIN).ceil());
    let scale = SHARPNESS.min((MAX_PIXELS / (width * height)).sqrt()).min(MAX_SIDE / width.max(height));
    // A whole number of pixels keeps the squares of a large board equal.
    let scale = if scale >= 1.0 { scale.floor() } else { scale };
    let [across, down] = [width, height].map(|length| (length * scale).ceil() as u32);
    let face = |font| Face::parse(font, 0).map_err(|error| error.to_string());
    let mut canvas = Canvas {
        pixels: Pixmap::new(across, down).ok_or("the picture is too large")?,
        transform: Transform::from_scale(scale, scale).pre_translate(MARGIN, MARGIN),
        faces: [face(dejavu::sans_condensed::regular())?, face(dejavu::sans_condensed::bold())?],
    };
    canvas.pixels.fill(Color::WHITE);
    for shape in &figure.shapes {
        canvas.draw(shape);
    }
    canvas.pixels.encode_png().map_err(|error| error.to_string())
}

struct Canvas {
    pixels: Pixmap,
    transform: Transform,
    /// Regular and bold.
    faces: [Face<'static>; 2],
}

fn paint(Colour(red, green, blue): Colour) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, u8::MAX);
    paint
}

impl Canvas {
    /// Returns `None` for a shape with no extent.
    fn draw(&mut self, shape: &Shape) -> Option<()> {
        match shape {
            Shape::Boxes { fill, boxes } => {
                let paint = Paint { anti_alias: false, ..paint(*fill) };
                for &[[left, top], [right, bottom]] in boxes {
                    let rectangle = Rect::from_ltrb(left, top, right, bottom)?.transform(self.transform)?;
                    self.pixels.fill_rect(rectangle, &paint, Transform::identity(), None);
                }
            }
            // A long path costs more than its parts.
            Shape::Segments { pen, segments } => {
                for segment in segments {
                    self.stroke(&through(segment)?, pen);
                }
            }
            Shape::Polygon { fill, corners } => self.fill(&through(corners)?, *fill, self.transform),
            Shape::Lozenge { centre, size, fill, pen } => {
                let outline = lozenge(*centre, *size)?;
                fill.iter().for_each(|&fill| self.fill(&outline, fill, self.transform));
                self.stroke(&outline, pen);
            }
            Shape::Text { at: [x, y], anchor, size, colour, bold, text } => {
                let face = &self.faces[usize::from(*bold)];
                let Lettering { path, advance } = Lettering::of(text, face);
                let unit = size / f32::from(face.units_per_em());
                let narrowed = unit.min(text_width(text, *size) * if *bold { 1.08 } else { 1.0 } / advance);
                let left = if *anchor == Anchor::Centre { x - advance * narrowed / 2.0 } else { *x };
                let place = self.transform.pre_translate(left, y + 0.35 * size).pre_scale(narrowed, -unit);
                self.fill(&path.finish()?, *colour, place);
            }
        }
        Some(())
    }

    fn fill(&mut self, path: &Path, colour: Colour, transform: Transform) {
        self.pixels.fill_path(path, &paint(colour), FillRule::Winding, transform, None);
    }

    fn stroke(&mut self, path: &Path, pen: &Pen) {
        let dash = StrokeDash::new(pen.dash_lengths().collect(), 0.0);
        let stroke = Stroke { width: pen.width, line_cap: LineCap::Round, dash, ..Stroke::default() };
        self.pixels.stroke_path(path, &paint(pen.colour), &stroke, self.transform, None);
    }
}

fn through(points: &[Point]) -> Option<Path> {
    let (&[x, y], rest) = points.split_first()?;
    let mut path = PathBuilder::new();
    path.move_to(x, y);
    rest.iter().for_each(|&[x, y]| path.line_to(x, y));
    path.finish()
}

fn lozenge([x, y]: Point, [width, height]: Point) -> Option<Path> {
    /// How far out the control points of a half-circle lie, for each unit of its radius.
    const BULGE: f32 = 0.5523;
    let (radius, straight) = (height / 2.0, (width - height) / 2.0);
    let mut path = PathBuilder::new();
    path.move_to(x, y - radius);
    for side in [1.0, -1.0] {
        let (end, reach) = (x + side * straight, side * radius);
        path.line_to(end, y - reach);
        path.cubic_to(end + BULGE * reach, y - reach, end + reach, y - BULGE * reach, end + reach, y);
        path.cubic_to(end + reach, y + BULGE * reach, end + BULGE * reach, y + reach, end, y + reach);
    }
    path.close();
    path.finish()
}

/// The outlines of a line of text, in the units of its font.
#[derive(Default)]
struct Lettering {
    path: PathBuilder,
    advance: f32,
}

impl Lettering {
    /// A character that the font lacks is spelt in Latin letters.
    fn of(text: &str, face: &Face<'_>) -> Self {
        let spelt = |letter: char| match face.glyph_index(letter) {
            Some(_) => letter.to_string(),
            None => super::romanised(letter),
        };
        let mut lettering = Self::default();
        for glyph in
            text.chars().map(spelt).collect::<String>().chars().filter_map(|letter| face.glyph_index(letter))
        {
            face.outline_glyph(glyph, &mut lettering);
            lettering.advance += f32::from(face.glyph_hor_advance(glyph).unwrap_or(0));
        }
        lettering
    }
}

impl OutlineBuilder for Lettering {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(self.advance + x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(self.advance + x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.path.quad_to(self.advance + x1, y1, self.advance + x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.path.cubic_to(self.advance + x1, y1, self.advance + x2, y2, self.advance + x, y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
