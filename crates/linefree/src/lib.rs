//! Boards on which no line may form: n queens, and stones with no k in a row.
//!
//! ```
//! use linefree::queens::{self, CountOptions, QueensProblem};
//! use linefree::stones::{self, SolveOptions, Status, StonesProblem};
//! use linefree::{Budget, Report};
//!
//! let first = queens::solutions(8)?.next().unwrap();
//! assert_eq!(first.to_string(), "1 5 8 6 3 7 2 4");
//!
//! let budget = Budget::default().with_time_limit(std::time::Duration::from_secs(60));
//! let count = queens::count(&QueensProblem::new(8)?, &CountOptions::default(), &budget)?;
//! assert_eq!(count.value(), Some(&92_u8.into()));
//!
//! let board = StonesProblem::new("13x17".parse()?, 5)?;
//! let answer = stones::solve(&board, &SolveOptions::default(), &budget)?;
//! assert_eq!((answer.status, answer.removed), (Status::Optimal, Some(44)));
//! assert!(Report::from(answer).check()?.verified());
//! # Ok::<(), linefree::Error>(())
//! ```
//!
//! Every long call takes a [`Budget`], which holds its deadline, threads, seed and progress callback.
//! Every result prints as the command prints it, has `to_json`, and converts to a [`Report`], which can be checked without a
//! solver. Rows, columns and cells count from 0, and print counted from 1.
//!
//! | module | for |
//! | --- | --- |
//! | [`queens`] | solving, listing, counting, and making puzzles |
//! | [`stones`] | no k in a row, or any other rule |
//! | [`avoid`] | the other rules |
//! | [`read`] | reading users' files |
//! | [`check`] | checking boards, results and other solvers' answers |
//! | [`draw`] | pictures and pages |
//! | [`zero_one`] | model files for other solvers |
//! | [`replay`] | checking what a result takes from a search |

pub mod avoid;
pub mod check;
pub mod draw;
pub mod queens;
pub mod read;
pub mod replay;
mod set_file;
pub mod stones;
pub mod zero_one;

pub use linefree_model::text;
pub use linefree_model::{
    BigUint, Cell, Count, Direction, Estimate, Interval, Malformed, Problem, Report, Shape, Shard, Symmetry,
    Unfinished, Verdict, Violation, Window,
};
pub use linefree_run::{
    AutomaticCheckpoint, Budget, Cancel, Error, Progress, Result, Series, check_writable, write_file_within,
};

/// The examples of the manual's page on Rust.
#[cfg(doctest)]
#[doc = include_str!("../manual.md")]
struct Manual;
