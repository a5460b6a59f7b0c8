//! The conventions of a testlib checker: its arguments, its exit statuses and its report.

use std::ffi::OsString;
use std::path::Path;

use impasse_read::printable;

use super::Ruling;
use crate::cli::Status;
use crate::cli::out::write_whole;
use crate::cli::session::remark;

/// The status for every fault that is not the contestant's, a usage error among them.
pub(in crate::cli) const JURY_FAULT: Status = Status(3);

/// Whether these arguments call a testlib checker.
pub(in crate::cli) fn is_called(arguments: &[OsString]) -> bool {
    arguments.get(1).is_some_and(|word| word == "judge") && arguments.iter().any(|word| word == "--testlib")
}

/// The arguments as clap takes them. testlib's own options may stand anywhere, and `-appes` has one dash.
pub(in crate::cli) fn normalised(arguments: Vec<OsString>) -> Vec<OsString> {
    let (mut words, mut options) = (Vec::new(), Vec::new());
    let mut arguments = arguments.into_iter();
    while let Some(word) = arguments.next() {
        if word.eq_ignore_ascii_case("-appes") {
            options.push("--appes".into());
        } else if word == "--testset" || word == "--group" {
            options.push(word);
            options.extend(arguments.next());
        } else {
            words.push(word);
        }
    }
    [words, options].concat()
}

/// Gives a ruling on standard error, or in the report file; as XML with `appes`.
pub(super) fn announce(ruling: Ruling, report: Option<&Path>, appes: bool) -> Status {
    let (status, word, outcome, reason) = match ruling {
        Ruling::Accepted(reason) => (Status(0), "ok", "accepted", reason),
        Ruling::Wrong(reason) => (Status(1), "wrong answer", "wrong-answer", reason),
        Ruling::Malformed(reason) => (Status(2), "wrong output format", "presentation-error", reason),
        Ruling::Failed(reason) => (JURY_FAULT, "FAIL", "fail", reason),
    };
    let reason = printable(&reason.replace('\n', " "));
    remark(format_args!("{word} {reason}"));
    let Some(report) = report else { return status };
    let written = write_whole(report, |file| {
        if !appes {
            return write!(file, "{reason}");
        }
        write!(file, r#"<?xml version="1.0" encoding="windows-1251"?>"#)?;
        writeln!(file, r#"<result outcome = "{outcome}">{}</result>"#, escaped(&reason))
    });
    written.map_or_else(
        |error| {
            remark(format_args!("FAIL {error}"));
            JURY_FAULT
        },
        |()| status,
    )
}

/// Text for XML, in ASCII alone so that it is right in any encoding.
fn escaped(text: &str) -> String {
    let escape = |letter: char| match letter {
        '<' | '>' | '&' | '"' | '\u{7f}'.. => format!("&#{};", u32::from(letter)),
        _ => letter.to_string(),
    };
    text.chars().map(escape).collect()
}
