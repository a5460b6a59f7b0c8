//! Every form of output, from the one explanation and the one scene.

mod canvas;
mod figure;
mod holes;
mod html;
mod lattice;
mod page;
mod palette;
mod png;
mod shapes;
mod svg;
mod terminal;
mod tex;

pub use canvas::Ink;
pub use html::{SCRIPT, STYLE, html, html_answer, html_blocks, html_figure, html_steps};
pub use png::png;
pub use svg::{inline_svg, svg};
pub use terminal::{picture, prose, receipt, terminal};
pub use tex::tex;

/// Breaks text between words into printable lines of at most `width` columns, as far as words allow.
fn break_lines(text: &str, width: usize) -> Vec<String> {
    use unicode_width::UnicodeWidthStr;

    let mut lines: Vec<String> = Vec::new();
    for word in impasse_read::printable(text).split(' ').filter(|word| !word.is_empty()) {
        match lines.last_mut() {
            Some(line) if line.width() + 1 + word.width() <= width => *line += &format!(" {word}"),
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}

/// A character in ASCII, for a font that lacks it: as it sounds, or else by its code.
fn romanised(letter: char) -> String {
    match deunicode::deunicode_char(letter).map(str::trim) {
        Some(spelt) if !spelt.is_empty() => impasse_read::printable(spelt).replace('\u{fffd}', " "),
        _ => format!("U+{:04X}", u32::from(letter)),
    }
}
