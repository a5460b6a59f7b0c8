//! Questions about a puzzle's invariants that need not end in a verdict.

use std::collections::HashSet;
use std::sync::Arc;

use impasse_puzzle::moves::{Effort, Fact, Invariant, Keeps, Proof, Puzzle, System, TooLarge, encode};
use impasse_puzzle::{Claim, Family, Finding, Outcome, Verdict};
use impasse_read::InputError;
use impasse_read::Source;
use impasse_read::moves::{placed, plain};
use impasse_show::moves::{Trial, listing, trial};
use impasse_show::process::critique;
use impasse_show::{Block, Scene};
use impasse_solve::moves::{Readings, classes, readings, rederive, verify_kept};
use impasse_solve::process;

use super::Moves;
use super::formula::Quantity;
use crate::family::attempt::{in_time, out_of_time};
use crate::family::checked;
use crate::{Answer, Error, Options};

/// Prose, and a picture that may be empty.
type Report = (Vec<Block>, Scene);

impl Moves {
    /// The checked answer that a user's own formula proves, or else an error with its critique.
    ///
    /// It may be a quantity that no move changes, one that never rises or never falls, or one that keeps
    /// to a few residues.
    pub(crate) fn attempt(&self, formula: &Source, options: &Options) -> Result<Answer, Error> {
        self.puzzle.validate()?;
        let (moves, formula) = (self.clone(), formula.clone());
        in_time(options, move |options| moves.test(&formula, options))
            .unwrap_or_else(|| out_of_time::<Puzzle>(Arc::clone(&self.puzzle), "formula"))
    }

    fn test(&self, formula: &Source, options: &Options) -> Result<Answer, Error> {
        let system = self.puzzle.system();
        let sum = super::formula::read(system, formula);
        let (true, Ok(Quantity { encoding, form, modulus })) = (system.is_plain(), sum) else {
            return self.attempt_in_words(formula, options);
        };
        let too_large = |TooLarge| {
            formula.error("this formula needs larger numbers, or more work, than the limits allow")
        };
        let start = encode(system, encoding, &system.start).map_err(too_large)?;
        let weights: Vec<i64> = (0..start.len() as u32).map(|cell| form.coefficient(cell)).collect();
        let mut fact = Fact { weights, keeps: Keeps::Among { modulus, values: Vec::new() } };
        let value = fact.value(&start).map_err(too_large)?;
        fact.keeps = Keeps::Among { modulus, values: vec![value] };
        if !fact.is_well_formed(start.len()) {
            return Err(too_large(TooLarge).into());
        }
        let budget = options.budget();
        let Readings { facts, changed_by } = readings(system, encoding, &fact, &budget).map_err(too_large)?;
        if let Some(answer) = facts.into_iter().find_map(|facts| self.refuted(Invariant { encoding, facts }))
        {
            return Ok(answer.with_lead("Your formula proves it.".to_owned()));
        }
        let invariant = Invariant { encoding, facts: vec![fact] };
        let fate = match changed_by {
            None => {
                Trial::Inseparable(verify_kept(system, &invariant, &budget).map_err(|_| too_large(TooLarge))?)
            }
            Some(rule) => witness(system, &invariant).unwrap_or(Trial::Doubtful(rule)),
        };
        Err(Error::no_proof(trial(system, formula.text(), &invariant, form.constant, &fate)))
    }

    /// The same for any quantity of the language, and for any question: it may be a monovariant.
    fn attempt_in_words(&self, formula: &Source, options: &Options) -> Result<Answer, Error> {
        let (system, source) = (self.puzzle.system(), plain(formula));
        let written =
            impasse_puzzle::moves::formula(system, source.text()).map_err(|fault| placed(fault, &source))?;
        let critique = |moves: &[_], is_defined| {
            Err(Error::no_proof(critique(system, formula.text(), moves, is_defined)))
        };
        match process::trial(&self.puzzle, written.text, written.modulus, &options.budget()) {
            process::Trial::Proves(finding) => {
                let answer =
                    checked(Claim { puzzle: Arc::clone(&self.puzzle), outcome: Outcome::Found(*finding) })?;
                Ok(answer.with_lead("Your formula proves it.".to_owned()))
            }
            process::Trial::Fails(moves) => critique(&moves, true),
            process::Trial::Undefined => critique(&[], false),
            process::Trial::Unproved => critique(&[], true),
        }
    }

    /// The answer `impossible`, if an invariant proves it.
    fn refuted(&self, invariant: Invariant) -> Option<Answer> {
        let mut finding = Finding::<Puzzle>::new(Verdict::Impossible, Proof::Invariant(invariant));
        finding.computed.derivation = rederive(&self.puzzle, &finding.proof, None).ok()?;
        checked(Claim { puzzle: Arc::clone(&self.puzzle), outcome: Outcome::Found(finding) }).ok()
    }

    /// The independent invariants, as JSON and as prose, unless the time runs out.
    pub(crate) fn invariants(&self, options: &Options) -> Result<Option<(String, Report)>, Error> {
        let system = self.puzzle.system();
        if !system.open.is_empty() || system.has_fractions() {
            return Err(InputError::new("the invariants are listed only for one start of whole numbers")
                .help("give each cell a whole number")
                .into());
        }
        let budget = options.budget();
        let Some(classes) = classes(system, &budget) else { return Ok(None) };
        let Invariant { encoding, facts } = &classes.invariant;
        if let Err(rejection) = verify_kept(system, &classes.invariant, &budget) {
            return match budget.check() {
                Ok(()) => {
                    Err(InputError::new(format!("the invariants could not be checked: {rejection}")).into())
                }
                Err(_) => Ok(None),
            };
        }
        let json =
            serde_json::json!({"encoding": encoding, "invariants": facts, "classes": classes.residues});
        Ok(Some((json.to_string(), listing(system, &classes.invariant, &classes.residues))))
    }
}

/// A move near the start that breaks an invariant.
fn witness(system: &System, invariant: &Invariant) -> Option<Trial> {
    /// How many numbers of positions are looked at.
    const EFFORT: usize = 10_000_000;
    let (mut seen, mut pending) =
        (HashSet::from([system.start.clone()]), std::collections::VecDeque::from([system.start.clone()]));
    let (effort, mut broken) = (&mut Effort::of(EFFORT), None);
    while broken.is_none()
        && let Some(state) = pending.pop_front()
        && effort.spend(system.rules.len()).is_ok()
    {
        system.successors(&state, &mut |rule, _, next| {
            if invariant.holds(system, next) == Ok(false) {
                broken = Some(Trial::Broken(rule, state.clone(), next.clone()));
            }
            let has_room = effort.spend(8 + next.len()).is_ok();
            pending.extend((has_room && seen.insert(next.clone())).then(|| next.clone()));
            broken.is_none() && has_room
        });
    }
    broken
}
