//! The weights that books use on an array of any size, tried in turn on small sizes: all cells, stripes, the lines at
//! an edge, colourings by diagonals, and the number of the place.

use std::collections::BTreeSet;

use impasse_check::sizes::{rules_out, totals};
use impasse_puzzle::moves::{Additive, Cells, Effort, Layout, Size, Target};
use impasse_puzzle::theorem::{Class, Factor, Linear, Weighting};
use num_integer::Integer;

/// The most moves of one kind at a size that is looked at.
const MOST_MOVES: usize = 5_000;

/// Numbers that repeat, the shortest first: one or two are 1, or one is 1 and another -1.
fn patterns(longest: usize, has_signs: bool) -> Vec<Vec<i8>> {
    let mut patterns = Vec::new();
    for period in 2..=longest {
        let pattern = |marks: &[(usize, i8)]| {
            Vec::from_iter(
                (0..period).map(|place| marks.iter().find(|mark| mark.0 == place).map_or(0, |mark| mark.1)),
            )
        };
        let pairs =
            Vec::from_iter((0..period).flat_map(|second| (0..second).map(move |first| (first, second))));
        patterns.extend((0..period).map(|only| pattern(&[(only, 1)])));
        if period > 2 {
            patterns.extend(pairs.iter().map(|&(first, second)| pattern(&[(first, 1), (second, 1)])));
        }
        if has_signs {
            patterns.extend(pairs.iter().map(|&(first, second)| pattern(&[(first, 1), (second, -1)])));
        }
    }
    patterns
}

/// The weightings to try, the simplest first.
pub fn candidates(puzzle: &Additive) -> Vec<Weighting> {
    let (axes, has_signs) = (puzzle.sides.len(), puzzle.domain.modulus != Some(2));
    let repeating = |along: Vec<i8>, longest| {
        patterns(longest, has_signs)
            .into_iter()
            .map(move |numbers| Factor::Repeating { along: along.clone(), numbers })
    };
    let of_axis = |axis: usize, longest| {
        let lines = [vec![0], vec![-1], vec![0, 1], vec![0, -1], vec![1], vec![1, 2]]
            .map(|lines| Factor::Lines { axis, lines });
        let mut factors = if puzzle.layout == Layout::Bag { Vec::new() } else { lines.to_vec() };
        factors.extend(repeating(Vec::from_iter((0..axes).map(|own| i8::from(own == axis))), longest));
        factors.insert(if puzzle.layout == Layout::Bag { 0 } else { factors.len() }, Factor::Index(axis));
        factors
    };
    let mut products = vec![Vec::new()];
    products.extend((0..axes).flat_map(|axis| of_axis(axis, 6)).map(|only| vec![only]));
    if axes == 2 {
        products.extend(
            [[1, 1], [1, -1]]
                .into_iter()
                .flat_map(|along| repeating(along.to_vec(), 6))
                .map(|only| vec![only]),
        );
        products.extend(impasse_puzzle::moves::combinations([of_axis(0, 3), of_axis(1, 3)]));
    }
    let moduli: Vec<Linear> = match puzzle.domain.modulus {
        Some(wraps) => {
            (2..=wraps.min(100)).filter(|modulus| wraps % modulus == 0).map(Linear::number).collect()
        }
        None => {
            let sides =
                puzzle.sides.iter().filter(|side| side.as_number().is_none() && puzzle.layout != Layout::Bag);
            [0, 2, 3, 4, 5, 6, 7]
                .map(Linear::number)
                .into_iter()
                .chain(sides.take(1).cloned().map(Linear))
                .collect()
        }
    };
    let each = |factors: Vec<Factor>| {
        moduli.iter().map(move |modulus| Weighting { factors: factors.clone(), modulus: modulus.clone() })
    };
    products.into_iter().flat_map(each).collect()
}

/// The numbers of the weightings that rule out one size, unless it has too many moves.
pub fn ruling_out(size: &Size<'_>, weightings: &[Weighting]) -> Option<Vec<usize>> {
    let (puzzle, places, mut moves) = (size.puzzle, size.places(), BTreeSet::new());
    for kind in &puzzle.moves {
        for binders in size.choices(kind, MOST_MOVES).ok()? {
            moves.extend(size.changes(kind, &binders).ok()?);
        }
    }
    let start = size.painted(&puzzle.start).ok()?;
    let ends = match puzzle.goal {
        Target::Equal => vec![vec![0], vec![1]],
        Target::One { place: None, .. } => places,
        Target::Each(_) | Target::One { .. } => vec![Vec::new()],
    };
    let goals: Vec<Cells> = ends.iter().map(|end| super::goal(size, end)).collect::<Option<_>>()?;
    let is_small = |number: i64| number.unsigned_abs() < 1 << 20;
    let numbers =
        goals.iter().chain([&start]).flatten().flat_map(|(place, value)| place.iter().chain([value]));
    if !numbers.chain(moves.iter().flatten().flat_map(|(place, ..)| place)).copied().all(is_small) {
        return None;
    }
    let mut found = Vec::new();
    let numbered = Vec::from_iter(weightings.iter().enumerate());
    for group in numbered.chunk_by(|one, other| one.1.factors == other.1.factors) {
        let weight = |place: &[i64]| group[0].1.at(&size.sides, place).expect("a candidate fits its puzzle");
        let mut changes = moves
            .iter()
            .map(|changes| changes.iter().map(|(place, add, _)| add * weight(place)).sum::<i64>());
        let step = changes.try_fold(puzzle.domain.modulus.unwrap_or(0), |step, change| {
            Some(step.gcd(&change)).filter(|&step| step != 1)
        });
        let Some(step) = step else { continue };
        let total = |cells: &Cells| cells.iter().map(|(place, value)| value * weight(place)).sum::<i64>();
        let (at_start, in_goals) = (total(&start), Vec::from_iter(goals.iter().map(total)));
        for &(number, weighting) in group {
            let modulus = weighting.modulus.0.value(&size.letters, &[]).ok()?;
            let is_multiple = |number: i64| number.gcd(&modulus) == modulus;
            let is_level = !matches!(puzzle.goal, Target::Equal) || is_multiple(in_goals[1]);
            if is_multiple(step) && is_level && !in_goals.iter().any(|goal| is_multiple(goal - at_start)) {
                found.push(number);
            }
        }
    }
    Some(found)
}

/// Whether the checker accepts a weighting for a class, with totals that can be written down.
pub fn proves(puzzle: &Additive, weighting: &Weighting, class: &Class) -> bool {
    totals(puzzle, weighting, class).is_some()
        && rules_out(puzzle, weighting, class, &mut Effort::of(40_000_000)).is_ok()
}
