//! The pictures of a wreath: the table of its edges, and on a page its vertices round a circle.

use std::f32::consts::TAU;

use impasse_puzzle::wreath::{Colour, Proof, Puzzle, Split, colour_of};
use impasse_read::wreath::Names;

use super::refuted::rivals;
use super::split::parts;
use crate::scene::{Grid, Link, Network, Node, Square, Tone};
use crate::words::count;
use crate::{Medium, Scene};

/// The most vertices whose colouring is stepped through.
pub(super) const MOST_STEPPED: u64 = 30;
/// The most vertices that are drawn round a circle.
const MOST_ON_A_CIRCLE: u64 = 16;
/// The most vertices that stand for a wreath too large to draw.
const MOST_SAMPLED: u64 = 40;
/// The most columns of a table of numbers.
const MOST_COLUMNS: usize = 10;

fn fits(puzzle: &Puzzle, medium: Medium) -> bool {
    puzzle.n <= if medium == Medium::Terminal { 22 } else { 200 }
}

/// The tone that goes by a colour's name. A white line is drawn between two dark ones.
fn tone(colour: Colour) -> Tone {
    match colour % 9 {
        2 => Tone::Light,
        8 => Tone::Class(2),
        class => Tone::Class(class as u8),
    }
}

/// The table of the edges among some vertices. `look` gives the square of the edge between two.
fn table(vertices: &[usize], look: impl Fn(usize, usize) -> Square) -> Grid {
    let side = vertices.len() - 1;
    let mut table = Grid::from_fn(side as u32, side as u32, |cell| {
        (cell.row <= cell.column)
            .then(|| look(vertices[cell.row as usize], vertices[cell.column as usize + 1]))
    });
    let labels = |vertices: &[usize]| vertices.iter().map(|vertex| (vertex + 1).to_string()).collect();
    (table.row_labels, table.column_labels) = (labels(&vertices[..side]), labels(&vertices[1..]));
    table
}

/// The edges as a table and, if `circle`, as lines.
fn wreath(n: u64, circle: bool, look: impl Fn(usize, usize) -> Square) -> Scene {
    let vertex = |place: usize, count: usize| {
        let (angle, radius) = (TAU * place as f32 / count as f32, (count as f32 * 0.42).max(1.6));
        Node { x: radius * angle.sin(), y: -radius * angle.cos(), look: Square::new(Tone::Light, place + 1) }
    };
    let n = n as usize;
    if n == 1 {
        return Scene::of(Network { nodes: vec![vertex(0, 1)], links: Vec::new() });
    }
    let mut scene = Scene::default();
    if circle && n as u64 <= MOST_ON_A_CIRCLE {
        let ends = (0..n).flat_map(|one| (one + 1..n).map(move |other| [one, other]));
        let links = ends.map(|ends| Link { ends, tone: look(ends[0], ends[1]).tone, strong: false });
        // Beside coloured ribbons, a grey line would pass for a white one.
        let is_bare = look(0, 1) == uncoloured();
        let links = links.filter(|link| is_bare || link.tone != uncoloured().tone);
        let nodes = (0..n).map(|place| vertex(place, n)).collect();
        scene = scene.panel("the wreath", Network { nodes, links: links.collect() });
    }
    scene.panel("the edge from row to column", table(&Vec::from_iter(0..n), look))
}

fn uncoloured() -> Square {
    Square::toned(Tone::Muted)
}

fn edge(names: Names, rows: &[Vec<Colour>], one: usize, other: usize) -> Square {
    colour_of(rows, one, other)
        .map_or_else(uncoloured, |colour| Square::new(tone(colour), names.label(colour)))
}

fn with_legend(scene: Scene, puzzle: &Puzzle) -> Scene {
    let names = Names::of(puzzle.colours());
    if names.are_numbers() {
        return scene;
    }
    let counts = puzzle.wanted().unwrap_or_default();
    (0..).zip(counts).fold(scene, |scene, (colour, edges)| {
        scene.key(
            tone(colour),
            names.label(colour),
            format!("{}: {}", names.name(colour), count(edges, "edge")),
        )
    })
}

/// The wreath with no colours yet.
pub(crate) fn blank(puzzle: &Puzzle, medium: Medium) -> Option<Scene> {
    fits(puzzle, medium).then(|| wreath(puzzle.n, medium == Medium::Page, |_, _| uncoloured()))
}

/// A colouring. On a page, the edges between two parts of a split are outlined together.
pub(crate) fn coloured(
    puzzle: &Puzzle,
    rows: &[Vec<Colour>],
    splits: Option<&[Split]>,
    medium: Medium,
) -> Option<Scene> {
    if !fits(puzzle, medium) {
        return (medium == Medium::Page).then(|| sample(puzzle, rows));
    }
    let (n, names, on_page) = (puzzle.n as usize, Names::of(puzzle.colours()), medium == Medium::Page);
    let mut groups = vec![vec![None; n]; n];
    let outlined = if on_page { splits.unwrap_or_default() } else { &[] };
    for parts in outlined.iter().map(parts) {
        for (place, part) in parts.iter().enumerate() {
            for later in &parts[place + 1..] {
                let group = Some((part.start * n + later.start) as u32);
                groups[part.clone()].iter_mut().for_each(|row| row[later.clone()].fill(group));
            }
        }
    }
    let look =
        |one: usize, other: usize| Square { group: groups[one][other], ..edge(names, rows, one, other) };
    Some(with_legend(wreath(puzzle.n, on_page && !names.are_numbers(), look), puzzle))
}

/// The edges among evenly spaced vertices of a wreath that is too large to draw whole.
fn sample(puzzle: &Puzzle, rows: &[Vec<Colour>]) -> Scene {
    let (names, step) = (Names::of(puzzle.colours()), puzzle.n.div_ceil(MOST_SAMPLED) as usize);
    let vertices = Vec::from_iter((0..puzzle.n as usize).step_by(step));
    let title = format!("the edge from row to column, for one vertex in {step}");
    let table = table(&vertices, |one, other| edge(names, rows, one, other));
    with_legend(Scene::default().panel(title, table), puzzle)
}

/// A colouring with only some edges coloured yet.
pub(super) fn so_far(puzzle: &Puzzle, rows: &[Vec<Colour>], shown: impl Fn(usize, usize) -> bool) -> Scene {
    let names = Names::of(puzzle.colours());
    let open = Square::new(Tone::Muted, "?");
    let look = |one, other| if shown(one, other) { edge(names, rows, one, other) } else { open.clone() };
    with_legend(wreath(puzzle.n, !names.are_numbers(), look), puzzle).key(
        Tone::Muted,
        "?",
        "not coloured yet",
    )
}

/// The three edges among `corners`, each with its colour as `label` writes it.
pub fn triangle(rows: &[Vec<Colour>], corners: [usize; 3], label: impl Fn(Colour) -> String) -> Scene {
    let square = |colour| Square::new(tone(colour), label(colour));
    let look = |one, other| colour_of(rows, one, other).map_or_else(uncoloured, square);
    Scene::default().panel("the edge from row to column", table(&corners, look))
}

/// Labelled rows of numbers, with the last number of each marked if `marked`.
fn numbers(title: &str, rows: &[(String, Vec<u128>)], marked: bool) -> Scene {
    let columns = rows.iter().map(|(_, row)| row.len()).max().unwrap_or(0);
    let mut table = Grid::from_fn(rows.len() as u32, columns as u32, |cell| {
        let (row, column) = (&rows[cell.row as usize].1, cell.column as usize);
        let tone = if marked && column + 1 == row.len() { Tone::Accent } else { Tone::Light };
        row.get(column).map(|value| Square::new(tone, value))
    });
    table.row_labels = rows.iter().map(|(label, _)| label.clone()).collect();
    Scene::default().panel(title, table)
}

/// The numbers that a refutation compares, or the wreath that it is about.
pub(super) fn refuted(puzzle: &Puzzle, proof: &Proof, medium: Medium) -> Scene {
    let edges = u128::from(puzzle.edges());
    match proof {
        Proof::Inequality { largest } => {
            let (rivals, mut have, mut need) = (rivals(puzzle, *largest), 0, 0);
            let mut rows = ["j", "have", "need"].map(|label| (label.to_owned(), Vec::new()));
            for (place, &(count, star)) in rivals.iter().enumerate() {
                (have, need) = (have + u128::from(count), need + u128::from(star));
                if place + MOST_COLUMNS >= rivals.len() {
                    rows.iter_mut()
                        .zip([place as u128 + 1, have, need])
                        .for_each(|((_, row), value)| row.push(value));
                }
            }
            numbers("the sum of the j largest counts", &rows, true)
        }
        Proof::Divisibility => {
            let third = edges / 3;
            let rows = [("each".to_owned(), vec![third; 3]), ("over".to_owned(), vec![edges % 3])];
            numbers("the edges, shared in three", &rows, false)
        }
        Proof::Sum => {
            let rows =
                [("have".to_owned(), Vec::from_iter(puzzle.total())), ("need".to_owned(), vec![edges])];
            numbers("the sum of the counts", &rows, true)
        }
        _ => blank(puzzle, medium).unwrap_or_default(),
    }
}
