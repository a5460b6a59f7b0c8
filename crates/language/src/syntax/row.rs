//! Games on a row whose length is a letter.
//!
//! If the letter stands nowhere else, and each move sees the row only through one window that may lie anywhere,
//! then the moves on one long row show those on every row.

use super::tokens::{Class, Parser, Token};
use super::{Binders, Line, Node, Stated};
use crate::Shape;

/// The furthest that a move may look from its index.
const MOST_OFFSET: u32 = 8;

/// Whether the statements are those of such a game, with one row or ring that starts the same throughout.
pub(crate) fn is_uniform_row(lines: &[Stated<'_>], letter: &str) -> bool {
    let mentions: usize = lines.iter().map(|stated| count(&tokens(stated.text), letter)).sum();
    let mut declarations =
        lines.iter().filter(|stated| !matches!(stated.line, Line::Param(_) | Line::Move(..) | Line::Play(_)));
    let (Some(Line::Cells { shape, size, names, .. }), None) =
        (declarations.next().map(|stated| &stated.line), declarations.next())
    else {
        return false;
    };
    let ([length], [row]) = (size.as_slice(), names.as_slice()) else { return false };
    let is_level = row.start.as_ref().is_none_or(|start| matches!(start.node, Node::Number(_)));
    let is_local = |stated: &Stated<'_>| match &stated.line {
        Line::Move(binders, ..) => {
            let tokens = tokens(stated.text);
            by_runs(binders, &tokens, row.name)
                || (*shape == Shape::Row && by_index(binders, &tokens, row.name))
        }
        _ => true,
    };
    mentions == 2 && length.text == letter && is_level && lines.iter().all(is_local)
}

fn tokens(text: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    if let Ok(mut parser) = Parser::new(text) {
        while parser.peek().class != Class::End {
            tokens.push(parser.take());
        }
    }
    tokens
}

fn count(tokens: &[Token<'_>], name: &str) -> usize {
    tokens.iter().filter(|token| token.text == name).count()
}

/// Whether the row is named only in one binder, which runs over `runs(row, ...)`.
fn by_runs(binders: &Binders<'_>, tokens: &[Token<'_>], row: &str) -> bool {
    binders.each.iter().any(|(names, over)| {
        let are_runs = over.iter().all(|part| {
            matches!(&part.node, Node::Call("runs", arguments) if arguments.first().is_some_and(|of| of.text == row))
        });
        names.len() == 1 && are_runs && over.len() == count(tokens, row)
    })
}

/// Whether, besides `for i in row`, the two are named only as `row[i]`, `row[i + 1]` and the like.
fn by_index(binders: &Binders<'_>, tokens: &[Token<'_>], row: &str) -> bool {
    let index = binders.each.iter().find_map(|(names, over)| match (names.as_slice(), over.as_slice()) {
        ([index], [whole]) if whole.text == row => Some(*index),
        _ => None,
    });
    let Some(index) = index else { return false };
    let texts: Vec<&str> = tokens.iter().map(|token| token.text).collect();
    let is_near = |offset: &str| offset.parse().is_ok_and(|offset: u32| offset <= MOST_OFFSET);
    let cells = (0..texts.len()).filter(|&place| match texts.get(place..) {
        Some(&[name, "[", at, "]", ..]) => (name, at) == (row, index),
        Some(&[name, "[", at, "+" | "-", offset, "]", ..]) => (name, at) == (row, index) && is_near(offset),
        _ => false,
    });
    let mentions = 1 + cells.count();
    count(tokens, row) == mentions && count(tokens, index) == mentions
}
