//! Polynomials with rational coefficients, and statements about their signs.

use std::collections::BTreeMap;

use impasse_puzzle::moves::{Exact, Operation};

/// A product of atoms, which are sorted and may repeat.
pub type Monomial = Vec<u32>;

/// The coefficient, never 0, of each monomial.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Polynomial(BTreeMap<Monomial, Exact>);

impl Polynomial {
    /// A constant.
    pub fn number(number: impl Into<Exact>) -> Self {
        Self::term(Vec::new(), number.into())
    }

    /// One atom.
    pub fn atom(atom: u32) -> Self {
        Self::term(vec![atom], Exact::ONE)
    }

    /// A multiple of a monomial.
    pub fn term(monomial: Monomial, times: Exact) -> Self {
        Self((times != Exact::ZERO).then_some((monomial, times)).into_iter().collect())
    }

    /// Its terms, the constant first.
    pub fn terms(&self) -> impl DoubleEndedIterator<Item = (&Monomial, &Exact)> + ExactSizeIterator + Clone {
        self.0.iter()
    }

    /// The atoms of each term in turn.
    pub fn atoms(&self) -> impl Iterator<Item = u32> + '_ {
        self.0.keys().flatten().copied()
    }

    /// The coefficient of a monomial.
    pub fn coefficient(&self, monomial: &[u32]) -> Exact {
        self.0.get(monomial).map_or(Exact::ZERO, Exact::clone)
    }

    /// Its value, if it has no atom.
    pub fn as_number(&self) -> Option<Exact> {
        self.atoms().next().is_none().then(|| self.coefficient(&[]))
    }

    /// The atom that it is, if it is just one.
    pub fn as_atom(&self) -> Option<u32> {
        self.atoms().next().filter(|&atom| *self == Self::atom(atom))
    }

    /// Whether it is 0.
    pub fn is_zero(&self) -> bool {
        self.0.is_empty()
    }

    /// Adds a multiple of another.
    pub fn add(&mut self, times: &Exact, other: &Self) {
        for (monomial, coefficient) in &other.0 {
            let sum = &self.coefficient(monomial) + &(coefficient * times);
            if sum == Exact::ZERO {
                self.0.remove(monomial);
            } else {
                self.0.insert(monomial.clone(), sum);
            }
        }
    }

    /// This plus a multiple of another.
    #[must_use]
    pub fn plus(&self, times: i64, other: &Self) -> Self {
        let mut sum = self.clone();
        sum.add(&times.into(), other);
        sum
    }

    /// This less a number.
    #[must_use]
    pub fn less(&self, number: i64) -> Self {
        self.plus(-1, &Self::number(number))
    }

    /// A multiple of this.
    #[must_use]
    pub fn scaled(&self, times: impl Into<Exact>) -> Self {
        let mut multiple = Self::default();
        multiple.add(&times.into(), self);
        multiple
    }

    /// The product, multiplied out.
    #[must_use]
    pub fn times(&self, other: &Self) -> Self {
        let mut product = Self::default();
        for (one, times) in &self.0 {
            for (another, by) in &other.0 {
                let mut monomial = [one.as_slice(), another].concat();
                monomial.sort_unstable();
                product.add(times, &Self::term(monomial, by.clone()));
            }
        }
        product
    }

    /// The least positive number by which it has whole coefficients.
    pub(super) fn denominator(&self) -> Exact {
        let fractions = self.0.values().filter(|times| !times.is_whole());
        fractions
            .fold(Exact::ONE, |all, times| all.apply(Operation::Lcm, &times.denominator()).unwrap_or(all))
    }
}

/// A statement about polynomials.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Premise {
    /// The polynomial has this sign.
    Is(Sign, Polynomial),
    /// All of these hold.
    All(Vec<Premise>),
    /// At least one of these holds.
    Any(Vec<Premise>),
}

/// What may be said of a number.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sign {
    /// It is 0.
    Zero,
    /// It is not 0.
    NotZero,
    /// It is at least 0.
    NotNegative,
    /// It is above 0.
    Positive,
}

impl Sign {
    pub(super) fn holds(self, number: &Exact) -> bool {
        match self {
            Self::Zero => *number == Exact::ZERO,
            Self::NotZero => *number != Exact::ZERO,
            Self::NotNegative => *number >= Exact::ZERO,
            Self::Positive => *number > Exact::ZERO,
        }
    }

    /// That a polynomial has this sign. Of an equation, one multiple is kept.
    pub fn of(self, polynomial: Polynomial) -> Premise {
        let is_turned = matches!(self, Self::Zero | Self::NotZero)
            && polynomial.terms().next_back().is_some_and(|(_, times)| *times < Exact::ZERO);
        match polynomial.as_number() {
            Some(number) => Premise::constant(self.holds(&number)),
            None if is_turned => Premise::Is(self, polynomial.scaled(-1)),
            None => Premise::Is(self, polynomial),
        }
    }
}

impl Premise {
    impasse_puzzle::moves::junctions!();

    /// That two are equal.
    pub fn equal(one: &Polynomial, other: &Polynomial) -> Self {
        Sign::Zero.of(one.plus(-1, other))
    }

    /// That the first is not above the second.
    pub fn at_most(lesser: &Polynomial, greater: &Polynomial) -> Self {
        Sign::NotNegative.of(greater.plus(-1, lesser))
    }

    /// That where this holds, another does.
    #[must_use]
    pub fn implies(&self, consequence: Self) -> Self {
        Self::any([self.negated(), consequence])
    }

    /// The opposite statement.
    #[must_use]
    pub fn negated(&self) -> Self {
        match self {
            Self::Is(Sign::Zero, polynomial) => Self::Is(Sign::NotZero, polynomial.clone()),
            Self::Is(Sign::NotZero, polynomial) => Self::Is(Sign::Zero, polynomial.clone()),
            Self::Is(Sign::NotNegative, polynomial) => Self::Is(Sign::Positive, polynomial.scaled(-1)),
            Self::Is(Sign::Positive, polynomial) => Self::Is(Sign::NotNegative, polynomial.scaled(-1)),
            Self::All(parts) => Self::Any(parts.iter().map(Self::negated).collect()),
            Self::Any(parts) => Self::All(parts.iter().map(Self::negated).collect()),
        }
    }

    /// Every polynomial in it.
    pub fn polynomials(&self) -> Vec<&Polynomial> {
        match self {
            Self::Is(_, polynomial) => vec![polynomial],
            Self::All(parts) | Self::Any(parts) => parts.iter().flat_map(Self::polynomials).collect(),
        }
    }
}
