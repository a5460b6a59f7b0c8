//! A question, an answer or a fault, as the page shows it. Every text in the HTML is escaped.

use impasse_puzzle::Certificate;
use impasse_show::attempt::Critique;
use impasse_show::words::capital;
use impasse_show::{Medium, Reveal, render};
use serde_json::{Value, json};

use super::command::Command;
use super::wording::for_the_page;
use crate::{Error, Reply, Verdict};

/// The question of a reply that has not been solved.
pub(super) fn reading(reply: &Reply, Command { line, files }: &Command) -> Value {
    let invariant = match reply.shown().instance() {
        Some(Certificate::Slide(claim)) => impasse_show::slide::invariant(&claim.puzzle.start),
        _ => None,
    };
    let (question, is_game) = (reply.shown().explain(Reveal::Question, Medium::Page), is_game(reply));
    let html = render::html_answer(&question, &notes(reply));
    json!({"html": html, "command": line, "files": files, "invariant": invariant, "isGame": is_game})
}

fn is_game(reply: &Reply) -> bool {
    matches!(reply.shown().instance(), Some(Certificate::Game(_) | Certificate::Play(_)))
}

fn notes(reply: &Reply) -> Vec<String> {
    reply.shown().notes().iter().map(|note| for_the_page(note)).collect()
}

pub(super) fn answer(reply: &Reply, reveal: Reveal) -> Value {
    let shown = reply.shown();
    let mut explanation = shown.explain(reveal, Medium::Page);
    if let (Reply::Theorem(theorem), Some(figure)) = (reply, &mut explanation.figure) {
        // The page has a map of its own, which can be clicked.
        theorem.take_map_from(figure);
    }
    explanation.reword_answer(for_the_page);
    let probes = match shown.instance() {
        Some(Certificate::Tile(claim)) if reveal == Reveal::Answer => {
            claim.finding().map(|finding| impasse_show::tile::probes(&claim.puzzle, finding))
        }
        _ => None,
    };
    let verdict = explanation.answer.as_ref().map(
        |(verdict, argument)| json!({"word": verdict.to_string(), "headline": capital(&argument.headline)}),
    );
    json!({
        "html": render::html_answer(&explanation, &notes(reply)) + &render::html_steps(&shown.steps(reveal)),
        "verdict": verdict,
        "isComplete": shown.is_complete(),
        "isInstance": shown.instance().is_some(),
        "probes": probes,
    })
}

/// What came of the user's own invariant.
pub(super) fn trial(reply: &Reply, critique: Option<&Critique>) -> Value {
    let Some(critique) = critique else {
        let is_open = matches!(reply, Reply::Answer(answer) if answer.verdict() == Verdict::Unknown);
        let headline = if is_open { "The time ran out before yours was judged." } else { "Yours proves it." };
        return json!({"proves": !is_open, "headline": headline});
    };
    let headline = capital(&critique.headline);
    let figure = critique.figure(Medium::Page).map(|scene| render::html_figure(scene, &headline));
    let html = render::html_blocks(&critique.blocks) + &figure.unwrap_or_default();
    json!({"proves": false, "headline": headline, "html": html})
}

/// Where in its text an error is.
pub(crate) fn place(error: &Error) -> Option<Value> {
    let (line, column, length) = error.details().position()?;
    Some(json!({"line": line, "column": column, "length": length}))
}

/// An error, with the name of the text that it is in.
pub(super) fn details(error: &Error) -> Value {
    let details = error.details();
    json!({
        "message": for_the_page(details.message()),
        "help": details.advice().map(for_the_page),
        "source": details.source_name(),
        "place": place(error),
    })
}

pub(super) fn fault(error: &Error) -> String {
    json!({"error": details(error)}).to_string()
}
