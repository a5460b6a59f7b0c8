//! Why no colouring exists, in words.

use impasse_puzzle::wreath::{Proof, Puzzle, State};

use super::{MOST_LISTED, headline};
use crate::words::{count, number, some_of};
use crate::{Argument, Block};

const GALLAI: &str = "This rests on Gallai's theorem: with no triangle in three colours, the vertices split into \
                      parts, with one colour between any two parts and at most two colours between parts in all.";

/// The most dead states that are written out.
const MOST_STATES: usize = 6;

/// The `largest` greatest counts, each beside what the inequality sets against it.
pub(super) fn rivals(puzzle: &Puzzle, largest: u64) -> Vec<(u64, u64)> {
    let mut counts = puzzle.wanted().unwrap_or_default();
    counts.sort_unstable_by(|a, b| b.cmp(a));
    counts.resize(largest as usize, 0);
    counts.into_iter().zip((1..puzzle.n).rev()).collect()
}

/// "5 + 4 = 9".
fn sum(terms: impl Iterator<Item = u64>) -> String {
    let terms: Vec<u64> = terms.collect();
    let total = number(terms.iter().copied().map(u128::from).sum::<u128>());
    match terms[..] {
        [] | [_] => total,
        [first, second, .., last] if terms.len() > 8 => {
            format!("{first} + {second} + ... + {last} = {total}")
        }
        _ => format!("{} = {total}", Vec::from_iter(terms.iter().map(u64::to_string)).join(" + ")),
    }
}

/// How the inequality fails.
fn shortfall(puzzle: &Puzzle, largest: u64) -> String {
    let rivals = rivals(puzzle, largest);
    let (have, need) = (sum(rivals.iter().map(|pair| pair.0)), sum(rivals.iter().map(|pair| pair.1)));
    match largest {
        1 => format!("the largest count is {have}, below {need}"),
        _ => format!("the {largest} largest counts make {have}, below {need}"),
    }
}

/// The number of colourings with the counts, of a puzzle of a few edges whose counts add up.
fn colourings(puzzle: &Puzzle) -> u64 {
    let factorial = |value: u64| (1..=value).product::<u64>();
    match puzzle.wanted() {
        Some(counts) if puzzle.total().is_none_or(|total| total == puzzle.edges().into()) => {
            factorial(puzzle.edges()) / counts.into_iter().map(factorial).product::<u64>()
        }
        _ => 0,
    }
}

/// The reason for a checked proof in a few words, for one line of a list.
pub fn reason(puzzle: &Puzzle, proof: &Proof) -> String {
    let edges = number(puzzle.edges());
    match proof {
        Proof::Colouring { .. } => "there is a colouring".to_owned(),
        Proof::Divisibility => format!("3 does not divide {edges}"),
        Proof::Sum => format!("the counts add up to {}, not {edges}", number(puzzle.total().unwrap_or(0))),
        Proof::Exhaustion => {
            format!("all {} have a triangle in three colours", count(colourings(puzzle), "colouring"))
        }
        Proof::Inequality { largest } => shortfall(puzzle, *largest),
        Proof::DeadStates { states } => format!("no split gets out of {}", count(states.len(), "dead state")),
    }
}

fn state_in_words(State { blocks, counts }: &State) -> String {
    let noun = if blocks.len() == 1 { "a block" } else { "blocks" };
    format!(
        "{noun} of {} vertices, with counts {}",
        some_of(blocks, MOST_LISTED),
        some_of(counts, MOST_LISTED)
    )
}

pub(super) fn argument(puzzle: &Puzzle, proof: &Proof) -> Argument {
    let (n, reason) = (puzzle.n, reason(puzzle, proof));
    let edges = format!(
        "There is an edge for each two vertices, {n} x {} / 2 = {} in all.",
        n - 1,
        number(puzzle.edges())
    );
    let paragraphs = |texts: &[&str]| texts.iter().map(|&text| Block::Paragraph(text.to_owned())).collect();
    let (blocks, checked): (Vec<Block>, String) = match proof {
        Proof::Inequality { .. } => (
            paragraphs(&[
                &format!(
                    "{GALLAI} It follows that one colour reaches every vertex, and so has at least n - 1 edges; and, \
                     going on inside the parts, that the j largest counts add up to at least (n - 1) + ... + (n - j)."
                ),
                &format!("Here n is {}, and {reason}.", number(n)),
            ]),
            "both sums; the inequality rests on Gallai's theorem.".to_owned(),
        ),
        Proof::DeadStates { states } => {
            let theorem = format!("{GALLAI} The same then holds inside each part.");
            let dead_end = "So any colouring can be built by splitting blocks of vertices, and taking the edges \
                            between the parts from the counts. A block of m vertices needs one count of at \
                            least m - 1, two that add up to (m - 1) + (m - 2), and so on. Here every split \
                            that the counts can pay for leaves too little for the blocks that remain";
            let mut blocks: Vec<Block> = paragraphs(&[&theorem]);
            if states.len() == 1 {
                blocks.push(Block::Paragraph(format!("{dead_end}.")));
            } else {
                let more = states.len().saturating_sub(MOST_STATES);
                let more = (more > 0).then(|| format!("and {} more", number(more)));
                blocks.extend([
                    Block::Paragraph(format!("{dead_end}, or leads to another of these dead states:")),
                    Block::List(states.iter().take(MOST_STATES).map(state_in_words).chain(more).collect()),
                ]);
            }
            (
                blocks,
                format!(
                    "every split of {}; this rests on Gallai's theorem.",
                    count(states.len(), "dead state")
                ),
            )
        }
        Proof::Exhaustion => (
            paragraphs(&[&format!(
                "{edges} That is few enough to try every way to meet the counts, and {reason}."
            )]),
            "every colouring of the edges.".to_owned(),
        ),
        Proof::Divisibility => (
            paragraphs(&[&format!("{edges} Three colours cannot share them equally, because {reason}.")]),
            "the number of edges, modulo 3.".to_owned(),
        ),
        Proof::Sum | Proof::Colouring { .. } => (
            paragraphs(&[&format!("{edges} Each gets one colour, but {reason}.")]),
            "the sum of the counts, against the number of edges.".to_owned(),
        ),
    };
    Argument { headline: headline(puzzle, "cannot"), blocks, computed: Vec::new(), checked }
}

pub(super) fn hints(puzzle: &Puzzle, proof: &Proof) -> [String; 3] {
    let counting = |last: &str| {
        [
            "Count before you colour.".to_owned(),
            "How many edges are there in all?".to_owned(),
            last.to_owned(),
        ]
    };
    let splitting =
        "Gallai's theorem splits the vertices into parts, with at most two colours between parts.".to_owned();
    match proof {
        Proof::Divisibility => counting("Look at that number modulo 3."),
        Proof::Sum | Proof::Colouring { .. } => counting("Add up the counts."),
        Proof::Exhaustion => [
            "This wreath is small enough to try cases.".to_owned(),
            "Start with the edges of one colour. How can they lie, up to symmetry?".to_owned(),
            "In each case, see what the triangles force on the other edges.".to_owned(),
        ],
        Proof::Inequality { largest } => [
            splitting,
            format!(
                "How few edges can the {} have?",
                match largest {
                    1 => "commonest colour".to_owned(),
                    _ => format!("{largest} commonest colours"),
                }
            ),
            format!("Compare with {}.", sum(rivals(puzzle, *largest).iter().map(|pair| pair.1))),
        ],
        Proof::DeadStates { .. } => [
            splitting,
            format!(
                "A colour between parts needs at least {} edges. Which splits can the counts pay for?",
                puzzle.n - 1
            ),
            "Go on inside the largest part, keeping track of the sizes of the blocks and the counts left."
                .to_owned(),
        ],
    }
}
