//! The checker, and the explanation of whatever it accepts. Seed it with `tests/certificates`.

#![no_main]

use impasse_fuzz::{show, texts};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Some([json]) = texts(bytes) {
        show(impasse::check(&json));
    }
});
