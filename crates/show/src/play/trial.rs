//! What is said of a user's guess at the losing positions, and of a game that may not end.

use impasse_puzzle::moves::{Player, State, System, Test};
use impasse_puzzle::play::is_misere;

use super::moves::listed;
use crate::Block;
use crate::attempt::Critique;
use crate::moves::names::{self, position};
use crate::words::count;

/// Why a guess is wrong of a position, given that it is right of those nearer the end.
pub fn wrong(system: &System, guess: &Test, state: &[i64]) -> Critique {
    let is_called_losing = |state: &[i64]| system.holds(guess, state) == Ok(true);
    let (moves, _) = listed(system, state, Player::First, 100_000);
    let (here, is_over) = (position(system, state), moves.is_empty());
    let cause = match (is_called_losing(state), moves.iter().find(|made| is_called_losing(&made.after))) {
        _ if is_over => format!(
            "There is no move there, so the player to move {}.",
            if is_misere(system) { "wins" } else { "loses" }
        ),
        (true, Some(made)) => format!(
            "But the player to move can {}, which leaves {}, and your formula calls that losing too. No move may lead from one losing position to another.",
            made.name(system),
            position(system, &made.after)
        ),
        _ => {
            let ends: Vec<String> = moves.iter().take(6).map(|made| position(system, &made.after)).collect();
            let more = if moves.len() > ends.len() { "; and so on" } else { "" };
            format!(
                "But every move from there leaves a position that the opponent wins: {}{more}.",
                ends.join("; ")
            )
        }
    };
    let called = if is_called_losing(state) { "losing" } else { "winning" };
    Critique {
        headline: format!("your formula is wrong at {here}."),
        blocks: vec![Block::Paragraph(format!(
            "It calls that position {called} for the player to move. {cause}"
        ))],
        scene: None,
    }
}

/// That a guess was neither proved nor refuted.
pub fn unproved(positions: usize) -> Critique {
    let text = format!(
        "It is right of the {} that could be worked out, but no proof was found for the rest.",
        count(positions, "small position")
    );
    Critique {
        headline: "your formula may be right, but it is not proved.".to_owned(),
        blocks: vec![Block::Paragraph(text)],
        scene: None,
    }
}

/// A phrase on a play in which neither side is shown to go wrong, if it comes round or is long.
pub fn endless(system: &System, play: &[State]) -> Option<String> {
    const SHOWN: usize = 8;
    let (last, earlier) = play.split_last()?;
    let named = |state: &State| names::clipped(&position(system, state), 60);
    let mut steps: Vec<String> = earlier.iter().take(SHOWN).map(named).collect();
    steps.extend((earlier.len() > SHOWN).then(|| "...".to_owned()));
    match earlier.contains(last) {
        true => Some(format!(
            "play can go on for ever: {} -> {}, and round again",
            steps.join(" -> "),
            named(last)
        )),
        false => (earlier.len() > SHOWN).then(|| {
            format!(
                "one play, {}, had no end in sight after {}",
                steps.join(" -> "),
                count(earlier.len(), "move")
            )
        }),
    }
}
