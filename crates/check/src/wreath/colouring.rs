//! A colouring: its shape, its counts and its triangles.
//!
//! With splits the check is linear in the edges. Take the smallest block that holds a triangle. If
//! two of its corners share a part, the two edges to the third corner have one colour. If not, all
//! three edges run between parts, where there are only two colours.

use impasse_puzzle::wreath::{Colour, Split};

use super::three_coloured_triangle;
use crate::Rejection;

pub(super) fn verify(
    n: u64,
    counts: &[u64],
    rows: &[Vec<Colour>],
    splits: Option<&[Split]>,
) -> Result<(), Rejection> {
    let n = n as usize;
    // The last vertex has no later one, so its empty row may be left out.
    require!(rows.len() == n - 1 || rows.len() == n, "the number of rows is {}, not {}", rows.len(), n - 1);
    let mut used = vec![0u64; counts.len()];
    for (vertex, row) in rows.iter().enumerate() {
        let later = n - 1 - vertex;
        require!(row.len() == later, "the length of row {vertex} is {}, not {later}", row.len());
        for run in row.chunk_by(|a, b| a == b) {
            let colour = run.first().copied().unwrap_or_default();
            let unknown = || Rejection::new(format!("row {vertex} has colour {colour}, which has no count"));
            *used.get_mut(usize::from(colour)).ok_or_else(unknown)? += run.len() as u64;
        }
    }
    for (colour, (used, count)) in used.iter().zip(counts).enumerate() {
        require!(used == count, "the number of edges of colour {colour} is {used}, not {count}");
    }
    match splits {
        Some(splits) => structure(n, rows, splits),
        None => three_coloured_triangle(rows).map_or(Ok(()), |[a, b, c]| {
            Err(Rejection::new(format!("the triangle {a}, {b}, {c} (counting from 0) has three colours")))
        }),
    }
}

fn structure(n: usize, rows: &[Vec<Colour>], splits: &[Split]) -> Result<(), Rejection> {
    let mut waiting = Vec::from_iter((n > 1).then_some(0..n));
    for (number, Split { first, parts, colours }) in splits.iter().enumerate() {
        let block =
            waiting.pop().ok_or_else(|| Rejection::new(format!("split {number} has no block left")))?;
        let size: u128 = parts.iter().copied().map(u128::from).sum();
        require!(
            *first as usize == block.start && size == block.len() as u128,
            "split {number} must cover the {} vertices from {}",
            block.len(),
            block.start
        );
        require!(
            parts.len() >= 2 && !parts.contains(&0),
            "split {number} needs two or more parts, none empty"
        );
        require!(colours.len() <= 2, "split {number} has more than two colours");
        let mut end = block.start;
        let mut next = |&size: &u32| {
            end += size as usize;
            end - size as usize..end
        };
        let parts: Vec<_> = parts.iter().map(&mut next).collect();
        for (place, part) in parts.iter().enumerate() {
            for later in parts.iter().skip(place + 1) {
                let edges =
                    |vertex: usize| rows.get(vertex)?.get(later.start - vertex - 1..later.end - vertex - 1);
                let colour =
                    edges(part.start).and_then(<[_]>::first).filter(|colour| colours.contains(colour));
                let uniform = |edges: &[Colour]| edges.iter().all(|edge| Some(edge) == colour);
                require!(
                    part.clone().all(|vertex| edges(vertex).is_some_and(uniform)),
                    "the parts at {} and {} are not joined in just one of the colours of split {number}",
                    part.start,
                    later.start
                );
            }
        }
        waiting.extend(parts.into_iter().rev().filter(|part| part.len() > 1));
    }
    waiting
        .pop()
        .map_or(Ok(()), |block| Err(Rejection::new(format!("the block at {} is never split", block.start))))
}
