//! DIMACS, Matrix Market and the lists of contests: a line of sizes, and then edges between numbered vertices.

use super::builder::{Builder, miscounted, number};
use super::{Reading, names, rows};
use crate::{InputError, Source};

/// `N M`, and then M edges. The vertices are numbered from 1, or from 0 if an edge names 0.
pub(super) fn sized_list(source: &Source) -> Result<Reading, InputError> {
    fn words(line: &str) -> impl Iterator<Item = &str> {
        line.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty())
    }
    let mut lines = rows::lines(source).map(|line| line.text);
    let sizes = lines.next().ok_or_else(|| source.error("the line of sizes is missing"))?;
    let mut stated = words(sizes);
    let vertices = number(source, sizes, &mut stated, "the number of vertices")?;
    let declared = number(source, sizes, &mut stated, "the number of edges")?;
    let first = u64::from(!lines.clone().any(|line| words(line).take(2).any(|word| word == "0")));
    let mut builder = Builder::numbered(source, sizes, vertices, declared)?;
    let mut found = 0;
    for line in lines {
        let mut words = words(line);
        let mut end = || match number(source, line, &mut words, "the number of a vertex")? {
            name if (first..first + vertices).contains(&name) => Ok((name - first) as u32),
            name => {
                Err(source.error_at(line, format!("there is no vertex {name} among {vertices} from {first}")))
            }
        };
        builder.add(line, [end()?, end()?], false)?;
        found += 1;
    }
    if found != declared {
        return Err(miscounted(source, sizes, declared, found, "edges"));
    }
    let graph = builder.finish()?.graph;
    Ok(names::renamed(&graph, (first..first + vertices).map(Into::into))?.into())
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
    let mut numbered = Builder::numbered(source, sizes, vertices, declared)?;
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
    Ok(Reading { notes: note.into_iter().collect(), ..numbered.finish()? })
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
    let mut numbered = Builder::numbered(source, sizes, rows, entries)?;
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
    let note = has_zeros.then(|| "An entry whose value is 0 was read as no edge.".to_owned());
    Ok(Reading { notes: note.into_iter().collect(), ..numbered.finish()? })
}
