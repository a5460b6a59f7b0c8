//! A row of bits whose places are all alike, as the one number of its ones.
//!
//! If the row starts level, each move flips any so many of its cells, and the goal only counts, then two rows
//! with as many ones can do the same. The text is rewritten with a row of one cell that holds that number, so
//! `sum(row)` means the same in both, and the length may be a letter.

use super::{Action, Binders, Declared, Effect, Expression, Kind, Line, Node, Stated};
use crate::Shape;

/// The text rewritten, if it is of that kind. A move chooses how many ones it flips; or, where `spares` says
/// that the number of cells that it leaves alone is a constant, how many ones are among those.
pub(crate) fn counted(lines: &[Stated<'_>], spares: &dyn Fn(&str) -> bool) -> Option<String> {
    let mut rows = lines.iter().filter_map(|stated| match &stated.line {
        Line::Cells { shape: Shape::Row | Shape::Ring, size, kind: Kind::Bit, names } => {
            Some((size.first()?, names.as_slice()))
        }
        _ => None,
    });
    let (Some((size, [Declared { name: row, range: None, start, .. }])), None) = (rows.next(), rows.next())
    else {
        return None;
    };
    let (length, ones) = (format!("({})", size.text), format!("{row}[0]"));
    let mut text = String::new();
    for stated in lines {
        text += &match &stated.line {
            Line::Param(_) => format!("param {}", stated.text),
            Line::Cells { .. } if lines.iter().filter(is_declaration).count() == 1 => {
                format!("row 1 of count {row} = {length}*{}", start.as_ref().map_or(Some(0), bit)?)
            }
            Line::Move(binders, effects, None) => {
                let flipped = format!("({})", flipped(binders, effects, row)?.text);
                let spared = format!("({length} - {flipped})");
                if spares(&spared) {
                    let needs = format!("spared <= {ones} and {ones} - spared <= {flipped}");
                    format!(
                        "move for spared in 0..{spared} if {needs}: {ones} := {flipped} - {ones} + 2*spared"
                    )
                } else {
                    let needs = format!("ones <= {ones} and {flipped} - ones <= {length} - {ones}");
                    format!("move for ones in 0..{flipped} if {needs}: {ones} += {flipped} - 2*ones")
                }
            }
            Line::Goal(goal, None) => format!("goal {}", condition(goal, row, &length)?),
            _ => return None,
        };
        text.push('\n');
    }
    let hides_a_name = lines.iter().any(|stated| {
        matches!(stated.line, Line::Param(_))
            && ["ones", "spared"].iter().any(|name| stated.text.contains(name))
    });
    (!hides_a_name && !["ones", "spared"].contains(row)).then_some(text)
}

fn is_declaration(stated: &&Stated<'_>) -> bool {
    matches!(stated.line, Line::Cells { .. })
}

fn bit(value: &Expression<'_>) -> Option<i64> {
    if let Node::Number(bit @ (0 | 1)) = value.node { Some(bit) } else { None }
}

/// The k of `for S in subsets(row, k): flip S`.
fn flipped<'e, 'a>(
    binders: &'e Binders<'a>,
    effects: &[Effect<'a>],
    row: &str,
) -> Option<&'e Expression<'a>> {
    let ([(names, over)], None, [Effect { action: Action::Verb("flip", objects), .. }]) =
        (binders.each.as_slice(), &binders.condition, effects)
    else {
        return None;
    };
    let ([name], [Expression { node: Node::Call("subsets", arguments), .. }], [object]) =
        (names.as_slice(), over.as_slice(), objects.as_slice())
    else {
        return None;
    };
    let [whole, size] = arguments.as_slice() else { return None };
    (whole.text == row && object.text == *name && !size.text.contains(row)).then_some(size)
}

/// A condition that only counts the cells of the row, in terms of the one cell.
fn condition(written: &Expression<'_>, row: &str, length: &str) -> Option<String> {
    let holding = |compared: &Expression<'_>| match &compared.node {
        Node::Compare(left, rest)
            if left.text == row
                && let [("=", value)] = rest.as_slice() =>
        {
            Some(if bit(value)? == 1 { format!("sum({row})") } else { format!("({length} - sum({row}))") })
        }
        _ => None,
    };
    let number = |side: &Expression<'_>| match &side.node {
        Node::Call("count", arguments) if let [compared] = arguments.as_slice() => holding(compared),
        Node::Call("sum", arguments) if matches!(arguments.as_slice(), [whole] if whole.text == row) => {
            Some(side.text.to_owned())
        }
        _ => (!side.text.contains(row)).then(|| side.text.to_owned()),
    };
    Some(match &written.node {
        Node::Join(every, parts) => {
            let parts = parts.iter().map(|part| condition(part, row, length).map(|part| format!("({part})")));
            parts.collect::<Option<Vec<_>>>()?.join(if *every { " and " } else { " or " })
        }
        Node::Prefix("all", inner) => format!("{} = {length}", holding(inner)?),
        Node::Prefix("no", inner) => format!("{} = 0", holding(inner)?),
        Node::Prefix("all equal", inner) if inner.text == row => {
            format!("sum({row}) = 0 or sum({row}) = {length}")
        }
        Node::Compare(left, rest) if let [(sign, right)] = rest.as_slice() => {
            format!("{} {sign} {}", number(left)?, number(right)?)
        }
        _ => return None,
    })
}
