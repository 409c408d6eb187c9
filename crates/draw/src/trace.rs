//! The page that plays a trace: the recorded steps, three characters each, and a script that shows them.

use linefree_model::queens::{TraceEvent, TraceStep, TraceSummary};
use serde_json::json;

use super::marks::QUEEN_OUTLINE;
use super::page;

/// The most steps on a page, which is enough for the whole search up to n = 10.
pub const MAX_PAGE_STEPS: u64 = 400_000;
const DIGITS: &str = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ+-";

/// The steps of a search so far, for the page that plays them.
pub struct TracePage(String);

impl FromIterator<TraceStep> for TracePage {
    fn from_iter<Steps: IntoIterator<Item = TraceStep>>(steps: Steps) -> Self {
        let digit = |value: u32| char::from(DIGITS.as_bytes()[value as usize]);
        let spelled = |step: TraceStep| {
            let (event, attacker) = match step.event {
                TraceEvent::Place => ('p', 0),
                TraceEvent::Conflict { attacker, .. } => ('c', attacker.row),
                TraceEvent::Backtrack { .. } => ('b', 0),
                _ => ('s', 0),
            };
            [event, digit(step.column), digit(attacker)]
        };
        Self(steps.into_iter().flat_map(spelled).collect())
    }
}

impl TracePage {
    /// The self-contained page for `n` queens, given the totals of these steps. It says so if the search was cut.
    pub fn html(&self, n: usize, summary: &TraceSummary) -> String {
        let cut = format!("The search is cut after {} steps: it is longer than this page.", summary.steps);
        let note = if summary.complete { String::new() } else { page::note(&cut) };
        let body = note + include_str!("page/trace.html");
        let data =
            json!({"n": n, "steps": self.0, "digits": DIGITS, "complete": summary.complete, "queen": QUEEN_OUTLINE});
        page::assemble(&format!("Backtracking for {n} queens"), &body, &data, include_str!("page/trace.js"))
    }
}
