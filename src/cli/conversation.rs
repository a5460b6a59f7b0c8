//! Talking with a user who plays a game.

use std::io::{self, BufRead, IsTerminal, Read};

use impasse_read::{Source, printable};
use impasse_show::{Block, render};

use super::session::print;
use crate::Error;

/// The most bytes that are read as one move.
const LONGEST_LINE: u64 = 1 << 16;

pub(super) fn say(text: impl Into<String>) -> Result<(), Error> {
    print(render::prose(&[Block::Paragraph(text.into())]))
}

pub(super) fn is_quit(typed: &Source) -> bool {
    ["quit", "q", "exit"].contains(&typed.text().to_lowercase().as_str())
}

/// Prompts for a line, and shows it if no terminal has. `None` at the end of the input.
pub(super) fn next_line() -> Result<Option<Source>, Error> {
    print("> ")?;
    let mut line = Vec::new();
    let read = io::stdin().lock().take(LONGEST_LINE).read_until(b'\n', &mut line);
    read.map_err(|error| Error::io("read standard input", &error))?;
    let typed = Source::new("your move", String::from_utf8_lossy(&line).trim());
    if line.is_empty() || !io::stdin().is_terminal() {
        print(format_args!("{}\n", printable(typed.text())))?;
    }
    Ok((!line.is_empty()).then_some(typed))
}
