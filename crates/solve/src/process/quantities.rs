//! The quantities that books use, in the words of the language, and their values in a sample.

use std::collections::BTreeSet;

use impasse_check::process::{Polynomial, Symbolic, taken};
use impasse_puzzle::moves::process::Quantity;
use impasse_puzzle::moves::{Exact, Operation, Shape, System, World};

use super::survey::Sample;
use super::writing;

/// The most cells that are each a quantity.
pub const MOST_CELLS: usize = 16;

/// A quantity with its value in each position of a sample.
pub struct Feature {
    pub text: String,
    pub values: Vec<Exact>,
}

impl Feature {
    /// `None` if the text does not read, or has no value somewhere.
    pub fn of(system: &System, sample: &Sample, text: String) -> Option<Self> {
        let quantity = Quantity::read(system, &text).ok()?;
        let values =
            sample.states.iter().map(|state| quantity.at(system, state).ok()?).collect::<Option<_>>()?;
        Some(Self { text, values })
    }

    pub fn all(system: &System, sample: &Sample, texts: Vec<String>) -> Vec<Self> {
        texts.into_iter().filter_map(|text| Self::of(system, sample, text)).collect()
    }

    /// What each move of the sample adds to it.
    pub fn changes(&self, sample: &Sample) -> Vec<Exact> {
        sample.steps.iter().map(|&(before, after)| &self.values[after] - &self.values[before]).collect()
    }

    pub fn extremes(&self) -> (&Exact, &Exact) {
        let first = &self.values[0];
        self.values.iter().fold((first, first), |(least, most), value| (least.min(value), most.max(value)))
    }
}

/// The names of the counters, less the count of moves.
pub fn counters(system: &System) -> Vec<String> {
    let counters = system.arrays.iter().filter(|array| array.shape == Shape::Counter);
    let own =
        counters.filter(|array| system.clock.is_none_or(|clock| array.cells().next() != Some(clock.cell)));
    own.take(MOST_CELLS).map(|array| array.name.clone()).collect()
}

/// Counters and totals: the quantities that are worth adding up with weights.
pub fn totals(system: &System) -> Vec<String> {
    let mut totals = counters(system);
    let arrays = system.arrays.iter().filter(|array| !matches!(array.shape, Shape::Counter | Shape::Layer));
    totals.extend(arrays.take(4).map(|array| format!("sum({})", array.name)));
    match system.world {
        World::Bag => totals.extend(["sum(bag)", "size"].map(String::from)),
        World::Word | World::Board => {
            let shown = system.symbols.iter().skip(usize::from(system.world == World::Board));
            totals.extend(shown.take(6).map(|symbol| format!("count(\"{symbol}\")")));
        }
        _ => {}
    }
    totals
}

/// The sum of the squares of the numbers, and so on, for each world of numbers. `of` is given the name of one number.
pub fn sums_of(system: &System, of: impl Fn(&str) -> String) -> Vec<String> {
    let counters = counters(system);
    let mut sums = Vec::from_iter(
        (counters.len() > 1).then(|| counters.iter().map(|name| of(name)).collect::<Vec<_>>().join(" + ")),
    );
    for array in
        system.arrays.iter().filter(|array| !matches!(array.shape, Shape::Counter | Shape::Layer)).take(4)
    {
        sums.push(format!("sum({} for i in {})", of(&format!("{}[i]", array.name)), array.name));
    }
    sums.extend((system.world == World::Bag).then(|| format!("sum({} for x in bag)", of("x"))));
    sums
}

/// Each collection of numbers, as the argument of a function.
pub fn collections(system: &System) -> Vec<String> {
    let counters = counters(system);
    let arrays = system.arrays.iter().filter(|array| !matches!(array.shape, Shape::Counter | Shape::Layer));
    let mut all = Vec::from_iter((system.world == World::Bag).then(|| "bag".to_owned()));
    all.extend(
        arrays.filter(|array| array.places.len() <= MOST_CELLS).take(2).map(|array| array.name.clone()),
    );
    all.extend((counters.len() > 1).then(|| counters.join(", ")));
    all
}

/// Where a move puts `t*a*b + p*a + ...` for a and b, the product of `t*x + p` is the one that it may keep.
pub fn factorised(system: &System) -> Option<String> {
    let rule = system.rules.iter().find(|rule| taken(rule) == 2)?;
    let mut symbolic = Symbolic::new(system);
    let before = symbolic.before(rule).ok()?;
    let put: Polynomial = symbolic.play(rule, &before, &[]).ok()?.after.named.into_iter().next()?;
    let [a, b] = [before.named[0].as_atom()?, before.named[1].as_atom()?];
    let (times, plus) = (put.coefficient(&[a, b]), put.coefficient(&[a]));
    if times == Exact::ZERO {
        return None;
    }
    let term = if times.abs() == Exact::ONE { "x".to_owned() } else { format!("{}*x", times.abs()) };
    Some(match (times > Exact::ZERO, plus.cmp(&Exact::ZERO)) {
        (true, std::cmp::Ordering::Equal) => format!("product({term} for x in bag)"),
        (true, std::cmp::Ordering::Greater) => format!("product({term} + {plus} for x in bag)"),
        (true, std::cmp::Ordering::Less) => format!("product({term} - {} for x in bag)", plus.abs()),
        (false, _) => format!("product({plus} - {term} for x in bag)"),
    })
}

/// The primes below 30 by which some move multiplies or divides a counter.
pub fn multiplicities(system: &System, sample: &Sample) -> Vec<String> {
    let mut texts = Vec::new();
    for counter in Feature::all(system, sample, counters(system)) {
        let ratios: BTreeSet<Exact> = sample
            .steps
            .iter()
            .filter_map(|&(before, after)| counter.values[after].over(&counter.values[before]))
            .collect();
        let divides = |prime: i64| {
            let has = |number: Exact| number.apply(Operation::Remainder, &prime.into()) == Some(Exact::ZERO);
            ratios.iter().any(|ratio| has(ratio.denominator()) || has(ratio * &ratio.denominator()))
        };
        let primes = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29]
            .into_iter()
            .filter(|&prime| ratios.len() <= 16 && divides(prime));
        texts.extend(primes.map(|prime| format!("multiplicity({}, {prime})", counter.text)));
    }
    texts
}

/// Those that may move one way with every move, the plainest first.
pub fn monovariants(system: &System) -> Vec<String> {
    let (counters, mut all) = (counters(system), totals(system));
    all.extend((counters.len() > 1).then(|| counters.join(" + ")));
    all.extend((system.world == World::Word).then(|| "length".to_owned()));
    all.extend(sums_of(system, |x| format!("{x}^2")));
    all.extend(sums_of(system, |x| format!("abs({x})")));
    for array in
        system.arrays.iter().filter(|array| !matches!(array.shape, Shape::Counter | Shape::Layer)).take(2)
    {
        let (a, last) = (&array.name, array.columns - 1);
        if array.shape == Shape::Grid {
            all.extend(["r", "c", "(r + c)"].map(|place| format!("sum({place}*{a}[r,c] for (r, c) in {a})")));
            let (rows, columns) = (array.rows() - 1, last);
            all.push(format!(
                "count({a}[r,c] != {a}[r,c+1] for r in 0..{rows} for c in 0..{}) + count({a}[r,c] != {a}[r+1,c] for r in 0..{} for c in 0..{columns})",
                columns as i64 - 1,
                rows as i64 - 1
            ));
            continue;
        }
        all.extend([format!("sum(i*{a}[i] for i in {a})"), format!("sum(({last} - i)*{a}[i] for i in {a})")]);
        all.extend((last < 16).then(|| format!("inversions({a})")));
        all.extend([
            format!("sum(i^2*{a}[i] for i in {a})"),
            format!("sum(i*({last} - i)*{a}[i] for i in {a})"),
        ]);
        all.extend((last < 40).then(|| format!("sum(2^i*{a}[i] for i in {a})")));
        for gap in 1..=(array.columns / 2).min(3) {
            let places = if array.shape == Shape::Ring { a.clone() } else { format!("0..{}", last - gap) };
            let (one, other) = (format!("{a}[i]"), format!("{a}[i+{gap}]"));
            all.push(format!("count({one} != {other} for i in {places})"));
            all.extend(
                [format!("abs({one} - {other})"), format!("({one} - {other})^2")]
                    .map(|term| format!("sum({term} for i in {places})")),
            );
        }
        all.extend(
            (last < 16).then(|| [format!("max({a})"), format!("max({a}) - min({a})")]).into_iter().flatten(),
        );
    }
    for (place, one) in counters.iter().enumerate().take(4) {
        all.extend(counters[place + 1..].iter().take(3).flat_map(|other| {
            [
                format!("{one} - {other}"),
                format!("abs({one} - {other})"),
                format!("max({one}, {other})"),
                format!("{one}*{other}"),
            ]
        }));
    }
    all.extend(
        writing::cells(system)
            .into_iter()
            .filter(|name| system.cells.len() <= 16 && !counters.contains(name)),
    );
    all
}
