//! A goal for all values of letters that stand only in numbers.
//!
//! The positions of small values are searched, and those from which a goal was reached are described by a
//! formula. Where it cannot be done, invariants or a closed set show that. Where it can, a few short lists of
//! moves are sought that keep within the formula and lower a rank.

use std::collections::BTreeSet;

use impasse_algo::Budget;
use impasse_check::process::letters::{reached, ruled_out};
use impasse_check::process::{hold, read};
use impasse_puzzle::moves::process::{self, Fact, Quantity, Relation};
use impasse_puzzle::moves::{Exact, Form, Lettered, Local, MAX_PATH, Played, State, System};
use impasse_puzzle::theorem::{Derivation, Formula, Linear, Proof, Text};
use indexmap::IndexSet;

use super::describe::needs;
use super::facts::Prover;
use super::writing;
use crate::play::describe::sums;
use crate::play::points;

/// The most positions that are searched, and the most cells that a formula speaks of.
const MOST_POSITIONS: usize = 120_000;
const MOST_CELLS: usize = 5;
/// The most plans, the most moves of one, and the positions that the search for one may meet.
const MOST_PLANS: usize = 10;
const LONGEST_PLAN: usize = 8;
const PLAN_SEARCH: usize = 600;

/// The positions that small values lead to.
struct Atlas<'a> {
    lettered: &'a Lettered,
    names: Vec<String>,
    /// The cells that a move or the goal reads or sets.
    live: Vec<u32>,
    states: IndexSet<State>,
    next: Vec<Vec<u32>>,
    can_reach: Vec<bool>,
    /// Positions up to this size have room enough around them to be believed.
    inner: i64,
    /// Values of the letters, each with the number of its start.
    starts: Vec<(Vec<i64>, usize)>,
}

fn start_of(lettered: &Lettered, values: &[i64]) -> Option<State> {
    let mut start: State =
        lettered.start.iter().map(|form| form.value(values, &[]).ok()).collect::<Option<_>>()?;
    start[lettered.system.cells.len()..].sort_unstable();
    lettered
        .system
        .cells
        .iter()
        .zip(&start)
        .all(|(domain, &value)| domain.span.contains(value))
        .then_some(start)
}

fn size(state: &[i64]) -> i64 {
    state.iter().map(|value| value.saturating_abs()).max().unwrap_or(0)
}

impl<'a> Atlas<'a> {
    fn of(lettered: &'a Lettered, points: &[Vec<i64>], budget: &Budget) -> Option<Self> {
        let (system, goal) = (&lettered.system, lettered.system.goal.as_ref()?);
        let read = goal
            .condition
            .forms()
            .into_iter()
            .chain(goal.locals.iter().flat_map(Local::forms))
            .flat_map(|form| &form.terms);
        let used: BTreeSet<u32> =
            system.rules.iter().flat_map(|rule| rule.cells()).chain(read.map(|&(cell, _)| cell)).collect();
        let live: Vec<u32> = (0..system.cells.len() as u32).filter(|cell| used.contains(cell)).collect();
        let (mut states, mut starts) = (IndexSet::new(), Vec::new());
        for values in points {
            let Some(mut start) = start_of(lettered, values) else { continue };
            (0..lettered.letters)
                .filter(|&letter| !used.contains(&(letter as u32)))
                .for_each(|letter| start[letter] = system.start[letter]);
            starts.push((values.clone(), states.insert_full(start).0));
        }
        let named = goal.condition.forms().into_iter().map(|form| form.constant.saturating_abs());
        let inner = states.iter().map(|start| size(start)).chain(named).max()?.saturating_add(2);
        // Small positions that no start leads to show where a rule has exceptions.
        let side = [1, 12, 12, 8, 6].get(live.len()).filter(|_| !system.has_contents());
        let lows =
            Vec::from_iter(live.iter().map(|&cell| system.cells[cell as usize].span.low.unwrap_or(-3)));
        for point in side.map(|&side| crate::play::points(&lows, side)).unwrap_or_default() {
            let mut state = system.start.clone();
            live.iter().zip(point).for_each(|(&cell, value)| state[cell as usize] = value);
            states.extend(
                system
                    .cells
                    .iter()
                    .zip(&state)
                    .all(|(domain, &value)| domain.span.contains(value))
                    .then(|| state.clone()),
            );
        }
        let fits = |state: &State| {
            size(state) <= inner.saturating_mul(3)
                && system.clock.is_none_or(|clock| state[clock.cell as usize] <= inner)
                && state.len() <= 64
        };
        let mut next: Vec<Vec<u32>> = Vec::new();
        while let Some(state) =
            states.get_index(next.len()).filter(|_| states.len() < MOST_POSITIONS).cloned()
        {
            budget.check().ok()?;
            let mut own = Vec::new();
            system.successors(&state, &mut |_, _, after| {
                own.extend(fits(after).then(|| states.insert_full(after.clone()).0 as u32));
                own.len() < 1_000
            });
            next.push(own);
        }
        let mut before = vec![Vec::new(); states.len()];
        (0..).zip(&next).for_each(|(number, own): (usize, _)| {
            own.iter().for_each(|&after| before[after as usize].push(number))
        });
        let mut can_reach: Vec<bool> = states.iter().map(|state| system.is_goal(state) == Ok(true)).collect();
        let mut pending: Vec<usize> = (0..states.len()).filter(|&state| can_reach[state]).collect();
        while let Some(state) = pending.pop() {
            pending.extend(
                before[state].iter().filter(|&&earlier| !std::mem::replace(&mut can_reach[earlier], true)),
            );
        }
        let mut names = writing::cells(system);
        if let (Some(name), Some(row)) =
            (names.last_mut().filter(|_| lettered.is_counted), system.arrays.last())
        {
            *name = format!("sum({})", row.name);
        }
        Some(Self { lettered, names, live, states, next, can_reach, inner, starts })
    }

    fn system(&self) -> &'a System {
        &self.lettered.system
    }

    /// The positions that are believed.
    fn believed(&self) -> impl Iterator<Item = usize> + Clone + '_ {
        (0..self.next.len()).filter(|&state| size(&self.states[state]) <= self.inner)
    }

    /// Lists of statements that are all true of just the positions that are not marked, of some.
    fn describe(&self, marked: &[(usize, bool)], cells: &[u32]) -> Vec<Vec<Formula>> {
        let stride = marked.len().div_ceil(6_000).max(1) | 1;
        let sample: Vec<(&State, bool)> = marked
            .iter()
            .enumerate()
            .filter(|(place, _)| *place < 2_000 || place % stride == 0)
            .map(|(_, &(state, mark))| (&self.states[state], mark))
            .collect();
        if cells.len() > MOST_CELLS { Vec::new() } else { needs(&sample, cells) }
    }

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
    fn guesses(&self, budget: &Budget) -> Vec<Fact> {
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
    fn obstacle(&self, when: &Formula, known: &[Fact], prover: &mut Prover<'_>) -> Option<Vec<Fact>> {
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

    /// Where some moves lead, if they are allowed.
    fn after(&self, state: &State, plan: &[Played]) -> Option<State> {
        plan.iter().try_fold(state.clone(), |state, played| made(self.system(), &state, played))
    }

    /// Lists of moves, one of which takes each position of a region that is no goal to a lower one.
    fn plans(
        &self,
        region: &Formula,
        sample: &[usize],
        rank: &dyn Fn(&State) -> Option<i64>,
    ) -> Option<Vec<Vec<Played>>> {
        let mut plans: Vec<Vec<Played>> = Vec::new();
        for state in sample
            .iter()
            .map(|&state| &self.states[state])
            .filter(|state| self.system().is_goal(state) == Ok(false))
        {
            let helps = |after: &State| region.holds(after) == Ok(true) && rank(after) < rank(state);
            if plans.iter().any(|plan| self.after(state, plan).is_some_and(|after| helps(&after))) {
                continue;
            }
            let (mut met, mut ways, mut found) = (IndexSet::from([state.clone()]), vec![Vec::new()], None);
            for place in 0..PLAN_SEARCH {
                let from = met
                    .get_index(place)
                    .filter(|_| ways[place].len() < LONGEST_PLAN && plans.len() < MOST_PLANS)?
                    .clone();
                self.system().successors(&from, &mut |rule, choose, after| {
                    let way = [ways[place].as_slice(), &[self.system().rules[rule].played(choose)]].concat();
                    found = helps(after).then(|| way.clone());
                    ways.extend(met.insert(after.clone()).then_some(way));
                    found.is_none() && met.len() < 8 * PLAN_SEARCH
                });
                if found.is_some() {
                    break;
                }
            }
            plans.push(found?);
        }
        // A plan that was found early may have been made needless by later ones.
        for place in (0..plans.len()).rev() {
            let is_helped = |state: &State| {
                let mut others = plans
                    .iter()
                    .enumerate()
                    .filter(|&(other, _)| other != place)
                    .filter_map(|(_, plan)| self.after(state, plan));
                self.system().is_goal(state) == Ok(true)
                    || others.any(|after| region.holds(&after) == Ok(true) && rank(&after) < rank(state))
            };
            if sample.iter().all(|&state| is_helped(&self.states[state])) {
                plans.remove(place);
            }
        }
        Some(plans)
    }

    /// A proof that a goal is reached, for the values that satisfy `when`. Some cells whose start is a number may
    /// have to come back to it after each plan.
    fn descent(&self, when: &Formula, known: &[Fact], prover: &mut Prover<'_>) -> Option<Proof> {
        let is_clock = |cell: u32| self.system().clock.is_some_and(|clock| clock.cell == cell);
        let fixed = self
            .live
            .iter()
            .filter(|&&cell| !is_clock(cell))
            .filter_map(|&cell| Some((cell, self.lettered.start[cell as usize].as_number()?)));
        let fixed: Vec<(u32, i64)> = fixed.collect();
        let mut choices = vec![&fixed[..0], &fixed[..]];
        choices.extend(fixed.chunks(1).filter(|_| fixed.len() > 1).take(3));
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
        // A rank is the sum of the sizes of some sums.
        single.chain(sizes).find_map(|parts: Vec<Form>| {
            let rank =
                |state: &State| parts.iter().map(|part| part.value(state, &[]).ok().map(i64::abs)).sum();
            let can_be = |part: &Form, sign: i64| {
                sample.iter().any(|&state| {
                    part.value(&self.states[state], &[]).is_ok_and(|value| value.signum() == sign)
                })
            };
            let is_turned = |part: &Form| can_be(part, -1) && (!can_be(part, 1) || part.terms[0].1 < 0);
            (parts.len() > 1 || !parts.iter().any(is_turned)).then_some(())?;
            let plans = self.plans(region, sample, &rank)?;
            let written = |part: &Form| {
                if can_be(part, -1) {
                    format!("abs({})", writing::form(&self.names, part))
                } else {
                    writing::form(&self.names, part)
                }
            };
            let rank = parts.iter().map(written).collect::<Vec<_>>().join(" + ");
            let mut are_enough = |prover: &mut Prover<'_>, facts: &[Fact]| {
                prover.shows(|kernel| reached(self.lettered, when, (facts, &rank), &plans, kernel))
            };
            let facts = lists.iter().find(|facts| are_enough(prover, facts))?;
            let facts = if facts.len() > 4 {
                prover.thinned(facts.clone(), &[], &mut are_enough)
            } else {
                facts.clone()
            };
            Some(Proof::Descent { when: when.clone(), facts, rank, plans, derivation: Derivation::default() })
        })
    }
}

fn made(system: &System, state: &[i64], played: &Played) -> Option<State> {
    let (mut rules, mut after) = (
        system.rules.iter().filter(|rule| (rule.statement, &rule.with) == (played.statement, &played.with)),
        State::new(),
    );
    rules.any(|rule| system.apply(rule, state, &played.choose, &mut after) == Ok(true)).then_some(after)
}

/// What was proved: each obstacle with its values, and a way to a goal for all other values.
pub(crate) struct Proved {
    pub points: Vec<Vec<i64>>,
    pub obstacles: Vec<Proof>,
    pub descent: Option<Proof>,
}

pub(crate) fn solve(text: &Text, budget: &Budget) -> Option<Proved> {
    let lettered = text.lettered().filter(|lettered| lettered.system.sought.is_none())?;
    let least: Vec<i64> = text.letters().iter().map(|&(_, least)| least).collect();
    let alone = if lettered.system.clock.is_some() { 20 } else { 60 };
    let points = points(&least, [1, alone, 13, 9, 5, 3, 3].get(least.len()).copied()?);
    let mut prover = Prover::new(&lettered.system, budget);
    if lettered.system.is_forever {
        return Some(Proved {
            points,
            obstacles: vec![ending(text, lettered, &mut prover, budget)?],
            descent: None,
        });
    }
    let atlas = Atlas::of(lettered, &points, budget)?;
    let known = prover.inductive(atlas.guesses(budget));
    let sample =
        Vec::from_iter(atlas.starts.iter().map(|(values, start)| (values, !atlas.can_reach[*start])));
    let needs = needs(&sample, &Vec::from_iter(0..lettered.letters as u32))
        .into_iter()
        .min_by_key(|needs| needs.iter().flat_map(Formula::atoms).count())?;
    // Values that are ruled out for the same reason are one case.
    let mut reasons: Vec<(Vec<Formula>, Vec<Fact>)> = Vec::new();
    for when in needs.iter().map(Formula::negated) {
        let Some(facts) = atlas.obstacle(&when, &known, &mut prover) else { continue };
        match reasons.iter_mut().find(|(_, other)| *other == facts) {
            Some((values, _)) => values.push(when),
            None => reasons.push((vec![when], facts)),
        }
    }
    let obstacles = reasons.into_iter().map(|(values, facts)| {
        let when = Formula::any(values);
        let facts = [vec![writing::fact(&atlas.names, &when)], facts].concat();
        Proof::Facts { when, facts, ranks: Vec::new(), derivation: Derivation::default() }
    });
    let (obstacles, when) = (obstacles.collect(), Formula::all(needs.clone()));
    prover.effort *= 20;
    let descent =
        (when != Formula::constant(false)).then(|| atlas.descent(&when, &known, &mut prover)).flatten();
    Some(Proved { points, obstacles, descent })
}

/// The monovariant of one instance, if it serves for all.
fn ending(text: &Text, lettered: &Lettered, prover: &mut Prover<'_>, budget: &Budget) -> Option<Proof> {
    let process::Proof::Monovariant { mut facts, ranks } =
        super::ranks::monovariant(&mut super::Solver::new(text.example(), budget)?)?
    else {
        return None;
    };
    let when = Formula::constant(true);
    facts.retain(|fact| fact.quantity.starts_with("all") || fact.is != Relation::Equal);
    prover.shows(|kernel| ruled_out(lettered, &when, &facts, &ranks, kernel)).then_some(Proof::Facts {
        when,
        facts,
        ranks,
        derivation: Derivation::default(),
    })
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
                .map(|played| made(system, &at, played).inspect(|after| at.clone_from(after)))
                .collect::<Option<_>>()?;
            (hold(system, &facts, &exact(&at)) == Ok(true) && rank.at(system, &exact(&at)).ok()? < height)
                .then_some(way)
        });
        states.extend(way.filter(|_| states.len() <= MAX_PATH)?);
    }
    Some(states)
}
