//! One run of a solving command: where its input comes from, and where its answer goes.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::Path;

use impasse_puzzle::Source;
use impasse_show::render::{self, Ink};
use impasse_show::{Medium, explain};

use super::{Flags, Status, input, progress};
use crate::output::{Form, OutFile};
use crate::{Answer, Error, Options};

pub(super) struct Session {
    pub flags: Flags,
    files: Vec<OutFile>,
}

impl Session {
    /// Refuses a bad `--out` now, and not after the solving.
    pub fn new(flags: Flags, is_tiling: bool) -> Result<Self, Error> {
        let files = flags.out.iter().map(|path| OutFile::new(path, is_tiling)).collect::<Result<_, _>>()?;
        Ok(Self { flags, files })
    }

    /// The text that an argument stands for: a file, standard input for `-`, or else the argument
    /// itself, which errors then call `name`.
    pub fn source(&self, name: &str, argument: &str) -> Result<Source, Error> {
        if self.names_a_file(argument) { self.file(argument) } else { Ok(Source::new(name, argument)) }
    }

    /// Whether an argument that may be the text itself names a file instead.
    pub fn names_a_file(&self, argument: &str) -> bool {
        input::names_a_file(argument)
    }

    /// The text of the file that an argument names, or of standard input for `-`.
    pub fn file(&self, argument: &str) -> Result<Source, Error> {
        input::read(Path::new(argument))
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
            print(render::terminal(
                &explain(answer.checked(), reveal, Medium::Terminal),
                answer.notes(),
                ink(),
            ))?;
        }
        failure.map_or(Ok(Status::of_answer(answer)), Err)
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
