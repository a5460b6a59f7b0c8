//! Pictures of positions and of weights.

use std::collections::BTreeSet;

use impasse_puzzle::moves::{Array, Automaton, Shape, System, World};

use super::names;
use crate::scene::{Grid, Square, Tone};
use crate::{Medium, Scene};

/// The most rows and columns that are drawn of an array, whose squares are so many characters wide.
fn room(medium: Medium, width: usize) -> (usize, usize) {
    match medium {
        Medium::Terminal => (16, 92 / (width + 2)),
        Medium::Page => (120, 120),
    }
}

/// In a terminal, a bare index would look like one more cell.
fn row_label(row: i64, medium: Medium) -> String {
    if medium == Medium::Terminal { format!("{row}:") } else { row.to_string() }
}

/// An array with one square for each of its cells, and a note if only a part of it is drawn.
pub fn of_array(array: &Array, squares: &[Square], medium: Medium) -> (Grid, &'static str) {
    let (most_rows, most_columns) =
        room(medium, squares.iter().map(|square| square.label.chars().count()).max().unwrap_or(1));
    let is_line = array.rows() == 1;
    let across = if is_line && array.columns > 24 { 12.min(most_columns) } else { array.columns };
    let mut next = squares.iter();
    let places: Vec<Option<&Square>> =
        array.places.iter().map(|place| place.and_then(|_| next.next())).collect();
    let whole = (places.len().div_ceil(across), across);
    let is_whole = whole.0 <= most_rows && whole.1 <= most_columns;
    let (rows, columns) = if is_whole {
        whole
    } else {
        (whole.0.min(most_rows * 3 / 8), whole.1.min(most_columns * 2 / 5).max(1))
    };
    let mut grid = Grid::from_fn(rows as u32, columns as u32, |cell| {
        places.get(cell.row as usize * across + cell.column as usize).copied()?.cloned()
    });
    if whole.0 > 1 {
        grid.row_labels =
            (0..rows).map(|row| row_label((row * if is_line { across } else { 1 }) as i64, medium)).collect();
    }
    if !is_line || whole.0 == 1 {
        grid.column_labels = (0..columns).map(|column| column.to_string()).collect();
    }
    (grid, if is_whole { "" } else { " (top left)" })
}

/// Numbers, with a colour for each where there are few.
pub fn shaded(values: &[i64]) -> Vec<Square> {
    let distinct: Vec<i64> =
        values.iter().copied().filter(|&value| value != 0).collect::<BTreeSet<_>>().into_iter().collect();
    let tone = |value: &i64| match distinct.binary_search(value) {
        Ok(_) if distinct.len() == 1 => Tone::Dark,
        Ok(class) if distinct.len() <= 6 => Tone::Class(class as u8),
        _ => Tone::Light,
    };
    values.iter().map(|value| Square::new(tone(value), value)).collect()
}

fn symbol(system: &System, symbol: usize) -> Square {
    let tone = match symbol {
        0 => Tone::Light,
        _ if system.symbols.len() == 2 => Tone::Dark,
        _ => Tone::Class((symbol - 1) as u8),
    };
    Square::new(tone, system.symbols[symbol])
}

fn line(name: &str, length: usize) -> Array {
    Array {
        name: name.to_owned(),
        shape: Shape::Row,
        columns: length.max(1),
        places: vec![Some(0); length.max(1)],
    }
}

/// Adds a position to a scene. In a terminal, what the text has already spelt out is left out.
pub fn position(mut scene: Scene, system: &System, title: &str, state: &[i64], medium: Medium) -> Scene {
    let is_page = medium == Medium::Page;
    let mut drawn: Vec<(Array, Vec<Square>)> = Vec::new();
    if let Some(layer) = system.layers().next() {
        drawn.push((
            Array { name: String::new(), ..layer.clone() },
            system.drawn(state).into_iter().map(|shown| symbol(system, shown)).collect(),
        ));
    }
    for array in names::declared(system)
        .filter(|array| array.shape == Shape::Grid || (is_page && array.shape != Shape::Counter))
        .take(4)
    {
        drawn.push((array.clone(), shaded(&Vec::from_iter(array.cells().map(|cell| state[cell as usize])))));
    }
    let contents = system.contents(state);
    if is_page && matches!(system.world, World::Word | World::Bag) {
        let square = |&item: &i64| match system.world {
            World::Word => {
                let letter = names::symbol(system, item);
                Square::new(Tone::Tint(system.symbols.partition_point(|&other| other < letter) as u8), letter)
            }
            _ => Square::new(Tone::Light, item),
        };
        let empty = contents.is_empty().then(|| Square::toned(Tone::Muted));
        drawn.push((line("", contents.len()), contents.iter().map(square).chain(empty).collect()));
    }
    let is_several = drawn.len() > 1;
    for (array, squares) in drawn {
        let (mut grid, part) = of_array(&array, &squares, medium);
        if matches!(system.world, World::Word | World::Bag) && array.name.is_empty() {
            (grid.row_labels, grid.column_labels) = Default::default();
        }
        let name =
            if is_several && !array.name.is_empty() { format!(": {}", array.name) } else { String::new() };
        scene = scene.panel(format!("{title}{name}{part}"), grid);
    }
    if system.world == World::Plane {
        scene = scene.panel(title, plane(system, contents, medium));
    }
    let counters: Vec<&Array> =
        names::declared(system).filter(|array| is_page && array.shape == Shape::Counter).take(40).collect();
    if !counters.is_empty() {
        let value =
            |array: &Array| array.cells().next().map(|cell| Square::new(Tone::Light, state[cell as usize]));
        let mut grid = Grid::from_fn(counters.len() as u32, 1, |cell| value(counters[cell.row as usize]));
        grid.row_labels = counters.iter().map(|array| names::clipped(&array.name, 16)).collect();
        scene = scene.panel(title, grid);
    }
    scene
}

/// The filled cells of an unbounded board, with a margin around them and around those of the start.
fn plane(system: &System, contents: &[i64], medium: Medium) -> Grid {
    let (filled, (most_rows, most_columns)) = (contents.as_chunks::<3>().0, room(medium, 1));
    let span = |axis: usize, most: usize| {
        let places = filled.iter().chain(system.contents(&system.start).as_chunks().0).map(|cell| cell[axis]);
        (places.clone().min().unwrap_or(0) - 1..=places.max().unwrap_or(0) + 1)
            .take(most)
            .collect::<Vec<i64>>()
    };
    let (rows, columns) = (span(0, most_rows), span(1, most_columns));
    let mut grid = Grid::from_fn(rows.len() as u32, columns.len() as u32, |cell| {
        let found = filled.binary_search_by_key(
            &(rows[cell.row as usize], columns[cell.column as usize]),
            |&[row, column, _]| (row, column),
        );
        Some(symbol(system, found.map_or(0, |found| filled[found][2] as usize)))
    });
    (grid.row_labels, grid.column_labels) = (
        rows.iter().map(|&row| row_label(row, medium)).collect(),
        columns.iter().map(i64::to_string).collect(),
    );
    grid
}

/// The start, and the goal if it is one position that is worth a picture.
pub fn question(system: &System, medium: Medium) -> Option<Scene> {
    let is_plain = |state: &[i64]| {
        let is_level = |array: &Array| {
            array
                .cells()
                .zip(array.cells().skip(1))
                .all(|(one, next)| state[one as usize] == state[next as usize])
        };
        medium == Medium::Terminal
            && !system.has_contents()
            && system.world != World::Board
            && system.arrays.iter().all(is_level)
    };
    let ends = [("Start", Some(system.start.clone())), ("Goal", names::goal_position(system))];
    let shown =
        ends.into_iter().filter_map(|(title, state)| Some((title, state.filter(|state| !is_plain(state))?)));
    Some(shown.fold(Scene::default(), |scene, (title, state)| position(scene, system, title, &state, medium)))
}

pub fn with_track(system: &System, track: &[u32], medium: Medium) -> Option<Scene> {
    let layer = system.layers().next().or(system.main_array())?;
    let mut squares = vec![Square::toned(Tone::Muted); layer.cells().count()];
    (1..).zip(track).for_each(|(number, &place)| squares[place as usize] = Square::new(Tone::Light, number));
    let (grid, part) = of_array(layer, &squares, medium);
    Some(question(system, medium)?.panel(format!("Track{part}"), grid))
}

pub fn series(system: &System, ratio: u32) -> Option<Scene> {
    let directions = impasse_check::moves::balance(system, ratio).ok()?.directions;
    let counted = |index: u32, direction: i64| if direction > 0 { index } else { 3 - index };
    let weight = |depth: u32| {
        if depth == 0 { "1".to_owned() } else { format!("1/{}", u128::from(ratio).saturating_pow(depth)) }
    };
    let grid = Grid::from_fn(4, 4, |cell| {
        let depth = counted(cell.row, directions.0) + counted(cell.column, directions.1);
        Some(Square::new(Tone::Tint(depth as u8), weight(depth)))
    });
    Some(Scene::default().panel(format!("Weights ({})", super::shape::corner(directions)), grid))
}

/// The table of an automaton, with a colour for each state.
pub fn automaton(system: &System, automaton: &Automaton, medium: Medium) -> Scene {
    let (most_rows, most_columns) = room(medium, 2);
    let (rows, columns) = (system.symbols.len().min(most_rows), automaton.next.len().min(most_columns));
    let mut grid = Grid::from_fn(rows as u32, columns as u32, |cell| {
        let next = automaton.next[cell.column as usize][cell.row as usize];
        Some(Square::new(Tone::Tint(next as u8), next))
    });
    grid.row_labels = system.symbols[..rows].iter().map(|letter| format!("\"{letter}\"")).collect();
    grid.column_labels = (0..columns).map(|state| state.to_string()).collect();
    question(system, medium).unwrap_or_default().panel("Where each letter leads from each spot", grid)
}
