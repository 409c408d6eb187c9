//! Computing again what has no cases to check.

mod bounds;
mod counts;
mod queens;
mod twice;

use linefree_model::Report;
use linefree_run::{Budget, Error, Result};

use super::claim::Finding;
use crate::check::Claim;

pub fn compute(claim: &Claim, budget: &Budget) -> Result<Finding> {
    let found = match claim {
        Claim::Bound(searched) => bounds::compute(searched, budget),
        Claim::Result(json) => match Report::from_json(json).map_err(|cause| Error::Invalid(cause.to_string()))? {
            Report::Count(count) => counts::compute(&count, budget),
            Report::QueensAnswer(answer) => queens::no_solution(&answer.problem, budget),
            Report::MostQueens(most) => queens::most(&most, budget),
            _ => Ok(Finding::unchecked("no method computes this")),
        },
    };
    if let Err(Error::Invalid(cause) | Error::TooLarge(cause)) = found { Ok(Finding::unchecked(cause)) } else { found }
}
