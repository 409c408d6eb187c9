//! Pushing a file to the disk, where its file system has a way to.

use std::fs::File;
use std::io;
use std::path::Path;

/// A file system that cannot sync, as a network share may be, is no reason to give up the work. A disk that fails is.
pub fn sync(file: &File) -> io::Result<()> {
    let synced = file.sync_all();
    // On macOS that also asks the drive to empty its cache, which SMB refuses although it can sync.
    #[cfg(target_vendor = "apple")]
    let synced = synced.or_else(|failure| match is_unsupported(&failure) {
        true => rustix::fs::fsync(file).map_err(io::Error::from),
        false => Err(failure),
    });
    synced.or_else(|failure| if is_unsupported(&failure) { Ok(()) } else { Err(failure) })
}

/// A new name lasts once its folder is synced. Not every system can open a folder, or sync one.
pub fn sync_folder(folder: &Path) {
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
}

#[cfg(unix)]
fn is_unsupported(failure: &io::Error) -> bool {
    use rustix::io::Errno;
    let refusals = [Errno::NOTSUP, Errno::OPNOTSUPP, Errno::INVAL, Errno::NOSYS, Errno::NOTTY];
    Errno::from_io_error(failure).is_some_and(|code| refusals.contains(&code))
}

#[cfg(not(unix))]
fn is_unsupported(failure: &io::Error) -> bool {
    const INVALID_FUNCTION: i32 = 1;
    const NOT_SUPPORTED: i32 = 50;
    failure.kind() == io::ErrorKind::Unsupported
        || matches!(failure.raw_os_error(), Some(INVALID_FUNCTION | NOT_SUPPORTED))
}
