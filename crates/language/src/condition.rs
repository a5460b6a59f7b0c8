//! Statements about affine forms, and ranges of integers.

use crate::{Form, TooLarge};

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
        if self.low == self.high { self.low } else { None }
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
    crate::junctions!();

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
