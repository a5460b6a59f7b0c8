//! A bound told as counting: blocks of cells, each of which holds only so much, or needs so much.

use std::collections::{BTreeMap, BTreeSet};

use impasse_puzzle::best::{Aim, Combination, Reason as Why};

use super::names::Patch;
use super::picture::panel;
use super::reason::{Reason, Told};
use crate::moves::names::locate;
use crate::scene::{Square, Tone};
use crate::words::{count, list, number};
use crate::{Block, Medium, Scene};

/// The most blocks that are written out where they cannot be drawn.
const MOST_LISTED: usize = 40;

/// One block, which a rule or a lemma limits.
struct Part<'a> {
    fact: u32,
    weight: i128,
    cells: Vec<u32>,
    limit: i128,
    patch: Option<Patch<'a>>,
}

struct Count<'a> {
    told: &'a Told<'a>,
    is_most: bool,
    are_bits: bool,
    /// How often each cell is to be counted.
    times: i128,
    parts: Vec<Part<'a>>,
    /// The cells that the blocks count too seldom, each with what is missing.
    singles: Vec<(u32, i128)>,
    are_disjoint: bool,
    /// The place that each block belongs to, and what the block is to it.
    anchors: Option<(Vec<(i64, i64)>, String)>,
}

/// The bound as a count, if the value is a plain sum of cells that are never negative and each fact limits such a sum.
pub(super) fn reason(told: &Told<'_>, weights: &Combination, medium: Medium) -> Option<Reason> {
    let (model, sign) = (told.facts.model, told.names.puzzle.aim()?.sign());
    let is_cell =
        |cell: u32| (cell as usize) < told.names.system.cells.len() && model.span(cell).low == Some(0);
    if model.value.constant != 0
        || !model.value.terms.iter().all(|&(cell, times)| times == sign && is_cell(cell))
    {
        return None;
    }
    let times = weights.iter().find(|term| term.0 == told.facts.claim() && term.1 > 0)?.1.into();
    let mut parts = Vec::new();
    for &(fact, weight) in weights.iter().filter(|term| term.0 != told.facts.claim()) {
        let rule = told.facts.get(fact)?;
        let unit = -sign * weight.signum();
        let end = if weight > 0 { rule.span.low } else { rule.span.high }?;
        let cells: Vec<u32> = rule.terms.iter().map(|term| term.0).collect();
        if cells.is_empty() || !rule.terms.iter().all(|&(cell, times)| times == unit && is_cell(cell)) {
            return None;
        }
        parts.push(Part {
            fact,
            weight: i128::from(weight).abs(),
            limit: i128::from(end) * i128::from(unit),
            patch: told.names.patch(&cells),
            cells,
        });
    }
    parts.sort_by(|one, other| one.cells.cmp(&other.cells));
    let singles =
        Vec::from_iter(told.facts.sum(weights).ok()?.terms.into_iter().filter(|&(_, missing)| missing > 0));
    let all = || parts.iter().flat_map(|part| &part.cells);
    let are_bits = model.value.terms.iter().map(|term| &term.0).chain(all()).all(|&cell| model.is_bit(cell));
    if parts.is_empty() || (!singles.is_empty() && (sign < 0 || !are_bits)) {
        return None;
    }
    let are_disjoint = BTreeSet::from_iter(all()).len() == all().count();
    let anchors = anchors(told, &parts);
    Count {
        told,
        is_most: told.names.puzzle.aim() == Some(Aim::Most),
        are_bits,
        times,
        parts,
        singles,
        are_disjoint,
        anchors,
    }
    .reason(medium)
}

fn anchors(told: &Told<'_>, parts: &[Part<'_>]) -> Option<(Vec<(i64, i64)>, String)> {
    let array = parts.first()?.patch.as_ref()?.array;
    let anchor = |part: &Part<'_>| {
        let patch = part
            .patch
            .as_ref()
            .filter(|patch| patch.array.name == array.name && part.limit == parts[0].limit)?;
        let place = told.names.anchor(part.fact, array)?;
        Some((place, patch.seen_from(place)?))
    };
    if array.places.len() > 14_400 {
        return None;
    }
    let (places, kinds): (Vec<_>, BTreeSet<_>) = parts.iter().map(anchor).collect::<Option<_>>()?;
    (kinds.len() == 1 && BTreeSet::from_iter(&places).len() == parts.len())
        .then(|| (places, String::from_iter(kinds)))
}

impl Count<'_> {
    fn is_plain(&self) -> bool {
        self.parts.iter().all(|part| part.weight == 1)
    }

    /// "at most 1 chosen cell", "a sum of at least 3".
    fn holding(&self, limit: i128) -> String {
        let relation = if self.is_most { "at most" } else { "at least" };
        if self.are_bits {
            format!("{relation} {}", count(limit, "chosen cell"))
        } else {
            format!("a sum of {relation} {}", number(limit))
        }
    }

    /// Whether the blocks can all be drawn in one picture.
    fn is_drawn(&self) -> bool {
        let name = |part: &Part<'_>| {
            part.patch.as_ref().filter(|patch| patch.array.is_grid()).map(|patch| patch.array.name.clone())
        };
        self.are_disjoint
            && self.is_plain()
            && self.parts.iter().all(|part| name(part).is_some() && name(part) == name(&self.parts[0]))
    }

    /// "16 2x2 squares and 8 pairs".
    fn kinds(&self, parts: &[&Part<'_>]) -> String {
        let mut tally: BTreeMap<(usize, String), usize> = BTreeMap::new();
        for part in parts {
            let noun = part
                .patch
                .as_ref()
                .and_then(Patch::noun)
                .filter(|noun| noun != "diagonal" || part.cells.len() > 2);
            let noun = noun.unwrap_or_else(|| {
                ["single cell", "pair"].get(part.cells.len() - 1).unwrap_or(&"larger set").to_string()
            });
            *tally
                .entry((if noun == "larger set" || noun == "diagonal" { 3 } else { part.cells.len() }, noun))
                .or_default() += 1;
        }
        if tally.len() > 4 {
            return count(parts.len(), "block");
        }
        list(tally.into_iter().rev().map(|((_, noun), copies)| count(copies, &noun)), "and")
    }

    /// The conditions that have two cells of some block.
    fn conditions(&self, parts: &[&Part<'_>]) -> String {
        let mut owners: BTreeMap<u32, Vec<usize>> = BTreeMap::new();
        parts.iter().enumerate().for_each(|(at, part)| {
            part.cells.iter().for_each(|&cell| owners.entry(cell).or_default().push(at))
        });
        let is_within = |terms: &[(u32, i64)]| {
            let first = terms.iter().find_map(|term| owners.get(&term.0)).map_or(&[][..], Vec::as_slice);
            first.iter().any(|&at| {
                terms.iter().filter(|term| parts[at].cells.binary_search(&term.0).is_ok()).count()
                    >= terms.len().min(2)
            })
        };
        self.told.names.conditions(
            (0..)
                .zip(&self.told.facts.model.rules)
                .filter(|(_, rule)| is_within(&rule.terms))
                .map(|(rule, _)| rule),
        )
    }

    /// A step for the blocks of each reason and limit.
    fn limits(&self) -> Vec<String> {
        let mut groups: BTreeMap<(u8, i128), Vec<&Part<'_>>> = BTreeMap::new();
        for part in &self.parts {
            let is_pair = self.is_most && self.are_bits && part.limit == 1;
            let kind = match self.told.lemma(part.fact).map(|lemma| &lemma.reason) {
                None if is_pair => 1,
                None => 0,
                Some(Why::Exclusive) => 1,
                Some(Why::Cases(_)) => 2,
                Some(Why::Different) => 3,
                Some(Why::Otherwise(_)) => 4,
            };
            groups.entry((kind, part.limit)).or_default().push(part);
        }
        let step = |(&(kind, limit), parts): (&(u8, i128), &Vec<&Part<'_>>)| {
            let each = match parts.len() {
                _ if groups.len() == 1 => "each block".to_owned(),
                1 => self.told.names.cells(&parts[0].cells),
                _ => format!("each of the {}", self.kinds(parts)),
            };
            let holding = self.holding(limit);
            match kind {
                0 => format!(
                    "By {}, there must be {holding} in {each}.",
                    self.told.names.conditions(parts.iter().map(|part| part.fact))
                ),
                1 => format!(
                    "By {}, no two cells of {} can both be chosen. So it has {holding}.",
                    self.conditions(parts),
                    each.replace("each block", "one block")
                ),
                2 => format!(
                    "Try every way to fill {each} by itself. To keep to {}, it must have {holding}.",
                    self.conditions(parts)
                ),
                3 => format!("The numbers in {each} are all different, so it has {holding}."),
                _ => self.otherwise(parts[0], &each),
            }
        };
        groups.iter().map(step).collect()
    }

    /// Why a line cannot be empty, told of the first.
    fn otherwise(&self, part: &Part<'_>, each: &str) -> String {
        let (told, names) = (self.told, self.told.names);
        let Some(Why::Otherwise(weights)) = told.lemma(part.fact).map(|lemma| &lemma.reason) else {
            return String::new();
        };
        let rules: Vec<u32> =
            weights.iter().map(|term| term.0).filter(|&fact| fact < told.facts.claim()).collect();
        let outside = |&rule: &u32| {
            Vec::from_iter(
                told.facts.model.rules[rule as usize]
                    .terms
                    .iter()
                    .map(|term| term.0)
                    .filter(|cell| !part.cells.contains(cell)),
            )
        };
        let rests: Vec<Vec<u32>> = rules.iter().map(outside).collect();
        let is_plain = BTreeSet::from_iter(rests.iter().flatten()).len()
            == rests.iter().map(Vec::len).sum::<usize>()
            && BTreeSet::from_iter(
                weights.iter().filter(|term| term.0 <= told.facts.claim()).map(|term| term.1),
            )
            .len()
                == 1;
        let then = if is_plain {
            format!(
                "asks for something in each of {} outside it, no two of which share a cell",
                count(rules.len(), "set")
            )
        } else {
            format!(
                "gives, when {} of its cases are added up with weights, a count of the other cells",
                rules.len()
            )
        };
        let limit = told.claim.low.map(|low| number(1 - i128::from(low))).unwrap_or_default();
        format!(
            "Suppose that one of them, say {}, is empty. Then {} {then}; and that makes {} at least {limit}. Otherwise there is {} in {each}.",
            names.cells(&part.cells),
            names.conditions(rules),
            names.value(),
            self.holding(part.limit)
        )
    }

    /// The step that says which the blocks are.
    fn choice(&self) -> String {
        let (names, parts) = (self.told.names, Vec::from_iter(&self.parts));
        if let Some((places, kind)) = &self.anchors {
            let weights = if self.is_plain() { "" } else { ", each with the weight that is written on it" };
            return format!(
                "Take the {} in the picture{weights}. For each, its block is {kind}.",
                count(places.len(), "ringed cell")
            );
        }
        let whole = self.parts[0].patch.as_ref().map_or(0, |patch| patch.array.cells().count());
        let covered = self.parts.iter().map(|part| part.cells.len()).sum::<usize>() + self.singles.len();
        let singles = if self.singles.is_empty() {
            String::new()
        } else {
            format!(", with {} left over", count(self.singles.len(), "cell"))
        };
        match (self.is_drawn(), self.kinds(&parts)) {
            (true, kinds) if covered == whole => {
                let name = locate(names.system, self.parts[0].cells[0]).map_or("", |(array, ..)| &array.name);
                format!("Cut the grid {name} into blocks as in the picture: {kinds}{singles}.")
            }
            (true, kinds) => format!("Take the blocks in the picture: {kinds}."),
            (false, kinds) if self.is_plain() => format!("Take the blocks that are listed below: {kinds}."),
            (false, kinds) => {
                format!("Take the blocks that are listed below, each with its weight: {kinds}.")
            }
        }
    }

    /// The steps that say how often a cell is counted, and add up.
    fn total(&self) -> [String; 2] {
        let (times, missing) = (self.times, self.singles.iter().map(|single| single.1).sum::<i128>());
        let covering = match (self.is_most, self.is_plain(), times) {
            (false, true, 1) => "No cell is in two of the blocks.".to_owned(),
            (false, true, _) => format!("No cell is in more than {times} of the blocks."),
            (false, false, _) => format!(
                "For each cell, the weights of the blocks that have it add up to at most {}.",
                number(times)
            ),
            (true, true, 1) if missing == 0 => "Every cell is in a block.".to_owned(),
            (true, true, 1) => format!(
                "Only {} in no block.",
                if missing == 1 { "1 cell is".to_owned() } else { format!("{missing} cells are") }
            ),
            (true, is_plain, _) => {
                let rule = if is_plain {
                    format!("Every cell is in at least {times} of the blocks")
                } else {
                    format!(
                        "For each cell, the weights of the blocks that have it add up to at least {}",
                        number(times)
                    )
                };
                if missing == 0 {
                    rule + "."
                } else {
                    format!(
                        "{rule}; but for {}, where {missing} in all is missing.",
                        count(self.singles.len(), "cell")
                    )
                }
            }
        };
        let mut weights: BTreeMap<i128, i128> = BTreeMap::new();
        self.parts.iter().for_each(|part| *weights.entry(part.limit).or_default() += part.weight);
        let total = weights.iter().map(|(limit, weight)| limit * weight).sum::<i128>() + missing;
        let terms = weights.iter().rev().map(|(&limit, weight)| {
            if limit == 1 { number(weight) } else { format!("{} x {}", number(weight), number(limit)) }
        });
        let terms = Vec::from_iter(terms.chain((missing > 0).then(|| number(missing)))).join(" + ");
        let sum = if terms == number(total) { terms } else { format!("{terms} = {}", number(total)) };
        let (relation, value) = (if self.is_most { "at most" } else { "at least" }, self.told.names.value());
        let rounded = if self.is_most { total.div_euclid(times) } else { -(-total).div_euclid(times) };
        let last = match times {
            1 => format!("So {value} is {relation} {sum}."),
            _ => format!(
                "So {} times {} is {relation} {sum}, and {value} is {relation} {}.",
                number(times),
                crate::moves::names::bracketed(&value),
                number(rounded)
            ),
        };
        [covering, last]
    }

    fn figure(&self, medium: Medium) -> Scene {
        let Some(array) = self.parts[0].patch.as_ref().map(|patch| patch.array) else {
            return Scene::default();
        };
        let places = self.anchors.iter().flat_map(|(places, _)| places);
        let ringed: BTreeMap<u32, usize> =
            places.filter_map(|&(row, column)| array.at(row, column)).zip(0..).collect();
        if !self.is_drawn() {
            let weight =
                |at: usize| if self.is_plain() { " ".to_owned() } else { self.parts[at].weight.to_string() };
            let square = |cell| {
                ringed
                    .get(&cell)
                    .map_or_else(Square::default, |&at| Square::new(Tone::Light, weight(at)).ringed(true))
            };
            return if ringed.is_empty() {
                Scene::default()
            } else {
                panel(Scene::default(), "Ringed cells", array, medium, square)
            };
        }
        let label = |at: usize| {
            if self.parts.len() <= 26 {
                char::from(b'a' + at as u8).to_string()
            } else {
                (at + 1).to_string()
            }
        };
        let owners = self
            .parts
            .iter()
            .enumerate()
            .flat_map(|(at, part)| part.cells.iter().map(move |&cell| (cell, at)));
        let (owners, are_outlined) = (BTreeMap::from_iter(owners), self.are_outlined());
        let square = |cell: u32| match owners.get(&cell) {
            Some(&at) if are_outlined => Square::toned(Tone::Tint((at % 7) as u8)).in_group(at as u32),
            Some(&at) => Square::new(Tone::Tint((at % 8) as u8), label(at)),
            None if are_outlined && self.is_most => {
                Square::toned(Tone::Light).in_group(self.parts.len() as u32 + cell)
            }
            None if are_outlined => Square::toned(Tone::Muted),
            None => Square::default(),
        };
        let title = if are_outlined { "Blocks" } else { "Blocks, each with its own label" };
        panel(Scene::default(), title, array, medium, |cell| square(cell).ringed(ringed.contains_key(&cell)))
    }

    /// Whether the blocks are rectangles, which need no labels.
    fn are_outlined(&self) -> bool {
        self.anchors.is_none()
            && self.parts.iter().all(|part| part.patch.as_ref().and_then(Patch::rectangle).is_some())
    }

    fn reason(self, medium: Medium) -> Option<Reason> {
        let names = self.told.names;
        let chosen = self.are_bits.then(|| {
            format!("Call a cell chosen if it holds 1, so that {} counts the chosen cells.", names.value())
        });
        let steps = chosen.into_iter().chain([self.choice()]).chain(self.limits()).chain(self.total());
        let mut blocks = vec![Block::Steps(steps.collect())];
        if !self.is_drawn() && self.anchors.is_none() {
            let each = self.parts.iter().take(MOST_LISTED).map(|part| {
                let weight = if self.is_plain() {
                    String::new()
                } else {
                    format!(", with weight {}", number(part.weight))
                };
                names.cells(&part.cells) + &weight
            });
            let rest = self
                .parts
                .len()
                .checked_sub(MOST_LISTED + 1)
                .map(|more| format!("and {} more, in the certificate", more + 1));
            blocks.extend([
                Block::Paragraph("The blocks:".to_owned()),
                Block::List(each.chain(rest).collect()),
            ]);
        }
        let second = match (self.is_most, self.times) {
            (true, 1) => {
                "For the bound, cut the cells into blocks that can each hold only so much.".to_owned()
            }
            (false, 1) => {
                "For the bound, find blocks that each need something, and that share no cell.".to_owned()
            }
            _ => "For the bound, count over blocks that overlap, so that a cell is counted several times."
                .to_owned(),
        };
        let third = match &self.anchors {
            Some(_) => "Use the condition at the ringed cells.".to_owned(),
            None => format!("One of the blocks is {}.", names.cells(&self.parts.first()?.cells)),
        };
        Some(Reason {
            blocks,
            hints: [second, third],
            checked: "the count of the blocks",
            figure: self.figure(medium),
        })
    }
}
