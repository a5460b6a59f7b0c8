//! One move with every binder expanded: its guard, the values that it works out, and what it changes.

use std::collections::BTreeSet;

use crate::{Condition, FIRST_LOCAL, Form, Span, TooLarge};

/// One instance of a `move` statement.
#[derive(Debug, Clone)]
pub struct Rule {
    /// Which statement, from 0.
    pub statement: usize,
    /// What tells it from the other instances: the values of its binders, then where its pattern lies.
    pub with: Vec<i64>,
    /// The binders in words, such as `i = 3, j = 4`.
    pub binding: String,
    /// When it is allowed, apart from the ranges of the cells.
    pub guard: Test,
    /// The new value of each cell that it sets, in terms of the old position; sorted.
    pub updates: Vec<(u32, Form)>,
    /// What it does to the contents.
    pub rewrite: Option<Rewrite>,
}

/// A change to the contents of a position. Where it applies is given by the first chosen locals.
#[derive(Debug, Clone, Hash)]
pub enum Rewrite {
    /// Replaces the whole word. The length of each name's text is chosen.
    Word {
        /// How many names there are.
        names: usize,
        /// What the word must be.
        from: Vec<Piece>,
        /// What it becomes.
        to: Vec<Piece>,
    },
    /// Takes numbers from the bag, each of them chosen, and puts others in.
    Bag {
        /// How many are taken.
        taken: usize,
        /// What is put in.
        put: Vec<Form>,
    },
    /// Redraws cells of an unbounded board, from a chosen row and column. Each entry is the rows down,
    /// the columns across, the symbol that must be there and the symbol that replaces it.
    Plane(Vec<[i64; 4]>),
}

/// Part of a word.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Piece {
    /// One letter.
    Letter(i64),
    /// The text that a name stands for.
    Name(usize),
}

/// A condition, with the values that it needs besides the cells.
#[derive(Debug, Clone, Hash)]
pub struct Test {
    /// The variables from [`FIRST_LOCAL`](super::FIRST_LOCAL) on. Each depends only on earlier ones.
    pub locals: Vec<Local>,
    /// The condition.
    pub condition: Condition,
}

/// A value that is not affine in the cells.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Local {
    /// Any integer that the player likes, under this name.
    Chosen(String),
    /// The result of an operation.
    Result(Operation, Form, Form),
    /// 1 if a condition holds, and else 0.
    Truth(Condition),
    /// A number read off the contents.
    Measure(Measure),
    /// How often a number is in the bag.
    Occurrences(Form),
}

impl Local {
    /// Whether it reads the word, the bag or the unbounded board.
    pub fn reads_contents(&self) -> bool {
        matches!(self, Self::Measure(_) | Self::Occurrences(_))
    }

    /// The forms that it is worked out from.
    pub fn forms(&self) -> Vec<&Form> {
        match self {
            Self::Result(_, left, right) => vec![left, right],
            Self::Truth(condition) => condition.forms(),
            Self::Occurrences(number) => vec![number],
            Self::Chosen(_) | Self::Measure(_) => Vec::new(),
        }
    }

    /// The same, worked out from other forms.
    pub fn mapped(&self, map: &dyn Fn(&Form) -> Result<Form, TooLarge>) -> Result<Self, TooLarge> {
        Ok(match self {
            Self::Result(operation, left, right) => Self::Result(*operation, map(left)?, map(right)?),
            Self::Truth(condition) => Self::Truth(condition.mapped(map)?),
            Self::Occurrences(number) => Self::Occurrences(map(number)?),
            Self::Chosen(_) | Self::Measure(_) => self.clone(),
        })
    }
}

impl Rule {
    /// The cells that it reads or sets.
    pub fn cells(&self) -> BTreeSet<u32> {
        let mut forms = self.guard.condition.forms();
        forms.extend(self.updates.iter().map(|(_, form)| form));
        forms.extend(self.guard.locals.iter().flat_map(Local::forms));
        if let Some(Rewrite::Bag { put, .. }) = &self.rewrite {
            forms.extend(put);
        }
        let read = forms.into_iter().flat_map(|form| &form.terms).map(|&(variable, _)| variable);
        read.filter(|&variable| variable < FIRST_LOCAL)
            .chain(self.updates.iter().map(|&(cell, _)| cell))
            .collect()
    }
}

/// Arithmetic on two numbers.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Operation {
    /// The product.
    Times,
    /// The quotient, rounded down.
    Quotient,
    /// What that quotient leaves.
    Remainder,
    /// The lesser.
    Min,
    /// The greater.
    Max,
    /// The greatest common divisor.
    Gcd,
    /// The sum in binary without carrying.
    Xor,
    /// The least common multiple.
    Lcm,
    /// The sum of the decimal digits of the first.
    DigitSum,
    /// How often the second divides the first, which is not 0.
    Multiplicity,
    /// The exact quotient. Only a puzzle with fractions has it.
    Ratio,
    /// -1, 0 or 1 as the first is less, the same or greater. Fractions are compared by this whole number.
    Compare,
}

/// A number read off the contents of a position.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Measure {
    /// How many letters, numbers or symbols lie within a span.
    Count(Span),
    /// How many numbers of the bag leave this remainder, on division by this positive number.
    Congruent(i64, i64),
    /// The sum of the bag.
    Sum,
    /// 1 if all numbers of the bag are equal, and else 0.
    AllEqual,
    /// 1 if the contents are these, and else 0.
    Is(Vec<i64>),
    /// The symbol at a row and column of an unbounded board.
    At(i64, i64),
    /// 1 if no two numbers of the bag are equal, and else 0.
    AllDifferent,
    /// A term for each number of the bag, combined.
    Fold(Box<Fold>),
    /// 1 if no move is allowed, and else 0. It reads the cells too, and only a question has it.
    Stuck,
}

/// A term for each number of the bag, and how the terms are combined.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Fold {
    /// `None` adds them up.
    pub operation: Option<Operation>,
    /// Locals of its own, which read no cell. The first is the number.
    pub locals: Vec<Local>,
    /// The term.
    pub term: Form,
}

impl Fold {
    /// What no terms come to. The least and the greatest of none are 0, on which nothing rests.
    pub fn of_none(&self) -> i64 {
        matches!(self.operation, Some(Operation::Times | Operation::Lcm)).into()
    }
}
