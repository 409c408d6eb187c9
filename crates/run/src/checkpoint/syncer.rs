//! A thread that pushes a growing file to the disk twice a second, so that no worker waits for the disk.
//! It also sees to it that the file still has its name, since writing to a deleted one succeeds.

use std::fs::File;
use std::io;
use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use same_file::Handle;

use crate::file::{sync, sync_folder};
use crate::{Error, Result};

const PAUSE: Duration = Duration::from_millis(500);

/// The thread ends when the sender is dropped, or at the first failure.
#[derive(Debug)]
pub(super) struct Syncer(Option<(Sender<()>, JoinHandle<io::Result<()>>)>);

impl Syncer {
    pub fn start(path: &Path, file: File) -> Result<Self> {
        let (alive, watch) = mpsc::channel();
        let file = Handle::from_file(file).map_err(Error::io(path))?;
        let path = std::path::absolute(path).map_err(Error::io(path))?;
        let folder = path.canonicalize().ok().and_then(|path| path.parent().map(Path::to_owned));
        let secure = move || {
            sync(file.as_file())?;
            match Handle::from_path(&path) {
                Ok(named) if named == file => Ok(()),
                Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
                _ => Err(io::Error::new(
                    io::ErrorKind::NotFound,
                    "the checkpoint was deleted, moved or replaced during the run",
                )),
            }
        };
        let thread = thread::Builder::new().spawn(move || {
            if let Some(folder) = folder {
                sync_folder(&folder);
            }
            while watch.recv_timeout(PAUSE) == Err(RecvTimeoutError::Timeout) {
                secure()?;
            }
            secure()
        });
        Ok(Self(Some((alive, thread.map_err(Error::Thread)?))))
    }

    /// Passes on a failure, if there was one.
    pub fn check(&mut self) -> io::Result<()> {
        if self.0.as_ref().is_some_and(|(_, thread)| thread.is_finished()) { self.stop() } else { Ok(()) }
    }

    /// Syncs a last time.
    pub fn stop(&mut self) -> io::Result<()> {
        let Some((alive, thread)) = self.0.take() else { return Ok(()) };
        drop(alive);
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}

impl Drop for Syncer {
    /// The thread's handle holds the file's lock too, so it has to end before the file can be opened again.
    fn drop(&mut self) {
        let _ = self.stop();
    }
}
