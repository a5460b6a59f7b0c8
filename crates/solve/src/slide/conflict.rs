//! Distance plus linear conflicts: a lower bound that needs no tables, and IDA* upon it.
//!
//! Each tile must travel its distance from home. Of the tiles already in their home row, all but a
//! subsequence that is in order must also step out of the row and back, which is two vertical moves
//! each that the distance does not count; columns add horizontal moves likewise. A move changes the
//! conflicts of one line at most, so it costs a pass along that line, and mostly nothing.

use impasse_algo::{Budget, Meter};
use impasse_puzzle::slide::Direction;

use super::scramble::{Route, Scramble};

/// The longest solution that is searched for, since the search recurses once for each move.
const DEEPEST: usize = 50_000;

/// How a search for a shortest solution ended.
#[derive(Debug)]
pub(super) enum Probe {
    Solved(Route),
    /// No solution has fewer moves than this.
    AtLeast(usize),
}

/// The lower bound for one board and goal.
pub(super) struct Estimate {
    /// The row and the column of each cell.
    places: Vec<[u32; 2]>,
    rows: usize,
    columns: usize,
    goal_blank: usize,
    /// The least end of an increasing subsequence of each length.
    ends: Vec<usize>,
    /// The cells looked at so far.
    work: u64,
}

impl Estimate {
    pub fn new(scramble: &Scramble) -> Self {
        let (rows, columns) = (scramble.size.rows(), scramble.size.columns());
        let places = (0..rows as u32).flat_map(|row| (0..columns as u32).map(move |column| [row, column]));
        Self {
            places: places.collect(),
            rows,
            columns,
            goal_blank: scramble.goal_blank,
            ends: Vec::new(),
            work: 0,
        }
    }

    pub fn of(&mut self, scramble: &Scramble) -> usize {
        let lines = (0..self.rows).map(|row| (0, row)).chain((0..self.columns).map(|column| (1, column)));
        let home_at = |cell: usize| scramble.homes[cell] as usize;
        let conflicts: usize = lines.map(|(axis, line)| self.conflicts(axis, line, home_at)).sum();
        scramble.distance() as usize + 2 * conflicts
    }

    /// The bound after the tile at `from` slides into the blank at `to`, given the bound before.
    #[inline]
    pub fn after(
        &mut self,
        before: usize,
        from: usize,
        to: usize,
        home_at: impl Fn(usize) -> usize + Copy,
    ) -> usize {
        let (tile, blank) = (home_at(from), self.goal_blank);
        let axis = usize::from(self.places[from][0] == self.places[to][0]);
        let [left, entered, home] = [from, to, tile].map(|cell| self.places[cell][axis]);
        let mut bound = before + entered.abs_diff(home) as usize - left.abs_diff(home) as usize;
        if home == left || home == entered {
            let moved = |cell| match cell {
                _ if cell == to => tile,
                _ if cell == from => blank,
                _ => home_at(cell),
            };
            bound += 2 * self.conflicts(axis, home as usize, moved);
            bound -= 2 * self.conflicts(axis, home as usize, home_at);
        }
        bound
    }

    /// How many tiles must leave a row (axis 0) or column (axis 1) so that the rest are in order.
    fn conflicts(&mut self, axis: usize, line: usize, home_at: impl Fn(usize) -> usize) -> usize {
        let (first, step, length) =
            if axis == 0 { (line * self.columns, 1, self.columns) } else { (line, self.columns, self.rows) };
        self.work += length as u64;
        self.ends.clear();
        let mut leaving = 0;
        for home in (0..length).map(|index| home_at(first + index * step)) {
            if home == self.goal_blank || self.places[home][axis] as usize != line {
                continue;
            }
            if self.ends.last().is_none_or(|&end| end < home) {
                self.ends.push(home);
            } else {
                let place = self.ends.partition_point(|&end| end < home);
                self.ends[place] = home;
                leaving += 1;
            }
        }
        leaving
    }
}

/// Looks for a solution of fewer than `ceiling` moves for about `allowance` steps, and says how
/// many steps it took.
pub(super) fn search(scramble: &Scramble, ceiling: usize, allowance: u64, budget: &Budget) -> (Probe, u64) {
    let mut estimate = Estimate::new(scramble);
    let least = estimate.of(scramble);
    let meter = budget.meter("searching for a shortest solution");
    let mut search = Search { position: scramble.clone(), estimate, route: Vec::new(), meter, allowance };
    // Every move changes the colour of the blank's cell, so all solutions have one parity of length.
    let mut bound = least;
    while bound < ceiling.min(DEEPEST) {
        match search.descend(least, bound, None) {
            Some(true) => return (Probe::Solved(search.route), search.meter.steps()),
            Some(false) => bound += 2,
            None => break,
        }
    }
    (Probe::AtLeast(bound), search.meter.steps())
}

struct Search<'a> {
    position: Scramble,
    estimate: Estimate,
    route: Route,
    meter: Meter<'a>,
    allowance: u64,
}

impl Search<'_> {
    /// Whether the goal is within `moves` of here, or `None` once the search has to stop.
    fn descend(&mut self, least: usize, moves: usize, previous: Option<usize>) -> Option<bool> {
        /// The cells of a line that can be looked at in the time of one step.
        const CELLS_IN_A_STEP: u64 = 32;
        if least == 0 {
            return Some(true);
        }
        self.meter.spend(1 + std::mem::take(&mut self.estimate.work) / CELLS_IN_A_STEP).ok()?;
        if self.meter.steps() > self.allowance {
            return None;
        }
        let (blank, size) = (self.position.blank, self.position.size);
        for direction in Direction::ALL {
            let Some(cell) = size.beside(blank, direction).filter(|&cell| Some(cell) != previous) else {
                continue;
            };
            let homes = &self.position.homes;
            let least = self.estimate.after(least, cell, blank, |cell| homes[cell] as usize);
            if least < moves {
                self.position.slide(cell);
                self.route.push(cell as u32);
                if self.descend(least, moves - 1, Some(blank))? {
                    return Some(true);
                }
                self.route.pop();
                self.position.slide(blank);
            }
        }
        Some(false)
    }
}
