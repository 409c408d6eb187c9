//! The books of a long count: which units are done and what they gave, in memory and on disk.

mod checkpoint;
mod finished;
mod ledger;
mod line;
pub mod mark;
mod merge;
mod noted;

pub use ledger::Ledger;
pub use merge::{MergeOptions, Merged, merge};

/// The result of one unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct UnitCount {
    /// Its number.
    pub unit: u64,
    /// Its solutions.
    pub boards: u128,
    /// The mark of the device that counted it, or `None` for the processor.
    pub device: Option<u32>,
}

impl UnitCount {
    /// For a result that has travelled as plain numbers.
    pub fn new(unit: u64, boards: u128, device: Option<u32>) -> Self {
        Self { unit, boards, device }
    }
}
