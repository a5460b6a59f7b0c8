//! `--try` on tilings and journeys.

use crate::run::{answer, impasse, impasse_with};

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

#[test]
fn each_outcome_is_explained() {
    let cases = [
        ("tile 6x6 --piece T4 --try ab/ba", 0),
        ("tile 6x6 --piece I4 --try 1234/2341/3412/4123", 0),
        ("tile 3x3 --try a/b", 0),
        ("tile 4x4 --try #./.#", 1),
        ("tile 4x4 --piece T4 --try #./.#", 1),
        ("tile 4x4 --remove a1,d4 --try a/b", 1),
        ("reach knight a1 d4 --board 4x4 --in 5 --try ab/ba", 0),
        ("reach rook a1 c1 --board #.#/#.# --try abc", 0),
        ("reach king a1 d1 --board 2x4 --in 2 --try 1234", 0),
        ("reach bishop a1 d4 --board 4x4 --try ab/ba", 1),
        ("reach bishop a1 a4 --board 4x4 --try a/b", 1),
    ];
    let shown = cases.map(|(line, status)| {
        let ran = impasse(&words(line));
        assert_eq!((ran.status, ran.err.as_str()), (status, ""), "{line}");
        format!("$ {line}\n{}", ran.out)
    });
    insta::assert_snapshot!(shown.join("\n"));
}

#[test]
fn a_colouring_that_fails_prints_no_verdict_for_a_program() {
    for flag in ["--json", "--quiet"] {
        let ran = impasse(&["tile", "8x8", "--remove", "a1,h8", "--try", "a/b", flag]);
        assert_eq!((ran.status, ran.out.as_str()), (1, ""));
        assert!(ran.err.contains("a placement breaks it"));
    }
}

#[test]
fn a_colouring_reads_the_same_however_it_is_saved() {
    let line = words("tile 8x8 --remove a1,h8 --json --try -");
    let clean = impasse_with(&line, "ab\nba\n").ok();
    let forms = [
        "ab/ba/",
        "\u{feff}ab \r\n\r\nba\t\r\n",
        "My colouring\n\nab\nba",
        "My colouring\n1 -1\n−1  1\n",
        "Colours,,\n,,\n,red,blue\n,\"blue\",red\n",
        "0;1;\n1;0;\n",
        "\t10\t20\n\t20\t10\t\n",
        "x,\n,x\n",
        "■□\n□■",
    ];
    for form in forms {
        assert_eq!(impasse_with(&line, form).ok(), clean, "{form:?}");
    }
}

#[test]
fn a_bad_colouring_is_refused_with_its_cause() {
    let many = Vec::from_iter((0..1001).map(|colour| colour.to_string())).join(" ");
    let cases = [
        ("ab/b", "line 1, column 4: row 2 has 1 cell, but row 1 has 2"),
        ("", "no colouring"),
        (",/,", "no colouring"),
        ("a/b/c", "the colouring is 3x1, but the board is 2x2000"),
        (&many, "limit of 1000 colours"),
    ];
    assert!(impasse(&["tile", "2000x2000", "--try", "ab"]).refused().contains("past the limit of 4000000"));
    for (drawn, cause) in cases {
        let error = impasse(&["tile", "2x2000", "--try", drawn]).refused();
        assert!(error.contains(cause), "{error}");
    }
}

/// The cells of each placement of a bar of three on a board of this size.
fn bars(rows: usize, columns: usize) -> Vec<[(usize, usize); 3]> {
    let cells = (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
    let all = cells.flat_map(|(row, column)| {
        [[0, 1, 2].map(|k| (row + k, column)), [0, 1, 2].map(|k| (row, column + k))]
    });
    all.filter(|[.., (row, column)]| *row < rows && *column < columns).collect()
}

#[test]
fn a_colouring_proves_it_whenever_small_weights_do_and_the_proof_keeps_to_its_colours() {
    let mut random = fastrand::Rng::with_seed(8);
    let mut proved = 0;
    for _ in 0..60 {
        let (hole, slope) = ((random.usize(..4), random.usize(..4)), random.usize(..3));
        let merged = [0, random.usize(..3), random.usize(..3)];
        let colour = |(row, column): (usize, usize)| merged[(slope * row + column) % 3];
        let row = |row| String::from_iter((0..3).map(|column| colour((row, column)).to_string()));
        let (drawn, removed) = ([0, 1, 2].map(row).join("/"), format!("r{}c{}", hole.0 + 1, hole.1 + 1));
        let cells = || (0..16).map(|place| (place / 4, place % 4)).filter(|&cell| cell != hole);
        let has_weights = (0..27).any(|code: usize| {
            let weight = |cell| code / 3_usize.pow(colour(cell) as u32) % 3;
            let mut placements = bars(4, 4).into_iter().filter(|bar| !bar.contains(&hole));
            placements.all(|bar| bar.map(weight).iter().sum::<usize>() % 3 == 0)
                && cells().map(weight).sum::<usize>() % 3 != 0
        });
        let line = ["tile", "4x4", "--piece", "I3", "--remove", &removed, "--try", &drawn];
        let status = impasse(&line).status;
        assert!(status == 0 || (status == 1 && !has_weights), "{line:?}");
        if status == 0 {
            let proof = &answer(&line)["proof"];
            let weight = |(row, column): (usize, usize)| &proof["cells"][row][column];
            assert!(cells().all(|one| {
                cells().all(|other| colour(one) != colour(other) || weight(one) == weight(other))
            }));
            proved += 1;
        }
    }
    assert!((5..55).contains(&proved), "{proved}");
}

#[test]
fn a_colour_for_each_square_proves_every_journey_that_is_impossible() {
    let mut random = fastrand::Rng::with_seed(8);
    for _ in 0..40 {
        let piece = ["knight", "bishop", "rook", "king"][random.usize(..4)];
        let (goal, moves) = (["a3", "b2", "d1", "d3"][random.usize(..4)], random.u32(1..5).to_string());
        let line = ["reach", piece, "a1", goal, "--board", "####/##.#/#.##", "--in", &moves, "--quiet"];
        let tried = impasse(&[&line[..], &["--try", "abcd/efgh/ijkl"]].concat());
        assert_eq!(tried.status, i32::from(impasse(&line).ok() == "possible\n"), "{line:?}");
    }
}
