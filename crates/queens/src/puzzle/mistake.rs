//! The wrong move on a half-played board.
//!
//! The queens on a board are taken for a player's moves, and so are the blocks of a region puzzle. They are put back one
//! at a time, and the first that leaves no solution is the mistake.

use linefree_model::queens::{Deduction, Placement, QueensProblem, Square, Technique};
use linefree_run::{Budget, Result};

use crate::complete::any_solution;

/// The first wrong move on a board with no solution, unless the puzzle itself has none. Its steps are still to be found.
pub fn first_mistake(problem: &QueensProblem, budget: &Budget) -> Result<Option<Deduction>> {
    let mut board = problem.clone();
    let (queens, mut marks) = (std::mem::take(&mut board.queens), vec![]);
    let mut found = if queens.is_empty() { None } else { any_solution(&board, budget)? };
    if found.is_none() && board.regions.is_some() && !board.blocked.is_empty() {
        marks = std::mem::take(&mut board.blocked);
        found = any_solution(&board, budget)?;
    }
    let Some(mut solution) = found else { return Ok(None) };
    let moves = queens.into_iter().map(|queen| (queen, true)).chain(marks.into_iter().map(|mark| (mark, false)));
    for (square, is_queen) in moves {
        if is_queen { &mut board.queens } else { &mut board.blocked }.push(square);
        if solution.holds(square) != is_queen {
            match any_solution(&board, budget)? {
                Some(other) => solution = other,
                None => return Ok(Some(blame(solution, square, is_queen))),
            }
        }
    }
    Ok(None)
}

fn blame(solution: Placement, square: Square, is_queen: bool) -> Deduction {
    let mut step = Deduction::new(Technique::WrongMove, vec![]);
    if is_queen { &mut step.excludes } else { &mut step.places }.push(square);
    step.solutions.push(solution);
    step
}
