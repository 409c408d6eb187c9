//! Remove the fewest stones so that no forbidden pattern is left: squares, progressions, lines, or shapes and sets of your own.
//!
//! An [`AvoidProblem`] is a board with one or more [`Rule`]s. The calls are those of [`stones`](crate), and
//! take its options: [`solve`] gives a board and a proved bound, [`optima`] every optimal board, [`count`] the number
//! of all boards, and [`info`] the size of the 0-1 model.
//!
//! ```
//! # use linefree_model::avoid::{AvoidProblem, Rule};
//! # use linefree_model::stones::Status;
//! # use linefree_run::Budget;
//! # use linefree_stones::{SolveOptions, avoid};
//! // Of 25 stones, 17 can stay with no four at the corners of a square.
//! let problem = AvoidProblem::new("5x5".parse()?, [Rule::Square])?;
//! let answer = avoid::solve(&problem, &SolveOptions::default(), &Budget::default())?;
//! assert_eq!((answer.status, answer.removed), (Status::Optimal, Some(8)));
//! assert!(answer.check()?.verified());
//! # Ok::<(), linefree_run::Error>(())
//! ```

pub use linefree_model::avoid::{
    AvoidAnswer, AvoidOptimum, AvoidProblem, AvoidSize, BoardSymmetry, Copies, Directions, Rule,
};
pub use linefree_read::parse_rules;
pub use linefree_stones::avoid::*;
