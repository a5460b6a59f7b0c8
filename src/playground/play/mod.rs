//! A game against the strategy of an answer.
//!
//! Where the answer gives the win to the opponent, the opponent does exactly what the answer prints. Otherwise it
//! solves each position afresh, and so takes the first chance that the user gives it.

mod typed;
mod walk;

use std::time::Duration;

use impasse_puzzle::Certificate;
use impasse_read::InputError;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::display;
use crate::{Answer, Options, Verdict};

/// How long the opponent thinks about a position that the answer does not cover.
const THINKING: Duration = Duration::from_secs(3);

/// The user's side and the moves of both, from the position that the question is about.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Game {
    /// Unless it is given, it is the side that is to move there.
    side: Option<Verdict>,
    moves: Vec<String>,
}

/// A game with the user to move, or over.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Table {
    side: Verdict,
    /// The moves up to the first that is not allowed, and the opponent's reply.
    moves: Vec<String>,
    /// Whether the last of them is the opponent's.
    has_replied: bool,
    /// Why a move was not allowed.
    refusal: Option<Value>,
    /// Who cannot move, and who has therefore won.
    end: Option<[Verdict; 2]>,
    /// Whether the opponent has a move and could not find it.
    is_stalled: bool,
    #[serde(flatten)]
    view: View,
}

/// What there is to see and to choose.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct View {
    legal: Vec<String>,
    /// Whether those are all the legal moves.
    is_whole: bool,
    /// In a small game on vertices, every vertex, with none for a hole of the board.
    places: Vec<Option<String>>,
    /// How many of them are in a row of a board.
    columns: Option<u32>,
    /// The vertices that have been visited.
    visited: Vec<String>,
    /// The position as HTML.
    position: Option<String>,
}

/// One kind of game, at some position.
trait Match {
    /// Whose turn it is.
    fn mover(&self) -> Verdict;

    /// Plays a move as it was typed, and gives its own name.
    fn make(&mut self, typed: &str) -> Result<String, InputError>;

    /// The move that the answer prints for this position.
    fn printed_reply(&self) -> Option<String>;

    /// A winning move if one is found, and else any.
    fn own_reply(&self, options: &Options) -> Option<String>;

    fn view(&self, options: &Options) -> View;

    fn stuck_player_wins(&self) -> bool;
}

pub(super) fn table(answer: &Answer, game: &Game, options: &Options) -> Option<Table> {
    let options = options.clone().time_limit(THINKING);
    let mut played: Box<dyn Match> = match answer.certificate() {
        Certificate::Game(claim) => Box::new(walk::Walk::new(claim)?),
        Certificate::Play(claim) => Box::new(typed::Typed::new(claim)),
        _ => return None,
    };
    let side = game.side.unwrap_or(played.mover());
    let (mut moves, mut refusal) = (Vec::new(), None);
    for typed in &game.moves {
        match played.make(typed) {
            Ok(name) => moves.push(name),
            Err(error) => {
                refusal = Some(display::details(&error.into()));
                break;
            }
        }
    }
    if played.mover() != side {
        let printed = if answer.verdict() == played.mover() { played.printed_reply() } else { None };
        let reply = printed.or_else(|| played.own_reply(&options));
        moves.extend(reply.and_then(|reply| played.make(&reply).ok()));
    }
    let (view, mover) = (played.view(&options), played.mover());
    let other = if mover == Verdict::First { Verdict::Second } else { Verdict::First };
    let is_over = view.is_whole && view.legal.is_empty();
    let end = is_over.then_some([mover, if played.stuck_player_wins() { mover } else { other }]);
    let (has_replied, is_stalled) = (mover == side && !moves.is_empty(), mover != side && !is_over);
    Some(Table { side, moves, has_replied, refusal, end, is_stalled, view })
}
