//! The synthesis of an invariant: each technique on each encoding, the simplest first.
//!
//! A technique only proposes facts. They count once the model shows, that every move keeps them and that
//! no goal satisfies them. The checker's own obligations are then derived for them.

mod closure;
mod divisor;
mod encodings;
mod folding;
mod lattice;
mod listing;
mod monotone;
mod readings;
mod residues;
mod traps;

use std::collections::BTreeSet;
use std::rc::Rc;

use impasse_algo::Budget;
use impasse_puzzle::moves::{Effort, Encoding, Fact, Invariant, Keeps, Proof, State, System, World, encode};

use super::{Attempt, GaveUp};
use crate::induction::{by_first_move, thinned};
use crate::moves::model::Model;
use encodings::{further, natural};
pub use lattice::tidied;
pub use listing::{Classes, classes};
pub use readings::{Readings, readings};

/// The steps of reasoning that one technique may take on one model.
const EFFORT: usize = 40_000_000;
/// The most first moves that are each given an invariant of their own.
const MOST_FIRST_MOVES: usize = 12;

type Technique = fn(&mut Synthesis<'_>) -> Attempt<Vec<Fact>>;

/// One technique at work on one model.
struct Synthesis<'a> {
    system: &'a System,
    model: &'a Model,
    /// The positions, encoded, that the facts must hold of.
    starts: Vec<Vec<i64>>,
    budget: &'a Budget,
    effort: Effort,
}

impl Synthesis<'_> {
    fn cells(&self) -> usize {
        self.model.cells.len()
    }

    /// That a weighted sum keeps the value that it has at the first start.
    fn constant(&self, weights: Vec<i64>, modulus: i64) -> Result<Fact, GaveUp> {
        let mut fact = Fact { weights, keeps: Keeps::Among { modulus, values: Vec::new() } };
        fact.keeps = Keeps::Among { modulus, values: vec![fact.value(&self.starts[0])?] };
        Ok(fact)
    }

    /// Whether these facts hold of the starts, are kept by the moves, and rule out the goal.
    fn proves(&mut self, facts: &[Fact]) -> Result<bool, GaveUp> {
        self.budget.check()?;
        let holds = |fact: &Fact| {
            fact.is_well_formed(self.cells()) && self.starts.iter().all(|start| fact.holds(start) == Ok(true))
        };
        Ok(facts.iter().all(holds)
            && self.model.excludes_goal(facts, &mut self.effort)?
            && self.model.breach(facts, &mut self.effort)?.is_none())
    }

    /// The facts less each that is not needed, from the last back, if they prove anything.
    fn fewest(&mut self, facts: Vec<Fact>) -> Attempt<Vec<Fact>> {
        if !self.proves(&facts)? {
            return Ok(None);
        }
        Ok(Some(thinned(facts, &mut |others, _| self.proves(others).unwrap_or(false))))
    }
}

/// The models of a system, each built when it is first wanted.
pub struct Synthesizer<'a> {
    system: &'a System,
    budget: &'a Budget,
    models: Vec<(Option<Encoding>, Option<Rc<Model>>)>,
    /// The steps that each technique now gets.
    effort: usize,
}

impl<'a> Synthesizer<'a> {
    pub fn new(system: &'a System, budget: &'a Budget) -> Self {
        Self { system, budget, models: Vec::new(), effort: EFFORT }
    }

    /// Gives each technique less effort, since there is already a proof to fall back on.
    pub fn hurry(&mut self) {
        self.effort = EFFORT / 5;
    }

    /// The model under an encoding, if that applies and is not too much work.
    pub fn model(&mut self, encoding: Option<Encoding>) -> Option<Rc<Model>> {
        if let Some((_, model)) = self.models.iter().find(|(built, _)| *built == encoding) {
            return model.clone();
        }
        self.budget.check().ok()?;
        let mut effort = Effort::of(if encoding.is_none() { 2 * EFFORT } else { EFFORT / 4 });
        let model = Model::of(self.system, encoding, &mut effort).ok().flatten().map(Rc::new);
        self.models.push((encoding, model.clone()));
        model
    }

    /// The model of the puzzle's own cells.
    pub fn plain(&mut self) -> Option<Rc<Model>> {
        self.model(None)
    }

    fn synthesis<'b>(&self, model: &'b Model, starts: &[State]) -> Option<Synthesis<'b>>
    where
        'a: 'b,
    {
        let starts = starts
            .iter()
            .map(|start| encode(self.system, model.encoding, start).ok())
            .collect::<Option<_>>()?;
        Some(Synthesis {
            system: self.system,
            model,
            starts,
            budget: self.budget,
            effort: Effort::of(self.effort),
        })
    }

    fn first_of(
        &mut self,
        techniques: &[Technique],
        encodings: &[Option<Encoding>],
        starts: &[State],
    ) -> Option<Invariant> {
        let mut pairs = encodings
            .iter()
            .flat_map(|&encoding| techniques.iter().map(move |technique| (technique, encoding)));
        pairs.find_map(|(technique, encoding)| {
            let model = self.model(encoding)?;
            let facts = technique(&mut self.synthesis(&model, starts)?).ok()??;
            Some(Invariant { encoding, facts })
        })
    }

    /// Weighted sums that no move changes. If `briefly`, there is already a proof to fall back on.
    pub fn unchanged(&mut self, briefly: bool) -> Option<Invariant> {
        let technique: Technique = if briefly { lattice::unchanged_briefly } else { lattice::unchanged };
        self.first_of(&[technique], &natural(self.system), std::slice::from_ref(&self.system.start))
    }

    /// What [`Self::subtle`] finds of a tiny puzzle for less than the cost of a first look for a solution.
    pub fn subtle_if_quick(&mut self) -> Option<Invariant> {
        let [encoding] = natural(self.system)[..] else { return None };
        self.model(encoding).filter(|model| model.cells.len() <= 3 && model.transitions.len() <= 12)?;
        let usual = std::mem::replace(&mut self.effort, EFFORT / 100);
        let found = self.subtle();
        self.effort = usual;
        found
    }

    /// Facts that keep one another true, a sum that never rises, or a set of residues.
    pub fn subtle(&mut self) -> Option<Invariant> {
        let techniques: [Technique; 3] = [closure::reachable, monotone::never_rises, residues::closed];
        self.first_of(&techniques, &natural(self.system), std::slice::from_ref(&self.system.start))
    }

    /// Facts of every goal that no move makes true.
    pub fn backward(&mut self) -> Option<Invariant> {
        let plain = (self.system.world == World::Cells).then_some(None);
        self.first_of(&[divisor::uncreated], plain.as_slice(), std::slice::from_ref(&self.system.start))
    }

    /// An invariant of a less natural encoding.
    pub fn encoded(&mut self) -> Option<Invariant> {
        let techniques: [Technique; 3] = [lattice::unchanged, closure::reachable, monotone::never_rises];
        self.first_of(&techniques, &further(self.system), std::slice::from_ref(&self.system.start))
    }

    /// Invariants that hold from the first move on.
    pub fn after_first_move(&mut self) -> Option<Proof> {
        let mut firsts = BTreeSet::new();
        let whole = self.system.successors(&self.system.start, &mut |_, _, next| {
            firsts.insert(next.clone());
            firsts.len() * next.len() <= 100_000
        });
        firsts.remove(&self.system.start);
        let firsts = Vec::from_iter(firsts);
        if !whole || firsts.is_empty() {
            return None;
        }
        let techniques: [Technique; 2] = [monotone::never_rises, closure::reachable];
        let mut encodings = natural(self.system);
        if let Some(invariant) = self.first_of(&techniques, &encodings, &firsts) {
            return Some(Proof::FirstMove { cases: vec![invariant] });
        }
        if !(2..=MOST_FIRST_MOVES).contains(&firsts.len()) {
            return None;
        }
        let system = self.system;
        if system.world == World::Bag {
            encodings.extend(further(system));
        }
        let cases = by_first_move(
            &firsts,
            |case: &Invariant, first| case.holds(system, first) == Ok(true),
            |first| self.first_of(&techniques, &encodings, std::slice::from_ref(first)),
        )?;
        Some(Proof::FirstMove { cases })
    }

    /// Whether an invariant shows that all solutions have the same number of moves.
    pub fn length_is_fixed(&mut self) -> bool {
        if self.system.clock.is_some_and(|clock| clock.allowed.fixed().is_some()) {
            return true;
        }
        let model = self.model(natural(self.system)[0]);
        let synthesis =
            model.as_ref().and_then(|model| self.synthesis(model, std::slice::from_ref(&self.system.start)));
        synthesis.is_some_and(|mut synthesis| lattice::counts_moves(&mut synthesis).unwrap_or(false))
    }
}
