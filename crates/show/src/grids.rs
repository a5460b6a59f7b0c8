//! Words for boards, pieces and colourings that are not of plain squares.

use impasse_puzzle::grid::Grid;
use impasse_puzzle::{Board, Cell};
use impasse_read::Source;
use impasse_read::grid::{names, read_board};

use crate::words::{count, list};

/// What a board would be typed as: its size or outline if it has one, and else its drawing.
pub(crate) fn spelling(board: &Board) -> String {
    outline(board).unwrap_or_else(|| drawing(board))
}

/// A board of any grid, drawn on one line.
pub fn drawing(board: &Board) -> String {
    let [_, rows, columns] = board.sides();
    let mark = |cell: Cell| match board.grid() {
        _ if !board.contains(cell) => '.',
        Grid::Triangle { .. } if board.is_dark(cell) => 'A',
        Grid::Triangle { .. } => 'V',
        _ => '#',
    };
    let lines = Vec::from_iter(
        (0..board.rows())
            .map(|row| (0..columns).map(|column| mark(Cell::new(row, column))).collect::<String>()),
    );
    Vec::from_iter(lines.chunks(rows as usize).map(|layer| layer.join("/"))).join("|")
}

/// The size or the outline that reads as a board with at most a few more cells, and those cells.
fn outline_less(board: &Board, most: usize) -> Option<(String, Vec<Cell>)> {
    let [layers, rows, columns] = board.sides();
    let guesses = match board.grid() {
        Grid::Cube { .. } => vec![format!("{layers}x{rows}x{columns}")],
        Grid::Triangle { .. } => {
            let hexagon = (1..rows.min(64)).map(|left| {
                format!("hexagon:{},{left},{}", (columns + 1).saturating_sub(rows) / 2, rows - left)
            });
            [format!("{rows}x{}", (columns + 1).saturating_sub(rows) / 2), format!("triangle:{rows}")]
                .into_iter()
                .chain(hexagon)
                .collect()
        }
        _ => {
            let hexagon = (2..rows.min(columns).min(64))
                .map(|third| format!("hexagon:{},{},{third}", columns + 1 - third, rows + 1 - third));
            [format!("{rows}x{columns}"), format!("triangle:{rows}")].into_iter().chain(hexagon).collect()
        }
    };
    let area = board.area();
    let fit = |guess: String| {
        let whole = read_board(board.grid(), &Source::new("", &guess))
            .ok()
            .filter(|whole| (whole.grid(), whole.sides()) == (board.grid(), board.sides()))?;
        if whole == *board {
            return Some((guess, Vec::new()));
        }
        let lacking =
            whole.area().checked_sub(area).filter(|&lacking| lacking <= most && 2 * lacking < area)?;
        let missing: Vec<Cell> = whole.cells().filter(|&cell| !board.contains(cell)).take(most + 1).collect();
        (missing.len() == lacking).then_some((guess, missing))
    };
    // Each guess costs as much as reading the board, so a large one is not tried as a hexagon.
    let tried = if board.places() > 1_000_000 { 2 } else { guesses.len() };
    guesses.into_iter().take(tried).filter_map(fit).min_by_key(|(_, missing)| missing.len())
}

fn outline(board: &Board) -> Option<String> {
    outline_less(board, 0).map(|(outline, _)| outline)
}

/// "the 3x4x5 box", "the triangle of side 6 in hexagons less r1c1".
pub(crate) fn board(board: &Board) -> String {
    let cells = names(board.grid())[1];
    let Some((outline, missing)) = outline_less(board, 6) else {
        return format!("the drawn board of {} {cells}", crate::words::number(board.area()));
    };
    let whole = match outline.split_once(':') {
        Some((kind, sides)) => {
            let mut sides: Vec<&str> = sides.split(',').collect();
            sides.truncate(if sides.iter().all(|side| *side == sides[0]) { 1 } else { 3 });
            format!(
                "the {kind}{} with {} {}",
                if board.grid() == Grid::Hex { " of hexagons" } else { "" },
                if sides.len() == 1 { "side" } else { "sides" },
                list(sides, "and")
            )
        }
        None if matches!(board.grid(), Grid::Cube { .. }) => format!("the {outline} box"),
        None => format!("the {outline} parallelogram of {cells}"),
    };
    if missing.is_empty() {
        whole
    } else {
        format!("{whole} less {}", list(missing.iter().map(|&cell| board.name(cell)), "and"))
    }
}

/// The name of a piece, if it has one.
pub(crate) fn noun(shape: &Board) -> Option<String> {
    Some(match (shape.grid(), shape.area(), outline(shape)) {
        (Grid::Triangle { .. }, 2, _) if shape.cells().all(|cell| shape.neighbours(cell).count() == 1) => {
            "lozenge".to_owned()
        }
        (Grid::Cube { .. }, _, Some(size)) => format!("{size} brick"),
        (_, cells, Some(outline)) if outline.starts_with("triangle") && cells > 1 => {
            format!("{cells}-cell triangle")
        }
        (Grid::Hex, _, Some(size)) if size.starts_with("1x") => format!("{size} bar"),
        _ => return None,
    })
}

/// A sentence that tells the reader to colour a board so, if the pattern has a name.
pub(crate) fn instruction(board: &Board, is_dark: &dyn Fn(Cell) -> bool) -> Option<String> {
    let (first, cells) = (board.cells().next()?, names(board.grid())[1]);
    let corner = format!("{} is {}", board.name(first), if is_dark(first) { "dark" } else { "light" });
    let is_by = |rule: &dyn Fn(Cell) -> bool| {
        board.cells().all(|cell| (is_dark(cell) == is_dark(first)) == (rule(cell) == rule(first)))
    };
    if matches!(board.grid(), Grid::Triangle { .. }) && is_by(&|cell| board.is_dark(cell)) {
        let way = if is_dark(first) == board.is_dark(first) { "up" } else { "down" };
        return Some(format!("Colour the triangles that point {way} dark, and the others light."));
    }
    let is_solid = matches!(board.grid(), Grid::Cube { .. });
    let longest = if is_solid { 8 } else { 0 };
    for side in 1..=longest {
        if is_by(&|cell| board.spot(cell).iter().map(|place| place / side).sum::<i32>() % 2 == 0) {
            let blocks = if side == 1 { "cubes".to_owned() } else { format!("{side}x{side}x{side} blocks") };
            return Some(format!("Colour the {blocks} like a chessboard, so that {corner}."));
        }
    }
    let dark = board.cells().find(|&cell| is_dark(cell))?;
    let [layer, row, column] = board.spot(dark);
    let start = board.name(dark);
    for step in 2..=16 {
        let is_just = |rule: &dyn Fn([i32; 3]) -> bool| {
            board.cells().all(|cell| is_dark(cell) == rule(board.spot(cell)))
        };
        let alike = |one: i32, other: i32| (one - other) % step == 0;
        let every = if step == 2 { "every second".to_owned() } else { format!("one in every {step}") };
        if is_solid && is_just(&|[up, ..]| alike(up, layer)) {
            return Some(
                format!("Colour {every} of the layers dark, starting with that of {start}.")
                    .replace("second of the layers", "second layer"),
            );
        }
        if is_just(&|[up, down, across]| alike(up + down + across, layer + row + column)) {
            let sum = if is_solid { "layer, row and column" } else { "row and column" };
            return Some(format!(
                "Colour dark the {cells} whose {sum} add up to the same as those of {start}, modulo {step}."
            ));
        }
        if is_solid
            && is_just(&|[up, down, across]| alike(up, layer) && alike(down, row) && alike(across, column))
        {
            return Some(format!(
                "Colour {start} dark, and each cube that is a multiple of {} from it in all three directions.",
                count(step, "step")
            ));
        }
    }
    None
}
