//! Short searches for the tiling of one board, all from one purse of steps.

use std::collections::BTreeMap;
use std::convert::Infallible;

use impasse_algo::Budget;
use impasse_algo::cover::{Cover, Event, Rule, Search, Supply};
use impasse_puzzle::Cell;
use impasse_puzzle::tile::{Placement, Puzzle, Tiling};

/// The steps of a first search, and of all the searches for one theorem.
pub(super) const GLANCE: u64 = 150_000;
const PURSE: u64 = 250_000_000;
/// The most positions that a search remembers.
const MEMORY: usize = 1 << 19;

pub(super) enum Found {
    Tiling(Tiling),
    None,
    Unknown,
}

/// Lines from `first` on, as many as `width`, whose two edges the pieces must cross alike.
#[derive(Clone, Copy)]
pub(super) struct Band {
    pub axis: usize,
    pub first: u32,
    pub width: u32,
}

pub(super) struct Searcher<'a> {
    budget: &'a Budget,
    purse: u64,
}

impl<'a> Searcher<'a> {
    pub fn new(budget: &'a Budget) -> Self {
        Self { budget, purse: PURSE }
    }

    /// A tiling with these bands.
    pub fn tile(&mut self, puzzle: &Puzzle, bands: &[Band], steps: u64) -> Found {
        let board = &puzzle.board;
        let divisor = puzzle.pieces.iter().fold(0, |divisor, piece| num_integer::gcd(divisor, piece.size()));
        if !board.area().is_multiple_of(divisor) {
            return Found::None;
        }
        let setting_up = (board.places() * puzzle.pieces.iter().map(|piece| 8 * piece.size()).sum::<usize>())
            as u64
            * (1 + bands.len() as u64);
        if setting_up > 4 * steps || self.purse < steps + setting_up {
            return Found::Unknown;
        }
        self.purse -= setting_up;

        // Numbering the cells along the short side makes positions repeat.
        let item = |cell: &Cell| {
            if board.rows() < board.columns() {
                cell.column * board.rows() + cell.row
            } else {
                cell.row * board.columns() + cell.column
            }
        };
        let mut present = vec![false; board.places()];
        board.cells().for_each(|cell| present[item(&cell) as usize] = true);
        let options = tied(puzzle, bands);
        let size = |option: &Vec<Placement>| {
            option.iter().map(|placement| placement.cells.len() as u32).sum::<u32>()
        };
        let sizes = Vec::from_iter(std::collections::BTreeSet::from_iter(options.iter().map(size)));
        let mut cover =
            Cover::new(present, sizes.iter().map(|&size| Supply { limits: None, size }).collect(), None);
        for option in &options {
            cover.add(
                sizes.partition_point(|&other| other < size(option)),
                1,
                option.iter().flat_map(|placement| &placement.cells).map(item),
            );
        }
        let covering = cover.covering();
        let mut searches =
            [Rule::Fewest, Rule::InOrder].map(|rule| Search::new(&cover, &covering, rule, MEMORY));
        for (turn, (which, share)) in [(0, 8), (1, 2), (0, 8), (0, 8), (0, 8)].into_iter().enumerate() {
            if turn > 1 {
                searches[which].restart(turn as u64);
            }
            let mut meter = self.budget.meter("tiling a small board").limited(steps / share);
            let event = searches[which].next(&mut meter);
            self.purse = self.purse.saturating_sub(meter.steps());
            match event {
                Ok(Event::Cover(chosen)) => {
                    let mut placements: Vec<Placement> =
                        chosen.iter().flat_map(|&option| options[option as usize].clone()).collect();
                    placements.sort_by(|one, other| one.cells.cmp(&other.cells));
                    return Found::Tiling(Tiling { placements, tour: None });
                }
                Ok(Event::Exhausted) => return Found::None,
                Err(_) => {}
            }
        }
        Found::Unknown
    }
}

/// The sets of placements that must be taken together: one that crosses an edge of a band needs its copy at
/// the other edge.
fn tied(puzzle: &Puzzle, bands: &[Band]) -> Vec<Vec<Placement>> {
    let mut unused: BTreeMap<Vec<Cell>, usize> = BTreeMap::new();
    let Ok(()) = puzzle.each_placement(|piece, places| {
        unused.entry(places.iter().map(|&place| puzzle.board.cell_at(place)).collect()).or_insert(piece);
        Ok::<(), Infallible>(())
    });
    let mut options = Vec::new();
    while let Some((cells, piece)) = unused.pop_first() {
        let (mut option, mut is_whole, mut next) = (vec![Placement { piece, cells }], true, 0);
        while let Some(Placement { cells, .. }) = option.get(next).cloned() {
            next += 1;
            for copy in bands.iter().flat_map(|band| copies(&cells, *band)) {
                match copy.map(|copy| (unused.remove(&copy), copy)) {
                    Some((Some(piece), cells)) => option.push(Placement { piece, cells }),
                    Some((None, cells)) if option.iter().any(|placement| placement.cells == cells) => {}
                    _ => is_whole = false,
                }
            }
        }
        let mut cells: Vec<Cell> = option.iter().flat_map(|placement| placement.cells.clone()).collect();
        cells.sort_unstable();
        if is_whole && cells.is_sorted_by(Cell::lt) {
            options.push(option);
        }
    }
    options
}

/// For each edge of a band that some cells cross, their copy at the other edge, unless that is off the plane.
fn copies(cells: &[Cell], Band { axis, first, width }: Band) -> impl Iterator<Item = Option<Vec<Cell>>> {
    let line = move |cell: &Cell| [cell.row, cell.column][axis];
    let crosses = move |edge: u32| {
        cells.iter().any(|cell| line(cell) < edge) && cells.iter().any(|cell| line(cell) >= edge)
    };
    let edges = [(first, width as i32), (first + width, -(width as i32))];
    edges.into_iter().filter(move |&(edge, _)| crosses(edge)).map(move |(_, by)| {
        cells.iter().map(|cell| if axis == 0 { cell.shifted(by, 0) } else { cell.shifted(0, by) }).collect()
    })
}
