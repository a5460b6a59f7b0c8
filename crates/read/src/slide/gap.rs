//! Where the blank is, in a row that leaves it unwritten.

use crate::table::{Separator, Table};
use crate::{InputError, Source};

/// The words of one row. Each is a slice of the source, so that an error can point at it.
pub(super) struct Row<'a> {
    pub text: &'a str,
    pub words: Vec<&'a str>,
}

impl Row<'_> {
    /// Where each word begins and ends in the row.
    fn spans(&self) -> impl Iterator<Item = [usize; 2]> {
        self.words.iter().map(|word| {
            let start = word.as_ptr().addr() - self.text.as_ptr().addr();
            [start, start + word.len()]
        })
    }

    /// The number of spaces before each word.
    fn gaps(&self) -> impl Iterator<Item = usize> {
        self.spans().map(|[start, _]| {
            self.text.split_at(start).0.bytes().rev().take_while(|&mark| mark == b' ').count()
        })
    }
}

/// The place among the words of `short` at which an empty field or a gap stands, if one does.
pub(super) fn find(source: &Source, short: &Row<'_>, rows: &[Row<'_>]) -> Result<Option<usize>, InputError> {
    let separator =
        if short.text.contains('|') { Separator::Mark(b'|') } else { Separator::of([short.text]) };
    let separator = if separator == Separator::Space && short.text.contains('\t') {
        Separator::Mark(b'\t')
    } else {
        separator
    };
    if separator != Separator::Space {
        return Ok(empty_field(source, short, separator));
    }
    let full = || rows.iter().filter(|row| row.words.len() > short.words.len());
    if let Some(place) = [0, 1].into_iter().find_map(|side| empty_column(short, full(), side)) {
        return Ok(Some(place));
    }
    // The columns are not lined up, so the blank can only be a gap that is wider than the others.
    let indent = full().filter_map(|row| row.gaps().next()).max().unwrap_or(0).max(1);
    let usual = full().flat_map(|row| row.gaps().skip(1)).max().unwrap_or(1).max(1);
    let excess = short
        .gaps()
        .enumerate()
        .map(|(place, gap)| (place, gap.saturating_sub(if place == 0 { indent } else { usual })));
    match Vec::from_iter(excess.filter(|&(_, excess)| excess > 0))[..] {
        [] => Ok(None),
        [(place, 2..)] | [(place @ 0, _)] => Ok(Some(place)),
        _ => Err(source
            .error_at(
                short.text.trim(),
                "no blank is written, and it could be in a gap of this row or come last",
            )
            .help("write 0, _, x or . for the blank")),
    }
}

fn empty_field(source: &Source, row: &Row<'_>, separator: Separator) -> Option<usize> {
    let mut table = Table::new(source, separator);
    let text = row.text.trim_matches(' ');
    let fields = table
        .fields(text.strip_prefix('|').unwrap_or(text))
        .map(|field| field.map(|field| field.text.is_empty()));
    let empty: Vec<bool> = fields.collect::<Result<_, _>>().ok()?;
    let used = empty.iter().rposition(|&is_empty| !is_empty).map_or(0, |last| last + 1);
    let fits =
        used <= row.words.len() + 1 && empty.iter().filter(|&&is_empty| !is_empty).count() == row.words.len();
    if fits { empty.iter().position(|&is_empty| is_empty) } else { None }
}

/// The column that `short` leaves out, if the words of all rows are lined up by their starts or their ends.
fn empty_column<'a>(
    short: &Row<'_>,
    mut full: impl Iterator<Item = &'a Row<'a>>,
    side: usize,
) -> Option<usize> {
    let edges = |row: &Row<'_>| Vec::from_iter(row.spans().filter_map(|span| span.get(side).copied()));
    let (columns, own) = (edges(full.next()?), edges(short));
    let is_lined_up =
        full.all(|row| edges(row) == columns) && own.iter().all(|edge| columns.binary_search(edge).is_ok());
    if is_lined_up { columns.iter().position(|column| own.binary_search(column).is_err()) } else { None }
}
