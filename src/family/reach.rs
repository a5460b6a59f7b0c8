//! The library's question about one chess piece.

use impasse_puzzle::Board;
use impasse_puzzle::reach::Puzzle;
use impasse_read::Source;
use impasse_read::board::{read_board, read_cell};
use impasse_read::reach::read_piece;

use crate::{Answer, Error, Options};

/// Can a chess piece, alone on a board, get from one square to another?
///
/// ```
/// use impasse::{Options, Reach, Verdict};
///
/// let knight = Reach::new("8x8", "knight", "a1", "h8")?;
/// assert_eq!(knight.solve(&Options::default())?.verdict(), Verdict::Possible);
/// assert_eq!(knight.exactly(63).solve(&Options::default())?.verdict(), Verdict::Impossible);
/// # Ok::<(), impasse::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Reach(Puzzle);

impl Reach {
    /// A board by its size or its drawing; `bishop`, `rook`, `queen`, `king`, `knight` or `leaper:A,B`;
    /// and two squares, such as `a1` or `r8c1`.
    pub fn new(board: &str, piece: &str, from: &str, to: &str) -> Result<Self, Error> {
        Self::on(read_board(&Source::new("the board", board))?, piece, from, to)
    }

    pub(crate) fn on(board: Board, piece: &str, from: &str, to: &str) -> Result<Self, Error> {
        let square = |name: &str, text: &str| {
            let source = Source::new(name, text).plain().into_owned();
            read_cell(&board, &source, source.text().trim())
        };
        let piece = read_piece(&Source::new("the piece", piece))?;
        let (from, to) = (square("the start", from)?, square("the goal", to)?);
        Ok(Self(Puzzle { board, piece, from, to, moves: None }))
    }

    /// Asks for exactly so many moves. A square may be visited again.
    #[must_use]
    pub fn exactly(self, moves: u64) -> Self {
        Self(Puzzle { moves: Some(moves), ..self.0 })
    }

    pub(crate) fn puzzle(self) -> Puzzle {
        self.0
    }

    /// A checked path, or a checked proof that there is none.
    pub fn solve(&self, options: &Options) -> Result<Answer, Error> {
        super::answer(self.0.clone(), options, impasse_solve::reach::solve)
    }
}
