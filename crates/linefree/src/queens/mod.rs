//! Place n queens so that none attacks another.

mod complete;
mod count;
mod most;
mod plain;

pub use complete::{ListOptions, Listing, SolveEngine, list, solve, solve_with};
pub(crate) use complete::{count_by_sat, count_constrained};
pub use count::{
    CountOptions, Device, DeviceInfo, Engine, Ledger, MAX_COUNT_SIDE, MergeOptions, Merged, Simd, Split, UnitCount,
    UnitCounter, count, count_units, devices, estimate, merge,
};
pub use linefree_model::queens::{
    AttackLine, Clique, Diagonal, MostBound, MostProblem, MostQueens, MostStatus, Placement, QueensAnswer,
    QueensProblem, QueensSolution, QueensStatus, Regions, Square, TraceEvent, TraceStep, TraceSummary,
};
pub use most::most;
pub use plain::{MAX_LISTED_SIDE, Masks, Solutions, Trace, solutions, trace};
