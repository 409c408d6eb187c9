//! The steps of the row-by-row search, and their totals.
//!
//! A step carries the queens on the board, so it can be checked and drawn without the steps before it.

use std::fmt;

use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use super::{Placement, QueensProblem, Square};
use crate::{Claim, Verdict, Violation};

/// The line along which a queen attacks a square in a lower row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum AttackLine {
    /// Straight down.
    Column,
    /// Down to the left or to the right.
    Diagonal,
}

impl AttackLine {
    /// The column or the diagonal that two squares of different rows share.
    pub fn between(a: Square, b: Square) -> Option<Self> {
        match (a.row.abs_diff(b.row), a.column.abs_diff(b.column)) {
            (0, _) => None,
            (_, 0) => Some(Self::Column),
            (rows, columns) => (rows == columns).then_some(Self::Diagonal),
        }
    }
}

/// What happened on the square of a [`TraceStep`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "lowercase")]
#[non_exhaustive]
pub enum TraceEvent {
    /// A queen was placed.
    Place,
    /// The square was refused.
    Conflict {
        /// The highest queen that attacks it.
        attacker: Square,
        /// How she attacks it.
        by: AttackLine,
    },
    /// The queen was taken back.
    Backtrack {
        /// Whether this is the search resuming after a solution, and not leaving an exhausted row.
        resumed: bool,
    },
    /// The queen completed a solution, which the search yields.
    Solution,
}

/// One step of the search.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TraceStep {
    /// The empty board.
    pub problem: QueensProblem,
    /// How many steps have been taken, this one included.
    pub step: u64,
    /// What happened.
    #[serde(flatten)]
    pub event: TraceEvent,
    /// The row where it happened.
    pub row: u32,
    /// The column where it happened.
    pub column: u32,
    /// The queens on the board afterwards.
    pub columns: Placement,
}

impl TraceStep {
    /// The square where it happened.
    pub fn square(&self) -> Square {
        Square { row: self.row, column: self.column }
    }

    pub(crate) fn check(&self) -> Result<Verdict, Violation> {
        TraceChecker::default().check(self)
    }

    /// Whether the search takes this step right after `last`. Both fit their boards.
    fn follows(&self, last: &Self) -> bool {
        let (n, before, after) = (self.problem.n as u32, last.columns.columns(), self.columns.columns());
        // The first square that is not yet tried in the first row without a queen.
        let untried = match last.event {
            TraceEvent::Place => 0,
            TraceEvent::Conflict { .. } | TraceEvent::Backtrack { .. } => last.column + 1,
            TraceEvent::Solution => n,
        };
        let is_next = match self.event {
            TraceEvent::Place => self.column == untried && after.split_last() == Some((&untried, before)),
            TraceEvent::Conflict { .. } => self.column == untried && after == before,
            TraceEvent::Backtrack { .. } => untried == n && before.split_last() == Some((&self.column, after)),
            TraceEvent::Solution => last.event == TraceEvent::Place && after == before,
        };
        is_next && self.problem == last.problem && last.step.checked_add(1) == Some(self.step)
    }

    fn check_board(&self) -> Result<(), Violation> {
        let (n, here) = (traced_side(&self.problem)?, self.square());
        let queens: Vec<Square> = self.columns.squares().take(n + 1).collect();
        if let Some(off) = queens.iter().chain([&here]).find(|at| at.row.max(at.column) as usize >= n) {
            return Err(Violation::Claim(format!("step {}: {off} is outside a board of {n}", self.step)));
        }
        let attacker = |at: Square| queens.iter().find_map(|&queen| Some((queen, AttackLine::between(queen, at)?)));
        if let Some((first, (second, by))) = queens.iter().find_map(|&queen| Some((queen, attacker(queen)?))) {
            let reason = if by == AttackLine::Column { "share a column" } else { "share a diagonal" };
            return Err(Violation::Attack { first, second, reason });
        }
        let in_next_row = self.row as usize == queens.len();
        let legal = match self.event {
            TraceEvent::Place => queens.last() == Some(&here),
            TraceEvent::Solution => queens.last() == Some(&here) && queens.len() == n,
            TraceEvent::Conflict { attacker: named, by } => in_next_row && attacker(here) == Some((named, by)),
            TraceEvent::Backtrack { resumed } => {
                in_next_row && attacker(here).is_none() && resumed == (queens.len() + 1 == n)
            }
        };
        if !legal {
            return Err(Violation::Claim(format!("step {} does not fit its board: {self}", self.step)));
        }
        Ok(())
    }
}

/// Checks the steps of a trace in turn, so that each vouches for the number of the next.
#[derive(Default)]
pub struct TraceChecker {
    last: Option<TraceStep>,
}

impl TraceChecker {
    /// Verifies the next step.
    pub fn check(&mut self, step: &TraceStep) -> Result<Verdict, Violation> {
        step.check_board()?;
        let verdict = Verdict::default().proved("the step fits its board");
        let is_first = step.step == 1 && step.event == TraceEvent::Place && step.columns.columns() == [0];
        let follows = self.last.replace(step.clone()).is_some_and(|last| step.follows(&last));
        Ok(match is_first || follows {
            true => verdict,
            false => verdict.resting_on(vec![Claim::Figures(step.to_json())], "the number of the step"),
        })
    }
}

impl fmt::Display for TraceStep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let here = self.square();
        match self.event {
            TraceEvent::Place => write!(f, "place a queen on {here}"),
            TraceEvent::Conflict { attacker, by } => {
                let line = if by == AttackLine::Column { "column" } else { "diagonal" };
                write!(f, "conflict on {here}: attacked by {line} from {attacker}")
            }
            TraceEvent::Backtrack { resumed: false } => write!(f, "backtrack: take back the queen on {here}"),
            TraceEvent::Backtrack { resumed: true } => {
                write!(f, "backtrack: resume the search, taking back the queen on {here}")
            }
            TraceEvent::Solution => write!(f, "solution {}", self.columns),
        }
    }
}

/// The size of a search, or of as much of it as was traced.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TraceSummary {
    /// The empty board.
    pub problem: QueensProblem,
    /// Whether the search ran to its end.
    pub complete: bool,
    /// The steps taken.
    pub steps: u64,
    /// The nodes of the search tree at each depth from 0 to n: boards with that many rows filled.
    pub nodes: Vec<u64>,
}

impl TraceSummary {
    pub(crate) fn check(&self) -> Result<Verdict, Violation> {
        let n = traced_side(&self.problem)?;
        if self.nodes.len() != n + 1 || self.nodes[0] != 1 {
            return Err(Violation::Claim(format!("the search tree has one root, and depths from 0 to {n}")));
        }
        // An inner node tries n squares, each queen placed is taken back, and each solution is yielded.
        let sum = |depths: &[u64]| depths.iter().copied().sum::<BigUint>();
        let steps = sum(&self.nodes[..n]) * n + sum(&self.nodes[1..]) + self.nodes[n];
        if self.complete && steps != self.steps.into() {
            return Err(Violation::Claim(format!("a search with these nodes takes {steps} steps, not {}", self.steps)));
        }
        let words = "the nodes at each depth, which only the search can count";
        Ok(Verdict::default().resting_on(vec![Claim::Figures(self.to_json())], words))
    }
}

impl fmt::Display for TraceSummary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let extent = if self.complete { "whole search" } else { "search cut short" };
        let nodes: Vec<String> = self.nodes.iter().map(u64::to_string).collect();
        writeln!(f, "{extent}: {} steps, solutions: {}", self.steps, self.nodes.last().unwrap_or(&0))?;
        write!(f, "nodes at depths 0 to {}: {}", self.problem.n, nodes.join(", "))
    }
}

fn traced_side(problem: &QueensProblem) -> Result<usize, Violation> {
    if problem.is_plain() && problem.n <= u64::BITS as usize {
        Ok(problem.n)
    } else {
        Err(Violation::Claim("a trace is of an empty board with a side from 1 to 64".into()))
    }
}
