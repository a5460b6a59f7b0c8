//! One small size of a class: its weights, or its positions as a recipe is followed.

use impasse_puzzle::Cell;
use impasse_puzzle::moves::{Cells, Layout, Size};
use impasse_puzzle::theorem::{Class, Factor, Proof, Recipe, Weighting};

use super::{AnySize, Speller, is_mark};
use crate::scene::{Grid, Scene, Square, Tone};

impl<'a> AnySize<'a> {
    /// A small size of a class, where its loops have run a few times.
    fn example(&self, class: &Class) -> Option<(Vec<i64>, Size<'a>)> {
        let sized = |q: i64| {
            let q = vec![q; class.0.len()];
            class.size(self.puzzle, &q).ok().map(|size| (q, size))
        };
        let fits = |(_, size): &(Vec<i64>, Size<'_>), most: i64| size.sides.iter().all(|&side| side <= most);
        let most = if self.puzzle.sides.len() == 2 { 7 } else { 11 };
        (0..8)
            .rev()
            .filter_map(sized)
            .find(|example| fits(example, most))
            .or_else(|| sized(0).filter(|example| fits(example, 24)))
    }

    pub fn figure(&self, scene: Scene, title: &str, proof: &Proof) -> Scene {
        let is_long = |class: &Class| class.0.iter().filter(|&&(_, step)| step > 0).count();
        let drawn = match proof {
            Proof::Weighting { weighting, classes } if self.puzzle.layout != Layout::Bag => classes
                .iter()
                .max_by_key(|class| is_long(class))
                .and_then(|class| self.weights(weighting, class)),
            Proof::Recipes { recipes } => recipes
                .iter()
                .rev()
                .max_by_key(|recipe| is_long(&recipe.class))
                .and_then(|recipe| self.stages(recipe)),
            _ => None,
        };
        drawn
            .into_iter()
            .flatten()
            .fold(scene, |scene, (name, grid)| scene.panel(format!("{title}{name}"), grid))
    }

    fn grid(size: &Size<'_>, mut square: impl FnMut(&[i64]) -> Square) -> Grid {
        let (rows, columns) =
            (if size.sides.len() == 2 { size.sides[0] } else { 1 }, size.sides[size.sides.len() - 1]);
        Grid::from_fn(rows as u32, columns as u32, |Cell { row, column }| {
            Some(square(&[row.into(), column.into()][2 - size.sides.len()..]))
        })
    }

    fn weights(&self, weighting: &Weighting, class: &Class) -> Option<Vec<(String, Grid)>> {
        let (_, size) = self.example(class)?;
        let (start, values) =
            (size.painted(&self.puzzle.start).ok()?, Speller::plain(&self.letters).values(&size.letters));
        let weighed =
            size.places().into_iter().map(|place| Some((place.clone(), weighting.at(&size.sides, &place)?)));
        let weights: Cells = weighed.collect::<Option<_>>()?;
        let weight = |place: &[i64]| weights[place];
        let is_marking = weighting.factors.iter().all(is_mark);
        let tone = |place: &[i64]| {
            if weight(place) > 0 && !weighting.factors.iter().any(|factor| matches!(factor, Factor::Index(_)))
            {
                Tone::Dark
            } else {
                Tone::Light
            }
        };
        let held = Self::grid(&size, |place| {
            Square::new(
                if is_marking && !weighting.factors.is_empty() { tone(place) } else { Tone::Light },
                start.get(place).unwrap_or(&0),
            )
        });
        let marked = if is_marking && !weighting.factors.is_empty() {
            format!(", with the marked {}s dark", self.noun())
        } else {
            String::new()
        };
        let weights = (!is_marking).then(|| {
            ("the weights".to_owned(), Self::grid(&size, |place| Square::new(tone(place), weight(place))))
        });
        Some([(format!("the start for {values}{marked}"), held)].into_iter().chain(weights).collect())
    }

    /// The position after each loop: a line of a table for a row, and a panel for a grid.
    fn stages(&self, recipe: &Recipe) -> Option<Vec<(String, Grid)>> {
        if recipe.loops.len() > 12 {
            return None;
        }
        let (q, size) = self.example(&recipe.class)?;
        let mut stages: Vec<Cells> = vec![size.painted(&self.puzzle.start).ok()?];
        for own in &recipe.loops {
            stages.push(own.after(&size, &q, stages.last()?.clone())?);
        }
        let values = Speller::plain(&self.letters).values(&size.letters);
        let square = |stage: usize, place: &[i64]| {
            let is_changed = stage > 0 && stages[stage].get(place) != stages[stage - 1].get(place);
            Square::new(
                if is_changed { Tone::Accent } else { Tone::Light },
                stages[stage].get(place).unwrap_or(&0),
            )
        };
        if size.sides.len() == 2 {
            let title = |stage: usize| {
                if stage == 0 { format!("the start for {values}") } else { format!("after step {stage}") }
            };
            return Some(
                (0..stages.len().min(4))
                    .map(|stage| (title(stage), Self::grid(&size, |place| square(stage, place))))
                    .collect(),
            );
        }
        let mut table = Grid::from_fn(stages.len() as u32, size.sides[0] as u32, |cell| {
            Some(square(cell.row as usize, &[cell.column.into()]))
        });
        table.row_labels = Vec::from_iter((0..stages.len()).map(|stage| stage.to_string()));
        table.column_labels = Vec::from_iter((0..size.sides[0]).map(|index| index.to_string()));
        let what = if self.puzzle.layout == Layout::Bag {
            "how many there are of each number"
        } else {
            "the places"
        };
        Some(vec![(format!("{what} for {values}, after each step"), table)])
    }
}
