//! Sums, sets of cells and conditions of an arrangement, in the user's own names.

use std::collections::{BTreeMap, BTreeSet};

use impasse_puzzle::arrange::{Puzzle, Translation};
use impasse_puzzle::moves::{Array, FIRST_LOCAL, Form, Local, Requirement, Shape, System};

use crate::moves::names::{self, Speller, clipped, locate};
use crate::words::{count, list, some_of};
use crate::{Medium, Scene};

pub(super) struct Names<'a> {
    pub puzzle: &'a Puzzle,
    pub system: &'a System,
    pub translation: &'a Translation,
    /// The derived variables, numbered as a [`Speller`] has them.
    locals: Vec<Local>,
}

fn as_local(system: &System, variable: u32) -> u32 {
    variable.checked_sub(system.cells.len() as u32).map_or(variable, |derived| FIRST_LOCAL + derived)
}

/// A set of cells within one array.
pub(super) struct Patch<'a> {
    pub array: &'a Array,
    /// The row and column of each, in reading order.
    pub places: Vec<(i64, i64)>,
}

impl Patch<'_> {
    /// The rows and columns of the rectangle that it fills, if it fills one.
    pub fn rectangle(&self) -> Option<(i64, i64)> {
        let (&(top, left), &(bottom, right)) = (self.places.first()?, self.places.last()?);
        let size = (bottom - top + 1, right - left + 1);
        (self.places.iter().all(|place| (left..=right).contains(&place.1))
            && size.0 * size.1 == self.places.len() as i64)
            .then_some(size)
    }

    /// "2x2 square", "row", "diagonal"; unless it has no shape to speak of.
    pub fn noun(&self) -> Option<String> {
        if !self.array.is_grid() {
            return None;
        }
        let slopes = BTreeSet::from_iter(
            self.places.array_windows().map(|[one, next]| (next.0 - one.0, next.1 - one.1)),
        );
        Some(match self.rectangle() {
            Some((1, 1)) => return None,
            Some((1, length)) if length == self.array.columns as i64 => "row".to_owned(),
            Some((length, 1)) if length == self.array.rows() as i64 => "column".to_owned(),
            Some((rows, columns)) if rows == columns => format!("{rows}x{rows} square"),
            Some((rows, columns)) => format!("{}x{} rectangle", rows.min(columns), rows.max(columns)),
            None if slopes == [(1, 1)].into() || slopes == [(1, -1)].into() => "diagonal".to_owned(),
            None => return None,
        })
    }

    /// What these cells are to another, if they are those that a chess piece there reaches, with or without its own.
    pub fn seen_from(&self, (row, column): (i64, i64)) -> Option<String> {
        type Reaches = fn(i64, i64) -> bool;
        const KINDS: [(&str, Reaches); 6] = [
            ("the cells that share a side with it", |down, across| down + across == 1),
            ("the cells that touch it at a side or a corner", |down, across| down.max(across) == 1),
            ("the cells a knight's move away", |down, across| down * across == 2),
            ("the other cells of its row and column", |down, across| down * across == 0),
            ("the other cells of its diagonals", |down, across| down == across),
            ("the other cells of its row, column and diagonals", |down, across| {
                down * across == 0 || down == across
            }),
        ];
        let others = || self.places.iter().copied().filter(|&place| place != (row, column));
        let is_just = |reaches: Reaches| {
            let slides = reaches(0, 3) || reaches(3, 3);
            let far = if slides { self.array.rows().max(self.array.columns) as i64 } else { 2 };
            let lines =
                |middle: i64, count: usize| (middle - far).max(0)..(middle + far + 1).min(count as i64);
            let all = lines(row, self.array.rows())
                .flat_map(|down| lines(column, self.array.columns).map(move |across| (down, across)))
                .filter(|&(down, across)| {
                    (down, across) != (row, column) && self.array.at(down, across).is_some()
                });
            all.filter(|(down, across)| reaches((down - row).abs(), (across - column).abs())).eq(others())
        };
        let (kind, _) = KINDS.iter().find(|(_, reaches)| is_just(*reaches))?;
        Some(if others().count() < self.places.len() {
            format!("the cell itself and {kind}")
        } else {
            (*kind).to_owned()
        })
    }
}

impl<'a> Names<'a> {
    pub fn of(puzzle: &'a Puzzle) -> Option<Self> {
        let (system, translation) = (puzzle.system(), puzzle.translation()?);
        let renumbered = |form: &Form| {
            Form::of(
                form.terms.iter().map(|&(at, times)| (as_local(system, at), times)).collect(),
                form.constant,
            )
        };
        let locals =
            translation.derived.iter().map(|local| local.mapped(&renumbered).ok()).collect::<Option<_>>()?;
        Some(Self { puzzle, system, translation, locals })
    }

    pub fn variable(&self, variable: u32) -> String {
        Speller::new(self.system, &self.locals).form(&Form::variable(as_local(self.system, variable)))
    }

    /// The value that is sought, as it was written.
    pub fn value(&self) -> String {
        self.system.sought.as_ref().map(|sought| clipped(&sought.text, 120)).unwrap_or_default()
    }

    /// A sum, in which the coefficient that most of an array's cells have, if all are there, is written once.
    pub fn sum(&self, mut terms: BTreeMap<u32, i128>, constant: i128) -> String {
        let narrow = |number: i128| number.clamp(-i128::from(i64::MAX), i64::MAX.into()) as i64;
        let mut parts = Vec::new();
        for array in self.system.arrays.iter().filter(|array| array.places.len() > 2) {
            let mut tally: BTreeMap<i128, usize> = BTreeMap::new();
            array
                .cells()
                .for_each(|cell| *tally.entry(terms.get(&cell).copied().unwrap_or(0)).or_default() += 1);
            let usual = tally.iter().rev().max_by_key(|&(_, &cells)| cells).map_or(0, |(&times, _)| times);
            if usual != 0 && !tally.contains_key(&0) && 2 * tally[&usual] >= array.places.len() {
                parts.push((narrow(usual), format!("sum({})", array.name)));
                array.cells().for_each(|cell| *terms.entry(cell).or_default() -= usual);
            }
        }
        parts.extend(
            terms
                .into_iter()
                .filter(|&(_, times)| times != 0)
                .map(|(at, times)| (narrow(times), self.variable(at))),
        );
        names::sum(parts, narrow(constant))
    }

    /// That a sum plus a constant is 0, or else is at least 0; with each term on the side where it is positive.
    pub fn relation(&self, terms: &BTreeMap<u32, i128>, constant: i128, is_equation: bool) -> String {
        let sign = if terms.values().all(|&times| times < 0) && !terms.is_empty() { -1 } else { 1 };
        let side = |wanted: i128| {
            terms
                .iter()
                .filter(|&(_, times)| times.signum() == wanted * sign)
                .map(|(&at, times)| (at, times.abs()))
                .collect()
        };
        let relation = if is_equation {
            "="
        } else if sign > 0 {
            ">="
        } else {
            "<="
        };
        format!("{} {relation} {}", self.sum(side(1), 0), self.sum(side(-1), -constant * sign))
    }

    /// The instance of a requirement that a rule states.
    pub fn requirement(&self, rule: u32) -> Option<&'a Requirement> {
        self.system.required.get((*self.translation.origins.get(rule as usize)?)?)
    }

    /// Which instance of its condition a rule states: by its binders, or else by its cells.
    pub fn instance(&self, rule: u32) -> String {
        match self.requirement(rule).map_or("", |required| &required.binding) {
            "" => {
                let terms = self.translation.model.rules[rule as usize].terms.iter().map(|term| term.0);
                let cells = Vec::from_iter(terms.filter(|&cell| (cell as usize) < self.system.cells.len()));
                let sides = self.requirement(rule).filter(|required| required.test.locals.is_empty());
                match (self.patch(&cells).and_then(|patch| patch.noun()), sides) {
                    (None, Some(required)) => {
                        format!("({})", Speller::new(self.system, &[]).condition(&required.test.condition))
                    }
                    _ => self.cells(&cells),
                }
            }
            binding if binding.contains(',') => format!("({})", clipped(binding, 60)),
            binding => clipped(binding, 60),
        }
    }

    /// "condition 1", "conditions 1 and 3", "the goal".
    pub fn conditions(&self, rules: impl IntoIterator<Item = u32>) -> String {
        let origins = BTreeSet::from_iter(
            rules.into_iter().filter_map(|rule| *self.translation.origins.get(rule as usize)?),
        );
        let statements = BTreeSet::from_iter(
            origins.iter().filter_map(|&origin| Some(self.system.required.get(origin)?.statement + 1)),
        );
        let numbered = match statements.len() {
            0 => None,
            1 => Some(format!("condition {}", list(statements, ""))),
            all if all == self.system.requirements.len() && all > 2 => Some("the conditions".to_owned()),
            _ => Some(format!("conditions {}", some_of(statements, 10))),
        };
        let goal = origins.contains(&self.system.required.len()).then(|| "the goal".to_owned());
        if origins.is_empty() {
            "the conditions".to_owned()
        } else {
            list(numbered.into_iter().chain(goal), "and")
        }
    }

    /// The row and column that a rule was stated for, if its binders are a place of this grid.
    pub fn anchor(&self, rule: u32, array: &Array) -> Option<(i64, i64)> {
        let binding = &self.requirement(rule)?.binding;
        let numbers: Vec<i64> = binding
            .split(|letter: char| " ,()=".contains(letter))
            .filter_map(|word| word.parse().ok())
            .collect();
        let [row, column] = numbers[..] else { return None };
        (array.shape == Shape::Grid && !binding.contains('[') && array.at(row, column).is_some())
            .then_some((row, column))
    }

    pub fn patch(&self, cells: &[u32]) -> Option<Patch<'a>> {
        let (array, ..) = locate(self.system, *cells.first()?)?;
        let place = |&cell: &u32| {
            let (_, row, column) = locate(self.system, cell)?;
            array.numbers().contains(&cell).then_some((row, column))
        };
        Some(Patch { array, places: cells.iter().map(place).collect::<Option<_>>()? })
    }

    /// Some cells, so that a reader can find them.
    pub fn cells(&self, cells: &[u32]) -> String {
        let patch = self.patch(cells);
        match patch.as_ref().map(|patch| (patch.noun(), patch.places[0], &patch.array.name)) {
            Some((.., name))
                if patch.as_ref().is_some_and(|patch| patch.array.cells().count() == cells.len()) =>
            {
                format!("the cells of {name}")
            }
            Some((Some(noun), (row, _), name)) if noun == "row" => format!("row {row} of {name}"),
            Some((Some(noun), (_, column), name)) if noun == "column" => format!("column {column} of {name}"),
            Some((Some(noun), ..)) if cells.len() > 2 => format!(
                "the {noun} from {} to {}",
                self.variable(cells[0]),
                self.variable(cells[cells.len() - 1])
            ),
            _ => some_of(cells.iter().map(|&cell| self.variable(cell)), 16),
        }
    }
}

/// The first thing that is wrong with a user's own arrangement, with the cells that it is about.
pub fn broken(puzzle: &Puzzle, filling: &[i64]) -> Option<(String, Vec<u32>)> {
    let (system, state) = (puzzle.system(), puzzle.state(filling));
    if let Some(&cell) =
        system.open.iter().find(|&&cell| !system.cells[cell as usize].span.contains(state[cell as usize]))
    {
        let (name, range) = (names::cell(system, cell), names::range(system.cells[cell as usize].span));
        return Some((format!("{name} is {}, and it must be {range}", state[cell as usize]), vec![cell]));
    }
    let (what, test) = match (puzzle.broken(&state), &system.goal) {
        (Ok(Some(Requirement { statement, binding, test })), _) => {
            let binding =
                if binding.is_empty() { String::new() } else { format!(" for {}", clipped(binding, 80)) };
            (
                format!(
                    "condition {} ({}) fails{binding}",
                    statement + 1,
                    clipped(&system.requirements[*statement], 120)
                ),
                test,
            )
        }
        (Ok(None), Some(goal)) if system.is_goal(&state) == Ok(false) => match system.goal_text.as_str() {
            "" => ("the value that is sought is not defined".to_owned(), goal),
            text => (format!("every condition holds, but {} does not", clipped(text, 120)), goal),
        },
        (Ok(None), _) => return None,
        (Err(_), _) => return Some(("its numbers are too large to work with".to_owned(), Vec::new())),
    };
    let locals = system.locals(test, &state, &[]).ok().flatten().unwrap_or_default();
    let part = test
        .condition
        .flattened()
        .into_iter()
        .find(|part| part.holds(&state, &locals) == Ok(false))
        .unwrap_or(&test.condition);
    let mut pending: Vec<u32> =
        part.forms().into_iter().flat_map(|form| &form.terms).map(|term| term.0).collect();
    let mut met = BTreeSet::new();
    while let Some(variable) = pending.pop() {
        if let (true, Some(local)) = (met.insert(variable), variable.checked_sub(FIRST_LOCAL)) {
            pending.extend(
                test.locals[local as usize]
                    .forms()
                    .into_iter()
                    .flat_map(|form| &form.terms)
                    .map(|term| term.0),
            );
        }
    }
    let cells: Vec<u32> = met.into_iter().filter(|&variable| variable < FIRST_LOCAL).collect();
    let values = match cells.len() {
        1..=10 => format!(
            ", where {}",
            list(
                cells.iter().map(|&cell| format!("{} = {}", names::cell(system, cell), state[cell as usize])),
                "and"
            )
        ),
        0 => String::new(),
        many => format!(", which is about {}", count(many, "cell")),
    };
    Some((what + &values, cells))
}

/// A user's own arrangement, with some cells ringed.
pub fn shown(puzzle: &Puzzle, filling: &[i64], ringed: &[u32]) -> Option<Scene> {
    let mut scene = super::picture::filled(puzzle.system(), &puzzle.state(filling), ringed, Medium::Terminal);
    scene.panels.iter_mut().for_each(|panel| {
        panel.title = panel.title.trim_start_matches("Example").trim_start_matches(": ").to_owned()
    });
    (!scene.panels.is_empty()).then_some(scene)
}
