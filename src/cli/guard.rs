//! Keeping a run from destroying a file: one that it reads, one that is read-only, or its own draft.

use std::fs::{self, OpenOptions};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use impasse_read::InputError;
use same_file::Handle;

use crate::Error;

/// The files of this run. Arguments are read as they are needed, so either kind may be named first.
struct Files {
    inputs: Vec<Handle>,
    outputs: Vec<(Handle, PathBuf)>,
    /// An output that has turned out to be an input.
    clash: Option<PathBuf>,
    /// The file that is being written, which is to be renamed when it is whole.
    draft: Option<PathBuf>,
}

static FILES: Mutex<Files> =
    Mutex::new(Files { inputs: Vec::new(), outputs: Vec::new(), clash: None, draft: None });

fn files() -> MutexGuard<'static, Files> {
    FILES.lock().unwrap_or_else(PoisonError::into_inner)
}

fn is_input(output: &Path) -> Error {
    let message =
        format!("{} is an input of this command, and writing to it would destroy it", output.display());
    InputError::new(message).help("give the output another name").into()
}

/// Records a file that is read, unless it is also to be written.
pub(super) fn reading(handle: Handle) -> Result<(), Error> {
    let mut files = files();
    if let Some((_, output)) = files.outputs.iter().find(|(output, _)| *output == handle) {
        let output = output.clone();
        return Err(is_input(files.clash.insert(output)));
    }
    // A sweep may read more files than can be held open, and it names its output before any of them.
    const MOST_HELD: usize = 64;
    if files.inputs.len() < MOST_HELD && !files.inputs.contains(&handle) {
        files.inputs.push(handle);
    }
    Ok(())
}

/// Fails if [`reading`] ever has, for a command that goes on after an error.
pub(super) fn require_apart() -> Result<(), Error> {
    files().clash.as_deref().map_or(Ok(()), |output| Err(is_input(output)))
}

/// Records a file that is to be written, unless it is read-only or is also read.
pub(super) fn writing(path: &Path) -> Result<(), Error> {
    let Some(existing) = fs::metadata(path).ok().filter(fs::Metadata::is_file) else { return Ok(()) };
    if existing.permissions().readonly() {
        let error = InputError::new(format!("{} is read-only", path.display()));
        return Err(error.help("give the output another name, or make the file writable").into());
    }
    let handle = OpenOptions::new().write(true).open(path).and_then(Handle::from_file);
    let handle = handle.map_err(|error| Error::io(format_args!("write {}", path.display()), &error))?;
    let mut files = files();
    if files.inputs.contains(&handle) {
        return Err(is_input(path));
    }
    files.outputs.push((handle, path.to_owned()));
    Ok(())
}

/// Creates a draft, which is removed if a signal ends the process.
pub(super) fn create_draft(path: &Path) -> std::io::Result<fs::File> {
    // Ctrl-C then ends the process through `without_draft`.
    super::progress::interrupted();
    #[cfg(unix)]
    watch_for_termination();
    let mut files = files();
    let file = fs::File::create_new(path)?;
    files.draft = Some(path.to_owned());
    Ok(file)
}

/// Removes any draft, and lets no other be made while `end` ends the process.
pub(super) fn without_draft(end: impl FnOnce()) {
    let files = files();
    if let Some(draft) = &files.draft {
        // It is gone already if it was finished.
        fs::remove_file(draft).ok();
    }
    end();
}

#[cfg(unix)]
fn watch_for_termination() {
    use signal_hook::{consts::SIGTERM, iterator::Signals, low_level::emulate_default_handler};

    static WATCHING: std::sync::Once = std::sync::Once::new();
    WATCHING.call_once(|| {
        let Ok(mut signals) = Signals::new([SIGTERM]) else { return };
        std::thread::spawn(move || {
            for signal in signals.forever() {
                without_draft(|| drop(emulate_default_handler(signal)));
            }
        });
    });
}
