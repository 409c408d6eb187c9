//! Adding lines to a checkpoint. A line reaches the system at once and the disk a moment later.

use std::fs::{File, TryLockError};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::reader::Reader;
use super::seal::Seal;
use super::syncer::Syncer;
use crate::{Budget, Error, Progress, Result, Spending};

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
pub struct Writer {
    path: PathBuf,
    seal: Seal,
    file: File,
    length: u64,
    syncer: Syncer,
}

impl Reader<'_> {
    /// Goes on from the end of what was read, and drops a torn line after it. `header` is the first line without its CRC.
    pub fn resume(self, header: &str) -> Result<Writer> {
        let (path, end, copy) = (self.path, self.end, || self.file.get_ref().try_clone());
        let syncer = Syncer::start(path, copy().map_err(Error::io(path))?)?;
        let file = copy().map_err(Error::io(path))?;
        let mut writer = Writer { path: path.into(), seal: Seal::new(header), file, length: end.bytes, syncer };
        writer.cut_back().map_err(Error::io(path))?;
        if end.lacks_newline {
            writer.write("")?;
        }
        if !end.has_header {
            writer.write(&Seal::default().write(header))?;
        }
        Ok(writer)
    }
}

impl Writer {
    fn cut_back(&mut self) -> io::Result<()> {
        self.file.set_len(self.length)?;
        self.file.seek(SeekFrom::Start(self.length)).map(drop)
    }

    pub fn append(&mut self, text: &str) -> Result<()> {
        self.write(&self.seal.write(text))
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
