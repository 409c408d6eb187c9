//! Region puzzles: n rows of n labels, n of them different.
//!
//! ```text
//! 4 4 1
//! A A B B       it takes this, and @ or # for a square in no region      1 2 3 4
//! A C B B                                                                2 3 4 1     and leaves this,
//! C C D B                                                                3 4 1 2     whose rows repeat
//! @ D D D                                                                4 1 2 3     no label
//! ```

use std::rc::Rc;

use itertools::Itertools;
use linefree_model::queens::QueensProblem;
use linefree_model::text::counted;
use linefree_run::Result;

use super::seen::{Fit, Hints, Seen, is_numeric};
use super::views::{self, split_heading};
use crate::context::Context;
use crate::entry::{Entries, of_queens};
use crate::signs::is_sign;
use crate::text::{Break, Row, Table};
use crate::{Layout, region_puzzle};

pub(super) fn fit<'a>(seen: &Seen<'a, '_>) -> (Fit, Table<'a>) {
    let (table, is_asked) = (&seen.table, seen.hints.layout == Some(Layout::Regions));
    let judge = |view: &Table| judge(&split_heading(view, true).1, is_asked);
    let flat = || {
        // Nine numbers are far more likely to be columns, and as many lines as labels are one puzzle.
        let (first, may_be_columns) = (table.row(0), seen.is_numeric && !is_asked);
        let is_whole = first.cells().unique().nth(first.text.len().isqrt() + 1).is_none();
        let is_whole = is_whole && first.cells().count() != table.len();
        let flat = is_whole.then(|| views::squared(table, if may_be_columns { 4 } else { 3 }, Row::cells))??;
        (!may_be_columns || judge(&flat) == Fit::Likely).then_some(flat)
    };
    let others: [&dyn Fn() -> Option<Table<'a>>; 3] = [&|| seen.inner.clone(), &|| views::folded(table), &flat];
    let mut best = (judge(table), table.clone());
    for view in others {
        if best.0 < Fit::Likely
            && let Some(view) = view()
            && let fit = judge(&view)
            && fit > best.0
        {
            best = (fit, view);
        }
    }
    // Labels have no base.
    if seen.context.options.base.is_some() && seen.is_numeric {
        best.0 = Fit::No;
    }
    best
}

/// Judges by the first puzzle.
fn judge(table: &Table, is_asked: bool) -> Fit {
    let n = table.row(0).cells().take(3 * table.len() + 1).count();
    if table.len() < 2 || 3 * table.len() < n || n < 3 && !table.row(0).is_listed() {
        return Fit::No;
    }
    let first = table.slice(0..n.max(2));
    let mut labels: Vec<&str> = first.rows().flat_map(Row::cells).unique().take(2 * n + 2).collect();
    let outside = region_puzzle::are_outside(&labels, n);
    labels.retain(|label| !outside.contains(label));
    // A puzzle with a fault has about as many labels as rows, though their letters may be in either case.
    let regions = labels.iter().unique_by(|label| label.to_lowercase()).count();
    let is_nearly_right = regions > 2 && (n.div_ceil(2)..=n + n / 2 + 1).contains(&regions);
    let is_exact = first.len() == n && labels.len() == n && first.rows().all(|row| row.cells().count() == n);
    let repeats = first.rows().filter(|row| !row.cells().all_unique()).count();
    let is_mostly_repeats = 2 * repeats > first.len();
    let ends = table.len() <= n || table.row(n).before > Break::None;
    let is_drawn = |label: &&str| label.chars().all(|sign| is_sign(sign) || sign == ' ');
    let is_two_colours = labels.iter().filter(|label| !is_drawn(label)).count() <= 2
        && labels.iter().any(|label| matches!(*label, "." | "-" | "_" | ""));
    match is_numeric(&first) {
        _ if is_asked && is_exact => Fit::Likely,
        // Lists of columns seldom repeat a number, within a list or in the next.
        true if is_exact && n > 2 && (is_mostly_repeats || ends && like_neighbours(&first) >= n * n - n) => Fit::Likely,
        true if 2 * first.rows().flat_map(Row::cells).filter(|label| *label == "0").count() > n * first.len() => {
            Fit::No
        }
        true if is_mostly_repeats && labels.len() > 3 && labels.len().abs_diff(n) <= 2 && first.len() + 2 >= n => {
            Fit::Fair
        }
        true => Fit::No,
        false if labels.iter().all(is_drawn) || is_two_colours => Fit::No,
        false if is_exact => Fit::Likely,
        false if labels.len() <= 3 && labels.iter().any(is_drawn) => Fit::No,
        false if table.len() >= n.min(3) && is_nearly_right => Fit::Fair,
        false => Fit::No,
    }
}

/// How many pairs of cells side by side have one label. Connected regions have one for each cell but their first.
fn like_neighbours(table: &Table) -> usize {
    let across = table.rows().flat_map(|row| row.cells().tuple_windows());
    let down = table.rows().tuple_windows().flat_map(|(above, below)| above.cells().zip(below.cells()));
    across.chain(down).filter(|(first, second)| first == second).count()
}

pub(super) fn read<'a>(context: &Rc<Context<'a>>, table: Table<'a>, hints: &Hints) -> Entries<'a> {
    let (context, height, states_stars) = (context.clone(), table.len(), hints.states_stars);
    of_queens(views::one_by_one(table, move |rest| {
        let (stars, rest) = split_heading(rest, rest.len() == height);
        context.note(match stars {
            Some(stars) => format!("a region puzzle, with {} as the number above it says", counted(stars, "star")),
            None => "a region puzzle".into(),
        });
        let (mut problem, below) = board(&rest)?;
        match stars {
            Some(stars @ 2..) => problem.stars = Some(stars),
            // A 1 may as well be the number of the puzzle, so whatever else states the stars decides.
            _ if states_stars => {}
            _ => problem.stars = context.stars_by_title(rest.row(0).text)?,
        }
        Ok((problem, below))
    }))
}

/// The puzzle at the top of `rest`, and the rows below it.
fn board<'a>(rest: &Table<'a>) -> Result<(QueensProblem, Table<'a>)> {
    let (source, top, n) = (rest.source, rest.row(0).text, rest.row(0).cells().count().max(1));
    let (own, below) = (rest.slice(0..n), rest.slice(n..rest.len()));
    for row in own.rows() {
        let width = row.cells().count();
        if width != n {
            return Err(source.error_at(row.text, format!("this row has {width} labels, and the first has {n}")));
        } else if row.cells().any(str::is_empty) {
            return Err(source.error_at(row.text, "a cell of this row has no label"));
        }
    }
    let is_next = |next: Row| {
        next.before > Break::None
            || below.len() >= n && next.cells().count() == n
            || split_heading(&below, false).0.is_some()
    };
    if own.len() < n || !below.rows().next().is_none_or(is_next) {
        let (place, height) = (below.rows().next().map_or(top, |row| row.text), rest.len());
        return Err(
            source.error_at(place, format!("a region puzzle is square, and this one has {height} rows of {n} labels"))
        );
    }
    Ok((region_puzzle::of_labels(source, top, n, own.rows().flat_map(Row::cells))?, below))
}

/// A puzzle with a drawing of its queens right below it, as the two.
pub fn split_drawing<'a>(table: &Table<'a>) -> Option<[Table<'a>; 2]> {
    let n = table.rows().next_back()?.cells().take(table.len()).count();
    let start = table.len().checked_sub(n).filter(|start| n >= 4 && (n..=n + 2).contains(start))?;
    let (puzzle, drawing) = (table.slice(0..start), table.slice(start..table.len()));
    let is_drawn = || drawing.rows().flat_map(Row::cells).unique().nth(3).is_none();
    (judge(&split_heading(&puzzle, true).1, false) == Fit::Likely && is_drawn()).then_some([puzzle, drawing])
}
