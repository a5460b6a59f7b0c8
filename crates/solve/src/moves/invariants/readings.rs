//! The invariants that a user's own sum may stand for. Each is only a proposal.

use impasse_algo::Budget;
use impasse_puzzle::moves::{Effort, Encoding, Fact, Keeps, System, TooLarge};

use super::{Synthesizer, lattice, residues};
use crate::moves::model::Model;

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
