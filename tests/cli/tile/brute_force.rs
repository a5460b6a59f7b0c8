//! Random small boards and pieces, against trying everything.

use std::collections::BTreeSet;

use fastrand::Rng;
use impasse_algo::Budget;
use impasse_puzzle::tile::{Count, Piece, Proof, Puzzle, Turns};
use impasse_puzzle::{Board, Cell, Certificate, Claim, Outcome, Verdict};
use impasse_read::tile::read_pieces;
use impasse_read::{Source, read_certificate};
use impasse_show::{Medium, Reveal, explain, render, steps};
use impasse_solve::tile::{Wanted, solve};
use serde_json::Value;

use crate::mutation::mutate;

type Points = BTreeSet<(i32, i32)>;
type Tiling = BTreeSet<(usize, Points)>;

fn points(board: &Board) -> Points {
    board.cells().map(|cell| (cell.row as i32, cell.column as i32)).collect()
}

/// The images under the turns allowed, moved so that the first cell is the origin.
fn images(shape: &Points, turns: Turns) -> BTreeSet<Points> {
    let (quarters, flips) = match turns {
        Turns::Fixed => (1, 1),
        Turns::Rotate => (4, 1),
        _ => (4, 2),
    };
    let image = |(quarter, flip): (usize, usize)| {
        let turn = |&(row, column): &(i32, i32)| {
            (0..quarter)
                .fold((row, if flip == 1 { -column } else { column }), |(row, column), _| (column, -row))
        };
        let turned: Points = shape.iter().map(turn).collect();
        let first = *turned.first().unwrap();
        turned.iter().map(|(row, column)| (row - first.0, column - first.1)).collect()
    };
    (0..quarters).flat_map(|quarter| (0..flips).map(move |flip| (quarter, flip))).map(image).collect()
}

/// The tilings, as far as the first `most`.
fn tilings(puzzle: &Puzzle, most: usize) -> Vec<Tiling> {
    fn extend(
        puzzle: &Puzzle,
        ways: &[BTreeSet<Points>],
        bare: &Points,
        laid: &Tiling,
        found: &mut Vec<Tiling>,
        most: usize,
    ) {
        let used = |piece: usize| laid.iter().filter(|(other, _)| *other == piece).count() as u32;
        let Some(first) = bare.first() else {
            let is_enough = (0..ways.len()).all(|piece| used(piece) >= puzzle.pieces[piece].count.range().0);
            return found.extend(is_enough.then(|| laid.clone()));
        };
        for piece in (0..ways.len()).filter(|&piece| used(piece) < puzzle.pieces[piece].count.range().1) {
            for way in &ways[piece] {
                let cells: Points =
                    way.iter().map(|(row, column)| (row + first.0, column + first.1)).collect();
                if found.len() < most && cells.is_subset(bare) {
                    extend(puzzle, ways, &(bare - &cells), &(laid | &[(piece, cells)].into()), found, most);
                }
            }
        }
    }
    let ways: Vec<_> =
        puzzle.pieces.iter().map(|piece| images(&points(&piece.shape), puzzle.turns)).collect();
    let mut found = Vec::new();
    extend(puzzle, &ways, &points(&puzzle.board), &Tiling::new(), &mut found, most);
    found
}

pub fn count(puzzle: &Puzzle) -> usize {
    tilings(puzzle, usize::MAX).len()
}

pub fn random_puzzle(random: &mut Rng) -> Puzzle {
    const SHAPES: [&str; 12] =
        ["domino", "domino", "domino", "I3", "L3", "L3", "T4", "L4", "S4", "O4", "P5", "#.#"];
    let holes = random.u8(0..3);
    let board = Board::from_fn(random.u32(2..5), random.u32(3..6), |_| random.u8(0..12) >= holes).unwrap();
    let mut pieces = Vec::new();
    for _ in 0..random.usize(1..3) {
        let shape = SHAPES[random.usize(..SHAPES.len())];
        let least = random.u32(0..4);
        let count = [
            String::new(),
            String::new(),
            format!(":{least}"),
            format!(":{least}..{}", least + random.u32(1..4)),
        ];
        pieces.extend(read_pieces(&Source::new("", format!("{shape}{}", count[random.usize(..4)]))).unwrap());
    }
    pieces.extend(
        [None, None, Some(Count::Exactly(1)), Some(Count::Between(0, 2))][random.usize(..4)].map(Piece::bare),
    );
    Puzzle {
        board,
        pieces,
        turns: [Turns::Free, Turns::Free, Turns::Rotate, Turns::Fixed][random.usize(..4)],
    }
}

fn solved(puzzle: &Puzzle, count: bool) -> Claim<Puzzle> {
    let leftover = puzzle.pieces.last() == Some(&Piece::bare(Count::Exactly(1)));
    let outcome = solve(puzzle, Wanted { count, leftover }, &Budget::default().with_threads(1));
    Claim { puzzle: puzzle.clone().into(), outcome }
}

fn classes(puzzle: &Puzzle, all: &[Tiling]) -> usize {
    let maps: Vec<_> = puzzle.symmetries().into_iter().map(|symmetry| symmetry.on(&puzzle.board)).collect();
    let least_image = |tiling: &Tiling| {
        let image = |map: &dyn Fn(Cell) -> Option<Cell>| -> BTreeSet<(usize, BTreeSet<Cell>)> {
            let cells = |points: &Points| {
                points
                    .iter()
                    .map(|&(row, column)| map(Cell::new(row as u32, column as u32)).unwrap())
                    .collect()
            };
            tiling.iter().map(|(piece, points)| (*piece, cells(points))).collect()
        };
        maps.iter().map(|map| image(map)).min()
    };
    all.iter().map(least_image).collect::<BTreeSet<_>>().len()
}

#[test]
fn verdicts_counts_and_leftovers_agree_and_every_answer_is_explained() {
    let mut random = Rng::with_seed(1);
    let mut kinds = BTreeSet::new();
    for _ in 0..700 {
        let puzzle = random_puzzle(&mut random);
        let (all, claim) = (tilings(&puzzle, usize::MAX), solved(&puzzle, true));
        let Outcome::Found(finding) = &claim.outcome else { panic!("unknown: {puzzle:?}") };
        assert_eq!(finding.verdict == Verdict::Possible, !all.is_empty(), "{puzzle:?}");
        assert_eq!(finding.computed.count, Some(all.len().to_string()), "{puzzle:?}");
        if !all.is_empty() {
            assert_eq!(
                finding.computed.count_up_to_symmetry,
                Some(classes(&puzzle, &all).to_string()),
                "{puzzle:?}"
            );
        }
        if let Some(leftover) = &finding.computed.leftover {
            let bare = all
                .iter()
                .flatten()
                .filter(|(piece, _)| piece + 1 == puzzle.pieces.len())
                .flat_map(|(_, cells)| cells);
            let bare: BTreeSet<Cell> =
                bare.map(|&(row, column)| Cell::new(row as u32, column as u32)).collect();
            assert_eq!(*leftover, Vec::from_iter(bare), "{puzzle:?}");
        }
        kinds.insert(serde_json::to_value::<&Proof>(&finding.proof).unwrap()["kind"].to_string());
        let checked =
            impasse_check::check(claim.into()).unwrap_or_else(|reason| panic!("{reason}: {puzzle:?}"));
        for reveal in [Reveal::Answer, Reveal::Hints(3)] {
            assert!(explain(&checked, reveal, Medium::Terminal).figure.is_some());
            assert!(render::svg(&explain(&checked, reveal, Medium::Page)).ends_with("</svg>\n"));
        }
        assert!(steps(&checked).len() <= impasse_show::Step::MOST);
    }
    assert_eq!(kinds.len(), 5, "{kinds:?}");
}

#[test]
fn no_changed_certificate_proves_anything_false() {
    let mut random = Rng::with_seed(2);
    let (mut accepted, mut rejected) = (0, 0);
    for _ in 0..crate::mutation::rounds(300) {
        let honest =
            serde_json::to_value(impasse_show::Json(&solved(&random_puzzle(&mut random), false).into()))
                .unwrap();
        for _ in 0..30 {
            let changed: Value = mutate(&honest, &mut random);
            let Ok(answer) = impasse::check(&changed.to_string()) else {
                rejected += 1;
                continue;
            };
            let Ok(Certificate::Tile(claim)) = read_certificate(&Source::new("", changed.to_string())) else {
                panic!("{changed}")
            };
            if answer.verdict() != Verdict::Unknown {
                assert_eq!(
                    answer.verdict() == Verdict::Possible,
                    !tilings(&claim.puzzle, 1).is_empty(),
                    "{changed}"
                );
                assert!(answer.to_string().contains("Checked: "));
                accepted += 1;
            }
        }
    }
    assert!(accepted > 300 && rejected > 3_000, "{accepted} {rejected}");
}
