//! The `.puzzle` language, with each question that it asks: goals, values, games, arrangements and theorems.
//!
//! A comment such as `#try x mod 2`, `#verify 1 2 3` or `#shortest` stands for that flag.

#![no_main]

use impasse::Moves;
use impasse::question::MovesQuestion;
use impasse_fuzz::{briefly, is_small, show_reply, texts};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some([source]) = texts(bytes) else { return };
    if is_small(&source, 2) {
        let flag = |name: &str| source.lines().find_map(|line| line.strip_prefix(name)).map(str::trim);
        let mut question = MovesQuestion::new(source.as_str());
        question.shortest = flag("#shortest").is_some();
        question.openings = flag("#openings").is_some();
        question.attempt = flag("#try").map(Into::into);
        question.verify = flag("#verify").map(Into::into);
        question.after = flag("#after").map(Into::into);
        show_reply(impasse::ask(question, &briefly()));
    } else if let Err(error) = Moves::new(&source) {
        show_reply(Err(error));
    }
});
