//! Computing again what has no cases to check.

mod bounds;
mod counts;
mod estimates;
mod optimum;
mod puzzles;
mod queens;
mod traces;
mod twice;

use linefree_model::{Claim, Report};
use linefree_run::{Budget, Error, Result};
use linefree_stones::provers::Prover;

use super::claim::Finding;

pub fn compute(claim: &Claim, budget: &Budget) -> Result<Finding> {
    let found = match claim {
        Claim::Bound(searched) if Prover::named(&searched.method).is_none() => optimum::compute(searched, budget),
        Claim::Bound(searched) => bounds::compute(searched, budget),
        Claim::Boards { problem, at_most, boards } => counts::of_boards_within(problem, *at_most, *boards, budget),
        Claim::NoSolution(problem) => queens::no_solution(problem, budget),
        Claim::OneSolution(problem) => puzzles::one_solution(problem, budget),
        Claim::Known(problem, known) => puzzles::known(problem, known, budget),
        Claim::Grade(problem, grade) => puzzles::grade(problem, *grade, budget),
        Claim::MostQueens(problem, bound) => queens::most(problem, *bound, budget),
        Claim::Figures(json) => match Report::from_json(json).map_err(|cause| Error::Invalid(cause.to_string()))? {
            Report::Count(count) => counts::compute(&count, budget),
            Report::Estimate(estimate) => estimates::compute(&estimate, budget),
            Report::TraceStep(step) => traces::step(&step, budget),
            Report::TraceSummary(summary) => traces::summary(&summary, budget),
            _ => Ok(Finding::unchecked("no method computes this")),
        },
    };
    if let Err(Error::Invalid(cause) | Error::TooLarge(cause)) = found { Ok(Finding::unchecked(cause)) } else { found }
}
