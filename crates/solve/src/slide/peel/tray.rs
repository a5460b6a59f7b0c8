//! Carrying one tile across the board, past tiles that are locked in place.
//!
//! Every move slides some tile, and most slide a bystander. Among the equally short ways of the
//! blank, the one is taken that leaves the bystanders nearest their homes, which is where the
//! saving over a plain row-by-row solver comes from.

use std::ops::{Add, Mul, Sub};

use impasse_puzzle::slide::Size;

use crate::slide::scramble::{Route, Scramble};

/// The cost of one move, in the units of [`Point::burden`].
const MOVE: i32 = 4;
/// Past this distance a tile counts as no further, so that the square of the distance stays small.
const FAR: i32 = 1000;
/// The most that chance adds to the cost of a choice, in a trial that wavers.
const WAVER: i32 = 12;

/// A cell, or the step between two.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Point {
    pub row: i32,
    pub column: i32,
}

impl Point {
    pub const DOWN: Self = Self { row: 1, column: 0 };
    pub const RIGHT: Self = Self { row: 0, column: 1 };

    pub fn distance(self, other: Self) -> i32 {
        (self.row - other.row).abs() + (self.column - other.column).abs()
    }

    /// What it is likely to cost to bring a tile home from here. A diagonal is the cheap way, and
    /// a far tile gains most from a nudge. The factors were fitted on random boards of sides 14 to 120.
    fn burden(self, home: Self) -> i32 {
        let (rows, columns) = ((self.row - home.row).abs(), (self.column - home.column).abs());
        let far = rows.max(columns).min(FAR).pow(2) + rows.min(columns).min(FAR).pow(2);
        5 * rows.max(columns) + rows.min(columns) + far / 20
    }

    /// The vertical and the horizontal step towards `other`; either may be no step.
    fn towards(self, other: Self) -> [Self; 2] {
        [Self::DOWN * (other.row - self.row).signum(), Self::RIGHT * (other.column - self.column).signum()]
    }
}

impl Add for Point {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self { row: self.row + other.row, column: self.column + other.column }
    }
}

impl Sub for Point {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self { row: self.row - other.row, column: self.column - other.column }
    }
}

impl Mul<i32> for Point {
    type Output = Self;
    fn mul(self, times: i32) -> Self {
        Self { row: self.row * times, column: self.column * times }
    }
}

/// The eight cells around a tile, in order.
const RING: [Point; 8] = {
    const fn at(row: i32, column: i32) -> Point {
        Point { row, column }
    }
    [at(-1, 0), at(-1, 1), at(0, 1), at(1, 1), at(1, 0), at(1, -1), at(0, -1), at(-1, -1)]
};

/// A board in mid-solution. A tile is known by its home.
#[derive(Clone)]
pub(super) struct Tray {
    rows: i32,
    columns: i32,
    /// For each cell, the home of its tile.
    homes: Vec<Point>,
    /// For each home, the cell of its tile.
    places: Vec<Point>,
    locked: Vec<bool>,
    blank: Point,
    route: Route,
    /// The moves made, and the change in the tiles' burdens.
    cost: i64,
    chance: Option<fastrand::Rng>,
}

impl Tray {
    pub fn new(scramble: &Scramble) -> Self {
        let (rows, columns) = (scramble.size.rows() as i32, scramble.size.columns() as i32);
        let point = |cell: usize| Point { row: cell as i32 / columns, column: cell as i32 % columns };
        let homes: Vec<Point> = scramble.homes.iter().map(|&home| point(home as usize)).collect();
        let mut places = homes.clone();
        for (cell, &home) in scramble.homes.iter().enumerate() {
            places[home as usize] = point(cell);
        }
        let (locked, blank) = (vec![false; homes.len()], point(scramble.blank));
        Self { rows, columns, homes, places, locked, blank, route: Route::new(), cost: 0, chance: None }
    }

    pub fn point(&self, cell: usize) -> Point {
        Point { row: cell as i32 / self.columns, column: cell as i32 % self.columns }
    }

    fn cell(&self, point: Point) -> usize {
        (point.row * self.columns + point.column) as usize
    }

    pub fn blank(&self) -> Point {
        self.blank
    }

    pub fn place(&self, tile: Point) -> Point {
        self.places[self.cell(tile)]
    }

    pub fn cost(&self) -> i64 {
        self.cost
    }

    pub fn is_free(&self, point: Point) -> bool {
        (0..self.rows).contains(&point.row)
            && (0..self.columns).contains(&point.column)
            && !self.locked[self.cell(point)]
    }

    pub fn lock(&mut self, point: Point, locked: bool) {
        let cell = self.cell(point);
        self.locked[cell] = locked;
    }

    /// Lets chance sway close choices, until the route is next taken.
    pub fn waver(&mut self, chance: fastrand::Rng) {
        self.chance = Some(chance);
    }

    pub fn take_route(&mut self) -> Route {
        self.chance = None;
        std::mem::take(&mut self.route)
    }

    /// A rectangle that holds its own tiles and the blank, as a puzzle by itself.
    pub fn part(&self, first: Point, size: Size) -> Scramble {
        let (rows, columns) = (size.rows() as i32, size.columns() as i32);
        let within = |point: Point| ((point.row - first.row) * columns + point.column - first.column) as u32;
        let points = (0..rows).flat_map(|row| (0..columns).map(move |column| first + Point { row, column }));
        let homes: Vec<u32> = points.map(|point| within(self.homes[self.cell(point)])).collect();
        let blank = within(self.blank) as usize;
        Scramble { size, goal_blank: homes[blank] as usize, homes, blank }
    }

    /// Moves the blank to a cell beside it.
    pub fn slide(&mut self, to: Point) {
        self.cost += i64::from(self.price(self.blank, to));
        let (blank, cell) = (self.cell(self.blank), self.cell(to));
        let tile = self.cell(self.homes[cell]);
        self.places[tile] = self.blank;
        self.homes.swap(blank, cell);
        self.blank = to;
        self.route.push(cell as u32);
    }

    /// What a step of the blank costs, counting what it does to the tile that is at `to` now.
    #[inline]
    fn price(&self, from: Point, to: Point) -> i32 {
        let home = self.homes[self.cell(to)];
        MOVE + from.burden(home) - to.burden(home)
    }

    fn whim(&mut self) -> i32 {
        self.chance.as_mut().map_or(0, |chance| chance.i32(0..WAVER))
    }

    /// Brings the blank beside `target` by the cheapest of the ways that never lead away from it.
    pub fn approach(&mut self, target: Point) {
        const BLOCKED: i32 = i32::MAX / 2;
        let start = self.blank;
        let [down, across] = start.towards(target);
        let (height, width) = ((target.row - start.row).abs() + 1, (target.column - start.column).abs() + 1);
        // The cost of the rest of the way from each cell of the rectangle, and whether it starts down.
        let mut rest = vec![BLOCKED; width as usize];
        let mut goes_down = vec![false; (height * width) as usize];
        for row in (0..height).rev() {
            for column in (0..width).rev() {
                let (here, index) = (start + down * row + across * column, column as usize);
                rest[index] = if self.locked[self.cell(here)] {
                    BLOCKED
                } else if here.distance(target) <= 1 {
                    0
                } else {
                    let by_down =
                        if row + 1 < height { rest[index] + self.price(here, here + down) } else { BLOCKED };
                    let by_across = if column + 1 < width {
                        rest[index + 1] + self.price(here, here + across)
                    } else {
                        BLOCKED
                    };
                    goes_down[(row * width + column) as usize] =
                        by_down + self.whim() < by_across + self.whim();
                    by_down.min(by_across)
                };
            }
        }
        while self.blank.distance(target) > 1 {
            let gone = self.blank - start;
            let step =
                if goes_down[(gone.row.abs() * width + gone.column.abs()) as usize] { down } else { across };
            self.slide(self.blank + step);
        }
    }

    /// Brings a tile to `target`, a step at a time, with the blank circling it between the steps.
    pub fn carry(&mut self, tile: Point, target: Point) {
        let mut place = self.place(tile);
        if place != target {
            self.approach(place);
        }
        while place != target {
            let side =
                |point: Point| RING.iter().position(|&side| side == point).expect("it is beside the tile");
            let from = side(self.blank - place);
            let mut best = None;
            for step in place.towards(target) {
                if step.row == step.column || !self.is_free(place + step) {
                    continue;
                }
                let later = MOVE * moves_to_carry(target - place - step, step);
                for turn in [1, RING.len() - 1] {
                    if let Some(price) = self.price_of_arc(place, arc(from, side(step), turn)) {
                        let price = price + later + self.whim();
                        if best.is_none_or(|(least, _, _)| price < least) {
                            best = Some((price, step, turn));
                        }
                    }
                }
            }
            let (_, step, turn) = best.expect("locked cells lie along one side, so one way round is open");
            arc(from, side(step), turn).for_each(|offset| self.slide(place + offset));
            self.slide(place);
            place = place + step;
        }
    }

    fn price_of_arc(&self, centre: Point, arc: impl Iterator<Item = Point>) -> Option<i32> {
        let (mut from, mut price) = (self.blank, 0);
        for to in arc.map(|offset| centre + offset) {
            price += self.is_free(to).then(|| self.price(from, to))?;
            from = to;
        }
        Some(price)
    }
}

/// The places of [`RING`] after `from` as far as `to`, going round by steps of `turn`.
fn arc(mut from: usize, to: usize, turn: usize) -> impl Iterator<Item = Point> {
    std::iter::from_fn(move || {
        (from != to).then(|| {
            from = (from + turn) % RING.len();
            RING[from]
        })
    })
}

/// The moves that take a tile on by `way` after `last`: 3 for a step that turns, 5 for one that does not.
fn moves_to_carry(way: Point, last: Point) -> i32 {
    let (rows, columns) = (way.row.abs(), way.column.abs());
    let (ahead, aside) = if last.row == 0 { (columns, rows) } else { (rows, columns) };
    3 * (ahead + aside) + 2 * (ahead - aside).max(aside - ahead - 1)
}
