//! Forsyth-Edwards notation: `2Q3/6/6/6/6/6`.

use itertools::Either;
use linefree_model::queens::{QueensProblem, Square};
use linefree_run::Result;

use crate::signs::{fen_parts, is_fen};
use crate::text::{Row, Table};
use crate::{Source, quote};

fn records(row: Row<'_>) -> impl Iterator<Item = &str> {
    if row.is_listed() { Either::Left(row.fields()) } else { Either::Right(std::iter::once(row.text)) }
}

pub(super) fn fits(table: &Table) -> bool {
    records(table.row(0)).next().is_some_and(is_fen)
}

pub(super) fn boards(table: Table<'_>) -> impl Iterator<Item = Result<QueensProblem>> {
    table.rows().flat_map(records).map(move |record| board(table.source, record))
}

fn board(source: &Source, record: &str) -> Result<QueensProblem> {
    let (ranks, added) = fen_parts(record);
    let added = added.trim_start();
    if !(added.is_empty() || matches!(added.split(' ').next(), Some("w" | "b" | "W" | "B"))) || added.contains('/') {
        return Err(
            source.error_at(added, format!("after a board in FEN comes `w`, `b` or nothing, not {}", quote(added)))
        );
    }
    let n = ranks.split('/').count();
    let mut problem = QueensProblem::new(n).map_err(|cause| source.error_at(ranks, cause.0))?;
    for (row, rank) in (0..).zip(ranks.split('/')) {
        let mut width = 0_usize;
        for (index, gap) in rank.split(['Q', 'q']).enumerate() {
            if index > 0 {
                problem.queens.push(Square { row, column: width as u32 });
                width += 1;
            }
            let cause = || format!("a row of FEN holds queens and numbers, not {}", quote(gap));
            let gap: u32 = if gap.is_empty() { 0 } else { gap.parse().map_err(|_| source.error_at(gap, cause()))? };
            width += gap as usize;
        }
        if width != n {
            let cause = format!("row {} has {width} squares, but the board has {n} rows", row + 1);
            return Err(source.error_at(rank, cause));
        }
    }
    Ok(problem)
}
