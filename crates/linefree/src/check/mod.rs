//! Checking a file: a board, a result, or another solver's answer to an exported model.

mod answers;
mod claim;
mod files;
mod queens;
mod stones;

pub(crate) use claim::Claim;
pub(crate) use files::gather;
pub use files::{CheckOptions, Checked, check};
