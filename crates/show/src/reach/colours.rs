//! A linear colouring of the board, in words and colours.

use impasse_puzzle::Cell;
use impasse_puzzle::reach::{Colouring, Puzzle};

use crate::colouring::instruction;
use crate::moves::names;
use crate::scene::{Square, Tone};
use crate::words::{count, number, parity};

#[derive(Clone, Copy)]
pub(super) struct Colours<'a> {
    pub puzzle: &'a Puzzle,
    pub colouring: Colouring,
}

impl Colours<'_> {
    /// Whether there are two colours, each move keeping or each move swapping them.
    fn is_two(self) -> bool {
        let Colouring { modulus, row, column, .. } = self.colouring;
        modulus == 2 && (row % 2 != 0 || column % 2 != 0)
    }

    fn is_dark(self, square: Cell) -> bool {
        let (board, colouring) = (&self.puzzle.board, self.colouring);
        let corner = Cell::new(board.rows() - 1, 0);
        if colouring.row % 2 != 0 && colouring.column % 2 != 0 {
            board.is_dark(square)
        } else {
            colouring.of(square, 0) == colouring.of(corner, 0)
        }
    }

    fn shade(self, square: Cell) -> &'static str {
        if self.is_dark(square) { "dark" } else { "light" }
    }

    pub fn square(self, square: Cell) -> Square {
        match self.colouring.of(square, 0) {
            _ if self.is_two() => Square::toned(if self.is_dark(square) { Tone::Dark } else { Tone::Light }),
            value => Square::new(Tone::Tint(value.rem_euclid(8) as u8), value),
        }
    }

    /// How to colour or number the squares.
    pub fn marking(self) -> String {
        let Colouring { modulus, row, column, .. } = self.colouring;
        if self.is_two() {
            return instruction(&self.puzzle.board, &|square| self.is_dark(square), None)
                .replace("cell", "square");
        }
        let formula = names::sum([(row.into(), "row".to_owned()), (column.into(), "column".to_owned())], 0)
            .replace('*', " x ");
        let formula = match modulus {
            _ if formula == "0" => formula,
            0 => formula,
            _ => format!("({formula}) mod {modulus}"),
        };
        format!("Give each square the number {formula}, counting from 0 at the top left.")
    }

    /// What never changes and why, its value at the start, and its value at the goal.
    pub fn steps(self, piece: &str) -> Vec<String> {
        let Puzzle { board, from, to, moves, .. } = self.puzzle;
        let (start, goal, moves) = (board.name(*from), board.name(*to), moves.unwrap_or(0));
        // The number under the piece after so many moves, if the quantity is to stay as it started.
        let after = |moves: u64| {
            Colouring { moves: self.colouring.moves.saturating_neg(), ..self.colouring }.of(*from, moves)
        };
        let change =
            Colouring { row: 0, column: 0, moves: self.colouring.moves.saturating_neg(), ..self.colouring }
                .of(*from, 1);
        let marking = self.marking();
        let (first, last) = (self.shade(*from), self.shade(*to));
        if self.is_two() && change == 0 {
            return vec![
                format!("{marking} Every move of the {piece} keeps the colour of its square."),
                format!("It starts on {start}, which is {first}, so it stays on {first} squares."),
                format!("But {goal} is {last}."),
            ];
        } else if self.is_two() {
            let then = if moves % 2 == 0 {
                first
            } else if first == "dark" {
                "light"
            } else {
                "dark"
            };
            return vec![
                format!("{marking} Every move of the {piece} changes the colour of its square."),
                format!(
                    "It starts on {start}, which is {first}. As {} is {}, it ends on a {then} square.",
                    number(moves),
                    parity(moves % 2 == 1)
                ),
                format!("But {goal} is {last}."),
            ];
        }
        let modulo = if self.colouring.modulus == 0 {
            String::new()
        } else {
            format!(", modulo {}", self.colouring.modulus)
        };
        let (rule, end) = match change {
            0 => ("keeps that number".to_owned(), "and so it stays".to_owned()),
            _ => (
                format!("adds {change} to it{modulo}"),
                format!("so after {} it is {}", count(moves, "move"), after(moves)),
            ),
        };
        vec![
            format!("{marking} Every move of the {piece} {rule}."),
            format!("At the start, on {start}, it is {}, {end}.", after(0)),
            format!("But on {goal} it is {}.", self.colouring.of(*to, 0)),
        ]
    }

    /// What the square under the piece is, after some moves.
    pub fn invariant(self, square: Cell, moves: usize) -> String {
        let what = if self.is_two() {
            format!("is {}", self.shade(square))
        } else {
            format!("has the number {}", self.colouring.of(square, 0))
        };
        format!("After {}, its square {what}.", count(moves, "move"))
    }
}
