//! Reading what an argument names: a file, or standard input.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use impasse_read::InputError;
use impasse_read::Source;
use same_file::Handle;

use super::guard;
use crate::Error;

/// The largest file that is read.
const MAX_BYTES: u64 = 1 << 29;

/// Reads and decodes a file, or standard input for `-`.
pub(super) fn read(path: &Path) -> Result<Source, Error> {
    let (name, bytes) = read_bytes(path)?;
    let is_burr = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("xmpuzzle"));
    Ok(if is_burr { impasse_read::burr::unpack(name, bytes)? } else { impasse_read::decode(name, bytes)? })
}

/// The name of a file in an error, and its bytes.
pub(super) fn read_bytes(path: &Path) -> Result<(String, Vec<u8>), Error> {
    let too_large =
        |name: &str| InputError::new(format!("{name} is past the limit of {} MiB", MAX_BYTES >> 20));
    let failure = |name: &str, error| Error::io(format_args!("read {name}"), &error);
    let (name, size, reader): (String, u64, Box<dyn Read>) = if path == Path::new("-") {
        Handle::stdin().map_or(Ok(()), guard::reading)?;
        ("standard input".to_owned(), 0, Box::new(io::stdin().lock()))
    } else {
        let name = path.display().to_string();
        let file = File::open(path).map_err(|error| failure(&name, error))?;
        file.try_clone().and_then(Handle::from_file).map_or(Ok(()), guard::reading)?;
        (name, file.metadata().map_or(0, |about| about.len()), Box::new(file))
    };
    if size > MAX_BYTES {
        return Err(too_large(&name).into());
    }
    let mut bytes = Vec::with_capacity(size as usize);
    reader.take(MAX_BYTES).read_to_end(&mut bytes).map_err(|error| failure(&name, error))?;
    if bytes.len() as u64 == MAX_BYTES {
        return Err(too_large(&name).into());
    }
    Ok((name, bytes))
}

/// Whether an argument that may be the text itself, such as `8x8` or `##/#.`, names a file instead.
pub(super) fn names_a_file(argument: &str) -> bool {
    let path = Path::new(argument);
    let is_word = |text: &str| text.len() >= 2 && text.bytes().all(|letter| letter.is_ascii_alphabetic());
    let has_extension =
        !is_drawn(argument) && path.extension().and_then(|extension| extension.to_str()).is_some_and(is_word);
    let is_size = impasse_read::board::read_size(argument).is_some();
    argument == "-"
        || (!is_size && !argument.contains('\n') && (has_extension || (path.exists() && !path.is_dir())))
}

/// Whether an argument is a drawing of triangles, whose `.` begins no extension.
fn is_drawn(argument: &str) -> bool {
    argument.bytes().all(|mark| b"AV./".contains(&mark))
}
