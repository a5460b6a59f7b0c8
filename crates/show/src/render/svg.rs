//! A figure as SVG.

use impasse_read::printable;

use super::figure::{Anchor, Figure, Pen, Point, Shape};
use super::page::{self, MARGIN};
use super::palette::Colour;
use crate::{Explanation, Scene};

/// The picture of an explanation above a caption, as a document by itself.
pub fn svg(explanation: &Explanation) -> String {
    document(&page::captioned(explanation), &page::caption(explanation), "")
}

/// A scene as an element of a web page.
pub fn inline_svg(scene: &Scene, title: &str) -> String {
    inline(&Figure::of(scene), title)
}

/// For a script to draw over it, `data-grid` has the left, the top and the side of the first square of its first
/// grid. `data-text` has the size of its smallest text.
pub(super) fn inline(figure: &Figure, title: &str) -> String {
    let grid = figure.first_grid.map(|(corner, side)| format!(" data-grid=\"{} {side}\"", pair(corner)));
    let text = figure.least_text().map(|size| format!(" data-text=\"{}\"", round(size)));
    document(figure, title, &grid.into_iter().chain(text).collect::<String>()).replacen(NAMESPACE, "", 1)
}

const NAMESPACE: &str = " xmlns=\"http://www.w3.org/2000/svg\"";

fn document(figure: &Figure, title: &str, attributes: &str) -> String {
    let [width, height] = [figure.width, figure.height].map(|length| (length + 2.0 * MARGIN).ceil());
    let mut svg = format!(
        "<svg{NAMESPACE}{attributes} width=\"{width}\" height=\"{height}\" \
         viewBox=\"-{MARGIN} -{MARGIN} {width} {height}\" role=\"img\" \
         font-family=\"'Helvetica Neue', Arial, 'DejaVu Sans', sans-serif\" stroke-linecap=\"round\">\n\
         <title>{}</title>\n\
         <rect x=\"-{MARGIN}\" y=\"-{MARGIN}\" width=\"{width}\" height=\"{height}\" fill=\"{}\"/>\n",
        escape(title),
        Colour::PAPER,
    );
    svg.extend(figure.shapes.iter().map(|shape| element(shape) + "\n"));
    svg + "</svg>\n"
}

fn element(shape: &Shape) -> String {
    match shape {
        Shape::Boxes { fill, boxes } => {
            let outline = |&[[left, top], [right, bottom]]: &[Point; 2]| {
                format!("M{} {}H{}V{}H{}z", round(left), round(top), round(right), round(bottom), round(left))
            };
            let path: String = boxes.iter().map(outline).collect();
            format!("<path fill=\"{fill}\" shape-rendering=\"crispEdges\" d=\"{path}\"/>")
        }
        Shape::Segments { pen, segments } => {
            let path: String =
                segments.iter().map(|&[from, to]| format!("M{}L{}", pair(from), pair(to))).collect();
            format!("<path fill=\"none\" {} d=\"{path}\"/>", stroke(pen))
        }
        Shape::Polygon { fill, corners } => {
            format!(
                "<path fill=\"{fill}\" d=\"M{}z\"/>",
                Vec::from_iter(corners.iter().copied().map(pair)).join("L")
            )
        }
        Shape::Lozenge { centre: [x, y], size: [width, height], fill, pen } => format!(
            "<rect x=\"{}\" y=\"{}\" width=\"{}\" height=\"{}\" rx=\"{}\" fill=\"{}\" {}/>",
            round(x - width / 2.0),
            round(y - height / 2.0),
            round(*width),
            round(*height),
            round(height / 2.0),
            fill.map_or_else(|| "none".to_owned(), |fill| fill.to_string()),
            stroke(pen),
        ),
        Shape::Text { at: [x, y], anchor, size, colour, bold, text } => format!(
            "<text x=\"{}\" y=\"{}\" font-size=\"{}\" fill=\"{colour}\"{}{}>{}</text>",
            round(*x),
            round(y + 0.35 * size),
            round(*size),
            if *anchor == Anchor::Centre { " text-anchor=\"middle\"" } else { "" },
            if *bold { " font-weight=\"bold\"" } else { "" },
            escape(text),
        ),
    }
}

fn stroke(pen: &Pen) -> String {
    let lengths: Vec<String> = pen.dash_lengths().map(|length| round(length).to_string()).collect();
    let dashes = if lengths.is_empty() {
        String::new()
    } else {
        format!(" stroke-dasharray=\"{}\"", lengths.join(" "))
    };
    format!("stroke=\"{}\" stroke-width=\"{}\"{dashes}", pen.colour, round(pen.width))
}

fn pair([x, y]: Point) -> String {
    format!("{} {}", round(x), round(y))
}

pub(super) fn round(length: f32) -> f32 {
    (length * 100.0).round() / 100.0
}

/// Text that stays text in XML or HTML, between tags or in an attribute.
pub(super) fn escape(text: &str) -> String {
    let text = printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    text.replace('"', "&quot;").replace('\'', "&#39;")
}
