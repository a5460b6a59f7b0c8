//! The arguments that rest on the shape of the moves: twist, order along a track, a geometric series.

use impasse_check::moves::{Balance, Track, balance};
use impasse_puzzle::moves::System;
use num_integer::Integer;

use super::names;
use crate::Block;
use crate::words::some_of;

pub fn twist(system: &System, pieces: &[Vec<u32>]) -> Vec<Block> {
    let size = pieces[0].len();
    let place = |&cell: &u32| {
        names::locate(system, cell).map_or(0, |(array, row, column)| row * array.columns as i64 + column)
    };
    let listed = some_of(
        pieces.iter().map(|piece| format!("({})", names::numbers(&Vec::from_iter(piece.iter().map(place))))),
        12,
    );
    let turned = names::goal_position(system).and_then(|goal| {
        impasse_check::moves::twist(pieces, |cell| {
            pieces.iter().flatten().copied().find(|&from| system.start[from as usize] == goal[cell as usize])
        })
    });
    vec![
        Block::Paragraph(format!(
            "The moves keep these places together, like the stickers of one piece, and in this order around it: {listed}. \
             A piece's twist is how many steps it is turned from the way that it started, with the first of its places as the mark."
        )),
        Block::Steps(vec![
            format!("At the start, the total twist mod {size} is 0."),
            format!("No move changes it: the twists that a move gives add up to a multiple of {size}."),
            turned.map_or_else(
                || "In no goal is it 0.".to_owned(),
                |turned| format!("In the goal it is {turned}."),
            ),
        ]),
    ]
}

pub fn order(system: &System, places: &[u32], closed: bool, empty: Option<i64>) -> Vec<Block> {
    let Some(track) = Track::new(system, places, closed, empty) else { return Vec::new() };
    let reading = |state: &[i64]| {
        let pieces = track.pieces(|cell| state.get(cell as usize).copied()).unwrap_or_default();
        let symbol =
            |layers: &Vec<i64>| Some(system.symbols[1 + layers.iter().position(|&shown| shown == 1)?]);
        let text = match empty {
            Some(_) => names::numbers(&pieces.concat()),
            None => pieces.iter().filter_map(symbol).collect(),
        };
        names::clipped(&text, 60)
    };
    let numbers = empty
        .map(|empty| format!(" Call a cell empty if it holds {empty}, and call any other number a piece."));
    let (shape, kept, anywhere) = if closed {
        ("loop", "their order around the loop", ", wherever the reading begins")
    } else {
        ("line", "their order", "")
    };
    vec![
        Block::Paragraph(format!(
            "Number the cells as in the picture. They make a {shape}, and a move takes a piece one step along it onto an empty cell.{}",
            numbers.unwrap_or_default()
        )),
        Block::Steps(vec![
            format!("At the start, the pieces along the {shape} read \"{}\".", reading(&system.start)),
            format!("No piece can pass another, so no move changes {kept}."),
            match names::goal_position(system) {
                Some(goal) => {
                    format!("In the goal they read \"{}\", which is different{anywhere}.", reading(&goal))
                }
                None => "No goal has them in that order.".to_owned(),
            },
        ]),
    ]
}

/// The corner of the start from which a series counts its rows and columns.
pub fn corner((down, right): (i64, i64)) -> String {
    format!("{} {}", if down > 0 { "top" } else { "bottom" }, if right > 0 { "left" } else { "right" })
}

pub fn series_weights(system: &System, ratio: u32) -> String {
    let corner = corner(balance(system, ratio).expect("the proof was checked").directions);
    format!(
        "Count rows and columns from 0 at the {corner} of the start, and give the cell in row r and column c the weight 1/{ratio}^(r + c)."
    )
}

pub fn series(system: &System, ratio: u32) -> Vec<Block> {
    let Balance { unit, start, whole, emptied, .. } = balance(system, ratio).expect("the proof was checked");
    let fraction = |part: i64| match (part / part.gcd(&unit), unit / part.gcd(&unit)) {
        (whole, 1) => whole.to_string(),
        (above, below) => format!("{above}/{below}"),
    };
    vec![
        Block::Paragraph(format!(
            "{} No move fills a cell where r or c is below 0, and all the others together weigh {}.",
            series_weights(system, ratio),
            fraction(whole)
        )),
        Block::Steps(vec![
            format!("At the start, the filled cells weigh {}.", fraction(start)),
            "No move lowers that weight.".to_owned(),
            format!(
                "The cells that the goal leaves empty weigh {}, so the rest weigh {}. Only finitely many are ever filled, so in a goal the weight is less than {1}.",
                fraction(emptied),
                fraction(whole - emptied)
            ),
        ]),
    ]
}
