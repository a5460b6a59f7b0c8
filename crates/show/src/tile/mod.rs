//! Words and pictures for tilings.

pub(crate) mod attempt;
pub mod export;
mod leftover;
mod names;
mod probe;
mod searched;
mod sentences;
mod tally;
mod tiled;
mod weighed;

use impasse_puzzle::tile::{Computed, Dropped, Proof, Puzzle, Search, Tiling, Weights};
use impasse_puzzle::{Finding, Verdict};

use crate::explanation::Explain;
use crate::scene::{Grid, Square, Tone};
use crate::view::View;
use crate::words::{self, count, list, number};
use crate::{Argument, Medium, Scene, Step};
use leftover::Map;
pub use probe::{Probe, probes};
use tally::Counting;
use weighed::Weighed;

/// The most places of a board that is drawn at every step.
const MAX_STEPPED: usize = 1_600;

/// A proof, ready to be told.
enum Told<'a> {
    Tiled(&'a Tiling),
    Weighed(Weighed<'a>),
    Searched(&'a Search),
    Mapped(Map<'a>),
}

fn told<'a>(puzzle: &'a Puzzle, proof: &'a Proof) -> Told<'a> {
    let weighed = |weights: &'a Weights, dropped: &'a [Dropped]| {
        Told::Weighed(Weighed::new(Counting { puzzle, dropped, bare: &[] }, weights))
    };
    match proof {
        Proof::Tiling(tiling) => Told::Tiled(tiling),
        Proof::Weights(weights) => weighed(weights, &[]),
        Proof::PrunedWeights(pruned) => weighed(&pruned.weights, &pruned.dropped),
        Proof::Search(search) => Told::Searched(search),
        Proof::Leftover(cases) => Told::Mapped(Map::new(puzzle, cases)),
    }
}

impl Explain for Puzzle {
    fn question(&self) -> String {
        let pieces = if self.pieces.is_empty() {
            "no pieces".to_owned()
        } else {
            list(names::supplies(&self.pieces, self.turns), "and")
        };
        format!("Can {} be tiled by {pieces}? {}", words::board(&self.board), names::turning(self.turns))
    }

    fn question_figure(&self, medium: Medium) -> Option<Scene> {
        const MOST_DRAWN: usize = 12;
        let mut scene = Scene::of(View::whole(&self.board, medium)?.grid(|_| Square::default()));
        for piece in self
            .pieces
            .iter()
            .filter(|piece| self.pieces.len() <= MOST_DRAWN && View::whole(&piece.shape, medium).is_some())
        {
            let shape = &piece.shape;
            scene = scene.panel(
                "",
                Grid::from_fn(shape.rows(), shape.columns(), |cell| {
                    shape.contains(cell).then(|| Square::toned(Tone::Tint(0)))
                }),
            );
        }
        Some(scene)
    }

    fn argument(&self, finding: &Finding<Self>) -> Argument {
        let (board, can) =
            (words::board(&self.board), if finding.verdict == Verdict::Possible { "can" } else { "cannot" });
        let mut headline = format!("{} {can} tile {board}.", names::summary(&self.pieces, self.turns));
        let (blocks, checked) = match told(self, &finding.proof) {
            Told::Tiled(tiling) => (
                tiled::blocks(self, tiling),
                "the shape and count of every piece, and that each cell is covered once.".to_owned(),
            ),
            Told::Weighed(weighed) => (weighed.blocks(), weighed.checked()),
            Told::Searched(search) => (
                searched::blocks(self, search),
                format!("every case in each of {}, replayed.", count(search.steps.len(), "position")),
            ),
            Told::Mapped(map) => {
                let others = names::summary(&self.pieces[..self.pieces.len() - 1], self.turns);
                let which = match map.bare.len() {
                    0 => ", whichever it is".to_owned(),
                    all if all == self.board.area() => ", which can be any".to_owned(),
                    1..=12 => format!(
                        ", which must be {}",
                        list(map.bare.iter().map(|&cell| self.board.name(cell)), "or")
                    ),
                    some => format!(", which must be one of the {} in the map", number(some)),
                };
                headline = format!("{others} {can} cover {board} but for one cell{which}.");
                (
                    map.blocks(),
                    format!(
                        "a tiling or a proof that there is none, for each of {}.",
                        count(self.board.area(), "cell")
                    ),
                )
            }
        };
        Argument { headline, blocks, computed: Vec::from_iter(counted(self, &finding.computed)), checked }
    }

    fn figure(&self, finding: &Finding<Self>, medium: Medium) -> Option<Scene> {
        match told(self, &finding.proof) {
            Told::Tiled(tiling) => tiled::figure(self, tiling, medium),
            Told::Weighed(weighed) => weighed.figure(medium, true),
            Told::Searched(search) => searched::figure(self, search, medium),
            Told::Mapped(map) => map.figure(medium),
        }
    }

    fn hints(&self, finding: &Finding<Self>) -> [String; 3] {
        match told(self, &finding.proof) {
            Told::Tiled(tiling) => tiled::hints(self, tiling),
            Told::Weighed(weighed) => weighed.hints(),
            Told::Searched(search) => searched::hints(self, search),
            Told::Mapped(map) => map.hints(),
        }
    }

    fn hint_figure(&self, finding: &Finding<Self>, medium: Medium) -> Option<Scene> {
        let begun = |tiling: &Tiling| {
            View::whole(&self.board, medium)
                .map(|_| Scene::of(tiled::grid(self, tiling, tiling.placements.len() / 3)))
        };
        match told(self, &finding.proof) {
            Told::Tiled(tiling) => begun(tiling),
            Told::Weighed(weighed) => weighed.figure(medium, false),
            Told::Searched(_) => None,
            Told::Mapped(map) => map.hint_figure(medium),
        }
        .or_else(|| self.question_figure(medium))
    }

    fn steps(&self, finding: &Finding<Self>) -> Vec<Step> {
        if self.board.places() > MAX_STEPPED {
            return Vec::new();
        }
        match (told(self, &finding.proof), &finding.proof) {
            (Told::Tiled(tiling), _) => tiled::steps(self, tiling),
            (Told::Weighed(weighed), _) => weighed.steps(),
            (_, Proof::Leftover(cases)) => {
                let step = |(number, tiling): (usize, &Tiling)| Step {
                    caption: format!(
                        "Tiling {} of {}, each with another cell bare.",
                        number + 1,
                        cases.tilings.len()
                    ),
                    invariant: None,
                    scene: Scene::of(tiled::grid(self, tiling, tiling.placements.len())),
                };
                cases.tilings.iter().take(Step::MOST).enumerate().map(step).collect()
            }
            _ => Vec::new(),
        }
    }
}

/// The number of tilings, and the number up to symmetry.
fn counted(puzzle: &Puzzle, computed: &Computed) -> Option<String> {
    let all = computed.count.as_ref()?;
    let tilings =
        format!("there {} {}", if all == "1" { "is" } else { "are" }, count(all, "tiling").replace(',', ""));
    let symmetries = puzzle.symmetries();
    let moves = match symmetries.iter().filter(|symmetry| symmetry.is_reflection()).count() {
        0 => "rotation",
        1 => "reflection",
        _ => "rotation and reflection",
    };
    Some(match &computed.count_up_to_symmetry {
        _ if all == "0" => format!("{tilings}."),
        _ if symmetries.len() == 1 => {
            format!("{tilings}, and as many up to symmetry, since the question has none.")
        }
        Some(distinct) => format!("{tilings}, or {distinct} up to symmetry ({moves})."),
        None => format!("{tilings}. Their number up to symmetry was out of reach."),
    })
}
