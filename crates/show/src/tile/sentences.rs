//! A counting argument in words: mark the cells; what one piece covers; what all would; what there is.

use impasse_puzzle::Cell;
use impasse_puzzle::tile::{Group, Law, Puzzle, Weights};
use num_integer::Integer;

use super::marking::Marking;
use super::names::noun;
use crate::colouring::{instruction, repetition};
use crate::words::{capital, count, list, number, parity, plural, some_of};

/// How the marks are best spoken of.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    /// Every cell counts 1.
    Area,
    /// 1 on dark cells and 0 on light.
    Dark,
    /// 1 on dark cells and -1 on light.
    Balance,
    /// 1 on red cells, -1 on blue, and 0 on the rest.
    RedAndBlue,
    Numbers,
}

impl Style {
    pub fn of(tally: &Marking<'_>) -> Self {
        let is_plain = tally.groups.iter().all(|group| group.copies.is_none());
        match tally.cells.keys().copied().collect::<Vec<_>>()[..] {
            [1] => Self::Area,
            [0, 1] => Self::Dark,
            [-1, 1] if is_plain => Self::Balance,
            [-1, 0, 1]
                if is_plain && matches!(tally.law, Law::Exactly(0) | Law::AtLeast(0) | Law::AtMost(0)) =>
            {
                Self::RedAndBlue
            }
            _ => Self::Numbers,
        }
    }
}

pub(super) struct Sentences<'a> {
    pub puzzle: &'a Puzzle,
    pub tally: &'a Marking<'a>,
    pub period: Option<[u32; 2]>,
    /// Whether some placements have been dropped.
    pub is_pruned: bool,
}

impl Sentences<'_> {
    fn style(&self) -> Style {
        Style::of(self.tally)
    }

    fn cells(&self, mark: i64) -> i64 {
        self.tally.cells.get(&mark).copied().unwrap_or(0)
    }

    /// The whole argument, a step for each sentence or two.
    pub fn steps(&self) -> Vec<String> {
        let steps = [self.marking(), self.each_piece(), self.all_pieces(), self.contradiction()];
        steps.into_iter().filter(|step| !step.is_empty()).collect()
    }

    /// How to colour or number the cells.
    pub fn marking(&self) -> String {
        let board = &self.puzzle.board;
        let mark = |cell: Cell| board.index(cell).map_or(0, |place| self.tally.at(place));
        let named = |wanted: i64| {
            some_of(board.cells().filter(|&cell| mark(cell) == wanted).map(|cell| board.name(cell)), 8)
        };
        match self.style() {
            Style::Area => String::new(),
            Style::Dark | Style::Balance => instruction(board, &|cell| mark(cell) == 1, self.period),
            Style::RedAndBlue if self.cells(1).max(self.cells(-1)) <= 8 => {
                format!("Colour {} red, and {} blue.", named(1), named(-1))
            }
            Style::RedAndBlue => {
                format!("Colour some cells red and some blue, as in the picture{}.", repetition(self.period))
            }
            Style::Numbers => {
                let rest = if self.cells(0) > 0 { "; an empty cell counts 0" } else { "" };
                format!("Write numbers in the cells as in the picture{}{rest}.", repetition(self.period))
            }
        }
    }

    /// "each T-tetromino", "the 2x2 square", "each of the other 11 pieces".
    fn subject(&self, index: usize) -> String {
        let group = &self.tally.groups[index];
        let nouns = || group.pieces.iter().map(|&piece| noun(self.puzzle, piece));
        let is_one_each =
            group.copies == Some((group.pieces.len() as i64, group.pieces.len() as i64)) && !group.by_area;
        match group.pieces.len() {
            1 if is_one_each => format!("the {}", list(nouns(), "and")),
            1 | 2 => format!("each {}", list(nouns(), "or")),
            _ if self.tally.groups.len() == 1 => "each piece".to_owned(),
            pieces if index + 1 == self.tally.groups.len() && is_one_each => {
                format!("each of the other {pieces} pieces")
            }
            _ if index + 1 == self.tally.groups.len() => "each other piece".to_owned(),
            pieces if pieces > 5 && is_one_each => format!("each of {pieces} of the pieces"),
            _ => format!("each {}", list(nouns(), "or")),
        }
    }

    /// What one piece covers.
    pub fn each_piece(&self) -> String {
        if self.tally.groups.is_empty() {
            return "No piece can be placed.".to_owned();
        }
        let clause = |(index, group): (usize, &Group)| {
            format!("{} covers {}", self.subject(index), self.covered(group))
        };
        let clauses = list(self.tally.groups.iter().enumerate().map(clause), "and");
        match self.style() {
            Style::Area => format!("{}.", capital(&clauses)),
            _ if self.is_pruned => format!("In every placement that is left, {clauses}."),
            _ => format!("Wherever it lies, {clauses}."),
        }
    }

    fn covered(&self, group: &Group) -> String {
        let law = self.tally.law;
        let size = self.puzzle.pieces[group.pieces[0]].size() as i64;
        let is_one_size = group.pieces.iter().all(|&piece| self.puzzle.pieces[piece].size() as i64 == size);
        let (Some(&least), Some(&most)) = (group.totals.first(), group.totals.last()) else {
            unreachable!("the checker accepts no group that covers nothing")
        };
        match (self.style(), law) {
            (Style::Balance | Style::RedAndBlue, _) => {
                self.comparison(if least == 0 && most == 0 { Law::Exactly(0) } else { law })
            }
            (Style::Area, _) if group.totals.len() <= 4 => self.amount(&list(&group.totals, "or"), most),
            (Style::Dark, Law::Exactly(_)) if is_one_size => {
                format!("{} and {}", count(least, "dark cell"), count(size - least, "light cell"))
            }
            _ if least == most => self.quantity(Law::Exactly(least)),
            (_, Law::AtLeast(_)) => self.quantity(Law::AtLeast(least)),
            (_, Law::AtMost(_)) => self.quantity(Law::AtMost(most)),
            (_, Law::Congruent { modulus, .. }) => {
                let law = Law::Congruent { residue: least.mod_floor(&modulus), modulus };
                if group.totals.len() > 4 {
                    return self.quantity(law);
                }
                let totals = self.amount(&list(&group.totals, "or"), most);
                if self.tally.groups.len() == 1 {
                    format!("{totals}: always {}", congruence(law))
                } else {
                    totals
                }
            }
            (_, Law::Exactly(_)) => self.amount(&list(&group.totals, "or"), most),
        }
    }

    /// A number, or several, of what is counted.
    fn amount(&self, numbers: &str, last: i64) -> String {
        let unit =
            |noun: &str| format!("{numbers} {}", if last == 1 { noun.to_owned() } else { plural(noun) });
        match self.style() {
            Style::Area => unit("cell"),
            Style::Dark => unit("dark cell"),
            _ => format!("a total of {numbers}"),
        }
    }

    /// "at most 8 dark cells", "an odd total".
    fn quantity(&self, law: Law) -> String {
        let things = match self.style() {
            Style::Area => Some("cells"),
            Style::Dark => Some("dark cells"),
            _ => None,
        };
        match (law, things) {
            (Law::Exactly(0) | Law::AtMost(0), Some("dark cells")) => "no dark cell".to_owned(),
            (Law::Exactly(sum), _) => self.amount(&format!("exactly {}", number(sum)), sum),
            (Law::AtLeast(sum), _) => self.amount(&format!("at least {}", number(sum)), sum),
            (Law::AtMost(sum), _) => self.amount(&format!("at most {}", number(sum)), sum),
            (Law::Congruent { residue, modulus: 2 }, Some(things)) => {
                format!("an {} number of {things}", parity(residue == 1))
            }
            (Law::Congruent { residue, modulus: 2 }, None) => format!("an {} total", parity(residue == 1)),
            (_, Some(things)) => format!("a number of {things} that is {}", congruence(law)),
            (_, None) => format!("a total that is {}", congruence(law)),
        }
    }

    /// A law about the cells marked 1 less those marked -1.
    fn comparison(&self, law: Law) -> String {
        let [plus, minus] = if self.style() == Style::Balance { ["dark", "light"] } else { ["red", "blue"] };
        match law {
            Law::Exactly(_) => format!("as many {plus} cells as {minus}"),
            Law::AtLeast(_) => format!("at least as many {plus} cells as {minus}"),
            Law::AtMost(_) => format!("at least as many {minus} cells as {plus}"),
            Law::Congruent { modulus, .. } => {
                format!("numbers of {plus} and {minus} cells that differ by a multiple of {modulus}")
            }
        }
    }

    /// What all the pieces of a tiling would cover.
    pub fn all_pieces(&self) -> String {
        let groups = self.tally.groups;
        if matches!(self.style(), Style::Balance | Style::RedAndBlue) {
            return format!(
                "So the pieces of a tiling would together cover {}.",
                self.comparison(self.tally.law)
            );
        }
        let quantity = self.quantity(self.tally.law);
        let some = |group: &Group, copies: i64| match group.pieces[..] {
            [piece] => count(copies, &noun(self.puzzle, piece)),
            _ => count(copies, "piece"),
        };
        let known =
            |group: &Group| group.copies.filter(|(least, most)| least == most).map(|(copies, _)| copies);
        match (groups.iter().map(known).sum::<Option<i64>>(), groups.iter().find(|group| group.by_area)) {
            _ if groups.is_empty() => String::new(),
            (None, None)
                if groups.len() == 1 && groups[0].copies.is_none() && self.style() == Style::Area =>
            {
                String::new()
            }
            (Some(copies), Some(group)) if groups.len() == 1 => {
                format!("By its area a tiling has {}, which would cover {quantity}.", some(group, copies))
            }
            (_, Some(group)) => format!(
                "By its area a tiling has {} besides the rest, so all would cover {quantity}.",
                some(group, known(group).unwrap_or(0))
            ),
            (Some(1), None) => String::new(),
            (Some(copies), None) => {
                format!("So the {} pieces would together cover {quantity}.", number(copies))
            }
            (None, None) => format!("So the pieces of a tiling would together cover {quantity}."),
        }
    }

    /// What the board has.
    pub fn holdings(&self) -> String {
        let of = |mark: i64, colour: &str| count(self.cells(mark), &format!("{colour} cell"));
        match self.style() {
            Style::Area => format!("the board has {}", count(self.cells(1), "cell")),
            Style::Dark if matches!(self.tally.law, Law::Exactly(_)) => {
                format!("the board has {} and {}", of(1, "dark"), of(0, "light"))
            }
            Style::Dark => format!("the board has {}", of(1, "dark")),
            Style::Balance => format!("the board has {} and {}", of(1, "dark"), of(-1, "light")),
            Style::RedAndBlue => format!("the board has {} and {}", of(1, "red"), of(-1, "blue")),
            Style::Numbers => {
                format!("the numbers on the board add up to {}", number(self.tally.total()))
            }
        }
    }

    fn contradiction(&self) -> String {
        let total = self.tally.total();
        let remark = match self.tally.law {
            Law::Congruent { modulus, .. } if self.style() == Style::Balance => {
                format!(", which differ by {}, not a multiple of {modulus}", number(total.abs()))
            }
            Law::Congruent { residue: 0, modulus } if modulus > 2 => {
                format!(", which is not a multiple of {modulus}")
            }
            Law::Congruent { modulus, .. } => {
                format!(", {}", congruence(Law::Congruent { residue: total.mod_floor(&modulus), modulus }))
            }
            _ => String::new(),
        };
        format!("But {}{remark}.", self.holdings())
    }
}

/// "an odd number", "a multiple of 3", "1 more than a multiple of 3".
fn congruence(law: Law) -> String {
    match law {
        Law::Congruent { residue, modulus: 2 } => format!("an {} number", parity(residue == 1)),
        Law::Congruent { residue: 0, modulus } => format!("a multiple of {modulus}"),
        Law::Congruent { residue, modulus } => format!("{residue} more than a multiple of {modulus}"),
        _ => String::new(),
    }
}

/// The argument just as the certificate has it, for weights that allow no simpler telling.
pub(super) fn as_certified(puzzle: &Puzzle, weights: &Weights) -> Vec<String> {
    let total: i128 = puzzle.board.cells().map(|cell| i128::from(weights.of(cell))).sum();
    let values = weights
        .pieces
        .iter()
        .enumerate()
        .map(|(piece, value)| format!("{value} for each {}", noun(puzzle, piece)));
    let values = list(values, "and");
    let mut steps =
        vec![format!("Write numbers in the cells as in the picture{}.", repetition(weights.period))];
    steps.extend(match weights.modulus {
        0 => [
            format!("A piece covers a total of at least {values}."),
            format!("With any counts allowed, that comes to more than the board's total, {}.", number(total)),
        ],
        modulus => [
            format!("Modulo {modulus}, a piece covers a total of {values}."),
            format!(
                "With no counts allowed does that come to the board's total, {} modulo {modulus}.",
                total.mod_floor(&modulus.into())
            ),
        ],
    });
    steps
}
