//! The checker, and the explanation of whatever it accepts.

#![no_main]

use impasse_fuzz::{show_reply, texts};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Some([json]) = texts(bytes) {
        show_reply(impasse::Reply::check(&json));
    }
});
