//! The proofs of who wins, as data. `docs/certificates/play.md` says why each is sound.
//!
//! A formula or a sum is about the cells, in their order. A *losing* position is one where the player to move loses.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{Game, Heaps, is_misere};
use crate::moves::{Form, Played, State, System, TooLarge};
use crate::theorem::{Derivation, Formula, Linear};

/// Why one player wins.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Proof {
    /// The length of play is fixed, or its parity is.
    Length(Length),
    /// The length of play with a bag is fixed.
    HeapLength(HeapLength),
    /// The winner answers each move with its image.
    Symmetry(Symmetry),
    /// A counter walks, and the winner takes it to the partner of the place that it has entered.
    Pairing(Pairing),
    /// A formula holds of just the losing positions.
    Losing(Losing),
    /// The game is Nim.
    Nim(Nim),
    /// The game is Nim with the numbers of a bag.
    HeapNim {
        /// Moves that take one number, one of which lowers it to any given smaller one. They list only their
        /// further choices, in which the number and what it becomes follow the cells.
        moves: Vec<Reply>,
    },
    /// The game is a sum of heaps, with these Grundy values.
    Grundy {
        /// One for each law of the heaps.
        tables: Vec<Values>,
    },
    /// The winner keeps to some listed positions.
    Table(Table),
}

/// A move that depends on the position.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Reply {
    /// Its number among the compiled rules.
    pub rule: usize,
    /// The value of each choice.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub choose: Vec<Linear>,
}

/// See [`Proof::Length`].
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Length {
    /// What no move makes false. All else is claimed only where it holds.
    pub invariant: Formula,
    /// It is never negative, and each move lowers it. With no `parity`, it is the number of moves that are left.
    pub rank: Linear,
    /// Each move changes this by an odd number, and it is even where there is no move.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub parity: Option<Linear>,
    /// One of these is allowed wherever a move is said to be left.
    pub moves: Vec<Reply>,
}

/// See [`Proof::HeapLength`]. A number h of the bag counts for `times * h + plus`, and each move lowers the total by 1.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct HeapLength {
    /// No number of the bag is ever below this.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub least: Option<i64>,
    /// What a number is multiplied by.
    pub times: i64,
    /// What is then added.
    pub plus: i64,
    /// The total at the end. If it is not 0, each number counts for 1.
    pub left: u32,
    /// Moves that take `left + 1` numbers, the greatest first, one of which is allowed if each of those counts for
    /// at least 1. They list only their further choices, in which the numbers taken follow the cells.
    pub moves: Vec<Reply>,
}

/// See [`Proof::Symmetry`].
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Symmetry {
    /// The move that makes the position symmetric, if the winner is to move.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub opening: Option<Played>,
    /// The image of each cell, whose own image is that cell.
    pub image: Vec<u32>,
    /// Cells that hold the same again after each answer.
    pub kept: Vec<u32>,
    /// For each rule, the one that answers it with the same choices; none if the loser can never use it.
    pub answers: Vec<Option<usize>>,
    /// It is never negative, and each move lowers it.
    pub rank: Linear,
}

/// See [`Proof::Pairing`].
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pairing {
    /// The place that the winner goes to first, if the winner is to move.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub opening: Option<u32>,
    /// Places of the [walk](super::Walk).
    pub pairs: Vec<[u32; 2]>,
}

/// See [`Proof::Losing`].
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Losing {
    /// What no move makes false. All else is claimed only where it holds.
    pub invariant: Formula,
    /// The losing positions.
    pub losing: Formula,
    /// From any other position that has a move, one of these leads to a losing one.
    pub replies: Vec<Reply>,
    /// It is never negative, and each move lowers it.
    pub rank: Linear,
}

/// See [`Proof::Nim`].
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Nim {
    /// What no move makes false. All else is claimed only where it holds.
    pub invariant: Formula,
    /// The sizes of the heaps. Each move changes just one; in misère play it lowers it.
    pub heaps: Vec<Linear>,
    /// For each heap, moves one of which takes any given number from it. That number follows the cells.
    pub takes: Vec<Vec<Reply>>,
    /// It is never negative, and each move lowers it.
    pub rank: Linear,
}

/// The Grundy values of heaps of 0, 1, 2, ...
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Values {
    /// Those that have been worked out.
    pub values: Vec<u32>,
    /// The size from which they repeat for ever, and after how many.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub repeats: Option<[u32; 2]>,
}

/// See [`Proof::Table`].
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Table {
    /// Whether the cells are bits, written 32 to a number from the lowest place up.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub packed: bool,
    /// The images of the cells under some symmetries of the rules. A packed position is listed as its least image.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub symmetries: Vec<Vec<u32>>,
    /// Positions with the loser to move. Each move from one has an answer that leads to an earlier one.
    pub losing: Vec<State>,
}

/// What may stand beside a proof.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Computed {
    /// The moves that win for the player to move.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub openings: Option<Vec<Played>>,
    /// The arithmetic that the proof rests on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub derivation: Option<Derivation>,
}

impl Values {
    /// The value of a heap, if the table reaches it.
    pub fn of(&self, size: i64) -> Option<u32> {
        let place = match self.repeats.map(|numbers| numbers.map(i64::from)) {
            Some([from, period]) if size >= from => from + (size - from).checked_rem(period)?,
            _ => size,
        };
        self.values.get(usize::try_from(place).ok()?).copied()
    }

    /// The values that heaps of any size have, if they repeat.
    pub fn distinct(&self) -> Option<BTreeSet<u32>> {
        self.repeats.map(|_| self.values.iter().copied().collect())
    }

    /// That a heap, whose size is not negative, has a value.
    pub fn has(&self, size: &Linear, value: u32) -> Result<Formula, TooLarge> {
        let [from, period] = self.repeats.ok_or(TooLarge)?.map(i64::from);
        let is_so = |size: i64| self.of(size) == Some(value);
        let is_usual = |size: i64| is_so(from + (size - from).rem_euclid(period));
        let remainders: Vec<i64> = (0..period).filter(|&size| is_usual(size)).collect();
        let exceptions: Vec<(i64, bool)> =
            (0..from).filter(|&size| is_so(size) != is_usual(size)).map(|size| (size, is_so(size))).collect();
        size.repeating(period as u32, &remainders, &exceptions)
    }
}

impl Linear {
    /// That it leaves one of some remainders, but for some exceptions, each a value with its truth.
    pub fn repeating(
        &self,
        modulus: u32,
        remainders: &[i64],
        exceptions: &[(i64, bool)],
    ) -> Result<Formula, TooLarge> {
        let usual = remainders.iter().map(|&remainder| self.leaves(remainder, modulus));
        let (mut rule, mut besides) = (vec![Formula::any(usual.collect::<Result<Vec<_>, _>>()?)], Vec::new());
        for &(value, truth) in exceptions {
            if truth {
                besides.push(self.is(value)?);
            } else {
                rule.push(self.is(value)?.negated());
            }
        }
        Ok(Formula::any([Formula::all(rule)].into_iter().chain(besides)))
    }
}

impl Length {
    /// What has the parity of the number of moves that are left.
    pub fn count(&self) -> &Linear {
        self.parity.as_ref().unwrap_or(&self.rank)
    }
}

impl HeapLength {
    /// The number of moves that are left with a bag that has at least `left` numbers.
    pub fn moves_left(&self, bag: &[Form]) -> Result<Linear, TooLarge> {
        let plus = Form::number(self.plus);
        let total = Form::sum(bag.iter().flat_map(|number| [(self.times, number), (1, &plus)]))?;
        total.less(self.left.into()).map(Linear)
    }
}

/// The losing positions of Nim with some heaps, by Bouton's theorem.
fn bouton(heaps: &[Linear], is_misere: bool) -> Result<Formula, TooLarge> {
    let balanced = Formula::Balanced(heaps.to_vec()).folded();
    if !is_misere {
        return Ok(balanced);
    }
    let large = Formula::any(heaps.iter().map(|heap| heap.at_least(2)).collect::<Result<Vec<_>, _>>()?);
    Ok(Formula::any([
        Formula::all([large.clone(), balanced.clone()]),
        Formula::all([large.negated(), balanced.negated()]),
    ]))
}

/// The winning moves of Nim: each heap that has one, by number, with the size to lower it to.
fn targets(sizes: &[i64], is_misere: bool) -> Vec<(usize, i64)> {
    let xor = sizes.iter().fold(0, |xor, size| xor ^ size);
    let large = sizes.iter().filter(|&&size| size >= 2).count();
    let of_heap = |(heap, &size): (usize, &i64)| {
        let is_reversed = is_misere && large == usize::from(size >= 2);
        let left = size ^ xor ^ i64::from(is_reversed);
        (0..size).contains(&left).then_some((heap, left))
    };
    sizes.iter().enumerate().filter_map(of_heap).collect()
}

impl Proof {
    /// The values of the letters for which the start is losing, if this is a proof about all positions.
    pub fn losing_start(&self, game: &Game<'_>) -> Option<Formula> {
        let (cells, contents) = game.start.split_at_checked(game.system.cells.len())?;
        let is_misere = is_misere(game.system);
        let losing = match self {
            Self::Length(length) => {
                length.count().of(cells).and_then(|left| left.leaves(is_misere.into(), 2))
            }
            Self::HeapLength(length) => {
                length.moves_left(contents).and_then(|left| left.leaves(is_misere.into(), 2))
            }
            Self::Losing(proof) => proof.losing.of(cells),
            Self::Nim(nim) => bouton(&nim.heaps, is_misere).and_then(|losing| losing.of(cells)),
            Self::HeapNim { .. } => bouton(&Vec::from_iter(contents.iter().cloned().map(Linear)), is_misere),
            Self::Grundy { tables } => return Heaps::of(game.system)?.losing(tables, &game.start),
            Self::Symmetry(_) | Self::Pairing(_) | Self::Table(_) => return None,
        };
        losing.ok()
    }

    /// The moves that the proof names for a position. Some may not be allowed, or may not win.
    pub fn replies(&self, system: &System, state: &[i64]) -> Vec<Played> {
        let played = |reply: &Reply, values: &[i64]| {
            let choose = reply.choose.iter().map(|choice| choice.0.value(values, &[]).ok());
            Some(system.rules.get(reply.rule)?.played(&choose.collect::<Option<Vec<_>>>()?))
        };
        match self {
            Self::Length(Length { moves: replies, .. }) | Self::Losing(Losing { replies, .. }) => {
                replies.iter().filter_map(|reply| played(reply, state)).collect()
            }
            Self::Nim(Nim { heaps, takes, .. }) => {
                let sizes: Vec<i64> = heaps.iter().filter_map(|heap| heap.0.value(state, &[]).ok()).collect();
                let mut moves = Vec::new();
                for (heap, left) in targets(&sizes, is_misere(system)) {
                    let values = [state, &Vec::from_iter(sizes.get(heap).map(|size| size - left))].concat();
                    moves.extend(
                        takes.get(heap).into_iter().flatten().filter_map(|reply| played(reply, &values)),
                    );
                }
                moves
            }
            Self::HeapNim { moves } => {
                let Some((cells, sizes)) = state.split_at_checked(system.cells.len()) else {
                    return Vec::new();
                };
                let lowered = |(heap, left): (usize, i64)| {
                    let size = *sizes.get(heap)?;
                    let mut made = played(moves.first()?, &[cells, &[size, left]].concat())?;
                    made.choose.insert(0, size);
                    Some(made)
                };
                targets(sizes, is_misere(system)).into_iter().filter_map(lowered).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Whether a position that play reaches is losing, if this is a proof about all positions.
    pub fn is_losing(&self, system: &System, state: &[i64]) -> Option<bool> {
        let start = state.iter().copied().map(Form::number).collect();
        self.losing_start(&Game { system, letters: 0, start })?.holds(&[]).ok()
    }
}
