//! The search for a row of stones, one line at a time.
//!
//! Every window lies on one line of the board, so walking each line once and counting the stones
//! since its last hole looks at every window. On a torus a line is a cycle, and the count carries
//! on round it; a cycle with no hole at all holds a row of any length.

use fixedbitset::FixedBitSet;

use crate::board::Frame;
use crate::geometry::Lattice;
use crate::holes::Holes;
use crate::violation::ensure_fits;
use crate::work::Work;
use crate::{Cell, Direction, Shape, Violation, Window};

impl Holes {
    /// Verifies that a board with these holes has no row along these directions.
    pub(super) fn check_rows(&self, frame: Frame, k: usize, directions: &[Direction]) -> Result<(), Violation> {
        let shape = frame.shape;
        if frame.torus {
            let limit = Self::FREE_BITS;
            ensure_fits(frame.volume()? <= limit, || {
                format!("a torus given cell by cell has at most {limit} cells, not {shape}")
            })?;
            return self.check_cycles(&Lattice::of_torus(shape), k, directions);
        }
        for direction in directions {
            if let Some(start) = self.row_in_box(shape, k, direction.steps()) {
                return Err(Violation::Row {
                    window: Window { start: shape.cell(start), direction: direction.clone() },
                    k,
                });
            }
        }
        Ok(())
    }

    /// The start of a row along a direction that fits in the box.
    fn row_in_box(&self, shape: &Shape, k: usize, steps: &[i8]) -> Option<usize> {
        let sides = shape.sides();
        let stride =
            steps.iter().zip(sides).fold(0, |stride, (&step, &side)| stride * side as isize + step as isize) as usize;
        // Distances from the faces where lines enter: a line starts where a moving axis has distance 0.
        let mut limits: Vec<usize> =
            (0..sides.len()).map(|axis| sides[axis] - usize::from(steps[axis] != 0) * (k - 1)).collect();
        let moving: Vec<usize> = (0..sides.len()).filter(|&axis| steps[axis] != 0).collect();
        let mut least = vec![0; sides.len()];
        for &entry in &moving {
            let limit = std::mem::replace(&mut limits[entry], 1);
            let mut distance = least.clone();
            loop {
                let at = |axis: usize| if steps[axis] < 0 { sides[axis] - 1 - distance[axis] } else { distance[axis] };
                let first = (0..sides.len()).fold(0, |index, axis| index * sides[axis] + at(axis));
                let length = moving.iter().map(|&axis| sides[axis] - distance[axis]).min()?;
                let mut run = 0;
                for index in (0..length).map(|along| first + along * stride) {
                    run = if self.contains(index) { 0 } else { run + 1 };
                    if run == k {
                        return Some(index - (k - 1) * stride);
                    }
                }
                let Some(axis) = (0..sides.len()).rfind(|&axis| distance[axis] + 1 < limits[axis]) else { break };
                distance[axis] += 1;
                distance[axis + 1..].copy_from_slice(&least[axis + 1..]);
            }
            // Lines that enter through this face are done.
            (least[entry], limits[entry]) = (1, limit);
            if limit == 1 {
                break;
            }
        }
        None
    }

    /// Verifies that the holes of one period, repeated by the lattice, leave no row along these directions.
    pub(super) fn check_cycles(&self, lattice: &Lattice, k: usize, directions: &[Direction]) -> Result<(), Violation> {
        for direction in directions {
            let mut seen = FixedBitSet::with_capacity(lattice.size());
            for first in 0..lattice.size() {
                if seen.contains(first) {
                    continue;
                }
                let cycle = lattice.cycle(first, direction.steps()).inspect(|&index| seen.insert(index));
                if let Some(start) = self.row_in_cycle(cycle, k) {
                    let window = Window { start: lattice.period().cell(start), direction: direction.clone() };
                    return Err(Violation::Row { window, k });
                }
            }
        }
        Ok(())
    }

    /// The start of a row on a closed line. The stones after its last hole run on into those before its first.
    fn row_in_cycle(&self, cycle: impl Iterator<Item = usize>, k: usize) -> Option<usize> {
        let (mut before_holes, mut run, mut start, mut first, mut row) = (None, 0, None, None, None);
        for index in cycle {
            first.get_or_insert(index);
            if self.contains(index) {
                before_holes.get_or_insert(run);
                row = row.or(start.filter(|_| run >= k));
                (run, start) = (0, None);
            } else {
                (run, start) = (run + 1, start.or(Some(index)));
            }
        }
        if before_holes.is_none_or(|before| run + before >= k) { start.or(first) } else { row }
    }
}

/// Verifies that the run of stones through the stone at `cell` is shorter than k.
pub(super) fn check_line(
    frame: Frame,
    k: usize,
    cell: &Cell,
    direction: &Direction,
    is_stone: impl Fn(&[usize]) -> bool,
    work: &mut Work,
) -> Result<(), Violation> {
    let (mut run, mut start) = (1, cell.clone());
    for sign in [-1, 1] {
        let mut at = cell.clone();
        while run < k {
            work.spend(16)?;
            let mut inside = true;
            for ((at, &step), &side) in at.0.iter_mut().zip(direction.steps()).zip(frame.shape.sides()) {
                let next = *at as i64 + sign * i64::from(step);
                *at = next.rem_euclid(side as i64) as usize;
                inside &= frame.torus || *at as i64 == next;
            }
            if !inside || !is_stone(&at) {
                break;
            }
            run += 1;
            if sign < 0 {
                start.0.copy_from_slice(&at);
            }
        }
    }
    if run < k { Ok(()) } else { Err(Violation::Row { window: Window { start, direction: direction.clone() }, k }) }
}
