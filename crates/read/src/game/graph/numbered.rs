//! DIMACS and Matrix Market: a line of sizes, and then edges between vertices numbered from 1.

use impasse_puzzle::game::{Graph, MAX_EDGES, MAX_VERTICES};

use super::{Reading, directed};
use crate::{InputError, Source};

/// A graph whose size has been declared.
struct Numbered<'a> {
    source: &'a Source,
    graph: Graph,
    /// The edges that were given with a direction, each of which needs its reverse.
    arcs: Vec<([u32; 2], &'a str)>,
}

/// Reads the next word of `line` as a whole number.
fn number<'a>(
    source: &Source,
    line: &str,
    words: &mut impl Iterator<Item = &'a str>,
    what: &str,
) -> Result<u64, InputError> {
    let word = words.next().ok_or_else(|| source.error_at(line, format!("this line lacks {what}")))?;
    word.parse()
        .map_err(|_| source.error_at(word, format!("`{word}` is not {what}")).help("give a whole number"))
}

impl<'a> Numbered<'a> {
    fn new(source: &'a Source, line: &str, vertices: u64, edges: u64) -> Result<Self, InputError> {
        for (what, given, limit) in [("vertices", vertices, MAX_VERTICES), ("edges", edges, MAX_EDGES)] {
            if given > limit as u64 {
                return Err(source
                    .place(line, InputError::past_limit(&format!("the number of {what}"), given, limit)));
            }
        }
        let mut graph = Graph::default();
        (1..=vertices).try_for_each(|name| graph.vertex(name.into()).map(drop))?;
        Ok(Self { source, graph, arcs: Vec::new() })
    }

    fn ends(&self, line: &str, words: &mut impl Iterator<Item = &'a str>) -> Result<[u32; 2], InputError> {
        let size = self.graph.names().len() as u64;
        let mut end = || match number(self.source, line, words, "the number of a vertex")? {
            name if (1..=size).contains(&name) => Ok(name as u32 - 1),
            name => Err(self
                .source
                .error_at(line, format!("there is no vertex {name}"))
                .help(format!("the vertices run from 1 to {size}"))),
        };
        Ok([end()?, end()?])
    }

    fn add(&mut self, line: &'a str, [one, other]: [u32; 2], is_arc: bool) -> Result<(), InputError> {
        if is_arc && one != other {
            self.arcs.push(([one, other], line));
        }
        self.graph.join(one, other).map_err(|error| self.source.place(line, error))
    }

    fn finish(mut self, notes: Vec<String>) -> Result<Reading, InputError> {
        self.arcs.sort_unstable_by_key(|&(ends, _)| ends);
        for &([from, to], line) in &self.arcs {
            if self.arcs.binary_search_by_key(&[to, from], |&(ends, _)| ends).is_err() {
                let sign = format!("{} leads to {} but not back", from + 1, to + 1);
                return Err(directed(self.source, line, &sign));
            }
        }
        Ok(Reading { graph: self.graph, notes })
    }
}

fn miscounted(source: &Source, sizes: &str, declared: u64, found: u64, what: &str) -> InputError {
    source
        .error_at(sizes, format!("this line promises {declared} {what}, but the file has {found}"))
        .help("correct the number, or see whether the file was cut short")
}

/// The lines of a DIMACS file that are not comments, each with its letter and its other words.
fn statements(source: &Source) -> impl Iterator<Item = (&str, &str, std::str::SplitAsciiWhitespace<'_>)> {
    source.lines().filter(|line| !line.text.starts_with(['c', 'C', '#', '%'])).filter_map(|line| {
        let mut words = line.text.split_ascii_whitespace();
        Some((line.text, words.next()?, words))
    })
}

pub(super) fn is_dimacs(source: &Source) -> bool {
    statements(source).next().is_some_and(|(_, letter, mut words)| {
        letter.eq_ignore_ascii_case("p")
            && words.clone().count() >= 3
            && words.next().is_some_and(|format| format.bytes().all(|letter| letter.is_ascii_alphabetic()))
    })
}

pub(super) fn dimacs(source: &Source) -> Result<Reading, InputError> {
    let mut statements = statements(source);
    let (sizes, _, words) = statements.next().ok_or_else(|| source.error("there is no `p` line"))?;
    let mut words = words.skip(1);
    let vertices = number(source, sizes, &mut words, "the number of vertices")?;
    let declared = number(source, sizes, &mut words, "the number of edges")?;
    let mut numbered = Numbered::new(source, sizes, vertices, declared)?;
    let mut found = 0;
    for (line, letter, mut words) in statements {
        let ends = match letter {
            "e" | "E" | "a" | "A" => numbered.ends(line, &mut words)?,
            "n" | "N" | "v" | "V" | "d" | "D" | "x" | "X" => continue,
            _ if letter.parse::<u64>().is_ok() && words.clone().count() == 1 => {
                numbered.ends(line, &mut line.split_ascii_whitespace())?
            }
            _ => {
                let error =
                    source.error_at(letter, format!("`{letter}` does not begin a line of a DIMACS graph"));
                return Err(error.help("an edge is `e 1 2`, and a comment begins with `c`"));
            }
        };
        numbered.add(line, ends, letter.eq_ignore_ascii_case("a"))?;
        found += 1;
    }
    // Published files count an edge once or twice, and list it once or twice.
    if found != declared && found != 2 * declared && 2 * found != declared {
        return Err(miscounted(source, sizes, declared, found, "edges"));
    }
    let note = (found != declared)
        .then(|| format!("The `p` line counts {declared} edges, and the file lists {found}."));
    numbered.finish(note.into_iter().collect())
}

pub(super) fn is_matrix_market(source: &Source) -> bool {
    let banner = source.text().trim_start().strip_prefix('%').map(|rest| rest.trim_start_matches(['%', ' ']));
    banner.and_then(|banner| banner.get(..12)).is_some_and(|word| word.eq_ignore_ascii_case("MatrixMarket"))
}

pub(super) fn matrix_market(source: &Source) -> Result<Reading, InputError> {
    let banner = source.lines().next().map_or("", |line| line.text);
    let says = |word: &str| banner.split_ascii_whitespace().any(|said| said.eq_ignore_ascii_case(word));
    let is_general = !["symmetric", "skew-symmetric", "hermitian"].into_iter().any(says);
    let is_dense = says("array");
    let mut lines = source.lines().map(|line| line.text).filter(|line| !line.starts_with('%'));
    let sizes =
        lines.next().ok_or_else(|| source.error("the line with the size of the matrix is missing"))?;
    let mut words = sizes.split_ascii_whitespace();
    let rows = number(source, sizes, &mut words, "the number of rows")?;
    if rows != number(source, sizes, &mut words, "the number of columns")? {
        let error = source.error_at(sizes, "the matrix is not square");
        return Err(error.help("the matrix of a graph has a row and a column for each vertex"));
    }
    // A dense matrix is given column by column; a symmetric one, from its diagonal or just below.
    let top = |column: u64| if is_general { 0 } else { column + u64::from(says("skew-symmetric")) };
    let entries = if is_dense { 0 } else { number(source, sizes, &mut words, "the number of entries")? };
    let mut numbered = Numbered::new(source, sizes, rows, entries)?;
    let declared = if is_dense { (0..rows).map(|column| rows - top(column)).sum() } else { entries };
    let mut places =
        (0..rows).flat_map(|column| (top(column)..rows).map(move |row| [row as u32, column as u32]));
    let (mut found, mut has_zeros) = (0, false);
    for line in lines {
        let mut words = line.split_ascii_whitespace();
        let ends = if is_dense { places.next() } else { Some(numbered.ends(line, &mut words)?) };
        let (mut is_zero, mut has_value) = (true, false);
        for word in words {
            let value: f64 =
                word.parse().map_err(|_| source.error_at(word, format!("`{word}` is not a number")))?;
            (is_zero, has_value) = (is_zero && value == 0.0, true);
        }
        match ends {
            Some(ends) if !(is_zero && has_value) => numbered.add(line, ends, is_general)?,
            _ => has_zeros = !is_dense,
        }
        found += 1;
    }
    if found != declared {
        return Err(miscounted(source, sizes, declared, found, "entries"));
    }
    numbered.finish(
        has_zeros.then(|| "An entry whose value is 0 was read as no edge.".to_owned()).into_iter().collect(),
    )
}
