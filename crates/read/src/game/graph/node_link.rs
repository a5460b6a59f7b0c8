//! Node-link JSON, as networkx and D3 write it.

use serde::Deserialize;
use serde_json::value::RawValue;

use super::Reading;
use super::builder::Builder;
use crate::{InputError, Source};

#[derive(Deserialize)]
struct Document<'a> {
    #[serde(default)]
    directed: bool,
    #[serde(borrow)]
    nodes: Vec<Node<'a>>,
    #[serde(borrow, alias = "links")]
    edges: Vec<Edge<'a>>,
}

#[derive(Deserialize)]
struct Node<'a> {
    #[serde(borrow)]
    id: &'a RawValue,
}

#[derive(Deserialize)]
struct Edge<'a> {
    #[serde(borrow)]
    source: &'a RawValue,
    #[serde(borrow)]
    target: &'a RawValue,
}

/// A string's text, and any other value as it is written but without white space.
fn name(id: &RawValue) -> String {
    serde_json::from_str(id.get()).unwrap_or_else(|_| id.get().split_whitespace().collect())
}

pub(super) fn read(source: &Source) -> Result<Reading, InputError> {
    let document: Document<'_> = serde_json::from_str(source.text())
        .map_err(|error| source.error(format!("this is not a graph in node-link JSON: {error}")))?;
    let mut builder = Builder::new(source);
    for Node { id } in document.nodes {
        builder.declare(id.get(), &name(id))?;
    }
    for Edge { source: from, target: to } in document.edges {
        let ends = [builder.mention(from.get(), &name(from))?, builder.mention(to.get(), &name(to))?];
        builder.add(from.get(), ends, document.directed)?;
    }
    builder.finish()
}
