//! `impasse game`.

use super::{Ask, Session};
use crate::{Answer, Error, ErrorKind};

#[derive(clap::Args)]
pub(super) struct Arguments {}

impl Ask for Arguments {
    fn ask(&self, _: &Session) -> Result<Answer, Error> {
        Err(Error::new(ErrorKind::Input, "not built yet"))
    }
}
