//! Every placement of a puzzle, listed, for the proofs that look at them more than once.

use impasse_puzzle::tile::{MAX_LISTED_CELLS, Puzzle};

use crate::Rejection;

/// The placements, numbered in the order of [`Puzzle::each_placement`].
pub(super) struct Placements {
    /// The piece of each, and where its places start and end.
    spans: Vec<[u32; 3]>,
    places: Vec<u32>,
    covering: Vec<Vec<u32>>,
    of_piece: Vec<Vec<u32>>,
}

impl Placements {
    pub fn of(puzzle: &Puzzle) -> Result<Self, Rejection> {
        let mut all = Self {
            spans: Vec::new(),
            places: Vec::new(),
            covering: vec![Vec::new(); puzzle.board.places()],
            of_piece: vec![Vec::new(); puzzle.pieces.len()],
        };
        puzzle.each_placement(|piece, places| {
            let (number, start) = (all.spans.len() as u32, all.places.len());
            require!(
                start + places.len() <= MAX_LISTED_CELLS,
                "the puzzle has too many placements for a proof of this kind"
            );
            all.spans.push([piece, start, start + places.len()].map(|index| index as u32));
            all.of_piece.get_mut(piece).into_iter().for_each(|list| list.push(number));
            for &place in places {
                all.places.push(place as u32);
                all.covering.get_mut(place).into_iter().for_each(|list| list.push(number));
            }
            Ok(())
        })?;
        Ok(all)
    }

    pub fn piece(&self, placement: u32) -> usize {
        self.spans.get(placement as usize).map_or(0, |&[piece, ..]| piece as usize)
    }

    /// The sorted indices of the cells that a placement covers.
    pub fn places(&self, placement: u32) -> &[u32] {
        let span = self.spans.get(placement as usize);
        span.and_then(|&[_, start, end]| self.places.get(start as usize..end as usize)).unwrap_or_default()
    }

    pub fn covering(&self, place: usize) -> &[u32] {
        self.covering.get(place).map_or(&[], Vec::as_slice)
    }

    pub fn of_piece(&self, piece: usize) -> &[u32] {
        self.of_piece.get(piece).map_or(&[], Vec::as_slice)
    }
}
