//! Wreaths of every size.
//!
//! A new vertex whose edges all have one colour is in no triangle of three colours. The one that follows n + i
//! vertices brings n + i edges. So if each colour gets as many new vertices, with the same sum of their i,
//! each gets as many new edges, whatever n is.

use impasse_puzzle::moves::{Effort, TooLarge};
use impasse_puzzle::theorem::{Formula, Instance, Linear};
use impasse_puzzle::wreath::{CONTEST_COLOURS, Colour, Proof, Puzzle};
use impasse_puzzle::{Finding, Verdict};

use crate::{Rejection, Verify};

/// The most vertices of a wreath within a theorem.
const MAX_VERTICES: u32 = 100;

pub(super) fn each(
    instances: &[Instance<Proof>],
    verdict: Verdict,
    effort: &mut Effort,
) -> Result<Formula, Rejection> {
    let mut values = Vec::new();
    for Instance { n, proof } in instances {
        require!(
            (1..=MAX_VERTICES).contains(n),
            "a wreath within a theorem has from 1 to {MAX_VERTICES} vertices"
        );
        effort.spend(1_000_000)?;
        Puzzle::contest((*n).into()).verify(&Finding::new(verdict, proof.clone()))?;
        values.push(Linear::letter(0).is((*n).into())?);
    }
    Ok(Formula::any(values))
}

pub(super) fn extension(
    bases: &[Instance<Proof>],
    colours: &[Colour],
    effort: &mut Effort,
) -> Result<Formula, Rejection> {
    each(bases, Verdict::Possible, effort)?;
    let share = |colour: u64| {
        let places = (0_u64..).zip(colours).filter(|&(_, &given)| u64::from(given) == colour);
        places.fold((0, 0), |(count, sum), (place, _)| (count + 1, sum + place))
    };
    let (count, _) = share(0);
    require!(
        count > 0
            && count * CONTEST_COLOURS == colours.len() as u64
            && (1..CONTEST_COLOURS).all(|colour| share(colour) == share(0)),
        "the new vertices do not bring as many edges of each colour"
    );
    let (n, step) = (Linear::letter(0), u32::try_from(colours.len()).map_err(|_| TooLarge)?);
    let mut sizes = Vec::new();
    for base in bases {
        sizes.push(Formula::all([n.at_least(base.n.into())?, n.leaves(base.n.into(), step)?]));
    }
    Ok(Formula::any(sizes))
}
