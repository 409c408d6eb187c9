//! What a table's rows are: a drawing, the labels of regions, lists of columns, of squares or of points.
//!
//! Every layout says how well the rows fit it, before any reads them. If two are likely, the file
//! is refused with both. Otherwise the one that fits best reads it, and so its errors speak of what
//! the user most likely meant. If none fits, the format is not known.

mod axes;
mod columns;
mod drawing;
mod fen;
mod gaps;
mod legend;
mod points;
mod regions;
mod seen;
mod solved;
pub(super) mod squares;
mod stars;
mod views;

use std::iter::once;
use std::rc::Rc;

use itertools::Itertools;
use linefree_run::{Error, Result};

use super::context::Context;
use super::entry::{Entries, of_queens};
use super::source::is_number;
use super::text::Table;
use super::{Layout, Puzzle};

pub(super) use regions::split_drawing;
pub(super) use seen::Hints;
use seen::{Fit, Seen};

/// Whether a table is beyond doubt a region puzzle.
pub fn is_regions<'a>(context: &Rc<Context<'a>>, table: &Table<'a>) -> bool {
    !table.is_empty() && regions::fit(&Seen::new(context, table, &Hints::default())).0 == Fit::Likely
}

pub fn read<'a>(context: &Rc<Context<'a>>, table: &Table<'a>, hints: &Hints) -> Result<Entries<'a>> {
    if table.is_empty() {
        return Ok(Box::new(std::iter::empty()));
    }
    if let Some(row) = table.rows().find(|row| row.is_listed() && row.text.is_empty()) {
        return Err(table.source.error_at(row.text, "a list is empty where a row should be"));
    }
    let is_drawn = !context.options.symbols.is_empty();
    if hints.layout.is_none() && !is_drawn && solved::fits(table) {
        context.note("a solved board above its columns");
        return Ok(of_queens(solved::boards(table.clone())));
    }
    let seen = Seen::new(context, table, hints);
    if hints.layout.is_none() && !is_drawn && fen::fits(&seen.table) {
        context.note("queens in FEN");
        return Ok(of_queens(fen::boards(seen.table)));
    }
    if matches!(hints.layout, None | Some(Layout::Columns)) && !is_drawn && stars::fits(&seen.table) {
        context.note("the columns of the stars in each row, counted from 1");
        context.used_layout.set(true);
        return Ok(of_queens(stars::boards(seen.table)));
    }
    context.used_layout.set(true);
    let (layout, table) = match hints.layout.or(is_drawn.then_some(Layout::Drawing)) {
        Some(layout) => (layout, fit(layout, &seen).1),
        None => choose(&seen).and_then(|chosen| refuse_points(&seen, chosen))?,
    };
    match layout {
        Layout::Drawing | Layout::Boards => drawing::read(context, table, hints),
        Layout::Regions => Ok(regions::read(context, table, hints)),
        Layout::Columns => columns::read(context, &table),
        Layout::Squares => squares::read(context, &table, hints),
        Layout::Points => points::read(context, &table, hints),
        Layout::Side => {
            context.note(in_words(layout));
            let cause = "a side is one number, and there is more";
            let side = lone_number(&table).ok_or_else(|| table.source.error_at(table.row(0).text, cause))?;
            Ok(of_queens(once(table.source.board(side))))
        }
    }
}

/// How well a layout fits, and the table as that layout would read it.
fn fit<'a>(layout: Layout, seen: &Seen<'a, '_>) -> (Fit, Table<'a>) {
    match layout {
        Layout::Drawing | Layout::Boards => drawing::fit(seen),
        Layout::Regions => regions::fit(seen),
        Layout::Columns => (columns::fit(seen), seen.table.clone()),
        Layout::Squares => (squares::fit(seen), seen.table.clone()),
        Layout::Side => (fit_of_side(seen), seen.table.clone()),
        Layout::Points => (Fit::Fair, seen.whole.clone()),
    }
}

fn fit_of_side(seen: &Seen) -> Fit {
    match lone_number(&seen.table).filter(|side| !side.starts_with('0') && *side != "1") {
        Some(side) if side.len() <= 9 && (seen.counts() || seen.hints.puzzle.is_some()) => Fit::Likely,
        Some(_) => Fit::Poor,
        None => Fit::No,
    }
}

fn lone_number<'a>(table: &Table<'a>) -> Option<&'a str> {
    table.row(0).lone_word().filter(|word| table.len() == 1 && is_number(word))
}

fn choose<'a>(seen: &Seen<'a, '_>) -> Result<(Layout, Table<'a>)> {
    let drawn = fit(Layout::Drawing, seen);
    if points::are_certain(seen, drawn.0) {
        return Ok((Layout::Points, seen.whole.clone()));
    } else if seen.hints.puzzle == Some(Puzzle::Stones) && drawn.0 >= Fit::Fair {
        return Ok((Layout::Drawing, drawn.1));
    }
    let others =
        [Layout::Squares, Layout::Regions, Layout::Columns, Layout::Side].map(|layout| (layout, fit(layout, seen)));
    let mut best = once((Layout::Drawing, drawn)).chain(others).max_set_by_key(|(_, (fit, _))| *fit);
    match best[..] {
        [(first, (Fit::Likely, _)), (second, _), ..] => return Err(doubt(&seen.table, first, second)),
        [(_, (Fit::No, _)), ..] => return Err(unknown_format(&seen.table)),
        _ => {}
    }
    let (layout, (_, table)) = best.swap_remove(0);
    Ok((layout, table))
}

fn unknown_format(table: &Table) -> Error {
    let advice =
        format!("if it is a known one with a fault, name that with {} to see the fault", table.source.option("layout"));
    table.source.error_at(table.row(0).text, format!("the format of this file is not known; {advice}"))
}

fn doubt(table: &Table, first: Layout, second: Layout) -> Error {
    let [first, second] =
        [first, second].map(|layout| format!("{} ({})", in_words(layout), table.source.setting("layout", layout)));
    table.source.error_at(table.row(0).text, format!("this may be {first} or {second}; say which"))
}

/// Rows that may be points, though not for certain, are taken for nothing else.
fn refuse_points<'a>(seen: &Seen<'a, '_>, (layout, table): (Layout, Table<'a>)) -> Result<(Layout, Table<'a>)> {
    match (layout, seen.hints.puzzle) {
        (Layout::Drawing, None | Some(Puzzle::Stones)) if points::may_be(seen, &table) => {
            Err(points::refusal(&table, Some(layout)))
        }
        (Layout::Squares, Some(Puzzle::Stones)) => Err(points::refusal(&table, None)),
        (Layout::Columns | Layout::Regions, Some(Puzzle::Stones)) if seen.is_numeric && seen.table.len() > 1 => {
            Err(points::refusal(&table, None))
        }
        _ => Ok((layout, table)),
    }
}

fn in_words(layout: Layout) -> &'static str {
    match layout {
        Layout::Drawing | Layout::Boards => "a drawing of a board",
        Layout::Regions => "the regions of a puzzle",
        Layout::Columns => "the column of the queen in each row",
        Layout::Squares => "the squares of the queens",
        Layout::Side => "the side of an empty board",
        Layout::Points => "a list of points",
    }
}
