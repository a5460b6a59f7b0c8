//! METIS: a line of sizes, and then the neighbours of each vertex on a line, which may be empty.

use super::Reading;
use super::builder::{Builder, miscounted, number};
use crate::{InputError, Source};

/// The line of sizes, and the lines after it that are not comments.
fn parts(source: &Source) -> (&str, impl Iterator<Item = &str>) {
    let mut lines = source.text().lines().filter(|line| !line.trim_ascii_start().starts_with('%'));
    (lines.find(|line| !line.trim().is_empty()).unwrap_or_default(), lines)
}

/// Whether a file is good METIS. Nearly every other file fails at its first vertex with a neighbour.
pub(super) fn fits(source: &Source) -> bool {
    let (sizes, lines) = parts(source);
    let mut sizes = sizes.split_ascii_whitespace().map(str::parse::<usize>);
    let (Some(Ok(vertices)), Some(Ok(edges @ 1..))) = (sizes.next(), sizes.next()) else { return false };
    let is_ragged = |line: &str| line.split_ascii_whitespace().nth(2).is_some();
    // With two neighbours on every line there are as many edges as vertices.
    let is_pair = |line: &str| !is_ragged(line) && line.split_ascii_whitespace().nth(1).is_some();
    let mut sample = lines.take(1000).peekable();
    let is_edge_list = sample.peek().is_some() && vertices > 1000 && vertices != edges && sample.all(is_pair);
    !is_edge_list && read(source).is_ok()
}

pub(super) fn read(source: &Source) -> Result<Reading, InputError> {
    let (sizes, mut lines) = parts(source);
    let mut words = sizes.split_ascii_whitespace().peekable();
    let vertices = number(source, sizes, &mut words, "the number of vertices")?;
    let edges = number(source, sizes, &mut words, "the number of edges")?;
    let mut optional = |what, usual| match words.peek() {
        Some(_) => number(source, sizes, &mut words, what),
        None => Ok(usual),
    };
    // The digits of the code say whether there are sizes of vertices, their weights, and weights of edges.
    let code = optional("the code of the format", 0)?;
    let weights = optional("the number of weights", 1)?;
    if ![0, 1, 10, 11, 100, 101, 110, 111].contains(&code) {
        return Err(source.error_at(sizes, format!("{code} is not the code of a METIS format")));
    }
    let leading = (code / 100).saturating_add(code / 10 % 10 * weights);
    let mut builder = Builder::numbered(source, sizes, vertices, edges)?;
    let mut ends = 0;
    for (vertex, line) in (0..vertices as u32).zip(lines.by_ref()) {
        let words = line.split_ascii_whitespace().skip(leading.try_into().unwrap_or(usize::MAX));
        for word in words.step_by(1 + code as usize % 10) {
            let neighbour = builder.end(line, &mut [word].into_iter())?;
            if neighbour == vertex {
                return Err(source.error_at(word, "in METIS a vertex is not its own neighbour"));
            }
            builder.add(word, [vertex, neighbour], true)?;
            ends += 1;
        }
    }
    if let Some(line) = lines.find(|line| !line.trim().is_empty()) {
        return Err(source.error_at(line, format!("there is more after vertex {vertices}, the last")));
    }
    if ends != 2 * edges {
        return Err(miscounted(source, sizes, 2 * edges, ends, "ends of edges"));
    }
    builder.finish()
}
