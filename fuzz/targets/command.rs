//! The words of a command, apart by `|`: any question with its flags, `judge|INPUT|OUTPUT`, or
//! `sweep|WORD|PARAMETER...`.

#![no_main]

use impasse::cli::readers;
use impasse_fuzz::{BRIEF, briefly, is_small, show, show_reply, texts};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some([line]) = texts(bytes) else { return };
    let words: Vec<String> = line.split('|').map(String::from).collect();
    match &words[..] {
        [sweep, word, parameters @ ..] if sweep == "sweep" => {
            readers::first_of_sweep(parameters, word).err().into_iter().for_each(|error| show(Err(error)));
        }
        [judge, input, output] if judge == "judge" && is_small(input, 3) => {
            readers::validate(input, output, &briefly()).into_iter().for_each(|error| show(Err(error)));
        }
        _ if is_small(&line, 2) => show_reply(readers::ask(&words, BRIEF)),
        _ => {}
    }
});
