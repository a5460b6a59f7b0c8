//! Reading a graph file, whose format is told from its content.

mod dot;
mod list;
mod numbered;

use impasse_puzzle::game::{Graph, Name};

use crate::{InputError, Source};

/// A graph as it was read.
#[derive(Debug, Default)]
pub struct Reading {
    /// The graph.
    pub graph: Graph,
    /// Sentences on what was passed over or could have been meant otherwise.
    pub notes: Vec<String>,
}

/// Reads an edge list, CSV, TSV, DIMACS, Matrix Market or DOT.
///
/// With `header`, the first line of an edge list is a header whatever it says.
pub fn read_graph(source: &Source, header: bool) -> Result<Reading, InputError> {
    let reading = if numbered::is_matrix_market(source) {
        numbered::matrix_market(source)?
    } else if numbered::is_dimacs(source) {
        numbered::dimacs(source)?
    } else if dot::is_dot(source) {
        dot::read(source)?
    } else {
        list::read(source, header)?
    };
    if reading.graph.names().is_empty() {
        return Err(source.error("there is no graph here").help("give an edge on each line, such as `a b`"));
    }
    Ok(reading)
}

/// The refusal of a directed graph, where `sign` at `place` shows it to be one.
fn directed(source: &Source, place: &str, sign: &str) -> InputError {
    let message = format!(
        "{sign}, so the graph is directed; the theorem that a maximum matching decides the game \
         does not hold on a directed graph"
    );
    source.error_at(place, message).help("if every move can be made both ways, give the graph as undirected")
}

/// Adds edges by the names of their ends, and leaves `edges` empty.
///
/// Names that are looked up together wait for memory together, which is several times quicker.
fn join_all(graph: &mut Graph, edges: &mut Vec<[Name; 2]>) -> Result<(), InputError> {
    let known: Vec<[Option<u32>; 2]> =
        edges.iter().map(|ends| ends.each_ref().map(|end| graph.find(end))).collect();
    for ([one, other], known) in edges.drain(..).zip(known) {
        let one = known[0].map_or_else(|| graph.vertex(one), Ok)?;
        let other = known[1].map_or_else(|| graph.vertex(other), Ok)?;
        graph.join(one, other)?;
    }
    Ok(())
}
