//! The library's `game` question.

use std::sync::Arc;

use impasse_puzzle::game::{Arena, Name, Numbers, Position, Puzzle, Rule, Vertex};
use impasse_read::board::{read_noted_board, remove_cells};
use impasse_read::game::{Format, read_graph, read_moves, read_openings};
use impasse_read::reach::read_piece;
use impasse_read::{InputError, Source};
use impasse_solve::game::{Method, Request, solve};

use crate::{Answer, Error, Options};

/// A game in which the first player picks a vertex, each player in turn then moves to a neighbour
/// that has not been visited, and whoever cannot move loses.
///
/// ```
/// use impasse::{Game, Options, Verdict};
///
/// let options = Options::default();
/// assert_eq!(Game::blackboard(12)?.solve(&options)?.verdict(), Verdict::First);
/// assert_eq!(Game::blackboard(12)?.allow("6")?.solve(&options)?.verdict(), Verdict::Second);
///
/// let advice = Game::graph("a b\nb c\nc d")?.after("b")?.solve(&options)?;
/// assert_eq!(advice.winning_moves(), Some(vec!["a".to_owned()]));
/// # Ok::<(), impasse::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Game {
    puzzle: Arc<Puzzle>,
    request: Request,
    notes: Vec<String>,
}

impl Game {
    /// The blackboard game: open with an even number up to `n`, then multiply or divide by a prime.
    ///
    /// # Errors
    ///
    /// Unless `n` is from 1 to 10^18.
    pub fn blackboard(n: u64) -> Result<Self, Error> {
        Self::on(Arena::Numbers(Numbers { rule: Rule::Blackboard, n }))
    }

    /// Juniper Green: open with an even number up to `n`, then play any multiple or divisor.
    ///
    /// # Errors
    ///
    /// Unless `n` is from 1 to 10^18.
    pub fn juniper(n: u64) -> Result<Self, Error> {
        Self::on(Arena::Numbers(Numbers { rule: Rule::Juniper, n }))
    }

    /// The game on a graph, from the text of a file: an edge list, a matrix, GraphML, GML, DOT and others.
    ///
    /// # Errors
    ///
    /// If the text is malformed or fits two formats, or the graph is directed or past a limit.
    pub fn graph(text: &str) -> Result<Self, Error> {
        Self::read_graph(&Source::new("the graph", text), None, false)
    }

    /// The game of a chess piece, such as `knight` or `leaper:1,3`, on a board such as `8x8` or `##/#.`.
    ///
    /// # Errors
    ///
    /// If either is malformed, or the board is past a limit.
    pub fn board(board: &str, piece: &str) -> Result<Self, Error> {
        Self::read_board(&Source::new("the board", board), None, &Source::new("the piece", piece))
    }

    /// Allows only these openings: one name, or several apart by commas.
    ///
    /// # Errors
    ///
    /// If one of them is not a vertex that the game may open with.
    pub fn allow(self, openings: &str) -> Result<Self, Error> {
        self.read_allowed(&Source::new("the openings", openings))
    }

    /// Plays these moves, apart by commas, and asks who wins from there and by which moves.
    ///
    /// # Errors
    ///
    /// If a move is not legal.
    pub fn after(self, moves: &str) -> Result<Self, Error> {
        self.read_after(&Source::new("the moves", moves))
    }

    /// Also lists every winning opening, unless the game has been opened.
    #[must_use]
    pub fn openings(mut self) -> Self {
        self.request.openings = true;
        self
    }

    /// Uses one method, `matching`, `semiprime` or `prime-graph`, in place of the cheapest that
    /// applies. Where that method does not apply, the verdict is `unknown`.
    ///
    /// # Errors
    ///
    /// If there is no such method.
    pub fn method(mut self, name: &str) -> Result<Self, Error> {
        self.request.method = Some(match name {
            "matching" => Method::Matching,
            "semiprime" => Method::Semiprime,
            "prime-graph" => Method::PrimeGraph,
            _ => {
                let error = InputError::new(format!("there is no method `{name}`"));
                return Err(error.help("the methods are matching, semiprime and prime-graph").into());
            }
        });
        Ok(self)
    }

    /// Finds the winner, with a checked strategy.
    ///
    /// # Errors
    ///
    /// If what is asked needs a maximum matching of a game that is too large for one.
    pub fn solve(&self, options: &Options) -> Result<Answer, Error> {
        let request = self.request;
        if request.openings || request.method == Some(Method::Matching) {
            let help =
                "listing every opening takes a matching; the winner alone is found for any n up to 10^18";
            self.puzzle.arena.places().map_err(|error| error.help(help))?;
        }
        let solver = move |puzzle: &Puzzle, budget: &_| solve(puzzle, request, budget);
        Ok(super::answer::<Puzzle>(Arc::clone(&self.puzzle), options, solver)?.with_notes(self.notes.clone()))
    }

    fn on(arena: Arena) -> Result<Self, Error> {
        arena.validate()?;
        Ok(Self { puzzle: Arc::new(Puzzle::new(arena)), request: Request::default(), notes: Vec::new() })
    }

    pub(crate) fn read_graph(source: &Source, format: Option<Format>, header: bool) -> Result<Self, Error> {
        let reading = read_graph(source, format, header)?;
        Ok(Self { notes: reading.notes, ..Self::on(Arena::Graph(reading.graph))? })
    }

    pub(crate) fn read_board(
        board: &Source,
        removed: Option<&Source>,
        piece: &Source,
    ) -> Result<Self, Error> {
        let (mut board, note) = read_noted_board(board)?;
        if let Some(removed) = removed {
            remove_cells(&mut board, removed)?;
        }
        Ok(Self { notes: note.into_iter().collect(), ..Self::on(Arena::Board(board, read_piece(piece)?))? })
    }

    /// Whether a list holds openings of this game and nothing else.
    pub(crate) fn names_vertices(&self, list: &Source) -> bool {
        Position::of(&self.puzzle).is_ok_and(|mut position| read_openings(&mut position, list).is_ok())
    }

    pub(crate) fn read_allowed(mut self, list: &Source) -> Result<Self, Error> {
        let openings = self.names(read_openings(&mut Position::of(&self.puzzle)?, list)?);
        Arc::make_mut(&mut self.puzzle).allowed = Some(openings);
        Ok(self)
    }

    pub(crate) fn read_after(mut self, list: &Source) -> Result<Self, Error> {
        let moves = self.names(read_moves(&mut Position::of(&self.puzzle)?, list)?);
        Arc::make_mut(&mut self.puzzle).after.extend(moves);
        self.request.advice = true;
        Ok(self)
    }

    fn names(&self, vertices: Vec<Vertex>) -> Vec<Name> {
        vertices.into_iter().map(|vertex| self.puzzle.arena.name(vertex)).collect()
    }
}
