//! The search for boards where no crystal serves: many short runs of local search, on the board *folded* by many groups
//! of symmetries.
//!
//! [`FoldSearch`] has a `worker` on each thread. They share a `pool` of recipes, each a method and one of the `groups`,
//! and make `walks` by them. A dense walk works on the 0-1 model. A sparse one needs no list of copies: its `tabu`
//! search reads the `conflicts` of a `fold`, which are kept up to date from the `figures` of the rule.

#![allow(missing_docs, reason = "only our crates use it")]

pub mod conflicts;
pub mod effort;
pub mod figures;
pub mod fold;
mod ground;
pub mod groups;
mod pick;
mod pool;
mod recipe;
mod rule;
mod search;
mod tabu;
mod walks;
mod worker;

pub use ground::{Given, Ground};
pub use recipe::{Board, Method};
pub use rule::Model;
pub use search::{Findings, FoldSearch};
