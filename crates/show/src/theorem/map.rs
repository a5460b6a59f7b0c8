//! The map of the small values of one or two letters, coloured by verdict.

use impasse_check::theorem::CheckedTheorem;
use impasse_puzzle::theorem::Theorem;
use impasse_puzzle::{Cell, Verdict};

use crate::Scene;
use crate::scene::{Grid, Square, Tone};

/// The values of each of two letters that are shown, and the rows and columns for one letter.
const SIDE: u32 = 16;
const ROWS: u32 = 5;
const COLUMNS: u32 = 12;

/// Takes the map and its keys out of the figure of a theorem's answer, for a page that has a map of its own.
pub fn without_map(figure: &mut Scene, checked: &CheckedTheorem) {
    let map = added(Scene::default(), checked.theorem());
    figure.panels.retain(|panel| !map.panels.contains(panel));
    figure.legend.retain(|key| !map.legend.contains(key));
}

pub(super) fn added(scene: Scene, theorem: &Theorem) -> Scene {
    let square = |values: &[i64]| {
        let case = theorem.case_at(values).ok()??;
        let number = 1 + theorem.cases.iter().position(|other| std::ptr::eq(other, case))?;
        Some(match case.verdict {
            Verdict::Possible | Verdict::First => Square::new(Tone::Class(5), "+"),
            Verdict::Unknown => Square::new(Tone::Accent, "?"),
            Verdict::Impossible | Verdict::Second => Square::new(Tone::Light, number),
        })
    };
    let labels = |values: &mut dyn Iterator<Item = i64>| values.map(|value| value.to_string()).collect();
    let (title, grid) = match theorem.question.letters.as_slice() {
        [only] => {
            let mut grid =
                Grid::from_fn(ROWS, COLUMNS, |cell| square(&[(cell.row * COLUMNS + cell.column + 1).into()]));
            grid.row_labels = (0..ROWS).map(|row| format!("{} +", row * COLUMNS)).collect();
            grid.column_labels = labels(&mut (1..=COLUMNS.into()));
            (format!("Small {only}"), grid)
        }
        [down, across] => {
            let has_values = |letter: usize, value: i64| {
                (0..=SIDE.into())
                    .any(|other| square(&if letter == 0 { [value, other] } else { [other, value] }).is_some())
            };
            let [rows, columns] = [0, 1]
                .map(|letter| Vec::from_iter((0..=SIDE.into()).filter(|&value| has_values(letter, value))));
            let at = |cell: Cell| square(&[rows[cell.row as usize], columns[cell.column as usize]]);
            let mut grid = Grid::from_fn(rows.len() as u32, columns.len() as u32, at);
            (grid.row_labels, grid.column_labels) =
                (labels(&mut rows.iter().copied()), labels(&mut columns.iter().copied()));
            (format!("{down} down, {across} across"), grid)
        }
        _ => return scene,
    };
    let shown = |tone: Tone| {
        grid.squares
            .iter()
            .flatten()
            .find(|square| square.tone == tone)
            .map(|square| (tone, square.label.clone()))
    };
    let (yes, no) = match theorem.question.verdicts() {
        [Verdict::First, _] => {
            ("the first player wins", "the second player wins, by the case with this number")
        }
        _ => ("possible", "impossible, by the case with this number"),
    };
    let keys = [(shown(Tone::Class(5)), yes), (shown(Tone::Light), no), (shown(Tone::Accent), "open")];
    if grid.squares.iter().all(Option::is_none) {
        return scene;
    }
    keys.into_iter().fold(scene.panel(title, grid), |scene, (sample, meaning)| match sample {
        Some((tone, label)) => scene.key(tone, label, meaning),
        None => scene,
    })
}
