//! The most or the fewest copies of a piece.
//!
//! Two searches take turns. The one for best values works on the placements, and is good at packings with many bare cells.
//! The one for tilings asks whether the present limit can be reached, and is good at tight packings and large boards. Of two
//! bounds, a colouring is preferred.

use impasse_algo::{Budget, Stopped};
use impasse_check::best::{passing, refute};
use impasse_puzzle::best::{self, Aim, Ending, Extent, Model};
use impasse_puzzle::pack::{Bound, Proof, Puzzle};
use impasse_puzzle::tile::{self, Placement, Tiling, Weights};
use impasse_puzzle::{Cell, Finding, Outcome, Verdict};
use rustc_hash::FxHashMap;

use crate::best::{Attempt, LAST_TURN, Layout, Place, Wanted, unfinished, with_reserve};
use crate::tile::{add_tallies, decide_within};

/// The best tiling and the simplest bound that are found.
pub fn solve(puzzle: &Puzzle, budget: &Budget) -> Outcome<Puzzle> {
    let (budget, listed) = (&with_reserve(budget), puzzle.model());
    let layout = listed.as_ref().map(|(_, placements)| layout(puzzle, placements)).unwrap_or_default();
    let attempt =
        listed.as_ref().map(|(model, _)| Attempt::new(model, &layout, Wanted::Best(puzzle.seek.aim), budget));
    let (limit, bound) = (puzzle.plain_limit(), Bound::Plain);
    let mut work =
        Work { puzzle, budget, listed: listed.as_ref(), attempt, example: None, limit, bound, none: None };
    if puzzle.filler().is_some() && puzzle.tilings.pieces.iter().all(|piece| piece.count.range().0 == 0) {
        work.keep(first_fit(puzzle));
    }
    let is_stopped = (0..=LAST_TURN).try_for_each(|turn| work.take_turn(turn)).is_err();
    if let Some(mut proof) = work.none {
        add_tallies(&puzzle.tilings, &mut proof, budget);
        return Outcome::Found(Finding::new(Verdict::Impossible, Proof::NoTiling { proof }));
    }
    if work.is_settled() {
        work.simplify();
    }
    let Work { example: Some(example), limit, mut bound, .. } = work else {
        return Outcome::Unknown {
            tried: vec!["looking for any tiling at all, until the time ran out".to_owned()],
        };
    };
    if let (Bound::Tiling(proof), Some(beyond)) = (&mut bound, puzzle.beyond(limit)) {
        add_tallies(&beyond, proof, budget);
    }
    let computed = Extent::of(puzzle.seek.aim, puzzle.copies(&example).into(), Some(limit.into()));
    let unfinished = computed.best.is_none().then(|| unfinished(is_stopped));
    Outcome::Found(Finding {
        verdict: Verdict::Possible,
        proof: Proof::Best { example, limit, bound },
        computed,
        unfinished,
    })
}

struct Work<'a> {
    puzzle: &'a Puzzle,
    budget: &'a Budget,
    listed: Option<&'a (Model, Vec<Placement>)>,
    attempt: Option<Attempt<'a>>,
    example: Option<Tiling>,
    limit: u32,
    bound: Bound,
    /// Why there is no tiling at all.
    none: Option<tile::Proof>,
}

impl Work<'_> {
    /// A number of copies, signed so that more is better.
    fn merit(&self, copies: u32) -> i64 {
        i64::from(copies) * self.puzzle.seek.aim.sign()
    }

    fn reached(&self) -> Option<i64> {
        self.example.as_ref().map(|example| self.merit(self.puzzle.copies(example)))
    }

    fn is_settled(&self) -> bool {
        self.none.is_some() || self.reached() == Some(self.merit(self.limit))
    }

    fn keep(&mut self, tiling: Tiling) {
        if Some(self.merit(self.puzzle.copies(&tiling))) > self.reached() {
            self.example = Some(tiling);
        }
    }

    fn take_turn(&mut self, turn: u32) -> Result<(), Stopped> {
        if self.example.is_none() && self.none.is_none() {
            match decide_within(&self.puzzle.tilings, turn + 2, self.budget)? {
                Some(tile::Proof::Tiling(tiling)) => self.keep(tiling),
                none => self.none = none,
            }
        }
        self.reach_limit(turn)?;
        let enough = self.merit(self.limit);
        if self.is_settled() || self.example.is_none() {
            return Ok(());
        }
        let (Some(attempt), Some((_, placements))) = (&mut self.attempt, self.listed) else { return Ok(()) };
        let ran = attempt.take_turn(if attempt.tried.is_empty() { 0 } else { turn }, Some(enough));
        let (found, ceiling) = (attempt.example.clone(), attempt.ceiling.clone());
        if let Some((_, bits)) = found {
            let chosen = placements.iter().zip(bits).filter(|&(_, bit)| bit == 1);
            self.keep(filled(self.puzzle, chosen.map(|(placement, _)| placement.clone()).collect()));
        }
        if let Some((high, bound)) = ceiling.filter(|&(high, _)| high < enough) {
            (self.limit, self.bound) = (high.unsigned_abs() as u32, Bound::Model(bound));
        }
        ran
    }

    /// Asks for a tiling at the limit, and moves the limit for as long as there is none.
    fn reach_limit(&mut self, turn: u32) -> Result<(), Stopped> {
        // Each step of the limit costs a new proof, so a long way is left to the weights on the placements.
        for _ in 0..2 + 4 * turn {
            let next = if self.puzzle.seek.aim == Aim::Most {
                self.limit.checked_sub(1)
            } else {
                Some(self.limit + 1)
            };
            if self.is_settled() || self.example.is_none() {
                break;
            }
            let Some((next, beyond)) = next.and_then(|next| Some((next, self.puzzle.beyond(next)?))) else {
                break;
            };
            match decide_within(&beyond, turn, self.budget)? {
                Some(tile::Proof::Tiling(tiling)) => self.keep(renumbered(self.puzzle, next, tiling)),
                Some(proof) => (self.limit, self.bound) = (next, Bound::Tiling(proof)),
                None => break,
            }
        }
        Ok(())
    }

    /// Prefers a colouring to weights, and those to a search; and tells a colouring as marked cells where it can be.
    fn simplify(&mut self) {
        if self.bound == Bound::Plain {
            return;
        }
        let Some(beyond) = self.puzzle.beyond(self.limit) else { return };
        if let Bound::Model(bound) = &self.bound {
            let is_sum = matches!(bound.by, Ending::Sum(_));
            match decide_within(
                &beyond,
                if is_sum && self.puzzle.filler().is_some() { 1 } else { 2 },
                self.budget,
            ) {
                Ok(Some(proof @ (tile::Proof::Weights(_) | tile::Proof::PrunedWeights(_)))) => {
                    self.bound = Bound::Tiling(proof)
                }
                _ => {
                    let Some(attempt) = &mut self.attempt else { return };
                    self.example
                        .iter()
                        .zip(self.listed)
                        .for_each(|(example, (_, placements))| attempt.offer(bits(placements, example)));
                    attempt.simplify();
                    let simpler = attempt
                        .ceiling
                        .take()
                        .filter(|(high, _)| high.unsigned_abs() == u64::from(self.limit));
                    simpler.into_iter().for_each(|(_, bound)| self.bound = Bound::Model(bound));
                }
            }
        }
        if let Bound::Tiling(tile::Proof::Weights(weights)) = &self.bound
            && let Some(bound) = self.as_marks(weights)
        {
            self.bound = Bound::Model(bound);
        }
    }

    /// The bound that marks the cells of one colour, if there are two colours and one piece besides the filler.
    fn as_marks(&self, weights: &Weights) -> Option<best::Bound> {
        let (puzzle, (model, placements)) = (self.puzzle, self.listed?);
        let board = &puzzle.tilings.board;
        let colours = std::collections::BTreeSet::from_iter(board.cells().map(|cell| weights.of(cell)));
        if puzzle.tilings.pieces.len() != 2 || puzzle.filler().is_none() || colours.len() > 4 {
            return None;
        }
        let claim = passing(puzzle.seek.aim, self.limit.into()).ok()?;
        colours.into_iter().find_map(|colour| {
            let is_marked = |cell: &Cell| weights.of(*cell) == colour;
            let each = placements
                .iter()
                .map(|placement| placement.cells.iter().filter(|cell| is_marked(cell)).count())
                .min()?;
            let gain = model.value.terms.first()?.1;
            let marked =
                (0..).zip(board.cells()).filter(|(_, cell)| is_marked(cell)).map(|(rule, _)| (rule, -gain));
            let sum = marked.chain([(model.rules.len() as u32, each as i64)]).collect();
            let bound = best::Bound { blocks: Vec::new(), by: Ending::Sum(sum) };
            refute(model, claim, &bound).is_ok().then_some(bound)
        })
    }
}

fn bits(placements: &[Placement], tiling: &Tiling) -> Vec<i64> {
    let sorted = |placement: &Placement| {
        (placement.piece, std::collections::BTreeSet::from_iter(placement.cells.clone()))
    };
    let laid: rustc_hash::FxHashSet<_> = tiling.placements.iter().map(sorted).collect();
    placements.iter().map(|placement| laid.contains(&sorted(placement)).into()).collect()
}

/// A tiling of the question beyond a limit, with the numbers that its pieces have in the puzzle.
fn renumbered(puzzle: &Puzzle, limit: u32, tiling: Tiling) -> Tiling {
    let pieces = puzzle.recounted(limit).into_iter().flat_map(|recounted| recounted.pieces).enumerate();
    let numbers =
        Vec::from_iter(pieces.filter(|(_, piece)| piece.count != tile::Count::Exactly(0)).map(|(at, _)| at));
    let placements =
        tiling.placements.into_iter().map(|placed| Placement { piece: numbers[placed.piece], ..placed });
    Tiling { placements: placements.collect(), tour: None }
}

/// Some placements, with the filler on every other cell.
fn filled(puzzle: &Puzzle, mut placements: Vec<Placement>) -> Tiling {
    let mut bare = puzzle.tilings.board.clone();
    placements.iter().flat_map(|placement| &placement.cells).for_each(|&cell| bare.remove(cell));
    if let Some(piece) = puzzle.filler() {
        placements.extend(bare.cells().map(|cell| Placement { piece, cells: vec![cell] }));
    }
    placements.sort_by_key(|placement| placement.cells.first().copied());
    Tiling { placements, tour: None }
}

/// Each placement that helps, laid in turn if there is room.
fn first_fit(puzzle: &Puzzle) -> Tiling {
    let (board, seek, filler) = (&puzzle.tilings.board, puzzle.seek, puzzle.filler());
    let (mut is_taken, mut placements) = (vec![false; board.places()], Vec::new());
    let helps = |piece: usize| match seek.aim {
        Aim::Most => piece == seek.piece,
        Aim::Least => {
            piece != seek.piece
                && filler == Some(seek.piece)
                && puzzle.tilings.pieces[piece].count == tile::Count::Any
        }
    };
    let Ok(()) = puzzle.tilings.each_placement::<std::convert::Infallible>(|piece, places| {
        if helps(piece) && places.iter().all(|&place| !is_taken[place]) {
            places.iter().for_each(|&place| is_taken[place] = true);
            placements
                .push(Placement { piece, cells: places.iter().map(|&place| board.cell_at(place)).collect() });
        }
        Ok(())
    });
    filled(puzzle, placements)
}

/// Each placement by its shape and its first cell, and the symmetries of the question as they act on placements.
fn layout(puzzle: &Puzzle, placements: &[Placement]) -> Layout {
    /// With more placements than this, a symmetric example is no nearer.
    const MOST_TURNED: usize = 20_000;
    let (board, mut kinds) = (&puzzle.tilings.board, FxHashMap::default());
    let place = |Placement { piece, cells }: &Placement| {
        let next = kinds.len() as u32;
        let shape = board.grid().normalised(cells.iter().map(|&cell| board.spot(cell)));
        Place {
            kind: *kinds.entry((*piece, shape)).or_insert(next),
            row: cells[0].row as i32,
            column: cells[0].column as i32,
        }
    };
    let places = placements.iter().map(place).collect();
    if placements.len() > MOST_TURNED {
        return Layout { places, ..Layout::default() };
    }
    let numbers: FxHashMap<(usize, &[Cell]), u32> =
        placements.iter().map(|one| (one.piece, &one.cells[..])).zip(0..).collect();
    let images = |symmetry: tile::Symmetry| {
        let turn = symmetry.on(board);
        let image = |placement: &Placement| {
            let mut cells: Vec<Cell> =
                placement.cells.iter().map(|&cell| turn(cell)).collect::<Option<_>>()?;
            cells.sort_unstable();
            numbers.get(&(placement.piece, &cells[..])).copied()
        };
        placements.iter().map(image).collect()
    };
    let symmetries = puzzle.tilings.symmetries().into_iter().skip(1).take(11).filter_map(images).collect();
    Layout { places, symmetries, is_of_cells: false }
}
