//! The numbers or letters along the edges of a board.

use crate::text::{Break, Row, Rows, Table};

pub struct Axes<'a> {
    pub inner: Table<'a>,
    /// Whether they cannot be cells: they are on two edges, or have a colon or the like after them.
    pub are_certain: bool,
}

/// The place in its sequence of a label such as `3`, `c` or `col3`.
fn number(label: &str) -> Option<i64> {
    match label.to_ascii_lowercase().as_bytes() {
        &[letter @ b'a'..=b'z'] => Some(i64::from(letter - b'a') + 1),
        _ => label.trim_start_matches(char::is_alphabetic).parse::<u32>().ok().map(i64::from),
    }
}

/// How many labels there are, if they count up from the start or down to it.
fn sequence<'a>(labels: impl Iterator<Item = Option<&'a str>>, may_fall: bool) -> Option<usize> {
    let (mut ends, mut step, mut count) = (None, None, 0);
    for label in labels {
        let (label, next) = (label?, number(label?)?);
        let (first, last) = ends.unwrap_or((next, next));
        // A go board has no column I.
        let rise = next - last - i64::from(label.eq_ignore_ascii_case("j") && last == 8);
        if count > 0 && (rise != *step.get_or_insert(rise) || rise != 1 && !(may_fall && rise == -1)) {
            return None;
        }
        (ends, count) = (Some((first, next)), count + 1);
    }
    ends.filter(|&(first, last)| first.min(last) <= 1).map(|_| count)
}

/// How many columns a row labels, if it does.
fn heading(row: Row) -> Option<usize> {
    let labels = || row.cells().filter(|label| label.contains(char::is_alphanumeric)).map(Some);
    sequence(labels(), false).filter(|&count| count > 1 && !row.is_listed())
}

/// A row's label, whether a mark follows it, and the row after that.
fn split_label(row: Row<'_>) -> Option<(&str, bool, Row<'_>)> {
    let text = row.text.trim_start_matches([' ', '|', '"']);
    let (label, rest) = text.split_at(text.find(|letter: char| !letter.is_ascii_alphanumeric())?);
    let rest = rest.trim_start_matches('"');
    let is_dotted = rest.starts_with(". ") && !rest.contains("..");
    let marked = rest.strip_prefix([':', ')']).or(is_dotted.then(|| &rest[1..]));
    let cells = marked.or(rest.starts_with([' ', ',', ';', '\t', '|']).then_some(rest))?.trim_start_matches(' ');
    let is_framed = cells.len() > 1 && cells.trim_end_matches(char::is_alphanumeric).trim_end().ends_with('|');
    let cells = cells.strip_prefix(|mark| ",;\t".contains(mark) || mark == '|' && !is_framed).unwrap_or(cells);
    // The label may stand at the right too, where it cannot be a cell.
    let is_apart = |cells: &&str| cells.ends_with([' ', ',', ';', '\t', '|']) && !cells.contains(char::is_numeric);
    let unlabelled = cells.trim_end().strip_suffix(label).filter(is_apart).filter(|_| label.contains(char::is_numeric));
    let text = unlabelled.map_or(cells, |cells| cells.strip_suffix([',', ';', '\t']).unwrap_or(cells));
    (!row.is_listed()).then_some((label, marked.is_some(), Row { text, ..row }))
}

/// The row without a label at its right end.
fn split_last(row: Row<'_>) -> Option<(&str, Row<'_>)> {
    let (cells, label) = row.text.trim_end().rsplit_once([' ', '\t', ',', ';'])?;
    Some((label, Row { text: cells, ..row })).filter(|_| !row.is_listed())
}

/// The table without its labels, if every block has some.
pub fn strip<'a>(table: &Table<'a>) -> Option<Axes<'a>> {
    let (mut rows, mut are_certain) = (Rows::new(table.source), true);
    let mut columns = None;
    for block in table.parts(Break::Blank) {
        rows.part(block.row(0).before);
        // A rule may have parted the labels from the board.
        if block.len() == 1 && table.len() > 2 && heading(block.row(0)).is_some() {
            columns = heading(block.row(0));
            continue;
        }
        let mut cuts = [(1, 1), (1, 0), (0, 1), (0, 0)].into_iter().filter(|(top, bottom)| block.len() > top + bottom);
        let (body, side, is_certain) = cuts.find_map(|(top, bottom)| {
            let edges = block.rows().take(top).chain(block.rows().rev().take(bottom));
            let widths: Vec<usize> = edges.map(heading).chain(columns.map(Some)).collect::<Option<_>>()?;
            let body = block.slice(top..block.len() - bottom);
            let side = Side::of(&body);
            let first = side.strip(body.row(0));
            let fits = |&width: &usize| first.cells().count() == width || first.words().count() == width;
            let is_certain = side == Side::Marked || side != Side::None && !widths.is_empty();
            (widths.iter().all(fits) && (side != Side::None || !widths.is_empty())).then_some((body, side, is_certain))
        })?;
        are_certain &= is_certain;
        body.rows().for_each(|row| rows.push(side.strip(row)));
    }
    Some(Axes { inner: rows.finish(), are_certain }).filter(|axes| !axes.inner.is_empty())
}

#[derive(Clone, Copy, PartialEq)]
enum Side {
    None,
    Left,
    /// At the left, with a mark after each.
    Marked,
    Right,
}

impl Side {
    fn of(body: &Table) -> Self {
        let left = sequence(body.rows().map(|row| Some(split_label(row)?.0)), true);
        if left.is_some() && body.rows().all(|row| split_label(row).is_some_and(|label| label.1)) {
            Self::Marked
        } else if left > Some(1) {
            Self::Left
        } else if sequence(body.rows().map(|row| Some(split_last(row)?.0)), true) > Some(1) {
            Self::Right
        } else {
            Self::None
        }
    }

    fn strip(self, row: Row<'_>) -> Row<'_> {
        match self {
            Self::None => row,
            Self::Left | Self::Marked => split_label(row).map_or(row, |label| label.2),
            Self::Right => split_last(row).map_or(row, |label| label.1),
        }
    }
}
