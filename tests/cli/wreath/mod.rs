//! `impasse wreath`, as a user runs it.

mod command;
mod forged;
mod solving;

use std::collections::BTreeSet;

use impasse::{Answer, Options, Wreath};

fn solve(n: u64, counts: &[u64]) -> Answer {
    Wreath::new(n).unwrap().counts(counts.to_vec()).unwrap().solve(&Options::default()).unwrap()
}

/// The positive counts, largest first.
fn sequence(counts: &[u64]) -> Vec<u64> {
    let mut counts: Vec<u64> = counts.iter().copied().filter(|&count| count > 0).collect();
    counts.sort_unstable_by(|a, b| b.cmp(a));
    counts
}

/// Every way to write `sum` with parts of at most `most`, largest first.
fn partitions(sum: u64, most: u64) -> Vec<Vec<u64>> {
    let with =
        |first| partitions(sum - first, first).into_iter().map(move |rest| [vec![first], rest].concat());
    if sum == 0 { vec![Vec::new()] } else { (1..=most.min(sum)).flat_map(with).collect() }
}

/// The sequence of every colouring with no triangle in three colours, found edge by edge.
fn enumerated(n: usize) -> BTreeSet<Vec<u64>> {
    fn extend(
        edges: &[(usize, usize)],
        table: &mut [[usize; 6]; 6],
        counts: &mut [u64; 16],
        found: &mut BTreeSet<Vec<u64>>,
    ) {
        let Some((&(b, c), rest)) = edges.split_first() else {
            found.insert(sequence(counts));
            return;
        };
        for colour in 0..=counts.iter().filter(|&&count| count > 0).count() {
            if (0..b).all(|a| table[a][b] == table[a][c] || [table[a][b], table[a][c]].contains(&colour)) {
                table[b][c] = colour;
                counts[colour] += 1;
                extend(rest, table, counts, found);
                counts[colour] -= 1;
            }
        }
    }
    let edges: Vec<_> = (0..n).flat_map(|c| (0..c).map(move |b| (b, c))).collect();
    let mut found = BTreeSet::new();
    extend(&edges, &mut [[0; 6]; 6], &mut [0; 16], &mut found);
    found
}
