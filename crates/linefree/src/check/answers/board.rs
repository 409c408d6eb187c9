//! One board of an answer, against the rules of the puzzle.
//!
//! The model's constraints play no part, so a fault in the export cannot vouch for itself.

use linefree_model::queens::{MostBound, MostQueens, MostStatus, Square};
use linefree_model::{Cell, Verdict, Violation};

use crate::check::queens::check_queens;
use crate::zero_one::model::{Model, Subject};

/// `ones` are the cells whose variables are 1, in reading order.
pub(super) fn check_board(model: &Model, ones: &[u32]) -> Result<Verdict, Violation> {
    let cells: Vec<Cell> = ones.iter().map(|&cell| model.shape.cell(cell as usize)).collect();
    let count = cells.len();
    let wrong = |claim: String| Err(Violation::Claim(claim));
    match &model.subject {
        Subject::Queens { problem } => {
            let queens: Vec<Square> = cells.iter().map(|cell| (cell[0] as u32, cell[1] as u32).into()).collect();
            check_queens(problem, &queens, false)
        }
        Subject::Most { at_least: Some(least), .. } if count < *least => {
            wrong(format!("the board holds {count} queens, and the model asks for at least {least}"))
        }
        Subject::Most { problem, .. } => {
            let (status, certificate) = (MostStatus::Feasible, MostBound::Search);
            let board =
                MostQueens { problem: problem.clone(), status, placed: count, upper_bound: count, cells, certificate };
            if let Some((first, second)) = board.clash() {
                return wrong(format!("the queens at {first:#} and {second:#} attack each other"));
            }
            Ok(Verdict::default().proved(format!("none of the {count} queens attacks another")))
        }
        Subject::Stones { at_most: Some(most), .. } if count > *most => {
            wrong(format!("the board removes {count} stones, and the model allows at most {most}"))
        }
        Subject::Stones { problem, .. } => {
            check_removable(&cells, &problem.fixed, &problem.empty)?;
            let mut grid = problem.clone();
            grid.empty.extend(cells);
            Ok(grid.check_grid()?.proved(format!("the board removes {count} stones")))
        }
    }
}

fn check_removable(sorted: &[Cell], fixed: &[Cell], empty: &[Cell]) -> Result<(), Violation> {
    for (given, what) in [(fixed, "its stone must stay"), (empty, "it holds no stone")] {
        if let Some(cell) = given.iter().find(|cell| sorted.binary_search(cell).is_ok()) {
            return Err(Violation::Claim(format!("cell {cell:#} is removed, but {what}")));
        }
    }
    Ok(())
}
