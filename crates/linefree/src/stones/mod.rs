//! Remove the fewest stones so that no k stand in a row.
//!
//! [`solve`] gives a board and a proved bound, [`optima`] every optimal board, [`count`] the number of
//! all boards, [`cell`] and [`cells`] crystal cells, [`info`] the size of the 0-1 model, and
//! [`write_proof`] a bound in the format of the VeriPB checker. [`avoid`](crate::avoid) does the same for other rules.

mod board;
pub(crate) mod bound;
mod cell;
pub(crate) mod count;
pub(crate) mod covering;
mod crystal;
mod footprint;
pub(crate) mod grid;
mod instance;
pub(crate) mod known;
pub(crate) mod list;
mod optima;
mod options;
mod progress_notes;
pub(crate) mod proof;
mod schedule;
pub(crate) mod solve;
pub(crate) mod strip;
pub(crate) mod symmetries;
pub(crate) mod task;

pub(crate) use board::Written;
pub use cell::{CellOptions, Cells, cell, cells};
pub use count::{count, count_by_size};
pub use linefree_model::stones::{
    Block, Certificate, Crystal, CrystalCell, DensityBound, DirectionType, Lattice, Lemma, Mirror, ModelSize, Part,
    Pattern, Proof, Removed, Status, Step, StonesAnswer, StonesOptimum, StonesProblem, SubBox,
};
pub use optima::{Optima, count_optima, optima};
pub use options::{ListOptions, Method, SolveOptions};
pub use proof::{check_proof_request, write_proof, write_proof_within};
pub use solve::solve;

/// The size of the 0-1 model, by formula.
///
/// ```
/// use linefree::stones::{self, StonesProblem};
/// let size = stones::info(&StonesProblem::new("6x7x6".parse()?, 5)?)?;
/// assert_eq!((size.windows.to_string().as_str(), size.directions), ("524", 13));
/// # Ok::<(), linefree::Error>(())
/// ```
pub fn info(problem: &StonesProblem) -> crate::Result<ModelSize> {
    Ok(ModelSize::of(problem)?)
}
