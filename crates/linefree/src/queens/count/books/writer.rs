//! Adding lines to a checkpoint. A line reaches the system at once and the disk a moment later.

use std::fs::{File, TryLockError};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::checkpoint::End;
use super::line::{Header, Line, Seal};
use super::syncer::Syncer;
use crate::{Budget, Error, Progress, Result};

/// Opens or creates a checkpoint, and locks it against other processes where the file system can.
pub(super) fn open_locked(path: &Path, budget: &Budget) -> Result<File> {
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
pub(super) struct Writer {
    path: PathBuf,
    seal: Seal,
    file: File,
    length: u64,
    format: u32,
    syncer: Syncer,
}

impl Writer {
    /// Goes on from the `end` of what was read, and drops a torn line after it.
    pub fn resume(path: &Path, file: File, header: &Header, end: End) -> Result<Self> {
        let syncer = file.try_clone().and_then(|file| Syncer::start(path, file)).map_err(Error::io(path))?;
        let (seal, format) = (Seal::new(header), end.format.max(header.format()));
        let mut writer = Self { path: path.into(), seal, file, length: end.bytes, format, syncer };
        writer.cut_back().map_err(Error::io(path))?;
        if end.lacks_newline {
            writer.write("")?;
        }
        if end.format == 0 {
            writer.write(&header.line())?;
        }
        Ok(writer)
    }

    fn cut_back(&mut self) -> io::Result<()> {
        self.file.set_len(self.length)?;
        self.file.seek(SeekFrom::Start(self.length)).map(drop)
    }

    pub fn append(&mut self, line: Line) -> Result<()> {
        if line.format() > self.format {
            self.write(&self.seal.write(Line::SecondFormat))?;
            self.format = line.format();
        }
        self.write(&self.seal.write(line))
    }

    fn write(&mut self, line: &str) -> Result<()> {
        if let Err(source) = self.file.write_all(format!("{line}\n").as_bytes()) {
            // On a full disk half a line may have gone out, and the next one must not follow it.
            let _ = self.cut_back();
            return Err(Error::io(&self.path)(source));
        }
        self.length += line.len() as u64 + 1;
        self.syncer.check().map_err(Error::io(&self.path))
    }

    pub fn close(mut self) -> Result<()> {
        self.syncer.stop().map_err(Error::io(&self.path))
    }
}
