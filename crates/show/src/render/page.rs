//! What the forms for a page share: the caption, and a figure above it.

use super::figure::{Figure, LETTER, TEXT};
use crate::words::capital;
use crate::{Block, Explanation};

/// The white space around a figure.
pub(super) const MARGIN: f32 = 16.0;

/// The verdict in a sentence; or the question, if the verdict is held back.
pub(super) fn caption(explanation: &Explanation) -> String {
    match &explanation.answer {
        Some((verdict, argument)) => format!("{}: {}", capital(&verdict.to_string()), argument.headline),
        None => explanation.question.clone(),
    }
}

/// The words under a picture. An answer has its story before it, and a question has its rules after it.
fn words(explanation: &Explanation) -> Vec<String> {
    let rules = explanation.rules.iter().flat_map(|block| match block {
        Block::Paragraph(text) => std::slice::from_ref(text),
        Block::Steps(items) | Block::List(items) | Block::Verbatim(items) => items,
    });
    let Some((_, argument)) = &explanation.answer else {
        return [caption(explanation)].into_iter().chain(rules.cloned()).collect();
    };
    let story = Some(explanation.story.clone()).filter(|story| !story.is_empty());
    let computed = argument.computed.iter().map(|claim| format!("Computed: {claim}"));
    story.into_iter().chain([caption(explanation)]).chain(computed).collect()
}

/// The picture above its words and any hints.
pub(super) fn captioned(explanation: &Explanation) -> Figure {
    let mut figure = explanation.figure.as_ref().map(Figure::of).unwrap_or_default();
    let narrowest = if explanation.answer.is_none() && !explanation.rules.is_empty() { 560.0 } else { 340.0 };
    let letters = (figure.width.max(narrowest) / (TEXT * LETTER * 0.95)) as usize;
    let hints = (1..).zip(&explanation.hints).map(|(level, hint)| format!("Hint {level}: {hint}"));
    let missing = explanation.figure.is_none().then(|| "It is too large to draw.".to_owned());
    figure.height += 12.0;
    for text in words(explanation).into_iter().chain(hints).chain(missing) {
        for line in super::break_lines(&text, letters) {
            figure.line_of_text([0.0, figure.height], &line, false);
        }
    }
    figure
}
