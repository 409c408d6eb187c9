//! The lines of a box, and the runs of k cells along them.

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

/// Visits, in reading order, each cell from which k cells fit along the direction.
fn for_each_start(shape: &Shape, direction: &Direction, k: usize, mut visit: impl FnMut(&[usize])) {
    let axes = direction.steps().iter().zip(shape.sides());
    let spans = axes.map(|(step, &side)| match step {
        0 => 0..side,
        1 => 0..side.saturating_sub(k - 1),
        _ => k - 1..side,
    });
    let spans: Vec<_> = spans.collect();
    let mut cell: Vec<usize> = spans.iter().map(|span| span.start).collect();
    if spans.iter().any(|span| span.is_empty()) {
        return;
    }
    loop {
        visit(&cell);
        let Some(axis) = (0..cell.len()).rfind(|&axis| cell[axis] + 1 < spans[axis].end) else { return };
        cell[axis] += 1;
        (axis + 1..cell.len()).for_each(|later| cell[later] = spans[later].start);
    }
}

/// Visits every line of two cells or more.
pub fn for_each_line(shape: &Shape, direction: &Direction, mut visit: impl FnMut(&[u32])) {
    for_each_start(shape, direction, 2, |cell| {
        let line = Line::through(shape, cell, direction);
        if line.first == shape.index(cell) {
            visit(&line.positions().map(|position| position as u32).collect::<Vec<_>>());
        }
    });
}

/// Visits every run of k cells. Where a lattice joins the faces, one that closes on itself comes once.
pub fn for_each_window(
    shape: &Shape,
    lattice: Option<&Lattice>,
    direction: &Direction,
    k: usize,
    mut visit: impl FnMut(&[u32]),
) {
    let (mut cells, stride) = (Vec::new(), stride(shape, direction));
    match lattice {
        Some(lattice) => lattice.for_each_cycle(direction.steps(), |cycle| {
            cells.clear();
            cells.extend(cycle.iter().chain(if cycle.len() > k { &cycle[..k - 1] } else { &[] }));
            cells.windows(k.min(cycle.len())).for_each(&mut visit);
        }),
        None => for_each_start(shape, direction, k, |start| {
            cells.clear();
            cells.extend(
                Line { first: shape.index(start), stride, length: k }.positions().map(|position| position as u32),
            );
            visit(&cells);
        }),
    }
}
