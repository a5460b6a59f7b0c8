//! Why there is no tour.

use impasse_check::tour::{Cut, Fault, Forced, Graph};
use impasse_puzzle::Cell;
use impasse_puzzle::tour::{Proof, Puzzle};

use super::{chequered, drawn};
use crate::scene::{Square, Tone};
use crate::words::{count, list, number, some_of};
use crate::{Medium, Scene};

const EVERY_MOVE: &str = "every move on the board, and the counts.";

/// An argument with its picture.
#[derive(Default)]
pub(super) struct Reason {
    /// A hint at it.
    pub idea: &'static str,
    pub steps: Vec<String>,
    pub checked: &'static str,
    pub figure: Option<Scene>,
}

impl Reason {
    pub fn of(puzzle: &Puzzle, proof: &Proof, medium: Medium) -> Self {
        let graph = Graph::new(puzzle);
        let (Proof::Cut { marked } | Proof::Alternation { marked }) = proof else {
            return forced(
                &graph,
                if let Proof::Cases { choices } = proof { choices.len() } else { 0 },
                medium,
            );
        };
        let Ok(cut) = graph.cut(marked) else { return Self::default() };
        let marking = Marking { graph: &graph, marked, cut, medium };
        let shade = |cell: &Cell| puzzle.board.is_dark(*cell);
        match marked.first().map(shade) {
            None => marking.apart(),
            _ if matches!(proof, Proof::Alternation { .. }) => marking.alternation(),
            Some(dark) if marking.changes_colour() && marking.is_all(|cell| shade(&cell) == dark) => {
                marking.colours()
            }
            _ => marking.parts(),
        }
    }
}

struct Marking<'a> {
    graph: &'a Graph<'a>,
    marked: &'a [Cell],
    cut: Cut,
    medium: Medium,
}

impl Marking<'_> {
    fn changes_colour(&self) -> bool {
        self.graph.puzzle.piece.steps().iter().all(|(down, right)| (down + right) % 2 != 0)
            && !self.graph.puzzle.piece.slides()
    }

    /// Whether the marked squares are just those that pass a test.
    fn is_all(&self, test: impl Fn(Cell) -> bool) -> bool {
        self.graph.cells.iter().zip(&self.cut.is_marked).all(|(&cell, &is_marked)| test(cell) == is_marked)
    }

    fn name(&self, square: usize) -> String {
        self.graph.puzzle.board.name(self.graph.cells[square])
    }

    fn figure(&self, square: impl Fn(usize, Cell) -> Square) -> Option<Scene> {
        drawn(self.graph.puzzle, self.medium, &[], |cell| square(self.graph.number(cell).unwrap_or(0), cell))
    }

    /// The first square that is not in the first one's part.
    fn stranger(&self, part: &[u32]) -> String {
        self.name(part.iter().position(|&part| part > 0).unwrap_or(0))
    }

    fn apart(&self) -> Reason {
        let (first, other) = (self.name(0), self.stranger(&self.cut.part));
        Reason {
            idea: "Find all the squares that can be reached from one.",
            steps: vec![
                format!("Colour dark {first}, and every square that any number of moves reach from it."),
                "A move can be taken back, so no move joins a dark square to a light one. A tour has only one colour.".into(),
                format!("But {first} is dark, and {other} is light."),
            ],
            checked: EVERY_MOVE,
            figure: self.figure(|square, _| Square::toned(if self.cut.part[square] == 0 { Tone::Dark } else { Tone::Light })),
        }
    }

    fn colours(&self) -> Reason {
        let (puzzle, board) = (self.graph.puzzle, &self.graph.puzzle.board);
        let [own, other] = if board.is_dark(self.marked[0]) { ["dark", "light"] } else { ["light", "dark"] };
        let ends = puzzle.ends().filter(|end| self.marked.contains(end)).map(|end| board.name(end));
        let law = match &Vec::from_iter(ends)[..] {
            _ if puzzle.closed => "So a closed tour has as many dark squares as light ones.".to_owned(),
            [] => "So in a tour the numbers of dark and light squares differ by at most 1.".to_owned(),
            [end] => format!(
                "As {end} is {own}, a tour with an end there has at least as many {own} squares as {other} ones."
            ),
            both => format!(
                "As {} are {own}, a tour between them has one more {own} square than {other} ones.",
                list(both, "and")
            ),
        };
        let (own, other) = (
            count(self.marked.len(), &format!("{own} square")),
            count(self.cut.parts, &format!("{other} square")),
        );
        Reason {
            idea: "Colour the board, and watch what one move does.",
            steps: vec![
                "Colour the board as a chessboard.".into(),
                "Every move goes to the other colour, so the colours take turns along a tour.".into(),
                law,
                format!("But the board has {own} and {other}."),
            ],
            checked: EVERY_MOVE,
            figure: self
                .figure(|_, cell| Square::toned(if board.is_dark(cell) { Tone::Dark } else { Tone::Light })),
        }
    }

    /// That the marked squares leave a tour only so many stretches.
    fn stretches(&self) -> String {
        let puzzle = self.graph.puzzle;
        let ends = puzzle.ends().filter(|end| self.marked.contains(end)).map(|end| puzzle.board.name(end));
        let tour = match &Vec::from_iter(ends)[..] {
            _ if puzzle.closed => "a closed tour".to_owned(),
            [] => "a tour".to_owned(),
            [end] => format!("a tour that has an end on {end}"),
            both => format!("a tour between {}", list(both, "and")),
        };
        let (marks, most) = (count(self.marked.len(), "marked square"), count(self.cut.stretches, "stretch"));
        format!("Taking the {marks} out of {tour} leaves at most {most} of it.")
    }

    /// That the other squares need so many.
    fn needs(&self) -> String {
        let Cut { parts, needed, .. } = self.cut;
        let again = if needed > parts { " The part that has both ends of the tour needs two." } else { "" };
        if parts + self.marked.len() == self.graph.cells.len() {
            return format!(
                "No move joins two of the other {}, so each is a stretch by itself.",
                count(parts, "square")
            );
        }
        format!(
            "The other squares make {} with no move between them, and each needs a stretch of its own.{again}",
            count(parts, "part")
        )
    }

    fn parts(&self) -> Reason {
        let names = some_of(
            (0..self.graph.cells.len())
                .filter(|&square| self.cut.is_marked[square])
                .map(|square| self.name(square)),
            12,
        );
        let mut numbers = rustc_hash::FxHashMap::default();
        for (&part, _) in self.cut.part.iter().zip(&self.cut.is_marked).filter(|(_, is_marked)| !**is_marked)
        {
            let next = numbers.len() + 1;
            numbers.entry(part).or_insert(next);
        }
        let figure = self.figure(|square, _| match numbers.get(&self.cut.part[square]) {
            Some(&part) => Square::new(Tone::Tint(part as u8), part),
            None => Square::new(Tone::Dark, "x"),
        });
        Reason {
            idea: "Take a few squares away, and see what the rest falls into.",
            steps: vec![
                format!("Mark {names}."),
                self.stretches(),
                self.needs(),
                format!("So a tour needs {}, which is too many.", count(self.cut.needed, "stretch")),
            ],
            checked: EVERY_MOVE,
            figure: figure.map(|scene| {
                scene.key(Tone::Dark, "x", "marked; the other squares have the number of their part")
            }),
        }
    }

    fn alternation(&self) -> Reason {
        let (graph, board) = (self.graph, &self.graph.puzzle.board);
        let plain = |dark: bool| {
            (0..graph.cells.len())
                .find(|&square| !self.cut.is_marked[square] && board.is_dark(graph.cells[square]) == dark)
        };
        let is_single = self.cut.parts + self.marked.len() == graph.cells.len();
        let are_marked = |is_inner: &dyn Fn(Cell) -> bool| {
            graph.cells.iter().zip(&self.cut.is_marked).all(|(&cell, &is_marked)| is_marked == is_inner(cell))
        };
        let which = if board.rows() == 4 && are_marked(&|cell| (1..=2).contains(&cell.row)) {
            "of the two middle rows, which"
        } else if board.columns() == 4 && are_marked(&|cell| (1..=2).contains(&cell.column)) {
            "of the two middle columns, which"
        } else {
            "that"
        };
        let mut steps = vec![
            format!("Mark the squares {which} have an x in the picture."),
            self.stretches(),
            self.needs(),
            "That is as many as there can be, so the tour never goes from one marked square straight to another.".to_owned(),
        ];
        match (plain(true), plain(false)) {
            (Some(dark), Some(light)) if is_single && self.changes_colour() => steps.extend([
                "So marked and unmarked squares take turns. Dark and light squares take turns too, so all the unmarked squares would have one colour.".to_owned(),
                format!("But {} is dark and {} is light, and both are unmarked.", self.name(dark), self.name(light)),
            ]),
            _ => steps.push(format!("But without such moves there is no way from {} to {}.", self.name(0), self.stranger(&graph.alternating(&self.cut)))),
        }
        Reason {
            idea: "Use two colourings at once.",
            steps,
            checked: EVERY_MOVE,
            figure: self.figure(|square, cell| {
                Square::new(chequered(graph.puzzle, cell), if self.cut.is_marked[square] { "x" } else { "" })
            }),
        }
    }
}

/// The moves that are forced from the start, and how they or all the cases after them fail.
fn forced(graph: &Graph<'_>, choices: usize, medium: Medium) -> Reason {
    let (puzzle, links) = (graph.puzzle, graph.links());
    let (case, fault) = match Forced::start(graph, &links) {
        Ok(case) => (case, None),
        Err((case, fault)) => (*case, Some(fault)),
    };
    let made = (0..links.ends.len()).filter(|&link| case.is_made(link) == Some(true));
    let moves: Vec<Vec<Cell>> = made
        .filter_map(|link| links.ends[link].iter().map(|&point| graph.cells.get(point).copied()).collect())
        .collect();
    let name = |point: usize| graph.cells.get(point).map(|&cell| puzzle.board.name(cell));
    let end = match fault {
        None => format!(
            "From there it is a search: choose a move, and try both making it and not. Each of the {} cases breaks these rules, or leaves the board in two parts.",
            number(choices + 1)
        ),
        Some(Fault::Starved(point)) => name(point)
            .map_or("Then too few squares can be its ends.".into(), |name| {
                format!("Then {name} has too few moves left.")
            }),
        Some(Fault::Crowded(point)) => name(point).map_or("Then it has three ends.".into(), |name| {
            format!("Then {name} is forced to have too many moves.")
        }),
        Some(Fault::Loop(point)) => format!(
            "Those through {} make a whole tour too soon, which misses other squares.",
            name(point).unwrap_or_default()
        ),
        Some(Fault::Apart(point)) => format!(
            "Then no moves are left that lead from {} to {}.",
            name(0).unwrap_or_default(),
            name(point).unwrap_or_default()
        ),
    };
    let named = some_of(
        moves.iter().map(|ends| Vec::from_iter(ends.iter().map(|&cell| puzzle.board.name(cell))).join("-")),
        24,
    );
    let ends = if puzzle.closed { "" } else { ", unless it is one of the two ends" };
    Reason {
        idea: "A square with only two moves has no choice.",
        steps: vec![
            format!("A tour has two moves at each square, one in and one out{ends}. So a square with no moves to spare uses them all."),
            "A square that has its moves loses its others, and no move may close a loop that misses a square.".to_owned(),
            if moves.is_empty() { "At first this forces no move.".to_owned() } else { format!("In turn, this forces {named}.") },
            end,
        ],
        checked: "the forced moves in every case.",
        figure: drawn(puzzle, medium, &moves, |cell| Square::toned(chequered(puzzle, cell))),
    }
}
