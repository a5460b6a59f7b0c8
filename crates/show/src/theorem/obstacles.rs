//! Why some boards cannot be tiled: the area, a colouring, narrow boards and edges, and the two lemmas.

use impasse_puzzle::Cell;
use impasse_puzzle::theorem::{Bans, Colouring, Lemma, Linear, Proof, Strip, Tilings};

use super::formula::Speller;
use crate::Block;
use crate::words::{count, list, number};

const PAIRING: &str = "Call the ringed cell beside a piece its notch. It is on the board, so another piece covers it; and in every way \
    that one can, either the first piece covers that one's notch in return, or nothing can. So the pieces pair off";

/// Shortens the account of the pairs where an earlier paragraph has given it.
pub(super) fn without_repeats(blocks: &mut [Block]) {
    let with_pairs = blocks.iter_mut().filter_map(|block| match block {
        Block::Paragraph(text) if text.contains(PAIRING) => Some(text),
        _ => None,
    });
    with_pairs.skip(1).for_each(|text| *text = text.replace(PAIRING, "The pieces pair off as before"));
}

/// The argument, with the board that the letters' `example` values give.
pub(crate) fn blocks(letters: &[String], tilings: &Tilings, proof: &Proof, example: &[i64]) -> Vec<Block> {
    match proof {
        Proof::Weights(colouring) if colouring.cells == [[1]] && colouring.each == 0 => {
            vec![Block::Paragraph(area(letters, tilings, colouring))]
        }
        Proof::Weights(colouring) => coloured(letters, tilings, colouring, example),
        Proof::Strips { lemma, strips } => {
            let mut blocks = match lemma {
                Some(Lemma::Pairs(_)) => {
                    vec![Block::Paragraph(format!("{PAIRING}, and the pairs tile the board."))]
                }
                Some(Lemma::Bans(bans)) => banned(tilings, bans),
                None => Vec::new(),
            };
            blocks.push(Block::Paragraph(followed(tilings, strips, matches!(lemma, Some(Lemma::Bans(_))))));
            blocks
        }
        _ => Vec::new(),
    }
}

/// "mn", "n^2 - 1".
fn cells(letters: &[String], tilings: &Tilings) -> String {
    let whole = Speller::plain(letters).product(&tilings.sides);
    match tilings.removed.len() {
        0 => whole,
        removed => format!("{whole} - {removed}"),
    }
}

fn area(letters: &[String], tilings: &Tilings, colouring: &Colouring) -> String {
    let (cells, modulus) = (cells(letters, tilings), colouring.modulus);
    let is_exact = tilings
        .pieces
        .iter()
        .all(|piece| piece.size() * if colouring.notches.is_some() { 2 } else { 1 } == modulus as usize);
    let size = if is_exact { count(modulus, "cell") } else { format!("a multiple of {modulus} cells") };
    match colouring.notches {
        Some(_) => format!(
            "{PAIRING}. A pair has {size}, so the board's {cells} cells would be a multiple of {modulus}."
        ),
        None => format!(
            "Every piece has {size}, so the board's {cells} cells would have to be a multiple of {modulus}."
        ),
    }
}

pub(super) fn is_two_coloured(colouring: &Colouring) -> bool {
    colouring.cells.iter().flatten().all(|weight| (0..=1).contains(weight))
}

/// The sentence that tells the reader to colour the board.
fn instruction(colouring: &Colouring) -> String {
    let (rows, columns) = (colouring.cells.len(), colouring.cells[0].len());
    let repeats = format!(
        "the pattern repeats every {} and {} from the top left corner",
        count(rows, "row"),
        count(columns, "column")
    );
    if !is_two_coloured(colouring) {
        return format!("Write a number in each cell, as in the picture: {repeats}.");
    }
    let is_just = |rule: &dyn Fn(usize, usize) -> bool| {
        (0..rows)
            .all(|row| (0..columns).all(|column| (colouring.cells[row][column] == 1) == rule(row, column)))
    };
    let lines = |noun: &str, step: usize| format!("{noun} {step}, {}, {} and so on", 2 * step, 3 * step);
    if (rows, columns) == (2, 2) && is_just(&|row, column| row != column) {
        "Colour the board as a chessboard, with the top left corner light.".to_owned()
    } else if columns == 1 && is_just(&|row, _| row + 1 == rows) {
        format!("Colour {} dark, counting from the top.", lines("rows", rows))
    } else if rows == 1 && is_just(&|_, column| column + 1 == columns) {
        format!("Colour {} dark, counting from the left.", lines("columns", columns))
    } else if rows == columns && is_just(&|row, column| row + column + 1 == rows) {
        format!("Colour {} dark, counting from the top left corner.", lines("the rising diagonals", rows))
    } else if rows == columns && is_just(&|row, column| (row + 1 == rows) != (column + 1 == rows)) {
        format!(
            "Colour {} dark, and the same columns, but leave the cells where they cross light.",
            lines("rows", rows)
        )
    } else {
        format!("Colour the cells dark and light as in the picture: {repeats}.")
    }
}

fn coloured(letters: &[String], tilings: &Tilings, colouring: &Colouring, example: &[i64]) -> Vec<Block> {
    let &Colouring { each, modulus, period, .. } = colouring;
    let (unit, size) = match colouring.notches {
        Some(_) => ("pair", 2 * tilings.pieces[0].size()),
        None => ("piece", tilings.pieces[0].size()),
    };
    let (covered, total) = if is_two_coloured(colouring) {
        ("the number of dark cells under", "number of dark cells")
    } else {
        ("the sum of the numbers under", "sum")
    };
    let fixed = match modulus {
        0 => format!("is {each}"),
        _ => crate::words::leaving(&[i64::from(each).rem_euclid(modulus.into())], modulus),
    };
    let cells = cells(letters, tilings);
    let units = if cells.contains(' ') { format!("({cells})/{size}") } else { format!("{cells}/{size}") };
    let times = if each == 1 { units.clone() } else { format!("{each} times {units}") };
    let needed = match (modulus, each) {
        (_, 0) => format!("So the same would be true of the whole board's {total}."),
        (0, _) => format!("A tiling has {units} {unit}s, so the board's {total} would be {times}."),
        (2, _) => format!(
            "A tiling has {units} {unit}s, so the board's {total} would be odd or even just as {times} is."
        ),
        _ => format!(
            "A tiling has {units} {unit}s, so the board's {total} would leave the same remainder as {times}."
        ),
    };
    let found = counted(letters, tilings, colouring, example, [total, unit], size)
        .unwrap_or_else(|| "it is not".to_owned());
    let others = if letters.is_empty() {
        String::new()
    } else {
        format!(
            " Adding {period} to a letter changes nothing in this comparison, so it is enough to make it for each remainder modulo {period}; it fails for all those of this case."
        )
    };
    let pairing = colouring.notches.as_ref().map(|_| format!("{PAIRING}, in the ways that are drawn. "));
    vec![
        Block::Paragraph(pairing.unwrap_or_default() + &instruction(colouring)),
        Block::Steps(vec![
            format!("Wherever a {unit} lies, {covered} it {fixed}."),
            needed,
            format!("But {found}.{others}"),
        ]),
    ]
}

/// "with m = 2 and n = 6, the number of dark cells is 6, for 3 pieces".
fn counted(
    letters: &[String],
    tilings: &Tilings,
    colouring: &Colouring,
    example: &[i64],
    [total, unit]: [&str; 2],
    size: usize,
) -> Option<String> {
    let pair = |pair: &[Linear; 2]| {
        Some([i64::try_from(pair[0].at(example).ok()?).ok()?, i64::try_from(pair[1].at(example).ok()?).ok()?])
    };
    let [rows, columns] = pair(&tilings.sides).filter(|sides| sides.iter().all(|&side| side < 1 << 40))?;
    let (high, wide) = (colouring.cells.len() as i64, colouring.cells[0].len() as i64);
    let weight = |[row, column]: [i64; 2]| {
        i128::from(colouring.cells[(row % high) as usize][(column % wide) as usize])
    };
    let times = |side: i64, line: i64, period: i64| i128::from((side - line + period - 1) / period);
    let places = (0..high).flat_map(|row| (0..wide).map(move |column| [row, column]));
    let whole: i128 = places
        .map(|[row, column]| weight([row, column]) * times(rows, row, high) * times(columns, column, wide))
        .sum();
    let sum = whole - tilings.removed.iter().map(|cell| pair(cell).map(weight)).sum::<Option<i128>>()?;
    let area = i128::from(rows) * i128::from(columns) - tilings.removed.len() as i128;
    let units = match area % size as i128 {
        _ if colouring.each == 0 => String::new(),
        0 => format!(", for {}", count(area / size as i128, unit)),
        _ => format!(", and {} make no whole number of {unit}s", count(area, "cell")),
    };
    let with = if letters.is_empty() {
        String::new()
    } else {
        format!("with {}, for one, ", Speller::plain(letters).values(example))
    };
    Some(format!("{with}the {total} is {}{units}", number(sum)))
}

fn banned(tilings: &Tilings, bans: &Bans) -> Vec<Block> {
    let (period, all) = (bans.period, tilings.shapes().len() * usize::from(bans.period).pow(2));
    vec![
        Block::Paragraph(format!(
            "Copies of a tiled board would tile a whole quarter of the plane. Rule that into {period}x{period} squares from its corner. \
             A piece can lie in {all} ways against the ruling, and {} of them never occur:",
            bans.banned.len()
        )),
        Block::Steps(vec![
            "Suppose that one does. Take the one nearest the corner, diagonal by diagonal, and among those the first along its diagonal.".to_owned(),
            "Try every way to cover the cells that touch it. Each fails, or uses one of those ways in an earlier place.".to_owned(),
            format!("So only the other {} ways are used.", all - bans.banned.len()),
        ]),
    ]
}

/// How strips are followed.
fn followed(tilings: &Tilings, strips: &[Strip], has_bans: bool) -> String {
    let rows = |strip: &Strip| strip.boards.board(|run| run.least.into()).map_or(0, |([rows, _], _)| rows);
    let (edges, narrow): (Vec<&Strip>, Vec<&Strip>) =
        strips.iter().partition(|strip| strip.boards.runs[0].iter().any(|run| run.step > 0));
    let ways = if has_bans { "in all those ways" } else { "in every way" };
    let repeats = strips.iter().any(|strip| strip.boards.runs[1].iter().any(|run| run.step > 0));
    let ending = if repeats {
        "The border between covered and bare cells can take only finitely many shapes, so these repeat; and at no length of this case is it straight."
    } else {
        "Each attempt leaves a cell that no piece can cover."
    };
    let widths = std::collections::BTreeSet::from_iter(narrow.iter().map(|&strip| rows(strip)));
    let fits = |strip: &&Strip| {
        let across = |cell: &Cell| if strip.transposed { cell.column } else { cell.row };
        tilings.shapes().iter().any(|shape| shape.iter().all(|cell| across(cell) < rows(strip)))
    };
    if edges.is_empty() && !narrow.iter().any(fits) {
        return "No piece fits on so narrow a board.".to_owned();
    }
    let mut sentences = Vec::new();
    if let Some(&widest) = widths.last() {
        sentences.push(format!(
            "The board is only {} {} wide. Fill it from one end, line by line, {ways}.",
            list(&widths, "or"),
            if widest == 1 { "cell" } else { "cells" }
        ));
    }
    if let Some(deepest) = edges.iter().map(|&strip| rows(strip)).max() {
        let lines = if deepest == 1 { "line".to_owned() } else { count(deepest, "line") };
        sentences.push(format!("Even the outer {lines} along one side cannot be covered. Fill from a corner along that side, {ways}, and let pieces stick out into the rest of the board."));
    }
    sentences.push(ending.to_owned());
    sentences.join(" ")
}

pub(crate) fn hints(proof: &Proof) -> [String; 3] {
    let hints = |hints: [&str; 3]| hints.map(String::from);
    match proof {
        Proof::Weights(Colouring { cells, notches: None, .. }) if *cells == [[1]] => {
            hints(["Count the cells.", "", ""])
        }
        Proof::Weights(Colouring { cells, .. }) if *cells == [[1]] => hints([
            "Ask what can cover the cell that a piece nearly surrounds.",
            "Show that the pieces pair off.",
            "",
        ]),
        Proof::Weights(colouring) => [
            "Look for a colouring.".to_owned(),
            format!(
                "The colouring repeats every {} and {}.",
                count(colouring.cells.len(), "row"),
                count(colouring.cells[0].len(), "column")
            ),
            instruction(colouring),
        ],
        Proof::Strips { lemma: Some(Lemma::Bans(bans)), .. } => [
            "Start in a corner, and see which places a piece can never take.".to_owned(),
            format!("Those places repeat every {} rows and columns.", bans.period),
            "Prove it by induction on the diagonals.".to_owned(),
        ],
        _ => hints(["Try narrow boards, and the cells along an edge.", "", ""]),
    }
}
