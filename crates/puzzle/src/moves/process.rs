//! Proofs in the words of the language itself, as data: what is left, whether play must stop, and goals
//! from any start. `docs/certificates/processes.md` says why each is sound.

use serde::{Deserialize, Serialize};

use super::{Condition, Derivation, Exact, Form, Names, Played, System, Test, TooLarge};
use crate::Invalid;

/// The most positions of an exhaustion.
pub const MAX_POSITIONS: usize = 200_000;
/// The most facts and ranks of one list, and the most lists.
pub const MAX_FACTS: usize = 64;
/// The most plays of a proof.
pub const MAX_PLAYS: usize = 2_000;

/// What is shown of a process.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case", deny_unknown_fields)]
pub enum Proof {
    /// Plays that end in a goal. Nothing is said of other plays.
    Plays {
        /// The plays.
        plays: Vec<Play>,
    },
    /// Facts that every move keeps leave no goal but those with the values of the plays, or with worse ones.
    Facts {
        /// One for each value, in rising order.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        plays: Vec<Play>,
        /// One list that holds at the start; or else several, one of which holds after each first move.
        cases: Vec<Vec<Fact>>,
    },
    /// The positions that play can reach are walked through.
    Exhaustion {
        /// One for each value, in rising order.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        plays: Vec<Play>,
        /// How many there are.
        positions: usize,
    },
    /// Every move lowers a rank, and leaves the earlier ranks as they were, or lower.
    Monovariant {
        /// What is true of the start, and stays true.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        facts: Vec<Fact>,
        /// Quantities that move by at least 1 at a time towards their values, which no move changes.
        ranks: Vec<Fact>,
    },
    /// A play ends in a position that it has been in.
    Cycle {
        /// The play.
        play: Play,
        /// How many moves had been made then.
        from: usize,
    },
    /// A play leads to facts under which more moves can always be made.
    Endless {
        /// The play.
        play: Play,
        /// The facts.
        facts: Vec<Fact>,
        /// Moves that are allowed in turn wherever the facts hold, and that restore them. If there are none,
        /// every move keeps the facts, and some move is always allowed.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        repeat: Vec<Played>,
    },
}

impl Proof {
    /// The `kind` of each.
    pub const KINDS: [&str; 6] = ["plays", "facts", "exhaustion", "monovariant", "cycle", "endless"];

    /// Its plays that end in a goal.
    pub fn plays(&self) -> &[Play] {
        match self {
            Self::Plays { plays } | Self::Facts { plays, .. } | Self::Exhaustion { plays, .. } => plays,
            Self::Monovariant { .. } | Self::Cycle { .. } | Self::Endless { .. } => &[],
        }
    }
}

/// Why no solution of a plain goal is shorter than a path.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fewest {
    /// A proof about [the question of the fewest moves](super::Puzzle::asking_fewest_moves), less its play.
    pub proof: Proof,
    /// The arithmetic that it rests on.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub derivation: Option<Derivation>,
}

impl Fewest {
    /// The whole proof, unless it is of a kind that gives no bound, or has plays of its own.
    pub fn with_path(&self, moves: &[Played]) -> Option<Proof> {
        let mut proof = self.proof.clone();
        match &mut proof {
            Proof::Facts { plays, .. } | Proof::Exhaustion { plays, .. } if plays.is_empty() => {
                plays.push(Play {
                    value: Some((moves.len() as i64).into()),
                    start: Vec::new(),
                    moves: moves.to_vec(),
                });
                Some(proof)
            }
            _ => None,
        }
    }
}

/// Moves from a start.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Play {
    /// The value that is sought, where it ends.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub value: Option<Exact>,
    /// What each cell that is `any` starts as.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub start: Vec<Exact>,
    /// The moves, in order.
    pub moves: Vec<Played>,
}

/// A statement about a position, in the puzzle's own names.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fact {
    /// An expression, which has a value.
    pub quantity: String,
    /// How it compares.
    pub is: Relation,
    /// A number of any size, or an expression.
    pub value: String,
    /// If this is not 0, `equal` means that they differ by a multiple of it.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub modulus: i64,
}

fn is_zero(modulus: &i64) -> bool {
    *modulus == 0
}

/// How a quantity compares with a value.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Relation {
    /// It is the same.
    Equal,
    /// It is not less.
    AtLeast,
    /// It is not greater.
    AtMost,
}

/// An expression of a proof, compiled.
#[derive(Debug, Clone)]
pub struct Quantity {
    /// That it has a value.
    pub test: Test,
    /// The value, in the cells and the locals of the test, less `plus`.
    pub form: Form,
    /// What is added to the form.
    pub plus: Exact,
}

impl Quantity {
    /// Reads a number of any size, or an expression.
    pub fn read(system: &System, text: &str) -> Result<Self, Invalid> {
        if let Ok(plus) = text.parse() {
            let test = Test { locals: Vec::new(), condition: Condition::constant(true) };
            return Ok(Self { test, form: Form::default(), plus });
        }
        let read = Names::of(system).number(text);
        let (test, form) =
            read.map_err(|fault| Invalid::new(format!("a quantity does not read: {}", fault.message)))?;
        Ok(Self { test, form, plus: Exact::ZERO })
    }

    /// Its value in a position, if it has one.
    pub fn at(&self, system: &System, state: &[Exact]) -> Result<Option<Exact>, TooLarge> {
        Ok(system.exact_value(&self.test, &self.form, state)?.map(|value| &value + &self.plus))
    }
}

/// A [`Fact`], compiled.
#[derive(Debug, Clone)]
pub struct Comparison {
    /// What is compared.
    pub quantity: Quantity,
    /// How.
    pub is: Relation,
    /// With what.
    pub value: Quantity,
    /// 0 for none.
    pub modulus: i64,
}

impl Fact {
    /// That a quantity compares so with a value.
    pub fn new(quantity: impl Into<String>, is: Relation, value: impl ToString) -> Self {
        Self { quantity: quantity.into(), is, value: value.to_string(), modulus: 0 }
    }

    /// That a condition holds: it counts as 1.
    pub fn holds(condition: impl Into<String>) -> Self {
        Self::new(condition, Relation::AtLeast, 1)
    }

    /// The same, compiled.
    pub fn read(&self, system: &System) -> Result<Comparison, Invalid> {
        if self.modulus < 0 || (self.modulus != 0 && self.is != Relation::Equal) {
            return Err(Invalid::new("only `equal` takes a modulus, and that is positive"));
        }
        let (quantity, value) =
            (Quantity::read(system, &self.quantity)?, Quantity::read(system, &self.value)?);
        Ok(Comparison { quantity, is: self.is, value, modulus: self.modulus })
    }
}

impl Comparison {
    /// Whether it holds of a position.
    pub fn holds(&self, system: &System, state: &[Exact]) -> Result<bool, TooLarge> {
        let (Some(quantity), Some(value)) = (self.quantity.at(system, state)?, self.value.at(system, state)?)
        else {
            return Ok(false);
        };
        Ok(match (self.is, (&quantity - &value).over(&self.modulus.into())) {
            (Relation::Equal, Some(multiple)) => multiple.is_whole(),
            (Relation::Equal, None) => quantity == value,
            (Relation::AtLeast, _) => quantity >= value,
            (Relation::AtMost, _) => quantity <= value,
        })
    }
}
