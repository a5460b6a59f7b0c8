//! Karp and Sipser's greedy matching, with a least-degree choice.
//!
//! A vertex with one free neighbour loses nothing by taking it. Where there is none, a vertex with
//! few free neighbours takes the one that has fewest. The latest such vertex goes first, so that the
//! matched region grows in one piece however the vertices are numbered. It costs one pass over the
//! edges, and claims only to be a matching.

use super::{Graph, NONE};
use crate::{Meter, Stopped};

/// A vertex waits its turn by degree once it has at most this many free neighbours.
const FEW: usize = 4;

/// The mate of each vertex in a large matching.
pub(super) fn matching(graph: &Graph, meter: &mut Meter<'_>) -> Result<Vec<u32>, Stopped> {
    let mut mates = vec![NONE; graph.vertices() as usize];
    // The number of free neighbours of a free vertex, and 0 for a matched one.
    let mut degrees: Vec<u32> = (0..graph.vertices()).map(|at| graph.neighbours(at).len() as u32).collect();
    let mut waiting: [Vec<u32>; FEW] = Default::default();
    for (vertex, &degree) in degrees.iter().enumerate().rev() {
        if let Some(stack) = waiting.get_mut((degree as usize).wrapping_sub(1)) {
            stack.push(vertex as u32);
        }
    }
    let mut others = 0..graph.vertices();
    while let Some(vertex) = waiting.iter_mut().find_map(Vec::pop).or_else(|| others.next()) {
        if degrees[vertex as usize] == 0 {
            continue;
        }
        let by_degree = |&&neighbour: &&u32| degrees[neighbour as usize].wrapping_sub(1);
        let mate = *graph.neighbours(vertex).iter().min_by_key(by_degree).expect("its degree is not 0");
        (mates[vertex as usize], mates[mate as usize]) = (mate, vertex);
        for end in [vertex, mate] {
            let had_others = std::mem::take(&mut degrees[end as usize]) > 1;
            if !had_others {
                continue;
            }
            meter.spend(graph.neighbours(end).len() as u64)?;
            for &neighbour in graph.neighbours(end) {
                let degree = &mut degrees[neighbour as usize];
                if *degree == 0 || neighbour == mate {
                    continue;
                }
                *degree -= 1;
                if let Some(stack) = waiting.get_mut((*degree as usize).wrapping_sub(1)) {
                    stack.push(neighbour);
                }
            }
        }
    }
    Ok(mates)
}
