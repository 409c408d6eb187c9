//! Progressions of any length. So many stones stay that each step is tried, rather than each stone.

use std::sync::Arc;

use linefree_cover::Interrupted;

use super::{Arrival, Figure, Threats};
use crate::effort::Effort;
use crate::ground::Ground;

pub struct Runs {
    ground: Arc<Ground>,
    k: usize,
}

impl Runs {
    pub fn new(ground: &Arc<Ground>, k: usize) -> Self {
        Self { ground: ground.clone(), k }
    }
}

impl Figure for Runs {
    fn stones(&self) -> usize {
        self.k
    }

    fn find(&self, arrival: Arrival, threats: &mut Threats, effort: &mut Effort) -> Result<(), Interrupted> {
        let (ground, k, new) = (&*self.ground, self.k, arrival.new);
        let mut has_stone = vec![false; ground.cells()];
        arrival.others.iter().chain([&new]).for_each(|&stone| has_stone[stone as usize] = true);
        let is_gap = |cell: &u32| !has_stone[*cell as usize];
        let (mut run, mut stones) = (vec![], vec![]);
        for neighbour in (0..ground.cells() as u32).filter(|&cell| cell != new) {
            let step = ground.between(new, neighbour);
            // Each line is taken from one of its two neighbours of the new stone.
            if ground.moved(new, &step, -1).is_some_and(|opposite| opposite < neighbour) {
                continue;
            }
            // Beyond a second gap there is no threat.
            let reach = |way: i64| {
                let mut gaps = 0;
                let cells = (1..k as i64).map_while(move |times| ground.moved(new, &step, way * times));
                cells.take_while(move |cell| {
                    gaps += usize::from(is_gap(cell));
                    gaps < 2 && *cell != new
                })
            };
            run.clear();
            run.extend(reach(-1));
            run.reverse();
            run.push(new);
            run.extend(reach(1));
            effort.spend(25 + 8 * run.len())?;
            // On a torus a run may meet itself, and then it does so at its first cell.
            for window in run.windows(k).filter(|window| !window[1..].contains(&window[0])) {
                let gaps = window.iter().filter(|cell| is_gap(cell)).count();
                for &last in window.iter().filter(|&&cell| cell != new && gaps == usize::from(is_gap(&cell))) {
                    stones.clear();
                    stones.extend(window.iter().filter(|&&cell| cell != last));
                    threats.next_cells().push(last);
                    threats.close(&stones);
                }
            }
        }
        effort.hold(threats.bytes())
    }
}
