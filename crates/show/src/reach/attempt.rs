//! What is said of a user's own colouring of the board that a piece travels.

use std::collections::BTreeMap;

use impasse_puzzle::Cell;
use impasse_puzzle::reach::{Proof, Puzzle};

use super::{ends_key, piece_name, square, view};
use crate::attempt::{Critique, MOST_NAMED, Painting};
use crate::scene::Tone;
use crate::words::{count, some_of};
use crate::{Block, Medium, Scene};

/// For each two colours that a move goes from and to, one such move.
type Crossings = BTreeMap<[u32; 2], [Cell; 2]>;

/// Where moves lead, as a sentence.
fn rule(puzzle: &Puzzle, painting: &Painting, crossings: &Crossings) -> String {
    let piece = piece_name(puzzle.piece);
    if crossings.keys().all(|[from, to]| from == to) {
        return format!("Every move of the {piece} keeps its colour.");
    }
    let pairs: Vec<&[u32; 2]> = crossings.keys().collect();
    let clause = |alike: &[&[u32; 2]]| {
        let ends: Vec<String> = alike.iter().take(MOST_NAMED).map(|[_, to]| painting.name(*to)).collect();
        let more = if alike.len() > MOST_NAMED { " or some others" } else { "" };
        format!("from {} only to {}{more}", painting.name(alike[0][0]), ends.join(" or "))
    };
    format!(
        "The {piece} moves {}.",
        some_of(pairs.chunk_by(|one, next| one[0] == next[0]).map(clause), MOST_NAMED)
    )
}

/// How `proof`, which treats all squares of a colour alike, uses the colours.
pub fn praise(puzzle: &Puzzle, proof: &Proof, painting: &Painting, crossings: &Crossings) -> String {
    let role = |cell: Cell| match square(puzzle, Some(proof), cell) {
        square if square.label.is_empty() && square.tone == Tone::Muted => "out of reach".to_owned(),
        square if square.label.is_empty() => square.tone.name().to_owned(),
        square => format!("numbered {}", square.label),
    };
    let roles = painting.roles(&puzzle.board, role).map(|roles| format!(" In what follows, {roles}."));
    format!("Your colouring proves it. {}{}", rule(puzzle, painting, crossings), roles.unwrap_or_default())
}

/// Why a colouring whose crossings lead to the goal's colour is no proof.
pub fn critique(puzzle: &Puzzle, painting: &Painting, crossings: &Crossings) -> Critique {
    let named =
        |cell: Cell| format!("{} ({})", puzzle.board.name(cell), painting.name(painting.colour(cell)));
    let (start, goal) = (named(puzzle.from), named(puzzle.to));
    let within = puzzle.moves.map(|moves| format!(" in {}", count(moves, "move"))).unwrap_or_default();
    // Two moves that leave one colour for two; with no number of moves, any move that changes colour.
    let fork = crossings.iter().zip(crossings.iter().skip(1)).find(|((one, _), (next, _))| one[0] == next[0]);
    let leak = crossings.iter().find(|([from, to], _)| from != to && *from == painting.colour(puzzle.from));
    let moves: Vec<[Cell; 2]> = match (fork, leak) {
        (Some(((_, one), (_, other))), _) => vec![*one, *other],
        (None, Some((_, leak))) if puzzle.moves.is_none() => vec![*leak],
        _ => Vec::new(),
    };
    let told: Vec<String> =
        moves.iter().map(|&[from, to]| format!("from {} to {}", named(from), named(to))).collect();
    let (headline, reason) = if moves.is_empty() {
        (
            "your colouring gives an invariant, but it does not separate the start from the goal.",
            rule(puzzle, painting, crossings),
        )
    } else {
        (
            "your colouring does not prove it: a move breaks it.",
            format!("The {} can move {}.", piece_name(puzzle.piece), told.join(", but also ")),
        )
    };
    let closing = format!(
        "For all that the colours say, it could get from {start} to {goal}{within}. That does not show that it can."
    );
    let scene = view(puzzle, moves.as_flattened(), Medium::Page).map(|view| {
        let mut grid = view.grid(|cell| painting.square(cell).as_end(cell == puzzle.from, cell == puzzle.to));
        grid.trails.extend(moves.iter().map(|&ends| view.trail(ends, true)));
        ends_key(puzzle, Scene::default().panel(view.title(), grid))
    });
    Critique { headline: headline.to_owned(), blocks: [reason, closing].map(Block::Paragraph).into(), scene }
}
