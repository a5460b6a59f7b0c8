//! What the page of the playground asks, and all that it is told.
//!
//! `impasse serve` and the WebAssembly site both pass its requests here, so one page serves both. The requests and
//! replies are JSON, typed for the page in `page/protocol.d.ts`, and may change in any release.

mod command;
mod display;
mod dropped;
mod map;
mod play;
mod wording;

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use impasse_puzzle::Certificate;
use impasse_read::InputError;
use impasse_show::Reveal;
use impasse_show::attempt::Critique;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::classics::{Classic, classics};
use crate::output::{Form, reveal};
use crate::{Error, Options, Question, Reply};
#[cfg(feature = "cli")]
pub(crate) use {command::command_line, display::place};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
pub(crate) enum Request {
    /// The classics.
    Examples,
    /// What a file is. Each character of `bytes` is one byte.
    Open { name: String, bytes: String },
    /// The question as it is understood, with nothing solved.
    Read(Wanted),
    /// As much of the answer as is to be shown.
    Answer(Wanted),
    /// The same as a file, by the extension of a form of `--out`.
    File(Wanted, String),
}

/// A question, and what is wanted of its answer.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Wanted {
    subject: Subject,
    /// Values for the letters of a theorem. If each has one, it is that instance that is wanted.
    #[serde(default)]
    at: BTreeMap<String, i64>,
    /// How many hints to give in place of the answer. With 0 there is only the question.
    hints: Option<usize>,
    seconds: u32,
    /// A game that is being played against the answer's strategy.
    play: Option<play::Game>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Subject {
    Question(Box<Question>),
    Certificate(String),
}

/// What a subject comes to.
struct Solved {
    reply: Reply,
    /// Why the user's own invariant proves nothing. The reply is then to the question without it.
    critique: Option<Critique>,
}

/// Answers the page. It keeps the last answer, so that a hint, a download or a move does not solve again.
pub struct Playground {
    time_limit: Duration,
    options: Options,
    /// The JSON of a subject and its seconds, and what they came to.
    last: Option<(String, Solved)>,
}

impl Playground {
    /// No request gets more time than this.
    pub fn new(time_limit: Duration) -> Self {
        Self { time_limit, options: Options::default(), last: None }
    }

    /// Tells `listener` from time to time what a long solve is doing.
    #[must_use]
    pub fn on_progress(self, listener: fn(&str)) -> Self {
        Self { options: self.options.on_progress(move |progress| listener(progress.task)), ..self }
    }

    /// The bytes of the reply to the JSON of a request.
    ///
    /// # Errors
    ///
    /// The JSON of what is wrong with the request.
    pub fn respond(&mut self, request: &str) -> Result<Vec<u8>, String> {
        match serde_json::from_str(request) {
            Ok(request) => self.respond_to(&request),
            Err(error) => {
                Err(display::fault(&InputError::new(format!("the request does not parse: {error}")).into()))
            }
        }
    }

    pub(crate) fn respond_to(&mut self, request: &Request) -> Result<Vec<u8>, String> {
        let bytes = |reply: Value| reply.to_string().into_bytes();
        match request {
            Request::Examples => Ok(bytes(examples())),
            Request::Open { name, bytes: content } => dropped::open(name, content).map(bytes),
            Request::Read(wanted) => self.read(wanted).map(bytes),
            Request::Answer(wanted) => self.answer(wanted).map(bytes),
            Request::File(wanted, extension) => self.file(wanted, extension),
        }
        .map_err(|error| display::fault(&error))
    }

    fn read(&self, wanted: &Wanted) -> Result<Value, Error> {
        let Subject::Question(question) = &wanted.subject else { return Ok(json!({})) };
        let reply = self.unsolved(question)?;
        Ok(display::reading(&reply, &command::of(question, wanted, &reply)))
    }

    fn answer(&mut self, wanted: &Wanted) -> Result<Value, Error> {
        let (options, reveal) = (self.options_for(wanted), wanted.reveal());
        let Solved { reply, critique } = self.solve(wanted)?;
        let instance = wanted.instance(reply);
        let shown = instance.as_ref().and_then(|built| built.as_ref().ok()).unwrap_or(reply);
        let mut display = display::answer(shown, reveal);
        if let Some(Err(error)) = &instance {
            display["unbuilt"] = display::details(error);
        }
        if let (Reply::Theorem(theorem), Reveal::Answer) = (reply, reveal) {
            display["map"] = json!(map::of(theorem, &wanted.at));
        }
        if matches!(&wanted.subject, Subject::Question(question) if without_attempt(question).is_some()) {
            display["trial"] = display::trial(reply, critique.as_ref());
        }
        if let (Reply::Answer(answer), Some(game)) = (shown, &wanted.play) {
            display["table"] = json!(play::table(answer, game, &options));
        }
        Ok(display)
    }

    fn file(&mut self, wanted: &Wanted, extension: &str) -> Result<Vec<u8>, Error> {
        let unsolved;
        let reply = match &wanted.subject {
            Subject::Question(question) if wanted.reveal() == Reveal::Question && wanted.at.is_empty() => {
                unsolved = self.unsolved(question)?;
                &unsolved
            }
            _ => &self.solve(wanted)?.reply,
        };
        let instance = wanted.instance(reply).transpose()?;
        let shown = instance.as_ref().unwrap_or(reply).shown();
        let is_tiling = matches!(shown.instance(), Some(Certificate::Tile(_)));
        let form = Form::for_answer(Path::new(&format!("answer.{extension}")), is_tiling, wanted.reveal())?;
        let mut bytes = Vec::new();
        form.write(shown, wanted.reveal(), &mut bytes)
            .map_err(|error| Error::io("write the answer", &error))?;
        Ok(bytes)
    }

    /// The reply `unknown`, which holds the question as it was read.
    fn unsolved(&self, question: &Question) -> Result<Reply, Error> {
        let plain = without_attempt(question).unwrap_or_else(|| question.clone());
        crate::ask(plain, &self.options.clone().only_reading())
    }

    fn options_for(&self, wanted: &Wanted) -> Options {
        self.options.clone().time_limit(self.time_limit.min(Duration::from_secs(wanted.seconds.into())))
    }

    fn solve(&mut self, wanted: &Wanted) -> Result<&Solved, Error> {
        let key = json!([wanted.subject, wanted.seconds]).to_string();
        let solved = match self.last.take().filter(|(known, _)| *known == key) {
            Some((_, solved)) => solved,
            None => wanted.subject.solve(&self.options_for(wanted).starting_now())?,
        };
        Ok(&self.last.insert((key, solved)).1)
    }
}

impl Wanted {
    fn reveal(&self) -> Reveal {
        reveal(self.hints)
    }

    /// Whether the reply is a theorem, and each of its letters has a value.
    fn is_for_an_instance(&self, reply: &Reply) -> bool {
        matches!(reply, Reply::Theorem(theorem) if theorem.letters().iter().all(|letter| self.at.contains_key(letter)))
    }

    fn instance(&self, reply: &Reply) -> Option<Result<Reply, Error>> {
        let Reply::Theorem(theorem) = reply else { return None };
        let values = Vec::from_iter(self.at.iter().map(|(letter, &value)| (letter.as_str(), value)));
        self.is_for_an_instance(reply).then(|| theorem.at(&values).map(Reply::Answer))
    }
}

impl Subject {
    fn solve(&self, options: &Options) -> Result<Solved, Error> {
        let question = match self {
            Self::Certificate(text) => return Ok(Solved { reply: Reply::check(text)?, critique: None }),
            Self::Question(question) => &**question,
        };
        match crate::ask(question.clone(), options) {
            Ok(reply) => Ok(Solved { reply, critique: None }),
            Err(error) => match (error.critique(), without_attempt(question)) {
                (Some(critique), Some(plain)) => {
                    Ok(Solved { reply: crate::ask(plain, options)?, critique: Some(critique.clone()) })
                }
                _ => Err(error),
            },
        }
    }
}

/// The question less the user's own invariant, if it has one.
fn without_attempt(question: &Question) -> Option<Question> {
    let mut plain = question.clone();
    let had_one = match &mut plain {
        Question::Tile(tile) => tile.attempt.take().is_some(),
        Question::Reach(reach) => reach.attempt.take().is_some(),
        Question::Moves(moves) => moves.attempt.take().is_some(),
        _ => false,
    };
    had_one.then_some(plain)
}

fn examples() -> Value {
    let example =
        |Classic { name, about, question, .. }| json!({"name": name, "about": about, "question": question});
    classics().into_iter().map(example).collect()
}
