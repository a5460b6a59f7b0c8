//! From statements about polynomials to an obligation of the kernel.
//!
//! Equations are put into the other statements, the lemmas of every atom are added, and each product of
//! atoms becomes a variable of its own. All that can only let more points satisfy the statements.

use std::collections::{BTreeMap, BTreeSet};

use impasse_puzzle::moves::{Condition, Exact, Form, Operation, TooLarge};

use super::algebra::{Algebra, Atom, Worked, parts};
use super::polynomial::{Monomial, Polynomial, Premise, Sign};
use crate::{Kernel, Rejection};

/// The most equations that are put into the others.
const MOST_SUBSTITUTIONS: usize = 24;

impl Algebra<'_> {
    /// Succeeds only if no numbers satisfy all the premises. The prover looks at the last ones first.
    pub(super) fn refute(
        &mut self,
        premises: Vec<Premise>,
        kernel: &mut Kernel<'_>,
    ) -> Result<(), Rejection> {
        let before = self.effort.left();
        let premises = self.with_equations_used(Premise::all(premises))?;
        if premises.as_constant() == Some(false) {
            return Ok(());
        }
        let mut all = self.lemmas_for(&premises)?;
        all.extend_from_slice(premises.conjuncts());
        let mut lemmas = self.of_products(&all)?;
        lemmas.append(&mut all);
        let are_whole = lemmas
            .iter()
            .flat_map(Premise::polynomials)
            .flat_map(Polynomial::atoms)
            .all(|atom| self.is_whole_atom(atom));
        let mut linear = Linear { algebra: self, variables: BTreeMap::new(), are_whole };
        let mut conditions: Vec<Condition> = lemmas.iter().map(|premise| linear.condition(premise)).collect();
        conditions
            .extend((!are_whole).then(|| Condition::NotNegative(Form { terms: vec![(0, 1)], constant: -1 })));
        kernel.effort.spend(before - self.effort.left())?;
        kernel.refute(&[], &Vec::from_iter(&conditions))
    }

    /// The same statements, with each atom that an equation gives replaced in the others.
    fn with_equations_used(&mut self, mut premises: Premise) -> Worked<Premise> {
        let (mut solved, mut used) = (Vec::new(), BTreeSet::new());
        for _ in 0..MOST_SUBSTITUTIONS {
            premises = self.without_denominators(&premises)?;
            let hidden = self.hidden(&premises);
            let Some((atom, value)) =
                premises.conjuncts().iter().find_map(|premise| self.solution(premise, &used, &hidden))
            else {
                break;
            };
            // The atoms of the value stay as they are, or one that is worked out from `atom` would be replaced for ever.
            let mut known: BTreeMap<u32, Polynomial> =
                value.atoms().map(|own| (own, Polynomial::atom(own))).collect();
            known.insert(atom, value.clone());
            let bounds =
                if matches!(self.atom(atom), Some(Atom::Cell(_))) { self.lemmas(atom)? } else { Vec::new() };
            premises = self.restated(&Premise::all(bounds.into_iter().chain([premises])), &mut known)?;
            solved.push(Premise::equal(&Polynomial::atom(atom), &value));
            used.insert(atom);
        }
        Ok(Premise::all(solved.into_iter().chain([premises])))
    }

    /// An atom that an equation gives, and its value: a number, or with no fraction as a coefficient.
    fn solution(
        &self,
        premise: &Premise,
        used: &BTreeSet<u32>,
        hidden: &BTreeSet<u32>,
    ) -> Option<(u32, Polynomial)> {
        let Premise::Is(Sign::Zero, equation) = premise else { return None };
        equation.terms().find_map(|(monomial, times)| {
            let &[atom] = monomial.as_slice() else { return None };
            let value = Polynomial::atom(atom).plus(-1, &equation.scaled(Exact::ONE.over(times)?));
            // What is known of the rest of the bag lies in its atoms, so those are kept.
            let is_free =
                matches!(self.atom(atom)?, Atom::Cell(_) | Atom::Unknown(..)) && !used.contains(&atom);
            let fits = !self.is_whole_atom(atom) || self.is_whole(&value) || value.as_number().is_some();
            let helps = value.as_number().is_some() || hidden.contains(&atom);
            (is_free && fits && helps && value.atoms().all(|other| other != atom)).then_some((atom, value))
        })
    }

    /// The atoms that stand in a product, a gcd or the like. The kernel can use an equation for any other itself.
    fn hidden(&self, premises: &Premise) -> BTreeSet<u32> {
        let is_opaque = |atom: &&Atom| match atom {
            Atom::Result(Operation::Quotient, _, divisor) => divisor.as_number().is_none(),
            Atom::Combined(operation, _) => matches!(operation, Operation::Gcd | Operation::Lcm),
            atom => matches!(atom, Atom::Result(..)),
        };
        let within =
            self.atoms().map(|(_, atom)| atom).filter(is_opaque).flat_map(parts).flat_map(Polynomial::atoms);
        let inner = self.atoms().flat_map(|(_, atom)| parts(atom));
        let terms = premises.polynomials().into_iter().chain(inner).flat_map(Polynomial::terms);
        terms
            .filter(|(monomial, _)| monomial.len() > 1)
            .flat_map(|(monomial, _)| monomial)
            .copied()
            .chain(within)
            .collect()
    }

    /// The same statements, with each equation or inequation multiplied by the denominators that are said not to be 0.
    fn without_denominators(&mut self, premises: &Premise) -> Worked<Premise> {
        let stated = premises.conjuncts();
        let mut cleared = Vec::new();
        for premise in stated {
            let Premise::Is(sign @ (Sign::Zero | Sign::NotZero), polynomial) = premise else {
                cleared.push(premise.clone());
                continue;
            };
            let mut polynomial = polynomial.clone();
            while let Some((ratio, above, below)) = self.latest_ratio(&polynomial, stated) {
                let degree = |monomial: &Monomial| monomial.iter().filter(|&&atom| atom == ratio).count();
                let greatest = polynomial.terms().map(|(monomial, _)| degree(monomial)).max().unwrap_or(0);
                let mut sum = Polynomial::default();
                for (monomial, times) in polynomial.terms() {
                    let mut term = Polynomial::term(
                        monomial.iter().copied().filter(|&atom| atom != ratio).collect(),
                        times.clone(),
                    );
                    for power in 0..greatest {
                        term = self.times(&term, if power < degree(monomial) { &above } else { &below })?;
                    }
                    sum.add(&Exact::ONE, &term);
                }
                polynomial = sum;
            }
            let own = sign.of(polynomial);
            // That a denominator is not 0 must stay, for the next statement to be multiplied by it.
            cleared.extend((own != *premise && *sign == Sign::NotZero).then(|| premise.clone()));
            cleared.extend((!cleared.contains(&own)).then_some(own));
        }
        Ok(Premise::all(cleared))
    }

    fn latest_ratio(
        &self,
        polynomial: &Polynomial,
        stated: &[Premise],
    ) -> Option<(u32, Polynomial, Polynomial)> {
        let ratios = polynomial.atoms().filter_map(|atom| match self.atom(atom)? {
            Atom::Result(Operation::Ratio, above, below)
                if stated.contains(&Sign::NotZero.of(below.clone())) =>
            {
                Some((atom, above.clone(), below.clone()))
            }
            _ => None,
        });
        ratios.max()
    }

    /// The lemmas of the atoms in some statements, and of the atoms in those lemmas.
    fn lemmas_for(&mut self, premises: &Premise) -> Worked<Vec<Premise>> {
        let atoms_of =
            |premise: &Premise| Vec::from_iter(premise.polynomials().into_iter().flat_map(Polynomial::atoms));
        let (mut pending, mut met, mut lemmas) = (atoms_of(premises), Vec::new(), Vec::new());
        let mut seen = BTreeSet::new();
        while let Some(atom) = pending.pop() {
            if !seen.insert(atom) {
                continue;
            }
            let mut own = self.lemmas(atom)?;
            let known = self.atom(atom).ok_or(TooLarge)?;
            if matches!(known, Atom::Rest(..) | Atom::Member(..)) {
                for &other in &met {
                    for (member, of) in [(atom, other), (other, atom)] {
                        if self.is_member(member) {
                            own.extend(self.of_membership(member, of)?);
                        }
                    }
                }
                met.push(atom);
            } else {
                pending.extend(parts(known).into_iter().flat_map(Polynomial::atoms));
            }
            pending.extend(own.iter().flat_map(atoms_of));
            self.effort.spend(64 * own.len())?;
            lemmas.extend(own);
        }
        lemmas.reverse();
        Ok(lemmas)
    }
}

/// Gives each product of atoms a variable.
///
/// Where some atom may be a fraction, variable 0 is a common denominator of them all, and each other variable
/// is its product times that. The variables are then integers.
struct Linear<'a, 'b> {
    algebra: &'a Algebra<'b>,
    variables: BTreeMap<Monomial, u32>,
    are_whole: bool,
}

impl Linear<'_, '_> {
    /// A condition that follows from a statement. One with a number past 64 bits is left out.
    fn condition(&mut self, premise: &Premise) -> Condition {
        match premise {
            Premise::All(parts) => Condition::all(parts.iter().map(|part| self.condition(part))),
            Premise::Any(parts) => Condition::any(parts.iter().map(|part| self.condition(part))),
            Premise::Is(sign, polynomial) => {
                self.signed(*sign, polynomial).unwrap_or(Condition::constant(true))
            }
        }
    }

    fn signed(&mut self, sign: Sign, polynomial: &Polynomial) -> Worked<Condition> {
        let whole = polynomial.scaled(polynomial.denominator());
        let steps_by_one = !self.are_whole && self.algebra.is_whole(&whole);
        Ok(match sign {
            Sign::Zero => Condition::zero(self.form(&whole)?),
            Sign::NotNegative => Condition::not_negative(self.form(&whole)?),
            Sign::Positive if steps_by_one => Condition::not_negative(self.form(&whole.less(1))?),
            Sign::Positive => Condition::not_negative(self.form(&whole)?.less(1)?),
            Sign::NotZero if steps_by_one => Condition::any([
                self.signed(Sign::Positive, &whole)?,
                self.signed(Sign::Positive, &whole.scaled(-1))?,
            ]),
            Sign::NotZero => Condition::zero(self.form(&whole)?).negated()?,
        })
    }

    fn form(&mut self, polynomial: &Polynomial) -> Worked<Form> {
        let (mut terms, mut constant) = (Vec::new(), 0);
        for (monomial, times) in polynomial.terms() {
            let (times, next) = (times.small().ok_or(TooLarge)?, self.variables.len() as u32 + 1);
            match (monomial.is_empty(), self.are_whole) {
                (true, true) => constant = times,
                (true, false) => terms.push((0, times)),
                (false, _) => terms.push((*self.variables.entry(monomial.clone()).or_insert(next), times)),
            }
        }
        Form::of(terms, constant)
    }
}
