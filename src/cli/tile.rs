//! `impasse tile`.

use clap::{Args, ValueEnum};
use impasse_puzzle::InputError;
use impasse_read::tile::{is_name, split_piece};
use impasse_show::{Medium, Reveal, explain, render, words};

use super::session::{ink, print, remark};
use super::{Ask, Session, Status, attempt};
use crate::{Answer, Error, Tile, Turns, Verdict};

#[derive(Args)]
pub(super) struct Arguments {
    /// A size (ROWSxCOLUMNS), rows of `#` and `.` joined by `/`, a file, or - for standard input
    board: String,
    /// Cells to take off the board, such as a1,h8 or r1c1
    #[arg(long, value_name = "CELLS")]
    remove: Vec<String>,
    /// A piece or a set (T4, 1x6, '##/#.', pentominoes, a file), with :N or :2..5 for its count; repeatable [default: domino]
    #[arg(long, value_name = "SHAPE[:COUNT]")]
    piece: Vec<String>,
    /// How the pieces may be turned
    #[arg(long, value_enum, default_value = "free", ignore_case = true)]
    turns: Turning,
    /// Count the tilings exactly
    #[arg(long)]
    count: bool,
    /// Print every tiling as it is found; with --json, a certificate a line
    #[arg(long, conflicts_with_all = ["count", "leftover", "quiet", "hint", "question_only", "out"])]
    all: bool,
    /// Find every cell that can be the single bare one
    #[arg(long)]
    leftover: bool,
    /// Let up to N cells stay bare
    #[arg(long, value_name = "N", conflicts_with = "leftover")]
    gaps: Option<u32>,
    /// Test your own colouring: a grid of symbols, such as ab/ba, or a file; a small one repeats
    #[arg(long = "try", value_name = "COLOURING", allow_hyphen_values = true)]
    #[arg(conflicts_with_all = ["count", "all", "leftover", "hint", "question_only"])]
    attempt: Option<String>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Turning {
    /// Turned and flipped over
    Free,
    /// Turned, but never flipped over
    Rotate,
    /// Only as drawn
    Fixed,
}

impl Arguments {
    fn question(&self, session: &Session) -> Result<Tile, Error> {
        let mut tile = Tile::read(&session.source("the board", &self.board)?)?.turns(match self.turns {
            Turning::Free => Turns::Free,
            Turning::Rotate => Turns::Rotate,
            Turning::Fixed => Turns::Fixed,
        });
        tile = self.remove.iter().try_fold(tile, |tile, cells| tile.remove(cells))?;
        for piece in &self.piece {
            let (shape, _) = split_piece(piece);
            let file =
                (!is_name(shape) && session.names_a_file(shape)).then(|| session.file(shape)).transpose()?;
            tile = tile.piece_from(piece, file.as_ref())?;
        }
        tile = self.gaps.into_iter().fold(tile, Tile::gaps);
        tile = if self.count { tile.count() } else { tile };
        Ok(if self.leftover { tile.leftover() } else { tile })
    }
}

impl Ask for Arguments {
    fn is_tiling(&self) -> bool {
        true
    }

    fn ask(&self, session: &Session) -> Result<Answer, Error> {
        if self.all {
            return Err(InputError::new("--all lists many answers, and only one is wanted here").into());
        }
        let tile = self.question(session)?;
        match &self.attempt {
            Some(drawn) => {
                attempt::tile(tile.puzzle()?, &session.source("--try", drawn)?, &session.options())
            }
            None => tile.solve(&session.options()),
        }
    }

    fn run(&self, session: &Session) -> Result<Status, Error> {
        if !self.all {
            return session.report(&self.ask(session)?);
        }
        let (tile, options) = (self.question(session)?, session.options().starting_now());
        let first = tile.solve(&options)?;
        if first.verdict() != Verdict::Possible {
            return session.report(&first);
        }
        let mut listed = 0_u64;
        let cut_short = tile.each(&options, |answer| {
            listed += 1;
            if session.flags.json {
                return print(answer.to_json() + "\n");
            }
            match explain(answer.checked(), Reveal::Answer, Medium::Terminal).figure {
                Some(scene) => print(format_args!("Tiling {listed}\n{}\n", render::picture(&scene, ink()))),
                None => Err(InputError::new("these tilings are too large to draw in a terminal")
                    .help("add --json")
                    .into()),
            }
        })?;
        let tilings = words::count(listed, "tiling").replace(',', "");
        if let Some(reason) = cut_short {
            remark(format_args!("The list stops after {tilings}: {reason}."));
            return Ok(Status::UNKNOWN);
        }
        if !session.flags.json {
            print(format_args!(
                "Computed: that is all, {tilings}.\nChecked: each tiling, as it was found.\n"
            ))?;
        }
        Ok(Status::ANSWERED)
    }
}
