//! Every form of output, from the one explanation and the one scene.

mod canvas;
mod figure;
mod palette;
mod svg;
mod terminal;

pub use svg::svg;
pub use terminal::{Ink, picture, prose, receipt, terminal};

/// Breaks text between words into printable lines of at most `width` columns, as far as words allow.
fn break_lines(text: &str, width: usize) -> Vec<String> {
    use unicode_width::UnicodeWidthStr;

    let mut lines: Vec<String> = Vec::new();
    for word in impasse_puzzle::printable(text).split(' ').filter(|word| !word.is_empty()) {
        match lines.last_mut() {
            Some(line) if line.width() + 1 + word.width() <= width => *line += &format!(" {word}"),
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}
