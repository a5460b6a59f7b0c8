//! Pajek: `*Vertices N` with any labels, and then sections of edges, arcs, lists or a matrix.

use super::Reading;
use super::builder::{Builder, number};
use super::rows::value;
use crate::table::{Separator, Table};
use crate::{InputError, Source};

#[derive(Clone, Copy)]
enum Section {
    Vertices,
    Pairs { are_arcs: bool },
    Lists { are_arcs: bool },
    Matrix { row: u32 },
}

pub(super) fn read(source: &Source) -> Result<Reading, InputError> {
    let is_titled = |line: &str, title: &str| {
        line.split_ascii_whitespace().next().is_some_and(|word| word.eq_ignore_ascii_case(title))
    };
    let lines = source.lines().map(|line| line.text);
    let mut lines = lines.filter(|line| !line.starts_with(['%', '#']) && !is_titled(line, "*network"));
    let sizes = lines.next().filter(|line| is_titled(line, "*vertices"));
    let sizes = sizes.ok_or_else(|| source.error("a Pajek file begins with `*Vertices` and their number"))?;
    let size = number(source, sizes, &mut sizes.split_ascii_whitespace().skip(1), "the number of vertices")?;
    let mut builder = Builder::numbered(source, sizes, size, 0)?;
    let mut table = Table::new(source, Separator::Space);
    let mut section = Section::Vertices;
    for line in lines {
        let mut words = line.split_ascii_whitespace();
        if line.starts_with('*') {
            section = match &*words.next().unwrap_or_default().to_ascii_lowercase() {
                "*edges" => Section::Pairs { are_arcs: false },
                "*arcs" => Section::Pairs { are_arcs: true },
                "*edgeslist" => Section::Lists { are_arcs: false },
                "*arcslist" => Section::Lists { are_arcs: true },
                "*matrix" => Section::Matrix { row: 0 },
                _ => {
                    let error = source.error_at(line, "this is not a section of one Pajek network");
                    return Err(error.help("save the network alone, as a .net file"));
                }
            };
            continue;
        }
        match &mut section {
            Section::Vertices => {
                let vertex = builder.end(line, &mut words)?;
                if let Some(label) = table.fields(line).nth(1).transpose()? {
                    builder.label(vertex, &label.text);
                }
            }
            Section::Pairs { are_arcs } => builder.add(line, builder.ends(line, &mut words)?, *are_arcs)?,
            Section::Lists { are_arcs } => {
                let head = builder.end(line, &mut words)?;
                for word in words {
                    builder.add(word, [head, builder.end(line, &mut [word].into_iter())?], *are_arcs)?;
                }
            }
            Section::Matrix { row } => {
                if u64::from(*row) == size || words.clone().count() as u64 != size {
                    return Err(source.error_at(line, format!("the matrix is not {size} by {size}")));
                }
                for (column, word) in (0..).zip(words) {
                    if value(word).ok_or_else(|| source.error_at(word, "this is not a number"))? != 0.0 {
                        builder.add(word, [*row, column], true)?;
                    }
                }
                *row += 1;
            }
        }
    }
    builder.finish()
}
