//! What a sheet asks, and what its pictures show and hide.

use crate::handouts::text;

/// The fill of the dark squares of a question that is chequered.
const CHEQUER: &str = "#dcdfe4";

fn page(line: &str, form: &str) -> String {
    text(&Vec::from_iter(line.split(' ')), "", form)
}

#[test]
fn a_sheet_asks_what_was_asked() {
    assert!(
        page("tile 4x4 --count --question-only", "html")
            .contains("In how many ways can the 4x4 board be tiled by dominoes?")
    );
    assert!(page("tile 4x4 --count", "svg").contains("36 tilings"));
    let leftover = page("tile 5x5 --piece I3 --leftover --hint 1", "html");
    assert!(leftover.contains(
        "All of the 5x5 board but one cell is to be covered by 1x3 bars. Which cells can be the bare one?"
    ));
}

#[test]
fn a_drawn_piece_goes_by_its_picture_unless_its_set_has_a_name() {
    for line in [
        "tile 6x6 --piece ###/.##/..# --hint 3",
        "tile 2x6 --piece ####/##.. --piece #####/#....",
        "tile 3xn --piece ####/##..",
    ] {
        let handout = page(line, "html");
        assert!(
            handout.contains("copies of shape 1")
                && handout.contains(">Shape 1<")
                && !handout.contains("###"),
            "{line}"
        );
    }
    assert!(!page("tile 3x3x3 --piece soma", "html").contains("Shape"));
}

#[test]
fn a_knights_question_is_not_chequered() {
    for line in ["reach knight a1 h8 --in 6", "tour knight 5x5"] {
        assert!(
            page(line, "svg").contains(CHEQUER)
                && !page(&format!("{line} --question-only"), "svg").contains(CHEQUER),
            "{line}"
        );
    }
}

#[test]
fn the_last_step_of_a_refutation_shows_what_stays_bare() {
    let handout = page("tile 8x8 --remove a1,h8", "html");
    let last = handout.rsplit("<figcaption>").next().unwrap();
    assert!(
        last.starts_with("No more pieces can be laid")
            && last.contains("Still bare: 0 dark cells and 2 light cells.")
    );
    assert_eq!(last.matches(" rx=").count(), 2);
}

#[test]
fn holes_are_marked_and_the_space_around_a_shape_is_not() {
    let is_marked =
        |line: &str| page(&format!("tile {line} --question-only"), "svg").contains("stroke=\"#626975\"");
    assert!(is_marked("3x3 --remove b2") && is_marked("2x2x2 --remove l1r1c1"));
    assert!(
        is_marked("hexagon:2 --grid hex --remove r2c2")
            && is_marked("hexagon:2 --grid triangle --remove r2c5")
    );
    assert!(
        !is_marked("4x4 --piece T4")
            && !is_marked("hexagon:2 --grid hex")
            && !is_marked("hexagon:1,2,3 --grid triangle")
    );
}

#[test]
fn an_edge_that_is_not_coloured_yet_is_no_white_ribbon() {
    let handout = page("wreath 6", "html");
    let first = handout.split("<figcaption>").nth(1).unwrap().split("</svg>").next().unwrap();
    assert!(
        handout.contains(">not coloured yet<")
            && handout.contains("stroke=\"#ffffff\"")
            && !first.contains("stroke=\"#a9afb9\"")
    );
}
