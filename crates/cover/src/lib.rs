//! Engines for covering problems. They know no geometry: no box, no line and no rule.
//!
//! A [`Cover`] has variables with costs, and rows that each need some of their variables removed. Solutions come from
//! [`LocalSearch`], and bounds from [`Trees`] of cases on the linear program, or where that is weak from the searches
//! of [`keep`]. [`frontier_dp`] solves and counts narrow covers, [`transfer`] checks it, and [`veripb`] writes proofs.

#![allow(missing_docs, clippy::len_without_is_empty, clippy::new_without_default, reason = "only our crates use it")]

pub mod branch;
mod clauses;
mod client;
pub mod frontier_dp;
mod growth;
pub mod keep;
mod lists;
mod local_search;
pub mod lp;
mod model;
pub mod opb;
pub mod transfer;
mod trees;
pub mod veripb;
mod watch;
mod words;

pub use clauses::Clauses;
pub use client::{Client, Evidence, ForAnyClient, Trust};
pub use lists::Lists;
pub use local_search::{Cooling, LocalSearch, symmetric_solution};
pub use model::{Cover, DistinctRows, System};
pub use trees::Trees;
pub use watch::{Interrupted, Watch};
