//! `impasse tile`.

use clap::{Args, ValueEnum};
use impasse_puzzle::tile::Count;
use impasse_read::InputError;
use impasse_read::tile::{is_name, split_piece};
use impasse_show::{Medium, Reveal, explain, render, words};

use super::question::{Command, Switches};
use super::session::{ink, print, remark};
use super::{Files, Session, Status};
use crate::question::{Grid, Piece, TileQuestion, Wrap};
use crate::{Error, Turns, Verdict};

#[derive(Args)]
pub(super) struct Arguments {
    /// A size (8x8, or mxn for a theorem), rows of `#` and `.` joined by `/`, a file, or - for standard input
    board: String,
    #[command(flatten)]
    switches: TileFlags,
}

#[derive(Args)]
pub(super) struct TileFlags {
    /// Cells to take off the board, such as a1,h8 or r1c1; or [row,column] from 0, with letters
    #[arg(long, value_name = "CELLS")]
    remove: Vec<String>,
    /// A piece or a set (T4, 1x6, '##/#.', pentominoes, a file), with :N, :2..5, :most or :least for its count; repeatable [default: domino]
    #[arg(long, value_name = "SHAPE[:COUNT]")]
    piece: Vec<String>,
    /// How the pieces may lie: free, rotate (never flipped) or fixed [default: free; rotate for cubes and one-sided sets]
    #[arg(long, value_enum, ignore_case = true, hide_possible_values = true)]
    turns: Option<Turning>,
    /// What the cells are: square, cube, hex or triangle [default: square, or cube for a size such as 3x4x5]
    #[arg(long, value_enum, ignore_case = true, hide_possible_values = true)]
    grid: Option<Grid>,
    /// Join edges of a board of squares: cylinder (left and right) or torus (all four)
    #[arg(long, value_enum, ignore_case = true, hide_possible_values = true)]
    wrap: Option<Wrap>,
    /// Which problem of a BurrTools file, by number or name
    #[arg(long)]
    problem: Option<String>,
    /// Count the tilings exactly
    #[arg(long)]
    count: bool,
    /// Print every tiling as it is found; with --json, a certificate a line
    #[arg(long, conflicts_with_all = ["count", "leftover", "quiet", "hint", "question_only", "out"])]
    all: bool,
    /// Find every cell that can be the single bare one
    #[arg(long)]
    leftover: bool,
    /// Let up to N cells stay bare, or `any` number
    #[arg(long, value_name = "N", conflicts_with = "leftover", value_parser = gaps)]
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

impl Command for Arguments {
    type Switches = TileFlags;

    fn split(self, files: &Files) -> Result<(TileQuestion, TileFlags), Error> {
        Ok((TileQuestion::new(files.text("the board", &self.board)?), self.switches))
    }
}

fn gaps(text: &str) -> Result<u32, &'static str> {
    if text.eq_ignore_ascii_case("any") {
        Ok(Count::MAX)
    } else {
        text.parse().map_err(|_| "give a whole number, or `any`")
    }
}

fn piece(argument: &str, files: &Files) -> Result<Piece, Error> {
    let (shape, count) = split_piece(argument);
    let shape = shape.trim();
    if is_name(shape) || !files.is_named_by(shape) {
        return Ok(argument.into());
    }
    Ok(Piece::Drawn { drawing: files.read(shape)?, count: count.map(String::from) })
}

impl Switches for TileFlags {
    type Question = TileQuestion;
    const IS_TILING: bool = true;

    fn amend(&self, question: &mut TileQuestion, files: &Files) -> Result<(), Error> {
        question.remove.extend_from_slice(&self.remove);
        for argument in &self.piece {
            question.pieces.push(piece(argument, files)?);
        }
        question.grid = self.grid.or(question.grid);
        question.wrap = self.wrap.or(question.wrap);
        question.problem.clone_from(&self.problem);
        question.turns = self.turns.map(|turns| match turns {
            Turning::Free => Turns::Free,
            Turning::Rotate => Turns::Rotate,
            Turning::Fixed => Turns::Fixed,
        });
        question.gaps = self.gaps.or(question.gaps);
        question.count |= self.count;
        question.leftover |= self.leftover;
        question.attempt = files.of_flag("--try", self.attempt.as_deref())?;
        Ok(())
    }

    fn require_single(&self) -> Result<(), InputError> {
        if self.all {
            return Err(InputError::new("--all lists many answers, and only one is wanted here"));
        }
        Ok(())
    }

    fn run(&self, question: TileQuestion, session: &Session) -> Result<Status, Error> {
        if !self.all {
            return session.ask(question);
        }
        if question.leftover {
            return Err(InputError::new("--all cannot go with --leftover").into());
        }
        let (tile, options) = (question.read()?, session.flags.options().starting_now());
        tile.puzzle()?;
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
