//! What every long call shares: its budget, its threads and its way of writing files.

mod budget;
pub(crate) mod checkpoint;
mod file;
pub(crate) mod meter;
pub(crate) mod notebook;

pub use budget::{Budget, Cancel, Progress};
pub use file::write_file;
