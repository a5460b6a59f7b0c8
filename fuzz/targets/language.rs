//! The `.puzzle` language. Seed it with `examples`.

#![no_main]

use impasse::Moves;
use impasse_fuzz::{briefly, is_small, show, texts};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Some([source]) = texts(bytes) {
        let read = Moves::new(&source);
        if is_small(&source, 2) || read.is_err() {
            show(read.and_then(|moves| moves.solve(&briefly())));
        }
    }
});
