//! The lines that only their neighbours can explain.
//!
//! `bbacc` is a row among other rows of labels, and a title above a drawing. `- - - -` is a row of
//! a grid that draws empty cells so, and a rule in a frame.

use std::cell::LazyCell;

use itertools::Itertools;
use linefree_run::Result;
use rustc_hash::FxHashSet;

use super::lines::{break_under, is_hashes};
use super::{Break, Field, Notation, Row, Rows, Syntax, Table};
use crate::context::Context;
use crate::keys::Key;
use crate::quote;
use crate::signs::{MARKS, is_foreign};

/// The fewest rows of labels that are taken for a puzzle.
const LEAST_LABELLED: usize = 3;

/// Keeps the rows, and turns titles and rules into breaks. Only in the first record may strokes be all of a board.
pub fn settle<'a>(table: Table<'a>, fields: &[Field], is_first: bool, context: &Context<'a>) -> Result<Table<'a>> {
    let is_program = fields.iter().any(|field| field.notation != Notation::Label && field.key != Key::Shape);
    // `#` starts a cell in a grid and a comment in a program, which has no grid beside its lists.
    let has_lists = fields.iter().any(|field| field.is_list()) || table.rows().any(Row::is_listed);
    let is_note = |row: Row| !row.is_listed() && row.text.trim_start().starts_with('#');
    let drops_notes =
        has_lists && table.rows().any(is_note) && table.rows().all(|row| row.syntax != Syntax::Line || is_note(row));
    if !drops_notes && table.rows().all(|row| !matches!(row.syntax, Syntax::Prose | Syntax::Frame)) {
        return Ok(table);
    }
    let grid = Grid::of(&table, is_first && !has_lists);
    let everywhere = LazyCell::new(|| Labels::of(&table));
    let (mut rows, mut title, mut rules) = (Rows::new(table.source), None, 0);
    for block in table.blocks() {
        let labels = Labels::of(&block);
        for row in block.rows() {
            rows.part(row.before);
            let is_row = match row.syntax {
                Syntax::Prose => match &labels {
                    Some(labels) => labels.has_row(row),
                    // A blank line may cut a few rows off their puzzle.
                    None => everywhere.as_ref().is_some_and(|labels| {
                        labels.has_row(row)
                            && row.cells().count() == labels.width
                            && (block.len() > 1 || row.lone_word().is_none())
                    }),
                },
                _ if drops_notes && is_note(row) => false,
                Syntax::Frame => grid.has_row(row, title == Some(row.text.trim().chars().count())),
                _ => true,
            };
            rules = if row.syntax == Syntax::Frame && !is_row { rules + 1 } else { 0 };
            // A rule of the title's length underlines it.
            title = (row.syntax == Syntax::Prose && !is_row).then(|| row.text.trim().chars().count());
            if is_row {
                rows.add(row.text, if row.is_listed() { row.syntax } else { Syntax::Line });
            } else if title.is_some() {
                if is_program && row.text.contains([';', '[', '{', '=', '<', '>']) {
                    let cause = format!("{} is no value with a name, and may be a constraint", quote(row.text.trim()));
                    return Err(table.source.error_at(row.text, cause));
                }
                context.heed(row.text);
                rows.part(break_under(row.text).unwrap_or(Break::Blank));
            } else if rules > 1 || rules == 1 && !grid.is_ruled && !row.text.contains(['+', '|', '┼']) {
                rows.part(Break::Blank);
            }
        }
    }
    Ok(rows.finish())
}

/// What the rows that are certain look like.
struct Grid {
    /// The signs of a row, and its cells, which may be labels of several signs.
    width: usize,
    cells: usize,
    delimiter: Option<char>,
    signs: FxHashSet<char>,
    /// Whether the strokes are themselves the board, an empty or a full one, since there is nothing else.
    is_all_strokes: bool,
    /// Whether rules are a frame round the rows, and not marks between boards.
    is_ruled: bool,
}

impl Grid {
    fn of(table: &Table, may_be_strokes: bool) -> Self {
        let certain = || table.rows().filter(|row| row.syntax == Syntax::Line);
        let frames = table.rows().filter(|row| row.syntax == Syntax::Frame).count();
        let sample = || certain().take(if frames > 0 { Table::SAMPLE } else { 0 });
        let middle = sample().nth(sample().count() / 2);
        let delimiter = middle.and_then(Row::delimiter);
        let is_stroke = |row: Row| row.syntax == Syntax::Prose || row.text.chars().all(|sign| "-_*| \t".contains(sign));
        Self {
            width: middle.map_or(0, |row| row.signs().count()),
            cells: middle.map_or(0, |row| row.cells().count()),
            delimiter,
            is_all_strokes: may_be_strokes && middle.is_none() && table.rows().all(is_stroke),
            signs: sample().flat_map(Row::signs).map(|(sign, _)| sign).collect(),
            is_ruled: delimiter == Some('|') || 2 * frames + 1 >= table.len(),
        }
    }

    fn has_row(&self, row: Row, is_underline: bool) -> bool {
        let (text, width) = (row.text.trim(), row.signs().count());
        let is_alike = row.delimiter() == self.delimiter;
        if self.width == 0 {
            return text.starts_with('#') || self.is_all_strokes && !is_underline;
        } else if text.is_empty() {
            return is_alike;
        } else if text.starts_with('#') {
            return if is_hashes(text) { width.abs_diff(self.width) <= 1 } else { row.cells().count() == self.cells };
        }
        let is_used = row.signs().all(|(sign, _)| self.signs.contains(&sign));
        let is_empty = row.signs().all(|(sign, _)| "-_ ".contains(sign))
            || row.signs().all(|(sign, _)| sign == '+')
            || row.signs().all(|(sign, _)| sign == '*');
        let is_spacer = is_underline || self.signs.contains(&'Q') && self.signs.contains(&'.');
        let is_stroke = self.delimiter.is_some() && row.words().any(|word| word.len() > 1 && word.is_ascii());
        is_alike
            && !is_stroke
            && (is_used && width.abs_diff(self.width) <= 1 || is_empty && width == self.width && !is_spacer)
    }
}

/// A block in which there are rows of labels.
struct Labels<'a> {
    width: usize,
    /// The rows that look like the others, but are a word above or below them.
    titles: Vec<&'a str>,
}

impl<'a> Labels<'a> {
    fn of(block: &Table<'a>) -> Option<Self> {
        block.rows().find(|row| row.syntax == Syntax::Prose)?;
        let labelled = || block.rows().filter(|row| is_labelled(*row));
        let count = Some(labelled().count()).filter(|&count| count >= LEAST_LABELLED)?;
        let mut labels = Self { width: labelled().nth(count / 2)?.cells().count(), titles: vec![] };
        let rows = || block.rows().filter(|row| row.syntax == Syntax::Line || labels.has_row(*row));
        let is_title = |row: &Row| {
            let others = rows().filter(|other| other.text.as_ptr() != row.text.as_ptr());
            let known: FxHashSet<&str> = others.take(labels.width + 1).flat_map(unmarked).collect();
            let strange = unmarked(*row).unique().filter(|label| !known.contains(label)).count();
            let has_vowel = row.text.contains(|letter: char| "aeiouy".contains(letter.to_ascii_lowercase()));
            row.syntax == Syntax::Prose && has_vowel && strange > 1 && 2 * strange >= row.cells().unique().count()
        };
        let ends = rows().take(1).chain(rows().next_back());
        let excess = if rows().count() > labels.width { rows().count() % labels.width } else { 2 };
        let is_odd = |row: &Row| row.cells().count() != labels.width || rows().count() > labels.width;
        let titles = ends.filter(|row| is_odd(row) && is_title(row)).take(excess).map(|row| row.text).collect();
        labels.titles = titles;
        Some(labels)
    }

    fn has_row(&self, row: Row) -> bool {
        let is_title = self.titles.iter().any(|title| title.as_ptr() == row.text.as_ptr());
        row.syntax == Syntax::Prose
            && !is_title
            && (is_labelled(row) || row.cells().count() == self.width && self.is_table(row))
    }

    /// A line of as many words as a row has labels is a row only in a spreadsheet, or if no word is a number.
    fn is_table(&self, row: Row) -> bool {
        row.delimiter().is_some() || row.cells().all(|word| word.chars().all(char::is_alphabetic))
    }
}

/// The labels of a row, without the signs that a solved board has after them.
fn unmarked(row: Row<'_>) -> impl Iterator<Item = &str> {
    row.cells().map(|cell| cell.trim_end_matches(MARKS))
}

/// Whether a line could be a row of a region puzzle in letters.
fn is_labelled(row: Row) -> bool {
    let is_lettered = !row.is_listed() && row.text.contains(is_foreign);
    is_lettered
        && match row.lone_word() {
            Some(word) => word.chars().all(|label| label.is_alphanumeric() || "@#".contains(label)),
            None => {
                let repeats = unmarked(row).tuple_windows().any(|(left, right)| left == right);
                let is_sheet = row.delimiter().is_some() && row.cells().nth(3).is_some();
                repeats || is_sheet || row.cells().all(|cell| cell.chars().count() == 1)
            }
        }
}
