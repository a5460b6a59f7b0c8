//! A graph with named vertices.

use std::num::NonZeroU32;

use rustc_hash::FxHashMap;

use super::Name;
use crate::Invalid;

/// The most vertices of a graph, and the most cells of a board.
pub const MAX_VERTICES: usize = 5_000_000;
/// The most edges of a graph, and the most moves on a board.
pub const MAX_EDGES: usize = 25_000_000;

/// An undirected graph. Its vertices are numbered from 0 in the order in which they were named.
#[derive(Debug, Clone, Default)]
pub struct Graph {
    names: Vec<Name>,
    /// One more than the vertex that each small number names. Most large files name their vertices so.
    numbered: Vec<Option<NonZeroU32>>,
    others: FxHashMap<Name, u32>,
    edges: Vec<[u32; 2]>,
}

/// The place of a name in [`Graph::numbered`], if that is where it belongs.
fn small_number(name: &Name) -> Option<usize> {
    name.number().filter(|&number| number <= MAX_VERTICES as u64).map(|number| number as usize)
}

impl Graph {
    /// The name of each vertex.
    pub fn names(&self) -> &[Name] {
        &self.names
    }

    /// The edges, with any repeats but without loops.
    pub fn edges(&self) -> &[[u32; 2]] {
        &self.edges
    }

    /// The vertex with this name.
    #[inline]
    pub fn find(&self, name: &Name) -> Option<u32> {
        match small_number(name) {
            Some(number) => self.numbered.get(number)?.map(|next| next.get() - 1),
            None => self.others.get(name).copied(),
        }
    }

    /// The vertex with this name, which is added if it is new.
    #[inline]
    pub fn vertex(&mut self, name: Name) -> Result<u32, Invalid> {
        if let Some(vertex) = self.find(&name) {
            return Ok(vertex);
        }
        if self.names.len() == MAX_VERTICES {
            return Err(Invalid::past_limit("the number of vertices", MAX_VERTICES + 1, MAX_VERTICES));
        }
        let vertex = self.names.len() as u32;
        if let Some(number) = small_number(&name) {
            self.numbered.resize(self.numbered.len().max(number + 1), None);
            if let Some(place) = self.numbered.get_mut(number) {
                *place = NonZeroU32::new(vertex + 1);
            }
        } else {
            self.others.insert(name.clone(), vertex);
        }
        self.names.push(name);
        Ok(vertex)
    }

    /// Adds an edge between two vertices of this graph. A loop is no move, and is left out.
    #[inline]
    pub fn join(&mut self, one: u32, other: u32) -> Result<(), Invalid> {
        if self.edges.len() == MAX_EDGES {
            return Err(Invalid::past_limit("the number of edges", MAX_EDGES + 1, MAX_EDGES));
        }
        if one != other {
            self.edges.push([one, other]);
        }
        Ok(())
    }
}
