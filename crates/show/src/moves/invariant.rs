//! The three steps of an invariant: its value at the start, that no move changes it, and its value in
//! every goal.

use std::collections::BTreeSet;

use impasse_puzzle::moves::{Condition, Fact, InGoals, Invariant, Keeps, Outline, State, System, encode};

use super::quantity::Quantities;
use super::working::Sum;
use super::{names, picture};
use crate::invariance::{self, BY_EXHAUSTION, Kept, reach_only};
use crate::words::{capital, list, number, some_of};
use crate::{Block, Medium, Scene};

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
    pub fn argument(&self, starts: &[State], when: &str, outline: &Outline) -> Vec<Block> {
        if self.invariant.facts.is_empty() {
            return vec![Block::Paragraph(
                "No position at all satisfies the goal, whatever the moves are.".to_owned(),
            )];
        }

        let start = format!("{}, {}.", capital(when), self.values_over(starts));
        let kept = [vec![self.kept(outline)], if outline.barred { Vec::new() } else { self.working() }]
            .concat()
            .join(" ");
        let steps = vec![start, kept, self.missed(outline) + " So the goal is never reached."];
        self.definitions().into_iter().chain([Block::Steps(steps)]).collect()
    }

    /// The arithmetic of each kind of move, for the first few sums.
    fn working(&self) -> Vec<String> {
        let lines = self.facts().take(2).flat_map(|(index, fact)| {
            let (name, weights) = (self.quantities.sums[index].as_str(), &self.quantities.weights[index]);
            let is_pictured = self.quantities.is_pictured[index];
            let is_plain_total = !is_pictured
                && index > 0
                && fact.modulus() == 0
                && fact.weights.iter().all(|weight| weight.abs() <= 1);
            if is_plain_total {
                Vec::new()
            } else {
                Sum { system: self.system, fact, name, weights, is_pictured }.lines(self.invariant.encoding)
            }
        });
        lines.chain(self.quantities.working.clone()).collect()
    }

    /// Why the facts stay true.
    fn kept(&self, outline: &Outline) -> String {
        match &outline.upsetting {
            Some(rules) if rules.is_empty() => self.unchanged(outline) + ".",
            Some(rules) if outline.barred => self.barred(rules),
            _ => format!("If {} before a move, the same is true after it.", self.statement()),
        }
    }

    /// That the only rules that could upset the facts cannot be played while they hold.
    fn barred(&self, rules: &[usize]) -> String {
        let rules = rules.iter().map(|&rule| &self.system.rules[rule]);
        let statements: BTreeSet<usize> = rules.clone().map(|rule| rule.statement + 1).collect();
        let guards = rules.map(|rule| &rule.guard);
        let is_plain =
            guards.len() <= 5 && guards.clone().all(|guard| matches!(guard.condition, Condition::Zero(_)));
        let needs =
            guards.map(|guard| names::Speller::new(self.system, &guard.locals).condition(&guard.condition));
        let when = if is_plain { format!(", and only when {}", list(needs, "or")) } else { String::new() };
        let object = if self.invariant.facts.len() == 1 { "it" } else { "them" };
        format!(
            "Only move {} could upset {object}{when}; that cannot happen while {}.",
            list(&statements, "or"),
            self.statement()
        )
    }

    /// What the moves do to the sums, where each keeps to itself.
    fn unchanged(&self, outline: &Outline) -> String {
        let added = |index: usize| outline.adds.get(index)?.as_deref();
        let adds_nothing = |index: usize| added(index).is_some_and(|added| added.iter().all(|&by| by == 0));
        let verb = |(index, fact): (usize, &Fact)| match fact.keeps {
            Keeps::Among { .. } => "changes",
            Keeps::AtMost { .. } if adds_nothing(index) => "changes",
            Keeps::AtMost { .. } if self.quantities.signs[index] < 0 => "lowers",
            Keeps::AtMost { .. } => "raises",
        };
        match self.invariant.facts.as_slice() {
            [fact] => {
                let sum = &self.quantities.sums[0];
                let detail = match added(0) {
                    Some(added) if !adds_nothing(0) && sum.len() <= 32 && self.working().is_empty() => {
                        let signed: BTreeSet<i128> = added.iter().map(|&by| self.signed(0, by)).collect();
                        format!(": a move adds {} to {sum}", list(signed, "or"))
                    }
                    _ => String::new(),
                };
                format!("No move {} it{detail}", verb((0, fact)))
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

    /// A value of a fact's sum, as a value of the quantity that is named for it.
    fn signed(&self, index: usize, value: i64) -> i128 {
        i128::from(self.quantities.signs[index]) * i128::from(value)
    }

    /// Why no goal satisfies the facts.
    fn missed(&self, outline: &Outline) -> String {
        let facts = &self.invariant.facts;
        let subject = |index: usize| if facts.len() == 1 { "it".to_owned() } else { self.name(index) };
        match &outline.in_goals {
            Some(InGoals::Among { given, values, .. }) if given.is_empty() && values.is_empty() => {
                "No position at all satisfies the goal.".to_owned()
            }
            Some(InGoals::Among { given, sums, values }) if sums.len() == 1 && !values.is_empty() => {
                let held = list(given.iter().map(|&index| self.clause((index, &facts[index]))), "and");
                let goals = if given.is_empty() {
                    "In every goal".to_owned()
                } else {
                    format!("In every goal where {held}")
                };
                let values = list(values.iter().map(|tuple| number(self.signed(sums[0], tuple[0]))), "or");
                format!("{goals}, {} is {values}.", subject(sums[0]))
            }
            Some(InGoals::Among { given, sums, values })
                if given.is_empty() && sums.iter().copied().eq(0..facts.len()) =>
            {
                let tuples = values.iter().map(|tuple| {
                    list(tuple.iter().enumerate().map(|(index, &value)| self.signed(index, value)), "and")
                });
                format!("In a goal they are {}.", Vec::from_iter(tuples).join(", or "))
            }
            &Some(InGoals::AtLeast { sum, least }) => {
                let side = if self.quantities.signs[sum] < 0 { "most" } else { "least" };
                format!("In every goal, {} is at {side} {}.", subject(sum), number(self.signed(sum, least)))
            }
            _ if facts.len() == 1 => format!("There is no goal in which {}.", self.statement()),
            _ => "No goal has all those values together.".to_owned(),
        }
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
            Keeps::AtMost { .. } => Kept::OneWay,
            Keeps::Among { values, .. } if values.len() > 1 => Kept::AmongFew,
            Keeps::Among { .. } => Kept::Unchanged,
        });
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
            invariance::first_hint(kinds),
            format!("{how}{many}."),
            format!("{definitions}Follow {}.", some_of(self.facts().map(|(index, _)| self.name(index)), 8)),
        ]
    }
}

pub fn after_first_move(system: &System, cases: &[Invariant], outline: &Outline) -> Vec<Block> {
    let mut firsts = BTreeSet::new();
    system.successors(&system.start, &mut |_, _, next| {
        firsts.extend((*next != system.start).then(|| next.clone()));
        true
    });
    if let [only] = cases {
        return Reasoning::of(system, only).argument(
            &Vec::from_iter(firsts),
            "after any first move",
            outline,
        );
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
    let (reach, passed) = (reach_only(states.len()), list(reasonings.iter().map(Reasoning::statement), "or"));
    let found = match states.len() {
        _ if !beyond.is_empty() => format!(
            "Once {passed}, that stays true, and it is true of no goal. Short of that, the moves {reach}, the start included"
        ),
        1 => "No move leads anywhere from the start".to_owned(),
        _ => format!("The moves {reach}, the start included"),
    };
    let verdict = if states.len() == 1 { "it is not a goal" } else { "none of them is a goal" };
    blocks.push(Block::Paragraph(format!("{BY_EXHAUSTION} {found}, and {verdict}.")));
    if (2..=MOST_SHOWN).contains(&states.len()) {
        blocks.push(Block::List(states.iter().map(|state| names::position(system, state)).collect()));
    }
    blocks
}
