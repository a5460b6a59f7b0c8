//! Wreaths of every size: the small ones one by one, and six more vertices at a time.

use impasse_algo::Budget;
use impasse_puzzle::theorem::{Formula, Instance, Linear, Proof, Question, Theorem};
use impasse_puzzle::wreath::{CONTEST_COLOURS, Colour, Puzzle};
use impasse_puzzle::{Outcome, Verdict};

use super::cases::{Part, theorem};

/// The most vertices that a base is sought with.
const LARGEST: u32 = 30;

pub(super) fn solve(question: &Question, budget: &Budget) -> Option<Theorem> {
    // Going through the colours and back gives each two vertices whose places have the same sum.
    let palette = 0..CONTEST_COLOURS as Colour;
    let colours: Vec<Colour> = palette.clone().chain(palette.rev()).collect();
    let (mut bases, mut failures): (Vec<Instance<_>>, Vec<Instance<_>>) = Default::default();
    for n in 1..=LARGEST {
        let puzzle = Puzzle::contest(n.into());
        if puzzle.counts.is_none()
            || bases.iter().any(|base| (n - base.n).is_multiple_of(colours.len() as u32))
        {
            continue;
        }
        let Outcome::Found(finding) = crate::wreath::solve(&puzzle, None, budget) else { return None };
        let list = if finding.verdict == Verdict::Possible { &mut bases } else { &mut failures };
        list.push(Instance { n, proof: finding.proof });
    }
    let n = Linear::letter(0);
    let failing = Formula::any(failures.iter().filter_map(|failure| n.is(failure.n.into()).ok()));
    let threshold =
        bases.iter().map(|base| base.n).find(|&base| failures.iter().all(|failure| failure.n < base))?;
    let early = bases.iter().filter(|base| base.n < threshold).filter_map(|base| n.is(base.n.into()).ok());
    let divisible = Formula::any([n.leaves(0, 3).ok()?, n.leaves(1, 3).ok()?]);
    let condition =
        Formula::any(early.chain([Formula::all([n.at_least(threshold.into()).ok()?, divisible])]));
    let parts = vec![
        Part::new(n.leaves(2, 3).ok()?, Verdict::Impossible, Proof::Divisibility),
        Part::new(failing, Verdict::Impossible, Proof::Wreaths { instances: failures }),
        Part::new(Formula::constant(true), Verdict::Possible, Proof::Extension { bases, colours }),
    ];
    Some(theorem(question, condition, parts, &Vec::from_iter((1..=LARGEST).map(|n| vec![n.into()]))))
}
