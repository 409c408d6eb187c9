//! That a puzzle has one solution, and what an explanation takes from a search, or from steps that its file lacks.

use std::time::Instant;

use linefree_model::Standing;
use linefree_model::queens::{Ending, Known, Level, Placement, PuzzleStep, QueensProblem, QueensStatus, Technique};
use linefree_run::{Budget, Result};

use super::super::claim::Finding;
use super::twice::{allowance, recomputed, stopped};
use crate::queens::{self, ListOptions};

pub fn one_solution(problem: &QueensProblem, budget: &Budget) -> Result<Finding> {
    let began = Instant::now();
    let solutions = queens::list(problem, &ListOptions::default(), budget)?.take(2).collect::<Result<Vec<_>>>()?;
    match &solutions[..] {
        [] => {
            let why = queens::solve(problem, budget)?.reason.map(|reason| format!(": {reason}")).unwrap_or_default();
            return Ok(Finding::False(format!("the puzzle has no solution{why}")));
        }
        [first, second] => {
            return Ok(Finding::False(format!("the puzzle has more than one solution, such as {first} and {second}")));
        }
        _ => {}
    }
    // The checker follows an explanation, though not a search.
    let spare = budget.clone().with_time_limit(allowance(began.elapsed(), budget));
    let is_argued = |step: &PuzzleStep| step.deduction.technique != Technique::Search;
    let steps = queens::explain(problem, &spare).into_iter().flatten().map_while(Result::ok);
    let is_verified = steps.take_while(is_argued).any(|step| step.status == Some(Ending::Solved));
    Ok(if is_verified { Finding::Stands(Standing::Verified) } else { recomputed("the usual search".into()) })
}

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
