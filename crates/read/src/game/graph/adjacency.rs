//! Lists of each vertex's neighbours: on its line, or on the lines below it.

use impasse_puzzle::game::{Graph, MAX_VERTICES};
use rustc_hash::FxHashSet;

use super::Reading;
use super::builder::{miscounted, number};
use super::rows::{lines, rows, value};
use crate::table::Field;
use crate::{InputError, Source};

fn vertex(graph: &mut Graph, source: &Source, place: &str, name: &str) -> Result<u32, InputError> {
    graph.vertex(name.into()).map_err(|error| source.place(place, error))
}

/// The names of a row. The first may end in a colon.
fn names<'a>(row: &'a [Field<'_>]) -> impl Iterator<Item = &'a str> {
    let head = row.first().map(|head| head.text.strip_suffix(':').unwrap_or(&head.text));
    let rest = row.iter().skip(1).map(|field| &*field.text);
    head.into_iter().chain(rest).filter(|name| !["", ":"].contains(name))
}

/// Whether each line near the top begins with a name and a colon.
pub(super) fn has_colons(source: &Source) -> bool {
    let mut heads = lines(source).take(50).map(|line| line.text.split_ascii_whitespace().next()).peekable();
    heads.peek().is_some()
        && heads
            .all(|head| head.is_some_and(|head| head.ends_with(':') && !head.contains(['{', ',', ';', '"'])))
}

/// Whether every name begins just one line, no line repeats a name, and some line has more than two.
pub(super) fn is_list(source: &Source) -> bool {
    let mut named = Graph::default();
    let (mut heads, mut is_wide) = (FxHashSet::default(), false);
    for row in rows(source).take(MAX_VERTICES) {
        let Ok((_, row)) = row else { return false };
        let Ok(row) = names(&row).map(|name| named.vertex(name.into())).collect::<Result<Vec<_>, _>>() else {
            return false;
        };
        let is_new = row.first().is_some_and(|&head| heads.insert(head));
        if !is_new || FxHashSet::from_iter(&row).len() < row.len() {
            return false;
        }
        is_wide |= row.len() > 2;
    }
    is_wide && heads.len() == named.names().len()
}

pub(super) fn list(source: &Source) -> Result<Reading, InputError> {
    let mut graph = Graph::default();
    for row in rows(source) {
        let (line, row) = row?;
        let mut head = None;
        for name in names(&row) {
            if name.matches('(').count() != name.matches(')').count() {
                let error = source.error_at(line, format!("`{name}` is only a part of a name"));
                return Err(error.help("quote a name that holds the separator, or save the graph as GraphML"));
            }
            let vertex = vertex(&mut graph, source, line, name)?;
            graph.join(*head.get_or_insert(vertex), vertex).map_err(|error| source.place(line, error))?;
        }
    }
    Ok(graph.into())
}

/// A line of a vertex and its degree, and then a line for each neighbour, with any attributes.
pub(super) fn multiline(source: &Source) -> Result<Reading, InputError> {
    let mut graph = Graph::default();
    let mut lines = lines(source).map(|line| line.text.trim());
    while let Some(line) = lines.next() {
        let (name, degree) = line.rsplit_once(' ').unwrap_or((line, ""));
        let degree = number(source, line, &mut degree.split_whitespace(), "the number of neighbours")?;
        let head = vertex(&mut graph, source, line, name.trim())?;
        for found in 0..degree {
            let next = lines.next().ok_or_else(|| miscounted(source, line, degree, found, "neighbours"))?;
            let name = next.split_once(" {").map_or(next, |(name, _)| name);
            let neighbour = vertex(&mut graph, source, next, name.trim())?;
            graph.join(head, neighbour).map_err(|error| source.place(next, error))?;
        }
    }
    Ok(graph.into())
}

/// Whether at least two lines are `# name`, the first among them, and the others are each a name and any
/// weight. Where all have a weight, some name must also head a list.
pub(super) fn is_lgl(source: &Source) -> bool {
    let mut heads = FxHashSet::default();
    let (mut has_bare_name, mut has_name_of_head) = (false, false);
    for line in source.lines().take(100_000) {
        let mut words = line.text.split_ascii_whitespace();
        match [words.next(), words.next(), words.next()] {
            [Some("#"), Some(head), None] => drop(heads.insert(head)),
            _ if heads.is_empty() => return false,
            [Some(name), None, _] if !name.contains([',', ';', '#']) => has_bare_name = true,
            [Some(name), Some(weight), None] if value(weight).is_some() => {
                has_name_of_head |= heads.contains(name);
            }
            _ => return false,
        }
    }
    let is_headed =
        |line: crate::Line<'_>| line.text.split(' ').next().is_some_and(|name| heads.contains(name));
    heads.len() > 1 && (has_bare_name || has_name_of_head || source.lines().take(100_000).any(is_headed))
}

pub(super) fn lgl(source: &Source) -> Result<Reading, InputError> {
    let (mut graph, mut head) = (Graph::default(), None);
    for line in source.lines().map(|line| line.text) {
        if let Some(name) = line.strip_prefix('#') {
            head = Some(vertex(&mut graph, source, line, name.trim())?);
            continue;
        }
        let head = head.ok_or_else(|| source.error_at(line, "an LGL file begins with `#` and a vertex"))?;
        let name = line.split_once([' ', '\t']).map_or(line, |(name, _)| name);
        let neighbour = vertex(&mut graph, source, line, name)?;
        graph.join(head, neighbour).map_err(|error| source.place(line, error))?;
    }
    Ok(graph.into())
}
