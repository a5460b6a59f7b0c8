//! Weights that every placement respects and the board breaks, as simple as can be found.
//!
//! The cells are folded into classes that share a weight: few classes that repeat, then the orbits of
//! the board's symmetries, then none. The last is complete: if it fails, no weights exist. Of the
//! weightings found, the one that is easiest to teach is kept.

mod fold;
mod system;
mod two_colours;

use std::ops::RangeInclusive;

use impasse_algo::{Budget, Stopped};
use impasse_puzzle::grid::Grid;
use impasse_puzzle::tile::{Puzzle, Weights};
use impasse_puzzle::{Board, Cell};

use fold::Fold;
use system::{Folded, Weighting};

/// The most cells, summed over all placements, of a board that is weighed cell by cell.
const MAX_WHOLE: usize = 600_000;
/// From this area on, repeating weights are sought as if every placement in the plane were allowed.
const SPACIOUS: usize = 600;

/// The area; a cell that nothing covers; a piece that must be used and fits nowhere.
pub(super) fn at_a_glance(puzzle: &Puzzle, budget: &Budget) -> Result<Option<Weights>, Stopped> {
    let board = &puzzle.board;
    let everywhere = Constraints { puzzle, placements: None, is_spacious: true };
    let area = Folded::new(&everywhere, Fold::UNIFORM);
    if let Some(weighting) = area.without_numbering().simplest(budget)? {
        return Ok(Some(weighting.weights(puzzle)));
    }
    let mut is_covered = vec![false; board.places()];
    let mut pieces: Vec<i64> =
        puzzle.pieces.iter().map(|piece| i64::from(piece.count.range().0 > 0)).collect();
    let mut meter = budget.meter("listing placements");
    puzzle.each_placement(|piece, places| {
        pieces[piece] = 0;
        places.iter().for_each(|&place| is_covered[place] = true);
        meter.tick()
    })?;
    let bare = (0..board.places())
        .find(|&place| !is_covered[place] && board.has_index(place))
        .map(|place| board.cell_at(place));
    if bare.is_some() {
        pieces.fill(0);
    } else if !pieces.contains(&1) {
        return Ok(None);
    }
    Ok(Some(Weights {
        modulus: 0,
        cells: on_board(board, |cell| -i64::from(Some(cell) == bare)),
        pieces,
        period: None,
        tally: None,
    }))
}

/// The easiest weights that are the same on all cells of one colour, if there are any.
pub fn of_colours(
    puzzle: &Puzzle,
    colour: impl Fn(Cell) -> u32,
    budget: &Budget,
) -> Result<Option<Weights>, Stopped> {
    let constraints = Constraints { puzzle, placements: None, is_spacious: false };
    let folded = Folded::new(&constraints, Fold::listed(&puzzle.board, colour));
    let found = [folded.simplest(budget)?, two_colours::simplest(&folded)];
    let mut weights = constraints.easiest(found.into_iter().flatten().collect());
    if let Some(weights) = &mut weights {
        super::tally::add_tally(puzzle, weights, budget);
    }
    Ok(weights)
}

/// A puzzle with the placements that weights must respect.
pub(super) struct Constraints<'a> {
    pub puzzle: &'a Puzzle,
    /// The piece and the cells of each, unless they are too many.
    placements: Option<Vec<(usize, Vec<Cell>)>>,
    /// Whether repeating weights must be respected by every placement in the plane, which is quicker.
    is_spacious: bool,
}

impl<'a> Constraints<'a> {
    pub fn of(puzzle: &'a Puzzle) -> Self {
        let board = &puzzle.board;
        let (mut placements, mut listed) = (Vec::new(), 0);
        let whole = puzzle.each_placement(|piece, places| {
            placements.push((piece, places.iter().map(|&place| board.cell_at(place)).collect()));
            listed += places.len();
            if listed <= MAX_WHOLE { Ok(()) } else { Err(()) }
        });
        let is_large =
            whole.is_err() || (board.area() >= SPACIOUS && board.rows().min(board.columns()) >= 12);
        let is_spacious = is_large && board.grid() == Grid::Square;
        Self { puzzle, placements: whole.ok().map(|()| placements), is_spacious }
    }

    /// The same with only some placements, by their numbers in the order of [`Puzzle::each_placement`].
    /// What is kept must have the puzzle's symmetries.
    pub fn keeping(&self, keep: impl Fn(usize) -> bool) -> Self {
        let kept = |all: &Vec<_>| {
            (0..all.len()).filter(|&number| keep(number)).map(|number| Clone::clone(&all[number])).collect()
        };
        Self { puzzle: self.puzzle, placements: self.placements.as_ref().map(kept), is_spacious: false }
    }

    pub fn is_weighed_whole(&self) -> bool {
        self.placements.is_some()
    }

    /// The first colouring in two colours whose pattern has so many cells.
    pub fn two_colours(
        &self,
        sizes: RangeInclusive<u32>,
        budget: &Budget,
    ) -> Result<Option<Weights>, Stopped> {
        for size in sizes {
            let mut found = Vec::new();
            for fold in Fold::small(&self.puzzle.board, size) {
                budget.check()?;
                found.extend(two_colours::simplest(&Folded::new(self, fold)));
            }
            if let Some(best) = self.easiest(found) {
                return Ok(Some(best));
            }
        }
        Ok(None)
    }

    /// The easiest few of the colourings in two colours whose pattern is small.
    pub fn small_colourings(&self) -> Vec<Weights> {
        const MOST: usize = 48;
        let mut found = Vec::new();
        for fold in (2..=6).flat_map(|size| Fold::small(&self.puzzle.board, size)) {
            two_colours::each(&Folded::new(self, fold), |weighting| found.push(weighting));
        }
        found.sort_by_key(Weighting::difficulty);
        found.into_iter().take(MOST).map(|weighting| weighting.weights(self.puzzle)).collect()
    }

    /// The easiest weights that repeat, in the whole board or inside a border.
    pub fn patterned(&self, budget: &Budget) -> Result<Option<Weights>, Stopped> {
        Ok(self.easiest(self.patterns(budget)?))
    }

    /// Whether there are any weights at all.
    pub fn has_weights(&self, budget: &Budget) -> Result<bool, Stopped> {
        // The average of an inequality's mirror images is one too.
        Ok(self.is_weighed_whole()
            && (Folded::new(self, Fold::each_cell(self.puzzle)).has_congruence(budget)?
                || Folded::new(self, Fold::symmetric(self.puzzle)).inequality(budget)?.is_some()))
    }

    /// The easiest weights that are found. On a board that is weighed whole there are none otherwise.
    pub fn simplest(&self, budget: &Budget) -> Result<Option<Weights>, Stopped> {
        /// Up to this area, weights with less symmetry than the board are tried too, for fewer colours.
        const UNFOLDED: usize = 200;
        if !self.is_weighed_whole() {
            return Ok(None);
        }
        let (symmetric, whole) = (
            Folded::new(self, Fold::symmetric(self.puzzle)),
            Folded::new(self, Fold::each_cell(self.puzzle)),
        );
        let mut found = Vec::from_iter(symmetric.inequality(budget)?);
        let is_inequality = !found.is_empty();
        found.extend(whole.congruence(budget)?);
        if found.is_empty() {
            return Ok(None);
        }
        // From here on there is a proof, so the end of the time only ends the search for a better one.
        let mut improve = || -> Result<(), Stopped> {
            found.extend(two_colours::simplest(&symmetric));
            found.extend(symmetric.congruence(budget)?);
            found.extend(self.patterns(budget)?);
            if whole.classes() <= UNFOLDED && !found.iter().any(Weighting::is_two_coloured) {
                for fold in Fold::partly_symmetric(self.puzzle) {
                    let folded = Folded::new(self, fold);
                    found.extend(two_colours::simplest(&folded));
                    found.extend(if is_inequality {
                        folded.simplest(budget)?
                    } else {
                        folded.congruence(budget)?
                    });
                }
                if is_inequality && symmetric.classes() < whole.classes() {
                    found.extend(whole.inequality(budget)?);
                }
            }
            Ok(())
        };
        improve().ok();
        Ok(self.easiest(found))
    }

    fn patterns(&self, budget: &Budget) -> Result<Vec<Weighting>, Stopped> {
        /// How many folds that have weights are compared.
        const ENOUGH: usize = 4;
        let mut found = Vec::new();
        let has_border = self.is_weighed_whole() && self.puzzle.board.sides()[0] == 1;
        let bordered = if has_border { Fold::bordered(&self.puzzle.board).collect() } else { Vec::new() };
        for folds in [Fold::for_pieces(self.puzzle), bordered] {
            let mut fruitful = 0;
            for fold in folds {
                let folded = Folded::new(self, fold);
                if let Some(weighting) = folded.simplest(budget)? {
                    found.extend([Some(weighting), two_colours::simplest(&folded)].into_iter().flatten());
                    fruitful += 1;
                }
                if fruitful == ENOUGH || found.iter().any(Weighting::is_two_coloured) {
                    break;
                }
            }
        }
        Ok(found)
    }

    fn easiest(&self, found: Vec<Weighting>) -> Option<Weights> {
        found.into_iter().min_by_key(Weighting::difficulty).map(|weighting| weighting.weights(self.puzzle))
    }
}

/// Rows of weights, with none off the board.
pub(super) fn on_board(board: &Board, weight: impl Fn(Cell) -> i64) -> Vec<Vec<Option<i64>>> {
    let row = |row: u32| (0..board.columns()).map(move |column| Cell::new(row, column));
    (0..board.rows())
        .map(|number| row(number).map(|cell| board.contains(cell).then(|| weight(cell))).collect())
        .collect()
}

/// Whether one placement covers what the weights promise for its piece.
pub(super) fn respects(weights: &Weights, piece: usize, cells: &[Cell]) -> bool {
    let surplus = cells.iter().map(|&cell| i128::from(weights.of(cell))).sum::<i128>()
        - i128::from(weights.pieces[piece]);
    if weights.modulus == 0 { surplus >= 0 } else { surplus % i128::from(weights.modulus) == 0 }
}

/// Whether the pieces surely cannot cover this total.
pub(super) fn breaks(puzzle: &Puzzle, weights: &Weights, total: i128) -> bool {
    let ends = puzzle.pieces.iter().zip(&weights.pieces).map(|(piece, &value)| {
        let (least, most) = piece.count.range();
        (i128::from(value), [least, most].map(|copies| i128::from(copies) * i128::from(value)))
    });
    if weights.modulus == 0 {
        return total < ends.map(|(_, [one, other])| one.min(other)).sum();
    }
    let optional = ends.clone().filter(|(_, [one, other])| one != other);
    let modulus =
        optional.fold(i128::from(weights.modulus), |modulus, (value, _)| num_integer::gcd(modulus, value));
    (total - ends.map(|(_, [least, _])| least).sum::<i128>()) % modulus != 0
}
