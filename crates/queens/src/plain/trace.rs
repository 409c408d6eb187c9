//! The search of [`super::search`], paused at every move.
//!
//! The masks let the search jump over attacked squares without looking at them. The trace reads
//! those squares off the same masks and tells them one by one, so an untraced search pays nothing.

use linefree_model::queens::{AttackLine, Placement, QueensProblem, Square, TraceEvent, TraceStep, TraceSummary};
use linefree_run::Result;

use super::search::{Masks, Move, Search};

/// The search that [`solutions`](super::solutions()) runs, lazily, one step at a time. `n` is from 1 to 64.
///
/// ```
/// # use linefree_queens::trace;
/// let mut trace = trace(4)?;
/// assert_eq!(trace.next().unwrap().to_string(), "place a queen on (row 1, column 1)");
/// assert_eq!(trace.masks().attacked(), 0b0011);
///
/// trace.by_ref().count();
/// assert_eq!(trace.summary().nodes, [1, 4, 6, 4, 2]);
/// # Ok::<(), linefree_run::Error>(())
/// ```
pub fn trace(n: usize) -> Result<Trace> {
    let search = Search::new(n)?;
    let mut nodes = vec![0; n + 1];
    nodes[0] = 1;
    Ok(Trace { problem: QueensProblem::new(n)?, search, cursor: 0, steps: 0, nodes })
}

/// The iterator that [`trace()`] returns. A clone is a bookmark, and `nth` skips steps without building them.
#[derive(Clone, Debug)]
pub struct Trace {
    problem: QueensProblem,
    search: Search,
    /// The first square of the row being filled that has not been told. On a full board, 1 once it was yielded.
    cursor: u32,
    steps: u64,
    nodes: Vec<u64>,
}

enum Happening {
    Moved(Move),
    Refused { column: u32 },
    Solved,
}

impl Trace {
    /// The search's masks for the first row without a queen.
    pub fn masks(&self) -> Masks {
        self.search.masks()
    }

    /// The totals of the steps taken so far.
    pub fn summary(&self) -> TraceSummary {
        let complete = self.search.depth() == 0 && self.cursor as usize == self.search.n();
        TraceSummary { problem: self.problem.clone(), complete, steps: self.steps, nodes: self.nodes.clone() }
    }

    fn advance(&mut self) -> Option<Happening> {
        let (n, column) = (self.search.n(), self.cursor);
        let full = self.search.depth() == n;
        let happening = if full && column == 0 {
            Happening::Solved
        } else if !full && (column as usize) < n && self.masks().attacked() >> column & 1 == 1 {
            Happening::Refused { column }
        } else {
            Happening::Moved(self.search.run(|_| true)?)
        };
        self.cursor = match happening {
            Happening::Moved(Move::Place { row, .. }) => {
                self.nodes[row + 1] += 1;
                0
            }
            Happening::Moved(Move::Lift { column, .. }) | Happening::Refused { column } => column + 1,
            Happening::Solved => 1,
        };
        self.steps += 1;
        Some(happening)
    }
}

impl Iterator for Trace {
    type Item = TraceStep;

    fn next(&mut self) -> Option<TraceStep> {
        let happening = self.advance()?;
        let columns = Placement::new(self.search.columns().collect());
        let last_row = self.search.n() - 1;
        let (event, row, column) = match happening {
            Happening::Moved(Move::Place { row, column }) => (TraceEvent::Place, row, column),
            Happening::Moved(Move::Lift { row, column }) => {
                (TraceEvent::Backtrack { resumed: row == last_row }, row, column)
            }
            Happening::Solved => (TraceEvent::Solution, last_row, columns.columns()[last_row]),
            Happening::Refused { column } => {
                let here = Square { row: self.search.depth() as u32, column };
                let attack = columns.squares().find_map(|queen| Some((queen, AttackLine::between(queen, here)?)));
                let (attacker, by) = attack.expect("every bit of a mask comes from a queen");
                (TraceEvent::Conflict { attacker, by }, self.search.depth(), column)
            }
        };
        Some(TraceStep { problem: self.problem.clone(), step: self.steps, event, row: row as u32, column, columns })
    }

    fn nth(&mut self, skipped: usize) -> Option<TraceStep> {
        for _ in 0..skipped {
            self.advance()?;
        }
        self.next()
    }
}
