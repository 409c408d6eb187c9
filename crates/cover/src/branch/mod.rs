//! Branch and bound on the linear program.

mod cut;
mod decision;
mod explore;
mod lanes;
mod score;
mod stepper;
mod tree;

pub use cut::cut;
pub use decision::{Decision, Node};
pub use explore::{Explorer, Record};
pub use tree::{CaseTree, Outcome};
