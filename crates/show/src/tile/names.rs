//! What to call the pieces.

use impasse_puzzle::Cell;
use impasse_puzzle::grid::Grid;
use impasse_puzzle::tile::{Count, Piece, Puzzle, Turns, normalised};
use impasse_read::Source;
use impasse_read::grid::set_name;
use impasse_read::tile::{name_of, read_pieces};

use crate::grids;
use crate::words::{count, list, number, plural, spelt};

/// The name of a shape, if it has one.
fn shape_noun(piece: &Piece, turns: Turns) -> Option<String> {
    if piece.within.is_some() {
        return (piece.size() == 1).then(|| "bare optional cell".to_owned());
    }
    if piece.shape.grid() != Grid::Square {
        return grids::noun(&piece.shape);
    }
    let shape = impasse_read::board::board_of(&normalised(piece.shape.cells())).ok()?;
    let (rows, columns) = (shape.rows(), shape.columns());
    let (short, long) = (rows.min(columns), rows.max(columns));
    let name = name_of(piece, turns);
    Some(match name {
        Some("monomino") => "single cell".to_owned(),
        _ if piece.size() == 2 && long == 2 && short == 1 => match turns {
            Turns::Fixed => format!("{rows}x{columns} domino"),
            _ => "domino".to_owned(),
        },
        _ if piece.size() == shape.places() => {
            let kind = if short == 1 {
                "bar"
            } else if short == long {
                "square"
            } else {
                "rectangle"
            };
            if turns == Turns::Fixed {
                format!("{rows}x{columns} {kind}")
            } else {
                format!("{short}x{long} {kind}")
            }
        }
        _ => format!("{}-{}", &name?[..1], ["tromino", "tetromino", "pentomino"].get(piece.size() - 3)?),
    })
}

/// One piece in an argument: "T-tetromino", or "piece" if it is the only one and has no name.
pub(crate) fn noun(puzzle: &Puzzle, index: usize) -> String {
    let piece = &puzzle.pieces[index];
    shape_noun(piece, puzzle.turns).unwrap_or_else(|| {
        match puzzle.pieces.iter().filter(|piece| shape_noun(piece, puzzle.turns).is_none()).count() {
            1 if puzzle.pieces.len() == 1 => "piece".to_owned(),
            _ => format!("{} piece", drawing(piece)),
        }
    })
}

/// The letter of a tetromino or pentomino.
pub(super) fn letter(piece: &Piece, turns: Turns) -> Option<&'static str> {
    name_of(piece, turns)
        .filter(|name| name.len() == 2 && piece.shape.grid().is_like(Grid::Square))
        .map(|name| &name[..1])
}

pub(super) fn spelling(piece: &Piece) -> String {
    if piece.shape.grid() == Grid::Square {
        piece.shape.drawing().join("/")
    } else {
        grids::spelling(&piece.shape)
    }
}

fn drawing(piece: &Piece) -> String {
    if piece.shape.places() <= 36 { spelling(piece) } else { format!("{}-cell", piece.size()) }
}

/// A piece with its count: "15 T-tetrominoes", "up to 2 single cells".
fn supply(piece: &Piece, turns: Turns) -> String {
    let (one, many) = match shape_noun(piece, turns) {
        Some(noun) => (noun.clone(), plural(&noun)),
        None => ["copy", "copies"].map(|copies| format!("{copies} of {}", spelling(piece))).into(),
    };
    let so_many = |copies: u32| match copies {
        1 => format!("one {one}"),
        _ if many == plural(&one) => count(copies, &one),
        _ => format!("{} {many}", number(copies)),
    };
    match piece.count {
        Count::Any => many.clone(),
        Count::Exactly(copies) => so_many(copies),
        Count::Between(0, most) => format!("at most {}", so_many(most)),
        Count::Between(least, Count::MAX) => format!("at least {}", so_many(least)),
        Count::Between(least, most) => {
            let in_words =
                if so_many(most).starts_with(char::is_alphabetic) { spelt(least as usize) } else { None };
            format!("{} to {}", in_words.unwrap_or_else(|| number(least)), so_many(most))
        }
    }
}

/// The named set that `pieces` start with, each used once, and its size.
fn set_at(pieces: &[Piece], turns: Turns) -> Option<(&'static str, usize)> {
    pieces.first().filter(|first| first.shape.grid() == Grid::Square)?;
    let shapes = |pieces: &[Piece]| {
        let mut shapes: Vec<Vec<Vec<Cell>>> = pieces.iter().map(|piece| piece.orientations(turns)).collect();
        shapes.sort_unstable();
        shapes
    };
    let (name, members) = [("tetrominoes", 5), ("pentominoes", 12), ("hexominoes", 35)]
        .get(pieces.first()?.size().checked_sub(4)?)
        .copied()?;
    let pieces =
        pieces.get(..members).filter(|pieces| pieces.iter().all(|piece| piece.count == Count::Exactly(1)))?;
    (shapes(pieces) == shapes(&read_pieces(&Source::new(name, name)).ok()?)).then_some((name, members))
}

/// The name of a set of squares whose members these are, one cube thick.
fn flat_set(pieces: &[Piece]) -> Option<String> {
    let flat = |piece: &Piece| {
        let Grid::Cube { layers: 1 } = piece.shape.grid() else { return None };
        Some(Piece::new(piece.shape.clone().on(Grid::Square).ok()?, piece.count))
    };
    let (name, members) = set_at(&pieces.iter().map(flat).collect::<Option<Vec<_>>>()?, Turns::Free)?;
    (members == pieces.len()).then(|| format!("solid {name}"))
}

/// Every piece with its count.
pub(crate) fn supplies(pieces: &[Piece], turns: Turns) -> Vec<String> {
    if pieces.iter().all(|piece| piece.count == Count::Exactly(1))
        && let Some(name) = set_name(pieces, turns).or_else(|| flat_set(pieces))
    {
        return vec![format!("the {} {name}", pieces.len())];
    }
    let (mut phrases, mut rest) = (Vec::new(), pieces);
    while let Some(piece) = rest.first() {
        let set = set_at(rest, turns).map(|(name, members)| (format!("the {members} {name}"), members));
        let (phrase, members) = set.unwrap_or_else(|| (supply(piece, turns), 1));
        phrases.push(phrase);
        rest = &rest[members..];
    }
    phrases
}

/// The pieces in a few words, for a headline.
pub(crate) fn summary(pieces: &[Piece], turns: Turns) -> String {
    let all = list(supplies(pieces, turns), "and");
    let turns = match turns {
        Turns::Rotate if pieces.iter().any(|piece| matches!(piece.shape.grid(), Grid::Cube { .. })) => "",
        Turns::Rotate => ", never flipped,",
        Turns::Fixed => ", never turned,",
        _ => "",
    };
    match all.len() {
        0 => "an empty set of pieces".to_owned(),
        1..=120 => format!("{all}{turns}"),
        _ if pieces.len() == 1 => format!("copies of the piece{turns}"),
        _ => format!("the {}{turns}", count(pieces.len(), "piece")),
    }
}

/// How the pieces may be turned, as a sentence.
pub(crate) fn turning(turns: Turns) -> &'static str {
    match turns {
        Turns::Rotate => "A piece may be turned, but not flipped over.",
        Turns::Fixed => "A piece may not be turned or flipped over.",
        _ => "A piece may be turned and flipped over.",
    }
}
