//! An additive pattern database: the tiles split into groups, with a table for each.
//!
//! A move slides a tile of one group only, so the sum of the groups' distances is a lower bound.

use std::ops::Range;
use std::sync::Arc;

use impasse_algo::Budget;
use impasse_puzzle::slide::Size;

use super::build::{self, Unbuilt};
use super::layout::{Layout, Placing, choose, factorial};

/// The tables of a database, end to end, wherever they are kept.
pub type Bytes = Arc<dyn AsRef<[u8]> + Send + Sync>;

struct Words(Vec<u64>);

impl AsRef<[u8]> for Words {
    fn as_ref(&self) -> &[u8] {
        bytemuck::cast_slice(&self.0)
    }
}

/// A board no wider than it is tall, with the goal's blank in its top left quarter.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Shape {
    pub size: Size,
    pub goal_blank: usize,
}

/// The homes of the tiles of each group, in reading order.
pub(super) type Partition = Vec<Vec<usize>>;

impl Shape {
    /// A partition that is quick to build, and then one that is strong.
    pub fn partitions(self) -> [Partition; 2] {
        let cells = self.size.cells();
        match (self.size.rows(), self.size.columns()) {
            (4, 4) => [self.drawn("aabb aabb aabb accc"), self.runs(8)],
            (5, 5) => {
                [self.drawn("aabbb aaccb ddcce ddfee fffee"), self.drawn("aaabb aaabb ccabb ccddd ccddd")]
            }
            _ if cells <= 10 => [self.runs(6), self.runs(8)],
            _ if cells <= 16 => [self.runs(6), self.runs((cells / 2).max(7))],
            _ if cells <= 18 => [self.runs(5), self.runs(7)],
            _ if cells <= 24 => [self.runs(4), self.runs(6)],
            _ => [self.runs(4), self.runs(5)],
        }
    }

    fn homes(self) -> impl Iterator<Item = usize> {
        (0..self.size.cells()).filter(move |&cell| cell != self.goal_blank)
    }

    /// Groups of `length` cells in reading order. What is left over lies by the blank.
    fn runs(self, length: usize) -> Partition {
        self.homes().collect::<Vec<_>>().rchunks(length).map(<[usize]>::to_vec).collect()
    }

    /// The groups that the letters of a drawing mark.
    fn drawn(self, drawing: &str) -> Partition {
        let letters: Vec<u8> = drawing.bytes().filter(u8::is_ascii_lowercase).collect();
        let group = |letter| self.homes().filter(|&cell| letters[cell] == letter).collect::<Vec<_>>();
        (b'a'..).map(group).take_while(|homes| !homes.is_empty()).collect()
    }

    /// The ways to place the groups, summed: a measure of what building their tables costs.
    pub fn placings(self, partition: &Partition) -> u64 {
        let ways = |tiles| u64::from(choose(self.size.cells(), tiles)) * factorial(tiles) as u64;
        partition.iter().map(|homes| ways(homes.len())).sum()
    }
}

pub(super) struct Group {
    pub homes: Vec<usize>,
    pub layout: Arc<Layout>,
    bytes: Range<usize>,
}

pub(super) struct Database {
    pub shape: Shape,
    pub groups: Vec<Group>,
    pub bytes: Bytes,
}

fn lay_out(shape: Shape, partition: &Partition) -> (Vec<Group>, usize) {
    let (mut groups, mut end) = (Vec::<Group>::new(), 0);
    for homes in partition {
        let alike = groups.iter().find(|group| group.homes.len() == homes.len());
        let layout = alike.map_or_else(
            || Arc::new(Layout::new(shape.size, homes.len())),
            |group| Arc::clone(&group.layout),
        );
        let bytes = end..end + layout.bytes();
        end = bytes.end;
        groups.push(Group { homes: homes.clone(), layout, bytes });
    }
    (groups, end)
}

impl Database {
    pub fn build(shape: Shape, partition: &Partition, budget: &Budget) -> Result<Self, Unbuilt> {
        const WORD: usize = size_of::<u64>();
        let (groups, length) = lay_out(shape, partition);
        let mut words = build::zeroed(length / WORD)?;
        let total =
            groups.iter().map(|group| (group.layout.rows.len() * factorial(group.homes.len())) as u64).sum();
        let mut done = 0;
        for group in &groups {
            let table = &mut words[group.bytes.start / WORD..group.bytes.end / WORD];
            build::fill(
                table,
                &group.layout,
                Placing::of(&group.homes),
                shape.goal_blank,
                budget,
                |reached| {
                    done += reached;
                    budget.report("building pattern tables", done, Some(total));
                },
            )?;
        }
        Ok(Self { shape, groups, bytes: Arc::new(Words(words)) })
    }

    /// The database whose tables [`Self::build`] made earlier, if `bytes` is as long as they are.
    pub fn stored(shape: Shape, partition: &Partition, bytes: Bytes) -> Option<Self> {
        let (groups, length) = lay_out(shape, partition);
        ((*bytes).as_ref().len() == length).then_some(Self { shape, groups, bytes })
    }

    pub fn table(&self, group: &Group) -> &[u8] {
        &(*self.bytes).as_ref()[group.bytes.clone()]
    }

    /// The distance of a placing, counted by walking home. Its lowest bit is told by the row.
    pub fn distance(&self, group: &Group, mut placing: Placing, mut blank: usize) -> u8 {
        let (layout, table) = (&*group.layout, self.table(group));
        let goal = Placing::of(&group.homes);
        let home = layout.row(goal.taken, self.shape.goal_blank);
        let low_bits = |placing: Placing, blank: usize| {
            let is_odd = (layout.row(placing.taken, blank) < layout.even_rows) != (home < layout.even_rows);
            let bit = layout.bit(placing, blank);
            2 * (table[bit / 8] >> (bit % 8) & 1) + u8::from(is_odd)
        };
        for distance in 0..u8::MAX {
            let row = layout.row(placing.taken, blank);
            if placing == goal && row == home {
                return distance;
            }
            let nearer = (low_bits(placing, blank) + 3) % 4;
            (placing, blank) = layout
                .moves(row)
                .map(|(from, to)| (placing.moved(from, to), from))
                .find(|&(placing, blank)| low_bits(placing, blank) == nearer)
                .expect("a placing away from home has a neighbour that is nearer");
        }
        unreachable!("no group of these sizes is 255 moves from home")
    }
}
