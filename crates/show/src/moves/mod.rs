//! Words and pictures for the `moves` family.

mod contents;
mod field;
mod invariant;
pub(crate) mod names;
mod path;
mod pattern;
pub(crate) mod picture;
mod quantity;
pub(crate) mod rules;
mod shape;
mod trial;
mod working;

use impasse_puzzle::Finding;
use impasse_puzzle::moves::{Invariant, Outline, Proof, Puzzle, System};

use crate::explanation::Explain;
use crate::invariance;
use crate::process;
use crate::words::count;
use crate::{Argument, Block, Medium, Scene, Step};
use invariant::Reasoning;

pub use trial::{Trial, listing, trial};

/// The invariant that a proof's picture shows.
fn pictured(proof: &Proof) -> Option<&Invariant> {
    match proof {
        Proof::Invariant(invariant) | Proof::Backward(invariant) => Some(invariant),
        Proof::FirstMove { cases } if let [only] = cases.as_slice() => Some(only),
        _ => None,
    }
}

fn unreachable(system: &System) -> String {
    format!("no sequence of moves reaches the goal, {}.", names::clipped(&system.goal_text, 100))
}

impl Explain for Puzzle {
    fn question(&self) -> String {
        if self.system().is_plain() { rules::question(self.system()) } else { process::question(self) }
    }

    fn story(&self) -> String {
        rules::story(self.system())
    }

    fn rules(&self) -> Vec<Block> {
        process::read_back(self)
    }

    fn question_figure(&self, medium: Medium) -> Option<Scene> {
        if self.system().is_plain() {
            picture::question(self.system(), medium)
        } else {
            process::question_figure(self, medium)
        }
    }

    fn argument(&self, finding: &Finding<Self>) -> Argument {
        let system = self.system();
        let silent = Outline::default();
        let outline = finding.computed.derivation.as_ref().map_or(&silent, |derivation| &derivation.outline);
        let (blocks, checked) = match &finding.proof {
            Proof::Process(proof) => return process::argument(self, proof),
            Proof::Path { moves } => {
                return process::fewest::beside(
                    self,
                    moves,
                    &finding.computed,
                    path::argument(system, moves),
                );
            }
            Proof::Invariant(invariant) => (
                Reasoning::of(system, invariant).argument(
                    std::slice::from_ref(&system.start),
                    "at the start",
                    outline,
                ),
                "the start, every move in every position, and every goal.".to_owned(),
            ),
            Proof::Backward(invariant) => (
                Reasoning::of(system, invariant).backward(),
                "every goal, every move in every position, and the start.".to_owned(),
            ),
            Proof::FirstMove { cases } => (
                invariant::after_first_move(system, cases, outline),
                "each first move, every move in every position, and every goal.".to_owned(),
            ),
            Proof::ClosedSet { states, beyond } => (
                invariant::exhaustion(system, states, beyond),
                format!("every move from {}.", count(states.len(), "position")),
            ),
            Proof::Twist { pieces } => {
                (shape::twist(system, pieces), "the twist of every move, and of the goal.".to_owned())
            }
            Proof::Order { track, closed, empty } => (
                shape::order(system, track, *closed, *empty),
                "that every move is a step along the track, and both orders.".to_owned(),
            ),
            Proof::Series { ratio } => {
                (shape::series(system, *ratio), "every move, and the three weights, exactly.".to_owned())
            }
            Proof::Product { times, plus } => (
                contents::product(system, *times, *plus),
                "every move as an identity of polynomials, and the products, exactly.".to_owned(),
            ),
            Proof::Automaton(automaton) => (
                contents::automaton(system, automaton),
                "the start, every move in every word, and every goal.".to_owned(),
            ),
        };
        Argument { headline: unreachable(system), blocks, computed: Vec::new(), checked }
    }

    fn figure(&self, finding: &Finding<Self>, medium: Medium) -> Option<Scene> {
        let system = self.system();
        match &finding.proof {
            Proof::Process(proof) => process::figure(self, proof, medium),
            Proof::Path { moves } => path::figure(system, moves, medium),
            Proof::Order { track, .. } => picture::with_track(system, track, medium),
            Proof::Series { ratio } => picture::series(system, *ratio),
            Proof::Automaton(automaton) => Some(picture::automaton(system, automaton, medium)),
            proof => pictured(proof).map_or_else(
                || picture::question(system, medium),
                |invariant| Reasoning::of(system, invariant).figure(medium),
            ),
        }
    }

    fn hints(&self, finding: &Finding<Self>) -> [String; 3] {
        let system = self.system();
        match &finding.proof {
            Proof::Process(proof) => process::hints(system, proof),
            Proof::Path { moves } => path::hints(system, moves),
            Proof::Invariant(invariant) => Reasoning::of(system, invariant).hints(),
            Proof::Backward(invariant) => {
                let [_, second, third] = Reasoning::of(system, invariant).hints();
                [
                    "Work backwards: look for something true of every goal that no move can bring about."
                        .to_owned(),
                    second,
                    third,
                ]
            }
            Proof::FirstMove { cases } => {
                let [_, second, third] =
                    cases.first().map(|case| Reasoning::of(system, case).hints()).unwrap_or_default();
                [invariance::AFTER_A_MOVE.to_owned(), second, third]
            }
            Proof::ClosedSet { states, .. } => invariance::exhaustion_hints(states.len()),
            Proof::Twist { pieces } => [
                "Think of the tokens as stickers on rigid pieces.".to_owned(),
                format!("There are {} of {} stickers each.", count(pieces.len(), "piece"), pieces[0].len()),
                format!("Add up how far each piece is turned in its place, modulo {}.", pieces[0].len()),
            ],
            Proof::Order { track, closed, .. } => [
                "Join the cells between which a piece can move.".to_owned(),
                format!(
                    "They make a {} of {}.",
                    if *closed { "loop" } else { "line" },
                    count(track.len(), "cell")
                ),
                "Read the pieces in order along it.".to_owned(),
            ],
            Proof::Series { ratio } => [
                "Give the cells weights whose total over the whole board is finite.".to_owned(),
                format!("Each cell weighs {ratio} times as much as the next one in its row or its column."),
                shape::series_weights(self.system(), *ratio),
            ],
            Proof::Product { times, plus } => [
                "Look for something that no move changes, and that is not a sum.".to_owned(),
                "Try to factorise what a move puts in, perhaps after adding a number to it.".to_owned(),
                format!("Take the product of {}.", contents::factors(*times, *plus)),
            ],
            Proof::Automaton(automaton) => [
                "Counting the letters is not enough: their order matters.".to_owned(),
                format!("Let each letter move a counter among {}.", count(automaton.next.len(), "spot")),
                format!("Start the counter on spot 0: {}.", contents::letters(system, automaton)),
            ],
        }
    }

    fn hint_figure(&self, finding: &Finding<Self>, medium: Medium) -> Option<Scene> {
        match finding.proof {
            Proof::Path { .. } | Proof::Process(_) => self.question_figure(medium),
            _ => self.figure(finding, medium),
        }
    }

    fn steps(&self, finding: &Finding<Self>) -> Vec<Step> {
        let system = self.system();
        match &finding.proof {
            Proof::Process(proof) => process::steps(self, proof),
            Proof::Path { moves } => path::steps(system, moves, &|_| None),
            proof => {
                let reasoning = pictured(proof).map(|invariant| Reasoning::of(system, invariant));
                path::steps(system, &path::sample(system), &|state| {
                    let sums = reasoning.as_ref().map(|reasoning| reasoning.values_at(state));
                    sums.or_else(|| contents::value_at(system, proof, state))
                })
            }
        }
    }
}
