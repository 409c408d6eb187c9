//! What a problem and an answer are, and whether an answer is right.
//!
//! This crate holds no solver, no `unsafe` and no I/O, so that someone who doubts a result can
//! read all the code that vouches for it. Most users want the `linefree` crate, which re-exports it.
//! Rows, columns and coordinates count from 0; messages for people count from 1.
#![forbid(unsafe_code)]

pub mod avoid;
mod board;
mod certificate;
mod count;
#[doc(hidden)]
pub mod cover;
mod decimal;
mod document;
mod geometry;
mod orbits;
mod problem;
pub mod queens;
mod report;
mod searched;
pub mod stones;
#[doc(hidden)]
pub mod text;
mod verdict;
mod work;

pub use count::{Count, Estimate, Interval, Shard, Unfinished};
pub use document::Document;
pub use geometry::{Cell, Direction, Shape, Symmetry, Window};
pub use num_bigint::BigUint;
#[doc(hidden)]
pub use orbits::Orbits;
pub use problem::Problem;
pub use report::Report;
#[doc(hidden)]
pub use searched::{Searched, Standing};
pub use verdict::{Malformed, Verdict, Violation};
