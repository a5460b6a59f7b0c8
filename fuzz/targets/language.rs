//! The `.puzzle` language, with each question that it asks: goals, values, games, arrangements and theorems.

#![no_main]

use impasse::Moves;
use impasse::question::MovesQuestion;
use impasse_fuzz::{briefly, is_small, show_reply, texts};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some([source]) = texts(bytes) else { return };
    if is_small(&source, 2) {
        let mut question = MovesQuestion::new(source.as_str());
        question.shortest = source.contains("shortest");
        show_reply(impasse::ask(question, &briefly()));
    } else if let Err(error) = Moves::new(&source) {
        show_reply(Err(error));
    }
});
