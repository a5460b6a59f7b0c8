//! A graph whose vertices are declared, by number or by id, and whose edges may come as pairs of arcs.

use impasse_puzzle::game::{Graph, MAX_EDGES, MAX_VERTICES, Name};

use super::{Reading, directed, names};
use crate::{InputError, Source};

pub(super) struct Builder<'a> {
    source: &'a Source,
    /// Its vertices are named by their ids.
    graph: Graph,
    /// For each vertex, where an edge named it before it was declared.
    undeclared: Vec<Option<&'a str>>,
    labels: Vec<Option<Name>>,
    /// The edges that were given with a direction, each with its offset in the source.
    arcs: Vec<([u32; 2], u32)>,
}

/// Reads the next word of `line` as a whole number.
pub(super) fn number<'a>(
    source: &Source,
    line: &str,
    words: &mut impl Iterator<Item = &'a str>,
    what: &str,
) -> Result<u64, InputError> {
    let word = words.next().ok_or_else(|| source.error_at(line, format!("this line lacks {what}")))?;
    word.parse()
        .map_err(|_| source.error_at(word, format!("`{word}` is not {what}")).help("give a whole number"))
}

pub(super) fn miscounted(source: &Source, sizes: &str, declared: u64, found: u64, what: &str) -> InputError {
    source
        .error_at(sizes, format!("this line promises {declared} {what}, but the file has {found}"))
        .help("correct the number, or see whether the file was cut short")
}

impl<'a> Builder<'a> {
    pub fn new(source: &'a Source) -> Self {
        Self { source, graph: Graph::default(), undeclared: Vec::new(), labels: Vec::new(), arcs: Vec::new() }
    }

    /// With the vertices from 1 to `vertices`, as `line` declares.
    pub fn numbered(source: &'a Source, line: &str, vertices: u64, edges: u64) -> Result<Self, InputError> {
        for (what, given, limit) in [("vertices", vertices, MAX_VERTICES), ("edges", edges, MAX_EDGES)] {
            if given > limit as u64 {
                return Err(source
                    .place(line, InputError::past_limit(&format!("the number of {what}"), given, limit)));
            }
        }
        let mut builder = Self::new(source);
        (1..=vertices).try_for_each(|name| builder.graph.vertex(name.into()).map(drop))?;
        Ok(builder)
    }

    /// The vertex whose number, from 1, is the next word of `line`.
    pub fn end(&self, line: &str, words: &mut impl Iterator<Item = &'a str>) -> Result<u32, InputError> {
        let size = self.graph.names().len() as u64;
        match number(self.source, line, words, "the number of a vertex")? {
            name if (1..=size).contains(&name) => Ok(name as u32 - 1),
            name => Err(self
                .source
                .error_at(line, format!("there is no vertex {name}"))
                .help(format!("the vertices run from 1 to {size}"))),
        }
    }

    pub fn ends(
        &self,
        line: &str,
        words: &mut impl Iterator<Item = &'a str>,
    ) -> Result<[u32; 2], InputError> {
        Ok([self.end(line, words)?, self.end(line, words)?])
    }

    /// The vertex with this id, which must be declared before the file ends.
    pub fn mention(&mut self, place: &'a str, id: &str) -> Result<u32, InputError> {
        let vertex = self.graph.vertex(id.into()).map_err(|error| self.source.place(place, error))?;
        self.undeclared.resize(self.graph.names().len(), Some(place));
        Ok(vertex)
    }

    pub fn declare(&mut self, place: &'a str, id: &str) -> Result<u32, InputError> {
        let vertex = self.mention(place, id)?;
        match self.undeclared.get_mut(vertex as usize).and_then(Option::take) {
            Some(_) => Ok(vertex),
            None => Err(self.source.error_at(place, format!("the vertex `{id}` is declared twice"))),
        }
    }

    pub fn label(&mut self, vertex: u32, label: &str) {
        self.labels.resize(self.graph.names().len(), None);
        if let Some(place) = self.labels.get_mut(vertex as usize) {
            *place = Some(label.into());
        }
    }

    pub fn add(&mut self, place: &str, [one, other]: [u32; 2], is_arc: bool) -> Result<(), InputError> {
        if is_arc && one != other {
            let offset = self.source.offset(place).and_then(|offset| offset.try_into().ok());
            self.arcs.push(([one, other], offset.unwrap_or(u32::MAX)));
        }
        self.graph.join(one, other).map_err(|error| self.source.place(place, error))
    }

    /// The graph, unless an arc lacks its reverse. Labels name the vertices if no two are alike.
    pub fn finish(mut self) -> Result<Reading, InputError> {
        for (name, place) in self.graph.names().iter().zip(&self.undeclared) {
            if let Some(place) = place {
                return Err(self.source.error_at(place, format!("the vertex `{name}` is never declared")));
            }
        }
        let mut reading = Reading::from(self.graph);
        if !self.labels.is_empty() {
            let ids = reading.graph.names();
            self.labels.resize(ids.len(), None);
            let names =
                self.labels.into_iter().zip(ids).map(|(label, id)| label.unwrap_or_else(|| id.clone()));
            let labelled = names::renamed(&reading.graph, names)?;
            if labelled.names().len() == ids.len() {
                reading.graph = labelled;
            } else {
                reading.notes.push("Some labels are alike, so the vertices are named by their ids.".into());
            }
        }
        self.arcs.sort_unstable();
        for &([from, to], offset) in &self.arcs {
            if self.arcs.binary_search_by_key(&[to, from], |&(ends, _)| ends).is_err() {
                let place = self.source.text().get(offset as usize..).unwrap_or_default();
                return Err(directed(self.source, place, &names::one_way(&reading.graph, [from, to])));
            }
        }
        Ok(reading)
    }
}
