//! Words and pictures for the `slide` family.

mod picture;
mod prose;
mod steps;

use impasse_puzzle::Finding;
use impasse_puzzle::slide::{Proof, Puzzle};

use crate::explanation::Explain;
use crate::{Argument, Medium, Scene, Step};

pub use prose::{goal_in_words, other_goals};
pub use steps::invariant;

impl Explain for Puzzle {
    fn question(&self) -> String {
        prose::question(self)
    }

    fn question_figure(&self, medium: Medium) -> Option<Scene> {
        picture::plain(self, medium)
    }

    fn argument(&self, finding: &Finding<Self>) -> Argument {
        match &finding.proof {
            Proof::Path { moves } => prose::path(self, moves, &finding.computed),
            Proof::Parity { start, goal } => prose::parity(self, *start, *goal),
            Proof::Order { tiles } => prose::order(self, *tiles),
        }
    }

    fn figure(&self, finding: &Finding<Self>, medium: Medium) -> Option<Scene> {
        match &finding.proof {
            Proof::Path { moves } => picture::path(self, moves, medium),
            Proof::Parity { start, goal } => picture::parity(self, Some([*start, *goal]), medium),
            Proof::Order { tiles } => picture::order(self, *tiles, medium),
        }
    }

    fn hints(&self, finding: &Finding<Self>) -> [String; 3] {
        prose::hints(self, &finding.proof)
    }

    fn hint_figure(&self, finding: &Finding<Self>, medium: Medium) -> Option<Scene> {
        match &finding.proof {
            Proof::Path { .. } => picture::plain(self, medium),
            Proof::Parity { .. } => picture::parity(self, None, medium),
            Proof::Order { tiles } => picture::order(self, *tiles, medium),
        }
    }

    fn steps(&self, finding: &Finding<Self>) -> Vec<Step> {
        match &finding.proof {
            Proof::Path { moves } => steps::of(self, moves),
            _ => steps::of(self, &steps::sample_moves(&self.start)),
        }
    }
}
