//! What the Python package needs besides [`Question`] and [`Reply`]. It may change in any release.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use impasse_puzzle::Certificate;
use impasse_read::InputError;
use impasse_show::{Medium, Reveal, render};
use serde_json::{Value, json};

use crate::classics::classics;
use crate::output::{Form, reveal, veripb_proof};
use crate::{Error, ErrorKind, Question, Reply, Theorem};

/// The look of [`html`], as the rules of a whole page.
pub const STYLE: &str = render::STYLE;

/// Paths, each with its content.
pub type Files = Vec<(PathBuf, Vec<u8>)>;

/// Reads the JSON of a question.
pub fn question(json: &str) -> Result<Question, Error> {
    serde_json::from_str(json).map_err(|error| {
        // The caller never saw this JSON, so a place in it is no help.
        let (cause, place) =
            (error.to_string(), format!(" at line {} column {}", error.line(), error.column()));
        InputError::new(format!("this is not a question: {}", cause.trim_end_matches(&place))).into()
    })
}

/// The text of a file, decoded as the command does.
pub fn decode(name: String, content: Vec<u8>) -> Result<String, Error> {
    let is_burr = Form::of(Path::new(&name)) == Ok(Form::Burr);
    let read =
        if is_burr { impasse_read::burr::unpack(name, content) } else { impasse_read::decode(name, content) };
    Ok(read?.text().to_owned())
}

/// The JSON of each classic's name and question.
pub fn examples() -> String {
    Value::from_iter(classics().into_iter().map(|classic| json!([classic.name, classic.question])))
        .to_string()
}

/// The verdict, whether all that was asked is settled, and the letters.
pub fn summary(reply: &Reply) -> (String, bool, Vec<String>) {
    let letters = theorem(reply).map(|theorem| theorem.letters().to_vec()).unwrap_or_default();
    (reply.shown().conclusion().to_string(), reply.shown().is_complete(), letters)
}

/// The answer in a sentence.
pub fn headline(reply: &Reply) -> String {
    let explanation = reply.shown().explain(Reveal::Answer, Medium::Terminal);
    explanation
        .answer
        .map(|(_, argument)| impasse_show::words::capital(&argument.headline))
        .unwrap_or_default()
}

/// The JSON of each value of an [`Answer`](crate::Answer), under its method's name. Large numbers are strings.
pub fn details(reply: &Reply) -> String {
    let Reply::Answer(answer) = reply else { return json!({}).to_string() };
    let placements =
        answer.placements().map(|all| Value::from_iter(all.iter().map(|one| json!([one.piece, one.cells]))));
    let moves = answer
        .moves()
        .map(|all| Value::from_iter(all.iter().map(|one| json!([one.statement, one.values, one.choices]))));
    json!({
        "count": answer.count().map(|count| count.to_string()),
        "count_up_to_symmetry": answer.count_up_to_symmetry().map(|count| count.to_string()),
        "placements": placements,
        "leftover": answer.leftover(),
        "values": answer.values(),
        "best": answer.best(),
        "at_least": answer.at_least(),
        "at_most": answer.at_most(),
        "arrangement": answer.arrangement(),
        "journey": answer.journey(),
        "tour": answer.tour(),
        "slides": answer.slides(),
        "moves": moves,
        "shortest": answer.shortest(),
        "winning_move": answer.winning_move(),
        "winning_moves": answer.winning_moves(),
        "colouring": answer.colouring(),
    })
    .to_string()
}

/// The theorem that a reply is.
pub fn theorem(reply: &Reply) -> Result<&Theorem, Error> {
    match reply {
        Reply::Theorem(theorem) => Ok(theorem),
        Reply::Answer(_) => Err(InputError::new("the question has no letter, so its answer is no theorem")
            .help("ask with a size such as mxn")
            .into()),
    }
}

/// The proof and its picture, as an element of a page; or else the question, with so many hints.
pub fn html(reply: &Reply, hints: Option<usize>) -> String {
    render::html_answer(&reply.shown().explain(reveal(hints), Medium::Page), reply.shown().notes())
}

/// What `--out` writes for this path.
pub fn files(reply: &Reply, path: PathBuf, hints: Option<usize>) -> Result<Files, Error> {
    let (shown, reveal) = (reply.shown(), reveal(hints));
    let is_tiling = matches!(shown.instance(), Some(Certificate::Tile(_) | Certificate::Pack(_)));
    let form = Form::for_answer(&path, is_tiling, reveal)?;
    let mut files = vec![file(path.clone(), |to| form.write(shown, reveal, to))?];
    if let Some(proof) = veripb_proof(form, shown, reveal) {
        files.push(file(path.with_extension("pbp"), proof)?);
    }
    Ok(files)
}

fn file(
    path: PathBuf,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(PathBuf, Vec<u8>), Error> {
    let mut content = Vec::new();
    fill(&mut content).map_err(|error| Error::io(format_args!("write {}", path.display()), &error))?;
    Ok((path, content))
}

/// The JSON of an error, in its parts.
pub fn fault(error: &Error) -> String {
    let details = error.details();
    json!({
        "kind": format!("{:?}", error.kind()),
        "text": error.to_string(),
        "cause": details.message(),
        "help": details.advice(),
        "source": details.source_name(),
        "position": error.position(),
        "reasons": error.critique().map(|critique| render::prose(&critique.blocks)),
    })
    .to_string()
}

/// The error of a thread that panicked.
pub fn panicked() -> Error {
    Error::new(ErrorKind::Internal, "the work stopped on a fault in impasse")
}
