//! Counting the solutions of n queens on the empty board and the empty torus, and the bookkeeping of counts that last.
//!
//! Most users want the `linefree` crate, which has all this in `linefree::queens`.

#![allow(missing_docs, reason = "what users see is documented, and the rest is for tests")]

pub mod audit;
pub mod backtrack;
mod books;
pub mod counter;
pub mod cpu;
pub mod crew;
pub mod device;
mod empty_board;
mod estimate;
pub mod layout;
mod options;
pub mod split;
mod symmetric;
mod torus;
pub mod total;
pub mod units;

pub use books::{Ledger, MergeOptions, Merged, UnitCount, merge};
pub use cpu::Simd;
pub use device::{Device, DeviceInfo, devices};
pub use empty_board::count_empty_board;
pub use estimate::estimate;
pub use options::{CountOptions, Engine, MAX_COUNT_SIDE};
pub use split::Split;
pub use torus::{count_torus, is_counted_by_triples};
pub use units::UnitCounter;
