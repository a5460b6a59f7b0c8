//! A checked tally, laid out on its board.

use std::collections::BTreeMap;

use impasse_puzzle::Cell;
use impasse_puzzle::tile::{Group, Law, Puzzle, Tally, Weights};

pub(super) struct Marking<'a> {
    /// The number on each place of the board.
    marks: Vec<i16>,
    /// How many cells carry each number.
    pub cells: BTreeMap<i64, i64>,
    pub groups: &'a [Group],
    pub law: Law,
}

impl<'a> Marking<'a> {
    pub fn new(puzzle: &Puzzle, weights: &Weights, tally: &'a Tally) -> Self {
        let marks = weights.marked(&tally.marks);
        let mut cells = BTreeMap::new();
        for (place, &mark) in marks.iter().enumerate() {
            if puzzle.board.has_index(place) {
                *cells.entry(mark.into()).or_default() += 1;
            }
        }
        Self { marks, cells, groups: &tally.groups, law: tally.law }
    }

    /// The number on a place of the board.
    pub fn at(&self, place: usize) -> i64 {
        self.marks[place].into()
    }

    /// The sum of the numbers on some places.
    pub fn under(&self, places: &[usize]) -> i64 {
        places.iter().map(|&place| self.at(place)).sum()
    }

    /// The sum of the numbers on the board.
    pub fn total(&self) -> i64 {
        self.cells.iter().map(|(mark, cells)| mark * cells).sum()
    }

    /// A placement to draw for each piece and each total that it covers, unless they are more than `most`.
    pub fn samples(&self, puzzle: &Puzzle, most: usize) -> Vec<(i64, Vec<Cell>)> {
        let totals: usize = self.groups.iter().map(|group| group.totals.len()).sum();
        if totals > most {
            return Vec::new();
        }
        let mut samples = BTreeMap::new();
        // Where each piece is a group of its own, the search can stop once it has met every total.
        let enough = if self.groups.len() == puzzle.pieces.len() { totals } else { most + 1 };
        let _: Result<(), ()> = puzzle.each_placement(|piece, places| {
            let cells = || places.iter().map(|&place| puzzle.board.cell_at(place)).collect();
            samples.entry((piece, self.under(places))).or_insert_with(cells);
            if samples.len() < enough { Ok(()) } else { Err(()) }
        });
        if samples.len() > most {
            return Vec::new();
        }
        samples.into_iter().map(|((_, total), cells)| (total, cells)).collect()
    }
}
