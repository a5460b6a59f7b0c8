//! The tokens of one line, and a cursor over them.

use super::{Fault, Read};
use crate::MAX_NESTING;
use crate::fault::limit;

/// Longer signs come before those that they start with.
const SIGNS: [&str; 33] = [
    "<->", "...", "->", ":=", "+=", "-=", "*=", "/=", "==", "!=", "<>", "<=", ">=", "..", "//", "&&", "||",
    "=", "<", ">", "+", "-", "*", "/", "%", "^", "(", ")", "[", "]", ",", ":", ";",
];

/// Words that cannot be names.
const RESERVED: [&str; 15] = [
    "after", "all", "and", "anywhere", "as", "div", "for", "if", "in", "into", "mod", "not", "or", "put",
    "some",
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Class {
    Number,
    Word,
    Text,
    Sign,
    End,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Token<'a> {
    pub class: Class,
    pub text: &'a str,
    /// Where it starts in the line.
    pub offset: usize,
    /// Whether white space comes before it.
    pub spaced: bool,
}

impl<'a> Token<'a> {
    /// What is between its quotes, if it is text.
    pub fn inside(self) -> Option<&'a str> {
        (self.class == Class::Text).then(|| self.text.get(1..self.text.len() - 1))?
    }

    pub fn is(self, spelling: &str) -> bool {
        self.text.eq_ignore_ascii_case(spelling)
    }

    pub fn is_name(self) -> bool {
        self.class == Class::Word && !RESERVED.contains(&self.text)
    }

    /// Whether a value may start with it, other than by a sign.
    pub fn opens_value(self) -> bool {
        self.is_name() || self.is("(") || matches!(self.class, Class::Number | Class::Text)
    }
}

pub(super) struct Parser<'a> {
    line: &'a str,
    tokens: Vec<Token<'a>>,
    end: Token<'a>,
    next: usize,
    depth: usize,
    /// Whether `xor` is an operator, and no name.
    pub has_xor: bool,
    /// Whether `1/2` in a list is a fraction, and no end of a row.
    pub has_fractions: bool,
}

impl<'a> Parser<'a> {
    pub fn new(line: &'a str) -> Read<'a, Self> {
        let mut tokens: Vec<Token<'a>> = Vec::new();
        let mut rest = line;
        loop {
            let spaced = rest.starts_with(char::is_whitespace);
            rest = rest.trim_start();
            let Some(first) = rest.chars().next().filter(|&first| first != '#') else { break };
            let run = |within: fn(char) -> bool| rest.find(|letter| !within(letter)).unwrap_or(rest.len());
            let alone = rest.get(..first.len_utf8()).unwrap_or(rest);
            let (class, length) = if first.is_ascii_digit() {
                (Class::Number, run(|letter| letter.is_ascii_digit()))
            } else if first == 'x' && !spaced && is_size(tokens.last(), rest) {
                (Class::Sign, 1)
            } else if first.is_alphabetic() || first == '_' {
                (Class::Word, run(|letter| letter.is_alphanumeric() || letter == '_'))
            } else if first == '"' || first == '\'' {
                let close = rest.get(1..).and_then(|inside| inside.find(first));
                let unclosed =
                    || fault!(rest, "this quote is not closed"; "end it with {first} on the same line");
                (Class::Text, close.ok_or_else(unclosed)? + 2)
            } else {
                let sign = SIGNS.iter().find(|sign| rest.starts_with(**sign));
                (Class::Sign, sign.ok_or_else(|| stray(alone))?.len())
            };
            let (text, after) = rest.split_at_checked(length).unwrap_or((rest, ""));
            tokens.push(Token { class, text, offset: line.len() - rest.len(), spaced });
            rest = after;
        }
        let offset = tokens.last().map_or(0, |last| last.offset + last.text.len());
        let end =
            Token { class: Class::End, text: line.get(offset..offset).unwrap_or(line), offset, spaced: true };
        Ok(Self { line, tokens, end, next: 0, depth: 0, has_xor: true, has_fractions: false })
    }

    /// The token so many after the next.
    pub fn ahead(&self, skipped: usize) -> Token<'a> {
        self.tokens.get(self.next + skipped).copied().unwrap_or(self.end)
    }

    pub fn peek(&self) -> Token<'a> {
        self.ahead(0)
    }

    pub fn last(&self) -> Token<'a> {
        self.next.checked_sub(1).and_then(|last| self.tokens.get(last)).copied().unwrap_or(self.end)
    }

    pub fn take(&mut self) -> Token<'a> {
        let token = self.peek();
        self.next += usize::from(token.class != Class::End);
        token
    }

    /// Takes these tokens, which are separated by spaces, if they come next.
    pub fn eat(&mut self, phrase: &str) -> bool {
        let words = phrase.as_bytes().split(|&byte| byte == b' ');
        let is_next = |(skipped, word)| self.ahead(skipped).text.as_bytes().eq_ignore_ascii_case(word);
        let found = words.clone().enumerate().all(is_next);
        self.next += if found { words.count() } else { 0 };
        found
    }

    /// Takes the first of these phrases that comes next.
    pub fn eat_any(&mut self, phrases: &[&'static str]) -> Option<&'static str> {
        phrases.iter().copied().find(|phrase| self.eat(phrase))
    }

    pub fn expect(&mut self, phrase: &str, help: &str) -> Read<'a, ()> {
        if self.eat(phrase) { Ok(()) } else { Err(self.expected(&format!("`{phrase}`")).help(help)) }
    }

    pub fn expected(&self, what: &str) -> Fault<'a> {
        match self.peek() {
            Token { class: Class::End, text, .. } => {
                fault!(text, "expected {what}, but found the end of the line")
            }
            Token { text, .. } => fault!(text, "expected {what}, but found `{text}`"),
        }
    }

    pub fn name(&mut self) -> Read<'a, &'a str> {
        match self.peek() {
            token if token.is_name() => Ok(self.take().text),
            Token { class: Class::Word, text, .. } => {
                refuse!(text, "`{text}` is a word of the language"; "choose another name")
            }
            _ => Err(self.expected("a name").help("a name is a letter, and then letters, digits or `_`")),
        }
    }

    /// The text from a token to the last one taken.
    pub fn since(&self, first: Token<'a>) -> &'a str {
        let last = self.last();
        self.line.get(first.offset..last.offset + last.text.len()).unwrap_or(first.text)
    }

    /// Goes one level deeper, until the enclosing [`Self::nested`] ends.
    pub fn descend(&mut self) -> Read<'a, ()> {
        self.depth += 1;
        limit(self.peek().text, "the depth of nesting", self.depth, MAX_NESTING)
    }

    /// Reads something, and comes back up to the present depth.
    pub fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Read<'a, T>) -> Read<'a, T> {
        let depth = self.depth;
        let result = read(self);
        self.depth = depth;
        result
    }

    /// One or more things with commas between them.
    pub fn commas<T>(&mut self, mut read: impl FnMut(&mut Self) -> Read<'a, T>) -> Read<'a, Vec<T>> {
        let mut items = vec![read(self)?];
        while self.eat(",") {
            items.push(read(self)?);
        }
        Ok(items)
    }
}

/// Whether `rest` is the `x5` of a size such as `5x5`.
fn is_size(before: Option<&Token<'_>>, rest: &str) -> bool {
    before.is_some_and(|before| before.class == Class::Number)
        && rest.as_bytes().get(1).is_some_and(u8::is_ascii_digit)
}

fn stray(letter: &str) -> Fault<'_> {
    fault!(letter, "`{letter}` means nothing here").help(match letter {
        "." => "numbers are whole, a range is written `0..7`, and a drawing goes in quotes",
        "½" | "⅓" | "⅔" | "¼" | "¾" | "⁄" => "numbers are whole, and this is a fraction",
        "{" | "}" => "a list needs no brackets: `for k in 1, 2, 5`",
        "|" => "write `abs(x)` for a size, and `or` between conditions",
        "&" => "write `and` between conditions",
        "!" => "write `!=` or `not`",
        _ => "a drawing or a word goes in quotes, and a comment starts with #",
    })
}
