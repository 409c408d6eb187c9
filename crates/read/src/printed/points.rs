//! A board that is printed as a list of its stones, and perhaps of its given cells.
//!
//! ```text
//! The stones that stay, with coordinates counted from 0:
//! (0, 0, 3)  (0, 1, 7)  (2, 5, 1)
//! ```

use std::collections::HashSet;

use linefree_model::text::{EMPTY_LISTED, FIXED_LISTED, MAX_CELLS_OF_POINTS};
use linefree_model::{Cell, Shape};
use linefree_run::Result;

use super::page::{Headline, Page};
use super::stones::Marked;
use crate::quote;

/// The line above the stones has been taken.
pub(super) fn read<'a>(headline: &Headline<'a>, shape: &Shape, page: &mut Page<'a>) -> Result<Marked> {
    if shape.volume().is_none_or(|cells| cells > MAX_CELLS_OF_POINTS) {
        let cause = format!("an answer lists its stones on up to {MAX_CELLS_OF_POINTS} cells, and {shape} has more");
        return Err(page.error(headline.line, cause));
    }
    let stones = list(shape, page)?;
    let mut given = |heading: &str| match page.take_if(|line| line == heading) {
        Some(_) => list(shape, page),
        None => Ok(vec![]),
    };
    let (fixed, empty) = (given(FIXED_LISTED)?, given(EMPTY_LISTED)?);
    let mut named: HashSet<&Cell> = stones.iter().collect();
    if let Some(cell) = empty.iter().find(|cell| !named.insert(cell)) {
        return Err(page.error(headline.line, format!("the point {:?} is listed as a stone and as empty", cell.0)));
    }
    let gone = shape.cells().filter(|cell| !named.contains(cell)).collect();
    Ok(Marked { empty, fixed, gone })
}

fn list(shape: &Shape, page: &mut Page) -> Result<Vec<Cell>> {
    let (mut cells, mut seen) = (vec![], HashSet::new());
    while let Some(line) = page.take_if(|line| line.starts_with('(')) {
        for point in line.split_inclusive(')').map(|point| point.trim_start_matches([' ', '\t', ',', ';'])) {
            let Some(cell) = cell_in(point).filter(|cell| shape.contains(cell)) else {
                return Err(page.error(line, format!("{} is no point of {shape}, counted from 0", quote(point))));
            };
            if !seen.insert(shape.index(&cell)) {
                return Err(page.error(line, format!("{} is listed twice", quote(point))));
            }
            cells.push(cell);
        }
    }
    Ok(cells)
}

fn cell_in(point: &str) -> Option<Cell> {
    let coordinates = point.strip_prefix('(')?.strip_suffix(')')?.split(',');
    coordinates.map(|at| at.trim().parse().ok()).collect::<Option<_>>().map(Cell)
}
