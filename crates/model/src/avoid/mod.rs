//! Any forbidden pattern: rules, the problems that hold them, their answers and their checks.

mod answer;
mod copies;
mod family;
mod forms;
mod problem;
mod rule;
mod size;
mod space;

pub use answer::{AvoidAnswer, AvoidOptimum};
#[doc(hidden)]
pub use copies::{Copy, ForbiddenSets};
pub use problem::{AvoidProblem, BoardSymmetry};
pub use rule::{Copies, Directions, Rule};
pub use size::AvoidSize;
