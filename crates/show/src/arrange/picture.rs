//! Pictures of the arrays of an arrangement.

use impasse_puzzle::moves::{Array, Shape, Span, System};

use crate::moves::names::declared;
use crate::moves::picture::of_array;
use crate::scene::{Square, Tone};
use crate::{Medium, Scene};

/// Adds an array, with a square for each cell.
pub(super) fn panel(
    scene: Scene,
    title: &str,
    array: &Array,
    medium: Medium,
    square: impl Fn(u32) -> Square,
) -> Scene {
    let (grid, part) = of_array(array, &Vec::from_iter(array.cells().map(square)), medium);
    scene.panel(format!("{title}{part}"), grid)
}

/// The arrays that are worth a picture. In a terminal, the text has the rows.
fn drawn(system: &System, medium: Medium) -> Vec<&Array> {
    let is_drawn = |array: &&Array| {
        array.shape == Shape::Grid || (medium == Medium::Page && array.shape != Shape::Counter)
    };
    declared(system).filter(is_drawn).take(4).collect()
}

/// The arrays with only their given cells filled. A terminal has no use for an empty one.
pub(super) fn blank(system: &System, medium: Medium) -> Scene {
    let is_open = |cell: u32| system.open.binary_search(&cell).is_ok();
    let given = |cell: u32| if is_open(cell) { None } else { system.start.get(cell as usize) };
    let arrays = drawn(system, medium)
        .into_iter()
        .filter(|array| medium == Medium::Page || array.cells().any(|cell| given(cell).is_some()));
    arrays.fold(Scene::default(), |scene, array| {
        panel(scene, &array.name, array, medium, |cell| {
            given(cell).map_or_else(Square::default, |value| Square::new(Tone::Muted, value))
        })
    })
}

/// The arrays of a position. A bit that is 1 is dark.
pub(super) fn filled(system: &System, state: &[i64], ringed: &[u32], medium: Medium) -> Scene {
    let arrays = drawn(system, medium);
    let square = |cell: u32| {
        square(system, cell, state[cell as usize], ringed.is_empty()).ringed(ringed.contains(&cell))
    };
    arrays.iter().fold(Scene::default(), |scene, array| {
        let title = if arrays.len() > 1 { format!("Example: {}", array.name) } else { "Example".to_owned() };
        panel(scene, &title, array, medium, square)
    })
}

/// The arrays of a position, with the open cells from `end` on left empty.
pub(super) fn begun(system: &System, state: &[i64], end: Option<u32>) -> Scene {
    let is_empty = |cell: u32| end.is_some_and(|end| cell >= end) && system.open.binary_search(&cell).is_ok();
    let square = |cell: u32| {
        if is_empty(cell) { Square::default() } else { square(system, cell, state[cell as usize], true) }
    };
    drawn(system, Medium::Page)
        .iter()
        .fold(Scene::default(), |scene, array| panel(scene, &array.name, array, Medium::Page, square))
}

fn square(system: &System, cell: u32, value: i64, shades_bits: bool) -> Square {
    match (shades_bits && system.cells[cell as usize].span == Span::between(0, 1), value) {
        (true, 0) => Square::default(),
        (true, _) => Square::toned(Tone::Dark),
        (false, _) if system.open.binary_search(&cell).is_ok() => Square::new(Tone::Light, value),
        (false, _) => Square::new(Tone::Muted, value),
    }
}
