//! The last two tiles of a line, which cannot be placed one after the other.
//!
//! Both are brought near the corner, and a breadth-first search over the places of those two and the
//! blank does the rest. It always succeeds: the three rows by two columns at the corner hold three
//! other tiles, and swapping two of those mends any parity.

use std::collections::VecDeque;

use super::tray::{Point, Tray};

/// How far the search reaches in from the line, and back along it.
const DEPTH: i32 = 4;
const BREADTH: i32 = 3;
const MOST_CELLS: usize = (DEPTH * BREADTH) as usize;

/// Fills and locks `corner` and the cell before it.
pub(super) fn fill(tray: &mut Tray, corner: Point, along: Point, inward: Point) {
    let before = corner - along;
    let near = |depth: i32, breadth: i32| {
        (0..depth).flat_map(move |deep| (0..breadth).map(move |back| corner + inward * deep - along * back))
    };
    if tray.place(before) != before || tray.place(corner) != corner {
        let cells: Vec<Point> = near(DEPTH, BREADTH).filter(|&point| tray.is_free(point)).collect();
        let is_close = |point: Point| near(DEPTH - 1, BREADTH - 1).any(|close| close == point);
        if ![tray.place(before), tray.place(corner), tray.blank()].into_iter().all(is_close) {
            tray.carry(before, corner);
            tray.lock(corner, true);
            if !is_close(tray.place(corner)) {
                tray.carry(corner, corner + inward);
            } else if !is_close(tray.blank()) {
                tray.approach(tray.place(corner));
            }
        }
        let index = |point: Point| cells.iter().position(|&cell| cell == point).expect("it was brought near");
        let start = [tray.blank(), tray.place(before), tray.place(corner)].map(index);
        for cell in search(&cells, start, [before, corner].map(index)) {
            tray.slide(cells[cell]);
        }
    }
    tray.lock(before, true);
    tray.lock(corner, true);
}

/// The shortest way of the blank among `cells` that brings two tiles to `homes`. A state is the
/// places of the blank and of those two.
fn search(cells: &[Point], start: [usize; 3], homes: [usize; 2]) -> Vec<usize> {
    let key = |state: [usize; 3]| state.iter().fold(0, |key, place| key * MOST_CELLS + place);
    let moved = |[blank, first, second]: [usize; 3], to: usize| {
        let after = |place: usize| if place == to { blank } else { place };
        [to, after(first), after(second)]
    };
    let mut came_from = [None; MOST_CELLS.pow(3)];
    let mut queue = VecDeque::new();
    let mut state = start;
    while state[1..] != homes {
        for to in (0..cells.len()).filter(|&to| cells[to].distance(cells[state[0]]) == 1) {
            let next = moved(state, to);
            if came_from[key(next)].is_none() && next != start {
                came_from[key(next)] = Some(state[0] as u8);
                queue.push_back(next);
            }
        }
        state = queue.pop_front().expect("two tiles can be brought anywhere on three rows of two");
    }
    let mut way = Vec::new();
    while let Some(blank) = came_from[key(state)] {
        way.push(state[0]);
        state = moved(state, blank.into());
    }
    way.reverse();
    way
}
