//! One round of IDA* on a pattern database: is the goal within so many moves?
//!
//! Where the goal is symmetric about the diagonal, the reflected position is as far from it, and is
//! looked up too. Nearly every look-up misses the processor's cache, so nodes are expanded a batch
//! at a time: first every child's entry is asked for, and only then is any read.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering};

use impasse_algo::{Budget, Stopped};
use impasse_puzzle::slide::Direction;

use super::database::Database;
use super::layout::{Layout, MOST_CELLS, Placing};
use super::on_threads;
use crate::slide::scramble::{Route, Scramble};

const BATCH: usize = 24;
/// How many moves a node remembers. The rest of a solution is found by searching on from there.
const REMEMBERED: u16 = 32;
/// The subtrees that are dealt out for each thread.
const SUBTREES: usize = 256;
/// The nodes between two looks at the budget.
const STRIDE: u64 = 1 << 14;
/// The `last` of a node that no move led to.
const NO_MOVE: u8 = 4;

/// What one round found, and how many nodes it took.
pub(super) struct Round {
    pub route: Option<Route>,
    /// The database's own bound at the start. No search is made if that is past the one asked.
    pub least: usize,
    pub nodes: u64,
}

/// Looks for a solution of `bound` moves, given that none is shorter.
pub(super) fn round(
    database: &Database,
    start: &Scramble,
    bound: usize,
    threads: usize,
    budget: &Budget,
) -> Result<Round, Stopped> {
    let (size, goal_blank) = (database.shape.size, database.shape.goal_blank);
    let symmetric =
        size.rows() == size.columns() && goal_blank / size.columns() == goal_blank % size.columns();
    let round = match (database.groups.len(), symmetric) {
        (..=2, true) => Search::<2, 2>::round,
        (..=4, true) => Search::<4, 2>::round,
        (_, true) => Search::<8, 2>::round,
        (..=2, false) => Search::<2, 1>::round,
        (..=4, false) => Search::<4, 1>::round,
        (_, false) => Search::<8, 1>::round,
    };
    round(database, start, bound as u16, threads, budget)
}

/// A position as the groups see it, directly and perhaps in reflection.
#[derive(Clone, Copy)]
struct Node<const GROUPS: usize, const VIEWS: usize> {
    placings: [[Placing; GROUPS]; VIEWS],
    distances: [[u8; GROUPS]; VIEWS],
    sums: [u16; VIEWS],
    /// The blank's first directions, two bits each.
    opening: u64,
    depth: u16,
    blank: u8,
    last: u8,
}

/// A move whose table entries have been asked for.
#[derive(Clone, Copy)]
struct Child<'a, const VIEWS: usize> {
    parent: u8,
    exit: Exit,
    changes: [Change<'a>; VIEWS],
}

#[derive(Clone, Copy)]
struct Change<'a> {
    entry: &'a u8,
    placing: Placing,
    bit: u8,
    group: u8,
}

#[derive(Clone, Copy, Default)]
struct Exit {
    cell: u8,
    direction: u8,
}

struct Search<'a, const GROUPS: usize, const VIEWS: usize> {
    database: &'a Database,
    /// Places past the last group repeat it, and are never used.
    tables: [(&'a Layout, &'a [u8]); GROUPS],
    /// Where each view sees each cell.
    images: [[u32; MOST_CELLS]; VIEWS],
    /// For each cell of the blank and last direction, the moves that do not go back, and how many.
    exits: [[([Exit; 4], usize); 5]; MOST_CELLS],
    budget: &'a Budget,
    nodes: AtomicU64,
}

impl<'a, const GROUPS: usize, const VIEWS: usize> Search<'a, GROUPS, VIEWS> {
    fn new(database: &'a Database, budget: &'a Budget) -> Self {
        let size = database.shape.size;
        let tables = std::array::from_fn(|index| {
            let group = &database.groups[index.min(database.groups.len() - 1)];
            (&*group.layout, database.table(group))
        });
        let reflected = |cell: usize| cell % size.columns() * size.columns() + cell / size.columns();
        let images = std::array::from_fn(|view| {
            std::array::from_fn(|cell| if view == 0 { cell } else { reflected(cell) } as u32)
        });
        let mut exits = [[([Exit::default(); 4], 0); 5]; MOST_CELLS];
        for (blank, exits) in exits.iter_mut().enumerate().take(size.cells()) {
            for (last, (exits, count)) in exits.iter_mut().enumerate() {
                for direction in
                    Direction::ALL.into_iter().filter(|direction| direction.opposite() as usize != last)
                {
                    if let Some(cell) = size.beside(blank, direction) {
                        exits[*count] = Exit { cell: cell as u8, direction: direction as u8 };
                        *count += 1;
                    }
                }
            }
        }
        Self { database, tables, images, exits, budget, nodes: AtomicU64::new(0) }
    }

    fn round(
        database: &'a Database,
        start: &Scramble,
        bound: u16,
        threads: usize,
        budget: &'a Budget,
    ) -> Result<Round, Stopped> {
        let search = Self::new(database, budget);
        let mut root = search.root(start);
        let least = root.sums.into_iter().max().unwrap_or(0);
        let (mut position, mut route) = (start.clone(), Route::new());
        while root.sums[0] > 0 && least <= bound {
            let Some(goal) = search.explore(
                root,
                bound - route.len() as u16,
                if route.is_empty() { threads } else { 1 },
            )?
            else {
                break;
            };
            for index in 0..goal.depth.min(REMEMBERED) {
                let direction = Direction::ALL[(goal.opening >> (2 * index)) as usize % 4];
                let cell =
                    position.size.beside(position.blank, direction).expect("the search made this move");
                position.slide(cell);
                route.push(cell as u32);
            }
            root = search.root(&position);
        }
        Ok(Round {
            route: (root.sums[0] == 0).then_some(route),
            least: least.into(),
            nodes: search.nodes.into_inner(),
        })
    }

    fn root(&self, position: &Scramble) -> Node<GROUPS, VIEWS> {
        let mut root = Node {
            placings: [[Placing::default(); GROUPS]; VIEWS],
            distances: [[0; GROUPS]; VIEWS],
            sums: [0; VIEWS],
            opening: 0,
            depth: 0,
            blank: position.blank as u8,
            last: NO_MOVE,
        };
        for (view, image) in self.images.iter().enumerate() {
            let seen = position.mapped(position.size, image);
            let place = |&home: &usize| seen.homes.iter().position(|&tile| tile as usize == home);
            for (index, group) in self.database.groups.iter().enumerate() {
                let placing = Placing::of(&group.homes.iter().filter_map(place).collect::<Vec<_>>());
                let distance = self.database.distance(group, placing, seen.blank);
                (root.placings[view][index], root.distances[view][index]) = (placing, distance);
                root.sums[view] += u16::from(distance);
            }
        }
        root
    }

    /// A node at the goal within `bound` moves of `root`, if there is one.
    fn explore(
        &self,
        root: Node<GROUPS, VIEWS>,
        bound: u16,
        threads: usize,
    ) -> Result<Option<Node<GROUPS, VIEWS>>, Stopped> {
        let mut subtrees = vec![root];
        while (1..SUBTREES * threads).contains(&subtrees.len()) {
            let (layer, mut children) = (std::mem::take(&mut subtrees), Vec::new());
            let goal =
                layer.chunks(BATCH).find_map(|batch| self.expand(batch, bound, &mut children, &mut subtrees));
            if goal.is_some() {
                return Ok(goal);
            }
        }
        // The last round ends at its first solution, which is likelier under a node that looks near.
        subtrees.sort_by_key(|node| node.sums.iter().sum::<u16>());
        let (next, goal, stopped) = (AtomicUsize::new(0), OnceLock::new(), AtomicBool::new(false));
        on_threads(threads, || {
            let (mut stack, mut batch, mut children, mut nodes) = (Vec::new(), Vec::new(), Vec::new(), 0);
            while goal.get().is_none() {
                if stack.len() < BATCH && next.load(Ordering::Relaxed) < subtrees.len() {
                    stack.extend(subtrees.get(next.fetch_add(1, Ordering::Relaxed)));
                    continue;
                }
                if stack.is_empty() {
                    break;
                }
                batch.clear();
                batch.extend(stack.drain(stack.len().saturating_sub(BATCH)..));
                if let Some(found) = self.expand(&batch, bound, &mut children, &mut stack) {
                    goal.get_or_init(|| found);
                }
                nodes += children.len() as u64;
                if nodes >= STRIDE {
                    let done = self.nodes.fetch_add(std::mem::take(&mut nodes), Ordering::Relaxed);
                    self.budget.report(&format!("looking for a solution of {bound} moves"), done, None);
                    if self.budget.check().is_err() {
                        return stopped.store(true, Ordering::Relaxed);
                    }
                }
            }
            self.nodes.fetch_add(nodes, Ordering::Relaxed);
        });
        match goal.into_inner() {
            None if stopped.into_inner() => Err(Stopped),
            goal => Ok(goal),
        }
    }

    /// Pushes the children of `batch` that are within the bound, and returns any that is the goal.
    fn expand(
        &self,
        batch: &[Node<GROUPS, VIEWS>],
        bound: u16,
        children: &mut Vec<Child<'a, VIEWS>>,
        stack: &mut Vec<Node<GROUPS, VIEWS>>,
    ) -> Option<Node<GROUPS, VIEWS>> {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("popcnt") && is_x86_feature_detected!("bmi2") {
            // SAFETY: the processor has just been seen to have both features.
            return unsafe { self.expand_with_bit_instructions(batch, bound, children, stack) };
        }
        self.expand_anywhere(batch, bound, children, stack)
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "popcnt,bmi2")]
    fn expand_with_bit_instructions(
        &self,
        batch: &[Node<GROUPS, VIEWS>],
        bound: u16,
        children: &mut Vec<Child<'a, VIEWS>>,
        stack: &mut Vec<Node<GROUPS, VIEWS>>,
    ) -> Option<Node<GROUPS, VIEWS>> {
        self.expand_anywhere(batch, bound, children, stack)
    }

    #[inline(always)]
    fn expand_anywhere(
        &self,
        batch: &[Node<GROUPS, VIEWS>],
        bound: u16,
        children: &mut Vec<Child<'a, VIEWS>>,
        stack: &mut Vec<Node<GROUPS, VIEWS>>,
    ) -> Option<Node<GROUPS, VIEWS>> {
        children.clear();
        for (parent, node) in (0..).zip(batch) {
            let (exits, count) = &self.exits[usize::from(node.blank)][usize::from(node.last)];
            for &exit in &exits[..*count] {
                let mut changes = [self.change(node, exit, 0); VIEWS];
                for (view, change) in changes.iter_mut().enumerate().skip(1) {
                    *change = self.change(node, exit, view);
                }
                children.push(Child { parent, exit, changes });
            }
        }
        for child in children.iter() {
            let parent = &batch[usize::from(child.parent)];
            let (mut distances, mut sums) = ([0; VIEWS], parent.sums);
            for (view, change) in child.changes.iter().enumerate() {
                let before = parent.distances[view][usize::from(change.group) % GROUPS];
                let nearer = ((before + 1) >> 1 ^ change.entry >> change.bit) & 1;
                distances[view] = before + 1 - 2 * nearer;
                sums[view] = sums[view] + 1 - 2 * u16::from(nearer);
            }
            if parent.depth + sums.into_iter().fold(0, u16::max) >= bound {
                continue;
            }
            stack.push(*parent);
            let node = stack.last_mut()?;
            for (view, change) in child.changes.iter().enumerate() {
                node.placings[view][usize::from(change.group) % GROUPS] = change.placing;
                node.distances[view][usize::from(change.group) % GROUPS] = distances[view];
            }
            node.opening |= u64::from(child.exit.direction).unbounded_shl(2 * u32::from(parent.depth));
            (node.sums, node.depth, node.blank, node.last) =
                (sums, parent.depth + 1, child.exit.cell, child.exit.direction);
            if sums[0] == 0 {
                return Some(*node);
            }
        }
        None
    }

    /// What a move does to the one group that it touches in a view.
    #[inline(always)]
    fn change(&self, node: &Node<GROUPS, VIEWS>, exit: Exit, view: usize) -> Change<'a> {
        let image = |cell: u8| self.images[view][usize::from(cell) % MOST_CELLS] as usize;
        let (from, to) = (image(exit.cell), image(node.blank));
        let mut group = 0;
        for (index, placing) in node.placings[view].iter().enumerate() {
            group |= index * (placing.taken >> from & 1) as usize;
        }
        let placing = node.placings[view][group].moved(from, to);
        let (layout, table) = self.tables[group];
        let bit = layout.bit(placing, from);
        let entry = &table[bit / 8];
        prefetch(entry);
        Change { entry, placing, bit: (bit % 8) as u8, group: group as u8 }
    }
}

#[inline(always)]
fn prefetch(entry: &u8) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch changes nothing that a program can see.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(entry).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    std::hint::black_box(*entry);
}
