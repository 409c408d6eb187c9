//! What a user's file may hold.

use crate::Report;
use crate::queens::QueensProblem;
use crate::stones::StonesProblem;

/// One thing that a file holds.
#[derive(Clone, Debug, PartialEq)]
#[allow(clippy::large_enum_variant, reason = "documents come one at a time, and a box would burden every match")]
pub enum Document {
    /// A queens board, with whatever queens stand on it: none, some or all.
    Queens(QueensProblem),
    /// A stone grid. Its empty cells are in [`StonesProblem::empty`].
    Stones(StonesProblem),
    /// A result, as `--json` prints it.
    Report(Report),
}
