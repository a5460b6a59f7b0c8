//! The name of a vertex.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// Any text, and a string in JSON. One that spells a number in the usual way is kept as that number.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Name(Spelling);

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
enum Spelling {
    Number(u64),
    Text(Arc<str>),
}

impl Name {
    /// The number that it spells, in digits with no leading zero.
    #[inline]
    pub fn number(&self) -> Option<u64> {
        match self.0 {
            Spelling::Number(number) => Some(number),
            Spelling::Text(_) => None,
        }
    }
}

impl From<u64> for Name {
    #[inline]
    fn from(number: u64) -> Self {
        Self(Spelling::Number(number))
    }
}

impl From<&str> for Name {
    #[inline]
    fn from(text: &str) -> Self {
        let is_usual = matches!(text.as_bytes(), [b'0'] | [b'1'..=b'9', ..]);
        match text.parse() {
            Ok(number) if is_usual => Self(Spelling::Number(number)),
            _ => Self(Spelling::Text(text.into())),
        }
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Spelling::Number(number) => number.fmt(f),
            Spelling::Text(text) => text.fmt(f),
        }
    }
}

impl Serialize for Name {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Visitor;
        impl de::Visitor<'_> for Visitor {
            type Value = Name;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a string, such as \"12\"")
            }

            fn visit_str<E>(self, text: &str) -> Result<Name, E> {
                Ok(text.into())
            }
        }
        deserializer.deserialize_str(Visitor)
    }
}
