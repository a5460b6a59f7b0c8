//! A solution at any size: put an outer row or column in place, and go on with the smaller board.
//!
//! Each line is taken from a short side of what is left, away from the goal's blank, so the rest
//! stays near to square and always holds the blank's home. The last few cells go to the beam search,
//! which cannot fail on six. Where the board is small enough to afford it, each line is tried in
//! several ways and the cheapest is kept. An n x n board takes about 2n³ moves.

mod corner;
mod tray;

use impasse_algo::{Budget, Stopped};
use impasse_puzzle::slide::{MAX_MOVES, Size};

use super::beam;
use super::scramble::{Route, Scramble};
use tray::{Point, Tray};

/// About how many moves are spent on trying each line in several ways, over the whole board.
const TRIAL_MOVES: usize = 2_000_000;
const MOST_TRIALS: usize = 48;

/// Why no solution came back.
#[derive(Debug, Clone, Copy)]
pub(super) enum GaveUp {
    Stopped,
    TooLong,
}

impl From<Stopped> for GaveUp {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

/// The rectangle that is still to be solved.
#[derive(Clone, Copy)]
struct Window {
    first: Point,
    last: Point,
}

/// An outer row or column of a window, with the direction in which it is filled.
#[derive(Clone, Copy)]
struct Line {
    first: Point,
    along: Point,
    inward: Point,
    length: i32,
    /// The window without it.
    rest: Window,
}

impl Window {
    fn size(self) -> Size {
        let Point { row, column } = self.last - self.first;
        Size::new(row as usize + 1, column as usize + 1).expect("a window is a part of the board")
    }

    fn contains(self, point: Point) -> bool {
        (self.first.row..=self.last.row).contains(&point.row)
            && (self.first.column..=self.last.column).contains(&point.column)
    }

    /// The short sides that do not hold `spared`, each from both of its ends.
    fn lines(self, spared: Point) -> Vec<Line> {
        let extent = self.last - self.first;
        let mut lines = Vec::new();
        for (along, inward, span, depth) in [
            (Point::RIGHT, Point::DOWN, extent.column, extent.row),
            (Point::DOWN, Point::RIGHT, extent.row, extent.column),
        ] {
            let near = (self.first, inward, Self { first: self.first + inward, ..self });
            let far = (self.first + inward * depth, inward * -1, Self { last: self.last - inward, ..self });
            for (first, inward, rest) in [near, far] {
                if span <= depth && rest.contains(spared) {
                    let line = Line { first, along, inward, length: span + 1, rest };
                    lines.extend([line, Line { first: first + along * span, along: along * -1, ..line }]);
                }
            }
        }
        lines
    }
}

/// Solves a board of at least two rows and columns whose parity is the goal's.
pub(super) fn solve(scramble: &Scramble, width: usize, budget: &Budget) -> Result<Route, GaveUp> {
    let size = scramble.size;
    let trials = (TRIAL_MOVES / (size.cells() * (size.rows() + size.columns()))).clamp(1, MOST_TRIALS);
    let mut random = fastrand::Rng::with_seed(budget.seed());
    let mut tray = Tray::new(scramble);
    let goal_blank = tray.point(scramble.goal_blank);
    let mut window = Window { first: tray.point(0), last: tray.point(size.cells() - 1) };
    let mut route = Route::new();
    loop {
        let left = window.size();
        if left.cells() <= beam::MOST_CELLS
            && let Some(end) = beam::solve(&tray.part(window.first, left), width, budget)?
        {
            for cell in end {
                let offset = Point {
                    row: cell as i32 / left.columns() as i32,
                    column: cell as i32 % left.columns() as i32,
                };
                tray.slide(window.first + offset);
            }
            append(&mut route, scramble.blank, &mut tray)?;
            return Ok(route);
        }
        budget.report("placing the tiles", (size.cells() - left.cells()) as u64, Some(size.cells() as u64));
        let mut lines = window.lines(goal_blank);
        lines.sort_by_key(|line| line.first.distance(tray.blank()));
        let mut best: Option<(Tray, Window)> = None;
        for (trial, &line) in lines.iter().cycle().enumerate().take(trials).skip(1) {
            let mut other = tray.clone();
            if trial >= lines.len() {
                other.waver(random.fork());
            }
            fill(&mut other, line, budget)?;
            if best.as_ref().is_none_or(|(best, _)| other.cost() < best.cost()) {
                best = Some((other, line.rest));
            }
        }
        fill(&mut tray, lines[0], budget)?;
        (tray, window) = best.filter(|(best, _)| best.cost() < tray.cost()).unwrap_or((tray, lines[0].rest));
        append(&mut route, scramble.blank, &mut tray)?;
    }
}

fn fill(tray: &mut Tray, line: Line, budget: &Budget) -> Result<(), Stopped> {
    for index in 0..line.length - 2 {
        budget.check()?;
        let home = line.first + line.along * index;
        tray.carry(home, home);
        tray.lock(home, true);
    }
    corner::fill(tray, line.first + line.along * (line.length - 1), line.along, line.inward);
    budget.check()
}

/// Moves the tray's steps to the end of the route, dropping each that undoes the one before.
fn append(route: &mut Route, start: usize, tray: &mut Tray) -> Result<(), GaveUp> {
    for cell in tray.take_route() {
        let before_last = route.len().checked_sub(2).map_or(start as u32, |index| route[index]);
        if !route.is_empty() && cell == before_last {
            route.pop();
        } else if route.len() < MAX_MOVES {
            route.push(cell);
        } else {
            return Err(GaveUp::TooLong);
        }
    }
    Ok(())
}
