//! Branch and bound on the linear program.

mod explore;
mod lanes;
mod lex_leader;
mod tree;

pub use explore::{Decision, Explorer, Record};
pub use tree::{CaseTree, Outcome};
