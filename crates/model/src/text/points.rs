//! A board as a list of its stones, where a grid would be long and nearly empty.
//!
//! ```text
//! The stones that stay, with coordinates counted from 0:
//! (0, 0, 3)  (0, 1, 7)  (2, 5, 1)
//! ```

use itertools::Itertools;

use super::grid::is_drawn;
use crate::stones::StonesAnswer;
use crate::{Cell, Shape};

/// The line above the stones.
pub const STONES_LISTED: &str = "The stones that stay, with coordinates counted from 0:";
/// The line above those that were given as fixed, if any were.
pub const FIXED_LISTED: &str = "Those of them that must stay:";
/// The line above the cells that were given as empty, if any were.
pub const EMPTY_LISTED: &str = "The cells that were empty from the start:";
/// The most cells of such a board. Whoever reads it back has to list all the others as removed.
pub const MAX_CELLS_OF_POINTS: usize = 1 << 22;

/// Layers with more rows than this in all fill several screens.
const MAX_ROWS: usize = 64;
const LINE_WIDTH: usize = 100;

/// The lists, if they show this board better than a grid does and have at most so many points.
pub(super) fn listed(answer: &StonesAnswer, most_points: usize) -> Option<String> {
    let (problem, shape) = (&answer.problem, &answer.problem.shape);
    let cells = shape.volume().filter(|&cells| cells <= MAX_CELLS_OF_POINTS)?;
    let has_many_rows = shape.dimensions() > 2 && cells / shape.sides()[shape.dimensions() - 1] > MAX_ROWS;
    if !answer.focus().is_kept() || is_drawn(shape) && !has_many_rows {
        return None;
    }
    let stones = answer.points().ok()?.take(most_points + 1).collect_vec();
    if stones.len() + problem.empty.len() > most_points {
        return None;
    }
    let givens = [(FIXED_LISTED, &problem.fixed), (EMPTY_LISTED, &problem.empty)];
    let lists = [(STONES_LISTED, &stones)].into_iter().chain(givens.into_iter().filter(|(_, cells)| !cells.is_empty()));
    Some(lists.map(|(heading, cells)| format!("{heading}{}", lines(cells, shape))).join("\n\n"))
}

/// Points of equal width, so that they stand in columns. Each line comes with the break before it.
fn lines(cells: &[Cell], shape: &Shape) -> String {
    let width = shape.sides().iter().map(|side| (side - 1).to_string().len() + 2).sum::<usize>() + 2;
    let point = |cell: &Cell| format!("{:width$}", format!("({})", cell.iter().join(", ")));
    let line = |cells: &[Cell]| format!("\n{}", cells.iter().map(point).join("").trim_end());
    cells.chunks((LINE_WIDTH / width).max(1)).map(line).collect()
}
