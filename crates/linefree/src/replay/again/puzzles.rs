//! What an explanation takes from a search, or from steps that its file lacks.

use linefree_model::queens::{Known, Level, Placement, QueensProblem, QueensStatus};
use linefree_run::{Budget, Result};

use super::super::claim::Finding;
use super::twice::{recomputed, stopped};
use crate::queens;

/// Tries the opposite of each square in turn. What has been shown is added to the board, which speeds up the rest.
pub fn known(problem: &QueensProblem, known: &Known, budget: &Budget) -> Result<Finding> {
    let mut board = problem.clone();
    for &square in &known.placed {
        board.blocked.push(square);
        if let Some(other) = solution(&board, budget)? {
            return Ok(Finding::False(format!("there is a solution with no queen on {square}: {other}")));
        }
        board.queens.extend(board.blocked.pop());
    }
    for &square in &known.excluded {
        board.queens.push(square);
        if let Some(other) = solution(&board, budget)? {
            return Ok(Finding::False(format!("there is a solution with a queen on {square}: {other}")));
        }
        board.blocked.extend(board.queens.pop());
    }
    Ok(recomputed("the usual search".into()))
}

fn solution(board: &QueensProblem, budget: &Budget) -> Result<Option<Placement>> {
    let answer = queens::solve(board, budget)?;
    if answer.status == QueensStatus::Unknown || budget.exhausted() { stopped() } else { Ok(answer.columns) }
}

pub fn grade(problem: &QueensProblem, claimed: Level, budget: &Budget) -> Result<Finding> {
    let last = queens::explain(problem, budget)?.last().transpose()?;
    Ok(match last.and_then(|step| step.grade) {
        Some(grade) if grade == claimed => recomputed("explaining the puzzle".into()),
        Some(grade) => Finding::False(format!("explaining again gives the grade {grade}, not {claimed}")),
        None => Finding::False("the puzzle has no grade, since it has not exactly one solution".into()),
    })
}
