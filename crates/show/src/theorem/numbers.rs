//! The theorems in one number: wreaths, and the blackboard game.

use impasse_check::theorem::CITED_FROM;
use impasse_puzzle::theorem::{Instance, Proof};
use impasse_puzzle::{Verdict, wreath};
use impasse_read::wreath::Names;

use crate::words::{count, list, number, some_of};
use crate::wreath::{picture, refuted};
use crate::{Block, Medium, Scene};

pub(super) fn wreath_claims(n: &str) -> [String; 2] {
    ["can", "cannot"].map(|can| {
        format!(
            "a wreath of {n} vertices {can} have three colours equally often and no triangle in all three"
        )
    })
}

pub(super) fn wreath_question(n: &str) -> String {
    format!(
        "A wreath has {n} vertices, and an edge between each two. For which {n} can it have three colours, each on a third of the edges, and no triangle in three colours?"
    )
}

pub(super) fn bare_wreath(medium: Medium) -> Scene {
    picture::blank(&wreath::Puzzle::contest(6), medium).unwrap_or_default()
}

pub(super) fn game_claims(n: &str) -> [String; 2] {
    ["first", "second"].map(|player| format!("the {player} player wins the blackboard game on 1 to {n}"))
}

pub(super) fn game_question(n: &str) -> String {
    format!(
        "The first player picks an even number from 1 to {n}. Then each in turn multiplies or divides the last number by a prime, stays within 1 to {n}, \
         and repeats no number. Whoever cannot move loses. For which {n} does the first player win?"
    )
}

fn values<P>(instances: &[Instance<P>]) -> impl Iterator<Item = u32> {
    instances.iter().map(|instance| instance.n)
}

pub(super) fn blocks(n: &str, proof: &Proof, verdict: Verdict) -> Vec<Block> {
    match proof {
        Proof::Divisibility => vec![Block::Paragraph(format!(
            "There are {n}({n} - 1)/2 edges. Neither {n} nor {n} - 1 is a multiple of 3, so the edges cannot be shared equally among three colours."
        ))],
        Proof::Wreaths { instances } => {
            let reason = |Instance { n: vertices, proof }: &Instance<wreath::Proof>| match proof {
                wreath::Proof::Colouring { .. } => {
                    format!("With {}, the certificate has a colouring.", count(vertices, "vertex"))
                }
                proof => format!(
                    "With {}, {}.",
                    count(vertices, "vertex"),
                    refuted::reason(&wreath::Puzzle::contest((*vertices).into()), proof)
                        .trim_end_matches('.')
                ),
            };
            vec![
                Block::Paragraph("These are tried one by one.".to_owned()),
                Block::List(instances.iter().map(reason).collect()),
            ]
        }
        Proof::Extension { bases, colours } => {
            let (names, step) = (Names::of(3), colours.len());
            let own =
                (0..).zip(colours).filter(|&(_, &colour)| colour == 0).map(|(place, _): (usize, _)| place);
            let steps = vec![
                format!(
                    "Take any good wreath of {n} vertices, and add {step} more, one at a time. Join each to all the vertices before it in one colour: {}.",
                    some_of(colours.iter().map(|&colour| names.name(colour)), 24)
                ),
                "In a triangle with a new vertex, the two edges at its newest vertex have one colour. So it does not have all three.".to_owned(),
                format!(
                    "The new vertices bring {n}, {n} + 1, ..., {n} + {} edges. Each colour gets {}{n} + {} of them, so the counts stay equal.",
                    step - 1,
                    step / 3,
                    own.sum::<usize>()
                ),
            ];
            let opening = format!(
                "The picture has good wreaths for {n} = {}. Every other {n} of this case is one of those plus a multiple of {step}.",
                list(values(bases), "and")
            );
            vec![Block::Paragraph(opening), Block::Steps(steps)]
        }
        Proof::Games { instances } => vec![Block::Paragraph(format!(
            "For each of these {} the {verdict} player has a pairing: the numbers that the other player can reach are paired off, one move apart, and each is answered by its partner. \
             `impasse check --at {n}={} --explain` prints one.",
            count(instances.len(), "value"),
            values(instances).last().unwrap_or(1)
        ))],
        Proof::ThreePrimes { primes, .. } => {
            let steps = vec![
                format!("The numbers 2p, 3p, 2q, 3q, 2r and 3r are at most {n} and above {n}/2. So only a prime factor can follow one of them."),
                "The first player opens with 2p, and then answers p with 3p, 3 with 3q, q with 2q, 2 with 2r, and r with 3r.".to_owned(),
                "So the second player can only ever play p, q, r, 2 or 3, and each of those has its own answer.".to_owned(),
            ];
            vec![
                Block::Paragraph(format!(
                    "The first player wins with three primes p, q and r that are above {n}/4 and at most {n}/3."
                )),
                Block::Steps(steps),
                Block::Paragraph(format!(
                    "There always are three. Below {}, a chain of {} shows it: {}. From there on it follows from Schoenfeld's theorem (1976) that for x at least 2,010,760 \
                     there is a prime between x and x + x/16,597. That theorem is cited, and not checked.",
                    number(CITED_FROM),
                    count(primes.len(), "prime"),
                    some_of(primes, 8)
                )),
            ]
        }
        _ => Vec::new(),
    }
}

pub(super) fn figure(mut scene: Scene, proof: &Proof, medium: Medium) -> Scene {
    let Proof::Extension { bases, .. } = proof else { return scene };
    for Instance { n, proof } in bases.iter().filter(|base| base.n > 1).take(6) {
        let wreath::Proof::Colouring { rows, .. } = proof else { continue };
        let Some(mut drawn) = picture::coloured(&wreath::Puzzle::contest((*n).into()), rows, None, medium)
        else {
            continue;
        };
        scene.panels.extend(
            drawn.panels.pop().map(|table| crate::scene::Panel { title: count(n, "vertex"), ..table }),
        );
        scene.legend = drawn.legend;
    }
    for key in &mut scene.legend {
        key.meaning =
            format!("a {} edge, from row to column", key.meaning.split(':').next().unwrap_or_default());
    }
    scene
}

pub(super) fn hints(proof: &Proof) -> [String; 3] {
    match proof {
        Proof::Divisibility => ["Count the edges.", "", ""].map(String::from),
        Proof::Extension { bases, colours } => [
            "Look for a way to add vertices to a good wreath.".to_owned(),
            format!("Add {} at a time, each with all its edges in one colour.", colours.len()),
            format!("Start from {} vertices.", list(values(bases), "and")),
        ],
        Proof::ThreePrimes { .. } => [
            "Look for numbers that very few can follow.",
            "Use products of two primes that are too large to be doubled.",
            "Take three primes whose triples are in the game and whose quadruples are not.",
        ]
        .map(String::from),
        _ => ["Small values need to be tried one by one.", "", ""].map(String::from),
    }
}
