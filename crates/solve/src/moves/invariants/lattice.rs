//! Weighted sums that no move changes, exactly or modulo a number.
//!
//! Whatever a move adds to the cells lies in a lattice, and a weighting that is 0 on the lattice is
//! invariant. Each case of the goal is a point and some directions; the weighting must be 0 on those
//! directions and not on the way from the start to the point. One weighting for all cases is sought
//! first, and a pattern that repeats before any other.

use std::collections::BTreeMap;

use impasse_algo::Meter;
use impasse_algo::separation::{Combination, Invariants, clutter, fold, value};
use impasse_puzzle::moves::{Effort, Fact, Form, Shape, TooLarge};
use indexmap::IndexSet;
use num_integer::Integer;
use rustc_hash::FxBuildHasher;

use super::folding::{self, Folding};
use super::{Attempt, GaveUp, Synthesis};
use crate::arithmetic::{Region, Solutions};
use crate::moves::model::Model;

/// The steps of all the work on lattices for one goal.
const LATTICE_EFFORT: u64 = 400_000_000;
/// The most facts that are offered as one argument.
const MOST_FACTS: usize = 8;
/// The most weights in a basis of invariants: their number times the cells.
const MAX_WEIGHTS: usize = 16_000_000;
/// Up to this many cells, the lattice of them all is cheap.
const SMALL: usize = 600;

type Distinct<T> = IndexSet<T, FxBuildHasher>;

/// The vectors `point + any integer combination of directions`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Coset {
    pub point: Combination,
    pub directions: Vec<Combination>,
}

impl Coset {
    /// The values that some forms take together.
    pub fn of(
        solutions: &Solutions,
        forms: impl Iterator<Item = Result<(u32, Form), TooLarge>>,
    ) -> Result<Self, TooLarge> {
        let (mut point, mut directions) = (Vec::new(), BTreeMap::<u32, Combination>::new());
        for entry in forms {
            let (cell, form) = entry?;
            let form = solutions.reduce(&form)?;
            point.extend((form.constant != 0).then_some((cell, form.constant)));
            form.terms
                .iter()
                .for_each(|&(variable, times)| directions.entry(variable).or_default().push((cell, times)));
        }
        Ok(Self { point, directions: directions.into_values().collect() })
    }

    pub fn vectors(self) -> impl Iterator<Item = Combination> {
        self.directions.into_iter().chain([self.point])
    }

    fn is_separated(&self, weights: &[i64], modulus: i64) -> bool {
        let vanishes = |vector: &Combination| value(vector, weights).is_multiple_of(&modulus.into());
        !vanishes(&self.point) && self.directions.iter().all(vanishes)
    }
}

/// What each transition adds to the cells.
fn additions(model: &Model) -> impl Iterator<Item = Result<Coset, TooLarge>> {
    model
        .transitions
        .iter()
        .map(|transition| Coset::of(&transition.solutions, transition.changes.iter().cloned().map(Ok)))
}

/// Generators of all that the moves can add.
pub fn generators(model: &Model) -> Result<Vec<Combination>, TooLarge> {
    let mut vectors = Distinct::default();
    for coset in additions(model) {
        vectors.extend(coset?.vectors().filter(|vector| !vector.is_empty()));
    }
    Ok(vectors.into_iter().collect())
}

/// The ways from the start to each of some regions.
fn aims(regions: &[Region], start: &[i64], effort: &mut Effort) -> Result<Vec<Coset>, TooLarge> {
    let mut aims = Distinct::default();
    for region in regions {
        effort.spend(8 * start.len())?;
        if let Some(solutions) = region.solutions(effort)? {
            let ways = (0..).zip(start).map(|(cell, &value)| Ok((cell, Form::variable(cell).less(value)?)));
            aims.insert(Coset::of(&solutions, ways)?);
        }
    }
    Ok(aims.into_iter().collect())
}

/// The regions cut until no constraint has a bounded variable left, unless that makes too many.
fn cut(regions: &[Region], cells: usize) -> Option<Vec<Region>> {
    let (mut pending, mut parts, mut cuts) = (regions.to_vec(), Vec::new(), 0);
    while let Some(region) = pending.pop() {
        match region.halves() {
            Some(halves) => {
                cuts += 1;
                pending.extend(halves);
            }
            None => parts.push(region),
        }
        if cuts > 2_000_000 / (cells + 1000) {
            return None;
        }
    }
    (cuts > 0).then_some(parts)
}

pub fn unchanged(synthesis: &mut Synthesis<'_>) -> Attempt<Vec<Fact>> {
    separate(synthesis, &generators(synthesis.model)?, true)
}

/// As [`unchanged`], but on many cells it looks only for a pattern that repeats.
pub fn unchanged_briefly(synthesis: &mut Synthesis<'_>) -> Attempt<Vec<Fact>> {
    separate(synthesis, &generators(synthesis.model)?, synthesis.cells() <= SMALL)
}

/// Facts that are constant along the generators, and that prove the goal out of reach.
pub fn separate(
    synthesis: &mut Synthesis<'_>,
    generators: &[Combination],
    unfolded: bool,
) -> Attempt<Vec<Fact>> {
    let meter = &mut synthesis.budget.meter("looking for an invariant").limited(LATTICE_EFFORT);
    let mut cover = Cover {
        generators,
        foldings: folding::periodic(synthesis),
        cells: synthesis.cells(),
        unfolded,
        meter,
    };
    let mut found: Vec<Vec<Fact>> = Vec::new();
    let totals = totals(synthesis, generators)?;
    for support in [&[], totals.as_slice()].into_iter().take(1 + usize::from(!totals.is_empty())) {
        let mut goals = Vec::new();
        for goal in &synthesis.model.goals {
            goals.extend(goal.assuming(support, &mut synthesis.effort)?);
        }
        for is_cut in [false, true] {
            let Some(regions) = (if is_cut { cut(&goals, synthesis.cells()) } else { Some(goals.clone()) })
            else {
                continue;
            };
            let Some(weightings) =
                cover.best(&aims(&regions, &synthesis.starts[0], &mut synthesis.effort)?)?
            else {
                continue;
            };
            let facts = weightings.into_iter().map(|(modulus, weights)| synthesis.constant(weights, modulus));
            let facts = facts.chain(support.iter().cloned().map(Ok)).collect::<Result<_, _>>()?;
            found.extend(synthesis.fewest(facts)?);
            if found.last().is_some_and(|facts| facts.len() <= 1 + support.len()) {
                return Ok(found.pop());
            }
        }
    }
    if found.is_empty() && synthesis.cells() <= 64 {
        // An invariant may also clash with the bounds of the cells, or with an inequality of the goal.
        let mut facts = totals;
        facts.extend(basis(synthesis, &Invariants::of(synthesis.cells(), generators, cover.meter)?)?);
        found.extend(synthesis.fewest(facts)?);
    }
    Ok(found.into_iter().min_by_key(Vec::len))
}

/// Facts that imply all the invariants, the tidiest first.
pub fn basis(synthesis: &Synthesis<'_>, invariants: &Invariants) -> Result<Vec<Fact>, GaveUp> {
    if invariants.rank().saturating_mul(synthesis.cells()) > MAX_WEIGHTS {
        return Err(GaveUp);
    }
    let mut basis: Vec<(i64, Vec<i64>)> = invariants.basis().collect::<Option<_>>().ok_or(GaveUp)?;
    basis.iter_mut().for_each(|(modulus, weights)| *weights = tidied(std::mem::take(weights), *modulus));
    basis.sort_by_key(|(_, weights)| clutter(weights));
    basis.into_iter().map(|(modulus, weights)| synthesis.constant(weights, modulus)).collect()
}

/// The same invariant with each weight the residue nearest to 0, and the first of them positive.
pub fn tidied(weights: Vec<i64>, modulus: i64) -> Vec<i64> {
    let nearest = |weight: i64| {
        weight
            .checked_rem_euclid(modulus)
            .map_or(weight, |rest| if rest > modulus / 2 { rest - modulus } else { rest })
    };
    let sign = weights.iter().map(|&weight| nearest(weight).signum()).find(|&sign| sign != 0).unwrap_or(1);
    weights.into_iter().map(|weight| nearest(weight.saturating_mul(sign))).collect()
}

/// The plain totals that never change: of each array, or else of all the cells.
pub fn totals(synthesis: &Synthesis<'_>, generators: &[Combination]) -> Result<Vec<Fact>, GaveUp> {
    let total = |cells: &mut dyn Iterator<Item = u32>| {
        let mut weights = vec![0; synthesis.cells()];
        cells.for_each(|cell| weights[cell as usize] = 1);
        (weights.contains(&1) && generators.iter().all(|generator| value(generator, &weights) == 0))
            .then_some(weights)
    };
    let arrays = synthesis.system.arrays.iter().filter(|array| array.shape != Shape::Counter);
    let mut totals: Vec<Vec<i64>> =
        arrays.take(MOST_FACTS).filter_map(|array| total(&mut array.cells())).collect();
    let own = synthesis.system.cells.len() as u32;
    if totals.is_empty() {
        totals.extend(total(&mut (0..own - u32::from(synthesis.system.clock.is_some()))));
    }
    totals.extend(total(&mut (own..synthesis.cells() as u32)));
    totals.into_iter().map(|weights| synthesis.constant(weights, 0)).collect()
}

/// Whether every move adds the same to some weighted sum, which is the same in every goal.
pub fn counts_moves(synthesis: &mut Synthesis<'_>) -> Result<bool, GaveUp> {
    let (moves, mut generators) = (synthesis.cells() as u32, Vec::new());
    for coset in additions(synthesis.model) {
        let mut coset = coset?;
        coset.point.push((moves, 1));
        generators.extend(coset.vectors());
    }
    let aims = aims(&synthesis.model.goals, &synthesis.starts[0], &mut synthesis.effort)?;
    for aim in &aims {
        let back = aims[0].point.iter().map(|&(cell, by)| (cell, -by));
        generators.extend(
            aim.directions.iter().cloned().chain([fold(back.chain(aim.point.iter().copied()), |cell| cell)]),
        );
    }
    let meter = &mut synthesis.budget.meter("counting the moves of any solution").limited(LATTICE_EFFORT / 8);
    Ok(Invariants::of(synthesis.cells() + 1, &generators, meter)?.moduli(&[(moves, 1)], 2).contains(&0))
}

/// Each a modulus and its weights.
type Weightings = Vec<(i64, Vec<i64>)>;

struct Cover<'a, 'm> {
    generators: &'a [Combination],
    foldings: Vec<Folding>,
    cells: usize,
    unfolded: bool,
    meter: &'a mut Meter<'m>,
}

impl Cover<'_, '_> {
    /// The fewest and tidiest weightings that are found to separate every aim.
    fn best(&mut self, aims: &[Coset]) -> Attempt<Weightings> {
        let whole = Folding::none(self.cells);
        let mut best = None;
        if self.cells <= SMALL {
            let Some(plain) = under(&whole, self.generators, aims, self.meter)? else { return Ok(None) };
            if plain.iter().flat_map(|(_, weights)| weights).filter(|&&weight| weight != 0).count() <= 3 {
                return Ok(Some(plain));
            }
            best = Some(plain);
        }
        let mut is_folded = false;
        for folding in &self.foldings {
            let Some(found) = under(folding, self.generators, aims, self.meter)? else { continue };
            if best.as_ref().is_none_or(|best| found.len() < best.len() + usize::from(!is_folded)) {
                (best, is_folded) = (Some(found), true);
            }
            if is_folded && best.as_ref().is_some_and(|best| best.len() <= 1) {
                break;
            }
        }
        if best.is_none() && self.unfolded {
            under(&whole, self.generators, aims, self.meter)
        } else {
            Ok(best)
        }
    }
}

/// Weightings that are constant on each class of a folding, and between them separate every aim.
fn under(
    folding: &Folding,
    generators: &[Combination],
    aims: &[Coset],
    meter: &mut Meter<'_>,
) -> Attempt<Weightings> {
    let folded = |vector: &Combination| fold(vector.iter().copied(), |cell| folding.class[cell as usize]);
    let distinct =
        |vectors: &[Combination]| Vec::from_iter(vectors.iter().map(folded).collect::<Distinct<_>>());
    let all = generators.iter().chain(aims.iter().flat_map(|aim| aim.directions.iter().chain([&aim.point])));
    meter.spend(all.map(|vector| 4 + vector.len() as u64).sum())?;
    let generators = distinct(generators);
    let aims: Distinct<Coset> = aims
        .iter()
        .map(|aim| Coset { point: folded(&aim.point), directions: distinct(&aim.directions) })
        .collect();
    let (mut aims, mut found) = (Vec::from_iter(aims), Vec::new());
    while !aims.is_empty() {
        let mut next = simplest(folding.classes, &generators, &aims, &[], meter)?;
        if next.is_none() && aims.len() > 1 && found.len() < MOST_FACTS {
            next = simplest(folding.classes, &generators, &aims[..1], &aims[1..], meter)?;
        }
        let Some((modulus, weights)) = next else { return Ok(None) };
        aims.retain(|aim| !aim.is_separated(&weights, modulus));
        found.push((modulus, folding.spread(&weights)));
    }
    Ok(Some(found))
}

/// The tidiest weighting that separates all of `needed`, and as many of `wished` as it can.
fn simplest(
    classes: usize,
    generators: &[Combination],
    needed: &[Coset],
    wished: &[Coset],
    meter: &mut Meter<'_>,
) -> Attempt<(i64, Vec<i64>)> {
    let directions = needed.iter().flat_map(|aim| aim.directions.iter().cloned());
    let fixed = Vec::from_iter(generators.iter().cloned().chain(directions).collect::<Distinct<_>>());
    let invariants = Invariants::of(classes, &fixed, meter)?;
    let points: Vec<Combination> = needed.iter().map(|aim| aim.point.clone()).collect();
    let mut moduli = invariants.moduli(&points[0], 32);
    for point in points.iter().skip(1).take(64) {
        let serving = if moduli.is_empty() { break } else { invariants.moduli(point, 32) };
        moduli.retain(|modulus| serving.contains(modulus));
    }
    let mut best: Option<(u64, i64, Vec<i64>)> = None;
    for modulus in moduli.into_iter().take(3) {
        let cost = |weights: &[i64]| {
            let missed =
                wished.iter().take(64).filter(|aim| !aim.is_separated(weights, modulus)).count() as u64;
            let last = weights.iter().rposition(|&weight| weight != 0).unwrap_or(0).min(15) as u64;
            let clutter = clutter(weights);
            // The fields of the clutter, narrowed to make room at both ends.
            let (values, support, size) = (clutter >> 52, (clutter >> 28) & 0xff_ffff, clutter & 0xfff_ffff);
            (missed << 56)
                | (values << 48)
                | (support.min(0xf_ffff) << 28)
                | (size.min(0xff_ffff) << 4)
                | last
        };
        if let Some(weights) = invariants.modulo(modulus).simplest(&points, cost, meter)? {
            // Between moduli, only a real gain in tidiness counts.
            let rank = cost(&weights) >> 28;
            if best.as_ref().is_none_or(|(least, ..)| rank < *least) {
                best = Some((rank, modulus, weights));
            }
        }
    }
    Ok(best.map(|(_, modulus, weights)| (modulus, weights)))
}
