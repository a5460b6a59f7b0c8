//! Reading a graph file. Its format is the one that the user, the file or its extension declares. A bare
//! table is tried in each format that it could be, and is refused if two of them fit.

mod adjacency;
mod builder;
mod dot;
mod format;
mod gml;
mod list;
mod matrix;
mod metis;
mod names;
mod node_link;
mod numbered;
mod pajek;
mod rows;
mod xml;

use impasse_puzzle::game::Graph;

use crate::{InputError, Source, count};
pub use format::Format;

/// A graph as it was read.
#[derive(Debug, Default)]
pub struct Reading {
    /// The graph.
    pub graph: Graph,
    /// Sentences on how it was read, and on what was passed over.
    pub notes: Vec<String>,
}

impl From<Graph> for Reading {
    fn from(graph: Graph) -> Self {
        Self { graph, notes: Vec::new() }
    }
}

/// Reads a graph, in `format` if that is given.
///
/// With `header`, the first line of an edge list is a header whatever it says.
pub fn read_graph(source: &Source, format: Option<Format>, header: bool) -> Result<Reading, InputError> {
    let format = if format.is_some() { format } else { Format::declared(source)? };
    let (format, mut reading) = match format {
        Some(format) => (format, read_as(format, source, header)?),
        None => read_table(source, header)?,
    };
    if reading.graph.names().is_empty() {
        return Err(source.error("there is no graph here").help("give an edge on each line, such as `a b`"));
    }
    reading.notes.splice(..0, source.how_read(format_args!("{}, {}", format.name(), sizes(&reading.graph))));
    Ok(reading)
}

fn read_as(format: Format, source: &Source, header: bool) -> Result<Reading, InputError> {
    match format {
        Format::EdgeList => Ok(list::read(source, header, false)?.reading),
        Format::IndexedList => Ok(list::read(source, header, true)?.reading),
        Format::SizedList => numbered::sized_list(source),
        Format::AdjacencyList => adjacency::list(source),
        Format::MultilineList => adjacency::multiline(source),
        Format::Lgl => adjacency::lgl(source),
        Format::Matrix => matrix::read(source),
        Format::Dimacs => numbered::dimacs(source),
        Format::MatrixMarket => numbered::matrix_market(source),
        Format::Metis => metis::read(source),
        Format::Pajek => pajek::read(source),
        Format::Dot => dot::read(source),
        Format::Gml => gml::read(source),
        Format::GraphMl | Format::Gexf => xml::read(source),
        Format::NodeLink => node_link::read(source),
    }
}

/// Reads a table that does not say what it is.
fn read_table(source: &Source, header: bool) -> Result<(Format, Reading), InputError> {
    let read = |format| Ok((format, read_as(format, source, header)?));
    let matrix = matrix::fit(source);
    if matrix == matrix::Fit::Certain {
        return read(Format::Matrix);
    }
    let is_metis = !header && metis::fits(source);
    if is_metis && format::extension(source) == "graph" {
        return read(Format::Metis);
    }
    let listed = list::read(source, header, false);
    let has_only_pairs = listed.as_ref().is_ok_and(|listed| listed.has_only_pairs);
    let rival = if matrix == matrix::Fit::Possible {
        Some(Format::Matrix)
    } else if is_metis {
        Some(Format::Metis)
    } else if !header && adjacency::is_lgl(source) {
        Some(Format::Lgl)
    } else if !header && !has_only_pairs && adjacency::is_list(source) {
        Some(Format::AdjacencyList)
    } else {
        None
    };
    match (listed, rival) {
        (Err(_), Some(rival)) => read(rival),
        (Err(error), None) => Err(error),
        (Ok(_), Some(rival)) => Err(ambiguous(source, rival)),
        (Ok(list::Listed { doubt: Some(doubt), .. }), None) => Err(doubt),
        (Ok(listed), None) => Ok((Format::EdgeList, listed.reading)),
    }
}

/// The refusal of a file that is a good edge list, and also good in another format.
fn ambiguous(source: &Source, rival: Format) -> InputError {
    source
        .error(format!("this could be an edge list or {}, which give different graphs", rival.name()))
        .help(format!("say which, with --format edge-list or --format {}", rival.word()))
}

/// The numbers of vertices and edges. An edge that is listed twice counts once, unless the graph is large.
fn sizes(graph: &Graph) -> String {
    const MOST_SORTED: usize = 200_000;
    let vertices = match graph.names().len() {
        1 => "1 vertex".to_owned(),
        many => format!("{many} vertices"),
    };
    if graph.edges().len() > MOST_SORTED {
        return format!("{vertices}, {} edges with any repeats", graph.edges().len());
    }
    let mut edges =
        Vec::from_iter(graph.edges().iter().map(|&[one, other]| [one.min(other), one.max(other)]));
    edges.sort_unstable();
    edges.dedup();
    format!("{vertices}, {}", count(edges.len(), "edge"))
}

/// The refusal of a directed graph, where `sign` at `place` shows it to be one.
fn directed(source: &Source, place: &str, sign: &str) -> InputError {
    let message = format!(
        "{sign}, so the graph is directed; the theorem that a maximum matching decides the game \
         does not hold on a directed graph"
    );
    source.error_at(place, message).help("if every move can be made both ways, give the graph as undirected")
}
