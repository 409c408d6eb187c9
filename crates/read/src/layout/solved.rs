//! A solved board above the list of its columns, as linefree shows it. In a region puzzle each square has its label:
//!
//! ```text
//! . Q . .        A  A♛ B  B
//! . . . Q        A# C  C  B♛
//! Q . . #        D♛ C  C  B
//! . . Q .        D  D  C♛ B
//! 2 4 1 3        2 4 1 3
//! ```
//!
//! A last line of `1 2 3 4` is left to `axes`.

use itertools::Itertools;
use linefree_model::queens::{Placement, QueensProblem, Square};
use linefree_run::Result;

use super::views;
use crate::region_puzzle;
use crate::signs::MARKS;
use crate::text::{Row, Table};

/// No larger board is shown, so a long row is never counted to its end.
const MAX_SIDE: usize = 100;

/// A cell's label, which may be empty, and its sign.
fn parts(cell: &str) -> (&str, &str) {
    match cell.strip_suffix(MARKS) {
        _ if matches!(cell, "Q" | ".") => ("", cell),
        Some(label) => cell.split_at(label.len()),
        None => (cell, ""),
    }
}

fn cells(row: Row<'_>) -> impl Iterator<Item = &str> {
    row.text.split_whitespace().take(MAX_SIDE)
}

/// The list below the first board of a table.
fn columns(table: &Table) -> Option<Placement> {
    let n = cells(table.row(0)).count();
    let listed: Placement = table.rows().nth(n).filter(|row| row.text.len() < 10 * MAX_SIDE)?.text.parse().ok()?;
    let is_axis = n > 1 && listed.columns().iter().copied().eq(0..n as u32);
    (listed.rows().len() == n && !is_axis).then_some(listed)
}

pub(super) fn fits(table: &Table) -> bool {
    let top = table.row(0);
    let is_marked = cells(top).any(|cell| cell.ends_with(['♛', '★']));
    let is_drawn = cells(top).contains(&"Q") && cells(top).all(|cell| parts(cell).0.is_empty());
    (is_marked || is_drawn) && !top.is_listed() && columns(table).is_some()
}

pub(super) fn boards(table: Table<'_>) -> impl Iterator<Item = Result<QueensProblem>> {
    views::one_by_one(table, |rest| {
        let n = cells(rest.row(0)).count();
        Ok((board(&rest.slice(0..n + 1), n)?, rest.slice(n + 1..rest.len())))
    })
}

fn board(table: &Table, n: usize) -> Result<QueensProblem> {
    let (source, top) = (table.source, table.row(0).text);
    let listed =
        columns(table).ok_or_else(|| source.error_at(top, "this board has no list of its columns below it"))?;
    let mut problem = QueensProblem::new(n).map_err(|cause| source.error_at(top, cause.0))?;
    let mut labels = vec![];
    let has_regions = !cells(table.row(0)).all(|cell| parts(cell).0.is_empty());
    for (row, line) in (0..).zip(table.rows().take(n)) {
        let width = cells(line).count();
        if width != n {
            return Err(source.error_at(line.text, format!("this row has {width} cells, and the first has {n}")));
        }
        for (column, cell) in (0..).zip(cells(line)) {
            // A region may be called `Q`.
            let (label, sign) = if has_regions && cell.chars().count() == 1 { (cell, "") } else { parts(cell) };
            match sign {
                _ if !has_regions && !label.is_empty() => {
                    return Err(source.error_at(cell, "a square of this board is `Q`, `★`, `#` or `.`"));
                }
                "Q" | "♛" | "★" => problem.queens.push(Square { row, column }),
                "#" => problem.blocked.push(Square { row, column }),
                _ => {}
            }
            labels.push(label);
        }
    }
    if !listed.squares().eq(problem.queens.iter().copied()) {
        return Err(
            source.error_at(table.row(n).text, "these columns differ from the board above; keep one of the two")
        );
    }
    if has_regions {
        problem.regions = region_puzzle::of_labels(source, top, n, labels.into_iter())?.regions;
    }
    let per_row = listed.columns().len() / n;
    problem.stars = (per_row > 1).then_some(per_row);
    Ok(problem)
}
