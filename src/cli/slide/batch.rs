//! `impasse slide --batch`: a position a line in, and an answer a line out.

use std::sync::atomic::Ordering;

use impasse_puzzle::slide::{Notation, Proof, Puzzle, write_moves};
use impasse_puzzle::{Certificate, Claim};
use impasse_read::slide::{UsualGoal, read_goal};
use impasse_read::{InputError, printable};
use impasse_show::Reveal;
use impasse_show::slide::other_goals;
use impasse_show::words::{count, parity};

use crate::cli::session::{complain, print, remark};
use crate::cli::{Session, Status, progress};
use crate::family::slide::cache::PatternDatabases;
use crate::question::SlideQuestion;
use crate::{Answer, Error, Slide};

pub(super) fn run(question: &SlideQuestion, file: &str, session: &Session) -> Result<Status, Error> {
    let flags = &session.flags;
    if !flags.out.is_empty() || flags.reveal() != Reveal::Answer {
        return Err(InputError::new("--out, --hint and --question-only are for one position, not a batch")
            .help("to keep a batch's answers, use --json and redirect the output")
            .into());
    }
    let (size, databases) = (question.read_size()?, PatternDatabases::default());
    if let Some((goal, size)) = question.goal.as_ref().zip(size) {
        read_goal(&goal.source("the goal"), size)?;
    }
    let text = session.files.read(file)?;
    let source = text.source(file);
    let source = source.plain();
    let is_filler = |text: &str| text.starts_with('#') || text.chars().all(|letter| ",;\"".contains(letter));
    let mut lines = source.lines().filter(|line| !is_filler(line.text)).peekable();
    if lines.peek().is_none() {
        return Err(source.error("there are no positions").help("write one on each line").into());
    }
    let (mut status, interrupted) = (Status::ANSWERED, progress::interrupted());
    for line in lines {
        if interrupted.load(Ordering::Relaxed) {
            remark(format_args!("Interrupted before line {}.", line.number));
            return Ok(status.max(Status::UNKNOWN));
        }
        let answer = Slide::read(&source, line.text, size).inspect_err(complain).and_then(|start| {
            let answer =
                question.about(start.sharing(&databases)).and_then(|slide| slide.solve(&flags.options()));
            answer.inspect_err(|error| remark(format_args!("error: line {}: {error}", line.number)))
        });
        status =
            status.max(answer.as_ref().map_or_else(Status::of_error, |answer| Status::of_answer(answer)));
        match answer {
            Ok(answer) if flags.json || flags.quiet => drop(session.report(&answer)?),
            Ok(answer) => {
                answer
                    .notes()
                    .iter()
                    .for_each(|note| remark(format_args!("line {}: {}", line.number, printable(note))));
                print(format_args!("line {}: {}\n", line.number, summary(&answer)))?;
            }
            // A bare verdict does not say which line it answers, so every line gets a word.
            Err(_) if flags.quiet => print("invalid\n")?,
            Err(_) => {}
        }
    }
    Ok(status)
}

/// An answer in one line.
fn summary(answer: &Answer) -> String {
    let verdict = answer.verdict();
    let Certificate::Slide(claim) = answer.certificate() else { return verdict.to_string() };
    let goal = UsualGoal::of(&claim.puzzle.goal).map_or("as given", UsualGoal::name);
    format!("{verdict} (goal {goal}): {}", reason(claim).unwrap_or_else(|| "the time ran out".to_owned()))
}

fn reason(claim: &Claim<Puzzle>) -> Option<String> {
    let (finding, position) = (claim.finding()?, &claim.puzzle.start);
    let obstacle = match &finding.proof {
        Proof::Path { moves } => {
            let quality = match (finding.computed.shortest, finding.computed.lower_bound) {
                (Some(_), _) => ", shortest".to_owned(),
                (_, Some(bound)) => format!(", not known to be shortest (at least {bound})"),
                _ => String::new(),
            };
            let notation =
                finding.computed.written.as_ref().map_or(Notation::Tiles, |written| written.notation);
            let colon = if moves.is_empty() { "" } else { ": " };
            return Some(format!(
                "{}{quality}{colon}{}",
                count(moves.len(), "move"),
                write_moves(position, moves, notation)?
            ));
        }
        Proof::Parity { start, goal } => {
            let [start, goal] = [start, goal].map(|value| parity(value.is_odd(position.size())));
            format!("the parity is {start} at the start and {goal} at the goal")
        }
        Proof::Order { tiles: [first, second] } => format!("tile {first} cannot pass tile {second}"),
    };
    Some(other_goals(position).map_or(obstacle.clone(), |others| format!("{obstacle}; {others}")))
}
