//! A `Question` as JSON, which reaches every family: theorems, best values, tours and grids among them.

#![no_main]

use impasse::Question;
use impasse_fuzz::{briefly, is_small, show_reply, texts};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Some([json]) = texts(bytes)
        && let Ok(question) = serde_json::from_str::<Question>(&json)
        && is_small(&json, 2)
    {
        show_reply(impasse::ask(question, &briefly()));
    }
});
