//! Sums and formulas as the language writes them.

use impasse_puzzle::moves::process::{Fact, Relation};
use impasse_puzzle::moves::{Form, Shape, System, written_sum, written_terms};
use impasse_puzzle::theorem::Formula;

/// What each cell is called in an expression.
pub fn cells(system: &System) -> Vec<String> {
    let named = system.arrays.iter().flat_map(|array| {
        array.located().map(|(row, column, _)| match array.shape {
            Shape::Counter => array.name.clone(),
            Shape::Row | Shape::Ring => format!("{}[{column}]", array.name),
            Shape::Grid => format!("{}[{row},{column}]", array.name),
            Shape::Layer => format!("(board[{row},{column}] = \"{}\")", array.name),
        })
    });
    named.collect()
}

/// "2*x - y + 1", with a positive term first.
pub fn sum<'a>(terms: impl IntoIterator<Item = (i64, &'a str)>, constant: i64) -> String {
    written_sum(written_terms(terms, constant))
}

pub fn form(names: &[String], form: &Form) -> String {
    sum(form.terms.iter().map(|&(cell, times)| (times, names[cell as usize].as_str())), form.constant)
}

/// A formula about the cells as a fact: a comparison where it is one, and else a condition.
pub fn fact(names: &[String], formula: &Formula) -> Fact {
    let sides = |sum: &Form, is: Relation| {
        let is_turned = sum.terms.iter().all(|&(_, times)| times < 0);
        let sign = if is_turned { -1 } else { 1 };
        let terms = Form {
            terms: sum.terms.iter().map(|&(cell, times)| (cell, sign * times)).collect(),
            constant: 0,
        };
        Fact::new(
            form(names, &terms),
            if is_turned && is == Relation::AtLeast { Relation::AtMost } else { is },
            -sign * sum.constant,
        )
    };
    match formula {
        Formula::Zero(sum) => sides(&sum.0, Relation::Equal),
        Formula::NotNegative(sum) => sides(&sum.0, Relation::AtLeast),
        Formula::Not(inner)
            if let Formula::NotNegative(sum) = &**inner
                && let Ok(below) = Form::number(-1).plus(-1, &sum.0) =>
        {
            sides(&below, Relation::AtLeast)
        }
        Formula::Remainder { of, modulus, leaves } if let [sum] = of.as_slice() => {
            Fact { modulus: (*modulus).into(), ..Fact::new(form(names, &sum.0), Relation::Equal, leaves) }
        }
        _ => Fact::holds(condition(names, formula, true)),
    }
}

/// A formula as a condition, or its opposite.
fn condition(names: &[String], formula: &Formula, is_affirmed: bool) -> String {
    let (parts, every) = match formula {
        Formula::Not(inner) => return condition(names, inner, !is_affirmed),
        Formula::All(parts) => (parts, is_affirmed),
        Formula::Any(parts) => (parts, !is_affirmed),
        _ => {
            let Fact { quantity, is, value, modulus } = fact(names, formula);
            let signs = match is {
                Relation::Equal => ["!=", "="],
                Relation::AtLeast => ["<", ">="],
                Relation::AtMost => [">", "<="],
            };
            let modulus = if modulus == 0 { String::new() } else { format!(" (mod {modulus})") };
            return format!("{quantity} {} {value}{modulus}", signs[usize::from(is_affirmed)]);
        }
    };
    let part = |part: &Formula| match condition(names, part, is_affirmed) {
        text if part.atoms().len() > 1 => format!("({text})"),
        text => text,
    };
    match parts.as_slice() {
        [] => format!("0 = {}", i64::from(!every)),
        _ => parts.iter().map(part).collect::<Vec<_>>().join(if every { " and " } else { " or " }),
    }
}
