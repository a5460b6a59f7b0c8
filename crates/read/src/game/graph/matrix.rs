//! Adjacency matrices, with or without labels above and to the left. An entry that is not 0 is an edge.

use super::Reading;
use super::builder::Builder;
use super::rows::{lines, rows, value};
use crate::table::Field;
use crate::{InputError, Source};

/// Up to this many columns, a table of numbers may well be an edge list with weights.
const NARROW: usize = 4;

/// How surely a table is a matrix.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Fit {
    No,
    Possible,
    Certain,
}

/// Where the entries of a table are, as its numbers of rows and columns show.
#[derive(Clone, Copy)]
struct Layout {
    size: usize,
    /// Whether a row of labels comes first.
    top: bool,
    /// Whether each row begins with its label.
    left: bool,
}

fn labels<'a>(row: &'a [Field<'_>], size: usize) -> impl Iterator<Item = &'a str> {
    row.iter().skip(row.len().saturating_sub(size)).map(|field| &*field.text)
}

impl Layout {
    fn of(source: &Source) -> Option<Self> {
        let mut sample = rows(source);
        let (_, first) = sample.next()?.ok()?;
        let width = sample.next().map_or(Some(first.len()), |row| Some(row.ok()?.1.len()))?;
        let height = lines(source).take(width + 2).count();
        let layout = |size, top, left| Some(Self { size, top, left });
        if height == width + 1 {
            return layout(width, true, false);
        } else if height + 1 == width {
            return layout(height, false, true);
        } else if height != width {
            return None;
        }
        // A symmetric matrix also has its first row down its side, but it has a number in the corner.
        let has_corner =
            first.len() == width && first.first().and_then(|corner| entry(&corner.text)).is_some();
        let mut sides = rows(source).skip(1).zip(labels(&first, width - 1));
        let is_labelled = !has_corner
            && sides.all(|(row, label)| {
                row.is_ok_and(|(_, row)| row.first().is_some_and(|side| side.text == label))
            });
        if is_labelled { layout(width - 1, true, true) } else { layout(width, false, false) }
    }
}

fn entry(text: &str) -> Option<f64> {
    let truth = ["false", "true"].iter().position(|word| text.eq_ignore_ascii_case(word));
    truth.map(|truth| truth as f64).or_else(|| value(text))
}

pub(super) fn fit(source: &Source) -> Fit {
    let Some(Layout { size, top, left }) = Layout::of(source) else { return Fit::No };
    // The numbers that pandas puts above and beside a short edge list look like labels.
    let has_words = || lines(source).next().is_some_and(|line| line.text.contains(char::is_alphabetic));
    if top && left && size > 1 && (size >= NARROW || has_words()) {
        return Fit::Certain;
    }
    let (mut is_binary, mut has_loops) = (true, false);
    for (number, row) in rows(source).skip(top.into()).enumerate() {
        let Ok((_, row)) = row else { return Fit::No };
        if row.len() != size + usize::from(left) {
            return Fit::No;
        }
        for (column, text) in labels(&row, size).enumerate() {
            let Some(entry) = entry(text) else { return Fit::No };
            is_binary &= entry == 0.0 || entry == 1.0;
            has_loops |= column == number && entry != 0.0;
        }
    }
    match size {
        ..=1 => Fit::No,
        2 if !(top && left) => Fit::No,
        _ if size > NARROW || (is_binary && (top || !left)) => Fit::Certain,
        _ if !has_loops && read(source).is_ok() => Fit::Possible,
        _ => Fit::No,
    }
}

pub(super) fn read(source: &Source) -> Result<Reading, InputError> {
    let Layout { size, top, left } = Layout::of(source).ok_or_else(|| {
        source.error("this is not a square matrix").help("give a row and a column for each vertex")
    })?;
    let mut builder = Builder::new(source);
    for number in 0..size {
        builder.declare("", &number.to_string())?;
    }
    let mut rows = rows(source);
    if top && let Some((_, row)) = rows.next().transpose()? {
        (0..).zip(labels(&row, size)).for_each(|(vertex, label)| builder.label(vertex, label));
    }
    for (vertex, row) in (0..).zip(rows) {
        let (line, row) = row?;
        let wanted = size + usize::from(left);
        if row.len() > wanted || (row.len() < wanted && !(top && left)) {
            let message = format!("this row of the matrix has {} fields, not {wanted}", row.len());
            return Err(source.error_at(line, message));
        }
        let mut fields = row.iter();
        if left && let Some(label) = fields.next() {
            builder.label(vertex, &label.text);
        }
        for (column, field) in (0..).zip(fields).filter(|(_, field)| !field.text.is_empty()) {
            let not_a_number = || source.error_at(field.place, "this entry of the matrix is not a number");
            if entry(&field.text).ok_or_else(not_a_number)? != 0.0 {
                builder.add(field.place, [vertex, column], true)?;
            }
        }
    }
    let mut reading = builder.finish()?;
    if !top && !left {
        reading.notes.push("The vertices are the rows, numbered from 0.".into());
    }
    Ok(reading)
}
