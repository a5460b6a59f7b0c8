//! Reading numbers, counts, and a user's own colouring.

mod names;

use std::cmp::Reverse;

use impasse_puzzle::wreath::{Colour, MAX_COLOURS, Puzzle, colour_of};
use rustc_hash::FxHashMap;

use crate::{InputError, Source};
pub use names::Names;

/// Reads `word`, a slice of `source`, as a whole number. `what` names it in an error.
pub fn read_number(source: &Source, word: &str, what: &str) -> Result<u64, InputError> {
    word.parse().map_err(|_| {
        if !word.is_empty() && word.bytes().all(|letter| letter.is_ascii_digit()) {
            source.place(word, InputError::past_limit(what, "a number of 20 or more digits", u64::MAX))
        } else {
            source.error_at(word, format!("{what} is not a whole number")).help("write it in digits alone")
        }
    })
}

/// Reads counts such as `17,10,3`.
pub fn read_counts(source: &Source) -> Result<Vec<u64>, InputError> {
    const FORMAT: &str = "give how many edges get each colour, such as 12,12,12";
    let source = source.plain();
    let list = source.text().trim_matches(|letter: char| letter.is_whitespace() || "[](),".contains(letter));
    if list.is_empty() {
        return Err(source.error("there are no counts").help(FORMAT));
    }
    if let Some(gap) = list.split([',', ';']).find(|field| field.trim().is_empty()) {
        return Err(source.error_at(gap, "a count is missing").help(FORMAT));
    }
    words(list).map(|word| read_number(&source, word, "this count")).collect()
}

fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(|letter: char| letter.is_whitespace() || ",;|\"[]".contains(letter))
        .filter(|word| !word.is_empty())
}

/// The entries of a row: its words, or if the table is `packed` its characters.
fn entries(row: &str, packed: bool) -> impl Iterator<Item = &str> {
    words(row).flat_map(move |word| word.split_inclusive(move |_| packed))
}

/// A colouring as a user wrote it.
#[derive(Debug, Clone)]
pub struct Table {
    /// Row i holds the colours of the edges from i to each later vertex.
    pub rows: Vec<Vec<Colour>>,
    /// The user's word for each colour that occurs.
    pub words: FxHashMap<Colour, String>,
    /// The number of a line that was passed over as a title.
    pub title: Option<usize>,
}

impl Table {
    /// Reads the n - 1 rows of the contest's output, or a whole symmetric table of n rows.
    pub fn read(source: &Source, puzzle: &Puzzle) -> Result<Self, InputError> {
        let n = usize::try_from(puzzle.n).unwrap_or(usize::MAX);
        let format = format!(
            "for {n} vertices write {} rows, row i with the colours of the edges from i to each later vertex",
            n.saturating_sub(1)
        );
        let is_content = |text: &str| !text.starts_with(['#', '`']) && words(text).next().is_some();
        let content = source.lines().filter(|line| is_content(line.text));
        // Beside the rows there may be a `Yes` and a title.
        let mut lines: Vec<_> = content.clone().take(n.saturating_add(3)).collect();
        let unread = content.count() - lines.len();
        let is_yes = |text: &str| words(text).map(str::to_lowercase).eq(["yes"]);
        if lines.first().is_some_and(|line| is_yes(line.text)) && (n != 4 || lines.len() == 4) {
            lines.remove(0);
        }
        let length = |text: &str, packed| entries(text, packed).count();
        let holds = |text: &str, size| length(text, false) == size || length(text, true) == size;
        let square = n > 1 && lines.len() >= n && lines.iter().rev().take(n).all(|line| holds(line.text, n));
        let height = if square { n } else { n.saturating_sub(1) };
        let titled = lines.len() == height + 1 && lines.get(1).is_some_and(|line| holds(line.text, height));
        let title = titled.then(|| lines.remove(0).number);
        if lines.len() != height {
            let message = format!("the number of rows is {}, not {height}", lines.len() + unread);
            return Err(source.error(message).help(format));
        }
        let packed = lines.first().is_some_and(|line| length(line.text, false) == 1 && height > 1);

        let mut seen = Seen::default();
        let mut rows: Vec<Vec<Colour>> = Vec::with_capacity(height);
        for (row, line) in lines.iter().enumerate() {
            let (found, wanted) = (length(line.text, packed), if square { n } else { height - row });
            if found != wanted {
                let message = format!("the length of row {} is {found}, not {wanted}", row + 1);
                return Err(source.error_at(line.text, message).help(format));
            }
            let mut colours = Vec::with_capacity(n - row - 1);
            for (column, word) in (n - wanted..).zip(entries(line.text, packed)) {
                if column > row {
                    colours.push(seen.add(word).map_err(|error| source.place(word, error))?);
                } else if column < row && seen.find(word) != colour_of(&rows, column, row) {
                    let message = format!("this is not the colour in row {}, column {}", column + 1, row + 1);
                    return Err(source.error_at(word, message).help("a whole table must be symmetric"));
                }
            }
            rows.push(colours);
        }
        rows.truncate(n.saturating_sub(1));
        let colours = seen.colours(puzzle);
        for colour in rows.iter_mut().flatten() {
            *colour = colours.get(usize::from(*colour)).copied().unwrap_or(Colour::MAX);
        }
        let words = colours.into_iter().zip(seen.tally).map(|(colour, (word, _))| (colour, word.to_owned()));
        Ok(Self { rows, words: words.collect(), title })
    }
}

/// The words of a table, numbered as they first appear. Letter case does not tell words apart.
#[derive(Default)]
struct Seen<'a> {
    spellings: FxHashMap<&'a str, Colour>,
    lowered: FxHashMap<String, Colour>,
    tally: Vec<(&'a str, u64)>,
}

impl<'a> Seen<'a> {
    fn find(&self, word: &str) -> Option<Colour> {
        self.spellings.get(word).or_else(|| self.lowered.get(&word.to_lowercase())).copied()
    }

    fn add(&mut self, word: &'a str) -> Result<Colour, InputError> {
        let number = match self.find(word) {
            Some(number) => number,
            None if self.tally.len() as u64 == MAX_COLOURS => {
                return Err(InputError::past_limit("the number of colours", MAX_COLOURS + 1, MAX_COLOURS));
            }
            None => {
                let number = self.tally.len() as Colour;
                self.spellings.insert(word, number);
                self.lowered.insert(word.to_lowercase(), number);
                self.tally.push((word, 0));
                number
            }
        };
        if let Some((_, uses)) = self.tally.get_mut(usize::from(number)) {
            *uses += 1;
        }
        Ok(number)
    }

    /// The colour that each word stands for. Our own names, and numbers from 0 or 1, are taken at
    /// their word; any other words are matched to the counts by how often they occur.
    fn colours(&self, puzzle: &Puzzle) -> Vec<Colour> {
        let (names, wanted) = (Names::of(puzzle.colours()), puzzle.wanted().unwrap_or_default());
        let all = |meaning: &dyn Fn(&str) -> Option<Colour>| {
            let known = |word| meaning(word).filter(|&colour| usize::from(colour) < puzzle.colours());
            self.tally.iter().map(|&(word, _)| known(word)).collect::<Option<Vec<_>>>()
        };
        let from = |first: Colour| all(&|word| word.parse::<Colour>().ok()?.checked_sub(first));
        let spare_first = wanted.first() == Some(&0);
        let numbered = if spare_first { from(0).or_else(|| from(1)) } else { from(1).or_else(|| from(0)) };
        all(&|word| names.find(word)).or(numbered).unwrap_or_else(|| {
            let mut by_count: Vec<Colour> = (0..).take(self.tally.len().max(wanted.len())).collect();
            by_count.sort_by_key(|&colour| Reverse(wanted.get(usize::from(colour))));
            let mut by_use: Vec<_> =
                self.tally.iter().map(|&(_, uses)| Reverse(uses)).zip(0usize..).collect();
            by_use.sort_unstable();
            let mut matched: Vec<_> = by_use.into_iter().map(|(_, word)| word).zip(by_count).collect();
            matched.sort_unstable();
            matched.into_iter().map(|(_, colour)| colour).collect()
        })
    }
}
