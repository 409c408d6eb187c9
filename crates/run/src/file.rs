//! Writing a file whole or not at all.
//!
//! The contents go to a neighbour, which gets the old file's mode, is synced, and then takes its name.

mod neighbour;
mod sync;

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use neighbour::Neighbour;
pub(crate) use sync::{sync, sync_folder};

use crate::{Budget, Error, Progress, Result, Spending};

/// Streams `contents` to a neighbour of `path` and renames it, so that a failure leaves the old file as it was.
///
/// It fails with [`Error::Stopped`] if the budget ends first.
/// It reports its one piece of [`Progress::Work`] as done when only the sync is left, which cannot be stopped.
pub fn write_file_within(
    path: impl AsRef<Path>,
    budget: &Budget,
    contents: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    PendingFile::filled(path.as_ref(), budget, contents)?.commit()
}

/// Refuses a path that [`write_file_within`] could not open, and changes nothing.
pub fn check_writable(path: &Path) -> Result<()> {
    neighbour(path).map(drop).map_err(Error::io(path))
}

/// Contents that have not yet replaced their file. Dropping this discards them.
pub struct PendingFile<'a> {
    path: &'a Path,
    budget: &'a Budget,
    neighbour: Option<Neighbour>,
}

impl<'a> PendingFile<'a> {
    pub fn filled(
        path: &'a Path,
        budget: &'a Budget,
        contents: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<Self> {
        let fill = |file: &File| {
            let mut writer = buffered(file, budget);
            contents(&mut *writer)?;
            writer.flush()
        };
        let filled = neighbour(path).and_then(|neighbour| {
            match &neighbour {
                Some(neighbour) => fill(&neighbour.file)?,
                None => fill(&File::create(path)?)?,
            }
            Ok(Self { path, budget, neighbour })
        });
        filled.map_err(|failure| match failure.kind() {
            ErrorKind::TimedOut if budget.exhausted() => Error::Stopped(format!("{} is not written", path.display())),
            _ => Error::io(path)(failure),
        })
    }

    pub fn commit(self) -> Result<()> {
        self.budget.report(Progress::Work { done: 1, total: 1 });
        self.neighbour.map_or(Ok(()), Neighbour::replace_target).map_err(Error::io(self.path))
    }
}

/// Not generic, so it is optimised even for a caller that is not.
fn buffered<'a>(file: &'a File, budget: &'a Budget) -> Box<dyn Write + 'a> {
    Box::new(BufWriter::with_capacity(1 << 16, Interruptible { file, budget, unsynced: 0 }))
}

/// `None` for a pipe or a device, which renaming would replace instead of writing to it.
fn neighbour(path: &Path) -> io::Result<Option<Neighbour>> {
    match fs::metadata(path) {
        Ok(existing) if existing.is_dir() => Err(ErrorKind::IsADirectory.into()),
        Ok(existing) if !existing.is_file() => Ok(None),
        Err(failure) if failure.kind() != ErrorKind::NotFound => Err(failure),
        _ if path.to_string_lossy().ends_with(std::path::is_separator) => Err(ErrorKind::NotADirectory.into()),
        _ => Neighbour::of(&behind_links(path)).map(Some),
    }
}

/// The file that a symbolic link leads to, which need not exist. The links must not form a loop.
fn behind_links(path: &Path) -> PathBuf {
    fs::read_link(path).map_or_else(|_| path.into(), |target| behind_links(&path.with_file_name("").join(target)))
}

/// Fails once the budget has ended.
struct Interruptible<'a> {
    file: &'a File,
    budget: &'a Budget,
    unsynced: usize,
}

impl Write for Interruptible<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        /// A sync cannot be stopped, so a large file is synced in parts.
        const MOST_UNSYNCED: usize = 1 << 26;
        if self.budget.exhausted() {
            return Err(ErrorKind::TimedOut.into());
        } else if self.unsynced > MOST_UNSYNCED {
            self.unsynced = 0;
            sync(self.file)?;
        }
        self.file.write(bytes).inspect(|written| self.unsynced += written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}
