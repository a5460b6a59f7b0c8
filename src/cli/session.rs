//! One run of a solving command: where its input comes from, and where its answer goes.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};

use impasse_show::render::{self, Ink};
use impasse_show::{Block, Medium};

use super::out::OutFile;
use super::{Files, Flags, Status, progress};
use crate::output::Form;
use crate::reply::Shown;
use crate::{Error, Question};

pub(super) struct Session {
    pub flags: Flags,
    pub files: Files,
    out: Vec<OutFile>,
}

impl Session {
    /// Refuses a bad `--out` now, and not after the solving.
    pub fn new(flags: Flags, is_tiling: bool) -> Result<Self, Error> {
        let out = flags.out.iter().map(|path| OutFile::new(path, is_tiling, flags.reveal()));
        Ok(Self { out: out.collect::<Result<_, _>>()?, flags, files: Files::Disk })
    }

    /// Answers a question, and reports the answer.
    pub fn ask(&self, question: impl Into<Question>) -> Result<Status, Error> {
        self.report(crate::ask(question, &self.flags.options())?.shown())
    }

    /// Prints an answer as the flags ask, and writes its files.
    pub fn report(&self, answer: &dyn Shown) -> Result<Status, Error> {
        let reveal = self.flags.reveal();
        // The files come first, so that a reader who closes the pipe early still gets them.
        let written = self.out.iter().map(|file| file.write(answer, reveal));
        let failure = written.filter_map(Result::err).reduce(|first, _| first);
        if self.flags.json || self.flags.quiet {
            answer.notes().iter().for_each(|note| remark(impasse_read::printable(note)));
        }
        if self.flags.json {
            print_with(|out| Form::Json.write(answer, reveal, out))?;
        } else if self.flags.quiet {
            print(format_args!("{}\n", answer.conclusion()))?;
        } else {
            print(render::terminal(&answer.explain(reveal, Medium::Terminal), answer.notes(), ink()))?;
        }
        failure.map_or(Ok(Status::of_answer(answer)), Err)
    }

    /// Prints why a user's own invariant proves nothing, which is a result. Any other error is passed on,
    /// after its picture if it has one.
    pub fn criticise(&self, error: Error) -> Result<Status, Error> {
        if self.flags.json || self.flags.quiet {
            return Err(error);
        }
        if let Some((caption, scene)) = error.picture() {
            print(format_args!("{caption}:\n\n{}\n", render::picture(scene, ink())))?;
        }
        let Some(critique) = error.critique() else { return Err(error) };
        let headline = Block::Paragraph(impasse_show::words::capital(&critique.headline));
        print(render::prose(&[&[headline], &critique.blocks[..]].concat()))?;
        if let Some(scene) = critique.figure(Medium::Terminal) {
            print(format_args!("\n{}", render::picture(scene, ink())))?;
        }
        if !self.out.is_empty() {
            remark("No file was written, since there is no proof.");
        }
        Ok(Status::of_error(&error))
    }
}

/// Colour on a terminal, unless `NO_COLOR` is set.
pub(super) fn ink() -> Ink {
    let set = |name| std::env::var_os(name).filter(|value| !value.is_empty());
    let capable = io::stdout().is_terminal() && set("TERM").is_none_or(|terminal| terminal != "dumb");
    let forced = set("CLICOLOR_FORCE").is_some_and(|value| value != "0");
    if set("NO_COLOR").is_none() && (capable || forced) { Ink::Colour } else { Ink::Plain }
}

/// Prints a result, with no newline added.
pub(super) fn print(text: impl Display) -> Result<(), Error> {
    print_with(|out| write!(out, "{text}"))
}

/// Writes to standard output. A closed pipe ends the process quietly: its reader has had enough.
pub(super) fn print_with(fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Error> {
    progress::clear();
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    match fill(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => std::process::exit(0),
        written => written.map_err(|error| Error::io("write to standard output", &error)),
    }
}

/// Prints a line on standard error. If that is closed, there is nowhere to say so.
pub(super) fn remark(text: impl Display) {
    progress::clear();
    writeln!(io::stderr(), "{text}").ok();
}

/// Prints an error on standard error.
pub(super) fn complain(error: &Error) {
    remark(format_args!("error: {error}"));
}
