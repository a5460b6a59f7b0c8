//! Words and pictures for the `tile` family.

use impasse_puzzle::Finding;
use impasse_puzzle::tile::Puzzle;

use crate::explanation::Explain;
use crate::{Argument, Medium, Scene, Step};

impl Explain for Puzzle {
    fn question(&self) -> String {
        String::new()
    }
    fn question_figure(&self, _: Medium) -> Option<Scene> {
        None
    }
    fn argument(&self, _: &Finding<Self>) -> Argument {
        Argument::default()
    }
    fn figure(&self, _: &Finding<Self>, _: Medium) -> Option<Scene> {
        None
    }
    fn hints(&self, _: &Finding<Self>) -> [String; 3] {
        Default::default()
    }
    fn steps(&self, _: &Finding<Self>) -> Vec<Step> {
        Vec::new()
    }
}
