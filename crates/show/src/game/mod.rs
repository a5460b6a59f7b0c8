//! Words and pictures for the `game` family.

mod argument;
mod figure;
mod layout;
mod playout;

use impasse_puzzle::game::{Arena, Name, Proof, Puzzle, Rule};
use impasse_puzzle::reach::Piece;
use impasse_puzzle::{Finding, Verdict};

use crate::explanation::Explain;
use crate::words::{capital, count, number, some_of};
use crate::{Argument, Medium, Scene, Step};
use figure::Picture;
pub use playout::Playout;

/// How many names a sentence lists.
const LISTED: usize = 40;
/// The most vertices of a game that is played out as an example.
const MOST_PLAYED_OUT: u64 = 2000;

/// "the first player" or "the second player".
fn player(player: Verdict) -> String {
    format!("the {player} player")
}

/// What a vertex is called.
fn noun(arena: &Arena) -> &'static str {
    match arena {
        Arena::Numbers(_) => "number",
        Arena::Graph(_) => "vertex",
        Arena::Board(..) => "square",
    }
}

fn piece_name(piece: Piece) -> String {
    match piece {
        Piece::Leaper(one, other) => format!("({one}, {other}) leaper"),
        _ => piece.to_string(),
    }
}

/// The game in a few words.
fn title(arena: &Arena) -> String {
    match arena {
        Arena::Numbers(numbers) if numbers.rule == Rule::Blackboard => {
            format!("the blackboard game up to {}", number(numbers.n))
        }
        Arena::Numbers(numbers) => format!("Juniper Green up to {}", number(numbers.n)),
        Arena::Graph(graph) => {
            format!(
                "the game on a graph of {} and {}",
                count(arena.size(), "vertex"),
                count(graph.edges().len(), "edge")
            )
        }
        Arena::Board(board, piece) => {
            let holes = board.holes().map(|hole| board.name(hole));
            let less = if board.area() < board.places() {
                format!(" less {}", some_of(holes, 8))
            } else {
                String::new()
            };
            format!(
                "the {}'s game on the {}x{} board{less}",
                piece_name(*piece),
                board.rows(),
                board.columns()
            )
        }
    }
}

/// How many unvisited vertices are in no pair.
fn unpaired(puzzle: &Puzzle, proof: &Proof) -> u64 {
    puzzle.arena.size() - (puzzle.after.len() + 2 * proof.pairs.len()) as u64
}

/// Whether any vertex but the opening is unpaired. If none is, the pairs need no further argument.
fn needs_barrier(puzzle: &Puzzle, proof: &Proof) -> bool {
    unpaired(puzzle, proof) > u64::from(proof.opening.is_some())
}

/// Moves in the order of play, with the middle of a long game left out.
fn sequence(moves: &[Name]) -> String {
    const AT_EACH_END: usize = 12;
    let join = |moves: &[Name]| moves.iter().map(Name::to_string).collect::<Vec<_>>().join(", ");
    if moves.len() <= 3 * AT_EACH_END {
        return join(moves);
    }
    format!("{}, ..., {}", join(&moves[..AT_EACH_END]), join(&moves[moves.len() - AT_EACH_END..]))
}

/// The rules, with the openings that are allowed.
pub fn rules(puzzle: &Puzzle) -> String {
    let opening = match (puzzle.allowed.as_deref(), &puzzle.arena) {
        (Some([opening]), _) => opening.to_string(),
        (Some(allowed), _) => format!("one of {}", some_of(allowed, LISTED)),
        (None, Arena::Numbers(_)) => "an even number".to_owned(),
        (None, arena) => format!("any {}", noun(arena)),
    };
    let moves = match &puzzle.arena {
        Arena::Numbers(numbers) => {
            let step = match numbers.rule {
                Rule::Blackboard => "multiplies or divides the last number by a prime",
                Rule::Juniper => "plays a multiple or a divisor of the last number",
            };
            format!("{step}, staying within 1 to {} and never repeating a number", number(numbers.n))
        }
        Arena::Graph(_) => "moves along an edge to a vertex that has not been visited".to_owned(),
        Arena::Board(_, piece) => {
            format!("moves the {} to a square where it has not stood", piece_name(*piece))
        }
    };
    format!(
        "The first player opens with {opening}. Then each player in turn {moves}. Whoever cannot move loses."
    )
}

impl Explain for Puzzle {
    fn question(&self) -> String {
        let mut sentences = vec![format!("Who wins {}?", title(&self.arena))];
        if let Arena::Graph(graph) = &self.arena
            && !graph.edges().is_empty()
        {
            let name = |end: u32| &graph.names()[end as usize];
            let edges = graph.edges().iter().map(|&[one, other]| format!("{}-{}", name(one), name(other)));
            let rest = graph.edges().len().saturating_sub(LISTED);
            let more = (rest > 0).then(|| format!("{} more", number(rest)));
            sentences.push(format!(
                "Its edges are {}.",
                crate::words::list(edges.take(LISTED).chain(more), "and")
            ));
        }
        sentences.push(rules(self));
        if !self.after.is_empty() {
            let [mover, _] = self.players();
            sentences.push(format!(
                "The game has begun {}, and {} is to move.",
                sequence(&self.after),
                player(mover)
            ));
        }
        sentences.join(" ")
    }

    fn question_figure(&self, medium: Medium) -> Option<Scene> {
        Some(Picture::new(self, None, medium)?.scene(&self.after, None))
    }

    fn argument(&self, finding: &Finding<Self>) -> Argument {
        argument::argument(self, finding)
    }

    fn figure(&self, finding: &Finding<Self>, medium: Medium) -> Option<Scene> {
        let proof = &finding.proof;
        Some(Picture::new(self, Some(proof), medium)?.scene(&self.after, proof.opening.as_ref()))
    }

    fn hints(&self, finding: &Finding<Self>) -> [String; 3] {
        let (noun, pairs) = (noun(&self.arena), &finding.proof.pairs);
        let size = match finding.proof.barrier {
            Some(_) => format!(
                "Make as many pairs as possible, each one move apart. The most is {}.",
                number(pairs.len())
            ),
            None => format!(
                "Look at numbers above n/2 with few divisors. It takes only {}.",
                count(pairs.len(), "pair")
            ),
        };
        let examples = match pairs.as_slice() {
            [] => "With no pairs, look at who is left without a move.".to_owned(),
            _ => format!(
                "Pair {}.",
                some_of(pairs.iter().map(|[one, other]| format!("{one} with {other}")), 8)
            ),
        };
        [
            format!("Look for a pairing: a player who answers every {noun} with its partner is never stuck."),
            size,
            examples,
        ]
    }

    fn steps(&self, finding: &Finding<Self>) -> Vec<Step> {
        let picture = Picture::new(self, Some(&finding.proof), Medium::Page);
        let Some((picture, game)) =
            picture.filter(Picture::is_whole).zip(playout::example(self, &finding.proof))
        else {
            return Vec::new();
        };
        let start = self.after.len();
        let stride = (game.len() - start).div_ceil(Step::MOST - 1).max(1);
        let lengths = (start..game.len()).step_by(stride).chain([game.len()]);
        let step = |length: usize| {
            let [mover, next] =
                [length + 1, length].map(|turn| player([Verdict::First, Verdict::Second][turn % 2]));
            let caption = match game[..length].last() {
                None => "Nothing has been played.".to_owned(),
                Some(last) => format!("{} plays {last}.", capital(&mover)),
            };
            let invariant = if length == game.len() {
                format!("{} has no move, and loses.", capital(&next))
            } else if next == player(finding.verdict) {
                format!("{} has a move ready: {}.", capital(&next), game[length])
            } else {
                format!("Whatever {next} plays has a partner that is still free.")
            };
            Step { caption, invariant: Some(invariant), scene: picture.scene(&game[..length], None) }
        };
        lengths.map(step).collect()
    }
}
