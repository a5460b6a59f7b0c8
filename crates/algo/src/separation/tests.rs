use super::*;
use crate::Budget;

fn random_rows(random: &mut fastrand::Rng, count: usize, variables: u32, size: i64) -> Vec<Combination> {
    (0..count)
        .map(|_| (0..variables).map(|variable| (variable, random.i64(-size..=size))).collect())
        .collect()
}

fn all_weights(variables: u32, values: std::ops::Range<i64>) -> Vec<Vec<i64>> {
    (0..variables).fold(vec![Vec::new()], |shorter, _| {
        let longer =
            |start: Vec<i64>| values.clone().map(move |weight| [start.as_slice(), &[weight]].concat());
        shorter.into_iter().flat_map(longer).collect()
    })
}

#[test]
fn a_modulus_is_listed_exactly_when_some_weighting_separates_at_it() {
    let budget = Budget::default();
    let mut random = fastrand::Rng::with_seed(1);
    let mut separated = 0;
    for _ in 0..300 {
        let count = random.usize(1..5);
        let generators = random_rows(&mut random, count, 3, 4);
        let targets = random_rows(&mut random, 1, 3, 6);
        let invariants = Invariants::of(3, &generators, &mut budget.meter("")).unwrap();
        let moduli = invariants.moduli(&targets[0], 9);
        for modulus in [2, 3, 4, 5, 7, 8, 9] {
            let separates = |weights: &Vec<i64>| {
                let is_zero = |row: &Combination| value(row, weights) % i128::from(modulus) == 0;
                generators.iter().all(is_zero) && !is_zero(&targets[0])
            };
            let exists = all_weights(3, 0..modulus).iter().any(separates);
            assert_eq!(moduli.contains(&modulus), exists, "{generators:?} {targets:?} mod {modulus}");
            let found =
                invariants.modulo(modulus).simplest(&targets, clutter, &mut budget.meter("")).unwrap();
            assert_eq!(found.as_ref().map(separates), exists.then_some(true));
            separated += usize::from(exists);
        }
    }
    assert!(separated > 300);
}

#[test]
fn a_large_prime_modulus_is_found() {
    let budget = Budget::default();
    let generators = [vec![(0, 1000), (1, -3)], vec![(0, 1), (1, 1000)]];
    let invariants = Invariants::of(2, &generators, &mut budget.meter("")).unwrap();
    assert_eq!(invariants.moduli(&[(0, 1)], 16), [1_000_003]);
}

#[test]
fn an_inequality_is_found_whenever_a_small_one_exists() {
    let mut random = fastrand::Rng::with_seed(2);
    let mut existing = 0;
    for _ in 0..200 {
        let count = random.usize(2..7);
        let mut rows = random_rows(&mut random, count, 3, 3);
        if random.bool() {
            rows.push(rows[0].iter().map(|&(variable, times)| (variable, -times)).collect());
        }
        let targets = random_rows(&mut random, 1, 3, 3);
        let holds = |weights: &Vec<i64>| {
            rows.iter().all(|row| value(row, weights) >= 0) && value(&targets[0], weights) < 0
        };
        let found = inequality(3, &rows, &targets, clutter, &Budget::default()).unwrap();
        assert!(found.iter().all(holds));
        if all_weights(3, -5..6).iter().any(holds) {
            assert!(found.is_some(), "{rows:?} {targets:?}");
            existing += 1;
        }
    }
    assert!(existing > 50);
}

#[test]
fn weights_too_fine_to_round_come_out_exact() {
    let equal = [vec![(0, 1009), (1, -997)], vec![(1, 1013), (2, -991)]];
    let opposite = equal.iter().map(|row| row.iter().map(|&(variable, times)| (variable, -times)).collect());
    let rows: Vec<Combination> = opposite.chain(equal.clone()).collect();
    let found = inequality(3, &rows, &[vec![(0, -1)]], clutter, &Budget::default()).unwrap().unwrap();
    assert!(found[0] > 0 && equal.iter().all(|row| value(row, &found) == 0));
}
