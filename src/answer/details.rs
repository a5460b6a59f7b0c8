//! What an answer holds besides its verdict, as values. Each is `None` where the answer has no such thing.

use impasse_puzzle::best::Extent;
use impasse_puzzle::{Cell, Certificate, Family, Finding, game, moves, pack, reach, slide, tile, wreath};
use num_bigint::BigUint;

use super::Answer;

/// The finding of an answer, if it is of this family and has a verdict.
macro_rules! finding {
    ($answer:expr, $family:ident) => {
        match $answer.certificate() {
            Certificate::$family(claim) => claim.finding(),
            _ => None,
        }
    };
}

/// One copy of a piece in a tiling.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Placement {
    /// Which piece, from 0 in the order of the question, with each member of a set counted. Bare cells
    /// are copies of one more piece after those.
    pub piece: usize,
    /// The `[row, column]` of each cell, from 0 at the top left.
    pub cells: Vec<[u32; 2]>,
}

/// One move of the solution of a `.puzzle`. `docs/certificates/moves.md` says how its numbers are listed.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Move {
    /// Which `move` statement, from 0.
    pub statement: usize,
    /// The values of its binders: `with` in the certificate.
    pub values: Vec<i64>,
    /// What it chooses in the position, such as numbers from a bag: `choose` in the certificate.
    pub choices: Vec<i64>,
}

fn coordinates(cells: &[Cell]) -> Vec<[u32; 2]> {
    cells.iter().map(|&cell| cell.into()).collect()
}

fn names(vertices: &[game::Name]) -> Vec<String> {
    vertices.iter().map(game::Name::to_string).collect()
}

fn proof<P: Family>(finding: Option<&Finding<P>>) -> Option<&P::Proof> {
    finding.map(|finding| &finding.proof)
}

impl Answer {
    /// The number of tilings, if it was asked for and reached. It is computed, not proved.
    pub fn count(&self) -> Option<BigUint> {
        finding!(self, Tile)?.computed.count.as_ref()?.parse().ok()
    }

    /// The same, taking as one the tilings that a symmetry of the question maps to each other.
    pub fn count_up_to_symmetry(&self) -> Option<BigUint> {
        finding!(self, Tile)?.computed.count_up_to_symmetry.as_ref()?.parse().ok()
    }

    /// The pieces of a tiling. Of the tilings that leave one cell bare, it is the first.
    pub fn placements(&self) -> Option<Vec<Placement>> {
        let tiling = match (proof(finding!(self, Tile)), proof(finding!(self, Pack))) {
            (Some(tile::Proof::Tiling(tiling)), _) | (_, Some(pack::Proof::Best { example: tiling, .. })) => {
                tiling
            }
            (Some(tile::Proof::Leftover(cases)), _) => cases.tilings.first()?,
            _ => return None,
        };
        let placement =
            |placed: &tile::Placement| Placement { piece: placed.piece, cells: coordinates(&placed.cells) };
        Some(tiling.placements.iter().map(placement).collect())
    }

    /// The best value, and what it is at least and at most.
    fn extent(&self) -> Option<[Option<String>; 3]> {
        let Extent { best, at_least, at_most, .. } = match self.certificate() {
            Certificate::Pack(claim) => &claim.finding()?.computed,
            Certificate::Arrange(claim) => &claim.finding()?.computed.extent,
            Certificate::Moves(claim) => {
                let moves::Computed { best, at_least, at_most, .. } = &claim.finding()?.computed;
                return Some([best, at_least, at_most].map(|value| value.as_ref().map(ToString::to_string)));
            }
            _ => return None,
        };
        Some([best, at_least, at_most].map(Option::clone))
    }

    /// Every value that `find` asks for, in rising order, each as `7` or `1/3`.
    pub fn values(&self) -> Option<Vec<String>> {
        match self.certificate() {
            Certificate::Moves(claim) => {
                Some(claim.finding()?.computed.values.as_ref()?.iter().map(ToString::to_string).collect())
            }
            Certificate::Arrange(claim) => {
                Some(claim.finding()?.computed.values.as_ref()?.iter().map(ToString::to_string).collect())
            }
            _ => None,
        }
    }

    /// The most or the least that was asked for, as `7` or `1/3`, if an example and a bound have met.
    ///
    /// ```
    /// let answer = impasse::Tile::new("10x10")?.piece("I4:most")?.any_gaps().solve(&Default::default())?;
    /// assert_eq!(answer.best().as_deref(), Some("24"));
    /// # Ok::<(), impasse::Error>(())
    /// ```
    pub fn best(&self) -> Option<String> {
        let [best, _, _] = self.extent()?;
        best
    }

    /// If they have not met, what the best value is proved to be at least.
    pub fn at_least(&self) -> Option<String> {
        let [_, at_least, _] = self.extent()?;
        at_least
    }

    /// If they have not met, what the best value is proved to be at most.
    pub fn at_most(&self) -> Option<String> {
        let [_, _, at_most] = self.extent()?;
        at_most
    }

    /// The numbers in the open cells of an arrangement, in the order that they are declared. For `find` it is the first.
    pub fn arrangement(&self) -> Option<&[i64]> {
        proof(finding!(self, Arrange))?.example()
    }

    /// The `[row, column]` of each cell that can be the single bare one, if that was asked.
    pub fn leftover(&self) -> Option<Vec<[u32; 2]>> {
        finding!(self, Tile)?.computed.leftover.as_deref().map(coordinates)
    }

    /// The squares of a chess piece's journey, both ends included, and how many more times its first
    /// move is taken back and made again.
    pub fn journey(&self) -> Option<(Vec<[u32; 2]>, u64)> {
        let reach::Proof::Path { squares, repeats } = proof(finding!(self, Reach))? else { return None };
        Some((coordinates(squares), *repeats))
    }

    /// The squares of a tour in order. The first is not repeated at the end.
    pub fn tour(&self) -> Option<Vec<[u32; 2]>> {
        let impasse_puzzle::tour::Proof::Path { cells } = proof(finding!(self, Tour))? else { return None };
        Some(coordinates(cells))
    }

    /// The number of each tile that the solution of a sliding puzzle moves, in order.
    pub fn slides(&self) -> Option<&[u32]> {
        let slide::Proof::Path { moves } = proof(finding!(self, Slide))? else { return None };
        Some(moves)
    }

    /// The moves of the solution of a `.puzzle`, in order.
    pub fn moves(&self) -> Option<Vec<Move>> {
        let moves::Proof::Path { moves } = proof(finding!(self, Moves))? else { return None };
        let one = |played: &moves::Played| Move {
            statement: played.statement,
            values: played.with.clone(),
            choices: played.choose.clone(),
        };
        Some(moves.iter().map(one).collect())
    }

    /// The fewest moves that solve the puzzle, if a search has found that. It is computed, not proved.
    pub fn shortest(&self) -> Option<u64> {
        match self.certificate() {
            Certificate::Reach(claim) => claim.finding()?.computed.shortest,
            Certificate::Slide(claim) => claim.finding()?.computed.shortest,
            Certificate::Moves(claim) => claim.finding()?.computed.shortest,
            _ => None,
        }
    }

    /// The move that the proof gives to the player to move, if that player wins.
    pub fn winning_move(&self) -> Option<String> {
        proof(finding!(self, Game))?.opening.as_ref().map(game::Name::to_string)
    }

    /// Every winning opening, if that was asked; or, after some moves, those that were found to win next.
    pub fn winning_moves(&self) -> Option<Vec<String>> {
        let computed = &finding!(self, Game)?.computed;
        computed.openings.as_deref().or(computed.winning_moves.as_deref()).map(names)
    }

    /// The colouring of a wreath. Row i has the colour, from 0, of the edge from i to each later vertex.
    pub fn colouring(&self) -> Option<&[Vec<u16>]> {
        let wreath::Proof::Colouring { rows, .. } = proof(finding!(self, Wreath))? else { return None };
        Some(rows)
    }
}
