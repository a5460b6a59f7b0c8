//! What a file is that was dropped on the page.

use std::path::Path;

use impasse_puzzle::Board;
use impasse_read::board::read_board;
use impasse_read::game::read_graph;
use impasse_read::grid::{self, CUBES, TRIANGLES};
use impasse_read::slide::read_position;
use impasse_read::{InputError, Source, burr, decode};
use serde_json::{Value, json};

use crate::Error;

/// Everything that the file can be read as, by kind. A table of numbers may be several things, and the page chooses.
pub(super) fn open(name: &str, bytes: &str) -> Result<Value, Error> {
    let bytes: Vec<u8> = bytes
        .chars()
        .map(u8::try_from)
        .collect::<Result<_, _>>()
        .map_err(|_| InputError::new("these are not bytes"))?;
    let extension = Path::new(name).extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let source =
        if extension == "xmpuzzle" { burr::unpack(name.to_owned(), bytes)? } else { decode(name, bytes)? };
    let text = source.text();
    if burr::is_burr(text) {
        return Ok(json!({"burr": text}));
    }
    if text.trim_start().starts_with('{') && text.contains("\"verdict\"") {
        return Ok(json!({"certificate": text}));
    }
    if extension == "puzzle" || impasse_read::moves::read_text(&source, Default::default()).is_ok() {
        return Ok(json!({"puzzle": text}));
    }
    let plain = source.plain();
    let position = read_position(&plain, plain.text(), None).ok().map(|reading| reading.position.to_string());
    let graph = read_graph(&source, None, false).ok().map(|_| text);
    match board(&source) {
        Err(error) if position.is_none() && graph.is_none() => Err(error.into()),
        board => Ok(json!({"board": board.ok(), "position": position, "graph": graph})),
    }
}

/// The grid and the one-line drawing of a board.
fn board(source: &Source) -> Result<Value, InputError> {
    let drawn = |board: Board| json!({"grid": grid::names(board.grid())[0], "drawing": impasse_show::drawing(&board)});
    let solid = grid::read_board(CUBES, source).ok().filter(|board| board.sides()[0] > 1);
    let has_triangles = source.text().contains(['A', 'V']);
    let triangles = || if has_triangles { grid::read_board(TRIANGLES, source).ok() } else { None };
    match solid.or_else(triangles) {
        Some(board) => Ok(drawn(board)),
        None => read_board(source).map(drawn),
    }
}
