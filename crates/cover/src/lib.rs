//! Engines for covering problems. They know no geometry: no box, no line and no rule.
//!
//! A [`Cover`] has variables with costs, and rows that each need some of their variables removed. Solutions come from
//! [`LocalSearch`], and bounds from a [`Prover`], which runs the linear program, branch and bound, and the searches
//! of [`keep`]. [`frontier_dp`] solves and counts narrow covers, [`transfer`] checks it, and [`veripb`] writes proofs.

#![allow(missing_docs, reason = "this crate is for our other crates, and its names say what short comments would")]

pub mod branch;
mod clauses;
mod forecast;
pub mod frontier_dp;
pub mod keep;
mod lists;
mod local_search;
pub mod lp;
mod model;
pub mod opb;
mod prover;
#[cfg(test)]
mod tests;
pub mod transfer;
pub mod veripb;
mod words;

pub use clauses::Clauses;
pub use local_search::{Cooling, LocalSearch, symmetric_solution};
pub use model::{Cover, System};
pub use prover::{Client, Evidence, Prover, Trust};
