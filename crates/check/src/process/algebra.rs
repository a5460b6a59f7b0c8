//! Expressions as polynomials in *atoms*: unknowns, and the results of operations that do not multiply out.
//!
//! Each atom stands for one number. Equal expressions get the same atom, and every rewriting here keeps the
//! value, so most invariants are kept by an identity and need no refutation.

use std::collections::{BTreeMap, BTreeSet};

use impasse_puzzle::moves::{Domain, Effort, Exact, Operation, TooLarge};

use super::polynomial::{Polynomial, Premise, Sign};

/// The most atoms in one term, and the most within one another.
const GREATEST_DEGREE: usize = 64;
const DEEPEST: usize = 200;
/// The greatest base of `multiplicity` that is tested for being prime.
const GREATEST_PRIME: i64 = 10_000;

pub(super) type Worked<T> = Result<T, TooLarge>;

/// A number that is not taken apart.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Atom {
    /// The value of a cell.
    Cell(u32),
    /// Any number, with its name if it has one. The number tells it from others of that name.
    Unknown(String, usize),
    /// The result of an operation.
    Result(Operation, Polynomial, Polynomial),
    /// The least, the greatest, the gcd or the lcm of several.
    Combined(Operation, BTreeSet<Polynomial>),
    /// 1 if a statement holds, and else 0.
    Truth(Premise),
    /// A number of the bag, in the term of a [`Self::Rest`].
    Element,
    /// A term for each number of the bag that has no name, combined. `None` adds them up. If there is no such
    /// number, the least is greater than all that have names, and the greatest is less.
    Rest(Option<Operation>, Polynomial),
    /// One of those numbers, if there is any: one that the lemmas of this atom need.
    Member(u32, u8),
}

/// The atoms of one obligation.
pub struct Algebra<'a> {
    pub(super) cells: &'a [Domain],
    /// Each atom, whether it is a whole number, and how deep atoms lie within it.
    atoms: Vec<(Atom, bool, usize)>,
    numbers: BTreeMap<Atom, u32>,
    pub(super) bag_is_whole: bool,
    /// Polynomials that have been squared.
    pub(super) squared: BTreeSet<Polynomial>,
    pub(super) effort: Effort,
}

impl<'a> Algebra<'a> {
    pub(super) fn new(cells: &'a [Domain], bag_is_whole: bool) -> Self {
        let (atoms, numbers, squared) = Default::default();
        Self { cells, atoms, numbers, bag_is_whole, squared, effort: Effort::of(40_000_000) }
    }

    /// What an atom stands for.
    pub fn atom(&self, number: u32) -> Option<&Atom> {
        self.atoms.get(number as usize).map(|(atom, ..)| atom)
    }

    pub(super) fn atoms(&self) -> impl Iterator<Item = (u32, &Atom)> {
        (0..).zip(self.atoms.iter().map(|(atom, ..)| atom))
    }

    pub(super) fn intern(&mut self, atom: Atom, is_whole: bool) -> Worked<Polynomial> {
        let inner = parts(&atom).into_iter().flat_map(Polynomial::atoms);
        let depth =
            inner.filter_map(|part| self.atoms.get(part as usize)).map(|&(.., depth)| depth + 1).max();
        self.effort.spend(if depth > Some(DEEPEST) { usize::MAX } else { 40 })?;
        let next = self.atoms.len() as u32;
        let number = *self.numbers.entry(atom.clone()).or_insert(next);
        self.atoms.extend((number == next).then_some((atom, is_whole, depth.unwrap_or(0))));
        Ok(Polynomial::atom(number))
    }

    /// A new unknown.
    pub(super) fn unknown(&mut self, name: &str, is_whole: bool) -> Worked<Polynomial> {
        self.intern(Atom::Unknown(name.to_owned(), self.atoms.len()), is_whole)
    }

    pub(super) fn is_whole_atom(&self, atom: u32) -> bool {
        self.atoms.get(atom as usize).is_some_and(|&(_, is_whole, _)| is_whole)
    }

    /// Whether a polynomial is plainly a whole number.
    pub(super) fn is_whole(&self, polynomial: &Polynomial) -> bool {
        polynomial.terms().all(|(_, times)| times.is_whole())
            && polynomial.atoms().all(|atom| self.is_whole_atom(atom))
    }

    /// Whether an atom is a truth, or counts the numbers that satisfy something.
    pub(super) fn is_count(&self, atom: u32) -> bool {
        match self.atom(atom) {
            Some(Atom::Truth(_)) => true,
            Some(Atom::Rest(None, term)) => {
                term.as_number().is_some()
                    || term.as_atom().is_some_and(|term| matches!(self.atom(term), Some(Atom::Truth(_))))
            }
            _ => false,
        }
    }

    pub(super) fn times(&mut self, left: &Polynomial, right: &Polynomial) -> Worked<Polynomial> {
        self.effort.spend(left.terms().len().saturating_mul(right.terms().len()).saturating_mul(24))?;
        let product = left.times(right);
        for (monomial, times) in product.terms() {
            self.effort.spend(if monomial.len() > GREATEST_DEGREE {
                usize::MAX
            } else {
                times.bits() as usize / 8
            })?;
            times.clone().limited()?;
        }
        Ok(product)
    }

    /// The result of an operation. That of a division by 0 is 0, as in play.
    pub(super) fn operate(
        &mut self,
        operation: Operation,
        left: &Polynomial,
        right: &Polynomial,
    ) -> Worked<Polynomial> {
        let are_whole = self.is_whole(left) && self.is_whole(right);
        let opaque = Atom::Result(operation, left.clone(), right.clone());
        match (operation, left.as_number(), right.as_number()) {
            (_, Some(left), Some(right)) => Ok(Polynomial::number(left.apply_or_zero(operation, &right)?)),
            (Operation::Times, ..) => {
                self.squared.extend((left == right).then(|| left.clone()));
                self.times(left, right)
            }
            (Operation::Ratio | Operation::Quotient | Operation::Remainder, _, Some(Exact::ZERO)) => {
                Ok(Polynomial::default())
            }
            (Operation::Ratio, _, Some(divisor)) => {
                Ok(left.scaled(Exact::ONE.over(&divisor).ok_or(TooLarge)?))
            }
            (Operation::Quotient, _, Some(divisor)) => {
                let exact = left.scaled(Exact::ONE.over(&divisor).ok_or(TooLarge)?);
                // What is whole comes out of the rounding.
                let (mut whole, mut rest) = (Polynomial::default(), Polynomial::default());
                for (monomial, times) in exact.terms() {
                    let term = Polynomial::term(monomial.clone(), times.clone());
                    if self.is_whole(&term) { &mut whole } else { &mut rest }.add(&Exact::ONE, &term);
                }
                let floor = Polynomial::number(rest.coefficient(&[]).floor());
                let (whole, rest) = (whole.plus(1, &floor), rest.plus(-1, &floor));
                let rounded = match rest.as_number() {
                    Some(number) => Polynomial::number(number.floor()),
                    None => {
                        self.intern(Atom::Result(operation, rest.scaled(divisor), right.clone()), true)?
                    }
                };
                Ok(whole.plus(1, &rounded))
            }
            (Operation::Remainder, _, Some(divisor)) => {
                Ok(left.plus(-1, &self.operate(Operation::Quotient, left, right)?.scaled(divisor)))
            }
            (Operation::Min | Operation::Max, ..) => {
                self.combined(operation, vec![left.clone(), right.clone()])
            }
            (Operation::Gcd | Operation::Lcm, ..) if are_whole => {
                self.combined(operation, vec![left.clone(), right.clone()])
            }
            (Operation::Multiplicity, _, Some(base)) if are_whole && is_prime(&base) => {
                self.multiplicity(left, &base)
            }
            (Operation::Ratio, ..) => self.intern(opaque, false),
            (Operation::Remainder, ..) => self.intern(opaque, are_whole),
            _ => self.intern(opaque, true),
        }
    }

    /// How often a prime divides a product is the sum over its factors. Nothing rests on it where one is 0.
    fn multiplicity(&mut self, number: &Polynomial, prime: &Exact) -> Worked<Polynomial> {
        let base = Polynomial::number(prime.clone());
        let mut terms = number.terms();
        let (Some((factors, times)), None) = (terms.next(), terms.next()) else {
            return self.intern(Atom::Result(Operation::Multiplicity, number.clone(), base), true);
        };
        let mut sum = Polynomial::number(times.apply_or_zero(Operation::Multiplicity, prime)?);
        for &factor in factors {
            let own = Atom::Result(Operation::Multiplicity, Polynomial::atom(factor), base.clone());
            sum = sum.plus(1, &self.intern(own, true)?);
        }
        Ok(sum)
    }

    /// The members of a polynomial that is one combined atom.
    fn members(&self, polynomial: &Polynomial, operation: Operation) -> Option<&BTreeSet<Polynomial>> {
        match self.atom(polynomial.as_atom()?)? {
            Atom::Combined(own, members) if *own == operation => Some(members),
            _ => None,
        }
    }

    /// The least, the greatest, the gcd or the lcm of some numbers, however they are grouped and ordered.
    pub(super) fn combined(&mut self, operation: Operation, parts: Vec<Polynomial>) -> Worked<Polynomial> {
        let is_of_divisors = matches!(operation, Operation::Gcd | Operation::Lcm);
        let mut members = BTreeSet::new();
        for part in parts {
            let size =
                self.members(&part, Operation::Max).filter(|both| is_of_divisors && is_opposites(both));
            match (self.members(&part, operation), size) {
                (Some(inner), _) => members.extend(inner.iter().cloned()),
                (_, Some(both)) => members.extend(both.first().cloned()),
                _ => members.extend([part]),
            }
        }
        self.effort.spend(24 * members.len().pow(2))?;
        let (numbers, mut members): (Vec<_>, Vec<_>) =
            members.into_iter().partition(|member| member.as_number().is_some());
        let mut numbers = numbers.iter().filter_map(Polynomial::as_number);
        let first =
            if is_of_divisors { Some(Exact::from(operation == Operation::Lcm)) } else { numbers.next() };
        let number = first
            .map(|first| numbers.try_fold(first, |all, one| all.apply_or_zero(operation, &one)))
            .transpose()?;
        if members.is_empty() {
            return number.map(Polynomial::number).ok_or(TooLarge);
        }
        members.extend(
            number
                .filter(|number| operation != Operation::Lcm || *number != Exact::ONE)
                .map(Polynomial::number),
        );
        match operation {
            Operation::Gcd => members = self.basis(self.without_redundant(members))?,
            Operation::Lcm => {
                let all = members.clone();
                let divides_another = |member: &Polynomial| {
                    self.members(member, Operation::Gcd)
                        .is_some_and(|of| all.iter().any(|other| of.contains(other)))
                };
                members.retain(|member| !divides_another(member));
            }
            _ => {}
        }
        let is_whole = members.iter().all(|member| self.is_whole(member));
        let is_combined = |only: &Polynomial| {
            !is_of_divisors
                || only.as_atom().is_some_and(
                    |atom| matches!(self.atom(atom), Some(Atom::Rest(Some(own), _)) if *own == operation),
                )
        };
        match members.as_slice() {
            [only] if is_combined(only) => Ok(only.clone()),
            _ => self.intern(Atom::Combined(operation, members.into_iter().collect()), is_whole),
        }
    }

    /// The same gcd: an lcm of a member is left out, and a remainder by a member gives way to what was divided.
    fn without_redundant(&self, mut members: Vec<Polynomial>) -> Vec<Polynomial> {
        for place in 0..members.len() {
            let simpler =
                match members.get(place).and_then(Polynomial::as_atom).and_then(|atom| self.atom(atom)) {
                    Some(Atom::Combined(Operation::Lcm, of))
                        if members.iter().any(|other| of.contains(other)) =>
                    {
                        Polynomial::default()
                    }
                    // Where the divisor is 0 the remainder has no value, and nothing rests on it.
                    Some(Atom::Result(Operation::Remainder, whole, by))
                        if members.contains(by) && self.is_whole(whole) =>
                    {
                        whole.clone()
                    }
                    _ => continue,
                };
            members.splice(place..=place, [simpler]);
        }
        members
    }

    /// The Hermite normal form of some whole polynomials. It has the same whole combinations, and so the same gcd.
    fn basis(&mut self, mut rows: Vec<Polynomial>) -> Worked<Vec<Polynomial>> {
        let mut basis: Vec<Polynomial> = Vec::new();
        while let Some(lead) =
            rows.iter().filter_map(|row| row.terms().next_back()).map(|(lead, _)| lead.clone()).max()
        {
            let mut reduced = |row: &Polynomial, by: &Polynomial| {
                self.effort.spend(24 * by.terms().len())?;
                let times = row
                    .coefficient(&lead)
                    .apply(Operation::Quotient, &by.coefficient(&lead))
                    .ok_or(TooLarge)?;
                Ok(row.plus(-1, &by.scaled(times)))
            };
            let mut pivot = Polynomial::default();
            for row in &mut rows {
                while row.coefficient(&lead) != Exact::ZERO {
                    let rest = reduced(&pivot, row)?;
                    pivot = std::mem::replace(row, rest);
                }
            }
            if pivot.coefficient(&lead) < Exact::ZERO {
                pivot = pivot.scaled(-1);
            }
            basis = basis.iter().map(|row| reduced(row, &pivot)).collect::<Worked<_>>()?;
            basis.push(pivot);
        }
        Ok(basis)
    }

    /// 1 where a statement holds, and else 0.
    pub(super) fn truth(&mut self, premise: Premise) -> Worked<Polynomial> {
        match premise.as_constant() {
            Some(truth) => Ok(Polynomial::number(truth)),
            None => self.intern(Atom::Truth(premise), true),
        }
    }

    /// That a polynomial has a sign, in terms of what its truths and comparisons stand for.
    pub(super) fn is(&mut self, sign: Sign, polynomial: Polynomial) -> Worked<Premise> {
        self.effort.spend(8 + 8 * polynomial.terms().len())?;
        let constant = polynomial.coefficient(&[]);
        let varying: Vec<_> = polynomial.terms().filter(|(monomial, _)| !monomial.is_empty()).collect();
        if let &[(monomial, times)] = varying.as_slice()
            && let &[atom] = monomial.as_slice()
        {
            let holds_at = |value: i64| sign.holds(&(&(times * &value.into()) + &constant));
            match self.atom(atom) {
                Some(Atom::Truth(premise)) => {
                    return Ok(match (holds_at(0), holds_at(1)) {
                        (false, true) => premise.clone(),
                        (true, false) => premise.negated(),
                        (both, _) => Premise::constant(both),
                    });
                }
                Some(Atom::Result(Operation::Compare, left, right)) => {
                    let excess = left.plus(-1, right);
                    return Ok(match (holds_at(-1), holds_at(0), holds_at(1)) {
                        (false, true, true) => Sign::NotNegative.of(excess),
                        (false, false, true) => Sign::Positive.of(excess),
                        (true, true, false) => Sign::NotNegative.of(excess.scaled(-1)),
                        (true, false, false) => Sign::Positive.of(excess.scaled(-1)),
                        (false, true, false) => Sign::Zero.of(excess),
                        (true, false, true) => Sign::NotZero.of(excess),
                        (all, ..) => Premise::constant(all),
                    });
                }
                _ => {}
            }
        }
        // Counts that add up to 0 are each 0.
        let is_count = |(monomial, times): (&Vec<u32>, &Exact)| {
            *times > Exact::ZERO && matches!(monomial.as_slice(), &[atom] if self.is_count(atom))
        };
        if matches!(sign, Sign::Zero | Sign::NotZero) && varying.len() > 1 && polynomial.terms().all(is_count)
        {
            let each = polynomial.atoms().map(|atom| self.is(sign, Polynomial::atom(atom)));
            return Ok(Premise::joined(each.collect::<Worked<Vec<_>>>()?, sign == Sign::Zero));
        }
        Ok(sign.of(polynomial))
    }

    /// The sum of a term over the numbers of the bag that have no name.
    pub(super) fn rest_sum(&mut self, term: &Polynomial) -> Worked<Polynomial> {
        let mut sum = Polynomial::default();
        for (monomial, times) in term.terms() {
            let own = Polynomial::term(monomial.clone(), Exact::ONE);
            let is_whole = self.is_whole(&own);
            sum.add(times, &self.intern(Atom::Rest(None, own), is_whole)?);
        }
        Ok(sum)
    }

    /// The same polynomial with some atoms replaced, within other atoms too. `known` learns what each becomes.
    pub(super) fn substituted(
        &mut self,
        polynomial: &Polynomial,
        known: &mut BTreeMap<u32, Polynomial>,
    ) -> Worked<Polynomial> {
        let mut sum = Polynomial::default();
        for (monomial, times) in polynomial.terms() {
            let mut product = Polynomial::number(times.clone());
            for &atom in monomial {
                let factor = self.replaced(atom, known)?;
                product = self.times(&product, &factor)?;
            }
            sum.add(&Exact::ONE, &product);
        }
        Ok(sum)
    }

    pub(super) fn restated(
        &mut self,
        premise: &Premise,
        known: &mut BTreeMap<u32, Polynomial>,
    ) -> Worked<Premise> {
        match premise {
            Premise::Is(sign, polynomial) => {
                let polynomial = self.substituted(polynomial, known)?;
                self.is(*sign, polynomial)
            }
            Premise::All(parts) | Premise::Any(parts) => {
                let each = parts.iter().map(|part| self.restated(part, known)).collect::<Worked<Vec<_>>>()?;
                Ok(Premise::joined(each, matches!(premise, Premise::All(_))))
            }
        }
    }

    fn replaced(&mut self, atom: u32, known: &mut BTreeMap<u32, Polynomial>) -> Worked<Polynomial> {
        if let Some(replacement) = known.get(&atom) {
            return Ok(replacement.clone());
        }
        let replacement = match self.atom(atom).ok_or(TooLarge)?.clone() {
            Atom::Result(operation, left, right) => {
                let (left, right) = (self.substituted(&left, known)?, self.substituted(&right, known)?);
                self.operate(operation, &left, &right)?
            }
            Atom::Combined(operation, members) => {
                let members = members
                    .iter()
                    .map(|member| self.substituted(member, known))
                    .collect::<Worked<Vec<_>>>()?;
                let fits = matches!(operation, Operation::Min | Operation::Max)
                    || members.iter().all(|member| self.is_whole(member));
                if fits { self.combined(operation, members)? } else { Polynomial::atom(atom) }
            }
            Atom::Truth(premise) => {
                let premise = self.restated(&premise, known)?;
                self.truth(premise)?
            }
            _ => Polynomial::atom(atom),
        };
        known.insert(atom, replacement.clone());
        Ok(replacement)
    }

    /// A term for the numbers of the bag, at one number.
    pub(super) fn term_at(&mut self, term: &Polynomial, number: &Polynomial) -> Worked<Polynomial> {
        let element = self.intern(Atom::Element, self.bag_is_whole)?.as_atom().ok_or(TooLarge)?;
        self.substituted(term, &mut BTreeMap::from([(element, number.clone())]))
    }
}

/// The polynomials that an atom is worked out from.
pub(super) fn parts(atom: &Atom) -> Vec<&Polynomial> {
    match atom {
        Atom::Result(_, left, right) => vec![left, right],
        Atom::Combined(_, members) => members.iter().collect(),
        Atom::Truth(premise) => premise.polynomials(),
        Atom::Rest(_, term) => vec![term],
        Atom::Cell(_) | Atom::Unknown(..) | Atom::Element | Atom::Member(..) => Vec::new(),
    }
}

/// Whether these are a number and its negative, of which the greater is its size.
pub fn is_opposites(members: &BTreeSet<Polynomial>) -> bool {
    members.len() == 2
        && members.iter().fold(Polynomial::default(), |sum, member| sum.plus(1, member)).is_zero()
}

fn is_prime(number: &Exact) -> bool {
    number.small().is_some_and(|number| {
        (2..=GREATEST_PRIME).contains(&number) && (2..number).all(|factor| number % factor != 0)
    })
}
