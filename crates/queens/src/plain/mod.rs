//! The empty board, searched row by row: the list of its solutions, and the trace of that search.

mod search;
mod solutions;
mod trace;

pub use search::Masks;
pub use solutions::{Solutions, solutions};
pub use trace::{Trace, trace};

/// The longest side that [`solutions()`] and [`trace()`] take: a row is one 64-bit word.
pub const MAX_LISTED_SIDE: usize = 64;
