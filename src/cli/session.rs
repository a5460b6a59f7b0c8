//! One run of a solving command: where its input comes from, and where its answer goes.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::Path;

use impasse_puzzle::InputError;
use impasse_read::Source;
use impasse_show::render::{self, Ink};
use impasse_show::{Block, Medium};

use super::{Flags, Status, input, progress};
use crate::output::{Form, OutFile};
use crate::{Answer, Error, Options};

/// The files that a question may read.
#[derive(Clone, Default)]
pub(super) struct Shelf {
    /// Texts that came with the question, by the names that it gives them.
    pub attached: BTreeMap<String, String>,
    /// Whether that is all: no file on disk, and no standard input.
    pub is_sealed: bool,
}

pub(super) struct Session {
    pub flags: Flags,
    files: Vec<OutFile>,
    shelf: Shelf,
}

impl Session {
    /// Refuses a bad `--out` now, and not after the solving.
    pub fn new(flags: Flags, is_tiling: bool, shelf: Shelf) -> Result<Self, Error> {
        let files = flags.out.iter().map(|path| OutFile::new(path, is_tiling, flags.reveal()));
        Ok(Self { files: files.collect::<Result<_, _>>()?, flags, shelf })
    }

    /// The text that an argument stands for: a file, standard input for `-`, or else the argument
    /// itself, which errors then call `name`.
    pub fn source(&self, name: &str, argument: &str) -> Result<Source, Error> {
        if self.names_a_file(argument) { self.file(argument) } else { Ok(Source::new(name, argument)) }
    }

    /// Whether an argument that may be the text itself names a file instead.
    pub fn names_a_file(&self, argument: &str) -> bool {
        self.shelf.attached.contains_key(argument) || (!self.shelf.is_sealed && input::names_a_file(argument))
    }

    /// The text of the file that an argument names, or of standard input for `-`.
    pub fn file(&self, argument: &str) -> Result<Source, Error> {
        match self.shelf.attached.get(argument) {
            Some(text) => Ok(Source::new(argument, text)),
            None if self.shelf.is_sealed => Err(InputError::new(format!(
                "the playground reads no file, and no text named {argument} came with the question"
            ))
            .into()),
            None => input::read(Path::new(argument)),
        }
    }

    /// The options of one solve.
    pub fn options(&self) -> Options {
        let options = Options::default()
            .time_limit(self.flags.time_limit)
            .seed(self.flags.seed.unwrap_or(0))
            .cancel_on(progress::interrupted())
            .on_progress(progress::listener());
        match self.flags.threads {
            Some(threads) => options.threads(threads.into()),
            None => options,
        }
    }

    /// Prints an answer as the flags ask, and writes its files.
    pub fn report(&self, answer: &Answer) -> Result<Status, Error> {
        let reveal = self.flags.reveal();
        // The files come first, so that a reader who closes the pipe early still gets them.
        let written = self.files.iter().map(|file| file.write(answer, reveal));
        let failure = written.filter_map(Result::err).reduce(|first, _| first);
        if self.flags.json || self.flags.quiet {
            answer.notes().iter().for_each(|note| remark(impasse_puzzle::printable(note)));
        }
        if self.flags.json {
            print_with(|out| Form::Json.write(answer, reveal, out))?;
        } else if self.flags.quiet {
            print(format_args!("{}\n", answer.verdict()))?;
        } else {
            print(render::terminal(&answer.explain(reveal, Medium::Terminal), answer.notes(), ink()))?;
        }
        failure.map_or(Ok(Status::of_answer(answer)), Err)
    }

    /// Prints why a user's own invariant proves nothing, which is a result. Any other error is passed on.
    pub fn criticise(&self, error: Error) -> Result<Status, Error> {
        let Some(critique) = error.critique().filter(|_| !self.flags.json && !self.flags.quiet) else {
            return Err(error);
        };
        let headline = Block::Paragraph(impasse_show::words::capital(&critique.headline));
        print(render::prose(&[&[headline], &critique.blocks[..]].concat()))?;
        if let Some(scene) = critique.figure(Medium::Terminal) {
            print(format_args!("\n{}", render::picture(scene, ink())))?;
        }
        if !self.files.is_empty() {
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
