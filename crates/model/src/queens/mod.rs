//! Queens problems, their answers and their checks.
//!
//! A [`QueensProblem`] states a board, and [checks](QueensProblem::check) a [`Placement`] on it. The other types are the
//! results of solving, listing, tracing and explaining. The solvers are in `linefree::queens`, which re-exports all this.

mod answer;
mod check;
mod class;
mod deduction;
mod most;
mod placement;
mod position;
mod problem;
mod puzzle;
mod regions;
mod trace;

pub use answer::{QueensAnswer, QueensSolution, QueensStatus};
pub use deduction::{Deduction, Known, Level, Technique, Unit};
pub use most::{Clique, MostBound, MostProblem, MostQueens, MostStatus};
pub use placement::Placement;
pub use problem::{Diagonal, QueensProblem};
pub use puzzle::{Ending, GeneratedPuzzle, Moved, PuzzleStep, StepChecker};
pub use regions::Regions;
pub use trace::{AttackLine, TraceChecker, TraceEvent, TraceStep, TraceSummary};

pub use crate::geometry::Square;
