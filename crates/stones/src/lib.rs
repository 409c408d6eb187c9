//! The solvers for stones: from a board and its rules to a cover, and what geometry adds to the engines of covers.
//!
//! Most users want the `linefree` crate, which has the calls in `linefree::stones`.

#![allow(missing_docs, reason = "what users see is documented, and the rest is for our other crates")]

mod board;
pub mod bound;
mod cell;
mod chosen_cell;
mod count;
pub mod covering;
pub mod crystal;
mod engines;
mod footprint;
mod generators;
pub mod geometry;
pub mod grid;
mod instance;
pub mod known;
mod list;
pub mod most;
mod optima;
mod options;
mod progress_notes;
mod proof;
pub mod provers;
mod search;
pub mod solve;
mod sparsest;
pub mod symmetries;
pub mod task;

use linefree_model::stones::{ModelSize, StonesProblem};

pub use board::Written;
pub use cell::{CellOptions, Cells, cell, cells};
pub use count::{count, count_by_size};
pub use engines::OWN_TREES;
pub use most::{more_than, most};
pub use optima::{Optima, count_optima, optima};
pub use options::{ListOptions, Method, SolveOptions};
pub use proof::{check_proof_request, write_proof_within};
pub use solve::solve;

/// The size of the 0-1 model, by formula.
///
/// ```
/// # use linefree_model::stones::StonesProblem;
/// # use linefree_stones as stones;
/// let size = stones::info(&StonesProblem::new("6x7x6".parse()?, 5)?)?;
/// assert_eq!((size.windows.to_string().as_str(), size.directions), ("524", 13));
/// # Ok::<(), linefree_run::Error>(())
/// ```
pub fn info(problem: &StonesProblem) -> linefree_run::Result<ModelSize> {
    Ok(ModelSize::of(problem)?)
}
