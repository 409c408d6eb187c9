//! The sets of all families, one after another. Proofs and checkpoints rely on their order.

use std::ops::ControlFlow;

use super::{ForbiddenSet, ForbiddenSets, Terms};
use crate::geometry::Lattice;
use crate::rules::family::{Family, ORIGIN, Point, difference, point, point_of, times};

impl ForbiddenSets {
    /// Writes the set of a family that starts on this cell. The board must have under 2^32 cells.
    pub fn lay(&self, family: usize, start: &Point, cells: &mut Vec<u32>) {
        let sides = self.ground.shape.sides();
        let position = |offset: &Point| {
            let axes = sides.iter().zip(start).zip(offset).map(|((&side, from), by)| (side, (from + by) as usize));
            axes.fold(0, |position, (side, at)| position * side + if at >= side { at - side } else { at }) as u32
        };
        cells.clear();
        match self.families.get_index(family).expect("families are numbered by this type").0 {
            Family::Form(offsets) => cells.extend(offsets.iter().map(position)),
            Family::Lines(step) => {
                let room = |((side, from), by): ((i64, &i64), &i64)| {
                    if *by > 0 { side - 1 - from } else { *from }.checked_div(by.abs())
                };
                let steps = self.ground.sides().zip(start).zip(step).filter_map(room).min().unwrap_or(0);
                let (first, second) = (position(&ORIGIN), position(step));
                cells.extend((0..=steps as u32).map(|along| first + along * (second - first)));
            }
            Family::Set(positions) => cells.extend(positions.iter().map(|&position| position as u32)),
        }
    }

    /// Visits each set once. The board must have under 2^32 cells.
    pub fn try_for_each<B>(&self, mut visit: impl FnMut(ForbiddenSet) -> ControlFlow<B>) -> ControlFlow<B> {
        let mut cells = Vec::new();
        for (number, (family, terms)) in self.families.iter().enumerate() {
            let mut visit = |cells: &[u32]| {
                visit(ForbiddenSet { family: number, cells, need: (cells.len() - terms.most_kept) as u32 })
            };
            match family {
                Family::Form(offsets) => self.slide(number, offsets, terms, &mut cells, visit)?,
                Family::Lines(step) => self.for_each_line(number, step, terms, &mut cells, visit)?,
                Family::Set(_) => {
                    self.lay(number, &ORIGIN, &mut cells);
                    visit(&cells)?;
                }
            }
        }
        ControlFlow::Continue(())
    }

    /// The axis along which neighbours are next in reading order.
    fn row_axis(&self) -> usize {
        self.ground.shape.sides().iter().rposition(|&side| side > 1).unwrap_or(0)
    }

    /// Lays a form at the start of each row, and moves it along.
    fn slide<B>(
        &self,
        family: usize,
        offsets: &[Point],
        terms: &Terms,
        cells: &mut Vec<u32>,
        mut visit: impl FnMut(&[u32]) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let (low, high) = if self.ground.torus { self.starts_apart(&terms.periods) } else { self.starts(offsets) };
        let axis = self.row_axis();
        let side = self.ground.shape.sides()[axis] as i64;
        for start in rows(low, high, axis) {
            self.lay(family, &start, cells);
            for next in low[axis] + 1..=high[axis] + 1 {
                visit(cells)?;
                for (cell, offset) in cells.iter_mut().zip(offsets) {
                    *cell = *cell + 1 - if next + offset[axis] == side { side as u32 } else { 0 };
                }
            }
        }
        ControlFlow::Continue(())
    }

    /// A line starts where one step back leaves the box.
    fn for_each_line<B>(
        &self,
        family: usize,
        step: &Point,
        terms: &Terms,
        cells: &mut Vec<u32>,
        mut visit: impl FnMut(&[u32]) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let ((low, high), axis) = (self.starts(&[ORIGIN, times(step, terms.most_kept as i64)]), self.row_axis());
        let sides = point(self.ground.sides());
        for mut start in rows(low, high, axis) {
            let enters = |axis: usize, at: i64| !(0..sides[axis]).contains(&(at - step[axis]));
            let whole_row_enters = (0..axis).any(|earlier| enters(earlier, start[earlier]));
            for at in (low[axis]..=high[axis]).filter(|&at| whole_row_enters || enters(axis, at)) {
                start[axis] = at;
                self.lay(family, &start, cells);
                visit(cells)?;
            }
        }
        ControlFlow::Continue(())
    }

    /// The first and the last cell from which all these offsets stay in the box.
    fn starts(&self, offsets: &[Point]) -> (Point, Point) {
        let along = |axis: usize| offsets.iter().map(move |offset| offset[axis]);
        let low = (0..self.ground.shape.dimensions()).map(|axis| -along(axis).min().unwrap_or(0));
        let high = self.ground.sides().enumerate().map(|(axis, side)| side - 1 - along(axis).max().unwrap_or(0));
        (point(low), point(high))
    }

    /// The same for the cells of a torus that no period takes to an earlier one. The periods are sorted.
    fn starts_apart(&self, periods: &[Point]) -> (Point, Point) {
        let first_along =
            |axis: usize| periods.iter().find(|period| period[axis] > 0 && period[..axis] == ORIGIN[..axis]);
        let high = self.ground.sides().enumerate().map(|(axis, side)| first_along(axis).map_or(side, |p| p[axis]) - 1);
        (ORIGIN, point(high))
    }

    /// Visits each form from each cell of a period. The rules must be of fixed size.
    pub fn try_for_each_periodic<B>(
        &self,
        lattice: &Lattice,
        mut visit: impl FnMut(ForbiddenSet) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let (mut cells, starts) = (Vec::new(), lattice.period().cells().map(|cell| point_of(&cell)));
        for start in starts {
            for (family, offsets) in self.forms() {
                cells.clear();
                for offset in offsets {
                    let position = lattice.index(&difference(&start, &times(offset, -1))) as u32;
                    if !cells.contains(&position) {
                        cells.push(position);
                    }
                }
                visit(ForbiddenSet { family, cells: &cells, need: 1 })?;
            }
        }
        ControlFlow::Continue(())
    }
}

/// The first cell of each row along `row_axis` of the box from `low` to `high`, in reading order.
fn rows(low: Point, high: Point, row_axis: usize) -> impl Iterator<Item = Point> {
    std::iter::successors(Some(low), move |&(mut start)| {
        let axis = (0..row_axis).rfind(|&axis| start[axis] < high[axis])?;
        start[axis] += 1;
        start[axis + 1..].copy_from_slice(&low[axis + 1..]);
        Some(start)
    })
}
