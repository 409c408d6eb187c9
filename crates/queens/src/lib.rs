//! Listing the solutions of n queens, completing boards, and explaining and making puzzles.
//!
//! Most users want the `linefree` crate, which has all this in `linefree::queens`.

#![allow(missing_docs, reason = "what users see is documented, and the rest is for tests")]

pub mod complete;
mod plain;
mod puzzle;

pub use complete::{ListOptions, Listing, SolveEngine, count_by_sat, count_constrained, list, solve, solve_with};
pub use plain::{MAX_LISTED_SIDE, Masks, Solutions, Trace, solutions, trace};
pub use puzzle::{
    Explanation, GenerateOptions, MAX_GENERATED_SIDE, MAX_PUZZLE_SIDE, MAX_PUZZLE_STARS, Puzzles, RepairOptions,
    explain, generate, repair,
};
