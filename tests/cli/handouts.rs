//! The forms of `--out` that are taken to a class.

use std::path::Path;
use std::process::Command;

use crate::run::{impasse, impasse_with};

/// A classic of each family.
const FAMILIES: [&str; 11] = [
    "t-tetrominoes",
    "soma",
    "lozenges",
    "knights-tour",
    "kings",
    "marked-neighbours",
    "knight",
    "fifteen",
    "chameleons",
    "islands",
    "uneven-wreath",
];

/// Names that each form would obey, or could not set, if it were careless.
const AWKWARD: &str = "from,to\n<script>alert(1)</script>,\\input{/x}\n\\input{/x},a_b^c&d#e%f$g~\n\
                       a_b^c&d#e%f$g~,Erdős\nErdős,[Юг]\n[Юг],北京🦄\n北京🦄,\\end{document}\n";

fn written(folder: &Path, arguments: &[&str], input: &str, form: &str) -> Vec<u8> {
    let path = folder.join(format!("answer.{form}"));
    impasse_with(&[arguments, &["--out", path.to_str().unwrap()]].concat(), input).ok();
    std::fs::read(path).unwrap()
}

pub fn text(arguments: &[&str], input: &str, form: &str) -> String {
    String::from_utf8(written(tempfile::tempdir().unwrap().path(), arguments, input, form)).unwrap()
}

#[test]
fn a_small_handout_reads_well_as_tex() {
    insta::assert_snapshot!(text(&["tile", "2x3", "--remove", "a1,c1"], "", "tex"));
}

#[test]
fn a_png_shows_the_colouring_and_its_caption() {
    let folder = tempfile::tempdir().unwrap();
    let bytes = written(folder.path(), &["tile", "8x8", "--remove", "a1,h8"], "", "png");
    let picture = tiny_skia::Pixmap::decode_png(&bytes).unwrap();
    let colours = || picture.pixels().iter().map(|pixel| [pixel.red(), pixel.green(), pixel.blue()]);
    let area = |colour: [u8; 3]| colours().filter(|&found| found == colour).count() as f64;
    let ratio = area([0x3f, 0x63, 0x91]) / area([0xfa, 0xf7, 0xef]);
    assert!((ratio - 30.0 / 32.0).abs() < 0.02, "{ratio}");
    let foot = colours().skip((picture.width() * (picture.height() - 130)) as usize);
    assert!(foot.filter(|&colour| colour == [0x1b, 0x1f, 0x27]).count() > 500);
}

#[test]
fn a_png_of_any_shape_has_a_bounded_size() {
    let folder = tempfile::tempdir().unwrap();
    let picture =
        tiny_skia::Pixmap::decode_png(&written(folder.path(), &["tile", "2x30000"], "", "png")).unwrap();
    assert!(picture.width() <= 16_001);
}

#[test]
fn html_loads_nothing_and_has_steps() {
    for name in FAMILIES {
        let page = text(&["examples", name], "", "html");
        assert!(page.contains("<svg") && page.contains("<step-player>"), "{name}");
        assert!(
            !["http", "src=", "href=", "url(", "@import"]
                .iter()
                .any(|mark| page.replace("http-equiv", "").contains(mark))
        );
    }
    assert!(text(&["examples", "knight"], "", "html").contains("After 1 move, its square is light."));
}

#[test]
fn no_form_gives_away_an_answer_that_is_held_back() {
    for name in FAMILIES {
        let whole = impasse(&["examples", name, "--quiet"]).ok();
        let verdict = impasse_show::words::capital(whole.trim());
        for flag in ["--question-only", "--hint=3"] {
            for form in ["svg", "tex", "html", "txt"] {
                let held = text(&["examples", name, flag], "", form);
                let marks = [&format!("{verdict}:"), &format!(">{verdict}<"), "Checked:", "<step-player>"];
                assert!(!marks.iter().any(|mark| held.contains(mark)), "{name} {flag} {form}");
                assert_eq!(held.contains("Hint 3"), flag == "--hint=3", "{name} {flag} {form}");
            }
        }
    }
    assert!(impasse(&["tile", "8x8", "--hint", "1", "--out", "x.json"]).refused().contains("whole answer"));
}

#[test]
fn names_stay_text() {
    for form in ["svg", "html"] {
        let page = text(&["game", "graph", "-"], AWKWARD, form);
        assert!(page.contains("&lt;script&gt;alert(1)") && !page.contains("<script>alert"), "{form}");
    }
    let tex = text(&["game", "graph", "-"], AWKWARD, "tex");
    assert!(tex.is_ascii() && !tex.contains("\\input") && tex.matches("\\end{document}").count() == 1);
}

/// The text of the pages that pdflatex makes.
fn compiled(arguments: &[&str], input: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    written(folder.path(), arguments, input, "tex");
    let run = |program: &str, arguments: &[&str]| {
        let output = Command::new(program).args(arguments).current_dir(&folder).output().unwrap();
        let printed = String::from_utf8_lossy(&output.stdout).into_owned();
        assert!(output.status.success(), "{printed}");
        printed
    };
    let log =
        run("pdflatex", &["-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", "answer.tex"]);
    assert!(!log.contains("Overfull \\vbox"), "{log}");
    run("pdftotext", &["answer.pdf", "-"])
}

#[test]
#[ignore = "needs pdflatex and pdftotext"]
fn latex_sets_each_family() {
    for name in FAMILIES {
        let pages = compiled(&["examples", name], "");
        assert!(
            pages.contains("Question.") && pages.contains("Checked:") && !pages.contains("too large"),
            "{pages}"
        );
    }
    let pages = compiled(&["game", "graph", "-"], AWKWARD);
    assert!(
        ["\\input{/x}", "\\end{document}", "#e%f$g~", "BeiJing"].iter().all(|name| pages.contains(name)),
        "{pages}"
    );
}

#[test]
#[ignore = "needs pdflatex and pdftotext"]
fn latex_has_memory_for_the_largest_figure() {
    assert!(!compiled(&["tile", "120x120", "--remove", "r1c1,r120c120"], "").contains("too large"));
    assert!(!compiled(&["wreath", "61"], "").contains("too large"));
    assert!(compiled(&["tile", "400x400"], "").contains("too large"));
}
