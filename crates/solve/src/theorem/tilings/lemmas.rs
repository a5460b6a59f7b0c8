//! What may be true of every tiling of a whole rectangle: that pieces pair off, or that some places are never used.

use impasse_check::theorem::{is_banned, pairs};
use impasse_puzzle::Cell;
use impasse_puzzle::moves::{Effort, TooLarge};
use impasse_puzzle::theorem::{Bans, Tilings};
use impasse_puzzle::tile::Symmetry;

/// The steps that may go into each lemma.
const EFFORT: usize = 40_000_000;

/// A notch for each shape of the one piece, and the pairs that they make, if there are any.
pub(super) fn notches(tilings: &Tilings) -> Option<(Vec<Cell>, Vec<Vec<Cell>>)> {
    let [piece] = tilings.pieces.as_slice() else { return None };
    let cells: Vec<Cell> = piece.shape.cells().collect();
    piece.shape.holes().find_map(|notch| {
        let of_shape = |shape: &Vec<Cell>| {
            let symmetry = Symmetry::all()
                .find(|symmetry| symmetry.is_allowed(tilings.turns) && symmetry.turned(&cells) == *shape)?;
            Some(symmetry.on_rectangle([piece.shape.rows(), piece.shape.columns()], notch))
        };
        let notches: Vec<Cell> = tilings.shapes().iter().map(of_shape).collect::<Option<_>>()?;
        let pairs = pairs(tilings, &notches, &mut Effort::of(EFFORT)).ok()?;
        (!pairs.is_empty()).then_some((notches, pairs))
    })
}

/// The most placements with this period that hold one another up as bans, if there are any.
pub(super) fn bans(tilings: &Tilings, period: u8) -> Option<Bans> {
    let (shapes, effort) = (tilings.shapes(), &mut Effort::of(EFFORT));
    let places = (0..period).flat_map(|top| (0..period).map(move |left| (top, left)));
    let banned =
        (0..shapes.len()).flat_map(|shape| places.clone().map(move |(top, left)| (shape, top, left)));
    let mut bans = Bans { period, banned: banned.collect(), downwards: vec![true; shapes.len()] };
    let holds = |bans: &Bans, class, downwards: bool, effort: &mut Effort| {
        is_banned(&shapes, &Bans { downwards: vec![downwards; shapes.len()], ..bans.clone() }, class, effort)
    };

    // At first each ban may go either way along its diagonal. Then each shape takes the way that keeps more.
    shrink(&mut bans, |bans, class| {
        Ok(holds(bans, class, true, effort)? || holds(bans, class, false, effort)?)
    })
    .ok()?;
    for shape in 0..shapes.len() {
        let own = bans.banned.iter().filter(|class| class.0 == shape);
        let [up, down] = [false, true].map(|downwards| {
            own.clone().filter(|&&class| holds(&bans, class, downwards, effort) == Ok(true)).count()
        });
        bans.downwards[shape] = down >= up;
    }
    shrink(&mut bans, |bans, class| is_banned(&shapes, bans, class, effort)).ok()?;
    (!bans.banned.is_empty()).then_some(bans)
}

/// Lifts bans that do not hold, until all that are left do.
fn shrink(
    bans: &mut Bans,
    mut holds: impl FnMut(&Bans, (usize, u8, u8)) -> Result<bool, TooLarge>,
) -> Result<(), TooLarge> {
    loop {
        let before = bans.banned.clone();
        for &class in &before {
            if !holds(bans, class)? {
                bans.banned.retain(|&other| other != class);
            }
        }
        if bans.banned.len() == before.len() {
            return Ok(());
        }
    }
}
