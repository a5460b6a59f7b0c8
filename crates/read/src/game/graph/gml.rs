//! GML: keys, each with a number, a string or a list in brackets. Only nodes, edges and `directed` count.

use std::borrow::Cow;

use super::Reading;
use super::builder::Builder;
use crate::{InputError, Source};

/// Brackets, strings with their quotes, and words.
fn tokens(source: &Source) -> impl Iterator<Item = &str> {
    let mut rest = source.text();
    std::iter::from_fn(move || {
        rest = rest.trim_ascii_start();
        while rest.starts_with('#') {
            rest = rest.split_once('\n')?.1.trim_ascii_start();
        }
        let length = match rest.bytes().next()? {
            b'[' | b']' => Some(1),
            b'"' => rest.get(1..)?.find('"').map(|end| end + 2),
            _ => rest.find(|letter: char| letter.is_ascii_whitespace() || "[]".contains(letter)),
        };
        let token;
        (token, rest) = rest.split_at(length.unwrap_or(rest.len()));
        Some(token)
    })
}

/// Whether `graph [` comes first, or after a few keys such as `Creator`.
pub(super) fn is_gml(source: &Source) -> bool {
    let opening: Vec<&str> = tokens(source).take(12).collect();
    opening.chunks(2).any(|pair| pair == ["graph", "["])
}

/// What a value says, without its quotes and with its character references resolved.
fn text(value: &str) -> Cow<'_, str> {
    let inside = value.trim_matches('"');
    quick_xml::escape::unescape(inside).unwrap_or(inside.into())
}

struct Reader<'a, T> {
    source: &'a Source,
    tokens: T,
}

impl<'a, T: Iterator<Item = &'a str>> Reader<'a, T> {
    fn token(&mut self) -> Result<&'a str, InputError> {
        self.tokens.next().ok_or_else(|| self.source.error("the GML ends before its brackets are closed"))
    }

    /// The next key of a list and the first token of its value, until the list closes.
    fn entry(&mut self) -> Result<Option<(&'a str, &'a str)>, InputError> {
        let key = self.token()?;
        if key == "]" {
            return Ok(None);
        }
        let value = self.token()?;
        if key.starts_with(['[', '"']) || value == "]" {
            return Err(self.source.error_at(key, "GML has a key and then its value here"));
        }
        Ok(Some((key, value)))
    }

    /// Passes over the rest of a value that began with `first`.
    fn skip(&mut self, first: &str) -> Result<(), InputError> {
        let mut depth = usize::from(first == "[");
        while depth > 0 {
            match self.token()? {
                "[" => depth += 1,
                "]" => depth -= 1,
                _ => {}
            }
        }
        Ok(())
    }

    /// Reads the rest of a list, and gives the plain values of these keys.
    fn values<const N: usize>(&mut self, keys: [&str; N]) -> Result<[Option<&'a str>; N], InputError> {
        let mut values = [None; N];
        while let Some((key, value)) = self.entry()? {
            match keys.iter().zip(&mut values).find(|(wanted, _)| **wanted == key) {
                Some((_, found)) if value != "[" => *found = Some(value),
                _ => self.skip(value)?,
            }
        }
        Ok(values)
    }
}

pub(super) fn read(source: &Source) -> Result<Reading, InputError> {
    let mut reader = Reader { source, tokens: tokens(source) };
    if !is_gml(source) {
        return Err(source.error("a GML file begins with `graph [`"));
    }
    while reader.entry()? != Some(("graph", "[")) {}
    let mut builder = Builder::new(source);
    let mut edges = Vec::new();
    let mut is_directed = false;
    while let Some((key, value)) = reader.entry()? {
        let lacks = |what: &str| source.error_at(key, format!("this {key} has no `{what}`"));
        match (key, value) {
            ("directed", _) => is_directed = text(value) != "0",
            ("node", "[") => {
                let [id, label, name] = reader.values(["id", "label", "name"])?;
                let vertex = builder.declare(key, &text(id.ok_or_else(|| lacks("id"))?))?;
                if let Some(label) = label.or(name) {
                    builder.label(vertex, &text(label));
                }
            }
            ("edge", "[") => {
                let [from, to] = reader.values(["source", "target"])?;
                let [from, to] = [from.ok_or_else(|| lacks("source"))?, to.ok_or_else(|| lacks("target"))?];
                edges.push((key, [builder.mention(from, &text(from))?, builder.mention(to, &text(to))?]));
            }
            _ => reader.skip(value)?,
        }
    }
    if let Some(more) = reader.tokens.find(|&token| token == "graph") {
        return Err(source.error_at(more, "this is a second graph").help("give one graph in a file"));
    }
    edges.into_iter().try_for_each(|(place, ends)| builder.add(place, ends, is_directed))?;
    builder.finish()
}
