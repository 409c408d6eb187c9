//! Frontier dynamic programming: exact answers for narrow covers of clauses.
//!
//! A sweep decides one cell after another, and merges the partial solutions that have the same future.

mod diagram;
mod flow;
mod periodic;
mod plan;

pub use diagram::{Diagram, Solutions};
pub use flow::{Sweep, Tally};
pub use periodic::{Periodic, Repeating};
pub use plan::{MAX_BITS, Plan};

/// Calls a function that is generic over the words of a state, with the fewest that hold `$bits`.
macro_rules! by_width {
    ($bits:expr, $words:ident => $call:expr) => {
        match $bits {
            0..=64 => {
                const $words: usize = 1;
                $call
            }
            65..=128 => {
                const $words: usize = 2;
                $call
            }
            129..=256 => {
                const $words: usize = 4;
                $call
            }
            _ => {
                const $words: usize = super::plan::MAX_BITS / 64;
                $call
            }
        }
    };
}
use by_width;
