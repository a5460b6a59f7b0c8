//! A way to a goal for all other values: a few short lists of moves that keep within a formula and lower a rank.

use impasse_check::process::letters::reached;
use impasse_check::process::{hold, read};
use impasse_puzzle::moves::process::{Fact, Quantity};
use impasse_puzzle::moves::{Exact, Form, Lettered, MAX_PATH, Played, State};
use impasse_puzzle::theorem::{Derivation, Formula, Linear, Proof};
use indexmap::IndexSet;

use super::atlas::{Atlas, start_of};
use crate::describe::sums;
use crate::induction::thinned;
use crate::process::{Prover, writing};

/// The most plans, the most moves of one, and the positions that the search for one may meet.
const MOST_PLANS: usize = 10;
const LONGEST_PLAN: usize = 24;
const PLAN_SEARCH: usize = 600;

impl Atlas<'_> {
    /// Where some moves lead, if they are allowed.
    fn after(&self, state: &State, plan: &[Played]) -> Option<State> {
        plan.iter().try_fold(state.clone(), |state, played| Some(self.system().after(&state, played)?.1))
    }

    /// Lists of moves, one of which takes each position of a region that is no goal to a lower one.
    fn plans(
        &self,
        region: &Formula,
        sample: &[usize],
        rank: &dyn Fn(&State) -> Option<i64>,
    ) -> Option<Vec<Vec<Played>>> {
        let helps =
            |state: &State, after: &State| region.holds(after) == Ok(true) && rank(after) < rank(state);
        let is_helped = |plans: &[Vec<Played>], state: &State| {
            self.system().is_goal(state) != Ok(false)
                || plans.iter().filter_map(|plan| self.after(state, plan)).any(|after| helps(state, &after))
        };
        let states = || sample.iter().map(|&state| &self.states[state]);
        let mut plans = Vec::new();
        for state in states() {
            if is_helped(&plans, state) {
                continue;
            }
            if plans.len() == MOST_PLANS {
                return None;
            }
            plans.push(self.shortest_plan(state, &|after| helps(state, after))?);
        }
        // A plan that was found early may have been made needless by later ones.
        Some(thinned(plans, &mut |others, _| states().all(|state| is_helped(others, state))))
    }

    /// The fewest moves from a position to one that is wanted.
    fn shortest_plan(&self, state: &State, is_wanted: &dyn Fn(&State) -> bool) -> Option<Vec<Played>> {
        let (mut met, mut ways, mut found) = (IndexSet::from([state.clone()]), vec![Vec::new()], None);
        for place in 0..PLAN_SEARCH {
            let Some(from) = met.get_index(place).cloned() else { break };
            if found.is_some() || ways[place].len() >= LONGEST_PLAN {
                break;
            }
            self.system().successors(&from, &mut |rule, choose, after| {
                let way = [ways[place].as_slice(), &[self.system().rules[rule].played(choose)]].concat();
                found = is_wanted(after).then(|| way.clone());
                ways.extend(met.insert(after.clone()).then_some(way));
                found.is_none() && met.len() < 8 * PLAN_SEARCH
            });
        }
        found
    }

    /// A proof that a goal is reached, for the values that satisfy `when`. Some cells whose start is a number may
    /// have to come back to it after each plan.
    pub fn descent(&self, when: &Formula, known: &[Fact], prover: &mut Prover<'_>) -> Option<Proof> {
        let is_clock = |cell: u32| self.system().clock.is_some_and(|clock| clock.cell == cell);
        let fixed = self
            .live
            .iter()
            .filter(|&&cell| !is_clock(cell))
            .filter_map(|&cell| Some((cell, self.lettered.start[cell as usize].as_number()?)));
        let fixed: Vec<(u32, i64)> = fixed.collect();
        let mut choices = vec![&fixed[..0], &fixed[..]];
        if fixed.len() > 1 {
            choices.extend(fixed.chunks(1).take(3));
        }
        choices.dedup();
        choices.into_iter().find_map(|pinned| {
            let slice = self.believed().filter(|&state| {
                pinned.iter().all(|&(cell, value)| self.states[state][cell as usize] == value)
            });
            let free: Vec<u32> = self
                .live
                .iter()
                .copied()
                .filter(|cell| pinned.iter().all(|(other, _)| other != cell))
                .collect();
            let winning: Vec<usize> =
                slice.clone().filter(|&state| self.can_reach[state]).take(1_500).collect();
            let pins = pinned.iter().filter_map(|&(cell, value)| Linear::letter(cell).is(value).ok());
            let lost =
                self.describe(&Vec::from_iter(slice.map(|state| (state, !self.can_reach[state]))), &free);
            // Where the way from some positions is long, a remainder that every start has may leave them out.
            let starts = Vec::from_iter(
                self.starts.iter().map(|&(_, start)| start).filter(|&start| self.can_reach[start]),
            );
            let remainders = sums(&free)
                .into_iter()
                .take(16)
                .flat_map(|sum| [2, 3].map(|modulus| Linear(sum.clone()).leaves(0, modulus)))
                .flatten();
            let holds = |formula: &Formula, state: &usize| formula.holds(&self.states[*state]) == Ok(true);
            let narrower = remainders.filter(|remainder| {
                starts.iter().all(|start| holds(remainder, start))
                    && !winning.iter().all(|state| holds(remainder, state))
            });
            let extras = [None].into_iter().chain(narrower.take(4).map(Some));
            extras.flat_map(|extra| lost.iter().map(move |needs| (extra.clone(), needs.clone()))).find_map(
                |(extra, needs)| {
                    let parts = Vec::from_iter(pins.clone().chain(extra).chain(needs));
                    let (own, region) = (
                        Vec::from_iter(parts.iter().map(|part| writing::fact(&self.names, part))),
                        Formula::all(parts),
                    );
                    let sample =
                        Vec::from_iter(winning.iter().copied().filter(|state| holds(&region, state)));
                    self.ranked(
                        when,
                        &region,
                        &[own.clone(), [known, &own].concat()],
                        (&free, &sample),
                        prover,
                    )
                },
            )
        })
    }

    fn ranked(
        &self,
        when: &Formula,
        region: &Formula,
        lists: &[Vec<Fact>],
        (free, sample): (&[u32], &[usize]),
        prover: &mut Prover<'_>,
    ) -> Option<Proof> {
        let single = sums(free)
            .into_iter()
            .take(16)
            .flat_map(|sum| [vec![sum.times(-1).unwrap_or_default()], vec![sum]]);
        let sizes = (free.len() > 1).then(|| free.iter().map(|&cell| Form::variable(cell)).collect());
        let goal = self.system().goal.iter().filter(|goal| goal.locals.is_empty());
        let gaps = Vec::from_iter(goal.flat_map(|goal| goal.condition.forms()).cloned());
        let gaps = (gaps.len() > 1 && gaps.iter().any(|gap| gap.terms.len() > 1)).then_some(gaps);
        // A rank is the sum of the sizes of some sums: one alone, all the cells, or how far each part of the goal is.
        single.chain(sizes).chain(gaps).find_map(|parts: Vec<Form>| {
            let rank =
                |state: &State| parts.iter().map(|part| part.value(state, &[]).ok().map(i64::abs)).sum();
            let can_be = |part: &Form, sign: i64| {
                sample.iter().any(|&state| {
                    part.value(&self.states[state], &[]).is_ok_and(|value| value.signum() == sign)
                })
            };
            let is_turned = |part: &Form| can_be(part, -1) && (!can_be(part, 1) || part.terms[0].1 < 0);
            if parts.len() <= 1 && parts.iter().any(is_turned) {
                return None;
            }
            let plans = self.plans(region, sample, &rank)?;
            let written = |part: &Form| {
                if can_be(part, -1) {
                    format!("abs({})", writing::form(&self.names, part))
                } else {
                    writing::form(&self.names, part)
                }
            };
            let rank = parts.iter().map(written).collect::<Vec<_>>().join(" + ");
            let are_enough = |prover: &mut Prover<'_>, facts: &[Fact]| {
                prover.shows(|kernel| reached(self.lettered, when, (facts, &rank), &plans, kernel))
            };
            let facts = lists.iter().find(|facts| are_enough(prover, facts))?;
            let facts = if facts.len() > 4 {
                thinned(facts.clone(), &mut |others, _| are_enough(prover, others))
            } else {
                facts.clone()
            };
            Some(Proof::Descent { when: when.clone(), facts, rank, plans, derivation: Derivation::default() })
        })
    }
}

/// The positions that the plans of a descent lead through, from the start for some values to a goal.
pub(crate) fn followed(
    lettered: &Lettered,
    values: &[i64],
    facts: &[Fact],
    rank: &str,
    plans: &[Vec<Played>],
) -> Option<Vec<State>> {
    let system = &lettered.system;
    let (facts, rank) = (read(system, facts).ok()?, Quantity::read(system, rank).ok()?);
    let exact = |state: &State| Vec::from_iter(state.iter().copied().map(Exact::from));
    let mut states = vec![start_of(lettered, values)?];
    while let Some(state) = states.last().filter(|state| system.is_goal(state) == Ok(false)) {
        let height = rank.at(system, &exact(state)).ok()?;
        let way = plans.iter().find_map(|plan| {
            let mut at = state.clone();
            let way: Vec<State> = plan
                .iter()
                .map(|played| Some(system.after(&at, played)?.1).inspect(|after| at.clone_from(after)))
                .collect::<Option<_>>()?;
            (hold(system, &facts, &exact(&at)) == Ok(true) && rank.at(system, &exact(&at)).ok()? < height)
                .then_some(way)
        });
        if states.len() > MAX_PATH {
            return None;
        }
        states.extend(way?);
    }
    Some(states)
}
