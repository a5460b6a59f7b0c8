//! `impasse tables`.

use super::Status;
use crate::Error;

#[derive(clap::Args)]
pub(super) struct Arguments {}

impl Arguments {
    pub fn run(self) -> Result<Status, Error> {
        Ok(Status::UNKNOWN)
    }
}
