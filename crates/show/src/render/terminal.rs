//! An explanation as text for a terminal.

use impasse_puzzle::Verdict;
use impasse_puzzle::theorem::Conclusion;
use impasse_read::printable;
use unicode_width::UnicodeWidthStr;

use super::canvas::{self, Ink, PROSE, SCREEN, Strip};
use crate::scene::{Drawing, Key, Panel, Scene, Square, Tone};
use crate::words::capital;
use crate::{Argument, Block, Explanation};

/// The verdict, the argument, the picture, and a last line on what was checked.
///
/// `notes` are sentences on how the input was read.
pub fn terminal(explanation: &Explanation, notes: &[String], ink: Ink) -> String {
    let Explanation { question, story, rules, hints, answer, figure } = explanation;
    let opening = (answer.is_some() && !story.is_empty()).then(|| wrap("", "", story));
    let mut parts = vec![opening.unwrap_or_default(), prose(rules)];
    match answer {
        Some((verdict, argument)) => {
            parts.extend([headline(*verdict, argument, ink), prose(&argument.blocks)])
        }
        None => parts.push(wrap("", "", question)),
    }
    parts.extend((1..).zip(hints).map(|(level, hint)| wrap("", "", &format!("Hint {level}: {hint}"))));
    parts.extend(notes.iter().map(|note| wrap("", "", note)));
    parts.push(match (figure, answer) {
        (_, Some((Conclusion::All(Verdict::Unknown), _))) => String::new(),
        (Some(scene), _) => picture(scene, ink),
        (None, _) => {
            "The picture is too large for a terminal; --out FILE.svg has room for more.\n".to_owned()
        }
    });
    parts.extend(answer.iter().map(|(_, argument)| closing(argument)));
    paragraphs(parts)
}

/// What `impasse check` prints: the question restated, and then the verdict, or if `whole` all of
/// the answer.
pub fn receipt(question: &Explanation, explanation: &Explanation, whole: bool, ink: Ink) -> String {
    let mut parts = vec![wrap("", "", &format!("Question: {}", question.question)), prose(&question.rules)];
    parts.extend(question.figure.iter().map(|scene| picture(scene, ink)));
    if whole {
        parts.push(terminal(
            &Explanation { story: String::new(), rules: Vec::new(), ..explanation.clone() },
            &[],
            ink,
        ));
    } else if let Some((verdict, argument)) = &explanation.answer {
        let unproved =
            argument.computed.iter().map(|claim| wrap("", "", &format!("Stated, not checked: {claim}")));
        parts.push(headline(*verdict, argument, ink));
        parts.push(unproved.chain([checked_line(argument)]).collect());
    }
    paragraphs(parts)
}

/// Blocks of prose, with a blank line between each two.
pub fn prose(blocks: &[Block]) -> String {
    paragraphs(blocks.iter().map(|block| match block {
        Block::Paragraph(text) => wrap("", "", text),
        Block::Steps(steps) => {
            (1..).zip(steps).map(|(number, step)| wrap(&format!("{number:>2}. "), "    ", step)).collect()
        }
        Block::List(items) => items.iter().map(|item| wrap("  - ", "    ", item)).collect(),
        Block::Verbatim(lines) => {
            lines.iter().map(|line| format!("    {}\n", printable(line.trim_end()))).collect()
        }
    }))
}

/// A scene: its panels side by side as far as they fit, and then its legend.
pub fn picture(scene: &Scene, ink: Ink) -> String {
    const GUTTER: usize = 5;
    let mut bands: Vec<Vec<Strip>> = Vec::new();
    let width = |lines: &[Strip]| lines.iter().map(|line| line.width).max().unwrap_or(0);
    for panel in &scene.panels {
        let title = (!panel.title.is_empty()).then(|| Strip::of(&panel.title));
        let lines: Vec<Strip> = title.into_iter().chain(canvas::draw(&panel.drawing, ink)).collect();
        if lines.is_empty() {
            continue;
        }
        match bands.last_mut().filter(|band| width(band) + GUTTER + width(&lines) <= SCREEN) {
            Some(band) => {
                let indent = width(band) + GUTTER;
                band.resize(band.len().max(lines.len()), Strip::default());
                for (left, right) in band.iter_mut().zip(&lines) {
                    left.pad(indent);
                    left.append(right);
                }
            }
            None => bands.push(lines),
        }
    }
    let samples = scene.legend.iter().map(|key| key.sample.label.width().max(1) + 2).max().unwrap_or(0);
    // Without colour a label hides its square's tone, and a key to that tone would point at nothing.
    let shows = |key: &&Key| {
        let is_bare = |square: &Square| {
            square.tone == key.sample.tone
                && (square.label.is_empty() || (square.tone == Tone::Accent && square.group.is_some()))
        };
        let has_bare = |panel: &Panel| matches!(&panel.drawing, Drawing::Grid(grid) if grid.squares.iter().flatten().any(is_bare));
        ink == Ink::Colour || !key.sample.label.is_empty() || scene.panels.iter().any(has_bare)
    };
    bands.push(Vec::from_iter(scene.legend.iter().filter(shows).map(|key| {
        let mut line = Strip::default();
        line.square(&key.sample, samples, ink);
        line.push(&format!(" {}", key.meaning));
        line
    })));
    let indented = |line: &Strip| format!("  {}", line.text).trim_end().to_owned() + "\n";
    paragraphs(bands.iter().map(|band| band.iter().map(indented).collect()))
}

fn headline(verdict: Conclusion, argument: &Argument, ink: Ink) -> String {
    let word = capital(&verdict.to_string());
    let text = wrap("", "", &format!("{word}: {}", argument.headline));
    if ink == Ink::Colour { text.replacen(&word, &format!("\x1b[1m{word}\x1b[0m"), 1) } else { text }
}

fn closing(argument: &Argument) -> String {
    let computed = argument.computed.iter().map(|claim| wrap("", "", &format!("Computed: {claim}")));
    computed.chain([checked_line(argument)]).collect()
}

/// This is never wrapped, so that the last line of the output is the whole of it.
fn checked_line(argument: &Argument) -> String {
    format!("Checked: {}\n", printable(&argument.checked))
}

fn paragraphs(parts: impl IntoIterator<Item = String>) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n")
}

fn wrap(first: &str, rest: &str, text: &str) -> String {
    let lines = super::break_lines(text, PROSE - first.len());
    let indents = std::iter::once(first).chain(std::iter::repeat(rest));
    indents.zip(lines).map(|(indent, line)| format!("{indent}{line}\n")).collect()
}
