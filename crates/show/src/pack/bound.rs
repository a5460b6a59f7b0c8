//! Why no more copies, or no fewer, will do.

use std::collections::BTreeMap;

use impasse_puzzle::best::{self, Aim, Combination, Ending};
use impasse_puzzle::pack::Bound;
use impasse_puzzle::tile::{self, Count};
use impasse_puzzle::{Cell, Finding, Verdict};

use crate::arrange::branching;
use crate::explanation::Explain;
use crate::scene::{Square, Tone};
use crate::tile::names;
use crate::view::View;
use crate::words::{count, list, number};
use crate::{Block, Medium, Scene, colouring};

use super::Words;

/// Why no tiling passes a limit.
#[derive(Default)]
pub(super) struct Reason {
    pub blocks: Vec<Block>,
    pub hint: String,
    pub checked: String,
    pub figure: Option<Scene>,
}

impl Words<'_> {
    pub(super) fn reason(&self, limit: u32, bound: &Bound, medium: Medium) -> Reason {
        let (puzzle, area) = (self.puzzle, self.puzzle.tilings.board.area());
        let paragraph = |text: String, hint: &str, checked: &str| Reason {
            blocks: vec![Block::Paragraph(format!("Bound. {text}"))],
            hint: hint.to_owned(),
            checked: checked.to_owned(),
            figure: None,
        };
        match bound {
            _ if puzzle.seek.aim == Aim::Most && !self.fits() => paragraph(
                format!("No {} fits anywhere on the board.", self.noun),
                "Try to lay one.",
                "that none fits",
            ),
            Bound::Plain if puzzle.seek.aim == Aim::Least => {
                paragraph("There cannot be fewer than 0.".to_owned(), "Try to do without any.", "the bound")
            }
            Bound::Plain => {
                let (size, more) = (puzzle.size(), limit + 1);
                let text = format!(
                    "Each {} covers {}, so {} would cover {}; but the board has only {}.",
                    self.noun,
                    count(size, "cell"),
                    number(more),
                    number(u64::from(more) * u64::from(size)),
                    number(area)
                );
                paragraph(text, "Compare the area of a piece with that of the board.", "the area")
            }
            Bound::Tiling(proof) => self.by_tiling(limit, proof, medium),
            Bound::Model(best::Bound { by: Ending::Sum(weights), blocks }) if blocks.is_empty() => {
                self.by_weights(limit, weights, medium)
            }
            Bound::Model(best::Bound { by: Ending::Cases(steps), .. }) => {
                let text = format!(
                    "Suppose that there are {}. {}",
                    self.beyond(limit),
                    branching(steps, "whether one piece lies in one place")
                );
                paragraph(
                    text,
                    "No short reason was found for the bound: it needs a search.",
                    "every case of the bound",
                )
            }
            Bound::Model(_) => {
                let text = format!(
                    "Suppose that there are {}. How often each cell is covered then gives equations that have no solution in whole numbers. The certificate adds them up.",
                    self.beyond(limit)
                );
                paragraph(text, "Look at remainders.", "the arithmetic of the bound")
            }
        }
    }

    /// Whether the piece that is counted can lie anywhere at all.
    fn fits(&self) -> bool {
        let is_counted = |piece, _: &[usize]| if piece == self.puzzle.seek.piece { Err(()) } else { Ok(()) };
        self.puzzle.tilings.each_placement(is_counted).is_err()
    }

    /// "more than 24 dominoes".
    fn beyond(&self, limit: u32) -> String {
        format!(
            "{} than {}",
            if self.puzzle.seek.aim == Aim::Most { "more" } else { "fewer" },
            count(limit, &self.noun)
        )
    }

    fn by_tiling(&self, limit: u32, proof: &tile::Proof, medium: Medium) -> Reason {
        let puzzle = self.puzzle;
        let (Some(recounted), Some(beyond)) = (puzzle.recounted(limit), puzzle.beyond(limit)) else {
            return Reason::default();
        };
        let opening = match (puzzle.filler().map(|filler| recounted.pieces[filler].count), puzzle.seek.aim) {
            (Some(bare), Aim::Most) if self.has_gaps() => {
                let filling = match bare {
                    Count::Exactly(0) => "They would leave no cell bare.".to_owned(),
                    Count::Exactly(1) => {
                        "They would leave 1 cell bare. Put a single cell on it, to make a tiling.".to_owned()
                    }
                    Count::Exactly(bare) => format!(
                        "They would leave {} bare. Put a single cell on each, to make a tiling.",
                        count(bare, "cell")
                    ),
                    _ => "Put a single cell on each cell that is left bare, to make a tiling.".to_owned(),
                };
                format!("Suppose that {} could be laid. {filling}", count(limit + 1, &self.noun))
            }
            (_, Aim::Least) if limit == 1 => format!("Suppose that a tiling has no {}.", self.noun),
            _ => format!("Suppose that a tiling has {}.", self.beyond(limit)),
        };
        let finding = Finding::new(Verdict::Impossible, proof.clone());
        let (argument, [.., hint]) = (beyond.argument(&finding), beyond.hints(&finding));
        Reason {
            blocks: [Block::Paragraph(format!("Bound. {opening}"))]
                .into_iter()
                .chain(argument.blocks)
                .collect(),
            hint,
            checked: argument.checked.trim_end_matches('.').to_owned(),
            // The picture of a search marks cells as the example marks bare ones.
            figure: if matches!(proof, tile::Proof::Search(_)) {
                None
            } else {
                beyond.figure(&finding, medium)
            },
        }
    }

    /// Weights on the cells, of which each piece covers at least so much.
    fn by_weights(&self, limit: u32, weights: &Combination, medium: Medium) -> Reason {
        let (puzzle, board) = (self.puzzle, &self.puzzle.tilings.board);
        let cells: Vec<Cell> = board.cells().collect();
        let of_cells: Vec<(Cell, i64)> = weights
            .iter()
            .filter_map(|&(rule, weight)| Some((*cells.get(rule as usize)?, weight.saturating_neg())))
            .collect();
        let unit = of_cells
            .iter()
            .fold(0, |unit, (_, weight)| num_integer::gcd(unit, weight.unsigned_abs()))
            .clamp(1, 1 << 62) as i64;
        let weight: BTreeMap<Cell, i128> =
            of_cells.into_iter().map(|(cell, weight)| (cell, (weight / unit).into())).collect();
        let of = |cell: Cell| weight.get(&cell).copied().unwrap_or(0);
        let (total, is_marking) = (weight.values().sum::<i128>(), weight.values().all(|&weight| weight == 1));
        let mut covered: BTreeMap<usize, [i128; 2]> = BTreeMap::new();
        let Ok(()) = puzzle.tilings.each_placement::<std::convert::Infallible>(|piece, places| {
            let sum = places.iter().map(|&place| of(board.cell_at(place))).sum();
            let [least, most] = covered.entry(piece).or_insert([sum; 2]);
            (*least, *most) = (sum.min(*least), sum.max(*most));
            Ok(())
        });
        covered.retain(|&piece, _| Some(piece) != puzzle.filler());
        let noun = |piece: usize| {
            if piece == puzzle.seek.piece { self.noun.clone() } else { names::noun(&puzzle.tilings, piece) }
        };
        let each = covered.iter().map(|(&piece, &[least, most])| {
            let relation = if least == most { "exactly" } else { "at least" };
            let amount = if is_marking {
                format!("{relation} {}", count(least, "dark cell"))
            } else {
                format!("a total of {relation} {}", number(least))
            };
            format!("each {} covers {amount}", noun(piece))
        });
        let first = if is_marking {
            colouring::instruction(board, &|cell| of(cell) == 1, None)
        } else {
            "Write numbers in the cells as in the picture; an empty cell counts 0.".to_owned()
        };
        let whole = if is_marking {
            format!("The board has {}", count(total, "dark cell"))
        } else {
            format!("The numbers add up to {}", number(total))
        };
        let bound = format!(
            "{} {}",
            if puzzle.seek.aim == Aim::Most { "at most" } else { "at least" },
            count(limit, &self.noun)
        );
        let is_packing = puzzle.filler().is_some() && weight.values().all(|&weight| weight > 0);
        let last = match Vec::from_iter(&covered)[..] {
            [(&piece, &[least @ (1..), _])]
                if is_packing && piece == puzzle.seek.piece && total / least == limit.into() =>
            {
                match least {
                    1 => format!("So there is room for {bound}."),
                    _ => format!(
                        "So there is room for {bound}, since {} would need {}.",
                        number(limit + 1),
                        number(least * i128::from(limit + 1))
                    ),
                }
            }
            [(&piece, &[least @ (1..), _])] if is_packing && puzzle.filler() == Some(puzzle.seek.piece) => {
                let (copies, size) = (total / least, puzzle.tilings.pieces[piece].size() as i128);
                let left = board.area() as i128 - copies * size;
                format!(
                    "So there is room for at most {}. That leaves at least {} of the {} to single cells.",
                    count(copies, &noun(piece)),
                    number(left),
                    count(board.area(), "cell")
                )
            }
            _ => format!(
                "Adding up piece by piece, with the numbers of copies that are allowed, shows that there are {bound}."
            ),
        };
        let steps = vec![
            first.clone(),
            format!("Wherever it lies, {}.", list(each, "and")),
            format!("{whole}, and no two pieces share a cell."),
            last,
        ];
        let square = |cell: Cell| match of(cell) {
            0 => Square::default(),
            _ if is_marking => Square::toned(Tone::Dark),
            weight => Square::new(Tone::Muted, weight),
        };
        if covered.is_empty() {
            let blocks = vec![Block::Paragraph("Bound. Only single cells fit on the board.".to_owned())];
            return Reason {
                blocks,
                hint: "Try to lay one piece.".to_owned(),
                checked: "every place for a piece".to_owned(),
                figure: None,
            };
        }
        Reason {
            blocks: vec![
                Block::Paragraph(format!("Bound. There cannot be {}:", self.beyond(limit))),
                Block::Steps(steps),
            ],
            hint: first,
            checked: "the count on every placement".to_owned(),
            figure: View::whole(board, medium).map(|view| Scene::of(view.grid(square))),
        }
    }
}
