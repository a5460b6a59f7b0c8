//! Boards and pieces as people write and save them.

use crate::run::{impasse, impasse_with};

#[test]
fn a_board_reads_the_same_however_it_is_saved() {
    let clean = impasse(&["tile", ".###/####/###.", "--json"]).ok();
    let utf16 = |text: &str| -> Vec<u8> { text.encode_utf16().flat_map(u16::to_le_bytes).collect() };
    let saved: [Vec<u8>; 15] = [
        "```text\n.###\n####\n###.\n```\n".into(),
        "0.0,1.0,1.0,1.0\n1,1,1,1\n1,1,1,0".into(),
        ".###\r\n####\r\n###.\r\n".into(),
        "\u{feff}.###\n####\n###.".into(),
        utf16("\u{feff}.###\r\n####\r\n###."),
        utf16(".###\n####\n###."),
        "\n  .###\t\n\n  ####\u{a0}\n  ###. \n\n".into(),
        "Board no. 3, for Monday\n\n.###\n####\n###.\n".into(),
        "3\u{d7}4\n.###\n####\n###.\n".into(),
        b"3\xd74\r.###\r####\r###.".into(),
        ". # # #\n# # # #\n# # # .\n".into(),
        ",#,#,#\n#,#,#,#\n#,#,#,\n".into(),
        ",,,,,\n,,#,#,#,\n,#,#,#,#,\n,#,#,#,,\n,,,,,\n".into(),
        "My board;;;\n\"0\";\"1\";\"1\";\"1\"\n1;1;1;1\n1;1;1;0\n".into(),
        "\tx\tx\tx\nx\tx\tx\tx\nx\tx\tx\t\n".into(),
    ];
    for bytes in saved {
        assert_eq!(
            impasse_with(&["tile", "-", "--json"], &bytes).ok(),
            clean,
            "{}",
            String::from_utf8_lossy(&bytes)
        );
    }
}

#[test]
fn an_empty_row_within_a_sheet_is_a_row_of_holes() {
    let clean = impasse(&["tile", "##/../##", "--json"]).ok();
    for saved in ["#,#\n,\n#,#\n", "#\t#\n\t\n#\t#\n"] {
        assert_eq!(impasse_with(&["tile", "-", "--json"], saved).ok(), clean);
    }
}

#[test]
fn a_first_row_with_a_slip_in_it_is_not_taken_for_a_title() {
    for saved in ["oo#\n###\n", "NaN,1,1\n1,1,1\n", "n/a;1\n1;1\n"] {
        assert!(impasse_with(&["tile", "-"], saved).refused().contains("line 1, column 1"), "{saved}");
    }
}

#[test]
fn a_board_with_every_cell_removed_has_the_empty_tiling() {
    assert!(impasse(&["tile", "1x2", "--remove", "a1,b1", "--count"]).ok().contains("there is 1 tiling"));
}

#[test]
fn names_are_read_in_any_case_and_as_a_handout_prints_them() {
    let clean = impasse(&["tile", "8x8", "--remove", "a1,h8", "--piece", "T4:2..5", "--json"]).ok();
    assert_eq!(
        impasse(&["tile", "8 × 8", "--remove", "A1, R1C8", "--piece", "t4:2..5", "--json"]).ok(),
        clean
    );
}

#[test]
fn a_piece_comes_from_a_file_with_its_count() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("piece.txt");
    std::fs::write(&file, "....\r\n.###\r\n..#.\r\n").unwrap();
    let from_file = impasse(&["tile", "4x4", "--piece", &format!("{}:4", file.display()), "--json"]).ok();
    assert_eq!(from_file, impasse(&["tile", "4x4", "--piece", "T4:4", "--json"]).ok());
}

#[test]
fn bad_input_is_refused_with_its_place_and_what_would_be_right() {
    let refusals = [
        "###/##",
        "#o#",
        "...",
        "0x8",
        "5000x5000",
        "99999999999999999999x2",
        "missing.txt",
        "8x8 --remove a1,i9",
        "8x8 --remove a1,a1",
        "8x8 --remove 11",
        ".#/## --remove a2",
        "8x8 --piece T",
        "8x8 --piece pentominos",
        "8x8 --piece T4:many",
        "8x8 --piece T4:5..2",
        "8x8 --piece 200x200",
        "70x70 --leftover",
        "8x8 --gaps 99999999",
        "8x8 --out proof.doc",
    ];
    let refusal = |question: &str| {
        format!(
            "$ impasse tile {question}\n{}",
            impasse(&Vec::from_iter(["tile"].into_iter().chain(question.split(' ')))).refused()
        )
    };
    insta::assert_snapshot!(refusals.map(refusal).join("\n"));
}
