//! The wrong move on a half-played board.
//!
//! The queens on a board are taken for a player's moves, and so are the blocks of a region puzzle. They are put back one
//! at a time, and the first that leaves no solution is the mistake.

use linefree_model::queens::{Deduction, Placement, QueensProblem, Square, Technique};
use linefree_run::{Budget, Result};

use crate::complete::any_solution;

/// The first wrong move on a board with no solution, unless the puzzle itself has none. With it comes the board of the right
/// moves and that one, which has no solution either.
pub fn first_mistake(problem: &QueensProblem, budget: &Budget) -> Result<Option<(Deduction, QueensProblem)>> {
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
        add(&mut board, square, is_queen);
        if solution.holds(square) != is_queen {
            match any_solution(&board, budget)? {
                Some(other) => solution = other,
                None => return Ok(Some(blame(problem, solution, square, is_queen))),
            }
        }
    }
    Ok(None)
}

fn add(board: &mut QueensProblem, square: Square, is_queen: bool) {
    if is_queen { &mut board.queens } else { &mut board.blocked }.push(square);
}

fn blame(problem: &QueensProblem, solution: Placement, square: Square, is_queen: bool) -> (Deduction, QueensProblem) {
    let (mut step, mut board) = (Deduction::new(Technique::WrongMove, vec![]), problem.agreeing_with(&solution));
    add(&mut board, square, is_queen);
    if is_queen { &mut step.excludes } else { &mut step.places }.push(square);
    step.solutions.push(solution);
    (step, board)
}
