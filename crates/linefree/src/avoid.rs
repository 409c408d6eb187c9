//! Other forbidden patterns than k in a row: squares, lines, circles, or shapes, formulas and sets of your own.
//!
//! [`StonesProblem::avoiding`](crate::stones::StonesProblem::avoiding) makes a problem of one or more [`Rule`]s, which
//! every call of [`stones`](crate::stones) takes.
//!
//! ```
//! use linefree::Budget;
//! use linefree::avoid::Rule;
//! use linefree::stones::{self, SolveOptions, Status, StonesProblem};
//!
//! // Of 25 stones, 17 can stay with no four at the corners of a square.
//! let problem = StonesProblem::avoiding("5x5".parse()?, [Rule::Square])?;
//! let answer = stones::solve(&problem, &SolveOptions::default(), &Budget::default())?;
//! assert_eq!((answer.status, answer.removed), (Status::Optimal, Some(8)));
//! assert!(answer.check()?.verified());
//! # Ok::<(), linefree::Error>(())
//! ```

pub use linefree_model::rules::{CellSets, Copies, Directions, Formula, Rule};
pub use linefree_model::stones::BoardSymmetry;
pub use linefree_read::parse_rules;
