//! The tiling that has the most copies of one piece, or the fewest.

use serde::{Deserialize, Serialize};

use crate::best::{self, Aim, Extent, Model, Rule};
use crate::moves::{Form, Span};
use crate::tile::{self, Count, Piece, Placement, Tiling};
use crate::{Family, Invalid};

/// The most cells that the rectangle around the board may have.
pub const MAX_CELLS: usize = 250_000;
/// The most cells, summed over all placements, of a question that is made into a [`Model`].
pub const MAX_TERMS: usize = 2_000_000;

/// How many copies of a piece can a tiling have, at most or at least? Bare cells are copies of a single cell.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Puzzle {
    /// The tilings.
    #[serde(flatten)]
    pub tilings: tile::Puzzle,
    /// What is sought of them.
    pub seek: Seek,
}

/// The piece whose copies are counted.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Seek {
    /// The most or the fewest.
    pub aim: Aim,
    /// The number of the piece.
    pub piece: usize,
}

/// `docs/certificates/best.md` says why each kind is sound.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Proof {
    /// An example and a bound.
    Best {
        /// A tiling.
        example: Tiling,
        /// A number of copies that no tiling passes.
        limit: u32,
        /// Why none does.
        bound: Bound,
    },
    /// There is no tiling at all.
    NoTiling {
        /// Why not.
        proof: tile::Proof,
    },
}

/// Why no tiling passes a limit.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Bound {
    /// The limit is [`Puzzle::plain_limit`].
    Plain,
    /// The question [`Puzzle::beyond`] the limit has no tiling.
    Tiling(tile::Proof),
    /// The value of [`Puzzle::model`] cannot pass it.
    Model(best::Bound),
}

impl Family for Puzzle {
    const NAME: &'static str = "tile";
    type Proof = Proof;
    type Computed = Extent;

    fn validate(&self) -> Result<(), Invalid> {
        self.tilings.validate()?;
        let places = self.tilings.board.places();
        if places > MAX_CELLS {
            return Err(Invalid::past_limit(
                "for the most or the least, the number of cells",
                places,
                MAX_CELLS,
            ));
        }
        match self.tilings.pieces.get(self.seek.piece) {
            Some(piece) if piece.count == Count::Any => Ok(()),
            _ => Err(Invalid::new("the piece that is counted must be one of which any number may be used")),
        }
    }
}

impl Puzzle {
    /// The cells of the piece that is counted.
    pub fn size(&self) -> u32 {
        self.tilings.pieces.get(self.seek.piece).map_or(1, |piece| piece.size().max(1) as u32)
    }

    /// The copies that a tiling has of it.
    pub fn copies(&self, tiling: &Tiling) -> u32 {
        tiling.placements.iter().filter(|placement| placement.piece == self.seek.piece).count() as u32
    }

    /// The most copies that the area has room for, or for the fewest, 0.
    pub fn plain_limit(&self) -> u32 {
        if self.seek.aim == Aim::Most { self.tilings.board.area() as u32 / self.size() } else { 0 }
    }

    /// The last piece that is a single cell, of which any number may lie anywhere. It fills what the others leave.
    pub fn filler(&self) -> Option<usize> {
        self.tilings.pieces.iter().rposition(|piece| *piece == Piece::bare(Count::Any))
    }

    /// A question that has a tiling exactly if some tiling passes a limit, unless the plain limit forbids that.
    ///
    /// With a filler, copies can be taken away until just one is past the limit; and if every other count is then
    /// fixed, the area fixes that of the filler.
    pub fn recounted(&self, limit: u32) -> Option<tile::Puzzle> {
        let filler = self.filler().filter(|&filler| filler != self.seek.piece);
        let (least, most) = match self.seek.aim {
            Aim::Least => (0, limit.checked_sub(1)?),
            Aim::Most if limit >= self.plain_limit() => return None,
            Aim::Most => (limit + 1, if filler.is_some() { limit + 1 } else { self.plain_limit() }),
        };
        let mut puzzle = self.tilings.clone();
        puzzle.pieces.get_mut(self.seek.piece)?.count =
            if least == most { Count::Exactly(least) } else { Count::Between(least, most.min(Count::MAX)) };
        let mut others = puzzle.pieces.iter().enumerate().filter(|&(number, _)| Some(number) != filler);
        let left = others.try_fold(puzzle.board.area(), |left, (_, piece)| match piece.count {
            Count::Exactly(copies) => left.checked_sub((copies as usize).checked_mul(piece.size())?),
            _ => None,
        });
        if let (Some(filler), Some(left)) = (filler, left) {
            puzzle.pieces.get_mut(filler)?.count = Count::Exactly(left as u32);
        }
        Some(puzzle)
    }

    /// The same, without the pieces that have no copies.
    pub fn beyond(&self, limit: u32) -> Option<tile::Puzzle> {
        let mut puzzle = self.recounted(limit)?;
        puzzle.pieces.retain(|piece| piece.count != Count::Exactly(0));
        Some(puzzle)
    }

    /// A bit for each placement but the filler's, with those placements, unless they are too many.
    ///
    /// There is a rule for each cell in reading order, and then one for each piece whose count is limited.
    pub fn model(&self) -> Option<(Model, Vec<Placement>)> {
        let (board, filler) = (&self.tilings.board, self.filler());
        let mut covering = vec![Vec::new(); board.places()];
        let (mut placements, mut terms) = (Vec::new(), 0);
        let listed = self.tilings.each_placement(|piece, places| {
            if Some(piece) != filler {
                for &place in places {
                    covering.get_mut(place).ok_or(())?.push(placements.len() as u32);
                }
                placements
                    .push(Placement { piece, cells: places.iter().map(|&at| board.cell_at(at)).collect() });
                terms += places.len();
            }
            if terms <= MAX_TERMS { Ok(()) } else { Err(()) }
        });
        listed.ok()?;
        let once = Span { low: filler.is_none().then_some(1), high: Some(1) };
        let cells = covering.into_iter().enumerate().filter(|&(place, _)| board.has_index(place));
        let mut rules: Vec<Rule> = cells.map(|(_, bits)| Rule::on(bits, once)).collect();
        let bits_of = |piece: usize| {
            (0..).zip(&placements).filter(move |(_, placement)| placement.piece == piece).map(|(bit, _)| bit)
        };
        for (number, piece) in self.tilings.pieces.iter().enumerate() {
            let span = piece.count.limits().map(|(least, most)| Span::between(least.into(), most.into()));
            rules.extend(span.map(|span| Rule::on(bits_of(number), span)));
        }
        let copies = if filler == Some(self.seek.piece) {
            let terms = (0..).zip(&placements).map(|(bit, placement)| (bit, -(placement.cells.len() as i64)));
            Form { terms: terms.collect(), constant: board.area() as i64 }
        } else {
            Form { terms: bits_of(self.seek.piece).map(|bit| (bit, 1)).collect(), constant: 0 }
        };
        let (spans, value) =
            (vec![Span::between(0, 1); placements.len()], copies.times(self.seek.aim.sign()).ok()?);
        Some((Model { spans, rules, value, ..Model::default() }, placements))
    }
}
