//! The formats of graph files, their names, and what tells each.

use std::str::FromStr;

use super::{adjacency, dot, gml, numbered};
use crate::{InputError, Source};

/// A way to write a graph down.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    /// Two names on each line.
    EdgeList,
    /// A row number, and then two names, on each line.
    IndexedList,
    /// The numbers of vertices and of edges, and then two numbers on each line.
    SizedList,
    /// A vertex and its neighbours on each line.
    AdjacencyList,
    /// A vertex and its degree on a line, and then a line for each neighbour.
    MultilineList,
    /// A square table, with or without labels.
    Matrix,
    /// `p edge N M`, and `e U V` for each edge.
    Dimacs,
    /// A sparse or dense matrix under a `%%MatrixMarket` banner.
    MatrixMarket,
    /// The sizes, and then the neighbours of vertex i on line i.
    Metis,
    /// `*Vertices` and `*Edges`.
    Pajek,
    /// `# vertex`, and then a line for each neighbour.
    Lgl,
    /// Graphviz's language.
    Dot,
    /// The Graph Modelling Language.
    Gml,
    /// GraphML.
    GraphMl,
    /// Gephi's XML.
    Gexf,
    /// JSON with `nodes`, and `edges` or `links`.
    NodeLink,
}

/// Each format with the word that `--format` takes, its name in a sentence, and the extensions that settle it.
const FORMATS: [(Format, &str, &str, &[&str]); 16] = [
    (Format::EdgeList, "edge-list", "an edge list", &["edgelist", "edges", "ncol"]),
    (Format::IndexedList, "indexed-list", "an edge list with numbered rows", &[]),
    (Format::SizedList, "sized-list", "an edge list under a line of sizes", &[]),
    (Format::AdjacencyList, "adjacency-list", "an adjacency list", &["adjlist"]),
    (Format::MultilineList, "multiline-list", "a multiline adjacency list", &[]),
    (Format::Matrix, "matrix", "an adjacency matrix", &["adjacency"]),
    (Format::Dimacs, "dimacs", "DIMACS", &[]),
    (Format::MatrixMarket, "matrix-market", "Matrix Market", &[]),
    (Format::Metis, "metis", "METIS", &["metis"]),
    (Format::Pajek, "pajek", "Pajek", &["pajek"]),
    (Format::Lgl, "lgl", "LGL", &["lgl"]),
    (Format::Dot, "dot", "DOT", &["dot", "gv"]),
    (Format::Gml, "gml", "GML", &["gml"]),
    (Format::GraphMl, "graphml", "GraphML", &["graphml"]),
    (Format::Gexf, "gexf", "GEXF", &["gexf"]),
    (Format::NodeLink, "node-link", "node-link JSON", &["json"]),
];

impl Format {
    /// The words that `--format` takes.
    pub fn words() -> impl Iterator<Item = &'static str> {
        FORMATS.into_iter().map(|(_, word, ..)| word)
    }

    pub(super) fn word(self) -> &'static str {
        FORMATS.iter().find(|(format, ..)| *format == self).map_or("", |&(_, word, ..)| word)
    }

    pub(super) fn name(self) -> &'static str {
        FORMATS.iter().find(|(format, ..)| *format == self).map_or("", |&(_, _, name, _)| name)
    }

    /// The format that a file's own opening words declare, or else its extension.
    pub(super) fn declared(source: &Source) -> Result<Option<Self>, InputError> {
        let extension = extension(source);
        let first = source.lines().map(|line| line.text).find(|line| !line.starts_with(['#', '%']));
        let first = first.unwrap_or_default();
        let opens =
            |word: &str| first.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word));
        let is_packed = matches!(&*extension, "g6" | "s6") || is_packed(source, first);
        if is_packed || opens("LEDA.GRAPH") {
            let name = if is_packed { "graph6 or sparse6" } else { "LEDA" };
            let error = source.error_at(first, format!("this looks like {name}, which is not read"));
            return Err(error.help("save the graph as GraphML, GML or an edge list"));
        }
        let is_xml = ["<?xml", "<!", "<graphml", "<gexf"].into_iter().any(opens);
        let is_json = first.starts_with('{') && source.text().contains("\"nodes\"");
        Ok(Some(if numbered::is_matrix_market(source) {
            Self::MatrixMarket
        } else if numbered::is_dimacs(source) {
            Self::Dimacs
        } else if dot::is_dot(source) {
            Self::Dot
        } else if is_xml {
            if source.text().contains("<gexf") { Self::Gexf } else { Self::GraphMl }
        } else if is_json {
            Self::NodeLink
        } else if opens("*vertices") || opens("*network") {
            Self::Pajek
        } else if gml::is_gml(source) {
            Self::Gml
        } else if is_multiline(source) {
            Self::MultilineList
        } else if source.lines().nth(1).is_some_and(|line| line.text.starts_with("# GMT ")) {
            // networkx dates its adjacency lists, and no other file.
            Self::AdjacencyList
        } else if adjacency::has_colons(source) {
            Self::AdjacencyList
        } else {
            let known = FORMATS.iter().find(|(.., extensions)| extensions.contains(&&*extension));
            return Ok(known.map(|&(format, ..)| format));
        }))
    }
}

pub(super) fn extension(source: &Source) -> String {
    source.name().rsplit_once('.').map_or(String::new(), |(_, extension)| extension.to_ascii_lowercase())
}

/// Whether a line is a whole graph in graph6 or sparse6.
fn is_packed(source: &Source, line: &str) -> bool {
    let is_code = |text: &str| text.bytes().all(|letter| (63..=126).contains(&letter));
    let size = line.bytes().next().map_or(0, |first| usize::from(first.saturating_sub(63)));
    let has_its_length = size > 4 && (size == 63 || line.len() == 1 + (size * (size - 1) / 2).div_ceil(6));
    let is_bare = line.strip_prefix(':').map_or(has_its_length && is_code(line), is_code);
    line.starts_with(">>graph6<<")
        || line.starts_with(">>sparse6<<")
        || (is_bare && source.lines().count() == 1)
}

/// Whether a line near the top is one name and its attributes.
fn is_multiline(source: &Source) -> bool {
    let mut lines = source.lines().filter(|line| !line.text.starts_with('#')).take(50);
    lines.any(|line| {
        let Some((name, rest)) = line.text.split_once(' ') else { return false };
        !name.contains([',', ';', '\t']) && (rest == "{}" || rest.starts_with("{'"))
    })
}

impl FromStr for Format {
    type Err = InputError;

    fn from_str(word: &str) -> Result<Self, InputError> {
        let known = FORMATS.iter().find(|(_, known, ..)| word.eq_ignore_ascii_case(known));
        known.map(|&(format, ..)| format).ok_or_else(|| {
            let words = Vec::from_iter(Self::words()).join(", ");
            InputError::new(format!("there is no format `{word}`")).help(format!("the formats are {words}"))
        })
    }
}
