//! Rectangles, cut into smaller ones until they are prime, and the families that slabs make of them.

use std::collections::BTreeMap;

use impasse_puzzle::Cell;
use impasse_puzzle::theorem::{Block, Construction, Pattern, Run, Tilings};
use impasse_puzzle::tile::{Placement, Tiling, Turns};

use super::search::{Found, GLANCE, Searcher};

/// The longest period that steps are chosen to divide.
const LONGEST_PERIOD: u32 = 60;

type Size = [u32; 2];

enum Plan {
    Prime(Tiling),
    /// Cut after so many lines of an axis.
    Cut(usize, u32),
    Impossible,
    /// A search of so many steps settled nothing.
    Unknown(u64),
}

pub(super) struct Rectangles<'a> {
    tilings: &'a Tilings,
    plans: BTreeMap<Size, Plan>,
    /// A multiple of the step of every family so far. The smaller it stays, the fewer families it takes.
    period: u32,
}

impl<'a> Rectangles<'a> {
    pub fn new(tilings: &'a Tilings) -> Self {
        Self { tilings, plans: BTreeMap::new(), period: 1 }
    }

    /// The rectangle lying on its long side, if pieces may turn.
    fn lying(&self, [rows, columns]: Size) -> Size {
        if rows > columns && self.tilings.turns != Turns::Fixed { [columns, rows] } else { [rows, columns] }
    }

    pub fn rule_out(&mut self, size: Size) {
        self.plans.insert(self.lying(size), Plan::Impossible);
    }

    fn is_tiled(&mut self, size: Size, steps: u64, searcher: &mut Searcher<'_>) -> bool {
        let size = self.lying(size);
        match self.plans.get(&size) {
            Some(Plan::Prime(_) | Plan::Cut(..)) => return true,
            Some(Plan::Impossible) => return false,
            Some(&Plan::Unknown(spent)) if spent >= steps => return false,
            _ => {}
        }
        let divisor = self
            .tilings
            .pieces
            .iter()
            .fold(0, |divisor, piece| num_integer::gcd(divisor, piece.size() as u32));
        let mut cuts =
            [0, 1].into_iter().flat_map(|axis| (1..=size[axis] / 2).map(move |lines| (axis, lines)));
        let plan = if !(size[0] * size[1]).is_multiple_of(divisor) {
            Plan::Impossible
        } else if let Some((axis, lines)) = cuts.find(|&(axis, lines)| {
            parts(size, axis, lines).iter().all(|&part| self.is_tiled(part, GLANCE, searcher))
        }) {
            Plan::Cut(axis, lines)
        } else {
            match self.tilings.puzzle(size, &[]).map(|puzzle| searcher.tile(&puzzle, &[], steps)) {
                Ok(Found::Tiling(tiling)) => Plan::Prime(tiling),
                Ok(Found::None) => Plan::Impossible,
                _ => Plan::Unknown(steps),
            }
        };
        let is_tiled = matches!(plan, Plan::Prime(_) | Plan::Cut(..));
        self.plans.insert(size, plan);
        is_tiled
    }

    /// The rectangles that this one grows into by the thinnest slabs that are found.
    pub fn family(
        &mut self,
        size @ [rows, columns]: Size,
        steps: u64,
        searcher: &mut Searcher<'_>,
    ) -> Option<Pattern> {
        if !self.is_tiled(size, steps, searcher) {
            return None;
        }
        let [down_is_fixed, along_is_fixed] =
            self.tilings.sides.each_ref().map(|side| side.0.as_number().is_some());
        let period = self.period;
        let steps = |side: u32| {
            let mut steps = Vec::from_iter(1..=side.max(period.min(LONGEST_PERIOD)));
            steps.sort_by_key(|&step| num_integer::lcm(period, step));
            steps.into_iter()
        };
        let mut is_tiled = |size: Size| size.contains(&0) || self.is_tiled(size, GLANCE, searcher);
        let down = if down_is_fixed { 0 } else { steps(rows).find(|&down| is_tiled([down, columns]))? };
        let along = if along_is_fixed {
            0
        } else {
            steps(columns).find(|&along| is_tiled([rows, along]) && is_tiled([down, along]))?
        };
        let grown = [down, along].into_iter().filter(|&step| step > 0).fold(period, num_integer::lcm);
        self.period = if grown <= LONGEST_PERIOD { grown } else { period };
        let run = |least: u32, step: u32| vec![Run { least: least as u16, step: step as u16 }];
        Some(Pattern { runs: [run(rows, down), run(columns, along)], removed: Vec::new() })
    }

    /// The construction of one of its families. The primes that it uses are added to `blocks`.
    pub fn construction(&self, boards: &Pattern, blocks: &mut Vec<Block>) -> Construction {
        let [down, along] = boards.runs.each_ref().map(|runs| {
            let Run { least, step } = runs[0];
            [(0, u32::from(least)), (least.into(), step.into())]
        });
        let mut pending: Vec<(Cell, Size)> = Vec::new();
        for (top, rows) in down {
            pending.extend(along.map(|(left, columns)| (Cell::new(top, left), [rows, columns])));
        }
        let mut placements = Vec::new();
        while let Some((corner, size)) = pending.pop() {
            let lying = self.lying(size);
            match self.plans.get(&lying) {
                Some(&Plan::Cut(axis, lines)) => {
                    let axis = if lying == size { axis } else { 1 - axis };
                    let [first, second] = parts(size, axis, lines);
                    let beyond = if axis == 0 {
                        Cell::new(corner.row + lines, corner.column)
                    } else {
                        Cell::new(corner.row, corner.column + lines)
                    };
                    pending.extend([(corner, first), (beyond, second)]);
                }
                Some(Plan::Prime(tiling)) => {
                    let block = blocks.iter().position(|block| block.size == lying).unwrap_or_else(|| {
                        blocks.push(Block { size: lying, tiling: tiling.clone() });
                        blocks.len() - 1
                    });
                    let cells = (0..size[0] * size[1]).map(|place| {
                        Cell::new(corner.row + place / size[1], corner.column + place % size[1])
                    });
                    placements
                        .push(Placement { piece: self.tilings.pieces.len() + block, cells: cells.collect() });
                }
                // A slab of no lines needs nothing.
                _ => {}
            }
        }
        placements.sort_by(|one, other| one.cells.cmp(&other.cells));
        let cuts = boards.runs.each_ref().map(|runs| vec![runs[0].least]);
        Construction { boards: boards.clone(), cuts, tiling: Tiling { placements, tour: None } }
    }
}

fn parts(size: Size, axis: usize, lines: u32) -> [Size; 2] {
    [lines, size[axis] - lines].map(|length| if axis == 0 { [length, size[1]] } else { [size[0], length] })
}
