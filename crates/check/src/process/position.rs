//! A position whose numbers are polynomials, and what tests and quantities come to in it.

use impasse_puzzle::moves::process::{Comparison, Quantity, Relation};
use impasse_puzzle::moves::{
    Condition, Exact, FIRST_LOCAL, Form, Local, Measure, Operation, Span, System, Test, TooLarge, World,
};

use super::algebra::{Algebra, Atom, Worked};
use super::polynomial::{Polynomial, Premise, Sign};

/// Many positions at once.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Position {
    /// The value of each cell.
    pub cells: Vec<Polynomial>,
    /// The numbers of the bag that have names; or how often each letter is in the word.
    pub named: Vec<Polynomial>,
    /// Whether the bag may hold further numbers, which no move at hand touches.
    pub has_rest: bool,
}

/// A system, and the atoms of some reasoning about it.
pub struct Symbolic<'a> {
    pub(super) system: &'a System,
    /// The atoms.
    pub algebra: Algebra<'a>,
}

impl<'a> Symbolic<'a> {
    /// With no atoms yet.
    pub fn new(system: &'a System) -> Self {
        Self { system, algebra: Algebra::new(&system.cells, !system.bag_has_fractions) }
    }

    /// Every position whose bag holds numbers of these names, and others if `has_rest`.
    pub fn any_position(&mut self, names: &[&str], has_rest: bool) -> Worked<Position> {
        let cell = |cell: u32| self.algebra.intern(Atom::Cell(cell), !self.system.fractions.contains(&cell));
        let cells = (0..self.system.cells.len() as u32).map(cell).collect::<Worked<_>>()?;
        let named = match self.system.world {
            World::Word => {
                self.system.symbols.iter().map(|letter| self.count(&format!("count(\"{letter}\")"))).collect()
            }
            _ => names
                .iter()
                .map(|name| self.algebra.unknown(name, !self.system.bag_has_fractions))
                .collect::<Worked<_>>(),
        };
        Ok(Position { cells, named: named?, has_rest })
    }

    /// Any whole number that is not negative.
    pub(super) fn count(&mut self, name: &str) -> Worked<Polynomial> {
        let unknown = self.algebra.unknown(name, true)?;
        self.algebra.combined(Operation::Max, vec![unknown, Polynomial::default()])
    }

    /// One position of numbers.
    pub fn at(&self, state: &[Exact]) -> Worked<Position> {
        let (cells, contents) = state.split_at_checked(self.system.cells.len()).ok_or(TooLarge)?;
        let numbers = |numbers: &[Exact]| Vec::from_iter(numbers.iter().cloned().map(Polynomial::number));
        let occurrences = |&letter: &char| {
            contents.iter().filter(|&item| item.small() == Some(u32::from(letter).into())).count()
        };
        let named = match self.system.world {
            World::Word => self
                .system
                .symbols
                .iter()
                .map(|letter| Polynomial::number(occurrences(letter) as i64))
                .collect(),
            World::Bag => numbers(contents),
            _ => Vec::new(),
        };
        Ok(Position { cells: numbers(cells), named, has_rest: false })
    }

    pub(super) fn form(
        &mut self,
        form: &Form,
        cells: &[Polynomial],
        locals: &[Polynomial],
    ) -> Worked<Polynomial> {
        let mut sum = Polynomial::number(form.constant);
        for &(variable, times) in &form.terms {
            let value = match variable.checked_sub(FIRST_LOCAL) {
                Some(local) => locals.get(local as usize),
                None => cells.get(variable as usize),
            };
            self.algebra.effort.spend(12 * value.ok_or(TooLarge)?.terms().len())?;
            sum.add(&times.into(), value.ok_or(TooLarge)?);
        }
        Ok(sum)
    }

    pub(super) fn condition(
        &mut self,
        condition: &Condition,
        cells: &[Polynomial],
        locals: &[Polynomial],
    ) -> Worked<Premise> {
        let (sign, form) = match condition {
            Condition::Zero(form) => (Sign::Zero, form),
            Condition::NotZero(form) => (Sign::NotZero, form),
            Condition::NotNegative(form) => (Sign::NotNegative, form),
            Condition::All(parts) | Condition::Any(parts) => {
                let each = parts
                    .iter()
                    .map(|part| self.condition(part, cells, locals))
                    .collect::<Worked<Vec<_>>>()?;
                return Ok(Premise::joined(each, matches!(condition, Condition::All(_))));
            }
        };
        let polynomial = self.form(form, cells, locals)?;
        self.algebra.is(sign, polynomial)
    }

    /// The values of some locals. Choices past those that are given may be any whole numbers.
    pub(super) fn locals(
        &mut self,
        wanted: &[Local],
        position: &Position,
        choices: &[Polynomial],
    ) -> Worked<Vec<Polynomial>> {
        let (mut choices, mut locals, cells) = (choices.iter(), Vec::new(), &position.cells);
        for local in wanted {
            let value = match local {
                Local::Chosen(name) => {
                    choices.next().cloned().map_or_else(|| self.algebra.unknown(name, true), Ok)?
                }
                Local::Result(operation, left, right) => {
                    let (left, right) = (self.form(left, cells, &locals)?, self.form(right, cells, &locals)?);
                    self.algebra.operate(*operation, &left, &right)?
                }
                Local::Truth(condition) => {
                    let premise = self.condition(condition, cells, &locals)?;
                    self.algebra.truth(premise)?
                }
                Local::Occurrences(number) => {
                    let number = self.form(number, cells, &locals)?;
                    self.how_many(position, &|x| Premise::equal(x, &number))?
                }
                Local::Measure(Measure::Stuck) => {
                    let stuck = self.stuck()?;
                    self.algebra.truth(stuck)?
                }
                Local::Measure(measure) if self.system.world == World::Bag => {
                    self.of_bag(measure, position)?
                }
                Local::Measure(Measure::Count(span)) if self.system.world == World::Word => {
                    let letters = self.system.symbols.iter().zip(&position.named);
                    let counted = letters.filter(|&(&letter, _)| span.contains(u32::from(letter).into()));
                    counted.fold(Polynomial::default(), |sum, (_, count)| sum.plus(1, count))
                }
                Local::Measure(_) => self.count("")?,
            };
            locals.push(value);
        }
        Ok(locals)
    }

    /// That no move is allowed in the one position where a question is asked. Its meaning is stated apart.
    pub(super) fn stuck(&mut self) -> Worked<Premise> {
        Ok(Sign::Zero.of(self.algebra.intern(Atom::Unknown("stuck".to_owned(), usize::MAX), true)?))
    }

    /// That a test holds, and the value of a form in its locals.
    pub(super) fn test(
        &mut self,
        test: &Test,
        form: &Form,
        position: &Position,
    ) -> Worked<(Premise, Polynomial)> {
        let locals = self.locals(&test.locals, position, &[])?;
        Ok((
            self.condition(&test.condition, &position.cells, &locals)?,
            self.form(form, &position.cells, &locals)?,
        ))
    }

    /// That a quantity has a value, and that value.
    pub fn quantity(&mut self, quantity: &Quantity, position: &Position) -> Worked<(Premise, Polynomial)> {
        let (exists, value) = self.test(&quantity.test, &quantity.form, position)?;
        Ok((exists, value.plus(1, &Polynomial::number(quantity.plus.clone()))))
    }

    /// That both sides of a fact have values, and by how much it has room to spare.
    pub(super) fn slack(&mut self, fact: &Comparison, position: &Position) -> Worked<(Premise, Polynomial)> {
        let ((one, quantity), (other, value)) =
            (self.quantity(&fact.quantity, position)?, self.quantity(&fact.value, position)?);
        Ok((
            Premise::all([one, other]),
            quantity.plus(-1, &value).scaled(if fact.is == Relation::AtMost { -1 } else { 1 }),
        ))
    }

    /// That a polynomial is a multiple of a modulus; for 0, that it is 0.
    pub(super) fn vanishes(&mut self, polynomial: &Polynomial, modulus: i64) -> Worked<Premise> {
        let rest = match modulus {
            0 => polynomial.clone(),
            _ => self.algebra.operate(Operation::Remainder, polynomial, &Polynomial::number(modulus))?,
        };
        self.algebra.is(Sign::Zero, rest)
    }

    /// That some facts all hold.
    pub(super) fn hold(&mut self, facts: &[Comparison], position: &Position) -> Worked<Premise> {
        let mut parts = Vec::new();
        for fact in facts {
            let (exists, slack) = self.slack(fact, position)?;
            parts.push(exists);
            parts.push(match fact.is {
                Relation::Equal => self.vanishes(&slack, fact.modulus)?,
                Relation::AtLeast | Relation::AtMost => self.algebra.is(Sign::NotNegative, slack)?,
            });
        }
        Ok(Premise::all(parts))
    }
}

pub(super) fn within(span: Span, number: &Polynomial) -> Premise {
    if let Some(only) = span.fixed() {
        return Sign::Zero.of(number.less(only));
    }
    let above = span.low.map(|low| Premise::at_most(&Polynomial::number(low), number));
    Premise::all(
        above.into_iter().chain(span.high.map(|high| Premise::at_most(number, &Polynomial::number(high)))),
    )
}
