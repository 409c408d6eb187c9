//! The bound of forbidden sets that share no cell.

use std::sync::Arc;

use linefree_cover::Watch;
use linefree_model::stones::{Part, Proof};

use super::evidence::Bound;
use crate::grid::{Given, Grid};

/// Forbidden sets taken greedily, one family after another, that share no cell. It takes them for as long as it has time.
pub fn disjoint_sets(grid: &Grid, watch: &mut Watch) -> Arc<Bound> {
    let mut taken: Vec<bool> = grid.given.iter().map(|&given| given == Given::Empty).collect();
    let (mut parts, mut bound) = (Vec::new(), 0);
    // Where boxes can be packed, they say the same as a longer list, and are far quicker to check.
    let packs_boxes = grid.task.is_full() && grid.task.sets().is_none_or(|sets| sets.is_shiftable());
    let most_parts = if packs_boxes { 1 << 17 } else { usize::MAX };
    let _ = grid.try_for_each_set(|copy| {
        if parts.len() < most_parts && copy.cells.iter().all(|&cell| !taken[cell as usize]) {
            copy.cells.iter().for_each(|&cell| taken[cell as usize] = true);
            parts.push(grid.part((copy.cells[0], copy.family)));
            bound += u64::from(copy.need);
        }
        watch.pass(copy.cells.len())
    });
    let window = |part: Part| if let Part::Window(window) = part { Some(window) } else { None };
    let proof = if grid.task.has_windows() {
        Proof::DisjointWindows(parts.into_iter().filter_map(window).collect())
    } else {
        Proof::Weighted { denominator: 1, weights: vec![1; parts.len()], parts }
    };
    Bound::new(&grid.shape, bound, proof, vec![])
}
