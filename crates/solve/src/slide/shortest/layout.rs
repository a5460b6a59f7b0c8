//! How the placings of a group of tiles are numbered.
//!
//! A placing is the set of cells that the group takes, the region of the other cells that holds the
//! blank, and the order of the group's tiles in reading order. A table has a row of bits for each
//! set and region, and in it a bit for each order. A move along a row keeps the order, and a move
//! along a column shifts one tile within it.

use impasse_puzzle::slide::{Direction, Size};

/// The most cells of a board: a set of cells is a `u32`.
pub(super) const MOST_CELLS: usize = 32;
/// An order holds each tile of a group as three bits, the first in reading order lowest.
const DIGIT: u32 = 3;
/// The bits of the first four tiles of an order, and of the other four.
const HALF: u32 = 4 * DIGIT;

/// Where the tiles of one group are.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Placing {
    pub taken: u32,
    pub order: u32,
}

impl Placing {
    /// The placing of the tiles in these cells, which are listed in the reading order of their homes.
    pub fn of(cells: &[usize]) -> Self {
        let taken = cells.iter().fold(0, |taken, cell| taken | 1 << cell);
        let order =
            (0..).zip(cells).fold(0, |order, (tile, &cell)| order | tile << (DIGIT * before(taken, cell)));
        Self { taken, order }
    }

    /// The placing after the tile at `from` moves to `to`.
    #[inline(always)]
    pub fn moved(self, from: usize, to: usize) -> Self {
        let taken = self.taken ^ (1 << from | 1 << to);
        Self { taken, order: shifted(self.order, before(self.taken, from), before(taken, to)) }
    }
}

/// How many cells of a set come before `cell`.
#[inline(always)]
pub(super) fn before(set: u32, cell: usize) -> u32 {
    (set & ((1 << cell) - 1)).count_ones()
}

/// An order with the tile at one index taken out and put back at another.
#[inline(always)]
pub(super) fn shifted(order: u32, from: u32, to: u32) -> u32 {
    let (below_from, below_to) = ((1 << (DIGIT * from)) - 1, (1 << (DIGIT * to)) - 1);
    let tile = (order >> (DIGIT * from)) % (1 << DIGIT);
    let rest = order & below_from | (order >> DIGIT) & !below_from;
    rest & below_to | tile << (DIGIT * to) | (rest & !below_to) << DIGIT
}

/// The cells of a set, in order.
pub(super) fn members(mut set: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let cell = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(cell)
    })
}

/// A row of a table.
#[derive(Debug, Clone, Copy)]
pub(super) struct Row {
    pub taken: u32,
    /// The cells that the blank can reach without moving a tile of the group.
    pub region: u32,
}

/// The numbering for groups of one size, of at most eight tiles, on one board.
pub(super) struct Layout {
    pub tiles: usize,
    /// The set of each cell's neighbours.
    neighbours: Vec<u32>,
    /// A set's rank is the sum of a part for its cells below `split` and a part for the rest.
    split: usize,
    low_ranks: Vec<u32>,
    high_ranks: Vec<u32>,
    /// An order's rank is the sum of a part for each of its halves.
    order_ranks: Box<[[u16; 1 << HALF]; 2]>,
    /// For each set by rank, its first row; and for each cell of the blank, how far on the row is.
    first_rows: Vec<u32>,
    regions: Vec<u8>,
    /// First come the rows whose sets have an even number of dark cells. Every move changes that.
    pub rows: Vec<Row>,
    pub even_rows: usize,
    /// The 64-bit words in a row.
    pub words: usize,
}

impl Layout {
    pub fn new(size: Size, tiles: usize) -> Self {
        let cells = size.cells();
        let beside =
            |cell| Direction::ALL.into_iter().filter_map(move |direction| size.beside(cell, direction));
        let split = cells / 2;
        let rank = |set: u32, earlier: usize| -> u32 {
            (earlier + 1..).zip(members(set)).map(|(count, cell)| choose(cell, count)).sum()
        };
        let high_rank =
            |set: u32| tiles.checked_sub(set.count_ones() as usize).map_or(0, |low| rank(set, low));
        let mut layout = Self {
            tiles,
            neighbours: (0..cells).map(|cell| beside(cell).fold(0, |set, next| set | 1 << next)).collect(),
            split,
            low_ranks: (0..1 << split).map(|set| rank(set, 0)).collect(),
            high_ranks: (0..1 << (cells - split)).map(|set| high_rank(set << split)).collect(),
            order_ranks: order_ranks(tiles),
            first_rows: vec![0; choose(cells, tiles) as usize],
            regions: vec![0; choose(cells, tiles) as usize * cells],
            rows: Vec::new(),
            even_rows: 0,
            words: factorial(tiles).div_ceil(64),
        };
        let is_dark = |cell: &usize| (cell / size.columns() + cell % size.columns()) % 2 == 1;
        let dark = (0..cells).filter(is_dark).fold(0, |set, cell| set | 1 << cell);
        for parity in [0, 1] {
            layout.even_rows = layout.rows.len();
            for (rank, taken) in sets(cells, tiles).enumerate() {
                if (taken & dark).count_ones() % 2 == parity {
                    layout.add_rows(rank, taken);
                }
            }
        }
        layout
    }

    fn add_rows(&mut self, rank: usize, taken: u32) {
        let cells = self.neighbours.len();
        let first = self.rows.len();
        self.first_rows[rank] = first as u32;
        let mut free = !taken & u32::MAX >> (MOST_CELLS - cells);
        while free != 0 {
            let (mut region, mut edge) = (0, 1 << free.trailing_zeros());
            while edge != 0 {
                region |= edge;
                edge = members(edge).fold(0, |set, cell| set | self.neighbours[cell]) & free & !region;
            }
            members(region)
                .for_each(|blank| self.regions[rank * cells + blank] = (self.rows.len() - first) as u8);
            self.rows.push(Row { taken, region });
            free &= !region;
        }
    }

    /// The length of a table.
    pub fn bytes(&self) -> usize {
        self.rows.len() * self.words * size_of::<u64>()
    }

    #[inline(always)]
    pub fn row(&self, taken: u32, blank: usize) -> usize {
        let taken = taken as usize;
        let rank = self.low_ranks[taken & ((1 << self.split) - 1)] + self.high_ranks[taken >> self.split];
        self.first_rows[rank as usize] as usize
            + usize::from(self.regions[rank as usize * self.neighbours.len() + blank])
    }

    #[inline(always)]
    pub fn order_rank(&self, order: u32) -> u16 {
        let [first, second] = [order, order >> HALF].map(|half| half as usize % (1 << HALF));
        self.order_ranks[0][first] + self.order_ranks[1][second]
    }

    /// The index of a placing's bit in a table.
    #[inline(always)]
    pub fn bit(&self, placing: Placing, blank: usize) -> usize {
        self.row(placing.taken, blank) * self.words * 64 + usize::from(self.order_rank(placing.order))
    }

    /// Every move out of a row, as the cell of a tile and the cell that it moves to.
    pub fn moves(&self, row: usize) -> impl Iterator<Item = (usize, usize)> {
        let Row { taken, region } = self.rows[row];
        members(taken).flat_map(move |from| members(self.neighbours[from] & region).map(move |to| (from, to)))
    }

    /// Every order, by rank.
    pub fn orders(&self) -> Vec<u32> {
        let unrank = |rank: usize| {
            let mut unused = (1 << self.tiles) - 1;
            (0..self.tiles).fold(0, |order, index| {
                let left = self.tiles - index;
                let tile = members(unused).nth(rank / factorial(left - 1) % left).expect("so many are left");
                unused ^= 1 << tile;
                order | (tile as u32) << (DIGIT * index as u32)
            })
        };
        (0..factorial(self.tiles)).map(unrank).collect()
    }
}

/// Lexicographic rank counts, for each tile, the smaller ones after it. In the first half that is
/// the tile less the smaller ones before it, so neither half needs to see the other.
fn order_ranks(tiles: usize) -> Box<[[u16; 1 << HALF]; 2]> {
    let mut ranks = Box::new([[0; 1 << HALF]; 2]);
    for half in 0..1 << HALF {
        let digits = [0, 1, 2, 3].map(|index| (half >> (DIGIT * index)) % (1 << DIGIT));
        let smaller =
            |index: usize, others: &[usize]| others.iter().filter(|&&other| other < digits[index]).count();
        let (first, second) = (tiles.min(4), tiles.saturating_sub(4));
        let early = (0..first).map(|index| {
            digits[index].saturating_sub(smaller(index, &digits[..index])) * factorial(tiles - 1 - index)
        });
        let late =
            (0..second).map(|index| smaller(index, &digits[index..second]) * factorial(second - 1 - index));
        ranks[0][half] = early.sum::<usize>() as u16;
        ranks[1][half] = late.sum::<usize>() as u16;
    }
    ranks
}

/// Every set of `count` cells, in increasing order, which is the order of their ranks.
fn sets(cells: usize, count: usize) -> impl Iterator<Item = u32> {
    let next = |&set: &u64| {
        let carried = set + (1 << set.trailing_zeros());
        Some(carried | (set ^ carried) >> (set.trailing_zeros() + 2))
    };
    std::iter::successors(Some((1 << count) - 1), next)
        .take_while(move |set| set >> cells == 0)
        .map(|set| set as u32)
}

pub(super) fn factorial(number: usize) -> usize {
    (1..=number).product()
}

pub(super) fn choose(from: usize, count: usize) -> u32 {
    (0..count).fold(1, |ways, index| ways * from.saturating_sub(index) as u64 / (index as u64 + 1)) as u32
}
