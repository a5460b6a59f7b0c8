//! `impasse reach`.

use std::collections::BTreeSet;

use fastrand::Rng;
use impasse_algo::Budget;
use impasse_puzzle::reach::{Piece, Puzzle};
use impasse_puzzle::{Board, Cell, Certificate, Claim, Verdict};
use impasse_read::{Source, read_certificate};
use serde_json::json;

use crate::mutation::mutate;
use crate::run::{answer, impasse, rejection};

fn words(question: &str) -> Vec<&str> {
    ["reach"].into_iter().chain(question.split(' ')).collect()
}

/// The rule of each piece, written apart from the product's.
fn is_move(puzzle: &Puzzle, from: Cell, to: Cell) -> bool {
    let (down, right) = (to.row as i32 - from.row as i32, to.column as i32 - from.column as i32);
    let (short, long) = (down.abs().min(right.abs()) as u32, down.abs().max(right.abs()) as u32);
    let is_clear = (1..long as i32).all(|step| {
        from.shifted(step * down.signum(), step * right.signum())
            .is_some_and(|square| puzzle.board.contains(square))
    });
    long > 0
        && match puzzle.piece {
            Piece::Bishop => short == long && is_clear,
            Piece::Rook => short == 0 && is_clear,
            Piece::Queen => (short == 0 || short == long) && is_clear,
            Piece::King => long == 1,
            Piece::Knight => (short, long) == (1, 2),
            Piece::Leaper(one, other) => (short, long) == (one.min(other), one.max(other)),
        }
}

/// The fewest moves that answer the question. Where the piece can be repeats every two moves, once it
/// has made twice as many as there are squares.
fn by_brute_force(puzzle: &Puzzle) -> Option<u64> {
    let horizon = 2 * puzzle.board.area() as u64 + 2;
    let wanted = puzzle.moves.map(|moves| if moves > horizon { horizon - moves % 2 } else { moves });
    let next = |squares: &BTreeSet<Cell>| {
        Some(
            puzzle
                .board
                .cells()
                .filter(|&to| squares.iter().any(|&from| is_move(puzzle, from, to)))
                .collect(),
        )
    };
    let positions = (0..=horizon).zip(std::iter::successors(Some(BTreeSet::from([puzzle.from])), next));
    positions
        .filter(|(moves, _)| wanted.is_none_or(|wanted| wanted == *moves))
        .find(|(_, squares)| squares.contains(&puzzle.to))
        .map(|(moves, _)| moves)
}

fn random_claim(random: &mut Rng) -> Claim<Puzzle> {
    let holes = random.u8(0..4);
    let board = Board::from_fn(random.u32(1..6), random.u32(1..6), |cell| {
        cell == Cell::new(0, 0) || random.u8(..8) >= holes
    })
    .unwrap();
    let squares: Vec<Cell> = board.cells().collect();
    let leaper = Piece::Leaper(random.u32(0..3), random.u32(1..4));
    let piece = [Piece::Bishop, Piece::Rook, Piece::Queen, Piece::King, Piece::Knight, leaper, leaper]
        [random.usize(..7)];
    let [from, to] = [(); 2].map(|()| squares[random.usize(..squares.len())]);
    let moves = [None, None, Some(random.u64(0..5)), Some(random.u64(..1_000_000))][random.usize(..4)];
    let puzzle = Puzzle { board, piece, from, to, moves };
    Claim { outcome: impasse_solve::reach::solve(&puzzle, &Budget::default()), puzzle: puzzle.into() }
}

#[test]
fn verdicts_and_lengths_agree_with_brute_force() {
    let mut random = Rng::with_seed(1);
    let mut kinds = BTreeSet::new();
    for _ in 0..2_000 {
        let claim = random_claim(&mut random);
        let (expected, finding) = (by_brute_force(&claim.puzzle), claim.finding().unwrap());
        assert_eq!(finding.verdict == Verdict::Possible, expected.is_some(), "{claim:?}");
        assert_eq!(finding.computed.shortest, expected.filter(|_| claim.puzzle.moves.is_none()), "{claim:?}");
        kinds.insert(serde_json::to_value(&finding.proof).unwrap()["kind"].to_string());
        assert!(!impasse_show::steps(&impasse_check::check(claim.into()).unwrap()).is_empty());
    }
    assert_eq!(kinds.len(), 5, "{kinds:?}");
}

#[test]
fn no_changed_certificate_proves_anything_false() {
    let mut random = Rng::with_seed(2);
    let (mut accepted, mut rejected) = (0, 0);
    for _ in 0..crate::mutation::rounds(400) {
        let honest = serde_json::to_value(impasse_show::Json(&random_claim(&mut random).into())).unwrap();
        for _ in 0..30 {
            let changed = mutate(&honest, &mut random).to_string();
            let Ok(answer) = impasse::check(&changed) else {
                rejected += 1;
                continue;
            };
            let Ok(Certificate::Reach(claim)) = read_certificate(&Source::new("", &changed)) else {
                panic!("{changed}")
            };
            assert_eq!(
                answer.verdict() == Verdict::Possible,
                by_brute_force(&claim.puzzle).is_some(),
                "{changed}"
            );
            assert!(answer.to_string().contains("Checked: "));
            accepted += 1;
        }
    }
    assert!(accepted > 500 && rejected > 5_000, "{accepted} {rejected}");
}

#[test]
fn each_forgery_is_rejected_for_its_defect() {
    let (path, colouring, closed) = ("knight a1 d4", "bishop a1 a8", "rook a1 c2 --board #.#/#.#/#.#/##.");
    let (distances, stuck) = ("king a1 h8 --in 5", "knight b2 a1 --board 3x3");

    for (question, place, value, reason) in [
        (path, "/verdict", json!("impossible"), "can only show possible"),
        (path, "/shortest", json!(1), "`shortest`"),
        (path, "/proof/squares/0", json!([0, 0]), "does not begin"),
        (path, "/puzzle/to", json!([0, 0]), "does not end"),
        (path, "/proof/squares/1", json!([6, 1]), "is not a move"),
        (path, "/puzzle/moves", json!(4), "not the number asked for"),
        ("rook a1 a1", "/proof/repeats", json!(1), "no first move"),
        ("rook a1 c1 --board 1x3", "/puzzle/board", json!(["#.#"]), "is not a move"),
        (colouring, "/puzzle/piece", json!("queen"), "changes the quantity"),
        (colouring, "/proof/modulus", json!(1), "the same at the start"),
        (colouring, "/proof/moves", json!(2), "only if their number is given"),
        ("leaper:0,1 a1 a2 --in 2", "/puzzle/piece", json!("rook"), "changes the quantity"),
        (closed, "/proof/squares/0", json!("##."), "not on the board"),
        (closed, "/proof/squares/2", json!("#.#"), "not the goal"),
        (closed, "/puzzle/piece", json!("king"), "leaves the set"),
        (distances, "/puzzle/moves", json!(null), "needs a number of moves"),
        (distances, "/proof/even", json!([]), "rows and columns"),
        (distances, "/proof/even/7/0", json!(2), "at the start is not 0"),
        (distances, "/puzzle/moves", json!(7), "allows that many"),
        (distances, "/puzzle/piece", json!("queen"), "by more than 1"),
        (stuck, "/puzzle/piece", json!("king"), "has a move"),
        (stuck, "/puzzle/to", json!([1, 1]), "needs no move"),
    ] {
        let mut forged = answer(&words(question));
        *forged.pointer_mut(place).unwrap() = value;
        let given = rejection(&forged);
        assert!(given.contains(reason), "{question} {place}: {given}");
    }
}

#[test]
fn each_kind_of_answer_is_explained() {
    let questions = [
        "bishop a1 a8",
        "knight a1 d4 --board 4x4 --in 63",
        "leaper:2,4 a1 c5 --in 4 --board 5x5",
        "knight a1 b2 --board 4x4",
        "rook a1 c3 --board 3x3 --in 1000000000000",
        "rook a1 c2 --board #.#/#.#/#.#/##.",
        "king a1 d4 --board 4x4 --in 2",
        "knight b2 a1 --board 3x3",
    ];
    insta::assert_snapshot!(questions.map(|question| impasse(&words(question)).ok()).join("\n\n"));
}

#[test]
fn bad_input_is_refused_with_its_place_and_what_would_be_right() {
    let questions = [
        "knigt a1 a2",
        "leaper:1 a1 a2",
        "leaper:0,0 a1 a2",
        "king a1 a9",
        "king a1 b1 --remove b1",
        "king a1 a2 --in 2000000000000000000",
    ];
    insta::assert_snapshot!(questions.map(|question| impasse(&words(question)).refused()).join("\n"));
}
