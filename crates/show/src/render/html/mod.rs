//! An explanation as a web page that loads nothing, and its parts for a page that has its own frame.

use super::figure::Figure;
use super::page::caption;
use super::svg::{escape, inline};
use crate::words::capital;
use crate::{Block, Explanation, Scene, Step};

/// The look of an answer and of its steps.
pub const STYLE: &str = include_str!("answer.css");
/// Defines the element `<step-player>`, which shows one of its steps at a time.
pub const SCRIPT: &str = include_str!("step-player.js");

/// One file with the answer and its steps. `notes` are sentences on how the input was read.
pub fn html(explanation: &Explanation, notes: &[String], steps: &[Step]) -> String {
    let script = if steps.is_empty() {
        String::new()
    } else {
        format!("<script type=\"module\">\n{SCRIPT}</script>\n")
    };
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <meta http-equiv=\"Content-Security-Policy\" \
         content=\"default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n\
         <title>{}</title>\n<style>\n{STYLE}</style>\n</head>\n<body>\n<main class=\"handout\">\n{}{}</main>\n\
         {script}</body>\n</html>\n",
        escape(&explanation.question),
        html_answer(explanation, notes),
        html_steps(steps),
    )
}

/// The question, any hints, the argument and the figure, as one element.
pub fn html_answer(explanation: &Explanation, notes: &[String]) -> String {
    let Explanation { question, rules, hints, answer, figure, .. } = explanation;
    let labelled = |class: &str, label: &str, text: &str| {
        format!("<p class=\"{class}\"><b>{label}</b> {}</p>\n", escape(text))
    };
    let mut head = format!("<p class=\"question\">{}</p>\n{}", escape(question), html_blocks(rules));
    let mut words: String =
        (1..).zip(hints).map(|(level, hint)| labelled("hint", &format!("Hint {level}."), hint)).collect();
    if let Some((verdict, argument)) = answer {
        head += &format!(
            "<h1><span class=\"verdict {verdict}\">{}</span> {}</h1>\n",
            capital(&verdict.to_string()),
            escape(&capital(&argument.headline)),
        );
        words += &html_blocks(&argument.blocks);
        words.extend(argument.computed.iter().map(|claim| labelled("aside", "Computed:", claim)));
        words += &labelled("aside", "Checked:", &argument.checked);
    }
    words.extend(notes.iter().map(|note| format!("<p class=\"aside\">{}</p>\n", escape(note))));
    let picture = match figure {
        Some(scene) => html_figure(scene, &caption(explanation)),
        None => "<p class=\"aside\">It is too large to draw.</p>".to_owned(),
    };
    format!(
        "<article class=\"answer\">\n<header>\n{head}</header>\n<figure>\n{picture}</figure>\n\
         <div class=\"words\">{words}</div>\n</article>\n"
    )
}

/// A scene whose panels wrap, so that a narrow page need not shrink them.
pub fn html_figure(scene: &Scene, title: &str) -> String {
    let panel = |figure: &Figure| format!("<div>{}</div>\n", inline(figure, title));
    format!("<div class=\"panels\">\n{}</div>\n", Figure::apart(scene).iter().map(panel).collect::<String>())
}

/// Blocks of prose, as elements.
pub fn html_blocks(blocks: &[Block]) -> String {
    let listed = |tag: &str, items: &[String]| {
        let items: String = items.iter().map(|item| format!("<li>{}</li>\n", escape(item))).collect();
        format!("<{tag}>\n{items}</{tag}>\n")
    };
    let element = |block: &Block| match block {
        Block::Paragraph(text) => format!("<p>{}</p>\n", escape(text)),
        Block::Steps(steps) => listed("ol", steps),
        Block::List(items) => listed("ul", items),
        Block::Verbatim(lines) => {
            format!("<pre>{}</pre>\n", lines.iter().map(|line| escape(line)).collect::<Vec<_>>().join("\n"))
        }
    };
    blocks.iter().map(element).collect()
}

/// The steps as one element, or nothing if there are none. Without [`SCRIPT`] it shows them all.
pub fn html_steps(steps: &[Step]) -> String {
    let frame = |Step { caption, invariant, scene }: &Step| {
        let value = invariant.as_ref().map(|value| format!(" <b class=\"invariant\">{}</b>", escape(value)));
        let (picture, value) = (html_figure(scene, caption), value.unwrap_or_default());
        format!("<figure>\n<figcaption>{}{value}</figcaption>\n{picture}</figure>\n", escape(caption))
    };
    match steps.iter().map(frame).collect::<String>() {
        frames if frames.is_empty() => frames,
        frames => format!("<step-player>\n<h2>Step by step</h2>\n{frames}</step-player>\n"),
    }
}
