//! GraphML and GEXF, which both have `node` elements with an `id`, and `edge` elements between those.

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::Reading;
use super::builder::Builder;
use crate::{InputError, Source};

struct Document<'a> {
    source: &'a Source,
    builder: Builder<'a>,
    /// Whether an edge that does not say is directed; `None` until the graph opens.
    is_directed: Option<bool>,
    /// The key under which igraph keeps the names of vertices.
    name_key: Option<String>,
    latest: Option<u32>,
}

pub(super) fn read(source: &Source) -> Result<Reading, InputError> {
    let mut reader = Reader::from_str(source.text());
    let builder = Builder::new(source);
    let mut document = Document { source, builder, is_directed: None, name_key: None, latest: None };
    let from = |offset: u64| source.text().get(offset as usize..).unwrap_or_default();
    let mut depth = 0_usize;
    loop {
        let place = from(reader.buffer_position());
        let malformed = |error| source.error_at(place, format!("this is not well-formed XML: {error}"));
        match reader.read_event().map_err(malformed)? {
            Event::Start(tag) if document.holds_name(&tag, place)? => {
                let start = reader.buffer_position();
                let span = reader.read_to_end(tag.name()).map_err(malformed)?;
                let name = from(start).get(..(span.end - start) as usize).unwrap_or_default();
                let name = quick_xml::escape::unescape(name).map_err(|error| malformed(error.into()))?;
                document.latest.into_iter().for_each(|vertex| document.builder.label(vertex, &name));
            }
            Event::Start(tag) => {
                depth += 1;
                document.element(&tag, place)?;
            }
            Event::Empty(tag) => document.element(&tag, place)?,
            Event::End(_) => depth = depth.saturating_sub(1),
            Event::Eof if depth > 0 => {
                return Err(source.error("the XML ends before its elements are closed"));
            }
            Event::Eof => return document.builder.finish(),
            _ => {}
        }
    }
}

impl<'a> Document<'a> {
    fn attribute(&self, tag: &BytesStart<'_>, place: &str, name: &str) -> Result<Option<String>, InputError> {
        let value = || -> Result<_, quick_xml::Error> {
            let Some(attribute) = tag.try_get_attribute(name)? else { return Ok(None) };
            Ok(Some(quick_xml::escape::unescape(&attribute.value)?.into_owned()))
        };
        value().map_err(|error| self.source.error_at(place, format!("this is not well-formed XML: {error}")))
    }

    fn required(&self, tag: &BytesStart<'_>, place: &str, name: &str) -> Result<String, InputError> {
        let lacks = || self.source.error_at(place, format!("this element has no `{name}`"));
        self.attribute(tag, place, name)?.ok_or_else(lacks)
    }

    fn holds_name(&self, tag: &BytesStart<'_>, place: &str) -> Result<bool, InputError> {
        let is_data = self.name_key.is_some() && tag.local_name().as_ref() == "data";
        Ok(is_data && self.attribute(tag, place, "key")? == self.name_key)
    }

    fn element(&mut self, tag: &BytesStart<'_>, place: &'a str) -> Result<(), InputError> {
        let attribute = |name| self.attribute(tag, place, name);
        match tag.local_name().as_ref() {
            "key" if attribute("id")?.as_deref() == Some("v_name") => self.name_key = attribute("id")?,
            "graph" if self.is_directed.is_some() => {
                let error = self.source.error_at(place, "this is a second graph, or one within a vertex");
                return Err(error.help("give one flat graph in a file"));
            }
            "graph" => {
                let default = attribute("edgedefault")?.or(attribute("defaultedgetype")?);
                self.is_directed = Some(default.as_deref() == Some("directed"));
            }
            "node" => {
                let label = attribute("label")?;
                let vertex = self.builder.declare(place, &self.required(tag, place, "id")?)?;
                label.into_iter().for_each(|label| self.builder.label(vertex, &label));
                self.latest = Some(vertex);
            }
            "edge" => {
                let is_arc = match attribute("directed")?.or(attribute("type")?) {
                    Some(said) => ["true", "1", "directed"].contains(&&*said),
                    None => self.is_directed == Some(true),
                };
                let from = self.builder.mention(place, &self.required(tag, place, "source")?)?;
                let to = self.builder.mention(place, &self.required(tag, place, "target")?)?;
                self.builder.add(place, [from, to], is_arc)?;
            }
            "hyperedge" => {
                return Err(self.source.error_at(place, "a hyperedge is not a move between two vertices"));
            }
            _ => {}
        }
        Ok(())
    }
}
