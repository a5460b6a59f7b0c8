//! BurrTools' `.xmpuzzle` files: XML, usually gzipped, with shapes as strings of voxels and problems that use them.
//!
//! A voxel is `#` if filled, `+` if it may be filled, and `_` if empty, with x running fastest and z slowest.
//! Digits after a voxel give it a colour.

use std::io::Read;

use impasse_puzzle::Board;
use impasse_puzzle::grid::Grid;
use impasse_puzzle::tile::{Count, Piece, Puzzle, Turns};
use quick_xml::events::{BytesStart, Event};

use crate::grid::piece_of;
use crate::tile::count_between;
use crate::{InputError, Source, count};

/// The most bytes that a file may unpack to.
const MAX_BYTES: u64 = 32 << 20;

/// The text of a file, which is unpacked if it is gzipped.
pub fn unpack(name: String, bytes: Vec<u8>) -> Result<Source, InputError> {
    if !bytes.starts_with(&[0x1f, 0x8b]) {
        return crate::decode(name, bytes);
    }
    let mut plain = Vec::new();
    let unpacked =
        flate2::read::MultiGzDecoder::new(bytes.as_slice()).take(MAX_BYTES + 1).read_to_end(&mut plain);
    match unpacked {
        Err(error) => Err(InputError::new(format!("{name} cannot be unpacked: {error}"))),
        Ok(size) if size as u64 > MAX_BYTES => {
            Err(InputError::new(format!("{name} unpacks past the limit of {} MiB", MAX_BYTES >> 20)))
        }
        Ok(_) => crate::decode(name, plain),
    }
}

/// Whether a text is XML with a `puzzle` element.
pub fn is_burr(text: &str) -> bool {
    text.trim_start().starts_with('<') && text.contains("<puzzle")
}

/// An element: its tag in the source, and its attributes.
struct Tag<'a> {
    at: &'a str,
    attributes: Vec<(String, String)>,
}

impl Tag<'_> {
    fn get(&self, key: &str) -> Option<&str> {
        self.attributes.iter().find(|(name, _)| name == key).map(|(_, value)| value.as_str())
    }

    fn number(&self, source: &Source, key: &str) -> Result<u32, InputError> {
        let number =
            self.get(key).and_then(|value| value.trim().parse().ok()).filter(|&number| number <= Count::MAX);
        number.ok_or_else(|| {
            source
                .error_at(self.at, format!("this element needs `{key}`, a whole number up to {}", Count::MAX))
        })
    }
}

struct Problem<'a> {
    tag: Tag<'a>,
    pieces: Vec<Tag<'a>>,
    result: Option<Tag<'a>>,
}

#[derive(Default)]
struct File<'a> {
    shapes: Vec<(Tag<'a>, &'a str)>,
    problems: Vec<Problem<'a>>,
}

fn parse(source: &Source) -> Result<File<'_>, InputError> {
    let text = source.text();
    let (mut reader, mut file, mut path) =
        (quick_xml::Reader::from_str(text), File::default(), Vec::<String>::new());
    loop {
        let start = reader.buffer_position() as usize;
        let event = reader.read_event();
        let at = text.get(start..reader.buffer_position() as usize).unwrap_or_default();
        let fault =
            |error: &dyn std::fmt::Display| source.error_at(at, format!("the XML does not parse: {error}"));
        let (element, is_empty): (BytesStart<'_>, bool) = match event.map_err(|error| fault(&error))? {
            Event::Start(element) => (element, false),
            Event::Empty(element) => (element, true),
            Event::End(_) => {
                path.pop();
                continue;
            }
            Event::Text(_) if path == ["puzzle", "shapes", "voxel"] => {
                file.shapes.last_mut().into_iter().for_each(|(_, voxels)| *voxels = at);
                continue;
            }
            Event::Eof if path.is_empty() => return Ok(file),
            Event::Eof => return Err(fault(&"the file ends too soon")),
            _ => continue,
        };
        let mut attributes = Vec::new();
        for attribute in element.attributes() {
            let attribute = attribute.map_err(|error| fault(&error))?;
            let value = attribute
                .normalized_value(quick_xml::XmlVersion::Implicit1_0)
                .map_err(|error| fault(&error))?;
            attributes.push((attribute.key.0.to_owned(), value.into_owned()));
        }
        let tag = Tag { at, attributes };
        path.push(element.name().0.to_owned());
        match (Vec::from_iter(path.iter().map(String::as_str)).as_slice(), file.problems.last_mut()) {
            (["puzzle", "gridType"], _) => refuse_other_grids(source, &tag)?,
            (["puzzle", "shapes", "voxel"], _) => file.shapes.push((tag, "")),
            (["puzzle", "problems", "problem"], _) => {
                file.problems.push(Problem { tag, pieces: Vec::new(), result: None })
            }
            (["puzzle", "problems", "problem", "shapes", "shape"], Some(problem)) => problem.pieces.push(tag),
            (["puzzle", "problems", "problem", "result"], Some(problem)) => problem.result = Some(tag),
            (deep, _) if deep.len() > 32 => return Err(fault(&"it is nested too deeply")),
            _ => {}
        }
        if is_empty {
            path.pop();
        }
    }
}

fn refuse_other_grids(source: &Source, tag: &Tag<'_>) -> Result<(), InputError> {
    let name = match tag.number(source, "type")? {
        0 => return Ok(()),
        1 => "triangular prisms",
        2 => "spheres",
        3 => "rhombic tetrahedra",
        4 => "tetrahedra and octahedra",
        _ => "an unknown kind",
    };
    Err(source.error_at(
        tag.at,
        format!("this puzzle is on a grid of {name}, and only BurrTools' grid of cubes is read"),
    ))
}

/// The voxels of a shape that are filled or may be, and those that may be.
fn shape(source: &Source, file: &File<'_>, user: &Tag<'_>) -> Result<(Board, Board), InputError> {
    let id = user.number(source, "id")?;
    let (tag, voxels) = file
        .shapes
        .get(id as usize)
        .ok_or_else(|| source.error_at(user.at, format!("there is no shape {id}")))?;
    let [columns, rows, layers] =
        [tag.number(source, "x")?, tag.number(source, "y")?, tag.number(source, "z")?];
    let mut marks = Vec::new();
    for mark in voxels.matches(|mark: char| !mark.is_whitespace()) {
        match mark {
            "#" | "+" | "_" => marks.push(mark),
            _ if mark.bytes().all(|digit| digit.is_ascii_digit()) => {
                return Err(source
                    .error_at(mark, "this shape has colours, and colour constraints are not modelled")
                    .help("take the colours off in BurrTools"));
            }
            _ => return Err(source.error_at(mark, format!("`{mark}` is no voxel"))),
        }
    }
    if marks.len() as u128 != u128::from(columns) * u128::from(rows) * u128::from(layers) {
        return Err(source.error_at(
            tag.at,
            format!("this shape is {columns} by {rows} by {layers}, but has {}", count(marks.len(), "voxel")),
        ));
    }
    let board = |wanted: &[&str]| {
        let mut marks = marks.iter();
        let board = Board::from_fn(layers * rows, columns, |_| {
            marks.next().is_some_and(|mark| wanted.contains(mark))
        });
        board.and_then(|board| board.on(Grid::Cube { layers })).map_err(|error| source.place(tag.at, error))
    };
    Ok((board(&["#", "+"])?, board(&["+"])?))
}

/// Reads the problem with this name or this number from 1, which may be left out if there is only one. The
/// second result says how it was read.
pub fn read(source: &Source, chosen: Option<&str>) -> Result<(Puzzle, String), InputError> {
    let file = parse(source)?;
    let title = |(number, problem): (usize, &Problem<'_>)| match problem
        .tag
        .get("name")
        .filter(|name| !name.is_empty())
    {
        Some(name) => format!("{number} (\"{name}\")"),
        None => number.to_string(),
    };
    let all = || (1..).zip(&file.problems);
    let found = match chosen {
        Some(chosen) => all()
            .find(|(number, _)| number.to_string() == chosen)
            .or(all().find(|(_, problem)| problem.tag.get("name") == Some(chosen))),
        None if file.problems.len() == 1 => all().next(),
        None => None,
    };
    let Some((number, problem)) = found else {
        let (so_many, list) =
            (count(file.problems.len(), "problem"), Vec::from_iter(all().take(20).map(title)).join(", "));
        let error =
            source.error(chosen.map_or(format!("the file has {so_many}"), |chosen| {
                format!("there is no problem `{chosen}`")
            }));
        return Err(error.help(if list.is_empty() {
            "set one up in BurrTools".to_owned()
        } else {
            format!("choose one with --problem: {list}")
        }));
    };
    let result = problem
        .result
        .as_ref()
        .ok_or_else(|| source.error_at(problem.tag.at, "this problem has no result shape"))?;
    let (board, optional) = shape(source, &file, result)?;
    let mut pieces = Vec::new();
    for tag in problem.pieces.iter().take(impasse_puzzle::tile::MAX_PIECES + 1) {
        let (least, most) = match tag.get("count") {
            Some(_) => (tag.number(source, "count")?, tag.number(source, "count")?),
            None => (tag.number(source, "min")?, tag.number(source, "max")?),
        };
        let (cubes, doubtful) = shape(source, &file, tag)?;
        if doubtful.area() > 0 {
            return Err(
                source.error_at(tag.at, "this piece has variable voxels, which only a result can have")
            );
        }
        pieces.push(
            piece_of(board.grid(), &cubes, count_between(least, most))
                .map_err(|error| source.place(tag.at, error))?,
        );
    }
    if optional.area() > 0 {
        let most = problem
            .tag
            .get("maxHoles")
            .and_then(|_| problem.tag.number(source, "maxHoles").ok())
            .unwrap_or(Count::MAX);
        pieces
            .push(Piece { within: Some(optional.cells().collect()), ..Piece::bare(count_between(0, most)) });
    }
    let note = format!(
        "Read {} as a BurrTools file, problem {}. The answer is about fitting the pieces together, not about taking them apart.",
        source.name(),
        title((number, problem))
    );
    Ok((Puzzle { board, pieces, turns: Turns::Rotate }, note))
}
