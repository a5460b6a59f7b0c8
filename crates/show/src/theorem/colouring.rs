//! Pictures of why some boards cannot be tiled: a colouring, and pieces that pair off.

use impasse_check::theorem::pairs;
use impasse_puzzle::Cell;
use impasse_puzzle::moves::Effort;
use impasse_puzzle::theorem::{Lemma, Proof, Tilings};

use crate::Scene;
use crate::scene::{Grid, Square, Tone};

use super::obstacles::is_two_coloured;

/// Adds the colouring, and the pairs.
pub(crate) fn figure(mut scene: Scene, title: &str, tilings: &Tilings, proof: &Proof) -> Scene {
    let (notches, colouring) = match proof {
        Proof::Weights(colouring) => {
            (colouring.notches.as_ref(), Some(colouring).filter(|colouring| colouring.cells != [[1]]))
        }
        Proof::Strips { lemma: Some(Lemma::Pairs(notches)), .. } => (Some(notches), None),
        _ => (None, None),
    };
    if let Some(notches) = notches
        && scene.panels.iter().all(|panel| panel.title != "The notch")
    {
        scene = paired(scene, tilings, notches);
    }
    let Some(colouring) = colouring else { return scene };
    let (high, wide) = (colouring.cells.len() as u32, colouring.cells[0].len() as u32);
    let square = |cell: Cell| {
        Some(match colouring.cells[(cell.row % high) as usize][(cell.column % wide) as usize] {
            0 if is_two_coloured(colouring) => Square::toned(Tone::Light),
            _ if is_two_coloured(colouring) => Square::toned(Tone::Dark),
            0 => Square::new(Tone::Light, 0),
            weight => Square::new(if weight > 0 { Tone::Dark } else { Tone::Muted }, weight),
        })
    };
    let shown = |period: u32| if period <= 4 { 8 } else { (2 * period).min(12).max(period) };
    scene.panel(format!("{title}the top left corner"), Grid::from_fn(shown(high), shown(wide), square))
}

fn paired(mut scene: Scene, tilings: &Tilings, notches: &[Cell]) -> Scene {
    let shapes = tilings.shapes();
    let extent = |cells: &[Cell]| {
        cells
            .iter()
            .fold([0, 0], |[rows, columns], cell| [rows.max(cell.row + 1), columns.max(cell.column + 1)])
    };
    let piece = |group: u32| Square::toned(Tone::Tint(group as u8)).in_group(group);
    let [rows, columns] = extent(&shapes[0]);
    let with_notch = |cell: Cell| {
        if cell == notches[0] {
            Some(Square::new(Tone::Light, " ").ringed(true))
        } else {
            shapes[0].contains(&cell).then(|| piece(0))
        }
    };
    scene = scene.panel("The notch", Grid::from_fn(rows, columns, with_notch));
    let mut drawn: Vec<Vec<Cell>> = Vec::new();
    for pair in pairs(tilings, notches, &mut Effort::default()).unwrap_or_default() {
        if drawn.len() == 4
            || impasse_puzzle::tile::Symmetry::all().any(|symmetry| drawn.contains(&symmetry.turned(&pair)))
        {
            continue;
        }
        let from_first = |shape: &Vec<Cell>| -> Option<Vec<Cell>> {
            let (down, right) =
                (pair[0].row as i32 - shape[0].row as i32, pair[0].column as i32 - shape[0].column as i32);
            let first: Vec<Cell> = shape
                .iter()
                .map(|cell| cell.shifted(down, right).filter(|cell| pair.contains(cell)))
                .collect::<Option<_>>()?;
            shapes
                .contains(&impasse_puzzle::tile::normalised(
                    pair.iter().copied().filter(|cell| !first.contains(cell)),
                ))
                .then_some(first)
        };
        let first = shapes.iter().find_map(from_first).unwrap_or_default();
        let [rows, columns] = extent(&pair);
        scene = scene.panel(
            "A pair",
            Grid::from_fn(rows, columns, |cell| {
                pair.contains(&cell).then(|| piece(u32::from(!first.contains(&cell))))
            }),
        );
        drawn.push(pair);
    }
    scene
}
