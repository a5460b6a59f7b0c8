//! Weights that repeat: the area, the colourings that books use, and last any from the lattice of a torus.

use std::cell::OnceCell;

use impasse_algo::Budget;
use impasse_algo::separation::{Combination, Invariants, clutter, fold};
use impasse_check::theorem::Totals;
use impasse_puzzle::Cell;
use impasse_puzzle::moves::Effort;
use impasse_puzzle::theorem::{Colouring, Formula, Question, Tilings};
use num_integer::Integer;

use super::sample::Board;
use super::{Reason, lemmas};
use crate::describe::Vocabulary;

/// The longest side of a pattern, the longest period, and the most classes of the letters' remainders.
const LONGEST_SIDE: usize = 12;
const LONGEST_PERIOD: u32 = 120;
const MOST_CLASSES: usize = 50_000;
/// The steps that may go into the lattice of one torus.
const EFFORT: u64 = 30_000_000;

type Cells = Vec<Vec<i32>>;

/// Weights that every piece respects.
struct Candidate {
    colouring: Colouring,
    totals: Totals,
}

/// The pieces, or their pairs.
struct Shapes {
    notches: Option<Vec<Cell>>,
    shapes: Vec<Vec<Cell>>,
    usual: OnceCell<Vec<Candidate>>,
    lattices: OnceCell<Vec<(usize, Invariants)>>,
}

pub(super) struct Colourings<'a> {
    tilings: &'a Tilings,
    letters: usize,
    budget: &'a Budget,
    pieces: Shapes,
    pairs: OnceCell<Option<Shapes>>,
}

impl Shapes {
    fn new(notches: Option<Vec<Cell>>, shapes: Vec<Vec<Cell>>) -> Self {
        Self { notches, shapes, usual: OnceCell::new(), lattices: OnceCell::new() }
    }

    fn longest_side(&self) -> usize {
        self.shapes.iter().map(Vec::len).max().map_or(0, |size| (2 * size).min(LONGEST_SIDE))
    }

    /// Every placement on a torus, as its places.
    fn placements(&self, [rows, columns]: [usize; 2]) -> impl Iterator<Item = impl Iterator<Item = usize>> {
        self.shapes.iter().flat_map(move |shape| {
            (0..rows * columns).map(move |corner| {
                shape.iter().map(move |cell| {
                    (corner / columns + cell.row as usize) % rows * columns
                        + (corner + cell.column as usize) % columns
                })
            })
        })
    }
}

impl<'a> Colourings<'a> {
    pub fn new(question: &Question, tilings: &'a Tilings, budget: &'a Budget) -> Self {
        Self {
            tilings,
            letters: question.letters.len(),
            budget,
            pieces: Shapes::new(None, tilings.shapes()),
            pairs: OnceCell::new(),
        }
    }

    pub fn area(&self, board: &Board) -> Option<(Reason, Formula)> {
        self.area_of(&self.pieces, board)
    }

    fn area_of(&self, shapes: &Shapes, board: &Board) -> Option<(Reason, Formula)> {
        let divisor = shapes.shapes.iter().fold(0, |divisor, shape| shape.len().gcd(&divisor)) as u32;
        if (board.size[0] * board.size[1] - board.holes.len() as u32).is_multiple_of(divisor) {
            return None;
        }
        self.reason(&self.candidate(shapes, &vec![vec![1]], 0, divisor)?)
    }

    pub fn simple(&self, board: &Board, others: &[&Board]) -> Option<(Reason, Formula)> {
        self.best_usual(&self.pieces, board, others)
    }

    pub fn of_pairs(&self, board: &Board, others: &[&Board]) -> Option<(Reason, Formula)> {
        let pairs = self.pairs()?;
        self.area_of(pairs, board).or_else(|| self.best_usual(pairs, board, others))
    }

    fn pairs(&self) -> Option<&Shapes> {
        self.pairs
            .get_or_init(|| {
                lemmas::notches(self.tilings).map(|(notches, pairs)| Shapes::new(Some(notches), pairs))
            })
            .as_ref()
    }

    /// Of the usual colourings that rule out a board, the first that does the work of all those. If none does, the
    /// one of the shortest period that rules out the most others.
    fn best_usual(&self, shapes: &Shapes, board: &Board, others: &[&Board]) -> Option<(Reason, Formula)> {
        let usual = shapes.usual.get_or_init(|| {
            usual(shapes.longest_side()).iter().filter_map(|cells| self.respected(shapes, cells)).collect()
        });
        let serving = usual.iter().filter(|candidate| self.rules_out(candidate, &board.values));
        let within_reach = others
            .iter()
            .filter(|other| usual.iter().any(|candidate| self.rules_out(candidate, &other.values)));
        let within_reach: Vec<&&Board> = within_reach.collect();
        let missed = |candidate: &Candidate| {
            within_reach.iter().filter(|other| !self.rules_out(candidate, &other.values)).count()
        };
        let best = serving.min_by_key(|candidate| match missed(candidate) {
            0 => (0, 0),
            missed => (candidate.colouring.period, missed),
        });
        self.reason(best?)
    }

    /// Any weights on a small torus, for a board too wide for its trouble to be that of a strip.
    pub fn on_a_torus(&self, board: &Board) -> Option<(Reason, Formula)> {
        let reach = self.pieces.shapes.iter().flatten().map(|cell| cell.row.max(cell.column) + 1).max()?;
        if board.size.iter().any(|&side| side < reach + 3) {
            return None;
        }
        let shapes = self.pairs().unwrap_or(&self.pieces);
        let meter = || self.budget.meter("looking for weights").limited(EFFORT);
        let lattice = |side: usize| {
            let placements = shapes
                .placements([side; 2])
                .map(|places| fold(places.map(|place| (place as u32, 1)), |place| place));
            Some((side, Invariants::of(side * side, &Vec::from_iter(placements), &mut meter()).ok()?))
        };
        shapes
            .lattices
            .get_or_init(|| (2..=shapes.longest_side()).filter_map(lattice).collect())
            .iter()
            .find_map(|(side, invariants)| {
                let place = |cell: Cell| cell.row % *side as u32 * *side as u32 + cell.column % *side as u32;
                let cells = (0..board.size[0])
                    .flat_map(|row| (0..board.size[1]).map(move |column| Cell::new(row, column)));
                let target: Combination = fold(
                    cells.filter(|cell| !board.holes.contains(cell)).map(|cell| (place(cell), 1)),
                    |place| place,
                );
                invariants.moduli(&target, 16).into_iter().find_map(|modulus| {
                    let weights = invariants
                        .modulo(modulus)
                        .simplest(std::slice::from_ref(&target), clutter, &mut meter())
                        .ok()??;
                    let weights: Vec<i32> =
                        weights.into_iter().map(|weight| weight.try_into().ok()).collect::<Option<_>>()?;
                    let candidate = self.candidate(
                        shapes,
                        &weights.chunks(*side).map(<[i32]>::to_vec).collect(),
                        0,
                        modulus.try_into().ok()?,
                    )?;
                    self.rules_out(&candidate, &board.values).then(|| self.reason(&candidate))?
                })
            })
    }

    /// Weights, with the most that can be said of what each piece covers, unless that is nothing.
    fn respected(&self, shapes: &Shapes, cells: &Cells) -> Option<Candidate> {
        let flat = cells.concat();
        let mut sums = shapes
            .placements([cells.len(), cells[0].len()])
            .map(|places| places.map(|place| flat[place]).sum::<i32>())
            .peekable();
        let are_alike = shapes.shapes.iter().all(|shape| shape.len() == shapes.shapes[0].len());
        let first = if are_alike { *sums.peek()? } else { 0 };
        let modulus = sums
            .try_fold(0, |modulus, sum| Some((sum - first).gcd(&modulus)).filter(|&modulus| modulus != 1))?;
        let moduli = if modulus == 0 {
            vec![0]
        } else {
            (2..=modulus).rev().filter(|part| modulus % part == 0).collect()
        };
        moduli.into_iter().find_map(|modulus| {
            self.candidate(shapes, cells, first.checked_rem_euclid(modulus).unwrap_or(first), modulus as u32)
        })
    }

    fn candidate(&self, shapes: &Shapes, cells: &Cells, each: i32, modulus: u32) -> Option<Candidate> {
        let notches = shapes.notches.clone();
        let mut colouring = Colouring {
            notches,
            cells: cells.clone(),
            each,
            modulus,
            period: 0,
            rules_out: Formula::constant(false),
        };
        let totals = Totals::of(&colouring, &shapes.shapes, &mut Effort::default()).ok()?;
        let mut periods = (1..=LONGEST_PERIOD)
            .take_while(|&period| (period as usize).pow(self.letters as u32) <= MOST_CLASSES);
        colouring.period = periods.find(|&period| totals.has_period(period))?;
        Some(Candidate { colouring, totals })
    }

    fn rules_out(&self, candidate: &Candidate, values: &[i64]) -> bool {
        candidate.totals.fit(self.tilings, values, candidate.colouring.period) == Ok(false)
    }

    /// The weights, with all the remainders that they rule out.
    fn reason(&self, candidate: &Candidate) -> Option<(Reason, Formula)> {
        let period = candidate.colouring.period as usize;
        let class = |number: usize| {
            Vec::from_iter(
                (0..self.letters as u32).map(|letter| (number / period.pow(letter) % period) as i64),
            )
        };
        let classes: Vec<Vec<i64>> = (0..period.pow(self.letters as u32)).map(class).collect();
        let ruled_out: Vec<bool> = classes.iter().map(|values| self.rules_out(candidate, values)).collect();
        let vocabulary = Vocabulary::periodic(self.tilings, self.letters, period as u32);
        let rules_out = Formula::any(vocabulary.describe(&classes, &ruled_out, &ruled_out)?);
        Some((
            Reason::Weights(Colouring { rules_out: rules_out.clone(), ..candidate.colouring.clone() }),
            rules_out,
        ))
    }
}

/// The colourings that books use, the plainest first: stripes, diagonals, dots, blocks and lattices of lines,
/// in two colours and then with a weight of -1 too.
fn usual(longest_side: usize) -> Vec<Cells> {
    let table = |[rows, columns]: [usize; 2], weight: &dyn Fn(usize, usize) -> i32| -> Cells {
        (0..rows).map(|row| (0..columns).map(|column| weight(row, column)).collect()).collect()
    };
    let (mut plain, mut signed) = (Vec::new(), Vec::new());
    for side in 2..=longest_side {
        let last = move |line: usize| i32::from(line % side == side - 1);
        let half = move |line: usize| i32::from(2 * line >= side);
        let ends = move |line: usize| i32::from(line == 0) - last(line);
        plain.extend([
            table([side; 2], &|row, column| last(row + column)),
            table([side, 1], &|row, _| last(row)),
            table([1, side], &|_, column| last(column)),
            table([side; 2], &|row, column| last(row + side - 1 - column)),
            table([side; 2], &|row, column| last(row) * last(column)),
            table([side; 2], &|row, column| last(row) ^ last(column)),
            table([side; 2], &|row, column| half(row) ^ half(column)),
        ]);
        signed.extend([
            table([side; 2], &|row, column| last(row) + last(column)),
            table([side, 1], &|row, _| ends(row)),
            table([1, side], &|_, column| ends(column)),
        ]);
        for other in 2..=longest_side {
            let other_ends = move |line: usize| i32::from(line == 0) - i32::from(line == other - 1);
            signed.push(table([side, other], &|row, column| ends(row) * other_ends(column)));
        }
    }
    [plain, signed].concat()
}
