//! The checker of theorems whose letters are sizes: weights that rule a goal out, and loops of moves that reach one.

mod cone;
mod recipes;
mod weights;

use std::collections::BTreeSet;

use impasse_puzzle::moves::{Additive, Effort, Form, Layer, Layout, Size, Target, TooLarge};
use impasse_puzzle::theorem::{Class, Formula, MAX_CASES, Proof, Text};

use crate::Rejection;
use cone::{Decided, divided, holds, is_below};
pub use recipes::reaches;
pub use weights::{Term, Totals, changes, rules_out, totals};

/// The most moves that are listed to compare a size with its compiled system, and those times its cells.
const MOST_COMPARED: usize = 3_000;
const MOST_NUMBERS: i64 = 4_000_000;

/// Verifies a proof for a text whose letters are sizes, and returns the values that it holds of.
pub(crate) fn scope(text: &Text, proof: &Proof, effort: &mut Effort) -> Result<Formula, Rejection> {
    let puzzle = text
        .additive()
        .ok_or_else(|| Rejection::new("this proof is for moves that only add to one array"))?;
    let classes: Vec<&Class> = match proof {
        Proof::Weighting { classes, .. } => classes.iter().collect(),
        Proof::Recipes { recipes } => recipes.iter().map(|recipe| &recipe.class).collect(),
        _ => return Err(Rejection::new("a proof of this kind is for another family")),
    };
    require!(classes.len() <= MAX_CASES, "there are more than {MAX_CASES} classes");
    require!(
        classes.iter().all(|class| class.0.len() == text.letters().len()),
        "a class needs values for each letter"
    );
    crate::moves::compare(text.example())?;
    (0..4).try_for_each(|more| compare(text, puzzle, more))?;
    if let Proof::Weighting { weighting, classes } = proof {
        classes.iter().try_for_each(|class| rules_out(puzzle, weighting, class, effort))?;
    }
    if let Proof::Recipes { recipes } = proof {
        recipes.iter().try_for_each(|recipe| reaches(puzzle, recipe, effort))?;
    }
    Ok(Formula::any(classes.iter().map(|class| class.formula()).collect::<Result<Vec<_>, _>>()?))
}

/// Holds the puzzle of every size to the compiled system of one: its start, its first moves and its goal. That is a
/// test of the reader, not a proof of it.
fn compare(text: &Text, puzzle: &Additive, more: i64) -> Result<(), Rejection> {
    let values = Vec::from_iter(
        (1..).zip(text.letters()).map(|(times, (_, least))| least.saturating_add(times * more)),
    );
    let Ok(size) = Size::of(puzzle, &values) else { return Ok(()) };
    let choices = puzzle.moves.iter().map(|kind| size.choices(kind, MOST_COMPARED));
    let Ok(choices) = choices.collect::<Result<Vec<_>, _>>() else { return Ok(()) };
    let moves = choices.iter().map(Vec::len).sum::<usize>() as i64;
    if size.sides.iter().fold(moves, |all, &side| all.saturating_mul(side)) > MOST_NUMBERS {
        return Ok(());
    }
    let Ok(compiled) = text.at(&values) else { return Ok(()) };
    let (system, start) = (compiled.system(), size.painted(&puzzle.start)?);
    let (mut own, mut theirs) = (BTreeSet::new(), BTreeSet::new());
    for (kind, choices) in puzzle.moves.iter().zip(choices) {
        for binders in choices {
            let (mut cells, changes) = (start.clone(), size.changes(kind, &binders)?);
            own.extend(changes.filter(|changes| size.make(&mut cells, changes)).map(|_| size.state(&cells)));
        }
    }
    system.successors(&system.start, &mut |_, _, after| {
        theirs.insert(after.clone());
        true
    });
    let is_guarded = puzzle.moves.iter().any(|kind| kind.is_guarded);
    let goal = match &puzzle.goal {
        Target::Each(layer) => size.painted(std::slice::from_ref(layer)).ok().map(|cells| size.state(&cells)),
        _ => None,
    };
    let is_goal = goal.is_none_or(|state| system.is_goal(&state) == Ok(true));
    if size.state(&start) == system.start
        && is_goal
        && (own == theirs || (is_guarded && own.is_superset(&theirs)))
    {
        Ok(())
    } else {
        Err(Rejection::fault("the puzzle of every size and the compiled system of one disagree"))
    }
}

/// The puzzle, where its letters are sums of variables.
struct Generic<'a> {
    puzzle: &'a Additive,
    letters: Vec<Form>,
    sides: Vec<Form>,
}

/// Each of some sums, with other sums in place of its variables.
fn each_at<'a>(sums: impl IntoIterator<Item = &'a Form>, values: &[Form]) -> Result<Vec<Form>, TooLarge> {
    sums.into_iter().map(|sum| sum.at(values)).collect()
}

impl<'a> Generic<'a> {
    /// For a class, where the first unknowns are its q. The other unknowns are returned.
    fn of<'u>(
        puzzle: &'a Additive,
        class: &Class,
        unknowns: &'u [Form],
    ) -> Result<(Self, &'u [Form]), TooLarge> {
        let (own, others) = unknowns.split_at_checked(class.0.len()).ok_or(TooLarge)?;
        let letters = each_at(&class.letters(), own)?;
        Ok((Self { puzzle, sides: each_at(&puzzle.sides, &letters)?, letters }, others))
    }

    /// The letters, and then some binders or indices.
    fn with(&self, others: &[Form]) -> Vec<Form> {
        [&self.letters, others].concat()
    }

    /// Whether some indices are those of a cell, with no wrapping.
    fn has(&self, place: &[Form]) -> Decided<bool> {
        if self.puzzle.layout == Layout::Bag {
            return Ok(true);
        }
        let mut sides = place.iter().zip(&self.sides);
        sides.try_fold(true, |all, (index, side)| Ok(all && is_below(index, side)?))
    }

    /// What an index means, unless it is off the array.
    fn located(&self, index: &Form, side: &Form) -> Decided<Option<Form>> {
        for turns in self.turns() {
            let index = index.plus(*turns, side)?;
            if self.puzzle.layout == Layout::Bag || is_below(&index, side)? {
                return Ok(Some(index));
            }
        }
        cone::need(self.puzzle.layout != Layout::Ring, "an index goes round the ring more than once")?;
        Ok(None)
    }

    /// How often an index may go round.
    fn turns(&self) -> &'static [i64] {
        if self.puzzle.layout == Layout::Ring { &[0, -1, 1] } else { &[0] }
    }

    /// The layer that a cell has its value from, and that value.
    fn painted<'l>(&self, layers: &'l [Layer], place: &[Form]) -> Decided<(Option<&'l Layer>, Form)> {
        let variables = self.with(place);
        for layer in layers.iter().rev() {
            if holds(&layer.covers.at(&variables)?)? {
                let value = layer.value.at(&variables)?;
                let remainder = layer.modulus.map(|modulus| divided(&value, modulus)).transpose()?;
                return Ok((Some(layer), remainder.map_or(value, |(_, remainder)| Form::number(remainder))));
            }
        }
        Ok((None, Form::default()))
    }
}
