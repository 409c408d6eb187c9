//! Boards with several stars to a row, as linefree prints them: `1+3 5+7 ...`, one board a line.

use linefree_model::queens::{QueensProblem, Square};
use linefree_run::Result;

use crate::source::is_digits;
use crate::text::{Row, Table};

pub(super) fn fits(table: &Table) -> bool {
    table.row(0).filled().next().is_some_and(|word| word.contains('+') && word.split('+').all(is_digits))
}

pub(super) fn boards(table: Table<'_>) -> impl Iterator<Item = Result<QueensProblem>> {
    table.rows().map(board)
}

fn board(line: Row) -> Result<QueensProblem> {
    let (source, n) = (line.source, line.filled().count());
    let mut problem = QueensProblem::new(n).map_err(|cause| source.error_at(line.text, cause.0))?;
    for (row, word) in (0..).zip(line.filled()) {
        let stars = word.split('+').count();
        if let Some(first) = problem.stars.replace(stars).filter(|&first| first != stars) {
            return Err(source.error_at(word, format!("row {} has {stars} stars, and the first has {first}", row + 1)));
        }
        for column in word.split('+') {
            problem.queens.push(Square { row, column: source.index("column", column, n, 1)? });
        }
    }
    Ok(problem)
}
