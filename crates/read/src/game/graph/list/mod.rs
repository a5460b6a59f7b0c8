//! Edge lists: two names on a line, apart by spaces, tabs, commas or semicolons.

mod doubts;
mod preamble;

use impasse_puzzle::game::Name;

use super::{Format, Reading, ambiguous, directed, names, rows};
use crate::table::{Field, Separator, Table};
use crate::{InputError, Line, Source};
use preamble::Preamble;

/// How many lines are looked at to find the header.
const SAMPLE: usize = 50;
/// How many edges are added to the graph together.
const BATCH: usize = 256;
/// The most fields on a line.
const MAX_FIELDS: usize = 1000;
/// The usual titles of the two columns, in lower case and without punctuation.
const HEADERS: [[&str; 2]; 14] = [
    ["source", "target"],
    ["source", "destination"],
    ["sourceid", "targetid"],
    ["from", "to"],
    ["fromnode", "tonode"],
    ["fromnodeid", "tonodeid"],
    ["src", "dst"],
    ["src", "dest"],
    ["origin", "destination"],
    ["node1", "node2"],
    ["nodea", "nodeb"],
    ["vertex1", "vertex2"],
    ["vertexa", "vertexb"],
    ["id1", "id2"],
];
const HOW_TO_LIST: &str = "give two names on each line, parted in one way throughout, and quote a name \
                           that holds the separator; begin a title or a comment with `#`";

/// A file that was read as an edge list.
pub(super) struct Listed {
    pub reading: Reading,
    /// Whether no line has more than two fields, so that an adjacency list would say the same.
    pub has_only_pairs: bool,
    /// The refusal that stands unless the file is declared to be an edge list.
    pub doubt: Option<InputError>,
}

struct Reader<'a> {
    source: &'a Source,
    table: Table<'a>,
    preamble: Preamble<'a>,
    /// The columns that hold the two ends.
    columns: [usize; 2],
    /// How many columns the header has, or 0.
    titled: usize,
    /// How many fields the first edge has, or 0.
    width: usize,
    /// The names that stand alone on a line.
    lone: Vec<(&'a str, u32)>,
    /// The edges that have been read and not yet added.
    pending: Vec<[Name; 2]>,
    has_more_columns: bool,
    /// Whether the first edge has further columns that could be names.
    could_be_neighbours: bool,
    /// A header whose untitled first column could hold the labels of a matrix.
    could_head_matrix: Option<&'a str>,
    reading: Reading,
}

/// With `is_indexed`, the first column numbers the rows.
pub(super) fn read(source: &Source, header: bool, is_indexed: bool) -> Result<Listed, InputError> {
    let sample: Vec<Line<'_>> = rows::lines(source).take(SAMPLE).collect();
    let mut reader = Reader {
        source,
        table: rows::table(source),
        preamble: Preamble::of(source)?,
        columns: if is_indexed { [1, 2] } else { [0, 1] },
        titled: if is_indexed { 3 } else { 0 },
        width: 0,
        lone: Vec::new(),
        pending: Vec::new(),
        has_more_columns: false,
        could_be_neighbours: false,
        could_head_matrix: None,
        reading: Reading::default(),
    };
    let heading = reader.heading(&sample, header)?;
    let (mut row, mut count) = (Vec::new(), 0);
    let mut could_be_indexed = heading == 0 && reader.table.separator() != Separator::Space;
    for line in rows::lines(source).skip(heading) {
        reader.split(line.text, &mut row)?;
        reader.add(line.text, &row)?;
        could_be_indexed = could_be_indexed && is_numbered(&row, count);
        count += 1;
    }
    reader.flush()?;
    let has_only_pairs = !reader.has_more_columns;
    let could_head_matrix = reader.could_head_matrix;
    let mut reading = reader.finish()?;
    let mut doubt = doubts::spellings(source, &mut reading)?;
    if heading == 0
        && let Some(first) = sample.first()
    {
        doubt = doubt.or_else(|| doubts::first_line(source, first, count, &mut reading));
    }
    if let Some(header) = could_head_matrix {
        let error = source.error_at(
            header,
            "this could head a matrix that is not square, or an edge list with numbered rows",
        );
        doubt = Some(error.help("leave only the matrix and its labels, or give --format indexed-list"));
    }
    if could_be_indexed && count > 2 {
        doubt = Some(ambiguous(source, Format::IndexedList));
    }
    if let Some([one, other]) = names::look_alikes(reading.graph.names()) {
        reading
            .notes
            .push(format!("`{one}` and `{other}` are spelled differently, and were read as two vertices."));
    }
    Ok(Listed { reading, has_only_pairs, doubt })
}

/// Whether a row could be its own number and then the numbers of two vertices.
fn is_numbered(row: &[Field<'_>], number: usize) -> bool {
    let is_whole = |field: &Field<'_>| field.text.parse::<u64>().is_ok();
    matches!(row, [index, one, other, ..] if index.text.parse() == Ok(number) && is_whole(one) && is_whole(other))
}

/// How many of a header's first columns are the index that pandas and R write, which has no title.
fn index_columns(header: &[Field<'_>]) -> usize {
    header.iter().take_while(|title| title.text.is_empty() || title.text.starts_with("Unnamed: ")).count()
}

/// The columns that bear a usual pair of titles.
fn usual_columns(row: &[Field<'_>]) -> Option<[usize; 2]> {
    let letters =
        |field: &Field<'_>| field.text.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "");
    let titles: Vec<String> = row.iter().map(letters).collect();
    let column = |wanted: &str| titles.iter().position(|title| title == wanted);
    let usual = HEADERS.iter().find_map(|[one, other]| Some([column(one)?, column(other)?]));
    usual.or((titles.len() == 3 && column("weight") == Some(2)).then_some([0, 1]))
}

fn is_weight(text: &str) -> bool {
    rows::value(text).or_else(|| rows::value(&text.replace(',', ""))).is_some()
}

impl<'a> Reader<'a> {
    /// Fills `row` with the fields of a line, less a closing comment, attributes and empty fields.
    #[inline]
    fn split(&mut self, line: &'a str, row: &mut Vec<Field<'a>>) -> Result<(), InputError> {
        row.clear();
        let is_spaced = self.table.separator() == Separator::Space;
        for field in self.table.fields(line) {
            let field = field?;
            let is_remark =
                is_spaced && (field.place == "#" || (row.len() >= 2 && field.place.starts_with('#')));
            if is_remark || (row.len() >= self.titled.max(2) && field.text.starts_with('{')) {
                break;
            }
            if row.len() == MAX_FIELDS {
                let message = format!("this line is past the limit of {MAX_FIELDS} fields");
                return Err(self.source.error_at(field.place, message).help(HOW_TO_LIST));
            }
            row.push(field);
        }
        while row.pop_if(|field| field.text.is_empty()).is_some() {}
        Ok(())
    }

    /// How many lines are a header and the titles above it.
    fn heading(&mut self, sample: &[Line<'a>], forced: bool) -> Result<usize, InputError> {
        let mut row = Vec::new();
        for (above, line) in sample.iter().enumerate() {
            self.split(line.text, &mut row)?;
            let usual = usual_columns(&row);
            let index = index_columns(&row);
            let is_filled = |line: &Line<'_>| !line.text.starts_with([',', ';', '\t']);
            let has_index =
                index > 0 && row.len() >= index + 2 && sample.get(above + 1).is_some_and(is_filled);
            if usual.is_some() || has_index || forced {
                self.columns = usual.unwrap_or(if has_index { [index, index + 1] } else { self.columns });
                self.titled = row.len();
                let has_weight =
                    row.get(index + 2).is_none_or(|title| title.text.eq_ignore_ascii_case("weight"));
                if has_index && usual.is_none() && !has_weight {
                    self.could_head_matrix = Some(line.text);
                }
                let titles = if above > 0 { ", and what is above it as a title" } else { "" };
                let text: String = line.text.trim().chars().take(60).collect();
                self.reading
                    .notes
                    .push(format!("Line {} (`{text}`) was read as a header{titles}.", line.number));
                return Ok(above + 1);
            }
            if row.len() > 1 {
                break;
            }
        }
        Ok(0)
    }

    #[inline]
    fn name(&self, field: &Field<'_>, is_second: bool) -> Result<Name, InputError> {
        if field.place.starts_with(['#', '%']) {
            let error =
                self.source.error_at(field.place, "a line that began with this name would be a comment");
            return Err(error.help("put such names in double quotes wherever they stand"));
        }
        Ok(self.preamble.name(&field.text, is_second))
    }

    /// Adds the pending edges. Names that are looked up together wait for memory together, which is quicker.
    fn flush(&mut self) -> Result<(), InputError> {
        let graph = &mut self.reading.graph;
        let known =
            Vec::from_iter(self.pending.iter().map(|ends| ends.each_ref().map(|end| graph.find(end))));
        let joined = self.pending.drain(..).zip(known).try_for_each(|([one, other], known)| {
            let one = known[0].map_or_else(|| graph.vertex(one), Ok)?;
            let other = known[1].map_or_else(|| graph.vertex(other), Ok)?;
            graph.join(one, other)
        });
        joined.map_err(|error| self.source.error(error.message))
    }

    #[inline]
    fn add(&mut self, line: &'a str, row: &[Field<'a>]) -> Result<(), InputError> {
        let ends = match row {
            [one, link, other, ..]
                if self.table.separator() == Separator::Space && ["-", "--", "<->"].contains(&link.place) =>
            {
                if let Some(extra) = row.get(3).filter(|extra| !is_weight(extra.place)) {
                    return Err(self.source.error_at(extra.place, "a line holds one edge").help(HOW_TO_LIST));
                }
                [Some(one), Some(other)]
            }
            _ => {
                if row.len() > 2 {
                    self.allow_more_columns(line, row)?;
                } else if row.len() == 2 && self.could_be_neighbours {
                    return Err(self.uneven(
                        line,
                        format!("this line has 2 fields, and the first edge has {}", self.width),
                    ));
                }
                self.columns.map(|column| row.get(column).filter(|field| !field.text.is_empty()))
            }
        };
        match ends {
            [Some(one), Some(other)] => {
                self.pending.push([self.name(one, false)?, self.name(other, true)?]);
                if self.width == 0 {
                    self.width = row.len();
                }
                if self.pending.len() == BATCH { self.flush() } else { Ok(()) }
            }
            [Some(name), None] | [None, Some(name)] => {
                self.flush()?;
                let known = self.reading.graph.names().len();
                let vertex = self.reading.graph.vertex(self.name(name, ends[0].is_none())?);
                let vertex = vertex.map_err(|error| self.source.place(name.place, error))?;
                if vertex as usize == known {
                    self.lone.push((name.place, vertex));
                }
                Ok(())
            }
            [None, None] => Err(self.source.error_at(line, "this line names no vertex").help(HOW_TO_LIST)),
        }
    }

    /// Further columns are passed over only where they cannot be taken for further names.
    fn allow_more_columns(&mut self, line: &str, row: &[Field<'_>]) -> Result<(), InputError> {
        let is_arrow = |field: &&Field<'_>| ["->", "-->", "=>", "→", "<-", "←", ">"].contains(&field.place);
        if let Some(arrow) = row.iter().find(is_arrow) {
            return Err(directed(self.source, arrow.place, "this is an arrow"));
        }
        if let Some(kind) = row.iter().skip(2).find(|field| field.text.eq_ignore_ascii_case("directed")) {
            return Err(directed(self.source, kind.place, "this edge goes one way"));
        }
        let is_even = row.len() <= 4 && [0, row.len()].contains(&self.width);
        let could_be_names = row.iter().all(|field| field.text.bytes().all(|letter| letter.is_ascii_digit()));
        let are_weights =
            row.iter().skip(2).all(|field| is_weight(&field.text)) && (is_even || !could_be_names);
        if row.len() > self.titled && !are_weights {
            return Err(
                self.uneven(line, format!("this line has {} fields, and an edge has two ends", row.len()))
            );
        }
        if self.width == 0 {
            self.could_be_neighbours =
                could_be_names && self.titled == 0 && self.table.separator() == Separator::Space;
        }
        self.has_more_columns = true;
        Ok(())
    }

    fn uneven(&self, line: &str, message: String) -> InputError {
        let help = format!(
            "{HOW_TO_LIST}; give --header for a header, or --format adjacency-list for lists of neighbours"
        );
        self.source.error_at(line.trim(), message).help(help)
    }

    fn finish(mut self) -> Result<Reading, InputError> {
        self.preamble.apply(self.source, &mut self.reading.graph)?;
        doubts::lone_names(self.source, &self.lone, &mut self.reading)?;
        let notes = &mut self.reading.notes;
        if self.preamble.has_sides {
            notes.push("The graph is bipartite: its two sides are named L1, L2, ... and R1, R2, ...".into());
        }
        if self.has_more_columns {
            notes.push(
                "Only the two ends of each edge were read; the other columns do not affect the game.".into(),
            );
        }
        Ok(self.reading)
    }
}
