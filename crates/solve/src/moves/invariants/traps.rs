//! Points of no return. A search need not go past one, since no move comes back and no goal lies beyond.
//!
//! Each candidate costs one pass over the moves.

use std::collections::BTreeSet;

use impasse_puzzle::moves::{Effort, Fact, Form, Invariant, Keeps, Shape};

use super::{EFFORT, Synthesizer, natural};

impl Synthesizer<'_> {
    /// Bounds on a cell or a total that, once passed, stay passed and rule out the goal.
    pub fn traps(&mut self) -> Vec<Invariant> {
        let (mut traps, encoding) = (Vec::new(), natural(self.system)[0]);
        let Some(model) = self.model(encoding) else { return traps };
        let (cells, own) = (model.cells.len(), self.system.cells.len());
        let arrays = self
            .system
            .arrays
            .iter()
            .filter(|array| array.shape != Shape::Counter)
            .map(|array| array.cells().collect());
        let singles = (0..if cells <= 64 { cells as u32 } else { 0 }).map(|cell| vec![cell]);
        let totals = [0..own, own..cells].map(|range| range.map(|cell| cell as u32).collect());
        let sets: BTreeSet<Vec<u32>> =
            singles.chain(arrays).chain(totals).filter(|set| !set.is_empty()).collect();
        let effort = &mut Effort::of(EFFORT / 8);
        for (set, sign) in sets.iter().flat_map(|set| [(set, -1), (set, 1)]) {
            let mut weights = vec![0; cells];
            set.iter().for_each(|&cell| weights[cell as usize] = sign);
            let sum = Form::weighted(&weights);
            let mut ends = model.goals.iter().map(|goal| goal.bounds(&sum, effort).ok()?.low?.checked_sub(1));
            let Some(Some(bound)) = ends
                .try_fold(None, |least: Option<i64>, end| Some(Some(least.unwrap_or(i64::MAX).min(end?))))
            else {
                continue;
            };
            let alone = vec![Fact { weights, keeps: Keeps::AtMost { bound } }];
            // Cells that feed one another pass a bound for good only together.
            let together = if set.len() == 1 && cells <= 8 { cells } else { 0 };
            let each = (0..together).map(|cell| Fact {
                weights: (0..cells).map(|other| if other == cell { sign } else { 0 }).collect(),
                keeps: Keeps::AtMost { bound },
            });
            let can_happen = model.everywhere().range(&sum).low.is_none_or(|low| low <= bound);
            let is_trap = |facts: &Vec<Fact>| {
                can_happen
                    && facts.first().is_some_and(|fact| fact.is_well_formed(cells))
                    && model.breach(facts, effort) == Ok(None)
                    && model.excludes_goal(facts, effort) == Ok(true)
            };
            traps.extend(
                [alone, each.collect()].into_iter().find(is_trap).map(|facts| Invariant { encoding, facts }),
            );
        }
        traps
    }
}
