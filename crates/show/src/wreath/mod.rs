//! Words and pictures for the `wreath` family.

mod coloured;
pub(crate) mod picture;
pub(crate) mod refuted;
mod split;

use impasse_puzzle::Finding;
use impasse_puzzle::wreath::{Proof, Puzzle};
use impasse_read::wreath::Names;

use crate::explanation::Explain;
use crate::words::{count, list, number, some_of};
use crate::{Argument, Medium, Scene, Step};

pub use picture::triangle;
pub use refuted::reason;

/// The most counts that a headline lists.
const MOST_LISTED: usize = 20;

/// "12 red, 12 blue and 12 white edges", with at most `most` counts.
fn counts_in_words(puzzle: &Puzzle, most: usize) -> String {
    let Some(counts) = &puzzle.counts else { return "equally many red, blue and white edges".to_owned() };
    let names = Names::of(counts.len());
    if names.are_numbers() {
        return format!("{} edges of its {} colours", some_of(counts, most), counts.len());
    }
    let each = (0..).zip(counts).map(|(colour, edges)| format!("{} {}", number(edges), names.name(colour)));
    format!("{} {}", list(each, "and"), if counts.last() == Some(&1) { "edge" } else { "edges" })
}

fn headline(puzzle: &Puzzle, can: &str) -> String {
    format!(
        "a wreath of {} {can} have {} and no triangle in three colours.",
        count(puzzle.n, "vertex"),
        counts_in_words(puzzle, MOST_LISTED)
    )
}

impl Explain for Puzzle {
    fn question(&self) -> String {
        format!(
            "A wreath has {}, and an edge between each two. Can it have {} and no triangle in three colours?",
            count(self.n, "vertex"),
            counts_in_words(self, usize::MAX)
        )
    }

    fn question_figure(&self, medium: Medium) -> Option<Scene> {
        picture::blank(self, medium)
    }

    fn argument(&self, finding: &Finding<Self>) -> Argument {
        match &finding.proof {
            Proof::Colouring { splits, .. } => coloured::argument(self, splits.as_deref()),
            proof => refuted::argument(self, proof),
        }
    }

    fn figure(&self, finding: &Finding<Self>, medium: Medium) -> Option<Scene> {
        match &finding.proof {
            Proof::Colouring { rows, splits } => picture::coloured(self, rows, splits.as_deref(), medium),
            proof => Some(picture::refuted(self, proof, medium)),
        }
    }

    fn hints(&self, finding: &Finding<Self>) -> [String; 3] {
        match &finding.proof {
            Proof::Colouring { splits, .. } => coloured::hints(self, splits.as_deref()),
            proof => refuted::hints(self, proof),
        }
    }

    fn steps(&self, finding: &Finding<Self>) -> Vec<Step> {
        match &finding.proof {
            Proof::Colouring { rows, splits } => coloured::steps(self, rows, splits.as_deref()),
            _ => Vec::new(),
        }
    }
}
