//! A formula for a move puzzle, with the same two endings as a colouring.

use clap::Args;
use impasse_show::Block;
use impasse_show::attempt::Critique;

use crate::cli::{Ask, Session, Status, moves};
use crate::{Answer, Error};

/// The arguments of `impasse moves`, where a formula that proves nothing is an error with its critique.
#[derive(Args)]
pub(in crate::cli) struct WithFormula {
    #[command(flatten)]
    arguments: moves::Arguments,
}

impl Ask for WithFormula {
    fn ask(&self, session: &Session) -> Result<Answer, Error> {
        match self.arguments.attempt(session)? {
            None => self.arguments.ask(session),
            Some(Ok(answer)) => Ok(answer.with_lead("Your formula proves it.".to_owned())),
            Some(Err((mut blocks, scene))) => {
                // The rules are read back first, and the last paragraph is the judgement.
                let judgement = blocks.iter().rposition(|block| matches!(block, Block::Paragraph(_)));
                blocks.drain(..judgement.unwrap_or(0));
                let scene = Some(scene).filter(|scene| !scene.panels.is_empty());
                Err(Error::no_proof(Critique {
                    headline: "your formula does not prove it.".to_owned(),
                    blocks,
                    scene,
                }))
            }
        }
    }

    fn run(&self, session: &Session) -> Result<Status, Error> {
        self.arguments.run(session)
    }
}
