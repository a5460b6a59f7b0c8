//! The readers of boards and pieces on every grid, and of a user's own colouring:
//! `WORDS|BOARD|CELLS|PIECE|PIECE|COLOURING`, where the words may name a grid, a wrap, `count`, `leftover` and `gaps`.

#![no_main]

use impasse::question::{Grid, Piece, TileQuestion, Wrap};
use impasse_fuzz::{briefly, given, is_small, show_reply, texts};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some([words, board, cells, one, other, colouring]) = texts(bytes) else { return };
    if !is_small(&board, 1) {
        return;
    }
    let mut tile = TileQuestion::new(board);
    for word in words.split(' ') {
        match word {
            "hex" => tile.grid = Some(Grid::Hex),
            "triangle" => tile.grid = Some(Grid::Triangle),
            "cube" => tile.grid = Some(Grid::Cube),
            "cylinder" => tile.wrap = Some(Wrap::Cylinder),
            "torus" => tile.wrap = Some(Wrap::Torus),
            "count" => tile.count = true,
            "leftover" => tile.leftover = true,
            "gaps" => tile.gaps = Some(9),
            _ => {}
        }
    }
    tile.remove.extend(given::<String>(cells));
    tile.pieces.extend([one, other].into_iter().filter_map(given).map(Piece::Typed));
    tile.attempt = given(colouring);
    show_reply(impasse::ask(tile, &briefly()));
});
