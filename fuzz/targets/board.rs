//! The readers of a board, of cells, of a chess piece and of a user's own colouring or tour:
//! `reach|BOARD|PIECE|FROM|TO|COLOURING`, or the same with `tour` or `closed` and a tour.

#![no_main]

use impasse::Reach;
use impasse::question::{ReachQuestion, TourQuestion};
use impasse_fuzz::{briefly, given, is_small, show, texts};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some([asked, board, piece, from, to, own]) = texts(bytes) else { return };
    if !is_small(&board, 2) {
        Reach::new(&board, &piece, &from, &to).err().into_iter().for_each(|error| show(Err(error)));
    } else if asked == "reach" {
        let mut reach = ReachQuestion::new(piece, from, to);
        (reach.board, reach.attempt) = (board.into(), given(own));
        show(impasse::answer(reach, &briefly()));
    } else {
        let mut tour = TourQuestion::new(piece, board);
        (tour.closed, tour.from, tour.to, tour.verify) =
            (asked == "closed", given(from), given(to), given(own));
        show(impasse::answer(tour, &briefly()));
    }
});
