//! Why no arrangement has a value within a claim.

use impasse_check::best::Facts;
use impasse_puzzle::best::{Block as Lemma, Bound, Ending, Step};
use impasse_puzzle::moves::Span;

use super::names::Names;
use super::{count, sum};
use crate::words::count as so_many;
use crate::{Block, Medium, Scene};

#[derive(Default)]
pub(super) struct Reason {
    pub blocks: Vec<Block>,
    /// The second hint and the third.
    pub hints: [String; 2],
    pub checked: &'static str,
    pub figure: Scene,
}

/// A bound with its facts.
pub(super) struct Told<'a> {
    pub names: &'a Names<'a>,
    pub facts: Facts<'a>,
    pub claim: Span,
    pub lemmas: &'a [Lemma],
}

impl Told<'_> {
    /// The block that a fact is, if it is one.
    pub fn lemma(&self, fact: u32) -> Option<&Lemma> {
        self.lemmas.get(fact.checked_sub(self.facts.claim() + 1)? as usize)
    }
}

/// What a tree of cases is, where each asks the same kind of question.
pub(crate) fn branching(steps: &[Step], asking: &str) -> String {
    let cases = 1 + steps.iter().filter(|step| !matches!(step, Step::Sum(_))).count();
    let sums = steps.iter().filter(|step| matches!(step, Step::Sum(_))).count();
    let ends = match sums {
        0 => "what is then forced breaks a condition",
        _ if sums == cases => "a weighted count fails",
        _ => "what is then forced breaks a condition, or a weighted count fails",
    };
    match cases {
        1 if sums == 0 => "Narrow down what each cell can be, one condition at a time. In the end some condition cannot be met.".to_owned(),
        _ => format!(
            "No short argument was found, so the proof is by branching. Asking again and again {asking} gives {}, and in each of them {ends}. The certificate lists them.",
            so_many(cases, "case")
        ),
    }
}

impl Reason {
    pub fn of(names: &Names<'_>, claim: Span, bound: &Bound, medium: Medium) -> Option<Self> {
        let mut facts = Facts::new(&names.translation.model, claim).ok()?;
        facts.further.extend(bound.blocks.iter().map(Lemma::rule));
        let told = Told { names, facts, claim, lemmas: &bound.blocks };
        let by_machine = |text: String, third: String, checked| Self {
            blocks: vec![Block::Paragraph(text)],
            hints: ["No short argument was found: this one takes cases.".to_owned(), third],
            checked,
            figure: Scene::default(),
        };
        match &bound.by {
            Ending::Sum(weights) => {
                count::reason(&told, weights, medium).or_else(|| sum::inequality(&told, weights))
            }
            Ending::Remainder { tight, weights } => sum::remainder(&told, tight, weights, medium),
            Ending::Cases(steps) => {
                let third = match steps.first() {
                    Some(&(Step::AtMost(variable, _) | Step::AtLeast(variable, _))) => {
                        format!("Begin with what {} can be.", names.variable(variable))
                    }
                    _ => "See what each condition forces.".to_owned(),
                };
                Some(by_machine(
                    branching(steps, "what one cell holds"),
                    third,
                    "every case of the branching",
                ))
            }
            Ending::Arithmetic(refutation) => {
                let text = format!(
                    "Eliminating the cells one by one, with rounding and cases, ends in a contradiction. The certificate has the {}.",
                    so_many(refutation.len(), "step")
                );
                Some(by_machine(
                    text,
                    "Eliminate the cells one by one.".to_owned(),
                    "every step of the elimination",
                ))
            }
        }
    }
}
