//! The checker of games in the `.puzzle` language.
//!
//! Most proofs divide all positions into losing and winning ones, and the start is then looked up. A symmetry, a
//! pairing and a table give a strategy for one player from one position.

mod grundy;
mod length;
mod losing;
mod nim;
mod obligation;
mod pairing;
mod symmetry;
mod table;

use std::collections::BTreeSet;

use impasse_puzzle::moves::{Lettered, Player, State, System};
use impasse_puzzle::play::{Game, Heaps, Proof, Puzzle, made, winner};
use impasse_puzzle::theorem::{Derivation, Formula, Linear, Text};
use impasse_puzzle::{Finding, Verdict};

use crate::{Kernel, Rejection, Verify};
pub use losing::is_kept;
pub use pairing::unpaired;

impl Verify for Puzzle {
    fn verify(&self, finding: &Finding<Self>) -> Result<(), Rejection> {
        let Some(winner) = winner(finding.verdict) else {
            return Err(Rejection::new(format!(
                "the verdict is {}, but a game has a winner",
                finding.verdict
            )));
        };
        following(finding.computed.derivation.as_ref(), |kernel| wins(self, winner, &finding.proof, kernel))?;
        for opening in finding.computed.openings.iter().flatten() {
            let next = made(self.system(), self.position(), self.mover(), opening);
            let is_refuted =
                next.is_none_or(|next| finding.proof.is_losing(self.system(), &next) == Some(false));
            require!(winner == self.mover() && !is_refuted, "one of the `openings` is no winning move");
        }
        crate::moves::compare(self.rules())
    }
}

/// Runs a check on the refutations of a derivation, which must have none to spare.
pub(crate) fn following<T>(
    derivation: Option<&Derivation>,
    check: impl FnOnce(&mut Kernel<'_>) -> Result<T, Rejection>,
) -> Result<T, Rejection> {
    let mut refutations = derivation.into_iter().flat_map(|derivation| &derivation.refutations);
    let result = check(&mut Kernel::new(&mut |_| refutations.next().cloned()))?;
    require!(refutations.next().is_none(), "the derivation has more refutations than there are obligations");
    Ok(result)
}

/// Accepts a proof only if it shows that this player wins.
pub fn wins(
    puzzle: &Puzzle,
    winner: Player,
    proof: &Proof,
    kernel: &mut Kernel<'_>,
) -> Result<(), Rejection> {
    match proof {
        Proof::Symmetry(symmetry) => return symmetry::verify(puzzle, winner, symmetry, kernel),
        Proof::Pairing(pairing) => return pairing::verify(puzzle, winner, pairing),
        Proof::Table(table) => return table::verify(puzzle, winner, table),
        _ => {}
    }
    let Division { within, losing } = divides(&puzzle.game(), proof, kernel)?;
    require!(within.holds(&[])?, "the start is not one of the positions that the proof is about");
    require!(losing.holds(&[])? == (winner != puzzle.mover()), "the proof shows that the other player wins");
    Ok(())
}

/// What a proof about all positions says of the start, in terms of the letters.
#[derive(Debug, Clone)]
pub struct Division {
    /// That the proof is about it.
    pub within: Formula,
    /// That it is then losing.
    pub losing: Formula,
}

/// Verifies a proof about all positions.
pub fn divides(game: &Game<'_>, proof: &Proof, kernel: &mut Kernel<'_>) -> Result<Division, Rejection> {
    let system = game.system;
    require!(
        system.play.is_some() && system.is_impartial(),
        "this proof is for a game with the same moves for both"
    );
    let is_on_cells = matches!(proof, Proof::Length(_) | Proof::Losing(_) | Proof::Nim(_));
    require!(
        !is_on_cells || !system.has_contents(),
        "this proof is for a game whose position is just its cells"
    );
    let mut within = vec![match proof {
        Proof::Length(length) => length::verify(system, length, kernel)?.of(&game.start)?,
        Proof::Losing(losing) => losing::verify(system, losing, kernel)?.of(&game.start)?,
        Proof::Nim(nim) => nim::verify(system, nim, kernel)?.of(&game.start)?,
        Proof::HeapLength(length) => length::of_heaps(game, length, kernel)?,
        Proof::HeapNim { moves } => nim::of_bag(game, moves, kernel)?,
        Proof::Grundy { tables } => grundy::of_game(game, tables)?,
        _ => return Err(Rejection::new("a proof of this kind is about one start")),
    }];
    for (domain, start) in system.cells.iter().zip(&game.start) {
        let start = Linear(start.clone());
        within.extend(domain.span.low.map(|low| start.at_least(low)).transpose()?);
        within.extend(
            domain.span.high.map(|high| Linear::number(high).minus(&start, 0)?.at_least(0)).transpose()?,
        );
    }
    let losing =
        proof.losing_start(game).ok_or_else(|| Rejection::new("the proof does not reach the start"))?;
    Ok(Division { within: Formula::all(within), losing })
}

/// Verifies a proof for a text with letters.
pub fn divides_text(text: &Text, proof: &Proof, kernel: &mut Kernel<'_>) -> Result<Division, Rejection> {
    crate::moves::compare(text.example())?;
    if let Some(lettered) = text.lettered() {
        compare(lettered, text)?;
        return divides(&lettered.into(), proof, kernel);
    }
    let (Some(row), Proof::Grundy { tables }) = (text.long_row().filter(|row| row.play.is_some()), proof)
    else {
        return Err(Rejection::new("this proof does not fit the places where the letters stand"));
    };
    let heaps = grundy::verify(Heaps::of(row), tables)?;
    let losing = tables.first().and_then(|table| heaps.losing_length(table));
    let losing =
        losing.ok_or_else(|| Rejection::new("the values are not those of strips of every length"))?;
    // On a short row a move may lack room, where the cells that it fills have enough.
    let mut within = vec![Linear::letter(0).at_least(1)?];
    let least = text.letters().iter().map(|&(_, least)| least).fold(1, i64::max);
    for length in least..row.cells.len() as i64 {
        if !text.at(&[length]).is_ok_and(|short| heaps.has_moves_of(short.system())) {
            within.push(Linear::letter(0).is(length)?.negated());
        }
    }
    Ok(Division { within: Formula::all(within), losing })
}

/// The values of the letters for which a proof shows a verdict.
pub(crate) fn scope(
    text: &Text,
    proof: &Proof,
    derivation: &Derivation,
    verdict: Verdict,
) -> Result<Formula, Rejection> {
    let Division { within, losing } =
        following(Some(derivation), |kernel| divides_text(text, proof, kernel))?;
    Ok(Formula::all([within, if verdict == Verdict::Second { losing } else { losing.negated() }]))
}

/// Holds the system with letters to that of the example, in its start and the moves from there. That is a test
/// of the compiler, and no proof.
pub(crate) fn compare(lettered: &Lettered, text: &Text) -> Result<(), Rejection> {
    const MOST_MOVES: usize = 2_000;
    let example = text.example().system();
    let value = |(letter, _): &(String, i64)| example.parameters.iter().find(|(name, _)| name == letter);
    let values: Vec<i64> = text.letters().iter().filter_map(value).map(|&(_, value)| value).collect();
    let mut start: State =
        lettered.start.iter().map(|form| form.value(&values, &[])).collect::<Result<_, _>>()?;
    start.get_mut(lettered.system.cells.len()..).into_iter().for_each(<[i64]>::sort_unstable);
    let seen = |state: &[i64], letters: usize| match lettered.is_counted {
        true => vec![state.iter().skip(letters).sum()],
        false => Vec::from_iter(state.iter().copied().skip(letters)),
    };
    let moves = |system: &System, state: &[i64], letters: usize| {
        let (mut reached, mut made) = (BTreeSet::new(), 0);
        let is_whole = system.successors(state, &mut |_, _, next| {
            reached.insert(seen(next, letters));
            made += 1;
            made < MOST_MOVES
        });
        is_whole.then_some(reached)
    };
    let both = moves(&lettered.system, &start, lettered.letters).zip(moves(example, &example.start, 0));
    if seen(&start, lettered.letters) != seen(&example.start, 0)
        || both.is_some_and(|(own, meant)| own != meant)
    {
        return Err(Rejection::fault(
            "the puzzle compiles differently with its letters and with their values",
        ));
    }
    Ok(())
}
