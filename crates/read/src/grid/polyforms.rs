//! The named sets of all the shapes of so many cells.

use std::collections::BTreeSet;

use impasse_puzzle::Board;
use impasse_puzzle::grid::{Grid, Spot};
use impasse_puzzle::tile::{Piece, Turns};

use super::{CUBES, TRIANGLES, board_of, names};

/// Each set with its grid and the cells of a member. Mirror images are different solids, but one flat shape.
const SETS: [(&str, Grid, usize); 13] = [
    ("tricubes", CUBES, 3),
    ("tetracubes", CUBES, 4),
    ("pentacubes", CUBES, 5),
    ("trihexes", Grid::Hex, 3),
    ("tetrahexes", Grid::Hex, 4),
    ("pentahexes", Grid::Hex, 5),
    ("lozenge", TRIANGLES, 2),
    ("pentiamonds", TRIANGLES, 5),
    ("hexiamonds", TRIANGLES, 6),
    ("heptiamonds", TRIANGLES, 7),
    ("tetrominoes", Grid::Square, 4),
    ("pentominoes", Grid::Square, 5),
    ("hexominoes", Grid::Square, 6),
];

/// The name without `one-sided`, if it has that before or after it.
fn one_sided(word: &str) -> Option<String> {
    let word: String = word.to_lowercase().chars().filter(|letter| !"-_ ".contains(*letter)).collect();
    word.strip_prefix("onesided").or(word.strip_suffix("onesided")).map(String::from)
}

/// Whether a name is that of a set with both mirror images, which are therefore not to be flipped.
pub fn is_one_sided(word: &str) -> bool {
    one_sided(word).is_some_and(|name| SETS.iter().any(|(set, ..)| *set == name))
}

/// The shapes of a set that is not of squares, or is one-sided.
pub fn named(word: &str) -> Option<Vec<Board>> {
    if word.eq_ignore_ascii_case("soma") {
        let is_bent = |shape: &Board| shape.area() < shape.places();
        return Some(
            [named("tricubes")?, named("tetracubes")?].concat().into_iter().filter(is_bent).collect(),
        );
    }
    let name = one_sided(word).unwrap_or_else(|| word.to_lowercase().replace("lozenges", "lozenge"));
    let &(_, grid, cells) =
        SETS.iter().find(|(set, grid, _)| *set == name && (*grid != Grid::Square || is_one_sided(word)))?;
    let turns = if grid == CUBES || is_one_sided(word) { Turns::Rotate } else { Turns::Free };
    polyforms(grid, cells, turns).iter().map(|spots| board_of(grid, spots).ok()).collect()
}

/// The name of the set that these pieces are, if they are one.
pub fn set_name(pieces: &[Piece], turns: Turns) -> Option<String> {
    let first = pieces.first().filter(|first| pieces.len() > 2 && first.size() <= 7)?;
    let ways = |pieces: &[Piece]| BTreeSet::from_iter(pieces.iter().map(|piece| piece.ways(turns)));
    let sets =
        SETS.iter().filter(|(_, grid, cells)| grid.is_like(first.shape.grid()) && *cells == first.size());
    let names = sets
        .flat_map(|(name, ..)| [name.to_string(), format!("one-sided {name}")])
        .chain(["Soma".to_owned()]);
    let is_it = |name: &String| {
        let set: Vec<Piece> =
            named(name).into_iter().flatten().map(|shape| Piece::new(shape, first.count)).collect();
        set.len() == pieces.len() && ways(&set) == ways(pieces)
    };
    names.into_iter().find(is_it).map(|name| if name == "Soma" { "Soma pieces".to_owned() } else { name })
}

/// Every way to join so many cells, each lying as flat as it can.
fn polyforms(grid: Grid, cells: usize, turns: Turns) -> BTreeSet<Vec<Spot>> {
    let symmetries: Vec<_> =
        grid.symmetries().into_iter().filter(|symmetry| symmetry.is_allowed(turns)).collect();
    let flattest = |spots: &[Spot]| {
        let ways = symmetries
            .iter()
            .map(|&symmetry| grid.normalised(spots.iter().map(|&spot| grid.turned(symmetry, spot))));
        ways.min_by_key(|way| {
            (way.last().map(|spot| spot[0]), way.iter().map(|spot| spot[1]).max(), way.clone())
        })
    };
    let mut shapes = BTreeSet::from([vec![[0; 3]]]);
    for _ in 1..cells {
        let grown = |shape: &Vec<Spot>| {
            let around =
                shape.iter().flat_map(|&spot| grid.neighbours(spot)).filter(|spot| !shape.contains(spot));
            Vec::from_iter(around.filter_map(|added| flattest(&[shape.as_slice(), &[added]].concat())))
        };
        shapes = shapes.iter().flat_map(grown).collect();
    }
    shapes
}

/// What to write instead of a name that is not known.
pub(super) fn advice(grid: Grid) -> String {
    let sets = SETS
        .iter()
        .filter(|(_, own, _)| own.is_like(grid))
        .map(|(name, ..)| *name)
        .chain(grid.is_like(CUBES).then_some("soma"));
    format!(
        "draw it in {}, give its size, or name one of domino, {}",
        names(grid)[1],
        Vec::from_iter(sets).join(", ")
    )
}
