//! Boards that are drawn, a sign for each cell.

use std::rc::Rc;

use fixedbitset::FixedBitSet;
use linefree_model::queens::{QueensProblem, Square};
use linefree_model::stones::StonesProblem;
use linefree_model::{Document, Shape};
use linefree_run::Result;

use super::legend::{Legend, Role};
use super::seen::{Fit, Hints, SAMPLE_CELLS, Seen, is_numeric};
use super::{gaps, views};
use crate::context::Context;
use crate::entry::{Entries, of_queens};
use crate::signs::BLANK;
use crate::text::{Break, Row, Rows, Table};
use crate::{Drawn, Entry, Puzzle};

pub(super) fn fit<'a>(seen: &Seen<'a, '_>) -> (Fit, Table<'a>) {
    let puzzle = seen.hints.puzzle;
    let judge = |table: Table<'a>| {
        let sample = table.sample();
        let mut legend = Legend::of(seen.context, &sample, SAMPLE_CELLS);
        let is_mostly_drawn = legend.is_mostly_drawn();
        let fit = match legend.settle(&sample, seen.hints) {
            Ok(()) if !legend.is_mixed() => Fit::Likely,
            Ok(()) => Fit::Fair,
            Err(_) if is_mostly_drawn => Fit::Fair,
            Err(_) if legend.is_foreign() => Fit::No,
            Err(_) => Fit::Poor,
        };
        (fit, table, legend)
    };
    let whole = views::folded(&seen.table).unwrap_or_else(|| seen.drawn.clone());
    // An answer may repeat the numbers that stand above its puzzle.
    let whole = judge(if seen.hints.is_answer { views::split_heading(&whole, false).1 } else { whole });
    let inner = seen.inner.clone().filter(|_| whole.0 < Fit::Likely).map(judge);
    // Without their first numbers, two lists of columns may pass for a board of two colours.
    let is_better = |inner: &(Fit, Table, Legend)| inner.0 >= whole.0 && !(seen.is_numeric && inner.1.len() < 3);
    let (fit, table, legend) = inner.filter(is_better).filter(|inner| inner.0 > Fit::Poor).unwrap_or(whole);
    let (first, height) = (table.row(0), table.len());
    let width = legend.cells(first).take(3).count();
    let may_be_lists = if !is_numeric(&table) || puzzle == Some(Puzzle::Stones) {
        false
    } else if legend.colours().is_some() {
        puzzle.is_some() || height < 3 || width < 3
    } else {
        let is_short = height == 1 || first.is_listed() && height == 2 && width <= 2;
        let is_asked = first.is_listed() || puzzle.is_some() || first.text.trim() == "1";
        seen.context.options.base.is_some() || is_short && is_asked && !(fit == Fit::Likely && is_flat(&table, &legend))
    };
    (if may_be_lists || seen.is_numeric && fit == Fit::Fair { fit.min(Fit::Poor) } else { fit }, table)
}

fn pieces<'a>(legend: &Legend<'a>, row: Row<'a>) -> usize {
    legend.cells(row).filter(|(role, _)| *role == Role::Piece).count()
}

/// Whether each row has the cells of a whole square board, and about as many pieces as that would have queens.
fn is_flat<'a>(table: &Table<'a>, legend: &Legend<'a>) -> bool {
    let cells = legend.cells(table.row(0)).count();
    let n = cells.isqrt();
    let full = table.sample().rows().filter(|row| pieces(legend, *row) == n).count();
    let is_sparse = (1..=2 * n).contains(&legend.total(Role::Piece)) && 2 * legend.total(Role::Piece) < cells;
    n > 3
        && n * n == cells
        && if table.len() == 1 { is_sparse } else { table.len() != cells && 2 * full > table.sample().len() }
}

/// The puzzle of a grid whose signs do not say. Queens are few, and their board is square.
fn puzzle_of<'a>(table: &Table<'a>, legend: &Legend<'a>) -> Result<Puzzle> {
    let (height, width, pieces) = (table.len(), legend.cells(table.row(0)).count(), legend.total(Role::Piece));
    let is_nearly_square = height.abs_diff(width) <= 1 || height.is_multiple_of(width.max(1));
    let is_sparse = width > 3 && is_nearly_square && pieces <= 2 * height && 2 * pieces < height * width;
    let cause = match legend.guessed_piece() {
        _ if pieces == 0 => return Ok(if height == width { Puzzle::Queens } else { Puzzle::Stones }),
        _ if !is_sparse && !is_flat(table, legend) => return Ok(Puzzle::Stones),
        Some(sign) => {
            let example = table.source.setting("symbols", format!("'{sign}=queen'"));
            format!("`{sign}` may be a queen, a stone or a blocked square; say which, as in {example}")
        }
        None => {
            let [queens, stones] = ["queens", "stones"].map(|puzzle| table.source.setting("puzzle", puzzle));
            format!("{pieces} ones on {height}x{width} may be queens or stones; give {queens} or {stones}")
        }
    };
    Err(table.source.error_at(table.row(0).text, cause))
}

pub(super) fn read<'a>(context: &Rc<Context<'a>>, table: Table<'a>, hints: &Hints) -> Result<Entries<'a>> {
    let mut legend = Legend::of(context, &table, usize::MAX);
    legend.settle(&table, hints)?;
    let known = legend.puzzle().or(hints.puzzle);
    if !context.wants_answers && hints.puzzle == Some(Puzzle::Stones) {
        legend.refuse_colours(&table)?;
    } else if hints.puzzle != Some(Puzzle::Queens) {
        legend.refuse_background(&table, !context.options.avoid.is_empty())?;
    }
    let table = gaps::part(without_padding(table, &legend)?, &legend, hints.layout, known)?;
    let puzzle = known.map_or_else(|| puzzle_of(&table, &legend), Ok)?;
    let name = match (puzzle, legend.colours()) {
        (Puzzle::Queens, _) => "queens".into(),
        (_, Some([first, second])) => format!("stones in two colours, `{first}` and `{second}`"),
        (_, None) => "stones".into(),
    };
    let deduced: String = legend.deduced.iter().map(|meaning| format!(", with {meaning}")).collect();
    context.note(format!("a drawing of {name}{deduced}"));
    if puzzle == Puzzle::Stones {
        let (context, shape) = (context.clone(), hints.shape.clone());
        let boards = table.parts(Break::Board);
        return Ok(Box::new(boards.map(move |board| stones(&context, &board, &legend, shape.clone()))));
    }
    let places = |row| legend.cells(row).map(|(_, place)| place);
    let flat = (table.len() == 1 || is_flat(&table, &legend)).then(|| views::squared(&table, 3, places)).flatten();
    Ok(of_queens(views::one_by_one(flat.unwrap_or(table), move |rest| {
        let n = legend.cells(rest.row(0)).count();
        Ok((queens(rest, n, &legend)?, rest.slice(n..rest.len())))
    })))
}

/// A row of nothing but padding is a blank line.
fn without_padding<'a>(table: Table<'a>, legend: &Legend<'a>) -> Result<Table<'a>> {
    if legend.total(Role::Padding) == 0 {
        return Ok(table);
    }
    let mut rows = Rows::new(table.source);
    for row in table.rows() {
        if legend.has_blanks() && row.filled().any(str::is_empty) {
            return Err(table.source.error_at(row.text, "a cell of this row is blank, and others are drawn empty"));
        }
        if legend.cells(row).next().is_some() { rows.push(row) } else { rows.part(row.before.max(Break::Blank)) }
    }
    Ok(rows.finish())
}

/// Hands each cell to `visit`, with its row and its column. `standard` is what has the right width.
fn for_each_cell<'a>(
    table: &Table<'a>,
    legend: &Legend<'a>,
    (standard, width): (&str, usize),
    mut visit: impl FnMut(usize, usize, Role),
) -> Result<()> {
    for (number, row) in table.rows().enumerate() {
        let cells = legend.cells(row).fold(0, |column, (role, _)| {
            if column < width {
                visit(number, column, role);
            }
            column + 1
        });
        if cells != width {
            return Err(table
                .source
                .error_at(row.text, format!("this row has {cells} cells, and {standard} has {width}")));
        }
    }
    Ok(())
}

/// The board of side `n` at the top of `rest`.
fn queens<'a>(rest: &Table<'a>, n: usize, legend: &Legend<'a>) -> Result<QueensProblem> {
    let (own, top) = (rest.slice(0..n), rest.row(0).text);
    let mut problem = QueensProblem::new(n).map_err(|cause| rest.source.error_at(top, cause.0))?;
    for_each_cell(&own, legend, ("the first", n), |row, column, role| {
        let square = Square { row: row as u32, column: column as u32 };
        match role {
            Role::Piece => problem.queens.push(square),
            Role::Barred => problem.blocked.push(square),
            _ => {}
        }
    })?;
    let breaks = own.parts(Break::Blank).count() - 1;
    let runs_on = rest.len() > n && rest.row(n).before == Break::None;
    if own.len() < n || runs_on || rest.len() > n && (1..n - 1).contains(&breaks) {
        let height =
            if own.len() < n { own.len() } else { rest.parts(Break::Blank).next().map_or(0, |block| block.len()) };
        let cause = format!("a queens board is square, and this one has {height} rows of {n} cells");
        return Err(rest.source.error_at(top, cause));
    }
    Ok(problem)
}

/// The shape that blank lines suggest.
fn layers(table: &Table, width: usize) -> Result<Shape> {
    let layers = || table.parts(Break::Blank);
    let height = layers().next().map_or(0, |first| first.len());
    if let Some(odd) = layers().find(|layer| layer.len() != height) {
        let advice = format!("if blank lines part boards, give {}", table.source.setting("layout", "boards"));
        let cause = format!("this layer has {} rows, and the first has {height}; {advice}", odd.len());
        return Err(table.source.error_at(odd.row(0).text, cause));
    }
    let shape = match (layers().count(), height) {
        (1, 1) => Shape::new([width]),
        (1, _) => Shape::new([height, width]),
        (count, 1) => {
            let advice = format!("start the file with `shape {count}x{width}` or `shape {count}x1x{width}`");
            let cause = format!("these may be layers of one row, or double-spaced rows; {advice}");
            return Err(table.source.error_at(table.row(1).text, cause));
        }
        (count, _) => Shape::new([count, height, width]),
    };
    shape.map_err(|cause| table.source.error(cause.0))
}

/// A spreadsheet cannot tell a margin from empty cells.
fn refuse_margins(table: &Table) -> Result<()> {
    let is_blank = |sign: Option<(char, &str)>| sign.is_some_and(|(sign, _)| sign == BLANK);
    let is_margin = table.rows().any(|row| row.filled().next().is_none())
        || table.rows().all(|row| is_blank(row.signs().next()))
        || table.rows().all(|row| is_blank(row.signs().last()));
    if is_margin {
        Err(table.source.error("a blank row or column may be a margin; write empty cells as `.`"))
    } else {
        Ok(())
    }
}

fn stones<'a>(context: &Context, table: &Table<'a>, legend: &Legend<'a>, stated: Option<Shape>) -> Result<Entry> {
    if stated.is_none() && legend.has_blanks() && legend.total(Role::Padding) == 0 {
        refuse_margins(table)?;
    }
    let first = legend.cells(table.row(0)).count();
    let (standard, width) = match &stated {
        Some(shape) => (format!("a row of {shape}"), shape.sides()[shape.dimensions() - 1]),
        None => ("the first".into(), first),
    };
    let colours = legend.colours().map_or(vec![None], |names| names.map(|name| Some(name.to_string())).to_vec());
    let blank = |colour| Drawn { colour, empty: FixedBitSet::new(), fixed: FixedBitSet::new() };
    let mut drawn: Vec<Drawn> = colours.into_iter().map(blank).collect();
    for_each_cell(table, legend, (&standard, width), |row, column, role| {
        for (drawn, own) in drawn.iter_mut().zip([Role::Piece, Role::Rival]).filter(|(_, own)| *own != role) {
            let cells = if role == Role::Barred && own == Role::Piece { &mut drawn.fixed } else { &mut drawn.empty };
            cells.grow_and_insert(row * width + column);
        }
    })?;
    let shape = stated.map_or_else(|| layers(table, width), Ok)?;
    if shape.volume() != table.len().checked_mul(width) {
        return Err(table.source.error(format!("{} rows of {width} do not make a box of {shape}", table.len())));
    }
    let k = context.k_by_title(table.row(0).text).unwrap_or(StonesProblem::DEFAULT_K);
    let problem = StonesProblem::new(shape, k).map_err(|cause| table.source.error(cause.0))?;
    Ok(Entry { document: Document::Stones(problem), drawn })
}
