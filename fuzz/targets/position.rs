//! The readers of sliding positions and of a solution: `POSITION|GOAL|MOVES`.

#![no_main]

use impasse::Slide;
use impasse_fuzz::{briefly, show, texts};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Some([position, goal, moves]) = texts(bytes) {
        let slide = Slide::new(&position)
            .and_then(|slide| if goal.is_empty() { Ok(slide) } else { slide.goal(&goal) });
        show(slide.and_then(|slide| {
            if moves.is_empty() { slide.solve(&briefly()) } else { slide.verify(&moves, &briefly()) }
        }));
    }
});
