//! Counting tilings, and listing them.
//!
//! Dominoes are counted by Kasteleyn's determinant, many different pieces by a bitboard search with one
//! piece pinned in each of its places up to symmetry, and the rest by profiles. Burnside's lemma then
//! gives the number up to symmetry, from the tilings that each symmetry fixes.

use std::ops::ControlFlow;

use impasse_algo::cover::{Cover, Event, Rule, Search, dancing, profile, sweep};
use impasse_algo::separation::fold;
use impasse_algo::{Budget, Stopped, determinant};
use impasse_puzzle::grid::Grid;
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
    let symmetries = puzzle.symmetries_of_the_set();
    let is_square = puzzle.board.grid() == Grid::Square;
    let mut meter = budget.meter("counting");
    let all = if is_square && let Some((_, None)) = dominoes::roles(puzzle) {
        kasteleyn(layout, budget)
    } else if let Some(count) = (!is_square).then(|| by_fewest(layout, &symmetries, budget)).flatten() {
        count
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
    let fixed = symmetries[1..].iter().map(|symmetry| {
        let Some(cover) = symmetric(layout, symmetry) else { return Some(BigUint::ZERO) };
        let by_profiles =
            profile::count(&cover, &mut budget.meter("counting symmetric tilings").limited(effort));
        // The symmetric tilings are about the square root of all, and a search must meet each.
        let by_search = || Some(dancing::count(&cover, |_| 1, budget)?.ok()?.into());
        by_profiles.ok().flatten().or_else(|| (all.bits() <= 64).then(by_search)?)
    });
    let distinct = fixed.sum::<Option<BigUint>>().map(|fixed| (fixed + &all) / symmetries.len());
    Ok((all, if puzzle.board.grid().wraps() { None } else { distinct }))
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

/// A symmetry, with the image of each piece.
type Mapping = (Symmetry, Vec<usize>);

/// The first of each orbit of a piece's placements, under the symmetries that keep the piece, and the orbit's size.
fn orbits(layout: &Layout<'_>, symmetries: &[Mapping], piece: usize) -> Vec<(u32, usize)> {
    let cover = &layout.cover;
    let keeping = symmetries.iter().filter(|(_, images)| images[piece] == piece);
    let maps: Vec<_> = keeping.map(|&(symmetry, _)| on_items(layout, symmetry)).collect();
    let first_of_orbit = |option: u32| {
        let mut orbit: Vec<Vec<u32>> = maps.iter().map(|image| mapped(cover.items(option), image)).collect();
        orbit.sort_unstable();
        orbit.dedup();
        (orbit[0] == cover.items(option)).then_some((option, orbit.len()))
    };
    cover.options().filter(|&option| cover.kind(option) == piece).filter_map(first_of_orbit).collect()
}

/// Counts where each piece is used once. The one that symmetry thins out most keeps one placement of each orbit.
fn by_fewest(
    layout: &Layout<'_>,
    symmetries: &[Mapping],
    budget: &Budget,
) -> Option<Result<BigUint, Stopped>> {
    let pieces = &layout.puzzle.pieces;
    if layout.puzzle.board.area() > 128 || pieces.iter().any(|piece| piece.count != Count::Exactly(1)) {
        return None;
    }
    let share_kept = |firsts: &Vec<(u32, usize)>| {
        (100 * firsts.len() / firsts.iter().map(|&(_, size)| size).sum::<usize>().max(1), firsts.len())
    };
    let (piece, firsts) = (0..pieces.len())
        .map(|piece| (piece, orbits(layout, symmetries, piece)))
        .min_by_key(|(_, firsts)| share_kept(firsts))?;
    let weight = |option: u32| match firsts.binary_search_by_key(&option, |&(first, _)| first) {
        Ok(place) => firsts[place].1 as u64,
        Err(_) => u64::from(layout.cover.kind(option) != piece),
    };
    Some(dancing::count(&layout.cover, weight, budget)?.map(BigUint::from))
}

/// Counts with the piece used once that has the fewest places, or else with the first cell's piece.
fn pinned(layout: &Layout<'_>, symmetries: &[Mapping], budget: &Budget) -> Option<Result<BigUint, Stopped>> {
    let (cover, pieces) = (&layout.cover, &layout.puzzle.pieces);
    let places_of = |piece: usize| cover.options().filter(move |&option| cover.kind(option) == piece);
    let single = (0..pieces.len()).filter(|&piece| pieces[piece].count == Count::Exactly(1));
    let (options, weights): (Vec<u32>, Vec<usize>) =
        match single.min_by_key(|&piece| places_of(piece).count()) {
            Some(piece) => orbits(layout, symmetries, piece).into_iter().unzip(),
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

/// The problem whose covers are the tilings that a symmetry fixes: its items are orbits of cells, its kinds
/// orbits of pieces, and its options orbits of placements. `None` if a piece that must be used has no such option.
fn symmetric(layout: &Layout<'_>, (symmetry, images): &Mapping) -> Option<Cover> {
    /// No symmetry of a grid takes more steps to come back.
    const LONGEST_CYCLE: usize = 6;
    let (puzzle, image) = (layout.puzzle, on_items(layout, *symmetry));
    let first = |item: u32| {
        std::iter::successors(Some(item), |&item| Some(image(item))).take(LONGEST_CYCLE).fold(item, u32::min)
    };
    let cycle = |piece: usize| {
        Vec::from_iter(std::iter::successors(Some(piece), |&last| {
            Some(images[last]).filter(|&next| next != piece)
        }))
    };
    let kinds: Vec<usize> =
        (0..images.len()).filter(|&piece| cycle(piece).iter().all(|&other| piece <= other)).collect();
    let mut present = vec![false; layout.covering().len()];
    puzzle.board.cells().for_each(|cell| present[first(layout.item(cell)) as usize] = true);
    let all = supplies(puzzle);
    let mut cover = Cover::new(present, kinds.iter().map(|&piece| all[piece]).collect(), None);
    let mut unmet: Vec<bool> = kinds.iter().map(|&piece| puzzle.pieces[piece].count.range().0 > 0).collect();
    for option in layout.cover.options() {
        let own = (layout.cover.kind(option), layout.cover.items(option).to_vec());
        let Ok(kind) = kinds.binary_search(&own.0) else { continue };
        let next = |(piece, items): &(usize, Vec<u32>)| {
            Some((images[*piece], mapped(items, &image))).filter(|next| *next != own)
        };
        let orbit: Vec<(usize, Vec<u32>)> = std::iter::successors(Some(own.clone()), next).collect();
        let copies = (orbit.len() / cycle(own.0).len()) as u32;
        let is_apart = |other: &(usize, Vec<u32>)| {
            own < *other && other.1.iter().all(|item| own.1.binary_search(item).is_err())
        };
        if copies <= puzzle.pieces[own.0].count.range().1 && orbit[1..].iter().all(is_apart) {
            let mut orbits = mapped(&own.1, first);
            orbits.dedup();
            cover.add(kind, copies, orbits);
            unmet[kind] = false;
        }
    }
    (!unmet.contains(&true)).then_some(cover)
}
