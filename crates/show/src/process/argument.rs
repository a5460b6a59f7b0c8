//! The argument of each kind of proof: what holds and why, what that leaves, and the plays.

use impasse_check::process::{asks_fewest_moves, hold, read};
use impasse_puzzle::moves::process::{Fact, Play, Proof, Relation};
use impasse_puzzle::moves::{Aim, Exact, Puzzle, System};

use super::conclusion::conclusion;
use super::spelling::{self, clause, exact, is_condition};
use super::{plays, working};
use crate::invariance::{BY_EXHAUSTION, reach_only};
use crate::moves::names::clipped;
use crate::words::{capital, count, some_of};
use crate::{Argument, Block};

/// The most plays that are told.
const MOST_PLAYS: usize = 5;

/// What the plays of a proof come to, as a clause.
fn answer(system: &System, proof: &Proof) -> String {
    let values: Vec<Exact> = proof.plays().iter().filter_map(|play| play.value.clone()).collect();
    let is_partial = matches!(proof, Proof::Plays { .. });
    let Some(sought) = &system.sought else {
        let goal = clipped(&system.goal_text, 100);
        let from = if system.open.is_empty() { "" } else { ", from any start" };
        return match (proof, proof.plays().first()) {
            (Proof::Cycle { .. } | Proof::Endless { .. }, _) => "the moves can go on for ever".to_owned(),
            _ if system.is_forever => format!("the moves must come to an end{from}"),
            (_, Some(play)) if play.moves.is_empty() => format!("the start can be a goal already, {goal}"),
            (_, Some(play)) => format!("the goal, {goal}, is reached in {}", count(play.moves.len(), "move")),
            (_, None) => format!("no sequence of moves reaches the goal, {goal}{from}"),
        };
    };
    let ((value, when), all) = (super::sought(system, &sought.text), plays::values(&values));
    match (sought.aim, values.len(), is_partial) {
        (_, 0, _) if system.goal_text.is_empty() => format!("{value} never has a value"),
        (_, 0, _) => {
            format!("play never comes to a position{}", super::when(system).replacen("when", "where", 1))
        }
        (_, _, true) => format!("{value} can be {all}{when}"),
        (Aim::Every, 1, _) => format!("{value} is always {all}{when}"),
        (Aim::Every, ..) => format!("{value} can be {all}{when}, and nothing else"),
        (Aim::Most, ..) => format!("{value} can be {all}{when}, and no more"),
        (Aim::Least, ..) if super::fewest::is_asked(system) => {
            let goal = clipped(&system.goal_text, 100);
            format!("the goal, {goal}, is reached in {}, and no fewer", count(&values[0], "move"))
        }
        (Aim::Least, ..) => format!("{value} can be {all}{when}, and no less"),
    }
}

/// A step for each fact: that it holds `from` some point, and why the moves keep it.
pub(super) fn facts_steps(system: &System, facts: &[Fact], from: &str) -> Vec<String> {
    // What is true of every number is used by the rest, so it comes first.
    let (conditions, quantities): (Vec<&Fact>, Vec<&Fact>) =
        facts.iter().partition(|fact| is_condition(fact));
    let step = |fact: &Fact| {
        format!("{from}, {}, and that stays true. {}", clause(system, fact), working::keeps(system, fact))
    };
    conditions.into_iter().chain(quantities).take(12).map(step).collect()
}

pub(super) fn definitions<'a>(system: &System, facts: impl IntoIterator<Item = &'a Fact>) -> Option<Block> {
    spelling::definitions(
        system,
        facts.into_iter().filter(|fact| !is_condition(fact)).map(|fact| fact.quantity.as_str()),
    )
    .map(Block::Paragraph)
}

pub(super) fn by_facts(puzzle: &Puzzle, proof: &Proof, cases: &[Vec<Fact>]) -> Vec<Block> {
    if let Some(blocks) = super::fewest::by_rate(puzzle, proof) {
        return blocks;
    }
    let (system, start) = (puzzle.system(), puzzle.exact_start());
    let mut blocks = Vec::from_iter(definitions(system, cases.iter().flatten()));
    let is_from_start = |facts: &[Fact]| {
        !system.open.is_empty()
            || read(system, facts).is_ok_and(|facts| hold(system, &facts, &start) == Ok(true))
    };
    match cases {
        [facts] if facts.is_empty() => blocks
            .push(Block::Paragraph("That follows from what is asked, whatever the moves are.".to_owned())),
        [facts] => {
            let from = if is_from_start(facts) { "At the start" } else { "After the first move" };
            blocks.push(Block::Steps(
                [facts_steps(system, facts, from), vec![conclusion(system, proof.plays(), facts)]].concat(),
            ));
        }
        _ => {
            blocks.push(Block::Paragraph(
                "Look at the first move. Whichever it is, one of these is true after it:".to_owned(),
            ));
            blocks.push(Block::List(
                cases
                    .iter()
                    .map(|facts| capital(&some_of(facts.iter().map(|fact| clause(system, fact)), 6)) + ".")
                    .collect(),
            ));
            let first = cases.first().map_or(&[][..], Vec::as_slice);
            let mut steps = facts_steps(system, first, "In the first case");
            steps.push("The other cases stay true in the same way.".to_owned());
            steps.push(format!("Take the first case again. {}", conclusion(system, proof.plays(), first)));
            steps.push("The other cases end in the same way.".to_owned());
            blocks.push(Block::Steps(steps));
        }
    }
    blocks
}

/// The steps that show that play ends.
pub(super) fn ranks_steps(system: &System, facts: &[Fact], ranks: &[Fact]) -> Vec<String> {
    let mut steps = facts_steps(system, facts, "At the start");
    let way = |rank: &Fact| if rank.is == Relation::AtMost { "raises" } else { "lowers" };
    let bound = |rank: &Fact| {
        let unchanged = if rank.value.parse::<Exact>().is_ok() { "" } else { ", which no move changes" };
        format!("{}{unchanged}", spelling::predicate(system, rank).replacen("is at", "is always at", 1))
    };
    if let [rank] = ranks {
        let name = spelling::quantity(system, &rank.quantity);
        steps.push(
            format!(
                "Every move {} {name} by at least 1. {}",
                way(rank),
                working::moves_rank(system, rank, &[])
            )
            .trim()
            .to_owned(),
        );
        steps.push(format!("But it {}. So there can be only finitely many moves.", bound(rank)));
        return steps;
    }
    for (place, rank) in ranks.iter().enumerate().take(8) {
        let name = spelling::quantity(system, &rank.quantity);
        let which =
            if place == 0 { "A move" } else { "A move that leaves the earlier quantities as they are" };
        let or_not = if place + 1 < ranks.len() { " or leaves it as it is" } else { "" };
        let working =
            if place < 2 { working::moves_rank(system, rank, &ranks[..place]) } else { String::new() };
        steps.push(
            format!("{which} {} {name}{or_not}. It {}. {working}", way(rank), bound(rank)).trim().to_owned(),
        );
    }
    steps.push("So the first quantity changes only finitely often; after that, so does the next; and the last changes with every move that is left.".to_owned());
    steps
}

/// "So there are at most 7 moves.", where one rank starts from a known value.
fn longest(puzzle: &Puzzle, ranks: &[Fact]) -> Option<String> {
    let (system, [rank]) = (puzzle.system(), ranks) else { return None };
    if !system.open.is_empty() {
        return None;
    }
    let (rank, start) = (rank.read(system).ok()?, puzzle.exact_start());
    let (value, bound) = (rank.quantity.at(system, &start).ok()??, rank.value.at(system, &start).ok()??);
    Some(format!(
        "It starts at {}, so there are at most {}.",
        exact(&value),
        count((&value - &bound).abs().floor(), "move")
    ))
}

pub(super) fn by_exhaustion(system: &System, proof: &Proof, positions: usize) -> Block {
    let reach = reach_only(positions);
    Block::Paragraph(match proof.plays().first() {
        Some(best) if asks_fewest_moves(system) => {
            format!(
                "{BY_EXHAUSTION} Fewer than {} {reach}, and none of them is a goal.",
                count(best.moves.len(), "move")
            )
        }
        _ if system.is_forever => {
            format!("{BY_EXHAUSTION} The moves {reach}, and no play comes back to one of them.")
        }
        _ => format!("{BY_EXHAUSTION} The moves {reach}, and the answer is read off them."),
    })
}

fn examples(puzzle: &Puzzle, plays: &[Play]) -> Vec<Block> {
    match plays {
        [] => Vec::new(),
        [only] => vec![Block::Paragraph(format!("It can be done. {}", plays::told(puzzle, only)))],
        _ => {
            let told = plays.iter().take(MOST_PLAYS).map(|play| {
                format!(
                    "{}. {}",
                    play.value.as_ref().map(exact).unwrap_or_default(),
                    plays::told(puzzle, play)
                )
            });
            let rest = (plays.len() > MOST_PLAYS).then(|| {
                format!("And {}, which --json lists.", count(plays.len() - MOST_PLAYS, "more play"))
            });
            vec![
                Block::Paragraph("Each value occurs:".to_owned()),
                Block::List(told.map(|text| format!("For {text}")).chain(rest).collect()),
            ]
        }
    }
}

pub(crate) fn argument(puzzle: &Puzzle, proof: &Proof) -> Argument {
    let system = puzzle.system();
    let (mut blocks, checked) = match proof {
        Proof::Plays { .. } => (Vec::new(), "each play, replayed from its start"),
        Proof::Facts { cases, plays } if plays.is_empty() => {
            (by_facts(puzzle, proof, cases), "the start, every move in every position, and every goal")
        }
        Proof::Facts { cases, .. } => (
            by_facts(puzzle, proof, cases),
            "the start, every move in every position, every goal, and each play",
        ),
        Proof::Exhaustion { positions, .. } => {
            (vec![by_exhaustion(system, proof, *positions)], "every move from each of those positions")
        }
        Proof::Monovariant { facts, ranks } => {
            let mut steps = ranks_steps(system, facts, ranks);
            steps.extend(longest(puzzle, ranks));
            let blocks =
                definitions(system, facts.iter().chain(ranks)).into_iter().chain([Block::Steps(steps)]);
            (blocks.collect(), "the start, the bounds, and every move in every position")
        }
        Proof::Cycle { play, from } => {
            let first = Play { moves: play.moves[..*from].to_vec(), ..play.clone() };
            let reached = plays::positions(puzzle, &first)
                .last()
                .map(|state| spelling::position(system, &state))
                .unwrap_or_default();
            let opening =
                if *from == 0 { format!("Start from {reached}.") } else { plays::told(puzzle, &first) };
            let round = format!(
                "Then play {}. That gives {reached} again, so it can be repeated without end.",
                plays::in_order(system, &play.moves[*from..])
            );
            (vec![Block::Steps(vec![opening, round])], "the play, and that it comes back to that position")
        }
        Proof::Endless { play, facts, repeat } => {
            let clauses = some_of(facts.iter().map(|fact| clause(system, fact)), 8);
            let mut steps = Vec::from_iter(
                (!play.moves.is_empty() || !play.start.is_empty()).then(|| plays::told(puzzle, play)),
            );
            match (repeat.is_empty(), facts.is_empty()) {
                (true, _) => {
                    steps.extend(facts_steps(system, facts, "At the start"));
                    steps.push(format!("In every position{} some move is allowed, so play never has to stop.", if facts.is_empty() { "" } else { " of that kind" }));
                }
                (false, true) => steps.push(format!("This is allowed in every position, so it can be repeated without end: {}.", plays::in_order(system, repeat))),
                (false, false) => steps.push(format!(
                    "Now {clauses}. Wherever that is so, this is allowed, and leaves it so: {}. It can therefore be repeated without end.",
                    plays::in_order(system, repeat)
                )),
            }
            (
                definitions(system, facts).into_iter().chain([Block::Steps(steps)]).collect(),
                "the play, and the moves from every position that has those facts",
            )
        }
    };
    blocks.extend(examples(puzzle, proof.plays()));
    Argument {
        headline: answer(system, proof) + ".",
        blocks,
        computed: Vec::new(),
        checked: format!("{checked}."),
    }
}
