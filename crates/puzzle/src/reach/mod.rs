//! The `reach` family.

mod piece;

pub use piece::{MAX_LEAP, Piece};
use serde::{Deserialize, Serialize};

use crate::{Family, InputError, NothingComputed};

/// A question.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Puzzle {}

/// A proof.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Proof {}

impl Family for Puzzle {
    const NAME: &'static str = "reach";
    type Proof = Proof;
    type Computed = NothingComputed;

    fn validate(&self) -> Result<(), InputError> {
        Err(InputError::new("this family is not built yet"))
    }
}
