//! The words and the picture of each kind of answer.

use crate::run::impasse;

macro_rules! explanations {
    ($($name:ident: $question:expr;)*) => {$(
        #[test]
        fn $name() {
            insta::assert_snapshot!(impasse(&Vec::from_iter(["tile"].into_iter().chain($question.split(' ')))).ok());
        }
    )*};
}

explanations! {
    chessboard: "8x8 --remove a1,h8";
    hall_violator: ".#../####/..#.";
    gomory: "4x6 --remove b2,e4";
    area: "5x5 --piece L3";
    area_of_counted_pieces: "4x4 --piece tetrominoes";
    area_that_no_counts_make: "6x6 --piece L3 --piece O4:1..2";
    uncovered_cell: "###/##./##./#.. --piece O4";
    piece_that_fits_nowhere: "3x4 --piece I5:1 --piece #";
    parity: "6x6 --piece T4";
    diagonals: "6x6 --piece I4";
    at_most_one: "5x5 --remove b5 --piece L3";
    several_pieces: "4x5 --piece tetrominoes";
    several_sizes: "5x5 --piece O4 --piece 3x3";
    pruned: "5x6 --piece U5";
    search: "10x12 --piece T4";
    tiling_and_count: "3x5 --piece U5:2 --piece X5:1 --count";
    gaps: "3x3 --piece L3 --gaps 3";
    leftover: "5x5 --piece I3 --leftover";
    hints: "6x6 --piece T4 --hint 3";
    question_only: "4x4 --piece L4 --turns rotate --question-only";
    all: "2x2 --all";
}
