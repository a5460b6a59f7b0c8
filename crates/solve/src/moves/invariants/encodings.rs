//! Which encodings of a position are worth a search for an invariant, in order.

use std::collections::BTreeSet;

use impasse_puzzle::moves::{Encoding, Local, Measure, System, World};

/// The encodings that a person would think of first.
pub fn natural(system: &System) -> Vec<Option<Encoding>> {
    match system.world {
        World::Word => vec![Some(Encoding::Letters)],
        World::Bag => vec![Some(Encoding::Totals)],
        World::Plane => (1..=6).map(|period| Some(Encoding::Torus { period })).collect(),
        World::Tokens => vec![Some(Encoding::Sign { token: None }), None],
        World::Cells | World::Board => vec![None],
    }
}

/// The others.
pub fn further(system: &System) -> Vec<Option<Encoding>> {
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
