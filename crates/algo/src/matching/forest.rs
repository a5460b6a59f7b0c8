//! Edmonds' search for augmenting paths, from all unmatched vertices at once.
//!
//! Each unmatched vertex roots a tree of alternating paths, grown breadth first. A vertex is even
//! if a path of even length reaches it, and else odd. An edge between even vertices of one tree
//! closes a blossom, all of which becomes even; between two trees it completes an augmenting path.
//! Only those two trees are then felled, and the others take over their vertices, so a tree that
//! leads nowhere is grown once. When no even vertex has an edge left to follow, the matching is
//! maximum, the even vertices are the missable ones and the odd vertices are the barrier.
//!
//! Blossoms are sets in a union-find structure, and paths through them are kept as Gabow's labels,
//! so growing a tree costs nearly linear time however deeply its blossoms nest.

use std::collections::VecDeque;

use super::{BATCH, Class, Graph, Matching, NONE};
use crate::{Meter, Stopped};

/// How an even vertex is reached: `[v, NONE]` through its mate from the even vertex `v`, or `[v, w]`
/// around the blossom that the edge from `v` to `w` closed.
pub(super) type Route = [u32; 2];

/// The tree that a vertex is in, and whether it is odd there.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Label(u32);

impl Label {
    /// In no tree. It counts as odd.
    const OUTSIDE: Self = Self(NONE);

    fn even(tree: usize) -> Self {
        Self((tree as u32) << 1)
    }

    fn odd(tree: usize) -> Self {
        Self((tree as u32) << 1 | 1)
    }

    fn is_even(self) -> bool {
        self.0 & 1 == 0
    }

    fn tree(self) -> usize {
        (self.0 >> 1) as usize
    }
}

struct Forest<'a> {
    graph: &'a Graph,
    mates: Vec<u32>,
    labels: Vec<Label>,
    routes: Vec<Route>,
    /// For an even vertex, a step towards the base of its blossom.
    bases: Vec<u32>,
    /// The latest vertex of each tree, and for each vertex the one that joined its tree before it.
    latest: Vec<u32>,
    earlier: Vec<u32>,
    /// Whether each tree has been used by an augmenting path.
    spent: Vec<bool>,
    /// The spent trees whose vertices still carry their labels.
    to_fell: Vec<usize>,
    /// The even vertices whose edges are still to be followed.
    queue: VecDeque<u32>,
    /// A bit for each base met in the search for a common ancestor; all 0 between searches.
    met: Vec<u8>,
    trail: Vec<u32>,
}

/// Enlarges a matching until it is maximum.
pub(super) fn complete(graph: &Graph, mates: Vec<u32>, meter: &mut Meter<'_>) -> Result<Matching, Stopped> {
    let mut forest = Forest::planted(graph, mates);
    let mut batch = Vec::with_capacity(BATCH);
    while !forest.queue.is_empty() {
        batch.clear();
        batch.extend(forest.queue.drain(..forest.queue.len().min(BATCH)));
        batch.retain(|&vertex| !forest.spent[forest.labels[vertex as usize].tree()]);
        graph.fetch(batch.iter().copied(), |at| forest.labels[at].0 ^ forest.mates[at]);
        batch.iter().try_for_each(|&vertex| meter.spend(forest.follow_edges(vertex)))?;
        if forest.queue.is_empty() {
            forest.fell(meter)?;
        }
    }
    let class = |&label: &Label| match label {
        Label::OUTSIDE => Class::Covered,
        _ if label.is_even() => Class::Missable,
        _ => Class::Barrier,
    };
    drop((forest.bases, forest.earlier, forest.queue));
    let classes = forest.labels.iter().map(class).collect();
    Ok(Matching { mates: forest.mates, classes, routes: forest.routes })
}

/// Gives the even `vertex` a new mate, and flips the alternating path from it to its root.
pub(super) fn rematch(mates: &mut [u32], routes: &[Route], vertex: u32, mate: u32) {
    let mut pending = vec![[vertex, mate]];
    while let Some([vertex, mate]) = pending.pop() {
        let former = std::mem::replace(&mut mates[vertex as usize], mate);
        // The path ends at the root, or where an earlier part of it has been flipped already.
        if former == NONE || mates[former as usize] != vertex {
            continue;
        }
        match routes[vertex as usize] {
            [above, NONE] => {
                mates[former as usize] = above;
                pending.push([above, former]);
            }
            [one, other] => pending.extend([[other, one], [one, other]]),
        }
    }
}

impl<'a> Forest<'a> {
    fn planted(graph: &'a Graph, mates: Vec<u32>) -> Self {
        let size = mates.len();
        let roots: Vec<u32> = (0..graph.vertices()).filter(|&at| mates[at as usize] == NONE).collect();
        let mut forest = Self {
            graph,
            mates,
            labels: vec![Label::OUTSIDE; size],
            routes: vec![[0; 2]; size],
            bases: vec![0; size],
            latest: vec![NONE; roots.len()],
            earlier: vec![0; size],
            spent: vec![false; roots.len()],
            to_fell: Vec::new(),
            queue: VecDeque::new(),
            met: vec![0; size.div_ceil(8)],
            trail: Vec::new(),
        };
        for (tree, root) in roots.into_iter().enumerate() {
            forest.join(root, tree, NONE);
        }
        forest
    }

    /// Makes `vertex` an even vertex of `tree`, two steps below `above`.
    #[inline]
    fn join(&mut self, vertex: u32, tree: usize, above: u32) {
        self.labels[vertex as usize] = Label::even(tree);
        self.routes[vertex as usize] = [above, NONE];
        self.bases[vertex as usize] = vertex;
        self.earlier[vertex as usize] = std::mem::replace(&mut self.latest[tree], vertex);
        self.queue.push_back(vertex);
    }

    /// Hangs `vertex`, which is in no tree, and its mate below the even vertex `above`.
    #[inline]
    fn grow(&mut self, above: u32, tree: usize, vertex: u32) {
        self.labels[vertex as usize] = Label::odd(tree);
        self.earlier[vertex as usize] = std::mem::replace(&mut self.latest[tree], vertex);
        self.join(self.mates[vertex as usize], tree, above);
    }

    /// Follows the edges of an even vertex, and returns the steps taken.
    fn follow_edges(&mut self, vertex: u32) -> u64 {
        let own = self.labels[vertex as usize];
        if self.spent[own.tree()] {
            return 1;
        }
        let neighbours = self.graph.neighbours(vertex);
        for &neighbour in neighbours {
            let label = self.labels[neighbour as usize];
            if label == Label::OUTSIDE {
                self.grow(vertex, own.tree(), neighbour);
            } else if label == own {
                self.close_blossom(vertex, neighbour);
            } else if label.is_even() && !self.spent[label.tree()] {
                for (end, mate, tree) in [(vertex, neighbour, own.tree()), (neighbour, vertex, label.tree())]
                {
                    rematch(&mut self.mates, &self.routes, end, mate);
                    self.spent[tree] = true;
                    self.to_fell.push(tree);
                }
                break;
            }
        }
        1 + neighbours.len() as u64
    }

    /// Clears the spent trees, and hangs what it can of them on the trees that still stand.
    fn fell(&mut self, meter: &mut Meter<'_>) -> Result<(), Stopped> {
        let mut cleared: Vec<u32> = self.to_fell.drain(..).map(|tree| self.latest[tree]).collect();
        let mut done = 0;
        while let Some(&vertex) = cleared.get(done) {
            self.labels[vertex as usize] = Label::OUTSIDE;
            cleared.extend(Some(self.earlier[vertex as usize]).filter(|&earlier| earlier != NONE));
            done += 1;
        }
        // All are looked at before any is hung, so that the new growth is breadth first too.
        let mut grafts = Vec::new();
        for batch in cleared.chunks(BATCH) {
            self.graph.fetch(batch.iter().copied(), |at| self.labels[at].0);
            for &vertex in batch {
                let neighbours = self.graph.neighbours(vertex);
                meter.spend(neighbours.len() as u64)?;
                let above = neighbours.iter().find(|&&above| self.labels[above as usize].is_even());
                grafts.extend(above.map(|&above| (above, vertex)));
            }
        }
        for (above, vertex) in grafts {
            // If its mate was hung first, it is even, and will find this edge by itself.
            if self.labels[vertex as usize] == Label::OUTSIDE {
                self.grow(above, self.labels[above as usize].tree(), vertex);
            }
        }
        Ok(())
    }

    fn base(&mut self, mut vertex: u32) -> u32 {
        while self.bases[vertex as usize] != vertex {
            let further = self.bases[self.bases[vertex as usize] as usize];
            self.bases[vertex as usize] = further;
            vertex = further;
        }
        vertex
    }

    /// The base of the next blossom towards the root, or `NONE` from the root's own.
    fn base_above(&mut self, base: u32) -> u32 {
        match self.routes[base as usize] {
            [NONE, _] => NONE,
            [above, _] => self.base(above),
        }
    }

    /// Where the paths to the root from two bases meet. They climb in turn, so that neither goes
    /// further than the blossom is long.
    fn common_base(&mut self, mut one: u32, mut other: u32) -> u32 {
        while one == NONE || self.met[one as usize / 8] >> (one % 8) & 1 == 0 {
            if one != NONE {
                self.met[one as usize / 8] |= 1 << (one % 8);
                self.trail.push(one);
                one = self.base_above(one);
            }
            std::mem::swap(&mut one, &mut other);
        }
        self.trail.drain(..).for_each(|base| self.met[base as usize / 8] = 0);
        one
    }

    /// Shrinks the odd cycle that an edge between two even vertices of one tree closes.
    fn close_blossom(&mut self, one: u32, other: u32) {
        let bases = [self.base(one), self.base(other)];
        if bases[0] == bases[1] {
            return;
        }
        let top = self.common_base(bases[0], bases[1]);
        for mut base in bases {
            while base != top {
                let odd = self.mates[base as usize];
                self.labels[odd as usize] = self.labels[one as usize];
                self.routes[odd as usize] = [one, other];
                self.queue.push_back(odd);
                self.bases[odd as usize] = top;
                self.bases[base as usize] = top;
                base = self.base_above(base);
            }
        }
    }
}
