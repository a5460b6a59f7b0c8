//! `impasse tour`.

use std::collections::BTreeSet;

use fastrand::Rng;
use impasse::question::TourQuestion;
use impasse::{Options, Verdict};
use serde_json::{Value, json};

use crate::mutation::mutate;
use crate::run::{answer, impasse, objects, rejection};

fn words(question: &str) -> Vec<&str> {
    ["tour"].into_iter().chain(question.split(' ')).collect()
}

/// Whether the puzzle of a certificate has a tour, by trying every order.
pub fn has_tour(puzzle: &Value) -> bool {
    type Square = (i64, i64);
    let mut squares = Vec::new();
    for (row, line) in (0..).zip(puzzle["board"].as_array().unwrap()) {
        squares.extend(
            (0..)
                .zip(line.as_str().unwrap().chars())
                .filter(|(_, mark)| *mark == '#')
                .map(|(column, _)| (row, column)),
        );
    }
    let is_move = |from: Square, to: Square| {
        let (down, right) = (to.0 - from.0, to.1 - from.1);
        let (short, long) = (down.abs().min(right.abs()), down.abs().max(right.abs()));
        let is_clear = || {
            (1..long).all(|step| {
                squares.contains(&(from.0 + step * down.signum(), from.1 + step * right.signum()))
            })
        };
        match puzzle["piece"].as_str().unwrap() {
            "king" => long == 1,
            "knight" => (short, long) == (1, 2),
            "rook" => short == 0 && long > 0 && is_clear(),
            leaper => [format!("leaper:{short},{long}"), format!("leaper:{long},{short}")]
                .contains(&leaper.to_owned()),
        }
    };
    let [from, to] =
        ["from", "to"].map(|end| serde_json::from_value::<Option<Square>>(puzzle[end].clone()).unwrap());
    let starts = (0..squares.len()).filter(|&first| from.is_none_or(|from| from == squares[first]));
    let mut walks: BTreeSet<(usize, usize, u32)> = starts.map(|first| (first, first, 1 << first)).collect();
    for _ in 1..squares.len() {
        let longer = |&(first, last, seen): &(usize, usize, u32)| {
            let next = (0..squares.len())
                .filter(|&next| seen >> next & 1 == 0 && is_move(squares[last], squares[next]));
            Vec::from_iter(next.map(|next| (first, next, seen | 1 << next)))
        };
        walks = walks.iter().flat_map(longer).collect();
    }
    walks.iter().any(|&(first, last, _)| {
        to.is_none_or(|to| to == squares[last])
            && (puzzle["closed"] == false || is_move(squares[last], squares[first]))
    })
}

#[test]
fn verdicts_agree_with_trying_every_order_and_no_changed_certificate_proves_anything_false() {
    let (mut random, mut kinds) = (Rng::with_seed(5), BTreeSet::new());
    for _ in 0..600 {
        let piece = ["knight", "knight", "leaper:0,1", "leaper:0,1", "king", "rook"][random.usize(..6)];
        let (rows, columns) = (random.usize(1..5), random.usize(2..5));
        let holes = if matches!(piece, "king" | "rook") { 5 } else { random.u8(..3) };
        let mut line =
            |_| String::from_iter((0..columns).map(|_| if random.u8(..12) < holes { '.' } else { '#' }));
        let mut question =
            TourQuestion::new(piece, Vec::from_iter((0..rows).map(&mut line)).join("/").as_str());
        question.closed = random.u8(..3) == 0;
        let mut end =
            || random.bool().then(|| format!("r{}c{}", random.usize(1..=rows), random.usize(1..=columns)));
        (question.from, question.to) = (end(), end().filter(|_| !question.closed));
        let Ok(found) = impasse::answer(question.clone(), &Options::default()) else { continue };
        let honest: Value = serde_json::from_str(&found.to_json()).unwrap();
        let truth =
            |json: &Value| if has_tour(&json["puzzle"]) { Verdict::Possible } else { Verdict::Impossible };
        assert_eq!(found.verdict(), truth(&honest), "{question:?}");
        assert!(found.to_string().contains("Checked: ") && found.to_svg().ends_with("</svg>\n"));
        kinds.insert(honest["proof"]["kind"].to_string());
        for changed in (0..6).map(|_| mutate(&honest, &mut random)) {
            if let Ok(read) = impasse::check(&changed.to_string()) {
                let restated = serde_json::from_str(&read.to_json()).unwrap();
                assert!(
                    read.verdict() == Verdict::Unknown || read.verdict() == truth(&restated),
                    "{changed}"
                );
            }
        }
    }
    assert_eq!(kinds.len(), 4, "{kinds:?}");
}

#[test]
fn the_known_tours_are_found_and_the_others_refuted() {
    for case in objects("tours.jsonl") {
        let question: Vec<&str> =
            case["args"].as_array().unwrap().iter().map(|word| word.as_str().unwrap()).collect();
        assert_eq!(answer(&question)["verdict"], case["verdict"], "{}", case["id"]);
    }
}

#[test]
fn each_reason_reads_as_a_book_has_it() {
    let questions = [
        "knight 5x5",
        "knight 5x5 --from b1",
        "knight 4x6 --closed",
        "knight 4x4",
        "leaper:1,3 4x4",
        "knight 3x8 --closed",
    ];
    let answers = questions.map(|question| format!("$ {question}\n{}", impasse(&words(question)).ok()));
    insta::assert_snapshot!(answers.join("\n"));
}

#[test]
fn each_forgery_is_rejected() {
    for (question, place, value, told) in [
        ("king 2x2", "/proof/cells", json!([[0, 0], [0, 1], [1, 1]]), "is not visited"),
        ("king 2x2", "/proof/cells", json!([[0, 0], [0, 0]]), "visited twice"),
        ("king 2x2", "/proof/cells", json!([[9, 9]]), "leaves the board"),
        ("king 2x2", "/puzzle/piece", json!("knight"), "is not a move"),
        ("king 1x3", "/puzzle/closed", json!(true), "is not a move"),
        ("king 1x3", "/puzzle/from", json!([0, 1]), "begins elsewhere"),
        ("king 1x3", "/puzzle/to", json!([0, 1]), "ends elsewhere"),
        ("knight 5x5 --closed", "/puzzle/closed", json!(false), "could join up"),
        ("knight 5x5 --closed", "/proof/marked", json!([[0, 0], [0, 0]]), "marked twice"),
        ("knight 5x5 --closed", "/proof/marked", json!([[9, 9]]), "not on the board"),
        ("knight 1x2", "/proof/marked", json!([[0, 0], [0, 1]]), "every square is marked"),
        ("knight 4x8 --closed", "/puzzle/closed", json!(false), "from one marked square to another"),
        ("knight 5x6 --closed", "/proof", json!({"kind": "alternation", "marked": []}), "join up the board"),
        ("knight 5x6 --closed", "/proof", json!({"kind": "cases", "choices": []}), "left open"),
        (
            "knight 5x6 --closed",
            "/proof",
            json!({"kind": "cases", "choices": [[[0, 0], null]]}),
            "still in doubt",
        ),
        (
            "knight 3x3 --closed",
            "/proof",
            json!({"kind": "cases", "choices": [[[0, 0], null]]}),
            "after the last",
        ),
        ("king 1x2 --closed", "/proof", json!({"kind": "cases", "choices": []}), "too small"),
    ] {
        let mut forged = answer(&words(question));
        *forged.pointer_mut(place).unwrap() = value;
        let reason = rejection(&forged);
        assert!(reason.contains(told), "{question}: {reason}");
    }
}

#[test]
fn a_tour_of_ones_own_is_verified_as_a_list_or_a_numbered_board() {
    for own in ["a1,a2,b1,c2,c1,b2", "a1-a2-b1-c2-c1-b2-a1", "2,6,4/1,3,5"] {
        let verified = answer(&["tour", "king", "2x3", "--closed", "--verify", own]);
        assert_eq!(verified["proof"]["cells"], json!([[1, 0], [0, 0], [1, 1], [0, 2], [1, 2], [0, 1]]));
    }
    for (own, status, fault) in [
        ("a1,a2,b2,c2,b1,c1", 1, "c1 to a1 is not a move"),
        ("a1,a2,b2,a2", 1, "a2 is visited twice"),
        ("1,2,3/6,5,5", 2, "after 3 comes 5"),
        ("1,2,3", 2, "has 6 squares"),
    ] {
        let ran = impasse(&["tour", "king", "2x3", "--closed", "--verify", own]);
        assert!(ran.status == status && ran.err.contains(fault), "{own}: {ran:?}");
    }
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    for (question, cause) in [
        ("knight 5x5 --from a1 --remove a1", "a1"),
        ("knight 5x5 --to h8", "h8"),
        ("knight 6x6 --closed --to a1", "ends where it starts"),
        ("knight 6x6 --from a1 --to a1", "give --closed"),
        ("queen 1000x1000", "limit"),
    ] {
        let message = impasse(&words(question)).refused();
        assert!(message.contains(cause), "{question}: {message}");
    }
}
