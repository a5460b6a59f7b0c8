//! Statements about the letters of a question.

use serde::{Deserialize, Serialize};

use crate::moves::{Form, TooLarge};

/// A constant plus multiples of the letters. In JSON it is the constant, and then each letter's coefficient.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "Vec<i64>", into = "Vec<i64>")]
pub struct Linear(pub Form);

impl TryFrom<Vec<i64>> for Linear {
    type Error = &'static str;

    fn try_from(numbers: Vec<i64>) -> Result<Self, Self::Error> {
        let (&constant, coefficients) = numbers.split_first().ok_or("a sum needs at least its constant")?;
        Form::of(Form::weighted(coefficients).terms, constant)
            .map(Self)
            .map_err(|TooLarge| "a number is too large")
    }
}

impl From<Linear> for Vec<i64> {
    fn from(Linear(form): Linear) -> Self {
        let letters = form.terms.last().map_or(0, |&(last, _)| last + 1);
        [form.constant].into_iter().chain((0..letters).map(|letter| form.coefficient(letter))).collect()
    }
}

impl Linear {
    /// A constant.
    pub fn number(value: i64) -> Self {
        Self(Form::number(value))
    }

    /// One letter.
    pub fn letter(letter: u32) -> Self {
        Self(Form::variable(letter))
    }

    /// This less another, and less a number.
    pub fn minus(&self, other: &Self, number: i64) -> Result<Self, TooLarge> {
        Ok(Self(self.0.plus(-1, &other.0)?.less(number)?))
    }

    /// The same with some sums, one in place of each letter.
    pub fn of(&self, sums: &[Form]) -> Result<Self, TooLarge> {
        self.0.at(sums).map(Self)
    }

    /// Whether it has only the first so many letters.
    pub fn is_within(&self, letters: usize) -> bool {
        self.0.terms.iter().all(|&(letter, _)| (letter as usize) < letters)
    }

    /// Its value.
    pub fn at(&self, values: &[i64]) -> Result<i128, TooLarge> {
        let mut sum = i128::from(self.0.constant);
        for &(letter, times) in &self.0.terms {
            let value = values.get(letter as usize).ok_or(TooLarge)?;
            sum = sum.checked_add(i128::from(*value) * i128::from(times)).ok_or(TooLarge)?;
        }
        Ok(sum)
    }

    /// That it is a number.
    pub fn is(&self, value: i64) -> Result<Formula, TooLarge> {
        Ok(Formula::Zero(Self(self.0.less(value)?)).folded())
    }

    /// That it is at least a number.
    pub fn at_least(&self, least: i64) -> Result<Formula, TooLarge> {
        Ok(Formula::NotNegative(Self(self.0.less(least)?)).folded())
    }

    /// That it leaves the same remainder as a number does.
    pub fn leaves(&self, remainder: i64, modulus: u32) -> Result<Formula, TooLarge> {
        let of = Self(Form { constant: 0, ..self.0.clone() });
        let leaves =
            remainder.checked_sub(self.0.constant).and_then(|rest| rest.checked_rem_euclid(modulus.into()));
        Ok(Formula::Remainder { of: vec![of], modulus, leaves: leaves.ok_or(TooLarge)? as u32 }.folded())
    }
}

/// A statement about the letters.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Formula {
    /// The sum is 0.
    Zero(Linear),
    /// The sum is at least 0.
    NotNegative(Linear),
    /// A product of sums leaves a remainder.
    Remainder {
        /// The factors.
        of: Vec<Linear>,
        /// The divisor.
        modulus: u32,
        /// The remainder, from 0 to just below the divisor.
        leaves: u32,
    },
    /// In binary, each place of these sums holds an even number of ones: their xor is 0.
    Balanced(Vec<Linear>),
    /// This is false.
    Not(Box<Formula>),
    /// All of these hold.
    All(Vec<Formula>),
    /// At least one of these holds.
    Any(Vec<Formula>),
}

fn without_repeats(parts: &mut Vec<Formula>) {
    let mut seen = std::collections::BTreeSet::new();
    parts.retain(|part| seen.insert(part.clone()));
}

impl Formula {
    crate::moves::junctions!(without_repeats);

    /// The same, or a constant if it is one comparison that does not depend on the letters.
    pub fn folded(self) -> Self {
        match self {
            Self::Remainder { modulus: 1, leaves: 0, .. } => Self::constant(true),
            comparison => comparison.holds(&[]).map_or(comparison, Self::constant),
        }
    }

    /// The opposite statement.
    pub fn negated(&self) -> Self {
        match self {
            Self::Not(inner) => (**inner).clone(),
            Self::All(parts) if parts.is_empty() => Self::constant(false),
            Self::Any(parts) if parts.is_empty() => Self::constant(true),
            other => Self::Not(Box::new(other.clone())),
        }
    }

    /// The same statement of some sums, one in place of each letter.
    pub fn of(&self, sums: &[Form]) -> Result<Self, TooLarge> {
        let each = |parts: &[Self]| parts.iter().map(|part| part.of(sums)).collect::<Result<Vec<_>, _>>();
        let all = |own: &[Linear]| own.iter().map(|sum| sum.of(sums)).collect::<Result<Vec<_>, _>>();
        Ok(match self {
            Self::Zero(sum) => sum.of(sums)?.is(0)?,
            Self::NotNegative(sum) => sum.of(sums)?.at_least(0)?,
            Self::Remainder { of, modulus, leaves } => match all(of)?.as_slice() {
                [only] if leaves < modulus => only.leaves((*leaves).into(), *modulus)?,
                of => Self::Remainder { of: of.to_vec(), modulus: *modulus, leaves: *leaves }.folded(),
            },
            Self::Balanced(own) => Self::Balanced(all(own)?).folded(),
            Self::Not(inner) => inner.of(sums)?.negated(),
            Self::All(parts) => Self::all(each(parts)?),
            Self::Any(parts) => Self::any(each(parts)?),
        })
    }

    /// The comparisons that it is made of.
    pub fn atoms(&self) -> Vec<&Self> {
        match self {
            Self::Not(inner) => inner.atoms(),
            Self::All(parts) | Self::Any(parts) => parts.iter().flat_map(Self::atoms).collect(),
            atom => vec![atom],
        }
    }

    /// Its truth.
    pub fn holds(&self, values: &[i64]) -> Result<bool, TooLarge> {
        let (parts, every) = match self {
            Self::Zero(sum) => return Ok(sum.at(values)? == 0),
            Self::NotNegative(sum) => return Ok(sum.at(values)? >= 0),
            Self::Balanced(sums) => {
                return Ok(sums.iter().try_fold(0, |xor, sum| Ok::<_, TooLarge>(xor ^ sum.at(values)?))? == 0);
            }
            Self::Not(inner) => return Ok(!inner.holds(values)?),
            Self::Remainder { of, modulus, leaves } => {
                let reduced = |number: i128| number.checked_rem_euclid((*modulus).into()).ok_or(TooLarge);
                let mut product = reduced(1)?;
                for factor in of {
                    product = reduced(product * reduced(factor.at(values)?)?)?;
                }
                return Ok(product == i128::from(*leaves));
            }
            Self::All(parts) => (parts, true),
            Self::Any(parts) => (parts, false),
        };
        for part in parts {
            if part.holds(values)? != every {
                return Ok(!every);
            }
        }
        Ok(every)
    }
}
