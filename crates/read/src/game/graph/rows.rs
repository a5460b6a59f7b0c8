//! The rows of a graph file that is a table.

use impasse_puzzle::game::MAX_VERTICES;

use crate::table::{Field, Separator, Table, is_empty_row};
use crate::{InputError, Line, Source};

/// The lines that are neither comments nor empty rows. Each keeps its leading tabs, which are empty fields.
pub(super) fn lines(source: &Source) -> impl Iterator<Item = Line<'_>> + Clone {
    let all =
        (1..).zip(source.text().lines()).map(|(number, text)| Line { number, text: text.trim_ascii_end() });
    all.filter(|line| holds_names(line.text))
}

#[inline]
fn holds_names(line: &str) -> bool {
    let line = line.trim_ascii_start();
    !(line.starts_with(['#', '%'])
        || line.starts_with("//")
        || line.starts_with("```")
        || (line.len() <= 5 && line.starts_with("sep="))
        || is_empty_row(line))
}

pub(super) fn table(source: &Source) -> Table<'_> {
    Table::new(source, Separator::of(lines(source).map(|line| line.text)))
}

/// The fields of each row, less a closing comment and empty fields at its end.
pub(super) fn rows(source: &Source) -> impl Iterator<Item = Result<(&str, Vec<Field<'_>>), InputError>> {
    let mut table = table(source);
    lines(source).map(move |line| {
        let is_remark = |field: &Result<Field<'_>, _>| field.as_ref().is_ok_and(|field| field.place == "#");
        let fields = table.fields(line.text).take_while(|field| !is_remark(field));
        let mut row: Vec<Field<'_>> = fields.take(MAX_VERTICES + 1).collect::<Result<_, _>>()?;
        if row.len() > MAX_VERTICES {
            return Err(
                source.error_at(line.text, format!("this line is past the limit of {MAX_VERTICES} fields"))
            );
        }
        while row.pop_if(|field| field.text.is_empty()).is_some() {}
        Ok((line.text, row))
    })
}

/// The number that a field spells, with a point or a comma for its fraction.
pub(super) fn value(text: &str) -> Option<f64> {
    let starts_well = text.starts_with(|letter: char| letter.is_ascii_digit() || "+-.".contains(letter));
    if !starts_well {
        return None;
    }
    text.parse().or_else(|_| text.replace(',', ".").parse()).ok()
}
