//! The check of results that stand one after another in a file.

use crate::queens::{StepChecker, TraceChecker};
use crate::{Report, Verdict, Violation};

/// Checks results in turn, so that each step of an explanation or of a trace vouches for the next.
#[derive(Default)]
pub struct Checker {
    explanation: StepChecker,
    trace: TraceChecker,
}

impl Checker {
    /// Verifies the next result.
    pub fn check(&mut self, result: &Report) -> Result<Verdict, Violation> {
        match result {
            Report::PuzzleStep(step) => self.explanation.check(step),
            Report::TraceStep(step) => self.trace.check(step),
            _ => result.check(),
        }
    }
}
