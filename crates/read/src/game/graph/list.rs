//! Edge lists: two names on a line, apart by spaces, tabs, commas or semicolons.

use impasse_puzzle::game::Name;
use rustc_hash::FxHashMap;

use super::{Reading, directed};
use crate::game::fields::{Field, Separator, fields};
use crate::{InputError, Line, Source};

/// How many lines are looked at to find the separator and the header.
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

struct Reader<'a> {
    source: &'a Source,
    separator: Separator,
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
    reading: Reading,
}

pub(super) fn read(source: &Source, header: bool) -> Result<Reading, InputError> {
    // A line keeps its leading tabs, which stand for empty cells of a sheet.
    let all =
        (1..).zip(source.text().lines()).map(|(number, text)| Line { number, text: text.trim_ascii_end() });
    let lines = all.filter(|line| holds_names(line.text));
    let sample: Vec<Line<'_>> = lines.clone().take(SAMPLE).collect();
    let mut reader = Reader {
        source,
        separator: separator(&sample),
        columns: [0, 1],
        titled: 0,
        width: 0,
        lone: Vec::new(),
        pending: Vec::new(),
        has_more_columns: false,
        reading: Reading::default(),
    };
    let heading = reader.heading(&sample, header)?;
    let mut row = Vec::new();
    for line in lines.skip(heading) {
        reader.split(line.text, &mut row)?;
        reader.add(line.text, &row)?;
    }
    reader.flush()?;
    reader.finish(sample.first().filter(|_| heading == 0))
}

/// Whether a line is neither a comment nor an empty row.
fn holds_names(line: &str) -> bool {
    let line = line.trim_ascii_start();
    !(line.starts_with(['#', '%'])
        || line.starts_with("//")
        || line.starts_with("```")
        || (line.len() <= 5 && line.starts_with("sep="))
        || line.bytes().all(|letter| b",;\" \t".contains(&letter)))
}

/// The mark that parts most of the lines, outside quotes and attributes; else white space.
fn separator(sample: &[Line<'_>]) -> Separator {
    let outside = |line: &Line<'_>| {
        let text: String = line.text.trim().split('"').step_by(2).collect::<Vec<_>>().join("q");
        text.split(" {").next().unwrap_or_default().to_owned()
    };
    let lines: Vec<String> = sample.iter().map(outside).collect();
    let count = |mark: char| lines.iter().filter(|line| line.contains(mark)).count();
    let has_spaces_in_names = || {
        lines.iter().any(|line| line.contains('\t') && line.split('\t').any(|name| name.trim().contains(' ')))
    };
    let is_spaced =
        |mark: char| lines.iter().filter(|line| line.contains(' ') && !line.contains(mark)).count();
    match [',', ';', '\t'].into_iter().max_by_key(|&mark| count(mark)) {
        Some('\t') if is_spaced('\t') > 0 && !has_spaces_in_names() => Separator::Space,
        Some(mark) if count(mark) > 0 && count(mark) >= is_spaced(mark) => Separator::Mark(mark),
        _ => Separator::Space,
    }
}

/// The columns that bear a usual pair of titles.
fn usual_columns(row: &[Field<'_>]) -> Option<[usize; 2]> {
    let letters =
        |field: &Field<'_>| field.text.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "");
    let titles: Vec<String> = row.iter().map(letters).collect();
    let column = |wanted: &str| titles.iter().position(|title| title == wanted);
    HEADERS.iter().find_map(|[one, other]| Some([column(one)?, column(other)?]))
}

fn is_weight(text: &str) -> bool {
    text.bytes().any(|letter| letter.is_ascii_digit())
        && text.bytes().all(|letter| letter.is_ascii_digit() || b"+-.,eE".contains(&letter))
}

/// Two names that differ only in case, width, the encoding of an accent or a closing full stop.
fn look_alikes(names: &[Name]) -> Option<[&Name; 2]> {
    const COMPARED: usize = 50_000;
    const ACCENTED: char = '\u{fffd}';
    let mut seen = FxHashMap::default();
    names.iter().take(COMPARED).find_map(|name| {
        let mut outline = String::new();
        for letter in Source::new("", name.to_string()).plain().text().trim_end_matches('.').chars() {
            match letter {
                '\u{300}'..='\u{36f}' => {
                    outline.pop();
                    outline.push(ACCENTED);
                }
                '\u{c0}'..='\u{24f}' => outline.push(ACCENTED),
                _ => outline.extend(letter.to_lowercase()),
            }
        }
        Some([seen.insert(outline, name)?, name])
    })
}

impl<'a> Reader<'a> {
    /// Fills `row` with the fields of a line, less a closing comment, attributes and empty fields.
    #[inline]
    fn split(&self, line: &'a str, row: &mut Vec<Field<'a>>) -> Result<(), InputError> {
        row.clear();
        for field in fields(self.source, line, self.separator) {
            let field = field?;
            let is_remark = field.place == "#" || (row.len() >= 2 && field.place.starts_with(['#', '{']));
            if is_remark && self.separator == Separator::Space {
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
            if usual.is_some() || forced {
                self.columns = usual.unwrap_or(self.columns);
                self.titled = row.len();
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
    fn name(&self, field: &Field<'_>) -> Result<Name, InputError> {
        if field.place.starts_with(['#', '%']) {
            let error =
                self.source.error_at(field.place, "a line that began with this name would be a comment");
            return Err(error.help("put such names in double quotes wherever they stand"));
        }
        Ok(Name::from(&*field.text))
    }

    fn flush(&mut self) -> Result<(), InputError> {
        super::join_all(&mut self.reading.graph, &mut self.pending)
            .map_err(|error| self.source.error(error.message()))
    }

    #[inline]
    fn add(&mut self, line: &'a str, row: &[Field<'a>]) -> Result<(), InputError> {
        let ends = match row {
            [one, link, other, ..]
                if self.separator == Separator::Space && ["-", "--", "<->"].contains(&link.place) =>
            {
                if let Some(extra) = row.get(3).filter(|extra| !is_weight(extra.place)) {
                    return Err(self.source.error_at(extra.place, "a line holds one edge").help(HOW_TO_LIST));
                }
                [Some(one), Some(other)]
            }
            _ => {
                if row.len() > 2 {
                    self.allow_more_columns(line, row)?;
                }
                self.columns.map(|column| row.get(column).filter(|field| !field.text.is_empty()))
            }
        };
        match ends {
            [Some(one), Some(other)] => {
                self.pending.push([self.name(one)?, self.name(other)?]);
                if self.width == 0 {
                    self.width = row.len();
                }
                if self.pending.len() == BATCH { self.flush() } else { Ok(()) }
            }
            [Some(name), None] | [None, Some(name)] => {
                self.flush()?;
                let vertex = self
                    .reading
                    .graph
                    .vertex(self.name(name)?)
                    .map_err(|error| self.source.place(name.place, error))?;
                self.lone.push((name.place, vertex));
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
            let message = format!("this line has {} fields, and an edge has two ends", row.len());
            return Err(self
                .source
                .error_at(line.trim(), message)
                .help(format!("{HOW_TO_LIST}, or give --header for a header")));
        }
        self.has_more_columns = true;
        Ok(())
    }

    /// Refuses or remarks on whatever may not have been meant as a vertex or an edge.
    fn finish(self, first: Option<&Line<'_>>) -> Result<Reading, InputError> {
        let Self { source, lone, mut reading, has_more_columns, .. } = self;
        let Reading { graph, notes } = &mut reading;
        let mut degrees = vec![0_u8; graph.names().len()];
        for &end in graph.edges().as_flattened() {
            degrees.get_mut(end as usize).into_iter().for_each(|degree| *degree = degree.saturating_add(1));
        }
        let degree = |vertex: u32| degrees.get(vertex as usize).copied().unwrap_or(0);
        let isolated: Vec<&str> =
            lone.iter().filter(|&&(_, at)| degree(at) == 0).map(|&(place, _)| place).collect();
        for &place in isolated.iter().filter(|place| !place.starts_with('"')) {
            if place.contains("->") || place.contains('→') {
                return Err(directed(source, place, "this is an arrow"));
            }
            if place.contains([' ', '\t', ',', ';', '|'])
                || (graph.edges().is_empty() && place.contains(['-', ':']))
            {
                let message =
                    "this line is not parted into two names; it could be a title, an edge or one vertex";
                return Err(source.error_at(place, message).help(HOW_TO_LIST));
            }
        }
        match isolated.as_slice() {
            [] => {}
            [name] => notes
                .push(format!("`{name}` stands alone on its line, and was read as a vertex with no edges.")),
            [name, ..] => notes.push(format!(
                "Names alone on a line, such as `{name}`, were read as vertices with no edges."
            )),
        }
        if let Some([one, other]) = look_alikes(graph.names()) {
            notes.push(format!(
                "`{one}` and `{other}` are spelled differently, and were read as two vertices."
            ));
        }
        if has_more_columns {
            notes.push(
                "Only the two ends of each edge were read; the other columns do not affect the game.".into(),
            );
        }
        if let (Some(line), [one, other, _, ..], [[0, 1], rest @ ..]) = (first, graph.names(), graph.edges())
        {
            let is_word = |name: &Name| name.number().is_none() && name.to_string().chars().count() > 2;
            let is_apart = degree(0) == 1 && degree(1) == 1;
            let are_titles = is_apart
                && (is_word(one)
                    || one.number().is_none() && graph.names().last().and_then(Name::number).is_some());
            let fits =
                |size| graph.names().iter().skip(2).all(|name| name.number().is_some_and(|at| at <= size));
            if are_titles || (other.number() == Some(rest.len() as u64) && one.number().is_some_and(fits)) {
                let number = line.number;
                notes.push(format!("Line {number} was read as an edge from {one} to {other}; if it is a header, give --header."));
            }
        }
        Ok(reading)
    }
}
