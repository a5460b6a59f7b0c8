//! A question of any family, as data, and the one function that answers it.
//!
//! Each family's question holds the same text that its command takes, under the names of its flags.
//! It never names a file: it carries the [`Text`] itself. Later releases add families and fields, so
//! start from a `new` and set fields, or read the whole from JSON.

mod game;
mod letters;
mod moves;
mod reach;
mod slide;
mod text;
mod tile;
mod tour;
mod wreath;

use impasse_read::InputError;
use serde::{Deserialize, Serialize};

use crate::{Answer, Error, Options, Reply, Theorem};
pub use game::{Arena, GameQuestion};
pub use moves::MovesQuestion;
pub use reach::ReachQuestion;
pub use slide::{Notation, SlideQuestion};
pub use text::Text;
pub use tile::{Grid, Piece, TileQuestion, Wrap};
pub use tour::TourQuestion;
pub use wreath::WreathQuestion;

/// What [`answer`] takes. In JSON it is one object, with the `family` and that family's fields.
///
/// ```
/// use impasse::{Options, Question, Verdict};
///
/// let question: Question = serde_json::from_str(r#"{"family": "tile", "board": "10x10", "pieces": ["T4"]}"#)?;
/// assert_eq!(impasse::answer(question, &Options::default())?.verdict(), Verdict::Impossible);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(tag = "family", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Question {
    /// Can a board be tiled?
    Tile(TileQuestion),
    /// Can a chess piece get from one square to another?
    Reach(ReachQuestion),
    /// Can tiles be slid into a goal?
    Slide(SlideQuestion),
    /// Can the moves of a `.puzzle` lead to its goal?
    Moves(MovesQuestion),
    /// Who wins a game of moving to an unvisited neighbour?
    Game(GameQuestion),
    /// Can a complete graph be coloured with no triangle in three colours?
    Wreath(WreathQuestion),
    /// Can a chess piece visit every square once?
    Tour(TourQuestion),
}

macro_rules! from_families {
    ($($variant:ident($family:ident)),*) => {$(
        impl From<$family> for Question {
            fn from(question: $family) -> Self {
                Self::$variant(question)
            }
        }
    )*};
}

from_families!(
    Tile(TileQuestion),
    Reach(ReachQuestion),
    Slide(SlideQuestion),
    Moves(MovesQuestion),
    Game(GameQuestion),
    Wreath(WreathQuestion),
    Tour(TourQuestion)
);

/// Reads a question, solves it, and checks what was found. It reads no file that the question names,
/// and prints nothing.
///
/// ```
/// use impasse::question::TileQuestion;
///
/// let mut question = TileQuestion::new("8x8");
/// question.count = true;
/// let answer = impasse::answer(question, &impasse::Options::default())?;
/// assert_eq!(answer.count(), Some(12_988_816_u32.into()));
/// # Ok::<(), impasse::Error>(())
/// ```
///
/// # Errors
///
/// [`ErrorKind::Input`](crate::ErrorKind::Input) if the question is malformed or past a limit, and
/// [`ErrorKind::Rejected`](crate::ErrorKind::Rejected) if it brings a solution or an invariant of the
/// user's own that does not hold.
pub fn answer(question: impl Into<Question>, options: &Options) -> Result<Answer, Error> {
    let question = question.into();
    if question.has_letters() {
        return Err(InputError::new("a question with letters has a theorem, and no single answer")
            .help("give numbers for the letters")
            .into());
    }
    match question {
        Question::Tile(question) => question.answer(options),
        Question::Reach(question) => question.answer(options),
        Question::Tour(question) => question.answer(options),
        Question::Slide(question) => question.answer(options),
        Question::Moves(question) => question.answer(options),
        Question::Game(question) => question.answer(options),
        Question::Wreath(question) => question.answer(options),
    }
}

/// Reads a question with letters, answers it for all their values, and checks what was found.
///
/// # Errors
///
/// [`ErrorKind::Input`](crate::ErrorKind::Input) if the question is malformed, past a limit, or has no letter.
pub fn prove(question: impl Into<Question>, options: &Options) -> Result<Theorem, Error> {
    let question = question.into();
    let with_letters = question.with_letters()?;
    if let Question::Moves(MovesQuestion { attempt: Some(formula), .. }) = question {
        with_letters.validate()?;
        let formula = impasse_read::Source::new("the formula", formula);
        return crate::family::moves::play::attempt_theorem(&with_letters, &formula, options);
    }
    Theorem::prove(with_letters, options)
}

/// Does what [`prove`] does if the question has letters, and else what [`answer`] does.
///
/// # Errors
///
/// Those of the two.
pub fn ask(question: impl Into<Question>, options: &Options) -> Result<Reply, Error> {
    let question = question.into();
    if question.has_letters() {
        prove(question, options).map(Reply::Theorem)
    } else {
        answer(question, options).map(Reply::Answer)
    }
}

/// Refuses a field that is given together with any of some others. Each has its name and whether it is given.
fn apart((field, is_given): (&str, bool), others: &[(&str, bool)]) -> Result<(), InputError> {
    match others.iter().find(|(_, is_given)| *is_given) {
        Some((other, _)) if is_given => {
            Err(InputError::new(format!("`{field}` cannot go with `{other}`")).help("leave out one of them"))
        }
        _ => Ok(()),
    }
}
