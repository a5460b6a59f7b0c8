//! Reading the pieces of a tiling from `SHAPE[:COUNT]`.

mod catalogue;

use impasse_puzzle::Board;
use impasse_puzzle::tile::{Count, Piece, normalised};

use crate::board::{board_of, read_part};
use crate::grid::outline;
use crate::{InputError, Source};
pub use catalogue::{name_of, named};

/// The shape and the count, if any, of `SHAPE[:COUNT]`. The shape may be a path with a drive.
pub fn split_piece(text: &str) -> (&str, Option<&str>) {
    match text.rsplit_once(':') {
        Some((shape, count))
            if !count.starts_with(['\\', '/'])
                && outline(text).is_none_or(|(_, sides)| sides.contains(':')) =>
        {
            (shape, Some(count))
        }
        _ => (text, None),
    }
}

/// Whether this is the name of a piece or of a set.
pub fn is_name(shape: &str) -> bool {
    catalogue::named(shape).is_some() || crate::grid::named(shape).is_some()
}

/// Reads `SHAPE[:COUNT]`, which gives several pieces if it names a set.
pub fn read_pieces(argument: &Source) -> Result<Vec<Piece>, InputError> {
    let argument = argument.plain();
    let (drawing, count) = split_piece(argument.text());
    let shape = drawing.trim();
    let count = count.map(|count| read_count(&argument, count)).transpose()?;
    let shapes = match catalogue::named(shape) {
        Some(shapes) => shapes,
        None if shape.starts_with(char::is_alphabetic) && !shape.contains(['\n', ',', '/']) => {
            return Err(argument
                .error_at(shape, format!("there is no piece `{shape}`"))
                .help(catalogue::advice(shape)));
        }
        None => vec![read_part(&argument, drawing, true)?.0],
    };
    let count = count.unwrap_or(if shapes.len() > 1 { Count::Exactly(1) } else { Count::Any });
    let pieces = shapes.iter().map(|shape| piece(shape, count));
    pieces.collect::<Result<_, _>>().map_err(|error| argument.place(shape, error))
}

/// Reads a piece whose drawing is a text of its own, with a sentence on how a file was read.
pub fn read_drawn_piece(
    drawing: &Source,
    count: Option<&str>,
) -> Result<(Piece, Option<String>), InputError> {
    let count = match count {
        Some(count) => {
            let source = Source::new(format!("the count of {}", drawing.name()), count).plain().into_owned();
            read_count(&source, source.text())?
        }
        None => Count::Any,
    };
    let drawing = drawing.plain();
    let (shape, note) = read_part(&drawing, drawing.text(), true)?;
    Ok((piece(&shape, count).map_err(|error| drawing.error(error.message()))?, note))
}

fn piece(shape: &Board, count: Count) -> Result<Piece, InputError> {
    let piece = Piece::new(board_of(&normalised(shape.cells()))?, count);
    piece.validate()?;
    Ok(piece)
}

pub(crate) fn read_count(source: &Source, text: &str) -> Result<Count, InputError> {
    let number = |digits: &str, missing: Option<u32>| match digits.trim() {
        "" => missing,
        digits => digits.parse().ok().filter(|&number| number <= Count::MAX),
    };
    let range = match text.split_once("..") {
        Some((least, most)) => number(least, Some(0)).zip(number(most, Some(Count::MAX))),
        None if text.trim().eq_ignore_ascii_case("any") => Some((0, Count::MAX)),
        None => number(text, None).map(|copies| (copies, copies)),
    };
    match range {
        Some((least, most)) if least <= most => Ok(count_between(least, most)),
        Some((least, most)) => Err(source.error_at(text, "this range is empty").help(format!("write {most}..{least}"))),
        None => Err(source
            .error_at(text, format!("`{text}` is not a count from 0 to the limit of {}", Count::MAX))
            .help("write SHAPE:3 for exactly three copies, SHAPE:2..5 for a range, or SHAPE alone for any number")),
    }
}

/// From `least` to `most`, in its simplest form.
pub fn count_between(least: u32, most: u32) -> Count {
    match (least, most) {
        (0, Count::MAX) => Count::Any,
        _ if least == most => Count::Exactly(least),
        _ => Count::Between(least, most),
    }
}
