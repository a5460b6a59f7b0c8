//! Loops of moves, as instructions.

use std::collections::BTreeMap;

use impasse_puzzle::moves::{Addition, Form, Layout, Spot, Target};
use impasse_puzzle::theorem::{Linear, Loop, Recipe};

use super::{AnySize, Speller};
use crate::Block;
use crate::words::{capital, list};

impl AnySize<'_> {
    pub(super) fn recipe(&self, recipe: &Recipe) -> Vec<Block> {
        let class = self.class(&recipe.class);
        if recipe.loops.is_empty() {
            return vec![Block::Paragraph(format!("For {class}, the start is a goal."))];
        }
        let mut steps =
            Vec::from_iter(recipe.loops.iter().map(|own| self.told(recipe, own).unwrap_or_default()));
        let (letters, cell) = (recipe.class.letters(), self.cell());
        let at = |sum: &Form| self.sum(&sum.at(&letters).unwrap_or_default());
        let end = Vec::from_iter(recipe.end.iter().map(|sum| self.sum(&sum.0)));
        steps.push(match &self.puzzle.goal {
            Target::One { place: Some(place), .. } if self.puzzle.layout == Layout::Bag => {
                format!("All that is left is one {}.", at(&place[0]))
            }
            Target::One { value, place, .. } => {
                let place = place.as_ref().map_or(end, |place| place.iter().map(at).collect());
                format!(
                    "Adding up what each {} was given, {}[{}] is now {} and the others are 0.",
                    self.noun(),
                    self.puzzle.name,
                    place.join(", "),
                    at(value)
                )
            }
            goal => {
                let value = match goal {
                    Target::Each(layer) => {
                        let indices = self.indices().iter().map(|index| (*index).to_owned());
                        Speller::plain(&Vec::from_iter(self.letters.iter().cloned().chain(indices)))
                            .sum(&Linear(layer.value.clone()))
                    }
                    _ => end.concat(),
                };
                let how = if self.is_bit() {
                    format!("Counting how often each {} was flipped", self.noun())
                } else {
                    format!("Adding up what each {} was given", self.noun())
                };
                format!("{how}, every {cell} is now {value}.")
            }
        });
        vec![Block::Paragraph(format!("For {class}:")), Block::Steps(steps)]
    }

    /// A loop as a sentence.
    pub(super) fn told(&self, recipe: &Recipe, own: &Loop) -> Option<String> {
        let ranges = own
            .counts
            .iter()
            .zip(&self.spare[self.letters.len()..])
            .filter(|(count, _)| count.0.as_number() != Some(1));
        let ranges =
            list(ranges.map(|(count, t)| format!("each {t} with 0 <= {t} < {}", self.sum(&count.0))), "and");
        let variables = Vec::from_iter(
            recipe.class.letters().into_iter().chain(own.binders.iter().map(|binder| binder.0.clone())),
        );
        let mut groups: BTreeMap<i64, Vec<String>> = BTreeMap::new();
        for spot in &self.puzzle.moves[own.kind].spots {
            groups.entry(spot.add).or_default().push(self.spot(spot, &variables)?);
        }
        let deeds = groups.into_iter().map(|(add, places)| {
            let places =
                if places.len() > 4 && self.puzzle.sides.len() == 2 && is_block(&self.puzzle.moves[own.kind])
                {
                    format!("the block from {} to {}", places[0], places[places.len() - 1])
                } else {
                    list(places, "and")
                };
            match (self.puzzle.layout, add) {
                (Layout::Bag, ..=-1) => format!("take out {places}"),
                (Layout::Bag, _) => format!("put in {places}"),
                (_, 1) if self.is_bit() => format!("flip {places}"),
                (_, ..=-1) => format!("take {} from {places}", -add),
                _ => format!("add {add} to {places}"),
            }
        });
        let deed = Vec::from_iter(deeds).join(", and ");
        let times = match own.times.0.as_number() {
            Some(1) => String::new(),
            Some(2) => ", twice".to_owned(),
            _ => format!(", {} times", self.sum(&own.times.0)),
        };
        let is_optional = self.puzzle.layout == Layout::Bounded
            && self.puzzle.moves[own.kind].spots.iter().any(|spot| spot.is_optional);
        let deed = format!("{deed}{}{times}.", if is_optional { " (those that there are)" } else { "" });
        Some(if ranges.is_empty() { capital(&deed) } else { format!("For {ranges} in turn, {deed}") })
    }

    fn spot(&self, spot: &Spot, variables: &[Form]) -> Option<String> {
        let index = |index: &Option<Form>| {
            index.as_ref().and_then(|index| index.at(variables).ok()).map(|index| self.sum(&index))
        };
        Some(match (self.puzzle.layout, Vec::from_iter(spot.place.iter().map(index)).as_slice()) {
            (Layout::Bag, [number]) => number.clone()?,
            (_, [Some(row), None]) => format!("row {row}"),
            (_, [None, Some(column)]) => format!("column {column}"),
            (_, [None, ..]) => format!("every {}", self.noun()),
            (_, indices) => format!(
                "{}[{}]",
                self.puzzle.name,
                Vec::from_iter(indices.iter().flatten().cloned()).join(", ")
            ),
        })
    }
}

/// Whether the spots of a move fill a rectangle, in reading order.
fn is_block(kind: &Addition) -> bool {
    let offset = |spot: &Spot| {
        spot.place.iter().map(|index| Some(index.as_ref()?.constant)).collect::<Option<Vec<_>>>()
    };
    let Some(last) = kind.spots.last().and_then(offset) else { return false };
    let block =
        impasse_puzzle::moves::combinations(last.iter().map(|&last| Vec::from_iter(0..=last.min(12))));
    kind.binders.len() == 2 && kind.spots.iter().map(offset).eq(block.into_iter().map(Some))
}
