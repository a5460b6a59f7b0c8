//! Why the pairing wins, in words.

use impasse_puzzle::Finding;
use impasse_puzzle::game::{Arena, Computed, Name, Proof, Puzzle, Rule};

use super::{LISTED, needs_barrier, noun, player, playout, sequence, title, unpaired};
use crate::words::{capital, count, list, number, plural, some_of};
use crate::{Argument, Block};

/// The words that every sentence needs.
struct Case<'a> {
    puzzle: &'a Puzzle,
    proof: &'a Proof,
    winner: String,
    loser: String,
    noun: &'static str,
}

pub(super) fn argument(puzzle: &Puzzle, finding: &Finding<Puzzle>) -> Argument {
    let proof = &finding.proof;
    let mut players = puzzle.players();
    if proof.opening.is_none() {
        players.reverse();
    }
    let [winner, loser] = players.map(player);
    let case = Case { puzzle, proof, winner, loser, noun: noun(&puzzle.arena) };
    let game = playout::example(puzzle, proof);
    let is_over = game
        .as_ref()
        .is_some_and(|game| game.len() <= puzzle.after.len() + usize::from(proof.opening.is_some()));
    let mut paragraphs = match &proof.barrier {
        _ if is_over => vec![case.ending()],
        Some(barrier) => vec![case.strategy(), case.sufficiency(barrier), case.maximality(barrier)],
        None => vec![case.trap(), case.strategy()],
    };
    if !is_over && let Some(game) = game {
        paragraphs.push(format!("A game might go {}, and {} is stuck.", sequence(&game), case.loser));
    }
    if let Some(moves) = finding.computed.legal_moves.as_ref().filter(|moves| !moves.is_empty()) {
        paragraphs.push(format!("Every legal move loses: {}.", some_of(moves, LISTED)));
    }
    Argument {
        headline: case.headline(),
        blocks: paragraphs.into_iter().filter(|text| !text.is_empty()).map(Block::Paragraph).collect(),
        computed: computed(&finding.computed),
        checked: case.checked(),
    }
}

fn computed(computed: &Computed) -> Vec<String> {
    let all = |what: &str, names: &[Name]| match names {
        [] => format!("there is no winning {what}."),
        [name] => format!("the only winning {what} is {name}."),
        _ => format!("the {} winning {what}s are {}.", number(names.len()), some_of(names, 2 * LISTED)),
    };
    let openings = computed.openings.iter().map(|openings| all("opening", openings));
    let moves = computed.winning_moves.iter().filter(|moves| !moves.is_empty()).map(|moves| {
        match computed.winning_moves_complete {
            Some(false) => format!("{} wins, and other moves were not examined.", some_of(moves, LISTED)),
            _ => all("move", moves),
        }
    });
    openings.chain(moves).collect()
}

impl Case<'_> {
    fn headline(&self) -> String {
        let Puzzle { arena, allowed, after } = self.puzzle;
        let how = match (&self.proof.opening, allowed.as_deref()) {
            (Some(next), _) if !after.is_empty() => format!(" after {}, by playing {next}", sequence(after)),
            (None, _) if !after.is_empty() => format!(" after {}", sequence(after)),
            (Some(opening), _) => format!(" by opening with {opening}"),
            (None, Some([opening])) => format!(" if it opens with {opening}"),
            (None, Some(allowed)) => format!(" if it opens with any of {}", some_of(allowed, 8)),
            (None, None) => ", whatever the opening".to_owned(),
        };
        format!("{} wins {}{how}.", self.winner, title(arena))
    }

    fn ending(&self) -> String {
        match self.proof.opening.as_ref().or(self.puzzle.after.last()) {
            Some(last) => {
                format!("No {} is left that may follow {last}, so {} cannot move.", self.noun, self.loser)
            }
            None => "There is no even number to open with.".to_owned(),
        }
    }

    fn strategy(&self) -> String {
        let Self { winner, loser, noun, proof, .. } = self;
        let first =
            proof.opening.as_ref().map_or(String::new(), |opening| format!("plays {opening}, and then "));
        format!(
            "{} {first}answers each {noun} with its partner in the {} below. Partners are one move apart \
             and are used up together, so there is an answer as long as {loser} plays a {noun} that has one.",
            capital(winner),
            match proof.pairs.len() {
                1 => "pair".to_owned(),
                pairs => count(pairs, "pair"),
            }
        )
    }

    /// Why the loser never reaches a vertex without a partner.
    fn sufficiency(&self, barrier: &[Name]) -> String {
        let Self { loser, noun, .. } = self;
        let still = if self.puzzle.after.is_empty() { "" } else { "remaining " };
        let begins = if self.puzzle.after.is_empty() { "allowed opening" } else { "legal move" };
        match (&self.proof.opening, unpaired(self.puzzle, self.proof)) {
            (None, 0) => format!("Every {still}{noun} has a partner, so {loser} runs out of moves first."),
            (Some(opening), 1) => format!(
                "Every {still}{noun} but {opening} has a partner, so {loser} runs out of moves first."
            ),
            (Some(opening), _) => format!(
                "Suppose that {loser} reached a {noun} with no partner. Pairing off the game from {opening} \
                 on, move by move, would then make one pair more than there are now."
            ),
            (None, _) => format!(
                "Suppose that {loser} reached a {noun} with no partner. Shifting the pairs along the game \
                 would then give as many pairs, with the first {noun} of it left out. But each {begins} is {}, \
                 and no pairing this large leaves such a {noun} out.",
                if barrier.is_empty() {
                    "in a connected group of even size"
                } else {
                    "in the barrier or in a group of even size"
                }
            ),
        }
    }

    /// The count of Tutte and Berge, where any vertex is left over that needs it.
    fn maximality(&self, barrier: &[Name]) -> String {
        let (unpaired, noun, nouns) = (unpaired(self.puzzle, self.proof), self.noun, plural(self.noun));
        if !needs_barrier(self.puzzle, self.proof) {
            return String::new();
        }
        let groups = unpaired + barrier.len() as u64;
        let (odd, left) = (count(groups, "connected group"), count(unpaired, noun));
        let counted = if barrier.is_empty() {
            format!(
                "The unvisited {nouns} include {odd} of odd size, so every pairing leaves out at least {left}"
            )
        } else {
            format!(
                "Take away the barrier ({}), and what is left has {odd} of odd size. Each of those has a {noun} \
                 that is unpaired or paired into the barrier, so every pairing leaves out at least {} - {} = {left}",
                if barrier.len() <= 12 { list(barrier, "and") } else { count(barrier.len(), noun) },
                number(groups),
                number(barrier.len()),
            )
        };
        match self.proof.opening {
            Some(_) => format!("But no pairing is larger. {counted}, and this one leaves out no more."),
            None => format!(
                "{counted}. One that leaves out no more, like this one, takes them all from the odd groups."
            ),
        }
    }

    /// Why the loser never leaves the pairs of a trap.
    fn trap(&self) -> String {
        let Self { winner, loser, proof, puzzle, .. } = self;
        let theirs: Vec<u64> = proof.pairs.iter().filter_map(|[theirs, _]| theirs.number()).collect();
        let mut sentences = Vec::new();
        let is_juniper = matches!(puzzle.arena, Arena::Numbers(numbers) if numbers.rule == Rule::Juniper);
        let n = puzzle.arena.size();
        let large: Vec<u64> = theirs.iter().copied().filter(|&prime| prime > 3).collect();
        if large.len() == 3 && large.iter().all(|prime| (n / 4 + 1..=n / 3).contains(prime)) {
            sentences.push(format!(
                "The primes {} are above n/4 and at most n/3, so their doubles and triples are all above n/2.",
                list(&large, "and")
            ));
        }
        sentences.push(format!(
            "{} keeps to numbers above n/2 with no more than two prime factors. No multiple of such a number \
             is in the game, so {loser} must {}, and can only ever play {}.",
            capital(winner),
            if is_juniper { "take a divisor" } else { "divide" },
            if theirs.len() <= LISTED {
                list(&theirs, "or")
            } else {
                format!("one of {} numbers", number(theirs.len()))
            }
        ));
        sentences.join(" ")
    }

    fn checked(&self) -> String {
        let pairs = count(self.proof.pairs.len(), "pair");
        match (&self.proof.barrier, &self.proof.opening) {
            (None, _) => {
                format!("{pairs}, every prime factor, and an answer to each move of {}.", self.loser)
            }
            (Some(_), Some(opening)) => {
                format!("{pairs}, that no pairing is larger, and that {opening} is in none.")
            }
            (Some(_), None) => {
                format!("{pairs}, that no pairing is larger, and that all as large cover each legal move.")
            }
        }
    }
}
