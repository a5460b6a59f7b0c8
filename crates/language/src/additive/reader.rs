//! From syntax to an [`Additive`]. Whatever is not plainly of that kind gives `None`.

use super::{Additive, Binder, Layout, Predicate, Target};
use crate::syntax::{self, Declared, Expression, Kind, Line, Node};
use crate::{Domain, Form, Settings, Shape, Span};

/// A longer text is not read, so that expanding its binders is always quick.
const LONGEST_TEXT: usize = 8_000;

/// What a name stands for.
#[derive(Clone)]
pub(super) enum Bound {
    Number(Form),
    /// Cells or lines, each with whether it is left out where it is off the array.
    Set(Vec<(Vec<Option<Form>>, bool)>),
}

/// What is known at one point of a statement. It is copied for each value of a binder that is expanded.
#[derive(Clone)]
pub(super) struct Reader<'a> {
    /// The least value of each letter.
    pub least: Vec<i64>,
    pub array: &'a str,
    pub layout: Layout,
    pub sides: Vec<Form>,
    pub domain: Domain,
    pub names: Vec<(&'a str, Bound)>,
    pub binders: Vec<Binder>,
    pub allowed: Vec<Predicate>,
}

/// The puzzle of a text with these letters, each at least some value, if it is of that kind.
pub fn additive(text: &str, settings: &Settings, letters: &[(String, i64)]) -> Option<Additive> {
    if text.len() > LONGEST_TEXT || syntax::has_fractions(text) {
        return None;
    }
    let lines = syntax::lines(text).ok()?;
    let mut reader = Reader {
        least: letters.iter().map(|&(_, least)| least).collect(),
        array: "",
        layout: Layout::Bounded,
        sides: Vec::new(),
        domain: Domain::default(),
        names: Vec::new(),
        binders: Vec::new(),
        allowed: Vec::new(),
    };
    let (mut start, mut moves, mut goal, mut statements) = (Vec::new(), Vec::new(), None::<Target>, 0..);
    for stated in &lines {
        match &stated.line {
            Line::Param(names) => {
                names.iter().try_for_each(|declared| reader.parameter(declared, settings, letters))?;
            }
            Line::Cells { shape, size, kind, names } if let [declared] = names.as_slice() => {
                reader.declare(*shape, size, kind, declared)?;
                if let Some(values) = &declared.start {
                    start.push(reader.filled(values)?);
                }
            }
            Line::World { keyword: "bag", start: numbers, option: None, binders }
                if binders.each.is_empty() && reader.sides.is_empty() =>
            {
                start.push(reader.bag(numbers)?);
            }
            Line::Start(binders, effects) => start.extend(reader.started(binders, effects)?),
            Line::Goal(condition, None) => goal = Some(reader.target(condition)?),
            Line::Move(binders, effects, None) => {
                moves.extend(reader.additions(statements.next()?, binders, effects)?);
            }
            _ => return None,
        }
    }
    let are_long = |length| reader.sides.iter().all(|side| reader.is_at_least(side, length));
    // On a shorter ring the neighbours of a cell are not different cells.
    let has_neighbours = moves.iter().flat_map(|addition| &addition.spots).any(|spot| spot.is_optional);
    let shortest = if reader.layout == Layout::Ring && has_neighbours { 3 } else { 1 };
    if reader.sides.is_empty() || !are_long(shortest) {
        return None;
    }
    let Reader { array, layout, sides, domain, .. } = reader;
    Some(Additive { name: array.to_owned(), layout, sides, domain, start, moves, goal: goal? })
}

impl<'a> Reader<'a> {
    /// Whether a sum of letters is at least a number, whatever they are.
    pub fn is_at_least(&self, sum: &Form, number: i64) -> bool {
        sum.terms.iter().all(|&(_, times)| times > 0)
            && sum.value(&self.least, &[]).is_ok_and(|value| value >= number)
    }

    fn parameter(
        &mut self,
        declared: &Declared<'a>,
        settings: &Settings,
        letters: &[(String, i64)],
    ) -> Option<()> {
        let letter = (0..).zip(letters).find(|(_, (name, _))| name == declared.name);
        let value = match (letter, settings.set.get(declared.name)) {
            (Some((letter, _)), _) => Form::variable(letter),
            (None, Some(&value)) => Form::of(Vec::new(), value).ok()?,
            (None, None) => self.number(declared.start.as_ref()?)?,
        };
        if declared.range.is_some() && value.as_number().is_none() {
            return None;
        }
        self.names.push((declared.name, Bound::Number(value)));
        Some(())
    }

    fn declare(
        &mut self,
        shape: Shape,
        size: &[Expression<'a>],
        kind: &Kind<'a>,
        declared: &Declared<'a>,
    ) -> Option<()> {
        if !self.sides.is_empty() || shape == Shape::Counter {
            return None;
        }
        let span = match declared.range.as_ref().map(|range| &range.node) {
            Some(Node::Range(low, high)) => Span::between(self.constant(low)?, self.constant(high)?),
            Some(_) => return None,
            None => Span::default(),
        };
        self.domain = match kind {
            Kind::Int => Domain::within(span),
            Kind::Count => Domain::within(Span { low: span.low.max(Some(0)), ..span }),
            Kind::Bit => Domain::wrapping(2),
            Kind::Mod(modulus) => Domain::wrapping(self.constant(modulus).filter(|&modulus| modulus > 1)?),
            Kind::Fraction => return None,
        };
        self.sides = size.iter().map(|side| self.number(side)).collect::<Option<_>>()?;
        (self.array, self.layout) =
            (declared.name, if shape == Shape::Ring { Layout::Ring } else { Layout::Bounded });
        Some(())
    }

    pub fn known(&self, name: &str) -> Option<&Bound> {
        self.names.iter().rfind(|(other, _)| *other == name).map(|(_, bound)| bound)
    }

    pub fn is_array(&self, name: &str) -> bool {
        name == self.array && self.layout != Layout::Bag && self.known(name).is_none()
    }

    /// A sum of multiples of letters and binders.
    pub fn number(&self, written: &Expression<'_>) -> Option<Form> {
        match &written.node {
            Node::Number(number) => Form::of(Vec::new(), *number).ok(),
            Node::Name if let Some(Bound::Number(form)) = self.known(written.text) => Some(form.clone()),
            Node::Tuple(inside) | Node::List(inside) if let [only] = inside.as_slice() => self.number(only),
            Node::Sum(terms) => terms
                .iter()
                .try_fold(Form::default(), |sum, (sign, term)| sum.plus(*sign, &self.number(term)?).ok()),
            Node::Binary("*", left, right) => self.number(left)?.product(&self.number(right)?),
            _ => None,
        }
    }

    pub fn constant(&self, written: &Expression<'_>) -> Option<i64> {
        self.number(written)?.as_number()
    }

    /// The two sides of `x mod m`, for a constant m above 0.
    pub fn remainder<'e>(&self, written: &'e Expression<'a>) -> Option<(&'e Expression<'a>, i64)> {
        match &written.node {
            Node::Binary("mod", of, modulus) => {
                Some((of, self.constant(modulus).filter(|&modulus| modulus > 0)?))
            }
            Node::Tuple(inside) | Node::List(inside) if let [only] = inside.as_slice() => {
                self.remainder(only)
            }
            _ => None,
        }
    }

    /// A condition on letters and binders.
    pub fn predicate(&self, written: &Expression<'a>) -> Option<Predicate> {
        let each = |parts: &[Expression<'a>]| {
            parts.iter().map(|part| self.predicate(part)).collect::<Option<Vec<_>>>()
        };
        Some(match &written.node {
            Node::Join(true, parts) | Node::Tuple(parts) => Predicate::All(each(parts)?),
            Node::Join(false, parts) => {
                Predicate::All(each(parts)?.into_iter().map(Predicate::negated).collect()).negated()
            }
            Node::Prefix("not", inner) => self.predicate(inner)?.negated(),
            Node::Compare(first, rest) => {
                let lefts = [&**first].into_iter().chain(rest.iter().map(|(_, right)| right));
                let each = lefts.zip(rest).map(|(left, (sign, right))| self.comparison(left, sign, right));
                Predicate::All(each.collect::<Option<_>>()?)
            }
            _ => return None,
        })
    }

    fn comparison(&self, left: &Expression<'a>, sign: &str, right: &Expression<'a>) -> Option<Predicate> {
        if sign == "!=" {
            return Some(self.comparison(left, "=", right)?.negated());
        }
        if let ("=", Some((of, modulus))) = (sign, self.remainder(left)) {
            let leaves = self.constant(right).filter(|leaves| (0..modulus).contains(leaves))?;
            return Some(Predicate::Multiple(self.number(of)?.less(leaves).ok()?, modulus));
        }
        let (left, right) = (self.number(left)?, self.number(right)?);
        match sign {
            "=" => Predicate::between(&right, &left, &right).ok(),
            "<=" => Predicate::at_most(&left, &right).ok(),
            ">=" => Predicate::at_most(&right, &left).ok(),
            "<" => Some(Predicate::at_most(&right, &left).ok()?.negated()),
            ">" => Some(Predicate::at_most(&left, &right).ok()?.negated()),
            _ => None,
        }
    }

    /// A new binder.
    pub fn choose(&mut self, name: &str, ends: Option<[Form; 2]>) -> Option<Form> {
        let variable = Form::variable((self.least.len() + self.binders.len()) as u32);
        if let Some([low, high]) = &ends {
            self.allowed.push(Predicate::between(low, &variable, high).ok()?);
        }
        self.binders.push(Binder { name: name.to_owned(), ends });
        Some(variable)
    }

    /// The indices of one cell of the array, as it is written.
    pub fn indices(&self, written: &Expression<'a>) -> Option<Vec<Form>> {
        let Node::Index(name, indices) = &written.node else { return None };
        if !self.is_array(name) || indices.len() != self.sides.len() {
            return None;
        }
        indices.iter().map(|index| self.number(index)).collect()
    }
}
