//! Text as people save it, decoded in one place for every reader.
//!
//! A general decoder would bring the tables of every encoding, which the site has no room for.

use yore::code_pages::CP1252;

use crate::{InputError, Source};

/// Decodes a file: UTF-8, UTF-16 with or without a byte-order mark, or else Windows-1252.
pub fn decode(name: impl Into<String>, bytes: Vec<u8>) -> Result<Source, InputError> {
    let wide = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let units = bytes.chunks(2).map(|pair| pair.try_into().map_or(0xfffd, unit));
        String::from_utf16_lossy(&Vec::from_iter(units))
    };
    let text = match bytes.as_slice() {
        [0xef, 0xbb, 0xbf, rest @ ..] => String::from_utf8_lossy(rest).into_owned(),
        [0xff, 0xfe, rest @ ..] | rest @ [1..=255, 0, ..] => wide(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] | rest @ [0, 1..=255, ..] => wide(rest, u16::from_be_bytes),
        _ => String::from_utf8(bytes).unwrap_or_else(|error| CP1252.decode(error.as_bytes()).into_owned()),
    };
    let source = Source::new(name, text).of_file();
    if source.text().contains('\0') {
        return Err(source.error("this is not a text file").help("save it as plain text or as CSV"));
    }
    Ok(source)
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_encoding_gives_the_same_text() {
        let saved: [&[u8]; 7] = [
            b"a\xe2\x82\xac",
            b"\xef\xbb\xbfa\xe2\x82\xac",
            b"a\0\xac\x20",
            b"\xff\xfea\0\xac\x20",
            b"\0a\x20\xac",
            b"\xfe\xff\0a\x20\xac",
            b"a\x80",
        ];
        for bytes in saved {
            assert_eq!(super::decode("", bytes.to_vec()).unwrap().text(), "a€", "{bytes:?}");
        }
    }
}
