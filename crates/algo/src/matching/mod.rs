//! Maximum matching in any undirected graph, bipartite or not.
//!
//! A greedy pass that takes forced pairs first finds nearly all of the matching, and Edmonds'
//! search, grown from every unmatched vertex at once, finds the rest. The search ends with the
//! Gallai-Edmonds decomposition, which says of each vertex whether some maximum matching misses it.
//! Nothing recurses, and the memory is about 8 bytes for each edge and 32 for each vertex.
//!
//! ```
//! use impasse_algo::Budget;
//! use impasse_algo::matching::{Class, Graph};
//!
//! // A triangle 0, 1, 2 and a path 3, 4, 5.
//! let graph = Graph::from_edges(6, [[0, 1], [1, 2], [2, 0], [3, 4], [4, 5]]);
//! let matching = graph.maximum_matching(&Budget::default())?;
//! assert_eq!(matching.size(), 2);
//! assert!(matches!(matching.mate(4), Some(3 | 5)));
//! assert_eq!(matching.class(0), Class::Missable);
//! assert_eq!(matching.class(4), Class::Barrier);
//! # Ok::<(), impasse_algo::Stopped>(())
//! ```

mod forest;
mod graph;
mod greedy;

pub use graph::{Edges, Graph};

use crate::{Budget, Stopped};

/// Stands for no vertex.
const NONE: u32 = u32::MAX;
/// How many vertices are fetched into the cache together.
const BATCH: usize = 64;

/// The part of the Gallai-Edmonds decomposition that a vertex is in. It depends on the graph alone.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Class {
    /// Some maximum matching misses it.
    Missable,
    /// It is not missable, but a neighbour is.
    ///
    /// These vertices prove the matching maximum (Tutte-Berge): without them the graph has as many
    /// components of odd size as there are unmatched vertices and barrier vertices together.
    Barrier,
    /// Neither it nor any neighbour is missable.
    Covered,
}

/// A maximum matching of a [`Graph`].
#[derive(Debug, Clone)]
pub struct Matching {
    mates: Vec<u32>,
    classes: Vec<Class>,
    routes: Vec<forest::Route>,
}

impl Graph {
    /// A maximum matching, always the same one for the same edges in the same order.
    ///
    /// It takes O(vertices x edges) steps at worst, and a few passes over the edges in practice.
    ///
    /// # Errors
    ///
    /// If the budget runs out.
    pub fn maximum_matching(&self, budget: &Budget) -> Result<Matching, Stopped> {
        let mut meter = budget.meter("matching");
        let mates = greedy::matching(self, &mut meter)?;
        forest::complete(self, mates, &mut meter)
    }

    /// A maximum matching grown from `pairs`, which are edges with no end in common. Where that takes
    /// more than a pass over the graph, it is that of [`Self::maximum_matching`].
    #[doc(hidden)]
    pub fn maximum_matching_from(
        &self,
        pairs: impl Iterator<Item = [u32; 2]>,
        budget: &Budget,
    ) -> Result<Matching, Stopped> {
        let mut mates = vec![NONE; self.vertices() as usize];
        pairs.for_each(|[one, other]| (mates[one as usize], mates[other as usize]) = (other, one));
        let mut meter = budget.meter("matching").limited(4 * u64::from(self.vertices()));
        forest::complete(self, mates, &mut meter).or_else(|Stopped| self.maximum_matching(budget))
    }
}

impl Matching {
    /// The vertex paired with this one, if any.
    ///
    /// # Panics
    ///
    /// If the graph has no such vertex, as do [`Self::class`] and [`Self::pairs_missing`].
    #[inline]
    pub fn mate(&self, vertex: u32) -> Option<u32> {
        Some(self.mates[vertex as usize]).filter(|&mate| mate != NONE)
    }

    /// The number of pairs, counted in one pass over the vertices.
    pub fn size(&self) -> usize {
        self.pairs().count()
    }

    /// The pairs in order, each with its smaller vertex first.
    pub fn pairs(&self) -> impl Iterator<Item = [u32; 2]> + '_ {
        pairs_of(self.mates.iter().copied())
    }

    /// Where a vertex stands in the Gallai-Edmonds decomposition.
    #[inline]
    pub fn class(&self, vertex: u32) -> Class {
        self.classes[vertex as usize]
    }

    /// The pairs of a maximum matching that misses `vertex`, if there is one, in linear time.
    pub fn pairs_missing(&self, vertex: u32) -> Option<impl Iterator<Item = [u32; 2]> + use<>> {
        (self.class(vertex) == Class::Missable).then(|| {
            let mut mates = self.mates.clone();
            forest::rematch(&mut mates, &self.routes, vertex, NONE);
            pairs_of(mates.into_iter())
        })
    }
}

fn pairs_of(mates: impl Iterator<Item = u32>) -> impl Iterator<Item = [u32; 2]> {
    (0..).zip(mates).filter(|&(vertex, mate)| vertex < mate && mate != NONE).map(Into::into)
}

#[cfg(test)]
mod tests;
