//! The readers of graphs and of lists of vertices: `GRAPH|MOVES`.

#![no_main]

use impasse::Game;
use impasse_fuzz::{briefly, is_small, show, texts};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Some([graph, moves]) = texts(bytes) {
        let read = Game::graph(&graph).and_then(|game| game.after(&moves));
        if is_small(&graph, 3) || read.is_err() {
            show(read.and_then(|game| game.solve(&briefly())));
        }
    }
});
