//! The checker's polynomials, in the user's names.

use impasse_check::process::{Algebra, Atom, Polynomial, Premise, Sign, is_opposites};
use impasse_puzzle::moves::{Exact, Operation, System, written_sum};

use crate::moves::names::{self, bracketed};

/// Writes what an algebra holds.
pub struct Speller<'a>(pub &'a System, pub &'a Algebra<'a>);

impl Speller<'_> {
    /// `None` where it is long, or speaks of something that has no name.
    pub fn polynomial(&self, polynomial: &Polynomial) -> Option<String> {
        const MOST_TERMS: usize = 8;
        if let Some((factor, rest)) = factored(polynomial) {
            return Some(format!("{}*({})", self.polynomial(&factor)?, self.polynomial(&rest)?));
        }
        let mut terms: Vec<_> = polynomial.terms().collect();
        terms.sort_by_key(|(monomial, times)| (**times < Exact::ZERO, monomial.is_empty(), monomial.len()));
        let mut written = Vec::new();
        for (monomial, times) in (terms.len() <= MOST_TERMS).then_some(terms)? {
            let powers = monomial.chunk_by(u32::eq).map(|same| match same.len() {
                1 => self.atom(same[0]),
                power => Some(format!("{}^{power}", self.atom(same[0])?)),
            });
            let mut factors = powers.collect::<Option<Vec<_>>>()?;
            if times.abs() != Exact::ONE || factors.is_empty() {
                factors.insert(0, times.abs().to_string());
            }
            written.push((*times < Exact::ZERO, factors.join("*")));
        }
        Some(written_sum(written)).filter(|text| text.len() <= 100)
    }

    fn atom(&self, atom: u32) -> Option<String> {
        let function = |operation: Operation| format!("{operation:?}").to_lowercase();
        Some(match self.1.atom(atom)? {
            Atom::Cell(cell) => names::cell(self.0, *cell),
            Atom::Unknown(name, _) if !name.is_empty() => name.clone(),
            Atom::Result(operation, left, right) => {
                let (left, right) = (self.polynomial(left)?, self.polynomial(right)?);
                match operation {
                    Operation::Quotient => format!("({} div {})", bracketed(&left), bracketed(&right)),
                    Operation::Remainder => format!("({} mod {})", bracketed(&left), bracketed(&right)),
                    Operation::Ratio => format!("{}/{}", bracketed(&left), bracketed(&right)),
                    Operation::DigitSum => format!("digitsum({left})"),
                    _ => format!("{}({left}, {right})", function(*operation)),
                }
            }
            Atom::Combined(Operation::Max, both) if is_opposites(both) => {
                format!(
                    "|{}|",
                    both.iter()
                        .filter_map(|one| self.polynomial(one))
                        .min_by_key(|text| (text.len(), text.clone()))?
                )
            }
            Atom::Combined(operation, members) => {
                let members =
                    members.iter().map(|member| self.polynomial(member)).collect::<Option<Vec<_>>>()?;
                format!("{}({})", function(*operation), members.join(", "))
            }
            Atom::Truth(Premise::Is(sign, polynomial)) => {
                let signs = [
                    (Sign::Zero, "="),
                    (Sign::NotZero, "!="),
                    (Sign::NotNegative, ">="),
                    (Sign::Positive, ">"),
                ];
                format!(
                    "(1 if {} {} 0)",
                    self.polynomial(polynomial)?,
                    signs.iter().find(|(own, _)| own == sign)?.1
                )
            }
            _ => return None,
        })
    }
}

/// A factor that three or more terms share, with their one coefficient, and what is left of them.
fn factored(polynomial: &Polynomial) -> Option<(Polynomial, Polynomial)> {
    let (first, times) = polynomial.terms().next()?;
    if polynomial.terms().len() <= 2 || polynomial.terms().any(|(_, own)| own != times) {
        return None;
    }
    let shared =
        first.iter().copied().find(|atom| polynomial.terms().all(|(monomial, _)| monomial.contains(atom)));
    if shared.is_none() && *times == Exact::ONE {
        return None;
    }
    let mut rest = Polynomial::default();
    for (monomial, _) in polynomial.terms() {
        let mut others = monomial.clone();
        if let Some(place) = others.iter().position(|&atom| Some(atom) == shared) {
            others.remove(place);
        }
        rest.add(&Exact::ONE, &Polynomial::term(others, Exact::ONE));
    }
    Some((Polynomial::term(Vec::from_iter(shared), times.clone()), rest))
}
