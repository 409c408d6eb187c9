//! What a solver says of the boards that it does not show, as claims that a replay can settle.

use linefree_model::{Claim, Count, Problem, Searched};

use crate::zero_one::model::{Model, Subject};

/// The claim that every board costs at least this, unless that goes without saying. A stone that is removed costs 1,
/// and a queen -1.
pub(super) fn none_cheaper(model: &Model, cost: i64) -> Option<Claim> {
    match &model.subject {
        Subject::Stones { problem, .. } if cost > 0 => {
            Some(Searched::new(problem, cost as u64, Searched::BY_ANOTHER_SOLVER).into())
        }
        Subject::Most { problem, .. } => Some(Claim::MostQueens(problem.clone(), cost.min(0).unsigned_abs() as usize)),
        _ => None,
    }
}

/// The claim that the model has just so many solutions, if there is a method to count them.
pub(super) fn no_other_board(model: &Model, boards: usize) -> Option<Claim> {
    match &model.subject {
        Subject::Queens { problem } => {
            Some(Claim::Figures(Count::complete(Problem::Queens(problem.clone()), boards).to_json()))
        }
        Subject::Stones { problem, at_most } => {
            let at_most = at_most.unwrap_or(model.variables as usize) as u64;
            Some(Claim::Boards { problem: problem.clone().into(), at_most, boards: boards as u64 })
        }
        Subject::Most { .. } => None,
    }
}
