//! Words and pictures for games in the `.puzzle` language, and playing out their strategies.

mod heaps;
mod length;
mod losing;
mod moves;
mod picture;
mod rank;
mod reasoning;
mod strategy;
mod symmetry;
mod trial;
mod typed;

use impasse_puzzle::Finding;
use impasse_puzzle::moves::{Player, System};
use impasse_puzzle::play::{Proof, Puzzle, is_misere};

use crate::explanation::Explain;
use crate::moves::{names, rules};
use crate::words::{capital, count, number, parity};
use crate::{Argument, Block, Medium, Scene, Step};
pub use moves::{Move, listed};
pub(crate) use reasoning::Reasoning;
pub use strategy::Strategy;
pub use trial::{endless, unproved, wrong};
pub use typed::{read_move, read_moves};

/// "the first player".
pub fn player(player: Player) -> &'static str {
    match player {
        Player::First => "the first player",
        Player::Second => "the second player",
    }
}

/// What becomes of a player who cannot move, as a clause.
pub(crate) fn ending(system: &System) -> &'static str {
    if is_misere(system) { "a player who cannot move wins" } else { "a player who cannot move loses" }
}

/// The rules, as they were read.
pub fn rules(puzzle: &Puzzle) -> Vec<Block> {
    let (system, mut blocks) = (puzzle.system(), rules::read_back(puzzle.system()));
    let made = moves::replayed(system, puzzle.after());
    if let (Some(Block::List(items)), false) = (blocks.last_mut(), made.is_empty()) {
        let named: Vec<String> = made.iter().take(20).map(|made| made.name(system)).collect();
        let more = if made.len() > named.len() { "; and so on" } else { "" };
        items.push(format!(
            "Played so far: {}{more}. That leaves {}.",
            named.join("; "),
            names::position(system, puzzle.position())
        ));
    }
    blocks
}

/// A position: its picture, and its numbers unless the picture has them all.
fn drawn_and_said(system: &System, state: &[i64], medium: Medium) -> (Scene, Vec<Block>) {
    let scene = crate::moves::picture::position(Scene::default(), system, "", state, medium);
    let has_numbers = scene.panels.is_empty() || system.arrays.len() > system.layers().count().max(1);
    let said = has_numbers.then(|| Block::Paragraph(format!("Now: {}.", names::position(system, state))));
    (scene, Vec::from_iter(said))
}

/// A position, for a terminal.
pub fn position(system: &System, state: &[i64], ink: crate::render::Ink) -> String {
    let (scene, said) = drawn_and_said(system, state, Medium::Terminal);
    crate::render::picture(&scene, ink) + &crate::render::prose(&said)
}

/// A position, for a web page.
pub fn html_position(system: &System, state: &[i64]) -> String {
    let (scene, said) = drawn_and_said(system, state, Medium::Page);
    crate::render::html_figure(&scene, &names::position(system, state)) + &crate::render::html_blocks(&said)
}

/// What the winner is to do, in a sentence or two.
fn advice(puzzle: &Puzzle, strategy: &Strategy<'_>, reasoning: &Reasoning<'_>) -> String {
    let (system, state) = (puzzle.system(), puzzle.position());
    let has_move = !listed(system, state, puzzle.mover(), 1).0.is_empty();
    let rule = reasoning.rule();
    let first = if strategy.winner == puzzle.mover() { strategy.reply(state, None) } else { None };
    match first {
        _ if !has_move => format!("{} cannot move, and {}.", capital(player(puzzle.mover())), ending(system)),
        _ if reasoning.moves_left(&puzzle.game().start).is_some() => {
            "No choice matters: any moves will do.".to_owned()
        }
        Some(first) => format!("{}. Then {rule}.", capital(&first.name(system))),
        None => format!("{}.", capital(&rule)),
    }
}

/// Where the start stands in a proof about all positions.
fn conclusion(puzzle: &Puzzle, strategy: &Strategy<'_>, reasoning: &Reasoning<'_>) -> Vec<Block> {
    let (system, state, winner) = (puzzle.system(), puzzle.position(), player(strategy.winner));
    let here = if puzzle.after().is_empty() { "The start" } else { "The present position" };
    let is_won = strategy.winner == puzzle.mover();
    if let Some(left) = reasoning.moves_left(&puzzle.game().start).and_then(|left| left.0.as_number()) {
        let more = if puzzle.after().is_empty() { "move" } else { "more move" };
        let lasts = match strategy.proof {
            Proof::Length(length) if length.parity.is_some() => {
                format!("an {} number of {more}s", parity(left % 2 != 0))
            }
            _ => format!("exactly {}{}", count(left, more), reasoning.tally(state, left)),
        };
        let stuck = if left % 2 == 0 { puzzle.mover() } else { puzzle.mover().other() };
        return vec![Block::Paragraph(format!(
            "So every game lasts {lasts}. It is {} who is then left with no move, and {winner} wins.",
            player(stuck)
        ))];
    }
    if strategy.proof.is_losing(system, state).is_none() {
        return Vec::new();
    }
    let (is, so) = if is_won {
        ("is not losing", "can make it so at once, and")
    } else {
        ("is losing", "can restore that after each move, and")
    };
    let because = reasoning.reading(state).map(|reading| format!(" ({reading})")).unwrap_or_default();
    vec![Block::Paragraph(format!("{here} {is}{because}, so {winner} {so} wins."))]
}

impl Explain for Puzzle {
    fn question(&self) -> String {
        let (system, position) = (self.system(), names::position(self.system(), self.position()));
        let question = match (self.after().len(), system.story.is_empty()) {
            (0, false) if system.story.ends_with('?') && system.parameters.is_empty() => {
                return rules::story(system);
            }
            (0, false) if system.parameters.is_empty() => "Who wins?".to_owned(),
            (0, false) => format!("Who wins from {position}?"),
            (0, true) => {
                format!("Two players move in turn from {position}, and {}. Who wins?", ending(system))
            }
            (made, _) => format!(
                "Who wins after {}, with {} to move from {position}?",
                count(made, "move"),
                player(self.mover())
            ),
        };
        rules::after_story(system, &question)
    }

    fn story(&self) -> String {
        rules::story(self.system())
    }

    fn rules(&self) -> Vec<Block> {
        rules(self)
    }

    fn question_figure(&self, medium: Medium) -> Option<Scene> {
        let title = if self.after().is_empty() { "Start" } else { "Now" };
        Some(crate::moves::picture::position(Scene::default(), self.system(), title, self.position(), medium))
    }

    fn argument(&self, finding: &Finding<Self>) -> Argument {
        let (strategy, reasoning) =
            (Strategy::new(self, finding), Reasoning::new(self.system(), &finding.proof));
        let mut blocks = vec![Block::Paragraph(advice(self, &strategy, &reasoning))];
        blocks.extend(reasoning.blocks());
        blocks.extend(conclusion(self, &strategy, &reasoning));
        let openings = finding.computed.openings.as_ref().map(|openings| {
            let made = openings
                .iter()
                .take(20)
                .filter_map(|played| Move::of(self.system(), self.position(), played));
            let named: Vec<String> = made.map(|made| made.name(self.system())).collect();
            let more = if openings.len() > named.len() { "; and more, which --json lists" } else { "" };
            match openings.len() {
                0 if finding.unfinished.is_none() => format!("no move wins for {}.", player(self.mover())),
                0 => "no winning move could be listed.".to_owned(),
                1 => format!("1 move wins: {}.", named.concat()),
                several => format!("{} moves win: {}{more}.", number(several), named.join("; ")),
            }
        });
        Argument {
            headline: format!("{} wins.", player(strategy.winner)),
            blocks,
            computed: openings.into_iter().collect(),
            checked: reasoning.checked() + ".",
        }
    }

    fn figure(&self, finding: &Finding<Self>, medium: Medium) -> Option<Scene> {
        picture::figure(self, &Strategy::new(self, finding), medium).or_else(|| self.question_figure(medium))
    }

    fn hints(&self, finding: &Finding<Self>) -> [String; 3] {
        Reasoning::new(self.system(), &finding.proof).hints()
    }

    fn hint_figure(&self, finding: &Finding<Self>, medium: Medium) -> Option<Scene> {
        match finding.proof {
            Proof::Grundy { .. } => {
                Some(Reasoning::new(self.system(), &finding.proof).values(Scene::default()))
            }
            _ => self.question_figure(medium),
        }
    }

    fn steps(&self, finding: &Finding<Self>) -> Vec<Step> {
        const MOST_SQUARES: usize = 2_500;
        let (system, reasoning) = (self.system(), Reasoning::new(self.system(), &finding.proof));
        if self.position().len() > MOST_SQUARES {
            return Vec::new();
        }
        let step = |caption: String, state: &[i64]| Step {
            caption,
            invariant: reasoning.reading(state),
            scene: crate::moves::picture::position(Scene::default(), system, "", state, Medium::Page),
        };
        let play = Strategy::new(self, finding).sample(Step::MOST / 2);
        let later = play.iter().map(|(mover, made)| {
            step(format!("{}: {}", capital(player(*mover)), made.name(system)), &made.after)
        });
        [step("The start".to_owned(), self.position())].into_iter().chain(later).collect()
    }
}
