//! Positions and moves, one at a time, as a table needs them.

use std::collections::BTreeSet;
use std::hash::Hash;

use super::Pattern;
use crate::moves::{Player, State, System};

/// A way to hold the positions of a game.
pub trait Arena {
    /// One position, or one that stands for all its images.
    type Position: Clone + Eq + Hash;

    /// The position that a state is.
    fn position(&self, state: &[i64]) -> Self::Position;

    /// A position as a table lists it.
    fn written(&self, position: &Self::Position) -> State;

    /// The position that a table lists, if the numbers are one.
    fn read(&self, written: &[i64]) -> Option<Self::Position>;

    /// Shows `visit` where each move of a player leads, until it returns false. The result says whether those
    /// were all the moves.
    fn moves(
        &self,
        from: &Self::Position,
        player: Player,
        visit: impl FnMut(&Self::Position) -> bool,
    ) -> bool;
}

/// The positions of any game, as they are.
pub struct States<'a>(pub &'a System);

impl Arena for States<'_> {
    type Position = State;

    fn position(&self, state: &[i64]) -> State {
        state.to_vec()
    }

    fn written(&self, position: &State) -> State {
        position.clone()
    }

    fn read(&self, written: &[i64]) -> Option<State> {
        let Self(system) = self;
        let contents = written.get(system.cells.len()..)?;
        let is_near =
            |number: &i64| system.world != crate::moves::World::Plane || i32::try_from(*number).is_ok();
        ((contents.is_empty() || system.has_contents()) && contents.iter().all(is_near))
            .then(|| written.to_vec())
    }

    fn moves(&self, from: &State, player: Player, mut visit: impl FnMut(&State) -> bool) -> bool {
        let Self(system) = self;
        system.successors(from, &mut |rule, _, next| {
            !system.rules.get(rule).is_some_and(|rule| system.is_open_to(rule, player)) || visit(next)
        })
    }
}

/// A [`Pattern`] with a bit for each cell.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Masks {
    reads: u128,
    needs: u128,
    clears: u128,
    flips: u128,
}

/// The image of each value of each byte of a position.
type Images = Vec<[u128; 256]>;

/// The positions of a game of up to 128 bits, each held as its least image under some symmetries of the rules.
pub struct Bits {
    cells: usize,
    moves: [Vec<Masks>; 2],
    symmetries: Vec<Images>,
}

impl Bits {
    /// The game, if all its rules are patterns on so few bits.
    pub fn of(system: &System) -> Option<Self> {
        let patterns = (system.cells.len() <= 128).then(|| Pattern::of_all(system))??;
        let moves = [Player::First, Player::Second].map(|player| {
            let own = system.rules.iter().zip(&patterns).filter(|(rule, _)| system.is_open_to(rule, player));
            let masks: BTreeSet<Masks> = own.filter_map(|(_, pattern)| pattern.as_ref().map(masks)).collect();
            Vec::from_iter(masks)
        });
        Some(Self { cells: system.cells.len(), moves, symmetries: Vec::new() })
    }

    /// Merges positions under the map that has these images of the cells, if it is one to one and takes each
    /// player's moves to that player's moves.
    pub fn merge(&mut self, image: &[u32]) -> bool {
        if image.len() != self.cells
            || !image.iter().copied().collect::<BTreeSet<_>>().into_iter().eq(0..self.cells as u32)
        {
            return false;
        }
        let of_byte = |cells: &[u32]| {
            std::array::from_fn(|byte| {
                let set = cells.iter().enumerate().filter(|(place, _)| byte >> place & 1 == 1);
                set.fold(0, |bits, (_, cell)| bits | 1_u128 << cell)
            })
        };
        let images: Images = image.chunks(8).map(of_byte).collect();
        let is_kept = |moves: &Vec<Masks>| {
            moves.iter().all(|one| {
                let [reads, needs, clears, flips] =
                    [one.reads, one.needs, one.clears, one.flips].map(|bits| mapped(&images, bits));
                moves.binary_search(&Masks { reads, needs, clears, flips }).is_ok()
            })
        };
        let is_symmetry = self.moves.iter().all(is_kept);
        self.symmetries.extend(is_symmetry.then_some(images));
        is_symmetry
    }

    /// How many moves a player has.
    #[inline]
    pub fn mobility(&self, bits: u128, player: Player) -> usize {
        self.of_player(player).iter().filter(|one| bits & one.reads == one.needs).count()
    }

    #[inline]
    fn of_player(&self, player: Player) -> &[Masks] {
        let [first, second] = &self.moves;
        if player == Player::First { first } else { second }
    }

    #[inline]
    fn least(&self, bits: u128) -> u128 {
        self.symmetries.iter().fold(bits, |least, images| least.min(mapped(images, bits)))
    }
}

fn masks(pattern: &Pattern) -> Masks {
    let mut masks = Masks::default();
    for (&cell, &bit) in &pattern.needs {
        masks.reads |= 1 << cell;
        masks.needs |= u128::from(bit) << cell;
    }
    for (&cell, &new) in &pattern.leaves {
        masks.clears |= u128::from(new.is_some()) << cell;
        masks.flips |= u128::from(new != Some(false)) << cell;
    }
    masks
}

#[inline]
fn mapped(images: &Images, bits: u128) -> u128 {
    let bytes = images.iter().zip(bits.to_le_bytes());
    bytes.filter_map(|(of_byte, byte)| of_byte.get(usize::from(byte))).fold(0, |image, part| image | part)
}

impl Arena for Bits {
    type Position = u128;

    fn position(&self, state: &[i64]) -> u128 {
        self.least(state.iter().rev().fold(0, |bits, &bit| bits << 1 | u128::from(bit == 1)))
    }

    fn written(&self, bits: &u128) -> State {
        (0..self.cells.div_ceil(32)).map(|word| i64::from((bits >> (32 * word)) as u32)).collect()
    }

    fn read(&self, written: &[i64]) -> Option<u128> {
        let mut words = (written.len() == self.cells.div_ceil(32)).then_some(written)?.iter().rev();
        let bits =
            words.try_fold(0_u128, |bits, &word| Some(bits << 32 | u128::from(u32::try_from(word).ok()?)))?;
        (bits.leading_zeros() as usize + self.cells >= 128).then_some(bits)
    }

    #[inline]
    fn moves(&self, bits: &u128, player: Player, mut visit: impl FnMut(&u128) -> bool) -> bool {
        let mut allowed = self.of_player(player).iter().filter(|one| bits & one.reads == one.needs);
        allowed.all(|one| visit(&self.least(bits & !one.clears ^ one.flips)))
    }
}
