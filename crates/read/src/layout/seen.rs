//! What every layout is shown of a table, and the answers that it may give.

use std::rc::Rc;

use linefree_model::Shape;

use super::{axes, views};
use crate::context::Context;
use crate::source::is_number;
use crate::text::{Row, Table};
use crate::{Layout, Puzzle};

/// So many cells are enough to tell a layout by, however long the rows are.
pub(super) const SAMPLE_CELLS: usize = 1 << 18;

/// What the options and the named values say of a table.
#[derive(Clone, Default)]
pub struct Hints {
    pub layout: Option<Layout>,
    pub puzzle: Option<Puzzle>,
    pub shape: Option<Shape>,
    pub side: Option<usize>,
    /// Whether the number of stars is given, so that no title has a say in it.
    pub states_stars: bool,
    /// Whether it is of a puzzle with stars or regions, and whether it is named as the answer.
    pub has_stars: bool,
    pub is_answer: bool,
    /// Whether the table has a name that says what it is, such as `queens` or `grid`.
    pub is_named: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fit {
    No,
    /// Only for want of any other.
    Poor,
    /// Like it, with a fault.
    Fair,
    Likely,
}

/// A table, with what every layout would ask of it.
pub(super) struct Seen<'a, 'b> {
    pub context: &'b Rc<Context<'a>>,
    pub hints: &'b Hints,
    /// The table with all that may be a size or a label, which to a list of points is data.
    pub whole: Table<'a>,
    pub table: Table<'a>,
    /// The table with its blank rows.
    pub drawn: Table<'a>,
    /// The table without what may be the labels of its axes.
    pub inner: Option<Table<'a>>,
    /// Whether it has only numbers and marks of open rows.
    pub is_numeric: bool,
}

impl<'a, 'b> Seen<'a, 'b> {
    pub(super) fn new(context: &'b Rc<Context<'a>>, table: &Table<'a>, hints: &'b Hints) -> Self {
        let (whole, drawn) = (views::without_blank_rows(table), views::without_sizes(table));
        let table = views::without_blank_rows(&drawn);
        let (table, drawn, inner) = match axes::strip(&table) {
            Some(axes) if axes.are_certain => (views::without_blank_rows(&axes.inner), axes.inner, None),
            axes => (table, drawn, axes.map(|axes| axes.inner)),
        };
        Self { context, hints, is_numeric: is_numeric(&table), whole, table, drawn, inner }
    }

    /// Whether a digit above 1 shows that this is no grid of bits.
    pub(super) fn counts(&self) -> bool {
        let has_digit = |text: &str| text.contains(|digit| ('2'..='9').contains(&digit));
        self.table.rows().any(|row| has_digit(row.text) && row.words().any(has_digit))
    }
}

pub(super) fn some_words<'a>(table: &Table<'a>) -> impl Iterator<Item = &'a str> + use<'a> {
    table.sample().rows().flat_map(Row::words).take(SAMPLE_CELLS)
}

pub(super) fn is_numeric(table: &Table) -> bool {
    let words = || some_words(table);
    words().all(|word| is_number(word) || is_gap(word))
        && words().any(|word| is_number(word) || matches!(word, "?" | "null" | "None"))
}

/// Whether a word marks a row with no queen.
pub(super) fn is_gap(word: &str) -> bool {
    matches!(word, "" | "." | "_" | "?" | "-" | "*" | "-1" | "null" | "None")
}
