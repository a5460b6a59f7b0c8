//! Boxes whose sides are letters, and one brick.

use serde::{Deserialize, Serialize};

use super::{Formula, Linear};
use crate::Invalid;
use crate::moves::TooLarge;

/// The longest side of the brick.
const MAX_SIDE: u32 = 64;

/// Which of these boxes can be filled with a brick, turned in any way?
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Boxes {
    /// The numbers of layers, rows and columns.
    pub sides: [Linear; 3],
    /// The sides of the brick.
    pub brick: [u32; 3],
}

impl Boxes {
    pub(super) fn validate(&self, letters: usize) -> Result<(), Invalid> {
        if !self.brick.iter().all(|side| (1..=MAX_SIDE).contains(side)) {
            return Err(Invalid::new(format!("the sides of a brick in a theorem are from 1 to {MAX_SIDE}")));
        }
        if !self.sides.iter().all(|side| side.is_within(letters)) {
            return Err(Invalid::new("the box has a letter that the question does not"));
        }
        Ok(())
    }

    pub(super) fn domain(&self) -> Result<Formula, TooLarge> {
        Ok(Formula::all(self.sides.iter().map(|side| side.at_least(1)).collect::<Result<Vec<_>, _>>()?))
    }

    /// How many sides of the brick are multiples of a number.
    pub fn multiples(&self, divisor: u32) -> usize {
        self.brick.iter().filter(|side| side.is_multiple_of(divisor)).count()
    }

    /// That the box has at least as many such sides as the brick.
    pub fn has_enough(&self, divisor: u32) -> Result<Formula, TooLarge> {
        let each = self.sides.each_ref().map(|side| side.leaves(0, divisor));
        let [first, second, third] = each;
        let (first, second, third) = (first?, second?, third?);
        Ok(match self.multiples(divisor) {
            0 => Formula::constant(true),
            1 => Formula::any([first, second, third]),
            2 => Formula::any(
                [[&first, &second], [&first, &third], [&second, &third]]
                    .map(|pair| Formula::all(pair.map(Formula::clone))),
            ),
            _ => Formula::all([first, second, third]),
        })
    }

    /// The ways that the brick can lie.
    pub fn ways(&self) -> [[u32; 3]; 6] {
        let [a, b, c] = self.brick;
        [[a, b, c], [a, c, b], [b, a, c], [b, c, a], [c, a, b], [c, b, a]]
    }

    /// That the brick can lie so that each of its sides divides that of the box.
    pub fn is_stacked(&self) -> Result<Formula, TooLarge> {
        let mut ways = Vec::new();
        for way in self.ways() {
            let divides = self.sides.iter().zip(way).map(|(side, length)| side.leaves(0, length));
            ways.push(Formula::all(divides.collect::<Result<Vec<_>, _>>()?));
        }
        Ok(Formula::any(ways))
    }
}
