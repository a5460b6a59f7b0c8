//! What the colours are called.

use impasse_puzzle::wreath::Colour;

const NAMED: [(&str, &str); 9] = [
    ("R", "red"),
    ("B", "blue"),
    ("W", "white"),
    ("G", "green"),
    ("P", "purple"),
    ("S", "sky blue"),
    ("O", "orange"),
    ("K", "black"),
    ("Y", "yellow"),
];

/// The names of a question's colours: red, blue, white and so on, or numbers from 1 if there are many.
#[derive(Debug, Clone, Copy)]
pub struct Names(&'static [(&'static str, &'static str)]);

impl Names {
    /// The names for so many colours.
    pub fn of(colours: usize) -> Self {
        Self(NAMED.get(..colours).unwrap_or_default())
    }

    /// Whether the colours have numbers in place of names.
    pub fn are_numbers(self) -> bool {
        self.0.is_empty()
    }

    /// "R", or "12".
    pub fn label(self, colour: Colour) -> String {
        let number = || (u32::from(colour) + 1).to_string();
        self.0.get(usize::from(colour)).map_or_else(number, |&(letter, _)| letter.to_owned())
    }

    /// "red", or "colour 12".
    pub fn name(self, colour: Colour) -> String {
        let number = || format!("colour {}", self.label(colour));
        self.0.get(usize::from(colour)).map_or_else(number, |&(_, name)| name.to_owned())
    }

    /// The colour with this letter or name, in either case.
    pub(super) fn find(self, word: &str) -> Option<Colour> {
        let is_it = |&(letter, name): &(&str, &str)| {
            word.eq_ignore_ascii_case(letter) || word.eq_ignore_ascii_case(name)
        };
        self.0.iter().position(is_it)?.try_into().ok()
    }
}
