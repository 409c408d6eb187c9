//! Queens problems, their answers and their checks.

mod answer;
mod check;
mod class;
mod most;
mod placement;
mod problem;
mod trace;

pub use answer::{QueensAnswer, QueensSolution, QueensStatus};
pub use most::{Clique, MostBound, MostProblem, MostQueens, MostStatus};
pub use placement::{Placement, Square};
pub use problem::{Diagonal, QueensProblem, Regions};
pub use trace::{AttackLine, TraceEvent, TraceStep, TraceSummary};
