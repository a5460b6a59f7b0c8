//! A puzzle with the tiles' numbers forgotten: all that matters is where each has to go.

use impasse_puzzle::slide::{Puzzle, Size};

/// The cells that the blank moves to, in order.
pub(super) type Route = Vec<u32>;

#[derive(Debug, Clone)]
pub(super) struct Scramble {
    pub size: Size,
    /// For each cell, the cell where its tile, or the blank, belongs.
    pub homes: Vec<u32>,
    pub blank: usize,
    pub goal_blank: usize,
}

impl Scramble {
    pub fn of(Puzzle { start, goal }: &Puzzle) -> Self {
        let mut home_of = vec![0; goal.tiles().len()];
        for (cell, &tile) in (0..).zip(goal.tiles()) {
            home_of[tile as usize] = cell;
        }
        let homes = start.tiles().iter().map(|&tile| home_of[tile as usize]).collect();
        Self { size: start.size(), homes, blank: start.blank(), goal_blank: goal.blank() }
    }

    /// The sum of the tiles' distances from home along rows and columns.
    pub fn distance(&self) -> u64 {
        let columns = self.size.columns();
        let tiles = self.homes.iter().enumerate().filter(|&(cell, _)| cell != self.blank);
        tiles
            .map(|(cell, &home)| {
                let home = home as usize;
                ((cell / columns).abs_diff(home / columns) + (cell % columns).abs_diff(home % columns)) as u64
            })
            .sum()
    }

    /// Moves the blank to a cell beside it.
    pub fn slide(&mut self, cell: usize) {
        self.homes.swap(self.blank, cell);
        self.blank = cell;
    }

    /// The same puzzle after a turn or reflection of the board that takes each cell to `image[cell]`.
    pub fn mapped(&self, size: Size, image: &[u32]) -> Self {
        let mut homes = vec![0; self.homes.len()];
        for (&cell, &home) in image.iter().zip(&self.homes) {
            homes[cell as usize] = image[home as usize];
        }
        Self { size, homes, blank: image[self.blank] as usize, goal_blank: image[self.goal_blank] as usize }
    }
}
