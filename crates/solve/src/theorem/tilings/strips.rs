//! Narrow boards, and edges that cannot be covered. The checker judges each guess at how far one holds.

use std::cell::OnceCell;

use impasse_check::Rejection;
use impasse_check::theorem::scope;
use impasse_puzzle::Verdict;
use impasse_puzzle::moves::{Effort, TooLarge};
use impasse_puzzle::theorem::{Formula, Lemma, Proof, Question, Run, Strip, Tilings};
use impasse_puzzle::tile::Symmetry;

use super::sample::Board;
use super::{Reason, lemmas};

/// The steps of one guess, of all the guesses, and of all the strips that are kept.
const EFFORT: usize = 25_000_000;
const PURSE: usize = 400_000_000;
const KEPT: usize = 120_000_000;
/// The steps by which a run may grow.
const STEPS: [u16; 18] = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 14, 15, 16, 18, 20, 24, 30];
/// Bans are sought only once a board with so many rows needs them, and with these periods.
const BANS_FROM: u32 = 4;
const PERIODS: [u8; 2] = [4, 6];

pub(super) struct Strips<'a> {
    question: &'a Question,
    tilings: &'a Tilings,
    purse: usize,
    kept: usize,
    /// The fewest rows at which a narrow board, and an edge, was too much work.
    too_many: [u32; 2],
    bans: OnceCell<Vec<Lemma>>,
}

impl<'a> Strips<'a> {
    pub fn new(question: &'a Question, tilings: &'a Tilings) -> Self {
        Self { question, tilings, purse: PURSE, kept: 0, too_many: [32, 13], bans: OnceCell::new() }
    }

    /// The board in each way that it can lie, those on its long side first, and whether the pieces are then transposed.
    fn views(&self, board: &Board) -> Vec<(Board, bool)> {
        let mut views: Vec<(Board, bool)> = Vec::new();
        for (like, transposed) in [(Symmetry::IDENTITY, false), (Symmetry::TRANSPOSITION, true)] {
            for view in self.tilings.symmetries_like(like).into_iter().map(|symmetry| board.turned(symmetry))
            {
                let is_new =
                    |(other, _): &(Board, bool)| other.size != view.size || other.holes != view.holes;
                if views.iter().all(is_new) {
                    views.push((view, transposed));
                }
            }
        }
        views.sort_by_key(|(view, _)| view.size[0]);
        views
    }

    pub fn narrow(&mut self, board: &Board) -> Option<(Reason, Formula)> {
        let (view, transposed) = self.views(board).into_iter().next()?;
        let strip = self.generalised(None, Strip { boards: view.pattern(), transposed })?;
        self.keep(None, strip)
    }

    pub fn edge(&mut self, board: &Board) -> Option<(Reason, Formula)> {
        self.edge_given(None, board)
    }

    pub fn edge_with_bans(&mut self, board: &Board) -> Option<(Reason, Formula)> {
        if !board.holes.is_empty() || board.size.iter().any(|&side| side < BANS_FROM) {
            return None;
        }
        let find = || {
            PERIODS
                .iter()
                .filter_map(|&period| lemmas::bans(self.tilings, period).map(Lemma::Bans))
                .take(1)
                .collect()
        };
        self.bans.get_or_init(find).clone().iter().find_map(|lemma| self.edge_given(Some(lemma), board))
    }

    /// The fewest top rows that cannot be covered, on this board and on endlessly many longer ones.
    fn edge_given(&mut self, lemma: Option<&Lemma>, board: &Board) -> Option<(Reason, Formula)> {
        let views = self.views(board);
        for rows in 1..=board.size[0].min(board.size[1]) {
            for (view, transposed) in &views {
                let holes = view.holes.iter().copied().filter(|hole| hole.row < rows).collect();
                let mut boards = Board { values: Vec::new(), size: [rows, view.size[1]], holes }.pattern();
                boards.runs[0].last_mut()?.step = 1;
                let strip = self.generalised(lemma, Strip { boards, transposed: *transposed });
                if let Some(strip) = strip.filter(|strip| strip.boards.runs[1].iter().all(|run| run.step > 0))
                {
                    return self.keep(lemma, strip);
                }
            }
        }
        None
    }

    /// A strip of one length, if it holds, with each run of columns made as free as it can be.
    fn generalised(&mut self, lemma: Option<&Lemma>, mut strip: Strip) -> Option<Strip> {
        self.verify(lemma, &strip)?;
        let shortest = u16::from(strip.boards.removed.is_empty());
        for number in (0..strip.boards.runs[1].len()).rev() {
            let length = strip.boards.runs[1][number].least;
            let mut attempt = |least: u16, step: u16| {
                let mut wider = strip.clone();
                wider.boards.runs[1][number] = Run { least, step };
                self.verify(lemma, &wider).map(|()| wider)
            };
            let is_fit = |step: &u16| !matches!(lemma, Some(Lemma::Bans(bans)) if !step.is_multiple_of(bans.period.into()));
            let Some((step, grown)) =
                STEPS.into_iter().filter(is_fit).find_map(|step| Some((step, attempt(length, step)?)))
            else {
                continue;
            };
            let mut shorter = (shortest..length).filter(|least| (length - least).is_multiple_of(step));
            strip = shorter.find_map(|least| attempt(least, step)).unwrap_or(grown);
        }
        Some(strip)
    }

    /// Succeeds if a strip holds, and checking it is not too much work.
    fn verify(&mut self, lemma: Option<&Lemma>, strip: &Strip) -> Option<()> {
        let ([rows, _], _) = strip.boards.board(|run| run.least.into())?;
        let too_many = &mut self.too_many[usize::from(strip.boards.runs[0].last()?.step)];
        if rows >= *too_many || self.purse < EFFORT {
            return None;
        }
        let (proof, effort) =
            (Proof::Strips { lemma: lemma.cloned(), strips: vec![strip.clone()] }, &mut Effort::of(EFFORT));
        let verdict = scope(self.question, &proof, Verdict::Impossible, effort);
        self.purse -= EFFORT - effort.left();
        if verdict.as_ref().is_err_and(|rejection| *rejection == Rejection::from(TooLarge)) {
            *too_many = rows;
        }
        verdict.ok().map(drop)
    }

    fn keep(&mut self, lemma: Option<&Lemma>, strip: Strip) -> Option<(Reason, Formula)> {
        let (proof, effort) =
            (Proof::Strips { lemma: lemma.cloned(), strips: vec![strip.clone()] }, &mut Effort::of(EFFORT));
        let scope = scope(self.question, &proof, Verdict::Impossible, effort).ok()?;
        self.kept += EFFORT - effort.left();
        (self.kept <= KEPT).then(|| (Reason::Strip(lemma.cloned(), strip), scope))
    }
}
