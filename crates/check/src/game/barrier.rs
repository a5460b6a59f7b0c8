//! A maximum matching of the unvisited vertices, with a Tutte-Berge barrier.
//!
//! Without the barrier the graph falls into components. One of odd size has a vertex that is
//! unmatched or matched into the barrier, so every matching misses at least as many vertices as
//! there are odd components less barrier vertices. A matching that misses no more is maximum, and
//! then every maximum matching covers the barrier and the even components. A move wins exactly if
//! some maximum matching misses it. The check reads each edge once.

use impasse_puzzle::game::{Arena, Name, Position, Vertex};

use super::{Shown, find};
use crate::Rejection;

/// What is known of one place.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    /// It is no vertex, or has been played.
    Gone,
    Barrier,
    /// It is in one of the components.
    Inner,
}

/// Disjoint sets of places. Each has a link towards its root, and a root has its set's size, negated.
struct Components(Vec<i32>);

impl Components {
    /// The root and the size of the set that a place is in.
    fn find(&self, mut place: usize) -> (usize, i32) {
        loop {
            match self.0.get(place).copied().unwrap_or(-1) {
                link @ 0.. => place = link as usize,
                size => return (place, -size),
            }
        }
    }

    /// Hangs the smaller set on the larger, so that no path to a root is longer than 25 links.
    fn merge(&mut self, one: usize, other: usize) {
        let [(one, one_size), (other, other_size)] = [self.find(one), self.find(other)];
        let roots = if one_size < other_size { [one, other] } else { [other, one] };
        if let Ok([small, large]) = self.0.get_disjoint_mut(roots) {
            [*small, *large] = [roots[1] as i32, -(one_size + other_size)];
        }
    }
}

pub(super) fn verify(
    arena: &Arena,
    position: &Position<'_>,
    opening: Option<Vertex>,
    pairs: &[[Name; 2]],
    barrier: &[Name],
) -> Result<Shown, Rejection> {
    let places = arena.places().map_err(|error| Rejection::new(error.message))? as usize;
    let roles = roles(arena, position, places, barrier)?;
    let role = |place: usize| roles.get(place).copied().unwrap_or(Role::Gone);

    let mut mates: Vec<Option<u32>> = vec![None; places];
    for [one, other] in pairs {
        let ends = [find(arena, one)?, find(arena, other)?];
        for (name, end, mate) in [(one, ends[0], ends[1]), (other, ends[1], ends[0])] {
            require!(role(end.index()) != Role::Gone, "{name} is in a pair, but has been played already");
            require!(Some(end) != opening, "the opening {name} is in a pair");
            let earlier = mates.get_mut(end.index()).and_then(|place| place.replace(mate.0 as u32));
            require!(earlier.is_none(), "{name} is in the pairs twice");
        }
    }

    let mut components = Components(vec![-1; places]);
    let mut joined = vec![false; places];
    arena.for_each_edge(|one, other| {
        let ends = [one as usize, other as usize];
        if mates.get(ends[0]) == Some(&Some(other))
            && let Ok([one, other]) = joined.get_disjoint_mut(ends)
        {
            [*one, *other] = [true; 2];
        }
        if role(ends[0]) == Role::Inner && role(ends[1]) == Role::Inner {
            components.merge(ends[0], ends[1]);
        }
    });
    for ((place, mate), joined) in (0_u32..).zip(&mates).zip(joined) {
        if !joined && let Some(mate) = *mate {
            let [one, other] = [place, mate].map(|end| arena.name(end.into()));
            return Err(Rejection::new(format!("{one} and {other} are a pair, but no move joins them")));
        }
    }

    let unmatched = roles.iter().filter(|&&role| role != Role::Gone).count() - 2 * pairs.len();
    let is_odd_root = |&(&role, &link): &(&Role, &i32)| role == Role::Inner && link < 0 && link % 2 != 0;
    let odd = roles.iter().zip(&components.0).filter(is_odd_root).count();
    require!(
        odd == unmatched + barrier.len(),
        "the barrier does not show that the matching is maximum: its {} vertices leave {odd} odd \
         components, and {unmatched} vertices are unmatched",
        barrier.len()
    );

    let legal = position.moves();
    let mut shown = Shown::default();
    for &vertex in &legal {
        if role(vertex.index()) == Role::Barrier || components.find(vertex.index()).1 % 2 == 0 {
            shown.losing.push(vertex);
            continue;
        }
        require!(
            opening.is_some(),
            "the move {} is in an odd component, so the barrier does not show that it loses",
            arena.name(vertex)
        );
        if mates.get(vertex.index()) == Some(&None) {
            shown.winning.push(vertex);
        }
    }
    Ok(Shown { legal: Some(legal), ..shown })
}

fn roles(
    arena: &Arena,
    position: &Position<'_>,
    places: usize,
    barrier: &[Name],
) -> Result<Vec<Role>, Rejection> {
    let mut roles = vec![Role::Gone; places];
    let mut assign =
        |vertex: Vertex, role| roles.get_mut(vertex.index()).map(|old| std::mem::replace(old, role));
    for vertex in arena.vertices().filter(|&vertex| !position.is_visited(vertex)) {
        assign(vertex, Role::Inner);
    }
    for name in barrier {
        let earlier = assign(find(arena, name)?, Role::Barrier);
        require!(earlier == Some(Role::Inner), "{name} is in the barrier twice, or has been played already");
    }
    Ok(roles)
}
