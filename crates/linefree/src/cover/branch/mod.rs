//! Branch and bound on the linear program.

mod explore;
mod lanes;
mod tree;

pub use explore::{Decision, Explorer, Record};
pub use tree::{CaseTree, Outcome};
