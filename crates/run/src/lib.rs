//! What every long call of linefree shares: its budget, its errors, the sharing of its time and threads, and its files.
//!
//! Most users want the `linefree` crate, which re-exports what they need of this one.

#![allow(missing_docs, reason = "what users see is documented, and the rest is for our other crates")]

pub mod bits;
mod budget;
pub mod checkpoint;
pub mod engine;
mod error;
mod file;
pub mod meter;
pub mod notebook;
pub mod options;
pub mod pool;
pub mod printer;
pub mod quantity;
mod scheduler;
pub mod threads;

pub use budget::{Budget, Cancel, Progress, Spending};
pub use checkpoint::AutomaticCheckpoint;
pub use error::{Error, Result};
pub use file::{PendingFile, check_writable, write_file_within};
pub use notebook::Series;
pub use scheduler::Scheduler;
pub use threads::Threads;
