//! A board as a graph of moves, and what is left of it without some squares.

#![allow(clippy::indexing_slicing, reason = "every index is a square or a link that was numbered here")]

use impasse_puzzle::Cell;
use impasse_puzzle::tour::{Choice, Puzzle};

use crate::Rejection;

/// The squares, numbered in reading order, and the moves between them.
pub struct Graph<'a> {
    /// The question.
    pub puzzle: &'a Puzzle,
    /// The squares.
    pub cells: Vec<Cell>,
    /// The squares that are one move from each.
    pub around: Vec<Vec<u32>>,
    numbers: Vec<u32>,
}

/// How some marked squares divide a board and a tour.
pub struct Cut {
    /// Whether each square is marked.
    pub is_marked: Vec<bool>,
    /// A number for the part of each square. A marked square is a part by itself.
    pub part: Vec<u32>,
    /// How many parts the unmarked squares make.
    pub parts: usize,
    /// The fewest stretches of unmarked squares that a tour has: one a part, and one more if it must come back to one.
    pub needed: usize,
    /// The most that it has, which it reaches only if no move joins two marked squares.
    pub stretches: usize,
}

/// The moves without their direction. An open tour is made a closed one through one more point, after the squares.
pub struct Links {
    /// The two points of each.
    pub ends: Vec<[usize; 2]>,
    /// Those at each point.
    pub at: Vec<Vec<usize>>,
}

impl Links {
    /// The point at the other end of a link.
    pub fn across(&self, link: usize, point: usize) -> usize {
        self.ends[link][usize::from(self.ends[link][0] == point)]
    }

    pub(super) fn between(&self, one: usize, other: usize) -> Option<usize> {
        self.at[one].iter().copied().find(|&link| self.across(link, one) == other)
    }
}

impl<'a> Graph<'a> {
    /// The graph of a valid puzzle.
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let board = &puzzle.board;
        let (cells, mut numbers) = (Vec::from_iter(board.cells()), vec![0; board.places()]);
        (0..)
            .zip(cells.iter().filter_map(|&cell| board.index(cell)))
            .for_each(|(number, at)| numbers[at] = number);
        let moves = |&cell: &Cell| {
            puzzle.piece.moves(board, cell).filter_map(|to| Some(numbers[board.index(to)?])).collect()
        };
        let around = cells.iter().map(moves).collect();
        Self { puzzle, cells, around, numbers }
    }

    /// The number of a square of the board.
    pub fn number(&self, cell: Cell) -> Option<usize> {
        Some(self.numbers[self.puzzle.board.index(cell)?] as usize)
    }

    /// Numbers from 0 the parts that some of the moves make.
    fn parts(&self, is_kept: impl Fn(usize, usize) -> bool) -> Vec<u32> {
        let (mut part, mut parts) = (vec![u32::MAX; self.cells.len()], 0);
        for first in 0..self.cells.len() {
            if part[first] != u32::MAX {
                continue;
            }
            part[first] = parts;
            let mut waiting = vec![first];
            while let Some(from) = waiting.pop() {
                for to in self.around[from].iter().map(|&to| to as usize).filter(|&to| is_kept(from, to)) {
                    if std::mem::replace(&mut part[to], parts) == u32::MAX {
                        waiting.push(to);
                    }
                }
            }
            parts += 1;
        }
        part
    }

    /// What marking these squares does.
    pub fn cut(&self, marked: &[Cell]) -> Result<Cut, Rejection> {
        let mut is_marked = vec![false; self.cells.len()];
        for &cell in marked {
            let square =
                self.number(cell).ok_or_else(|| Rejection::new("a marked square is not on the board"))?;
            require!(!std::mem::replace(&mut is_marked[square], true), "a square is marked twice");
        }
        require!(marked.len() < self.cells.len(), "every square is marked");
        let part = self.parts(|from, to| !is_marked[from] && !is_marked[to]);
        let parts = part.iter().max().map_or(0, |&last| last as usize + 1) - marked.len();
        let ends = Vec::from_iter(self.puzzle.ends().filter_map(|cell| self.number(cell)));
        let comes_back = matches!(ends[..], [from, to] if part[from] == part[to] && !marked.is_empty());
        let stretches = match self.puzzle.closed {
            true => marked.len().max(1),
            false => marked.len() + 1 - ends.iter().filter(|&&end| is_marked[end]).count(),
        };
        Ok(Cut { is_marked, part, parts, needed: parts + usize::from(comes_back), stretches })
    }

    /// The part of each square, numbered from 0, if no move joins two marked squares.
    pub fn alternating(&self, cut: &Cut) -> Vec<u32> {
        self.parts(|from, to| !(cut.is_marked[from] && cut.is_marked[to]))
    }

    /// Its moves as links.
    pub fn links(&self) -> Links {
        let (squares, is_open) = (self.cells.len(), !self.puzzle.closed);
        let mut links = Links { ends: Vec::new(), at: vec![Vec::new(); squares + usize::from(is_open)] };
        for (from, around) in self.around.iter().enumerate() {
            for to in
                around.iter().map(|&to| to as usize).filter(|&to| to > from).chain(is_open.then_some(squares))
            {
                links.at[from].push(links.ends.len());
                links.at[to].push(links.ends.len());
                links.ends.push([from, to]);
            }
        }
        links
    }

    pub(super) fn link(&self, links: &Links, (from, to): Choice) -> Option<usize> {
        links.between(self.number(from)?, to.map_or(Some(self.cells.len()), |to| self.number(to))?)
    }
}
