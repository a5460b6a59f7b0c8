//! From numbers on the cells to a counting argument.
//!
//! A certificate's weights are often a simpler marking in disguise, scaled and shifted so that pieces
//! come out at 0. This undoes that, lists what each piece can really cover, and looks for a bound or a
//! congruence that the board breaks. Each is worked out afresh from the placements, so the sentences
//! that it leads to are true by themselves.

use std::collections::{BTreeMap, BTreeSet};
use std::convert::Infallible;

use impasse_puzzle::Cell;
use impasse_puzzle::tile::{Count, Dropped, Puzzle, Weights};
use num_integer::Integer;
use rustc_hash::FxHashSet;

/// Pieces that are spoken of together.
#[derive(Debug, Clone)]
pub(super) struct Group {
    pub pieces: Vec<usize>,
    /// The least and the most copies of them in all, unless any number will do.
    pub copies: Option<(i128, i128)>,
    /// Whether that number comes from the area.
    pub is_numbered: bool,
    pub totals: BTreeSet<i128>,
}

impl Group {
    pub fn least(&self) -> i128 {
        self.totals.first().copied().unwrap_or(0)
    }

    pub fn most(&self) -> i128 {
        self.totals.last().copied().unwrap_or(0)
    }
}

/// What any tiling would cover in all.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Law {
    Exactly(i128),
    Congruent { residue: i128, modulus: i128 },
    AtLeast(i128),
    AtMost(i128),
}

impl Law {
    pub fn allows(self, total: i128) -> bool {
        match self {
            Self::Exactly(sum) => total == sum,
            Self::Congruent { residue, modulus } => total.mod_floor(&modulus) == residue,
            Self::AtLeast(sum) => total >= sum,
            Self::AtMost(sum) => total <= sum,
        }
    }
}

/// Numbers on the cells, with what they say about every tiling.
#[derive(Debug, Clone)]
pub(super) struct Tally {
    /// The number on each place of the board.
    pub marks: Vec<i64>,
    /// How many cells carry each number.
    pub cells: BTreeMap<i64, i128>,
    /// For each piece and each total that it can cover, one placement that does.
    pub samples: Vec<BTreeMap<i128, Vec<usize>>>,
    pub groups: Vec<Group>,
    pub law: Law,
}

/// A board to count on.
#[derive(Clone, Copy)]
pub(super) struct Counting<'a> {
    pub puzzle: &'a Puzzle,
    /// The placements that no tiling has.
    pub dropped: &'a [Dropped],
    /// Cells of which any one is to stay bare, if the question is that.
    pub bare: &'a [Cell],
}

impl Counting<'_> {
    /// The simplest argument behind these weights, if one can be put in such words.
    pub fn tally(self, weights: &Weights) -> Option<Tally> {
        let board = &self.puzzle.board;
        let marks = |renaming: BTreeMap<i64, i64>| {
            let mark = |place: usize| {
                renaming.get(&weights.of(board.cell_at(place))).filter(|_| board.has_index(place))
            };
            (0..board.places()).map(|place| mark(place).copied().unwrap_or(0)).collect()
        };
        self.renamings(weights).into_iter().find_map(|renaming| self.argue(marks(renaming)))
    }

    /// Ways to rename the weights, the simplest first.
    fn renamings(self, weights: &Weights) -> Vec<BTreeMap<i64, i64>> {
        let board = &self.puzzle.board;
        let mut cells: BTreeMap<i64, usize> = BTreeMap::new();
        board.cells().for_each(|cell| *cells.entry(weights.of(cell)).or_default() += 1);
        let renaming = |rename: &dyn Fn(i64) -> i128| -> Option<BTreeMap<i64, i64>> {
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
            let on_chess_dark = |weight: i64| {
                board
                    .cells()
                    .all(|cell| (weights.of(cell) == weight) == crate::colouring::is_chess_dark(board, cell))
            };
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
    pub fn argue(self, marks: Vec<i64>) -> Option<Tally> {
        let board = &self.puzzle.board;
        let samples = self.samples(&marks);
        let mut cells: BTreeMap<i64, i128> = BTreeMap::new();
        (0..board.places())
            .filter(|&place| board.has_index(place))
            .for_each(|place| *cells.entry(marks[place]).or_default() += 1);
        let total = total(&cells);
        let mut targets: Vec<i128> = self
            .bare
            .iter()
            .filter_map(|&cell| Some(total - i128::from(marks[board.index(cell)?])))
            .collect();
        targets.resize(targets.len().max(1), total);
        let numbered = (cells.len() > 1).then(|| self.groups(&samples, true)).flatten();
        let (groups, law) = self.groups(&samples, false).into_iter().chain(numbered).find_map(|groups| {
            let law = laws(&groups, targets[0], cells.len() == 1)
                .into_iter()
                .find(|law| !targets.iter().any(|&target| law.allows(target)))?;
            Some((groups, law))
        })?;
        Some(Tally { marks, cells, samples, groups: merged(groups, law), law })
    }

    /// For each piece and each total that it can cover, one placement that does.
    pub fn samples(self, marks: &[i64]) -> Vec<BTreeMap<i128, Vec<usize>>> {
        let places = |Dropped { placement, .. }: &Dropped| {
            let mut places: Vec<usize> =
                placement.cells.iter().filter_map(|&cell| self.puzzle.board.index(cell)).collect();
            places.sort_unstable();
            (placement.piece, places)
        };
        let dropped: FxHashSet<(usize, Vec<usize>)> = self.dropped.iter().map(places).collect();
        let mut samples = vec![BTreeMap::new(); self.puzzle.pieces.len()];
        let Ok(()) = self.puzzle.each_placement(|piece, places| {
            let total: i128 = places.iter().map(|&place| i128::from(marks[place])).sum();
            if !samples[piece].contains_key(&total) && !dropped.contains(&(piece, places.to_vec())) {
                samples[piece].insert(total, places.to_vec());
            }
            Ok::<(), Infallible>(())
        });
        samples
    }

    /// A group for each piece that fits. If `numbered`, the unlimited pieces are one group whose number
    /// the area gives, provided that it does.
    fn groups(self, samples: &[BTreeMap<i128, Vec<usize>>], numbered: bool) -> Option<Vec<Group>> {
        let pieces = &self.puzzle.pieces;
        let group = |index: usize| Group {
            pieces: vec![index],
            copies: pieces[index].count.limits().map(|(least, most)| (least.into(), most.into())),
            is_numbered: false,
            totals: samples[index].keys().copied().collect(),
        };
        let is_used = |&index: &usize| pieces[index].count != Count::Exactly(0) && !samples[index].is_empty();
        let groups = (0..pieces.len()).filter(is_used).map(group);
        if !numbered {
            return Some(groups.collect());
        }
        let (mut fixed, free): (Vec<Group>, Vec<Group>) =
            groups.partition(|group| group.copies.is_some_and(|(least, most)| least == most));
        let size = |group: &Group| pieces[group.pieces[0]].size() as i128;
        let taken: i128 =
            fixed.iter().map(|group| size(group) * group.copies.map_or(0, |(copies, _)| copies)).sum();
        let rest = self.puzzle.board.area() as i128 - i128::from(!self.bare.is_empty()) - taken;
        let common = size(free.first()?);
        if rest < 0 || rest % common != 0 || free.iter().any(|group| size(group) != common) {
            return None;
        }
        fixed.push(Group {
            pieces: free.iter().map(|group| group.pieces[0]).collect(),
            copies: Some((rest / common, rest / common)),
            is_numbered: true,
            totals: free.into_iter().flat_map(|group| group.totals).collect(),
        });
        Some(fixed)
    }
}

/// The sum of the marks on the board.
pub(super) fn total(cells: &BTreeMap<i64, i128>) -> i128 {
    cells.iter().map(|(&mark, cells)| i128::from(mark) * cells).sum()
}

/// What the groups cover in all, the strongest statement first. Unless `keep_modulus`, a congruence is
/// weakened to the least modulus that still tells `target` apart.
fn laws(groups: &[Group], target: i128, keep_modulus: bool) -> Vec<Law> {
    let fewest = |group: &Group| group.copies.map_or(0, |(least, _)| least);
    let base: i128 = groups.iter().map(|group| fewest(group) * group.least()).sum();
    let modulus = groups.iter().fold(0, |modulus: i128, group| {
        let origin = if group.copies.is_some_and(|(least, most)| least == most) { group.least() } else { 0 };
        group.totals.iter().fold(modulus, |modulus, total| modulus.gcd(&(total - origin)))
    });
    let congruent = |modulus: i128| Law::Congruent { residue: base.mod_floor(&modulus), modulus };
    let mut laws = vec![if modulus == 0 { Law::Exactly(base) } else { congruent(modulus) }];
    if !keep_modulus && groups.iter().any(|group| group.totals.len() > 4) {
        let weaker = (2..modulus.min(1000))
            .find(|&divisor| modulus % divisor == 0 && !congruent(divisor).allows(target));
        laws.splice(0..0, weaker.map(congruent));
    }
    let bound = |sign: i128, each: fn(&Group) -> i128| -> Option<i128> {
        let part = |group: &Group| match group.copies {
            Some((least, most)) => Some((sign * least * each(group)).min(sign * most * each(group))),
            None => (sign * each(group) >= 0).then_some(0),
        };
        Some(sign * groups.iter().map(part).sum::<Option<i128>>()?)
    };
    laws.extend(bound(1, Group::least).map(Law::AtLeast));
    laws.extend(bound(-1, Group::most).map(Law::AtMost));
    laws
}

/// Joins the groups that the law treats alike, once there are more than two.
fn merged(groups: Vec<Group>, law: Law) -> Vec<Group> {
    if groups.len() <= 2 {
        return groups;
    }
    let mut alike: BTreeMap<(bool, bool, i128), Group> = BTreeMap::new();
    for group in groups {
        let share = match law {
            Law::Congruent { modulus, .. } => group.least().mod_floor(&modulus),
            Law::Exactly(_) | Law::AtLeast(_) => group.least(),
            Law::AtMost(_) => group.most(),
        };
        let join = |joined: &mut Group| {
            joined.pieces.extend(&group.pieces);
            joined.totals.extend(&group.totals);
            joined.copies =
                joined.copies.zip(group.copies).map(|(one, other)| (one.0 + other.0, one.1 + other.1));
        };
        alike
            .entry((group.is_numbered, group.copies.is_none(), share))
            .and_modify(join)
            .or_insert_with(|| group.clone());
    }
    let mut groups: Vec<Group> = alike.into_values().collect();
    groups.sort_by_key(|group| group.pieces.len());
    groups
}
