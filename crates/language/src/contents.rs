//! What a move does to the contents of an unbounded board, a bag or a word.

use crate::choices::Visit;
use crate::{Piece, TooLarge};

pub(crate) fn symbol_at(contents: &[i64], row: i64, column: i64) -> i64 {
    let cells = contents.as_chunks::<3>().0;
    let place = cells.binary_search_by_key(&(row, column), |&[row, column, _]| (row, column));
    place.ok().and_then(|place| cells.get(place)).map_or(0, |&[_, _, symbol]| symbol)
}

pub(crate) fn redrawn(
    contents: &[i64],
    pattern: &[[i64; 4]],
    corner: &[i64],
) -> Result<Option<Vec<i64>>, TooLarge> {
    let &[top, left, ..] = corner else { return Ok(None) };
    let (top, left) = (i32::try_from(top).map_err(|_| TooLarge)?, i32::try_from(left).map_err(|_| TooLarge)?);
    let mut cells = contents.as_chunks::<3>().0.to_vec();
    for &[down, across, from, to] in pattern {
        let (row, column) = (i64::from(top) + down, i64::from(left) + across);
        if symbol_at(contents, row, column) != from {
            return Ok(None);
        }
        cells.retain(|&[other_row, other_column, _]| (other_row, other_column) != (row, column));
        cells.extend((to != 0).then_some([row, column, to]));
    }
    cells.sort_unstable();
    Ok(Some(cells.into_flattened()))
}

pub(crate) fn exchanged<'a>(
    bag: &[i64],
    taken: impl Iterator<Item = &'a i64>,
    put: Vec<i64>,
) -> Option<Vec<i64>> {
    let mut bag = bag.to_vec();
    for number in taken {
        bag.remove(bag.binary_search(number).ok()?);
    }
    for number in put {
        bag.insert(bag.partition_point(|&other| other < number), number);
    }
    Some(bag)
}

/// Each way to take `wanted` numbers in order, the largest first.
pub(crate) fn handfuls(bag: &[i64], wanted: usize, taken: &mut Vec<i64>, visit: Visit<'_>) -> bool {
    if taken.len() == wanted {
        return visit(taken);
    }
    bag.chunk_by(i64::eq).rev().all(|equal| {
        let Some(&number) = equal.first() else { return true };
        if taken.iter().filter(|&&other| other == number).count() == equal.len() {
            return true;
        }
        taken.push(number);
        let going = handfuls(bag, wanted, taken, visit);
        taken.pop();
        going
    })
}

pub(crate) fn rewritten(
    word: &[i64],
    from: &[Piece],
    to: &[Piece],
    lengths: &[i64],
) -> Result<Option<Vec<i64>>, TooLarge> {
    let (mut rest, mut texts) = (word, Vec::<&[i64]>::new());
    for piece in from {
        if *piece == Piece::Name(texts.len()) {
            let text = lengths.get(texts.len()).and_then(|&length| rest.get(..usize::try_from(length).ok()?));
            texts.extend(text);
        }
        let Some(after) = spelt(piece, &texts).and_then(|text| rest.strip_prefix(text)) else {
            return Ok(None);
        };
        rest = after;
    }
    let parts = to.iter().filter_map(|piece| spelt(piece, &texts));
    if parts.clone().map(<[i64]>::len).sum::<usize>() > super::MAX_CELLS {
        return Err(TooLarge);
    }
    Ok(rest.is_empty().then(|| parts.flatten().copied().collect()))
}

fn spelt<'a>(piece: &'a Piece, texts: &[&'a [i64]]) -> Option<&'a [i64]> {
    match piece {
        Piece::Letter(letter) => Some(std::slice::from_ref(letter)),
        Piece::Name(name) => texts.get(*name).copied(),
    }
}

/// Each way to cut a word as a pattern asks. Names are numbered in the order that they first appear.
pub(crate) fn lengths<'a>(
    mut word: &'a [i64],
    mut pattern: &'a [Piece],
    texts: &mut Vec<&'a [i64]>,
    visit: Visit<'_>,
) -> bool {
    while let Some((piece, later)) = pattern.split_first() {
        let Some(text) = spelt(piece, texts) else {
            let shortest = if later.is_empty() { word.len() } else { 0 };
            return (shortest..=word.len()).filter_map(|length| word.split_at_checked(length)).all(
                |(text, rest)| {
                    texts.push(text);
                    let going = lengths(rest, later, texts, visit);
                    texts.pop();
                    going
                },
            );
        };
        let Some(rest) = word.strip_prefix(text) else { return true };
        (word, pattern) = (rest, later);
    }
    !word.is_empty() || visit(&texts.iter().map(|text| text.len() as i64).collect::<Vec<_>>())
}
