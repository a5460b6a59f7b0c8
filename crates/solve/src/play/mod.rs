//! Who wins a game in the `.puzzle` language. `TECHNIQUES` lists the arguments, simplest first.
//!
//! Most of them guess from a sample of small positions, and the checker then says whether the guess is a proof.

mod derivation;
mod graph;
mod grundy;
mod invariant;
mod length;
mod losing;
mod nim;
mod openings;
mod pairing;
mod rank;
mod survey;
mod symmetry;
mod table;
mod trial;

use std::cell::OnceCell;

use impasse_algo::Budget;
use impasse_check::play::{divides, wins};
use impasse_puzzle::Finding;
use impasse_puzzle::moves::{Effort, Player, State, System};
use impasse_puzzle::play::{Game, Proof, Puzzle, verdict};
use impasse_puzzle::theorem::{Formula, Linear};

use crate::derivation::recorded;
use crate::induction::thinned;
use derivation::derive;
pub(crate) use derivation::derive_for_text;
pub use derivation::rederive;
pub(crate) use grundy::tables;
use survey::Survey;
pub use table::MAX_MEMORY;
pub use trial::{Trial, trial};

/// One kind of argument.
struct Technique {
    /// What `--method` calls it.
    name: &'static str,
    /// What an `unknown` says that it looked for.
    sought: &'static str,
    find: fn(&Solver<'_>) -> Option<Proof>,
}

const TECHNIQUES: [Technique; 7] = [
    Technique { name: "length", sought: "a fixed length of play", find: length::find },
    Technique { name: "symmetry", sought: "a symmetry", find: symmetry::find },
    Technique { name: "pairing", sought: "a pairing", find: pairing::find },
    Technique { name: "nim", sought: "heaps of Nim", find: nim::find },
    Technique { name: "formula", sought: "a formula for the losing positions", find: losing::find },
    Technique { name: "grundy", sought: "Grundy values", find: grundy::find },
    Technique { name: "table", sought: "a table", find: grundy::of_one_heap },
];

/// The names of the techniques.
pub fn methods() -> impl Iterator<Item = &'static str> {
    TECHNIQUES.iter().map(|technique| technique.name)
}

/// What is asked besides the winner.
#[derive(Debug, Clone, Default)]
pub struct Request {
    /// Whether to list the winning moves.
    pub openings: bool,
    /// The one technique to use.
    pub method: Option<String>,
}

/// How a game was not decided.
#[derive(Debug, Clone, Default)]
pub struct Undecided {
    /// A phrase for each technique.
    pub tried: Vec<String>,
    /// Positions of a play in which neither side is shown to go wrong. If it comes round, the last is there twice.
    pub endless: Vec<State>,
}

/// Decides a game.
pub fn solve(puzzle: &Puzzle, request: &Request, budget: &Budget) -> Result<Finding<Puzzle>, Undecided> {
    let mut finding = decide(puzzle, request.method.as_deref(), u64::MAX, budget)?;
    if request.openings {
        openings::list(puzzle, &mut finding, budget);
    }
    Ok(finding)
}

/// `steps` is the most that a table may take.
fn decide(
    puzzle: &Puzzle,
    method: Option<&str>,
    steps: u64,
    budget: &Budget,
) -> Result<Finding<Puzzle>, Undecided> {
    let (solver, mut tried) = (Solver::new(puzzle.game(), Some(puzzle), budget), Vec::new());
    let is_wanted = |name: &str| method.is_none_or(|method| method == name);
    for technique in TECHNIQUES.iter().filter(|technique| is_wanted(technique.name)) {
        if let Some(finding) = (technique.find)(&solver).and_then(|proof| finding(puzzle, proof, budget)) {
            return Ok(finding);
        }
        if budget.check().is_err() {
            tried.push(format!("{}, until the time ran out", technique.sought));
            return Err(Undecided { tried, endless: Vec::new() });
        }
        tried.extend((technique.name != "table").then(|| format!("{}: none was found", technique.sought)));
    }
    if !is_wanted("table") {
        return Err(Undecided { tried, endless: Vec::new() });
    }
    match table::solve(puzzle, steps, budget) {
        Ok((winner, table)) => Ok(Finding::new(verdict(winner), Proof::Table(table))),
        Err(undecided) => Err(Undecided { tried: [tried, undecided.tried].concat(), ..undecided }),
    }
}

/// A proof about all positions of a game with letters.
pub(crate) fn for_letters(game: Game<'_>, budget: &Budget) -> Option<Proof> {
    let solver = Solver::new(game, None, budget);
    TECHNIQUES.iter().take_while(|_| budget.check().is_ok()).find_map(|technique| (technique.find)(&solver))
}

/// Who wins by a proof that is not a table.
fn winner(puzzle: &Puzzle, proof: &Proof) -> Option<Player> {
    let mover_wins = match proof {
        Proof::Symmetry(symmetry) => symmetry.opening.is_some(),
        Proof::Pairing(pairing) => pairing.opening.is_some(),
        _ => !proof.is_losing(puzzle.system(), puzzle.position())?,
    };
    Some(if mover_wins { puzzle.mover() } else { puzzle.mover().other() })
}

/// A proof with its verdict and its derivation.
pub fn finding(puzzle: &Puzzle, proof: Proof, budget: &Budget) -> Option<Finding<Puzzle>> {
    let mut finding = Finding::new(verdict(winner(puzzle, &proof)?), proof);
    derive(puzzle, &mut finding, budget).ok()?;
    Some(finding)
}

/// What the techniques share.
struct Solver<'a> {
    game: Game<'a>,
    system: &'a System,
    /// The game, if it has no letters.
    puzzle: Option<&'a Puzzle>,
    budget: &'a Budget,
    survey: OnceCell<Survey>,
    invariant: OnceCell<Formula>,
    rank: OnceCell<Option<Linear>>,
}

impl<'a> Solver<'a> {
    fn new(game: Game<'a>, puzzle: Option<&'a Puzzle>, budget: &'a Budget) -> Self {
        Self {
            system: game.system,
            game,
            puzzle,
            budget,
            survey: OnceCell::new(),
            invariant: OnceCell::new(),
            rank: OnceCell::new(),
        }
    }

    fn survey(&self) -> &Survey {
        self.survey.get_or_init(|| Survey::of(&self.game))
    }

    /// Facts that hold at the start, and that no move breaks.
    fn invariant(&self) -> &Formula {
        self.invariant.get_or_init(|| invariant::find(self))
    }

    /// A sum that every move lowers, and that the invariant keeps from going negative.
    fn rank(&self) -> Option<Linear> {
        self.rank.get_or_init(|| rank::find(self, self.invariant())).clone()
    }

    /// Whether the position is just some cells, and both players have the same moves.
    fn is_plain(&self) -> bool {
        self.system.is_impartial() && !self.system.has_contents()
    }

    /// Whether the checker accepts a proof.
    fn accepts(&self, proof: &Proof) -> bool {
        let effort = 20_000_000 + 100 * self.system.rules.len() * self.system.cells.len();
        let checked = recorded(Effort::of(effort), self.budget, |kernel| match self.puzzle {
            Some(puzzle) => wins(puzzle, winner(puzzle, proof).unwrap_or(Player::First), proof, kernel),
            None => divides(&self.game, proof, kernel).map(drop),
        });
        checked.is_ok()
    }

    /// The proof that is accepted with as little of the invariant as will do.
    fn proved(&self, proof: impl Fn(Formula) -> Proof) -> Option<Proof> {
        /// A longer invariant is not made shorter.
        const FEW: usize = 16;
        let with = |facts: &[Formula]| proof(Formula::all(facts.to_vec()));
        if self.accepts(&with(&[])) {
            return Some(with(&[]));
        }
        let mut facts = self.invariant().conjuncts().to_vec();
        if facts.is_empty() || !self.accepts(&with(&facts)) {
            return None;
        }
        if facts.len() <= FEW {
            facts = thinned(facts, &mut |others, _| !others.is_empty() && self.accepts(&with(others)));
        }
        Some(with(&facts))
    }
}
