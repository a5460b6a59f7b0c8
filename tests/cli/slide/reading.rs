//! Positions as people write them.

use impasse::Slide;

use crate::run::{answer, impasse, impasse_with};

fn read(text: &str) -> String {
    Slide::new(text).unwrap_or_else(|error| panic!("{text:?}: {error}")).to_string()
}

#[test]
fn every_way_of_writing_a_position_reads_alike() {
    for text in [
        "1 2 3/4 0 5/7 8 6",
        "1,2,3,4,_,5,7,8,6",
        "[[1, 2, 3], [4, 0, 5], [7, 8, 6]]",
        "1 2 3\r\n4 x 5\r\n\r\n7 8 6\r\n",
        "\u{feff}1\t2\t3 \n4\t.\t5\n7\t8\t6",
        "3\n 1 2 3\n 4 0 5\n 7 8 6\n",
        "# made by a generator\n3 # the size\n1 2 3\n4 0 5 # middle\n7 8 6",
        "3\n1 2 3 4 0 5 7 8 6",
        "3 3\n1 2 3\n4 0 5\n7 8 6",
        "3×3\n1 2 3\n4 X 5\n7 8 6",
        "3,,\n1,2,3\n4,0,5\n7,8,6",
        "Puzzle 7, 1/2/2026\n1;2;3\n4;;5\n7;8;6",
        "\"1\",\"2\",\"3\"\n\"4\",\"\",\"5\"\n\"7\",\"8\",\"6\"",
        "1,2,3,4,,5,7,8,6",
        "```text\n1.0,2.0,3.0\n4.0,0.0,5.0\n7.0,8.0,6.0\n```",
    ] {
        assert_eq!(read(text), "1 2 3/4 0 5/7 8 6", "{text:?}");
    }
}

#[test]
fn shapes_and_missing_blanks_are_read_as_meant() {
    for (text, meant) in [
        ("1 2 3/4 5 6/8 7", "1 2 3/4 5 6/8 7 0"),
        ("1 2 3 4 5 6 8 7", "1 2 3/4 5 6/8 7 0"),
        ("1 2 3/5 4", "1 2 3/5 4 0"),
        ("1,2,3\n4,5,6\n,7,8", "1 2 3/4 5 6/0 7 8"),
        ("1\t2\t3\n4\t5\t6\n7\t\t8", "1 2 3/4 5 6/7 0 8"),
        ("2 3 1 0", "2 3/1 0"),
        ("2 3 1 0/", "2 3 1 0/"),
        ("2 3 1/", "2 3 1 0/"),
        ("2/1/0/3", "2/1/0/3"),
        ("2\n1 0\n3 2", "1 0/3 2"),
        ("1\n0", "1/0"),
        ("2 3/1 0/4 5/6 7", "2 3/1 0/4 5/6 7"),
        ("3 2\n1 0\n3 2\n4 5", "1 0/3 2/4 5"),
    ] {
        assert_eq!(read(text), meant, "{text:?}");
    }
    let flat = answer(&["slide", "1", "2", "3", "4", "0", "5", "--size", "2x3", "--goal", "0 1 2 3 4 5"]);
    assert_eq!(flat["puzzle"]["goal"].to_string(), "[[0,1,2],[3,4,5]]");
}

#[test]
fn the_snail_winds_inwards_on_any_board() {
    for (size, goal) in [
        ("3x4", "[[1,2,3,4],[10,11,0,5],[9,8,7,6]]"),
        ("3x1", "[[1],[2],[0]]"),
        ("3x2", "[[1,2],[0,3],[5,4]]"),
    ] {
        assert_eq!(
            answer(&["slide", "--shuffle", size, "--goal", "snail"])["puzzle"]["goal"].to_string(),
            goal
        );
    }
}

#[test]
fn a_file_with_a_size_line_is_told_of_both_goals() {
    let text = impasse_with(&["slide", "-"], "# solvable\n3\n1 2 3\n0 8 4\n7 6 5\n").ok().replace('\n', " ");
    assert!(
        text.starts_with("Impossible")
            && text.contains("goal blank-last")
            && text.contains("try --goal snail"),
        "{text}"
    );
}

#[test]
fn bad_input_is_pointed_at() {
    let cases: [&[&str]; 14] = [
        &["1 2 3/4 4 6/7 8 0"],
        &["1 2 3/4 5/6 7 0"],
        &["1 2 3/4 5 6/7 9 0"],
        &["1 2 3/4 5 6/7 8 9"],
        &["1 2 3/4 0 6/7 8 0"],
        &["one 2 3\n4 5 6\n7 8 0"],
        &["1 2 3 4 5 0"],
        &["3\n1 2 3\n4 5 0"],
        &[""],
        &["1 2/3 0", "--goal", "snale"],
        &["1 2/3 0", "--goal", "1 2 3/4 5 0"],
        &["1 2/3 0", "--verify", "R2Q"],
        &["--shuffle", "100000x100000"],
        &["--shuffle", "400x400", "--seed", "1", "--json"],
    ];
    let errors = cases.map(|arguments| impasse(&[&["slide"], arguments].concat()).refused());
    insta::assert_snapshot!(errors.join("\n"));
}
