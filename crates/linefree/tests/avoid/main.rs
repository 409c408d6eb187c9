//! The other rules, through the public API.

mod brute_force;
mod equations;
mod known;
#[path = "../common/mutants.rs"]
mod mutants;
mod naive;
mod replay;
mod stopping;
mod tampering;

use std::time::Duration;

use linefree::Budget;
use linefree::avoid::parse_rules;
use linefree::stones::SolveOptions;
use linefree::stones::{self, StonesAnswer, StonesProblem};

fn problem(shape: &str, rule: &str) -> StonesProblem {
    StonesProblem::avoiding(shape.parse().unwrap(), parse_rules(&[rule], None, None).unwrap()).unwrap()
}

/// Far more than any test needs: each returns on a proof or on reaching its mark.
fn ample() -> Budget {
    Budget::default().with_threads(1).with_time_limit(Duration::from_secs(300))
}

fn solve(problem: &StonesProblem) -> StonesAnswer {
    stones::solve(problem, &SolveOptions::default(), &ample()).unwrap()
}
