//! The stones solvers and their checker, through the public API.

mod brute_force;
mod known;
#[path = "../common/mutants.rs"]
mod mutants;
mod sentences;
mod sizes;
mod strips;
mod tampering;

use std::time::Duration;

use linefree::Budget;
use linefree::stones::{self, SolveOptions, StonesAnswer, StonesProblem};

fn problem(shape: &str, k: usize) -> StonesProblem {
    StonesProblem::new(shape.parse().unwrap(), k).unwrap()
}

/// Far more than any test needs: each returns on a proof or on reaching its mark.
fn ample() -> Budget {
    Budget::default().with_threads(1).with_time_limit(Duration::from_secs(300))
}

fn solve(problem: &StonesProblem) -> StonesAnswer {
    stones::solve(problem, &SolveOptions::default(), &ample()).unwrap()
}
