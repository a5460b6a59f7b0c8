//! Affine forms in integer variables, and conditions on them. No arithmetic here can wrap.

use num_integer::Integer;

/// Variables below this are cells; this one is the first [`Local`](super::Local) of a move or goal.
pub const FIRST_LOCAL: u32 = 1 << 30;

/// A number passed 64 bits, or a piece of work passed its limit. Nothing may be concluded.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct TooLarge;

/// A constant plus multiples of variables.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Form {
    /// Each variable with its coefficient: sorted, and none 0.
    pub terms: Vec<(u32, i64)>,
    /// The constant.
    pub constant: i64,
}

impl Form {
    /// A constant.
    pub fn number(constant: i64) -> Self {
        Self { terms: Vec::new(), constant }
    }

    /// One variable.
    pub fn variable(variable: u32) -> Self {
        Self { terms: vec![(variable, 1)], constant: 0 }
    }

    /// The sum of the first variables, each times its weight.
    pub fn weighted(weights: &[i64]) -> Self {
        let terms = (0..).zip(weights.iter().copied()).filter(|&(_, weight)| weight != 0);
        Self { terms: terms.collect(), constant: 0 }
    }

    /// The form with these terms, which may repeat and be in any order.
    pub fn of(mut terms: Vec<(u32, i64)>, constant: i64) -> Result<Self, TooLarge> {
        terms.sort_by_key(|&(variable, _)| variable);
        let mut merged: Vec<(u32, i64)> = Vec::with_capacity(terms.len());
        for (variable, times) in terms {
            match merged.last_mut() {
                Some((last, sum)) if *last == variable => *sum = sum.checked_add(times).ok_or(TooLarge)?,
                _ => merged.push((variable, times)),
            }
        }
        merged.retain(|&(_, times)| times != 0);
        // Every number then has a negative.
        let fits = constant != i64::MIN && merged.iter().all(|&(_, times)| times != i64::MIN);
        fits.then_some(Self { terms: merged, constant }).ok_or(TooLarge)
    }

    /// The sum of multiples of forms.
    pub fn sum<'a>(parts: impl IntoIterator<Item = (i64, &'a Self)>) -> Result<Self, TooLarge> {
        let (mut terms, mut constant) = (Vec::new(), 0_i64);
        for (factor, form) in parts {
            for &(variable, times) in &form.terms {
                terms.push((variable, times.checked_mul(factor).ok_or(TooLarge)?));
            }
            let part = form.constant.checked_mul(factor);
            constant = part.and_then(|part| constant.checked_add(part)).ok_or(TooLarge)?;
        }
        Self::of(terms, constant)
    }

    /// This plus a multiple of another.
    pub fn plus(&self, times: i64, other: &Self) -> Result<Self, TooLarge> {
        Self::sum([(1, self), (times, other)])
    }

    /// This less a number.
    pub fn less(&self, number: i64) -> Result<Self, TooLarge> {
        self.plus(-1, &Self::number(number))
    }

    /// A multiple of this.
    pub fn times(&self, factor: i64) -> Result<Self, TooLarge> {
        Self::sum([(factor, self)])
    }

    /// The product with another, if one of them is a constant.
    pub fn product(&self, other: &Self) -> Option<Self> {
        let scaled = other.as_number().map(|factor| self.times(factor));
        scaled.or_else(|| self.as_number().map(|factor| other.times(factor)))?.ok()
    }

    /// The same with some forms, one in place of each variable.
    pub fn at(&self, forms: &[Self]) -> Result<Self, TooLarge> {
        let constant = Self::number(self.constant);
        let terms = self.terms.iter().map(|&(variable, times)| Some((times, forms.get(variable as usize)?)));
        let terms: Vec<_> = terms.collect::<Option<_>>().ok_or(TooLarge)?;
        Self::sum(terms.into_iter().chain([(1, &constant)]))
    }

    /// Its value, if it has no variable.
    pub fn as_number(&self) -> Option<i64> {
        self.terms.is_empty().then_some(self.constant)
    }

    /// The variable that it is, if it is just one.
    pub fn as_variable(&self) -> Option<u32> {
        match (self.terms.as_slice(), self.constant) {
            (&[(variable, 1)], 0) => Some(variable),
            _ => None,
        }
    }

    /// The coefficient of a variable.
    pub fn coefficient(&self, variable: u32) -> i64 {
        let place = self.terms.binary_search_by_key(&variable, |&(other, _)| other);
        place.ok().and_then(|place| self.terms.get(place)).map_or(0, |&(_, times)| times)
    }

    /// The greatest common divisor of the coefficients and `modulus`: the step between its values.
    pub fn step(&self, modulus: i64) -> i64 {
        self.terms.iter().fold(modulus, |step, (_, times)| step.gcd(times))
    }

    /// Whether it is a multiple of `modulus` whatever its variables are; for 0, whether it is 0.
    pub fn vanishes(&self, modulus: i64) -> bool {
        self.step(modulus).gcd(&self.constant) == modulus
    }

    /// Whether it is 0 for some integer values of its variables.
    pub fn can_vanish(&self) -> bool {
        let step = self.step(0);
        step.gcd(&self.constant) == step
    }

    /// The variable and the value that make it 0, if it is a variable or its negative, plus a constant.
    pub fn root(&self) -> Option<(u32, i64)> {
        match *self.terms.as_slice() {
            [(variable, sign @ (1 | -1))] => Some((variable, self.constant.checked_mul(-sign)?)),
            _ => None,
        }
    }

    /// Its value, given those of the cells and of the locals.
    #[inline]
    pub fn value(&self, cells: &[i64], locals: &[i64]) -> Result<i64, TooLarge> {
        let mut sum = self.constant;
        for &(variable, times) in &self.terms {
            let value = match variable.checked_sub(FIRST_LOCAL) {
                Some(local) => locals.get(local as usize),
                None => cells.get(variable as usize),
            };
            sum = value.and_then(|value| sum.checked_add(value.checked_mul(times)?)).ok_or(TooLarge)?;
        }
        if sum == i64::MIN { Err(TooLarge) } else { Ok(sum) }
    }
}

/// The integers between two ends, either of which may be missing.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Span {
    /// The least.
    pub low: Option<i64>,
    /// The greatest.
    pub high: Option<i64>,
}

impl Span {
    /// The integers from 0 up.
    pub const COUNT: Self = Self { low: Some(0), high: None };

    /// From `low` to `high`, with both.
    pub fn between(low: i64, high: i64) -> Self {
        Self { low: Some(low), high: Some(high) }
    }

    /// Whether it holds a number.
    #[inline]
    pub fn contains(self, value: i64) -> bool {
        self.low.is_none_or(|low| low <= value) && self.high.is_none_or(|high| value <= high)
    }

    /// Its one member, if it has just one.
    pub fn fixed(self) -> Option<i64> {
        self.low.filter(|_| self.low == self.high)
    }

    /// Its greatest member less its least.
    pub fn width(self) -> Option<i64> {
        self.high?.checked_sub(self.low?)
    }

    /// That a form lies within it.
    pub fn holds(self, form: &Form) -> Result<Condition, TooLarge> {
        if let Some(value) = self.fixed() {
            return Ok(Condition::zero(form.less(value)?));
        }
        let above = self.low.map(|low| form.less(low)).transpose()?;
        let below = self.high.map(|high| Form::number(high).plus(-1, form)).transpose()?;
        Ok(Condition::all(above.into_iter().chain(below).map(Condition::not_negative)))
    }
}

/// A statement about variables.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Condition {
    /// The form is 0.
    Zero(Form),
    /// The form is not 0.
    NotZero(Form),
    /// The form is at least 0.
    NotNegative(Form),
    /// All of these hold.
    All(Vec<Condition>),
    /// At least one of these holds.
    Any(Vec<Condition>),
}

impl Condition {
    /// What always holds, or what never does.
    pub fn constant(truth: bool) -> Self {
        if truth { Self::All(Vec::new()) } else { Self::Any(Vec::new()) }
    }

    /// Its truth, if it is written as a constant.
    pub fn as_constant(&self) -> Option<bool> {
        match self {
            Self::All(parts) if parts.is_empty() => Some(true),
            Self::Any(parts) if parts.is_empty() => Some(false),
            _ => None,
        }
    }

    /// That a form is 0.
    pub fn zero(form: Form) -> Self {
        form.as_number().map_or(Self::Zero(form), |number| Self::constant(number == 0))
    }

    /// That a form is at least 0.
    pub fn not_negative(form: Form) -> Self {
        form.as_number().map_or(Self::NotNegative(form), |number| Self::constant(number >= 0))
    }

    /// That a variable has a value.
    pub fn is(variable: u32, value: i64) -> Result<Self, TooLarge> {
        Ok(Self::Zero(Form::variable(variable).less(value)?))
    }

    /// The conjunction, flattened.
    pub fn all(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::joined(parts, true)
    }

    /// The disjunction, flattened.
    pub fn any(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::joined(parts, false)
    }

    /// The conjunction if `every`, and else the disjunction.
    pub fn joined(parts: impl IntoIterator<Item = Self>, every: bool) -> Self {
        let mut kept = Vec::new();
        for part in parts {
            match (part, every) {
                (Self::All(inner), true) | (Self::Any(inner), false) => kept.extend(inner),
                (part, _) if part.as_constant().is_some() => return part,
                (part, _) => kept.push(part),
            }
        }
        match <[Self; 1]>::try_from(kept) {
            Ok([only]) => only,
            Err(kept) if every => Self::All(kept),
            Err(kept) => Self::Any(kept),
        }
    }

    /// The opposite statement.
    pub fn negated(&self) -> Result<Self, TooLarge> {
        let each = |parts: &[Self]| parts.iter().map(Self::negated).collect::<Result<_, _>>();
        Ok(match self {
            Self::Zero(form) => Self::NotZero(form.clone()),
            Self::NotZero(form) => Self::Zero(form.clone()),
            Self::NotNegative(form) => Self::NotNegative(Form::number(-1).plus(-1, form)?),
            Self::All(parts) => Self::Any(each(parts)?),
            Self::Any(parts) => Self::All(each(parts)?),
        })
    }

    /// The same statement about other forms.
    pub fn mapped(&self, map: &dyn Fn(&Form) -> Result<Form, TooLarge>) -> Result<Self, TooLarge> {
        let each = |parts: &[Self]| parts.iter().map(|part| part.mapped(map)).collect::<Result<Vec<_>, _>>();
        Ok(match self {
            Self::Zero(form) => Self::zero(map(form)?),
            Self::NotZero(form) => Self::zero(map(form)?).negated()?,
            Self::NotNegative(form) => Self::not_negative(map(form)?),
            Self::All(parts) => Self::all(each(parts)?),
            Self::Any(parts) => Self::any(each(parts)?),
        })
    }

    /// The statements that it is the conjunction of.
    pub fn conjuncts(&self) -> &[Self] {
        match self {
            Self::All(parts) => parts,
            other => std::slice::from_ref(other),
        }
    }

    /// Its conjuncts, and theirs, down to statements that are no conjunctions.
    pub fn flattened(&self) -> Vec<&Self> {
        match self {
            Self::All(parts) => parts.iter().flat_map(Self::flattened).collect(),
            other => vec![other],
        }
    }

    /// Every form in it.
    pub fn forms(&self) -> Vec<&Form> {
        match self {
            Self::Zero(form) | Self::NotZero(form) | Self::NotNegative(form) => vec![form],
            Self::All(parts) | Self::Any(parts) => parts.iter().flat_map(Self::forms).collect(),
        }
    }

    /// Its truth, given the values of the cells and of the locals.
    pub fn holds(&self, cells: &[i64], locals: &[i64]) -> Result<bool, TooLarge> {
        let (parts, every) = match self {
            Self::Zero(form) => return Ok(form.value(cells, locals)? == 0),
            Self::NotZero(form) => return Ok(form.value(cells, locals)? != 0),
            Self::NotNegative(form) => return Ok(form.value(cells, locals)? >= 0),
            Self::All(parts) => (parts, true),
            Self::Any(parts) => (parts, false),
        };
        for part in parts {
            if part.holds(cells, locals)? != every {
                return Ok(!every);
            }
        }
        Ok(every)
    }
}
