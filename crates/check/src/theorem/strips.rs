//! Boards with few rows, and the top rows of any board, filled from the left in every way.
//!
//! All that matters of a partial filling is its *profile*: the covered cells from the first bare column on.
//! There are finitely many, so those that any number of further steps can lead to are all met.

use impasse_puzzle::Cell;
use impasse_puzzle::moves::{Effort, TooLarge};
use impasse_puzzle::theorem::{Bans, Formula, Lemma, Pattern, Strip, Tilings};
use impasse_puzzle::tile::Symmetry;
use rustc_hash::FxHashSet;

use super::{bans, pairs, resembles};
use crate::Rejection;

/// The most profiles that are held at once.
const MAX_PROFILES: usize = 2_000_000;

/// A bit for each covered cell, column by column.
type Profiles = FxHashSet<u128>;

pub(super) fn scope(
    tilings: &Tilings,
    lemma: Option<&Lemma>,
    strips: &[Strip],
    effort: &mut Effort,
) -> Result<Formula, Rejection> {
    let (shapes, bans) = match lemma {
        None => (tilings.shapes(), None),
        Some(Lemma::Pairs(notches)) => (pairs(tilings, notches, effort)?, None),
        Some(Lemma::Bans(bans)) => {
            (bans::verify(tilings, bans, effort).map(|()| tilings.shapes())?, Some(bans))
        }
    };
    let mut scopes = Vec::new();
    for Strip { boards, transposed } in strips {
        require!(boards.is_well_formed(), "a pattern must have a removed cell between each two runs");
        require!(
            !transposed || bans.is_none(),
            "bans are for the pieces as they are, so they cannot be transposed"
        );
        let symmetry = if *transposed { Symmetry::TRANSPOSITION } else { Symmetry::IDENTITY };
        let turned: Vec<Vec<Cell>> = shapes.iter().map(|shape| symmetry.turned(shape)).collect();
        let free_from = refute(boards, &turned, bans, effort)?;
        scopes.push(resembles(tilings, boards, &tilings.symmetries_like(symmetry), free_from, effort)?);
    }
    Ok(Formula::any(scopes))
}

/// Succeeds only if no board of the pattern can be tiled. If only its top rows were looked at, returns how many.
fn refute(
    boards: &Pattern,
    shapes: &[Vec<Cell>],
    bans: Option<&Bans>,
    effort: &mut Effort,
) -> Result<Option<u32>, Rejection> {
    let [down, along] = &boards.runs;
    let (last, others) = down.split_last().ok_or(TooLarge)?;
    require!(
        last.step <= 1 && others.iter().all(|run| run.step == 0),
        "the rows of a strip must be fixed, but for any number below"
    );
    let ([rows, _], holes) = boards.board(|run| run.least.into()).ok_or(TooLarge)?;
    let is_clipped = last.step == 1;
    let mut filler = Filler { ways: ways(shapes, rows, is_clipped, effort)?, rows, bans, effort };

    let (mut profiles, mut column) = (Profiles::from_iter([0]), 0);
    for (number, run) in along.iter().enumerate() {
        require!(
            bans.is_none_or(|bans| run.step % u16::from(bans.period) == 0),
            "a step must be a multiple of the period of the bans"
        );
        profiles = filler.columns(profiles, column, run.least)?;
        column += u32::from(run.least);
        let mut newest = profiles.clone();
        let is_last = number + 1 == along.len();
        while !newest.is_empty() {
            require!(!is_last || !newest.contains(&0), "a board of the strip can be covered");
            newest = filler.columns(newest, column, run.step)?;
            newest.retain(|&profile| profiles.insert(profile));
            require!(profiles.len() <= MAX_PROFILES, "the strip has more than {MAX_PROFILES} profiles");
        }
        let in_line = boards.removed.iter().zip(&holes).filter(|([_, line], _)| *line == number);
        let removed: u128 = in_line.map(|(_, hole)| 1 << hole.row).sum();
        if !is_last {
            let clear = profiles.iter().filter(|&profile| profile & removed == 0);
            profiles = filler.columns(clear.map(|profile| profile | removed).collect(), column, 1)?;
            column += 1;
        }
    }
    Ok(is_clipped.then_some(rows))
}

/// A placement that begins in the first bare column.
struct Way {
    cells: u128,
    shape: usize,
    top: u32,
    /// How far left of that column its rectangle begins, by cells that are below the strip.
    overhang: u32,
}

/// For each row, the placements whose first cell within the strip, column by column, is in that row.
fn ways(
    shapes: &[Vec<Cell>],
    rows: u32,
    is_clipped: bool,
    effort: &mut Effort,
) -> Result<Vec<Vec<Way>>, TooLarge> {
    if rows >= u128::BITS {
        return Err(TooLarge);
    }
    let mut ways: Vec<Vec<Way>> = (0..rows).map(|_| Vec::new()).collect();
    for (number, shape) in shapes.iter().enumerate() {
        for top in 0..rows {
            effort.spend(16 + 4 * shape.len())?;
            let within = Vec::from_iter(shape.iter().filter(|cell| top + cell.row < rows));
            let Some(overhang) = within.iter().map(|cell| cell.column).min() else { continue };
            if is_clipped || within.len() == shape.len() {
                let bits = within
                    .iter()
                    .map(|cell| 1_u128.checked_shl((cell.column - overhang) * rows + top + cell.row));
                let cells: u128 = bits.sum::<Option<_>>().ok_or(TooLarge)?;
                ways.get_mut(cells.trailing_zeros() as usize).ok_or(TooLarge)?.push(Way {
                    cells,
                    shape: number,
                    top,
                    overhang,
                });
            }
        }
    }
    Ok(ways)
}

struct Filler<'a> {
    ways: Vec<Vec<Way>>,
    rows: u32,
    bans: Option<&'a Bans>,
    effort: &'a mut Effort,
}

impl Filler<'_> {
    /// The profiles that covering some more columns, from the one numbered `first`, can lead to.
    fn columns(&mut self, mut profiles: Profiles, first: u32, count: u16) -> Result<Profiles, TooLarge> {
        for column in first..first + u32::from(count) {
            for (row, ways) in self.ways.iter().enumerate() {
                // A multiple of the period is added, so that the column stays above 0.
                let is_allowed = |way: &&Way| {
                    let left = |bans: &Bans| column + way.overhang * (u32::from(bans.period) - 1);
                    self.bans
                        .is_none_or(|bans| bans::allows(bans, (way.shape, Cell::new(way.top, left(bans)))))
                };
                let ways: Vec<u128> = ways.iter().filter(is_allowed).map(|way| way.cells).collect();
                self.effort.spend(8 + ways.len() + profiles.len() * (2 + ways.len() / 4))?;
                let mut next = Profiles::with_capacity_and_hasher(profiles.len(), Default::default());
                for profile in profiles {
                    if profile >> row & 1 == 1 {
                        next.insert(profile);
                    } else {
                        next.extend(
                            ways.iter().filter(|&cells| cells & profile == 0).map(|cells| cells | profile),
                        );
                    }
                    if next.len() > MAX_PROFILES {
                        return Err(TooLarge);
                    }
                }
                profiles = next;
            }
            profiles = profiles.into_iter().map(|profile| profile >> self.rows).collect();
        }
        Ok(profiles)
    }
}
