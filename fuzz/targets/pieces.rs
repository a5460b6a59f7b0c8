//! The readers of polyominoes and of removed cells: `BOARD|CELLS|PIECE|PIECE`.

#![no_main]

use impasse::Tile;
use impasse_fuzz::{briefly, is_small, show, texts};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Some([board, cells, one, other]) = texts(bytes)
        && is_small(&board, 1)
    {
        show(
            Tile::new(&board)
                .and_then(|tile| tile.remove(&cells)?.piece(&one)?.piece(&other)?.count().solve(&briefly())),
        );
    }
});
