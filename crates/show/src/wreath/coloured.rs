//! A colouring in words, by its splits.

use std::ops::Range;

use impasse_puzzle::wreath::{Colour, Puzzle, Split, edges_among};
use impasse_read::wreath::Names;

use super::split::parts;
use super::{headline, picture};
use crate::words::{count, list, number, some_of};
use crate::{Argument, Block, Step};

/// The most splits, colours or terms of a sum that are written out.
const MOST_SHOWN: usize = 12;

fn is_star(split: &Split) -> bool {
    matches!((&split.parts[..], &split.colours[..]), ([1, _], [_]))
}

/// "3", or "3-7".
fn span(vertices: &Range<usize>) -> String {
    if vertices.len() == 1 {
        vertices.end.to_string()
    } else {
        format!("{}-{}", vertices.start + 1, vertices.end)
    }
}

fn vertices(part: &Range<usize>) -> String {
    format!("{} {}", if part.len() == 1 { "vertex" } else { "vertices" }, span(part))
}

/// What one split does.
fn instruction(split: &Split, names: Names) -> String {
    let parts = parts(split);
    let colours = list(split.colours.iter().map(|&colour| names.name(colour)), "or");
    let inside: u64 = split.parts.iter().map(|&size| edges_among(size.into())).sum();
    let edges = count(edges_among(split.parts.iter().copied().map(u64::from).sum()) - inside, "edge");
    match &parts[..] {
        [one, other] => format!("Join {} to {} in {colours} ({edges}).", vertices(one), vertices(other)),
        _ => format!(
            "Make the {} parts {}, and join each two wholly in {colours} ({edges}).",
            parts.len(),
            some_of(parts.iter().map(span), MOST_SHOWN)
        ),
    }
}

/// For each colour, the stars that add up to its count.
fn sums(puzzle: &Puzzle, splits: &[Split]) -> Vec<String> {
    let names = Names::of(puzzle.colours());
    let mut stars = vec![Vec::new(); puzzle.colours()];
    splits.iter().for_each(|split| stars[usize::from(split.colours[0])].push(u64::from(split.parts[1])));
    let line = |(colour, stars): (Colour, &Vec<u64>)| {
        let mut terms: Vec<String> = stars.iter().map(u64::to_string).collect();
        if terms.len() > MOST_SHOWN {
            terms.splice(4..terms.len() - 2, ["...".to_owned()]);
        }
        let sum = if terms.len() > 1 { terms.join(" + ") + " = " } else { String::new() };
        format!("{}: {sum}{}", names.name(colour), number(stars.iter().sum::<u64>()))
    };
    shortened((0..).zip(&stars).map(line), stars.len(), "colour")
}

fn shortened(lines: impl Iterator<Item = String>, all: usize, noun: &str) -> Vec<String> {
    let more =
        (all > MOST_SHOWN).then(|| format!("And so on for {} in all; --json gives each.", count(all, noun)));
    lines.take(MOST_SHOWN).chain(more).collect()
}

pub(super) fn argument(puzzle: &Puzzle, splits: Option<&[Split]>) -> Argument {
    let (n, names) = (puzzle.n, Names::of(puzzle.colours()));
    let edges = count(puzzle.edges(), "edge");
    let triangles = count(puzzle.edges() * n.saturating_sub(2) / 3, "triangle");
    let blocks = match splits {
        _ if n < 3 => vec![Block::Paragraph("With fewer than three vertices there is no triangle at all.".into())],
        None => vec![Block::Paragraph(format!(
            "The colouring meets the counts, and wherever three vertices are chosen ({triangles}), two of their \
             edges share a colour."
        ))],
        Some(splits) if splits.iter().all(is_star) => vec![
            Block::Paragraph(format!(
                "Give each vertex one colour for all its edges to later vertices. In any triangle, the two edges \
                 at its first vertex then share a colour. These stars have from {} edges down to 1, and they can \
                 be shared out to meet the counts:",
                number(n - 1)
            )),
            Block::List(sums(puzzle, splits)),
        ],
        Some(splits) => vec![
            Block::Paragraph("Split the vertices into parts, with one colour between any two, and then split each part:".into()),
            Block::Steps(shortened(splits.iter().map(|split| instruction(split, names)), splits.len(), "split")),
            Block::Paragraph(
                "Look at the first split that separates the corners of a triangle. If two of them stay together, \
                 their edges to the third share a colour. If none do, all three edges have the one or two colours \
                 of that split."
                    .into(),
            ),
        ],
    };
    let checked = match splits {
        Some(splits) => format!("the counts, and all {edges} against {}.", count(splits.len(), "split")),
        None => format!("the counts of all {edges}, and the colours of {triangles}."),
    };
    Argument { headline: headline(puzzle, "can"), blocks, computed: Vec::new(), checked }
}

pub(super) fn hints(puzzle: &Puzzle, splits: Option<&[Split]>) -> [String; 3] {
    let opening = "If a group of vertices is joined to the rest in one colour, what can a triangle across them look like?";
    let (second, third) = match splits {
        Some(splits @ [first, ..]) if splits.iter().all(is_star) => (
            format!("Take one vertex at a time, and share out the numbers from 1 to {}.", puzzle.n - 1),
            format!(
                "Try the sum for {}.",
                sums(puzzle, splits)[usize::from(first.colours[0]).min(MOST_SHOWN - 1)]
            ),
        ),
        Some(splits @ [first, ..]) => (
            if splits.iter().all(|split| split.parts.len() == 2) {
                "Split the vertices in two again and again, not always one vertex at a time.".to_owned()
            } else {
                "Try several groups at once, with two colours between them.".to_owned()
            },
            instruction(first, Names::of(puzzle.colours())),
        ),
        _ => (
            "Start from any colouring with the right counts.".to_owned(),
            "Swap the colours of two edges whenever that makes no more bad triangles.".to_owned(),
        ),
    };
    [opening.to_owned(), second, third]
}

/// A frame for each split, or with no splits for each vertex.
pub(super) fn steps(puzzle: &Puzzle, rows: &[Vec<Colour>], splits: Option<&[Split]>) -> Vec<Step> {
    if puzzle.n > picture::MOST_STEPPED {
        return Vec::new();
    }
    let (n, names) = (puzzle.n as usize, Names::of(puzzle.colours()));
    let stages: Vec<(String, Vec<Range<usize>>)> = match splits {
        Some(splits) => splits.iter().map(|split| (instruction(split, names), parts(split))).collect(),
        None => (1..n)
            .map(|next| {
                (format!("Colour the edges from vertex {next} to later ones."), vec![next - 1..next, next..n])
            })
            .collect(),
    };
    let mut shown = vec![vec![false; n]; n];
    let frame = |(caption, parts): (String, Vec<Range<usize>>)| {
        let end = parts.last().map_or(0, |part| part.end);
        parts.iter().for_each(|part| part.clone().for_each(|vertex| shown[vertex][part.end..end].fill(true)));
        let scene = picture::so_far(puzzle, rows, |one, other| shown[one][other]);
        Step { caption, invariant: None, scene }
    };
    stages.into_iter().map(frame).collect()
}
