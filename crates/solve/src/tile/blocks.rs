//! A large board, put together from small blocks that search can solve.
//!
//! A rectangle is cut into strips, and those into blocks, each size being solved once. A board with
//! holes, or with pieces whose count is limited, keeps a small core for those inside a frame of
//! rectangles; failing that it is cut in two. This only ever finds tilings: its failure proves nothing.
//! The cost is that of the blocks, and then linear in the area.

use std::ops::Range;
use std::rc::Rc;

use impasse_algo::cover::{Event, Rule, Search};
use impasse_algo::{Budget, Meter, Stopped};
use impasse_puzzle::tile::{Count, Piece, Placement, Puzzle, Tiling};
use impasse_puzzle::{Board, Cell};
use num_integer::Integer;
use rustc_hash::FxHashMap;

use super::layout::{Layout, in_order, loosened};

/// How a block is tiled.
enum Plan {
    Placements(Vec<Placement>),
    Parts(Parts),
}

/// Smaller blocks, each by its top left corner.
type Parts = Vec<(Cell, Rc<Plan>)>;

type Found = Result<Option<Rc<Plan>>, Stopped>;

#[derive(Clone, PartialEq, Eq, Hash)]
enum Block {
    Rectangle(u32, u32),
    /// Any cells, and whether the limited pieces go there.
    Searched(Board, bool),
}

/// The blocks met so far. One that failed keeps the last turn that need not try it again.
#[derive(Default)]
pub(super) struct Blocks(FxHashMap<Block, Result<Rc<Plan>, u32>>);

impl Blocks {
    /// Looks for a tiling for about `effort` steps. Later turns try larger and harder blocks.
    pub fn tile(
        &mut self,
        puzzle: &Puzzle,
        turn: u32,
        effort: u64,
        budget: &Budget,
    ) -> Result<Option<Tiling>, Stopped> {
        let puzzle = &loosened(puzzle);
        let unlimited = || puzzle.pieces.iter().filter(|piece| piece.count == Count::Any);
        let Some(extent) = unlimited().map(|piece| piece.shape.rows().max(piece.shape.columns())).max()
        else {
            return Ok(None);
        };
        let mut builder = Builder {
            known: &mut self.0,
            puzzle,
            unit: unlimited().fold(0, |unit, piece| piece.size().gcd(&unit)),
            side: (2 * extent).max(10) + 3 * turn,
            turn,
            block_effort: effort / 4,
            budget,
            meter: budget.meter("solving blocks").limited(2 * effort + 40 * puzzle.board.places() as u64),
        };
        let limited = puzzle.pieces.iter().any(|piece| piece.count != Count::Any);
        let Ok(Some(plan)) = builder.region(&puzzle.board, limited) else {
            return budget.check().map(|()| None);
        };
        let mut placements = Vec::new();
        plan.lay(Cell::new(0, 0), &mut placements);
        Ok(Some(in_order(placements)))
    }
}

impl Plan {
    fn lay(&self, corner: Cell, laid: &mut Vec<Placement>) {
        let moved = |cell: &Cell| Cell::new(corner.row + cell.row, corner.column + cell.column);
        match self {
            Self::Placements(placements) => laid.extend(placements.iter().map(|placement| Placement {
                piece: placement.piece,
                cells: placement.cells.iter().map(moved).collect(),
            })),
            Self::Parts(parts) => parts.iter().for_each(|(at, part)| part.lay(moved(at), laid)),
        }
    }
}

/// Some rows and columns.
type Window = [Range<u32>; 2];

struct Builder<'a> {
    known: &'a mut FxHashMap<Block, Result<Rc<Plan>, u32>>,
    puzzle: &'a Puzzle,
    /// Divides the area of every block that has only unlimited pieces.
    unit: usize,
    /// The longest side of a block that is searched.
    side: u32,
    turn: u32,
    block_effort: u64,
    budget: &'a Budget,
    meter: Meter<'a>,
}

impl Builder<'_> {
    fn recalled(&self, block: &Block) -> Option<Option<Rc<Plan>>> {
        match self.known.get(block)? {
            Ok(plan) => Some(Some(Rc::clone(plan))),
            Err(turn) => (*turn >= self.turn).then_some(None),
        }
    }

    fn rectangle(&mut self, rows: u32, columns: u32) -> Found {
        self.meter.spend(4)?;
        if rows == 0 || columns == 0 {
            return Ok(Some(Rc::new(Plan::Parts(Vec::new()))));
        } else if !(rows as usize * columns as usize).is_multiple_of(self.unit) {
            return Ok(None);
        } else if let Some(known) = self.recalled(&Block::Rectangle(rows, columns)) {
            return Ok(known);
        }
        let mut plan =
            self.strips(rows, |builder, height| builder.rectangle(height, columns), |row| Cell::new(row, 0))?;
        if plan.is_none() {
            plan = self.strips(
                columns,
                |builder, width| builder.rectangle(rows, width),
                |column| Cell::new(0, column),
            )?;
        }
        if plan.is_none() && rows.max(columns) <= self.side {
            plan = Board::from_fn(rows, columns, |_| true)
                .map_or(Ok(None), |board| self.searched(board, false))?;
        }
        self.known.insert(Block::Rectangle(rows, columns), plan.clone().ok_or(self.turn));
        Ok(plan)
    }

    /// Makes up `length` from the thinnest strips that can be tiled.
    fn strips(
        &mut self,
        length: u32,
        strip: impl Fn(&mut Self, u32) -> Found,
        corner: fn(u32) -> Cell,
    ) -> Found {
        let mut plans = FxHashMap::default();
        // For each length that can be made up, the thickness of its last strip.
        let mut last = vec![0; length as usize + 1];
        for thickness in 1..length.min(self.side + 1) {
            let Some(plan) =
                (last[thickness as usize] == 0).then(|| strip(self, thickness)).transpose()?.flatten()
            else {
                continue;
            };
            plans.insert(thickness, plan);
            self.meter.spend(u64::from(length) / 8)?;
            for total in thickness..=length {
                if last[total as usize] == 0 && (total == thickness || last[(total - thickness) as usize] > 0)
                {
                    last[total as usize] = thickness;
                }
            }
            if last[length as usize] > 0 {
                let ends = std::iter::successors(Some(length), |&end| {
                    Some(end - last[end as usize]).filter(|&start| start > 0)
                });
                let part =
                    |end: u32| (corner(end - last[end as usize]), Rc::clone(&plans[&last[end as usize]]));
                return Ok(Some(Rc::new(Plan::Parts(ends.map(part).collect()))));
            }
        }
        Ok(None)
    }

    fn searched(&mut self, board: Board, limited: bool) -> Found {
        let block = Block::Searched(board.clone(), limited);
        if let Some(known) = self.recalled(&block) {
            return Ok(known);
        }
        let outcome = self.search(board, limited, self.block_effort)?;
        self.known.insert(block, outcome.clone());
        Ok(outcome.ok())
    }

    /// A plan, or the last turn that need not search this board again.
    fn search(&mut self, board: Board, limited: bool, effort: u64) -> Result<Result<Rc<Plan>, u32>, Stopped> {
        const MEMORY: usize = 1 << 21;
        let kept = |piece: &Piece| match piece.count {
            Count::Exactly(_) | Count::Between(..) if !limited => {
                Piece { count: Count::Exactly(0), ..piece.clone() }
            }
            _ => piece.clone(),
        };
        let puzzle =
            Puzzle { board, pieces: self.puzzle.pieces.iter().map(kept).collect(), turns: self.puzzle.turns };
        let Some(layout) = Layout::of(&puzzle) else { return Ok(Err(u32::MAX)) };
        for rule in [Rule::InOrder, Rule::Fewest] {
            let mut meter = self.budget.meter("solving blocks").limited(effort);
            let event = Search::new(&layout.cover, layout.covering(), rule, MEMORY).next(&mut meter);
            self.meter.spend(meter.steps() + 8 * layout.cover.options().len() as u64)?;
            match event {
                Ok(Event::Cover(options)) => {
                    return Ok(Ok(Rc::new(Plan::Placements(layout.tiling(&options).placements))));
                }
                Ok(Event::Exhausted) => return Ok(Err(u32::MAX)),
                Err(Stopped) => {}
            }
        }
        Ok(Err(self.turn))
    }

    /// Tiles any cells; with all of the limited pieces if `limited`, and else with none.
    fn region(&mut self, board: &Board, limited: bool) -> Found {
        self.meter.spend(board.places() as u64)?;
        let Some(window) = around(board.cells()) else { return Ok(None) };
        let Some(board) = part(board, &window, |_| true) else { return Ok(None) };
        let plan = match around(board.holes()) {
            None if !limited => self.rectangle(board.rows(), board.columns())?,
            _ if !self.has_fitting_area(board.area(), limited) => None,
            _ if board.rows().max(board.columns()) <= self.side => self.searched(board, limited)?,
            holes => match self.framed(&board, holes.unwrap_or([0..1, 0..1]), limited)? {
                None => self.halved(&board, limited)?,
                framed => framed,
            },
        };
        Ok(plan.map(|plan| Rc::new(Plan::Parts(vec![(corner_of(&window), plan)]))))
    }

    fn has_fitting_area(&self, area: usize, limited: bool) -> bool {
        let pieces = if limited { self.puzzle.pieces.as_slice() } else { &[] };
        let owed: usize = pieces.iter().map(|piece| piece.size() * piece.count.range().0 as usize).sum();
        let optional = pieces.iter().filter(|piece| matches!(piece.count, Count::Between(..)));
        area >= owed
            && (area - owed).is_multiple_of(optional.fold(self.unit, |unit, piece| piece.size().gcd(&unit)))
    }

    /// Searches a small core around the holes, inside a frame of four rectangles.
    fn framed(&mut self, board: &Board, holes: Window, limited: bool) -> Found {
        const MOST_CORES: usize = 24;
        let (rows, columns, side) = (board.rows(), board.columns(), self.side + 4);
        let widenings = |inner: &Range<u32>, length: u32| {
            let starts = inner.end.saturating_sub(side)..=inner.start;
            Vec::from_iter(
                starts.flat_map(|start| (inner.end..=length.min(start + side)).map(move |end| start..end)),
            )
        };
        let (downs, acrosses) = (widenings(&holes[0], rows), widenings(&holes[1], columns));
        let mut cores: Vec<Window> = downs
            .iter()
            .flat_map(|down| acrosses.iter().map(|across| [down.clone(), across.clone()]))
            .collect();
        let lost = board.places() - board.area();
        cores.retain(|[down, across]| self.has_fitting_area(down.len() * across.len() - lost, limited));
        cores.sort_by_key(|[down, across]| (down.len().max(across.len()), down.len().min(across.len())));
        let mut tried = 0;
        for core in cores {
            let [down, across] = core.clone();
            let (above, below, left, right) =
                (0..down.start, down.end..rows, 0..across.start, across.end..columns);
            let level = [
                [above.clone(), 0..columns],
                [below.clone(), 0..columns],
                [down.clone(), left.clone()],
                [down, right.clone()],
            ];
            let upright = [[0..rows, left], [0..rows, right], [above, across.clone()], [below, across]];
            let Some(mut parts) =
                self.frame(&level)?.map_or_else(|| self.frame(&upright), |parts| Ok(Some(parts)))?
            else {
                continue;
            };
            let inside =
                part(board, &core, |_| true).map_or(Ok(None), |inside| self.searched(inside, limited))?;
            if let Some(inside) = inside {
                parts.push((corner_of(&core), inside));
                return Ok(Some(Rc::new(Plan::Parts(parts))));
            }
            tried += 1;
            if tried > MOST_CORES << self.turn.min(8) {
                break;
            }
        }
        Ok(None)
    }

    fn frame(&mut self, sides: &[Window; 4]) -> Result<Option<Parts>, Stopped> {
        let side = |side: &Window| {
            Ok(self
                .rectangle(side[0].len() as u32, side[1].len() as u32)?
                .map(|plan| (corner_of(side), plan)))
        };
        sides.iter().map(side).map(Result::transpose).collect::<Option<Result<_, _>>>().transpose()
    }

    /// Cuts across the longer side near the middle: straight where the areas allow, else with one step.
    fn halved(&mut self, board: &Board, limited: bool) -> Found {
        let across = board.rows() >= board.columns();
        let key = |cell: Cell| if across { (cell.row, cell.column) } else { (cell.column, cell.row) };
        let (length, width) = key(Cell::new(board.rows(), board.columns()));
        let mut order: Vec<(u32, u32)> = board.cells().map(key).collect();
        order.sort_unstable();
        let is_straight = |taken: usize| order[taken - 1].0 != order[taken].0;
        let near = |&taken: &usize| order[taken].0.abs_diff(length / 2) <= self.side.min(length / 4);
        let mut cuts: Vec<usize> = (self.unit..order.len()).step_by(self.unit).filter(near).collect();
        cuts.sort_by_key(|&taken| {
            (!is_straight(taken), order[taken].0.abs_diff(length / 2) + order[taken].1.abs_diff(width / 2))
        });
        let whole = [0..board.rows(), 0..board.columns()];
        let mut tried = 0;
        for taken in cuts {
            let halves =
                [true, false].map(|first| part(board, &whole, |cell| (key(cell) < order[taken]) == first));
            let [Some(first), Some(second)] = halves else { continue };
            if self.is_dead(&first, false)? || self.is_dead(&second, limited)? {
                continue;
            }
            if let Some(first) = self.region(&first, false)?
                && let Some(second) = self.region(&second, limited)?
            {
                return Ok(Some(Rc::new(Plan::Parts(vec![
                    (Cell::new(0, 0), first),
                    (Cell::new(0, 0), second),
                ]))));
            }
            tried += 1;
            if tried > 2 + self.turn {
                break;
            }
        }
        Ok(None)
    }

    /// Whether a short search refutes a part, as it does where a cut has made a local obstacle.
    fn is_dead(&mut self, board: &Board, limited: bool) -> Result<bool, Stopped> {
        const LARGEST: usize = 20_000;
        let area = board.area();
        Ok(area <= LARGEST
            && matches!(self.search(board.clone(), limited, 20_000 + 20 * area as u64)?, Err(u32::MAX)))
    }
}

/// The smallest window that holds the cells, if there are any.
fn around(cells: impl Iterator<Item = Cell>) -> Option<Window> {
    let join = |one: &Range<u32>, other: &Range<u32>| one.start.min(other.start)..one.end.max(other.end);
    let windows = cells.map(|cell| [cell.row..cell.row + 1, cell.column..cell.column + 1]);
    windows.reduce(|one, other| [join(&one[0], &other[0]), join(&one[1], &other[1])])
}

fn corner_of([down, across]: &Window) -> Cell {
    Cell::new(down.start, across.start)
}

/// The cells of a board that are within a window and are kept.
fn part(board: &Board, [down, across]: &Window, keep: impl Fn(Cell) -> bool) -> Option<Board> {
    let is_kept = |cell: Cell| board.contains(cell) && keep(cell);
    Board::from_fn(down.len() as u32, across.len() as u32, |cell| {
        is_kept(Cell::new(down.start + cell.row, across.start + cell.column))
    })
    .ok()
}
