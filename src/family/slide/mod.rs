//! The library's question for sliding puzzles.

pub(crate) mod cache;
mod verify;

use std::fmt;
use std::sync::Arc;

use impasse_puzzle::slide::{Notation, Position, Proof, Puzzle, Size, Written, write_moves};
use impasse_puzzle::{Finding, Outcome};
use impasse_read::Source;
use impasse_read::slide::{UsualGoal, read_goal, read_position};
use impasse_solve::slide as solver;

use crate::{Answer, Error, Options};
use cache::PatternDatabases;

/// A sliding puzzle, such as the fifteen puzzle: can the tiles be slid into a goal?
///
/// ```
/// use impasse::{Options, Slide, Verdict};
///
/// let swapped = Slide::new("1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0")?;
/// assert_eq!(swapped.solve(&Options::default())?.verdict(), Verdict::Impossible);
///
/// let answer = Slide::new("1 2 3/0 8 4/7 6 5")?.goal("snail")?.shortest().solve(&Options::default())?;
/// assert_eq!(answer.shortest(), Some(1));
/// # Ok::<(), impasse::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Slide {
    start: Position,
    goal: Option<Position>,
    /// Whether the start came from a file with a size line, which two formats with different goals share.
    size_line: bool,
    notes: Vec<String>,
    shortest: bool,
    notation: Option<Notation>,
    databases: PatternDatabases,
}

impl Slide {
    /// Reads the start: rows joined by `/` or on lines of their own, or a flat list of square length.
    /// The goal is the tiles in order and then the blank, unless [`Self::goal`] gives another.
    ///
    /// # Errors
    ///
    /// If the text is not a position, or the board is past the limit.
    pub fn new(position: &str) -> Result<Self, Error> {
        let source = Source::new("the position", position);
        let source = source.plain();
        Self::read(&source, source.text(), None)
    }

    /// A position of this size, such as `4x4`, drawn uniformly from those that can reach `goal`,
    /// which is written as for [`Self::goal`]. The question displays as that position.
    ///
    /// # Errors
    ///
    /// If the size or the goal cannot be read.
    pub fn shuffled(size: &str, goal: &str, seed: u64) -> Result<Self, Error> {
        let size = impasse_read::slide::read_size(&Source::new("the size", size))?;
        Self::drawn(size, Some(&Source::new("the goal", goal)), seed)
    }

    /// Sets the goal: a position, `blank-last`, `blank-first` or `snail`.
    ///
    /// # Errors
    ///
    /// If it is none of those, or its size is not the start's.
    pub fn goal(self, goal: &str) -> Result<Self, Error> {
        self.read_goal(&Source::new("the goal", goal))
    }

    /// Asks for a solution of the fewest moves. If the time runs out first, the answer holds the best
    /// that was found, and is not [complete](Answer::is_complete).
    ///
    /// The tables of `impasse tables build` are used if they are in the cache. Nothing is written there.
    #[must_use]
    pub fn shortest(self) -> Self {
        Self { shortest: true, ..self }
    }

    /// Finds the moves, or the invariant that shows that there are none.
    ///
    /// # Errors
    ///
    /// If a solution would be past the limit of length.
    pub fn solve(&self, options: &Options) -> Result<Answer, Error> {
        let puzzle = self.puzzle();
        solver::require_within_reach(&puzzle)?;
        let (tables, notation) = (self.shortest.then(|| Arc::clone(&self.databases.tables)), self.notation);
        let answer = super::answer(puzzle, options, move |puzzle, budget| {
            let mut outcome = match tables {
                Some(tables) => solver::solve_shortest(puzzle, &tables, budget),
                None => solver::solve(puzzle, budget),
            };
            if let Outcome::Found(finding) = &mut outcome {
                spell(finding, &puzzle.start, notation);
            }
            outcome
        })?;
        Ok(answer.with_notes(self.notes().chain(self.databases.take_warning())))
    }

    /// Reads the start from `text`, a slice of a plain `source`.
    pub(crate) fn read(source: &Source, text: &str, size: Option<Size>) -> Result<Self, Error> {
        let reading = read_position(source, text, size)?;
        Ok(Self { size_line: reading.size_line, notes: reading.notes, ..Self::starting_at(reading.position) })
    }

    pub(crate) fn drawn(size: Size, goal: Option<&Source>, seed: u64) -> Result<Self, Error> {
        let goal =
            goal.map_or_else(|| Ok(UsualGoal::BlankLast.position(size)), |goal| read_goal(goal, size))?;
        let start = solver::shuffle(&goal, seed);
        Ok(Self { goal: Some(goal), ..Self::starting_at(start) })
    }

    fn starting_at(start: Position) -> Self {
        Self {
            start,
            goal: None,
            size_line: false,
            notes: Vec::new(),
            shortest: false,
            notation: None,
            databases: PatternDatabases::default(),
        }
    }

    pub(crate) fn read_goal(self, goal: &Source) -> Result<Self, Error> {
        Ok(Self { goal: Some(read_goal(goal, self.start.size())?), ..self })
    }

    pub(crate) fn notation(self, notation: Option<Notation>) -> Self {
        Self { notation, ..self }
    }

    /// Shares pattern databases with other questions.
    pub(crate) fn sharing(self, databases: &PatternDatabases) -> Self {
        Self { databases: databases.clone(), ..self }
    }

    fn puzzle(&self) -> Puzzle {
        let goal = self.goal.clone().unwrap_or_else(|| UsualGoal::BlankLast.position(self.start.size()));
        Puzzle { start: self.start.clone(), goal }
    }

    fn notes(&self) -> impl Iterator<Item = String> {
        let formats = (self.size_line && self.goal.is_none()).then_some(
            "The goal is blank-last, as in Princeton's files. For a file of 42's n-puzzle, add --goal snail.",
        );
        self.notes.iter().cloned().chain(formats.map(String::from))
    }
}

/// The start, with its rows joined by `/`.
impl fmt::Display for Slide {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.start.fmt(f)
    }
}

/// Adds a solution's moves in the notation that was asked for.
fn spell(finding: &mut Finding<Puzzle>, start: &Position, notation: Option<Notation>) {
    if let (Proof::Path { moves }, Some(notation)) = (&finding.proof, notation) {
        finding.computed.written =
            write_moves(start, moves, notation).map(|moves| Written { notation, moves });
    }
}
