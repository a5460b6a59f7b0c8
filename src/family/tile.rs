//! The library's tiling question.

use std::ops::ControlFlow;
use std::sync::Arc;

use impasse_puzzle::best::Aim;
use impasse_puzzle::grid::Grid;
use impasse_puzzle::pack::{self, Seek};
use impasse_puzzle::tile::{Count, MAX_LEFTOVER_CELLS, Piece, Proof, Puzzle};
use impasse_puzzle::{Board, Claim, Finding, Outcome};
use impasse_read::InputError;
use impasse_read::Source;
use impasse_read::board::{read_noted_board, remove_cells};
use impasse_read::grid::{self, CUBES, implies_cubes, is_one_sided, read_pieces_on};
use impasse_read::tile::{count_between, read_drawn_piece, split_piece};
use impasse_solve::tile::Wanted;

pub use impasse_puzzle::tile::Turns;

use crate::{Answer, Error, Options, Verdict};

/// Can a board be tiled? The pieces are dominoes unless others are given.
///
/// ```
/// use impasse::{Options, Tile, Verdict};
///
/// let answer = Tile::new("10x10")?.piece("T4")?.solve(&Options::default())?;
/// assert_eq!(answer.verdict(), Verdict::Impossible);
/// assert!(answer.to_string().contains("Colour the board as a chessboard."));
///
/// let answer = Tile::new("3x20")?.piece("pentominoes")?.count().solve(&Options::default())?;
/// assert_eq!(answer.count(), Some(8_u32.into()));
/// # Ok::<(), impasse::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Tile {
    board: Board,
    pieces: Vec<Piece>,
    turns: Option<Turns>,
    /// How the pieces are turned unless that is set.
    usual_turns: Turns,
    gaps: Option<u32>,
    wanted: Wanted,
    seek: Option<Seek>,
    /// How its files were read.
    pub(crate) notes: Vec<String>,
}

/// The aim that a count names, if it is no number.
fn aim(count: &str) -> Option<Aim> {
    let is = |word: &str| count.trim().eq_ignore_ascii_case(word);
    [("most", Aim::Most), ("least", Aim::Least)].into_iter().find(|(word, _)| is(word)).map(|(_, aim)| aim)
}

impl Tile {
    /// A board given by its size, as in `8x8`, or drawn in `#` and `.` with rows apart by `/` or by lines.
    pub fn new(board: &str) -> Result<Self, Error> {
        Self::read(&Source::new("the board", board), if implies_cubes(board) { CUBES } else { Grid::Square })
    }

    pub(crate) fn read(source: &Source, grid: Grid) -> Result<Self, Error> {
        if !grid.is_like(Grid::Square) {
            return Ok(Self::of(grid::read_board(grid, source)?, Vec::new(), None));
        }
        if grid::is_outline(source.text()) {
            return Err(source
                .error_at(source.text(), "this is no shape of squares")
                .help("give --grid hex or --grid triangle")
                .into());
        }
        let (board, note) = read_noted_board(source)?;
        Ok(Self::of(board.on(grid)?, Vec::new(), note))
    }

    pub(crate) fn read_burr(file: &Source, problem: Option<&str>) -> Result<Self, Error> {
        let (Puzzle { board, pieces, .. }, note) = impasse_read::burr::read(file, problem)?;
        Ok(Self::of(board, pieces, Some(note)))
    }

    fn of(board: Board, pieces: Vec<Piece>, note: Option<String>) -> Self {
        let usual_turns = if board.grid().is_like(CUBES) { Turns::Rotate } else { Turns::Free };
        Self {
            board,
            notes: note.into_iter().collect(),
            pieces,
            turns: None,
            usual_turns,
            gaps: None,
            seek: None,
            wanted: Wanted::default(),
        }
    }

    /// Takes cells off the board, as in `a1,h8`.
    pub fn remove(mut self, cells: &str) -> Result<Self, Error> {
        remove_cells(&mut self.board, &Source::new("the cells to remove", cells))?;
        Ok(self)
    }

    /// Adds a piece or a set, named or drawn, with its count if it has one: `T4`, `##/#.:2..5`, `pentominoes`.
    ///
    /// The count `most` or `least` asks for the tiling with the most or the fewest copies; see [`Answer::best`].
    pub fn piece(mut self, piece: &str) -> Result<Self, Error> {
        let (shape, count) = split_piece(piece);
        let (aim, first) = (count.and_then(aim), self.pieces.len());
        self.pieces.extend(read_pieces_on(
            self.board.grid(),
            &Source::new("the piece", if aim.is_some() { shape } else { piece }),
        )?);
        self.seek(aim, first)?;
        if is_one_sided(split_piece(piece).0) {
            self.usual_turns = Turns::Rotate;
        }
        Ok(self)
    }

    pub(crate) fn drawn_piece(mut self, drawing: &Source, count: Option<&str>) -> Result<Self, Error> {
        let (aim, first) = (count.and_then(aim), self.pieces.len());
        let count = if aim.is_some() { None } else { count };
        let (piece, note) = match self.board.grid() {
            grid if grid.is_like(Grid::Square) => read_drawn_piece(drawing, count)?,
            grid => (grid::read_drawn_piece_on(grid, drawing, count)?, None),
        };
        self.pieces.push(piece);
        self.notes.extend(note);
        self.seek(aim, first)?;
        Ok(self)
    }

    /// Notes an aim for the pieces from `first` on, which must be just one.
    fn seek(&mut self, aim: Option<Aim>, first: usize) -> Result<(), InputError> {
        if aim.is_some() && (self.seek.is_some() || self.pieces.len() != first + 1) {
            return Err(InputError::new("only one piece can have the count `most` or `least`")
                .help("give the others a number, a range or no count; to cover the most cells, add the piece '#:least'"));
        }
        self.seek = self.seek.or(aim.map(|aim| Seek { aim, piece: first }));
        Ok(())
    }

    /// Sets how the pieces may be turned. By default they are free, but cubes are only rotated.
    #[must_use]
    pub fn turns(self, turns: Turns) -> Self {
        Self { turns: Some(turns), ..self }
    }

    /// Lets any number of cells stay bare.
    #[must_use]
    pub fn any_gaps(self) -> Self {
        self.gaps(Count::MAX)
    }

    /// Lets up to so many cells stay bare.
    #[must_use]
    pub fn gaps(self, most: u32) -> Self {
        Self { gaps: Some(most), ..self }
    }

    /// Also asks for the number of tilings.
    #[must_use]
    pub fn count(self) -> Self {
        Self { wanted: Wanted { count: true, ..self.wanted }, ..self }
    }

    /// Asks instead which one cell can stay bare.
    #[must_use]
    pub fn leftover(self) -> Self {
        Self { wanted: Wanted { leftover: true, ..self.wanted }, ..self }
    }

    /// A checked tiling, or a checked proof that there is none.
    pub fn solve(&self, options: &Options) -> Result<Answer, Error> {
        if !self.wanted.count
            && !self.wanted.leftover
            && let Some(seek) = self.seek
        {
            return super::answer(
                pack::Puzzle { tilings: self.tilings()?, seek },
                options,
                impasse_solve::pack::solve,
            );
        }
        let (puzzle, wanted) = (self.puzzle()?, self.wanted);
        let question = impasse_show::tile::further_question(&puzzle, wanted.count, wanted.leftover);
        let answer = super::answer(puzzle, options, move |puzzle, budget| {
            impasse_solve::tile::solve(puzzle, wanted, budget)
        });
        Ok(answer?.with_question(question))
    }

    /// Calls `visit` with each tiling as an answer of its own. Returns why the list is cut short, if it is.
    pub(crate) fn each(
        &self,
        options: &Options,
        mut visit: impl FnMut(Answer) -> Result<(), Error>,
    ) -> Result<Option<&'static str>, Error> {
        let puzzle = Arc::new(self.puzzle()?);
        let mut visited = Ok(());
        let listed = impasse_solve::tile::each_tiling(&puzzle, &options.budget(), |tiling| {
            let outcome = Outcome::Found(Finding::new(Verdict::Possible, Proof::Tiling(tiling)));
            visited = super::checked(Claim { puzzle: Arc::clone(&puzzle), outcome }).and_then(&mut visit);
            if visited.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        visited.map(|()| listed.err())
    }

    /// The question, which must be just whether there is a tiling.
    pub(crate) fn puzzle(&self) -> Result<Puzzle, Error> {
        if self.seek.is_some() {
            return Err(InputError::new(
                "the count `most` or `least` cannot go with --count, --all, --leftover, --try or a letter",
            )
            .help("find the best on one board first, and then give that number as the count")
            .into());
        }
        self.tilings()
    }

    fn tilings(&self) -> Result<Puzzle, Error> {
        let mut pieces = self.pieces.clone();
        if pieces.is_empty() {
            pieces = read_pieces_on(self.board.grid(), &Source::new("the piece", "domino"))?;
        }
        match (self.gaps, self.wanted.leftover) {
            (Some(_), true) => {
                return Err(
                    InputError::new("leftover leaves exactly one cell bare, so it takes no gaps").into()
                );
            }
            (Some(most), _) if most > Count::MAX => {
                return Err(InputError::past_limit("the number of gaps", most, Count::MAX).into());
            }
            (None, true) if self.board.places() > MAX_LEFTOVER_CELLS => {
                return Err(InputError::past_limit(
                    "the number of cells to try as the leftover",
                    self.board.places(),
                    MAX_LEFTOVER_CELLS,
                )
                .into());
            }
            (None, true) => pieces.push(Piece::bare(Count::Exactly(1))),
            (Some(most), _) => pieces.push(Piece::bare(count_between(0, most))),
            (None, false) => {}
        }
        Ok(Puzzle { board: self.board.clone(), pieces, turns: self.turns.unwrap_or(self.usual_turns) })
    }
}
