//! Weighted sums as a person would write them: a short formula, with a picture where cells have colours.

use impasse_puzzle::moves::{Array, Encoding, Fact, Invariant, Keeps, Shape, System, World};

use super::field::{Field, fields, loose};
use super::{names, pattern, picture};
use crate::scene::{Square, Tone};
use crate::words::list;
use crate::{Medium, Scene};

/// Up to this many cells of an array are named one by one.
const MOST_NAMED: usize = 6;
/// The most colours that get a letter each.
const MOST_COLOURS: usize = 4;

/// The facts of an invariant, ready to be told.
pub struct Quantities {
    /// Each fact's sum, without its modulus. A bound is negated where that makes its weights positive.
    pub sums: Vec<String>,
    /// 1, or -1 where the sum is negated.
    pub signs: Vec<i64>,
    /// Sentences that say what the letters in the sums stand for.
    pub definitions: Vec<String>,
    /// Whether each sum has weights that only the picture gives.
    pub is_pictured: Vec<bool>,
    /// The weights of each sum as they are told: under its sign, and as the picture has them.
    pub weights: Vec<Vec<i64>>,
    /// What a move does to a quantity that has a name of its own.
    pub working: Option<String>,
    /// Each a title, an array, and a square for each of its cells.
    panels: Vec<(String, Array, Vec<Square>)>,
}

impl Quantities {
    pub fn of(system: &System, Invariant { encoding, facts }: &Invariant) -> Self {
        let sign = |fact: &Fact| {
            let is_negative = fact.weights.iter().map(|weight| weight.signum()).sum::<i64>() < 0;
            if is_negative && matches!(fact.keeps, Keeps::AtMost { .. }) { -1 } else { 1 }
        };
        let mut told = Self {
            sums: Vec::new(),
            signs: facts.iter().map(sign).collect(),
            definitions: Vec::new(),
            is_pictured: vec![false; facts.len()],
            weights: Vec::new(),
            working: None,
            panels: Vec::new(),
        };
        let mut weights: Vec<Vec<i64>> = facts
            .iter()
            .zip(&told.signs)
            .map(|(fact, sign)| fact.weights.iter().map(|weight| sign * weight).collect())
            .collect();
        told.weights.clone_from(&weights);
        let mut terms = vec![Vec::new(); facts.len()];
        let mut letters = ('A'..='V')
            .map(String::from)
            .chain((1..).map(|number| format!("C{number}")))
            .filter(|letter| system.arrays.iter().all(|array| array.name != *letter));
        for field in fields(system, *encoding) {
            told.tell(system, &field, facts, &mut weights, &mut terms, &mut letters);
        }
        if *encoding == Some(Encoding::Neighbours) {
            for (terms, weights) in terms.iter_mut().zip(&mut weights) {
                told.name_the_perimeter(system, weights, terms);
            }
        }
        for ((terms, weights), fact) in terms.iter_mut().zip(&weights).zip(facts) {
            if let Some(Encoding::Residues { modulus }) = encoding
                && weights
                    .iter()
                    .enumerate()
                    .all(|(cell, &weight)| weight == i64::from(cell > system.cells.len()))
            {
                terms.push((1, format!("the count of numbers that {modulus} does not divide")));
                continue;
            }
            let mut named = Vec::new();
            for (cell, &weight) in weights.iter().enumerate().filter(|(_, weight)| **weight != 0) {
                let (name, meaning) = loose(system, *encoding, cell);
                told.definitions.extend(
                    meaning
                        .filter(|meaning| told.definitions.iter().all(|known| known != meaning))
                        .map(String::from),
                );
                let is_parity = matches!(encoding, Some(Encoding::Sign { .. })) && cell + 1 == weights.len();
                named.push((
                    weight,
                    if is_parity && fact.modulus() != 2 {
                        if terms.iter().chain(&named).all(|(times, _)| *times == 0) {
                            format!("{name} mod 2")
                        } else {
                            format!("({name} mod 2)")
                        }
                    } else {
                        name
                    },
                ));
            }
            terms.append(&mut named);
        }
        told.sums = terms.into_iter().map(|terms| names::sum(terms, 0)).collect();
        told
    }

    /// On a grid of 0 and 1, twice the ones less the pairs of ones side by side is half their perimeter.
    fn name_the_perimeter(&mut self, system: &System, weights: &mut [i64], terms: &mut Vec<(i64, String)>) {
        let Some(array) = system.main_array().filter(|array| array.shape == Shape::Grid) else { return };
        let span = array.cells().next().map(|cell| system.cells[cell as usize].span);
        let [0, ones, 0, 0, 0, pairs] = &mut weights[system.cells.len()..] else { return };
        if span != Some(impasse_puzzle::moves::Span::between(0, 1)) || *pairs == 0 || *ones != -2 * *pairs {
            return;
        }
        terms.push((-*pairs, "P".to_owned()));
        (*ones, *pairs) = (0, 0);
        self.definitions
            .push(format!("Let P be half the perimeter of the region where {} is 1.", array.name));
        self.working = Some(
            "A cell that joins the region beside k of its cells covers k sides and adds 4 - k, so it adds 2 - k to P.".to_owned(),
        );
    }

    /// Turns the weights on one field into terms, and sets them to 0, unless its cells are to be named.
    fn tell(
        &mut self,
        system: &System,
        field: &Field,
        facts: &[Fact],
        weights: &mut [Vec<i64>],
        terms: &mut [Vec<(i64, String)>],
        letters: &mut dyn Iterator<Item = String>,
    ) {
        let cells: Vec<usize> = field.array.cells().map(|cell| cell as usize).collect();
        let mut varied: Vec<(usize, Vec<i64>)> = Vec::new();
        for (fact, weights) in weights.iter_mut().enumerate() {
            let own: Vec<i64> = cells.iter().map(|&cell| weights[cell]).collect();
            let support = own.iter().filter(|&&weight| weight != 0).count();
            if own.iter().all(|weight| *weight == own[0]) {
                terms[fact].push((own[0], field.total.clone()));
            } else if field.array.shape == Shape::Layer
                || support > MOST_NAMED
                || (field.array.shape == Shape::Grid && support > 3)
            {
                varied.push((fact, own));
            } else {
                continue;
            }
            cells.iter().for_each(|&cell| weights[cell] = 0);
        }
        if varied.is_empty() {
            return;
        }
        for (fact, own) in &varied {
            self.is_pictured[*fact] = true;
            let (modulus, first) = (facts[*fact].modulus(), numbering(field, &facts[*fact], own));
            for ((place, &cell), weight) in (0..).zip(&cells).zip(own) {
                let least = weight.checked_rem_euclid(modulus).unwrap_or(*weight);
                self.weights[*fact][cell] = first.map_or(least, |first| first + place);
            }
        }
        let picture =
            if field.repeats { "the picture, which repeats over the whole board" } else { "the picture" };
        let colour = |place: usize| varied.iter().map(|(_, own)| own[place]).collect::<Vec<i64>>();
        let mut colours: Vec<Vec<i64>> = Vec::new();
        for colour in (0..cells.len()).map(colour).filter(|colour| colour.iter().any(|&weight| weight != 0)) {
            colours.extend((colours.len() <= MOST_COLOURS && !colours.contains(&colour)).then_some(colour));
        }
        let title = if system.world == World::Cells { field.array.name.clone() } else { String::new() };
        if colours.len() > if varied.len() > 1 { MOST_COLOURS } else { 2 } {
            for (fact, own) in &varied {
                let name = if self.panels.is_empty() && varied.len() == 1 {
                    "W".to_owned()
                } else {
                    format!("W{}", self.panels.len() + 1)
                };
                self.definitions.push(match numbering(field, &facts[*fact], own) {
                    Some(first) => format!(
                        "Number the places of {0} from {first}, and let {name} be the sum of each cell of {0} times the number of its place.",
                        field.array.name
                    ),
                    None => format!("Let {name} be {}, with the weights in {picture}.", field.weighing),
                });
                let shown = Vec::from_iter(cells.iter().map(|&cell| self.weights[*fact][cell]));
                self.panels.push((
                    format!("Weights of {name}"),
                    field.shown(),
                    field.repeated(picture::shaded(&shown)),
                ));
                terms[*fact].push((1, name));
            }
            return;
        }
        let marks: Vec<String> = letters.take(colours.len()).collect();
        for (colour, mark) in colours.iter().zip(&marks) {
            varied
                .iter()
                .zip(colour)
                .for_each(|((fact, _), &weight)| terms[*fact].push((weight, mark.clone())));
        }
        let all = list(&marks, "and");
        self.definitions.push(match marks.len() {
            1 => {
                let is_marked = Vec::from_iter((0..cells.len()).map(|place| colour(place) == colours[0]));
                let rule = if field.repeats { None } else { pattern::marked(&field.array, &is_marked) };
                let rule = rule.map(|rule| format!(", {rule}")).unwrap_or_default();
                format!("Let {all} be {} the cells marked {all} in {picture}{rule}.", field.adding)
            }
            _ => format!(
                "Let {} be {} the cells marked {0} in {picture}, and {} likewise.",
                marks[0],
                field.adding,
                list(&marks[1..], "and")
            ),
        });
        let square = |place: usize| match colours.iter().position(|known| *known == colour(place)) {
            Some(class) => Square::new(
                if marks.len() == 1 { Tone::Dark } else { Tone::Class(class as u8) },
                &marks[class],
            ),
            None => Square::new(Tone::Light, "."),
        };
        self.panels.push((
            format!("Marks {title}").trim_end().replace("Marks ", "Marks on "),
            field.shown(),
            field.repeated((0..cells.len()).map(square).collect()),
        ));
    }

    /// "(red - green) mod 3".
    pub fn name(&self, index: usize, fact: &Fact) -> String {
        match fact.modulus() {
            0 => self.sums[index].clone(),
            modulus => format!("{} mod {modulus}", names::bracketed(&self.sums[index])),
        }
    }

    /// Adds the pictures of the weights to a scene, as far as they fit.
    pub fn draw(&self, mut scene: Scene, medium: Medium) -> Scene {
        for (title, array, squares) in self.panels.iter().take(8) {
            let (grid, part) = picture::of_array(array, squares, medium);
            scene = scene.panel(format!("{title}{part}"), grid);
        }
        scene
    }
}

/// The first number, where a sum weighs each place by its number. With a small modulus, marks are plainer.
fn numbering(field: &Field, fact: &Fact, weights: &[i64]) -> Option<i64> {
    match fact.modulus() {
        1..=3 => None,
        modulus => pattern::numbered_from(&field.array, weights, modulus),
    }
}
