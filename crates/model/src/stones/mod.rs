//! Stones problems, their answers, certificates and checks.
//!
//! A [`StonesAnswer`] claims a board and a lower bound for a [`StonesProblem`]. Its check looks for anything forbidden on
//! the board, and verifies the bound's [`Certificate`]. The solvers are in `linefree::stones`, which re-exports all this.

mod answer;
mod bars;
mod cell;
mod claim;
mod class;
mod reason;
mod row_space;
mod rows;
mod rule_space;
mod search_claim;
mod size;
mod spaces;

pub use answer::{StonesAnswer, StonesOptimum};
pub use bars::Bars;
pub use cell::{CrystalCell, DensityBound};
pub use size::{DirectionType, ModelSize};

pub use crate::board::{BoardSymmetry, Crystal, Focus, Pattern, Removed, Rules, Status, StonesProblem};
pub use crate::certificate::{Block, Certificate, Lemma, Part, Proof, Step, SubBox};
pub use crate::geometry::{Lattice, Mirror, Motion};
