//! Region puzzles: n rows of n labels, n of them different.

use std::borrow::Cow;
use std::rc::Rc;

use itertools::Itertools;
use linefree_model::queens::{QueensProblem, Regions};
use linefree_model::text::counted;
use linefree_run::Result;
use rustc_hash::FxHashMap;

use super::seen::{Fit, Hints, Seen, is_numeric};
use super::views;
use crate::Layout;
use crate::context::Context;
use crate::entry::{Entries, of_queens};
use crate::signs::is_sign;
use crate::source::is_digits;
use crate::text::{Break, Row, Table};

pub(super) fn fit<'a>(seen: &Seen<'a, '_>) -> (Fit, Table<'a>) {
    let (table, is_asked) = (&seen.table, seen.hints.layout == Some(Layout::Regions));
    let mut best = (judge(&split_heading(table).1, is_asked), table.clone());
    let is_whole = |row: Row| row.cells().unique().nth(row.text.len().isqrt() + 1).is_none();
    let others: [&dyn Fn() -> Option<Table<'a>>; 3] = [&|| seen.inner.clone(), &|| views::folded(table), &|| {
        // Nine numbers are far more likely to be columns.
        let least = if seen.is_numeric && !is_asked { 4 } else { 3 };
        let flat = is_whole(table.row(0)).then(|| views::squared(table, least, Row::cells))??;
        (!seen.is_numeric || is_asked || judge(&flat, is_asked) == Fit::Likely).then_some(flat)
    }];
    for view in others {
        if best.0 < Fit::Likely
            && let Some(view) = view()
            && let fit = judge(&view, is_asked)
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

/// The stars that numbers above one puzzle give, and the puzzle. They are `2`, `9 9 2`, or `9` and then `2`.
fn split_heading<'a>(table: &Table<'a>) -> (Option<usize>, Table<'a>) {
    let is_heading = |row: &Row| row.text.len() <= 12 && !row.is_listed() && row.filled().all(is_digits);
    let split = |lines: usize| {
        let (heading, puzzle) = (table.slice(0..lines), table.slice(lines..table.len()));
        let n = puzzle.len();
        let numbers = heading.rows().map(|row| is_heading(&row).then(|| row.filled())).collect::<Option<Vec<_>>>()?;
        let numbers: Vec<usize> = numbers.into_iter().flatten().map(|word| word.parse().ok()).collect::<Option<_>>()?;
        let (&stars, sides) = numbers.split_last()?;
        let is_square = || puzzle.rows().all(|row| row.cells().count() == n);
        let fits = (1..=n / 4).contains(&stars) && sides.len() <= 2 && sides.iter().all(|&side| side == n);
        (fits && is_square()).then(|| (Some(stars), puzzle.clone()))
    };
    split(1).or_else(|| split(2)).unwrap_or((None, table.clone()))
}

/// Judges by the first puzzle.
fn judge(table: &Table, is_asked: bool) -> Fit {
    let n = table.row(0).cells().take(3 * table.len() + 1).count();
    if table.len() < 2 || 3 * table.len() < n || n < 3 && !table.row(0).is_listed() {
        return Fit::No;
    }
    let first = table.slice(0..n.max(2));
    let labels: Vec<&str> = first.rows().flat_map(Row::cells).unique().take(2 * n + 2).collect();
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
        false if table.len() >= n.min(3) && labels.len() > 2 && labels.len() <= 2 * n + 1 && 2 * labels.len() >= n => {
            Fit::Fair
        }
        false => Fit::No,
    }
}

/// How many pairs of cells side by side have one label. Connected regions have one for each cell but their first.
fn like_neighbours(table: &Table) -> usize {
    let across = table.rows().flat_map(|row| row.cells().tuple_windows());
    let down = table.rows().tuple_windows().flat_map(|(above, below)| above.cells().zip(below.cells()));
    across.chain(down).filter(|(first, second)| first == second).count()
}

pub(super) fn read<'a>(context: &Rc<Context<'a>>, table: Table<'a>, hints: &Hints) -> Result<Entries<'a>> {
    let ((stars, table), states_stars) = (split_heading(&table), hints.states_stars);
    context.note(match stars {
        Some(stars) => format!("a region puzzle, with {} as the number above it says", counted(stars, "star")),
        None => "a region puzzle".into(),
    });
    let boards = || views::square_boards(table.clone(), |row| row.cells().count());
    // What follows a puzzle may be its answer, and then the puzzle is not to be judged without it.
    boards().skip(1).take(1).try_for_each(|(n, rest)| board(&rest, n).map(drop))?;
    let context = context.clone();
    Ok(of_queens(boards().map(move |(n, rest)| {
        let mut problem = board(&rest, n)?;
        match stars {
            Some(stars @ 2..) => problem.stars = Some(stars),
            // A 1 may as well be the number of the puzzle, so whatever else states the stars decides.
            _ if states_stars => {}
            _ => problem.stars = context.stars_by_title(rest.row(0).text)?,
        }
        Ok(problem)
    })))
}

/// The puzzle of side `n` at the top of `rest`.
fn board(rest: &Table, n: usize) -> Result<QueensProblem> {
    let (source, own, top) = (rest.source, rest.slice(0..n.max(1)), rest.row(0).text);
    let mut regions = Regions { labels: vec![], squares: vec![] };
    let mut numbers = FxHashMap::default();
    for row in own.rows() {
        let width = row.cells().count();
        if width != n {
            return Err(source.error_at(row.text, format!("this row has {width} labels, and the first has {n}")));
        } else if row.cells().any(str::is_empty) {
            return Err(source.error_at(row.text, "a cell of this row has no label"));
        }
        for word in row.cells().take_while(|_| own.len() == n) {
            // Once there are too many, the rest need only be counted for the message.
            let number = if numbers.len() > 2 * n {
                0
            } else {
                *numbers.entry(word).or_insert_with(|| {
                    regions.labels.push(unescape(word).into());
                    regions.labels.len() as u32 - 1
                })
            };
            regions.squares.push(number);
        }
    }
    let follows = rest.slice(n..rest.len());
    let is_no_puzzle = |next: Row| next.before == Break::None && (follows.len() < n || next.cells().count() != n);
    if own.len() < n || follows.rows().next().is_some_and(is_no_puzzle) {
        let height = own.len() + follows.len();
        let place = follows.rows().next().map_or(top, |row| row.text);
        return Err(
            source.error_at(place, format!("a region puzzle is square, and this one has {height} rows of {n} labels"))
        );
    } else if regions.labels.len() != n {
        let found =
            if regions.labels.len() > 2 * n { format!("over {}", 2 * n) } else { regions.labels.len().to_string() };
        let is_cased = regions.labels.iter().unique_by(|label| label.to_lowercase()).count() == n;
        let advice = if is_cased { "; a capital letter is another label than a small one" } else { "" };
        return Err(source.error_at(top, format!("a puzzle of {n} rows needs {n} regions, not {found}{advice}")));
    }
    let mut problem = QueensProblem::new(n).map_err(|cause| source.error_at(top, cause.0))?;
    problem.regions = Some(regions);
    Ok(problem)
}

fn unescape(word: &str) -> Cow<'_, str> {
    let decoded = word.contains('\\').then(|| serde_json::from_str(&format!("\"{word}\"")).ok()).flatten();
    decoded.map_or(Cow::Borrowed(word), Cow::Owned)
}
