//! A bound that names none of our provers, such as another solver's. It gets the whole search.

use linefree_model::{Searched, Standing};
use linefree_run::{Budget, Cancel, Progress, Result};
use linefree_stones::{SolveOptions, solve};

use super::super::claim::Finding;
use super::bounds::{by_trial, refuted};
use super::twice::{recomputed, stopped};

pub fn compute(claim: &Searched, budget: &Budget) -> Result<Finding> {
    let (problem, bound) = (&claim.problem, claim.bound);
    let decided = Cancel::default();
    let until_decided = budget.clone().with_cancel(decided.clone()).with_progress(move |progress| {
        if matches!(progress, Progress::Bounds { best, bound: proved } if best < bound || proved >= bound) {
            decided.cancel();
        }
    });
    let answer = solve(problem, &SolveOptions::default(), &until_decided)?;
    let is_past_every_board = problem.shape.volume().is_some_and(|cells| bound > cells as u64);
    match (answer.removed, answer.lower_bound) {
        (Some(removed), _) if is_past_every_board => {
            Ok(Finding::False(format!("there is a solution: it is enough to remove {removed}")))
        }
        (Some(removed), _) if removed < bound => Ok(refuted(claim, removed, answer.cells)),
        (_, Some(proved)) if proved < bound && budget.exhausted() => stopped(),
        (_, Some(proved)) if proved < bound => Ok(Finding::unchecked(format!("no method proves more than {proved}"))),
        _ if answer.check()?.verified() => Ok(Finding::Stands(Standing::Verified)),
        _ => Ok(by_trial(claim, budget).unwrap_or_else(|| recomputed("linefree's own search".into()))),
    }
}
