//! An undirected graph as two compact arrays.

use std::hint::black_box;
use std::ops::BitXor;

/// An undirected graph on the vertices 0, 1, 2 and so on.
///
/// Loops are dropped, and repeated edges are harmless.
#[derive(Debug, Clone)]
pub struct Graph {
    /// Where the neighbours of each vertex begin in `neighbours`, and then where the last ones end.
    starts: Vec<u32>,
    neighbours: Vec<u32>,
}

/// Receives the edges in [`Graph::from_listing`].
#[derive(Debug)]
pub struct Edges {
    /// First the degree of each vertex, and then where its latest neighbour was put.
    cursors: Vec<u32>,
    /// Empty while the edges are only being counted.
    neighbours: Vec<u32>,
    ends: u64,
}

impl Edges {
    /// Adds an edge. It is enough to add it in one direction.
    #[inline]
    pub fn add(&mut self, one: u32, other: u32) {
        if one == other {
            return;
        }
        self.ends += 2;
        for (vertex, neighbour) in [(one, other), (other, one)] {
            let cursor = &mut self.cursors[vertex as usize];
            if self.neighbours.is_empty() {
                *cursor = cursor.wrapping_add(1);
            } else {
                *cursor -= 1;
                self.neighbours[*cursor as usize] = neighbour;
            }
        }
    }
}

impl Graph {
    /// The graph with these edges, each given in either direction. They are read twice.
    ///
    /// # Panics
    ///
    /// If an edge has an end that is not below `vertices`, or there are 2^31 or more vertices or edges.
    pub fn from_edges(vertices: u32, edges: impl IntoIterator<Item = [u32; 2], IntoIter: Clone>) -> Self {
        let edges = edges.into_iter();
        Self::from_listing(vertices, |list| edges.clone().for_each(|[one, other]| list.add(one, other)))
    }

    /// The graph whose edges `list` adds. It is called twice, and must add the same edges each time.
    ///
    /// # Panics
    ///
    /// As [`Self::from_edges`] does.
    pub fn from_listing(vertices: u32, mut list: impl FnMut(&mut Edges)) -> Self {
        assert!(vertices < 1 << 31, "a graph has fewer than 2^31 vertices");
        let mut cursors = Vec::with_capacity(vertices as usize + 1);
        cursors.resize(vertices as usize, 0);
        let mut edges = Edges { cursors, neighbours: Vec::new(), ends: 0 };
        list(&mut edges);
        let ends = u32::try_from(edges.ends).expect("a graph has fewer than 2^31 edges");
        let mut total = 0;
        for cursor in &mut edges.cursors {
            total += *cursor;
            *cursor = total;
        }
        edges.neighbours = vec![0; ends as usize];
        list(&mut edges);
        assert_eq!(edges.ends, 2 * u64::from(ends), "the same edges are added each time");
        edges.cursors.push(ends);
        Self { starts: edges.cursors, neighbours: edges.neighbours }
    }

    /// The number of vertices.
    pub fn vertices(&self) -> u32 {
        self.starts.len() as u32 - 1
    }

    /// The other end of each edge at a vertex.
    ///
    /// # Panics
    ///
    /// If there is no such vertex.
    #[inline]
    pub fn neighbours(&self, vertex: u32) -> &[u32] {
        &self.neighbours[self.starts[vertex as usize] as usize..self.starts[vertex as usize + 1] as usize]
    }

    /// Reads the neighbours of some vertices, and with `read` what is known of the first few.
    ///
    /// On a large graph nearly all the time goes in waiting for memory. These reads do not depend on
    /// one another, so they wait together, and the work that follows finds everything in the cache.
    #[inline]
    pub(super) fn fetch(&self, vertices: impl Iterator<Item = u32> + Clone, read: impl Fn(usize) -> u32) {
        const FIRST_FEW: usize = 16;
        let starts = vertices.clone().map(|vertex| self.starts[vertex as usize]);
        black_box(starts.clone().fold(0, BitXor::bitxor));
        black_box(starts.filter_map(|start| self.neighbours.get(start as usize)).fold(0, BitXor::bitxor));
        let near = vertices.flat_map(|vertex| self.neighbours(vertex).iter().take(FIRST_FEW));
        black_box(near.fold(0, |sum, &neighbour| sum ^ read(neighbour as usize)));
    }
}
