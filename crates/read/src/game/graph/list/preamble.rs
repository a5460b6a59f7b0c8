//! What the comments above an edge list say of it, as SNAP and KONECT write them.

use impasse_puzzle::game::{Graph, MAX_VERTICES, Name};

use super::super::{directed, names};
use crate::{InputError, Source};

#[derive(Default)]
pub(super) struct Preamble<'a> {
    /// The comment that says that the edges are arcs.
    directed: Option<&'a str>,
    /// Whether the two columns number the two sides of a bipartite graph, each from 1.
    pub has_sides: bool,
    /// How many vertices KONECT counts in each column.
    sizes: [u64; 2],
}

impl<'a> Preamble<'a> {
    pub fn of(source: &'a Source) -> Result<Self, InputError> {
        let mut preamble = Self::default();
        let mut follows_konect = false;
        let lines = source.lines().map(|line| line.text);
        for line in lines.take_while(|line| line.starts_with(['#', '%'])) {
            let text = line.trim_start_matches(['#', '%']).to_lowercase();
            let words = text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
            let words: Vec<&str> = words.take(100).collect();
            let konect =
                words.first().filter(|kind| line.starts_with('%') && ["sym", "asym", "bip"].contains(kind));
            let is_denied =
                words.iter().any(|word| ["undirected", "un", "non", "not", "no", "false"].contains(word));
            if konect == Some(&"asym") || (words.contains(&"directed") && !is_denied) {
                preamble.directed = Some(line);
            }
            preamble.has_sides |= konect == Some(&"bip");
            if follows_konect
                && let [_, left, right] = words[..]
                && let (Ok(left), Ok(right)) = (left.parse::<u64>(), right.parse::<u64>())
            {
                if left.max(right) > MAX_VERTICES as u64 {
                    let error =
                        InputError::past_limit("the number of vertices", left.max(right), MAX_VERTICES);
                    return Err(source.place(line, error));
                }
                preamble.sizes = [left, right];
            }
            follows_konect = konect.is_some();
        }
        Ok(preamble)
    }

    /// The name of the vertex that `text` stands for in the first column or the second.
    #[inline]
    pub fn name(&self, text: &str, is_second: bool) -> Name {
        match (self.has_sides, is_second) {
            (false, _) => text.into(),
            (true, false) => format!("L{text}").as_str().into(),
            (true, true) => format!("R{text}").as_str().into(),
        }
    }

    /// Adds the vertices that were counted and have no edge, and refuses an arc without its reverse.
    pub fn apply(&self, source: &Source, graph: &mut Graph) -> Result<(), InputError> {
        for (size, is_second) in self.sizes.into_iter().zip([false, true]) {
            for number in 1..=size {
                graph.vertex(self.name(&number.to_string(), is_second))?;
            }
        }
        let Some(comment) = self.directed else { return Ok(()) };
        let mut arcs = graph.edges().to_vec();
        arcs.sort_unstable();
        match arcs.iter().find(|&&[from, to]| arcs.binary_search(&[to, from]).is_err()) {
            None => Ok(()),
            Some(&arc) => {
                let sign =
                    format!("this line says that edges go one way, and {}", names::one_way(graph, arc));
                Err(directed(source, comment, &sign))
            }
        }
    }
}
