//! A `Question` as JSON, which reaches every family; or a request of the playground, such as a game or a dropped file.

#![no_main]

use impasse::Question;
use impasse::playground::Playground;
use impasse_fuzz::{BRIEF, await_solvers, briefly, is_small, show_reply, texts};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some([json]) = texts(bytes).filter(|[json]| is_small(json, 2)) else { return };
    match serde_json::from_str::<Question>(&json) {
        Ok(question) => show_reply(impasse::ask(question, &briefly())),
        Err(_) => {
            let fault = Playground::new(BRIEF).respond(&json).err().unwrap_or_default();
            assert!(!fault.contains("fault in impasse"), "{fault}");
            await_solvers();
        }
    }
});
