//! The files that the arguments of a question may name.

use std::collections::BTreeMap;
use std::path::Path;

use impasse_read::InputError;

use super::input;
use crate::Error;
use crate::question::Text;

pub(crate) enum Files {
    /// Those on disk, and standard input for `-`.
    Disk,
    /// Only these texts, which came with the question, by the names that it gives them.
    Attached(BTreeMap<String, String>),
}

impl Files {
    /// The text that an argument stands for: a file, or else the argument itself, which errors then
    /// call `name`.
    pub fn text(&self, name: &str, argument: &str) -> Result<Text, Error> {
        if self.is_named_by(argument) { self.read(argument) } else { Ok(Text::named(name, argument)) }
    }

    /// The same for a flag, if it was given.
    pub fn of_flag(&self, flag: &str, argument: Option<&str>) -> Result<Option<Text>, Error> {
        argument.map(|argument| self.text(flag, argument)).transpose()
    }

    /// Whether an argument that may be the text itself names a file instead.
    pub fn is_named_by(&self, argument: &str) -> bool {
        match self {
            Self::Disk => input::names_a_file(argument),
            Self::Attached(texts) => texts.contains_key(argument),
        }
    }

    /// The text of a file.
    pub fn read(&self, name: &str) -> Result<Text, Error> {
        let Self::Attached(texts) = self else { return input::read(Path::new(name)).map(Text::of) };
        let text = texts.get(name).ok_or_else(|| {
            InputError::new(format!(
                "the playground reads no file, and no text named {name} came with the question"
            ))
        })?;
        Ok(Text::named(name, text))
    }
}
