//! Why no fewer moves will do: a quantity that one move can change only so much, or the layers of a search.

use impasse_check::process::asks_fewest_moves;
use impasse_puzzle::moves::parts::{call, summands};
use impasse_puzzle::moves::process::{Fact, Proof, Quantity, Relation};
use impasse_puzzle::moves::{Computed, Exact, Played, Puzzle, Shape, System};

use super::argument::{by_exhaustion, by_facts, definitions, facts_steps};
use super::spelling::{self, exact};
use super::{plays, working};
use crate::words::count;
use crate::{Argument, Block};

/// Whether a question is the fewest moves to a goal that it states.
pub(super) fn is_asked(system: &System) -> bool {
    asks_fewest_moves(system) && !system.goal_text.is_empty()
}

/// The argument of a path, with what is known of shorter ones.
pub(crate) fn beside(
    puzzle: &Puzzle,
    moves: &[Played],
    computed: &Computed,
    mut argument: Argument,
) -> Argument {
    let proof = computed
        .fewest
        .as_ref()
        .and_then(|fewest| Some((fewest.with_path(moves)?, puzzle.asking_fewest_moves()?)));
    let Some((proof, counted)) = proof else {
        let found = "no solution has fewer moves. A search found that, and it is not proved.";
        argument.computed.extend(computed.shortest.map(|_| found.to_owned()));
        return argument;
    };
    if moves.is_empty() {
        return argument;
    }
    let (blocks, checked) = match &proof {
        Proof::Facts { cases, .. } => {
            (by_facts(&counted, &proof, cases), "every move in every position, and every goal")
        }
        Proof::Exhaustion { positions, .. } => (
            vec![by_exhaustion(counted.system(), &proof, *positions)],
            "every move from each nearer position",
        ),
        _ => return argument,
    };
    argument.blocks.push(Block::Paragraph("No solution has fewer moves.".to_owned()));
    argument.blocks.extend(blocks);
    argument.checked = format!("{} That none is shorter is proved: {checked}.", argument.checked);
    argument
}

/// A fact that bounds a quantity by `first + step * moves`.
struct Rate<'a> {
    fact: &'a Fact,
    first: i64,
    step: i64,
}

impl<'a> Rate<'a> {
    /// The one such fact of a proof of the fewest moves, and the other facts.
    fn of(system: &System, proof: &'a Proof) -> Option<(Self, Vec<Fact>)> {
        let Proof::Facts { cases, .. } = proof else { return None };
        let ([facts], true) = (cases.as_slice(), asks_fewest_moves(system)) else { return None };
        let rate = |fact: &'a Fact| {
            let (bound, clock) = (Quantity::read(system, &fact.value).ok()?, system.clock?.cell);
            let [(cell, step)] = bound.form.terms[..] else { return None };
            let is_towards = fact.is == if step > 0 { Relation::AtMost } else { Relation::AtLeast };
            (cell == clock && is_towards).then_some(Self { fact, first: bound.form.constant, step })
        };
        let rate = facts.iter().find_map(rate)?;
        let others = facts.iter().filter(|&fact| fact != rate.fact).cloned().collect();
        Some((rate, others))
    }

    fn counts_misplaced(&self) -> bool {
        let terms = summands(&self.fact.quantity);
        terms.len() > 1 && terms.iter().all(|term| term.starts_with('(') && term.contains(" != "))
    }

    /// "Give the places of a the weights 3 2 1, ...", if the quantity is a long weighted sum over one array.
    fn weighing(&self, system: &System) -> Option<String> {
        let terms = summands(&self.fact.quantity);
        let is_cell = |term: &&str| term.ends_with(']') || term.starts_with("(board[");
        if terms.len() <= 4 || !terms.iter().all(is_cell) || system.has_contents() {
            return None;
        }
        let quantity = Quantity::read(system, &self.fact.quantity).ok()?;
        let weight = |cell: u32| {
            let unit = Vec::from_iter(
                (0..system.cells.len()).map(|other| Exact::from(i64::from(other == cell as usize))),
            );
            quantity.at(system, &unit).ok()?.map(|weight| weight.to_string())
        };
        let weighed = system
            .arrays
            .iter()
            .filter(|array| array.cells().any(|cell| weight(cell).as_deref() != Some("0")));
        let [array] = Vec::from_iter(weighed)[..] else { return None };
        let weights = array.cells().map(weight).collect::<Option<Vec<_>>>()?.join(", ");
        let (whole, summed) = match array.shape {
            Shape::Layer => ("the board", format!("the weights of the places that hold \"{}\"", array.name)),
            _ => (array.name.as_str(), "each number times its weight".to_owned()),
        };
        Some(format!("Give the places of {whole}, in reading order, the weights {weights}. Add up {summed}."))
    }

    fn name(&self, system: &System) -> String {
        if self.weighing(system).is_some() {
            "a weighted total of the places".to_owned()
        } else if self.counts_misplaced() {
            "the number of places that differ from the end of the solution".to_owned()
        } else {
            spelling::quantity(system, &self.fact.quantity)
        }
    }

    /// Why one move does no more.
    fn reason(&self, system: &System) -> String {
        let size = self.step.unsigned_abs() as usize;
        let is_clock = |cell: u32| system.clock.is_some_and(|clock| clock.cell == cell);
        let changed =
            system.rules.iter().map(|rule| rule.updates.iter().filter(|update| !is_clock(update.0)).count());
        let changed = changed.max().unwrap_or(0);
        let are_bits = |name: &str| {
            let mut cells = system
                .arrays
                .iter()
                .filter(|array| array.name == name)
                .flat_map(|array| array.cells())
                .peekable();
            cells.peek().is_some() && cells.all(|cell| system.cells[cell as usize].span.width() == Some(1))
        };
        match call(&self.fact.quantity) {
            Some(("inversions", ..)) if size == 1 && changed == 2 => {
                ", since it changes the order of only one pair.".to_owned()
            }
            Some(("sum", name, "")) if are_bits(name) && changed == size => {
                format!(", since it changes only {}, by 1 each.", count(size, "place"))
            }
            _ if self.counts_misplaced() && changed == size => {
                format!(", since it changes only {}.", count(size, "place"))
            }
            _ if self.weighing(system).is_some() => {
                ", as the weights of the places that it changes show.".to_owned()
            }
            _ => match working::moves_rank(system, self.fact, &[]) {
                told if told.is_empty() || told == format!("A move adds {} to it.", self.step) => {
                    ".".to_owned()
                }
                told => format!(". {told}"),
            },
        }
    }
}

/// The argument of a rate, if that is what a proof has.
pub(super) fn by_rate(puzzle: &Puzzle, proof: &Proof) -> Option<Vec<Block>> {
    let system = puzzle.system();
    let ((rate, others), play) = (Rate::of(system, proof)?, proof.plays().first()?);
    let quantity = Quantity::read(system, &rate.fact.quantity).ok()?;
    let (length, first) = (play.moves.len(), Exact::from(rate.first));
    if length == 0 || !system.open.is_empty() || quantity.at(system, &puzzle.exact_start()).ok()?? != first {
        return None;
    }
    let last = quantity.at(system, &plays::positions(puzzle, play).last()?).ok()??;
    let (way, limit, beyond) =
        if rate.step > 0 { ("raises", "most", "more") } else { ("lowers", "least", "less") };
    let short = exact(&(&first + &(&Exact::from(rate.step) * &Exact::from(length as i64 - 1))));

    let mut steps = facts_steps(system, &others, "At the start");
    steps.push(match rate.weighing(system) {
        Some(weighing) => format!("{weighing} At the start that is {}.", exact(&first)),
        None => format!("At the start, {} is {}.", rate.name(system), exact(&first)),
    });
    steps.push(format!("One move {way} it by at most {}{}", rate.step.unsigned_abs(), rate.reason(system)));
    steps.push(if others.is_empty() {
        format!(
            "So before move {length} it is still at {limit} {short}. In a goal it is {beyond} than that; the solution ends with {}. So a goal needs at least {}.",
            exact(&last),
            count(length, "move")
        )
    } else {
        format!("No goal agrees with all that after fewer than {}.", count(length, "move"))
    });
    let named = others.iter().chain((!rate.counts_misplaced()).then_some(rate.fact));
    Some(definitions(system, named).into_iter().chain([Block::Steps(steps)]).collect())
}

pub(super) fn hints(system: &System, proof: &Proof) -> Option<[String; 3]> {
    let (rate, _) = Rate::of(system, proof)?;
    Some([
        "Look for a quantity that one move can change only so much.".to_owned(),
        format!("There is one that a move takes at most {} nearer to the goal.", rate.step.unsigned_abs()),
        format!("Follow {}.", rate.name(system)),
    ])
}
