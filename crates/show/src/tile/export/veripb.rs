//! A proof by weights as a cutting-planes proof that VeriPB checks against the OPB file.
//!
//! The cells' equations times their weights, less the pieces' counts times their values, give one
//! constraint. For an inequality it is already absurd. For a congruence its coefficients are multiples
//! of the modulus and its right side is not, so rounding it from both sides gives 0 >= 1. A count that
//! has a range is gone through one value at a time.

use std::io::{self, Write};

use impasse_puzzle::tile::{Puzzle, Weights};
use num_integer::Integer;

use super::opb::sum;
use super::{Variables, too_large};

/// The most choices of counts that a proof goes through.
const MAX_CASES: i128 = 100_000;

/// A piece that has a count.
struct Counted<'a> {
    value: i128,
    least: i128,
    most: i128,
    variables: &'a [u32],
    /// The numbers of the constraints that bound its copies from below and from above.
    bounds: [usize; 2],
}

struct Prover<'a> {
    to: &'a mut dyn Write,
    /// The number of the last constraint.
    last: usize,
    /// The constraints that the weighted sum of all placements is at least, and at most, the board's total.
    totals: [usize; 2],
    modulus: i128,
}

/// Writes the proof that the problem which [`super::opb`] writes has no solution.
pub fn veripb(puzzle: &Puzzle, weights: &Weights, to: &mut dyn Write) -> io::Result<()> {
    let variables = Variables::of(puzzle)?;
    let mut last = 2 * variables.by_cell.len();
    let mut pieces = Vec::new();
    for ((piece, &value), variables) in puzzle.pieces.iter().zip(&weights.pieces).zip(&variables.by_piece) {
        if let Some((least, most)) = piece.count.limits() {
            last += 2;
            pieces.push(Counted {
                value: value.into(),
                least: least.into(),
                most: most.into(),
                variables,
                bounds: [last - 1, last],
            });
        }
    }
    writeln!(to, "pseudo-Boolean proof version 3.0\nf {last};")?;
    let mut prover = Prover { to, last, totals: [0; 2], modulus: weights.modulus.into() };
    let cells = puzzle
        .board
        .cells()
        .zip(0..)
        .map(|(cell, index)| (i128::from(weights.of(cell)), [2 * index + 1, 2 * index + 2]));
    prover.totals = [
        prover.combine(cells.clone(), "")?,
        prover.combine(cells.map(|(weight, bounds)| (-weight, bounds)), "")?,
    ];
    let absurd = if prover.modulus == 0 {
        prover.combine(
            pieces.iter().map(|piece| (piece.value, piece.bounds)).chain([(-1, prover.totals)]),
            "",
        )?
    } else {
        // A range long enough to reach every multiple of its value only shrinks the modulus.
        for piece in &pieces {
            let shrunk = prover.modulus.gcd(&piece.value);
            prover.modulus =
                if piece.most - piece.least + 1 >= prover.modulus / shrunk { shrunk } else { prover.modulus };
        }
        pieces.retain(|piece| piece.value % prover.modulus != 0);
        if pieces.iter().fold(1, |cases: i128, piece| cases.saturating_mul(piece.most - piece.least + 1))
            > MAX_CASES
        {
            return Err(too_large());
        }
        prover.refute(&mut pieces)?
    };
    writeln!(prover.to, "output NONE;\nconclusion UNSAT : {absurd};\nend pseudo-Boolean proof;")
}

impl Prover<'_> {
    /// Adds up multiples of bounds: the lower bound of a pair for a positive multiple, else the upper.
    fn combine(&mut self, terms: impl Iterator<Item = (i128, [usize; 2])>, then: &str) -> io::Result<usize> {
        let mut terms = terms.filter(|&(times, _)| times != 0).peekable();
        if terms.peek().is_none() {
            writeln!(self.to, "rup >= 0;")?;
        } else {
            write!(self.to, "pol")?;
            for (index, (times, [lower, upper])) in terms.enumerate() {
                let (bound, add) = (if times > 0 { lower } else { upper }, if index > 0 { " +" } else { "" });
                write!(self.to, " {bound} {} *{add}", times.abs())?;
            }
            writeln!(self.to, "{then};")?;
        }
        self.last += 1;
        Ok(self.last)
    }

    /// Derives an absurd constraint from the pieces' present bounds, and returns its number.
    fn refute(&mut self, pieces: &mut [Counted<'_>]) -> io::Result<usize> {
        let Some(open) = pieces.iter().position(|piece| piece.least < piece.most) else {
            let mut rounded = |sign: i128| {
                let terms = pieces
                    .iter()
                    .map(|piece| (-sign * piece.value, piece.bounds))
                    .chain([(sign, self.totals)]);
                self.combine(terms, &format!(" {} d", self.modulus))
            };
            let sides = [rounded(1)?, rounded(-1)?];
            return self.combine([(1, sides), (-1, sides)].into_iter(), "");
        };
        let Counted { least, most, variables, bounds, .. } = pieces[open];
        for copies in least..most {
            // There are more than so many copies, because exactly so many is absurd.
            writeln!(self.to, "pbc {}>= {} : subproof", sum("+1", variables), copies + 1)?;
            self.last += 1;
            (pieces[open].least, pieces[open].most, pieces[open].bounds[1]) = (copies, copies, self.last);
            let absurd = self.refute(pieces)?;
            writeln!(self.to, "qed : {absurd};")?;
            self.last += 1;
            pieces[open].bounds[0] = self.last;
        }
        (pieces[open].least, pieces[open].most, pieces[open].bounds[1]) = (most, most, bounds[1]);
        let absurd = self.refute(pieces);
        (pieces[open].least, pieces[open].bounds) = (least, bounds);
        absurd
    }
}
