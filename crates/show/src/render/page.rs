//! What the forms for a page share: the caption, and a figure above it.

use super::figure::{Figure, LETTER, TEXT};
use crate::Explanation;
use crate::words::capital;

/// The white space around a figure.
pub(super) const MARGIN: f32 = 16.0;

/// The verdict in a sentence; or the question, if the verdict is held back.
pub(super) fn caption(explanation: &Explanation) -> String {
    match &explanation.answer {
        Some((verdict, argument)) => format!("{}: {}", capital(&verdict.to_string()), argument.headline),
        None => explanation.question.clone(),
    }
}

/// The picture above the caption and any hints.
pub(super) fn captioned(explanation: &Explanation) -> Figure {
    let mut figure = explanation.figure.as_ref().map(Figure::of).unwrap_or_default();
    let letters = (figure.width.max(340.0) / (TEXT * LETTER * 0.95)) as usize;
    let hints = (1..).zip(&explanation.hints).map(|(level, hint)| format!("Hint {level}: {hint}"));
    let missing = explanation.figure.is_none().then(|| "It is too large to draw.".to_owned());
    figure.height += 12.0;
    let computed = explanation
        .answer
        .iter()
        .flat_map(|(_, argument)| &argument.computed)
        .map(|claim| format!("Computed: {claim}"));
    for text in [caption(explanation)].into_iter().chain(computed).chain(hints).chain(missing) {
        for line in super::break_lines(&text, letters) {
            figure.line_of_text([0.0, figure.height], &line, false);
        }
    }
    figure
}
