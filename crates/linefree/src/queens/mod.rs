//! Place n queens so that none attacks another.

mod complete;
mod count;
mod most;
mod plain;
mod puzzle;

pub use complete::{ListOptions, Listing, SolveEngine, list, solve, solve_with};
pub(crate) use complete::{count_by_sat, count_constrained};
pub(crate) use count::is_counted_by_triples;
pub use count::{
    CountOptions, Device, DeviceInfo, Engine, Ledger, MAX_COUNT_SIDE, MergeOptions, Merged, Simd, Split, UnitCount,
    UnitCounter, count, count_units, devices, estimate, merge,
};
pub use linefree_model::queens::{
    AttackLine, Clique, Deduction, Diagonal, Ending, GeneratedPuzzle, Known, Level, MostBound, MostProblem, MostQueens,
    MostStatus, Placement, PuzzleStep, QueensAnswer, QueensProblem, QueensSolution, QueensStatus, Regions, Square,
    Technique, TraceEvent, TraceStep, TraceSummary, Unit,
};
pub use most::most;
pub use plain::{MAX_LISTED_SIDE, Masks, Solutions, Trace, solutions, trace};
pub use puzzle::{
    Explanation, GenerateOptions, MAX_GENERATED_SIDE, MAX_PUZZLE_SIDE, MAX_PUZZLE_STARS, Puzzles, diagram, explain,
    generate,
};

/// The positions of the set bits, the lowest first.
#[inline(always)]
fn ones(mut bits: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}
