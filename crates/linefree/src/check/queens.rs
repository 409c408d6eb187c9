//! A board of queens as the answer to a puzzle.

use linefree_model::queens::{Placement, QueensProblem, Square};
use linefree_model::{Verdict, Violation};

/// The longest board whose columns a verdict repeats.
const MAX_SHOWN_SIDE: usize = 100;

/// Verifies that `queens` answer a problem; if `partial`, that they break none of its rules.
pub(super) fn check_queens(problem: &QueensProblem, queens: &[Square], partial: bool) -> Result<Verdict, Violation> {
    let mut board = problem.clone();
    board.queens = queens.to_vec();
    check_board(board, &problem.queens, partial)
}

/// Verifies a board with its queens on it, among which must be the `given` ones.
pub(super) fn check_board(mut board: QueensProblem, given: &[Square], partial: bool) -> Result<Verdict, Violation> {
    board.queens.sort_unstable();
    board.queens.dedup();
    // Two of these share a row already.
    board.queens.truncate(board.n + 1);
    let verdict = board.check_given()?;
    if let Some(given) = given.iter().find(|given| board.queens.binary_search(given).is_err()) {
        return Err(Violation::Claim(format!("the given queen at {given} is missing")));
    }
    let filled = (0..).zip(&board.queens).take_while(|(row, queen)| queen.row == *row).count();
    if filled < board.n && partial {
        return Ok(verdict);
    } else if filled < board.n {
        let (found, n) = (board.queens.len(), board.n);
        return Err(Violation::Claim(format!(
            "row {} has no queen: {found} of {n} stand, and none attacks",
            filled + 1
        )));
    } else if board.n > MAX_SHOWN_SIDE {
        return Ok(verdict);
    }
    let columns = Placement::new(board.queens.iter().map(|queen| queen.column).collect());
    Ok(verdict.proved(format!("{COLUMNS} {columns}")))
}

pub(super) const COLUMNS: &str = "their columns are";
