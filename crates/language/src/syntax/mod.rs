//! From text to syntax. Every node keeps its slice of the text, for errors to point at.

mod counting;
mod expression;
mod row;
mod statement;
mod tokens;

pub(super) use counting::counted;
pub(super) use row::is_uniform_row;
pub(super) use statement::{formula, has_fractions, lines, quoted, story};

use crate::{Aim, Ending, Fault, Player};

pub(super) type Read<'a, T> = Result<T, Fault<'a>>;

/// A value or a condition.
#[derive(Debug)]
pub(super) struct Expression<'a> {
    pub text: &'a str,
    pub node: Node<'a>,
}

#[derive(Debug)]
pub(super) enum Node<'a> {
    Number(i64),
    Name,
    /// What is between quotes.
    Text(&'a str),
    Index(&'a str, Vec<Expression<'a>>),
    Call(&'a str, Vec<Expression<'a>>),
    /// A call such as `sum(a[i] for i in 0..3)`.
    Over(&'a str, Box<Expression<'a>>, Box<Binders<'a>>),
    /// Brackets around one expression, or around several with commas.
    Tuple(Vec<Expression<'a>>),
    /// Items side by side.
    List(Vec<Expression<'a>>),
    /// A `/` between two items of a list, and whether white space is beside it. Its text takes in both.
    RowEnd {
        spaced: bool,
    },
    Range(Box<Expression<'a>>, Box<Expression<'a>>),
    /// Terms, each with its sign.
    Sum(Vec<(i64, Expression<'a>)>),
    /// `*`, `/`, `div`, `mod`, `xor` or `^`.
    Binary(&'static str, Box<Expression<'a>>, Box<Expression<'a>>),
    /// A chain such as `0 <= x < 8`.
    Compare(Box<Expression<'a>>, Vec<(&'static str, Expression<'a>)>),
    /// `x = 1 (mod 3)`: `=` or `!=`, the two sides, and the modulus.
    Congruent(&'static str, Box<Expression<'a>>, Box<Expression<'a>>, Box<Expression<'a>>),
    /// `and` if true, else `or`.
    Join(bool, Vec<Expression<'a>>),
    /// `not`, `all`, `some`, `no`, `all equal`, `all different`, `word`, `bag`, `tokens` or `board`, and what follows it.
    Prefix(&'static str, Box<Expression<'a>>),
}

impl Expression<'_> {
    pub fn is_condition(&self) -> bool {
        match &self.node {
            Node::Tuple(members) => members.iter().all(Self::is_condition),
            Node::Call(word, _) | Node::Over(word, ..) => matches!(*word, "all" | "some"),
            node => {
                matches!(node, Node::Compare(..) | Node::Congruent(..) | Node::Join(..) | Node::Prefix(..))
            }
        }
    }

    /// Whether a name stands in it, outside the binders that have that name.
    pub fn mentions(&self, name: &str) -> bool {
        let parts: Vec<&Self> = match &self.node {
            Node::Name => return self.text == name,
            Node::Number(_) | Node::Text(_) | Node::RowEnd { .. } => Vec::new(),
            Node::Index(_, parts) | Node::Call(_, parts) | Node::Join(_, parts) => parts.iter().collect(),
            Node::Tuple(parts) | Node::List(parts) => parts.iter().collect(),
            Node::Over(_, _, binders) if binders.each.iter().any(|(names, _)| names.contains(&name)) => {
                Vec::new()
            }
            Node::Over(_, body, binders) => binders
                .each
                .iter()
                .flat_map(|(_, over)| over)
                .chain(&binders.condition)
                .chain([&**body])
                .collect(),
            Node::Range(left, right) | Node::Binary(_, left, right) => vec![left, right],
            Node::Sum(terms) => terms.iter().map(|(_, term)| term).collect(),
            Node::Compare(first, rest) => rest.iter().map(|(_, right)| right).chain([&**first]).collect(),
            Node::Congruent(_, left, right, modulus) => vec![left, right, modulus],
            Node::Prefix(_, inner) => vec![inner],
        };
        parts.into_iter().any(|part| part.mentions(name))
    }

    /// Whether it starts with a sign, and comes to the same if that joins it to a term before it.
    pub fn is_signed_term(&self) -> bool {
        match &self.node {
            Node::Sum(terms) if let [(_, first), _, ..] = terms.as_slice() => first.is_signed_term(),
            Node::Binary("*" | "/", first, _) => first.is_signed_term(),
            node => matches!(node, Node::Sum(_)),
        }
    }
}

/// The names of one `for`, and what they run over.
pub(super) type Binder<'a> = (Vec<&'a str>, Vec<Expression<'a>>);

/// Any number of `for`, and perhaps an `if`.
#[derive(Debug, Default)]
pub(super) struct Binders<'a> {
    pub each: Vec<Binder<'a>>,
    pub condition: Option<Expression<'a>>,
}

#[derive(Debug)]
pub(super) struct Effect<'a> {
    pub text: &'a str,
    pub action: Action<'a>,
}

#[derive(Debug)]
pub(super) enum Action<'a> {
    /// `+=`, `-=`, `*=`, `/=` or `:=`.
    Assign(&'static str, Expression<'a>, Expression<'a>),
    /// `flip`, `swap`, `reverse` or `pour`.
    Verb(&'static str, Vec<Expression<'a>>),
    Cycles(Vec<Expression<'a>>),
    /// The two sides of `->` as things side by side, and the words after them.
    Arrow {
        sides: [Vec<Expression<'a>>; 2],
        both_ways: bool,
        manner: Manner,
    },
    Exchange {
        take: Vec<Expression<'a>>,
        put: Vec<Expression<'a>>,
    },
}

/// Where a pattern may lie.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Manner {
    Unsaid,
    AsDrawn,
    AnyDirection,
    AnySymmetry,
    Anywhere,
}

/// The values of a declared cell.
#[derive(Debug)]
pub(super) enum Kind<'a> {
    Count,
    Int,
    Bit,
    Fraction,
    Mod(Expression<'a>),
}

#[derive(Debug)]
pub(super) struct Declared<'a> {
    pub name: &'a str,
    pub range: Option<Expression<'a>>,
    pub start: Option<Expression<'a>>,
    /// What follows the `>=` of a letter.
    pub least: Option<Expression<'a>>,
}

#[derive(Debug)]
pub(super) enum Line<'a> {
    Param(Vec<Declared<'a>>),
    Cells {
        shape: super::Shape,
        size: Vec<Expression<'a>>,
        kind: Kind<'a>,
        names: Vec<Declared<'a>>,
    },
    /// `board`, `word`, `bag` or `tokens`, its start, and `triangular`, `unbounded` or `fractions`.
    World {
        keyword: &'static str,
        start: Expression<'a>,
        option: Option<&'static str>,
        /// Those of `bag 1/k for k in 1..9`.
        binders: Binders<'a>,
    },
    Start(Binders<'a>, Vec<Effect<'a>>),
    /// The binders, the effects, and the only player who may make it.
    Move(Binders<'a>, Vec<Effect<'a>>, Option<Player>),
    Require(Binders<'a>, Expression<'a>),
    Play(Ending),
    Forever,
    /// `find`, `most` or `least`: the value, and what follows `when`.
    Seek(Aim, Expression<'a>, Option<Expression<'a>>),
    /// The condition, and the least and the most moves.
    Goal(Expression<'a>, Option<After<'a>>),
}

/// What a goal says of the number of moves.
#[derive(Debug)]
pub(super) struct After<'a> {
    pub moves: Expression<'a>,
    pub or_more: bool,
    pub or_fewer: bool,
}

/// A statement, with the text of its first word and of the rest.
#[derive(Debug)]
pub(super) struct Stated<'a> {
    pub keyword: &'a str,
    pub text: &'a str,
    pub line: Line<'a>,
}
