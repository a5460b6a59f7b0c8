//! The solvers against breadth-first search, each other, and the stated lengths.

use std::collections::HashMap;
use std::sync::Arc;

use impasse_algo::Budget;
use impasse_check::Checked;
use impasse_puzzle::slide::{Direction, Position, Proof, Puzzle};
use impasse_puzzle::{Claim, Finding, Outcome, Verdict};
use impasse_read::slide::UsualGoal;
use impasse_solve::slide::{Tables, shuffle, solve, solve_shortest};

use super::{distances, random_position, size};
use crate::run::{answer, impasse, rows};

fn checked(
    start: &Position,
    goal: &Position,
    solver: impl FnOnce(&Puzzle) -> Outcome<Puzzle>,
) -> (Finding<Puzzle>, Checked) {
    let puzzle = Arc::new(Puzzle { start: start.clone(), goal: goal.clone() });
    let claim = Claim { outcome: solver(&puzzle), puzzle };
    (claim.finding().unwrap().clone(), impasse_check::check(claim.into()).unwrap())
}

fn shortest(start: &Position, goal: &Position, tables: &Tables, threads: usize) -> Option<u64> {
    let budget = Budget::default().with_threads(threads);
    checked(start, goal, |puzzle| solve_shortest(puzzle, tables, &budget)).0.computed.shortest
}

fn good(start: &Position, goal: &Position) -> Option<usize> {
    match checked(start, goal, |puzzle| solve(puzzle, &Budget::default())).0.proof {
        Proof::Path { moves } => Some(moves.len()),
        _ => None,
    }
}

fn walk(from: &Position, moves: usize, random: &mut fastrand::Rng) -> Position {
    let (mut position, mut last) = (from.clone(), 0);
    for _ in 0..moves {
        let tiles = Direction::ALL.into_iter().filter_map(|side| position.tile_beside_blank(side));
        last = random.choice(tiles.filter(|&tile| tile != last).collect::<Vec<_>>()).unwrap();
        position.slide(last);
    }
    position
}

/// Whether a trap is so far from its goal that its search builds the large tables in memory.
fn is_far(row: &[String]) -> bool {
    row[2].parse::<u32>().is_ok_and(|length| length > 66)
}

#[test]
fn the_traps_get_their_verdicts_and_lengths() {
    for row in rows("slide-traps.tsv") {
        let goal = if row[1].is_empty() { "blank-last" } else { &row[1] };
        let arguments = ["slide", &row[0], "--goal", goal, "--shortest"];
        match row[2].as_str() {
            "invalid" => drop(impasse(&arguments).refused()),
            "impossible" => assert_eq!(answer(&arguments)["verdict"], "impossible", "{row:?}"),
            _ if is_far(&row) => assert_eq!(answer(&arguments[..4])["verdict"], "possible", "{row:?}"),
            length => assert_eq!(answer(&arguments)["shortest"].to_string(), length, "{row:?}"),
        }
    }
}

#[test]
#[ignore = "it builds the large tables in memory"]
fn the_far_traps_get_their_lengths() {
    for row in rows("slide-traps.tsv").into_iter().filter(|row| is_far(row)) {
        let answer = answer(&["slide", &row[0], "--shortest", "--time-limit", "600"]);
        assert_eq!(answer["shortest"].to_string(), row[2], "{row:?}");
    }
}

#[test]
fn every_3x3_and_2x4_length_is_that_of_breadth_first_search() {
    for size in [size(3, 3), size(2, 4)] {
        let (goal, tables) = (UsualGoal::BlankLast.position(size), Tables::default());
        for (tiles, distance) in distances(&goal) {
            let start = Position::new(size, tiles).unwrap();
            assert_eq!(shortest(&start, &goal, &tables, 1), Some(distance), "{start}");
        }
    }
}

#[test]
fn verdicts_and_lengths_for_any_goal_are_those_of_breadth_first_search() {
    let mut random = fastrand::Rng::with_seed(1);
    for (rows, columns) in [(1, 1), (1, 3), (4, 1), (2, 2), (2, 3), (3, 2), (2, 4), (4, 2), (2, 4), (3, 3)] {
        let (goal, tables) = (random_position(size(rows, columns), &mut random), Tables::default());
        let distances = distances(&goal);
        for round in 0..300 {
            let start = random_position(goal.size(), &mut random);
            let distance = distances.get(start.tiles()).copied();
            assert_eq!(shortest(&start, &goal, &tables, 1), distance, "{start} to {goal}");
            if round < 40 {
                assert_eq!(good(&start, &goal).is_some(), distance.is_some(), "{start} to {goal}");
            }
        }
    }
}

/// Swapping the start and the goal keeps the length, but changes every table that is consulted.
#[test]
fn a_length_is_the_same_in_both_directions_and_on_any_threads() {
    let mut random = fastrand::Rng::with_seed(2);
    for (rows, columns, moves) in
        [(4, 4, 70), (3, 4, 200), (5, 3, 60), (2, 6, 150), (5, 5, 50), (4, 5, 50), (6, 6, 30)]
    {
        let tables = Tables::default();
        for _ in 0..3 {
            let one = random_position(size(rows, columns), &mut random);
            let other = walk(&one, moves, &mut random);
            let length = shortest(&one, &other, &tables, 1).unwrap();
            assert!(length <= moves as u64);
            assert_eq!(shortest(&other, &one, &tables, 3), Some(length), "{one} and {other}");
        }
    }
}

#[test]
fn every_shape_is_solved_for_any_goal() {
    let mut random = fastrand::Rng::with_seed(3);
    let shapes = (2..8).flat_map(|rows| (2..8).map(move |columns| (rows, columns)));
    for (rows, columns) in shapes.chain([(2, 40), (33, 2), (3, 25), (17, 12)]) {
        let goal = random_position(size(rows, columns), &mut random);
        assert!(good(&shuffle(&goal, random.u64(..)), &goal).is_some());
    }
}

#[test]
fn good_solutions_are_well_below_row_by_row() {
    for (side, boards, most) in [(10, 5, 2000), (50, 1, 300_000)] {
        let goal = UsualGoal::BlankLast.position(size(side, side));
        let total: usize = (0..boards).map(|seed| good(&shuffle(&goal, seed), &goal).unwrap()).sum();
        assert!(total <= most * boards as usize, "{total}");
    }
}

#[test]
fn tables_of_the_wrong_length_are_not_used() {
    let goal = UsualGoal::BlankLast.position(size(4, 4));
    let start = walk(&goal, 80, &mut fastrand::Rng::with_seed(4));
    let wrong = Tables::with_loader(|_| Some(Arc::new(vec![0; 1000])));
    assert_eq!(shortest(&start, &goal, &wrong, 1), shortest(&start, &goal, &Tables::default(), 1));
}

#[test]
fn a_shuffle_is_uniform_over_the_solvable_positions() {
    for size in [size(2, 2), size(1, 4)] {
        let goal = UsualGoal::Snail.position(size);
        let solvable = distances(&goal);
        let mut drawn: HashMap<Vec<u32>, usize> = HashMap::new();
        for seed in 0..500 * solvable.len() as u64 {
            *drawn.entry(shuffle(&goal, seed).tiles().to_vec()).or_default() += 1;
        }
        assert_eq!(drawn.len(), solvable.len());
        assert!(
            drawn.iter().all(|(tiles, times)| solvable.contains_key(tiles) && (400..600).contains(times))
        );
    }
}

#[test]
fn every_step_shows_the_same_parity() {
    let goal = UsualGoal::BlankLast.position(size(6, 6));
    let swapped = Position::new(goal.size(), [&[2, 1], &goal.tiles()[2..]].concat()).unwrap();
    for (start, verdict, word) in
        [(shuffle(&goal, 1), Verdict::Possible, "even."), (swapped, Verdict::Impossible, "odd.")]
    {
        let (finding, checked) = checked(&start, &goal, |puzzle| solve(puzzle, &Budget::default()));
        let steps = impasse_show::steps(&checked);
        assert_eq!(finding.verdict, verdict);
        assert!((2..=impasse_show::Step::MOST).contains(&steps.len()));
        assert!(steps.iter().all(|step| step.invariant.as_ref().unwrap().ends_with(word)));
    }
}
