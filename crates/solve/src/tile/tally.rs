//! From numbers on the cells to a counting argument.
//!
//! A certificate's weights are often a simpler marking in disguise, scaled and shifted so that pieces
//! come out at 0. This undoes that, lists what each piece can really cover, and looks for a bound or a
//! congruence that the board breaks. Each marking that is tried costs one pass over the placements.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use impasse_algo::{Budget, Stopped};
use impasse_puzzle::tile::{Count, Dropped, Group, Law, MAX_LEFTOVER_CELLS, Proof, Puzzle, Tally, Weights};
use impasse_puzzle::{Board, Cell};
use num_integer::Integer;
use rustc_hash::FxHashSet;

/// How many exclusions of a `leftover` proof get a tally, the widest first.
const MOST_EXCLUSIONS: usize = 16;

/// The mark for each weight.
type Renaming = BTreeMap<i64, i16>;

/// Gives each weighting of a proof its tally, if it lacks one and one is found within the budget.
/// The proof need not have been checked.
pub fn add_tallies(puzzle: &Puzzle, proof: &mut Proof, budget: &Budget) {
    match proof {
        Proof::Weights(weights) => add_tally(puzzle, weights, budget),
        Proof::PrunedWeights(pruned) => {
            Counting { puzzle, dropped: &pruned.dropped, bare: &[] }.add_to(&mut pruned.weights, budget);
        }
        Proof::Leftover(cases) if puzzle.board.places() <= MAX_LEFTOVER_CELLS => {
            let others = puzzle.less_last_piece();
            let mut exclusions = Vec::from_iter(&mut cases.exclusions);
            exclusions.sort_by_key(|exclusion| Reverse(exclusion.bare.len()));
            for exclusion in exclusions.into_iter().take(MOST_EXCLUSIONS) {
                if let Proof::Weights(weights) = &mut exclusion.proof {
                    Counting { puzzle: &others, dropped: &[], bare: &exclusion.bare }.add_to(weights, budget);
                }
            }
        }
        _ => {}
    }
}

/// The same for one weighting of the whole question.
pub(super) fn add_tally(puzzle: &Puzzle, weights: &mut Weights, budget: &Budget) {
    Counting { puzzle, dropped: &[], bare: &[] }.add_to(weights, budget);
}

/// Whether there is a weight for each cell of the board, and for nothing else.
fn fits(weights: &Weights, board: &Board) -> bool {
    let mut places = weights.cells.iter().flatten().enumerate();
    weights.cells.len() == board.rows() as usize
        && weights.cells.iter().all(|row| row.len() == board.columns() as usize)
        && places.all(|(place, weight)| weight.is_some() == board.has_index(place))
}

fn least(group: &Group) -> i64 {
    *group.totals.first().expect("a piece of a group fits")
}

fn most(group: &Group) -> i64 {
    *group.totals.last().expect("a piece of a group fits")
}

/// A board to count on.
#[derive(Clone, Copy)]
struct Counting<'a> {
    puzzle: &'a Puzzle,
    /// The placements that no tiling has.
    dropped: &'a [Dropped],
    /// Cells of which any one is to stay bare, if the question is that.
    bare: &'a [Cell],
}

impl Counting<'_> {
    /// Adds the simplest argument behind these weights, if one can be put in such words.
    fn add_to(self, weights: &mut Weights, budget: &Budget) {
        if weights.tally.is_some() || !fits(weights, &self.puzzle.board) {
            return;
        }
        let mut tallies =
            self.renamings(weights).into_iter().map(|renaming| self.argue(weights, renaming, budget));
        weights.tally = tallies.find_map(Result::transpose).and_then(Result::ok).map(Box::new);
    }

    /// Ways to rename the weights, the simplest first.
    fn renamings(self, weights: &Weights) -> Vec<Renaming> {
        let board = &self.puzzle.board;
        let mut cells: BTreeMap<i64, usize> = BTreeMap::new();
        board.cells().for_each(|cell| *cells.entry(weights.of(cell)).or_default() += 1);
        let renaming = |rename: &dyn Fn(i64) -> i128| -> Option<Renaming> {
            cells.keys().map(|&weight| Some((weight, rename(weight).try_into().ok()?))).collect()
        };
        let Some((&background, _)) = cells.iter().max_by_key(|&(&weight, &cells)| (cells, weight == 0))
        else {
            return Vec::new();
        };
        if cells.len() == 1 {
            return Vec::from_iter(renaming(&|_| 1));
        }
        let mut renamings = Vec::new();
        if cells.len() == 2 {
            let on_chess_dark =
                |weight: i64| board.cells().all(|cell| (weights.of(cell) == weight) == board.is_dark(cell));
            let dark =
                cells.keys().copied().max_by_key(|&weight| (on_chess_dark(weight), weight != background));
            let is_dark = |weight: i64| Some(weight) == dark;
            renamings.extend(renaming(&|weight| is_dark(weight).into()));
            renamings.extend(renaming(&|weight| (!is_dark(weight)).into()));
            renamings.extend(renaming(&|weight| if is_dark(weight) { 1 } else { -1 }));
        }
        let modulus = i128::from(weights.modulus);
        let mut scaled = Vec::new();
        for origin in [0, background] {
            let offset = |weight: i64| i128::from(weight) - i128::from(origin);
            let step = cells.keys().fold(modulus, |step, &weight| step.gcd(&offset(weight))).max(1);
            let modulus = modulus / step;
            if modulus == 0 {
                scaled.extend(
                    [1, -1].into_iter().filter_map(|sign| renaming(&|weight| sign * offset(weight) / step)),
                );
            }
            for unit in (1..modulus.min(200)).filter(|unit| unit.gcd(&modulus) == 1) {
                let residue = |weight: i64| (unit * offset(weight) / step).mod_floor(&modulus);
                scaled.extend(renaming(&residue));
                scaled.extend(renaming(&|weight| {
                    residue(weight) - if 2 * residue(weight) > modulus { modulus } else { 0 }
                }));
            }
        }
        // Of equally small marks, the sort keeps those from 0 first: they need no count of the pieces.
        scaled.sort_by_key(|renaming| {
            let size = renaming.values().map(|mark| mark.unsigned_abs()).max();
            let total: i128 =
                renaming.iter().map(|(weight, &mark)| i128::from(mark) * cells[weight] as i128).sum();
            (size, modulus == 0 && total < 0)
        });
        scaled.dedup();
        let plain = renaming(&|weight| weight.into());
        renamings.into_iter().chain(scaled.into_iter().take(6)).chain(plain).collect()
    }

    /// The argument that these marks give, if they give one.
    fn argue(self, weights: &Weights, renaming: Renaming, budget: &Budget) -> Result<Option<Tally>, Stopped> {
        let is_uniform = renaming.values().min() == renaming.values().max();
        let marks = Vec::from_iter(renaming);
        let marked = weights.marked(&marks);
        let totals = self.totals(&marked, budget)?;
        // The area is not the reason if a piece fits nowhere.
        if marks.len() == 1 && totals.iter().any(BTreeSet::is_empty) {
            return Ok(None);
        }
        let whole: i64 = marked.iter().copied().map(i64::from).sum();
        let bare = self.bare.iter().filter_map(|&cell| self.puzzle.board.index(cell));
        let mut targets: Vec<i64> = bare.map(|place| whole - i64::from(marked[place])).collect();
        if targets.is_empty() {
            targets.push(whole);
        }
        let by_area = if is_uniform { None } else { self.groups(&totals, true) };
        for groups in self.groups(&totals, false).into_iter().chain(by_area) {
            let is_broken = |law: &Law| !targets.iter().any(|&target| law.allows(target));
            if let Some(law) = laws(&groups, targets[0], is_uniform).into_iter().find(is_broken) {
                return Ok(Some(Tally { marks, groups: merged(groups, law), law }));
            }
        }
        Ok(None)
    }

    /// For each piece, the totals that it can cover.
    fn totals(self, marked: &[i16], budget: &Budget) -> Result<Vec<BTreeSet<i64>>, Stopped> {
        let places = |Dropped { placement, .. }: &Dropped| {
            let mut places: Vec<usize> =
                placement.cells.iter().filter_map(|&cell| self.puzzle.board.index(cell)).collect();
            places.sort_unstable();
            (placement.piece, places)
        };
        let dropped: FxHashSet<(usize, Vec<usize>)> = self.dropped.iter().map(places).collect();
        let mut totals = vec![BTreeSet::new(); self.puzzle.pieces.len()];
        let mut meter = budget.meter("simplifying the argument");
        self.puzzle.each_placement(|piece, places| {
            let total: i64 = places.iter().map(|&place| i64::from(marked[place])).sum();
            if !totals[piece].contains(&total) && !dropped.contains(&(piece, places.to_vec())) {
                totals[piece].insert(total);
            }
            meter.tick()
        })?;
        Ok(totals)
    }

    /// A group for each piece that fits. If `by_area`, the unlimited pieces are one group whose number
    /// the area gives, provided that it does.
    fn groups(self, totals: &[BTreeSet<i64>], by_area: bool) -> Option<Vec<Group>> {
        let pieces = &self.puzzle.pieces;
        let group = |index: usize| Group {
            pieces: vec![index],
            copies: pieces[index].count.limits().map(|(least, most)| (least.into(), most.into())),
            by_area: false,
            totals: totals[index].clone(),
        };
        let is_used = |&index: &usize| pieces[index].count != Count::Exactly(0) && !totals[index].is_empty();
        let groups = (0..pieces.len()).filter(is_used).map(group);
        if !by_area {
            return Some(groups.collect());
        }
        let (mut fixed, free): (Vec<Group>, Vec<Group>) =
            groups.partition(|group| group.copies.is_some_and(|(least, most)| least == most));
        let size = |group: &Group| pieces[group.pieces[0]].size() as i64;
        let taken: i64 =
            fixed.iter().map(|group| size(group) * group.copies.map_or(0, |(copies, _)| copies)).sum();
        let rest = self.puzzle.board.area() as i64 - i64::from(!self.bare.is_empty()) - taken;
        let common = size(free.first()?);
        if rest < 0 || rest % common != 0 || free.iter().any(|group| size(group) != common) {
            return None;
        }
        fixed.push(Group {
            pieces: free.iter().map(|group| group.pieces[0]).collect(),
            copies: Some((rest / common, rest / common)),
            by_area: true,
            totals: free.into_iter().flat_map(|group| group.totals).collect(),
        });
        Some(fixed)
    }
}

/// What the groups cover in all, the strongest statement first. Unless `keep_modulus`, a congruence is
/// weakened to the least modulus that still tells `target` apart.
fn laws(groups: &[Group], target: i64, keep_modulus: bool) -> Vec<Law> {
    let fewest = |group: &Group| group.copies.map_or(0, |(least, _)| least);
    let base: i64 = groups.iter().map(|group| fewest(group) * least(group)).sum();
    let modulus = groups.iter().fold(0, |modulus: i64, group| {
        let origin = if group.copies.is_some_and(|(least, most)| least == most) { least(group) } else { 0 };
        group.totals.iter().fold(modulus, |modulus, total| modulus.gcd(&(total - origin)))
    });
    let congruent = |modulus: i64| Law::Congruent { residue: base.mod_floor(&modulus), modulus };
    let mut laws = vec![if modulus == 0 { Law::Exactly(base) } else { congruent(modulus) }];
    if !keep_modulus && groups.iter().any(|group| group.totals.len() > 4) {
        let weaker = (2..modulus.min(1000))
            .find(|&divisor| modulus % divisor == 0 && !congruent(divisor).allows(target));
        laws.splice(0..0, weaker.map(congruent));
    }
    let bound = |sign: i64, each: fn(&Group) -> i64| -> Option<i64> {
        let part = |group: &Group| match group.copies {
            Some((least, most)) => Some((sign * least * each(group)).min(sign * most * each(group))),
            None => (sign * each(group) >= 0).then_some(0),
        };
        Some(sign * groups.iter().map(part).sum::<Option<i64>>()?)
    };
    laws.extend(bound(1, least).map(Law::AtLeast));
    laws.extend(bound(-1, most).map(Law::AtMost));
    laws
}

/// Joins the groups that the law treats alike, once there are more than two.
fn merged(groups: Vec<Group>, law: Law) -> Vec<Group> {
    if groups.len() <= 2 {
        return groups;
    }
    let mut alike: BTreeMap<(bool, bool, i64), Group> = BTreeMap::new();
    for group in groups {
        let share = match law {
            Law::Congruent { modulus, .. } => least(&group).mod_floor(&modulus),
            Law::Exactly(_) | Law::AtLeast(_) => least(&group),
            Law::AtMost(_) => most(&group),
        };
        let join = |joined: &mut Group| {
            joined.pieces.extend(&group.pieces);
            joined.totals.extend(&group.totals);
            joined.copies =
                joined.copies.zip(group.copies).map(|(one, other)| (one.0 + other.0, one.1 + other.1));
        };
        alike
            .entry((group.by_area, group.copies.is_none(), share))
            .and_modify(join)
            .or_insert_with(|| group.clone());
    }
    let mut groups: Vec<Group> = alike.into_values().collect();
    groups.sort_by_key(|group| group.pieces.len());
    groups
}
