//! Adding lines to a checkpoint. A line reaches the system at once and the disk a moment later.

use std::fs::{File, TryLockError};
use std::io::{self, ErrorKind, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::syncer::Syncer;
use crate::{Budget, Error, Progress, Result, Spending, write_file_within};

/// Opens or creates a checkpoint, and locks it against other processes where the file system can.
pub fn open_locked(path: &Path, budget: &Budget) -> Result<File> {
    // Not for appending, since Windows cannot shorten such a file.
    let file =
        File::options().read(true).write(true).create(true).truncate(false).open(path).map_err(Error::io(path))?;
    if !file.metadata().map_err(Error::io(path))?.is_file() {
        return Err(Error::in_file(path, "a checkpoint must be an ordinary file"));
    }
    match file.try_lock() {
        Ok(()) => {}
        Err(TryLockError::WouldBlock) => return Err(Error::in_file(path, "another process is using this checkpoint")),
        // Lustre says ENOSYS, NFS without its daemon ENOLCK, and others EOPNOTSUPP.
        Err(TryLockError::Error(_)) => budget.report(Progress::Unlocked),
    }
    Ok(file)
}

#[derive(Debug)]
pub(super) struct Appender {
    pub path: PathBuf,
    file: File,
    pub length: u64,
    syncer: Syncer,
}

impl Appender {
    /// Goes on after the first `length` bytes of a locked file, and drops the rest.
    pub fn new(path: &Path, file: &File, length: u64) -> Result<Self> {
        let copy = || file.try_clone().map_err(Error::io(path));
        let mut appender = Self { path: path.into(), file: copy()?, length, syncer: Syncer::start(path, copy()?)? };
        appender.cut_back().map_err(Error::io(path))?;
        Ok(appender)
    }

    fn cut_back(&mut self) -> io::Result<()> {
        self.file.set_len(self.length)?;
        self.file.seek(SeekFrom::Start(self.length)).map(drop)
    }

    pub fn write(&mut self, line: &str) -> Result<()> {
        if let Err(source) = self.file.write_all(format!("{line}\n").as_bytes()) {
            // On a full disk half a line may have gone out, and the next one must not follow it.
            let _ = self.cut_back();
            return Err(Error::io(&self.path)(source));
        }
        self.length += line.len() as u64 + 1;
        self.syncer.check().map_err(Error::io(&self.path))
    }

    /// Puts a file of these lines in its place, and says whether it could. If not, the old file serves on.
    pub fn replace(&mut self, mut lines: impl Iterator<Item = String>, budget: &Budget) -> Result<bool> {
        let path = self.path.clone();
        self.syncer.stop().map_err(Error::io(&path))?;
        let write = |file: &mut dyn Write| lines.try_for_each(|line| writeln!(file, "{line}"));
        if !self.has_its_name() {
            return Err(Error::io(&path)(ErrorKind::NotFound.into()));
        }
        // A failure may come after the new file has taken the name, so the name tells what happened.
        _ = write_file_within(&path, &Budget::default(), write);
        if self.has_its_name() {
            self.syncer = Syncer::start(&path, self.file.try_clone().map_err(Error::io(&path))?)?;
            return Ok(false);
        }
        let file = open_locked(&path, budget)?;
        *self = Self::new(&path, &file, file.metadata().map_err(Error::io(&path))?.len())?;
        Ok(true)
    }

    fn has_its_name(&self) -> bool {
        let own = self.file.try_clone().and_then(Handle::from_file);
        own.is_ok_and(|own| Handle::from_path(&self.path).is_ok_and(|named| named == own))
    }

    pub fn close(mut self) -> Result<()> {
        self.syncer.stop().map_err(Error::io(&self.path))
    }
}

impl Drop for Appender {
    /// Closing would not be enough while a child process that was started meanwhile has a copy of the handle.
    fn drop(&mut self) {
        let _ = self.file.unlock();
    }
}
