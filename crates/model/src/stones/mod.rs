//! Stones problems, their answers, certificates and checks.

mod answer;
mod cell;
mod problem;
mod rows;
mod size;
mod space;

pub use answer::{StonesAnswer, StonesOptimum};
pub use cell::{CrystalCell, DensityBound};
pub use problem::StonesProblem;
pub use size::{DirectionType, ModelSize};
pub(crate) use space::RowSpace;

pub use crate::board::{Crystal, Pattern, Removed, Status};
pub use crate::certificate::{Block, Certificate, Lemma, Part, Proof, Step, SubBox};
pub use crate::geometry::{Lattice, Mirror};
