//! The shapes and the chess pieces that have names.

use crate::MAX_CELLS;

/// Each name with its drawing, which fixes its handedness and how it lies when it may not turn.
pub const SHAPES: [(&str, &str); 24] = [
    ("monomino", "#"),
    ("domino", "##"),
    ("I3", "###"),
    ("L3", "#./##"),
    ("V3", "#./##"),
    ("I4", "####"),
    ("O4", "##/##"),
    ("T4", "###/.#."),
    ("L4", "#./#./##"),
    ("S4", ".##/##."),
    ("J4", ".#/.#/##"),
    ("Z4", "##./.##"),
    ("F5", ".##/##./.#."),
    ("I5", "#####"),
    ("L5", "#./#./#./##"),
    ("N5", "##../.###"),
    ("P5", "##/##/#."),
    ("T5", "###/.#./.#."),
    ("U5", "#.#/###"),
    ("V5", "#../#../###"),
    ("W5", "#../##./.##"),
    ("X5", ".#./###/.#."),
    ("Y5", ".#/##/.#/.#"),
    ("Z5", "##./.#./.##"),
];

/// The row and column of each cell of a shape, which is a name, a size such as `2x3`, or a drawing in `#` and `.`.
pub(crate) fn shape(text: &str) -> Option<Vec<(i64, i64)>> {
    if let Some((rows, columns)) = text.split_once('x')
        && let (Ok(rows @ 1..), Ok(columns @ 1..)) = (rows.parse::<u16>(), columns.parse::<u16>())
    {
        let cells = (0..rows).flat_map(|row| (0..columns).map(move |column| (row.into(), column.into())));
        return (usize::from(rows) * usize::from(columns) <= MAX_CELLS).then(|| cells.collect());
    }
    let named = SHAPES.iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
    let mut cells = Vec::new();
    for (row, line) in (0..).zip(named.map_or(text, |(_, drawing)| drawing).split('/')) {
        for (column, mark) in (0..).zip(line.chars()) {
            match mark {
                '#' => cells.push((row, column)),
                '.' => {}
                _ => return None,
            }
        }
    }
    (!cells.is_empty()).then_some(cells)
}

/// The leaps of a chess piece, before they are turned and flipped, and whether it may repeat one in a move.
pub(crate) fn piece(name: &str) -> Option<(Vec<(i64, i64)>, bool)> {
    Some(match name.to_lowercase().as_str() {
        "bishop" => (vec![(1, 1)], true),
        "rook" => (vec![(0, 1)], true),
        "queen" => (vec![(0, 1), (1, 1)], true),
        "king" => (vec![(0, 1), (1, 1)], false),
        "knight" => (vec![(1, 2)], false),
        other => {
            let (one, other) = other.strip_prefix("leaper:")?.split_once(',')?;
            let leap = (one.trim().parse::<u32>().ok()?.into(), other.trim().parse::<u32>().ok()?.into());
            (leap != (0, 0)).then(|| (vec![leap], false))?
        }
    })
}
