//! Arrangements: one of them, the best, or one for each value; or the proof that there is none.

use std::collections::BTreeMap;

use impasse_algo::Budget;
use impasse_puzzle::arrange::{Computed, Filling, Limit, MAX_VALUES, Proof, Puzzle, gaps};
use impasse_puzzle::best::{Aim, Bound, Extent, Model, Rule};
use impasse_puzzle::moves::{Form, Span, System};
use impasse_puzzle::tile::Symmetry;
use impasse_puzzle::{Cell, Finding, Outcome, Verdict};

use crate::best::{Attempt, LAST_TURN, Layout, Place, Wanted, unfinished, with_reserve};

/// What was tried in vain.
type Tried = Vec<String>;

/// Answers what the puzzle asks.
pub fn solve(puzzle: &Puzzle, budget: &Budget) -> Outcome<Puzzle> {
    let Some(translation) = puzzle.translation() else {
        return Outcome::Unknown {
            tried: vec![
                "nothing, since only arrangements of whole numbers of 64 bits are searched".to_owned(),
            ],
        };
    };
    let budget = &if puzzle.aim().is_some() { with_reserve(budget) } else { budget.clone() };
    let work = Work { puzzle, model: &translation.model, layout: layout(puzzle.system()), budget };
    let found = match (puzzle.aim(), &puzzle.system().sought) {
        (Some(aim), _) => work.best(aim),
        (None, Some(_)) => work.values(),
        (None, None) => work.within(Span::default()).map(|found| match found {
            Ok((_, example)) => Finding::new(Verdict::Possible, Proof::Arrangement { example }),
            Err(bound) => impossible(bound),
        }),
    };
    found.map_or_else(|tried| Outcome::Unknown { tried }, Outcome::Found)
}

fn impossible(bound: Bound) -> Finding<Puzzle> {
    Finding::new(Verdict::Impossible, Proof::NoArrangement { bound })
}

struct Work<'a> {
    puzzle: &'a Puzzle,
    model: &'a Model,
    layout: Layout,
    budget: &'a Budget,
}

impl Work<'_> {
    fn filling(&self, values: &[i64]) -> Filling {
        self.puzzle.system().open.iter().map(|&cell| values[cell as usize]).collect()
    }

    fn tried(&self, attempt: &Attempt<'_>) -> Tried {
        let mut tried: Tried = attempt.tried.iter().map(|&name| name.to_owned()).collect();
        if let (Some(last), Err(_)) = (tried.last_mut(), self.budget.check()) {
            *last += ", until the time ran out";
        }
        tried
    }

    /// An example whose value is within a span, after that value; or why there is none.
    fn within(&self, span: Span) -> Result<Result<(i64, Filling), Bound>, Tried> {
        let mut attempt = Attempt::new(self.model, &self.layout, Wanted::Within(span), self.budget);
        let _ = (0..=LAST_TURN).try_for_each(|turn| attempt.take_turn(turn, None));
        match (&attempt.example, attempt.refutation.take()) {
            (Some((value, values)), _) => Ok(Ok((*value, self.filling(values)))),
            (None, Some(bound)) => Ok(Err(bound)),
            (None, None) => Err(self.tried(&attempt)),
        }
    }

    fn best(&self, aim: Aim) -> Result<Finding<Puzzle>, Tried> {
        /// With no bound in sight, examples are bettered only up to this turn.
        const LAST_WITHOUT_BOUND: u32 = 4;
        let mut attempt = Attempt::new(self.model, &self.layout, Wanted::Best(aim), self.budget);
        let step = attempt.ceiling.is_none().then(|| self.repeatable_step()).flatten();
        if let Some(step) = step {
            return Ok(match self.within(Span::default())? {
                Ok((_, example)) => Finding::new(Verdict::Possible, Proof::Unlimited { example, step }),
                Err(bound) => impossible(bound),
            });
        }
        for turn in 0..=LAST_TURN {
            let is_hopeless =
                turn > LAST_WITHOUT_BOUND && attempt.ceiling.is_none() && attempt.example.is_some();
            if is_hopeless || attempt.take_turn(turn, None).is_err() {
                break;
            }
        }
        attempt.simplify();
        let Some((reached, values)) = &attempt.example else {
            return attempt.refutation.take().map(impossible).ok_or_else(|| self.tried(&attempt));
        };
        let limit = attempt.ceiling.take().map(|(high, bound)| Limit { value: high * aim.sign(), bound });
        let extent = Extent::of(aim, reached * aim.sign(), limit.as_ref().map(|limit| limit.value));
        Ok(Finding {
            verdict: Verdict::Possible,
            proof: Proof::Best { example: self.filling(values), limit },
            unfinished: extent.best.is_none().then(|| unfinished(self.budget.check().is_err())),
            computed: Computed { extent, values: None },
        })
    }

    /// What can be added to any arrangement again and again to better it: a solution of the rules with their ends moved to 0.
    fn repeatable_step(&self) -> Option<Vec<i64>> {
        if !self.model.is_linear() || self.model.spans.len() != self.layout.places.len() {
            return None;
        }
        let at_zero = |span: Span| Span { low: span.low.map(|_| 0), high: span.high.map(|_| 0) };
        let cone = Model {
            spans: self.model.spans.iter().copied().map(at_zero).collect(),
            rules: self
                .model
                .rules
                .iter()
                .map(|rule| Rule { terms: rule.terms.clone(), span: at_zero(rule.span) })
                .collect(),
            value: Form { constant: 0, ..self.model.value.clone() },
            ..Model::default()
        };
        let mut attempt =
            Attempt::new(&cone, &self.layout, Wanted::Within(Span { low: Some(1), high: None }), self.budget);
        (0..3).try_for_each(|turn| attempt.take_turn(turn, None)).ok()?;
        Some(self.filling(&attempt.example?.1))
    }

    /// Each example divides the run of integers that it was sought in, until every run is refuted.
    fn values(&self) -> Result<Finding<Puzzle>, Tried> {
        let (mut examples, mut bounds, mut runs) = (BTreeMap::new(), BTreeMap::new(), vec![Span::default()]);
        while let Some(run) = runs.pop() {
            match self.within(run)? {
                Err(bound) if examples.is_empty() => return Ok(impossible(bound)),
                Err(bound) => drop(bounds.insert(run.low, bound)),
                Ok(_) if examples.len() == MAX_VALUES => {
                    return Err(vec![format!(
                        "listing the values, of which there are more than {MAX_VALUES}"
                    )]);
                }
                Ok((value, example)) => {
                    examples.insert(value, example);
                    let parts = [Span { high: Some(value - 1), ..run }, Span { low: Some(value + 1), ..run }];
                    runs.extend(
                        parts
                            .into_iter()
                            .filter(|part| part.low.zip(part.high).is_none_or(|(low, high)| low <= high)),
                    );
                }
            }
        }
        let values: Vec<i64> = examples.keys().copied().collect();
        let gaps = gaps(&values).into_iter().filter_map(|gap| bounds.remove(&gap.low)).collect();
        let computed =
            Computed { extent: Extent::default(), values: Some(values.iter().map(i64::to_string).collect()) };
        Ok(Finding {
            computed,
            ..Finding::new(
                Verdict::Possible,
                Proof::Values { examples: examples.into_values().collect(), gaps },
            )
        })
    }
}

/// Each cell by its array, row and column, and the turns and reflections that every array has room for.
fn layout(system: &System) -> Layout {
    let mut places = Vec::new();
    for (kind, array) in (0..).zip(&system.arrays) {
        places.extend(array.located().map(|(row, column, _)| Place {
            kind,
            row: row as i32,
            column: column as i32,
        }));
    }
    let images = |symmetry: Symmetry| {
        let each = system.arrays.iter().flat_map(|array| {
            let size = [array.rows() as u32, array.columns as u32];
            array.located().map(move |(row, column, _)| {
                if symmetry.swapped(size) != size {
                    return None;
                }
                let image = symmetry.on_rectangle(size, Cell::new(row as u32, column as u32));
                array.at(image.row.into(), image.column.into())
            })
        });
        each.collect()
    };
    Layout { places, symmetries: Symmetry::all().skip(1).filter_map(images).collect(), is_of_cells: true }
}
