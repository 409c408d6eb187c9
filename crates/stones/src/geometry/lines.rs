//! The lines of a box, and the runs of k cells along them.

use std::convert::Infallible;
use std::ops::Range;

use linefree_model::stones::Lattice;
use linefree_model::{Direction, Shape};

/// The positions from one edge of a box to another.
pub struct Line {
    first: usize,
    stride: usize,
    length: usize,
}

impl Line {
    pub fn through(shape: &Shape, cell: &[usize], direction: &Direction) -> Self {
        let (mut back, mut forth) = (usize::MAX, usize::MAX);
        for ((&at, &step), &side) in cell.iter().zip(direction.steps()).zip(shape.sides()).filter(|axis| *axis.0.1 != 0)
        {
            let (behind, ahead) = if step > 0 { (at, side - 1 - at) } else { (side - 1 - at, at) };
            (back, forth) = (back.min(behind), forth.min(ahead));
        }
        let stride = stride(shape, direction);
        Self { first: shape.index(cell) - back * stride, stride, length: back + 1 + forth }
    }

    pub fn positions(&self) -> impl Iterator<Item = usize> + use<> {
        let Self { first, stride, length } = *self;
        (0..length).map(move |along| first + along * stride)
    }
}

/// It is positive for every direction along which two cells fit.
fn stride(shape: &Shape, direction: &Direction) -> usize {
    let axes = direction.steps().iter().zip(shape.sides());
    axes.fold(0, |stride, (&step, &side)| stride * side as isize + isize::from(step)) as usize
}

/// For each axis, the coordinates from which k cells fit along the direction.
fn starts(shape: &Shape, direction: &Direction, k: usize) -> Vec<Range<usize>> {
    let span = |(step, &side): (&i8, &usize)| match step {
        0 => 0..side,
        1 => 0..side.saturating_sub(k - 1),
        _ => k - 1..side,
    };
    direction.steps().iter().zip(shape.sides()).map(span).collect()
}

/// Visits the cells of a box in reading order.
fn try_for_each_cell<E>(spans: &[Range<usize>], mut visit: impl FnMut(&[usize]) -> Result<(), E>) -> Result<(), E> {
    let mut cell: Vec<usize> = spans.iter().map(|span| span.start).collect();
    if spans.iter().any(|span| span.is_empty()) {
        return Ok(());
    }
    loop {
        visit(&cell)?;
        let Some(axis) = (0..cell.len()).rfind(|&axis| cell[axis] + 1 < spans[axis].end) else { return Ok(()) };
        cell[axis] += 1;
        (axis + 1..cell.len()).for_each(|later| cell[later] = spans[later].start);
    }
}

/// Visits every line of two cells or more.
pub fn for_each_line(shape: &Shape, direction: &Direction, mut visit: impl FnMut(&[u32])) {
    let Ok(()) = try_for_each_cell::<Infallible>(&starts(shape, direction, 2), |cell| {
        let line = Line::through(shape, cell, direction);
        if line.first == shape.index(cell) {
            visit(&line.positions().map(|position| position as u32).collect::<Vec<_>>());
        }
        Ok(())
    });
}

/// Visits every run of k cells. Where a lattice joins the faces, one that closes on itself comes once.
pub fn try_for_each_window<E>(
    shape: &Shape,
    lattice: Option<&Lattice>,
    direction: &Direction,
    k: usize,
    mut visit: impl FnMut(&[u32]) -> Result<(), E>,
) -> Result<(), E> {
    let (mut cells, stride) = (Vec::new(), stride(shape, direction));
    if let Some(lattice) = lattice {
        return lattice.try_for_each_cycle(direction.steps(), |cycle| {
            cells.clear();
            cells.extend(cycle.iter().chain(if cycle.len() > k { &cycle[..k - 1] } else { &[] }));
            cells.windows(k.min(cycle.len())).try_for_each(&mut visit)
        });
    }
    // A window is laid at the start of each row, and moved along.
    let (mut spans, last) = (starts(shape, direction, k), shape.dimensions() - 1);
    let row = spans[last].clone();
    spans[last].end = row.end.min(row.start + 1);
    try_for_each_cell(&spans, |start| {
        cells.clear();
        cells.extend(Line { first: shape.index(start), stride, length: k }.positions().map(|position| position as u32));
        for _ in row.clone() {
            visit(&cells)?;
            cells.iter_mut().for_each(|cell| *cell += 1);
        }
        Ok(())
    })
}
