//! Words and pictures for a piece's journey.

pub(crate) mod attempt;
mod colours;

use impasse_puzzle::reach::{Piece, Proof, Puzzle};
use impasse_puzzle::{Cell, Finding, Verdict};

use crate::explanation::Explain;
use crate::scene::{Square, Tone};
use crate::view::View;
use crate::words::{self, count, number, parity, some_of};
use crate::{Argument, Block, Medium, Scene, Step};
use colours::Colours;

pub(crate) fn piece_name(piece: Piece) -> String {
    match piece {
        Piece::Leaper(one, other) => format!("({one}, {other})-leaper"),
        _ => piece.to_string(),
    }
}

/// "get from a1 to a8 on the 8x8 board in exactly 5 moves".
fn journey(puzzle: &Puzzle) -> String {
    let Puzzle { board, from, to, moves, .. } = puzzle;
    let exactly = moves.map(|moves| format!(" in exactly {}", count(moves, "move"))).unwrap_or_default();
    format!("get from {} to {} on {}{exactly}", board.name(*from), board.name(*to), words::board(board))
}

/// The lower bounds that go with the number of moves asked for.
fn bound(puzzle: &Puzzle, proof: &Proof, square: Cell) -> Option<u32> {
    let Proof::Distances { even, odd } = proof else { return None };
    let rows = if puzzle.moves? % 2 == 0 { even } else { odd };
    rows[square.row as usize][square.column as usize]
}

/// A square as the proof colours it.
fn square(puzzle: &Puzzle, proof: Option<&Proof>, cell: Cell) -> Square {
    let square = match proof {
        Some(Proof::Colouring(colouring)) => Colours { puzzle, colouring: *colouring }.square(cell),
        Some(Proof::ClosedSet { squares }) => {
            Square::toned(if squares.contains(cell) { Tone::Dark } else { Tone::Light })
        }
        Some(proof @ Proof::Distances { .. }) => match bound(puzzle, proof, cell) {
            Some(moves) => Square::new(
                if Some(moves.into()) <= puzzle.moves { Tone::Tint(0) } else { Tone::Light },
                moves,
            ),
            None => Square::toned(Tone::Muted),
        },
        _ => Square::toned(if puzzle.board.is_dark(cell) { Tone::Muted } else { Tone::Light }),
    };
    square.as_end(cell == puzzle.from, cell == puzzle.to)
}

/// The whole board, or else the part that has both ends of the journey.
fn view<'a>(puzzle: &'a Puzzle, squares: &[Cell], medium: Medium) -> Option<View<'a>> {
    let ends = squares.iter().copied().chain([puzzle.from, puzzle.to]);
    View::whole(&puzzle.board, medium).or_else(|| View::around(&puzzle.board, ends, 3, medium))
}

/// The board with a walk on it, each square labelled with the last move that ends there.
fn walked(puzzle: &Puzzle, proof: Option<&Proof>, squares: &[Cell], medium: Medium) -> Option<Scene> {
    let view = view(puzzle, squares, medium)?;
    let moves: rustc_hash::FxHashMap<Cell, usize> = squares.iter().copied().zip(0..).collect();
    let mut grid = view.grid(|cell| match (moves.get(&cell), square(puzzle, proof, cell)) {
        (Some(made), square) if proof.is_none() => {
            Square { tone: Tone::Accent, label: made.to_string().into(), ..square }
        }
        (_, square) => square,
    });
    grid.trails.extend((medium == Medium::Page).then(|| view.trail(squares.iter().copied(), true)));
    Some(Scene::default().panel(view.title(), grid))
}

fn ends_key(puzzle: &Puzzle, scene: Scene) -> Scene {
    scene.end_keys(Some(puzzle.board.name(puzzle.from)), Some(puzzle.board.name(puzzle.to)))
}

impl Explain for Puzzle {
    fn question(&self) -> String {
        let holes = match (self.board.holes().next(), self.piece.slides()) {
            (None, _) => "",
            (_, true) => " It cannot pass over a missing square.",
            (_, false) => " It must land on the board.",
        };
        format!("Can a {} {}?{holes}", piece_name(self.piece), journey(self))
    }

    fn question_figure(&self, medium: Medium) -> Option<Scene> {
        // A chessboard's colours would be a hint.
        let view = view(self, &[], medium)?;
        let grid = view.grid(|cell| Square::default().as_end(cell == self.from, cell == self.to));
        Some(ends_key(self, Scene::default().panel(view.title(), grid)))
    }

    fn argument(&self, finding: &Finding<Self>) -> Argument {
        const MOST_NAMED: usize = 40;
        let (board, piece) = (&self.board, piece_name(self.piece));
        let (start, goal) = (board.name(self.from), board.name(self.to));
        let (block, checked) = match &finding.proof {
            Proof::Path { squares, .. } if squares.len() == 1 => {
                (Block::Paragraph("It is there already.".into()), "that the start is the goal.")
            }
            Proof::Path { squares, repeats } => {
                let names = squares.iter().map(|&square| board.name(square));
                let route = if squares.len() <= MOST_NAMED {
                    names.collect::<Vec<_>>().join(", ")
                } else {
                    some_of(names, MOST_NAMED) + " squares"
                };
                let mut text = format!("In {} it goes {route}.", count(squares.len() - 1, "move"));
                if *repeats > 0 {
                    let (second, wasted) = (board.name(squares[1]), number(2 * u128::from(*repeats)));
                    text += &format!(
                        " Before that it uses up the other {wasted} by going to {second} and back, {}.",
                        count(repeats, "time")
                    );
                }
                (Block::Paragraph(text), "every move of the path.")
            }
            Proof::Colouring(colouring) => (
                Block::Steps(Colours { puzzle: self, colouring: *colouring }.steps(&piece)),
                "every move on the board, and both ends.",
            ),
            Proof::ClosedSet { squares } => {
                let steps = vec![
                    format!(
                        "From each of the {} in the picture, every move of the {piece} leads to another of them.",
                        count(squares.area(), "dark square")
                    ),
                    format!("It starts on {start}, which is one of them."),
                    format!("But {goal} is not."),
                ];
                (Block::Steps(steps), "every move from every square of the set.")
            }
            Proof::Distances { .. } => {
                let moves = self.moves.unwrap_or(0);
                let which = parity(moves % 2 == 1);
                let end = match bound(self, &finding.proof, self.to) {
                    Some(needed) => format!(
                        "But {goal} needs at least {}, which is more than {}.",
                        number(needed),
                        number(moves)
                    ),
                    None => format!("But no {which} number of moves reaches {goal}."),
                };
                let first = format!(
                    "The number of moves is {which}. Going out from {start}, the picture gives each square a number: no smaller {which} number of moves reaches it."
                );
                (Block::Steps(vec![first, end]), "that no move raises these bounds by more than 1.")
            }
            Proof::Stuck => (
                Block::Paragraph(format!("It has no move at all from {start}.")),
                "every move from the start.",
            ),
        };
        let can = if finding.verdict == Verdict::Possible { "can" } else { "cannot" };
        Argument {
            headline: format!("a {piece} {can} {}.", journey(self)),
            blocks: vec![block],
            computed: Vec::from_iter(
                finding
                    .computed
                    .shortest
                    .map(|moves| format!("the shortest way has {}.", count(moves, "move"))),
            ),
            checked: checked.to_owned(),
        }
    }

    fn figure(&self, finding: &Finding<Self>, medium: Medium) -> Option<Scene> {
        let scene = match &finding.proof {
            Proof::Path { squares, .. } => walked(self, None, squares, medium)?,
            Proof::ClosedSet { .. } => walked(self, Some(&finding.proof), &[], medium)?.key(
                Tone::Dark,
                "",
                "squares that no move leaves",
            ),
            proof => walked(self, Some(proof), &[], medium)?,
        };
        Some(ends_key(self, scene))
    }

    fn hints(&self, finding: &Finding<Self>) -> [String; 3] {
        let start = self.board.name(self.from);
        match &finding.proof {
            Proof::Path { squares, .. } => [
                "Look for a way.".to_owned(),
                format!("One has {}, before any that only use up time.", count(squares.len() - 1, "move")),
                format!(
                    "Begin by going to {}.",
                    self.board.name(squares.get(1).copied().unwrap_or(self.from))
                ),
            ],
            Proof::Colouring(colouring) => [
                "Colour or number the squares, and watch what one move does.".to_owned(),
                match colouring.modulus {
                    0 => "No modulus is needed.".to_owned(),
                    modulus => format!("Use {} that repeat.", count(modulus, "colour")),
                },
                Colours { puzzle: self, colouring: *colouring }.marking(),
            ],
            Proof::ClosedSet { .. } | Proof::Distances { .. } | Proof::Stuck => [
                format!("Mark the squares that can be reached from {start}."),
                "Go out one move at a time, and note after how many moves.".to_owned(),
                "Compare your marks with the picture.".to_owned(),
            ],
        }
    }

    fn hint_figure(&self, finding: &Finding<Self>, medium: Medium) -> Option<Scene> {
        if finding.verdict == Verdict::Possible {
            self.question_figure(medium)
        } else {
            self.figure(finding, medium)
        }
    }

    fn steps(&self, finding: &Finding<Self>) -> Vec<Step> {
        const SAMPLE_MOVES: usize = 8;
        let mut squares = vec![self.from];
        let proof = match &finding.proof {
            Proof::Path { squares: path, .. } => {
                squares.clone_from(path);
                None
            }
            proof => {
                let away = |square: &Cell| {
                    square.row.abs_diff(self.to.row).pow(2) + square.column.abs_diff(self.to.column).pow(2)
                };
                let onward = |squares: &[Cell]| {
                    let fresh = self
                        .piece
                        .moves(&self.board, *squares.last()?)
                        .filter(|next| !squares.contains(next));
                    fresh.min_by_key(away)
                };
                let is_drawn = View::whole(&self.board, Medium::Terminal).is_some();
                while is_drawn
                    && squares.len() <= SAMPLE_MOVES
                    && let Some(next) = onward(&squares)
                {
                    squares.push(next);
                }
                Some(proof)
            }
        };
        let step = |made: usize| {
            let name = self.board.name(squares[made]);
            Some(Step {
                caption: if made == 0 {
                    format!("It starts on {name}.")
                } else {
                    format!("Move {made} goes to {name}.")
                },
                invariant: match proof {
                    Some(Proof::Colouring(colouring)) => {
                        Some(Colours { puzzle: self, colouring: *colouring }.invariant(squares[made], made))
                    }
                    Some(Proof::ClosedSet { .. }) => Some("It is on a dark square.".to_owned()),
                    _ => None,
                },
                scene: View::whole(&self.board, Medium::Terminal)
                    .and_then(|_| walked(self, proof, &squares[..=made], Medium::Page))?,
            })
        };
        let last = squares.len() - 1;
        (0..last).step_by(last.div_ceil(Step::MOST - 1).max(1)).chain([last]).map_while(step).collect()
    }
}
