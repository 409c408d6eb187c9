//! A new file beside the one that it is to replace.
//!
//! On Linux it has no name until it is complete, where the file system allows that, so that no signal can leave it
//! behind. Elsewhere it has a hidden name, which goes when it is dropped.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::{Builder, TempPath};

use super::sync::{sync, sync_folder};

pub struct Neighbour {
    pub file: File,
    hidden_name: Option<TempPath>,
    target: PathBuf,
}

impl Neighbour {
    pub fn of(target: &Path) -> io::Result<Self> {
        let target = std::path::absolute(target)?;
        let (file, hidden_name) = match unnamed::create(folder_of(&target)) {
            Ok(file) => (file, None),
            Err(_) => {
                let (file, name) = under_hidden_name(&target, |name| File::create_new(name))?;
                (file, Some(name))
            }
        };
        if let Ok(old) = fs::metadata(&target) {
            inherit(&file, &old);
        }
        Ok(Self { file, hidden_name, target })
    }

    pub fn replace_target(self) -> io::Result<()> {
        let Self { file, hidden_name, target } = self;
        sync(&file)?;
        let name = match hidden_name {
            Some(name) => name,
            None => {
                let ((), name) = under_hidden_name(&target, |name| unnamed::link(&file, name))?;
                // Btrfs does not sync a file that has no name.
                sync(&file)?;
                name
            }
        };
        drop(file);
        name.persist(&target)?;
        sync_folder(folder_of(&target));
        Ok(())
    }
}

fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}

fn under_hidden_name<T>(target: &Path, create: impl FnMut(&Path) -> io::Result<T>) -> io::Result<(T, TempPath)> {
    Ok(Builder::new().prefix(".linefree-").make_in(folder_of(target), create)?.into_parts())
}

/// Only root can give a file away, and some file systems have no modes, so neither failure is an error.
#[cfg(unix)]
fn inherit(file: &File, old: &fs::Metadata) {
    use std::os::unix::fs::{MetadataExt, fchown};
    let _ = fchown(file, Some(old.uid()), Some(old.gid()));
    let _ = file.set_permissions(old.permissions());
}

#[cfg(not(unix))]
fn inherit(_: &File, _: &fs::Metadata) {}

#[cfg(target_os = "linux")]
mod unnamed {
    use std::fs::{self, File};
    use std::io;
    use std::os::fd::AsRawFd;
    use std::path::Path;

    use rustix::fs::{AtFlags, CWD, Mode, OFlags, linkat, open};

    pub fn create(folder: &Path) -> io::Result<File> {
        let file = open(folder, OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC, Mode::from(0o666))?.into();
        // Without /proc it could never get a name.
        fs::metadata(handle(&file)).map(|_| file)
    }

    pub fn link(file: &File, name: &Path) -> io::Result<()> {
        Ok(linkat(CWD, handle(file), CWD, name, AtFlags::SYMLINK_FOLLOW)?)
    }

    fn handle(file: &File) -> String {
        format!("/proc/self/fd/{}", file.as_raw_fd())
    }
}

#[cfg(not(target_os = "linux"))]
mod unnamed {
    use std::fs::File;
    use std::io::{self, ErrorKind};
    use std::path::Path;

    pub fn create(_: &Path) -> io::Result<File> {
        Err(ErrorKind::Unsupported.into())
    }

    pub fn link(_: &File, _: &Path) -> io::Result<()> {
        Err(ErrorKind::Unsupported.into())
    }
}
