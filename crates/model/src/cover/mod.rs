//! The checker of weights, and of trees of cases that end in them. It knows no geometry.
//!
//! A covering problem has 0-1 variables with costs, and rows that each need some of their variables to be 1, which is
//! "removed". `rows` says why weights on the rows are a bound. `stored` checks a tree that a certificate lists, and
//! `tree` one that a search grows at this moment, of which `outline` is the part that is worth keeping.

mod leader;
mod outline;
mod rows;
mod stored;
mod tree;

pub use leader::Leader;
pub use outline::{Outline, Path};
pub(crate) use rows::Row;
pub use rows::{Assignment, Rows};
pub(crate) use stored::StoredTree;
pub use tree::{Case, Tree};
