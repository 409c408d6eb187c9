//! One run of a method under one group: `sparse` among the kept stones, and `dense` among the holes.

mod dense;
mod shelf;
mod sparse;

pub use dense::DenseWalk;
pub use shelf::Shelf;
pub use sparse::{Aim, SparseWalk};
