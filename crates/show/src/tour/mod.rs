//! Words and pictures for tours.

mod reasons;

use impasse_puzzle::tour::{Proof, Puzzle};
use impasse_puzzle::{Cell, Finding};

use crate::explanation::Explain;
use crate::reach::piece_name;
use crate::scene::{Square, Tone};
use crate::view::View;
use crate::words::{self, count, some_of};
use crate::{Argument, Block, Medium, Scene, Step};
use reasons::Reason;

/// "visit every square of the 8x8 board exactly once, starting on a1".
fn task(puzzle: &Puzzle) -> String {
    let name = |cell| puzzle.board.name(cell);
    let ends = match (puzzle.from, puzzle.to) {
        (Some(from), _) if puzzle.closed => format!(", from {} and back to it", name(from)),
        _ if puzzle.closed => " and come back to the first".to_owned(),
        (Some(from), Some(to)) => format!(", from {} to {}", name(from), name(to)),
        (Some(from), None) => format!(", starting on {}", name(from)),
        (None, Some(to)) => format!(", ending on {}", name(to)),
        (None, None) => String::new(),
    };
    format!("visit every square of {} exactly once{ends}", words::board(&puzzle.board))
}

/// The board with its given ends marked, and on a page with some chains of moves.
fn drawn(
    puzzle: &Puzzle,
    medium: Medium,
    chains: &[Vec<Cell>],
    square: impl Fn(Cell) -> Square,
) -> Option<Scene> {
    let view = View::whole(&puzzle.board, medium)?;
    let mut grid = view.grid(|cell| square(cell).as_end(puzzle.from == Some(cell), puzzle.to == Some(cell)));
    if medium == Medium::Page {
        grid.trails.extend(chains.iter().map(|chain| view.trail(chain.iter().copied(), false)));
    }
    let [start, goal] = [puzzle.from, puzzle.to].map(|end| end.map(|cell| puzzle.board.name(cell)));
    Some(Scene::default().panel(view.title(), grid).end_keys(start, goal))
}

fn chequered(puzzle: &Puzzle, cell: Cell) -> Tone {
    if puzzle.board.is_dark(cell) { Tone::Muted } else { Tone::Light }
}

/// The squares that have been visited, numbered from 1.
fn walked(puzzle: &Puzzle, cells: &[Cell], medium: Medium) -> Option<Scene> {
    View::whole(&puzzle.board, medium)?;
    let numbers: rustc_hash::FxHashMap<Cell, usize> = cells.iter().copied().zip(1..).collect();
    let back = if puzzle.closed && cells.len() == puzzle.board.area() { cells.first() } else { None };
    drawn(puzzle, medium, &[cells.iter().chain(back).copied().collect()], |cell| {
        Square::new(chequered(puzzle, cell), numbers.get(&cell).map(usize::to_string).unwrap_or_default())
    })
}

impl Explain for Puzzle {
    fn question(&self) -> String {
        let passing = match (self.piece.slides(), self.board.holes().next()) {
            (false, _) => "",
            (true, None) => " Passing over a square is no visit.",
            (true, Some(_)) => " Passing over a square is no visit, and it cannot pass over a missing one.",
        };
        format!("Can a {} {}?{passing}", piece_name(self.piece), task(self))
    }

    fn question_figure(&self, medium: Medium) -> Option<Scene> {
        // A chessboard's colours would be a hint.
        drawn(self, medium, &[], |_| Square::default())
    }

    fn argument(&self, finding: &Finding<Self>) -> Argument {
        let (can, block, checked) = if let Proof::Path { cells } = &finding.proof {
            let route = some_of(cells.iter().map(|&cell| self.board.name(cell)), 12);
            let text = format!("Here is a tour of its {}. It goes {route}.", count(cells.len(), "square"));
            ("can", Block::Paragraph(text), "every move, and that each square is visited once.")
        } else {
            let Reason { steps, checked, .. } = Reason::of(self, &finding.proof, Medium::Terminal);
            ("cannot", Block::Steps(steps), checked)
        };
        Argument {
            headline: format!("a {} {can} {}.", piece_name(self.piece), task(self)),
            blocks: vec![block],
            computed: Vec::new(),
            checked: checked.to_owned(),
        }
    }

    fn figure(&self, finding: &Finding<Self>, medium: Medium) -> Option<Scene> {
        View::whole(&self.board, medium).and_then(|_| match &finding.proof {
            Proof::Path { cells } => walked(self, cells, medium),
            proof => Reason::of(self, proof, medium).figure,
        })
    }

    fn hints(&self, finding: &Finding<Self>) -> [String; 3] {
        let Proof::Path { cells } = &finding.proof else {
            let Reason { idea, mut steps, .. } = Reason::of(self, &finding.proof, Medium::Terminal);
            return [
                "Look at the squares with the fewest moves.".to_owned(),
                idea.to_owned(),
                steps.swap_remove(0),
            ];
        };
        let beginning = words::list(cells.iter().take(4).map(|&cell| self.board.name(cell)), "and");
        [
            "Look at the squares with the fewest moves.".to_owned(),
            "Go next to the square that has the fewest moves onward.".to_owned(),
            format!("Begin with {beginning}."),
        ]
    }

    fn steps(&self, finding: &Finding<Self>) -> Vec<Step> {
        let (Proof::Path { cells }, Some(_)) = (&finding.proof, View::whole(&self.board, Medium::Terminal))
        else {
            return Vec::new();
        };
        let step = |made: usize| {
            let caption = format!("Square {} is {}.", made + 1, self.board.name(cells[made]));
            Some(Step { caption, invariant: None, scene: walked(self, &cells[..=made], Medium::Page)? })
        };
        let last = cells.len() - 1;
        (0..last).step_by(last.div_ceil(Step::MOST - 1).max(1)).chain([last]).map_while(step).collect()
    }
}
