//! What an edge list, once read, shows may have been meant otherwise.

use impasse_puzzle::game::{Graph, Name};

use super::super::{Format, Reading, ambiguous, directed, names};
use super::HOW_TO_LIST;
use crate::{InputError, Line, Source};

/// The degree of each vertex, as far as 255.
fn degrees(graph: &Graph) -> Vec<u8> {
    let mut degrees = vec![0_u8; graph.names().len()];
    for &end in graph.edges().as_flattened() {
        degrees.get_mut(end as usize).into_iter().for_each(|degree| *degree = degree.saturating_add(1));
    }
    degrees
}

/// Refuses or remarks on the names that stand alone on a line and have no edge.
pub(super) fn lone_names(
    source: &Source,
    lone: &[(&str, u32)],
    reading: &mut Reading,
) -> Result<(), InputError> {
    if lone.is_empty() {
        return Ok(());
    }
    let degrees = degrees(&reading.graph);
    let isolated = lone.iter().filter(|&&(_, at)| degrees.get(at as usize) == Some(&0));
    let isolated: Vec<&str> = isolated.map(|&(place, _)| place).collect();
    for &place in isolated.iter().filter(|place| !place.starts_with('"')) {
        if place.contains("->") || place.contains('→') {
            return Err(directed(source, place, "this is an arrow"));
        }
        if place.contains([' ', '\t', ',', ';', '|'])
            || (reading.graph.edges().is_empty() && place.contains(['-', ':']))
        {
            let message =
                "this line is not parted into two names; it could be a title, an edge or one vertex";
            return Err(source.error_at(place, message).help(HOW_TO_LIST));
        }
    }
    reading.notes.extend(match isolated.as_slice() {
        [] => None,
        [name] => Some(format!("`{name}` stands alone on its line, and was read as a vertex with no edges.")),
        [name, ..] => {
            Some(format!("Names alone on a line, such as `{name}`, were read as vertices with no edges."))
        }
    });
    Ok(())
}

/// Takes `2.0` for `2` in a file of whole numbers. In any other file, the two side by side are a doubt.
pub(super) fn spellings(source: &Source, reading: &mut Reading) -> Result<Option<InputError>, InputError> {
    let graph = &reading.graph;
    let Some(example) = graph.names().iter().find(|name| names::whole_number(name).is_some()) else {
        return Ok(None);
    };
    let is_integer = |name: &Name| name.number().is_some() || name.to_string().parse::<i64>().is_ok();
    if graph.names().iter().all(|name| is_integer(name) || names::whole_number(name).is_some()) {
        if graph.names().iter().any(is_integer) || example.to_string().contains('e') {
            reading.notes.push(format!("Names such as `{example}` were read as whole numbers."));
            let whole =
                graph.names().iter().map(|name| names::whole_number(name).unwrap_or_else(|| name.clone()));
            reading.graph = names::renamed(graph, whole)?;
        }
        return Ok(None);
    }
    Ok(graph.names().iter().find_map(|name| {
        let whole = names::whole_number(name).filter(|whole| graph.find(whole).is_some())?;
        let error = source.error(format!("`{whole}` and `{name}` could be one vertex or two"));
        Some(error.help("spell them alike, or keep them apart with --format edge-list"))
    }))
}

/// The doubt, or else any remark, on a first line that was read as an edge and could be sizes or a header.
pub(super) fn first_line(
    source: &Source,
    line: &Line<'_>,
    lines: usize,
    reading: &mut Reading,
) -> Option<InputError> {
    let graph = &reading.graph;
    let mut words =
        line.text.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty()).map(str::parse::<u64>);
    if let [Some(Ok(size)), Some(Ok(edges @ 1..)), None] = [words.next(), words.next(), words.next()]
        && edges == lines as u64 - 1
    {
        let number = |&end: &u32| graph.names().get(end as usize).and_then(Name::number);
        let later = graph.edges().get(usize::from(size != edges)..).unwrap_or_default().as_flattened();
        let all_within = |first: u64| {
            later.iter().all(|end| number(end).is_some_and(|at| at >= first && at - first < size))
        };
        if all_within(0) || all_within(1) {
            let help = "say which, with --format edge-list or --format sized-list; or give --header to pass over line 1";
            return Some(ambiguous(source, Format::SizedList).help(help));
        }
    }
    if line.text == "0,1" {
        let note =
            "was read as an edge; if it is the header that pandas gives unnamed columns, give --header";
        reading.notes.push(format!("Line {} (`0,1`) {note}.", line.number));
    }
    let ([one, other, names @ ..], [[0, 1], rest @ ..]) = (graph.names(), graph.edges()) else { return None };
    if names.is_empty() || one.number().is_some() || rest.as_flattened().iter().any(|&end| end < 2) {
        return None;
    }
    if other.number().is_none() && names.iter().all(|name| name.number().is_some()) {
        let error = source.error_at(line.text, "this line could be a header or an edge");
        return Some(error.help("give --header if it is a header, or --format edge-list if it is an edge"));
    }
    if one.to_string().chars().count() > 2 || names.last().and_then(Name::number).is_some() {
        let number = line.number;
        let note = format!(
            "Line {number} was read as an edge from {one} to {other}; if it is a header, give --header."
        );
        reading.notes.push(note);
    }
    None
}
