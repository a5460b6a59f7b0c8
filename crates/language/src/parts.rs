//! The parts of an expression as it is written, for whoever puts it into words. No check rests on them.

use crate::syntax::{self, Expression, Node};

fn parsed(text: &str) -> Option<Expression<'_>> {
    syntax::formula(text.trim()).ok()
}

/// Whether it is true or false, and not a number.
pub fn is_condition(text: &str) -> bool {
    parsed(text).is_some_and(|expression| expression.is_condition())
}

/// The terms of a sum, each without its sign or its coefficient. Anything else is its own one term.
pub fn summands(text: &str) -> Vec<&str> {
    let terms = match parsed(text) {
        Some(Expression { node: Node::Sum(terms), .. }) => terms.iter().map(|(_, term)| term.text).collect(),
        _ => vec![text],
    };
    let unsigned = terms.into_iter().map(|term| term.trim_start_matches('-'));
    let bare = unsigned.map(|term| match term.split_once('*') {
        Some((times, rest)) if times.parse::<u64>().is_ok() => rest,
        _ => term,
    });
    bare.collect()
}

/// The function, the term and the binder of `sum(x^2 for x in bag)`. For `gcd(a, b)` the binder is empty.
pub fn call(text: &str) -> Option<(&str, &str, &str)> {
    let expression = parsed(text)?;
    let (function, inside) = expression.text.strip_suffix(')')?.split_once('(')?;
    match expression.node {
        Node::Call(..) => Some((function, inside.trim(), "")),
        Node::Over(_, term, _) => {
            let binder = inside.trim().strip_prefix(term.text)?.trim_start().strip_prefix("for")?;
            Some((function, term.text, binder.trim_start()))
        }
        _ => None,
    }
}

/// It without any brackets that enclose the whole.
pub fn unbracketed(text: &str) -> &str {
    match &parsed(text) {
        Some(Expression { node: Node::Tuple(members), .. }) if let [only] = members.as_slice() => only.text,
        _ => text,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parts_do_not_depend_on_spaces_or_on_what_is_quoted() {
        assert_eq!(summands("-2*a+(b - c)-count(\" + \")"), ["a", "(b - c)", "count(\" + \")"]);
        assert_eq!(call("sum( x^2  for x in bag )"), Some(("sum", "x^2", "x in bag")));
        assert_eq!(call("count(\")\")"), Some(("count", "\")\"", "")));
        assert_eq!(call("gcd(a, b) + min(a, b)"), None);
        assert_eq!([unbracketed("(a + b)"), unbracketed("(a) + (b)")], ["a + b", "(a) + (b)"]);
        assert!(is_condition("a<b") && !is_condition("(a < b) + (b < c)"));
    }
}
