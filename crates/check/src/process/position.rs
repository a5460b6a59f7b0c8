//! A position whose numbers are polynomials, and what tests, quantities and moves come to in it.

use std::collections::BTreeSet;

use impasse_puzzle::moves::process::{Comparison, Quantity, Relation};
use impasse_puzzle::moves::{
    Condition, Exact, FIRST_LOCAL, Fold, Form, Local, Measure, Operation, Piece, Rewrite, Rule, Span, System,
    Test, TooLarge, World,
};

use super::algebra::{Algebra, Atom, Worked};
use super::polynomial::{Polynomial, Premise, Sign};

/// The most different numbers of a bag that a test spells out and that are each counted.
const MOST_SPELT: usize = 12;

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

/// The moves of one rule from a position.
pub struct Transition {
    /// What is true of them. Without a word or an unbounded board, that is just when they are allowed.
    pub allowed: Premise,
    /// Where they lead.
    pub after: Position,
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

    /// Every position that has the numbers that a rule takes, which come first in its bag.
    pub fn before(&mut self, rule: &Rule) -> Worked<Position> {
        let names = rule
            .guard
            .locals
            .iter()
            .filter_map(|local| if let Local::Chosen(name) = local { Some(name.as_str()) } else { None });
        self.any_position(&Vec::from_iter(names.take(taken(rule))), true)
    }

    /// Any whole number that is not negative.
    fn count(&mut self, name: &str) -> Worked<Polynomial> {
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

    fn condition(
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
    fn locals(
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

    /// A term for each number of the bag, combined.
    fn folded(
        &mut self,
        position: &Position,
        operation: Option<Operation>,
        term: &Polynomial,
    ) -> Worked<Polynomial> {
        let mut terms = position
            .named
            .iter()
            .map(|number| self.algebra.term_at(term, number))
            .collect::<Worked<Vec<_>>>()?;
        if position.has_rest {
            let is_whole = self.algebra.is_whole(term);
            terms.push(match operation {
                None => self.algebra.rest_sum(term)?,
                Some(_) => self.algebra.intern(Atom::Rest(operation, term.clone()), is_whole)?,
            });
        }
        match operation {
            None => Ok(terms.iter().fold(Polynomial::default(), |sum, term| sum.plus(1, term))),
            Some(Operation::Times) => terms
                .iter()
                .try_fold(Polynomial::number(1), |product, term| self.algebra.times(&product, term)),
            Some(Operation::Min | Operation::Max) if terms.is_empty() => Ok(Polynomial::default()),
            // In a puzzle with fractions a number that was put in is known to be whole only by a premise.
            Some(Operation::Gcd | Operation::Lcm)
                if terms.iter().any(|term| !self.algebra.is_whole(term)) =>
            {
                self.count("")
            }
            Some(operation) => self.algebra.combined(operation, terms),
        }
    }

    fn element(&mut self) -> Worked<Polynomial> {
        self.algebra.intern(Atom::Element, !self.system.bag_has_fractions)
    }

    fn how_many(
        &mut self,
        position: &Position,
        is_counted: &dyn Fn(&Polynomial) -> Premise,
    ) -> Worked<Polynomial> {
        let element = self.element()?;
        let term = self.algebra.truth(is_counted(&element))?;
        self.folded(position, None, &term)
    }

    pub(super) fn size(&mut self, position: &Position) -> Worked<Polynomial> {
        self.folded(position, None, &Polynomial::number(1))
    }

    fn of_bag(&mut self, measure: &Measure, position: &Position) -> Worked<Polynomial> {
        let element = self.element()?;
        let premise = match measure {
            &Measure::Count(span) => return self.how_many(position, &|x| within(span, x)),
            &Measure::Congruent(residue, modulus) => {
                let rest =
                    self.algebra.operate(Operation::Remainder, &element, &Polynomial::number(modulus))?;
                return self.how_many(position, &|_| Sign::Zero.of(rest.less(residue)));
            }
            Measure::Sum => return self.folded(position, None, &element),
            Measure::Fold(fold) => {
                let Fold { operation, locals, term } = &**fold;
                let locals = self.locals(locals, position, &[element])?;
                let term = self.form(term, &[], &locals)?;
                return self.folded(position, *operation, &term);
            }
            Measure::AllEqual => {
                let [least, greatest] =
                    [Operation::Min, Operation::Max].map(|end| self.folded(position, Some(end), &element));
                Premise::any([Sign::Zero.of(self.size(position)?), Premise::equal(&least?, &greatest?)])
            }
            Measure::Is(wanted) => {
                let mut parts = vec![Sign::Zero.of(self.size(position)?.less(wanted.len() as i64))];
                let equals: Vec<&[i64]> = wanted.chunk_by(i64::eq).collect();
                for &equal in equals.iter().take(MOST_SPELT) {
                    let number = Polynomial::number(*equal.first().ok_or(TooLarge)?);
                    let count = self.how_many(position, &|x| Premise::equal(x, &number))?;
                    parts.push(self.algebra.is(Sign::Zero, count.less(equal.len() as i64))?);
                }
                if equals.len() > MOST_SPELT {
                    parts.push(Sign::Zero.of(self.algebra.unknown("", true)?));
                }
                Premise::all(parts)
            }
            Measure::AllDifferent | Measure::At(..) | Measure::Stuck => {
                Sign::Zero.of(self.algebra.unknown("", true)?)
            }
        };
        self.algebra.truth(premise)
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

    /// That a number may be stored where only whole ones are.
    fn is_whole(&mut self, number: &Polynomial) -> Worked<Premise> {
        self.vanishes(number, 1)
    }

    /// The moves of a rule that take the first numbers of the bag, and make these further choices or any.
    pub fn play(&mut self, rule: &Rule, position: &Position, choices: &[Polynomial]) -> Worked<Transition> {
        let (handful, kept) = position.named.split_at_checked(taken(rule)).ok_or(TooLarge)?;
        let locals = self.locals(&rule.guard.locals, position, &[handful, choices].concat())?;
        let (mut allowed, mut after) =
            (vec![self.condition(&rule.guard.condition, &position.cells, &locals)?], position.clone());
        for (cell, update) in &rule.updates {
            let (domain, mut new) = (
                self.system.cells.get(*cell as usize).ok_or(TooLarge)?,
                self.form(update, &position.cells, &locals)?,
            );
            if !self.system.fractions.contains(cell) {
                allowed.push(self.is_whole(&new)?);
            }
            let copies_its_like =
                update.as_variable().is_some_and(|from| self.system.cells.get(from as usize) == Some(domain));
            let is_flip =
                domain.modulus == Some(2) && *update == Form { terms: vec![(*cell, -1)], constant: 1 };
            match domain.modulus {
                _ if copies_its_like || is_flip => {}
                Some(modulus) => {
                    new = self.algebra.operate(Operation::Remainder, &new, &Polynomial::number(modulus))?
                }
                None => allowed.push(within(domain.span, &new)),
            }
            if let Some(Span { low: Some(enough), high: None }) =
                self.system.clock.filter(|clock| clock.cell == *cell).map(|clock| clock.allowed)
            {
                new = self.algebra.operate(Operation::Min, &new, &Polynomial::number(enough))?;
            }
            *after.cells.get_mut(*cell as usize).ok_or(TooLarge)? = new;
        }
        match &rule.rewrite {
            Some(Rewrite::Bag { put, .. }) => {
                after.named = put
                    .iter()
                    .map(|number| self.form(number, &position.cells, &locals))
                    .collect::<Worked<_>>()?;
                for number in after.named.iter().filter(|_| !self.system.bag_has_fractions) {
                    allowed.push(self.is_whole(number)?);
                }
                after.named.extend_from_slice(kept);
            }
            Some(Rewrite::Word { names, from, to }) => {
                for (&letter, count) in self.system.symbols.iter().zip(&mut after.named) {
                    let within = (0..*names).map(|_| self.count("")).collect::<Worked<Vec<_>>>()?;
                    allowed.push(Premise::equal(count, &occurrences(letter, from, &within)?));
                    *count = count
                        .plus(1, &occurrences(letter, to, &within)?)
                        .plus(-1, &occurrences(letter, from, &within)?);
                }
            }
            Some(Rewrite::Plane(_)) | None => {}
        }
        Ok(Transition { allowed: Premise::all(allowed), after })
    }

    /// Some of what is true where no move is allowed: that each of a few moves is not.
    pub(super) fn refusals(&mut self, position: &Position) -> Worked<Premise> {
        const MOST_TAKEN: usize = 3;
        let mut refusals = Vec::new();
        for rule in &self.system.rules {
            if matches!(rule.rewrite, Some(Rewrite::Word { .. } | Rewrite::Plane(_)))
                || taken(rule) > MOST_TAKEN
            {
                continue;
            }
            let further = rule.chosen().count() - taken(rule);
            for (are_there, handful) in self.handfuls(position, taken(rule))? {
                for choice in 0..if further == 0 { 1 } else { 3 } {
                    let choices = [handful.clone(), vec![Polynomial::number(choice); further]].concat();
                    let allowed = self.allows(rule, position, &choices)?;
                    refusals.push(are_there.implies(allowed.negated()));
                }
            }
        }
        Ok(Premise::all(refusals))
    }

    /// That a rule may be played with all these choices, if the numbers that it takes are in the bag.
    pub(super) fn allows(
        &mut self,
        rule: &Rule,
        position: &Position,
        choices: &[Polynomial],
    ) -> Worked<Premise> {
        let put = if let Some(Rewrite::Bag { put, .. }) = &rule.rewrite { put.clone() } else { Vec::new() };
        let putting =
            Rule { rewrite: rule.rewrite.as_ref().map(|_| Rewrite::Bag { taken: 0, put }), ..rule.clone() };
        Ok(self.play(&putting, position, choices)?.allowed)
    }

    /// Ways to take so many numbers, each with what shows that the bag has them.
    fn handfuls(&mut self, position: &Position, wanted: usize) -> Worked<Vec<(Premise, Vec<Polynomial>)>> {
        let mut options = position.named.clone();
        let mut handfuls = Vec::new();
        if position.has_rest && wanted > 0 {
            let some =
                (0..wanted as u8).map(|place| self.algebra.member(u32::MAX, place)).collect::<Worked<_>>()?;
            handfuls.push((Sign::NotNegative.of(self.algebra.unnamed()?.less(wanted as i64)), some));
            let rests = self.algebra.atoms().filter_map(|(number, atom)| match atom {
                Atom::Rest(Some(operation), _) if *operation != Operation::Times => Some(number),
                _ => None,
            });
            let is_sum = |&(number, atom): &(u32, &Atom)| {
                wanted == 1 && matches!(atom, Atom::Rest(None, _)) && !self.algebra.is_count(number)
            };
            let (rests, sums) = (
                Vec::from_iter(rests),
                Vec::from_iter(self.algebra.atoms().filter(is_sum).map(|(number, _)| number)),
            );
            options = sums
                .into_iter()
                .flat_map(|sum| [(sum, 0), (sum, 1)])
                .map(|(sum, end)| self.algebra.member(sum, end))
                .collect::<Worked<_>>()?;
            for rest in rests {
                options.push(if self.algebra.is_member(rest) {
                    Polynomial::atom(rest)
                } else {
                    self.algebra.member(rest, 0)?
                });
            }
        }
        let mut orders: Vec<Vec<usize>> = vec![Vec::new()];
        for _ in 0..wanted {
            let longer = orders.iter().flat_map(|order| {
                (0..options.len())
                    .filter(|next| !order.contains(next))
                    .map(|next| [order.as_slice(), &[next]].concat())
            });
            orders = longer.collect();
        }
        for order in orders {
            let numbers: Vec<Polynomial> =
                order.iter().filter_map(|&place| options.get(place).cloned()).collect();
            // Members of the rest are different entries where their values differ.
            let mut needs = BTreeSet::new();
            if position.has_rest && wanted > 0 {
                needs.insert(Sign::Positive.of(self.algebra.unnamed()?));
                for (place, one) in numbers.iter().enumerate() {
                    needs
                        .extend(numbers.iter().take(place).map(|other| Premise::equal(one, other).negated()));
                }
            }
            handfuls.push((Premise::all(needs), numbers));
        }
        Ok(handfuls)
    }
}

/// How many numbers a rule takes from the bag.
pub fn taken(rule: &Rule) -> usize {
    if let Some(Rewrite::Bag { taken, .. }) = rule.rewrite { taken } else { 0 }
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

/// How often a letter is in a side of a rule, given how often it is in the text of each name.
fn occurrences(letter: char, side: &[Piece], within: &[Polynomial]) -> Worked<Polynomial> {
    side.iter().try_fold(Polynomial::default(), |count, piece| match *piece {
        Piece::Letter(other) => Ok(count.less(-i64::from(other == i64::from(u32::from(letter))))),
        Piece::Name(name) => Ok(count.plus(1, within.get(name).ok_or(TooLarge)?)),
    })
}
