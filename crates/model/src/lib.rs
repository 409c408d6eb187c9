//! What a problem and an answer are, and whether an answer is right.
//!
//! This crate holds no solver, no `unsafe` and no I/O, so that someone who doubts a result can
//! read all the code that vouches for it. Most users want the `linefree` crate, which re-exports it.
//! Rows, columns and coordinates count from 0; messages for people count from 1.
#![forbid(unsafe_code)]

mod board;
mod certificate;
mod checker;
mod claim;
mod count;
pub mod cover;
mod decimal;
mod document;
mod geometry;
mod holes;
mod malformed;
mod problem;
pub mod queens;
mod report;
pub mod rules;
mod searched;
pub mod stones;
mod stray_keys;
pub mod text;
mod verdict;
mod violation;
mod words;
mod work;

pub use checker::Checker;
pub use claim::Claim;
pub use count::{Count, Estimate, Interval, Shard, Unfinished};
pub use document::Document;
pub use geometry::{Cell, Direction, Orbits, Shape, Symmetry, Window};
pub use holes::Holes;
pub use malformed::Malformed;
pub use num_bigint::BigUint;
pub use problem::Problem;
pub use report::Report;
pub use searched::{Inherited, Origin, Replayed, Searched, Standing};
pub use verdict::Verdict;
pub use violation::Violation;
