//! What is said of a user's own colouring of a board that is to be tiled.

use std::collections::BTreeMap;
use std::convert::Infallible;

use impasse_puzzle::Cell;
use impasse_puzzle::tile::{Puzzle, Weights};
use num_integer::Integer;

use super::names::noun;
use super::sentences::Style;
use super::weighting::Weighting;
use crate::attempt::{Critique, MOST_NAMED, Painting};
use crate::scene::{Square, Tone};
use crate::view::View;
use crate::words::{number, parity, some_of};
use crate::{Block, Medium, Scene};

/// How many cells have each colour.
type Mix = BTreeMap<u32, usize>;

/// How the argument of `weights`, which are the same on all cells of a colour, uses the colours.
pub fn praise(puzzle: &Puzzle, weights: &Weights, painting: &Painting) -> String {
    let weighting = Weighting::new(puzzle, &[], weights);
    let role = |cell: Cell| match (weighting.style(), weighting.mark(cell)) {
        (Style::Area, _) => String::new(),
        (Style::Dark | Style::Balance, 1) => "dark".to_owned(),
        (Style::Dark | Style::Balance, _) => "light".to_owned(),
        (Style::RedAndBlue, 0) => "left plain".to_owned(),
        (Style::RedAndBlue, mark) => if mark > 0 { "red" } else { "blue" }.to_owned(),
        (Style::Numbers, mark) => format!("worth {mark}"),
    };
    match painting.roles(&puzzle.board, role) {
        Some(roles) => format!("Your colouring proves it. In what follows, {roles}."),
        None => "Your colouring proves it, but so would any: this argument needs no colours.".to_owned(),
    }
}

/// What the placements of one piece cover.
struct Covers {
    first: (Vec<Cell>, Mix),
    /// The placement that differs from it in the way that leaves the least unchanged.
    other: Option<(Vec<Cell>, Mix)>,
    /// For each colour whose number of cells varies, what divides every difference.
    steps: BTreeMap<u32, usize>,
}

fn mix(painting: &Painting, cells: impl IntoIterator<Item = Cell>) -> Mix {
    let mut mix = Mix::new();
    cells.into_iter().for_each(|cell| *mix.entry(painting.colour(cell)).or_default() += 1);
    mix
}

fn cells_of(mix: &Mix, colour: u32) -> usize {
    mix.get(&colour).copied().unwrap_or(0)
}

/// What each piece that fits covers, by its number.
fn covers(puzzle: &Puzzle, painting: &Painting) -> BTreeMap<usize, Covers> {
    let mut all = BTreeMap::new();
    let Ok(()) = puzzle.each_placement(|piece, places| {
        let cells = || places.iter().map(|&place| puzzle.board.cell_at(place));
        let covered = mix(painting, cells());
        let placement = || (cells().collect(), covered.clone());
        let Covers { first: (_, first), other, steps } =
            all.entry(piece).or_insert_with(|| Covers { first: placement(), other: None, steps: Mix::new() });
        if covered != *first {
            for &colour in covered.keys().chain(first.keys()) {
                let step = steps.entry(colour).or_default();
                let finer = step.gcd(&cells_of(&covered, colour).abs_diff(cells_of(first, colour)));
                if finer != *step {
                    (*step, *other) = (finer, Some(placement()));
                }
            }
        }
        Ok::<(), Infallible>(())
    });
    all
}

/// Why a colouring that no weights make a proof is none.
pub fn critique(puzzle: &Puzzle, painting: &Painting) -> Critique {
    let board = &puzzle.board;
    let (covers, whole) = (covers(puzzle, painting), mix(painting, board.cells()));
    let spelt = |mix: &Mix| {
        let part = |(&colour, cells)| format!("{} of {}", number(cells), painting.name(colour));
        some_of(mix.iter().map(part), MOST_NAMED)
    };
    let each = |covered: &dyn Fn(&Mix) -> String| {
        let clause = |(&piece, covers): (_, &Covers)| {
            format!("each {} covers {}", noun(puzzle, piece), covered(&covers.first.1))
        };
        format!("Wherever it lies, {}.", some_of(covers.iter().map(clause), 4))
    };
    let step_of =
        |colour: u32| covers.values().fold(0, |step: usize, piece| step.gcd(&cells_of(&piece.steps, colour)));
    let steady = whole.keys().map(|&colour| (colour, step_of(colour))).find(|&(_, step)| step != 1);
    let varying =
        covers.iter().find_map(|(&piece, covers)| Some((piece, [&covers.first, covers.other.as_ref()?])));
    let (kept, broken) = match (varying, steady) {
        (None, _) => (each(&spelt), None),
        (_, Some((colour, step))) => {
            let amount = |mix: &Mix| match (step, cells_of(mix, colour)) {
                (0, cells) => format!("exactly {cells}"),
                (2, cells) => format!("an {} number", parity(cells % 2 == 1)),
                (_, cells) => format!("{} modulo {step}", cells % step),
            };
            (each(&|mix| format!("{} of {}", amount(mix), painting.name(colour))), None)
        }
        (Some(varying), None) => (String::new(), Some(varying)),
    };
    let mut scene =
        View::whole(board, Medium::Page).map(|view| Scene::of(view.grid(|cell| painting.square(cell))));
    let (headline, reason) = match broken {
        None => (
            "your colouring gives an invariant, but it does not tell this board from one that can be tiled.",
            format!("{kept} The board has {}, which that does not rule out.", spelt(&whole)),
        ),
        Some((piece, placements)) => {
            let [first, other] = placements.map(|(cells, mix)| {
                format!("on {} covers {}", some_of(cells.iter().map(|&cell| board.name(cell)), 8), spelt(mix))
            });
            scene = placements.into_iter().zip(["One placement", "Another"]).try_fold(
                Scene::default(),
                |scene, ((cells, _), title)| {
                    let view = View::around(board, cells.iter().copied(), 1, Medium::Page)?;
                    let square = |cell: Cell| match painting.square(cell) {
                        square if cells.contains(&cell) => square.in_group(0),
                        square => Square::new(Tone::Light, square.label),
                    };
                    Some(scene.panel(title, view.grid(square)))
                },
            );
            let reason = format!("The {} {first}. But the one {other}.", noun(puzzle, piece));
            ("your colouring does not prove it: a placement breaks it.", reason)
        }
    };
    let closing = "No weights for your colours rule out a tiling, whether exactly, modulo any number or as an \
                   inequality. That does not show that there is one.";
    Critique {
        headline: headline.to_owned(),
        blocks: [reason, closing.to_owned()].map(Block::Paragraph).into(),
        scene,
    }
}
