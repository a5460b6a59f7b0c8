//! The certificate of one instance, built from the proof of its case with no search.

use std::sync::Arc;

use impasse_algo::primes;
use impasse_check::theorem::Totals;
use impasse_puzzle::game::{self, Arena, Kind, Name, Numbers, Rule};
use impasse_puzzle::moves::Effort;
use impasse_puzzle::theorem::{
    Block, Case, Colouring, Construction, Formula, Instance, Linear, Proof, Question, Subject, Tilings,
};
use impasse_puzzle::tile::{self, Placement, Symmetry, Tiling, Weights, normalised};
use impasse_puzzle::{Cell, Certificate, Claim, Family, Finding, Invalid, MAX_CELLS, Outcome, wreath};

/// The certificate for some values, which fall in `case` of a checked theorem. It fails if the instance is
/// past a limit of its family.
pub fn instance(question: &Question, case: &Case, values: &[i64]) -> Result<Certificate, Invalid> {
    let proof = case.proof.as_ref();
    match &question.about {
        Subject::Tilings(tilings) => {
            claim(board(tilings, values)?, case, |puzzle| tiling_proof(tilings, puzzle, proof?))
        }
        Subject::Boxes(boxes) => claim(super::boxes::puzzle(boxes, values)?, case, |puzzle| {
            super::boxes::proof(boxes, puzzle, proof?)
        }),
        Subject::Puzzle(text) if text.is_game() => super::plays::instance(text, case, values),
        Subject::Puzzle(text) if text.lettered().is_none() => super::sizes::instance(text, case, values),
        Subject::Puzzle(text) => super::goals::instance(text, case, values),
        Subject::Wreaths => {
            claim(wreath::Puzzle::contest(values[0] as u64), case, |puzzle| wreath_proof(puzzle.n, proof?))
        }
        Subject::Blackboards => {
            let n = values[0] as u64;
            claim(game::Puzzle::new(Arena::Numbers(Numbers { rule: Rule::Blackboard, n })), case, |_| {
                game_proof(n, proof?)
            })
        }
    }
}

fn claim<P: Family>(
    puzzle: P,
    case: &Case,
    proof: impl FnOnce(&P) -> Option<P::Proof>,
) -> Result<Certificate, Invalid>
where
    Certificate: From<Claim<P>>,
{
    puzzle.validate()?;
    let outcome = match proof(&puzzle) {
        Some(proof) => Outcome::Found(Finding::new(case.verdict, proof)),
        None => Outcome::Unknown { tried: vec!["the theorem, which leaves these values open".to_owned()] },
    };
    Ok(Claim { puzzle: Arc::new(puzzle), outcome }.into())
}

fn board(tilings: &Tilings, values: &[i64]) -> Result<tile::Puzzle, Invalid> {
    let pair = |pair: &[Linear; 2]| {
        let [one, other] = pair.each_ref().map(|sum| u32::try_from(sum.at(values).ok()?).ok());
        one.zip(other)
            .map(<[u32; 2]>::from)
            .ok_or_else(|| Invalid::past_limit("a side of the board", "over 4 billion", MAX_CELLS))
    };
    let holes: Vec<Cell> =
        tilings.removed.iter().map(|cell| pair(cell).map(Cell::from)).collect::<Result<_, _>>()?;
    tilings.puzzle(pair(&tilings.sides)?, &holes)
}

fn tiling_proof(tilings: &Tilings, puzzle: &tile::Puzzle, proof: &Proof) -> Option<tile::Proof> {
    let general = |proof: Proof| Some(tile::Proof::General { proof: Box::new(proof) });
    match proof {
        Proof::Weights(colouring @ Colouring { notches: None, .. }) => weights(tilings, puzzle, colouring),
        Proof::Weights(colouring) => {
            general(Proof::Weights(Colouring { rules_out: Formula::constant(true), ..colouring.clone() }))
        }
        Proof::Tour => {
            let mut tiling = crate::tile::gomory::tiling(&puzzle.board, 0)?;
            name_pieces(puzzle, &mut tiling.placements)?;
            Some(tile::Proof::Tiling(tiling))
        }
        Proof::Constructions { blocks, constructions } => {
            let own = Tilings::of(puzzle).ok()?;
            let mut ways = constructions.iter().flat_map(|one| {
                own.symmetries_like(Symmetry::IDENTITY).into_iter().map(move |symmetry| (one, symmetry))
            });
            let laid = ways.find_map(|(construction, symmetry)| stretched(puzzle, construction, symmetry))?;
            let mut placements = Vec::new();
            for placement in laid {
                match placement.piece.checked_sub(puzzle.pieces.len()) {
                    Some(block) => placements.extend(within(&blocks[block], &placement.cells, &own)?),
                    None => placements.push(placement),
                }
            }
            name_pieces(puzzle, &mut placements)?;
            placements.sort_unstable_by(|one, other| one.cells.cmp(&other.cells));
            Some(tile::Proof::Tiling(Tiling { placements, tour: None }))
        }
        other => general(other.clone()),
    }
}

fn weights(tilings: &Tilings, puzzle: &tile::Puzzle, colouring: &Colouring) -> Option<tile::Proof> {
    let Totals { cells: pattern, modulus, .. } =
        Totals::of(colouring, &tilings.shapes(), &mut Effort::default()).ok()?;
    let (board, period) = (&puzzle.board, [pattern.len(), pattern[0].len()]);
    let weight = |cell: Cell| pattern[cell.row as usize % period[0]][cell.column as usize % period[1]] as i64;
    // Exact weights are stated as an inequality, so the total must be the one that falls short.
    let sign = if modulus == 0 && board.cells().map(|cell| i128::from(weight(cell))).sum::<i128>() > 0 {
        -1
    } else {
        1
    };
    let row = |row: u32| {
        (0..board.columns())
            .map(|column| Cell::new(row, column))
            .map(|cell| board.contains(cell).then(|| sign * weight(cell)))
            .collect()
    };
    let mut proof = tile::Proof::Weights(Weights {
        modulus: modulus.try_into().ok()?,
        cells: (0..board.rows()).map(row).collect(),
        pieces: vec![0; puzzle.pieces.len()],
        period: Some(period.map(|side| side as u32)),
        tally: None,
    });
    crate::tile::add_tallies(puzzle, &mut proof, &impasse_algo::Budget::default());
    Some(proof)
}

/// The construction on a board, if the board under a symmetry is one of its own.
fn stretched(
    puzzle: &tile::Puzzle,
    construction: &Construction,
    symmetry: Symmetry,
) -> Option<Vec<Placement>> {
    let Construction { boards, cuts, tiling } = construction;
    let size = [puzzle.board.rows(), puzzle.board.columns()];
    let holes: Vec<[u32; 2]> =
        puzzle.board.holes().map(|hole| symmetry.on_rectangle(size, hole).into()).collect();
    let turned = symmetry.swapped(size);
    let mut copies = [Vec::new(), Vec::new()];
    let mut lines = [Vec::new(), Vec::new()];
    for axis in 0..2 {
        lines[axis] =
            Vec::from_iter(std::collections::BTreeSet::from_iter(holes.iter().map(|hole| hole[axis])));
        if lines[axis].len() + 1 != boards.runs[axis].len() {
            return None;
        }
        let starts = [0].into_iter().chain(lines[axis].iter().map(|line| line + 1));
        for ((start, end), run) in
            starts.zip(lines[axis].iter().chain([&turned[axis]])).zip(&boards.runs[axis])
        {
            let more = (end - start)
                .checked_sub(run.least.into())
                .filter(|more| more.is_multiple_of(run.step.into()))?;
            copies[axis].push(more.checked_div(run.step.into()).unwrap_or(0));
        }
    }
    if !boards.removed.iter().all(|&[row, column]| holes.contains(&[lines[0][row], lines[1][column]])) {
        return None;
    }

    let mut placements = tiling.placements.clone();
    for (axis, starts) in boards.starts(|run| u32::from(run.least) + u32::from(run.step)).iter().enumerate() {
        for (number, run) in boards.runs[axis].iter().enumerate().rev() {
            placements = repeated(
                placements,
                axis,
                starts[number] + u32::from(cuts[axis][number]),
                run.step.into(),
                copies[axis][number],
            );
        }
    }
    let back = symmetry.inverse();
    placements
        .iter_mut()
        .flat_map(|placement| &mut placement.cells)
        .for_each(|cell| *cell = back.on_rectangle(turned, *cell));
    Some(placements)
}

/// A tiling with so many copies of the band that begins at the line `first`.
fn repeated(placements: Vec<Placement>, axis: usize, first: u32, width: u32, copies: u32) -> Vec<Placement> {
    let mut all = Vec::new();
    for placement in placements {
        let moved = |bands: u32, back: u32| {
            let mut copy = placement.clone();
            for cell in &mut copy.cells {
                let line = if axis == 0 { &mut cell.row } else { &mut cell.column };
                *line = *line + bands * width - back;
            }
            copy
        };
        match placement.cells.iter().map(|&cell| <[u32; 2]>::from(cell)[axis]).min() {
            Some(begins) if begins >= first + width => all.push(moved(copies, width)),
            Some(begins) if begins >= first => all.extend((0..copies).map(|copy| moved(copy, 0))),
            _ => all.push(placement),
        }
    }
    all
}

/// The pieces of a block that lies on these cells.
fn within(block: &Block, cells: &[Cell], tilings: &Tilings) -> Option<Vec<Placement>> {
    let (first, last) = (*cells.iter().min()?, *cells.iter().max()?);
    let size = [last.row - first.row + 1, last.column - first.column + 1];
    let symmetry = match size == block.size {
        true => Symmetry::IDENTITY,
        false => tilings
            .symmetries_like(Symmetry::IDENTITY)
            .into_iter()
            .find(|symmetry| symmetry.swapped(block.size) == size)?,
    };
    let moved = |&cell: &Cell| {
        let cell = symmetry.on_rectangle(block.size, cell);
        Cell::new(first.row + cell.row, first.column + cell.column)
    };
    Some(
        block
            .tiling
            .placements
            .iter()
            .map(|placement| Placement { piece: 0, cells: placement.cells.iter().map(moved).collect() })
            .collect(),
    )
}

/// Gives each placement the first piece that can lie so, since a symmetry may take one piece to another.
fn name_pieces(puzzle: &tile::Puzzle, placements: &mut [Placement]) -> Option<()> {
    let orientations: Vec<_> = puzzle.pieces.iter().map(|piece| piece.orientations(puzzle.turns)).collect();
    for placement in placements {
        placement.cells.sort_unstable();
        let shape = normalised(placement.cells.iter().copied());
        placement.piece = orientations.iter().position(|ways| ways.contains(&shape))?;
    }
    Some(())
}

fn own<P: Clone>(instances: &[Instance<P>], n: u64) -> Option<P> {
    instances.iter().find(|instance| u64::from(instance.n) == n).map(|instance| instance.proof.clone())
}

fn wreath_proof(n: u64, proof: &Proof) -> Option<wreath::Proof> {
    let (bases, colours) = match proof {
        Proof::Wreaths { instances } => return own(instances, n),
        Proof::Extension { bases, colours } => (bases, colours),
        _ => return Some(wreath::Proof::Divisibility),
    };
    let base = bases.iter().find(|base| {
        n.checked_sub(base.n.into()).is_some_and(|more| more.is_multiple_of(colours.len() as u64))
    })?;
    let wreath::Proof::Colouring { rows, .. } = &base.proof else { return None };
    let (old, n) = (base.n as usize, n as usize);
    let row = |vertex: usize| {
        let added = (old.max(vertex + 1)..n).map(|later| colours[(later - old) % colours.len()]);
        rows.get(vertex).into_iter().flatten().copied().chain(added).collect()
    };
    Some(wreath::Proof::Colouring { rows: (0..n - old + rows.len()).map(row).collect(), splits: None })
}

fn game_proof(n: u64, proof: &Proof) -> Option<game::Proof> {
    if let Proof::Games { instances } = proof {
        return own(instances, n);
    }
    let [p, q, r] = Vec::from_iter(primes::within((n / 4 + 1).max(5)..=n / 3).take(3))[..] else {
        return None;
    };
    let pairs = [[2, 2 * r], [3, 3 * q], [p, 3 * p], [q, 2 * q], [r, 3 * r]].map(|pair| pair.map(Name::from));
    Some(game::Proof {
        kind: Kind::Pairing,
        opening: Some(Name::from(2 * p)),
        pairs: pairs.into(),
        barrier: None,
    })
}
