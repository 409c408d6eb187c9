//! Place n queens so that none attacks another.
//!
//! A [`QueensProblem`] is a side n with whatever is given: queens, blocked squares, a torus, regions or stars. A
//! [`Placement`] is a solution, held as the column of the queen in each row.
//!
//! | to | call |
//! | --- | --- |
//! | find one solution, or show that there is none | [`solve`] |
//! | go through the solutions lazily | [`list`], or [`solutions`] for the empty board |
//! | watch the backtracking | [`trace`] |
//! | count the solutions | [`count`]; for long counts also [`estimate`], [`merge`] and [`Ledger`] |
//! | solve a puzzle as a person would, make one, or mend a draft | [`explain`], [`generate`], [`repair`] |
//! | fit the most queens on a box of any dimension | [`most`] |
//!
//! ```
//! use linefree::Budget;
//! use linefree::queens::{self, QueensProblem};
//!
//! let mut problem = QueensProblem::new(4)?;
//! problem.queens.push((0, 1).into());
//! let answer = queens::solve(&problem, &Budget::default())?;
//! assert_eq!(answer.to_string(), ". Q . .\n. . . Q\nQ . . .\n. . Q .\n2 4 1 3");
//! assert!(answer.to_json().contains(r#""columns":[1,3,0,2]"#));
//! # Ok::<(), linefree::Error>(())
//! ```
//!
//! The first step of an explanation is a hint:
//!
//! ```
//! use linefree::read::{ReadOptions, Source, read_queens};
//! let puzzle = read_queens(&Source::new("puzzle", "ABCCC/CCCCC/CCCDD/CCCDD/EEEEE"), &ReadOptions::default())?;
//! let hint = linefree::queens::explain(&puzzle, &linefree::Budget::default())?.next().unwrap()?;
//! assert_eq!(hint.reason, "Regions A and B both need row 1, so there is no solution.");
//! # Ok::<(), linefree::Error>(())
//! ```

use linefree_model::{Count, Shape};
use linefree_run::{Budget, Result};

pub use linefree_count::{
    CountOptions, Device, DeviceInfo, Engine, Ledger, MAX_COUNT_SIDE, MergeOptions, Merged, Simd, Split, UnitCount,
    UnitCounter, devices, estimate, merge,
};
pub use linefree_model::queens::{
    AttackLine, Clique, Deduction, Diagonal, Ending, GeneratedPuzzle, Known, Level, MostBound, MostProblem, MostQueens,
    MostStatus, Moved, Placement, PuzzleStep, QueensAnswer, QueensProblem, QueensSolution, QueensStatus, Regions,
    Square, Technique, TraceEvent, TraceStep, TraceSummary, Unit,
};
pub use linefree_model::text::diagram;
pub use linefree_queens::{
    Explanation, GenerateOptions, ListOptions, Listing, MAX_GENERATED_SIDE, MAX_LISTED_SIDE, MAX_PUZZLE_SIDE,
    MAX_PUZZLE_STARS, Masks, Puzzles, RepairOptions, Solutions, SolveEngine, Trace, explain, generate, list, repair,
    solutions, solve, solve_with, trace,
};

/// Counts the solutions. If the budget ends first, or only a shard was asked for, the count is partial.
///
/// ```
/// use linefree::queens::{self, CountOptions, QueensProblem};
///
/// let count = queens::count(&QueensProblem::new(12)?, &CountOptions::default(), &linefree::Budget::default())?;
/// assert_eq!(count.value(), Some(&14_200_u32.into()));
/// # Ok::<(), linefree::Error>(())
/// ```
pub fn count(problem: &QueensProblem, options: &CountOptions, budget: &Budget) -> Result<Count> {
    options.validate(problem)?;
    let budget = &options.checkpoint.iter().fold(budget.clone(), Budget::with_checkpoint);
    if problem.is_plain() {
        linefree_count::count_empty_board(problem.n, options, budget)
    } else if options.engine == Engine::Auto && linefree_count::is_counted_by_triples(problem) {
        linefree_count::count_torus(problem, options.unique, budget)
    } else {
        linefree_queens::count_constrained(problem, options.unique, budget)
    }
}

/// The most queens that fit on a box, or the best board found and a bound.
///
/// It returns as soon as the bound meets the board. A budget without a time limit is given 10 seconds.
///
/// ```
/// use linefree::queens::{MostStatus, most};
/// let answer = most(&"4x4x4".parse()?, &linefree::Budget::default())?;
/// assert_eq!((answer.placed, answer.status), (7, MostStatus::Optimal));
/// # Ok::<(), linefree::Error>(())
/// ```
pub fn most(shape: &Shape, budget: &Budget) -> Result<MostQueens> {
    linefree_stones::most(shape, None, classic, budget)
}

/// Goes on from an answer of [`most`]. Its board is kept, and its bound if the checker verifies that.
pub fn most_from(start: &MostQueens, budget: &Budget) -> Result<MostQueens> {
    linefree_stones::most(&start.problem.shape, Some(start), classic, budget)
}

fn classic(n: usize) -> Option<Placement> {
    solve(&QueensProblem::new(n).ok()?, &Budget::default()).ok()?.columns
}
