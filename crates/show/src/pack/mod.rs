//! Words and pictures for the most or the fewest copies of a piece.

mod bound;

use impasse_puzzle::best::Aim;
use impasse_puzzle::pack::{Bound, Proof, Puzzle};
use impasse_puzzle::tile::{self, Tiling};
use impasse_puzzle::{Finding, Verdict};

use crate::arrange::extent;
use crate::explanation::Explain;
use crate::scene::Drawing;
use crate::tile::{names, tiled};
use crate::words::{self, count, plural};
use crate::{Argument, Block, Medium, Scene, Step};

/// The words for one question.
struct Words<'a> {
    puzzle: &'a Puzzle,
    /// The question without a filler that only stands for bare cells.
    laid: tile::Puzzle,
    noun: String,
    board: String,
}

impl<'a> Words<'a> {
    fn of(puzzle: &'a Puzzle) -> Self {
        let (mut laid, mut piece) = (puzzle.tilings.clone(), puzzle.seek.piece);
        if let Some(filler) = puzzle.filler().filter(|&filler| filler != piece) {
            laid.pieces.remove(filler);
            piece -= usize::from(filler < piece);
        }
        Self { puzzle, noun: names::noun(&laid, piece), laid, board: words::board(&puzzle.tilings.board) }
    }

    fn has_gaps(&self) -> bool {
        self.laid.pieces.len() < self.puzzle.tilings.pieces.len()
    }

    /// "the greatest number of dominoes that fit on the 5x5 board".
    fn sought(&self) -> String {
        let end = if self.puzzle.seek.aim == Aim::Most { "greatest" } else { "least" };
        let (pieces, board) = (names::summary(&self.laid.pieces, self.laid.turns), &self.board);
        let pieces = pieces.trim_end_matches(',');
        match (self.has_gaps(), self.laid.pieces.len()) {
            (true, 1) => format!(
                "the {end} number of {} that fit on {board}",
                names::summary(&self.laid.pieces, self.laid.turns)
            ),
            (true, _) => {
                format!("the {end} number of {} when {pieces} are laid on {board}", plural(&self.noun))
            }
            (false, _) => {
                format!("the {end} number of {} in a tiling of {board} by {pieces}", plural(&self.noun))
            }
        }
    }

    /// The picture of the example.
    fn example(&self, tiling: &Tiling, medium: Medium) -> Option<Scene> {
        let mut scene = tiled::figure(&self.puzzle.tilings, tiling, medium)?;
        scene.panels[0].title = "Example".to_owned();
        if self.has_gaps() {
            scene.legend.iter_mut().for_each(|key| key.meaning = "a bare cell".to_owned());
        }
        Some(scene)
    }
}

impl Explain for Puzzle {
    fn question(&self) -> String {
        let words = Words::of(self);
        let gaps = if words.has_gaps() { " No two pieces may overlap, and cells may stay bare." } else { "" };
        format!(
            "What is {}?{gaps} {}",
            words.sought(),
            crate::tile::parts_of_the_question(&self.tilings, &[]).2
        )
    }

    fn question_figure(&self, medium: Medium) -> Option<Scene> {
        Words::of(self).laid.question_figure(medium)
    }

    fn suit_to_page(&self, explanation: &mut crate::Explanation) {
        self.tilings.suit_to_page(explanation);
    }

    fn argument(&self, finding: &Finding<Self>) -> Argument {
        let (example, limit, bound) = match &finding.proof {
            Proof::Best { example, limit, bound } => (example, *limit, bound),
            Proof::NoTiling { proof } => {
                let mut argument = self.tilings.argument(&Finding::new(Verdict::Impossible, proof.clone()));
                let advice =
                    if self.filler().is_none() { " To let cells stay bare, add --gaps any." } else { "" };
                argument
                    .blocks
                    .push(Block::Paragraph(format!("With no tiling there is no best one.{advice}")));
                return argument;
            }
        };
        let (words, copies) = (Words::of(self), self.copies(example));
        let (reason, bare) = (
            words.reason(limit, bound, Medium::Terminal),
            example.placements.iter().filter(|one| Some(one.piece) == self.filler()),
        );
        let rest = match (words.has_gaps(), bare.count()) {
            (false, _) => String::new(),
            (true, 0) => ", with no cell bare".to_owned(),
            (true, bare) => format!(", with {} bare", count(bare, "cell")),
        };
        let way = if words.has_gaps() { "way to lay" } else { "tiling with" };
        let example =
            Block::Paragraph(format!("Example. Here is a {way} {}{rest}.", count(copies, &words.noun)));
        Argument {
            headline: format!("{} is {}.", words.sought(), extent(&finding.computed)),
            blocks: [example].into_iter().chain(reason.blocks).collect(),
            computed: Vec::new(),
            checked: format!("the example, and {}.", reason.checked),
        }
    }

    fn figure(&self, finding: &Finding<Self>, medium: Medium) -> Option<Scene> {
        match &finding.proof {
            Proof::NoTiling { proof } => {
                self.tilings.figure(&Finding::new(Verdict::Impossible, proof.clone()), medium)
            }
            Proof::Best { example, limit, bound } => {
                let words = Words::of(self);
                let mut scene = words.example(example, medium)?;
                if let Some(mut reason) = words.reason(*limit, bound, medium).figure {
                    let first = reason
                        .panels
                        .iter_mut()
                        .take(1)
                        .filter(|panel| matches!(panel.drawing, Drawing::Grid(_)));
                    first
                        .filter(|panel| panel.title.is_empty())
                        .for_each(|panel| panel.title = "Bound".to_owned());
                    scene.panels.extend(reason.panels);
                    scene.legend.extend(reason.legend);
                }
                Some(scene)
            }
        }
    }

    fn hints(&self, finding: &Finding<Self>) -> [String; 3] {
        match &finding.proof {
            Proof::NoTiling { proof } => {
                self.tilings.hints(&Finding::new(Verdict::Impossible, proof.clone()))
            }
            Proof::Best { limit, bound, .. } => [
                "An answer has two halves: an example, and a reason that nothing does better.".to_owned(),
                match bound {
                    Bound::Plain => "The simplest bound is the true one, so the work is in the example.",
                    _ => "The area alone does not give the bound.",
                }
                .to_owned(),
                Words::of(self).reason(*limit, bound, Medium::Terminal).hint,
            ],
        }
    }

    fn hint_figure(&self, finding: &Finding<Self>, medium: Medium) -> Option<Scene> {
        let refuted = |puzzle: &tile::Puzzle, proof: &tile::Proof| {
            puzzle.hint_figure(&Finding::new(Verdict::Impossible, proof.clone()), medium)
        };
        let figure = match &finding.proof {
            Proof::NoTiling { proof } => refuted(&self.tilings, proof),
            Proof::Best { limit, bound: Bound::Tiling(proof), .. } => refuted(&self.beyond(*limit)?, proof),
            Proof::Best { limit, bound, .. } => Words::of(self).reason(*limit, bound, medium).figure,
        };
        figure.or_else(|| self.question_figure(medium))
    }

    fn steps(&self, finding: &Finding<Self>) -> Vec<Step> {
        self.tilings.steps(&match &finding.proof {
            Proof::NoTiling { proof } => Finding::new(Verdict::Impossible, proof.clone()),
            Proof::Best { example, .. } => {
                Finding::new(Verdict::Possible, tile::Proof::Tiling(example.clone()))
            }
        })
    }
}
