//! The 0-1 model that both puzzles lower to, and its files.
//!
//! There is a variable for each cell: 1 where a queen stands, or where a stone is removed. Every
//! constraint bounds the sum of some of them.
//!
//! To give a problem to another solver, wrap it in a [`Subject`], and write an [`Export`] of that in a [`ModelFormat`].
//! [`check`](crate::check::check) verifies the solver's answer against the same file.
//!
//! ```
//! use linefree::queens::QueensProblem;
//! use linefree::zero_one::{Export, ModelFormat, Subject};
//! let export = Export::new(Subject::queens(QueensProblem::new(4)?), ModelFormat::Lp)?;
//! let mut file = Vec::new();
//! export.write(&mut file)?;
//! assert!(String::from_utf8(file)?.contains("row1: q_1_1 + q_1_2 + q_1_3 + q_1_4 = 1"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod algebra;
mod dimacs;
mod export;
mod exported;
mod formulas;
mod header;
pub(crate) mod model;
mod mps;

pub use export::{Export, ModelFormat};
pub(crate) use exported::{Exported, Objective, read_subject};
pub use model::Subject;
