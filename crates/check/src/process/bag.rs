//! Counts, sums and extremes of a bag whose numbers are polynomials.

use impasse_puzzle::moves::{Fold, Measure, Operation, TooLarge};

use super::algebra::{Atom, Worked};
use super::polynomial::{Polynomial, Premise, Sign};

use super::position::{Position, Symbolic, within};

/// The most different numbers of a bag that a test spells out and that are each counted.
const MOST_SPELT: usize = 12;

impl Symbolic<'_> {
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

    pub(super) fn how_many(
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

    pub(super) fn of_bag(&mut self, measure: &Measure, position: &Position) -> Worked<Polynomial> {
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
}
