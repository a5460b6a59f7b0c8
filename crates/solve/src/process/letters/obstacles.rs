//! Why no goal is reached for some values: sums that keep to what they are at the start, or else a closed set.

use std::collections::BTreeSet;

use impasse_algo::Budget;
use impasse_check::process::letters::ruled_out;
use impasse_puzzle::moves::Form;
use impasse_puzzle::moves::process::{Fact, Relation};
use impasse_puzzle::theorem::{Formula, Linear};

use super::atlas::{Atlas, MOST_CELLS};
use crate::describe::sums;
use crate::process::{Prover, writing};

impl Atlas<'_> {
    /// That a sum of cells compares so with what it is at the start.
    fn since_start(&self, sum: &Form, is: Relation, modulus: i64) -> Option<Fact> {
        let mut start = Linear(sum.clone()).of(&self.lettered.start).ok()?.0;
        start.constant = start.constant.checked_rem_euclid(modulus).unwrap_or(start.constant);
        Some(Fact {
            modulus,
            ..Fact::new(writing::form(&self.names, sum), is, writing::form(&self.names, &start))
        })
    }

    /// Guesses at what holds from the start on, whatever the letters are.
    pub fn guesses(&self, budget: &Budget) -> Vec<Fact> {
        let (system, letters) = (self.system(), self.lettered.letters as u32);
        let own: Vec<u32> = self.live.iter().copied().filter(|&cell| cell >= letters).collect();
        let edges = self
            .next
            .iter()
            .enumerate()
            .take(3_000)
            .flat_map(|(state, next)| next.iter().map(move |&after| (state, after as usize)));
        let steps: BTreeSet<Vec<i64>> = edges
            .map(|(state, after)| {
                (0..system.cells.len())
                    .map(|cell| self.states[after][cell] - self.states[state][cell])
                    .collect()
            })
            .collect();
        let (mut kept, mut monotone) = (Vec::new(), Vec::new());
        for sum in if own.len() <= MOST_CELLS { sums(&own) } else { Vec::new() } {
            let changes: Vec<i64> = steps.iter().filter_map(|step| sum.value(step, &[]).ok()).collect();
            let modulus = changes.iter().fold(0, |all, &change| num_integer::gcd(all, change));
            kept.extend((modulus != 1).then(|| self.since_start(&sum, Relation::Equal, modulus)).flatten());
            for (is, sign) in [(Relation::AtLeast, 1), (Relation::AtMost, -1)] {
                let is_tight = modulus != 0
                    && changes.iter().all(|change| sign * change >= 0)
                    && (changes.contains(&0) || sum.terms.len() == 1);
                monotone.extend(is_tight.then(|| self.since_start(&sum, is, 0)).flatten());
            }
        }
        let classes = crate::moves::classes(system, budget)
            .map(|classes| classes.invariant)
            .filter(|found| found.encoding.is_none());
        let weighed = classes
            .into_iter()
            .flat_map(|found| found.facts)
            .filter(|fact| fact.weights[..letters as usize].iter().all(|&weight| weight == 0));
        kept.truncate(8);
        kept.extend(weighed.take(8).filter_map(|fact| {
            self.since_start(&Form::weighted(&fact.weights), Relation::Equal, fact.modulus())
        }));
        kept.extend(monotone.into_iter().take(8));
        kept
    }

    /// Facts that, with `when`, show that no goal is reached.
    pub fn obstacle(&self, when: &Formula, known: &[Fact], prover: &mut Prover<'_>) -> Option<Vec<Fact>> {
        let given = writing::fact(&self.names, when);
        let mut are_enough = |prover: &mut Prover<'_>, facts: &[Fact]| {
            prover.shows(|kernel| {
                ruled_out(self.lettered, when, &[std::slice::from_ref(&given), facts].concat(), &[], kernel)
            })
        };
        let single = known.chunks(1).find(|fact| are_enough(prover, fact)).map(<[Fact]>::to_vec);
        let own = self.live.iter().filter(|&&cell| cell as usize >= self.lettered.letters);
        let unmoved: Vec<Fact> =
            own.filter_map(|&cell| self.since_start(&Form::variable(cell), Relation::Equal, 0)).collect();
        let found = single
            .or_else(|| are_enough(prover, &unmoved).then_some(unmoved))
            .or_else(|| prover.fewest(known, &mut are_enough));
        found.or_else(|| {
            let mut is_met = vec![false; self.states.len()];
            let mut pending: Vec<usize> = self
                .starts
                .iter()
                .filter(|(values, _)| when.holds(values) == Ok(true))
                .map(|&(_, start)| start)
                .collect();
            while let Some(state) = pending.pop() {
                if !std::mem::replace(&mut is_met[state], true) {
                    pending.extend(self.next.get(state).into_iter().flatten().map(|&after| after as usize));
                }
            }
            let near = self
                .believed()
                .filter(|&state| is_met[state] || self.can_reach[state])
                .map(|state| (state, is_met[state]));
            let all = self.believed().map(|state| (state, !self.can_reach[state]));
            let closed = [Vec::from_iter(near), Vec::from_iter(all)]
                .into_iter()
                .flat_map(|marked| self.describe(&marked, &self.live));
            closed.into_iter().find_map(|needs| {
                let facts =
                    vec![writing::fact(&self.names, &Formula::any(needs.iter().map(Formula::negated)))];
                [facts.clone(), [known, &facts].concat()].into_iter().find(|facts| are_enough(prover, facts))
            })
        })
    }
}
