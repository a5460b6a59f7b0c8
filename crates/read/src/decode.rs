//! Text as people save it, decoded in one place for every reader.

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::{InputError, Source};

/// Decodes a file: UTF-8, UTF-16 with or without a byte-order mark, or else Windows-1252.
pub fn decode(name: impl Into<String>, bytes: Vec<u8>) -> Result<Source, InputError> {
    let wide = match (Encoding::for_bom(&bytes), bytes.as_slice()) {
        (Some((encoding, _)), _) => Some(encoding),
        (None, [1..=255, 0, ..]) => Some(UTF_16LE),
        (None, [0, 1..=255, ..]) => Some(UTF_16BE),
        _ => None,
    };
    let text = match wide {
        Some(encoding) => encoding.decode(&bytes).0.into_owned(),
        None => String::from_utf8(bytes)
            .unwrap_or_else(|error| WINDOWS_1252.decode(error.as_bytes()).0.into_owned()),
    };
    let source = Source::new(name, text).of_file();
    if source.text().contains('\0') {
        return Err(source.error("this is not a text file").help("save it as plain text or as CSV"));
    }
    Ok(source)
}
