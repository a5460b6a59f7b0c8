//! From many reasons to a few cases and a short statement.

use impasse_puzzle::Verdict;
use impasse_puzzle::theorem::{Formula, Lemma, Proof, Question, Strip, Theorem, Tilings};

use super::rectangles::Rectangles;
use super::{Reason, Scoped};
use crate::describe::Vocabulary;
use crate::theorem::cases::{self, Part};
use crate::theorem::never;

/// A statement with no more comparisons than this is short enough.
const FEW_ATOMS: usize = 3;

pub(super) fn theorem(
    question: &Question,
    tilings: &Tilings,
    points: &[Vec<i64>],
    found: Vec<Scoped>,
    rectangles: &Rectangles<'_>,
) -> Option<Theorem> {
    let is_complete = |reasons: &[Scoped]| {
        let [ruled_out, tiled] = [Verdict::Impossible, Verdict::Possible].map(|verdict| {
            let own = reasons.iter().filter(|reason| reason.reason.verdict() == verdict);
            Formula::any(own.map(|reason| reason.scope.clone())).negated()
        });
        union(reasons, points.len()).iter().all(|&covered| covered) && never(question, &[&ruled_out, &tiled])
    };
    // A reason that the sample does not need may yet be needed beyond it.
    let fewer = pruned(found.clone(), points.len());
    let (reasons, is_complete) = match is_complete(&fewer) {
        false if fewer.len() < found.len() && is_complete(&found) => (found, true),
        is_complete => (fewer, is_complete),
    };
    let vocabulary =
        Vocabulary::like(tilings, question.letters.len(), reasons.iter().map(|reason| &reason.scope));

    let (mut parts, mut earlier, mut ruled_out) = (Vec::new(), Vec::new(), vec![false; points.len()]);
    let groups = groups(reasons);
    let last = groups.len().checked_sub(1)?;
    let mut obstacles = Vec::new();
    for (number, group) in groups.iter().enumerate() {
        let (verdict, scope) =
            (group[0].reason.verdict(), Formula::any(group.iter().map(|reason| reason.scope.clone())));
        let mut when = if is_complete && number == last { Formula::constant(true) } else { scope.clone() };
        if verdict == Verdict::Impossible {
            let covers = union(group, points.len());
            let new: Vec<bool> =
                covers.iter().zip(&ruled_out).map(|(covers, before)| *covers && !before).collect();
            ruled_out.iter_mut().zip(covers).for_each(|(all, covers)| *all |= covers);
            let otherwise = Formula::Any(earlier.clone()).negated();
            let described = vocabulary.describe(points, &new, &ruled_out).map(Formula::any);
            let is_the_same = |short: &Formula| {
                never(question, &[&otherwise, &scope.negated(), short])
                    && never(question, &[&otherwise, &short.negated(), &scope])
            };
            when = described.filter(is_the_same).unwrap_or(when);
            obstacles.push(when.clone());
        }
        earlier.push(when.clone());
        parts.push(Part::new(when, verdict, proof(group, rectangles)));
    }
    if !is_complete {
        parts.push(Part::open());
    }

    let at_length = Formula::All(obstacles.iter().map(Formula::negated).collect());
    let obstacle = Formula::any(obstacles);
    let is_the_same = |short: &Formula| {
        never(question, &[&obstacle, short]) && never(question, &[&short.negated(), &obstacle.negated()])
    };
    let needs = vocabulary
        .describe(points, &ruled_out, &ruled_out)
        .map(|obstacles| Formula::all(obstacles.iter().map(Formula::negated)));
    let mut wordings = Vec::from_iter(needs);
    // A long list of what is needed may be longer than the list of what is left.
    if wordings.iter().all(|needs| needs.atoms().len() > FEW_ATOMS) {
        let left: Vec<bool> = ruled_out.iter().map(|ruled_out| !ruled_out).collect();
        let is_far_shorter =
            |listed: &Formula| wordings.iter().all(|needs| 2 * listed.atoms().len() < needs.atoms().len());
        let listed = vocabulary.describe(points, &left, &left).map(Formula::any).filter(is_far_shorter);
        wordings.extend(listed);
        wordings.sort_by_key(|wording| wording.atoms().len());
    }
    let condition = wordings.into_iter().find(is_the_same).unwrap_or(at_length);
    Some(cases::theorem(question, condition, parts, points))
}

fn union(reasons: &[Scoped], points: usize) -> Vec<bool> {
    (0..points).map(|point| reasons.iter().any(|reason| reason.covers[point])).collect()
}

/// The reasons less each whose boards the others cover: weights first, and the latest first. The area stays
/// while other weights do, since they count the pieces.
fn pruned(mut reasons: Vec<Scoped>, points: usize) -> Vec<Scoped> {
    let mut times = vec![0_usize; points];
    for reason in &reasons {
        times.iter_mut().zip(&reason.covers).for_each(|(times, &covers)| *times += usize::from(covers));
    }
    let is_area =
        |reason: &Scoped| matches!(&reason.reason, Reason::Weights(colouring) if colouring.cells == [[1]]);
    let is_weights = |reason: &Scoped| matches!(reason.reason, Reason::Weights(_));
    let counts_pieces =
        |reason: &Scoped| matches!(&reason.reason, Reason::Weights(colouring) if colouring.each != 0);
    for of_weights in [true, false] {
        for place in (0..reasons.len()).rev() {
            let reason = &reasons[place];
            let is_relied_on = is_area(reason)
                && reasons.iter().any(counts_pieces)
                && !reasons[place + 1..].iter().any(is_area);
            if is_weights(reason) == of_weights
                && !is_relied_on
                && reason.covers.iter().zip(&times).all(|(covers, &times)| !covers || times > 1)
            {
                times
                    .iter_mut()
                    .zip(&reason.covers)
                    .for_each(|(times, &covers)| *times -= usize::from(covers));
                reasons.remove(place);
            }
        }
    }
    reasons
}

/// The reasons that share a case, in the order of the cases.
fn groups(mut reasons: Vec<Scoped>) -> Vec<Vec<Scoped>> {
    let is_edge = |strip: &Strip| strip.boards.runs[0].iter().any(|run| run.step > 0);
    let kind = |reason: &Scoped| match &reason.reason {
        Reason::Weights(colouring) => u8::from(colouring.cells != [[1]]),
        Reason::Strip(None, strip) => 2 + u8::from(is_edge(strip)),
        Reason::Strip(Some(_), _) => 4,
        Reason::Tour => 5,
        Reason::Glued(_) | Reason::Stretched(_) => 6,
    };
    reasons.sort_by_key(kind);
    reasons.chunk_by(|one, other| kind(one) == kind(other) && kind(one) > 1).map(<[Scoped]>::to_vec).collect()
}

fn proof(group: &[Scoped], rectangles: &Rectangles<'_>) -> Proof {
    let (mut lemma, mut strips): (Option<Lemma>, Vec<Strip>) = Default::default();
    let (mut blocks, mut constructions) = (Vec::new(), Vec::new());
    for Scoped { reason, .. } in group {
        match reason {
            Reason::Weights(colouring) => return Proof::Weights(colouring.clone()),
            Reason::Tour => return Proof::Tour,
            Reason::Strip(given, strip) => {
                lemma.clone_from(given);
                strips.push(strip.clone());
            }
            Reason::Glued(boards) => constructions.push(rectangles.construction(boards, &mut blocks)),
            Reason::Stretched(construction) => constructions.push(construction.clone()),
        }
    }
    if strips.is_empty() {
        Proof::Constructions { blocks, constructions }
    } else {
        Proof::Strips { lemma, strips }
    }
}
