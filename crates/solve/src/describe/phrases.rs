//! Short formulas for a set of values, guessed from a sample. Whoever uses one must still prove it.
//!
//! The phrases that books use come first, greedily. What they leave is described one point at a time: from
//! "each letter has this value", every part is dropped or weakened as far as the sample allows.

use std::collections::BTreeSet;

use impasse_puzzle::moves::Form;
use impasse_puzzle::theorem::{Formula, Linear, Tilings};

/// The most alternatives of a description.
const MOST_PARTS: usize = 80;
/// The longest side that has phrases of its own.
const WIDEST: i64 = 12;

/// What a description may be made of.
pub struct Vocabulary {
    phrases: Vec<Formula>,
    /// The letters, and then differences between the places of removed cells.
    sums: Vec<Linear>,
    moduli: Vec<u32>,
    /// Whether only remainders may be spoken of, and then modulo what.
    period: Option<u32>,
}

impl Vocabulary {
    /// For formulas with the moduli of these others, or with their divisors.
    pub fn like<'a>(tilings: &Tilings, letters: usize, formulas: impl Iterator<Item = &'a Formula>) -> Self {
        let moduli = formulas.flat_map(Formula::atoms).filter_map(|atom| match atom {
            Formula::Remainder { modulus, .. } => Some(*modulus),
            _ => None,
        });
        Self::new(tilings, letters, moduli.collect(), None)
    }

    /// For formulas that depend only on the remainders modulo a period.
    pub fn periodic(tilings: &Tilings, letters: usize, period: u32) -> Self {
        Self::new(tilings, letters, [period].into(), Some(period))
    }

    fn new(tilings: &Tilings, letters: usize, multiples: BTreeSet<u32>, period: Option<u32>) -> Self {
        let moduli: BTreeSet<u32> = multiples
            .iter()
            .flat_map(|&multiple| (2..=multiple).filter(move |modulus| multiple % modulus == 0))
            .collect();
        let mut sums: Vec<Linear> = (0..letters as u32).map(Linear::letter).collect();
        let compared = if period.is_none() { tilings.removed.as_slice() } else { &[] };
        for (number, cell) in compared.iter().enumerate() {
            let pairs = tilings.removed[..number].iter().flat_map(|other| cell.iter().zip(other));
            sums.extend(
                pairs.filter_map(|(one, other)| one.minus(other, 0).ok()).filter(|sum| sum.0.terms.len() > 1),
            );
        }
        let moduli = Vec::from_iter(moduli);
        let mut phrases = phrases(tilings, &moduli);
        if period.is_none() {
            phrases.extend(narrow(tilings, &moduli));
        }
        Self { phrases, sums, moduli, period }
    }

    /// Formulas that between them hold at all the `wanted` points, and only at those that are `allowed`.
    pub fn describe(&self, points: &[Vec<i64>], wanted: &[bool], allowed: &[bool]) -> Option<Vec<Formula>> {
        let forbidden: Vec<&Vec<i64>> =
            points.iter().zip(allowed).filter(|(_, allowed)| !**allowed).map(|(point, _)| point).collect();
        let is_safe = |formula: &Formula| forbidden.iter().all(|point| formula.holds(point) == Ok(false));
        let all: Vec<&Vec<i64>> =
            points.iter().zip(wanted).filter(|(_, wanted)| **wanted).map(|(point, _)| point).collect();
        let safe: Vec<&Formula> = self.phrases.iter().filter(|phrase| is_safe(phrase)).collect();
        let (mut left, mut parts) = (all.clone(), Vec::new());
        while let Some(first) = left.first() {
            let best = safe
                .iter()
                .rev()
                .map(|&phrase| (count(phrase, &left), phrase))
                .max_by_key(|&(count, _)| count);
            let part = match best {
                Some((1.., phrase)) => phrase.clone(),
                _ => self.around(first, &left, &is_safe)?,
            };
            left.retain(|point| part.holds(point) != Ok(true));
            parts.push(part);
            if parts.len() > MOST_PARTS {
                return None;
            }
        }
        let mut parts = crate::induction::thinned(parts, &mut |others, part| {
            let others = Formula::Any(others.to_vec());
            all.iter().all(|point| part.holds(point) == Ok(false) || others.holds(point) == Ok(true))
        });
        parts.sort_by_key(|part| part.atoms().iter().any(|atom| !matches!(atom, Formula::Remainder { .. })));
        Some(parts)
    }

    /// A safe conjunction that holds at a point, and at as many of the `wanted` as is found.
    fn around(
        &self,
        point: &[i64],
        wanted: &[&Vec<i64>],
        is_safe: &dyn Fn(&Formula) -> bool,
    ) -> Option<Formula> {
        let values: Vec<i64> =
            self.sums.iter().map(|sum| sum.at(point).ok()?.try_into().ok()).collect::<Option<_>>()?;
        let exactly = |(sum, &value): (&Linear, &i64)| {
            self.period.map_or_else(|| sum.is(value), |period| sum.leaves(value, period)).ok()
        };
        let mut parts: Vec<Formula> = self.sums.iter().zip(&values).map(exactly).collect::<Option<_>>()?;
        let with = |parts: &[Formula], place: usize, part: &Formula| {
            Formula::all(
                (0..parts.len()).map(|other| if other == place { part } else { &parts[other] }).cloned(),
            )
        };
        // A difference is kept only for its sign, which leaves the letters to be weakened one by one.
        for place in point.len()..parts.len() {
            let sum = &self.sums[place];
            parts[place] = match values[place] {
                0 => sum.is(0),
                1.. => sum.at_least(1),
                _ => Linear::number(0).minus(sum, 0).and_then(|negative| negative.at_least(1)),
            }
            .ok()?;
        }
        let anything = Formula::constant(true);
        for (may_weaken, places) in [(false, point.len()), (true, point.len()), (false, parts.len())] {
            for place in (0..places).rev() {
                let covered = count(&Formula::all(parts.clone()), wanted);
                let mut weaker =
                    if may_weaken { self.weakenings(&self.sums[place], values[place]) } else { Vec::new() };
                weaker.insert(0, anything.clone());
                let gain = |part: &Formula| {
                    let whole = with(&parts, place, part);
                    let count = is_safe(&whole)
                        .then(|| if *part == anything { usize::MAX } else { count(&whole, wanted) });
                    count.filter(|&count| count > covered)
                };
                let safe = weaker.into_iter().rev().filter_map(|part| Some((gain(&part)?, part)));
                if let Some((_, part)) = safe.max_by_key(|&(gain, _)| gain) {
                    parts[place] = part;
                }
            }
        }
        Some(Formula::all(parts))
    }

    /// What else may be said of a sum that has a value, the weakest first.
    fn weakenings(&self, sum: &Linear, value: i64) -> Vec<Formula> {
        let remainders = self.moduli.iter().filter_map(|&modulus| sum.leaves(value, modulus).ok());
        let (None, Ok(large)) = (self.period, sum.at_least(value)) else {
            return remainders.collect();
        };
        let both = remainders.clone().map(|remainder| Formula::all([large.clone(), remainder]));
        remainders.chain([large.clone()]).chain(both).collect()
    }
}

fn count(formula: &Formula, points: &[&Vec<i64>]) -> usize {
    points.iter().filter(|point| formula.holds(point) == Ok(true)).count()
}

/// The usual obstacles to a tiling, the plainest first.
fn phrases(tilings: &Tilings, moduli: &[u32]) -> Vec<Formula> {
    let ([rows, columns], removed) = (&tilings.sides, &tilings.removed);
    let multiple = |sum: &Linear, modulus: u32| sum.leaves(0, modulus).ok();
    let mut needs: Vec<Formula> = Vec::new();
    for &modulus in moduli {
        needs.extend([rows, columns].into_iter().filter_map(|side| multiple(side, modulus)));
        if !removed.is_empty() {
            needs.extend(
                [rows, columns].into_iter().filter_map(|side| Some(multiple(side, modulus)?.negated())),
            );
        }
    }
    for &modulus in moduli {
        needs.push(
            Formula::Remainder {
                of: tilings.sides.to_vec(),
                modulus,
                leaves: removed.len() as u32 % modulus,
            }
            .folded(),
        );
    }
    for &one in moduli {
        let either = |&other: &u32| Some(Formula::any([multiple(rows, one)?, multiple(columns, other)?]));
        needs.extend(moduli.iter().filter_map(either));
    }
    if let Ok(places) = Form::sum(removed.iter().flatten().map(|place| (1, &place.0)))
        && moduli.contains(&2)
    {
        needs.extend((0..2).flat_map(|parity| Linear(places.clone()).leaves(parity, 2)));
    }
    needs.iter().map(Formula::negated).collect()
}

/// That a side is short, and perhaps that the other is then no multiple of some number.
fn narrow(Tilings { sides: [rows, columns], .. }: &Tilings, moduli: &[u32]) -> Vec<Formula> {
    let mut phrases = Vec::new();
    for width in 1..=WIDEST {
        for (short, long) in [(rows, columns), (columns, rows)] {
            let Ok(is_narrow) = short.is(width) else { continue };
            let lengths = moduli.iter().filter_map(|&modulus| long.leaves(0, modulus).ok());
            phrases.push(is_narrow.clone());
            phrases.extend(lengths.map(|length| Formula::all([is_narrow.clone(), length.negated()])));
        }
    }
    phrases
}
