//! A folded puzzle as a question for [`impasse_algo::separation`].
//!
//! The variables are the weights of the classes and the values of the pieces. Where the area fixes how
//! many unlimited pieces there are in all, they get a value too: "each covers an odd number" is
//! simpler than the same argument with every value 0. A constant is taken off each cell at the end, to
//! bring that value to 0 as the certificate needs.

use std::convert::Infallible;

use impasse_algo::separation::{self, Combination, Invariants, clutter, fold};
use impasse_algo::{Budget, Stopped};
use impasse_puzzle::Cell;
use impasse_puzzle::tile::{Count, Piece, Puzzle, Weights};
use num_integer::Integer;
use rustc_hash::FxHashSet;

use super::{Constraints, Fold, on_board};

/// The most choices of counts that a congruence is made to break one by one.
const MAX_CHOICES: usize = 128;
/// The most steps for one lattice.
const LATTICE_EFFORT: u64 = 1_500_000_000;

/// Weights on classes, in the form of a certificate.
#[derive(Debug, Clone)]
pub(super) struct Weighting {
    fold: Fold,
    modulus: i64,
    classes: Vec<i64>,
    pieces: Vec<i64>,
    /// How many cells have each weight, the commonest first.
    colours: Vec<(i64, i64)>,
    /// Whether each piece always covers just its value.
    is_exact: bool,
    /// Whether it is one of the few-coloured patterns of a solid, which have no period in rows and columns.
    is_regular: bool,
}

impl Weighting {
    pub fn weights(self, puzzle: &Puzzle) -> Weights {
        let board = &puzzle.board;
        let cells = on_board(board, |cell| self.classes[self.fold.class(cell) as usize]);
        let period =
            self.fold.period().filter(|&[rows, columns]| rows < board.rows() || columns < board.columns());
        Weights { modulus: self.modulus as u64, cells, pieces: self.pieces, period, tally: None }
    }

    pub fn is_two_coloured(&self) -> bool {
        self.colours.len() <= 2
    }

    /// How much a reader must take in: colours, the size of the numbers, and the pattern or the cells
    /// that stand out.
    pub fn difficulty(&self) -> (i64, i64) {
        let background = self.colours[0].1;
        let step = self
            .colours
            .iter()
            .fold(self.modulus, |step, (_, weight)| step.gcd(&(weight - background)))
            .max(1);
        let size = match self.modulus {
            0 => {
                self.colours.iter().map(|(_, weight)| (weight - background).abs()).max().unwrap_or(0) / step
                    + 2
            }
            modulus => modulus / step,
        };
        let marked: i64 = self.colours[1..].iter().map(|(cells, _)| cells).sum();
        let standing_out = self.classes.iter().filter(|&&weight| weight != background).count().min(60) as i64;
        let pattern = if self.fold.period().is_some() || self.is_regular {
            self.fold.classes().into()
        } else {
            12 + standing_out + marked.min(60) / 4
        };
        let numbers =
            if self.is_exact && size <= 3 { 0 } else { 4 * i64::from(size.max(1).ilog2()) + size.min(8) };
        (24 * self.colours.len() as i64 + numbers + pattern, marked)
    }
}

/// The placements of a puzzle as the classes that they cover.
#[derive(Clone)]
pub(super) struct Folded<'a> {
    pub puzzle: &'a Puzzle,
    fold: Fold,
    /// The cells in each class.
    pub sizes: Vec<i64>,
    /// Each different piece and combination of classes.
    pub rows: Vec<(usize, Combination)>,
    /// The size and the total number of the unlimited pieces, where the area fixes it.
    numbering: Option<(i64, i64)>,
}

impl<'a> Folded<'a> {
    pub fn new(constraints: &Constraints<'a>, fold: Fold) -> Self {
        let puzzle = constraints.puzzle;
        let mut seen = FxHashSet::default();
        let mut rows = Vec::new();
        let mut add = |piece: usize, cells: &[Cell], [down, right]: [u32; 2]| {
            let classes =
                cells.iter().map(|cell| (fold.class(Cell::new(cell.row + down, cell.column + right)), 1));
            let row = (piece, separation::fold(classes, |class| class));
            if !seen.contains(&row) {
                seen.insert(row.clone());
                rows.push(row);
            }
        };
        match (&fold, &constraints.placements) {
            (&Fold::Repeating { rows, columns, .. }, _) if constraints.is_spacious => {
                for (number, piece) in puzzle.pieces.iter().enumerate() {
                    for cells in piece.orientations(puzzle.turns) {
                        (0..rows * columns)
                            .for_each(|place| add(number, &cells, [place / columns, place % columns]));
                    }
                }
            }
            (_, Some(placements)) => placements.iter().for_each(|(piece, cells)| add(*piece, cells, [0, 0])),
            (_, None) => {
                let Ok(()) = puzzle.each_placement(|piece, places| {
                    let cells: Vec<Cell> = places.iter().map(|&place| puzzle.board.cell_at(place)).collect();
                    add(piece, &cells, [0, 0]);
                    Ok::<(), Infallible>(())
                });
            }
        }
        Self { puzzle, sizes: fold.sizes(&puzzle.board), fold, rows, numbering: numbering(puzzle) }
    }

    pub fn without_numbering(self) -> Self {
        Self { numbering: None, ..self }
    }

    pub fn classes(&self) -> usize {
        self.sizes.len()
    }

    /// The variable for a piece's value; the unlimited pieces share the last, if they have one.
    fn value_of(&self, piece: usize) -> Option<u32> {
        let slot = if self.puzzle.pieces[piece].count == Count::Any {
            self.numbering.map(|_| self.puzzle.pieces.len())?
        } else {
            piece
        };
        Some((self.classes() + slot) as u32)
    }

    fn variables(&self) -> usize {
        self.classes() + self.puzzle.pieces.len() + 1
    }

    /// Each placement's total less its piece's value.
    fn surpluses(&self) -> Vec<Combination> {
        let surplus = |(piece, row): &(usize, Combination)| {
            row.iter().copied().chain(self.value_of(*piece).map(|value| (value, -1))).collect()
        };
        self.rows.iter().map(surplus).collect()
    }

    /// The board's total less the values of the least copies allowed.
    fn target(&self) -> Combination {
        let least = self
            .puzzle
            .pieces
            .iter()
            .enumerate()
            .map(|(number, piece)| (number, piece.count.range().0.into()));
        let copies = least.chain(self.numbering.map(|(_, copies)| (self.puzzle.pieces.len(), copies)));
        let values = copies.map(|(slot, copies): (usize, i64)| ((self.classes() + slot) as u32, -copies));
        fold((0..).zip(self.sizes.iter().copied()).chain(values), |variable| variable)
    }

    /// The value of each piece that has a range, with the copies that it may have beyond its least.
    fn ranges(&self) -> impl Iterator<Item = (u32, i64)> + '_ {
        self.puzzle.pieces.iter().enumerate().filter_map(|(number, piece)| {
            let (least, most) = piece.count.limits().filter(|(least, most)| least < most)?;
            Some((self.value_of(number)?, i64::from(most - least)))
        })
    }

    /// The easier of a congruence and an inequality.
    pub fn simplest(&self, budget: &Budget) -> Result<Option<Weighting>, Stopped> {
        Ok([self.congruence(budget)?, self.inequality(budget)?]
            .into_iter()
            .flatten()
            .min_by_key(Weighting::difficulty))
    }

    /// The invariants, and a target for each choice of counts. A piece with a long range must have the
    /// value 0 instead.
    fn lattice(&self, budget: &Budget) -> Result<Option<(Invariants, Vec<Combination>)>, Stopped> {
        let (mut generators, mut targets) = (self.surpluses(), vec![self.target()]);
        for (value, more) in self.ranges() {
            if targets.len() * (more as usize + 1) > MAX_CHOICES {
                generators.push(vec![(value, 1)]);
            } else {
                let choices = targets.iter().flat_map(|target| {
                    (0..=more).map(move |copies| [target.as_slice(), &[(value, -copies)]].concat())
                });
                targets = choices.collect();
            }
        }
        let mut meter = budget.meter("finding weights modulo a number").limited(LATTICE_EFFORT);
        let Ok(invariants) = Invariants::of(self.variables(), &generators, &mut meter) else {
            return budget.check().map(|()| None);
        };
        Ok(targets
            .iter()
            .all(|target| !invariants.moduli(target, 0).is_empty())
            .then_some((invariants, targets)))
    }

    pub fn has_congruence(&self, budget: &Budget) -> Result<bool, Stopped> {
        Ok(self.lattice(budget)?.is_some())
    }

    /// Weights under which each piece always covers its value, exactly or modulo a number.
    pub fn congruence(&self, budget: &Budget) -> Result<Option<Weighting>, Stopped> {
        const SMALL: i64 = 16;
        let Some((invariants, targets)) = self.lattice(budget)? else { return Ok(None) };
        let mut moduli = invariants.moduli(&targets[0], SMALL);
        if targets.len() > 1 {
            let least = targets.iter().filter_map(|target| invariants.moduli(target, 0).into_iter().max());
            moduli = (2..=4 * SMALL)
                .chain([least.fold(1, |all: i64, least| {
                    if all < 1 << 30 && least < 1 << 30 { all.lcm(&least.max(1)) } else { all }
                })])
                .collect();
        }
        let mut meter = budget.meter("simplifying the weights");
        let mut found = Vec::new();
        for modulus in moduli {
            let Some(mut weights) =
                invariants.modulo(modulus).simplest(&targets, |weights| self.clutter(weights), &mut meter)?
            else {
                continue;
            };
            if modulus == 0 && separation::value(&targets[0], &weights) > 0 {
                weights.iter_mut().for_each(|weight| *weight = weight.saturating_neg());
            }
            found.extend(self.of_variables(modulus, &weights));
            if found.len() == 4 {
                break;
            }
        }
        Ok(found.into_iter().min_by_key(Weighting::difficulty))
    }

    /// Weights under which each piece covers at least its value.
    pub fn inequality(&self, budget: &Budget) -> Result<Option<Weighting>, Stopped> {
        let (mut rows, mut target, mut variables) = (self.surpluses(), self.target(), self.variables());
        // A piece with a range gets one more variable: the most that a further copy can take off.
        for (value, more) in self.ranges() {
            let loss = variables as u32;
            rows.extend([vec![(loss, 1)], vec![(loss, 1), (value, 1)]]);
            target.push((loss, more.min(self.sizes.iter().sum())));
            if more > self.sizes.iter().sum() {
                rows.push(vec![(loss, -1)]);
            }
            variables += 1;
        }
        let weights =
            separation::inequality(variables, &rows, &[target], |weights| self.clutter(weights), budget)?;
        Ok(weights.and_then(|weights| self.of_variables(0, &weights)))
    }

    fn clutter(&self, weights: &[i64]) -> u64 {
        clutter(&weights[..self.classes()])
    }

    fn of_variables(&self, modulus: i64, weights: &[i64]) -> Option<Weighting> {
        let (scale, offset) =
            self.numbering.map_or((1, 0), |(size, _)| (size, weights[self.variables() - 1]));
        let shifted = |weight: i64, cells: usize| {
            weight.checked_mul(scale)?.checked_sub(offset.checked_mul(cells as i64)?)
        };
        let value = |(number, piece): (usize, &Piece)| {
            self.value_of(number).map_or(Some(0), |value| shifted(weights[value as usize], piece.size()))
        };
        let classes =
            weights[..self.classes()].iter().map(|&weight| shifted(weight, 1)).collect::<Option<_>>()?;
        let pieces = self.puzzle.pieces.iter().enumerate().map(value).collect::<Option<_>>()?;
        Some(self.weighting(modulus.checked_mul(scale)?, classes, pieces))
    }

    /// Puts weights that prove the puzzle impossible in their lowest terms.
    pub fn weighting(&self, mut modulus: i64, mut classes: Vec<i64>, mut pieces: Vec<i64>) -> Weighting {
        let divisor =
            classes.iter().chain(&pieces).fold(modulus, |divisor, weight| divisor.gcd(weight)).max(1);
        modulus /= divisor;
        for weight in classes.iter_mut().chain(&mut pieces) {
            *weight = if modulus == 0 { *weight / divisor } else { (*weight / divisor).rem_euclid(modulus) };
        }
        let mut used: Vec<(i64, i64)> =
            classes.iter().copied().zip(self.sizes.iter().copied()).filter(|&(_, cells)| cells > 0).collect();
        used.sort_unstable();
        let cells_of = |alike: &[(i64, i64)]| (alike.iter().map(|(_, cells)| cells).sum(), alike[0].0);
        let mut colours: Vec<(i64, i64)> = used.chunk_by(|one, next| one.0 == next.0).map(cells_of).collect();
        colours.sort_unstable_by(|one, other| other.cmp(one));
        colours.resize(colours.len().max(1), (0, 0));
        let is_exact = modulus == 0
            && self.rows.iter().all(|(piece, row)| separation::value(row, &classes) == pieces[*piece].into());
        Weighting {
            is_regular: self.puzzle.board.sides()[0] > 1 && self.classes() <= 8,
            fold: self.fold.clone(),
            modulus,
            classes,
            pieces,
            colours,
            is_exact,
        }
    }
}

fn numbering(puzzle: &Puzzle) -> Option<(i64, i64)> {
    let (mut size, mut rest) = (None, puzzle.board.area() as i64);
    for piece in &puzzle.pieces {
        match piece.count {
            Count::Exactly(copies) => rest -= i64::from(copies) * piece.size() as i64,
            Count::Any if *size.get_or_insert(piece.size()) == piece.size() => {}
            Count::Any | Count::Between(..) => return None,
        }
    }
    size.map(|size| size as i64).filter(|size| rest % size == 0).map(|size| (size, rest / size))
}
