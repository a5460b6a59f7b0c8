//! `impasse examples`: the classics that are built in.

use impasse_puzzle::InputError;
use impasse_read::nearest;

use super::question::command_line;
use super::session::print;
use super::{Question, Shelf, Status};
use crate::Error;

/// A puzzle that is built in.
pub(super) struct Classic {
    pub name: &'static str,
    /// The question in a line.
    pub about: &'static str,
    /// The words of its command, apart by spaces.
    line: &'static str,
    /// The text of the file that its last word names, if it needs one.
    file: Option<&'static str>,
}

const fn classic(name: &'static str, line: &'static str, about: &'static str) -> Classic {
    Classic { name, about, line, file: None }
}

/// A classic whose question ends in the name of a file in `examples`.
macro_rules! in_file {
    ($name:literal, $command:literal, $file:literal, $about:literal) => {
        Classic {
            file: Some(include_str!(concat!("../../examples/", $file))),
            ..classic($name, concat!($command, " ", $file), $about)
        }
    };
}

#[rustfmt::skip]
pub(super) const CLASSICS: &[Classic] = &[
    classic("mutilated-chessboard", "tile 8x8 --remove a1,h8", "Dominoes on a chessboard less two opposite corners"),
    classic("gomory", "tile 8x8 --remove c3,f7", "Dominoes on a chessboard less a square of each colour"),
    classic("t-tetrominoes", "tile 10x10 --piece T4", "Twenty-five T-tetrominoes on a 10x10 board"),
    classic("straight-tetrominoes", "tile 10x10 --piece I4", "Twenty-five 1x4 bars on a 10x10 board"),
    classic("leftover-square", "tile 8x8 --piece I3 --leftover", "Which square can 21 straight trominoes leave bare?"),
    classic("pentominoes", "tile 6x10 --piece pentominoes", "The twelve pentominoes in a 6x10 box"),
    classic("bishop", "reach bishop a1 a8", "A bishop from one corner to the next"),
    classic("knight", "reach knight a1 h8 --in 63", "A knight to the far corner in exactly 63 moves"),
    classic("fifteen", "slide 1,2,3,4/5,6,7,8/9,10,11,12/13,15,14,0", "The fifteen puzzle with 14 and 15 swapped"),
    classic("hardest-eight", "slide 8,6,7/2,5,4/3,0,1 --shortest", "An eight puzzle as far from home as any"),
    in_file!("chameleons", "moves", "chameleons.puzzle", "Can chameleons of three colours all end in one?"),
    in_file!("dragon", "moves", "dragon.puzzle", "A dragon whose heads grow back"),
    in_file!("cups", "moves", "cups-7-4.puzzle", "Set seven cups upright, turning four at a time"),
    in_file!("sectors", "moves", "sectors.puzzle", "Even out six sectors, adding to two neighbours"),
    in_file!("signs", "moves", "signs4.puzzle", "Flip rows, columns and diagonals to clear one minus"),
    in_file!("jugs", "moves", "jugs-5-3.puzzle", "Measure out 4 with jugs of 5 and 3"),
    in_file!("lights-out", "moves", "lights-corner.puzzle", "Lights Out with one corner lit"),
    in_file!("solitaire", "moves", "peg-french.puzzle", "Peg solitaire on the French board"),
    in_file!("soldiers", "moves", "soldiers.puzzle", "Can Conway's soldiers reach the fifth row?"),
    in_file!("mu", "moves", "mu.puzzle", "Can MI be rewritten as MU?"),
    classic("blackboard", "game blackboard 12", "Multiply or divide by a prime, and never repeat"),
    classic("juniper-green", "game juniper 40", "Play a multiple or a divisor, and never repeat"),
    in_file!("islands", "game graph", "islands.csv", "Take turns to sail to an island not yet visited"),
    classic("wreath", "wreath 9", "Ribbons in three colours, and no triangle with all three"),
    classic("uneven-wreath", "wreath 9 --counts 17,10,3,2,2,2", "A wreath with six colours in uneven supply"),
];

impl Classic {
    pub fn words(&self) -> Vec<String> {
        self.line.split(' ').map(String::from).collect()
    }

    /// The disk, with this classic's own file in front of it.
    pub fn shelf(&self) -> Shelf {
        let attached = self.words().pop().zip(self.file.map(String::from));
        Shelf { attached: attached.into_iter().collect(), is_sealed: false }
    }

    fn named(name: &str) -> Result<&'static Self, InputError> {
        CLASSICS.iter().find(|classic| classic.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
            let help = match nearest(name, CLASSICS.iter().map(|classic| classic.name)) {
                Some(near) => format!("did you mean {near}?"),
                None => "`impasse examples` lists them".to_owned(),
            };
            InputError::new(format!("there is no example named {name}")).help(help)
        })
    }
}

#[derive(clap::Args)]
#[command(after_help = "Try: impasse examples mutilated-chessboard --hint 1")]
pub(super) struct Arguments {
    /// The example to run [default: list them all]
    name: Option<String>,
    /// Print its file, or else its command, and do not run it
    #[arg(long, requires = "name", conflicts_with = "flags")]
    print: bool,
    /// More flags for its command, such as --out proof.svg
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    flags: Vec<String>,
}

impl Arguments {
    pub fn run(self) -> Result<Status, Error> {
        let Some(name) = &self.name else { return list() };
        let classic = Classic::named(name)?;
        if !self.print {
            return Question::parse(&[classic.words(), self.flags].concat())?.run(classic.shelf());
        }
        print(classic.file.map_or_else(|| command_line(&classic.words()) + "\n", String::from))?;
        Ok(Status::ANSWERED)
    }
}

fn list() -> Result<Status, Error> {
    let width = CLASSICS.iter().map(|classic| classic.name.len()).max().unwrap_or(0);
    let line =
        |classic: &Classic| format!("{:width$}  {:6}  {}\n", classic.name, classic.words()[0], classic.about);
    let lines: String = CLASSICS.iter().map(line).collect();
    print(format_args!(
        "{lines}\n`impasse examples NAME` runs one, and --print shows its file or its command.\n"
    ))?;
    Ok(Status::ANSWERED)
}
