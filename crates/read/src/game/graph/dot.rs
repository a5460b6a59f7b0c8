//! Undirected graphs in Graphviz's DOT language. Attributes and ports are passed over.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::ops::Range;

use impasse_puzzle::game::{Graph, MAX_EDGES, MAX_VERTICES};
use rustc_hash::FxHashMap;
use winnow::ascii::multispace1;
use winnow::combinator::{alt, repeat};
use winnow::error::EmptyError;
use winnow::token::{any, none_of, take_till, take_until, take_while};
use winnow::{Parser, Result as Lexed};

use super::{Reading, directed};
use crate::{InputError, Source};

/// How deeply subgraphs may nest.
const MAX_DEPTH: usize = 100;

/// Passes over white space and comments.
fn blank(text: &mut &str) -> Lexed<(), EmptyError> {
    let line = (alt(("//", "#")), take_till(0.., '\n')).void();
    let block = ("/*", take_until(0.., "*/"), "*/").void();
    repeat(0.., alt((multispace1.void(), line, block))).parse_next(text)
}

fn is_letter(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_' || letter == '.' || !letter.is_ascii()
}

/// A name in angle brackets, which nest.
fn html(text: &mut &str) -> Lexed<(), EmptyError> {
    '<'.parse_next(text)?;
    let mut depth = 1_usize;
    while depth > 0 {
        match any.parse_next(text)? {
            '<' => depth += 1,
            '>' => depth -= 1,
            _ => {}
        }
    }
    Ok(())
}

/// A name, an edge operator or a single mark.
fn token<'a>(text: &mut &'a str) -> Lexed<&'a str, EmptyError> {
    let inside = repeat::<_, _, (), _, _>(0.., alt((('\\', any).void(), none_of('"').void())));
    let word = (take_while(0..=1, '-'), take_while(1.., is_letter)).void();
    alt((alt(("--", "->")).void(), ('"', inside, '"').void(), html, word, any.void())).take().parse_next(text)
}

/// The name that a token spells, if it spells one.
fn name_of(token: &str) -> Option<Cow<'_, str>> {
    let between = |open, close| token.strip_prefix(open)?.strip_suffix(close);
    if let Some(inside) = between('"', '"') {
        return Some(inside.replace("\\\n", "").replace("\\\"", "\"").into());
    }
    between('<', '>').or(token.ends_with(is_letter).then_some(token)).map(Cow::from)
}

struct Reader<'a> {
    source: &'a Source,
    /// The next token, which is empty at the end, and the text after it.
    next: &'a str,
    rest: &'a str,
    graph: Graph,
    /// Each mention of a vertex in the statement being read; a subgraph is a range of these.
    mentions: Vec<u32>,
    /// The number of each named subgraph, by its parent's number and its name. It may be opened again.
    named: FxHashMap<(usize, Cow<'a, str>), usize>,
    /// The vertices that each named subgraph has so far, and how many those are in all.
    members: FxHashMap<usize, BTreeSet<u32>>,
    memberships: usize,
    /// How many bodies have been opened, and the number of the subgraph that is being read.
    opened: usize,
    scope: usize,
}

/// One side of an edge.
#[derive(Clone)]
enum Side {
    Mentions(Range<usize>),
    Subgraph(usize),
}

pub(super) fn is_dot(source: &Source) -> bool {
    let mut reader = Reader::new(source);
    reader.accept("strict");
    (reader.accept("graph") || reader.accept("digraph")) && (reader.advance() == "{" || reader.next == "{")
}

pub(super) fn read(source: &Source) -> Result<Reading, InputError> {
    let mut reader = Reader::new(source);
    reader.accept("strict");
    if !reader.accept("graph") {
        return Err(directed(source, reader.next, "this is a `digraph`"));
    }
    reader.block(0)?;
    if !reader.next.is_empty() {
        return Err(reader.unexpected("the end of the file, which holds one graph,"));
    }
    Ok(Reading { graph: reader.graph, notes: Vec::new() })
}

impl<'a> Reader<'a> {
    fn new(source: &'a Source) -> Self {
        let mut reader = Self {
            source,
            next: "",
            rest: source.text(),
            graph: Graph::default(),
            mentions: Vec::new(),
            named: FxHashMap::default(),
            members: FxHashMap::default(),
            memberships: 0,
            opened: 0,
            scope: 0,
        };
        reader.advance();
        reader
    }

    fn advance(&mut self) -> &'a str {
        let following = (blank, token).parse_next(&mut self.rest).map_or(self.rest, |((), token)| token);
        std::mem::replace(&mut self.next, following)
    }

    fn accept(&mut self, word: &str) -> bool {
        self.next.eq_ignore_ascii_case(word) && !self.advance().is_empty()
    }

    fn unexpected(&self, wanted: &str) -> InputError {
        let found = if self.next.is_empty() {
            "the file ends".to_owned()
        } else {
            format!("there is `{}`", self.next)
        };
        self.source
            .error_at(self.next, format!("{wanted} was expected, but {found}"))
            .help("a DOT graph reads `graph { a -- b; b -- \"New York\" }`")
    }

    fn name(&mut self) -> Result<Cow<'a, str>, InputError> {
        let mut name = Cow::from("");
        loop {
            name += name_of(self.next).ok_or_else(|| self.unexpected("a name"))?;
            self.advance();
            if !self.accept("+") {
                return Ok(name);
            }
        }
    }

    /// Reads the body of a graph or a subgraph, with any name before it.
    fn block(&mut self, depth: usize) -> Result<Side, InputError> {
        if depth > MAX_DEPTH {
            return Err(self
                .source
                .place(self.next, InputError::past_limit("the depth of subgraphs", depth, MAX_DEPTH)));
        }
        let (start, parent, is_named) = (self.mentions.len(), self.scope, self.next != "{");
        self.opened += 1;
        self.scope = self.opened;
        if is_named {
            let name = self.name()?;
            self.scope = *self.named.entry((parent, name)).or_insert(self.opened);
        }
        if !self.accept("{") {
            return Err(self.unexpected("`{`"));
        }
        while !self.accept("}") {
            if self.next.is_empty() {
                return Err(self.unexpected("`}`"));
            }
            if !["graph", "node", "edge", ";"].into_iter().any(|word| self.accept(word)) {
                self.statement(depth)?;
            }
            while self.accept("[") {
                while !self.accept("]") {
                    if self.advance().is_empty() {
                        return Err(self.unexpected("`]`"));
                    }
                }
            }
            if depth == 0 {
                self.mentions.clear();
            }
        }
        let own = std::mem::replace(&mut self.scope, parent);
        if !is_named {
            return Ok(Side::Mentions(start..self.mentions.len()));
        }
        let members = self.members.entry(own).or_default();
        self.memberships +=
            self.mentions.iter().skip(start).filter(|&&vertex| members.insert(vertex)).count();
        if self.memberships > MAX_EDGES || self.named.len() > MAX_VERTICES / 5 {
            return Err(self.source.error_at(self.next, "the named subgraphs are past the limit"));
        }
        Ok(Side::Subgraph(own))
    }

    fn vertices(&self, side: Side) -> BTreeSet<u32> {
        match side {
            Side::Mentions(range) => self.mentions.get(range).unwrap_or_default().iter().copied().collect(),
            Side::Subgraph(number) => self.members.get(&number).cloned().unwrap_or_default(),
        }
    }

    /// Reads a chain of edges, a vertex, a subgraph or a setting.
    fn statement(&mut self, depth: usize) -> Result<(), InputError> {
        let mut from = self.ends(depth)?;
        while self.next == "--" {
            let link = self.advance();
            let to = self.ends(depth)?;
            let [ones, others] = [from, to.clone()].map(|side| self.vertices(side));
            for &one in &ones {
                let joined = others.iter().try_for_each(|&other| self.graph.join(one, other));
                joined.map_err(|error| self.source.place(link, error))?;
            }
            from = to;
        }
        if self.next == "->" {
            return Err(directed(self.source, self.next, "this is an arrow"));
        }
        Ok(())
    }

    /// Reads one side of an edge.
    fn ends(&mut self, depth: usize) -> Result<Side, InputError> {
        let start = self.mentions.len();
        if self.accept("subgraph") || self.next == "{" {
            return self.block(depth + 1);
        }
        loop {
            let (place, name) = (self.next, self.name()?);
            if self.accept("=") {
                return self.name().map(|_| Side::Mentions(start..start));
            }
            let vertex =
                self.graph.vertex((*name).into()).map_err(|error| self.source.place(place, error))?;
            if self.mentions.len() == 2 * MAX_EDGES {
                return Err(self.source.error_at(place, "this statement is past the limit"));
            }
            self.mentions.push(vertex);
            while self.accept(":") {
                self.name()?;
            }
            if !self.accept(",") {
                return Ok(Side::Mentions(start..self.mentions.len()));
            }
        }
    }
}
