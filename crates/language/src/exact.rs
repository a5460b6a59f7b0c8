//! Rational numbers of any size. One that is a 64-bit integer costs no more than that.

use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, Mul, Neg, Sub};
use std::str::FromStr;

use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::{BigRational, Ratio};
use serde::{Deserialize, Serialize};

use crate::{MAX_BITS, Operation, TooLarge};

/// A rational number. In JSON it is a string, such as `"7"` or `"1/3"`.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Exact(Held);

/// A number is `Large` only if it cannot be `Small`.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
enum Held {
    Small(i64),
    Large(Box<BigRational>),
}

impl Exact {
    /// 0.
    pub const ZERO: Self = Self(Held::Small(0));
    /// 1.
    pub const ONE: Self = Self(Held::Small(1));

    fn ratio(&self) -> BigRational {
        match &self.0 {
            Held::Small(number) => BigRational::from_integer((*number).into()),
            Held::Large(ratio) => (**ratio).clone(),
        }
    }

    /// The same, if it is an integer of 64 bits.
    pub fn small(&self) -> Option<i64> {
        if let Held::Small(number) = self.0 { Some(number) } else { None }
    }

    /// Whether it is an integer.
    pub fn is_whole(&self) -> bool {
        match &self.0 {
            Held::Small(_) => true,
            Held::Large(ratio) => ratio.is_integer(),
        }
    }

    /// Its denominator in lowest terms.
    pub fn denominator(&self) -> Self {
        self.ratio().denom().clone().into()
    }

    /// The binary digits of its numerator or its denominator, whichever has more.
    pub fn bits(&self) -> u64 {
        match &self.0 {
            Held::Small(number) => (64 - number.unsigned_abs().leading_zeros()).into(),
            Held::Large(ratio) => ratio.numer().bits().max(ratio.denom().bits()),
        }
    }

    /// The same, unless it is past the limit.
    pub fn limited(self) -> Result<Self, TooLarge> {
        if self.bits() <= MAX_BITS { Ok(self) } else { Err(TooLarge) }
    }

    /// The greatest integer that is not above it.
    #[must_use]
    pub fn floor(&self) -> Self {
        if self.is_whole() { self.clone() } else { self.ratio().floor().into() }
    }

    /// Its size.
    #[must_use]
    pub fn abs(&self) -> Self {
        self.clone().max(-self)
    }

    /// The exact quotient, unless the divisor is 0.
    pub fn over(&self, divisor: &Self) -> Option<Self> {
        match (self.small(), divisor.small()) {
            (_, Some(0)) => None,
            (Some(a), Some(b)) if a.checked_rem(b) == Some(0) => Some((a / b).into()),
            (Some(a), Some(b)) => {
                let (above, below) = Ratio::new(i128::from(a), i128::from(b)).into_raw();
                Some(BigRational::new_raw(above.into(), below.into()).into())
            }
            _ => Some((self.ratio() / divisor.ratio()).into()),
        }
    }

    /// The result of an operation. A division by 0 has none, nor has one on whole numbers that is given a fraction.
    pub fn apply(&self, operation: Operation, other: &Self) -> Option<Self> {
        let whole = |number: &Self| number.is_whole().then(|| number.ratio().to_integer());
        let floored = || match (self.small(), other.small()) {
            (Some(a), Some(b @ 1..)) => Some(a.div_euclid(b).into()),
            _ => Some(self.over(other)?.floor()),
        };
        Some(match operation {
            Operation::Times => self * other,
            Operation::Ratio => self.over(other)?,
            Operation::Quotient => floored()?,
            Operation::Remainder => self - &(&floored()? * other),
            Operation::Min => self.min(other).clone(),
            Operation::Max => self.max(other).clone(),
            Operation::Compare => (self.cmp(other) as i64).into(),
            Operation::Gcd => whole(self)?.gcd(&whole(other)?).into(),
            Operation::Lcm => whole(self)?.lcm(&whole(other)?).into(),
            Operation::Xor => (whole(self)? ^ whole(other)?).into(),
            Operation::Multiplicity => {
                let (number, base) = (whole(self)?, whole(other)?);
                let quotients = std::iter::successors(Some(number), |rest| Some(rest / &base));
                let is_defined = *self != Self::ZERO && *other > Self::ONE;
                is_defined
                    .then(|| quotients.take_while(|rest| rest.is_multiple_of(&base)).count() as i64)?
                    .into()
            }
            Operation::DigitSum => {
                whole(self)?.magnitude().to_radix_le(10).into_iter().map(i64::from).sum::<i64>().into()
            }
        })
    }

    /// The same within the limit, and 0 where there is none: the compiler sees to it that nothing rests on that.
    pub fn apply_or_zero(&self, operation: Operation, other: &Self) -> Result<Self, TooLarge> {
        self.apply(operation, other).unwrap_or(Self::ZERO).limited()
    }
}

impl Default for Exact {
    fn default() -> Self {
        Self::ZERO
    }
}

impl From<i64> for Exact {
    fn from(number: i64) -> Self {
        Self(Held::Small(number))
    }
}

impl From<bool> for Exact {
    fn from(truth: bool) -> Self {
        i64::from(truth).into()
    }
}

impl From<BigInt> for Exact {
    fn from(number: BigInt) -> Self {
        BigRational::from_integer(number).into()
    }
}

impl From<BigRational> for Exact {
    fn from(ratio: BigRational) -> Self {
        match i64::try_from(ratio.numer()) {
            Ok(number) if ratio.is_integer() => number.into(),
            _ => Self(Held::Large(Box::new(ratio))),
        }
    }
}

macro_rules! operators {
    ($($name:ident $method:ident $checked:ident),*) => {$(
        impl $name for &Exact {
            type Output = Exact;

            #[inline]
            fn $method(self, other: Self) -> Exact {
                match self.small().zip(other.small()).and_then(|(a, b)| a.$checked(b)) {
                    Some(result) => result.into(),
                    None => self.ratio().$method(other.ratio()).into(),
                }
            }
        }
    )*};
}

operators!(Add add checked_add, Sub sub checked_sub, Mul mul checked_mul);

impl Neg for &Exact {
    type Output = Exact;

    fn neg(self) -> Exact {
        &Exact::ZERO - self
    }
}

impl Ord for Exact {
    fn cmp(&self, other: &Self) -> Ordering {
        match (&self.0, &other.0) {
            (Held::Small(a), Held::Small(b)) => a.cmp(b),
            // Denominators are positive.
            (Held::Large(a), Held::Large(b)) => (a.numer() * b.denom()).cmp(&(b.numer() * a.denom())),
            _ => self.ratio().cmp(&other.ratio()),
        }
    }
}

impl PartialOrd for Exact {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Exact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.ratio().fmt(f)
    }
}

impl FromStr for Exact {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let ratio = (text.len() as u64 <= MAX_BITS).then(|| text.parse::<BigRational>().ok()).flatten();
        let number = ratio.and_then(|ratio| Self::from(ratio).limited().ok());
        number.ok_or_else(|| {
            format!("a number is written as \"7\" or \"1/3\", and has at most {MAX_BITS} bits")
        })
    }
}

impl TryFrom<String> for Exact {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Exact> for String {
    fn from(number: Exact) -> Self {
        number.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn small_fractions_are_divided_and_ordered_as_large_ones_are() {
        let numbers = [i64::MIN, -6, -4, -1, 1, 3, 4, 6, i64::MAX];
        let pairs = numbers.iter().flat_map(|&above| numbers.map(|below| (above, below)));
        let both = Vec::from_iter(pairs.map(|(above, below)| {
            (Exact::from(above).over(&below.into()), BigRational::new(above.into(), below.into()))
        }));
        for (exact, ratio) in &both {
            assert_eq!(exact.as_ref().map(Exact::to_string), Some(ratio.to_string()));
            assert!(both.iter().all(|(other, its_ratio)| exact.cmp(other) == ratio.cmp(its_ratio)));
        }
    }
}
