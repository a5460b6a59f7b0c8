//! The command that asks the same as the page, for a user to copy. The page itself never reads it.

use std::collections::BTreeMap;

use serde_json::{Map, Value, json};

use super::Wanted;
use crate::{Question, Reply};

/// A line for a shell, and the text of each file that it names.
pub(super) struct Command {
    pub line: String,
    pub files: BTreeMap<String, String>,
}

/// The command that asks these words, quoted for a POSIX shell.
pub(crate) fn command_line(words: &[String]) -> String {
    let quoted = |word: &String| {
        let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "-_.,:=/+".contains(letter);
        if !word.is_empty() && word.chars().all(is_plain) {
            format!(" {word}")
        } else {
            format!(" '{}'", word.replace('\'', r"'\''"))
        }
    };
    "impasse".to_owned() + &words.iter().map(quoted).collect::<String>()
}

pub(super) fn of(question: &Question, wanted: &Wanted, reply: &Reply) -> Command {
    let Words { mut words, files } = Words::of(question);
    if wanted.is_for_an_instance(reply) {
        words.extend(["--quiet", "--out", "theorem.json"].map(String::from));
        let mut check = Vec::from(["check", "theorem.json", "--explain"].map(String::from));
        check.extend(
            wanted.at.iter().flat_map(|(letter, value)| ["--at".to_owned(), format!("{letter}={value}")]),
        );
        return Command { line: format!("{} && {}", command_line(&words), command_line(&check)), files };
    }
    // The command judges a user's own invariant only with the whole answer.
    let hints = if super::without_attempt(question).is_none() { wanted.hints } else { None };
    match hints {
        Some(0) => words.push("--question-only".to_owned()),
        Some(level) => words.extend(["--hint".to_owned(), level.to_string()]),
        None => {}
    }
    Command { line: command_line(&words), files }
}

/// A question's fields are named as its flags are, so the words are read off its JSON.
#[derive(Default)]
struct Words {
    words: Vec<String>,
    files: BTreeMap<String, String>,
}

impl Words {
    fn of(question: &Question) -> Self {
        let (mut spelt, mut fields) = (Self::default(), object(json!(question)));
        let positional: &[&str] = match question {
            Question::Tile(_) => &["family", "board"],
            Question::Reach(_) => &["family", "piece", "from", "to"],
            Question::Tour(_) => &["family", "piece", "board"],
            Question::Slide(_) => &["family", "start"],
            Question::Moves(_) => &["family", "puzzle"],
            Question::Game(_) => &["family", "game", "n", "edges", "board"],
            Question::Wreath(_) => &["family", "n"],
        };
        for (game, arena) in fields.remove("arena").map(object).unwrap_or_default() {
            fields.insert("game".to_owned(), game.into());
            fields.extend(object(if arena.is_object() { arena } else { json!({"n": arena}) }));
        }
        for &field in positional {
            let word = fields.remove(field).and_then(|value| spelt.word(field, &value));
            spelt.words.extend(word);
        }
        fields.iter().for_each(|(field, value)| spelt.flags(field, value));
        spelt
    }

    fn flags(&mut self, field: &str, value: &Value) {
        let flag = match field {
            "pieces" => "--piece".to_owned(),
            "moves" => "--in".to_owned(),
            "free" => "--set".to_owned(),
            _ => format!("--{field}"),
        };
        match (field, value) {
            (_, Value::Bool(true)) => self.words.push(flag),
            (_, Value::Array(items)) => items.iter().for_each(|item| self.flags(field, item)),
            ("set" | "free", Value::Object(numbers)) => {
                let sign = if field == "set" { "=" } else { ">=" };
                self.words.extend(
                    numbers.iter().flat_map(|(name, number)| [flag.clone(), format!("{name}{sign}{number}")]),
                );
            }
            _ => match self.word(field, value) {
                Some(word) if word.starts_with('-') => self.words.push(format!("{flag}={word}")),
                Some(word) => self.words.extend([flag, word]),
                None => {}
            },
        }
    }

    /// A text that has a name is a file. So is one that the command takes in no other way.
    fn word(&mut self, field: &str, value: &Value) -> Option<String> {
        let (name, text) = match (value, field) {
            (Value::Number(number), _) => return Some(number.to_string()),
            (Value::String(text), "puzzle") => ("my.puzzle", text.as_str()),
            (Value::String(text), "edges") => ("graph.txt", text.as_str()),
            (Value::String(text), _) => return Some(text.clone()),
            _ => (value["name"].as_str()?, value["text"].as_str()?),
        };
        self.files.insert(name.to_owned(), text.to_owned());
        Some(name.to_owned())
    }
}

fn object(value: Value) -> Map<String, Value> {
    if let Value::Object(fields) = value { fields } else { Map::new() }
}

#[cfg(all(test, feature = "cli"))]
mod tests {
    use super::*;
    use crate::cli::Files;
    use crate::cli::question::read_words;

    /// The JSON of a question, without the names of its texts.
    fn bare(value: Value) -> Value {
        match value {
            Value::Object(mut fields) => fields
                .remove("text")
                .unwrap_or_else(|| fields.into_iter().map(|(key, value)| (key, bare(value))).collect()),
            other => other,
        }
    }

    #[test]
    fn the_command_line_reads_the_words_as_the_same_question() {
        let others = [
            json!({"family": "tile", "board": "4x4", "wrap": "torus", "turns": "fixed", "gaps": 2, "try": "-1 1/1 -1"}),
            json!({"family": "moves", "puzzle": "param n = 1, k = 2", "set": {"n": -3}, "free": {"k": 2}, "after": "1; 2"}),
            json!({"family": "game", "arena": {"board": {"board": "3x4", "piece": "king", "remove": "a1"}}, "after": "b2"}),
            json!({"family": "game", "arena": {"graph": {"edges": "a b", "header": true, "format": "edge-list"}}}),
            json!({"family": "slide", "start": "1 2/3 0", "goal": "snail", "notation": "blank-direction"}),
            json!({"family": "tour", "piece": "king", "board": "3x3", "from": "a1", "to": "c3", "remove": ["b2"]}),
        ];
        let classics = crate::classics::classics().into_iter().map(|classic| classic.question);
        for question in classics.chain(others.map(|json| serde_json::from_value(json).unwrap())) {
            let Words { words, files } = Words::of(&question);
            let (read, _) = read_words(&words, &Files::Attached(files)).unwrap();
            assert_eq!(bare(json!(read)), bare(json!(question)), "{words:?}");
        }
    }
}
