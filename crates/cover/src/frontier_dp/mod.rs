//! Frontier dynamic programming: exact answers for narrow covers of clauses.
//!
//! A sweep decides one cell after another, and merges the partial solutions that have the same future.

mod diagram;
mod flow;
mod periodic;
mod plan;

pub use diagram::{Diagram, Solutions};
pub use flow::{OutOfMemory, Sweep, Tally};
pub use periodic::{Periodic, Repeating};
pub use plan::{MAX_BITS, Plan};
