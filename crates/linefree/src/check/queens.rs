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
    let (per_row, piece) = (board.per_row(), board.piece());
    let all = board.n * per_row;
    // These overfill a row already.
    board.queens.truncate(all + 1);
    let verdict = board.check_given()?;
    if let Some(given) = given.iter().find(|given| board.queens.binary_search(given).is_err()) {
        return Err(Violation::Claim(format!("the given queen at {given} is missing")));
    }
    let filled = (0..).zip(&board.queens).take_while(|(at, queen)| queen.row as usize == at / per_row).count();
    if filled < all && partial {
        return Ok(verdict);
    } else if filled < all {
        let (row, found, lack) =
            (filled / per_row + 1, board.queens.len(), if per_row == 1 { "has no" } else { "lacks a" });
        return Err(Violation::Claim(format!("row {row} {lack} {piece}: {found} of {all} stand, and none attacks")));
    } else if board.n > MAX_SHOWN_SIDE {
        return Ok(verdict);
    }
    Ok(verdict.proved(format!("{COLUMNS} {}", Placement::of_squares(per_row, board.queens))))
}

pub(super) const COLUMNS: &str = "their columns are";
