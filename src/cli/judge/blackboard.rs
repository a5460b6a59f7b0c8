//! A contest problem.

use impasse_puzzle::Source;

use super::{Contest, Ruling};
use crate::{Error, Options};

pub(super) struct Blackboard;

impl Contest for Blackboard {
    fn solve(&self, _: &Source, _: &Options) -> Result<Option<String>, Error> {
        Ok(None)
    }
    fn validate(&self, _: &Source, _: &Source, _: &Options) -> Result<Ruling, Error> {
        Ok(Ruling::Failed("not built yet".into()))
    }
}
