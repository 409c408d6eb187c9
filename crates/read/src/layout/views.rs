//! Other ways to cut a table into rows: a board written on one line, numbers above a board, and many boards.

use itertools::Either;
use linefree_run::Result;

use crate::source::is_digits;
use crate::text::{Break, Row, Rows, Syntax, Table};

/// Each row as a board, whose rows are its fields: `.Q../...Q/Q.../..Q.`, or `[".Q..", "...Q", "Q...", "..Q."]`.
pub fn folded<'a>(table: &Table<'a>) -> Option<Table<'a>> {
    let mut rows = Rows::new(table.source);
    for row in table.rows() {
        let top = rows.len();
        let mark = ["\\n", "/"].into_iter().find(|mark| !row.is_listed() && row.text.contains(mark));
        let fields = match mark {
            Some(mark) => Either::Left(row.text.trim().trim_matches(['"', '\'']).split(mark)),
            None => Either::Right(row.fields()),
        };
        let lines = fields.filter(|field| !field.is_empty()).map(|field| row.line(field));
        let is_board = if row.is_listed() {
            row.text.contains(['"', '\'', '“', '‘']) && lines.clone().any(|line| line.cells().nth(1).is_some())
        } else {
            // As many rows as fields may be boards side by side.
            let n = lines.clone().count();
            mark.is_some()
                || n >= 3 && !table.len().is_multiple_of(n) && lines.clone().all(|line| line.cells().count() == n)
        };
        if !is_board {
            return None;
        }
        lines.for_each(|line| rows.push(line));
        rows.enclose(top, if row.syntax == Syntax::Inner { Break::Blank } else { Break::Board });
    }
    Some(rows.finish())
}

/// Each row as a square board, if it has the cells for one with a side of at least `least`.
pub fn squared<'a, Cells>(table: &Table<'a>, least: usize, cells: impl Fn(Row<'a>) -> Cells) -> Option<Table<'a>>
where
    Cells: Iterator<Item = &'a str>,
{
    let mut rows = Rows::new(table.source);
    for row in table.rows() {
        let count = cells(row).count();
        let n = count.isqrt();
        if n < least || n * n != count || cells(row).any(str::is_empty) {
            return None;
        }
        row.cut(cells(row), n, &mut rows);
    }
    Some(rows.finish())
}

/// The table with a break for each of a spreadsheet's blank rows. Only a drawing can have a use for those.
pub fn without_blank_rows<'a>(table: &Table<'a>) -> Table<'a> {
    let is_blank = |row: Row| row.text.bytes().all(|byte| b",;\t \"`".contains(&byte));
    if !table.rows().any(is_blank) || table.rows().all(is_blank) {
        return table.clone();
    }
    let mut rows = Rows::new(table.source);
    table.rows().for_each(|row| if is_blank(row) { rows.part(row.before.max(Break::Blank)) } else { rows.push(row) });
    rows.finish()
}

/// The table without the lines such as `8`, `6 7` or `6x7` that stand above a board of that size.
pub fn without_sizes<'a>(table: &Table<'a>) -> Table<'a> {
    let is_entry = |row: Row| row.lone_word().is_some_and(|word| word.parse().is_ok_and(|n: usize| n <= table.len()));
    let is_size = |at: usize| {
        let row = table.row(at);
        let sides = row.text.trim().trim_end_matches([',', ';']).split([' ', '\t', ',', ';', 'x', 'X', '×']);
        let sides: Option<Vec<usize>> =
            sides.filter(|side| !side.is_empty()).take(3).map(|side| side.parse().ok()).collect();
        let has_width = |row: Row, width| width > 2 && (row.cells().count() == width || row.words().count() == width);
        let below = |count: usize| table.slice(at + 1..(at + 1).saturating_add(count));
        match sides.as_deref() {
            Some(&[n]) => !has_width(row, n) && below(1).rows().any(|next| has_width(next, n)),
            Some(&[height, width]) if !has_width(row, width) && below(1).rows().any(|next| has_width(next, width)) => {
                below(height.saturating_add(1)).rows().take_while(|row| has_width(*row, width)).count() == height
            }
            _ => false,
        }
    };
    let may_be_size = |at: usize| table.row(at).text.len() <= 24 && !table.row(at).is_listed() && is_size(at);
    if table.rows().all(is_entry) || !may_be_size(0) {
        return table.clone();
    }
    let mut rows = Rows::new(table.source);
    (0..table.len()).for_each(|at| if may_be_size(at) { rows.part(Break::Board) } else { rows.push(table.row(at)) });
    rows.finish()
}

/// The stars that numbers above a square board give, and the table from that board on.
///
/// It takes `9 9 2`, and `9` above `2`. It takes a lone `2` only if the board `is_only`, since it may as well number one of many.
pub fn split_heading<'a>(table: &Table<'a>, is_only: bool) -> (Option<usize>, Table<'a>) {
    let is_heading = |row: &Row| row.text.len() <= 12 && !row.is_listed() && row.filled().all(is_digits);
    let split = |lines: usize| {
        let (heading, rest) = (table.slice(0..lines), table.slice(lines..table.len()));
        let numbers = heading.rows().map(|row| is_heading(&row).then(|| row.filled())).collect::<Option<Vec<_>>>()?;
        let numbers: Vec<usize> = numbers.into_iter().flatten().map(|word| word.parse().ok()).collect::<Option<_>>()?;
        let (n, (&stars, sides)) = (rest.rows().next()?.cells().count(), numbers.split_last()?);
        let has_side = match sides {
            [] => is_only && rest.len() == n,
            _ => sides.len() <= 2 && sides.iter().all(|&side| side == n),
        };
        (has_side && (1..=n / 4).contains(&stars)).then_some((Some(stars), rest))
    };
    split(1).or_else(|| split(2)).unwrap_or((None, table.clone()))
}

/// Boards one below another. `read` gives the one at the top of a table, and the rows below it.
/// After a bad one, the next is sought below the next gap.
pub fn one_by_one<'a, T>(
    mut rest: Table<'a>,
    read: impl Fn(&Table<'a>) -> Result<(T, Table<'a>)> + 'a,
) -> impl Iterator<Item = Result<T>> + 'a {
    let gap = rest.gap_of_blocks();
    std::iter::from_fn(move || match read(Some(&rest).filter(|rest| !rest.is_empty())?) {
        Ok((board, below)) => {
            rest = below;
            Some(Ok(board))
        }
        Err(error) => {
            rest = rest.slice(rest.parts(gap).next()?.len()..rest.len());
            Some(Err(error))
        }
    })
}
