//! Proofs that rest on the shape of the moves: a track, rigid pieces, a geometric series, a product.
//!
//! These are only guesses at the shape. The checker says which of them prove anything.

use std::collections::{BTreeMap, BTreeSet};

use crate::moves::model::Model;
use impasse_puzzle::moves::{Local, Operation, Proof, Rewrite, System};

/// The most tokens among which pieces are sought, and the most stickers on a piece.
const MOST_TOKENS: usize = 400;
const MOST_STICKERS: usize = 4;

/// The most values of an array that are tried as its empty cell.
const MOST_EMPTIES: usize = 64;

pub fn candidates(system: &System, model: &Model) -> Vec<Proof> {
    [tracks(system, model), twists(system), series(system), products(system)].concat()
}

/// Where moves redraw an unbounded board, each small ratio.
fn series(system: &System) -> Vec<Proof> {
    if system.rules.iter().any(|rule| matches!(rule.rewrite, Some(Rewrite::Plane(_)))) {
        (2..=4).map(|ratio| Proof::Series { ratio }).collect()
    } else {
        Vec::new()
    }
}

/// Where a move multiplies, each small way to make a number into a factor, the plainest first.
fn products(system: &System) -> Vec<Proof> {
    let mut locals = system.rules.iter().flat_map(|rule| &rule.guard.locals);
    let multiplies = locals.any(|local| matches!(local, Local::Result(Operation::Times, ..)));
    let exchanges = system.rules.iter().any(|rule| matches!(rule.rewrite, Some(Rewrite::Bag { .. })));
    if !multiplies || !exchanges || system.rules.len() > 64 {
        return Vec::new();
    }
    let all =
        (-12..=12).filter(|&times| times != 0).flat_map(|times| (-12..=12).map(move |plus| (times, plus)));
    let mut factors: Vec<(i64, i64)> = all.collect();
    factors.sort_by_key(|&(times, plus)| (times.abs() + plus.abs(), times < 0));
    factors.into_iter().map(|(times, plus)| Proof::Product { times, plus }).collect()
}

/// Each line or loop in the graph that joins the cells that one move changes.
fn tracks(system: &System, model: &Model) -> Vec<Proof> {
    let mut places: BTreeMap<u32, u32> = system.layers().flat_map(|layer| layer.cells().zip(0..)).collect();
    let mut empties = BTreeSet::from([None]);
    if places.is_empty()
        && let Some(array) = system.main_array()
    {
        places = array.cells().zip(0..).collect();
        empties = array.cells().map(|cell| Some(system.start[cell as usize])).collect();
    }
    let mut links: BTreeMap<u32, BTreeSet<u32>> = BTreeMap::new();
    for transition in &model.transitions {
        let touched: BTreeSet<u32> =
            transition.changes.iter().filter_map(|(cell, _)| places.get(cell).copied()).collect();
        for &place in &touched {
            links.entry(place).or_default().extend(touched.iter().filter(|&&other| other != place).take(3));
        }
    }
    if links.values().any(|next| next.len() > 2) {
        return Vec::new();
    }
    let mut tracks = Vec::new();
    while let Some((&first, next)) = links.iter().min_by_key(|(_, next)| next.len()) {
        let (closed, mut track, mut at) = (next.len() == 2, Vec::new(), Some(first));
        while let Some((place, next)) = at.and_then(|place| links.remove_entry(&place)) {
            track.push(place);
            at = next.into_iter().find(|other| links.contains_key(other));
        }
        tracks.push((track, closed));
    }
    let mut proofs = Vec::new();
    for (track, closed) in tracks.into_iter().take(16) {
        proofs.extend(empties.iter().take(MOST_EMPTIES).map(|&empty| Proof::Order {
            track: track.clone(),
            closed,
            empty,
        }));
    }
    proofs
}

/// Each way to group the places that one place can reach into small blocks that the moves keep whole.
fn twists(system: &System) -> Vec<Proof> {
    let places = system.cells.len() as u32;
    let rules = system.rules.iter().map(|rule| system.permutation(rule));
    let is_small = system.cells.len() <= MOST_TOKENS && system.rules.len() <= 64;
    let Some(rules) = is_small.then(|| rules.collect::<Option<Vec<_>>>()).flatten() else {
        return Vec::new();
    };
    let (mut proofs, mut met) = (Vec::new(), BTreeSet::new());
    for first in 0..places {
        if met.contains(&first) {
            continue;
        }
        let orbit: Vec<u32> = images(vec![first], &rules).unwrap_or_default().concat();
        met.extend(orbit.iter().copied());
        for &second in orbit.iter().skip(1) {
            // A rearrangement that takes the first sticker to the second takes the second to the third.
            let mut piece = vec![first, second];
            let pairs = pairs([first, second], &rules);
            while let Some(&[_, next]) =
                pairs.iter().find(|pair| Some(&pair[0]) == piece.last() && !piece.contains(&pair[1]))
            {
                piece.push(next);
            }
            proofs.extend(
                (piece.len() <= MOST_STICKERS)
                    .then(|| images(piece, &rules))
                    .flatten()
                    .map(|pieces| Proof::Twist { pieces }),
            );
        }
    }
    proofs
}

/// Some of the pairs of places that the rules take a pair to: all, where it is part of a small piece.
fn pairs(pair: [u32; 2], rules: &[Vec<u32>]) -> Vec<[u32; 2]> {
    let (mut pairs, mut next) = (indexmap::IndexSet::from([pair]), 0);
    while pairs.len() <= MOST_TOKENS
        && let Some(&pair) = pairs.get_index(next)
    {
        pairs.extend(rules.iter().map(|rule| pair.map(|place| rule[place as usize])));
        next += 1;
    }
    pairs.into_iter().collect()
}

/// The images of a piece under the rules, unless two of them share only some places.
fn images(piece: Vec<u32>, rules: &[Vec<u32>]) -> Option<Vec<Vec<u32>>> {
    let mut owner: BTreeMap<u32, usize> = piece.iter().map(|&place| (place, 0)).collect();
    let (mut pieces, mut next) = (vec![piece], 0);
    while next < pieces.len() {
        for rule in rules {
            let image: Vec<u32> = pieces[next].iter().map(|&place| rule[place as usize]).collect();
            let known = owner.get(&image[0]).copied();
            if image.iter().any(|place| owner.get(place).copied() != known) {
                return None;
            }
            if known.is_none() {
                owner.extend(image.iter().map(|&place| (place, pieces.len())));
                pieces.push(image);
            }
        }
        next += 1;
    }
    Some(pieces)
}
