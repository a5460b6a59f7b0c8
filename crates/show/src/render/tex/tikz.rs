//! A figure as a TikZ picture that fits a page.

use std::collections::BTreeSet;

use super::escape;
use crate::render::figure::{Anchor, Figure, Pen, Point, Shape, text_width};
use crate::render::palette::Colour;
use crate::render::svg::round;

/// The most rectangles and lines, counting a label or a disc as several. TeX holds a whole picture in a
/// memory of fixed size, and this, with LaTeX itself, fills about four fifths of the usual one.
const MAX_MARKS: usize = 20_000;
/// The room on a page below a short proof, in points.
const ROOM: Point = [455.0, 420.0];
/// Points to a pixel, where there is room.
const LARGEST_SCALE: f32 = 0.62;
/// The size of the type that labels are scaled from, in points.
const TYPE: f32 = 10.0;
/// How many rectangles or lines one command draws. TikZ is slow on long paths.
const PER_PATH: usize = 4;

/// `None` if TeX's memory would not hold it.
pub(super) fn picture(figure: &Figure) -> Option<String> {
    let marks = |shape: &Shape| match shape {
        Shape::Boxes { boxes: parts, .. } | Shape::Segments { segments: parts, .. } => parts.len(),
        Shape::Polygon { .. } => 3,
        Shape::Lozenge { .. } | Shape::Text { .. } => 8,
    };
    if figure.shapes.iter().map(marks).sum::<usize>() > MAX_MARKS {
        return None;
    }
    let scale = LARGEST_SCALE.min(ROOM[0] / figure.width).min(ROOM[1] / figure.height);
    let mut writer = Writer { scale, colours: BTreeSet::new() };
    let body: String = figure.shapes.iter().map(|shape| writer.shape(shape)).collect();
    let define =
        |colour: &Colour| format!("\\definecolor{{{}}}{{HTML}}{{{}}}\n", name(*colour), hex(*colour));
    let colours: String = writer.colours.iter().map(define).collect();
    Some(format!(
        "\\begin{{tikzpicture}}[x=1pt, y=-1pt, line cap=round, inner sep=0pt,\n  \
         font=\\sffamily\\fontsize{{{TYPE}}}{{{TYPE}}}\\selectfont]\n{colours}{body}\\end{{tikzpicture}}\n"
    ))
}

fn hex(colour: Colour) -> String {
    colour.to_string().trim_start_matches('#').to_uppercase()
}

fn name(colour: Colour) -> String {
    format!("c{}", hex(colour))
}

struct Writer {
    scale: f32,
    /// Those used so far.
    colours: BTreeSet<Colour>,
}

impl Writer {
    fn colour(&mut self, colour: Colour) -> String {
        self.colours.insert(colour);
        name(colour)
    }

    fn length(&self, length: f32) -> f32 {
        round(length * self.scale)
    }

    fn point(&self, [x, y]: Point) -> String {
        format!("({},{})", self.length(x), self.length(y))
    }

    fn pen(&mut self, pen: &Pen) -> String {
        let mut options =
            format!("draw={}, line width={}pt", self.colour(pen.colour), self.length(pen.width));
        for (index, length) in pen.dash_lengths().enumerate() {
            let lead = if index == 0 { ", dash pattern=on" } else { [" on", " off"][index % 2] };
            options += &format!("{lead} {}pt", self.length(length).max(0.01));
        }
        options
    }

    fn paths(&self, options: &str, command: &str, joint: &str, parts: &[[Point; 2]]) -> String {
        let part = |&[from, to]: &[Point; 2]| format!(" {} {joint} {}", self.point(from), self.point(to));
        let path =
            |parts: &[[Point; 2]]| format!("  \\{command}{};\n", parts.iter().map(part).collect::<String>());
        format!(
            "\\begin{{scope}}[{options}]\n{}\\end{{scope}}\n",
            parts.chunks(PER_PATH).map(path).collect::<String>()
        )
    }

    fn shape(&mut self, shape: &Shape) -> String {
        match shape {
            Shape::Boxes { fill, boxes } => {
                let options = format!("fill={}", self.colour(*fill));
                self.paths(&options, "fill", "rectangle", boxes)
            }
            Shape::Segments { pen, segments } => {
                let options = self.pen(pen);
                self.paths(&options, "draw", "--", segments)
            }
            Shape::Polygon { fill, corners } => {
                let corners = Vec::from_iter(corners.iter().map(|&corner| self.point(corner))).join(" -- ");
                format!("\\fill[{}] {corners} -- cycle;\n", self.colour(*fill))
            }
            Shape::Lozenge { centre: [x, y], size: [width, height], fill, pen } => format!(
                "\\path[{}{}, rounded corners={}pt] {} rectangle {};\n",
                self.pen(pen),
                fill.map(|fill| format!(", fill={}", self.colour(fill))).unwrap_or_default(),
                self.length(0.495 * height),
                self.point([x - width / 2.0, y - height / 2.0]),
                self.point([x + width / 2.0, y + height / 2.0]),
            ),
            Shape::Text { at: [x, y], anchor, size, colour, bold, text } => {
                // A name that is spelt out in Latin letters must fit where the original would.
                let spelt = deunicode::deunicode(text);
                let size = size * (text_width(text, 1.0) / text_width(&spelt, 1.0)).min(1.0);
                format!(
                    "\\node[text={}, anchor={}, scale={}] at {} {{{}{}}};\n",
                    self.colour(*colour),
                    if *anchor == Anchor::Centre { "base" } else { "base west" },
                    self.length(size / TYPE).max(0.05),
                    self.point([*x, y + 0.35 * size]),
                    if *bold { "\\bfseries " } else { "" },
                    escape(text),
                )
            }
        }
    }
}
