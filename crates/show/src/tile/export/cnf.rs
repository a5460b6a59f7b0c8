//! A formula in DIMACS CNF, whose models are the tilings one for one.

use std::io::{self, Write};

use impasse_puzzle::tile::Puzzle;

use super::{Variables, legend, too_large};

/// Up to this many variables, "at most one" is a clause for each pair.
const MOST_PAIRED: usize = 48;
/// The most numbers in the clauses of a formula.
const MAX_LITERALS: usize = 100_000_000;

struct Formula {
    variables: i32,
    /// The clauses, each ending in 0.
    literals: Vec<i32>,
}

/// Writes that each cell is covered once, and each piece used as its count says.
pub fn cnf(puzzle: &Puzzle, to: &mut dyn Write) -> io::Result<()> {
    let variables = Variables::of(puzzle)?;
    let mut formula = Formula { variables: variables.count as i32, literals: Vec::new() };
    let cells = variables.by_cell.iter().map(|own| ((1, 1), own));
    let pieces = puzzle
        .pieces
        .iter()
        .zip(&variables.by_piece)
        .filter_map(|(piece, own)| Some((piece.count.limits()?, own)));
    for ((least, most), own) in cells.chain(pieces) {
        formula.between(
            least as usize,
            most as usize,
            &Vec::from_iter(own.iter().map(|&variable| variable as i32)),
        )?;
    }
    legend(puzzle, "c", "", to)?;
    writeln!(
        to,
        "p cnf {} {}",
        formula.variables,
        formula.literals.iter().filter(|&&literal| literal == 0).count()
    )?;
    formula
        .literals
        .iter()
        .try_for_each(|literal| if *literal == 0 { writeln!(to, "0") } else { write!(to, "{literal} ") })
}

impl Formula {
    fn clause(&mut self, literals: impl IntoIterator<Item = i32>) -> io::Result<()> {
        self.literals.extend(literals.into_iter().chain([0]));
        if self.literals.len() <= MAX_LITERALS { Ok(()) } else { Err(too_large()) }
    }

    /// From `least` to `most` of the variables are true.
    fn between(&mut self, least: usize, most: usize, variables: &[i32]) -> io::Result<()> {
        if most == 1 && variables.len() <= MOST_PAIRED {
            for (index, one) in variables.iter().enumerate() {
                variables[..index].iter().try_for_each(|other| self.clause([-other, -one]))?;
            }
            return if least == 1 { self.clause(variables.iter().copied()) } else { Ok(()) };
        }
        // A unary counter: `more_than[j]` is true exactly when more than j of the variables so far are.
        let digits = if most < variables.len() { most + 1 } else { least };
        let mut more_than: Vec<i32> = Vec::new();
        for &variable in variables {
            let mut next = Vec::new();
            for digit in 0..digits.min(more_than.len() + 1) {
                self.variables += 1;
                let (new, already, one_less) = (
                    self.variables,
                    more_than.get(digit).copied(),
                    digit.checked_sub(1).map(|digit| more_than[digit]),
                );
                already.into_iter().try_for_each(|already| self.clause([-already, new]))?;
                self.clause([-variable, new].into_iter().chain(one_less.map(|one_less| -one_less)))?;
                [variable]
                    .into_iter()
                    .chain(one_less)
                    .try_for_each(|needed| self.clause([-new, needed].into_iter().chain(already)))?;
                next.push(new);
            }
            more_than = next;
        }
        more_than.get(most).into_iter().try_for_each(|too_many| self.clause([-too_many]))?;
        least.checked_sub(1).into_iter().try_for_each(|fewer| self.clause(more_than.get(fewer).copied()))
    }
}
