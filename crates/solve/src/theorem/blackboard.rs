//! The blackboard game for every n: three primes where there always are three, and a pairing for each n below.

use impasse_algo::{Budget, primes};
use impasse_check::theorem::CITED_FROM;
use impasse_puzzle::game::{Arena, Numbers, Puzzle, Rule};
use impasse_puzzle::theorem::{Formula, Instance, Linear, Proof, Question, Theorem};
use impasse_puzzle::{Outcome, Verdict};

use super::cases::{Part, theorem};
use crate::game::Request;

pub(super) fn solve(question: &Question, budget: &Budget) -> Option<Theorem> {
    let (from, primes) = chain();
    let (mut won, mut lost) = (Vec::new(), Vec::new());
    for n in 1..from {
        let puzzle = Puzzle::new(Arena::Numbers(Numbers { rule: Rule::Blackboard, n }));
        let Outcome::Found(finding) = crate::game::solve(&puzzle, Request::default(), budget) else {
            return None;
        };
        let list = if finding.verdict == Verdict::First { &mut won } else { &mut lost };
        list.push(Instance { n: n as u32, proof: finding.proof });
    }
    let n = Linear::letter(0);
    let losing = Formula::any(lost.iter().filter_map(|game| n.is(game.n.into()).ok()));
    let parts = vec![
        Part::new(n.at_least(from as i64).ok()?, Verdict::First, Proof::ThreePrimes { from, primes }),
        Part::new(losing.clone(), Verdict::Second, Proof::Games { instances: lost }),
        Part::new(Formula::constant(true), Verdict::First, Proof::Games { instances: won }),
    ];
    Some(theorem(question, losing.negated(), parts, &Vec::from_iter((1..=from as i64).map(|n| vec![n]))))
}

/// The least n from which there are always three primes, and a short chain that shows it, built from the top.
fn chain() -> (u64, Vec<u64>) {
    let (mut served_from, mut chain) = (CITED_FROM, Vec::new());
    loop {
        let n = served_from - 1;
        let three: Vec<u64> = primes::within((n / 4 + 1).max(5)..=n / 3).take(3).collect();
        let [_, _, greatest] = three[..] else { break };
        served_from = 3 * greatest;
        chain.extend(three);
    }
    chain.sort_unstable();
    chain.dedup();
    (served_from, chain)
}
