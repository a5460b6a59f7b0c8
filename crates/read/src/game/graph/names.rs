//! The names of vertices: changing them, and finding two that may be meant as one.

use impasse_puzzle::game::{Graph, Name};
use rustc_hash::FxHashMap;

use crate::{InputError, Source};

/// The graph with a new name for each vertex. Vertices that get one name become one.
pub(super) fn renamed(graph: &Graph, names: impl Iterator<Item = Name>) -> Result<Graph, InputError> {
    let mut new = Graph::default();
    let vertices: Vec<u32> = names.map(|name| new.vertex(name)).collect::<Result<_, _>>()?;
    for edge in graph.edges() {
        if let [Some(&one), Some(&other)] = edge.map(|end| vertices.get(end as usize)) {
            new.join(one, other)?;
        }
    }
    Ok(new)
}

/// Says that an arc lacks its reverse.
pub(super) fn one_way(graph: &Graph, arc: [u32; 2]) -> String {
    let [from, to] = arc.map(|end| graph.names().get(end as usize).map_or(String::new(), Name::to_string));
    format!("{from} leads to {to} but not back")
}

/// The whole number that a name spells with a point, as pandas and numpy write one: `2.0` or `2.00e+00`.
pub(super) fn whole_number(name: &Name) -> Option<Name> {
    /// Up to here a float holds every whole number.
    const EXACT: f64 = 9e15;
    let text = name.number().is_none().then(|| name.to_string())?;
    let value: f64 = text.parse().ok()?;
    let is_whole = text.contains('.') && value.fract() == 0.0 && value.abs() < EXACT;
    is_whole.then(|| Name::from(&*(value as i64).to_string()))
}

/// Two names that differ only in case, width, the encoding of an accent or a closing full stop.
pub(super) fn look_alikes(names: &[Name]) -> Option<[&Name; 2]> {
    const COMPARED: usize = 50_000;
    const ACCENTED: char = '\u{fffd}';
    if names.iter().all(|name| name.number().is_some()) {
        return None;
    }
    let mut seen = FxHashMap::default();
    names.iter().take(COMPARED).find_map(|name| {
        let mut outline = String::new();
        for letter in Source::new("", name.to_string()).plain().text().trim_end_matches('.').chars() {
            match letter {
                '\u{300}'..='\u{36f}' => {
                    outline.pop();
                    outline.push(ACCENTED);
                }
                '\u{c0}'..='\u{24f}' => outline.push(ACCENTED),
                _ => outline.extend(letter.to_lowercase()),
            }
        }
        Some([seen.insert(outline, name)?, name])
    })
}
