//! Remove the fewest stones so that no k stand in a row, or so that nothing is left that other rules forbid.
//!
//! A [`StonesProblem`] is a box of 1 to 12 dimensions with a stone on every cell. A *window* is a line of k cells, and
//! each must lose a stone. A [`StonesAnswer`] holds the best board found and a lower bound with its [`Certificate`],
//! and is [`Status::Optimal`] only where the two meet. Large boards are cut from a [`Crystal`], a small cell that is
//! repeated without end.
//!
//! | to | call |
//! | --- | --- |
//! | find the best board, with a proved bound | [`solve`] |
//! | list or count the optimal boards | [`optima`], [`count_optima`] |
//! | count all boards that obey the rules | [`count`], [`count_by_size`] |
//! | find crystal cells | [`cell`], [`cells`] |
//! | get the size of the 0-1 model | [`info`] |
//! | write a board as CSV or RLE | [`write_set_within`] |
//! | write a bound for the proof checker VeriPB | [`write_proof_within`] |
//!
//! The other rules are in [`avoid`](crate::avoid). This grows the best cell of 5x5 over a board:
//!
//! ```
//! use linefree::Budget;
//! use linefree::stones::{self, SolveOptions, StonesProblem};
//!
//! let options = SolveOptions::default().with_period("5x5".parse()?);
//! let answer = stones::solve(&StonesProblem::new("13x17".parse()?, 5)?, &options, &Budget::default())?;
//! assert!(answer.to_string().starts_with("13x17, k = 5: remove 44, keep 177 (optimal)"));
//! assert_eq!(answer.crystal().unwrap().crystal.cells.len(), 5);
//! # Ok::<(), linefree::Error>(())
//! ```

pub use linefree_model::stones::{
    Block, Certificate, Crystal, CrystalCell, DensityBound, DirectionType, Focus, Lattice, Lemma, Mirror, ModelSize,
    Motion, Part, Pattern, Proof, Removed, Rules, Status, Step, StonesAnswer, StonesOptimum, StonesProblem, SubBox,
};
pub use linefree_stones::{
    CellOptions, Cells, ListOptions, Method, Optima, SolveOptions, cell, cells, check_proof_request, count,
    count_by_size, count_optima, info, optima, solve, write_proof_within,
};

pub use crate::set_file::{SetFormat, write_set_within};
