//! The large pattern tables on disk.
//!
//! The checker cannot tell that a solution is shortest, so a table is used only after every byte of
//! it has passed its checksum, in each process that uses it. A file is written under another name
//! and renamed when whole, and is never changed afterwards; builders take turns by a lock.

use std::fmt;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use impasse_algo::Budget;
use impasse_solve::slide::{Bytes, LARGE_TABLES_VERSION, Tables};
use memmap2::Mmap;
use twox_hash::XxHash3_64;

use crate::{Error, ErrorKind};

/// What the name of every file of ours in the cache begins with.
const PREFIX: &str = "slide-4x4-";
const MAGIC: [u8; 8] = *b"impasse\n";
/// A file is the tables, and then the magic, the version, their length and their checksum.
const TRAILER: usize = 32;
/// The checksum is a hash of the hashes of blocks of this size, so that threads can share the work.
const BLOCK: usize = 1 << 20;

/// The folder that holds the tables.
#[derive(Debug, Clone)]
pub(crate) struct Cache {
    pub folder: PathBuf,
}

/// What is found where the tables belong.
pub(crate) enum Stored {
    Sound(Bytes),
    Absent,
    /// A phrase such as "is damaged".
    Unusable(String),
}

struct Mapped(Mmap);

impl AsRef<[u8]> for Mapped {
    fn as_ref(&self) -> &[u8] {
        &self.0[..self.0.len() - TRAILER]
    }
}

impl Cache {
    /// `IMPASSE_CACHE`, or else a folder in the platform's cache.
    pub fn locate() -> Result<Self, Error> {
        let chosen = std::env::var_os("IMPASSE_CACHE").filter(|folder| !folder.is_empty()).map(PathBuf::from);
        let folder = chosen.or_else(|| Some(dirs::cache_dir()?.join("impasse")));
        folder.map(|folder| Self { folder }).ok_or_else(|| {
            Error::new(ErrorKind::Io, "there is no cache folder on this system; name one in IMPASSE_CACHE")
        })
    }

    pub fn path(&self) -> PathBuf {
        self.folder.join(format!("{PREFIX}v{LARGE_TABLES_VERSION}.tables"))
    }

    /// Maps the tables, and verifies all of them.
    pub fn open(&self, threads: usize) -> Stored {
        let map = || {
            if !fs::metadata(self.path())?.is_file() {
                return Err(io::Error::other("it is not a file"));
            }
            // SAFETY: impasse replaces and removes this file but never writes to it, so the mapped
            // bytes stay as they are verified, short of another program editing it meanwhile.
            unsafe { Mmap::map(&File::open(self.path())?) }
        };
        let map = match map() {
            Ok(map) => map,
            Err(error) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => {
                return Stored::Absent;
            }
            Err(error) => return Stored::Unusable(format!("cannot be read ({error})")),
        };
        // Look-ups are scattered, so finding their pages is most of their cost. This is only advice.
        #[cfg(target_os = "linux")]
        map.advise(memmap2::Advice::HugePage).ok();
        match map.split_last_chunk::<TRAILER>() {
            Some((tables, end)) if *end == trailer(tables, threads) => Stored::Sound(Arc::new(Mapped(map))),
            _ => Stored::Unusable("is damaged".to_owned()),
        }
    }

    /// Stores what `build` makes, unless sound tables are there. It says whether it built them.
    pub fn ensure(
        &self,
        budget: &Budget,
        build: impl FnOnce() -> Result<Bytes, Error>,
    ) -> Result<bool, Error> {
        let is_sound = || matches!(self.open(budget.threads()), Stored::Sound(_));
        if is_sound() {
            return Ok(false);
        }
        let failure =
            |error| Error::io(format_args!("write the tables in {}", self.folder.display()), &error);
        fs::create_dir_all(&self.folder).map_err(failure)?;
        let _turn = self.lock(budget).map_err(failure)?;
        if is_sound() {
            return Ok(false);
        }
        // What a killed build left, and what an older release built, only take up room.
        self.remove_files().map_err(failure)?;
        let partial = self.path().with_extension("partial");
        let mut file = File::create_new(&partial).map_err(failure)?;
        let stored = build().and_then(|bytes| {
            let tables = (*bytes).as_ref();
            let mut write = || {
                file.write_all(tables)?;
                file.write_all(&trailer(tables, budget.threads()))?;
                file.sync_all()
            };
            write().map_err(failure)
        });
        drop(file);
        let stored = stored.and_then(|()| fs::rename(&partial, self.path()).map_err(failure));
        if stored.is_err() {
            fs::remove_file(&partial).ok();
        }
        stored.map(|()| true)
    }

    /// Every table file in the folder, of any version and whole or not, with its size.
    pub fn files(&self) -> io::Result<Vec<(PathBuf, u64)>> {
        let entries = match fs::read_dir(&self.folder) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries?,
        };
        let mut files = Vec::new();
        for entry in entries {
            let entry = entry?;
            let name = entry.file_name().to_string_lossy().into_owned();
            if name.starts_with(PREFIX) && (name.ends_with(".tables") || name.ends_with(".partial")) {
                files.push((entry.path(), entry.metadata().map_or(0, |about| about.len())));
            }
        }
        files.sort();
        Ok(files)
    }

    /// Removes the table files, once any build has ended, and returns them with their sizes.
    pub fn clear(&self, budget: &Budget) -> io::Result<Vec<(PathBuf, u64)>> {
        if self.files()?.is_empty() {
            return Ok(Vec::new());
        }
        let _turn = self.lock(budget)?;
        self.remove_files()
    }

    fn remove_files(&self) -> io::Result<Vec<(PathBuf, u64)>> {
        let files = self.files()?;
        files.iter().try_for_each(|(path, _)| fs::remove_file(path))?;
        Ok(files)
    }

    /// Waits for the turn to change the folder. The system ends it when its holder ends in any way.
    fn lock(&self, budget: &Budget) -> io::Result<File> {
        const RETRY: Duration = Duration::from_millis(50);
        let file = File::options().create(true).append(true).open(self.folder.join(".lock"))?;
        while let Err(refusal) = file.try_lock() {
            if let fs::TryLockError::Error(error) = refusal {
                return Err(error);
            }
            budget.check().map_err(io::Error::other)?;
            budget.report("waiting for another build", 0, None);
            std::thread::sleep(RETRY);
        }
        Ok(file)
    }
}

fn trailer(tables: &[u8], threads: usize) -> [u8; TRAILER] {
    let hash_blocks = |part: &[u8]| -> Vec<u8> {
        part.chunks(BLOCK).flat_map(|block| XxHash3_64::oneshot(block).to_le_bytes()).collect()
    };
    let share = tables.len().div_ceil(BLOCK * threads).max(1) * BLOCK;
    let hashes: Vec<u8> = std::thread::scope(|scope| {
        let start = |part| (part, std::thread::Builder::new().spawn_scoped(scope, move || hash_blocks(part)));
        let (first, rest) = tables.split_at(share.min(tables.len()));
        let workers: Vec<_> = rest.chunks(share).map(start).collect();
        let mut hashes = hash_blocks(first);
        // A part whose thread could not be started is hashed here.
        let finished = workers
            .into_iter()
            .map(|(part, worker)| (part, worker.ok().and_then(|worker| worker.join().ok())));
        hashes.extend(finished.flat_map(|(part, hashes)| hashes.unwrap_or_else(|| hash_blocks(part))));
        hashes
    });
    let numbers = [LARGE_TABLES_VERSION.into(), tables.len() as u64, XxHash3_64::oneshot(&hashes)];
    let [version, length, checksum] = numbers.map(u64::to_le_bytes);
    bytemuck::cast([MAGIC, version, length, checksum])
}

/// The pattern databases of one question or batch, which draw on the cache.
#[derive(Clone)]
pub(crate) struct PatternDatabases {
    pub tables: Arc<Tables>,
    warning: Arc<Mutex<Option<String>>>,
}

impl Default for PatternDatabases {
    fn default() -> Self {
        let warning = Arc::new(Mutex::new(None));
        let slot = Arc::clone(&warning);
        let tables = Tables::with_loader(move |budget| {
            let cache = Cache::locate().ok()?;
            match cache.open(budget.threads()) {
                Stored::Sound(bytes) => return Some(bytes),
                Stored::Absent => {}
                Stored::Unusable(fault) => {
                    let path = cache.path();
                    *slot.lock().ok()? = Some(format!(
                        "{} {fault}, and was not used; `impasse tables build` replaces it.",
                        path.display()
                    ));
                }
            }
            None
        });
        Self { tables: Arc::new(tables), warning }
    }
}

impl PatternDatabases {
    /// What is wrong with the stored tables, the first time that it is asked.
    pub fn take_warning(&self) -> Option<String> {
        self.warning.lock().ok()?.take()
    }
}

impl fmt::Debug for PatternDatabases {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PatternDatabases").finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};

    use super::*;

    fn sample() -> Result<Bytes, Error> {
        Ok(Arc::new((0..2 * BLOCK + 77).map(|index| (index % 251) as u8).collect::<Vec<u8>>()))
    }

    fn scratch() -> (tempfile::TempDir, Cache) {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache { folder: folder.path().join("cache") };
        (folder, cache)
    }

    #[test]
    fn what_was_stored_is_read_back_on_any_number_of_threads() {
        let (_folder, cache) = scratch();
        assert!(matches!(cache.open(1), Stored::Absent));
        assert!(cache.ensure(&Budget::default(), sample).unwrap());
        assert!(!cache.ensure(&Budget::default(), || panic!("built twice")).unwrap());
        for threads in [1, 2, 7] {
            let Stored::Sound(bytes) = cache.open(threads) else { panic!("not sound") };
            assert!((*bytes).as_ref() == (*sample().unwrap()).as_ref());
        }
    }

    #[test]
    fn a_flipped_bit_or_a_lost_end_is_noticed_and_mended() {
        let (_folder, cache) = scratch();
        cache.ensure(&Budget::default(), sample).unwrap();
        let whole = fs::read(cache.path()).unwrap();
        let flipped = [0, BLOCK - 1, BLOCK, 2 * BLOCK + 76]
            .into_iter()
            .chain((whole.len() - TRAILER..whole.len()).step_by(7));
        let flipped = flipped.map(|place| {
            let mut bytes = whole.clone();
            bytes[place] ^= 4;
            bytes
        });
        for damaged in flipped.chain([0, 5, BLOCK, whole.len() - 1].map(|length| whole[..length].to_vec())) {
            fs::write(cache.path(), damaged).unwrap();
            assert!(matches!(cache.open(2), Stored::Unusable(_)));
        }
        assert!(cache.ensure(&Budget::default(), sample).unwrap());
        assert!(fs::read(cache.path()).unwrap() == whole);
    }

    #[test]
    fn builds_at_once_build_once() {
        let (_folder, cache) = scratch();
        let builds = AtomicUsize::new(0);
        let build = || {
            builds.fetch_add(1, Ordering::Relaxed);
            sample()
        };
        std::thread::scope(|scope| {
            for _ in 0..4 {
                scope.spawn(|| cache.ensure(&Budget::default(), build).unwrap());
            }
        });
        assert_eq!(builds.into_inner(), 1);
    }

    #[test]
    fn a_killed_or_failed_build_leaves_nothing_in_the_way() {
        let (_folder, cache) = scratch();
        cache.ensure(&Budget::default(), || Err(Error::new(ErrorKind::Io, "no room"))).unwrap_err();
        assert_eq!(cache.files().unwrap(), []);
        fs::write(cache.path().with_extension("partial"), "half").unwrap();
        assert!(cache.ensure(&Budget::default(), sample).unwrap());
        assert_eq!(cache.files().unwrap().len(), 1);
    }
}
