//! A question with letters, and its answer for all their values, as data.

mod boards;
mod boxes;
mod formula;
mod proof;
mod sizes;
mod text;

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::moves::TooLarge;
use crate::refutation::Refutation;
use crate::{Invalid, Verdict};
pub use boards::{Pattern, Run, Tilings};
pub use boxes::Boxes;
pub use formula::{Formula, Linear};
pub use proof::{Bans, Block, Colouring, Construction, Instance, Lemma, Proof, Strip};
pub use sizes::{Class, Factor, Loop, Recipe, Weighting};
pub use text::Text;

/// The most letters of a question.
pub const MAX_LETTERS: usize = 6;
/// The most cells that a question with letters removes.
pub const MAX_REMOVED: usize = 4;
/// The most cases of a theorem.
pub const MAX_CASES: usize = 200;
/// The greatest value of a letter.
pub const MAX_VALUE: i64 = 1_000_000_000_000_000_000;

/// What is asked for every value of some letters.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Question {
    /// The letters. Formulas and values have them in this order.
    pub letters: Vec<String>,
    /// What they stand for.
    pub about: Subject,
}

/// The family of a question with letters.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Subject {
    /// Which boards can be tiled?
    Tilings(Tilings),
    /// Which boxes can be filled?
    Boxes(Boxes),
    /// For which number of vertices, the one letter, is there a wreath in three equal colours?
    Wreaths,
    /// For which largest number, the one letter, does the first player win the blackboard game?
    Blackboards,
    /// What a `.puzzle` asks.
    Puzzle(Text),
}

impl Question {
    /// Refuses a question that is malformed or past a limit.
    pub fn validate(&self) -> Result<(), Invalid> {
        if self.letters.len() > MAX_LETTERS {
            return Err(Invalid::past_limit("the number of letters", self.letters.len(), MAX_LETTERS));
        }
        for (place, letter) in self.letters.iter().enumerate() {
            let is_name = letter.starts_with(char::is_alphabetic)
                && letter.chars().all(|part| part.is_alphanumeric() || part == '_');
            if !is_name
                || letter.len() > 64
                || self.letters.iter().take(place).any(|earlier| earlier == letter)
            {
                return Err(Invalid::new("the letters must be different names"));
            }
        }
        match &self.about {
            Subject::Tilings(tilings) => tilings.validate(self.letters.len()),
            Subject::Boxes(boxes) => boxes.validate(self.letters.len()),
            Subject::Puzzle(text) => text.validate(&self.letters),
            Subject::Wreaths | Subject::Blackboards if self.letters.len() == 1 => Ok(()),
            Subject::Wreaths | Subject::Blackboards => Err(Invalid::new("this question has just one letter")),
        }
    }

    /// The `family` key, which is also the name of the command.
    pub fn family(&self) -> &'static str {
        match self.about {
            Subject::Tilings(_) | Subject::Boxes(_) => "tile",
            Subject::Wreaths => "wreath",
            Subject::Blackboards => "game",
            Subject::Puzzle(_) => "moves",
        }
    }

    /// The values that the question is about.
    pub fn domain(&self) -> Result<Formula, TooLarge> {
        match &self.about {
            Subject::Tilings(tilings) => tilings.domain(),
            Subject::Boxes(boxes) => boxes.domain(),
            Subject::Puzzle(text) => text.domain(),
            Subject::Wreaths | Subject::Blackboards => Linear::letter(0).at_least(1),
        }
    }

    /// The verdict that a theorem's condition is for, and then the other one.
    pub fn verdicts(&self) -> [Verdict; 2] {
        match &self.about {
            Subject::Puzzle(text) if text.is_game() => [Verdict::First, Verdict::Second],
            Subject::Tilings(_) | Subject::Boxes(_) | Subject::Wreaths | Subject::Puzzle(_) => {
                [Verdict::Possible, Verdict::Impossible]
            }
            Subject::Blackboards => [Verdict::First, Verdict::Second],
        }
    }
}

/// The answer for all values. Nothing here has been checked.
#[derive(Debug, Clone)]
pub struct Theorem {
    /// The question.
    pub question: Question,
    /// What the cases come to.
    pub conclusion: Conclusion,
    /// The statement: it holds in every case that has the first of the question's verdicts or is unknown,
    /// and in no case that has the second.
    pub condition: Formula,
    /// They divide the values.
    pub cases: Vec<Case>,
    /// The arithmetic that all this rests on.
    pub derivation: Derivation,
}

/// Some of the values.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Case {
    /// Which they are.
    pub when: Formula,
    /// Whether those that an earlier case has are left out. If not, there must be none.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub otherwise: bool,
    /// One of them. Only a case that is unknown may lack it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub example: Option<Vec<i64>>,
    /// The verdict for them all.
    pub verdict: Verdict,
    /// Its proof, unless it is unknown.
    pub proof: Option<Proof>,
}

/// A refutation for each obligation, in the order that the checker states them.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Derivation {
    /// A digest of the theorem that it was found for. The checker does not read it.
    #[serde(rename = "for")]
    pub digest: String,
    /// The refutations.
    pub refutations: Vec<Refutation>,
}

/// The word that opens an answer.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase", expecting = "a verdict, or `depends`")]
pub enum Conclusion {
    /// Two values are proved to have different verdicts.
    Depends,
    /// All values have this verdict. It is `unknown` if some may have another.
    #[serde(untagged)]
    All(Verdict),
}

impl Conclusion {
    /// What some cases come to.
    pub fn of(cases: &[Case]) -> Self {
        let mut proved = cases.iter().map(|case| case.verdict).filter(|&verdict| verdict != Verdict::Unknown);
        match proved.next() {
            Some(first) if proved.any(|other| other != first) => Self::Depends,
            Some(first) if cases.iter().all(|case| case.verdict == first) => Self::All(first),
            _ => Self::All(Verdict::Unknown),
        }
    }
}

impl fmt::Display for Conclusion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Depends => f.pad("depends"),
            Self::All(verdict) => verdict.fmt(f),
        }
    }
}

impl Theorem {
    /// Whether no case is unknown.
    pub fn is_complete(&self) -> bool {
        self.cases.iter().all(|case| case.verdict != Verdict::Unknown)
    }

    /// The case that some values fall in, unless they are outside the question.
    pub fn case_at(&self, values: &[i64]) -> Result<Option<&Case>, TooLarge> {
        if !self.question.domain()?.holds(values)? {
            return Ok(None);
        }
        for case in &self.cases {
            if case.when.holds(values)? {
                return Ok(Some(case));
            }
        }
        Ok(None)
    }
}
