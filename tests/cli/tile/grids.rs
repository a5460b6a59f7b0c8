//! Other grids: the known counts, and a brute force that turns the centres of cells in the plane and in space.

use std::collections::BTreeSet;
use std::f64::consts::{FRAC_PI_2, FRAC_PI_3};

use fastrand::Rng;

use crate::run::{answer, impasse, objects};

type Point = [f64; 3];

#[derive(Debug, Clone, Copy, PartialEq)]
enum Kind {
    Cube,
    Hex,
    Triangle,
    Cylinder,
    Torus,
}

/// The centres of the cells of a drawing.
fn centres(kind: Kind, drawing: &str) -> Vec<Point> {
    let height = 0.75_f64.sqrt();
    let mut centres = Vec::new();
    for (z, layer) in (0..).map(f64::from).zip(drawing.split('|')) {
        for (y, row) in (0..).map(f64::from).zip(layer.split('/')) {
            for (x, mark) in (0..).map(f64::from).zip(row.chars()).filter(|&(_, mark)| mark != '.') {
                centres.push(match (kind, mark) {
                    (Kind::Hex, _) => [x - y / 2.0, y * height, 0.0],
                    (_, 'A') => [x / 2.0, (y + 2.0 / 3.0) * height, 0.0],
                    (_, 'V') => [x / 2.0, (y + 1.0 / 3.0) * height, 0.0],
                    _ => [x, y, z],
                });
            }
        }
    }
    centres
}

/// A shape in every position that turns reach, some more than once.
fn turned(kind: Kind, shape: &[Point], may_flip: bool) -> Vec<Vec<Point>> {
    let angle = if matches!(kind, Kind::Hex | Kind::Triangle) { FRAC_PI_3 } else { FRAC_PI_2 };
    let mut ways = vec![shape.to_vec()];
    if may_flip {
        ways.push(shape.iter().map(|&[x, y, z]| [-x, y, z]).collect());
    }
    for &[a, b] in if kind == Kind::Cube { &[[0, 1], [1, 2], [0, 1]][..] } else { &[[0, 1]] } {
        let turn = |point: &Point, times: u8| {
            let ((sin, cos), mut image) = ((angle * f64::from(times)).sin_cos(), *point);
            (image[a], image[b]) = (point[a] * cos - point[b] * sin, point[a] * sin + point[b] * cos);
            image
        };
        let each = |way: &Vec<Point>| {
            Vec::from_iter((0..6).map(|times| way.iter().map(|point| turn(point, times)).collect()))
        };
        ways = ways.iter().flat_map(each).collect();
    }
    ways
}

fn count(kind: Kind, board: &str, piece: &str, may_flip: bool) -> u64 {
    fn covers(bare: u32, placements: &BTreeSet<u32>) -> u64 {
        let fits = |&&cells: &&u32| cells & !bare == 0 && cells.trailing_zeros() == bare.trailing_zeros();
        if bare == 0 {
            1
        } else {
            placements.iter().filter(fits).map(|cells| covers(bare ^ cells, placements)).sum()
        }
    }
    let (rows, columns) = (board.split('/').count() as f64, board.find('/').unwrap() as f64);
    let laps = match kind {
        Kind::Cylinder => [columns, 1e3, 1e3],
        Kind::Torus => [columns, rows, 1e3],
        _ => [1e3; 3],
    };
    let (cells, mut placements) = (centres(kind, board), BTreeSet::new());
    for way in turned(kind, &centres(kind, piece), may_flip) {
        for anchor in &cells {
            let under = |point: &Point| {
                let is_near = |cell: &Point, axis: usize| {
                    let apart = point[axis] - way[0][axis] + anchor[axis] - cell[axis];
                    (apart + 0.01).rem_euclid(laps[axis]) < 0.02
                };
                cells.iter().position(|cell| (0..3).all(|axis| is_near(cell, axis)))
            };
            let covered = way.iter().filter_map(under).fold(0_u32, |covered, cell| covered | 1 << cell);
            placements.extend((covered.count_ones() as usize == way.len()).then_some(covered));
        }
    }
    covers((1 << cells.len()) - 1, &placements)
}

/// A drawing with up to three holes, and a multiple of `size` cells.
fn random_board(kind: Kind, size: usize, random: &mut Rng) -> String {
    let [layers, rows, columns] = match kind {
        Kind::Cube => [2, random.usize(2..4), random.usize(2..4)],
        Kind::Triangle => [1, random.usize(2..5), random.usize(5..8)],
        _ => [1, random.usize(2..5), random.usize(2..6)],
    };
    let (first, area) = (random.usize(..2), layers * rows * columns);
    let mut marks: Vec<char> =
        (0..area)
            .map(|at| {
                if kind == Kind::Triangle {
                    ['A', 'V'][(first + at / columns + at % columns) % 2]
                } else {
                    '#'
                }
            })
            .collect();
    random.choose_multiple(0..area, area % size).into_iter().for_each(|hole| marks[hole] = '.');
    let layer = |marks: &[char]| Vec::from_iter(marks.chunks(columns).map(String::from_iter)).join("/");
    Vec::from_iter(marks.chunks(rows * columns).map(layer)).join("|")
}

#[test]
fn counts_agree_with_a_brute_force_on_each_grid() {
    let mut random = Rng::with_seed(3);
    let flat = &["##", "###", "##/#.", "##./.##", "###/#..", "#.#"][..];
    for (kind, flag, pieces) in [
        (Kind::Cube, "--grid=cube", &["##", "##/#.", "##/#.|.#/..", "##/#.|#./..", "###/#.."][..]),
        (Kind::Hex, "--grid=hex", flat),
        (Kind::Triangle, "--grid=triangle", &["AV", "AV", "AVA", "AVAV", ".A./AVA"]),
        (Kind::Cylinder, "--wrap=cylinder", flat),
        (Kind::Torus, "--wrap=torus", flat),
    ] {
        let mut verdicts = BTreeSet::new();
        for _ in 0..40 {
            let (piece, may_flip) = (pieces[random.usize(..pieces.len())], random.bool());
            let board = random_board(kind, centres(kind, piece).len(), &mut random);
            let turns = if may_flip { "--turns=free" } else { "--turns=rotate" };
            let question = ["tile", &board, flag, turns, "--piece", piece, "--count"];
            let found = answer(&question);
            assert_eq!(found["count"], count(kind, &board, piece, may_flip).to_string(), "{question:?}");
            verdicts.insert(found["verdict"].to_string());
        }
        assert_eq!(verdicts.len(), 2, "{kind:?}");
    }
}

#[test]
fn the_known_counts_are_found_and_boxes_of_bricks_are_refuted_by_colours() {
    for case in objects("grids.jsonl") {
        let mut question: Vec<&str> =
            case["args"].as_array().unwrap().iter().map(|word| word.as_str().unwrap()).collect();
        question.push("--count");
        let found = answer(&question);
        assert_eq!(found["count"], case["tilings"], "{case}");
        assert!(
            case.get("up_to_symmetry").is_none_or(|known| found["count_up_to_symmetry"] == *known),
            "{case}"
        );
        assert!(
            case["tilings"] != "0" || !question[3].starts_with("1x") || found["proof"]["kind"] == "weights"
        );
    }
}

#[test]
fn answers_read_well_on_each_grid() {
    let questions = [
        "6x6x6 --piece 1x2x4",
        "3x3x3 --remove l2r2c2 --try ab/ba|ba/ab",
        "triangle:4 --grid triangle --piece lozenge",
        "triangle:3 --grid hex --piece 1x3",
        "6x6 --piece I4 --wrap torus",
        "lxmxn --piece 1x2x4",
    ];
    let answers = questions.map(|question| {
        format!(
            "$ {question}\n{}",
            impasse(&Vec::from_iter(["tile"].into_iter().chain(question.split(' ')))).ok()
        )
    });
    insta::assert_snapshot!(answers.join("\n"));
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    for (question, cause) in [
        ("##/##|##", "layer 2 has 1 row, but layer 1 has 2"),
        ("AAV --grid triangle", "`A` cannot stand here"),
        ("4x4 --piece soma", "a piece of cubes, and the board is of squares"),
        ("4x4 --grid hex --piece hexiamonds", "a piece of triangles, and the board is of hexagons"),
        ("4x4 --grid hex --wrap torus", "--wrap"),
        ("999x999x999", "limit"),
        ("2x2x2 --try ab/ba|a", "another shape"),
    ] {
        let message = impasse(&Vec::from_iter(["tile"].into_iter().chain(question.split(' ')))).refused();
        assert!(message.contains(cause), "{question}: {message}");
    }
}
