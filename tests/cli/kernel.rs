//! The kernel of arithmetic against forged refutations, and the prover against brute force.

use impasse_check::Kernel;
use impasse_puzzle::moves::{Condition, Domain, Effort, Form, Span};
use impasse_puzzle::refutation::Refutation;
use impasse_solve::arithmetic::refute;
use serde_json::{Value, json};

fn form(weights: &[i64], constant: i64) -> Form {
    Form { constant, ..Form::weighted(weights) }
}

/// Follows some steps where x is from 0 to 3 (facts 0 and 1), y is from 0 up (fact 2), 2x - 2y - 1 = 0
/// (fact 4), x - 2 is at least 0 (fact 5), x is 0 or 1 (fact 6), and y is not 0 (fact 7).
fn follow(steps: &Value) -> Result<(), String> {
    let cells = [Span::between(0, 3), Span::COUNT].map(Domain::within);
    let either = Condition::any([0, 1].map(|value| Condition::is(0, value).unwrap()));
    let premises = [
        Condition::Zero(form(&[2, -2], -1)),
        Condition::NotNegative(form(&[1], -2)),
        either,
        Condition::NotZero(form(&[0, 1], 0)),
    ];
    let refutation: Option<Refutation> = serde_json::from_value(steps.clone()).unwrap();
    let mut supply = |_: impasse_puzzle::refutation::Obligation<'_>| refutation.clone();
    let mut kernel = Kernel::new(&mut supply);
    kernel.effort = Effort::of(100_000);
    kernel.refute(&cells, &premises.each_ref()).map_err(|rejection| rejection.to_string())
}

#[test]
fn true_refutations_are_followed() {
    let parity = json!({"clash": [[4, 1]]});
    let true_ones = [
        json!([parity]),
        json!([{"cases": 6}, {"clash": [[5, 1], [8, -1]]}, {"clash": [[5, 1], [8, -1]]}]),
        json!([{"cases": 7}, parity, {"clash": [[8, 1], [2, 1]]}]),
        json!([{"split": [[0], 1]}, {"clash": [[5, 1], [8, 1]]}, parity]),
        // Rounding makes x - y - 1 = 0 of the equation, and y - x = 0 of its negative.
        json!([{"sum": [[4, 1]]}, {"sum": [[4, -1]]}, {"clash": [[8, 1], [9, 1]]}]),
        json!([{"split": [[0], 2]}, {"tight": [[5, 1], [8, 1]]}, {"cases": 6}, {"clash": [[9, -1], [11, 1]]}, parity, parity]),
        // The products pass 64 bits.
        json!([{"clash": [[4, i64::MAX], [4, i64::MAX]]}]),
    ];
    for steps in true_ones {
        assert_eq!(follow(&steps), Ok(()), "{steps}");
    }
}

#[test]
fn each_forged_refutation_is_rejected() {
    let parity = json!({"clash": [[4, 1]]});
    let forgeries = [
        ("none at all", json!(null), "no refutation"),
        ("no steps", json!([]), "ends before its last case"),
        ("a case left out", json!([{"cases": 6}, parity]), "ends before its last case"),
        ("a half left out", json!([{"split": [[0], 1]}, parity]), "ends before its last case"),
        ("a step too many", json!([parity, parity]), "goes on after"),
        ("an open case", json!(["open"]), "left open"),
        ("an inequality turned round", json!([{"clash": [[5, 1], [0, -1]]}]), "positive multiplier"),
        ("slack hidden by 0", json!([{"tight": [[5, 0]]}, parity]), "positive multiplier"),
        ("a true sum", json!([{"clash": [[5, 1], [1, 1]]}]), "no contradiction"),
        ("an empty sum", json!([{"clash": []}]), "no contradiction"),
        ("variables left over", json!([{"clash": [[5, 1]]}]), "no contradiction"),
        ("parity of an inequality", json!([{"clash": [[4, 1], [0, 2]]}]), "no contradiction"),
        ("facts with slack", json!([{"tight": [[5, 1], [1, 1]]}, parity]), "do not cancel"),
        ("facts that leave a variable", json!([{"tight": [[0, 1]]}, parity]), "do not cancel"),
        ("a bound that the cell lacks", json!([{"clash": [[3, 1]]}]), "fact 3 is no equation"),
        ("a fact not yet there", json!([{"clash": [[8, 1]]}]), "fact 8 is no equation"),
        ("an `or` in a sum", json!([{"clash": [[6, 1]]}]), "fact 6 is no equation"),
        (
            "a fact of another case",
            json!([{"cases": 6}, {"sum": [[8, -1], [5, 1]]}, {"clash": [[9, 1]]}, {"clash": [[9, 1]]}]),
            "fact 9 is no",
        ),
        ("cases of an equation", json!([{"cases": 4}]), "fact 4 has no cases"),
        ("a stranger's cases", json!([{"split": [[9], 0]}, parity, parity]), "no premise has"),
        ("endless adding", json!([{"sum": vec![(4, 1); 50_000]}, parity]), "more work than the limit"),
    ];
    for (defect, steps, told) in forgeries {
        let reason = follow(&steps).expect_err(defect);
        assert!(reason.contains(told), "{defect}: {reason}");
    }
}

fn random_condition(random: &mut fastrand::Rng, variables: usize, depth: u32) -> Condition {
    let alike = random.i64(-2..=2);
    let weights: Vec<i64> =
        (0..variables).map(|_| [0, alike, alike, random.i64(-5..=5)][random.usize(..4)]).collect();
    let form = form(&weights, random.i64(-7..=7));
    match random.u32(..if depth == 0 { 5 } else { 8 }) {
        0 | 1 => Condition::Zero(form),
        2 | 3 => Condition::NotNegative(form),
        4 => Condition::NotZero(form),
        kind => {
            let parts =
                (0..random.usize(..4)).map(|_| random_condition(random, variables, depth - 1)).collect();
            if kind == 5 { Condition::All(parts) } else { Condition::Any(parts) }
        }
    }
}

/// Small ranges, and statements about them, with every point that satisfies those.
fn random_obligation(seed: u64) -> (Vec<Domain>, Vec<Condition>, Vec<Vec<i64>>) {
    let random = &mut fastrand::Rng::with_seed(seed);
    let variables = random.usize(1..=9);
    let widest = if variables > 4 { 1 } else { 5 };
    let ranges: Vec<_> = (0..variables)
        .map(|_| (random.i64(-2..=1), random.i64(0..=widest).max(random.i64(0..=widest))))
        .collect();
    let premises: Vec<_> = (0..random.usize(1..=6)).map(|_| random_condition(random, variables, 2)).collect();
    let mut points = vec![Vec::new()];
    for &(low, width) in &ranges {
        points = points
            .iter()
            .flat_map(|point| (low..=low + width).map(move |value| [point.as_slice(), &[value]].concat()))
            .collect();
    }
    points.retain(|point| premises.iter().all(|premise| premise.holds(point, &[]).unwrap()));
    (
        ranges.iter().map(|&(low, width)| Domain::within(Span::between(low, low + width))).collect(),
        premises,
        points,
    )
}

#[test]
fn a_bounded_obligation_is_refuted_exactly_if_no_point_satisfies_it() {
    let mut refuted = 0;
    for seed in 0..20_000 {
        let (cells, premises, points) = random_obligation(seed);
        let verdict = Kernel::new(&mut |obligation| refute(obligation, &mut Effort::default()))
            .refute(&cells, &Vec::from_iter(&premises));
        assert_eq!(verdict.is_ok(), points.is_empty(), "seed {seed}: {verdict:?}");
        refuted += usize::from(verdict.is_ok());
    }
    assert!((5_000..19_000).contains(&refuted), "{refuted}");
}

#[test]
fn open_cases_hold_every_point_and_fix_what_is_wanted() {
    for seed in 0..5_000 {
        let (cells, premises, points) = random_obligation(seed);
        let cases = Kernel::new(&mut |obligation| refute(obligation, &mut Effort::default())).cases(
            &cells,
            &Vec::from_iter(&premises),
            &[0],
        );
        let cases = cases.unwrap_or_else(|rejection| panic!("seed {seed}: {rejection}"));
        for point in &points {
            assert!(cases.iter().any(|case| case.holds(point, &[]).unwrap()), "seed {seed}");
        }
        for case in &cases {
            let mut stated = premises.iter().chain([case]).flat_map(Condition::flattened);
            assert!(stated.any(|part| matches!(part, Condition::Zero(form) if form.root().is_some_and(|root| root.0 == 0))), "seed {seed}");
        }
    }
}

#[test]
fn no_refutation_carries_over_to_statements_that_can_hold() {
    let mut tried = 0;
    for seed in 0..20_000 {
        let (cells, premises, _) = random_obligation(seed);
        let mut found = None;
        let mut record = |obligation: impasse_puzzle::refutation::Obligation<'_>| {
            found = refute(obligation, &mut Effort::default());
            found.clone()
        };
        if Kernel::new(&mut record).refute(&cells, &Vec::from_iter(&premises)).is_err() {
            continue;
        }
        // Each constant is moved so that the statement holds where every cell is at its least.
        let least: Vec<i64> = cells.iter().map(|cell| cell.span.low.unwrap()).collect();
        let loosened: Vec<_> = premises.iter().map(|premise| true_at(premise, &least)).collect();
        if loosened.iter().all(|premise| premise.holds(&least, &[]).unwrap()) {
            tried += 1;
            assert!(
                Kernel::new(&mut |_| found.clone()).refute(&cells, &Vec::from_iter(&loosened)).is_err(),
                "seed {seed}"
            );
        }
    }
    assert!(tried > 2_000, "{tried}");
}

fn true_at(condition: &Condition, point: &[i64]) -> Condition {
    let vanishing = |form: &Form| form.less(form.value(point, &[]).unwrap()).unwrap();
    let each = |parts: &[Condition]| parts.iter().map(|part| true_at(part, point)).collect();
    match condition {
        _ if condition.holds(point, &[]).unwrap() => condition.clone(),
        Condition::Zero(form) => Condition::Zero(vanishing(form)),
        Condition::NotNegative(form) => Condition::NotNegative(vanishing(form)),
        Condition::NotZero(form) => Condition::NotZero(form.less(1).unwrap()),
        Condition::All(parts) => Condition::All(each(parts)),
        Condition::Any(parts) => Condition::Any(each(parts)),
    }
}
