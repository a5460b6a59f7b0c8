//! The synthesis of an invariant: each technique on each encoding, the simplest first.
//!
//! A technique only proposes facts. They count once the model shows, that every move keeps them and that
//! no goal satisfies them. The checker's own obligations are then derived for them.

mod closure;
mod divisor;
mod folding;
mod lattice;
mod listing;
mod monotone;
mod residues;

use std::collections::BTreeSet;
use std::rc::Rc;

use impasse_algo::Budget;
use impasse_puzzle::moves::{
    Effort, Encoding, Fact, Form, Invariant, Keeps, Local, Measure, Proof, Shape, State, System, TooLarge,
    World, encode,
};

use super::{Attempt, GaveUp};
use crate::moves::model::Model;
pub use lattice::tidied;
pub use listing::{Classes, classes};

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
    fn fewest(&mut self, mut facts: Vec<Fact>) -> Attempt<Vec<Fact>> {
        if !self.proves(&facts)? {
            return Ok(None);
        }
        for index in (0..facts.len()).rev() {
            let fewer = [&facts[..index], &facts[index + 1..]].concat();
            if self.proves(&fewer).unwrap_or(false) {
                facts = fewer;
            }
        }
        Ok(Some(facts))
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
        encodings.extend(further(self.system).into_iter().filter(|_| self.system.world == World::Bag));
        let mut cases: Vec<Invariant> = Vec::new();
        for first in firsts.chunks(1).filter(|_| (2..=MOST_FIRST_MOVES).contains(&firsts.len())) {
            if !cases.iter().any(|case| case.holds(self.system, &first[0]) == Ok(true)) {
                cases.push(self.first_of(&techniques, &encodings, first)?);
            }
        }
        (!cases.is_empty()).then_some(Proof::FirstMove { cases })
    }

    /// Points of no return: bounds on a cell or a total that, once passed, stay passed and rule out the goal.
    pub fn traps(&mut self) -> Vec<Invariant> {
        let (mut traps, encoding) = (Vec::new(), natural(self.system)[0]);
        let Some(model) = self.model(encoding) else { return traps };
        let (cells, own) = (model.cells.len(), self.system.cells.len());
        let arrays = self
            .system
            .arrays
            .iter()
            .filter(|array| array.shape != Shape::Counter)
            .map(|array| array.cells().collect());
        let singles = (0..cells as u32).filter(|_| cells <= 64).map(|cell| vec![cell]);
        let totals = [0..own, own..cells].map(|range| range.map(|cell| cell as u32).collect());
        let sets: BTreeSet<Vec<u32>> =
            singles.chain(arrays).chain(totals).filter(|set| !set.is_empty()).collect();
        let effort = &mut Effort::of(EFFORT / 8);
        for (set, sign) in sets.iter().flat_map(|set| [(set, -1), (set, 1)]) {
            let mut weights = vec![0; cells];
            set.iter().for_each(|&cell| weights[cell as usize] = sign);
            let sum = Form::weighted(&weights);
            let mut ends = model.goals.iter().map(|goal| goal.bounds(&sum, effort).ok()?.low?.checked_sub(1));
            let Some(Some(bound)) = ends
                .try_fold(None, |least: Option<i64>, end| Some(Some(least.unwrap_or(i64::MAX).min(end?))))
            else {
                continue;
            };
            let alone = vec![Fact { weights, keeps: Keeps::AtMost { bound } }];
            // Cells that feed one another pass a bound for good only together.
            let each = (0..cells).filter(|_| set.len() == 1 && cells <= 8).map(|cell| Fact {
                weights: (0..cells).map(|other| if other == cell { sign } else { 0 }).collect(),
                keeps: Keeps::AtMost { bound },
            });
            let can_happen = model.everywhere().range(&sum).low.is_none_or(|low| low <= bound);
            let is_trap = |facts: &Vec<Fact>| {
                can_happen
                    && facts.first().is_some_and(|fact| fact.is_well_formed(cells))
                    && model.breach(facts, effort) == Ok(None)
                    && model.excludes_goal(facts, effort) == Ok(true)
            };
            traps.extend(
                [alone, each.collect()].into_iter().find(is_trap).map(|facts| Invariant { encoding, facts }),
            );
        }
        traps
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

/// What a user who proposes a sum may have in mind.
pub struct Readings {
    /// That it is constant, alone or with the plain totals; that it keeps to a few residues; that it never
    /// rises, or never falls.
    pub facts: Vec<Vec<Fact>>,
    /// The first rule that may change it.
    pub changed_by: Option<usize>,
}

/// The readings of a sum, given as the fact that it is constant, unless that is too much work.
pub fn readings(
    system: &System,
    encoding: Option<Encoding>,
    constant: &Fact,
    budget: &Budget,
) -> Result<Readings, TooLarge> {
    let model = Model::of(system, encoding, &mut Effort::default())?.ok_or(TooLarge)?;
    let changed_by = model.breach(std::slice::from_ref(constant), &mut Effort::default())?;
    Ok(Readings { facts: around(system, &model, constant, budget), changed_by })
}

fn around(system: &System, model: &Model, constant: &Fact, budget: &Budget) -> Vec<Vec<Fact>> {
    let mut sets = vec![vec![constant.clone()]];
    let Some(mut synthesis) =
        Synthesizer::new(system, budget).synthesis(model, std::slice::from_ref(&system.start))
    else {
        return sets;
    };
    let totals =
        lattice::generators(model).ok().and_then(|generators| lattice::totals(&synthesis, &generators).ok());
    // The totals may help the sum, but may not do its work.
    let totals =
        totals.filter(|totals| !totals.is_empty() && synthesis.proves(totals).is_ok_and(|alone| !alone));
    sets.extend(totals.map(|totals| [vec![constant.clone()], totals].concat()));
    match constant.keeps {
        Keeps::Among { modulus: 0, ref values } => sets.extend([1, -1].map(|sign| {
            let weights = constant.weights.iter().map(|weight| sign * weight).collect();
            vec![Fact { weights, keeps: Keeps::AtMost { bound: sign * values[0] } }]
        })),
        Keeps::Among { modulus: modulus @ ..=1000, .. } => {
            sets.extend(
                residues::close(&mut synthesis, &constant.weights, modulus)
                    .ok()
                    .flatten()
                    .map(|fact| vec![fact]),
            );
        }
        _ => {}
    }
    sets
}

/// The encodings that a person would think of first.
fn natural(system: &System) -> Vec<Option<Encoding>> {
    match system.world {
        World::Word => vec![Some(Encoding::Letters)],
        World::Bag => vec![Some(Encoding::Totals)],
        World::Plane => (1..=6).map(|period| Some(Encoding::Torus { period })).collect(),
        World::Tokens => vec![Some(Encoding::Sign { token: None }), None],
        World::Cells | World::Board => vec![None],
    }
}

fn further(system: &System) -> Vec<Option<Encoding>> {
    if system.world == World::Bag {
        let asked = system.goal.iter().flat_map(|goal| &goal.locals).filter_map(|local| match local {
            Local::Measure(Measure::Congruent(_, modulus @ 14..)) => u32::try_from(*modulus).ok(),
            _ => None,
        });
        return (2..=13).chain(asked).map(|modulus| Some(Encoding::Residues { modulus })).collect();
    }
    let cells = system.main_array().into_iter().flat_map(|array| array.cells());
    let tokens: BTreeSet<i64> = cells.map(|cell| system.start[cell as usize]).collect();
    let tested = system
        .rules
        .first()
        .into_iter()
        .flat_map(|rule| rule.guard.condition.forms())
        .map(|form| -form.constant);
    let signs = [None].into_iter().chain(tested.take(2).map(Some)).map(|token| Encoding::Sign { token });
    let marks = tokens.into_iter().take(64).map(|token| Encoding::Token { token });
    let products = (system.cells.len() <= 8 && system.world == World::Cells).then_some(Encoding::Products);
    signs.chain(marks).chain([Encoding::Neighbours]).chain(products).map(Some).collect()
}
