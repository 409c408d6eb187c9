//! Checking files and other solvers' answers. The public path of all this is `format`.

mod answers;
mod files;
mod queens;

pub use files::{CheckOptions, Checked, check};
