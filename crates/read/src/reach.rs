//! Reading a chess piece.

use impasse_puzzle::reach::Piece;

use crate::{InputError, Source, nearest};

/// Reads a name, or `leaper:A,B`.
pub fn read_piece(source: &Source) -> Result<Piece, InputError> {
    let source = source.plain();
    let word = source.text().trim();
    Piece::try_from(word.to_owned()).map_err(|mut error| {
        if let Some(known) = nearest(word, Piece::NAMED.map(|(name, _)| name)) {
            error = error.help(format!("did you mean {known}?"));
        }
        source.place(word, error)
    })
}
