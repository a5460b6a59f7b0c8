//! Drawings of cubes in layers, of hexagons, and of triangles in `A` and `V`.

use impasse_puzzle::grid::Grid;
use impasse_puzzle::{Board, MAX_CELLS};

use crate::{InputError, Source, count};

pub(super) fn read(grid: Grid, source: &Source, text: &str) -> Result<Board, InputError> {
    let (is_solid, is_triangles) = (matches!(grid, Grid::Cube { .. }), matches!(grid, Grid::Triangle { .. }));
    let how = match grid {
        Grid::Cube { .. } => {
            "draw `#` for a cube and `.` for none, rows apart by `/` or lines, and layers by `|` or a blank line"
        }
        Grid::Triangle { .. } => {
            "draw `A` for a triangle that points up, `V` for one that points down and `.` for none, as in '.A./AVA'"
        }
        _ => "draw `#` for a cell and `.` for none, rows apart by `/` or by lines",
    };
    if text.len() > 3 * MAX_CELLS {
        return Err(source.error(format!("this drawing is past the limit of {MAX_CELLS} cells")));
    }
    let layers = layers(text);
    let Some((first, first_row)) = layers.first().and_then(|layer| Some((layer, *layer.first()?))) else {
        return Err(source.error("there is no board here").help(how));
    };
    let (mut present, mut first_is_up) = (Vec::new(), None);
    for (number, layer) in (1..).zip(&layers) {
        let start = layer.first().copied().unwrap_or(first_row);
        if number > 1 && !is_solid {
            return Err(source
                .error_at(start, "only a board of cubes has layers")
                .help("draw one layer, or give --grid cube"));
        }
        if layer.len() != first.len() {
            let message =
                format!("layer {number} has {}, but layer 1 has {}", count(layer.len(), "row"), first.len());
            return Err(source
                .error_at(start, message)
                .help("make all layers one shape, with `.` where there is no cube"));
        }
        for (row, line) in layer.iter().enumerate() {
            for (column, mark) in line.matches(|_| true).enumerate() {
                let is_cell = match mark {
                    "." => false,
                    "#" if !is_triangles => true,
                    "A" | "a" | "V" | "v" if is_triangles => {
                        let implied = mark.eq_ignore_ascii_case("A") == ((row + column) % 2 == 0);
                        if *first_is_up.get_or_insert(implied) != implied {
                            let other = if mark.eq_ignore_ascii_case("A") { "V" } else { "A" };
                            return Err(source
                                .error_at(
                                    mark,
                                    format!("`{mark}` cannot stand here, where the triangle is `{other}`"),
                                )
                                .help("`A` and `V` take turns along each row and down each column"));
                        }
                        true
                    }
                    _ => {
                        return Err(source
                            .error_at(mark, format!("`{mark}` cannot be part of this drawing"))
                            .help(how));
                    }
                };
                present.push(is_cell);
            }
            if line.len() != first_row.len() {
                let message = format!(
                    "this row has {}, but the first has {}",
                    count(line.len(), "place"),
                    first_row.len()
                );
                return Err(source
                    .error_at(line, message)
                    .help("make all rows one length, with `.` where there is no cell"));
            }
        }
    }
    if !present.contains(&true) {
        return Err(source.error_at(first_row, "the drawing has no cells").help(how));
    }
    let grid = match first_is_up {
        Some(first_is_up) => Grid::Triangle { first_is_up },
        None if is_solid => Grid::Cube { layers: layers.len() as u32 },
        None => grid,
    };
    let mut marks = present.into_iter();
    Ok(Board::from_fn((layers.len() * first.len()) as u32, first_row.len() as u32, |_| {
        marks.next() == Some(true)
    })?
    .on(grid)?)
}

/// The rows of each layer.
pub(crate) fn layers(text: &str) -> Vec<Vec<&str>> {
    let lines: Vec<&str> = text.trim().lines().map(str::trim).collect();
    if let [line] = lines[..] {
        return line
            .split('|')
            .map(|layer| layer.trim().trim_end_matches('/').split('/').map(str::trim).collect())
            .collect();
    }
    lines
        .split(|line| line.is_empty() || *line == "|")
        .filter(|layer| !layer.is_empty())
        .map(<[&str]>::to_vec)
        .collect()
}
