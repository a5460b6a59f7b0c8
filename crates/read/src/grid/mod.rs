//! Boards and pieces of cubes, hexagons and triangles: their sizes, drawings and names.

pub(crate) mod drawing;
mod polyforms;

use impasse_puzzle::grid::{Grid, Spot};
use impasse_puzzle::tile::{Count, Piece};
use impasse_puzzle::{Board, Cell, MAX_CELLS};

use crate::tile::{read_count, read_pieces, split_piece};
use crate::{InputError, Source};
pub use polyforms::{is_one_sided, named, set_name};

/// Cubes, with the number of layers left to the drawing.
pub const CUBES: Grid = Grid::Cube { layers: 1 };
/// Triangles, with the first one's direction left to the drawing.
pub const TRIANGLES: Grid = Grid::Triangle { first_is_up: true };

/// What a grid is called after `--grid`, and what its cells are.
pub fn names(grid: Grid) -> [&'static str; 2] {
    match grid {
        Grid::Cube { .. } => ["cube", "cubes"],
        Grid::Hex => ["hex", "hexagons"],
        Grid::Triangle { .. } => ["triangle", "triangles"],
        Grid::Square | Grid::Cylinder | Grid::Torus => ["square", "squares"],
    }
}

fn numbers(text: &str, between: &[char]) -> Option<Vec<u64>> {
    let number = |digits: &str| {
        (!digits.is_empty() && digits.bytes().all(|digit| digit.is_ascii_digit()))
            .then(|| digits.parse().unwrap_or(u64::MAX))
    };
    text.split(between).map(|part| number(part.trim())).collect()
}

fn size(text: &str) -> Option<Vec<u64>> {
    numbers(text, &['x', 'X', '×']).filter(|sides| sides.len() > 1)
}

/// Whether a board can only be of cubes: it has three sides, or one line of layers apart by `|`.
pub fn implies_cubes(text: &str) -> bool {
    let text = text.trim();
    let is_layered =
        text.contains('|') && !text.starts_with('|') && text.bytes().all(|mark| b"#./| ".contains(&mark));
    is_layered || size(text).is_some_and(|sides| sides.len() == 3)
}

/// The outline and the sides of `triangle:N` or `hexagon:A,B,C`.
pub(crate) fn outline(text: &str) -> Option<(&'static str, &str)> {
    let (word, sides) = text.trim().split_once(':')?;
    Some((["triangle", "hexagon"].into_iter().find(|name| word.trim().eq_ignore_ascii_case(name))?, sides))
}

/// Whether a text is `triangle:` or `hexagon:` and some sides.
pub fn is_outline(text: &str) -> bool {
    outline(text).is_some()
}

/// The board of some places, which have no coordinate below 0.
pub fn board_of(grid: Grid, spots: &[Spot]) -> Result<Board, InputError> {
    let shift = i32::from(matches!(grid, Grid::Triangle { .. }) && spots.iter().all(|spot| spot[2] > 0));
    let extent = |part: &dyn Fn(&Spot) -> i32| spots.iter().map(part).max().map_or(0, |last| last as u32 + 1);
    let (layers, rows, columns) =
        (extent(&|spot| spot[0]), extent(&|spot| spot[1]), extent(&|spot| spot[2] - shift));
    let grid = match grid {
        Grid::Cube { .. } => Grid::Cube { layers },
        Grid::Triangle { .. } => Grid::Triangle { first_is_up: shift == 0 },
        grid => grid,
    };
    let cells: rustc_hash::FxHashSet<Cell> = spots
        .iter()
        .map(|&[layer, row, column]| Cell::new(layer as u32 * rows + row as u32, (column - shift) as u32))
        .collect();
    Ok(Board::from_fn(layers.saturating_mul(rows), columns, |cell| cells.contains(&cell))?.on(grid)?)
}

/// Reads a board that is not of squares.
pub fn read_board(grid: Grid, source: &Source) -> Result<Board, InputError> {
    let source = source.plain();
    read_part(grid, &source, source.text())
}

fn read_part(grid: Grid, source: &Source, text: &str) -> Result<Board, InputError> {
    let line = text.trim();
    let (kind, sides) = match (outline(line), size(line)) {
        (Some((kind, sides)), _) => (kind, numbers(sides, &[',']).unwrap_or_default()),
        (None, Some(sides)) => ("size", sides),
        (None, None) => return drawing::read(grid, source, text),
    };
    let how = match grid {
        Grid::Cube { .. } => "give LAYERSxROWSxCOLUMNS, or draw layers apart by `|`",
        _ => "give ROWSxCOLUMNS, triangle:N, hexagon:N or hexagon:A,B,C, or draw it",
    };
    let too_large = || source.error_at(line, format!("this size is past the limit of {MAX_CELLS} cells"));
    let sides: Vec<i32> = sides
        .iter()
        .map(|&side| i32::try_from(side).ok().filter(|&side| side <= MAX_CELLS as i32))
        .collect::<Option<_>>()
        .ok_or_else(too_large)?;
    if sides.contains(&0) {
        return Err(source.error_at(line, "a side cannot be 0").help(how));
    }
    let sides = match (kind, sides.as_slice()) {
        ("hexagon", &[side]) => vec![side; 3],
        _ => sides,
    };
    // Each shape is the rows and columns around it, the direction of its first triangle, and a test of a place.
    type Test = Box<dyn Fn(i32, i32) -> bool>;
    let (grid, rows, columns, test): (Grid, i64, i32, Test) = match (grid, kind, sides.as_slice()) {
        (Grid::Cube { .. }, "size", &[layers, rows, columns]) => (
            Grid::Cube { layers: layers as u32 },
            i64::from(layers) * i64::from(rows),
            columns,
            Box::new(|_, _| true),
        ),
        (Grid::Cube { .. }, "size", &[rows, columns]) => (CUBES, rows.into(), columns, Box::new(|_, _| true)),
        (Grid::Hex, "size", &[rows, columns]) => (grid, rows.into(), columns, Box::new(|_, _| true)),
        (Grid::Hex, "triangle", &[side]) => (grid, side.into(), side, Box::new(|row, column| column <= row)),
        (Grid::Hex, "hexagon", &[a, b, c]) => (
            grid,
            (b + c - 1).into(),
            a + c - 1,
            Box::new(move |row, column| (1 - b..a).contains(&(column - row))),
        ),
        (Grid::Triangle { .. }, "size", &[rows, columns]) => {
            let test = move |row: i32, column: i32| (0..2 * columns).contains(&(column - (rows - 1 - row)));
            (
                Grid::Triangle { first_is_up: rows % 2 == 1 },
                rows.into(),
                2 * columns + rows - 1,
                Box::new(test),
            )
        }
        (Grid::Triangle { .. }, "triangle", &[side]) => (
            Grid::Triangle { first_is_up: side % 2 == 1 },
            side.into(),
            2 * side - 1,
            Box::new(move |row, column| (column - (side - 1)).abs() <= row),
        ),
        // The top side is A. Below it the left edge runs out for B rows and the right edge for C, and then each runs back in.
        (Grid::Triangle { .. }, "hexagon", &[a, b, c]) => {
            let test = move |row: i32, column: i32| {
                let (left, right) =
                    ((b - 1 - row).max(row - b), 2 * a + b + c - 2 - (c - 1 - row).max(row - c));
                (left..=right).contains(&column)
            };
            (Grid::Triangle { first_is_up: b % 2 == 1 }, (b + c).into(), 2 * a + b + c - 1, Box::new(test))
        }
        _ => return Err(source.error_at(line, format!("this is no shape of {}", names(grid)[1])).help(how)),
    };
    let rows = u32::try_from(rows).map_err(|_| too_large())?;
    let board = Board::from_fn(rows, columns as u32, |cell| test(cell.row as i32, cell.column as i32));
    Ok(board.map_err(|error| source.place(line, error))?.on(grid)?)
}

/// Reads `SHAPE[:COUNT]` for a board of any grid.
pub fn read_pieces_on(grid: Grid, argument: &Source) -> Result<Vec<Piece>, InputError> {
    let source = argument.plain();
    let (text, count) = split_piece(source.text());
    let shape = text.trim();
    let foreign = |own: Grid| {
        let [[flag, cells], [_, others]] = [own, grid].map(names);
        source
            .error_at(shape, format!("`{shape}` is a piece of {cells}, and the board is of {others}"))
            .help(format!("give a board of {cells}, with --grid {flag}"))
    };
    let is_on_squares = grid.is_like(Grid::Square);
    let shapes = match (named(shape), crate::tile::named(shape)) {
        (Some(shapes), _) => shapes,
        (None, Some(_)) if !is_on_squares && shape.to_lowercase().starts_with("domino") => {
            vec![domino(grid)?]
        }
        (None, Some(_)) if !is_on_squares && shape.eq_ignore_ascii_case("monomino") => {
            return read_pieces(argument);
        }
        (None, Some(shapes)) if !is_on_squares => shapes,
        _ if is_on_squares && implies_cubes(shape) => return Err(foreign(CUBES)),
        _ if is_on_squares && outline(shape).is_some() => return Err(foreign(Grid::Hex)),
        _ if is_on_squares => return read_pieces(argument),
        _ if shape.len() > 1
            && shape.contains(|letter: char| letter.is_alphabetic() && !"AVavxX".contains(letter))
            && outline(shape).is_none() =>
        {
            return Err(source
                .error_at(shape, format!("there is no piece `{shape}`"))
                .help(polyforms::advice(grid)));
        }
        _ => vec![read_part(grid, &source, text)?],
    };
    let count = match count {
        Some(count) => read_count(&source, count)?,
        None if shapes.len() > 1 => Count::Exactly(1),
        None => Count::Any,
    };
    let piece = |shape: &Board| match shape.grid() {
        own if own.is_like(grid) || (own == Grid::Square && grid.is_like(CUBES)) => {
            piece_of(grid, shape, count).map_err(|error| source.place(text.trim(), error))
        }
        own => Err(foreign(own)),
    };
    shapes.iter().map(piece).collect()
}

/// Reads a piece that is not of squares, and whose drawing is a text of its own.
pub fn read_drawn_piece_on(grid: Grid, drawing: &Source, count: Option<&str>) -> Result<Piece, InputError> {
    let count = count
        .map(|count| Source::new("the count", count))
        .map(|source| read_count(&source, source.text()))
        .transpose()?;
    piece_of(grid, &read_board(grid, drawing)?, count.unwrap_or(Count::Any))
}

/// The piece with the cells of a shape, moved to the top left.
pub(crate) fn piece_of(grid: Grid, shape: &Board, count: Count) -> Result<Piece, InputError> {
    let grid = if grid.wraps() { Grid::Square } else { grid };
    let piece = Piece::new(board_of(grid, &grid.normalised(shape.spots()))?, count);
    piece.validate()?;
    Ok(piece)
}

/// Two neighbouring cells.
fn domino(grid: Grid) -> Result<Board, InputError> {
    board_of(grid, &[[0, 0, 0], [0, 0, 1]])
}
