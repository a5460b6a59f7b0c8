//! Shortest solutions, by IDA* on ever stronger lower bounds.
//!
//! A round that finds nothing within a bound proves that nothing is that short, since no bound here
//! overestimates. The search begins with no tables, and builds the next stronger ones once it has
//! spent about what they cost. That effort is counted over all the positions that share a
//! [`Tables`], so an easy position never waits for tables and a long batch soon has the best.

mod build;
mod database;
mod deepen;
mod layout;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use impasse_algo::Budget;
use impasse_puzzle::slide::Size;
use rustc_hash::FxHashMap;

use super::conflict::{self, Probe};
use super::scramble::Scramble;
pub use build::Unbuilt;
pub use database::Bytes;
use database::{Database, Shape};

/// Changes whenever the bytes of [`build_large_tables`] do.
pub const LARGE_TABLES_VERSION: u32 = 1;

/// The steps of search without tables, before the first are built.
const BARE_STEPS: u64 = 60_000;
/// About how many times more nodes a round takes than the one before.
const GROWTH: u64 = 6;
/// About how many placings of a table are built in the time of one node.
const PLACINGS_IN_A_NODE: u64 = 2;
/// A round after one of fewer nodes than this is over before threads would pay.
const WORTH_THREADS: u64 = 3000;

type Loader = Box<dyn Fn(&Budget) -> Option<Bytes> + Send + Sync>;

/// The pattern databases that have been built or loaded so far, to share between positions.
#[derive(Default)]
pub struct Tables {
    loader: Option<Loader>,
    cache: Mutex<FxHashMap<Shape, CacheEntry>>,
}

/// What is held for one shape of puzzle.
#[derive(Default)]
struct CacheEntry {
    database: Option<Arc<Database>>,
    /// Whether nothing stronger is to be had.
    complete: bool,
    /// The nodes searched so far.
    spent: u64,
}

/// The 4x4 board with the goal's blank in a corner.
fn fifteen() -> Shape {
    Shape { size: Size::new(4, 4).expect("it is within the limit"), goal_blank: 0 }
}

/// Builds the 7-8 tables of the 4x4 board, which serve every goal whose blank is in a corner.
pub fn build_large_tables(budget: &Budget) -> Result<Bytes, Unbuilt> {
    let [_, strong] = fifteen().partitions();
    Ok(Database::build(fifteen(), &strong, budget)?.bytes)
}

impl Tables {
    /// Tables that ask `loader`, when they are first needed, for what [`build_large_tables`] once
    /// made. It must return those very bytes or nothing.
    pub fn with_loader(loader: impl Fn(&Budget) -> Option<Bytes> + Send + Sync + 'static) -> Self {
        Self { loader: Some(Box::new(loader)), ..Self::default() }
    }

    fn cache(&self) -> MutexGuard<'_, FxHashMap<Shape, CacheEntry>> {
        self.cache.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The database for the next round, after one of `nodes`.
    fn database(&self, shape: Shape, nodes: u64, budget: &Budget) -> Option<Arc<Database>> {
        let mut cache = self.cache();
        let entry = cache.entry(shape).or_default();
        entry.spent += nodes;
        let [quick, strong] = shape.partitions();
        if entry.database.is_none() {
            let bytes = match &self.loader {
                Some(load) if shape == fifteen() => load(budget),
                _ => None,
            };
            let stored = bytes.and_then(|bytes| Database::stored(shape, &strong, bytes));
            entry.complete = stored.is_some();
            entry.database = stored.or_else(|| Database::build(shape, &quick, budget).ok()).map(Arc::new);
        } else if !entry.complete
            && entry.spent + GROWTH * nodes > shape.placings(&strong) / PLACINGS_IN_A_NODE
        {
            let built = Database::build(shape, &strong, budget);
            entry.complete = !matches!(built, Err(Unbuilt::Stopped));
            entry.database = built.ok().map(Arc::new).or(entry.database.take());
        }
        entry.database.clone()
    }
}

/// Searches until the budget runs out, or the bound reaches the length of a `known` solution.
pub(super) fn search(scramble: &Scramble, known: Option<usize>, tables: &Tables, budget: &Budget) -> Probe {
    let ceiling = known.unwrap_or(usize::MAX);
    if scramble.size.cells() > layout::MOST_CELLS || scramble.size.is_line() {
        return conflict::search(scramble, ceiling, u64::MAX, budget).0;
    }
    let (size, image) = upright(scramble);
    let turned = scramble.mapped(size, &image);
    let shape = Shape { size, goal_blank: turned.goal_blank };

    let allowance = BARE_STEPS.saturating_sub(tables.cache().get(&shape).map_or(0, |entry| entry.spent));
    let (probe, steps) = conflict::search(scramble, ceiling, allowance, budget);
    tables.cache().entry(shape).or_default().spent += steps;
    let Probe::AtLeast(mut bound) = probe else { return probe };
    let (mut nodes, threads) = (0, budget.threads());
    while bound < ceiling && budget.check().is_ok() {
        let Some(database) = tables.database(shape, nodes, budget) else { break };
        let threads = if nodes < WORTH_THREADS { 1 } else { threads };
        let Ok(round) = deepen::round(&database, &turned, bound, threads, budget) else { break };
        if let Some(route) = round.route {
            tables.cache().entry(shape).or_default().spent += round.nodes;
            let back = |cell: u32| image.iter().position(|&seen| seen == cell).map(|cell| cell as u32);
            return Probe::Solved(route.into_iter().filter_map(back).collect());
        }
        (bound, nodes) = (round.least.max(bound + 2), round.nodes);
    }
    Probe::AtLeast(bound)
}

/// The turn or reflection of the board that makes a [`Shape`] of it: its size, and each cell's image.
fn upright(scramble: &Scramble) -> (Size, Vec<u32>) {
    let (rows, columns) = (scramble.size.rows(), scramble.size.columns());
    let (blank_row, blank_column) = (scramble.goal_blank / columns, scramble.goal_blank % columns);
    let flip =
        |index: usize, blank: usize, side: usize| if 2 * blank >= side { side - 1 - index } else { index };
    let flipped =
        |cell: usize| (flip(cell / columns, blank_row, rows), flip(cell % columns, blank_column, columns));
    let (top, left) = flipped(scramble.goal_blank);
    let transposed = (columns, top) > (rows, left);
    let image = (0..rows * columns)
        .map(flipped)
        .map(|(row, column)| if transposed { column * rows + row } else { row * columns + column } as u32);
    (Size::new(rows.max(columns), rows.min(columns)).expect("it has as many cells"), image.collect())
}

/// Runs `work` on this thread and on others, up to `threads` in all. Any one of them can do it all.
fn on_threads(threads: usize, work: impl Fn() + Sync) {
    std::thread::scope(|scope| {
        for _ in 1..threads {
            if std::thread::Builder::new().spawn_scoped(scope, &work).is_err() {
                break;
            }
        }
        work();
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Stored tables pass their checksum whatever numbering they were built with, so a change to the
    /// groups or the numbering must come with a new version.
    #[test]
    fn the_version_stands_for_one_partition_and_numbering() {
        let [quick, strong] = fifteen().partitions();
        let bytes = Database::build(fifteen(), &quick[..1].to_vec(), &Budget::default()).unwrap().bytes;
        let mix = |sum: u64, &byte: &u8| sum.wrapping_mul(1_000_003).wrapping_add(byte.into());
        let fingerprint = (*bytes).as_ref().iter().fold(0, mix);
        assert_eq!(strong, [Vec::from_iter(8..16), Vec::from_iter(1..8)]);
        assert_eq!((LARGE_TABLES_VERSION, fingerprint), (1, 75_540_324_647_241_486));
    }
}
