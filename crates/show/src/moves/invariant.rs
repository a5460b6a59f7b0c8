//! The three steps of an invariant: its value at the start, that no move changes it, and its value in
//! every goal.

use std::collections::BTreeSet;

use impasse_puzzle::moves::{
    Condition, Effort, Fact, Form, Invariant, Keeps, Model, Region, State, System, TooLarge, encode,
};

use super::quantity::Quantities;
use super::{names, picture};
use crate::words::{capital, count, list, number, some_of};
use crate::{Block, Medium, Scene};

/// The most values that are listed.
const MOST_VALUES: usize = 6;
/// The steps that may go into finding the numbers for one sentence.
const EFFORT: usize = 20_000_000;

pub struct Reasoning<'a> {
    system: &'a System,
    invariant: &'a Invariant,
    pub quantities: Quantities,
}

impl<'a> Reasoning<'a> {
    pub fn of(system: &'a System, invariant: &'a Invariant) -> Self {
        Self { system, invariant, quantities: Quantities::of(system, invariant) }
    }

    fn facts(&self) -> impl Iterator<Item = (usize, &'a Fact)> + use<'a> {
        self.invariant.facts.iter().enumerate()
    }

    pub fn name(&self, index: usize) -> String {
        self.quantities.name(index, &self.invariant.facts[index])
    }

    pub fn definitions(&self) -> Option<Block> {
        (!self.quantities.definitions.is_empty())
            .then(|| Block::Paragraph(self.quantities.definitions.join(" ")))
    }

    pub fn figure(&self, medium: Medium) -> Option<Scene> {
        let scene = self.quantities.draw(picture::question(self.system, medium).unwrap_or_default(), medium);
        if scene.panels.is_empty() { picture::question(self.system, medium) } else { Some(scene) }
    }

    /// "x mod 3 is 1 and y is 4", over some positions.
    fn values_over(&self, states: &[State]) -> String {
        let encoded: Vec<Vec<i64>> = states
            .iter()
            .filter_map(|state| encode(self.system, self.invariant.encoding, state).ok())
            .collect();
        let each = self.facts().map(|(index, fact)| {
            let values: BTreeSet<i64> = encoded
                .iter()
                .filter_map(|cells| Some(fact.value(cells).ok()? * self.quantities.signs[index]))
                .collect();
            let told = match (values.first(), values.last()) {
                (Some(least), Some(most)) if values.len() > 3 => {
                    format!("from {} to {}", number(least), number(most))
                }
                _ => list(values.iter().map(number), "or"),
            };
            format!("{} is {told}", self.name(index))
        });
        some_of(each, 8)
    }

    pub fn values_at(&self, state: &[i64]) -> String {
        self.values_over(&[state.to_vec()])
    }

    /// "x is at least 44".
    fn clause(&self, (index, fact): (usize, &Fact)) -> String {
        let values = match &fact.keeps {
            Keeps::Among { values, .. } => list(values.iter().map(number), "or"),
            Keeps::AtMost { bound } if self.quantities.signs[index] < 0 => {
                format!("at least {}", number(-bound))
            }
            Keeps::AtMost { bound } => format!("at most {}", number(bound)),
        };
        format!("{} is {values}", self.name(index))
    }

    pub fn statement(&self) -> String {
        some_of(self.facts().map(|fact| self.clause(fact)), 8)
    }

    /// The argument that follows the facts back from the goal.
    pub fn backward(&self) -> Vec<Block> {
        let steps = vec![
            format!("In every goal, {}.", self.statement()),
            "If that is true after a move, it was true before the move. So it would be true at the start."
                .to_owned(),
            format!("But at the start, {}.", self.values_at(&self.system.start)),
        ];
        self.definitions().into_iter().chain([Block::Steps(steps)]).collect()
    }

    /// The argument from `starts`, which are the positions `when`.
    pub fn argument(&self, starts: &[State], when: &str) -> Vec<Block> {
        if self.invariant.facts.is_empty() {
            return vec![Block::Paragraph(
                "No position at all satisfies the goal, whatever the moves are.".to_owned(),
            )];
        }

        let model = Model::of(self.system, self.invariant.encoding, &mut Effort::default()).ok().flatten();
        let (kept, missed) =
            model.map_or_else(Default::default, |model| (self.kept(&model), self.missed(&model)));
        let steps = vec![format!("{}, {}.", capital(when), self.values_over(starts)), kept, missed];
        self.definitions().into_iter().chain([Block::Steps(steps)]).collect()
    }

    pub fn kept(&self, model: &Model) -> String {
        let facts = &self.invariant.facts;
        let doubtful: Vec<_> = model
            .transitions
            .iter()
            .filter(|transition| facts.iter().any(|fact| transition.respects(fact) != Ok(true)))
            .collect();
        let is_barred = |region: &Region| {
            let effort = &mut Effort::of(EFFORT / 1000);
            region
                .assuming(facts, effort)
                .is_ok_and(|cases| cases.iter().all(|case| case.is_plainly_empty(effort) == Ok(true)))
        };
        if doubtful.is_empty() {
            return self.unchanged(model) + ".";
        }
        if doubtful.len() <= 64 && doubtful.iter().all(|transition| is_barred(&transition.region)) {
            let rules: BTreeSet<usize> = doubtful.iter().map(|transition| transition.rule).collect();
            let statements: BTreeSet<usize> =
                rules.iter().map(|&rule| self.system.rules[rule].statement + 1).collect();
            let guards = rules.iter().map(|&rule| &self.system.rules[rule].guard);
            let is_plain =
                rules.len() <= 5 && guards.clone().all(|guard| matches!(guard.condition, Condition::Zero(_)));
            let needs = list(
                guards
                    .map(|guard| names::Speller::new(self.system, &guard.locals).condition(&guard.condition)),
                "or",
            );
            let when = if is_plain { format!(", and only when {needs}") } else { String::new() };
            let verb = if facts.len() == 1 { "it" } else { "them" };
            return format!(
                "Only move {} could upset {verb}{when}; that cannot happen while {}.",
                list(&statements, "or"),
                self.statement()
            );
        }
        format!("If {} before a move, the same is true after it.", self.statement())
    }

    /// What the moves do to the sums, where each keeps to itself.
    fn unchanged(&self, model: &Model) -> String {
        let verb = |(index, fact): (usize, &Fact)| match fact.keeps {
            Keeps::Among { .. } => "changes",
            Keeps::AtMost { .. }
                if model.transitions.iter().all(|transition| additions(transition, fact) == Some(0)) =>
            {
                "changes"
            }
            Keeps::AtMost { .. } if self.quantities.signs[index] < 0 => "lowers",
            Keeps::AtMost { .. } => "raises",
        };
        match self.invariant.facts.as_slice() {
            [fact] => {
                let added: Option<BTreeSet<i64>> = model
                    .transitions
                    .iter()
                    .map(|transition| Some(additions(transition, fact)? * self.quantities.signs[0]))
                    .collect();
                let detail = added.filter(|added| {
                    added.len() <= 4 && self.quantities.sums[0].len() <= 32 && added.iter().any(|&by| by != 0)
                });
                let detail = detail.filter(|_| {
                    model.transitions.iter().all(|transition| transition.respects(fact) == Ok(true))
                });
                let detail = detail.map(|added| {
                    format!(": a move adds {} to {}", list(added, "or"), self.quantities.sums[0])
                });
                format!("No move {} it{}", verb((0, fact)), detail.unwrap_or_default())
            }
            facts if self.facts().all(|fact| verb(fact) == "changes") => {
                format!("No move changes {}", if facts.len() == 2 { "either" } else { "any of them" })
            }
            _ => format!(
                "No move {}",
                list(self.facts().map(|fact| format!("{} {}", verb(fact), self.name(fact.0))), "or")
            ),
        }
    }

    /// Why no goal satisfies the facts.
    fn missed(&self, model: &Model) -> String {
        let facts = &self.invariant.facts;
        if model.goals.is_empty() {
            return "No position at all satisfies the goal.".to_owned();
        }
        for (index, fact) in self.facts() {
            let others: Vec<Fact> = self
                .facts()
                .filter(|&(other, fact)| other != index && fact.modulus() == 0)
                .map(|(_, fact)| fact.clone())
                .collect();
            let subject = if facts.len() == 1 { "it".to_owned() } else { self.name(index) };
            for given in [&[], others.as_slice()] {
                let held =
                    self.facts().filter(|(_, fact)| given.contains(fact)).map(|fact| self.clause(fact));
                let goals = if given.is_empty() {
                    "In every goal".to_owned()
                } else {
                    format!("In every goal where {}", list(held, "and"))
                };
                if let Ok(Some(values)) = self.in_goals(model, index, fact, given) {
                    return format!("{goals}, {subject} is {values}.");
                }
            }
        }
        let tuples = goal_values(model, facts, &[])
            .ok()
            .flatten()
            .filter(|tuples| (1..=MOST_VALUES).contains(&tuples.len()) && facts.len() <= 4);
        match tuples {
            Some(tuples) => format!(
                "In a goal they are {}.",
                tuples.iter().map(|tuple| list(tuple, "and")).collect::<Vec<_>>().join(", or ")
            ),
            None if facts.len() == 1 => format!("There is no goal in which {}.", self.statement()),
            None => "No goal has all those values together.".to_owned(),
        }
    }

    /// The values of one sum in the goals that satisfy `given`, if they alone show that the fact fails.
    fn in_goals(
        &self,
        model: &Model,
        index: usize,
        fact: &Fact,
        given: &[Fact],
    ) -> Result<Option<String>, TooLarge> {
        let sign = self.quantities.signs[index];
        let values = goal_values(model, std::slice::from_ref(fact), given)?
            .map(|tuples| tuples.into_iter().flatten().collect::<Vec<i64>>());
        let values = values.filter(|values| (1..=MOST_VALUES).contains(&values.len()));
        Ok(match &fact.keeps {
            Keeps::Among { values: kept, .. } => values
                .filter(|values| values.iter().all(|value| !kept.contains(value)))
                .map(|values| list(values.iter().map(number), "or")),
            Keeps::AtMost { bound } => match values {
                Some(values) => values
                    .iter()
                    .all(|value| value > bound)
                    .then(|| list(values.iter().map(|value| number(sign * value)), "or")),
                None => {
                    let (sum, effort) = (Form::weighted(&fact.weights), &mut Effort::of(EFFORT));
                    let least = model
                        .goals
                        .iter()
                        .map(|goal| goal.bounds(&sum, effort).ok()?.low)
                        .min()
                        .flatten()
                        .filter(|least| least > bound);
                    let alone = model.excludes_goal(std::slice::from_ref(fact), effort)?.then_some(bound + 1);
                    least.or(alone).map(|least| {
                        format!("at {} {}", if sign < 0 { "most" } else { "least" }, number(sign * least))
                    })
                }
            },
        })
    }

    pub fn hints(&self) -> [String; 3] {
        if self.invariant.facts.is_empty() {
            return [
                "Look at what the goal itself asks.",
                "The moves do not matter.",
                "Try to write down one goal position.",
            ]
            .map(String::from);
        }

        let kinds = self.facts().map(|(_, fact)| match &fact.keeps {
            Keeps::AtMost { .. } => "a quantity that the moves push only one way",
            Keeps::Among { values, .. } if values.len() > 1 => "a quantity that keeps to a few values",
            Keeps::Among { .. } => "a quantity that the moves do not change",
        });
        let kind = kinds.min().unwrap_or_default();
        let moduli: BTreeSet<i64> =
            self.facts().map(|(_, fact)| fact.modulus()).filter(|&modulus| modulus > 0).collect();
        let how = if moduli.is_empty() {
            "No modulus is needed".to_owned()
        } else {
            format!("Work modulo {}", list(moduli, "and"))
        };
        let many = if self.invariant.facts.len() > 1 {
            format!(", with {} sums at once", self.invariant.facts.len())
        } else {
            String::new()
        };
        let definitions =
            self.quantities.definitions.iter().map(|sentence| format!("{sentence} ")).collect::<String>();
        [
            format!("Look for {kind}."),
            format!("{how}{many}."),
            format!("{definitions}Follow {}.", some_of(self.facts().map(|(index, _)| self.name(index)), 8)),
        ]
    }
}

/// What a transition adds to a fact's sum, if that is always the same.
fn additions(transition: &impasse_puzzle::moves::Transition, fact: &Fact) -> Option<i64> {
    transition.solutions.reduce(&transition.change(&fact.weights).ok()?).ok()?.as_number()
}

/// The values that some sums take together in the goals that satisfy `given`, if they are few.
pub fn goal_values(
    model: &Model,
    facts: &[Fact],
    given: &[Fact],
) -> Result<Option<BTreeSet<Vec<i64>>>, TooLarge> {
    let (effort, mut pending, mut tuples) = (&mut Effort::of(EFFORT), Vec::new(), BTreeSet::new());
    for goal in &model.goals {
        pending.extend(goal.assuming(given, effort)?);
    }
    while let Some(region) = pending.pop() {
        effort.spend(8 * region.size())?;
        let Some(solutions) = region.solutions(effort)? else { continue };
        let value = |fact: &Fact| {
            let (sum, modulus) = (solutions.reduce(&Form::weighted(&fact.weights)).ok()?, fact.modulus());
            (sum.step(modulus) == modulus)
                .then(|| sum.constant.checked_rem_euclid(modulus).unwrap_or(sum.constant))
        };
        match (facts.iter().map(value).collect::<Option<Vec<i64>>>(), region.halves()) {
            (Some(tuple), _) if tuples.len() <= MOST_VALUES => drop(tuples.insert(tuple)),
            (None, Some(halves)) => pending.extend(halves),
            _ => return Ok(None),
        }
    }
    Ok(Some(tuples))
}

pub fn after_first_move(system: &System, cases: &[Invariant]) -> Vec<Block> {
    let mut firsts = BTreeSet::new();
    system.successors(&system.start, &mut |_, _, next| {
        firsts.extend((*next != system.start).then(|| next.clone()));
        true
    });
    if let [only] = cases {
        return Reasoning::of(system, only).argument(&Vec::from_iter(firsts), "after any first move");
    }
    let (mut definitions, mut told) = (Vec::new(), Vec::new());
    for case in cases {
        let reasoning = Reasoning::of(system, case);
        let (own, rest): (BTreeSet<State>, _) =
            firsts.into_iter().partition(|first| case.holds(system, first) == Ok(true));
        firsts = rest;
        let positions = some_of(own.iter().map(|first| names::position(system, first)), 2);
        told.push(format!("If it makes {positions}, then {}.", reasoning.statement()));
        definitions.extend(reasoning.definitions().filter(|block| !definitions.contains(block)));
    }
    let opening = Block::Paragraph("The start is not a goal. Look at the first move.".to_owned());
    let closing = "Whichever of these is true stays true after every move, and none is true of a goal.";
    definitions
        .into_iter()
        .chain([opening, Block::List(told), Block::Paragraph(closing.to_owned())])
        .collect()
}

pub fn exhaustion(system: &System, states: &[State], beyond: &[Invariant]) -> Vec<Block> {
    const MOST_SHOWN: usize = 12;
    let reasonings: Vec<Reasoning<'_>> =
        beyond.iter().take(4).map(|invariant| Reasoning::of(system, invariant)).collect();
    let mut blocks: Vec<Block> = reasonings.iter().filter_map(Reasoning::definitions).collect();
    blocks.dedup();
    let (positions, passed) =
        (count(states.len(), "position"), list(reasonings.iter().map(Reasoning::statement), "or"));
    let found = match states.len() {
        _ if !beyond.is_empty() => format!(
            "Once {passed}, that stays true, and it is true of no goal. Short of that, the moves reach only {positions}, the start included"
        ),
        1 => "No move leads anywhere from the start".to_owned(),
        _ => format!("The moves reach only {positions}, the start included"),
    };
    let verdict = if states.len() == 1 { "it is not a goal" } else { "none of them is a goal" };
    blocks.push(Block::Paragraph(format!(
        "This is by exhaustion, not by an invariant. {found}, and {verdict}."
    )));
    if (2..=MOST_SHOWN).contains(&states.len()) {
        blocks.push(Block::List(states.iter().map(|state| names::position(system, state)).collect()));
    }
    blocks
}
