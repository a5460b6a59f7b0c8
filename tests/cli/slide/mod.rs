//! `impasse slide` and `impasse tables`.

mod command;
mod forged;
mod reading;
mod solving;

use std::collections::{HashMap, VecDeque};

use impasse_puzzle::slide::{Position, Size};

fn size(rows: usize, columns: usize) -> Size {
    Size::new(rows, columns).unwrap()
}

fn random_position(size: Size, random: &mut fastrand::Rng) -> Position {
    let mut tiles: Vec<u32> = (0..size.cells() as u32).collect();
    random.shuffle(&mut tiles);
    Position::new(size, tiles).unwrap()
}

/// The distance of every position that can reach `goal`, by a search that shares no code with ours.
fn distances(goal: &Position) -> HashMap<Vec<u32>, u64> {
    let columns = goal.size().columns();
    let mut found = HashMap::from([(goal.tiles().to_vec(), 0)]);
    let mut queue = VecDeque::from([goal.tiles().to_vec()]);
    while let Some(tiles) = queue.pop_front() {
        let (blank, distance) = (tiles.iter().position(|&tile| tile == 0).unwrap(), found[&tiles]);
        for cell in 0..tiles.len() {
            if (cell / columns).abs_diff(blank / columns) + (cell % columns).abs_diff(blank % columns) == 1 {
                let mut next = tiles.clone();
                next.swap(blank, cell);
                found.entry(next.clone()).or_insert_with(|| {
                    queue.push_back(next);
                    distance + 1
                });
            }
        }
    }
    found
}
