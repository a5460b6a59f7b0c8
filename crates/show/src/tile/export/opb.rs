//! A pseudo-Boolean problem, in the OPB format of the competitions.

use std::io::{self, Write};

use impasse_puzzle::tile::Puzzle;

use super::{Variables, legend};

/// Writes an equation for each cell, and then a lower and an upper bound for each piece that has a count.
pub fn opb(puzzle: &Puzzle, to: &mut dyn Write) -> io::Result<()> {
    let variables = Variables::of(puzzle)?;
    let counted = || {
        puzzle
            .pieces
            .iter()
            .zip(&variables.by_piece)
            .filter_map(|(piece, own)| Some((piece.count.limits()?, own)))
    };
    let (equations, bounds) = (variables.by_cell.len(), 2 * counted().count());
    // The header counts the bits of the largest sum of the magnitudes of one constraint's integers.
    let of_cells = variables.by_cell.iter().map(|own| own.len() + 1);
    let of_pieces = counted().map(|((_, most), own)| own.len() + most as usize);
    let bits = of_cells.chain(of_pieces).fold(1, usize::max).ilog2() + 1;
    writeln!(
        to,
        "* #variable= {} #constraint= {} #equal= {equations} intsize= {bits}",
        variables.count.max(1),
        equations + bounds
    )?;
    legend(puzzle, "*", "x", to)?;
    for own in &variables.by_cell {
        writeln!(to, "{}= 1 ;", sum("+1", own))?;
    }
    for ((least, most), own) in counted() {
        writeln!(to, "{}>= {least} ;\n{}>= {} ;", sum("+1", own), sum("-1", own), -i64::from(most))?;
    }
    Ok(())
}

/// The format has no empty sum, so that is a term with the coefficient 0.
pub(super) fn sum(coefficient: &str, variables: &[u32]) -> String {
    if variables.is_empty() {
        return "+0 x1 ".to_owned();
    }
    variables.iter().map(|variable| format!("{coefficient} x{variable} ")).collect()
}
