//! Lists of points, one a row, in any dimension.
//!
//! ```text
//! x,y     points, by     [0, 2, 2]     four points, or a board      0 2 2 0     a board: it is no
//! 0,3     the heading    [2, 0, 1]     in two colours: the user     2 0 1 0     higher than wide
//! 1,5     or by the 5    [0, 1, 0]     is asked                     0 1 0 0
//! 2,2                    [1, 1, 2]
//! ```

use std::rc::Rc;

use itertools::{Either, Itertools};
use linefree_model::Shape;
use linefree_run::{Error, Result};

use super::seen::{Fit, Hints, Seen, is_numeric, some_words};
use super::views::without_blank_rows;
use super::{doubt, in_words};
use crate::context::Context;
use crate::entry::{Entries, Entry};
use crate::point_set::PointSet;
use crate::source::is_number;
use crate::text::{Break, Row, Syntax, Table};
use crate::{Layout, Puzzle, is_digits, quote};

/// No point has more coordinates, so a wider grid is a board.
const MAX_AXES: usize = 16;
/// In the order of the axes.
const AXIS_NAMES: [&str; 9] = ["x", "y", "z", "w", "height", "layer", "row", "col", "column"];
/// The names of a first column that only numbers the points.
const INDEX_NAMES: [&str; 4] = ["", "id", "index", "point"];

/// A line such as `x,y`, `row col` or `id,x1,x2,x3` above the points.
struct Heading<'a> {
    line: Row<'a>,
    names: Vec<String>,
}

impl<'a> Heading<'a> {
    /// The heading of a table, and its rows of points. One with long names has passed for a title, and is no row.
    fn split(table: &Table<'a>) -> (Option<Self>, Table<'a>) {
        let first = table.row(0);
        if let Some(heading) = Self::of(first) {
            return (Some(heading), table.slice(1..table.len()));
        }
        let above = table.source.text()[..offset(first)].trim_end();
        let line = above.rsplit('\n').next().filter(|_| !first.is_listed());
        let is_as_wide = |heading: &Self| heading.names.len().abs_diff(first.filled().take(MAX_AXES).count()) <= 1;
        (line.and_then(|line| Self::of(first.line(line))).filter(is_as_wide), table.clone())
    }

    fn of(line: Row<'a>) -> Option<Self> {
        let line = Row { text: line.text.trim_end_matches([',', ';', '\t', ' ']), ..line };
        let names = line.fields().take(MAX_AXES + 2).map(str::to_lowercase).collect_vec();
        let axes = names.iter().filter(|name| is_axis(name)).count();
        let is_words = names.iter().all(|name| name.is_empty() || name.starts_with(char::is_alphabetic));
        let are_distinct = names.iter().filter(|name| !name.is_empty()).all_unique();
        (2 * axes > names.iter().filter(|name| !name.is_empty()).count() && is_words && are_distinct)
            .then_some(Self { line, names })
    }

    /// Where each axis stands among the numbers of a row, and how many numbers a row has.
    fn columns(&self, first: Option<Row>) -> Result<(Vec<usize>, usize)> {
        let names = self.names.iter().map(String::as_str).skip_while(|name| name.is_empty()).collect_vec();
        // pandas gives its index no name.
        let is_wider = first.is_some_and(|row| row.filled().count() == names.len() + 1);
        let names = if is_wider && self.names[0].is_empty() { [&[""], &names[..]].concat() } else { names };
        let start = usize::from(INDEX_NAMES.contains(&names[0]));
        if let Some(name) = names[start..].iter().find(|name| !is_axis(name)) {
            let cause =
                format!("{} names no axis, as `x`, `x1` and `row` do; rename that column, or drop it", quote(name));
            return Err(self.line.source.error_at(self.line.text, cause));
        }
        let mut columns = (start..names.len()).collect_vec();
        columns.sort_by_key(|&at| rank(names[at]));
        Ok((columns, names.len()))
    }
}

/// Where a row starts in its file.
fn offset(row: Row) -> usize {
    row.text.as_ptr().addr() - row.source.text().as_ptr().addr()
}

fn is_axis(name: &str) -> bool {
    rank(name).is_some()
}

/// What an axis is sorted by, if this names one: its place among the names, and the number of `x2` or `x_2`.
fn rank(name: &str) -> Option<(usize, usize)> {
    let numbered = || Some((0, name.strip_prefix('x')?.trim_start_matches('_').parse().ok()?));
    AXIS_NAMES.iter().position(|known| *known == name).map(|place| (place, 0)).or_else(numbered)
}

/// The first rows of a table as points, if they may be: all are numbers, and not too many.
fn sample<'a>(table: &Table<'a>) -> Option<Vec<Vec<&'a str>>> {
    let points = table.sample().rows().map(|row| row.cells().take(MAX_AXES + 1).collect_vec()).collect_vec();
    (is_numeric(table) && (2..=MAX_AXES).contains(&points.first()?.len())).then_some(points)
}

/// Whether the rows can only be points. `drawn` is how well they fit a drawing.
pub(super) fn are_certain(seen: &Seen, drawn: Fit) -> bool {
    let (heading, rows) = Heading::split(&seen.whole);
    let is_of_stones = seen.hints.puzzle == Some(Puzzle::Stones);
    // A row of a drawing or of regions may look like a heading too, but has no numbers below it.
    let heads_numbers =
        |heading: &Heading| some_words(&rows).any(is_number) || rows.is_empty() && heading.names.len() > 1;
    if let Some(heading) = heading.filter(heads_numbers) {
        // The squares of queens may have the heading `row,col`.
        let may_be_squares = heading.names.len() == 2 && rows.len() == seen.whole.len();
        return is_of_stones || seen.hints.puzzle.is_none() && !may_be_squares;
    }
    let rows = seen.whole.sample();
    let points = rows.rows().flat_map(pieces).take(Table::SAMPLE).map(|row| row.filled().take(MAX_AXES + 1));
    let points = points.map(Iterator::collect::<Vec<_>>).collect_vec();
    let (axes, numbers) = (points.first().map_or(0, Vec::len), || points.iter().flatten());
    let is_list = (2..=MAX_AXES).contains(&axes) && points.len() > axes && points[0].iter().all(|word| is_number(word));
    if !is_of_stones || !is_list {
        return false;
    }
    // A drawing has only 0, 1 and 2, but for a slip or the labels of its rows.
    let large = numbers().filter(|word| word.parse().is_ok_and(|number: f64| number > 2.0)).count();
    if 8 * large > numbers().count() {
        return drawn < Fit::Likely;
    }
    // Nobody plays a game of two colours on so tall a board, by other rules than k in a row.
    let has_other_rule = !seen.context.options.avoid.is_empty();
    has_other_rule && numbers().contains(&"2") && points.len() >= 2 * axes && may_be(seen, &rows)
}

/// Whether the rows of a grid of digits may be points. No two points are alike, and a set has more of them than axes.
pub(super) fn may_be(seen: &Seen, grid: &Table) -> bool {
    let grid = without_blank_rows(grid);
    let Some(points) = sample(&grid).filter(|_| seen.hints.shape.is_none() && !seen.hints.is_named) else {
        return false;
    };
    let axes = points[0].len();
    let is_long = match points.iter().flatten().contains(&"2") {
        true => grid.len() > axes || !seen.context.options.avoid.is_empty(),
        // Bits with nothing between them are how boards are typed.
        false => grid.len() >= 2 * axes && grid.row(0).lone_word().is_none(),
    };
    is_long && points.iter().all_unique()
}

/// `otherwise` is the layout that the rows may have instead.
pub(super) fn refusal(table: &Table, otherwise: Option<Layout>) -> Error {
    otherwise.map(|other| doubt(table, Layout::Points, other)).unwrap_or_else(|| {
        let advice =
            format!("if they are {}, give {}", in_words(Layout::Points), table.source.setting("layout", "points"));
        table.source.error_at(table.row(0).text, format!("these numbers are in no known form of stones; {advice}"))
    })
}

/// The points of a row, each as a row: it is one, or has several as `0,1 1,3`.
fn pieces(row: Row<'_>) -> impl Iterator<Item = Row<'_>> {
    let words = row.text.split_whitespace();
    match !row.is_listed() && words.clone().all(|word| word.trim_matches(',').contains(',')) {
        true => Either::Left(words.map(move |word| row.line(word))),
        false => Either::Right(std::iter::once(row)),
    }
}

/// Refuses what may make these rows other than one set, which the user has not said that they are.
fn refuse_doubts(rows: &Table, has_heading: bool) -> Result<()> {
    let (source, advice) = (rows.source, rows.source.setting("layout", "points"));
    // Under a heading, only words part the rows.
    let are_parted = |(above, below): &(Table, Table)| {
        let between = offset(above.row(above.len() - 1))..offset(below.row(0));
        !has_heading || source.text()[between].contains(char::is_alphabetic)
    };
    if let Some((_, second)) = rows.blocks().tuple_windows().find(are_parted) {
        let cause = format!("another set may start here; head it `Board 2`, or give {advice} if these are one set");
        return Err(source.error_at(second.row(0).text, cause));
    }
    let greatest = |row: Row| row.filled().filter_map(|word| word.parse::<usize>().ok()).max();
    if let Some(first) = rows.rows().next().filter(|first| !first.is_listed() && !has_heading && rows.len() > 2)
        && first.filled().any(|word| word.parse() == Ok(rows.len() - 1))
        && rows.rows().skip(1).all(|row| greatest(row) < Some(rows.len() - 1))
    {
        let cause = format!("this line may count the points below it; drop it, or give {advice} if it is a point");
        return Err(source.error_at(first.text, cause));
    }
    Ok(())
}

fn set<'a>(context: &Context<'a>, table: &Table<'a>, hints: &Hints, base: u32) -> Result<Entry> {
    let (source, (heading, rows)) = (context.source, Heading::split(table));
    if context.options.layout.is_none() {
        refuse_doubts(&rows, heading.is_some())?;
    }
    let points = || rows.rows().flat_map(pieces);
    // As in `0212`, where each digit is a coordinate.
    let is_packed = heading.is_none()
        && points().all(|row| row.lone_word().is_some_and(is_digits))
        && points().map(|row| row.cells().count()).all_equal();
    let words = |row: Row<'a>| if is_packed { Either::Left(row.cells()) } else { Either::Right(row.filled()) };
    let (columns, width) = match &heading {
        Some(heading) => heading.columns(points().next())?,
        None => {
            let width = points().next().map_or(0, |first| words(first).count());
            ((0..width).collect(), width)
        }
    };
    if !(1..=Shape::MAX_DIMENSIONS).contains(&columns.len()) {
        let cause = format!("a point has 1 to {} coordinates, not {}", Shape::MAX_DIMENSIONS, columns.len());
        return Err(source.error_at(table.row(0).text, cause));
    }
    let coordinate = |word: &str| {
        let number = source.integer(word)?;
        let cause = || format!("coordinates count from {base}, so none is {number}");
        usize::try_from(number.saturating_sub(base.into())).map_err(|_| source.error_at(word, cause()))
    };
    let mut set = PointSet::new(table.row(0).text, columns.len());
    for row in points() {
        let words = words(row).take(width + 1).collect_vec();
        if words.len() != width {
            let cause = format!("expected a point of {width} numbers, found {}", quote(row.text.trim()));
            return Err(source.error_at(row.text, cause));
        }
        set.add(context, columns.iter().map(|&at| coordinate(words[at])).collect::<Result<_>>()?, row.text)?;
    }
    set.into_entry(context, hints.shape.clone(), hints.side)
}

pub(super) fn read<'a>(context: &Rc<Context<'a>>, table: &Table<'a>, hints: &Hints) -> Result<Entries<'a>> {
    let base = context.base().unwrap_or(0);
    context.note(format!("{}, counted from {base}", in_words(Layout::Points)));
    // In a list of sets, each has its own brackets.
    let gap = if table.row(0).syntax == Syntax::Inner { Break::Blank } else { Break::Board };
    let (context, hints) = (context.clone(), hints.clone());
    Ok(Box::new(table.parts(gap).map(move |table| set(&context, &table, &hints, base))))
}
