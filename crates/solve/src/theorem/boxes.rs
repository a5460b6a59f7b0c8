//! De Bruijn's theorem: a box needs as many sides that a number divides as its brick has. Where each side of the
//! brick divides the next, that is enough to stack the bricks all one way.

use impasse_puzzle::grid::{Grid, Spot};
use impasse_puzzle::theorem::{Boxes, Formula, Proof, Question, Theorem};
use impasse_puzzle::tile::{self, Count, Piece, Placement, Puzzle, Tiling, Turns, Weights};
use impasse_puzzle::{Board, Cell, Invalid, MAX_CELLS, Verdict};

use super::cases::{Part, theorem};
use super::never;

pub(super) fn solve(question: &Question, boxes: &Boxes) -> Option<Theorem> {
    let longest = *boxes.brick.iter().max()?;
    let mut needs: Vec<(u32, Formula)> = (2..=longest)
        .map(|divisor| Some((divisor, boxes.has_enough(divisor).ok()?)))
        .collect::<Option<_>>()?;
    for divisor in 2..=longest {
        let (own, others): (Vec<_>, Vec<_>) = needs.iter().cloned().partition(|(other, _)| *other == divisor);
        if never(question, &[&Formula::all(others.iter().map(|(_, need)| need.clone())), &own[0].1.negated()])
        {
            needs = others;
        }
    }
    let (condition, stacked) =
        (Formula::all(needs.iter().map(|(_, need)| need.clone())), boxes.is_stacked().ok()?);
    let obstacle = |(divisor, need): &(u32, Formula)| {
        Part::new(need.negated(), Verdict::Impossible, Proof::Sides { divisor: *divisor })
    };
    let mut parts: Vec<Part> = needs.iter().map(obstacle).collect();
    if never(question, &[&stacked.negated(), &condition]) {
        parts.push(Part::new(Formula::constant(true), Verdict::Possible, Proof::Stacked));
    } else {
        parts.extend([Part::new(stacked, Verdict::Possible, Proof::Stacked), Part::open()]);
    }
    let (domain, mut points) = (question.domain().ok()?, vec![Vec::new()]);
    let period = boxes.brick.iter().copied().fold(1, num_integer::lcm);
    let values = (1..=if question.letters.len() > 2 { longest } else { period.min(400) }).chain([period]);
    for _ in &question.letters {
        points = points
            .iter()
            .flat_map(|point| values.clone().map(move |value| [point.as_slice(), &[value.into()]].concat()))
            .take(300_000)
            .collect();
    }
    points.retain(|point| domain.holds(point) == Ok(true));
    Some(theorem(question, condition, parts, &points))
}

fn solid([layers, rows, columns]: [u32; 3]) -> Result<Board, Invalid> {
    Board::from_fn(layers.saturating_mul(rows), columns, |_| true)?.on(Grid::Cube { layers })
}

/// The puzzle of one box.
pub(super) fn puzzle(boxes: &Boxes, values: &[i64]) -> Result<Puzzle, Invalid> {
    let [Some(layers), Some(rows), Some(columns)] =
        boxes.sides.each_ref().map(|side| u32::try_from(side.at(values).ok()?).ok())
    else {
        return Err(Invalid::past_limit("a side of the box", "over 4 billion", MAX_CELLS));
    };
    Ok(Puzzle {
        board: solid([layers, rows, columns])?,
        pieces: vec![Piece::new(solid(boxes.brick)?, Count::Any)],
        turns: Turns::Rotate,
    })
}

/// The proof of one box, from that of its case.
pub(super) fn proof(boxes: &Boxes, puzzle: &Puzzle, proof: &Proof) -> Option<tile::Proof> {
    let (board, sides) = (&puzzle.board, puzzle.board.sides());
    let &Proof::Sides { divisor } = proof else {
        let way = boxes
            .ways()
            .into_iter()
            .find(|way| way.iter().zip(sides).all(|(&length, side)| side.is_multiple_of(length)))?;
        let brick: Vec<Spot> = solid(way).ok()?.spots().collect();
        let corners = board.spots().filter(|spot| {
            spot.iter().zip(way).all(|(&place, length)| (place as u32).is_multiple_of(length))
        });
        let laid = |corner: Spot| Placement {
            piece: 0,
            cells: brick
                .iter()
                .filter_map(|&spot| board.place_at(impasse_puzzle::grid::moved(spot, corner)))
                .collect(),
        };
        return Some(tile::Proof::Tiling(Tiling { placements: corners.map(laid).collect(), tour: None }));
    };
    // Along a side that the divisor does not divide, the weights go 1, 0, ..., 0, -1. Along the others, only the first counts.
    let along = |place: i32, side: u32| match place as u32 % divisor {
        _ if side.is_multiple_of(divisor) => i64::from(place == 0),
        0 => 1,
        last => -i64::from(last + 1 == divisor),
    };
    let weight = |cell: Cell| {
        -board.spot(cell).into_iter().zip(sides).map(|(place, side)| along(place, side)).product::<i64>()
    };
    let row = |row: u32| (0..board.columns()).map(|column| Some(weight(Cell::new(row, column)))).collect();
    let mut proof = tile::Proof::Weights(Weights {
        modulus: 0,
        cells: (0..board.rows()).map(row).collect(),
        pieces: vec![0],
        period: None,
        tally: None,
    });
    crate::tile::add_tallies(puzzle, &mut proof, &impasse_algo::Budget::default());
    Some(proof)
}
