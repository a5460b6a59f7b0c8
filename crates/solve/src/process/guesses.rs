//! What seems to be true of the usual quantities in a sample. Nothing here is proved.

use std::collections::BTreeSet;

use impasse_algo::Budget;
use impasse_algo::separation::Invariants;
use impasse_puzzle::moves::process::{Fact, Relation};
use impasse_puzzle::moves::{Condition, Exact, Form, Operation, Shape, System};

use super::quantities::{
    Feature, MOST_CELLS, collections, counters, factorised, multiplicities, sums_of, totals,
};
use super::survey::Sample;
use super::writing;

/// The most guesses.
const MOST_GUESSES: usize = 48;
const GREATEST_MODULUS: i64 = 10_000;

/// Weighted sums of some features that no move of the sample changes, exactly or modulo a number.
fn combinations(features: &[&Feature], sample: &Sample, budget: &Budget) -> Vec<Fact> {
    let changes: Vec<Vec<Exact>> = features.iter().map(|feature| feature.changes(sample)).collect();
    let is_whole = features.iter().all(|feature| feature.values.iter().all(Exact::is_whole));
    let row = |step: usize| {
        let scale =
            changes.iter().fold(Exact::ONE, |scale, own| &scale * &(&scale * &own[step]).denominator());
        let scaled =
            (0..).zip(&changes).map(|(feature, own)| Some((feature, (&own[step] * &scale).small()?)));
        Some(
            scaled
                .collect::<Option<Vec<(u32, i64)>>>()?
                .into_iter()
                .filter(|&(_, change)| change != 0)
                .collect(),
        )
    };
    let rows: BTreeSet<Vec<(u32, i64)>> = (0..sample.steps.len()).filter_map(row).collect();
    let meter = &mut budget.meter("guessing invariants").limited(20_000_000);
    let Ok(invariants) = Invariants::of(features.len(), &Vec::from_iter(rows), meter) else {
        return Vec::new();
    };
    let basis = invariants
        .basis()
        .flatten()
        .filter(|&(modulus, _)| modulus == 0 || (is_whole && modulus <= GREATEST_MODULUS));
    let facts = basis.map(|(modulus, weights)| {
        let weights = crate::moves::tidied(weights, modulus);
        let terms = weights.iter().zip(features);
        let value = terms
            .clone()
            .fold(Exact::ZERO, |sum, (&weight, feature)| &sum + &(&feature.values[0] * &weight.into()));
        let value = value.apply(Operation::Remainder, &modulus.into()).unwrap_or(value);
        let quantity = writing::sum(terms.map(|(&weight, feature)| (weight, feature.text.as_str())), 0);
        Fact { modulus, ..Fact::new(quantity, Relation::Equal, value) }
    });
    facts.collect()
}

/// The weighted sums of the cells that no move changes, with their values at a start.
pub fn weighted(system: &System, start: &[Exact], budget: &Budget) -> Vec<Fact> {
    const MOST_WEIGHED: usize = 400;
    let is_linear = !system.has_fractions() && !system.has_contents() && system.cells.len() <= MOST_WEIGHED;
    // The count of moves is left out, which leaves the weights that a book would give.
    let (mut uncounted, clock) = (system.clone(), system.clock.map(|clock| clock.cell));
    uncounted.rules.iter_mut().for_each(|rule| rule.updates.retain(|&(cell, _)| Some(cell) != clock));
    let found = is_linear
        .then(|| crate::moves::classes(&uncounted, budget))
        .flatten()
        .map(|classes| classes.invariant);
    let names = writing::cells(system);
    let facts = found
        .filter(|invariant| invariant.encoding.is_none())
        .into_iter()
        .flat_map(|invariant| invariant.facts);
    let facts = facts
        .filter(|fact| clock.is_none_or(|clock| fact.weights[clock as usize] == 0))
        .take(MOST_CELLS)
        .filter_map(|fact| {
            let (form, modulus) = (Form::weighted(&fact.weights), fact.modulus());
            let value = form.exactly(start, &[]).ok()?;
            let value = value.apply(Operation::Remainder, &modulus.into()).unwrap_or(value);
            Some(Fact { modulus, ..Fact::new(writing::form(&names, &form), Relation::Equal, value) })
        });
    facts.collect()
}

/// The sum of counters that the goal fixes, and what the sought value has besides that.
fn asked(system: &System) -> Option<Vec<String>> {
    let (Condition::Zero(fixed), sought) = (&system.goal.as_ref()?.condition, &system.sought.as_ref()?.value)
    else {
        return None;
    };
    if fixed.terms.len() <= 1 || system.cells.len() > MOST_CELLS {
        return None;
    }
    let (names, rest) = (writing::cells(system), sought.plus(-1, fixed).ok()?);
    let both = [fixed, if rest.terms.len() < sought.terms.len() { &rest } else { sought }];
    let written = |form: &Form| {
        let is_plain = form.terms.iter().all(|&(cell, _)| (cell as usize) < names.len());
        let text = is_plain.then(|| writing::form(&names, &Form { constant: 0, ..form.clone() }))?;
        Some(if !text.contains(' ') { text } else { format!("({text})") })
    };
    both.into_iter().map(written).collect()
}

/// That a feature stays within what the sample shows, where that is its first value, near 0 or near a number that a
/// move tests; or else that it stays positive.
fn bounds(system: &System, feature: &Feature) -> Vec<Fact> {
    let (least, most) = feature.extremes();
    let tested = system.rules.iter().take(MOST_CELLS).flat_map(|rule| rule.guard.condition.forms());
    let named = Vec::from_iter(tested.map(|form| Exact::from(form.constant).abs()).chain([Exact::ONE]));
    let is_natural = |end: &Exact| {
        *end == feature.values[0] || named.iter().any(|number| (&end.abs() - number).abs() <= Exact::ONE)
    };
    let floor = if *least > Exact::ONE && !is_natural(least) { Exact::ONE } else { least.clone() };
    let ends = [(Relation::AtLeast, &floor), (Relation::AtMost, most)];
    ends.into_iter()
        .filter(|(_, end)| least != most && is_natural(end))
        .map(|(is, end)| Fact::new(&feature.text, is, end))
        .collect()
}

/// What seems true of every number of a collection.
fn ranges(system: &System, sample: &Sample, collection: &str) -> Vec<Fact> {
    let each = |condition: String| match collection {
        "bag" => Fact::holds(format!("all(x {condition} for x in bag)")),
        _ => Fact::holds(format!("all {collection} {condition}")),
    };
    let [Some(least), Some(most)] =
        ["min", "max"].map(|end| Feature::of(system, sample, format!("{end}({collection})")))
    else {
        return Vec::new();
    };
    let ((lowest, highest_least), (lowest_most, highest)) = (least.extremes(), most.extremes());
    let mut facts = Vec::new();
    if collection == "bag" {
        let numbers = sample.states.iter().flat_map(|state| &state[system.cells.len()..]);
        let step = numbers
            .clone()
            .try_fold(Exact::ZERO, |step, number| step.apply(Operation::Gcd, &(number - lowest)));
        let rest = step
            .filter(|step| *step > Exact::ONE)
            .and_then(|step| Some((lowest.apply(Operation::Remainder, &step)?, step)));
        facts.extend(rest.map(|(rest, step)| each(format!("mod {step} = {rest}"))));
    }
    if *lowest >= Exact::ZERO {
        facts.push(each(if *lowest > Exact::ZERO { "> 0" } else { ">= 0" }.to_owned()));
    }
    facts.extend(
        (*lowest != Exact::ZERO && *lowest != Exact::ONE && *lowest == least.values[0])
            .then(|| each(format!(">= {lowest}"))),
    );
    facts.extend(
        (*highest == most.values[0] || highest.abs() <= Exact::ONE).then(|| each(format!("<= {highest}"))),
    );
    facts.extend((highest_least < highest).then(|| Fact::new(&least.text, Relation::AtMost, highest_least)));
    facts.extend((lowest_most > lowest).then(|| Fact::new(&most.text, Relation::AtLeast, lowest_most)));
    facts
}

/// That a feature changes by no less, and by no more, than it does in some move of the sample.
fn rates(feature: &Feature, sample: &Sample) -> Vec<Fact> {
    let changes = feature.changes(sample);
    let ends = [(Relation::AtLeast, changes.iter().min()), (Relation::AtMost, changes.iter().max())];
    let distinct = changes.iter().collect::<BTreeSet<_>>().len();
    let facts = ends.into_iter().filter_map(|(is, rate)| {
        let rate = rate?.small().filter(|&rate| rate != 0 && distinct > 1)?;
        Some(Fact::new(
            writing::sum([(1, feature.text.as_str()), (-rate, "moves")], 0),
            is,
            &feature.values[0],
        ))
    });
    facts.collect()
}

/// Facts that are true throughout a sample, the plainest first.
pub fn facts(system: &System, sample: &Sample, budget: &Budget) -> Vec<Fact> {
    let all = |texts: Vec<String>| Feature::all(system, sample, texts);
    let (totals, clock) =
        (all(totals(system)), all(Vec::from_iter(system.clock.map(|_| "moves".to_owned()))));
    let mut others = Vec::new();
    for collection in collections(system) {
        others.extend(["product", "gcd", "lcm"].map(|function| format!("{function}({collection})")));
    }
    others.extend(factorised(system));
    if system.has_fractions() {
        others.extend(sums_of(system, |x| format!("1/{x}")));
    }
    let (others, squares, primes) =
        (all(others), all(sums_of(system, |x| format!("{x}^2"))), all(multiplicities(system, sample)));
    let short = system.arrays.iter().filter(|array| array.shape == Shape::Row && array.places.len() <= 12);
    let orders = all(short.map(|array| format!("inversions({})", array.name)).collect());

    let mut facts = Vec::new();
    let unchanged = totals
        .iter()
        .chain(&others)
        .chain(&squares)
        .filter(|feature| feature.extremes().0 == feature.extremes().1);
    facts.extend(unchanged.map(|feature| Fact::new(&feature.text, Relation::Equal, &feature.values[0])));
    let asked = all(asked(system).unwrap_or_default());
    let relations = combinations(&Vec::from_iter(&asked), sample, budget);
    facts.extend(relations.into_iter().filter(|fact| fact.modulus == 0));
    facts.extend(combinations(&Vec::from_iter(&totals), sample, budget));
    if counters(system).len() + clock.len() < system.cells.len() {
        facts.extend(weighted(system, &sample.states[0], budget));
    }
    for (more, with) in [(&clock[..0], &totals[..]), (&squares, &totals), (&primes, &[]), (&orders, &[])] {
        let features = Vec::from_iter(with.iter().chain(more).chain(&clock));
        let found = if more.is_empty() && (clock.is_empty() || with.is_empty()) {
            Vec::new()
        } else {
            combinations(&features, sample, budget)
        };
        // The remainders of squares say little that those of the numbers do not.
        facts.extend(found.into_iter().filter(|fact| fact.modulus == 0 || !fact.quantity.contains("^2")));
    }
    if system.open.is_empty() && counters(system).len() <= 4 {
        facts.extend(
            all(sums_of(system, |x| format!("({x} mod 2)")))
                .iter()
                .take(1)
                .flat_map(|feature| bounds(system, feature)),
        );
    }
    for collection in collections(system).iter().filter(|collection| !collection.contains(',')) {
        facts.extend(ranges(system, sample, collection));
    }
    facts.extend(totals.iter().chain(&squares).flat_map(|feature| bounds(system, feature)));
    facts.extend(system.requirements.iter().map(Fact::holds));
    if !clock.is_empty() {
        facts.extend(totals.iter().chain(&orders).flat_map(|feature| rates(feature, sample)));
    }

    let mut seen = BTreeSet::new();
    facts.retain(|fact| {
        let holds = |read| {
            sample.states.iter().all(|state| {
                impasse_check::process::hold(system, std::slice::from_ref(&read), state) == Ok(true)
            })
        };
        seen.insert((fact.quantity.clone(), fact.is, fact.value.clone(), fact.modulus))
            && fact.read(system).is_ok_and(holds)
    });
    facts.truncate(MOST_GUESSES);
    facts
}
