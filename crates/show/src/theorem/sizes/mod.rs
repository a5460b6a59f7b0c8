//! The cases of a theorem whose letters are sizes: a weighted sum, or loops of moves.

mod figure;
mod obstacle;
mod recipe;

use impasse_puzzle::moves::{Additive, Form};
use impasse_puzzle::theorem::{Class, Factor, Linear, Proof, Text};

use super::formula::Speller;
use crate::Block;
use crate::words::{count, list};

/// The most classes of a case that are written out.
const MOST_CLASSES: usize = 12;

/// A puzzle of every size, with the names of its variables.
pub struct AnySize<'a> {
    puzzle: &'a Additive,
    letters: Vec<String>,
    /// A q for each letter, a t for each axis, and the name of the quantity.
    spare: Vec<String>,
}

impl<'a> AnySize<'a> {
    pub fn of(text: &'a Text) -> Option<Self> {
        let (puzzle, letters) =
            (text.additive()?, Vec::from_iter(text.letters().iter().map(|(name, _)| name.clone())));
        let mut used = [letters.as_slice(), std::slice::from_ref(&puzzle.name)].concat();
        let wanted =
            letters.iter().map(|_| "qpkjhg").chain(puzzle.sides.iter().map(|_| "tsuw")).chain(["SQ"]);
        let mut spare = Vec::new();
        for options in wanted {
            let options = options.chars().map(String::from).chain((1..).map(|number| format!("z{number}")));
            spare.extend(options.into_iter().find(|name| !used.contains(name)));
            used.extend(spare.last().cloned());
        }
        Some(Self { puzzle, letters, spare })
    }

    fn sum(&self, form: &Form) -> String {
        Speller::plain(&self.spare).sum(&Linear(form.clone()))
    }

    fn of_letters(&self, form: &Form) -> String {
        Speller::plain(&self.letters).sum(&Linear(form.clone()))
    }

    /// "n = 4q + 2, with q >= 0".
    fn class(&self, class: &Class) -> String {
        let values = self
            .letters
            .iter()
            .zip(class.letters())
            .map(|(name, form)| format!("{name} = {}", self.sum(&form)));
        let free = Vec::from_iter(
            class.0.iter().zip(&self.spare).filter(|((_, step), _)| *step > 0).map(|(_, q)| q.as_str()),
        );
        let range = if free.is_empty() { String::new() } else { format!(", with {} >= 0", free.join(", ")) };
        list(values, "and") + &range
    }

    fn noun(&self) -> &'static str {
        if self.puzzle.sides.len() == 2 { "cell" } else { "place" }
    }

    fn is_bit(&self) -> bool {
        self.puzzle.domain.modulus == Some(2)
    }

    fn indices(&self) -> &'static [&'static str] {
        if self.puzzle.sides.len() == 2 { &["r", "c"] } else { &["i"] }
    }

    fn cell(&self) -> String {
        format!("{}[{}]", self.puzzle.name, self.indices().join(","))
    }

    pub fn blocks(&self, proof: &Proof) -> Vec<Block> {
        match proof {
            Proof::Weighting { weighting, classes } => self.obstacle(weighting, classes),
            Proof::Recipes { recipes } => {
                let each = recipes.iter().take(MOST_CLASSES).flat_map(|recipe| self.recipe(recipe));
                let lead = Block::Paragraph("It can be done.".to_owned());
                [lead].into_iter().chain(each).chain(left_out(recipes.len()).map(Block::Paragraph)).collect()
            }
            _ => Vec::new(),
        }
    }

    pub fn hints(&self, proof: &Proof) -> [String; 3] {
        match proof {
            Proof::Weighting { weighting, .. } => {
                let (marking, quantity) = self.quantity(&weighting.factors);
                let second = match weighting.modulus.0.as_number() {
                    Some(0) => "It is a sum that stays just the same.".to_owned(),
                    _ => format!(
                        "Look at remainders on division by {}.",
                        self.of_letters(&weighting.modulus.0)
                    ),
                };
                [
                    "Where it cannot be done, look for something that no move changes.".to_owned(),
                    second,
                    format!("{marking}Look at {quantity}."),
                ]
            }
            Proof::Recipes { recipes } => {
                let first = recipes.iter().find_map(|recipe| {
                    Some(format!(
                        "For {}, begin so. {}",
                        self.class(&recipe.class),
                        self.told(recipe, recipe.loops.first()?)?
                    ))
                });
                [
                    "Where it can be done, look for a few moves to repeat from one end to the other."
                        .to_owned(),
                    String::new(),
                    first.unwrap_or_default(),
                ]
            }
            _ => Default::default(),
        }
    }
}

/// Whether a factor is only ever 0 or 1.
fn is_mark(factor: &Factor) -> bool {
    match factor {
        Factor::Lines { .. } => true,
        Factor::Repeating { numbers, .. } => numbers.iter().all(|number| (0..=1).contains(number)),
        Factor::Index(_) => false,
    }
}

fn left_out(classes: usize) -> Option<String> {
    let more = classes.checked_sub(MOST_CLASSES + 1)? + 1;
    Some(format!("The certificate has {} like these.", count(more, "more case")))
}
