//! A recipe for a class, as a combination of loops that turns the start into a goal at a few sizes.
//!
//! Where cells wrap that is linear algebra. Elsewhere a loop cannot be played a negative number of times, so it is an
//! integer programme, for few loops and few moves; and the loops must then be put in an order that can be played.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use impasse_algo::Meter;
use impasse_algo::separation::{Combination, Echelon, fold};
use impasse_check::sizes::reaches;
use impasse_puzzle::moves::{Additive, Effort, Form, Layout, Size, Target};
use impasse_puzzle::theorem::{Class, Linear, Loop, Recipe};

use super::loops::{self, Richness};
use super::whole;

/// The most often that a loop is taken, and the most solutions that are tried for an order.
const MOST_TIMES: f64 = 200.0;
const MOST_TRIES: usize = 6;
/// What a move costs, where a loop costs 1.
const COST_OF_A_MOVE: f64 = 0.01;

/// A few sizes of a class. Each of their cells is an equation.
struct Samples<'a> {
    puzzle: &'a Additive,
    class: &'a Class,
    sizes: Vec<(Vec<i64>, Size<'a>)>,
    equations: BTreeMap<(usize, Vec<i64>), u32>,
}

/// A loop, with what it adds to each equation and its number of moves.
struct Column {
    own: Loop,
    vector: Combination,
    moves: i64,
}

pub fn find(puzzle: &Additive, class: &Class, meter: &mut Meter<'_>) -> Option<Recipe> {
    let mut samples = Samples::of(puzzle, class)?;
    let step = class.0.iter().map(|&(_, step)| i64::from(step)).max()?
        * puzzle.sides.iter().map(|side| side.step(0)).max()?;
    let stages = [(1, 0), (1, 1), (2, 0), (step, 0), (2, 1), (step, 1), (step, 2)];
    let mut tried = Vec::new();
    for (stride, level) in stages {
        let richness = Richness {
            stride: stride.min(step),
            is_mirrored: level > 0 && step > 0,
            is_mixed: level > 1 && step > 0,
        };
        if tried.contains(&richness) {
            continue;
        }
        tried.push(richness);
        let columns = samples.columns(loops::candidates(puzzle, class, richness), meter)?;
        if let Some(recipe) = samples.first_recipe(&columns, meter) {
            return Some(recipe);
        }
    }
    None
}

impl<'a> Samples<'a> {
    fn of(puzzle: &'a Additive, class: &'a Class) -> Option<Self> {
        let short = class.0.iter().any(|&(_, step)| (1..3).contains(&step));
        let points: &[[i64; 2]] = match (class.0.len(), short) {
            (1, false) => &[[0; 2], [1; 2], [2; 2], [3; 2]],
            (1, true) => &[[0; 2], [1; 2], [2; 2], [3; 2], [7; 2], [8; 2]],
            (_, false) => &[[0, 0], [1, 0], [0, 1], [1, 1], [2, 3], [3, 2]],
            (_, true) => &[[0, 0], [1, 0], [0, 1], [1, 1], [2, 3], [3, 2], [6, 7]],
        };
        let mut sizes: Vec<(Vec<i64>, Size<'a>)> = Vec::new();
        for point in points {
            let q = point[..class.0.len()].to_vec();
            let size =
                class.size(puzzle, &q).ok().filter(|size| size.sides.iter().product::<i64>() <= 1_000)?;
            if sizes.iter().all(|(_, known)| known.letters != size.letters) {
                sizes.push((q, size));
            }
        }
        Some(Self { puzzle, class, sizes, equations: BTreeMap::new() })
    }

    fn vector(&mut self, entries: Vec<(usize, Vec<i64>, i64)>) -> Combination {
        let numbered = entries.into_iter().map(|(sample, place, value)| {
            let next = self.equations.len() as u32;
            (*self.equations.entry((sample, place)).or_insert(next), value)
        });
        fold(numbered, |equation| equation)
    }

    /// The loops that can be made, and that differ in what they do.
    fn columns(&mut self, candidates: Vec<Loop>, meter: &mut Meter<'_>) -> Option<Vec<Column>> {
        let (mut columns, mut seen) = (Vec::new(), BTreeSet::from([Vec::new()]));
        for own in candidates {
            let each = self.sizes.iter().map(|(q, size)| own.played(size, q));
            let Some(each) = each.collect::<Option<Vec<_>>>() else { continue };
            let moves: i64 = each.iter().flatten().map(|(_, times)| times).sum();
            let entries = each.into_iter().enumerate().flat_map(|(sample, steps)| {
                let scaled = move |(changes, times): (Vec<_>, i64)| {
                    changes.into_iter().map(move |(place, add, _)| (sample, place, add * times))
                };
                steps.into_iter().flat_map(scaled)
            });
            let entries = Vec::from_iter(entries);
            meter.spend(100 * (10 + entries.len() as u64)).ok()?;
            let vector = self.vector(entries);
            if seen.insert(vector.clone()) {
                columns.push(Column { own, vector, moves });
            }
        }
        Some(columns)
    }

    /// Values that all cells may come to: a little above the least that fractions of loops could reach.
    fn levels(&mut self, columns: &[Column], meter: &mut Meter<'_>) -> Option<Vec<Form>> {
        if let Some(modulus) = self.puzzle.domain.modulus {
            return Some((0..modulus.min(12)).map(Form::number).collect());
        }
        let varying =
            (0..).zip(&self.class.0).filter(|(_, (_, step))| *step > 0).map(|(q, _)| Form::variable(q));
        let parts = Vec::from_iter([Form::number(1)].into_iter().chain(varying));
        let (mut variables, target) = (Vec::new(), self.target(&[Form::default()])?);
        for part in &parts {
            let taken =
                self.target(std::slice::from_ref(part))?.into_iter().map(|(row, value)| (row, -value));
            variables.push((fold(taken.chain(target.clone()), |row| row), 0.0, [-MOST_TIMES, MOST_TIMES]));
        }
        variables.extend(
            columns.iter().map(|column| (column.vector.clone(), column.moves as f64, [0.0, MOST_TIMES])),
        );
        let point = whole::relaxed(&variables, &target, meter)?;
        let least = Form::sum(point.iter().map(|value| (value - 1e-4).ceil() as i64).zip(&parts)).ok()?;
        let steeper = least.plus(1, parts.last()?).ok()?;
        Some(
            [0, 1, 2, 3]
                .into_iter()
                .flat_map(|more| [least.less(-more), steeper.less(-more)])
                .flatten()
                .collect(),
        )
    }

    /// What the goal leaves open: a level, or a cell that is first, in the middle or last.
    fn ends(&mut self, columns: &[Column], meter: &mut Meter<'_>) -> Vec<Vec<Form>> {
        match self.puzzle.goal {
            Target::Equal => {
                return self.levels(columns, meter).into_iter().flatten().map(|level| vec![level]).collect();
            }
            Target::One { place: None, .. } => {}
            _ => return vec![Vec::new()],
        }
        let lasts =
            Vec::from_iter(self.puzzle.sides.iter().flat_map(|side| side.at(&self.class.letters())?.less(1)));
        let half = |last: &Form| Form {
            terms: last.terms.iter().map(|&(q, times)| (q, times / 2)).filter(|term| term.1 != 0).collect(),
            constant: last.constant / 2,
        };
        let mut ends = vec![vec![Form::default(); lasts.len()], lasts.iter().map(half).collect(), lasts];
        ends.truncate(if self.puzzle.layout == Layout::Ring { 1 } else { 3 });
        ends.dedup();
        ends
    }

    /// The goal less the start.
    fn target(&mut self, end: &[Form]) -> Option<Combination> {
        let mut entries = Vec::new();
        for (sample, (q, size)) in self.sizes.iter().enumerate() {
            let end: Vec<i64> = end.iter().map(|sum| sum.value(q, &[]).ok()).collect::<Option<_>>()?;
            let goal = super::goal(size, &end)?;
            let start =
                size.painted(&self.puzzle.start).ok()?.into_iter().map(|(place, value)| (place, -value));
            entries.extend(goal.into_iter().chain(start).map(|(place, value)| (sample, place, value)));
        }
        entries.iter().all(|(.., value)| value.unsigned_abs() < 1 << 20).then(|| self.vector(entries))
    }

    /// The recipe for the first end that has one.
    fn first_recipe(&mut self, columns: &[Column], meter: &mut Meter<'_>) -> Option<Recipe> {
        let ends = self.ends(columns, meter).into_iter();
        let aims = Vec::from_iter(ends.filter_map(|end| Some((self.target(&end)?, end))));
        if aims.is_empty() {
            return None;
        }
        let vectors = Vec::from_iter(columns.iter().map(|column| column.vector.clone()));
        // Without a solution modulo 24 there is none at all, which branching would take long to see.
        let modulus =
            self.puzzle.domain.modulus.map_or(Some(24), |modulus| (modulus < 1 << 20).then_some(modulus))?;
        let echelon = Echelon::of(self.equations.len(), modulus, &vectors, meter).ok()?;
        aims.into_iter().find_map(|(target, end)| self.recipe(columns, &echelon, &target, end, meter))
    }

    fn recipe(
        &self,
        columns: &[Column],
        echelon: &Echelon,
        target: &Combination,
        end: Vec<Form>,
        meter: &mut Meter<'_>,
    ) -> Option<Recipe> {
        let modular = echelon.solve(target, meter).ok()?.ok()?;
        let loops = match self.puzzle.domain.modulus {
            Some(_) => self.ordered(merged(columns, &modular)?, meter).ok()?,
            None => self.playable(columns, target, meter)?,
        };
        let recipe = Recipe { class: self.class.clone(), loops, end: end.into_iter().map(Linear).collect() };
        meter.spend(20_000_000).ok()?;
        reaches(self.puzzle, &recipe, &mut Effort::of(40_000_000)).ok().map(|()| recipe)
    }

    /// Loops that add up to a target, in an order that can be played.
    fn playable(&self, columns: &[Column], target: &Combination, meter: &mut Meter<'_>) -> Option<Vec<Loop>> {
        let cost = |column: &Column| 1.0 + COST_OF_A_MOVE * column.moves as f64;
        let all = Vec::from_iter(
            columns.iter().map(|column| (column.vector.clone(), cost(column), [0.0, MOST_TIMES])),
        );
        for taken in whole::sparse(&all, target, meter)? {
            if let Ok(loops) = self.ordered(merged(columns, &taken)?, meter) {
                return Some(loops);
            }
        }
        // Loops that no order can play are left out, one more each time.
        let mut pending = VecDeque::from([all]);
        for _ in 0..MOST_TRIES {
            let variables = pending.pop_front()?;
            let Some(taken) = whole::point(&variables, target, meter) else { continue };
            let stuck = match self.ordered(merged(columns, &taken)?, meter) {
                Ok(loops) => return Some(loops),
                Err(stuck) => stuck,
            };
            for stuck in stuck {
                let mut fewer = variables.clone();
                let alike = fewer.iter_mut().zip(columns).filter(|(_, column)| is_alike(&column.own, &stuck));
                alike.for_each(|((.., range), _)| *range = [0.0; 2]);
                pending.push_back(fewer);
            }
        }
        None
    }

    /// The loops in an order that can be played at each size, each in one direction or the other; or those that are left.
    fn ordered(&self, mut left: Vec<Loop>, meter: &mut Meter<'_>) -> Result<Vec<Loop>, Vec<Loop>> {
        let mut positions =
            Vec::from_iter(self.sizes.iter().flat_map(|(_, size)| size.painted(&self.puzzle.start)));
        let mut order = Vec::new();
        while !left.is_empty() {
            let ways = left.iter().enumerate().flat_map(|(place, own)| {
                let back =
                    (own.counts.len() == 1).then(|| loops::reversed(own, self.class.0.len())).flatten();
                [own.clone()].into_iter().chain(back).map(move |way| (place, way))
            });
            let after = |way: &Loop| {
                let each = self
                    .sizes
                    .iter()
                    .zip(positions.clone())
                    .map(|((q, size), cells)| way.after(size, q, cells));
                each.collect::<Option<Vec<_>>>()
            };
            let next = ways
                .take_while(|_| meter.spend(100_000).is_ok())
                .find_map(|(place, way)| Some((place, after(&way)?, way)));
            let Some((place, after, way)) = next else { return Err(left) };
            left.remove(place);
            order.push(way);
            positions = after;
        }
        Ok(order)
    }
}

/// Whether two loops differ only in how often they make their move.
fn is_alike(one: &Loop, other: &Loop) -> bool {
    (one.kind, &one.counts, &one.binders) == (other.kind, &other.counts, &other.binders)
}

/// The loops that some multiples of columns come to.
fn merged(columns: &[Column], taken: &Combination) -> Option<Vec<Loop>> {
    let mut loops = Vec::<Loop>::new();
    for &(column, multiple) in taken {
        let own = &columns[column as usize].own;
        match loops.iter_mut().find(|other| is_alike(own, other)) {
            Some(other) => other.times.0 = other.times.0.plus(multiple, &own.times.0).ok()?,
            None => loops.push(Loop { times: Linear(own.times.0.times(multiple).ok()?), ..own.clone() }),
        }
    }
    Some(loops)
}
