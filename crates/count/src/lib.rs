//! Counting the solutions of n queens on the empty board and the empty torus, and the bookkeeping of counts that last.
//!
//! Most users want the `linefree` crate, which has all this in `linefree::queens`.

mod audit;
mod backtrack;
mod books;
mod counter;
mod cpu;
mod crew;
mod device;
mod empty_board;
mod estimate;
mod layout;
mod options;
mod split;
mod symmetric;
#[cfg(test)]
mod tests;
mod torus;
mod total;
mod units;

pub use books::{Ledger, MergeOptions, Merged, UnitCount, merge};
pub use cpu::Simd;
pub use device::{Device, DeviceInfo, devices};
pub use empty_board::count_empty_board;
pub use estimate::estimate;
pub use options::{CountOptions, Engine, MAX_COUNT_SIDE};
pub use split::Split;
pub use torus::{count_torus, is_counted_by_triples};
pub use units::UnitCounter;
