//! The page's names for what the library's sentences call by a flag or a field.

/// The longer of two phrases that begin alike comes first.
const PHRASES: &[(&str, &str)] = &[
    ("--json or --out FILE.json", "the certificate"),
    ("a solving command prints with --json", "the button Certificate saves"),
    ("--json", "the certificate"),
    ("give --grid hex or --grid triangle", "choose hexagons or triangles under Cells"),
    ("give --grid cube", "choose cubes under Cells"),
    (", with --grid cube", ", under Cells"),
    (", with --grid hex", ", under Cells"),
    (", with --grid triangle", ", under Cells"),
    (", with --grid square", ", under Cells"),
    ("leave out --wrap", "choose plain squares under Cells"),
    ("a --piece of its own", "separately"),
    ("with --problem", "under Problem"),
    ("with `impasse check --at`", "under One case"),
    ("with --set ", "under Parameters, with "),
    ("with --set", "under Parameters"),
    (", or list what never changes with --invariants", ""),
    ("ask for the winning moves with --openings", "clear the box Find a shortest solution"),
    ("--count, --all, --leftover, --try or", "counting, leaving one cell bare, a colouring of your own or"),
    ("use --verify", "put it under Check an arrangement"),
    ("`verify`", "an arrangement of your own"),
    ("with --try,", "with a colouring of your own,"),
    ("--try", "a formula of your own"),
    ("leave out --to, or --closed", "clear To, or do not come back"),
    ("give --closed in place of --to", "clear To and tick the box"),
    (" give --size ROWSxCOLUMNS,", ""),
    ("add --goal snail", "choose the spiral under Goal"),
    ("give --header", "tick the box Header"),
    ("--format ", "the format "),
    ("`try`", "an invariant of your own"),
    ("`count`", "counting"),
    ("`leftover`", "leaving one cell bare"),
    ("leftover leaves", "this question leaves"),
    ("`gaps`", "leaving cells bare"),
    ("`shortest`", "a shortest solution"),
    ("`openings`", "a list of winning moves"),
    ("`after`", "a list of moves made"),
    ("`counts`", "a list of counts"),
    ("`colours`", "a number of colours"),
];

pub(super) fn for_the_page(sentence: &str) -> String {
    PHRASES.iter().fold(sentence.to_owned(), |text, (flag, words)| text.replace(flag, words))
}
