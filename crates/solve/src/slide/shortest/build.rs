//! Filling one pattern table, by a breadth-first search from the goal on whole rows of bits.
//!
//! The distance of a placing is the fewest moves of the group's own tiles that bring the group and
//! the blank home. Each such move changes it by exactly one, so the table keeps only its second
//! lowest bit, which tells one more from one less. Building takes three bits for each placing.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

use impasse_algo::{Budget, Stopped};

use super::layout::{Layout, Placing, before, shifted};
use super::on_threads;

/// About how many words a thread takes at a time.
const SHARE: usize = 1 << 14;

/// Why there are no tables.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Unbuilt {
    /// The time ran out, or the work was cancelled.
    Stopped,
    /// The memory for them was refused.
    NoMemory,
}

impl From<Stopped> for Unbuilt {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

pub(super) fn zeroed(words: usize) -> Result<Vec<u64>, Unbuilt> {
    let mut zeroed = Vec::new();
    zeroed.try_reserve_exact(words).map_err(|_| Unbuilt::NoMemory)?;
    zeroed.resize(words, 0);
    Ok(zeroed)
}

/// A move into a row.
#[derive(Clone, Copy)]
struct Arrival {
    source: u32,
    /// Which of [`Moves::shifts`] it does to the order.
    shift: u8,
}

/// The moves between the rows of a layout.
struct Moves {
    arrivals: Vec<Arrival>,
    /// Where each row's arrivals start.
    starts: Vec<usize>,
    /// For each pair of indices in an order, what the shift does to each rank; empty if nothing.
    shifts: Vec<Vec<u16>>,
}

impl Moves {
    fn new(layout: &Layout) -> Self {
        let orders = layout.orders();
        let mut moves =
            Self { arrivals: Vec::new(), starts: vec![0], shifts: vec![Vec::new(); layout.tiles.pow(2)] };
        for (index, row) in layout.rows.iter().enumerate() {
            // Each move out of the row is a move into it, played backwards.
            for (here, there) in layout.moves(index) {
                let source = row.taken ^ (1 << here | 1 << there);
                let (from, to) = (before(source, there), before(row.taken, here));
                let shift = from as usize * layout.tiles + to as usize;
                if from != to && moves.shifts[shift].is_empty() {
                    moves.shifts[shift] =
                        orders.iter().map(|&order| layout.order_rank(shifted(order, from, to))).collect();
                    moves.shifts[shift].resize(layout.words * 64, 0);
                }
                moves.arrivals.push(Arrival { source: layout.row(source, here) as u32, shift: shift as u8 });
            }
            moves.starts.push(moves.arrivals.len());
        }
        moves
    }

    /// Sets in `next` the orders of `row` that are one move from a placing in `frontier`.
    fn gather(&self, row: usize, frontier: &Half<'_>, next: &mut [u64]) {
        for arrival in &self.arrivals[self.starts[row]..self.starts[row + 1]] {
            let source = arrival.source as usize - frontier.first;
            if !frontier.occupied[source] {
                continue;
            }
            let orders = &frontier.bits[source * next.len()..][..next.len()];
            let shift = &self.shifts[usize::from(arrival.shift)];
            if shift.is_empty() {
                next.iter_mut().zip(orders).for_each(|(next, word)| *next |= word);
            }
            for (&(mut word), ranks) in orders.iter().zip(shift.as_chunks::<64>().0) {
                while word != 0 {
                    let rank = usize::from(ranks[word.trailing_zeros() as usize]);
                    next[rank / 64] |= 1 << (rank % 64);
                    word &= word - 1;
                }
            }
        }
    }
}

/// The placings at one distance, which all lie in the rows of one parity.
struct Half<'a> {
    first: usize,
    bits: &'a mut [u64],
    /// Whether each row has any; the bits of a row that has none are all zero.
    occupied: &'a mut [bool],
}

/// Fills `table`, which is zero, and tells `advance` how many placings each step reaches.
pub(super) fn fill(
    table: &mut [u64],
    layout: &Layout,
    goal: Placing,
    goal_blank: usize,
    budget: &Budget,
    mut advance: impl FnMut(u64),
) -> Result<(), Unbuilt> {
    budget.check()?;
    let (words, moves) = (layout.words, Moves::new(layout));
    budget.check()?;
    let (mut seen, mut bits) = (zeroed(table.len())?, zeroed(table.len())?);
    let mut occupied = vec![false; layout.rows.len()];
    let home = layout.row(goal.taken, goal_blank);
    // The goal's order is the first.
    (seen[home * words], bits[home * words], occupied[home]) = (1, 1, true);
    let (even_bits, odd_bits) = bits.split_at_mut(layout.even_rows * words);
    let (even_occupied, odd_occupied) = occupied.split_at_mut(layout.even_rows);
    let even = Half { first: 0, bits: even_bits, occupied: even_occupied };
    let odd = Half { first: layout.even_rows, bits: odd_bits, occupied: odd_occupied };
    let (mut frontier, mut next) = if home < layout.even_rows { (even, odd) } else { (odd, even) };

    let rows_in_share = SHARE.div_ceil(words);
    let threads = budget.threads().min(layout.rows.len() / rows_in_share / 2);
    for distance in 1_u32.. {
        let mark = if distance & 2 == 0 { 0 } else { u64::MAX };
        let share = rows_in_share * words;
        let kept =
            seen[next.first * words..].chunks_mut(share).zip(table[next.first * words..].chunks_mut(share));
        let fresh = next.bits.chunks_mut(share).zip(next.occupied.chunks_mut(rows_in_share));
        let shares = Mutex::new((next.first..).step_by(rows_in_share).zip(fresh.zip(kept)));
        let reached = AtomicU64::new(0);
        on_threads(threads, || {
            let take = || shares.lock().ok()?.next();
            while budget.check().is_ok()
                && let Some((first, ((bits, occupied), (seen, table)))) = take()
            {
                let rows = bits.chunks_mut(words).zip(seen.chunks_mut(words).zip(table.chunks_mut(words)));
                let mut count = 0;
                for ((row, occupied), (bits, (seen, table))) in (first..).zip(occupied).zip(rows) {
                    // What `bits` still holds from two steps ago has been seen, and so drops out.
                    moves.gather(row, &frontier, bits);
                    let new =
                        if bits.iter().any(|&word| word != 0) { settle(bits, seen, table, mark) } else { 0 };
                    *occupied = new > 0;
                    count += new;
                }
                reached.fetch_add(count, Ordering::Relaxed);
            }
        });
        budget.check()?;
        match reached.into_inner() {
            0 => break,
            reached => advance(reached),
        }
        std::mem::swap(&mut frontier, &mut next);
    }
    table.iter_mut().for_each(|word| *word = word.to_le());
    Ok(())
}

/// Keeps in `bits` only what is new, records it, and counts it.
fn settle(bits: &mut [u64], seen: &mut [u64], table: &mut [u64], mark: u64) -> u64 {
    let mut count = 0;
    for ((word, seen), entry) in bits.iter_mut().zip(seen).zip(table) {
        *word &= !*seen;
        *seen |= *word;
        *entry |= *word & mark;
        count += u64::from(word.count_ones());
    }
    count
}
