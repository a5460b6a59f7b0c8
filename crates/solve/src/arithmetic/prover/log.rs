//! Every fact that the prover draws, with its reason. Only those that a closed case uses are written out.

use std::ops::Range;
use std::rc::Rc;

use impasse_puzzle::refutation::{Combination, Refutation, Step};

/// A fact. The bounds of the cells and the premises have the numbers that the kernel gives them.
pub(super) type Id = u32;

enum Reason {
    /// A case assumes it.
    Assumed,
    /// It is a rounded sum, perhaps with one part left out.
    Sum { parts: Rc<Combination>, without: Option<usize> },
    /// It is one of the equations, numbered from `first`, that a tight sum gives.
    Tight { parts: Rc<Combination>, first: Id },
}

impl Reason {
    fn parts(&self) -> Combination {
        match self {
            Self::Assumed => Vec::new(),
            Self::Tight { parts, .. } | Self::Sum { parts, without: None } => parts.to_vec(),
            Self::Sum { parts, without: Some(place) } => [&parts[..*place], &parts[place + 1..]].concat(),
        }
    }
}

/// How a case is dealt with.
pub(super) enum Tree {
    Clash(Combination),
    /// It stays open, and these equations are to be stated.
    Open(Vec<Id>),
    /// It is divided by [`Step::Cases`] or [`Step::Split`].
    Fork(Step, Vec<Branch>),
}

/// One case of a fork.
pub(super) struct Branch {
    pub assumed: Range<Id>,
    /// Its place among the log's trees.
    pub tree: usize,
}

pub(super) struct Log {
    /// The first fact that is not given.
    first: Id,
    reasons: Vec<Reason>,
    used: Vec<bool>,
    trees: Vec<Tree>,
}

impl Log {
    pub fn new(given: Id) -> Self {
        Self { first: given, reasons: Vec::new(), used: Vec::new(), trees: Vec::new() }
    }

    fn next(&self) -> Id {
        self.first + self.reasons.len() as Id
    }

    fn add(&mut self, count: usize, reason: impl Fn() -> Reason) -> Range<Id> {
        let start = self.next();
        self.reasons.extend(std::iter::repeat_with(reason).take(count));
        self.used.resize(self.reasons.len(), false);
        start..self.next()
    }

    pub fn assume(&mut self, count: usize) -> Range<Id> {
        self.add(count, || Reason::Assumed)
    }

    pub fn sum(&mut self, parts: Combination) -> Id {
        self.sum_without(&Rc::new(parts), None)
    }

    pub fn sum_without(&mut self, parts: &Rc<Combination>, without: Option<usize>) -> Id {
        self.add(1, || Reason::Sum { parts: Rc::clone(parts), without }).start
    }

    /// The equation of the first part. Those of the others follow it.
    pub fn tight(&mut self, parts: Combination) -> Id {
        let (first, parts) = (self.next(), Rc::new(parts));
        self.add(parts.len(), || Reason::Tight { parts: Rc::clone(&parts), first }).start
    }

    /// The place of a fact's reason, unless it is given.
    fn place(&self, fact: Id) -> Option<usize> {
        Some(fact.checked_sub(self.first)? as usize)
    }

    /// What a sum adds up.
    pub fn parts(&self, fact: Id) -> Combination {
        self.reasons[(fact - self.first) as usize].parts()
    }

    pub fn plant(&mut self, tree: Tree) -> usize {
        self.trees.push(tree);
        self.trees.len() - 1
    }

    /// Notes that the refutation needs the facts at the root of a tree, and all that they rest on.
    pub fn keep(&mut self, tree: usize) {
        let mut pending = self.needs(tree);
        while let Some(fact) = pending.pop() {
            let Some(place) = self.place(fact).filter(|&place| !self.used[place]) else { continue };
            let reason = &self.reasons[place];
            let alike = match reason {
                Reason::Tight { parts, first } => {
                    (first - self.first) as usize..(first - self.first) as usize + parts.len()
                }
                _ => place..place + 1,
            };
            self.used[alike].fill(true);
            pending.extend(reason.parts().into_iter().map(|(fact, _)| fact));
        }
    }

    /// The same for a whole tree, which is shallow.
    pub fn keep_all(&mut self, tree: usize) {
        self.keep(tree);
        if let Tree::Fork(_, branches) = &self.trees[tree] {
            for below in Vec::from_iter(branches.iter().map(|branch| branch.tree)) {
                self.keep_all(below);
            }
        }
    }

    pub fn is_needed(&self, assumed: &Range<Id>) -> bool {
        assumed.clone().any(|fact| self.used[(fact - self.first) as usize])
    }

    fn needs(&self, tree: usize) -> Vec<Id> {
        match &self.trees[tree] {
            Tree::Clash(parts) => parts.iter().map(|&(fact, _)| fact).collect(),
            Tree::Open(equations) => equations.clone(),
            Tree::Fork(Step::Cases(fact), _) => vec![*fact],
            Tree::Fork(..) => Vec::new(),
        }
    }

    /// The steps of a tree, each sum just before it is first needed.
    pub fn refutation(&self, root: usize) -> Refutation {
        let mut writer = Writer {
            log: self,
            listed: Vec::new(),
            numbers: vec![None; self.reasons.len()],
            steps: Vec::new(),
        };
        let mut pending = vec![(0, 0..0, root)];
        while let Some((kept, assumed, tree)) = pending.pop() {
            writer.truncate(kept);
            writer.list(assumed);
            self.needs(tree).into_iter().for_each(|fact| writer.derive(fact));
            let step = match &self.trees[tree] {
                Tree::Clash(parts) => Step::Clash(writer.numbered(parts)),
                Tree::Open(_) => Step::Open,
                Tree::Fork(step, branches) => {
                    let kept = writer.listed.len();
                    pending.extend(
                        branches.iter().rev().map(|branch| (kept, branch.assumed.clone(), branch.tree)),
                    );
                    match step {
                        Step::Cases(fact) => Step::Cases(writer.number(*fact).expect("it was just derived")),
                        split => split.clone(),
                    }
                }
            };
            writer.steps.push(step);
        }
        writer.steps
    }
}

/// Keeps the list of facts as the kernel will have it.
struct Writer<'a> {
    log: &'a Log,
    /// The places of the facts that follow the premises.
    listed: Vec<usize>,
    numbers: Vec<Option<u32>>,
    steps: Refutation,
}

impl Writer<'_> {
    fn number(&self, fact: Id) -> Option<u32> {
        self.log.place(fact).map_or(Some(fact), |place| self.numbers[place])
    }

    fn numbered(&self, parts: &Combination) -> Combination {
        parts.iter().map(|&(fact, times)| (self.number(fact).expect("it was just derived"), times)).collect()
    }

    fn truncate(&mut self, kept: usize) {
        for place in self.listed.drain(kept..) {
            self.numbers[place] = None;
        }
    }

    fn list(&mut self, facts: Range<Id>) {
        for place in facts.filter_map(|fact| self.log.place(fact)) {
            self.numbers[place] = Some(self.log.first + self.listed.len() as u32);
            self.listed.push(place);
        }
    }

    /// Writes the steps that lead to a fact.
    fn derive(&mut self, fact: Id) {
        let mut pending = vec![fact];
        while let Some(fact) = pending.pop() {
            if self.number(fact).is_some() {
                continue;
            }
            let reason = &self.log.reasons[(fact - self.log.first) as usize];
            let parts = reason.parts();
            let missing: Vec<Id> =
                parts.iter().map(|&(part, _)| part).filter(|&part| self.number(part).is_none()).collect();
            if !missing.is_empty() {
                pending.push(fact);
                pending.extend(missing);
                continue;
            }
            let (step, added) = match reason {
                Reason::Tight { first, .. } => {
                    (Step::Tight(self.numbered(&parts)), *first..first + parts.len() as Id)
                }
                _ => (Step::Sum(self.numbered(&parts)), fact..fact + 1),
            };
            self.steps.push(step);
            self.list(added);
        }
    }
}
