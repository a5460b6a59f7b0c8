//! Which one cell can stay bare: the map, and the reasons for the other cells.

use impasse_puzzle::Cell;
use impasse_puzzle::tile::{Exclusion, Leftover, Proof, Puzzle};

use super::sentences::{Sentences, Style};
use super::tiled;
use super::weighting::Weighting;
use crate::scene::{Grid, Square, Tone};
use crate::view::View;
use crate::words::{count, list, number, some_of};
use crate::{Block, Medium, Scene};

/// The most colourings that are told and drawn.
const MOST_TOLD: usize = 4;

pub(super) struct LeftoverMap<'a> {
    puzzle: &'a Puzzle,
    /// The same without its last piece.
    others: Puzzle,
    cases: &'a Leftover,
    /// The cells that can stay bare, in reading order.
    pub bare: Vec<Cell>,
}

impl<'a> LeftoverMap<'a> {
    pub fn new(puzzle: &'a Puzzle, cases: &'a Leftover) -> Self {
        let last = puzzle.pieces.len() - 1;
        let placements = cases.tilings.iter().flat_map(|tiling| &tiling.placements);
        let mut bare: Vec<Cell> = placements
            .filter(|placement| placement.piece == last)
            .map(|placement| placement.cells[0])
            .collect();
        bare.sort_unstable();
        Self { puzzle, others: puzzle.less_last_piece(), cases, bare }
    }

    pub fn names(&self, cells: &[Cell]) -> String {
        some_of(cells.iter().map(|&cell| self.puzzle.board.name(cell)), 12)
    }

    /// The first few exclusions that are colourings of the whole board, the widest first.
    fn told(&self) -> Vec<(&Exclusion, Weighting<'_>)> {
        let mut exclusions: Vec<&Exclusion> = self.cases.exclusions.iter().collect();
        exclusions.sort_by_key(|exclusion| std::cmp::Reverse(exclusion.bare.len()));
        let told = exclusions.into_iter().filter_map(|exclusion| {
            let Proof::Weights(weights) = &exclusion.proof else { return None };
            weights.tally.as_ref()?;
            let weighting = Weighting::new(&self.others, &[], weights);
            weighting.sentences().is_some().then_some((exclusion, weighting))
        });
        told.take(MOST_TOLD).collect()
    }

    pub fn blocks(&self) -> Vec<Block> {
        let told = self.told();
        let mut steps = Vec::new();
        let mut last = String::new();
        for (exclusion, sentences) in
            told.iter().filter_map(|(exclusion, weighting)| Some((exclusion, weighting.sentences()?)))
        {
            let reasoning = format!(
                "{} {} As {}, {}",
                sentences.each_piece(),
                sentences.all_pieces(),
                sentences.holdings(),
                requirement(&sentences)
            );
            let more = if steps.is_empty() {
                count(exclusion.bare.len(), "cell")
            } else {
                format!("{} more", number(exclusion.bare.len()))
            };
            let said = if reasoning == last {
                format!("In the same way, {}", requirement(&sentences))
            } else {
                reasoning.clone()
            };
            steps.push(format!("{} {said}. That rules out {more}.", sentences.marking()));
            last = reasoning;
        }
        let untold = self
            .cases
            .exclusions
            .iter()
            .filter(|&exclusion| !told.iter().any(|(told, _)| std::ptr::eq(*told, exclusion)));
        let mut kinds = [
            (0, "by a weighting"),
            (0, "by a weighting after dropping placements that strand a cell"),
            (0, "by exhaustion"),
        ];
        for exclusion in untold {
            let kind = match exclusion.proof {
                Proof::Weights(_) => 0,
                Proof::PrunedWeights(_) => 1,
                _ => 2,
            };
            kinds[kind].0 += exclusion.bare.len();
        }
        let kinds: Vec<String> = kinds
            .iter()
            .filter(|(cells, _)| *cells > 0)
            .map(|(cells, how)| format!("{} {how}", count(cells, "cell")))
            .collect();
        if !kinds.is_empty() {
            steps.push(format!(
                "The certificate {}rules out {}.",
                if steps.is_empty() { "" } else { "also " },
                list(kinds, "and")
            ));
        }
        if !self.bare.is_empty() {
            let each = if steps.is_empty() { "every cell" } else { "each cell that is left" };
            steps.push(format!(
                "For {each} there is a tiling that leaves it bare. The certificate has them all."
            ));
        }
        vec![if steps.len() == 1 { Block::Paragraph(steps.concat()) } else { Block::Steps(steps) }]
    }

    pub fn hints(&self) -> [String; 3] {
        self.told().first().map(|(_, weighting)| weighting.hints()).unwrap_or_else(|| {
            let first = self.bare.first().copied().or(self.puzzle.board.cells().next());
            [
                "Try the cells one by one.".to_owned(),
                "Use the symmetry of the board.".to_owned(),
                format!("Begin with {}.", self.names(first.as_slice())),
            ]
        })
    }

    pub fn hint_figure(&self, medium: Medium) -> Option<Scene> {
        self.told().first()?.1.figure(medium, false)
    }

    pub fn figure(&self, medium: Medium) -> Option<Scene> {
        let board = &self.puzzle.board;
        let view = View::whole(board, medium)?;
        let map = Grid::of_board(board, |cell| {
            Square::toned(if self.bare.binary_search(&cell).is_ok() { Tone::Accent } else { Tone::Muted })
        });
        let mut scene = Scene::default().panel("The map", map);
        // A terminal gets as many panels as fit a screen.
        let on_screen = (100 / (3 * board.columns() as usize + 8)) * (24 / board.rows() as usize).min(2);
        let room = if medium == Medium::Page { usize::MAX } else { on_screen.saturating_sub(1) };
        let told = self.told();
        for (number, (_, weighting)) in (1..).zip(&told).take(room) {
            scene = scene.panel(format!("Step {number}"), view.grid(|cell| weighting.square(cell)));
        }
        if let Some(tiling) = self.cases.tilings.first()
            && room > told.len()
            && (told.is_empty() || medium == Medium::Page)
        {
            scene = scene.panel("One tiling", tiled::grid(self.puzzle, tiling, tiling.placements.len()));
        }
        Some(scene.key(Tone::Accent, "", "can stay bare").key(Tone::Muted, "", "cannot"))
    }
}

/// What the law demands of the bare cell.
fn requirement(sentences: &Sentences<'_>) -> String {
    let tally = sentences.tally;
    let allowed: Vec<i64> =
        tally.cells.keys().copied().filter(|&mark| tally.law.allows(tally.total() - mark)).collect();
    let colour = |&mark: &i64| match (Style::of(tally), mark) {
        (Style::Dark | Style::Balance, 1) => "dark",
        (Style::Dark | Style::Balance, _) => "light",
        (_, 1) => "red",
        (_, 0) => "uncoloured",
        _ => "blue",
    };
    match Style::of(tally) {
        _ if allowed.is_empty() => "no one cell can be the bare one".to_owned(),
        Style::Numbers | Style::Area => format!("the bare cell must carry {}", list(allowed, "or")),
        _ => format!("the bare cell must be {}", list(allowed.iter().map(colour), "or")),
    }
}
