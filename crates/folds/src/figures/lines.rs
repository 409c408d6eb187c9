//! Lines of any slope, with any number of stones.

use std::sync::Arc;

use itertools::Itertools;
use linefree_cover::{Interrupted, Lists, Watch};
use num_integer::Integer;

use super::{Arrival, Figure, Threats};
use crate::effort::Effort;
use crate::ground::{Ground, Vector};

pub struct Lines {
    ground: Arc<Ground>,
    k: usize,
    /// On a torus: for each difference of two cells, the steps of the longest lines that hold both, all as positions.
    steps_through: Lists,
}

impl Lines {
    pub fn new(ground: &Arc<Ground>, k: usize) -> Self {
        let steps_through = if ground.torus { steps_through(ground) } else { Lists::default() };
        Self { ground: ground.clone(), k, steps_through }
    }

    /// Visits the step of each line through two cells. In a box it rises in reading order.
    #[inline]
    fn for_each_step(&self, first: u32, second: u32, mut visit: impl FnMut(Vector)) {
        let ground = &*self.ground;
        let mut step = ground.between(first.min(second), first.max(second));
        if ground.torus {
            let difference = ground.moved(0, &step, 1).expect("nothing leaves a torus");
            return self.steps_through.get(difference as usize).iter().for_each(|&step| visit(ground.between(0, step)));
        }
        let divisor = step[..ground.axes()].iter().fold(0, |divisor, &by| (by as i32).gcd(&divisor));
        if divisor > 1 {
            step[..ground.axes()].iter_mut().for_each(|by| *by = i64::from(*by as i32 / divisor));
        }
        visit(step);
    }
}

impl Figure for Lines {
    fn stones(&self) -> usize {
        self.k
    }

    fn find(&self, arrival: Arrival, threats: &mut Threats, effort: &mut Effort) -> Result<(), Interrupted> {
        let (ground, Arrival { new, others, partners, .. }) = (&*self.ground, arrival);
        if self.k == 3 {
            for &other in &others[..partners[0]] {
                let cells = threats.next_cells();
                let before = cells.len();
                self.for_each_step(new, other, |step| {
                    walk(ground, new, &step, |cell| cells.extend((cell != other).then_some(cell)));
                });
                effort.spend(40 + 5 * (cells.len() - before))?;
                threats.close(&[new, other]);
            }
            return Ok(());
        }
        if self.k == 2 {
            return threats.crowd(new, &[], 2, &(0..ground.cells() as u32).collect_vec(), effort);
        }
        let (mut on_lines, mut cells) = (vec![], vec![]);
        others.iter().for_each(|&other| self.for_each_step(new, other, |step| on_lines.push((step, other))));
        effort.spend(150 * on_lines.len())?;
        on_lines.sort_unstable();
        for line in on_lines.chunk_by(|a, b| a.0 == b.0).filter(|line| line.len() + 2 >= self.k) {
            cells.clear();
            walk(ground, new, &line[0].0, |cell| cells.push(cell));
            threats.crowd(new, &line.iter().map(|on_line| on_line.1).collect_vec(), self.k, &cells, effort)?;
        }
        Ok(())
    }
}

/// Visits the other cells of a line.
#[inline]
fn walk(ground: &Ground, from: u32, step: &Vector, mut visit: impl FnMut(u32)) {
    let ways: &[i64] = if ground.torus { &[1] } else { &[1, -1] };
    for &way in ways {
        let mut cell = from;
        while let Some(next) = ground.moved(cell, step, way).filter(|&next| next != from) {
            visit(next);
            cell = next;
        }
    }
}

/// The longest lines are taken first, so that a step on none of those so far starts one that cannot be extended.
fn steps_through(ground: &Ground) -> Lists {
    let length = |step: u32| {
        let along = |(&by, side): (&i32, &i64)| side / side.gcd(&by.into());
        ground.at(step).iter().zip(ground.sides()).map(along).fold(1, |length, along| along.lcm(&length))
    };
    let steps = (1..ground.cells() as u32).sorted_by_cached_key(|&step| -length(step));
    let (mut is_met, mut lines) = (vec![false; ground.cells()], vec![vec![]; ground.cells()]);
    for step in steps {
        if !is_met[step as usize] {
            walk(ground, 0, &ground.between(0, step), |cell| lines[step as usize].push(cell));
            lines[step as usize].iter().for_each(|&cell| is_met[cell as usize] = true);
        }
    }
    let mut lists = Lists::default();
    lines.into_iter().for_each(|line| lists.push(line));
    Watch::unlimited(|watch| lists.transposed(ground.cells(), watch))
}
