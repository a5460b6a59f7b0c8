//! Why the moves keep the number of odd numbers: a table of what each makes of odd and even.

use impasse_puzzle::moves::process::Fact;
use impasse_puzzle::moves::{Exact, Rule, System};

use super::spelling;
use crate::words::{list, parity};

use super::working::{MOST_STATEMENTS, statements};

/// What a rule that only adds and multiplies makes of each pattern of parities that a fact allows. True is odd.
fn parity_table(system: &System, rule: &Rule, fact: &Fact) -> Option<Vec<Vec<[bool; 2]>>> {
    let cells = system.cells.len();
    let is_plain = rule.guard.locals.is_empty() && rule.guard.condition.as_constant() == Some(true);
    if !is_plain || system.has_contents() || cells > 3 || spelling::parities(&fact.quantity)?.len() != cells {
        return None;
    }
    let read = fact.read(system).ok()?;
    let patterns = (0..1 << cells).map(|bits: i64| Vec::from_iter((0..cells).map(|cell| bits >> cell & 1)));
    let allowed = patterns.filter(|state| {
        read.holds(system, &Vec::from_iter(state.iter().copied().map(Exact::from))) == Ok(true)
    });
    let rows = allowed.map(|state| {
        let mut row = Vec::from_iter(state.iter().map(|&number| [number != 0; 2]));
        for (cell, new) in &rule.updates {
            row[*cell as usize][1] = new.value(&state, &[]).ok()? % 2 != 0;
        }
        Some(row)
    });
    rows.collect()
}

/// The table of the first move, if the others have the same but for the order of the numbers.
pub(super) fn kept(system: &System, fact: &Fact) -> Option<String> {
    let rules = system.rules.iter().take(MOST_STATEMENTS + 1);
    let mut tables = rules.map(|rule| parity_table(system, rule, fact)).collect::<Option<Vec<_>>>()?;
    let side =
        |row: &[[bool; 2]], side: usize| Vec::from_iter(row.iter().map(|cell| parity(cell[side]))).join("-");
    let told = |table: &[Vec<[bool; 2]>]| {
        list(table.iter().map(|row| format!("{} into {}", side(row, 0), side(row, 1))), "and")
    };
    let mut lines = Vec::from_iter(
        statements(system).zip(&tables).map(|((name, _), table)| format!("{name} turns {}.", told(table))),
    );
    for table in &mut tables {
        table.iter_mut().for_each(|row| row.sort());
        table.sort();
    }
    if lines.len() != system.rules.len() {
        return None;
    }
    if tables.len() > 1 && tables.iter().all(|table| *table == tables[0]) {
        lines.truncate(1);
        lines.push("The other moves do the same, with the numbers in another order.".to_owned());
    }
    Some(lines.join(" "))
}
