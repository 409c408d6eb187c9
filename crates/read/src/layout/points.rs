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

use super::in_words;
use super::seen::{Seen, is_numeric};
use super::views::without_blank_rows;
use crate::Layout;
use crate::text::Table;

/// No point has more coordinates, so a wider grid is a board.
const MAX_AXES: usize = 16;

/// Whether the rows of a grid of digits may be points. No two points are alike, and a set has more of them than axes.
pub(super) fn may_be(seen: &Seen, grid: &Table) -> bool {
    if seen.hints.shape.is_some() || seen.hints.is_named || !is_numeric(grid) {
        return false;
    }
    let grid = without_blank_rows(grid);
    let axes = grid.row(0).cells().take(MAX_AXES + 1).count();
    if !(2..=MAX_AXES).contains(&axes) {
        return false;
    }
    let points = grid.sample().rows().map(|row| row.cells().take(MAX_AXES).collect_vec()).collect_vec();
    let is_long = match points.iter().flatten().contains(&&"2") {
        // Nobody plays a game of two colours by other rules than k in a row.
        true => grid.len() > axes || !seen.context.options.avoid.is_empty(),
        // Bits with nothing between them are how boards are typed.
        false => grid.len() >= 2 * axes && grid.row(0).lone_word().is_none(),
    };
    is_long && points.iter().all_unique()
}

/// `otherwise` is the layout that the rows may have instead.
pub(super) fn refusal(table: &Table, otherwise: Option<Layout>) -> Error {
    let advice =
        |layout| format!(", or if it is {}, give {}", in_words(layout), table.source.setting("layout", layout));
    let cause = "this may be a list of points, and those are not read; draw the board with `O` and `.`";
    table.source.error_at(table.row(0).text, cause.to_owned() + &otherwise.map(advice).unwrap_or_default())
}
