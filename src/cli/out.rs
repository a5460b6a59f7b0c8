//! The files of `--out`, each written whole or not at all.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use impasse_show::Reveal;

use super::guard;
use crate::Error;
use crate::output::{Form, veripb_proof};
use crate::reply::Shown;

/// A file that `--out` names.
pub(super) struct OutFile {
    path: PathBuf,
    form: Form,
}

impl OutFile {
    pub(super) fn new(path: &Path, is_tiling: bool, reveal: Reveal) -> Result<Self, Error> {
        let form = Form::for_answer(path, is_tiling, reveal)?;
        guard::writing(path)?;
        if form == Form::Opb {
            guard::writing(&path.with_extension("pbp"))?;
        }
        Ok(Self { path: path.to_owned(), form })
    }

    /// Writes the file; and beside a pseudo-Boolean problem, its VeriPB proof if the answer is a weighting.
    pub(super) fn write(&self, answer: &dyn Shown, reveal: Reveal) -> Result<(), Error> {
        write_whole(&self.path, |file| self.form.write(answer, reveal, file))?;
        if let Some(proof) = veripb_proof(self.form, answer, reveal) {
            write_whole(&self.path.with_extension("pbp"), proof)?;
        }
        Ok(())
    }
}

/// Writes a file beside `path` and renames it, so that `path` never holds half of anything.
pub(super) fn write_whole(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Error> {
    let write = || {
        // A link is followed, not replaced.
        let target = fs::canonicalize(path).unwrap_or_else(|_| PathBuf::from(path));
        let existing = fs::metadata(&target).ok();
        if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
            return fill(&mut fs::OpenOptions::new().write(true).open(&target)?);
        }
        let folder =
            target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let mut file = BufWriter::new(
            tempfile::Builder::new().prefix(".impasse-").make_in(folder, guard::create_draft)?,
        );
        fill(&mut file)?;
        let file = file.into_inner().map_err(io::IntoInnerError::into_error)?;
        if let Some(existing) = existing {
            file.as_file().set_permissions(existing.permissions())?;
        }
        file.persist(&target).map(drop).map_err(|failure| failure.error)
    };
    write().map_err(|error| Error::io(format_args!("write {}", path.display()), &error))
}
