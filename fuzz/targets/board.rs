//! The readers of a board, of cells and of a chess piece: `BOARD|PIECE|FROM|TO`.

#![no_main]

use impasse::Reach;
use impasse_fuzz::{briefly, is_small, show, texts};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Some([board, piece, from, to]) = texts(bytes) {
        let read = Reach::new(&board, &piece, &from, &to);
        if is_small(&board, 2) || read.is_err() {
            show(read.and_then(|reach| reach.solve(&briefly())));
        }
    }
});
