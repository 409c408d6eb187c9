//! Lists of points, one a row. They are not read, and must not be taken for something else.
//!
//! ```text
//! [0, 2, 2]                                     0 2 2 0
//! [2, 0, 1]     may be four points, or a        2 0 1 0     is a board: it is no higher than wide
//! [0, 1, 0]     board in two colours            0 1 0 0
//! [1, 1, 2]
//! ```

use itertools::Itertools;
use linefree_run::Error;

use super::seen::{Seen, is_numeric, some_words};
use crate::text::Table;

/// Whether the rows of a grid of digits may be points. No two points are alike, and a set has more of them than axes.
pub(super) fn may_be(seen: &Seen, grid: &Table) -> bool {
    let axes = grid.row(0).filled().take(grid.len().max(3) + 1).count();
    let has_colours = some_words(grid).any(|word| word == "2");
    let is_long = match has_colours {
        // Nobody plays a game of two colours by other rules than k in a row.
        true => grid.len() > axes || !seen.context.options.avoid.is_empty(),
        false => grid.len() >= 2 * axes,
    };
    let rows = || grid.sample().rows().map(|row| row.filled().collect_vec());
    let is_stated = seen.hints.shape.is_some() || seen.hints.is_named;
    axes > 1 && is_long && !is_stated && is_numeric(grid) && rows().all_unique()
}

/// `otherwise` is the option that says what else the rows are, with its value.
pub(super) fn refusal(table: &Table, otherwise: Option<(&str, &str, &str)>) -> Error {
    let advice = otherwise
        .map(|(what, option, value)| format!(", or if it is {what}, give {}", table.source.setting(option, value)));
    let cause = format!(
        "this may be a list of points, and those are not read; draw the board with `O` and `.`{}",
        advice.unwrap_or_default()
    );
    table.source.error_at(table.row(0).text, cause)
}
