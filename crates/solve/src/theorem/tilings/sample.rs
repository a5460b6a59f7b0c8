//! The small boards of a question.

use impasse_puzzle::Cell;
use impasse_puzzle::theorem::{Pattern, Question, Run, Tilings};
use impasse_puzzle::tile::Symmetry;

/// The most boards, and the longest side of one.
const MOST_BOARDS: usize = 45_000;
const LONGEST: u32 = 600;

/// One board of a question.
pub(super) struct Board {
    pub values: Vec<i64>,
    pub size: [u32; 2],
    pub holes: Vec<Cell>,
}

impl Board {
    pub fn turned(&self, symmetry: Symmetry) -> Self {
        let holes = self.holes.iter().map(|&hole| symmetry.on_rectangle(self.size, hole)).collect();
        Self { values: self.values.clone(), size: symmetry.swapped(self.size), holes }
    }

    /// The pattern of this board alone.
    pub fn pattern(&self) -> Pattern {
        let places = |cell: &Cell| [cell.row, cell.column];
        let lines = [0, 1].map(|axis| {
            Vec::from_iter(std::collections::BTreeSet::from_iter(
                self.holes.iter().map(|hole| places(hole)[axis]),
            ))
        });
        let runs = [0, 1].map(|axis| {
            let starts = [0].into_iter().chain(lines[axis].iter().map(|line| line + 1));
            let ends = lines[axis].iter().chain([&self.size[axis]]);
            starts.zip(ends).map(|(start, end)| Run { least: (end - start) as u16, step: 0 }).collect()
        });
        let followed =
            |hole: &Cell| [0, 1].map(|axis| lines[axis].partition_point(|&line| line < places(hole)[axis]));
        Pattern { runs, removed: self.holes.iter().map(followed).collect() }
    }
}

/// The boards whose sides have small letters, by area. The other letters take every value that they can.
pub(super) fn boards(question: &Question, tilings: &Tilings) -> Option<Vec<Board>> {
    let domain = question.domain().ok()?;
    let is_in_a_side =
        |&letter: &usize| tilings.sides.iter().any(|side| side.0.coefficient(letter as u32) != 0);
    let (sizing, placing): (Vec<usize>, Vec<usize>) = (0..question.letters.len()).partition(is_in_a_side);
    let largest = [1, 120, 64, 16].get(sizing.len()).copied().unwrap_or(6);
    let mut boards = Vec::new();
    for greatest in 1..=largest {
        let before = boards.len();
        let zeros = vec![0; question.letters.len()];
        let sized = each(vec![zeros], &sizing, |_| 1..greatest + 1);
        for values in sized
            .into_iter()
            .filter(|values| sizing.iter().all(|&letter| values[letter] < greatest) == sizing.is_empty())
        {
            let [Some(rows), Some(columns)] =
                tilings.sides.each_ref().map(|side| u32::try_from(side.at(&values).ok()?).ok())
            else {
                continue;
            };
            let range = |letter: usize| {
                let is_a_row =
                    tilings.removed.iter().any(|[row, _]| row.0.as_variable() == Some(letter as u32));
                0..i64::from(if is_a_row { rows } else { columns })
            };
            let ways = placing.iter().fold(1_i64, |ways, &letter| ways.saturating_mul(range(letter).end));
            if rows.max(columns) > LONGEST || ways > 4 * MOST_BOARDS as i64 {
                continue;
            }
            for values in each(vec![values], &placing, range)
                .into_iter()
                .filter(|values| domain.holds(values) == Ok(true))
            {
                let hole = |[row, column]: &[impasse_puzzle::theorem::Linear; 2]| {
                    Some(Cell::new(row.at(&values).ok()? as u32, column.at(&values).ok()? as u32))
                };
                let holes = tilings.removed.iter().map(hole).collect::<Option<_>>()?;
                boards.push(Board { values, size: [rows, columns], holes });
            }
        }
        if boards.len() > MOST_BOARDS {
            boards.truncate(if before == 0 { boards.len() } else { before });
            break;
        }
    }
    boards.sort_by(|one, other| {
        (one.size[0] * one.size[1], &one.values).cmp(&(other.size[0] * other.size[1], &other.values))
    });
    Some(boards)
}

/// Each way to give some more letters their values.
fn each(
    mut all: Vec<Vec<i64>>,
    letters: &[usize],
    range: impl Fn(usize) -> std::ops::Range<i64>,
) -> Vec<Vec<i64>> {
    for &letter in letters {
        let with =
            |values: &Vec<i64>, value: i64| [&values[..letter], &[value], &values[letter + 1..]].concat();
        all = all.iter().flat_map(|values| range(letter).map(move |value| with(values, value))).collect();
    }
    all
}
