//! The JSON interface: a question, and all that the page shows of it.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use impasse_puzzle::Certificate;
use impasse_puzzle::game::{self, Position};
use impasse_read::InputError;
use impasse_show::tile::probes;
use impasse_show::words::capital;
use impasse_show::{Medium, Reveal, render};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::classics::{Classic, classics};
use crate::cli::Files;
use crate::cli::question::read_words;
use crate::output::Form;
use crate::playground::{command_line, place};
use crate::{Error, Options, Question, Reply};

/// The most vertices of a game whose legal moves are listed.
const MAX_LISTED: u64 = 10_000;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Posted {
    question: Option<Question>,
    /// Instead of `question`: what would follow `impasse`.
    words: Option<Vec<String>>,
    /// The text of each file that the words name.
    #[serde(default)]
    files: BTreeMap<String, String>,
    /// The extension of a form of `--out`, for that file instead of the page's JSON.
    pub form: Option<String>,
}

impl Posted {
    pub fn has_one_question(&self) -> bool {
        match self.question {
            Some(_) => self.words.is_none() && self.files.is_empty(),
            None => self.words.is_some(),
        }
    }

    /// The question, what it may spend, and how much of its answer is wanted.
    fn read(&self, time_limit: Duration) -> Result<(Question, Options, Reveal), Error> {
        if let Some(question) = &self.question {
            return Ok((question.clone(), Options::default().time_limit(time_limit), Reveal::Answer));
        }
        let words = self.words.as_deref().unwrap_or_default();
        let (question, mut flags) = read_words(words, &Files::Attached(self.files.clone()))?;
        if !flags.out.is_empty() {
            return Err(InputError::new("the playground writes no file")
                .help("download the form instead")
                .into());
        }
        flags.time_limit = flags.time_limit.min(time_limit);
        flags.threads = flags.threads.filter(|&threads| threads == 1);
        Ok((question, flags.options(), flags.reveal()))
    }

    fn command(&self) -> Option<String> {
        self.words.as_deref().map(command_line)
    }

    pub fn reply(&self, time_limit: Duration) -> Result<Vec<u8>, Error> {
        let (question, options, reveal) = self.read(time_limit)?;
        let is_tiling = matches!(question, Question::Tile(_));
        let form = |extension| Form::for_answer(Path::new(&format!("answer.{extension}")), is_tiling, reveal);
        let form = self.form.as_ref().map(form).transpose()?;
        let reply = crate::ask(question, &options)?;
        let answer = reply.shown();
        let mut bytes = Vec::new();
        match form {
            Some(form) => form.write(answer, reveal, &mut bytes),
            None => serde_json::to_writer(&mut bytes, &self.shown(&reply, reveal)).map_err(Into::into),
        }
        .map_err(|error| Error::io("write the answer", &error))?;
        Ok(bytes)
    }

    fn shown(&self, reply: &Reply, reveal: Reveal) -> Value {
        let answer = reply.shown();
        let (certificate, steps) = (answer.instance(), answer.steps(reveal));
        let written: Value = serde_json::from_str(&reply.to_json()).expect("a certificate is JSON");
        let mut shown = json!({
            "command": self.command(),
            "puzzle": written["puzzle"],
            "html": render::html_answer(&answer.explain(reveal, Medium::Page), answer.notes()),
        });
        if let Some(Certificate::Game(claim)) = certificate {
            shown["legal_moves"] = json!(legal_moves(&claim.puzzle));
        }
        if reveal == Reveal::Answer {
            shown["certificate"] = written;
            shown["steps"] = json!(render::html_steps(&steps));
            shown["invariant"] = json!(steps.first().and_then(|step| step.invariant.as_ref()));
            if let Some(Certificate::Tile(claim)) = certificate {
                shown["probes"] = json!(claim.finding().map(|finding| probes(&claim.puzzle, finding)));
            }
        }
        shown
    }
}

fn legal_moves(puzzle: &game::Puzzle) -> Option<Vec<game::Name>> {
    if puzzle.arena.size() > MAX_LISTED {
        return None;
    }
    let position = Position::of(puzzle).ok()?;
    Some(position.moves().into_iter().map(|vertex| puzzle.arena.name(vertex)).collect())
}

/// An error with its place; for an invariant that proves nothing, also the reason as HTML.
pub(super) fn fault(posted: &Posted, error: &Error) -> Value {
    let details = error.details();
    let html = error.critique().map(|critique| {
        let picture = critique
            .figure(Medium::Page)
            .map(|scene| render::inline_svg(scene, &capital(&critique.headline)));
        format!("{}<figure>{}</figure>", render::html_blocks(&critique.blocks), picture.unwrap_or_default())
    });
    let error = json!({
        "message": details.message(),
        "help": details.advice(),
        "place": place(error),
        "text": error.to_string(),
        "html": html,
    });
    json!({"command": posted.command(), "error": error})
}

pub(super) fn examples() -> Value {
    let example = |Classic { name, about, question, words, file }| {
        let files = BTreeMap::from_iter(file);
        json!({"name": name, "about": about, "question": question, "words": words, "files": files})
    };
    classics().into_iter().map(example).collect()
}
