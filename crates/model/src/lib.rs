//! What a problem and an answer are, and whether an answer is right.
//!
//! This crate holds no solver, no `unsafe` and no I/O, so that someone who doubts a result can
//! read all the code that vouches for it. Most users want the `linefree` crate, which re-exports it.
//! Rows, columns and coordinates count from 0; messages for people count from 1.
#![forbid(unsafe_code)]

mod count;
mod decimal;
pub mod queens;
mod report;
mod shape;
pub mod stones;
mod symmetry;
mod verdict;
mod window;

pub use count::{Count, Estimate, Interval, Problem, Shard, Unfinished};
pub use num_bigint::BigUint;
pub use report::Report;
pub use shape::{Cell, Shape};
pub use symmetry::Symmetry;
pub use verdict::{Malformed, Verdict, Violation};
pub use window::{Direction, Window};
