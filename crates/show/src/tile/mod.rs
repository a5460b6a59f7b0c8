//! Words and pictures for tilings.

pub(crate) mod attempt;
pub(crate) mod drawn;
pub mod export;
mod leftover;
mod marking;
pub(crate) mod names;
mod probe;
mod searched;
mod sentences;
pub(crate) mod tiled;
mod weighting;

use impasse_puzzle::theorem::{self, Tilings};
use impasse_puzzle::tile::{Computed, Dropped, Piece, Proof, Puzzle, Search, Tiling, Turns, Weights};
use impasse_puzzle::{Finding, Verdict};

use crate::explanation::Explain;
use crate::scene::Square;
use crate::theorem::{obstacle, obstacle_figure, obstacle_hints};
use crate::view::View;
use crate::words::{self, count, list, number};
use crate::{Argument, Explanation, Medium, Scene, Step};
use drawn::{Numbered, with_pieces};
use leftover::LeftoverMap;
pub use probe::{Probe, probes};
use weighting::Weighting;

/// The most places of a board that is drawn at every step.
const MAX_STEPPED: usize = 1_600;

/// A proof, ready to be told.
enum ProofView<'a> {
    Tiling(&'a Tiling),
    Weighting(Weighting<'a>),
    Search(&'a Search),
    Leftover(LeftoverMap<'a>),
    General(Tilings, &'a theorem::Proof),
}

fn view_of<'a>(puzzle: &'a Puzzle, proof: &'a Proof) -> ProofView<'a> {
    let weighting = |weights: &'a Weights, dropped: &'a [Dropped]| {
        ProofView::Weighting(Weighting::new(puzzle, dropped, weights))
    };
    match proof {
        Proof::Tiling(tiling) => ProofView::Tiling(tiling),
        Proof::Weights(weights) => weighting(weights, &[]),
        Proof::PrunedWeights(pruned) => weighting(&pruned.weights, &pruned.dropped),
        Proof::Search(search) => ProofView::Search(search),
        Proof::Leftover(cases) => ProofView::Leftover(LeftoverMap::new(puzzle, cases)),
        Proof::General { proof } => {
            ProofView::General(Tilings::of(puzzle).expect("the checker has accepted it"), proof)
        }
    }
}

/// The board, the pieces, and a sentence on how they may be turned.
pub(crate) fn parts_of_the_question(puzzle: &Puzzle, pieces: &[Piece]) -> (String, String, &'static str) {
    let supplies = if pieces.is_empty() {
        "no pieces".to_owned()
    } else {
        list(names::supplies(pieces, puzzle.turns), "and")
    };
    let turning = match (puzzle.board.sides(), puzzle.turns) {
        ([(2..), ..], Turns::Rotate) => "A piece may be turned in space.",
        ([(2..), ..], Turns::Free) => "A piece may be turned in space, and mirrored.",
        _ => names::turning(puzzle.turns),
    };
    (words::board(&puzzle.board), supplies, turning)
}

/// The question, if it asks for a count or for the cell that can stay bare. That cell is the puzzle's last piece.
pub fn further_question(puzzle: &Puzzle, count: bool, leftover: bool) -> Option<String> {
    if !count && !leftover {
        return None;
    }
    let (board, pieces, turning) =
        parts_of_the_question(puzzle, &puzzle.pieces[..puzzle.pieces.len() - usize::from(leftover)]);
    let ways = if count { ", and how many such coverings are there in all" } else { "" };
    Some(if leftover {
        format!(
            "All of {board} but one cell is to be covered by {pieces}. Which cells can be the bare one{ways}? {turning}"
        )
    } else {
        format!("In how many ways can {board} be tiled by {pieces}? {turning}")
    })
}

impl Explain for Puzzle {
    fn question(&self) -> String {
        let (board, pieces, turning) = parts_of_the_question(self, &self.pieces);
        format!("Can {board} be tiled by {pieces}? {turning}")
    }

    fn question_figure(&self, medium: Medium) -> Option<Scene> {
        let board = Scene::of(View::whole(&self.board, medium)?.grid(|_| Square::default()));
        Some(with_pieces(board, &self.pieces, medium))
    }

    fn suit_to_page(&self, explanation: &mut Explanation) {
        Numbered::of(&self.pieces, self.turns).apply(explanation);
    }

    fn argument(&self, finding: &Finding<Self>) -> Argument {
        let (board, can) =
            (words::board(&self.board), if finding.verdict == Verdict::Possible { "can" } else { "cannot" });
        let mut headline = format!("{} {can} tile {board}.", names::summary(&self.pieces, self.turns));
        let (blocks, checked) = match view_of(self, &finding.proof) {
            ProofView::Tiling(tiling) => (
                tiled::blocks(self, tiling),
                "the shape and count of every piece, and that each cell is covered once.".to_owned(),
            ),
            ProofView::Weighting(weighting) => (weighting.blocks(), weighting.checked()),
            ProofView::Search(search) => (
                searched::blocks(self, search),
                format!("every case in each of {}, replayed.", count(search.steps.len(), "position")),
            ),
            ProofView::General(tilings, proof) => (
                obstacle(&[], &tilings, proof, &[]),
                "the argument for all boards of its kind, and that this board is one.".to_owned(),
            ),
            ProofView::Leftover(map) => {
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
        match view_of(self, &finding.proof) {
            ProofView::Tiling(tiling) => tiled::figure(self, tiling, medium),
            ProofView::Weighting(weighting) => weighting.figure(medium, true),
            ProofView::Search(search) => searched::figure(self, search, medium),
            ProofView::Leftover(map) => map.figure(medium),
            ProofView::General(tilings, proof) => {
                Some(obstacle_figure(Scene::default(), "The colouring, from ", &tilings, proof))
            }
        }
    }

    fn hints(&self, finding: &Finding<Self>) -> [String; 3] {
        match view_of(self, &finding.proof) {
            ProofView::Tiling(tiling) => tiled::hints(self, tiling),
            ProofView::Weighting(weighting) => weighting.hints(),
            ProofView::Search(search) => searched::hints(self, search),
            ProofView::Leftover(map) => map.hints(),
            ProofView::General(_, proof) => obstacle_hints(proof),
        }
    }

    fn hint_figure(&self, finding: &Finding<Self>, medium: Medium) -> Option<Scene> {
        let begun = |tiling: &Tiling| {
            View::whole(&self.board, medium)
                .map(|_| Scene::of(tiled::grid(self, tiling, tiling.placements.len() / 3)))
        };
        match view_of(self, &finding.proof) {
            ProofView::Tiling(tiling) => begun(tiling),
            ProofView::Weighting(weighting) => weighting.figure(medium, false),
            ProofView::Search(_) | ProofView::General(..) => None,
            ProofView::Leftover(map) => map.hint_figure(medium),
        }
        .map(|scene| with_pieces(scene, &self.pieces, medium))
        .or_else(|| self.question_figure(medium))
    }

    fn steps(&self, finding: &Finding<Self>) -> Vec<Step> {
        if self.board.places() > MAX_STEPPED {
            return Vec::new();
        }
        match (view_of(self, &finding.proof), &finding.proof) {
            (ProofView::Tiling(tiling), _) => tiled::steps(self, tiling),
            (ProofView::Weighting(weighting), _) => {
                let shapes = Numbered::of(&self.pieces, self.turns);
                let numbered = |step: Step| Step { caption: shapes.reworded(&step.caption), ..step };
                weighting.steps().into_iter().map(numbered).collect()
            }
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
    let symmetries = puzzle.symmetries_of_the_set();
    let moves = match symmetries.iter().filter(|(symmetry, _)| symmetry.is_reflection()).count() {
        0 => "rotation",
        1 => "reflection",
        _ => "rotation and reflection",
    };
    Some(match &computed.count_up_to_symmetry {
        _ if all == "0" || puzzle.board.grid().wraps() => format!("{tilings}."),
        _ if symmetries.len() == 1 => {
            format!("{tilings}, and as many up to symmetry, since the question has none.")
        }
        Some(distinct) => format!("{tilings}, or {distinct} up to symmetry ({moves})."),
        None => format!("{tilings}. Their number up to symmetry was out of reach."),
    })
}
