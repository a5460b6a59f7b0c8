//! Grundy values: each is the least number that is not the value of what a move leaves.

use impasse_puzzle::moves::Effort;
use impasse_puzzle::play::{Game, Heaps, Law, MAX_VALUES, Values};
use impasse_puzzle::theorem::Formula;

use crate::Rejection;

/// Verifies the tables, and returns the values of the letters for which the start is made of heaps.
pub(super) fn of_game(game: &Game<'_>, tables: &[Values]) -> Result<Formula, Rejection> {
    let heaps = verify(Heaps::of(game.system), tables)?.heaps(&game.start);
    let heaps = heaps.ok_or_else(|| Rejection::new("the start does not fall into heaps"))?;
    Ok(Formula::all(heaps.iter().map(|heap| heap.size.at_least(0)).collect::<Result<Vec<_>, _>>()?))
}

pub(super) fn verify<'a>(heaps: Option<Heaps<'a>>, tables: &[Values]) -> Result<Heaps<'a>, Rejection> {
    let heaps = heaps.ok_or_else(|| Rejection::new("the game is no sum of heaps"))?;
    require!(tables.len() == heaps.laws.len(), "there must be a table for each kind of heap");
    require!(
        tables.iter().map(|table| table.values.len()).sum::<usize>() <= MAX_VALUES,
        "there are more than {MAX_VALUES} values"
    );
    let effort = &mut Effort::of(400_000_000);
    for (law, table) in heaps.laws.iter().zip(tables) {
        are_least_excluded(&heaps, law, &table.values, effort)?;
        if let Some([from, period]) = table.repeats {
            repeat(law, &table.values, from as usize, period as usize)?;
        }
    }
    Ok(heaps)
}

fn are_least_excluded(
    heaps: &Heaps<'_>,
    law: &Law,
    values: &[u32],
    effort: &mut Effort,
) -> Result<(), Rejection> {
    let greatest = values.iter().max().map_or(0, |&greatest| greatest as usize);
    require!(greatest <= MAX_VALUES, "a value is too large to be right");
    // For each value, the last heap from which a move left it.
    let mut left_by = vec![-1; greatest + 1];
    for (size, &value) in (0..).zip(values) {
        let (mut smaller, mut is_excluded) = (0, true);
        let is_listed = heaps.options(law, size, effort, |parts| {
            let option =
                parts.iter().filter_map(|&part| values.get(part as usize)).fold(0, |xor, value| xor ^ value);
            is_excluded &= option != value;
            if let Some(last) = left_by.get_mut(option as usize) {
                smaller += u32::from(option < value && std::mem::replace(last, size) != size);
            }
        });
        require!(
            is_listed.is_some(),
            "the moves from a heap of {size} cannot all be listed, or do not all leave smaller heaps"
        );
        require!(is_excluded && smaller == value, "the value of a heap of {size} is not {value}");
    }
    Ok(())
}

/// Verifies that values repeat for long enough to go on repeating.
fn repeat(law: &Law, values: &[u32], from: usize, period: usize) -> Result<(), Rejection> {
    let (reach, more) = match law {
        // A value depends only on the few before it.
        Law::Subtract(takes) => (takes.iter().map(|&(_, least)| least).max(), 0),
        // Guy and Smith: past this, the larger part that a move leaves is among those that repeat.
        Law::Split(lengths) if from > 0 => (lengths.last().copied(), from.saturating_add(period)),
        _ => (None, 0),
    };
    let (Some(Ok(reach)), 1..) = (reach.map(usize::try_from), period) else {
        return Err(Rejection::new("such values are not known to repeat so"));
    };
    let window = |first: usize| values.get(first..first.checked_add(reach)?.checked_add(more)?);
    require!(
        window(from).is_some() && window(from) == window(from.saturating_add(period)),
        "the values do not repeat for long enough"
    );
    Ok(())
}
