//! What is true of each atom, and of products of atoms, as statements that the kernel can use.
//!
//! The list is fixed, and each entry is a small theorem of arithmetic. Leaving one out could only make a true
//! proof fail.

use std::collections::BTreeSet;

use impasse_puzzle::moves::{Exact, Operation, TooLarge};

use super::algebra::{Algebra, Atom, Worked};
use super::polynomial::{Monomial, Polynomial, Premise, Sign};

/// The most statements that are multiplied by one another.
const MOST_FACTORS: usize = 48;

fn number(value: i64) -> Polynomial {
    Polynomial::number(value)
}

fn positive(polynomial: &Polynomial) -> Premise {
    Sign::Positive.of(polynomial.clone())
}

fn zero(polynomial: &Polynomial) -> Premise {
    Sign::Zero.of(polynomial.clone())
}

fn between(low: &Polynomial, middle: &Polynomial, high: &Polynomial) -> Premise {
    Premise::all([Premise::at_most(low, middle), Premise::at_most(middle, high)])
}

/// That 0 <= `rest` < `divisor`.
fn is_remainder(rest: &Polynomial, divisor: &Polynomial) -> Premise {
    Premise::all([Premise::at_most(&number(0), rest), positive(&divisor.plus(-1, rest))])
}

impl Algebra<'_> {
    /// What is true of an atom.
    pub(super) fn lemmas(&mut self, atom: u32) -> Worked<Vec<Premise>> {
        let own = Polynomial::atom(atom);
        Ok(match self.atom(atom).ok_or(TooLarge)?.clone() {
            Atom::Cell(cell) => {
                let span = self.cells.get(cell as usize).ok_or(TooLarge)?.span;
                let above = span.low.map(|low| Premise::at_most(&number(low), &own));
                above.into_iter().chain(span.high.map(|high| Premise::at_most(&own, &number(high)))).collect()
            }
            Atom::Truth(premise) => {
                let (holds, fails) = ([zero(&own.less(1)), premise.clone()], [zero(&own), premise.negated()]);
                vec![
                    between(&number(0), &own, &number(1)),
                    Premise::any([Premise::all(holds), Premise::all(fails)]),
                ]
            }
            Atom::Result(operation, left, right) => self.of_result(&own, operation, &left, &right)?,
            Atom::Combined(operation, members) => self.of_combined(&own, operation, &members)?,
            Atom::Rest(operation, term) => self.of_rest(atom, operation, &term)?,
            Atom::Unknown(..) | Atom::Element | Atom::Member(..) => Vec::new(),
        })
    }

    fn of_result(
        &mut self,
        own: &Polynomial,
        operation: Operation,
        left: &Polynomial,
        right: &Polynomial,
    ) -> Worked<Vec<Premise>> {
        let nought = number(0);
        Ok(match operation {
            Operation::Quotient => {
                let rest = left.plus(-1, &self.times(own, right)?);
                // A remainder with a name of its own has few values, which the prover can take one by one.
                if positive(right).as_constant() == Some(true) && self.is_whole(&rest) {
                    let named = self.unknown("", true)?;
                    return Ok(vec![Premise::equal(&named, &rest), is_remainder(&named, right)]);
                }
                let below = is_remainder(&rest.scaled(-1), &right.scaled(-1));
                vec![
                    positive(right).implies(is_remainder(&rest, right)),
                    positive(&right.scaled(-1)).implies(below),
                ]
            }
            Operation::Remainder => {
                let excess = left.plus(-1, right);
                let known = Premise::all([
                    is_remainder(own, right),
                    is_remainder(left, right).implies(Premise::equal(own, left)),
                    Premise::at_most(&nought, &excess).implies(Premise::at_most(own, &excess)),
                ]);
                vec![positive(right).implies(known)]
            }
            Operation::Ratio => {
                let product = Premise::equal(&self.times(own, right)?, left);
                let has_sign = |of: &Polynomial| {
                    Premise::any(
                        [-1, 1]
                            .map(|sign| {
                                Premise::all([positive(&of.scaled(sign)), positive(&own.scaled(sign))])
                            })
                            .into_iter()
                            .chain([Premise::all([zero(of), zero(own)])]),
                    )
                };
                vec![
                    zero(right).negated().implies(product),
                    positive(right).implies(has_sign(left)),
                    positive(&right.scaled(-1)).implies(has_sign(&left.scaled(-1))),
                ]
            }
            Operation::Compare => {
                let excess = left.plus(-1, right);
                let cases = [(-1, positive(&excess.scaled(-1))), (0, zero(&excess)), (1, positive(&excess))];
                vec![Premise::any(cases.map(|(value, case)| Premise::all([zero(&own.less(value)), case])))]
            }
            Operation::DigitSum if self.is_whole(left) => {
                let nines = self.unknown("", true)?.scaled(9);
                let short = Premise::all([between(&nought, left, &number(9)), zero(&nines)]);
                let long = Premise::all([positive(&left.less(9)), positive(&nines), positive(own)]);
                let known =
                    Premise::all([Premise::equal(&own.plus(1, &nines), left), Premise::any([short, long])]);
                vec![Premise::at_most(&nought, own), Premise::at_most(&nought, left).implies(known)]
            }
            Operation::Multiplicity => vec![Premise::at_most(&nought, own)],
            _ => Vec::new(),
        })
    }

    fn of_combined(
        &mut self,
        own: &Polynomial,
        operation: Operation,
        members: &BTreeSet<Polynomial>,
    ) -> Worked<Vec<Premise>> {
        let ordered = |member: &Polynomial| match operation {
            Operation::Min | Operation::Gcd => Premise::at_most(own, member),
            _ => Premise::at_most(member, own),
        };
        if matches!(operation, Operation::Min | Operation::Max) {
            let is_one = Premise::any(members.iter().map(|member| Premise::equal(own, member)));
            return Ok(members.iter().map(ordered).chain([is_one]).collect());
        }
        let mut lemmas = vec![Premise::at_most(&number(0), own)];
        let all_positive = Premise::all(members.iter().map(positive));
        for member in members {
            let applies = if operation == Operation::Gcd { positive(member) } else { all_positive.clone() };
            let mut known = vec![positive(own), ordered(member)];
            // A member that is the gcd divides the others, and one that is the lcm is a multiple of them. Equal members are both.
            for other in members.iter().filter(|&other| other != member && members.len() == 2) {
                let (whole, divisor) =
                    if operation == Operation::Gcd { (other, member) } else { (member, other) };
                let rest = self.operate(Operation::Remainder, whole, divisor)?;
                known.push(Premise::equal(own, member).implies(zero(&rest)));
                known.push(Premise::equal(other, member).implies(Premise::equal(own, member)));
            }
            lemmas.push(applies.implies(Premise::all(known)));
        }
        Ok(lemmas)
    }

    /// How many numbers of the bag have no name.
    pub(super) fn unnamed(&mut self) -> Worked<Polynomial> {
        self.rest_sum(&number(1))
    }

    pub(super) fn member(&mut self, of: u32, which: u8) -> Worked<Polynomial> {
        self.intern(Atom::Member(of, which), self.bag_is_whole)
    }

    fn of_rest(
        &mut self,
        atom: u32,
        operation: Option<Operation>,
        term: &Polynomial,
    ) -> Worked<Vec<Premise>> {
        let (own, size, nought) = (Polynomial::atom(atom), self.unnamed()?, number(0));
        let (is_empty, has_some) = (zero(&size), positive(&size));
        Ok(match operation {
            None if own == size => vec![Premise::at_most(&nought, &size)],
            // The members are those with the least term and with the greatest.
            None => {
                let (least, greatest) = (self.member(atom, 0)?, self.member(atom, 1)?);
                let (least, greatest) = (self.term_at(term, &least)?, self.term_at(term, &greatest)?);
                if self.is_count(atom) {
                    let (some, not_all) = (self.is(Sign::Positive, greatest)?, self.is(Sign::Zero, least)?);
                    return Ok(vec![
                        between(&nought, &own, &size),
                        positive(&own).implies(some),
                        positive(&size.plus(-1, &own)).implies(not_all),
                    ]);
                }
                let mut lemmas = vec![is_empty.implies(zero(&own))];
                for each in 0..=2 {
                    lemmas.push(
                        Premise::at_most(&number(each), &least)
                            .implies(Premise::at_most(&size.scaled(each), &own)),
                    );
                    lemmas.push(
                        Premise::at_most(&greatest, &number(each))
                            .implies(Premise::at_most(&own, &size.scaled(each))),
                    );
                }
                lemmas
            }
            Some(Operation::Times) => vec![is_empty.implies(zero(&own.less(1)))],
            // The lcm is the greatest number, unless the member is below 1 or does not divide that. So too the gcd.
            Some(operation @ (Operation::Gcd | Operation::Lcm)) => {
                let is_lcm = operation == Operation::Lcm;
                let extreme =
                    Atom::Rest(Some(if is_lcm { Operation::Max } else { Operation::Min }), term.clone());
                let mut lemmas =
                    vec![Premise::at_most(&nought, &own), is_empty.implies(zero(&own.less(is_lcm.into())))];
                if self.atoms().any(|(_, known)| *known == extreme) {
                    let (extreme, member) = (self.intern(extreme, true)?, self.member(atom, 0)?);
                    let (whole, divisor) = if is_lcm { (&extreme, &member) } else { (&member, &extreme) };
                    let divides = zero(&self.operate(Operation::Remainder, whole, divisor)?);
                    lemmas.push(
                        Premise::all([has_some, positive(&member), divides])
                            .implies(Premise::equal(&own, &extreme)),
                    );
                }
                lemmas
            }
            Some(_) => Vec::new(),
        })
    }

    /// Whether an atom is one of the numbers of the bag that have no name, if there is any.
    pub(super) fn is_member(&self, atom: u32) -> bool {
        matches!(
            self.atom(atom),
            Some(Atom::Member(..) | Atom::Rest(Some(Operation::Min | Operation::Max), _))
        )
    }

    /// What it means for a number to be among those that an atom counts or bounds, if it does either.
    pub(super) fn of_membership(&mut self, member: u32, atom: u32) -> Worked<Option<Premise>> {
        let (number, own, size) = (Polynomial::atom(member), Polynomial::atom(atom), self.unnamed()?);
        let known = match self.atom(atom).ok_or(TooLarge)?.clone() {
            Atom::Rest(None, term) if self.is_count(atom) && own != size => {
                let is_counted = self.term_at(&term, &number)?;
                let is_counted = self.is(Sign::Positive, is_counted)?;
                Premise::all([
                    is_counted.implies(positive(&own)),
                    is_counted.negated().implies(positive(&size.plus(-1, &own))),
                ])
            }
            Atom::Rest(Some(Operation::Min), _) => Premise::at_most(&own, &number),
            Atom::Rest(Some(Operation::Max), _) => Premise::at_most(&number, &own),
            _ => return Ok(None),
        };
        Ok(Some(positive(&size).implies(known)))
    }

    /// What is true of the products in some statements: signs multiply, and an equation may be multiplied by anything.
    pub(super) fn of_products(&mut self, premises: &[Premise]) -> Worked<Vec<Premise>> {
        let terms = premises.iter().flat_map(Premise::polynomials).flat_map(Polynomial::terms);
        let products: BTreeSet<Monomial> =
            terms.map(|(monomial, _)| monomial).filter(|monomial| monomial.len() > 1).cloned().collect();
        let is_known = |polynomial: &Polynomial| {
            let mut own = polynomial
                .terms()
                .map(|(monomial, _)| monomial)
                .filter(|monomial| monomial.len() > 1)
                .peekable();
            own.peek().is_some() && own.all(|monomial| products.contains(monomial))
        };
        let mut lemmas = Vec::new();
        let factors: BTreeSet<u32> = products.iter().flatten().copied().collect();
        let roots = self.squared.iter().cloned().chain(factors.iter().copied().map(Polynomial::atom));
        for root in roots.collect::<BTreeSet<_>>() {
            let square = self.times(&root, &root)?;
            // No whole number lies between 0 and 1, or between -1 and 0.
            let slopes: &[i64] =
                if self.is_whole(&root) && root.as_atom().is_some() { &[0, 1, -1] } else { &[0] };
            if is_known(&square) {
                lemmas.extend(slopes.iter().map(|&slope| Premise::at_most(&root.scaled(slope), &square)));
            }
            if slopes.len() > 1 && is_known(&square) {
                lemmas.push(between(&number(0), &root, &number(1)).implies(Premise::equal(&square, &root)));
            }
        }
        let has_ratio =
            factors.iter().any(|&atom| matches!(self.atom(atom), Some(Atom::Result(Operation::Ratio, ..))));
        for monomial in &products {
            let product = Polynomial::term(monomial.clone(), Exact::ONE);
            if let Some(place) =
                monomial.iter().position(|&atom| matches!(self.atom(atom), Some(Atom::Truth(_))))
            {
                let mut others = monomial.clone();
                let truth = Polynomial::atom(others.remove(place));
                lemmas.push(zero(&truth).implies(zero(&product)));
                lemmas.push(
                    positive(&truth).implies(Premise::equal(&product, &Polynomial::term(others, Exact::ONE))),
                );
            } else if has_ratio {
                lemmas.push(
                    zero(&product)
                        .implies(Premise::any(monomial.iter().map(|&atom| zero(&Polynomial::atom(atom))))),
                );
            }
        }

        let mut signed = Vec::new();
        for premise in premises.iter().flat_map(Premise::conjuncts) {
            if let Premise::Is(sign, polynomial) = premise
                && polynomial.atoms().all(|atom| factors.contains(&atom))
                && signed.len() < MOST_FACTORS
            {
                let is_strict = *sign == Sign::Positive && self.is_whole(polynomial);
                signed.push(if is_strict {
                    (Sign::NotNegative, polynomial.less(1))
                } else {
                    (*sign, polynomial.clone())
                });
            }
        }
        for (place, (sign, one)) in signed.iter().enumerate() {
            let others: Vec<(Sign, Polynomial)> = match sign {
                Sign::Zero => factors.iter().map(|&atom| (Sign::Zero, Polynomial::atom(atom))).collect(),
                Sign::NotZero => Vec::new(),
                _ => {
                    let earlier =
                        signed.iter().take(place + 1).filter(|(other, _)| *other >= Sign::NotNegative);
                    earlier.map(|(other, polynomial)| (*sign.min(other), polynomial.clone())).collect()
                }
            };
            for (sign, other) in others {
                let product = self.times(one, &other)?;
                lemmas.extend(is_known(&product).then(|| sign.of(product)));
            }
        }
        Ok(lemmas)
    }
}
