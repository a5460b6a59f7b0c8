//! A proof by weights, with or without pruning: its argument, hints, picture and sample placements.

use std::convert::Infallible;

use impasse_puzzle::Cell;
use impasse_puzzle::tile::{Count, Dropped, Law, Puzzle, Weights};

use super::marking::Marking;
use super::names::noun;
use super::sentences::{Sentences, Style, as_certified};
use crate::colouring::every;
use crate::scene::{Grid, Square, Tone};
use crate::view::View;
use crate::words::{capital, count, list, number, some_of};
use crate::{Block, Medium, Scene, Step};

/// The most small panels beside the board.
const MOST_SAMPLES: usize = 4;

/// Why checked weights rule a tiling out.
enum Reason<'a> {
    /// This piece must be used, and fits nowhere.
    Misfit(usize),
    /// Nothing covers this cell.
    Uncovered(Cell),
    /// The area is not one that the counts can make.
    Unmade,
    Counted(Marking<'a>),
    AsCertified,
}

pub(super) struct Weighting<'a> {
    puzzle: &'a Puzzle,
    /// The placements that no tiling has.
    dropped: &'a [Dropped],
    weights: &'a Weights,
    reason: Reason<'a>,
}

impl<'a> Reason<'a> {
    /// Reads the reason off checked weights: no placement exists that would not respect them.
    fn of(puzzle: &Puzzle, weights: &'a Weights) -> Self {
        let board = &puzzle.board;
        let respects = |covered: i128, value: i64| match i128::from(weights.modulus) {
            0 => covered >= i128::from(value),
            modulus => (covered - i128::from(value)) % modulus == 0,
        };
        let mut pieces = puzzle.pieces.iter().zip(weights.pieces.iter().copied());
        let marked: Vec<Cell> = board.cells().filter(|&cell| weights.of(cell) != 0).take(2).collect();
        if marked.is_empty()
            && let Some(piece) =
                pieces.clone().position(|(piece, value)| piece.count.range().0 > 0 && !respects(0, value))
        {
            return Self::Misfit(piece);
        }
        if let [cell] = marked[..]
            && pieces.clone().all(|(_, value)| !respects(weights.of(cell).into(), value))
        {
            return Self::Uncovered(cell);
        }
        if let Some(tally) = &weights.tally {
            return Self::Counted(Marking::new(puzzle, weights, tally));
        }
        let Some(weight) = board.cells().next().map(|cell| weights.of(cell)) else {
            return Self::AsCertified;
        };
        let is_area = board.cells().all(|cell| weights.of(cell) == weight)
            && pieces.all(|(piece, value)| respects(i128::from(weight) * piece.size() as i128, value));
        if is_area { Self::Unmade } else { Self::AsCertified }
    }
}

impl<'a> Weighting<'a> {
    pub fn new(puzzle: &'a Puzzle, dropped: &'a [Dropped], weights: &'a Weights) -> Self {
        Self { puzzle, dropped, weights, reason: Reason::of(puzzle, weights) }
    }

    pub fn sentences(&self) -> Option<Sentences<'_>> {
        let Reason::Counted(tally) = &self.reason else { return None };
        let Self { puzzle, dropped, .. } = *self;
        Some(Sentences { puzzle, tally, period: self.weights.period, is_pruned: !dropped.is_empty() })
    }

    pub fn style(&self) -> Style {
        match &self.reason {
            Reason::Counted(tally) => Style::of(tally),
            Reason::Misfit(_) | Reason::Uncovered(_) | Reason::Unmade => Style::Area,
            Reason::AsCertified => Style::Numbers,
        }
    }

    pub fn mark(&self, cell: Cell) -> i64 {
        match &self.reason {
            Reason::Counted(tally) => self.puzzle.board.index(cell).map_or(0, |place| tally.at(place)),
            _ => self.weights.of(cell),
        }
    }

    /// The marks of a Hall violator and of its neighbours, if that is what the weights are.
    fn hall(&self) -> Option<(i64, &Marking<'a>)> {
        let Reason::Counted(tally) = &self.reason else { return None };
        let Self { puzzle, dropped, .. } = *self;
        let is_domino =
            matches!(&puzzle.pieces[..], [piece] if noun(puzzle, 0) == "domino" && piece.count == Count::Any);
        let crowded = tally.total().signum();
        let is_fed = |cell: Cell| puzzle.board.neighbours(cell).all(|next| self.mark(next) == -crowded);
        let applies = is_domino && dropped.is_empty() && self.style() == Style::RedAndBlue;
        (applies && puzzle.board.cells().filter(|&cell| self.mark(cell) == crowded).all(is_fed))
            .then_some((crowded, tally))
    }

    pub fn blocks(&self) -> Vec<Block> {
        let (puzzle, board) = (self.puzzle, &self.puzzle.board);
        let mut steps = Vec::from_iter(self.pruning());
        match (&self.reason, self.sentences(), self.hall()) {
            (.., Some((crowded, tally))) => {
                let cells = |mark: i64| {
                    some_of(
                        board.cells().filter(|&cell| self.mark(cell) == mark).map(|cell| board.name(cell)),
                        8,
                    )
                };
                let [many, few] =
                    [crowded, -crowded].map(|mark| (tally.cells[&mark], Self::paint(mark).name()));
                steps.extend([
                    format!("Look at the {} {} cells: {}.", number(many.0), many.1, cells(crowded)),
                    format!("Between them they have only {}, in {}: {}.", count(few.0, "neighbour"), few.1, cells(-crowded)),
                    format!("Each {} cell needs a domino of its own, whose other half is on a {} cell. There are too few.", many.1, few.1),
                ]);
            }
            (_, Some(sentences), _) => steps.extend(sentences.steps()),
            (Reason::Misfit(piece), ..) if steps.is_empty() => steps.push(format!(
                "A tiling must have a {}, which fits nowhere on the board.",
                noun(puzzle, *piece)
            )),
            (Reason::Misfit(piece), ..) => steps.push(format!(
                "That leaves no place for a {}, which a tiling must have.",
                noun(puzzle, *piece)
            )),
            (Reason::Uncovered(cell), ..) if steps.is_empty() => {
                steps.push(format!("No piece can be placed so that it covers {}.", board.name(*cell)))
            }
            (Reason::Uncovered(cell), ..) => {
                steps.push(format!("No placement that is left covers {}.", board.name(*cell)))
            }
            (Reason::Unmade, ..) => {
                let mut sizes: Vec<usize> = puzzle.pieces.iter().map(|piece| piece.size()).collect();
                sizes.sort_unstable();
                sizes.dedup();
                let (sizes, area) = (list(sizes, "or"), number(board.area()));
                steps.push(format!(
                    "A piece covers {sizes} cells, and no allowed counts make the board's area of {area}."
                ));
            }
            _ => steps.extend(as_certified(puzzle, self.weights)),
        }
        vec![if steps.len() == 1 || self.style() == Style::Area {
            Block::Paragraph(steps.join(" "))
        } else {
            Block::Steps(steps)
        }]
    }

    fn pruning(&self) -> Option<String> {
        let Self { puzzle, dropped, .. } = *self;
        let (Dropped { placement, strands }, board) = (dropped.first()?, &puzzle.board);
        let cells = some_of(placement.cells.iter().map(|&cell| board.name(cell)), 8);
        let example = format!(
            "the {} on {cells} would leave no way to cover {}",
            noun(puzzle, placement.piece),
            board.name(*strands)
        );
        Some(match dropped.len() {
            1 => format!("Drop one placement: {example}."),
            all => format!(
                "Drop, one after another, {} that would strand a cell. For one, {example}.",
                count(all, "placement")
            ),
        })
    }

    /// What the checker verified.
    pub fn checked(&self) -> String {
        let dropped = self.dropped.len();
        match &self.reason {
            _ if dropped > 0 => {
                format!("each of the {} dropped, and the weights on all other placements.", number(dropped))
            }
            Reason::Misfit(_) | Reason::Uncovered(_) => "every placement of every piece.".to_owned(),
            _ => "the weight under every placement, and the total of the board.".to_owned(),
        }
    }

    pub fn hints(&self) -> [String; 3] {
        let board = &self.puzzle.board;
        let first = if self.dropped.is_empty() {
            ""
        } else {
            "First rule out the placements that would strand a cell. "
        };
        let tool = match self.sentences().map(|sentences| sentences.tally.law) {
            Some(Law::Congruent { modulus: 2, .. }) => "Think of even and odd.".to_owned(),
            Some(Law::Congruent { modulus, .. }) => format!("Work modulo {modulus}."),
            Some(Law::Exactly(_)) => "Each piece should always cover the same.".to_owned(),
            None if self.weights.modulus > 0 => format!("Work modulo {}.", self.weights.modulus),
            _ => "Look for a bound on what one piece can cover.".to_owned(),
        };
        let pattern = self.weights.period.map_or("The pattern does not repeat.".to_owned(), |period| {
            format!("The pattern repeats {}.", every(period))
        });
        let marking = self.sentences().map_or_else(
            || "Write numbers in the cells as in the picture.".to_owned(),
            |sentences| sentences.marking(),
        );
        let [kind, detail, last] = match (&self.reason, self.style()) {
            (Reason::Misfit(piece), _) => [
                "Look at each piece by itself.".into(),
                "Compare its shape with the board's.".into(),
                format!("Try to place a {}.", noun(self.puzzle, *piece)),
            ],
            (Reason::Uncovered(cell), _) => [
                "Look at each cell by itself.".into(),
                "Some cells have few ways to be covered.".into(),
                format!("Try to cover {}.", board.name(*cell)),
            ],
            (_, Style::Area) => ["Count.".into(), tool, "Let every cell count 1.".into()],
            _ if self.hall().is_some() => [
                "Look at a few cells and their neighbours.".into(),
                "Take cells that all have one colour on a chessboard.".into(),
                marking,
            ],
            (_, Style::Numbers) => {
                ["Write a number in each cell, and add up.".into(), format!("{pattern} {tool}"), marking]
            }
            _ => ["Colour the cells, and count.".into(), format!("{pattern} {tool}"), marking],
        };
        [format!("{first}{kind}"), detail, last]
    }

    fn paint(mark: i64) -> Tone {
        Tone::Class(u8::from(mark < 0))
    }

    pub fn square(&self, cell: Cell) -> Square {
        let mark = self.mark(cell);
        match (self.style(), mark) {
            _ if matches!(self.reason, Reason::Uncovered(bare) if bare == cell) => {
                Square::toned(Tone::Accent).ringed(true)
            }
            (Style::Dark | Style::Balance, 1) => Square::toned(Tone::Dark),
            (Style::Area | Style::Dark | Style::Balance, _) | (_, 0) => Square::default(),
            (Style::RedAndBlue, _) => Square::new(Self::paint(mark), if mark > 0 { "R" } else { "B" }),
            (Style::Numbers, ..0) => Square::new(Tone::Tint(3), mark),
            (Style::Numbers, _) => Square::new(Tone::Tint([0, 1, 2, 4][(mark as usize - 1) % 4]), mark),
        }
    }

    /// The marked board, as much of it as matters and fits.
    pub fn view(&self, medium: Medium) -> Option<View<'a>> {
        const LEGIBLE: u32 = 120;
        let board = &self.puzzle.board;
        let around = || View::around(board, board.cells().filter(|&cell| self.mark(cell) != 0), 3, medium);
        match self.weights.period {
            Some(period) => View::of_pattern(board, period, medium),
            None if board.rows().max(board.columns()) > LEGIBLE => around(),
            None => View::whole(board, medium).or_else(around),
        }
    }

    /// The marked board; with `totals`, also what there is of each colour and what a piece can cover.
    pub fn figure(&self, medium: Medium, totals: bool) -> Option<Scene> {
        let view = self.view(medium)?;
        let mut scene = Scene::default().panel(view.title(), view.grid(|cell| self.square(cell)));
        if !totals {
            return Some(scene);
        }
        let Self { puzzle, dropped, .. } = *self;
        let board = &puzzle.board;
        for Dropped { placement, strands } in dropped.iter().take(2) {
            let view = View::around(board, placement.cells.iter().copied().chain([*strands]), 1, medium)?;
            let square = |cell: Cell| match cell {
                _ if placement.cells.contains(&cell) => Square::new(Tone::Muted, "x").in_group(0),
                _ => Square::new(
                    if cell == *strands { Tone::Accent } else { Tone::Light },
                    if cell == *strands { "?" } else { "" },
                ),
            };
            scene = scene.panel(format!("Strands {}", board.name(*strands)), view.grid(square));
        }
        let Reason::Counted(tally) = &self.reason else { return Some(scene) };
        if dropped.is_empty() && matches!(self.style(), Style::Dark | Style::Numbers) {
            for (total, cells) in
                tally.samples(puzzle, MOST_SAMPLES).into_iter().filter(|(_, cells)| cells.len() <= 12)
            {
                let title = if self.style() == Style::Dark {
                    format!("{total} dark")
                } else {
                    format!("Total {total}")
                };
                scene = scene.panel(title, self.cut_out(&cells));
            }
        }
        let colours: &[(i64, Tone, &str, &str)] = match self.style() {
            Style::Dark => &[(1, Tone::Dark, "", "dark cell"), (0, Tone::Light, "", "light cell")],
            Style::Balance => &[(1, Tone::Dark, "", "dark cell"), (-1, Tone::Light, "", "light cell")],
            Style::RedAndBlue => {
                &[(1, Self::paint(1), "R", "red cell"), (-1, Self::paint(-1), "B", "blue cell")]
            }
            Style::Area => &[(1, Tone::Light, "", "cell")],
            Style::Numbers => &[],
        };
        Some(colours.iter().fold(scene, |scene, &(mark, tone, label, noun)| {
            scene.key(tone, label, count(tally.cells[&mark], noun))
        }))
    }

    /// Some cells of the board by themselves.
    fn cut_out(&self, cells: &[Cell]) -> Grid {
        let board = &self.puzzle.board;
        let spots = board.grid().normalised(cells.iter().map(|&cell| board.spot(cell)));
        if !board.grid().is_like(impasse_puzzle::grid::Grid::Square)
            && let Ok(shape) = impasse_read::grid::board_of(board.grid(), &spots)
        {
            // Moving the cells keeps their order.
            let mut own = std::collections::BTreeSet::from_iter(cells).into_iter();
            let grid = Grid::of_board(&shape, |_| {
                own.next().map_or_else(Square::default, |&cell| self.square(cell))
            });
            return Grid { marks_holes: false, ..grid };
        }
        let corner = |pick: fn(u32, u32) -> u32| {
            cells
                .iter()
                .copied()
                .reduce(|one, other| Cell::new(pick(one.row, other.row), pick(one.column, other.column)))
                .unwrap_or(Cell::new(0, 0))
        };
        let (first, last) = (corner(u32::min), corner(u32::max));
        Grid::from_fn(last.row - first.row + 1, last.column - first.column + 1, |cell| {
            let cell = Cell::new(first.row + cell.row, first.column + cell.column);
            cells.contains(&cell).then(|| self.square(cell))
        })
    }

    /// Pieces laid one after another for as long as any fits, with what they cover.
    pub fn steps(&self) -> Vec<Step> {
        let (puzzle, board) = (self.puzzle, &self.puzzle.board);
        let (Some(sentences), true) = (self.sentences(), self.dropped.is_empty()) else {
            return Vec::new();
        };
        let mut placements = Vec::new();
        let Ok(()) = puzzle.each_placement(|piece, places| {
            placements.push((places.to_vec(), piece));
            Ok::<(), Infallible>(())
        });
        placements.sort_unstable();
        let mut grid = Grid::of_board(board, |cell| self.square(cell));
        let mut left: Vec<u32> = puzzle.pieces.iter().map(|piece| piece.count.range().1).collect();
        let what = match self.style() {
            Style::Area => "Cells",
            Style::Dark => "Dark cells",
            Style::Balance => "Dark less light cells",
            Style::RedAndBlue => "Red less blue cells",
            Style::Numbers => "Total",
        };
        let step = |caption: String, covered: i64, grid: &Grid| {
            let bare = grid.filled().filter(|(_, square)| square.group.is_none()).map(|(cell, _)| cell);
            let invariant = Some(format!(
                "{what} covered: {covered}. Still bare: {}.",
                self.tallied(&Vec::from_iter(bare))
            ));
            Step { caption, invariant, scene: Scene::of(grid.clone()) }
        };
        let (mut covered, mut steps) = (0, vec![step(capital(&sentences.holdings()) + ".", 0, &grid)]);
        for (places, piece) in placements {
            let is_free =
                |&place: &usize| grid.squares[place].as_ref().is_some_and(|square| square.group.is_none());
            if left[piece] > 0 && steps.len() < Step::MOST && places.iter().all(is_free) {
                left[piece] -= 1;
                for &place in &places {
                    let Some(square) = &mut grid.squares[place] else { continue };
                    square.tone = if square.tone == Tone::Dark { Tone::Accent } else { Tone::Tint(1) };
                    square.group = Some(steps.len() as u32);
                }
                let adds = sentences.tally.under(&places);
                covered += adds;
                steps.push(step(
                    format!("Piece {} is a {}. It adds {adds}.", steps.len(), noun(puzzle, piece)),
                    covered,
                    &grid,
                ));
            }
        }
        if steps.len() < Step::MOST && grid.filled().any(|(_, square)| square.group.is_none()) {
            grid.squares.iter_mut().flatten().for_each(|square| square.ringed = square.group.is_none());
            steps.push(step(
                "No more pieces can be laid, and the ringed cells stay bare.".to_owned(),
                covered,
                &grid,
            ));
        }
        steps
    }

    /// What some cells are, in the terms of the argument: "1 dark cell and 3 light cells".
    pub fn tallied(&self, cells: &[Cell]) -> String {
        let marks = || cells.iter().map(|&cell| self.mark(cell));
        let of =
            |wanted: fn(i64) -> bool, name: &str| count(marks().filter(|&mark| wanted(mark)).count(), name);
        match self.style() {
            Style::Area => count(cells.len(), "cell"),
            Style::Dark | Style::Balance => {
                format!("{} and {}", of(|mark| mark == 1, "dark cell"), of(|mark| mark != 1, "light cell"))
            }
            Style::RedAndBlue => {
                format!("{} and {}", of(|mark| mark > 0, "red cell"), of(|mark| mark < 0, "blue cell"))
            }
            Style::Numbers => format!("a total of {}", marks().map(i128::from).sum::<i128>()),
        }
    }
}
