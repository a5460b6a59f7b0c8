//! The checker of theorems.
//!
//! Each proof is verified on its own, which gives its *scope*: a formula for the values that it holds of.
//! What is left is arithmetic, for the kernel: that each case lies within the scope of its proof, that the
//! cases divide the values, and that the statement says what they say.

mod bans;
mod blackboard;
mod constructions;
mod formulas;
mod pairs;
mod strips;
mod weights;
mod wreaths;

use impasse_puzzle::Verdict;
use impasse_puzzle::moves::{Effort, TooLarge};
use impasse_puzzle::theorem::{
    Conclusion, Formula, Linear, MAX_CASES, Pattern, Proof, Question, Subject, Theorem, Tilings,
};
use impasse_puzzle::tile::{Puzzle, Symmetry};

use crate::{Kernel, Rejection};
pub use bans::is_banned;
pub use blackboard::CITED_FROM;
pub use formulas::exclude;
pub use pairs::pairs;
pub use weights::Totals;

/// A theorem whose every case is proved or called unknown.
#[derive(Debug, Clone)]
pub struct CheckedTheorem(Theorem);

impl CheckedTheorem {
    /// What was checked.
    pub fn theorem(&self) -> &Theorem {
        &self.0
    }
}

/// Verifies a theorem, with nothing else at hand.
pub fn check(theorem: Theorem) -> Result<CheckedTheorem, Rejection> {
    let mut refutations = theorem.derivation.refutations.iter();
    let scopes = scopes(&theorem)?;
    arithmetic(&theorem, &scopes, &mut Kernel::new(&mut |_| refutations.next().cloned()))?;
    require!(refutations.next().is_none(), "the derivation has more refutations than there are obligations");
    Ok(CheckedTheorem(theorem))
}

/// Verifies the proof of each case, and returns its scope.
pub fn scopes(theorem: &Theorem) -> Result<Vec<Formula>, Rejection> {
    let (question, effort) = (&theorem.question, &mut Effort::default());
    question.validate().map_err(|error| Rejection::new(error.message))?;
    require!(theorem.cases.len() <= MAX_CASES, "there are more than {MAX_CASES} cases");
    let mut scopes = Vec::new();
    for (number, case) in (1..).zip(&theorem.cases) {
        let scope = match &case.proof {
            Some(proof) => scope(question, proof, case.verdict, effort),
            None if case.verdict == Verdict::Unknown => Ok(Formula::constant(true)),
            None => Err(Rejection::new(format!("its verdict is {}, but it has no proof", case.verdict))),
        };
        scopes.push(scope.map_err(|flaw| flaw.so(format!("case {number}")))?);
    }
    Ok(scopes)
}

/// Verifies a proof of a verdict for a valid question, and returns the values that it holds of.
pub fn scope(
    question: &Question,
    proof: &Proof,
    verdict: Verdict,
    effort: &mut Effort,
) -> Result<Formula, Rejection> {
    require!(proof.can_show(verdict), "a proof of this kind cannot show the verdict {verdict}");
    match (&question.about, proof) {
        (Subject::Tilings(tilings), Proof::Weights(colouring)) => {
            weights::scope(tilings, question.letters.len(), colouring, effort)
        }
        (Subject::Tilings(tilings), Proof::Strips { lemma, strips }) => {
            strips::scope(tilings, lemma.as_ref(), strips, effort)
        }
        (Subject::Tilings(tilings), Proof::Constructions { blocks, constructions }) => {
            constructions::scope(tilings, blocks, constructions, effort)
        }
        (Subject::Tilings(tilings), Proof::Tour) => constructions::tour(tilings),
        // Take as many sides of the box as any brick must have a multiple of the divisor among. Along each, write
        // 1, 0, ..., 0, -1 over and over. The products under a brick add up to 0, and unless a side is a multiple, all add up to 1.
        (Subject::Boxes(boxes), Proof::Sides { divisor }) => Ok(boxes.has_enough(*divisor)?.negated()),
        (Subject::Boxes(boxes), Proof::Stacked) => Ok(boxes.is_stacked()?),
        (Subject::Wreaths, Proof::Divisibility) => Ok(Linear::letter(0).leaves(2, 3)?),
        (Subject::Wreaths, Proof::Wreaths { instances }) => wreaths::each(instances, verdict, effort),
        (Subject::Wreaths, Proof::Extension { bases, colours }) => wreaths::extension(bases, colours, effort),
        (Subject::Blackboards, Proof::Games { instances }) => blackboard::each(instances, verdict, effort),
        (Subject::Blackboards, Proof::ThreePrimes { from, primes }) => {
            blackboard::three_primes(*from, primes, effort)
        }
        (Subject::Puzzle(text), Proof::Strategy { strategy, derivation }) => {
            crate::play::scope(text, strategy, derivation, verdict)
        }
        (Subject::Puzzle(text), Proof::Facts { derivation, .. } | Proof::Descent { derivation, .. }) => {
            crate::play::following(Some(derivation), |kernel| {
                crate::process::letters::scope(text, proof, kernel)
            })
        }
        (Subject::Puzzle(text), _) => crate::sizes::scope(text, proof, effort),
        _ => Err(Rejection::new("a proof of this kind is for another family")),
    }
}

/// Accepts a proof for many boards only if it rules out this one.
pub(crate) fn refute_board(puzzle: &Puzzle, proof: &Proof) -> Result<(), Rejection> {
    let tilings = Tilings::of(puzzle).map_err(|error| Rejection::new(error.message))?;
    let question = Question { letters: Vec::new(), about: Subject::Tilings(tilings) };
    let scope = scope(&question, proof, Verdict::Impossible, &mut Effort::default())?;
    require!(scope.holds(&[])?, "the board is not one of those that the proof is about");
    Ok(())
}

/// Verifies all that a theorem says besides its proofs, given their scopes.
pub fn arithmetic(theorem: &Theorem, scopes: &[Formula], kernel: &mut Kernel<'_>) -> Result<(), Rejection> {
    let Theorem { question, conclusion, condition, cases, .. } = theorem;
    let [_, other_verdict] = question.verdicts();
    let mut never = |formulas: Vec<&Formula>, doubt: String| {
        exclude(question, &formulas, kernel).map_err(|flaw| flaw.so(doubt))
    };
    let denials: Vec<Formula> = cases.iter().map(|case| case.when.negated()).collect();
    for (place, (case, scope)) in cases.iter().zip(scopes).enumerate() {
        let (number, earlier) = (place + 1, cases.iter().zip(&denials).take(place));
        let mut own = vec![&case.when];
        if case.otherwise {
            own.extend(earlier.map(|(_, denial)| denial));
        } else {
            for (earlier, _) in earlier {
                never(vec![&case.when, &earlier.when], format!("case {number} may overlap an earlier one"))?;
            }
        }
        if *scope != case.when && case.proof.is_some() {
            never(
                [&own[..], &[&scope.negated()]].concat(),
                format!("the proof of case {number} may not hold of all its values"),
            )?;
        }
        let doubt = format!("the statement may not say what case {number} says");
        if case.verdict != other_verdict {
            own.sort_by_key(|formula| std::cmp::Reverse(formula.atoms().len()));
            never([own.as_slice(), &[&condition.negated()]].concat(), doubt)?;
        } else if !matches!(condition, Formula::All(needs) if needs.contains(&case.when.negated())) {
            never([own.as_slice(), &[condition]].concat(), doubt)?;
        }
        let is_shown = match &case.example {
            Some(values) => {
                values.len() == question.letters.len()
                    && theorem.case_at(values)?.is_some_and(|found| std::ptr::eq(found, case))
            }
            None => case.verdict == Verdict::Unknown,
        };
        require!(is_shown, "case {number} needs one of its own values as its example");
    }
    never(denials.iter().collect(), "the cases may leave out some values".to_owned())?;
    let shown = Conclusion::of(cases);
    require!(*conclusion == shown, "the verdict is {conclusion}, but the cases come to {shown}");
    Ok(())
}

/// That the board, under one of some symmetries, is one of a pattern's. If the pattern has fewer removed cells,
/// the others must not be above the row `free_from`.
pub fn resembles(
    tilings: &Tilings,
    pattern: &Pattern,
    symmetries: &[Symmetry],
    free_from: Option<u32>,
    effort: &mut Effort,
) -> Result<Formula, Rejection> {
    let (own, all) = (pattern.removed.len(), tilings.removed.len());
    require!(
        own == all || (own < all && free_from.is_some()),
        "its boards do not have the question's number of removed cells"
    );
    let mut ways = Vec::new();
    for &symmetry in symmetries {
        let (sides, removed) = tilings.turned(symmetry)?;
        for order in orders(&removed) {
            effort.spend(500 * (1 + all))?;
            let mut parts = vec![pattern.matches(&sides, &order)?];
            for [row, _] in order.iter().skip(own) {
                parts.push(row.at_least(free_from.ok_or(TooLarge)?.into())?);
            }
            parts.sort();
            ways.push(Formula::all(parts));
        }
    }
    Ok(Formula::any(ways))
}

/// Every order of a few items.
fn orders<T: Clone>(items: &[T]) -> Vec<Vec<T>> {
    let Some((first, rest)) = items.split_first() else { return vec![Vec::new()] };
    let mut all = Vec::new();
    for order in orders(rest) {
        for place in 0..=order.len() {
            let mut longer = order.clone();
            longer.insert(place, first.clone());
            all.push(longer);
        }
    }
    all
}
