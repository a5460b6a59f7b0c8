//! Words and pictures for the `reach` family.

use impasse_puzzle::Finding;
use impasse_puzzle::reach::Puzzle;

use crate::explanation::Explain;
use crate::{Argument, Medium, Scene, Step};

impl Explain for Puzzle {
    fn question(&self) -> String {
        String::new()
    }
    fn question_figure(&self, _: Medium) -> Option<Scene> {
        None
    }
    fn argument(&self, finding: &Finding<Self>) -> Argument {
        match finding.proof {}
    }
    fn figure(&self, finding: &Finding<Self>, _: Medium) -> Option<Scene> {
        match finding.proof {}
    }
    fn hints(&self, finding: &Finding<Self>) -> [String; 3] {
        match finding.proof {}
    }
    fn steps(&self, finding: &Finding<Self>) -> Vec<Step> {
        match finding.proof {}
    }
}
