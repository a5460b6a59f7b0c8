//! An exhaustive search, replayed. The proof only says what to decide in each new position; the checker
//! lists every way to decide it. Any tiling that extends a position takes one of those ways, so if no
//! position met is a tiling, there is none.

use std::slice::Iter;

use impasse_puzzle::tile::{Branch, MAX_STATE_WORDS, MAX_STEPS, Puzzle, Search};
use rustc_hash::FxHashSet;

use super::placements::Placements;
use crate::Rejection;

/// How one piece stands.
struct Supply {
    size: i64,
    least: u32,
    most: u32,
    used: u32,
    /// The bits of a position's key that hold `used`.
    bits: std::ops::Range<usize>,
}

/// Some pieces on the board.
struct Position {
    /// A bit for each covered place, and then the copies used of each piece that has a count.
    key: Vec<u64>,
    supplies: Vec<Supply>,
    /// The bare cells, the area of the copies that must still be used, and of those that still may be.
    bare: i64,
    owed: i64,
    stock: i64,
}

impl Position {
    fn empty(puzzle: &Puzzle) -> Self {
        let mut end = puzzle.board.places();
        let supplies = puzzle.pieces.iter().map(|piece| {
            let ((least, most), start) = (piece.count.range(), end);
            end += piece.count.bits();
            Supply { size: piece.size() as i64, least, most, used: 0, bits: start..end }
        });
        let supplies: Vec<Supply> = supplies.collect();
        let area = |copies: fn(&Supply) -> u32| {
            supplies.iter().map(|supply| supply.size * i64::from(copies(supply))).sum()
        };
        let (owed, stock) = (area(|supply| supply.least), area(|supply| supply.most));
        Self { key: vec![0; puzzle.state_words()], supplies, bare: puzzle.board.area() as i64, owed, stock }
    }

    fn is_covered(&self, place: usize) -> bool {
        self.key.get(place / 64).is_some_and(|word| word >> (place % 64) & 1 == 1)
    }

    fn admits(&self, all: &Placements, placement: u32) -> bool {
        self.supplies.get(all.piece(placement)).is_some_and(|supply| supply.used < supply.most)
            && all.places(placement).iter().all(|&place| !self.is_covered(place as usize))
    }

    /// Puts a placement on the board if `copies` is 1, or takes it off if it is -1.
    fn change(&mut self, all: &Placements, placement: u32, copies: i32) {
        let Some(supply) = self.supplies.get_mut(all.piece(placement)) else { return };
        let (before, after) = (supply.used, supply.used.saturating_add_signed(copies));
        let area = supply.size * i64::from(copies);
        supply.used = after;
        self.bare -= area;
        self.stock -= area;
        self.owed -= if before.min(after) < supply.least { area } else { 0 };
        let counted = supply.bits.clone().zip(0..).filter(|(_, digit)| (before ^ after) >> digit & 1 == 1);
        for bit in
            counted.map(|(bit, _)| bit).chain(all.places(placement).iter().map(|&place| place as usize))
        {
            self.key.get_mut(bit / 64).into_iter().for_each(|word| *word ^= 1 << (bit % 64));
        }
    }
}

pub(super) fn check(puzzle: &Puzzle, search: &Search) -> Result<(), Rejection> {
    let most_steps = MAX_STEPS.min(MAX_STATE_WORDS / puzzle.state_words().max(1));
    require!(
        search.steps.len() <= most_steps,
        "the search has more than the {most_steps} steps that are checked"
    );
    let all = Placements::of(puzzle)?;
    let mut steps = search.steps.iter();
    let mut seen: FxHashSet<Box<[u64]>> = FxHashSet::default();
    let mut position = Position::empty(puzzle);
    // The ways to go on from a position: none if the areas do not allow it, or it was met before.
    let mut ways = |position: &Position| -> Result<Iter<'_, u32>, Rejection> {
        if position.owed > position.bare
            || position.stock < position.bare
            || seen.contains(position.key.as_slice())
        {
            return Ok(Iter::default());
        }
        require!(position.bare > 0, "the search meets a tiling");
        seen.insert(position.key.as_slice().into());
        let ways =
            match *steps.next().ok_or_else(|| Rejection::new("the steps end before the search does"))? {
                Branch::Cell(cell) => puzzle
                    .board
                    .index(cell)
                    .filter(|&place| !position.is_covered(place))
                    .map(|place| all.covering(place)),
                Branch::Piece(piece) => {
                    let supply = position.supplies.get(piece as usize);
                    supply.filter(|supply| supply.used < supply.least).map(|_| all.of_piece(piece as usize))
                }
            };
        ways.map(|ways| ways.iter()).ok_or_else(|| {
            Rejection::new("a step names neither a bare cell nor a piece that must still be used")
        })
    };
    let mut stack = vec![(None, ways(&position)?)];
    while let Some((last, untried)) = stack.last_mut() {
        if let Some(&placement) = untried.find(|&&placement| position.admits(&all, placement)) {
            position.change(&all, placement, 1);
            stack.push((Some(placement), ways(&position)?));
        } else {
            last.iter().for_each(|&placement| position.change(&all, placement, -1));
            stack.pop();
        }
    }
    require!(steps.next().is_none(), "steps are left over when the search ends");
    Ok(())
}
