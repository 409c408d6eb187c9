//! What every long call shares: its budget, its threads and its way of writing files.

mod budget;
pub(crate) mod checkpoint;
mod file;
pub(crate) mod meter;
pub(crate) mod notebook;
pub(crate) mod threads;

pub use budget::{Budget, Cancel, Progress};
pub(crate) use file::PendingFile;
pub use file::{check_writable, write_file, write_file_within};
