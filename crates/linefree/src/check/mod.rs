//! Checking files and other solvers' answers. The public path of all this is `format`.

mod answers;
mod files;
mod queens;
mod stones;

pub(crate) use files::gather;
pub use files::{CheckOptions, Checked, check};
