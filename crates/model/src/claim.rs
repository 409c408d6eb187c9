//! What a result claims on the word of a search, so that only another search can settle it.

use serde::{Deserialize, Serialize};

use crate::Searched;
use crate::board::StonesProblem;
use crate::queens::{Known, Level, MostProblem, QueensProblem};

/// A claim that the checker cannot decide alone. It holds all that a replay needs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Claim {
    /// Every board removes so many stones.
    Bound(Box<Searched>),
    /// Exactly so many boards remove no more than `at_most` stones.
    Boards {
        /// The problem.
        problem: Box<StonesProblem>,
        /// The most stones removed.
        at_most: u64,
        /// How many boards there are.
        boards: u64,
    },
    /// The puzzle has no solution.
    NoSolution(Box<QueensProblem>),
    /// The puzzle has exactly one solution.
    OneSolution(Box<QueensProblem>),
    /// Every solution of the puzzle has a queen on each placed square, and none on an excluded one.
    Known(Box<QueensProblem>, Known),
    /// The explanation of the puzzle has this grade.
    Grade(Box<QueensProblem>, Level),
    /// No more than so many queens fit.
    MostQueens(MostProblem, usize),
    /// The figures of a count, an estimate or a trace are right. This is that result as JSON.
    Figures(String),
}

impl From<Searched> for Claim {
    fn from(searched: Searched) -> Self {
        Self::Bound(searched.into())
    }
}
