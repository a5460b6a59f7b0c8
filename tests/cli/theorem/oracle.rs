//! Theorems about random pieces, against a brute force with its own geometry.

use std::collections::{BTreeSet, HashSet};

use impasse::question::TileQuestion;
use impasse::{Options, Turns, Verdict};

type Shape = Vec<(i64, i64)>;

fn random_shape(random: &mut fastrand::Rng) -> Shape {
    let mut cells = BTreeSet::from([(0, 0)]);
    let size = random.usize(2..=4);
    while cells.len() < size {
        let (&(row, column), (down, right)) =
            (random.choice(&cells).unwrap(), random.choice([(0, 1), (1, 0), (0, -1), (-1, 0)]).unwrap());
        cells.insert((row + down, column + right));
    }
    Vec::from_iter(cells)
}

fn drawing(shape: &Shape) -> String {
    let row = |row: i64| {
        (-3..=3).map(|column| if shape.contains(&(row, column)) { '#' } else { '.' }).collect::<String>()
    };
    (-3..=3).map(row).collect::<Vec<_>>().join("/")
}

/// Each way to lie, measured from its first cell.
fn ways(shapes: &[Shape], turns: Turns) -> BTreeSet<Shape> {
    let mut ways = BTreeSet::new();
    for mut shape in shapes.iter().cloned() {
        for turn in 0..[(Turns::Fixed, 1), (Turns::Rotate, 4), (Turns::Free, 8)]
            .iter()
            .find(|way| way.0 == turns)
            .unwrap()
            .1
        {
            shape.sort_unstable();
            ways.insert(shape.iter().map(|&(row, column)| (row - shape[0].0, column - shape[0].1)).collect());
            shape = shape
                .iter()
                .map(|&(row, column)| if turn == 3 { (column, row) } else { (column, -row) })
                .collect();
        }
    }
    ways
}

fn can_tile(bare: u64, ways: &BTreeSet<Shape>, failed: &mut HashSet<u64>) -> bool {
    let first = i64::from(bare.trailing_zeros());
    let cells = |way: &Shape| {
        let cell = |&(down, right): &(i64, i64)| {
            (first / 8 + down < 8 && (0..8).contains(&(first % 8 + right)))
                .then(|| 1 << (first + 8 * down + right))
        };
        way.iter().map(cell).sum::<Option<u64>>().filter(|cells| cells & !bare == 0)
    };
    bare == 0
        || (failed.insert(bare)
            && ways.iter().filter_map(cells).any(|cells| can_tile(bare & !cells, ways, failed)))
}

#[test]
fn a_theorem_agrees_with_brute_force_and_builds_each_instance() {
    let (mut complete, mut seen) = (0, HashSet::new());
    let seeds = std::env::var("IMPASSE_THEOREMS").map_or(18, |count| count.parse().unwrap());
    for seed in 0..seeds {
        let random = &mut fastrand::Rng::with_seed(seed);
        let shapes: Vec<Shape> = (0..random.usize(1..=2)).map(|_| random_shape(random)).collect();
        let turns = random.choice([Turns::Free, Turns::Rotate, Turns::Fixed]).unwrap();
        let (removed, hole) = random
            .choice([("", None), ("", None), ("[0,0]", Some((0, 0))), ("[1,0]", Some((1, 0)))])
            .unwrap();
        let mut question = TileQuestion::new("mxn");
        question.pieces = shapes.iter().map(|shape| drawing(shape).as_str().into()).collect();
        (question.turns, question.remove) = (Some(turns), vec![removed.to_owned()]);
        let theorem = impasse::prove(question, &Options::default())
            .unwrap_or_else(|error| panic!("seed {seed}: {error}"));
        complete += u64::from(theorem.is_complete());
        let ways = ways(&shapes, turns);
        for (rows, columns) in
            (2..=7).flat_map(|rows| (1..=7).map(move |columns| (rows, columns))).chain([(17, 24), (23, 13)])
        {
            let values = [("m", rows), ("n", columns)];
            let verdict = theorem
                .at(&values)
                .unwrap_or_else(|error| panic!("seed {seed} at {values:?}: {error}"))
                .verdict();
            seen.insert(verdict);
            if rows <= 8 && verdict != Verdict::Unknown {
                let cells = (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
                let bare = cells
                    .filter(|&cell| Some(cell) != hole)
                    .map(|(row, column)| 1 << (8 * row + column))
                    .sum();
                assert_eq!(
                    verdict == Verdict::Possible,
                    can_tile(bare, &ways, &mut HashSet::new()),
                    "seed {seed} at {values:?}"
                );
            }
        }
    }
    assert!(
        2 * complete > seeds && seen.contains(&Verdict::Possible) && seen.contains(&Verdict::Impossible),
        "{complete} complete"
    );
}
