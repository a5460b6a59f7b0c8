//! Counting tilings, and listing them.
//!
//! Dominoes are counted by Kasteleyn's determinant, many different pieces by a bitboard search with one
//! piece pinned in each of its places up to symmetry, and the rest by profiles. Burnside's lemma then
//! gives the number up to symmetry, from the tilings that each symmetry fixes.

use std::ops::ControlFlow;

use impasse_algo::cover::{Cover, Event, Rule, Search, profile, sweep};
use impasse_algo::separation::fold;
use impasse_algo::{Budget, Stopped, determinant};
use impasse_puzzle::tile::{Count, MAX_STEPS, Puzzle, Symmetry, Tiling};
use impasse_puzzle::{Board, Cell};
use num_bigint::BigUint;

use super::dominoes;
use super::layout::{Layout, loosened, supplies};

const TIME: &str = "the time ran out";
const SIZE: &str = "there are too many placements to list";

/// The tilings of a puzzle that has one: their number, and their number up to symmetry if that is
/// not much more work. An error is the reason for giving up.
pub(super) fn tilings(puzzle: &Puzzle, budget: &Budget) -> Result<(BigUint, Option<BigUint>), &'static str> {
    const SYMMETRIC_EFFORT: u64 = 60_000_000;
    let puzzle = &loosened(puzzle);
    let layout = &Layout::of(puzzle).ok_or(SIZE)?;
    let symmetries = puzzle.symmetries();
    let mut meter = budget.meter("counting");
    let all = if let Some((_, None)) = dominoes::roles(puzzle) {
        kasteleyn(layout, budget)
    } else if let Some(count) =
        layout.has_many_counts().then(|| pinned(layout, &symmetries, budget)).flatten()
    {
        count
    } else {
        let by_profiles = profile::count(&layout.cover, &mut meter).transpose();
        by_profiles.or_else(|| pinned(layout, &symmetries, budget)).unwrap_or_else(|| {
            let mut count = BigUint::ZERO;
            let counted = each_cover(layout, budget, &mut |_| {
                count += 1_u8;
                ControlFlow::Continue(())
            });
            counted.map(|()| count)
        })
    };
    let all = all.map_err(|Stopped| TIME)?;
    let effort = SYMMETRIC_EFFORT + 2 * meter.steps();
    let fixed = symmetries[1..].iter().map(|&symmetry| {
        let Some(cover) = symmetric(layout, symmetry) else { return Some(BigUint::ZERO) };
        profile::count(&cover, &mut budget.meter("counting symmetric tilings").limited(effort)).ok()?
    });
    let distinct = fixed.sum::<Option<BigUint>>().map(|fixed| (fixed + &all) / symmetries.len());
    Ok((all, distinct))
}

/// Calls `visit` with each tiling, until it breaks. An error is the reason for stopping early.
pub fn each_tiling(
    puzzle: &Puzzle,
    budget: &Budget,
    mut visit: impl FnMut(Tiling) -> ControlFlow<()>,
) -> Result<(), &'static str> {
    let layout = Layout::of(puzzle).ok_or(SIZE)?;
    let mut visit = |options: Vec<u32>| {
        if budget.check().is_ok() { visit(layout.tiling(&options)) } else { ControlFlow::Break(()) }
    };
    each_cover(&layout, budget, &mut visit).and_then(|()| budget.check()).map_err(|Stopped| TIME)
}

fn each_cover(
    layout: &Layout<'_>,
    budget: &Budget,
    visit: &mut dyn FnMut(Vec<u32>) -> ControlFlow<()>,
) -> Result<(), Stopped> {
    let mut meter = budget.meter("listing tilings");
    if let Some(listed) =
        layout.has_many_counts().then(|| sweep::each(&layout.cover, &mut meter, visit)).flatten()
    {
        return listed;
    }
    let mut search = Search::new(&layout.cover, layout.covering(), Rule::InOrder, MAX_STEPS);
    while let Event::Cover(options) = search.next(&mut meter)? {
        if visit(options).is_break() {
            break;
        }
    }
    Ok(())
}

/// With these signs, which hold for a board with holes too, every tiling counts alike in the
/// determinant: a domino across two lines is negative if an odd number of cells precede it in the first.
fn kasteleyn(layout: &Layout<'_>, budget: &Budget) -> Result<BigUint, Stopped> {
    let board = &unforced(&layout.puzzle.board);
    let is_dark = |cell: Cell| (cell.row + cell.column) % 2 == 1;
    let mut cells: Vec<Cell> = board.cells().collect();
    cells.sort_unstable_by_key(|&cell| layout.item(cell));
    let mut numbers = vec![0; board.places()];
    let mut counted = [0, 0];
    for &cell in &cells {
        numbers[place(board, cell)] = counted[usize::from(is_dark(cell))];
        counted[usize::from(is_dark(cell))] += 1;
    }
    let mut signs = vec![0; board.places()];
    let mut last = (0, -1);
    for cell in board.cells() {
        last = (cell.row, if cell.row == last.0 { -last.1 } else { 1 });
        signs[place(board, cell)] = last.1;
    }
    let row = |&cell: &Cell| {
        let sign = |next: Cell| if next.row == cell.row { 1 } else { signs[place(board, next.min(cell))] };
        fold(board.neighbours(cell).map(|next| (numbers[place(board, next)], sign(next))), |number| number)
    };
    determinant::magnitude(cells.iter().filter(|&&cell| is_dark(cell)).map(row).collect(), budget)
}

/// A board that has a tiling, less the dominoes that are forced because a cell has one neighbour.
fn unforced(board: &Board) -> Board {
    let mut rest = board.clone();
    let mut pending: Vec<Cell> = board.cells().filter(|&cell| board.neighbours(cell).count() == 1).collect();
    while let Some(cell) = pending.pop() {
        let neighbours: Vec<Cell> = rest.neighbours(cell).collect();
        if let [partner] = neighbours[..]
            && rest.contains(cell)
        {
            rest.remove(cell);
            rest.remove(partner);
            pending.extend(rest.neighbours(partner));
        }
    }
    rest
}

fn place(board: &Board, cell: Cell) -> usize {
    (cell.row * board.columns() + cell.column) as usize
}

/// The map of a symmetry on items.
fn on_items<'a>(layout: &'a Layout<'_>, symmetry: Symmetry) -> impl Fn(u32) -> u32 + 'a {
    let image = symmetry.on(&layout.puzzle.board);
    move |item| image(layout.cell(item)).map_or(item, |cell| layout.item(cell))
}

fn mapped(items: &[u32], image: impl Fn(u32) -> u32) -> Vec<u32> {
    let mut images: Vec<u32> = items.iter().map(|&item| image(item)).collect();
    images.sort_unstable();
    images
}

/// Counts with the piece used once that has the fewest places, or else with the first cell's piece.
fn pinned(layout: &Layout<'_>, symmetries: &[Symmetry], budget: &Budget) -> Option<Result<BigUint, Stopped>> {
    let (cover, pieces) = (&layout.cover, &layout.puzzle.pieces);
    let places_of = |piece: usize| cover.options().filter(move |&option| cover.kind(option) == piece);
    let single = (0..pieces.len()).filter(|&piece| pieces[piece].count == Count::Exactly(1));
    let (options, weights): (Vec<u32>, Vec<usize>) =
        match single.min_by_key(|&piece| places_of(piece).count()) {
            Some(piece) => {
                let maps: Vec<_> = symmetries.iter().map(|&symmetry| on_items(layout, symmetry)).collect();
                let first_of_orbit = |option: u32| {
                    let mut orbit: Vec<Vec<u32>> =
                        maps.iter().map(|image| mapped(cover.items(option), image)).collect();
                    orbit.sort_unstable();
                    orbit.dedup();
                    (orbit[0] == cover.items(option)).then_some((option, orbit.len()))
                };
                places_of(piece).filter_map(first_of_orbit).unzip()
            }
            None => layout
                .covering()
                .iter()
                .find(|options| !options.is_empty())?
                .iter()
                .map(|&option| (option, 1))
                .unzip(),
        };
    let counts = sweep::count(cover, &options, budget)?;
    Some(counts.map(|counts| {
        counts.into_iter().zip(weights).map(|(count, weight)| BigUint::from(count) * weight).sum()
    }))
}

/// The problem whose covers are the tilings that a symmetry fixes: its items are orbits of cells, and
/// its options orbits of placements. `None` if a piece that must be used has no such option.
fn symmetric(layout: &Layout<'_>, symmetry: Symmetry) -> Option<Cover> {
    let (puzzle, image) = (layout.puzzle, on_items(layout, symmetry));
    let first =
        |item: u32| std::iter::successors(Some(item), |&item| Some(image(item))).take(4).fold(item, u32::min);
    let mut present =
        vec![false; layout.item(Cell::new(puzzle.board.rows(), puzzle.board.columns())) as usize];
    puzzle.board.cells().for_each(|cell| present[first(layout.item(cell)) as usize] = true);
    let mut cover = Cover::new(present, supplies(puzzle), None);
    let mut unmet: Vec<bool> = puzzle.pieces.iter().map(|piece| piece.count.range().0 > 0).collect();
    for option in layout.cover.options() {
        let (items, piece) = (layout.cover.items(option), layout.cover.kind(option));
        let next = |last: &Vec<u32>| Some(mapped(last, &image)).filter(|next| next != items);
        let most = puzzle.pieces[piece].count.range().1 as usize;
        let orbit: Vec<Vec<u32>> = std::iter::successors(Some(items.to_vec()), next).take(most + 1).collect();
        let is_apart = |other: &Vec<u32>| {
            items < other.as_slice() && other.iter().all(|item| items.binary_search(item).is_err())
        };
        if orbit.len() <= most && orbit[1..].iter().all(is_apart) {
            let mut orbits = mapped(items, first);
            orbits.dedup();
            cover.add(piece, orbit.len() as u32, orbits);
            unmet[piece] = false;
        }
    }
    (!unmet.contains(&true)).then_some(cover)
}
